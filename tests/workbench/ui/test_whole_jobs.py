"""From an empty project to a verdict: Collect, Train and Grade in one window."""

from collections import defaultdict
from itertools import count
from types import SimpleNamespace

import pytest

from instruments.ftnir.simulator import tea_spectra
from instruments.ftnir.specimens import opus_bytes
from tests.workbench.ui.collect.conftest import Analyst as Collector
from tests.workbench.ui.grade.grader import Grader
from tests.workbench.ui.train.wizard.analyst import Analyst
from workbench.bench.camera import session as camera_session
from workbench.bench.spectrophotometer import simulation
from workbench.bench.spectrophotometer.connection import ROLE
from workbench.project.project import Project
from workbench.recipes.steps import Pretreatment


@pytest.fixture
def project(project):
    project.values.set("demo", True)  # The panels start on their simulators.
    return project


@pytest.fixture
def collector(window, qtbot):
    return Collector(window, qtbot)


def take(collector, readings=1):
    """Do what the button asks until it measures, then measure."""
    pane = collector.screen.pane
    while readings:
        collector.wait(pane.button.isEnabled)
        readings -= pane.panel.next_step().measures
        collector.press("Space")


def at_wizard(window, qtbot):
    window.go_to("train")
    return Analyst(qtbot, window.context, window.workspace.wizard)


def train_and_start_grading(analyst, window, qtbot):
    analyst.run()
    analyst.go_on("Next")
    analyst.wizard.save.approve.click()  # A model of a few samples is offered as a draft.
    analyst.go_on("Save", "Go to Grade")
    grader = Grader(window, qtbot)
    grader.enter("Ana")
    grader.enter("Lot 1")
    return grader


def test_photos_are_captured_labelled_learned_and_graded(collector, window, qtbot, monkeypatch):
    # A model of six trays takes a few in a hundred for the other tea, so the trays are seeded.
    seeds = count()
    monkeypatch.setattr(camera_session, "_fresh_seed", lambda: next(seeds))
    collector.screen.header.instruments["camera"].click()
    bench = collector.screen.pane.panel.bench
    collector.wait(collector.screen.pane.button.isEnabled)
    teas = bench.scene.classes[0], bench.scene.classes[-1]
    for tea in teas:
        for _ in range(3):
            bench.scene.next_sample(tea)
            take(collector)
    for tea, places in zip(teas, (range(3), range(3, 6)), strict=True):
        collector.select(*places)
        collector.press("L")
        collector.answer(tea)

    analyst = at_wizard(window, qtbot)
    assert analyst.wizard.data.balance.values == dict.fromkeys(teas, 3)
    analyst.pick_recipe("tea-wavelet")
    grader = train_and_start_grading(analyst, window, qtbot)
    for tea in teas:
        grader.wait_until(lambda: grader.screen.measure.step().act)
        grader.get_ready()
        grader.screen.instruments.panel.bench.scene.next_sample(tea)
        verdict = grader.measure(1).verdict
        assert max(verdict.probabilities, key=verdict.probabilities.get) == tea
    assert [entry.simulated for entry in grader.entries] == [True, True]


def test_leaves_are_measured_learned_graded_and_all_found_again(
    collector, window, project, open_window, qtbot, monkeypatch
):
    # A model of six leaves can guess wrongly, though it grades none, so the leaves are seeded.
    seeds = defaultdict(count().__next__)
    monkeypatch.setattr(simulation, "zlib", SimpleNamespace(crc32=seeds.__getitem__))
    grades = {"Pale Lemon": 0, "Light Brown": 10}
    project.values.set(ROLE, {"readings": 2})
    collector.screen.header.instruments["spectrophotometer"].click()
    pane = collector.screen.pane
    collector.wait(pane.button.isEnabled)
    for grade, position in grades.items():
        pane.label.setText(grade)
        pane.panel.simulator.leaves_chosen.emit(position, False)
        take(collector, 3 * 2)

    analyst = at_wizard(window, qtbot)
    analyst.pick_recipe("tobacco-colour")
    grader = train_and_start_grading(analyst, window, qtbot)
    grader.get_ready()
    for grade, position in grades.items():
        grader.screen.instruments.panel.simulator.leaves_chosen.emit(position, False)
        grader.wait_until()
        verdict = grader.measure(2).verdict
        assert max(verdict.probabilities, key=verdict.probabilities.get) == grade
    rows, entries = collector.rows, grader.entries

    window.shut_down()
    window.hide()
    window = open_window(Project.open(project.folder))
    assert Grader(window, qtbot).entries == entries
    assert Collector(window, qtbot).rows == rows
    assert [(row.label, row.spectra) for row in rows[::3]] == [(grade, 2) for grade in grades]
    assert window.context.project.models.current("Samples").name == "Samples, tobacco-colour"


def test_dropped_opus_files_are_explored_learned_and_graded(collector, window, qtbot, tmp_path):
    scans = list(tea_spectra(28, origins=("Anhui", "Yunnan"), points=81))
    files = [tmp_path / "new" / f"{n}.0" for n in range(4)]
    files += [tmp_path / "Tea" / s.columns["label"] / f"{n}.0" for n, s in enumerate(scans[4:])]
    for file, scan in zip(files, scans, strict=True):
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(opus_bytes(scan.x, scan.y))
    collector.drop(tmp_path / "Tea")
    collector.confirm_import()
    explorer = collector.screen.pane.panel.explorer
    explorer.spectra.band.setRegion((4500, explorer.stack.x[-1]))
    explorer.scatter.setCurrentText("SNV")
    collector.wait()
    explorer.train.click()

    analyst = at_wizard(window, qtbot)
    assert analyst.wizard.step is analyst.wizard.recipe
    grader = train_and_start_grading(analyst, window, qtbot)
    card = analyst.wizard.results.model.card
    assert card.best_recipe.part(Pretreatment) == Pretreatment(scatter="snv")
    assert list(card.expects.axis) == explorer.treated.x.tolist()
    assert card.expects.axis[0] == 4500
    grader.drop(files[:4])
    grader.wait_until(lambda: len(grader.entries) == 4)
    assert [e.verdict.grade for e in grader.entries] == [s.columns["label"] for s in scans[:4]]
