import pytest
from PySide6.QtGui import QImage
from PySide6.QtPrintSupport import QPrinter

from instruments.errors import FileProblem
from tests.workbench.graded_lots import ANA, REFUSED, UNSURE, GradedLot, bale, bought_lot, pages_of
from workbench.bench.record import close_lot
from workbench.bench.report.lot_record import lot_record
from workbench.station import StationSettings
from workbench.ui.language import set_language
from workbench.ui.reports.barcode import modules
from workbench.ui.reports.lot_documents import layout_of


def laid_out(graded, form, **settings):
    return layout_of(form, StationSettings(**settings))(lot_record(graded.project, graded.lot.id))


def printed(graded, form, folder, **settings):
    laid_out(graded, form, **settings).save(folder / "form.pdf")
    return pages_of(folder / "form.pdf")


def test_the_certificate_has_all_that_is_paid_on(project, tmp_path):
    graded, logo = bought_lot(project), tmp_path / "logo.png"
    with pytest.raises(FileProblem, match="logo"):
        laid_out(graded, "certificate", logo=logo)
    QImage(30, 20, QImage.Format.Format_RGB32).save(str(logo))
    assert "Draft: the lot is open" in printed(graded, "certificate", tmp_path)[0]
    lot = close_lot(project, graded.lot.id, ANA)
    text = " ".join(printed(graded, "certificate", tmp_path, name="<b>North", logo=logo))
    for words in (
        *("<b>North", f"No. {lot.result['certificate']}", "Village Yuxi", "For the station"),
        *("Deep 2 44.9 % 65.25 1.10 71.78", "Total 3 145.35 268.43 USD"),
        *("Share of Deep at most 40 % 44.9 % Fail (decides)", "B5 Rejected Mould (12.0)"),
        "Amount if accepted",
    ):
        assert words in text
    assert "Draft" not in text
    assert "B4" not in text.split()  # The certificate's random number may hold these letters.


def test_a_bale_without_a_grade_is_on_the_certificate_once(project, tmp_path):
    graded = bought_lot(project)
    for verdict, number in ((UNSURE, 6), (REFUSED, 7), (REFUSED, 7), (REFUSED, 8), ("Pale", 8)):
        graded.add(verdict, details=bale(number, 20))
    text = " ".join(printed(graded, "certificate", tmp_path))
    assert "B6 Not graded (20.0) B8 Pale 20.0 B7 Not graded (20.0) Total 165.35" in text
    assert "Provisional amount" in text


def test_each_settled_bale_has_a_ticket_on_a_printer_too(project, tmp_path):
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setOutputFileName(str(tmp_path / "printed.pdf"))
    laid_out(bought_lot(project), "tickets").paint(printer)
    pages = pages_of(tmp_path / "printed.pdf")
    assert ["Rejected" in page for page in pages] == [False, False, False, True]
    assert all(words in pages[2] for words in ("Deep", "35.25 kg", "Li Ming", "B3"))


def test_built_in_grades_are_translated(project, tmp_path):
    set_language("zh_CN")
    [page] = printed(GradedLot(project, "Deep Orange"), "certificate", tmp_path)
    assert "深橘黄" in page
    assert "Deep Orange" not in page


def test_a_barcode_keeps_a_leading_99():
    # Start C, the pairs 99 and 12, the check symbol (105 + 99 + 2 * 12) % 103 = 22, and stop.
    symbols = ("11010011100", "10111011110", "10110011100", "11001110100", "1100011101011")
    assert modules("9912") == "".join(symbols)
    assert modules("云南") == ""
