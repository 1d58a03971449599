import pytest

from tests.workbench.ui.grade.grader import Grader
from workbench.bench.report.lot_summary import summarise_lot
from workbench.bench.schemes.simulated import LEAVES
from workbench.project.project import Project
from workbench.ui.reports.lot_sections import LotSections
from workbench.ui.scheme_wording import SchemeWords


def test_the_demo_grades_a_whole_leaf_in_one_press_and_takes_hand_factors_by_key(
    sit_down, new_demo_folder
):
    grader = sit_down(Project.open(new_demo_folder))
    assert grader.measure_leaf(LEAVES["B3F"]).final_grade == "B3F"
    view = grader.verdict
    assert view.grade.text() == "B3F"
    assert view.advice.text().startswith("Length: for B2F it needs 457\xa0mm; it is 43")
    legend = [SchemeWords().in_short(each.factor) for each in view.evidence.picture.annotations]
    assert [each.split()[0] for each in legend] == ["Length", "Injury", "Waste"]
    assert float(legend[0].split()[1]) == pytest.approx(431, abs=4)
    preview = grader.screen.instruments.panel.preview
    grader.wait_until(lambda: "injury" in preview.figures)
    assert [name for name, _, decides in view.evidence.factors.lines if decides] == ["Length"]
    assert grader.screen.belt_button.isHidden()
    grader.press("Ctrl+E")
    assert view.why.isHidden()
    assert "limits decide" in grader.window.statusBar().currentMessage()

    grader.press("Home", "Home")
    assert grader.screen.by_hand.buttons[0].text() == "Oil (Home)\nlean"
    assert grader.measure_leaf(LEAVES["B3F"]).final_grade == "B5F"
    grader.press("Home")
    entry = grader.measure_leaf(LEAVES["B3F"])
    assert (entry.waiting, view.advice.text()) == (True, "Not known: Oil.")
    grader.press("F2")
    assert grader.dialog.grades.count() == 41
    grader.press("Down", "Return")
    assert grader.entries[-1].final_grade == "B3F"

    assert grader.screen.lot_pane.overall.text() == "B5F"
    remarks = LotSections().remarks(summarise_lot(grader.project, entry.lot_id))
    assert remarks[0].endswith("A suggested grade is not an official inspection.")

    grader.press("F11")
    session = grader.screen.controller.session
    assert (session.lot.name, session.roles) == ("Demo lot 1", ("spectrophotometer",))
    assert grader.screen.by_hand.isHidden()
    assert "F11: Camera" in grader.screen.legend.text()

    grader.press("F11", "Home")
    assert grader.measure_leaf(LEAVES["C1F"]).final_grade == "C1F"
    assert view.advice.text() == "It meets every limit of the best grade of its kind."
    grader.measure_leaf(LEAVES["P2L"])
    assert grader.screen.lot_pane.overall.text() == "Mixed"


def test_the_keys_fit_a_small_screen_in_spanish(sit_down, new_demo_folder):
    window = sit_down(Project.open(new_demo_folder)).window
    window.change_station(language="es")
    screen = window.workspace
    Grader(window, None).wait_until(lambda: "F11" in screen.legend.text())
    assert "F1: Guía" in screen.legend.text()
    assert screen.legend.sizeHint().width() <= screen.legend.width()
