import pytest
from PySide6.QtCore import Qt

from tests.mixtures import calibrated, calibration, mixtures
from tests.simulated_data import spectra
from tests.small_models import trained
from workbench.bench.models import store_model
from workbench.ui.train.compare.page import ComparePage
from workbench.ui.train.models import ModelsPage


@pytest.fixture
def compare(context, show, idle):
    """Store the models and the samples, tick the models in their order, and press Compare."""

    def compare(samples, **models):
        context.project.datasets.create("Later").add(samples)
        for name, model in models.items():
            store_model(context.project, model, name, "Tea")
        page = show(ComparePage(context))
        idle()
        page.datasets.choose("Later")
        for name in models:
            assert not page.button.isEnabled()
            (item,) = page.models.findItems(name, Qt.MatchFlag.MatchExactly)
            item.setCheckState(Qt.CheckState.Checked)
        page.button.click()
        idle()
        return page

    return compare


def test_classifiers_stand_side_by_side_with_the_samples_in_dispute(compare, context, show, idle):
    samples = spectra(96, points=40).samples
    poor, good = (
        trained(samples[:48], features=["spectrum"], classifier="lda", settings={"pca": pca})
        for pca in (1, 10)
    )
    page = compare(samples, Poor=poor, Good=good)
    outcome = page.outcome
    assert outcome.title.text() == "Scored on the same 48 samples of Later"
    assert "48 of the samples are left out" in outcome.notes.label.text()
    assert [each.name for each in outcome.scores.rows] == ["Poor", "Good"]
    (shown,) = outcome.gallery.samples
    assert poor.grade(shown).grade != good.grade(shown).grade
    page.datasets.setCurrentIndex(0)
    assert not outcome.isVisible()

    models = show(ModelsPage(context))
    idle()
    assert models.table.model().index(0, 4).data() == "Small, 48 held out"


def test_calibrations_are_compared_target_by_target(compare):
    crude = calibrated(mixtures(), ("moisture", "nicotine"), settings={"components": 1}).model
    outcome = compare(mixtures(30, seed=1).samples, Full=calibration().model, Crude=crude).outcome
    outcome.target.choose("Nicotine")
    assert outcome.conclusion.text() == "“Crude” is worse than “Full”."
    assert outcome.scores.model().index(1, 5).data().startswith("+0.")


def test_the_training_samples_alone_give_no_score(compare):
    page = compare(
        mixtures().samples, One=calibration().model, Two=calibration().model.only(["moisture"])
    )
    assert "no sample to compare on" in page.banner.label.text()
    assert not page.outcome.isVisible()
