"""Scoring a finished calibration on samples with laboratory values."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from instruments.errors import FileProblem
from instruments.readings import Floats
from workbench.bench.train.numeric.references import References, references_for
from workbench.bench.train.readiness import check_overlap
from workbench.bench.train.run_record import records_of, run_record
from workbench.bench.train.seen import ALL_SEEN, overlap_with, own_samples_in
from workbench.models.numeric_card import TargetCard
from workbench.models.numeric_model import NumericModel
from workbench.models.results import SampleRecord
from workbench.progress import Progress, unwatched
from workbench.recipes.extraction import extract
from workbench.samples import Dataset
from workbench.validation.regression_metrics import (
    RegressionScores,
    Residuals,
    disproves_margin,
    prediction_margin,
    score_regression,
)


@dataclass(frozen=True)
class NumericEvaluation:
    """A model, and for each scored target the best guesses behind the scores on its card.

    They point into `records`. `unfamiliar` marks the guesses that would not be given as numbers.
    """

    model: NumericModel
    records: Sequence[SampleRecord]
    predictions: Mapping[str, Residuals]
    left_out: tuple[FileProblem, ...]
    unfamiliar: Mapping[str, np.ndarray] = field(default_factory=dict, kw_only=True)

    @cached_property
    def names(self) -> list[str]:
        return [each.name for each in self.records]

    @property
    def scores(self) -> dict[str, RegressionScores]:
        targets = self.model.card.targets
        return {each.name: each.scores for each in targets if each.name in self.predictions}

    def by_sample(self, target: str) -> tuple[list[str], Floats, Floats]:
        """Return each sample's name, reference value and mean prediction.

        For a target that the second dataset lacks, they are those of the cross-validation.
        """
        if (own := self.predictions.get(target)) is None:
            return self.model.held_out_of(self.model.card.position(target))
        names = [self.names[at] for at in own.distinct]
        return names, own.by_sample(own.truth), own.by_sample(own.predicted)


def references_of(model: NumericModel, dataset: Dataset) -> References:
    return references_for(dataset, model.card.names, [each.unit for each in model.card.targets])


def score_numbers(
    model: NumericModel,
    dataset: Dataset,
    progress: Progress = unwatched,
    *,
    only_unseen: bool = False,
) -> NumericEvaluation:
    """Score a model's best guesses for the samples of `dataset` that it was not trained on.

    If there are no others, the training samples are scored, and the first note says so. With
    `only_unseen`, such a dataset is refused.
    """
    card, references = model.card, references_of(model, dataset)
    extraction = extract(references.samples, [(card.recipe, card.expects)], progress)
    (table,) = extraction.tables
    groups, old, new, seen = overlap_with(model, extraction.samples, table)
    if seen.all() and not only_unseen:
        notes, name, unseen = [ALL_SEEN], own_samples_in(dataset.name), new
    else:
        name, unseen = dataset.name, new[~seen]
        notes = check_overlap(name, groups, old, new, unseen)
    groups, scored = groups[new], unseen - len(old)
    truth, guesses = references.of(extraction.samples), model.predict(table.vectors)
    novel = model.novelty_scores(table) > 1
    novel |= [bool(card.expects.unproved(each)) for each in extraction.samples]
    predictions, unfamiliar, targets = {}, {}, []
    for target, values, guess in zip(card.targets, truth.T, guesses.T, strict=True):
        scores, (low, high) = None, target.range
        if len(own := scored[np.isfinite(values[scored])]):
            predictions[target.name] = Residuals(own, values[own], guess[own], groups[own])
            scores = score_regression(predictions[target.name], target.margin)
            unfamiliar[target.name] = (novel | (guess < low) | (guess > high))[own]
        else:
            notes.append(f"{dataset.name} has no values of {target.name}, so that is not tested.")
        targets.append(target.model_copy(update={"test": scores}))
    if shares := [f"{at.sum()} of {len(at)} for {n}" for n, at in unfamiliar.items() if at.any()]:
        notes.append(
            f"Some samples are unfamiliar and would get no number: {', '.join(shares)}. "
            "Their best guesses are scored."
        )
    tested = model.with_card(
        targets=tuple(targets),
        tested_on=name,
        simulated=card.simulated or any(each.simulated for each in extraction.samples),
        notes=tuple(notes),
    )
    left_out = (*references.problems, *extraction.left_out)
    if kept := model.results:
        earlier = [FileProblem(*each) for each in kept.record.left_out]
        record = run_record([*earlier, *left_out], extraction.samples)
        tested = replace(tested, results=replace(kept, tested=predictions, record=record))
    return NumericEvaluation(
        tested, records_of(table), predictions, left_out, unfamiliar=unfamiliar
    )


def tested(training: NumericEvaluation, test: Dataset, progress: Progress) -> NumericEvaluation:
    """Score a model that has just been trained, and let the outcome limit what it reports."""
    scored = score_numbers(training.model, test, progress, only_unseen=True)
    notes = (*training.model.card.notes, *scored.model.card.notes)
    targets = tuple(
        _limited_by_test(each, _familiar_residuals(scored, each.name), values, test.name)
        for each, values in zip(scored.model.card.targets, scored.model.references.T, strict=True)
    )
    return replace(
        scored,
        model=scored.model.with_card(notes=notes, targets=targets),
        left_out=(*training.left_out, *scored.left_out),
    )


def weakness_on(residuals: Residuals, references: Floats, dataset: str) -> str:
    """Say so if a dataset's errors are as large as the spread of the model's `references`."""
    if residuals.rmse < np.nanstd(references):
        return ""
    return f"On {dataset}, its error is larger than the standard deviation of its values."


def _familiar_residuals(scored: NumericEvaluation, target: str) -> Residuals | None:
    """A few broken spectra get no number, so their errors say nothing against the model."""
    if (residuals := scored.predictions.get(target)) is None:
        return None
    unfamiliar = scored.unfamiliar[target]
    return residuals.where(~unfamiliar) if unfamiliar.mean() < 0.5 else residuals


def _limited_by_test(
    target: TargetCard, residuals: Residuals | None, references: Floats, dataset: str
) -> TargetCard:
    """Mark the target weak, or widen its interval, if a second dataset's errors call for it."""
    if residuals is None or target.weakness:
        return target
    if weakness := weakness_on(residuals, references, dataset):
        return target.model_copy(update={"weakness": weakness})
    if not disproves_margin(residuals, target.margin):
        return target
    held = np.mean(np.abs(residuals.errors) <= target.margin)
    disproof = (
        f"The cross-validated interval held only {held:.0%} of {dataset}, "
        "so it was widened to suit that."
    )
    margin = max(target.margin, prediction_margin(residuals))
    return target.model_copy(update={"margin": margin, "disproof": disproof})
