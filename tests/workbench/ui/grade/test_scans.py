"""A scan lands where it belongs, wherever the focus is, and settling takes no key for a grade."""

import threading
from dataclasses import replace

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.small_models import approve, leaf_model, origin_model
from tests.workbench.ui.grade.test_day import lay_down
from workbench.bench.grade.evidence import Evidence
from workbench.bench.people import save_person
from workbench.bench.spectrophotometer.connection import ROLE
from workbench.models import model_file
from workbench.project.acts import Signature
from workbench.project.people import Role
from workbench.verdicts import Cause, Status


@pytest.fixture
def grader(project, at_work):
    project.values.set(ROLE, {"readings": 1})
    grader = at_work()
    grader.get_ready()
    lay_down(grader, 5)
    return grader


def lot_of(grader):
    return grader.screen.controller.session.lot.name


def test_a_scan_settles_nothing_and_holds_the_next_measurement(grader):
    grader.measure(1)
    grader.press("F2")
    grader.scan("Lot 8")
    grader.press("Down", "Return")
    grader.scan("L-0008")
    assert "“L-0008” was not taken" in grader.dialog.banner.label.text()
    assert grader.dialog.reason.text() == ""
    grader.press("Esc", "F9")
    assert [entry.decision for entry in grader.entries] == [None]
    grader.scan("L-0008")
    assert grader.measure(1).lot_name == "L-0008"


@pytest.mark.parametrize("code", ["L2", "Lot 2", "20240117", "42", "7 A"])
def test_a_scan_after_a_moisture_value_is_a_lot(grader, code):
    grader.press("Ctrl+M")
    grader.type("12,5", "F9")
    grader.press("Ctrl+M")
    grader.type("13")
    grader.scan(code)
    assert lot_of(grader) == code
    [entry] = grader.project.history.search()
    assert grader.project.history.sample(entry.sample_id).properties["moisture"].value == 12.5


def test_a_lot_ends_with_tab_and_never_silently_reverts(grader):
    grader.scan("L2", "Tab")
    assert grader.measure(1).lot_name == "L2"
    grader.press("F5")
    grader.type("L3", "Tab")
    assert lot_of(grader) == "L3"
    grader.type("L4")
    grader.screen.measure.button.setFocus()
    grader.press("F9")
    assert (lot_of(grader), grader.project.history.count()) == ("L4", 1)


def test_a_scan_changes_no_product_but_another_products_lot_does(grader, project):
    approve(project, origin_model(), "Origin")
    project.lots.start("Spectra 1", "Origin")
    grader.window.context.models_changed.emit()
    grader.wait_until()
    grader.press("F4")
    grader.scan("O-17")
    assert (lot_of(grader), grader.screen.setup.product.currentText()) == ("O-17", "Tobacco")
    grader.scan("spectra 1")
    assert (lot_of(grader), grader.screen.setup.product.currentText()) == ("Spectra 1", "Origin")
    assert len(project.lots.all()) == 3


def test_a_scan_while_the_model_loads_is_taken(grader, project, monkeypatch):
    load, loading = model_file.load_model, threading.Event()
    monkeypatch.setattr(model_file, "load_model", lambda path: loading.wait(10) and load(path))
    approve(project, origin_model(), "Origin")
    controller = grader.screen.controller
    # Building a panel may let events in, and with them the rest of a scan.
    controller.acquisition_added.connect(lambda _: grader.screen.measure.refresh())
    controller.change(lambda session: session.with_product("Origin"))
    QTest.keyClick(QApplication.focusWidget(), "S")
    QTest.keyClicks(QApplication.focusWidget(), "1\r")
    loading.set()
    grader.wait_until()
    assert (lot_of(grader), controller.session.lot.product) == ("S1", "Origin")


def test_a_lot_scanned_during_a_reading_waits_for_it(grader):
    grader.screen.measure.press()
    grader.scan("L2")
    assert [entry.lot_name for entry in grader.project.history.search()] == ["L1"]
    assert lot_of(grader) == "L2"


