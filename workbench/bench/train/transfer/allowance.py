"""Allowing for what still differs between two instruments: in intervals, and in probabilities."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from workbench.bench.train.evaluation import as_held_out
from workbench.bench.train.numeric.fitting import FittedTarget
from workbench.bench.train.transfer.cross_validation import Trial
from workbench.models.model import Model
from workbench.models.numeric_model import NumericModel
from workbench.recipes.steps import Abstention
from workbench.recipes.transfer import Transfer
from workbench.validation.regression_metrics import Residuals, prediction_margin
from workbench.verdicts import Verdict

_LEAST_EXPLAINED = 0.1
_MISMATCH = "Check that each name is the same sample on both."


def margins_of(model: NumericModel, trial: Trial, folds: np.ndarray) -> dict[str, float]:
    """Return, by sound target, the 95 % margin of the difference between the instruments."""
    names = [each.name for each in model.card.targets if not each.weakness]
    samples = np.arange(len(folds))
    return {
        name: prediction_margin(Residuals(samples, np.zeros(len(folds)), differences, folds))
        for name, differences in zip(names, trial.differences.T, strict=True)
    }


def with_wider_intervals(
    model: NumericModel, trial: Trial, margins: dict[str, float]
) -> NumericModel:
    """Add the instruments' difference to each target's own error, as an independent one."""
    errors, targets = dict(zip(margins, trial.errors, strict=True)), []
    for target, references in zip(model.card.targets, model.references.T, strict=True):
        margin = float(np.hypot(target.margin, margins.get(target.name, 0)))
        squared = target.cross_validation.rmse**2 + errors.get(target.name, 0) ** 2
        weakness = target.weakness
        if not weakness and 1 - squared / np.nanvar(references) < _LEAST_EXPLAINED:
            weakness = f"On the second instrument it is not shown to beat the mean. {_MISMATCH}"
        update = {"margin": margin, "weakness": weakness, "test": None}
        targets.append(target.model_copy(update=update))
    return model.with_card(targets=tuple(targets), tested_on="", version=model.card.version + 1)


def still_wider(fitted: FittedTarget, transfer: Transfer | None) -> FittedTarget:
    """Keep a transfer's allowance in an update, whose samples are mostly the first instrument's."""
    added = transfer.margins.get(fitted.card.name, 0) if transfer else 0
    margin = float(np.hypot(fitted.card.margin, added))
    return replace(fitted, card=fitted.card.model_copy(update={"margin": margin}))


def unsharpened(model: Model) -> Model:
    """Return the model whose log-odds are compared. Sharpened probabilities round to 0 and 1."""
    return model.with_card(temperature=max(model.card.temperature, 1.0))


def added_temperature(model: Model, trial: Trial) -> float:
    """Return the temperature that stands for normal noise in the log-odds, after MacKay."""
    if model.card.is_identity:
        return 0.0
    return unsharpened(model).card.temperature * float(np.sqrt(np.pi * trial.losses.mean() / 8))


def softened(model: Model, transfer: Transfer | None) -> Model:
    """Add a transfer's temperature to the model's own, as an independent error."""
    added = transfer.temperature if transfer else 0
    return model.with_card(temperature=float(np.hypot(model.card.temperature, added)))


def with_stricter_threshold(
    model: Model, second: Sequence[Verdict], first: Sequence[Verdict]
) -> Model:
    """Heed the `second` instrument's held-out verdicts wherever they are worse than the card says.

    They may be of training samples, so they never make the card look better.
    """
    card, held_out, grades = model.card, model.held_out, [each.grade for each in first]
    abstention, verdicts = card.best_recipe.part(Abstention), as_held_out(second, grades)
    weakness = card.weakness
    if not card.is_identity and verdicts.correct.sum() <= max(Counter(grades).values()):
        weakness = (
            f"The second instrument agrees with the first no more than by chance. {_MISMATCH}"
        )
    if verdicts.exceed(abstention.accepted_error, card.threshold):
        held_out = replace(held_out, new=verdicts, second=verdicts)
    threshold = max(card.threshold, held_out.threshold(abstention, weakness))
    if verdicts.workload(threshold).graded < held_out.workload(threshold).graded:
        held_out = replace(held_out, second=verdicts)
    return replace(model.with_card(weakness=weakness, threshold=threshold), held_out=held_out)
