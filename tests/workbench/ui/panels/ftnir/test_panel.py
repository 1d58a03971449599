from contextlib import suppress

import numpy as np
import pytest
from sklearn.decomposition import PCA

from instruments.ftnir.simulator import tea_spectra
from instruments.ftnir.specimens import write_specimen
from instruments.readings import Kind
from workbench.bench.collect.collecting import list_dataset
from workbench.bench.ftnir.spectra import training_spectra
from workbench.bench.train.training import train
from workbench.recipes.recipe import Recipe
from workbench.samples import Dataset, Sample
from workbench.ui.panels.catalogue import build_panel
from workbench.validation.splits import ValidationSettings

SCANS = list(tea_spectra(24, points=60, origins=("Anhui", "Yunnan")))
SAMPLES = tuple(Sample(each.name, (each,), each.columns["label"]) for each in SCANS)


@pytest.fixture(scope="module")
def model():
    recipe = Recipe(name="plain", features=("spectrum",), classifier="lda")
    return train(Dataset("Tea", SAMPLES), recipe, ValidationSettings(repeats=1)).model


@pytest.fixture
def open_panel(context, show, quick_watching):
    def open_panel(grading=True, model=None):
        panel, taken = show(build_panel("ftnir", context, grading)), []
        panel.acquisition.sample_taken.connect(taken.append)
        for view in panel.views():
            show(view.widget)
        panel.acquisition.follow_model(model)
        panel.acquisition.activate()
        return panel, taken

    return open_panel


def write(path, number=0):
    return write_specimen(path, SCANS[number].x, SCANS[number].y)


def test_chosen_files_become_samples_and_bad_ones_are_named(
    open_panel, model, tmp_path, answers, qtbot
):
    panel, taken = open_panel(model=model)
    (tmp_path / "empty.0").touch()
    answers.give([write(tmp_path / "a.0"), tmp_path / "empty.0", write(tmp_path / "b.spc", 1)])
    panel.advance()
    qtbot.waitUntil(lambda: len(taken) == 2)
    assert [model.grade(sample).grade for sample in taken] == ["Anhui", "Yunnan"]
    assert panel.refusals.toPlainText() == "empty.0: is empty"
    np.testing.assert_allclose(training_spectra(model), [scan.y[::-1] for scan in SCANS])


def test_only_what_the_model_needs_is_asked_and_only_once(open_panel, model, tmp_path, qtbot):
    panel, taken = open_panel(model=model)
    panel.open_paths([write(tmp_path / "a.dpt"), write(tmp_path / "b.dpt", 1)])
    qtbot.waitUntil(panel.question.isVisible)
    assert not taken
    assert not panel.next_step().possible
    assert panel.quantities.units.isHidden()
    panel.quantities.kinds.setCurrentText("Absorbance")
    panel.advance()
    panel.open_paths([write(tmp_path / "c.dpt", 2)])
    qtbot.waitUntil(lambda: len(taken) == 3)
    assert {sample.spectra[0].y_kind for sample in taken} == {Kind.ABSORBANCE}
    panel.answer_note.button.click()
    panel.open_paths([write(tmp_path / "d.dpt", 3)])
    qtbot.waitUntil(panel.question.isVisible)


def test_collect_takes_only_what_arrives_while_watching(open_panel, tmp_path, answers, qtbot):
    (folder := tmp_path / "scans").mkdir()
    first, missed = open_panel(grading=False)
    answers.give(folder)
    first.folder_button.click()
    first.acquisition.deactivate()
    write(folder / "before.0")
    panel, taken = open_panel(grading=False)
    qtbot.waitUntil(lambda: panel.acquisition.watch.ready)
    away = tmp_path / "away"
    while folder.exists():
        with suppress(PermissionError):  # Windows moves no folder while it is being listed.
            folder.rename(away)
    qtbot.waitUntil(lambda: "Cannot reach" in panel.watch_label.text())
    write(away / "new.0", 1)
    away.rename(folder)
    qtbot.waitUntil(lambda: bool(taken))
    panel.acquisition.deactivate()
    assert [sample.name for sample in taken + missed] == ["new.0"]


def test_the_plots_follow_the_range_and_the_pretreatment(open_panel, context, qtbot):
    dataset = context.project.datasets.create("Tea")
    dataset.add(SAMPLES)
    explorer = open_panel(grading=False)[0].explorer
    explorer.follow(list_dataset(dataset))
    qtbot.waitUntil(lambda: not context.jobs.busy)
    explorer.scatter.setCurrentText("SNV")
    explorer.spectra.band.setRegion((5000, 8000))
    qtbot.waitUntil(lambda: not context.jobs.busy)
    by_id = {sample.id: sample.spectra[0].y[::-1] for sample in SAMPLES}
    x = SCANS[0].x[::-1]
    y = np.array([by_id[key] for key in explorer.stack.ids])[:, (x >= 5000) & (x <= 8000)]
    snv = (y - y.mean(axis=1)[:, None]) / y.std(axis=1)[:, None]
    np.testing.assert_allclose(explorer.treated.y, snv)
    np.testing.assert_allclose(explorer.treated.scores, PCA(10).fit_transform(snv), atol=1e-9)

    stack = explorer.stack
    dataset.relabel([SAMPLES[0].id], "Fujian")
    explorer.follow(list_dataset(dataset))
    explorer.spectra.band.setRegion((5000, 5100))
    qtbot.waitUntil(lambda: not context.jobs.busy)
    assert explorer.stack is stack
    assert len(explorer.spectra.legend.items) == 3
    assert "Widen" in explorer.note.text()
