import csv

import cv2
import numpy as np
import pytest
from PySide6.QtCore import QPoint, QRectF, Qt

from instruments.camera.simulated.camera import labelled_photos
from instruments.camera.source import CameraSettings
from instruments.files.photos import load_pixels
from instruments.readings import Photo
from tests.small_models import approve
from workbench.bench.camera.setup import SIMULATED, CameraSetup, recall_setup, remember_setup
from workbench.bench.grade.grading import GradingSession
from workbench.bench.train.training import train
from workbench.recipes.presets import preset
from workbench.samples import Dataset, Sample
from workbench.ui.belt.view import BeltView
from workbench.ui.panels.catalogue import build_panel
from workbench.validation.splits import ValidationSettings
from workbench.verdicts import Cause, Status

LEAVES = SIMULATED.changed(name="tobacco", settings=CameraSettings(640, 360))
PATIENCE_MS = 30_000


@pytest.fixture
def until(qtbot):
    return lambda condition: qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE_MS)


@pytest.fixture
def open_panel(context, show, until):
    def open_panel(grading=False, setup=LEAVES):
        if setup:
            remember_setup(setup, context.project, context.station)
        panel = show(build_panel("camera", context, grading))
        panel.taken = []
        panel.acquisition.sample_taken.connect(panel.taken.append)
        panel.acquisition.activate()
        if panel.bench.setup:
            until(lambda: panel.next_step().possible)
        return panel

    return open_panel


@pytest.fixture
def press(until):
    def press(panel):
        until(lambda: panel.next_step().possible)
        panel.advance()
        until(lambda: panel.next_step().possible)

    return press


def choose(box, text):
    box.setCurrentIndex(box.findText(text))
    box.activated.emit(box.currentIndex())


def test_a_demo_connects_by_itself_and_the_lamp_goes_off_on_leaving(open_panel, context, until):
    context.project.values.set("demo", True)
    panel = open_panel(grading=True, setup=None)
    scene = panel.bench.scene
    assert (panel.next_step().caption, scene.light) == ("Measure", 1)
    assert panel.acquisition.origin().simulated
    assert panel.badge.isVisible()
    assert panel.controls is None
    assert not panel.preview.editable
    panel.acquisition.deactivate()
    until(lambda: scene.light == 0)


def test_a_bad_capture_is_refused_in_collect_and_handed_on_in_grading(open_panel, press):
    for grading in (False, True):
        panel = open_panel(grading)
        panel.bench.scene.place_empty_tray()
        press(panel)
        assert len(panel.taken) == grading
        assert ("Put one under the camera" in panel.banner.label.text()) != grading
        press(panel)
        assert len(panel.taken) == grading + 1
        assert not panel.banner.isVisible()


def test_settings_are_read_back_and_the_ignored_ones_named(open_panel, until):
    panel = open_panel()
    page = panel.controls.camera
    until(page.isEnabled)
    page.numbers["exposure_ms"].setValue(8)
    page.numbers["gain"].setValue(40)
    until(lambda: page.note.text() == "The camera ignored: Gain.")
    assert (page.numbers["exposure_ms"].value(), page.numbers["gain"].value()) == (8, 24)
    panel.controls.lamp.levels[0].setValue(0)
    until(lambda: panel.bench.scene.light == 0.75)


def test_an_unplugged_camera_is_reported_and_picked_up_again(open_panel, until):
    panel = open_panel(grading=True)
    panel.bench.stream.source.plugged_in = False
    until(lambda: "unplugged" in panel.preview.message)
    assert not panel.next_step().possible
    panel.bench.stream.source.plugged_in = True
    until(lambda: panel.next_step().possible and not panel.preview.message)


def test_the_region_is_dragged_kept_and_removed(open_panel, context, qtbot, until, press):
    panel = open_panel()
    preview, left = panel.preview, Qt.MouseButton.LeftButton
    until(lambda: preview.masked and preview.editable)

    def drag(start, end):
        start, end = (preview.on_screen(QRectF(*at, 0, 0)).topLeft() for at in (start, end))
        qtbot.mousePress(preview, left, pos=start.toPoint())
        qtbot.mouseMove(preview, end.toPoint())
        qtbot.mouseRelease(preview, left, pos=end.toPoint())

    drag((0.1, 0.1), (0.6, 0.6))
    drag((0.3, 0.3), (0.5, 0.4))
    drag((0.8, 0.7), (0.9, 0.9))
    press(panel)
    region = panel.taken[0].photos[0].region
    assert region == pytest.approx((0.3, 0.2, 0.6, 0.7), abs=0.02)
    assert recall_setup(context.project, context.station).region == region
    qtbot.mouseDClick(preview, left, pos=QPoint(50, 50))
    until(lambda: panel.bench.setup.region is None)


