"""From cross-validation to a model: the last choice, the refit, the calibration and the limits."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

import numpy as np
from numpy.typing import NDArray

from instruments.readings import Floats
from workbench import __version__
from workbench.bench.scales import ordered_classes
from workbench.bench.train.unknown_classes import leave_each_class_out, limits_of
from workbench.models.card import Card
from workbench.models.class_limits import NO_CLASS, Placement
from workbench.models.held_out import HeldOut
from workbench.models.model import Model
from workbench.models.novelty import NoveltyDetector
from workbench.progress import Progress
from workbench.recipes.fitting import Fitter, substitution_notes, tolerating_early_stops
from workbench.recipes.input_spec import InputSpec
from workbench.recipes.recipe import Recipe
from workbench.recipes.steps import Abstention
from workbench.recipes.table import FeatureTable
from workbench.samples import Sample
from workbench.validation.calibration import probabilities
from workbench.validation.chance import why_not_above_chance
from workbench.validation.predictions import Predictions, identity_predictions
from workbench.validation.search import SearchResult, inner_picks, nested_predictions
from workbench.validation.splits import ValidationSettings
from workbench.validation.targets import ClassTarget
from workbench.validation.thresholds import HeldOutVerdicts

# Enough answers to set a threshold by, and few enough to keep in the model file.
_RECORDED_REPEATS = 3
_TOLERATED_MISCALIBRATION = 0.05


@dataclass(frozen=True)
class Provenance:
    """What a model's card says of its making, and the samples that check its file."""

    recipe: Recipe
    picked_by_auto: bool
    expects: InputSpec
    scale: tuple[str, ...]
    dataset: str
    simulated: bool
    validation: str
    plan: ValidationSettings | None
    notes: tuple[str, ...]
    probes: tuple[Sample, ...]


def build_model(
    searches: Sequence[SearchResult],
    winner: SearchResult,
    table: FeatureTable,
    provenance: Provenance,
    progress: Progress,
) -> tuple[Model, Predictions, Predictions]:
    """Refit the best candidate of `winner`, one of `searches`, to all of `table`.

    Return the model, the nested answers behind its score, and that candidate's own answers.
    """
    progress(0, 1, "Fitting the model")
    target, candidate = winner.target, winner.best_candidate()
    best_recipe = provenance.recipe.candidates()[candidate]
    classes, scale = ordered_classes(table.labels.tolist(), provenance.scale)
    everyone = np.arange(len(table))
    with tolerating_early_stops():
        fitted = Fitter(table, everyone).fit(best_recipe)
    limits, placement = limits_of(best_recipe, fitted, table, classes)

    own, nested = winner.predictions(candidate), nested_predictions(searches)
    abstention, familiar = best_recipe.part(Abstention), _familiar(winner, table)
    temperature = _temperature(abstention, target, own)
    own_confidence = probabilities(own.scores, temperature).max(axis=1)
    held_out = HeldOut(
        own=_record(own, own_confidence, familiar, placement),
        nested=_record(nested, _nested_confidence(abstention, searches), familiar, placement),
        unknown=leave_each_class_out(best_recipe, table, classes, temperature, progress),
    )
    weakness = ""
    if len(classes) == 1:
        # It has one answer to give, so its score is the share that it would have recognised.
        record = held_out.own
        is_own = np.ones_like(record.familiar)
        own = nested = identity_predictions(classes[0], record.samples, is_own, record.familiar)
    else:
        weakness = why_not_above_chance(nested, target.splitter.groups)
    scores, own_scores = target.score(nested), target.score(own)
    parts = [split.train for split in winner.splits]
    card = Card(
        recipe=provenance.recipe,
        best_recipe=best_recipe,
        picked_by_auto=provenance.picked_by_auto,
        expects=provenance.expects,
        classes=classes,
        scale=scale,
        dataset=provenance.dataset,
        samples=len(table),
        simulated=provenance.simulated,
        created=datetime.now(UTC),
        release=__version__,
        scores=scores,
        own_scores=None if own_scores == scores else own_scores,
        validation=provenance.validation,
        plan=provenance.plan,
        notes=(*provenance.notes, *substitution_notes(best_recipe, table, [*parts, everyone])),
        weakness=weakness,
        temperature=temperature,
        threshold=held_out.threshold(abstention, weakness),
    )
    return Model(card, fitted, table, limits, held_out, provenance.probes), nested, own


def _temperature(abstention: Abstention, target: ClassTarget, predictions: Predictions) -> float:
    """The frontier rule is stated for Bayes's own probabilities: keep those if they hold."""
    confidence = probabilities(predictions.scores).max(axis=1).mean()
    accuracy = np.mean(predictions.guesses == predictions.truth)
    if abstention.rule == "frontier" and abs(confidence - accuracy) <= _TOLERATED_MISCALIBRATION:
        return 1.0
    return target.calibrate(predictions)


def _nested_confidence(abstention: Abstention, searches: Sequence[SearchResult]) -> Floats:
    """Give each split's answers the temperature of the candidate that it picked."""
    picks, target = inner_picks(searches), searches[0].target
    temperatures = {
        (at, candidate): _temperature(abstention, target, searches[at].predictions(candidate))
        for at, candidate in set(picks)
    }
    chances = [
        probabilities(searches[at].folds[fold].outputs[candidate], temperatures[at, candidate])
        for fold, (at, candidate) in enumerate(picks)
    ]
    return np.vstack(chances).max(axis=1)


def _familiar(search: SearchResult, table: FeatureTable) -> NDArray[np.bool_]:
    """Judge the answers of the recorded repeats by the training part of their own split."""
    groups = table.splitter().groups  # As the model's own detector, even when batches are held out.
    return np.concatenate(
        [
            NoveltyDetector(table.novelty_of(train), groups[train]).familiar(table.novelty_of(test))
            for train, test, repeat in search.splits
            if repeat < _RECORDED_REPEATS
        ]
    )


def _record(
    predictions: Predictions, confidence: Floats, familiar: NDArray[np.bool_], placement: Placement
) -> HeldOutVerdicts:
    recorded = predictions.repeats < _RECORDED_REPEATS
    kept = predictions.where(recorded)
    return HeldOutVerdicts(
        samples=kept.samples,
        truth=kept.truth,
        confidence=confidence[recorded],
        correct=kept.guesses == kept.truth,
        familiar=familiar & (placement.distance[kept.samples] <= 1),
        between=placement.towards[kept.samples] != NO_CLASS,
    )
