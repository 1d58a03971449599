"""Redraw docs/images from a new demo project: `.venv/bin/python docs/screenshots.py`.

It needs no display. pytest runs the scenes, so that they have the window tests' fixtures and
drivers, and takes any further arguments: `-k harvest` redraws one picture.
"""

# As in the tests, the arguments are fixtures.
# ruff: noqa: ANN001, ANN201, ANN202

import sys
from pathlib import Path

import pytest

if __name__ == "__main__":
    fixtures = ["-p", "tests.conftest", "-p", "tests.workbench.ui.conftest"]
    scenes = [__file__, "-o", "python_functions=draw_*"]
    sys.exit(pytest.main([*scenes, *fixtures, *sys.argv[1:]]))

from PIL import Image, ImageQt
from PySide6.QtCore import Qt

from instruments.camera.simulated.whole_leaf import ORANGE, LeafSpec
from tests.workbench.ui.collect.conftest import Analyst as Collector
from tests.workbench.ui.grade.grader import Grader
from tests.workbench.ui.train.wizard.analyst import Analyst
from workbench.project.project import Project
from workbench.ui.guide.sketch import sketch
from workbench.ui.language import LANGUAGES, set_language
from workbench.ui.theme import theme
from workbench.ui.train.schemes.page import SchemesPage

IMAGES = Path(__file__).with_name("images")
# The lot's leaves, as places on the tobacco scale.
LEAVES = (6, 1, 5, 6, 2, 10, 0, 5, 6)
# Upper leaves: length, colour, injury, waste, holes and bend.
WHOLE_LEAVES = (
    LeafSpec("B", 490, ORANGE, 4, 1, 0.3, 12, seed=1),
    LeafSpec("B", 520, ORANGE, 12.5, 2, 0.5, -8, seed=2),
    LeafSpec("B", 575, ORANGE, 7.5, 2, 0.5, 14, seed=3),
    LeafSpec("B", 470, ORANGE, 17.5, 3, 1, 6, seed=4),
    LeafSpec("B", 440, ORANGE, 3, 1, 0, -12, seed=5),
    LeafSpec("B", 500, ORANGE, 12, 3, 1, 10, seed=6),
    LeafSpec("B", 431, ORANGE, 7.5, 2.5, 1, -16, breadth=1.1, seed=7),
)
LIVE_PLOTS_MS = 3000


@pytest.fixture
def demo(open_window, new_demo_folder, station):
    station.change(theme="light")
    return open_window(Project.open(new_demo_folder))


@pytest.fixture
def shoot(demo, qtbot):
    def shoot(name, after_ms=500, all_colours=False):
        qtbot.wait(after_ms)
        assert demo.size().toTuple() == (1366, 768)
        picture = ImageQt.fromqpixmap(demo.grab()).convert("RGB")
        if not all_colours:
            picture = picture.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=8)
        picture.save(IMAGES / f"{name}.png", optimize=True)

    return shoot


@pytest.fixture
def analyst(demo, qtbot):
    demo.go_to("train")
    return Analyst(qtbot, demo.context, demo.workspace.wizard)


def collecting(window, qtbot, dataset):
    collector = Collector(window, qtbot)
    collector.screen.header.choose(window.context.project.datasets.get(dataset))
    collector.wait()
    return collector


def measure_until_graded(grader, readings):
    """Simulated samples are random, and some are borderline."""
    assert any(grader.measure(readings).verdict.status == "graded" for _ in range(10))


@pytest.mark.parametrize("language", LANGUAGES)
def draw_the_guides_sketch(language):
    set_language(language)
    picture = ImageQt.fromqimage(sketch()).convert("RGB").reduce(2)
    picture.quantize(64, Image.Quantize.MAXCOVERAGE, kmeans=8).save(
        IMAGES / f"guide-{language}.png", optimize=True
    )


def draw_grading_a_whole_leaf(demo, qtbot, shoot):
    grader = Grader(demo, qtbot)
    for leaf in WHOLE_LEAVES:
        grader.measure_leaf(leaf)
    grader.screen.controller.acquisition.bench.scene.place_leaf(WHOLE_LEAVES[2])
    shoot("grade-whole-leaf", LIVE_PLOTS_MS, all_colours=True)


def draw_grading_by_spectrophotometer(demo, qtbot, shoot):
    grader = Grader(demo, qtbot)
    grader.wait_until(lambda: grader.screen.controller.session.ready)
    grader.press("F11")
    grader.get_ready()
    simulation = grader.screen.instruments.panel.acquisition.connection.simulation
    for place in LEAVES:
        simulation.show(place)
        grader.measure(12)
    measure_until_graded(grader, 12)
    shoot("grade-leaf")


def draw_grading_by_camera(demo, qtbot, shoot):
    grader = Grader(demo, qtbot)
    grader.screen.controller.change(lambda session: session.with_product("Tea"))
    grader.wait_until()
    grader.enter("Tea lot 7")
    qtbot.waitUntil(lambda: grader.screen.instruments.panel.next_step().possible, timeout=30_000)
    grader.measure(8)
    measure_until_graded(grader, 1)
    shoot("grade-camera")


def draw_collecting_photos(demo, qtbot, shoot):
    collecting(demo, qtbot, "Tea trays").screen.pane.panel.bench.simulate("tea")
    shoot("collect-camera", LIVE_PLOTS_MS)


def draw_collecting_spectra_in_the_dark(demo, qtbot, shoot):
    theme().choose("dark")
    collecting(demo, qtbot, "Tea spectra 2024")
    shoot("collect-spectra-dark", LIVE_PLOTS_MS)


def draw_results(analyst, shoot):
    analyst.choose(analyst.wizard.data.choice, "Tea trays")
    analyst.pick_recipe("tea-wavelet")
    analyst.run(folds=5, repeats=3)
    analyst.click_at(analyst.wizard.results.overview.confusion, 0.2, 0.2)
    shoot("train-results")


def draw_a_scheme(demo, analyst, shoot):
    tabs = demo.workspace.tabs
    tabs.setCurrentIndex([tabs.tabText(at) for at in range(tabs.count())].index("Schemes"))
    analyst.wait()
    analyst.press(demo.findChild(SchemesPage).trial.try_button)
    shoot("train-schemes")


def draw_a_calibration(analyst, shoot):
    data = analyst.wizard.data
    analyst.choose(data.choice, "Tobacco bales")
    for place in range(data.predict.properties.count()):
        data.predict.properties.item(place).setCheckState(Qt.CheckState.Checked)
    analyst.wait()
    analyst.go_on("Next", "Next", "Run")
    shoot("calibration-results")


def draw_a_new_harvest(demo, analyst, shoot):
    demo.workspace.tabs.setCurrentIndex(3)
    page = demo.workspace.pages[3]
    analyst.wait()
    analyst.choose(page.models, "Tea origin")
    analyst.choose(page.datasets, "Tea spectra 2025")
    analyst.press(page.measure_button)
    shoot("new-harvest")