def test_a_video_is_chosen_and_captured(open_panel, answers, tmp_path, press):
    path, (_, photo) = tmp_path / "leaf.avi", next(labelled_photos("tobacco", 1))
    pixels = load_pixels(photo, 320)
    video = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 30, (320, 320))
    video.write(pixels[..., ::-1])
    video.release()
    panel = open_panel(setup=None)
    assert not panel.next_step().measures
    answers.give(path)
    choose(panel.sources.box, "Video file…")
    press(panel)
    captured = load_pixels(panel.taken[0].photos[0])
    assert np.abs(captured - pixels.astype(int)).mean() < 5
    assert not panel.taken[0].simulated
    assert not panel.controls.isVisible()


def test_a_folders_damaged_photo_is_named_and_passed_over(open_panel, tmp_path, until, press):
    (folder := tmp_path / "photos").mkdir()
    (folder / "a.jpg").write_bytes(b"no picture")
    (folder / "b.jpg").write_bytes(next(labelled_photos("tobacco", 1))[1].content)
    panel = open_panel(setup=CameraSetup(source="folder", name=str(folder)))
    until(lambda: "a.jpg" in panel.banner.label.text())
    press(panel)
    assert [sample.name for sample in panel.taken] == ["b"]


def test_only_visible_plots_follow_a_stored_photo(open_panel, show, until):
    panel, (_, photo) = open_panel(), next(labelled_photos("tobacco", 1))
    seen, *hidden = panel.plots.values()
    show(seen)
    panel.show_photo(photo)
    until(lambda: seen.prepared and np.array_equal(seen.prepared.rgb, load_pixels(photo, 256)))
    assert panel.caption.text() == photo.name
    assert [view.prepared for view in hidden] == [None] * 3
    panel.show_photo(Photo("broken.png", b"no picture"))
    until(lambda: "broken.png" in panel.preview.message and seen.prepared is None)
    panel.live_button.click()
    until(lambda: seen.prepared and not panel.preview.message)


def test_capture_train_grade_and_sort(open_panel, context, show, until, press, answers, tmp_path):
    collect = open_panel()
    collect.controls.references.corrected.click()
    for caption in ("Take dark reference", "Take white reference"):
        until(lambda caption=caption: collect.next_step().caption == caption)
        press(collect)
    for label in ("Lemon", "Oxidated Brown"):
        choose(collect.controls.simulator.label, label)
        for _ in range(6):
            press(collect)
    samples = [Sample(s.name, s.readings, s.notes["simulated_class"]) for s in collect.taken]
    model = train(
        Dataset("Leaves", tuple(samples)), preset("tea-wavelet"), ValidationSettings(repeats=1)
    ).model
    assert model.card.expects.corrected
    collect.bench.simulate("rice")
    collect.acquisition.deactivate()

    grade = open_panel(grading=True, setup=None)
    grade.acquisition.follow_model(model)
    until(lambda: grade.bench.scene and grade.bench.scene.product == "tobacco")
    until(lambda: grade.next_step().measures and grade.next_step().possible)
    grade.bench.simulate("tobacco", "Lemon")
    press(grade)
    assert model.grade(grade.taken[0]).grade == "Lemon"
    grade.bench.scene.place_empty_tray()
    press(grade)
    refusal = model.grade(grade.taken[1])
    assert (refusal.status, refusal.cause) == (Status.REFUSED, Cause.EMPTY)

    belt = show(BeltView(context, grade))
    approve(context.project, model)
    belt.follow_session(
        GradingSession(context.project, operator="Ana").resumed().with_lot("L1").loaded()
    )
    until(lambda: belt.sorting.relay_choice == "simulated")
    belt.sorting.classes.item(0).setCheckState(Qt.CheckState.Checked)
    belt.sorting.doubtful.click()
    belt.sorting.pulse_ms.setValue(5000)
    belt.start_button.click()
    until(lambda: belt.counts.tally.pulses)
    grade.bench.set_brightness(1, 150)
    until(lambda: "stopped" in belt.banner.label.text())
    assert grade.next_step().caption == "Take dark reference"
    assert not belt.start_button.isEnabled()
    answers.give(counts := tmp_path / "counts.csv")
    belt.save_button.click()
    until(counts.exists)
    rows = list(csv.reader(counts.read_text("utf-8-sig").splitlines()))
    assert rows[0] == ["Belt counts", "Simulated"]
    assert int(rows[1][1]) > 0
