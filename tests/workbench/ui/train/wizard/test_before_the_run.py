from dataclasses import replace

import numpy as np

from tests.workbench.ui.train.wizard.analyst import leaves, scans, trays
from workbench.features.pretrained import weights
from workbench.recipes.feature_sets import SpectralPoints
from workbench.recipes.presets import PRESETS, preset
from workbench.recipes.steps import Photos, Pretreatment
from workbench.ui.train.wizard import recipe_step


def test_an_empty_project_says_what_to_do_and_each_obstacle_blocks_the_run(start):
    analyst = start()
    wizard = analyst.wizard
    assert wizard.data.empty.isVisible()
    assert not wizard.forward.isEnabled()

    cases = {
        "not classes": [replace(leaf, label=f"{at}.5") for at, leaf in enumerate(leaves())],
        "at least 6": leaves()[:5],
        "one group only": [replace(leaf, group=leaf.label) for leaf in leaves()],
    }
    for words, samples in cases.items():
        analyst.context.project.datasets.create(words).add(samples)
        analyst.context.datasets_changed.emit()
        analyst.press(wizard.bar.buttons[0])
        analyst.choose(wizard.data.choice, words)
        assert words in wizard.data.banner.label.text()
        analyst.go_on("Next", "Next")
        assert words in wizard.validation.verdict.label.text()
        assert not wizard.forward.isEnabled()


def test_only_what_the_analyst_fixes_stops_being_tuned(start):
    analyst = start(Scans=scans())
    step = analyst.wizard.recipe
    analyst.pick_recipe("nir-origin")
    assert step.recipes == (preset("nir-origin"),)

    form = step.editor.forms[Pretreatment]
    analyst.press(form.tuning["derivative"])
    assert step.recipes[0].tuned == {"scatter", "classifier", "pca"}
    analyst.press(form.tuning["scatter"])
    analyst.choose(form.editors["scatter"], "snv")
    band = step.spectra.raw.band
    band.setRegion((5000, band.getRegion()[1]))
    analyst.wait()
    assert step.recipes[0].part(SpectralPoints) == SpectralPoints(range_from=5000)
    band.setRegion((5000, 9000))
    analyst.wait()
    points, preview = step.recipes[0].part(SpectralPoints), step.spectra.preview
    assert (points.range_from, points.range_to) == (5000, 9000)
    assert np.allclose(preview.x, np.arange(5000, 9001, 100))
    assert np.allclose(preview.y.std(axis=1), 1)

    analyst.choose(step.editor.classifier, "PLS-DA")
    assert step.recipes[0].classifier == "pls-da"
    assert step.recipes[0].part(Pretreatment).scatter == "snv"

    analyst.type_in(step.editor.forms[SpectralPoints].editors["range_to"], "5100")
    assert "2 points" in step.banner.label.text()
    assert not analyst.wizard.forward.isEnabled()

    analyst.choose(step.variant, "As published")
    analyst.go_on("Next")
    order = analyst.wizard.validation.order
    assert order.recipes == (preset("nir-origin", published=True),)
    assert order.validation == PRESETS["nir-origin"].published_validation


def test_any_features_go_with_any_classifier_and_a_bad_setting_is_named(start):
    analyst = start(Trays=trays())
    step = analyst.wizard.recipe
    analyst.pick_recipe("tea-glcm")
    analyst.press(step.editor.features["glcm"])
    assert "at least one" in step.banner.label.text()
    analyst.press(step.editor.features["haralick"])
    analyst.choose(step.editor.classifier, "LVQ")
    assert (step.recipes[0].features, step.recipes[0].classifier) == (("haralick",), "lvq")
    analyst.type_in(step.editor.forms[Photos].editors["side_px"], "8")
    assert "Working size" in step.banner.label.text()
    assert not analyst.wizard.forward.isEnabled()


def test_weights_are_fetched_only_once_the_analyst_agrees(start, answers, monkeypatch, tmp_path):
    fetched = []
    monkeypatch.setattr(weights, "download_weights", lambda _: fetched.append(tmp_path))
    monkeypatch.setattr(recipe_step, "find_weights", lambda: next(iter(fetched), None))
    analyst = start(Trays=trays())
    offer, forward = analyst.wizard.recipe.weights, analyst.wizard.forward
    analyst.go_on("Next")
    assert offer.isVisible()
    assert forward.isEnabled()

    analyst.press(analyst.wizard.recipe.presets["pretrained"])
    answers.give(False, tmp_path)
    analyst.press(offer.download)
    analyst.press(offer.install)
    assert weights.WEIGHTS_FILE in str(analyst.context.problems.pop())
    assert not fetched
    assert not forward.isEnabled()

    answers.give(True)
    analyst.press(offer.download)
    assert not offer.isVisible()
    assert forward.isEnabled()


def test_a_bad_number_of_folds_blocks_the_run(start):
    analyst = start(Scans=scans())
    analyst.go_on("Next", "Next")
    analyst.type_in(analyst.wizard.validation.forms["folds"].editors["folds"], "1")
    assert "at least 2" in analyst.wizard.validation.verdict.label.text()
    assert not analyst.wizard.forward.isEnabled()
