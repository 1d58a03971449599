import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QWidget

from instruments.camera.simulated.whole_leaf import LeafSpec
from workbench.bench.camera.setup import SIMULATED, remember_setup
from workbench.features.objects.calibrating import Rig
from workbench.ui.measure.calibration_dialog import CalibrationDialog
from workbench.ui.measure.length_dialog import LengthDialog
from workbench.ui.measure.span_dialog import SpanDialog
from workbench.ui.measure.task_form import TaskForm
from workbench.ui.panels.catalogue import build_panel
from workbench.ui.widgets.layout import row


@pytest.fixture
def until(qtbot):
    return lambda condition: qtbot.waitUntil(lambda: bool(condition()), timeout=60_000)


@pytest.fixture
def open_panel(context, show, until):
    def open_panel(product, subject=""):
        remember_setup(SIMULATED.changed(name=product), context.project, context.station)
        panel, window = build_panel("camera", context, grading=False), QWidget()
        window.setLayout(row(panel, panel.measurements))
        show(window)
        panel.acquisition.activate()
        until(lambda: panel.next_step().possible)
        box = panel.measurements.form.subject
        box.choose(subject)
        box.activated.emit(box.currentIndex())
        return panel

    return open_panel


def test_the_preview_follows_the_leaf(open_panel, until):
    panel = open_panel("whole-leaf", "leaf")
    panel.bench.scene.place_leaf(LeafSpec("C", 333))
    until(lambda: panel.preview.figures[:3] in map(str, range(328, 339)))
    panel.bench.scene.place_empty_tray()
    until(lambda: "No sample" in panel.preview.figures)
    until(lambda: "No whole leaf" in panel.measurements.empty.advice.text())


def test_a_stored_photos_grains_follow_the_rule(open_panel, until, context, show):
    panel = open_panel("scattered-rice", "grains")
    view = panel.measurements
    panel.bench.simulate("scattered-rice", "Many broken")
    panel.show_photo(panel.bench.capture().photos[0])
    until(lambda: view.findings)
    assert view.findings.measurements["broken_percent"] > 15
    assert "grains" in panel.preview.figures
    view.form.fraction.setValue(25)
    until(lambda: view.grains.sample.rule.fraction == 0.25)
    assert view.findings.measurements["broken_percent"] < 1
    assert len(list(view.grains.csv_rows())) == view.findings.measurements["measured_count"] + 1
    until(lambda: not context.jobs.busy)
    assert show(TaskForm(context)).rule.fraction == 0.25


def test_the_mat_is_printed_and_the_camera_calibrated(open_panel, until, answers, tmp_path, qtbot):
    panel = open_panel("whole-leaf")
    panel.window().resize(1366, 768)
    panel.measurements.calibrate_button.click()
    dialog = panel.window().findChild(CalibrationDialog)
    answers.give(tmp_path / "mat.pdf")
    dialog.mat.save_button.click()
    until(lambda: "Sheets: 12" in dialog.banner.label.text())
    assert (tmp_path / "mat.pdf").read_bytes().startswith(b"%PDF")

    def press(button):
        button.click()
        until(lambda: not dialog.progress.job)

    press(dialog.chart_button)
    assert "patches left out" in dialog.states["colour"].text()
    dialog.mat_button.click()
    until(lambda: dialog.findChild(SpanDialog))
    tape = dialog.findChild(SpanDialog)
    qtbot.keyClicks(tape.span, "83,2")
    assert "83.2 cm" in tape.outcome.text()
    assert not tape.use_button.isEnabled()
    qtbot.keyClicks(tape.span, " cm")
    press(tape.use_button)
    assert "from the mat at 94.0 %" in dialog.states["scale"].text()

    dialog.length_button.click()
    until(lambda: dialog.findChild(LengthDialog))
    picker = dialog.findChild(LengthDialog)
    start = picker.ruler.rect().center() - QPoint(200, 0)
    qtbot.mousePress(picker.ruler, Qt.MouseButton.LeftButton, pos=start)
    qtbot.mouseRelease(picker.ruler, Qt.MouseButton.LeftButton, pos=start + QPoint(400, 0))
    length_px = 400 * 1280 / picker.ruler.on_screen().width()
    picker.length.setValue(300)
    press(picker.use_button)
    plane = Rig.of(panel.bench.capture().photos[0].origin).scale.plane
    assert plane.homography[0][0] == pytest.approx(300 / length_px)
    press(dialog.forget_buttons["scale"])
    assert dialog.states["scale"].text() == "Not calibrated."
    dialog.accept()
