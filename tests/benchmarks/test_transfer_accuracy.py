"""Public calibrations carried to a second instrument with 20 samples, under default settings."""

from dataclasses import replace

import numpy as np
import pytest

import workbench
from tests.shared_data import shared_path
from workbench.bench.train.numeric.evaluation import score_numbers
from workbench.bench.train.transfer.training import transfer_model

TRANSFER_SAMPLES, DRAWS = 20, 5


@pytest.mark.parametrize(
    ("one", "other", "target", "limit"),
    [
        ("corn/m5", "corn/mp5", "protein", 0.20),
        ("tablets/instrument1", "tablets/instrument2", "assay", 3.6),
    ],
)
def test_twenty_samples_drawn_at_random(one, other, target, limit):
    first, second, test = (
        workbench.load_dataset(shared_path(f"calibration/{name}.csv"))
        for name in (f"{one}_cal", f"{other}_cal", f"{other}_test")
    )
    model = workbench.train(first, targets=target).model
    before = score_numbers(model, test).scores[target]
    print(f"\n{target}: RMSEP {before.rmse:.3f} with no transfer")
    errors = []
    for seed in range(DRAWS):
        drawn = np.random.default_rng(seed).permutation(len(first.samples))[:TRANSFER_SAMPLES]
        scanned = replace(first, samples=tuple(first.samples[at] for at in drawn))
        result = transfer_model(model, scanned, second)
        scores = score_numbers(result.model, test).scores[target]
        verdicts = result.model.grade_all(test.samples)
        unfamiliar = np.mean([each.status == "unfamiliar" for each in verdicts])
        print(
            f"{result.method}: RMSEP {scores.rmse:.3f}, coverage {scores.coverage:.0%}, "
            f"{unfamiliar:.0%} unfamiliar"
        )
        errors.append(scores.rmse)
    assert max(errors) <= limit