def test_an_unfamiliar_leaf_gets_no_grade_by_default_and_can_be_rejected(grader):
    lay_down(grader, green=True)
    grader.measure(1)
    grader.press("F2", "Return")
    dialog = grader.dialog
    assert not dialog.grades.selectedItems()
    assert grader.verdict.evidence.isVisible()
    assert not on_screen(grader.verdict.grade).intersects(on_screen(grader.verdict.advice))
    assert not dialog.geometry().intersects(on_screen(grader.verdict.evidence))
    assert not any(dialog.grades.item(row).icon().isNull() for row in range(4))
    grader.press("Down", "Return")
    assert grader.entries[0].waiting
    grader.type("Green", "Return")
    assert (grader.entries[0].rejected, grader.verdict.grade.text()) == (True, "Rejected")


def on_screen(widget):
    return widget.rect().translated(widget.mapToGlobal(widget.rect().topLeft()))


def test_only_the_two_named_grades_need_no_reason(project, at_work):
    project.values.set(ROLE, {"readings": 1})
    card = leaf_model().card.model_copy(update={"threshold": 1.0})
    grader = at_work(replace(leaf_model(), card=card))
    grader.get_ready()
    lay_down(grader, 5)
    verdict = grader.measure(1).verdict
    pane = grader.screen.lot_pane
    assert pane.title.text() == "Provisional grade"
    grader.press("F2", *["Down"] * 4, "Return")
    assert "%" in grader.dialog.grades.item(0).text()
    assert grader.dialog.reason.hasFocus()
    grader.press("Shift+Tab", "Up", "Up", "Return")
    assert grader.entries[0].final_grade == verdict.runner_up
    grader.measure(1)
    grader.press("F2", "Down", "Return")
    assert (pane.title.text(), pane.overall.text()[:5]) == ("Overall grade", "Tie: ")


def test_a_verdict_makes_way_for_the_next_leaf_and_keeps_its_own_colour(project, at_work):
    project.values.set(ROLE, {"readings": 2})
    grader = at_work()
    grader.get_ready()
    readout = grader.screen.instruments.panel.readout
    lay_down(grader, 2)
    first = grader.measure(2)
    colour = readout.values["L*"].text()
    assert grader.verdict.saved.text() == f"Saved at {first.at.astimezone():%H:%M:%S}"
    lay_down(grader, 8)
    grader.press("Space")
    assert not grader.verdict.isVisible()
    grader.press("Space")
    assert readout.values["L*"].text() != colour
    grader.press("Down")
    assert (grader.verdict.entry, readout.values["L*"].text()) == (first, colour)


def test_a_station_without_terms_sees_nothing_of_bales(grader):
    grader.measure(1)
    pane = grader.screen.lot_pane
    assert not any(each.isVisible() for each in (grader.screen.tags, pane.supplier, pane.result))
    grader.press("Ctrl+L", "Ctrl+B", "F12")
    assert (grader.dialog, grader.screen.measure.button.hasFocus()) == (None, True)


@pytest.mark.parametrize(
    ("fields", "headline", "advice"),
    [
        ({"status": Status.BORDERLINE, "cause": Cause.BETWEEN_CLASSES}, "Orange\nor", "a blend"),
        ({"status": Status.BORDERLINE, "cause": Cause.WEAK_MODEL}, "Orange\nor", "beat chance"),
        ({"runner_up": "", "distance": 0.62}, "Orange", "Distance from Orange: 0.62."),
        ({"runner_up": "", "distance": 1.001, "status": Status.UNFAMILIAR}, "Grade by", "1.01"),
    ],
)
def test_a_verdicts_cause_and_an_only_classes_distance_are_worded(grader, fields, headline, advice):
    entry = grader.measure(1)
    verdict = replace(entry.verdict, **fields)
    final = verdict.grade if verdict.status is Status.GRADED else ""
    grader.verdict.show_entry(replace(entry, verdict=verdict, final_grade=final), Evidence())
    assert grader.verdict.grade.text().startswith(headline)
    assert advice in grader.verdict.advice.text()


def test_changing_the_model_needs_a_pin_where_there_is_one(grader, project):
    first = project.models.current("Tobacco")
    second = approve(project, leaf_model().accepting(0.2), name="Second")
    save_person(project, "Sue", Role.SUPERVISOR, Signature("Sue"), "4711")
    grader.window.context.models_changed.emit()
    grader.wait_until()
    grader.screen.setup.back.click()
    assert project.models.current("Tobacco") == second
    grader.type("4711", "Return")
    assert project.models.current("Tobacco").id == first.id
