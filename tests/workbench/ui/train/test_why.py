"""The analyst asks why: of a training's results, and of a saved model."""

import csv

import pytest

from tests.mixtures import calibrated, calibration, mixtures
from tests.planted import SIGNAL_NM, lies_at, photo_model, spectra, tray
from tests.tables import read_records
from tests.workbench.ui.train.wizard.analyst import Analyst
from workbench.bench.models import store_model
from workbench.ui.train.models import ModelsPage
from workbench.ui.train.why import WhyDialog
from workbench.ui.train.wizard.wizard import Wizard


@pytest.fixture
def ask_why(context, show, idle):
    def ask_why(model, samples=()):
        store_model(context.project, model, "Saved", "Tea")
        if samples:
            context.project.datasets.create("Samples").add(samples)
        models = show(ModelsPage(context))
        idle()
        models.why_button.click()
        idle()
        return models.findChild(WhyDialog).page

    return ask_why


def views_of(page):
    return [page.views.itemText(at) for at in range(page.views.count())]


def test_the_results_show_the_band_that_matters(qtbot, context, show, tmp_path):
    context.project.datasets.create("Planted").add(spectra())
    analyst = Analyst(qtbot, context, show(Wizard(context)))
    analyst.pick_recipe("nir-linear")
    analyst.run()
    page = analyst.wizard.results.why
    assert page.plot.profile is None
    analyst.open_tab(page)
    assert lies_at(page.plot.profile, SIGNAL_NM)
    for view, names in (("Loadings", ["PC1", "PC2", "PC3"]), ("Coefficients", ["high", "low"])):
        analyst.choose(page.views, view)
        assert list(page.plot.profile.series) == names
    page.plot.export(tmp_path / "plot.csv")
    header, *rows = csv.reader((tmp_path / "plot.csv").read_text("utf-8-sig").splitlines())
    assert header == ["Wavelength (nm)", "high", "low", "Mean spectrum"]
    assert [float(row[1]) for row in rows] == pytest.approx(page.plot.profile.series["high"])
    analyst.choose(page.views, "A sample: why")
    page.samples.selectRow(1)
    analyst.wait()
    assert page.sample.heading.text() == "What speaks for high rather than low"
    page.sample.plot.export(tmp_path / "plot.csv")
    assert read_records(tmp_path / "plot.csv")[0]["sample"] == page.samples.rows[1].name
    analyst.choose(page.views, "VIP")
    assert "of the data" in page.plot.title.text()


def test_a_saved_calibration_is_explained_target_by_target(ask_why, idle):
    page = ask_why(calibration().model, mixtures(2, seed=3).samples)
    page.targets.setCurrentText("Nicotine")
    idle()
    assert page.plot.profile.strongest[0] == pytest.approx(2150, abs=90)
    page.views.choose("answer")
    idle()
    assert "Nicotine" in page.sample.heading.text()


def test_a_saved_photo_model_shows_its_feature_sets_and_maps(ask_why, idle):
    page = ask_why(photo_model("histogram wavelet", "fuzzy-svm"), [tray(99, True), spectra(1)[0]])
    assert views_of(page)[0] == "Importance by feature set"
    assert sum(page.sets.values.values()) == pytest.approx(100)
    page.views.choose("unfamiliar")
    idle()
    assert page.sample.map.isVisible()
    page.samples.selectRow(1)
    idle()
    assert page.empty.isVisible()
    assert "needs a photo" in page.empty.advice.text()


def test_without_samples_it_says_what_is_needed(ask_why):
    page = ask_why(photo_model("glcm", "svm"))
    assert page.empty.title.text() == "Choose a sample"


def test_a_photo_that_is_alike_all_over_has_no_place_marked(ask_why, idle):
    page = ask_why(photo_model("glcm", "svm"), [tray(98, False), tray(99, True)])
    for row, is_even in enumerate((True, False)):
        page.samples.selectRow(row)
        idle()
        assert ("No place stands out" in page.sample.key.text()) == is_even
        assert (abs(page.sample.map.strengths).max() < 0.5) == is_even


def test_the_samples_offered_first_are_the_models_own(context, ask_why):
    context.project.datasets.create("Other").add(spectra(1))
    data = mixtures(30)
    page = ask_why(calibrated(data, settings={"components": 2}).model, data.samples)
    assert page.datasets.currentText() == "Samples"
