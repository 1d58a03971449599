"""Calibrations of the public data with default settings, and what broken data do to them."""

from dataclasses import replace

import numpy as np
import pytest

import workbench
from tests.shared_data import shared_path

RAW = {"scatter": "none", "derivative": 0}
CASES = [("corn/m5_", "protein"), ("tablets/instrument1_", "assay"), ("meat/", "fat")]


def datasets(prefix):
    paths = (shared_path(f"calibration/{prefix}{part}.csv") for part in ("cal", "test"))
    return map(workbench.load_dataset, paths)


def test_corn_beats_plain_pls():
    errors = []
    for instrument in ("m5", "mp5", "mp6"):
        data, test = datasets(f"corn/{instrument}_")
        options = {"targets": "moisture,oil,protein,starch", "test": test}
        runs = (
            workbench.train(data, **options),
            workbench.train(data, "pls", settings=RAW, **options),
        )
        errors.append([[each.rmse for each in run.scores.values()] for run in runs])
    auto, plain = np.exp(np.log(errors).mean(axis=(0, 2)))
    print(f"\nCorn, geometric mean of twelve RMSEPs: {auto:.4f}, and {plain:.4f} by plain PLS")
    assert auto < plain


@pytest.mark.parametrize(("prefix", "target"), CASES)
def test_a_step_in_one_spectrum(prefix, target):
    data, test = datasets(prefix)
    clean = workbench.train(data, targets=target, test=test)
    ratios = []
    for at, share in ((3, 0.2), (17, 0.5), (40, 0.8)):
        samples = list(data.samples)
        (spectrum,) = samples[at].spectra
        step = 0.5 * (np.arange(len(spectrum.y)) > share * len(spectrum.y))
        samples[at] = replace(samples[at], readings=(replace(spectrum, y=spectrum.y + step),))
        broken = workbench.train(replace(data, samples=tuple(samples)), targets=target, test=test)
        assert [each.name for each in broken.model.card.outliers] == [samples[at].name]
        ratios.append(round(broken.scores[target].rmse / clean.scores[target].rmse, 3))
    scores, verdicts = clean.scores[target], clean.model.grade_all(test.samples)
    unfamiliar = sum(each.status == "unfamiliar" for each in verdicts)
    print(
        f"\n{prefix}{target}: RMSEP {scores.rmse:.3f}, coverage {scores.coverage:.1%}, "
        f"{unfamiliar} of {len(verdicts)} unfamiliar; with a step, times {ratios}"
    )
    assert max(ratios) <= 1.1


@pytest.mark.parametrize(("prefix", "target"), CASES)
def test_shuffled_values(prefix, target):
    data, _ = datasets(prefix)
    random, values = np.random.default_rng(0), [each.properties[target] for each in data.samples]
    shuffles = {f"shuffle {number}": random.permutation(len(values)) for number in range(10)}
    samples = (
        replace(sample, properties={name: values[order[at]] for name, order in shuffles.items()})
        for at, sample in enumerate(data.samples)
    )
    result = workbench.train(replace(data, samples=tuple(samples)), targets=list(shuffles))
    assert all(each.weakness for each in result.model.card.targets)
