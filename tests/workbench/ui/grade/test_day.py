"""A grader's work, by keyboard alone."""

import errno
from dataclasses import replace

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from tests.small_models import approve, leaf_model, origin_model
from workbench.bench.spectrophotometer.connection import ROLE
from workbench.project.errors import explaining
from workbench.ui.records.dialog import RecordsDialog
from workbench.verdicts import Status


@pytest.fixture
def one_spot(project):
    project.values.set(ROLE, {"readings": 1})


def lay_down(grader, position=None, green=False):
    panel = grader.screen.instruments.panel
    panel.simulator.leaves_chosen.emit(position, green)
    grader.wait_until()


def test_a_whole_day(project, sit_down, restart, answers, tmp_path):
    approve(project, origin_model(), "Tea")
    approve(project, leaf_model(), "Tobacco")
    grader = sit_down(project)
    grader.enter("Ana Li")
    grader.press("F4", "Down", "Return")
    grader.enter("Bale 7")
    assert grader.get_ready() == ["Calibrate", "Calibrate", "Set reference", "Check tile"]

    lay_down(grader, 5)
    first = grader.measure(12)
    assert (first.verdict.status, grader.verdict.grade.text()) == (Status.GRADED, "Orange")
    assert [chip.name.text() for chip in grader.verdict.evidence.readings] == [
        *first.verdict.reading_grades
    ]
    assert grader.verdict.simulated.isVisible()

    lay_down(grader, green=True)
    grader.press("F5", *["F9"] * 12)
    assert grader.screen.measure.button.hasFocus()
    assert (grader.verdict.status.text(), grader.verdict.grade.text()) == (
        "Unfamiliar",
        "Grade by hand",
    )
    assert grader.screen.lot_pane.counts.text() == "Graded: 1 · To settle: 1"
    grader.press("F2", "Down", "Down", "Return")
    grader.enter("Only greenish")

    grader.press("Down", "F2", "Down", "Return")
    assert grader.entries[0].decision is None
    grader.enter("Dark at the tip")
    assert grader.verdict.grade.text() == first.verdict.runner_up
    assert "The model said: Orange" in grader.verdict.advice.text()

    answers.give(tmp_path / "report.pdf")
    grader.press("Ctrl+P", "F6")
    assert (tmp_path / "report.pdf").read_bytes().startswith(b"%PDF")
    grader.press("Space")
    assert grader.screen.controller.assembly.sample is None

    grader = restart(grader)
    grader.enter("bale 7")
    assert grader.screen.lot_pane.closed.isVisible()
    overridden, settled = grader.entries
    assert (overridden.verdict, overridden.decision.reason) == (first.verdict, "Dark at the tip")
    assert (settled.final_grade, settled.operator) == (
        next(iter(settled.verdict.probabilities)),
        "Ana Li",
    )
    assert (settled.lot_name, settled.product) == ("Bale 7", "Tobacco")
    assert len(grader.project.history.sample(settled.sample_id).spectra) == 12
    assert grader.project.calibrations.among([settled.calibration_id])
    assert len(grader.screen.lot_pane.table.rows) == 2
    grader.press("F7")
    assert isinstance(QApplication.activeModalWidget(), RecordsDialog)
    grader.press("Esc", "F6")
    grader.enter("One more leaf")
    assert grader.screen.controller.session.ready


def test_a_half_measured_leaf_stays_with_its_lot_and_outlasts_a_restart(at_work, restart):
    grader = at_work()
    grader.get_ready()
    grader.press(*["Space"] * 5)
    begun = grader.screen.controller.assembly.sample
    grader.enter("L2")
    assert "spot 1 of" in grader.screen.measure.instruction.text()
    grader.enter("L1")
    grader = restart(grader)
    grader.get_ready()
    assert "spot 6 of" in grader.screen.measure.instruction.text()
    assert grader.measure(7).sample_id == begun.id
    stored = grader.project.history.sample(begun.id).spectra
    assert [each.digest() for each in stored[:5]] == [each.digest() for each in begun.spectra]


def test_a_newcomer_to_the_demo_needs_only_space(project, station, sit_down, one_spot):
    approve(project, leaf_model())
    project.operators.add("Demo grader")
    project.lots.start("L1", "Tobacco")
    grader = sit_down(project)
    assert grader.measure(5).operator == "Demo grader"
    assert station.settings.last_operator == ""


def test_a_real_project_signs_nobody_in_and_takes_no_blanks(project, sit_down):
    project.values.set("demo", False)
    project.operators.add("Ana")
    grader = sit_down(project)
    grader.press("Space", "Space")
    assert (grader.screen.setup.name.text(), grader.screen.controller.session.operator) == ("", "")


