from dataclasses import replace

from tests.workbench.graded_lots import pages_of
from tests.workbench.predicted_lots import foreign, grade, new_bales, session_with_numbers
from workbench.bench.report.lot_record import lot_record
from workbench.grading.schemes import MEASURED
from workbench.project.project import Project
from workbench.ui.reports.certificate import Certificate
from workbench.ui.reports.lot_report import LotReport
from workbench.ui.reports.tickets import Tickets


def tiles(grader):
    return {tile.name.text(): tile.figure.text() for tile in grader.verdict.values.tiles}


def test_one_scan_of_the_demo_gives_a_class_and_three_numbers(demo_folder, sit_down):
    project = Project.open(demo_folder)
    project.lots.start("Bales", "Tobacco NIR")
    grader = sit_down(project)
    for _ in range(6):  # Simulated scans are random, and some are unfamiliar.
        grader.press("Space")
        grader.wait_until(lambda: grader.entries)
        if (verdict := grader.entries[-1].verdict).status == "graded":
            break
    assert grader.verdict.grade.text() in ("Lugs", "Cutters", "Leaf")
    assert list(tiles(grader)) == ["Moisture", "Nicotine", "Sugar"]
    shown = float(tiles(grader)["Nicotine"].removesuffix("\u00a0%"))
    assert abs(shown - verdict.values["nicotine"].value) < 0.01
    assert "95 %" in grader.verdict.values.tiles[1].interval.text()


def test_an_unfamiliar_scan_has_no_number_on_screen_or_paper(project, station, sit_down, tmp_path):
    station.change(last_operator="Ana")
    session, (plain, odd) = session_with_numbers(project), new_bales(2)
    grader = sit_down(project)
    for count, sample in enumerate((plain, foreign(odd)), 1):
        grader.screen.controller.acquisition.receive([sample])
        grader.wait_until(lambda count=count: len(grader.entries) == count)
    assert set(tiles(grader).values()) == {"Unfamiliar"}
    grader.screen.verdict_pane.settle()
    grader.press("Down", "Down", "Return")
    grader.enter("Sent to the laboratory")
    assert [each.final_grade for each in grader.entries] == [MEASURED] * 2
    assert set(tiles(grader).values()) == {"Unfamiliar"}
    known = grader.entries[0].verdict.values["moisture"]
    listed = grader.screen.lot_pane.table.model()
    figures = [listed.index(place, 1).data() for place in range(2)]
    assert figures == ["Unfamiliar", f"{known.value:.2f}\u00a0%"]
    assert f"Moisture, mean: {known.value:.2f} %" in grader.screen.lot_pane.means.text()

    record = lot_record(project, session.lot_id)
    Certificate().pages(record, station.settings).save(tmp_path / "certificate.pdf")
    LotReport().pages(record).save(tmp_path / "report.pdf")
    certificate, report = (
        " ".join(pages_of(tmp_path / f"{n}.pdf")) for n in ("certificate", "report")
    )
    assert all(words in certificate for words in ("Predicted values", "Nicotine (%)", "1/2"))
    assert "Overall grade" not in certificate + report
    Tickets().pages(record.summary, record.entries, station.settings).save(tmp_path / "t.pdf")
    plain_ticket, odd_ticket = pages_of(tmp_path / "t.pdf")
    assert str(known) in plain_ticket
    assert (odd_ticket.count("Unfamiliar"), odd_ticket.count("±")) == (3, 0)
    assert report.count("Unfamiliar Unfamiliar Unfamiliar") == 1


def test_a_ticket_says_that_it_has_no_room_for_some_numbers(project, station, tmp_path):
    session = session_with_numbers(project)
    entry = grade(session, new_bales(1)[0], "B-17")
    values = dict.fromkeys("ABCDEF", entry.verdict.values["sugar"])
    entries = [entry, replace(entry, verdict=replace(entry.verdict, values=values))]
    summary = lot_record(project, session.lot_id).summary
    Tickets().pages(summary, entries, station.settings).save(tmp_path / "t.pdf")
    assert ["4 of 6 values" in page for page in pages_of(tmp_path / "t.pdf")] == [False, True]
