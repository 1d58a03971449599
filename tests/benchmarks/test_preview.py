"""A 1280 x 720 preview with every plot, or a leaf's overlay, against 30 frames a second.

LEAFBENCH_PREVIEW_SECONDS shortens the ten minutes. To draw on a display, set QT_QPA_PLATFORM=xcb.
"""

import os
import time
from collections import Counter

import numpy as np
import psutil
import pytest
from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QGridLayout, QWidget

from tests.workbench.painted_leaves import simulated_painted_leaves
from workbench.bench.camera.setup import SIMULATED, remember_setup
from workbench.bench.measure.live import MeasuringTask
from workbench.bench.measure.teaching import fit_injury
from workbench.project.project import Project
from workbench.station import Station
from workbench.ui.app import application, destroy_windows
from workbench.ui.jobs import collect_garbage_on_gui_thread
from workbench.ui.panels.catalogue import build_panel
from workbench.ui.theme import theme
from workbench.ui.workspace import Context

SECONDS = float(os.environ.get("LEAFBENCH_PREVIEW_SECONDS", "600"))
OVERLAY_SECONDS = min(SECONDS, 20)
STRETCHES = 20
SOURCE_FRAMES_PER_S = 30
MOST_GROWTH_MB = 20


def run_for(seconds):
    loop = QEventLoop()
    QTimer.singleShot(round(1000 * seconds), loop.quit)
    loop.exec()


@pytest.mark.timeout(SECONDS + 240)
def test_preview_keeps_up_with_all_plots_open(qapp, qtbot, tmp_path):
    collect_garbage_on_gui_thread(application())
    theme().choose("light")
    with Project.create(tmp_path / "project") as project:
        project.values.set("demo", True)
        context = Context(project, Station())
        panel, window = build_panel("camera", context, grading=False), QWidget()
        histograms, subbands, matrices, weibull = views = [*panel.plots.values()]
        grid = QGridLayout(window)
        grid.addWidget(panel, 0, 0, 3, 1)
        grid.addWidget(histograms, 0, 1, 1, 2)
        grid.addWidget(weibull, 1, 1, 1, 2)
        grid.addWidget(subbands, 2, 1)
        grid.addWidget(matrices, 2, 2)
        window.resize(1366, 768)
        window.show()
        try:
            panel.acquisition.activate()
            qtbot.waitUntil(lambda: all(view.prepared for view in views), timeout=60_000)
            for _ in ("dark", "white"):
                panel.bench.take_reference()
            weibull.pin.click()
            run_for(3)
            assert panel.bench.stream.newest.pixels.shape == (720, 1280, 3)
            assert not any(plot.visibleRegion().isEmpty() for v in views for plot in v.plots)
            share, redraws_per_s, sizes_mb = measure(panel, views)
        finally:
            context.jobs.stop()
            destroy_windows(qapp)

    quarter = STRETCHES // 4
    growth_mb = np.median(sizes_mb[-quarter:]) - np.median(sizes_mb[:quarter])
    print(
        f"\n{share:.1%} of 30 frames a second shown over {SECONDS:.0f} s; the slowest view redrawn "
        f"{redraws_per_s:.1f} times a second; memory {sizes_mb[0]:.0f} MB, {growth_mb:+.1f} MB"
    )
    assert share >= 0.9
    assert redraws_per_s >= 1
    assert growth_mb < MOST_GROWTH_MB


def test_the_live_overlay_keeps_up(qapp, qtbot, tmp_path):
    collect_garbage_on_gui_thread(application())
    theme().choose("light")
    task = MeasuringTask("leaf", fit_injury(simulated_painted_leaves(2)))
    with Project.create(tmp_path / "project") as project:
        context = Context(project, Station())
        remember_setup(SIMULATED.changed(name="whole-leaf"), project, context.station)
        panel = build_panel("camera", context, grading=False)
        preview, overlay = panel.preview, panel.overlay
        panel.resize(1366, 768)
        panel.show()
        try:
            panel.acquisition.activate()
            qtbot.waitUntil(lambda: panel.next_step().possible, timeout=60_000)
            overlay.follow(task)
            qtbot.waitUntil(lambda: "injury" in preview.figures, timeout=60_000)
            assert panel.bench.stream.newest.pixels.shape == (720, 1280, 3)
            before, started_s = (preview.pictures_shown, overlay.frames_measured), time.monotonic()
            run_for(OVERLAY_SECONDS)
            frames = SOURCE_FRAMES_PER_S * (time.monotonic() - started_s)
            counts = preview.pictures_shown, overlay.frames_measured
            shown, measured = np.subtract(counts, before) / frames
            assert " mm" in preview.figures
        finally:
            context.jobs.stop()
            destroy_windows(qapp)

    print(f"\nOf 30 frames a second, {shown:.1%} shown and {measured:.1%} measured with injury")
    assert shown >= 0.9
    assert measured >= 1 / 3


def measure(panel, views):
    redraws = Counter()

    def count_redraws(view):
        draw = view.draw
        view.draw = lambda measured: (redraws.update([view.title]), draw(measured))

    for view in views:
        count_redraws(view)
    first, started_s, sizes_mb = panel.preview.pictures_shown, time.monotonic(), []
    for _ in range(STRETCHES):
        run_for(SECONDS / STRETCHES)
        sizes_mb.append(psutil.Process().memory_info().rss / 1e6)
    elapsed_s = time.monotonic() - started_s
    share = (panel.preview.pictures_shown - first) / (SOURCE_FRAMES_PER_S * elapsed_s)
    return share, min(redraws[view.title] for view in views) / elapsed_s, sizes_mb