def test_the_last_spot_can_be_retaken_before_anything_is_saved(project, at_work):
    project.values.set(ROLE, {"readings": 2})
    grader = at_work()
    grader.screen.instruments.panel.review.trigger()
    grader.wait_until()
    grader.get_ready()
    grader.press("Space", "Space")
    first, spoilt = grader.screen.controller.assembly.part.spectra
    assert (grader.button, grader.entries) == ("Finish", [])
    grader.press("Backspace")
    assert "Retake: put the instrument on spot 2" in grader.screen.measure.instruction.text()
    kept, retaken = project.history.sample(grader.measure(2).sample_id).spectra
    assert list(kept.y) == list(first.y)
    assert list(retaken.y) != list(spoilt.y)
    assert len(grader.entries) == 1


def test_the_simulators_shortcut_waits_for_an_open_lot(project, at_work):
    project.values.set(ROLE, {"readings": 3})
    grader = at_work()
    grader.get_ready()
    remaining = grader.screen.instruments.panel.simulator.remaining
    grader.press("F6")
    assert not remaining.isEnabled()
    grader.press("F6")
    grader.enter("Closed too soon")
    remaining.click()
    grader.wait_until(lambda: grader.entries)
    assert len(grader.entries[0].verdict.reading_grades) == 3


def test_typing_measures_nothing_and_a_stray_key_starts_no_lot(at_work, one_spot):
    grader = at_work()
    grader.get_ready()
    grader.enter("A B C")
    assert grader.screen.measure.button.hasFocus()
    QTest.keyClick(grader.screen.measure.button, "x")
    grader.press("Esc", "Return")
    assert [lot.name for lot in grader.project.lots.all()] == ["A B C", "L1"]
    assert (grader.screen.setup.lot.text(), grader.entries) == ("A B C", [])


@pytest.mark.parametrize("key", [Qt.Key.Key_Space, Qt.Key.Key_F9])
def test_a_held_key_measures_once(at_work, one_spot, key):
    grader = at_work()
    grader.get_ready()

    def send(kind, at_ms, marked_as_repeat=False):
        event = QKeyEvent(kind, key, Qt.KeyboardModifier.NoModifier, "", marked_as_repeat)
        event.setTimestamp(at_ms)
        QApplication.sendEvent(grader.window.windowHandle(), event)
        grader.wait_until()

    send(QEvent.Type.KeyPress, 1000)
    send(QEvent.Type.KeyPress, 1500, marked_as_repeat=True)
    send(QEvent.Type.KeyRelease, 1540)
    send(QEvent.Type.KeyPress, 1540)
    send(QEvent.Type.KeyRelease, 1560)
    assert len(grader.entries) == 1
    send(QEvent.Type.KeyPress, 1700)
    assert len(grader.entries) == 2


def test_a_measurement_outlasts_a_full_disk(at_work, one_spot, monkeypatch):
    grader = at_work()
    grader.get_ready()
    earlier = grader.measure(1)

    def fail(*_, **__):
        with explaining(grader.project.folder):
            raise OSError(errno.ENOSPC, "full")

    with monkeypatch.context() as patch:
        patch.setattr(grader.project.history, "save", fail)
        grader.press("Space", "Space", "F6")
    assert "disk is full" in grader.screen.measure.banner.label.text()
    assert (grader.button, grader.verdict.isEnabled()) == ("Save again", False)
    assert not grader.screen.unsaved_work()
    [measured] = grader.screen.controller.unsaved
    grader.press("Space")
    assert [entry.sample_id for entry in grader.entries] == [
        earlier.sample_id,
        measured.due.sample.id,
    ]
    assert (grader.button, grader.verdict.isEnabled()) == ("Measure", True)


def test_a_borderline_verdict_names_both_grades(at_work, one_spot):
    model = leaf_model()
    unsure = model.card.model_copy(update={"threshold": 1.0})
    grader = at_work(replace(model, card=unsure))
    grader.get_ready()
    lay_down(grader, 5)
    verdict = grader.measure(1).verdict
    assert grader.verdict.grade.text() == f"{verdict.grade}\nor {verdict.runner_up}"
    titles = [each.title.text().split(" · ")[0] for each in grader.verdict.evidence.nearest]
    assert titles == [verdict.grade, verdict.runner_up]


def test_users_text_stays_text(at_work, one_spot):
    grader = at_work()
    grader.get_ready()
    grader.press("F3")
    grader.enter("<i>Bo")
    for name in ("=1+1", "<b>x"):
        grader.enter(name)
        lay_down(grader, 5)
        assert grader.measure(1).lot_name == grader.screen.setup.lot.text() == name
    grader.press("F2", "Return")
    showing = [each for each in grader.screen.findChildren(QLabel) if "<i>Bo" in each.text()]
    assert {each.textFormat() for each in showing} == {Qt.TextFormat.PlainText}
