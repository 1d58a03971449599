from dataclasses import replace

import numpy as np
import pytest
from sklearn.cross_decomposition import PLSRegression
from sklearn.model_selection import LeaveOneGroupOut, cross_val_predict

import workbench
from tests.mixtures import mixtures
from tests.simulated_data import spectra

PLAIN_PLS = {"scatter": "none", "derivative": 0, "components": 2}


def in_years(dataset, own_groups=True):
    samples = (
        replace(each, batch=str(2020 + at // 5 % 3), group=f"g{at}" if own_groups else each.group)
        for at, each in enumerate(dataset.samples)
    )
    return replace(dataset, samples=tuple(samples))


def by_batch(estimator, samples, truth):
    X, batches = np.array([s.spectra[0].y for s in samples]), [s.batch for s in samples]
    return cross_val_predict(estimator, X, truth, groups=batches, cv=LeaveOneGroupOut())


def test_classes_are_held_out_by_batch_and_the_model_keeps_its_groups():
    data = in_years(spectra(90, points=8, origins=("Anhui", "Yunnan")))
    settings = {"classifier": "lda", "pca": None, "scatter": "none", "derivative": 0}
    result = workbench.train(data, "nir-origin", settings=settings, hold_out="batches")
    assert result.model.card.validation == "each of 3 batches held out in turn"
    years = [result.samples[at].batch for at in result.predictions.samples]
    assert years == sorted(years)
    assert result.model.table.groups.tolist() == [each.group for each in data.samples]


def test_numbers_held_out_by_batch_equal_scikit_learns():
    data = in_years(mixtures())
    result = workbench.train(
        data, "pls", targets="moisture", settings=PLAIN_PLS, hold_out="batches"
    )
    _, truth, predicted = result.by_sample("Moisture")
    expected = by_batch(PLSRegression(2, scale=False), data.samples, truth)
    assert predicted == pytest.approx(expected.ravel(), abs=1e-3)


def test_groups_that_span_batches_are_named_in_a_note():
    data = in_years(spectra(points=20), own_groups=False)
    notes = workbench.train(data, "nir-linear", hold_out="batches").model.card.notes
    assert any("groups span several batches" in each for each in notes)


def test_every_sample_needs_a_batch_and_there_must_be_two():
    with pytest.raises(workbench.Problem, match="two batches or more"):
        workbench.train(mixtures(), "pls", targets="moisture", hold_out="batches")
    first, *others = (data := in_years(spectra(points=20))).samples
    with pytest.raises(workbench.Problem, match=r"1 of the samples, .* no batch"):
        workbench.train(
            replace(data, samples=(replace(first, batch=""), *others)), hold_out="batches"
        )
