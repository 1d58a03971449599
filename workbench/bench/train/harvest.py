"""Carrying a model into a new harvest: see the drift, label a few samples, update, compare."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime

import numpy as np

from instruments.errors import FileProblem, Problem
from instruments.readings import Floats, Indices
from workbench import __version__
from workbench.bench.collect.labelling import class_key
from workbench.bench.scales import ordered_classes
from workbench.bench.train.finishing import finish
from workbench.estimators.hotelling import Hotelling, hotelling
from workbench.estimators.pca import ExactPCA
from workbench.models.model import Model, threshold_of
from workbench.models.novelty import standardised_views
from workbench.models.transfer import representatives, scaled_to
from workbench.progress import Progress, unwatched
from workbench.recipes.expectation import Expectation
from workbench.recipes.extraction import extract
from workbench.recipes.measuring import spectrum_views
from workbench.recipes.recipe import Recipe
from workbench.recipes.table import FeatureTable
from workbench.recipes.trials import Arena, Predictions
from workbench.samples import Dataset, Sample
from workbench.validation.metrics import Scores
from workbench.validation.splits import GroupSplitter, Split, deal_groups

_FOLDS = 5
_LEAST_LABELS = 4


@dataclass(frozen=True)
class Drift:
    """New samples beside a model's training samples. No label has been used.

    `table`, `novelty_scores` (above 1 is unfamiliar), `new_scores` and `new_distances` follow
    `samples`. Scores and distances are in the principal components of the training samples, as
    the classifier sees them.
    """

    model: Model
    name: str
    samples: tuple[Sample, ...]
    table: FeatureTable
    expects: Expectation
    left_out: tuple[FileProblem, ...]
    novelty_scores: Floats
    old_scores: Floats
    new_scores: Floats
    old_distances: Hotelling
    new_distances: Hotelling

    @property
    def unfamiliar_share(self) -> float:
        return float(np.mean(self.novelty_scores > 1))

    def propose(self, count: int) -> list[Sample]:
        """Pick the samples most worth labelling: those that best stand for the others."""
        return [
            self.samples[each]
            for each in representatives(standardised_views(self.table.views), count)
        ]


@dataclass(frozen=True)
class Update:
    """The updated model, and both models' scores on the same held-out new samples."""

    model: Model
    old_scores: Scores

    @property
    def new_scores(self) -> Scores:
        return self.model.card.scores

    @property
    def gain(self) -> float:
        return self.new_scores.macro_recall - self.old_scores.macro_recall


def measure_drift(model: Model, new: Dataset, progress: Progress = unwatched) -> Drift:
    """Measure the samples of `new` that the model was not trained on."""
    known, recipe = set(model.table.ids.tolist()), model.card.settled
    samples = [sample for sample in new.samples if sample.id not in known]
    if not samples:
        raise Problem(f"{new.name} has no sample that the model was not trained on.")
    # An update is also how a model comes to accept a second instrument, or another framing.
    expects = model.card.expects.widened_to(samples)
    extraction = extract(samples, [(recipe, expects)], progress)
    (table,) = extraction.tables
    old, fresh = (model.fitted.prepared(each.vectors) for each in (model.table, table))
    pca = ExactPCA(2).fit(old)
    old_scores, new_scores = (
        np.pad(pca.transform(each), ((0, 0), (0, 2 - pca.n_components_))) for each in (old, fresh)
    )
    return Drift(
        model=model,
        name=new.name,
        samples=extraction.samples,
        table=table,
        expects=expects,
        left_out=extraction.left_out,
        novelty_scores=model.familiarity.novelty_scores(table.views),
        old_scores=old_scores,
        new_scores=new_scores,
        old_distances=hotelling(old),
        new_distances=hotelling(old, fresh),
    )


def update_model(
    drift: Drift,
    labels: Mapping[str, str],
    scale_by_batch: bool = False,
    progress: Progress = unwatched,
) -> Update:
    """Retrain with the new samples that have a label in `labels`, which is keyed by sample id.

    Only the model file's own features are needed of the old samples. Each labelled new sample is
    held out once, and the old model is scored on the very same ones.
    """
    model, card = drift.model, drift.model.card
    spelled = {class_key(name): name for name in card.classes}
    given = (labels.get(sample.id, "") for sample in drift.samples)
    named = np.array([spelled.setdefault(class_key(label), label) for label in given])
    old = model.table
    if scale_by_batch:
        old = scaled_by_batch(card.settled, old, np.arange(len(old)), drift.table.vectors)
    table = old.followed_by(replace(drift.table, labels=named).take(np.flatnonzero(named)))
    design = table.design()
    splits = _holding_out_new(design, first_new=len(old))
    classes, scale = ordered_classes(table.labels.tolist(), card.scale)
    arena = Arena(design, classes)
    (trial,) = arena.trials([(card.recipe, table)], splits, progress)
    finished = finish(trial, table, design.everyone)
    before = [model.fitted.scores(table.vectors[split.test], classes) for split in splits]
    scored = sum(len(split.test) for split in splits)
    update = {
        "settled": finished.settled,
        "expects": card.expects.widened_to([drift.samples[at] for at in np.flatnonzero(named)]),
        "classes": classes,
        "scale": scale,
        "dataset": f"{card.dataset} + {drift.name}",
        "samples": len(table),
        "simulated": card.simulated or any(sample.simulated for sample in drift.samples),
        "created": datetime.now(UTC),
        "release": __version__,
        "scores": trial.answers().scored(design.groups),
        "validation": f"{scored} samples of {drift.name}, held out in {len(splits)} folds",
        "random_scores": None,
        "notes": (f"Each batch was scaled to the range of {drift.name}.",)
        if scale_by_batch
        else (),
        "temperature": finished.temperature,
        "threshold": threshold_of(finished.settled, finished.record),
    }
    return Update(
        Model(
            card.model_copy(update=update), finished.fitted, table, finished.record, model.probes
        ),
        Predictions.pooled(arena, splits, before).scored(design.groups),
    )


def scaled_by_batch(recipe: Recipe, table: FeatureTable, old: Indices, new: Floats) -> FeatureTable:
    """Give the table with each batch of its `old` spectra scaled to the range of `new` spectra."""
    if recipe.features != ("spectrum",):
        raise Problem("Scaling each year by itself is for recipes on spectral points alone.")
    vectors = table.vectors.copy()
    vectors[old] = scaled_to(new, vectors[old], table.batches[old])
    views = [spectrum_views(spectrum) for spectrum in vectors]
    return replace(
        table,
        vectors=vectors,
        views={view: np.array([each[view] for each in views]) for view in table.views},
    )


def _holding_out_new(design: GroupSplitter, first_new: int) -> Sequence[Split]:
    old = design.everyone[:first_new]
    new = design.without_copies_of(old, design.everyone[first_new:])
    folds = min(_FOLDS, len(np.unique(design.groups[new])))
    if len(new) < _LEAST_LABELS or folds < 2:
        raise Problem(
            f"Label at least {_LEAST_LABELS} new samples, from two groups or more, so that some "
            "can be held out to compare the models on."
        )
    fold_of = deal_groups(
        design.labels[new], design.groups[new], np.full(folds, 1 / folds), np.random.default_rng(0)
    )
    tests = [new[fold_of == fold] for fold in np.unique(fold_of)]
    return [Split(design.without_copies_of(test, design.everyone), test) for test in tests]
