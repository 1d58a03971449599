import re
from collections import Counter

import pytest

from instruments.errors import FileProblem
from tests.workbench.graded_lots import HOSTILE_NAMES, REFUSED, UNSURE, GradedLot, pages_of
from workbench.bench.report.lot_record import lot_record
from workbench.project.belt_runs import BeltCounts
from workbench.ui.language import set_language
from workbench.ui.reports.lot_report import LotReport


def printed(graded, folder):
    LotReport().write(lot_record(graded.project, graded.lot.id), folder / "lot.pdf")
    return pages_of(folder / "lot.pdf")


def test_the_report_says_what_the_grade_rests_on(project, tmp_path):
    graded = GradedLot(project, "Pale", "Soft", "Hard", UNSURE, REFUSED)
    graded.add_calibrated("Deep")
    graded.decide(0, "Soft", "Stained tip")
    run = project.belt_runs.start(graded.lot.id, graded.model.id, "Ana", simulated=True)
    project.belt_runs.count(run, BeltCounts(Counter(Pale=70, Deep=2), missed=3))
    text = " ".join(printed(graded, tmp_path))
    for words in (
        "Overall grade (provisional)",
        "Rule: the median",
        "A tie between: Soft, Hard.",
        "6 (with a grade: 4; waiting: 1; refused: 1)",
        "Ana (6)",
        f"First (6) · SHA-256 {graded.model.hash[:12]}",
        "Soft 2 50.0 %",
        "Course through the lot",
        "Check tile: CM-700d 17, specular excluded, F7",
        "Out of tolerance",
        "Ana Pale 70, Deep 2 75",
        "1 leaf 1 Pale Soft Stained tip Bo",
        "4 leaf 4 — Borderline: Pale / Soft 55 % Ana",
    ):
        assert words in text


def test_a_long_lot_lists_each_sample_once_and_marks_every_page(project, tmp_path):
    graded = GradedLot(project, *["Pale", "Deep"] * 50)
    assert "Simulated" not in " ".join(printed(graded, tmp_path))
    graded.add_calibrated("Soft")
    pages = printed(graded, tmp_path)
    assert len(pages) >= 3
    for number, page in enumerate(pages, 1):
        assert "Lot report: Lot 1 Simulated" in page
        assert f"Page {number} of {len(pages)}" in page
        assert "leaf" not in page or "No. Sample Grade" in page
    assert re.findall(r"leaf (\d+)", " ".join(pages)) == [str(n) for n in range(1, 101)]


@pytest.mark.parametrize("name", HOSTILE_NAMES)
def test_a_name_is_printed_as_typed_even_on_an_empty_lot(project, tmp_path, name):
    (page,) = printed(GradedLot(project, name=name), tmp_path)
    assert f"Lot report: {name}" in page
    assert "No overall grade" in page


def test_an_endless_reason_stays_on_its_page(project, tmp_path):
    graded = GradedLot(project, "Pale", name="叶" * 5000)
    graded.decide(0, "Deep", "尖\n" * 5000)
    assert " ".join(printed(graded, tmp_path)).count("尖") == 250


@pytest.mark.parametrize(
    ("language", "wording"),
    [
        ("zh_CN", ["批次报告", "综合等级", "等级分布", "核查色板", "超出容差", "临界", "模拟"]),
        (
            "es",
            ["Informe del lote", "Grado global", "Fuera de tolerancia", "Dudosa", "Página 1 de"],
        ),
    ],
)
def test_the_report_is_in_the_windows_language(project, tmp_path, language, wording):
    graded = GradedLot(project, "Pale", UNSURE)
    graded.add_calibrated("Deep")
    set_language(language)
    text = " ".join(printed(graded, tmp_path))
    assert [words for words in wording if words not in text] == []
    assert not re.search(r"\b(the|grade|sample|of)\b", text, re.IGNORECASE)
    assert (b"LeafbenchHan" in (tmp_path / "lot.pdf").read_bytes()) == (language == "zh_CN")


def test_a_folder_that_is_gone_is_named(project, tmp_path):
    with pytest.raises(FileProblem, match=r"lot\.pdf: could not be written"):
        printed(GradedLot(project, "Pale"), tmp_path / "gone")
