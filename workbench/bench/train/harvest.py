"""Carrying a model into a new harvest: see the drift, label a few samples, update, compare."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from instruments.errors import Problem
from instruments.readings import Floats, Indices
from workbench.bench.scales import ordered_classes
from workbench.bench.text_keys import class_key
from workbench.bench.train.drift import BaseDrift
from workbench.bench.train.evaluation import Evaluation, as_held_out
from workbench.bench.train.readiness import check_new_labels
from workbench.bench.train.refit import Provenance, build_model
from workbench.bench.train.run_record import run_record
from workbench.bench.train.transfer.allowance import softened
from workbench.models.harvest import representatives, scaled_to
from workbench.models.model import Model
from workbench.models.novelty import standardised_novelty
from workbench.models.results import ClassResults
from workbench.progress import Progress, unwatched
from workbench.recipes.cross_validation import RecipeSearch
from workbench.recipes.extractor import spectrum_novelty
from workbench.recipes.recipe import Recipe
from workbench.recipes.steps import Abstention
from workbench.recipes.table import FeatureTable
from workbench.samples import Dataset, Sample
from workbench.validation.metrics import Scores, score
from workbench.validation.predictions import Predictions, identity_predictions
from workbench.validation.splits import GroupSplitter, Split, deal_groups
from workbench.validation.targets import ClassTarget
from workbench.validation.thresholds import HeldOutVerdicts
from workbench.verdicts import Status

_REPEATS = 3
_FOLDS = 5
_LEAST_LABELS = 4


@dataclass(frozen=True)
class Drift(BaseDrift):
    """The drift from a classifier, in the features as that sees them."""

    model: Model

    @staticmethod
    def _compare(model: Model, table: FeatureTable) -> tuple[Floats, Floats, Floats]:
        old, new = (model.fitted.transform(each.vectors) for each in (model.table, table))
        return old, new, model.detector.novelty_scores(table.novelty)

    def propose(self, count: int) -> list[Sample]:
        """Pick the samples most worth labelling: those that best stand for the others."""
        return [
            self.samples[each]
            for each in representatives(standardised_novelty(self.table.novelty), count)
        ]


@dataclass(frozen=True)
class Update(Evaluation):
    """The updated model, and the old one's scores on the same held-out new samples."""

    old_scores: Scores

    @property
    def gain(self) -> float:
        return self.scores.value - self.old_scores.value


def measure_drift(model: Model, new: Dataset, progress: Progress = unwatched) -> Drift:
    """Measure the samples of `new` that the model was not trained on."""
    return Drift.measure(model, new, progress)


def update_model(
    drift: Drift,
    labels: Mapping[str, str],
    scale_by_batch: bool = False,
    progress: Progress = unwatched,
) -> Update:
    """Retrain with the new samples that have a label in `labels`, which is keyed by sample id.

    Only the model file's own features are needed of the old samples. Old and new are
    cross-validated together, and all their answers set the threshold. Both models are scored on
    the new ones alone, and the workload is that of the whole new harvest.
    """
    card, old = drift.model.card, drift.model.table
    spelled = {class_key(name): name for name in card.classes}
    given = (labels.get(sample.id, "") for sample in drift.samples)
    named = np.array([spelled.setdefault(class_key(label), label) for label in given])
    added = np.flatnonzero(named)
    notes = check_new_labels(card.classes, named[added].tolist())
    if scale_by_batch:
        old = scaled_by_batch(card.best_recipe, old, np.arange(len(old)), drift.table.vectors)
        notes.append(f"Each batch was scaled to the range of {drift.name}.")
    table = old.followed_by(replace(drift.table, labels=named).take(added))
    target = ClassTarget(table.splitter(), ordered_classes(table.labels.tolist(), card.scale)[0])
    splits, new = _splits_of_both(target.splitter, first_new=len(old))
    (search,) = RecipeSearch([card.recipe], target).run(table, splits, progress)
    provenance = Provenance(
        recipe=card.recipe,
        picked_by_auto=card.picked_by_auto,
        expects=card.expects.widened_to([drift.samples[at] for at in added]),
        scale=card.scale,
        dataset=f"{card.dataset} + {drift.name}",
        simulated=card.simulated or any(sample.simulated for sample in drift.samples),
        validation=f"{len(new)} samples of {drift.name}, each held out {_REPEATS} times",
        plan=None,
        notes=tuple(notes),
        probes=drift.model.probes,
    )
    model, nested, own = build_model([search], search, table, provenance, progress)
    model = softened(model, card.expects.transfer)
    model = model.with_card(tested_on=f"held-out samples of {drift.name}")

    after, own = (each.where(np.isin(each.samples, new)) for each in (nested, own))
    scores, own_scores = target.score(after), target.score(own)
    model = model.with_card(scores=scores, own_scores=None if own_scores == scores else own_scores)
    if not card.is_identity and np.mean(after.guesses == after.truth) <= 1 / len(card.classes):
        weakness = f"It did no better than chance on {drift.name}. Check the labels, or add more."
        model = model.with_card(weakness=weakness)
    second = labelled = model.held_out.nested.of_samples(new)
    if rest := [sample for sample, label in zip(drift.samples, named, strict=True) if not label]:
        verdicts = model.grade_all(rest, progress, cached=True)
        second = HeldOutVerdicts.joined([second, as_held_out(verdicts, [""] * len(rest))])
    held_out = replace(model.held_out, second=second, new=labelled)
    threshold = held_out.threshold(model.card.best_recipe.part(Abstention), model.card.weakness)
    model = replace(model, results=ClassResults(after, own, run_record(drift.left_out)))
    after = replace(after, samples=added[after.samples - len(old)])
    before = _answers_of(drift, after, progress)
    return Update(
        model=replace(model.with_card(threshold=threshold), held_out=held_out),
        samples=drift.samples,
        predictions=after,
        left_out=drift.left_out,
        old_scores=score(before, drift.table.splitter().groups),
    )


