import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from tests.mixtures import calibration, mixtures
from tests.simulated_data import QUICK, spectra
from tests.workbench.ui.train.wizard.analyst import Analyst
from workbench.bench.models import import_model, store_model
from workbench.bench.train.numeric.training import train_numbers
from workbench.bench.train.training import train
from workbench.project.project import Project
from workbench.recipes.feature_sets import SpectralPoints
from workbench.recipes.presets import preset
from workbench.recipes.regression import Regression, regression_recipe
from workbench.ui.train.workspace import TrainWorkspace
from workbench.ui.workspace import Context

VERSION_1 = Path(__file__).parents[3] / "formats" / "version-1"
BY_BATCH = QUICK.model_copy(update={"hold_out": "batches", "seed": 7})


class AtModels(Analyst):
    def __init__(self, qtbot, context, show):
        self.workspace = show(TrainWorkspace(context))
        self.workspace.resize(1290, 700)
        super().__init__(qtbot, context, self.workspace.wizard)

    def take_up(self, name, button):
        self.workspace.tabs.setCurrentIndex(1)
        self.wait()
        page = self.workspace.pages[1]
        page.table.select_rows(each for each in page.table.rows if each.name == name)
        self.press(getattr(page, button))
        assert self.wizard.isVisible()

    def visit_tabs(self):
        tabs, titles = self.wizard.step.tabs, []
        for at in filter(tabs.isTabVisible, range(tabs.count())):
            titles.append(tabs.tabText(at).partition(" (")[0])
            if titles[-1] != "Why":
                tabs.setCurrentIndex(at)
                self.wait()
        return set(titles)


@pytest.fixture(scope="module")
def data():
    samples = spectra(36, points=40).samples
    return replace(
        spectra(4), samples=tuple(replace(s, batch=str(at // 18)) for at, s in enumerate(samples))
    )


@pytest.fixture(scope="module")
def result(data):
    return train(data, preset("nir-linear").typed({"pca": 5}), BY_BATCH)


@pytest.fixture
def start(qtbot, context, show):
    def start(model, dataset):
        context.project.datasets.create("Renamed").add(dataset.samples)
        context.project.datasets.create("Another").add(spectra(12, seed=3).samples)
        store_model(context.project, model, "First", "Tea")
        return AtModels(qtbot, context, show)

    return start


def test_results_open_again_with_their_samples_and_count_as_saved(start, data, result):
    analyst = start(result.model, data)
    analyst.take_up("First", "results_button")
    wizard, results = analyst.wizard, analyst.wizard.results
    assert wizard.step is results
    assert wizard.export.isVisible()
    assert not wizard.unsaved_work()
    analyst.click_at(results.overview.confusion, 0, 0)
    first = result.model.card.classes[0]
    expected = [each.name for each in result.confused(first, first)]
    assert [each.name for each in results.gallery.samples] == expected != []
    assert {"Choices", "Check labels", "Outliers"} <= analyst.visit_tabs()
    analyst.go_on("Next", "Train another")


def test_a_classifier_is_trained_again_with_only_its_range_changed(start, data, result):
    analyst = start(result.model, data)
    analyst.take_up("First", "again_button")
    wizard, first = analyst.wizard, result.model.card
    assert (wizard.step, wizard.recipe.recipes) == (wizard.recipe, (first.recipe,))
    analyst.type_in(wizard.recipe.editor.forms[SpectralPoints].editors["range_to"], "7000")
    analyst.go_on("Next", "Run")
    card = wizard.results.model.card
    assert card.recipe == first.recipe.changed({"range_to": 7000})
    assert (card.dataset, card.plan) == ("Renamed", BY_BATCH)


def test_a_calibration_opens_and_is_trained_again_on_the_same_test(start, project):
    old, later = mixtures(), mixtures(12, seed=1)
    project.datasets.create("Later").add(later.samples)
    recipe = regression_recipe("pls", old.samples).typed({"scatter": "none", "derivative": 0})
    first = train_numbers(old, ["nicotine"], recipe, test=later)
    analyst = start(first.model, old)
    wizard = analyst.wizard
    analyst.take_up("First", "results_button")
    assert wizard.step.result.scores == first.scores
    analyst.take_up("First", "again_button")
    analyst.type_in(wizard.numeric_recipe.forms[Regression].editors["components"], "2")
    analyst.go_on("Next", "Run")
    card = wizard.step.model.card
    assert card.recipe == recipe.changed({"components": 2})
    assert (card.names, card.tested_on) == (["Nicotine"], "Later")


def test_another_benchs_models_open_without_their_samples(qtbot, context, show, result, tmp_path):
    doubted = mixtures()
    odd = replace(doubted.samples[0], properties=doubted.samples[1].properties)
    doubted = replace(doubted, samples=(odd, *doubted.samples[1:]))
    numbers = train_numbers(doubted, ["moisture"], calibration().model.card.recipe, QUICK)
    for name, model in (("classes", result.model), ("numbers", numbers.model)):
        model.save(tmp_path / name)
        import_model(context.project, tmp_path / name, "Tea")
    analyst = AtModels(qtbot, context, show)
    analyst.take_up("classes", "results_button")
    analyst.click_at(analyst.wizard.results.overview.confusion, 0, 0)
    assert {each.name[0] for each in analyst.wizard.results.gallery.samples} == {"#"}
    assert "Check labels" not in analyst.visit_tabs()
    analyst.take_up("numbers", "results_button")
    assert "Doubtful values" in analyst.visit_tabs()
    with qtbot.waitSignal(context.notice_given) as notice:
        analyst.take_up("numbers", "again_button")
    assert "not in this project" in notice.args[0]


@pytest.mark.parametrize("name", ["tobacco-colour", "nir-origin", "tea-glcm"])
def test_a_model_of_version_1_shows_what_it_stored(qtbot, station, show, tmp_path, name, request):
    with Project.open(shutil.copytree(VERSION_1, tmp_path / "old")) as project:
        context = Context(project, station)
        request.addfinalizer(context.jobs.stop)  # A page's timer may start one more job.
        analyst = AtModels(qtbot, context, show)
        analyst.take_up(name, "results_button")
        wizard = analyst.wizard
        tabs = analyst.visit_tabs()
        assert {"Overview", "PCA", "Accepted error"} <= tabs
        assert "Check labels" not in tabs
        assert "not each sample's answer" in wizard.results.notes.label.text()
        assert not wizard.export.isVisible()
        assert wizard.recipe.recipes == (wizard.results.model.card.recipe,)
        context.jobs.stop()
