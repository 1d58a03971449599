from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import balanced_accuracy_score, root_mean_squared_error

import workbench
from tests.mixtures import calibrated, calibration, mixtures
from tests.simulated_data import spectra
from tests.small_models import trained


def classifier(samples, pca):
    return trained(samples, features=["spectrum"], classifier="lda", settings={"pca": pca})


@pytest.fixture(scope="module")
def data():
    return spectra(96, points=40)


@pytest.fixture(scope="module")
def models(data):
    return {"old": classifier(data.samples[:36], 1), "new": classifier(data.samples[24:60], 8)}


def test_classifiers_are_scored_on_what_neither_was_trained_on(data, models):
    found = workbench.compare(data, models)
    standing, unseen = found.targets["label"], data.samples[60:]
    assert (tuple(standing.samples), found.trained_on) == (unseen, {"old": 36, "new": 36})
    assert found.notes[0].startswith("60 of the samples are left out")
    old, new = ([each.grade for each in m.grade_all(unseen)] for m in models.values())
    scores = [balanced_accuracy_score(standing.truth, each) for each in (old, new)]
    assert [each.scores.value for each in standing.models] == pytest.approx(scores)
    assert standing.models[1].difference.value == pytest.approx(scores[1] - scores[0])
    assert standing.disputed == [at for at in range(36) if old[at] != new[at]] != []


def test_training_samples_are_known_under_other_ids_and_spellings(data, models):
    copies = (replace(s, id=f"x{s.id}", name="x", label=s.label.upper()) for s in data.samples)
    found = workbench.compare(replace(data, samples=tuple(copies)), models)
    same = workbench.compare(data, models)
    assert found.trained_on == same.trained_on
    assert found.targets["label"].models == same.targets["label"].models


def test_calibrations_are_compared_on_the_targets_that_they_share():
    crude = calibrated(mixtures(), settings={"components": 1, "scatter": "none", "derivative": 0})
    later = mixtures(30, seed=1)
    both = replace(later, samples=(*mixtures().samples[:5], *later.samples))
    models = {"crude": crude.model, "full": calibration().model}
    found = workbench.compare(both, models)
    ((name, standing),) = found.targets.items()
    assert (name, standing.unit, found.trained_on) == ("Moisture", "%", {"crude": 5, "full": 5})
    guesses = np.array(
        [[v.values[name].best_guess for v in m.grade_all(later.samples)] for m in models.values()]
    )
    errors = [root_mean_squared_error(standing.truth, each) for each in guesses]
    difference = standing.models[1].difference
    assert difference.value == pytest.approx(errors[1] - errors[0])
    assert difference.interval[1] < 0
    gaps = np.ptp(guesses, axis=0)
    assert gaps[standing.disputed] == pytest.approx(sorted(gaps[gaps > errors[1]], reverse=True))


def test_two_spellings_of_one_unit_are_compared():
    model = calibration().model
    targets = tuple(each.model_copy(update={"unit": "g/100 g"}) for each in model.card.targets)
    models = {"a": model.only(["Moisture"]), "b": model.with_card(targets=targets)}
    assert list(workbench.compare(mixtures(30, seed=1), models).targets) == ["Moisture"]


def test_what_cannot_be_compared_is_refused(data, models):
    for dataset, given, cause in (
        (replace(data, samples=data.samples[:60]), models, "no sample to compare on. 60 of"),
        (data, {"old": models["old"]}, "two models"),
        (data, {**models, "nir": calibration().model}, "nir predicts numbers"),
        (mixtures(), models, "has a label"),
        (data, list(models.values()), "by name"),
    ):
        with pytest.raises(workbench.Problem, match=cause):
            workbench.compare(dataset, given)