def _answers_of(drift: Drift, like: Predictions, progress: Progress) -> Predictions:
    """Return the old model's answers for the new samples that `like` answers."""
    model, asked = drift.model, like.samples
    if not model.card.is_identity:
        return replace(like, scores=model.fitted.scores(drift.table.vectors[asked], like.classes))
    verdicts = model.grade_all([drift.samples[at] for at in asked], progress, cached=True)
    accepted = np.array([verdict.status is Status.GRADED for verdict in verdicts])
    return identity_predictions(like.classes[0], asked, like.truth == 0, accepted)


def scaled_by_batch(recipe: Recipe, table: FeatureTable, old: Indices, new: Floats) -> FeatureTable:
    """Give the table with each batch of its `old` spectra scaled to the range of `new` spectra."""
    if recipe.features != ("spectrum",):
        raise Problem("Scaling each year by itself is for recipes on spectral points alone.")
    vectors = table.vectors.copy()
    vectors[old] = scaled_to(new, vectors[old], table.batches[old])
    novelty = [spectrum_novelty(spectrum) for spectrum in vectors]
    return replace(
        table,
        vectors=vectors,
        novelty={name: np.array([each[name] for each in novelty]) for name in table.novelty},
    )


def _splits_of_both(splitter: GroupSplitter, first_new: int) -> tuple[list[Split], Indices]:
    """Deal old and new groups evenly into folds. Return the splits, and the new samples scored."""
    everyone = splitter.everyone
    new = splitter.without_duplicates_of(everyone[:first_new], everyone[first_new:])
    if not len(new) and len(everyone) > first_new:
        raise Problem("The labelled samples are those that the model was trained on.")
    # As in training, a class of one group is learned but cannot be tried.
    lone = [name for name, count in splitter.group_counts(everyone).items() if count == 1]
    tried = ~np.isin(splitter.labels, lone)
    new = new[tried[new]]
    if len(new) < _LEAST_LABELS or len(np.unique(splitter.groups[new])) < 2:
        raise Problem(
            f"Label at least {_LEAST_LABELS} new samples, from two groups or more, so that some "
            "can be held out to compare the models on."
        )
    strata = np.strings.add(splitter.labels, np.where(everyone < first_new, "\nold", "\nnew"))
    random, splits = np.random.default_rng(0), []
    for repeat in range(_REPEATS):
        fold_of = deal_groups(strata, splitter.groups, np.full(_FOLDS, 1 / _FOLDS), random)
        for fold in np.unique(fold_of[tried]):
            held = everyone[fold_of == fold]
            train = splitter.without_duplicates_of(held, everyone)
            splits.append(Split(train, held[tried[held]], repeat))
    return splits, new
