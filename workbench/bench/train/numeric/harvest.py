"""Carrying a calibration into a new harvest."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime

import numpy as np

from instruments.errors import FileProblem, Problem
from instruments.readings import Floats
from workbench import __version__
from workbench.bench.train.drift import BaseDrift
from workbench.bench.train.numeric.evaluation import NumericEvaluation, references_of, weakness_on
from workbench.bench.train.numeric.fitting import (
    FittedTarget,
    find_outliers,
    fit_targets,
    held_out_means,
)
from workbench.bench.train.run_record import records_of, run_record
from workbench.bench.train.transfer.allowance import still_wider
from workbench.models.novelty import standardised_novelty
from workbench.models.numeric_card import Outlier, TargetCard
from workbench.models.numeric_model import NumericModel
from workbench.models.results import NumericResults
from workbench.progress import Progress, unwatched
from workbench.recipes.extraction import extract
from workbench.recipes.input_spec import InputSpec
from workbench.recipes.table import FeatureTable
from workbench.samples import Dataset, Sample
from workbench.validation.numeric_target import NumericTarget
from workbench.validation.regression_metrics import (
    RegressionScores,
    Residuals,
    prediction_margin,
    score_regression,
)
from workbench.validation.splits import ValidationSettings

LEAST_NEW_VALUES = 4


@dataclass(frozen=True)
class NumericDrift(BaseDrift):
    """The drift from a calibration, in the features that judge familiarity."""

    model: NumericModel

    @staticmethod
    def _compare(model: NumericModel, table: FeatureTable) -> tuple[Floats, Floats, Floats]:
        both = standardised_novelty(model.table.followed_by(table).novelty)
        old, new = np.split(both, [len(model.table)])
        return old, new, model.novelty_scores(table)


@dataclass(frozen=True)
class JoinedHarvests:
    """A model's samples, followed by the new ones that have values and are no gross outliers."""

    table: FeatureTable
    values: Floats
    expects: InputSpec
    outliers: tuple[Outlier, ...]
    simulated: bool
    left_out: tuple[FileProblem, ...]


@dataclass(frozen=True)
class NumericUpdate(NumericEvaluation):
    """The updated model, and the old one's scores on the same held-out new samples."""

    old_scores: Mapping[str, RegressionScores]

    @property
    def worse(self) -> list[str]:
        """The targets for which the old model had the smaller error."""
        return [name for name, old in self.old_scores.items() if old.rmse < self.scores[name].rmse]


def join_harvests(model: NumericModel, new: Dataset, progress: Progress) -> JoinedHarvests:
    card, references = model.card, references_of(model, new)
    expects = card.expects.widened_to(references.samples)
    extraction = extract(references.samples, [(card.recipe, expects)], progress)
    fresh, samples = _unseen(model, extraction.tables[0], extraction.samples, new.name)
    table = model.table.followed_by(fresh)
    is_new = np.arange(len(table)) >= len(model.table)
    found = find_outliers(card.recipe, table, np.where(is_new, "new", ""))
    outliers = {at: each for at, each in found.items() if is_new[at]}
    kept = np.array([at for at in range(len(table)) if at not in outliers or outliers[at].put_back])
    return JoinedHarvests(
        table=table.take(kept),
        values=np.vstack([model.references, references.of(samples)])[kept],
        expects=expects,
        outliers=tuple(outliers.values()),
        simulated=card.simulated or any(each.simulated for each in samples),
        left_out=(*references.problems, *extraction.left_out),
    )


def update_numbers(
    model: NumericModel, new: Dataset, progress: Progress = unwatched
) -> NumericUpdate:
    """Search and fit again with the samples of `new` that have laboratory values.

    Only the model file's own features are needed of the old samples. Old and new are
    cross-validated together, and both models are scored on the new ones alone.
    """
    card, trained, joined = model.card, len(model.table), join_harvests(model, new, progress)
    table, values, expects = joined.table, joined.values, joined.expects
    splitter, validation = table.splitter(), ValidationSettings()
    targets = [
        NumericTarget(each.name, each.unit, column, splitter)
        for each, column in zip(card.targets, values.T, strict=True)
    ]
    fitted = fit_targets(card.recipe, expects.x, table, targets, validation, progress)
    fitted = [still_wider(each, expects.transfer) for each in fitted]
    on_new = {
        each.card.name: each.residuals.where(own)
        for each in fitted
        if (own := each.residuals.samples >= trained).any()
    }
    notes = [f"Updated with {len(table) - trained} samples of {new.name}."]
    if any(each.correction.basis for each in card.targets):
        notes.append("The new fit replaces the earlier corrections of bias and slope.")
    validated = {each.card.name: each.residuals for each in fitted}
    record = run_record(joined.left_out).model_copy(update={"others": records_of(table)})
    updated = replace(
        model,
        results=NumericResults(validated, on_new, record),
        chains=tuple(each.chains for each in fitted),
        table=table,
        references=values,
        held_out=held_out_means(fitted, len(table)),
    ).with_card(
        expects=expects,
        targets=tuple(
            _scored_on_new(each, on_new.get(each.card.name), new.name) for each in fitted
        ),
        dataset=f"{card.dataset} + {new.name}",
        samples=len(table),
        simulated=joined.simulated,
        created=datetime.now(UTC),
        release=__version__,
        version=card.version + 1,
        validation=splitter.describe(validation),
        plan=None,
        tested_on=f"held-out samples of {new.name}",
        outliers=(*card.outliers, *joined.outliers),
        notes=tuple(notes),
    )
    before = model.predict(table.vectors)
    old_scores = {
        each.name: _old_scores(each, on_new[each.name], guesses)
        for each, guesses in zip(card.targets, before.T, strict=True)
        if each.name in on_new
    }
    return NumericUpdate(updated, records_of(table), on_new, joined.left_out, old_scores)


def _unseen(
    model: NumericModel, table: FeatureTable, samples: Sequence[Sample], name: str
) -> tuple[FeatureTable, list[Sample]]:
    """Drop the samples that the model has. One new group is split by its samples, to be scored."""
    splitter = model.table.followed_by(table).splitter()
    old, new = np.split(splitter.everyone, [len(model.table)])
    unseen = splitter.without_duplicates_of(old, new) - len(old)
    if len(unseen) < LEAST_NEW_VALUES:
        raise Problem(
            f"Too few samples: {name} has values for {len(unseen)} that the model was not trained "
            f"on, and an update needs at least {LEAST_NEW_VALUES}."
        )
    table = table.take(unseen)
    if len(np.unique(table.groups)) == 1:
        table = replace(table, groups=np.full(len(table), ""))
    return table, [samples[at] for at in unseen]


def _scored_on_new(fitted: FittedTarget, on_new: Residuals | None, name: str) -> TargetCard:
    """Many old samples must not vouch for the interval of a few new ones."""
    if on_new is None:
        return fitted.card
    margin = fitted.card.margin
    if len(on_new.distinct) >= LEAST_NEW_VALUES:
        margin = max(margin, prediction_margin(on_new))
    weakness = fitted.card.weakness or weakness_on(on_new, fitted.residuals.truth, name)
    update = {"margin": margin, "weakness": weakness, "test": score_regression(on_new, margin)}
    return fitted.card.model_copy(update=update)


def _old_scores(target: TargetCard, on_new: Residuals, guesses: Floats) -> RegressionScores:
    old = Residuals(on_new.samples, on_new.truth, guesses[on_new.samples], on_new.groups)
    return score_regression(old, target.margin)
