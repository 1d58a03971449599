"""Scoring a finished model on labelled samples, by the very verdicts that it gives them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from instruments.errors import FileProblem
from instruments.readings import Indices
from workbench.bench.scales import ordered_classes, spelled_steps
from workbench.bench.train.readiness import check_overlap, check_second_labels, labelled, spelled_as
from workbench.bench.train.seen import ALL_SEEN, overlap_with, own_samples_in
from workbench.models.model import Model
from workbench.progress import Progress, unwatched
from workbench.recipes.extraction import extract
from workbench.recipes.table import group_names
from workbench.samples import Dataset, Sample
from workbench.validation.metrics import Scores, score
from workbench.validation.predictions import Predictions, identity_predictions
from workbench.validation.thresholds import UNLABELLED, HeldOutVerdicts
from workbench.verdicts import Cause, Status, Verdict


@dataclass(frozen=True)
class Evaluation:
    """A model, and the answers behind the score on its card. They point into `samples`."""

    model: Model
    samples: tuple[Sample, ...]
    predictions: Predictions
    left_out: tuple[FileProblem, ...]

    @property
    def scores(self) -> Scores:
        return self.model.card.scores


def score_model(model: Model, dataset: Dataset, progress: Progress = unwatched) -> Evaluation:
    """Score a model on the samples of `dataset` that it was not trained on.

    If there are no others, the training samples are scored, and the first note says so.
    """
    dataset = spelled_as(model.card.classes, dataset)
    model = on_scale_of(dataset, model)
    notes = check_second_labels(model.card.classes, dataset)
    extraction = extract(labelled(dataset), [(model.grading_recipe, model.card.expects)], progress)
    samples, trained = extraction.samples, len(model.table)
    table = replace(extraction.tables[0], groups=np.array(group_names(samples)))
    groups, old, new, seen = overlap_with(model, samples, table)
    if seen.all():
        notes, name, unseen = [ALL_SEEN, *notes], own_samples_in(dataset.name), new
    else:
        name, unseen = dataset.name, new[~seen]
        notes += check_overlap(name, groups, old, new, unseen)
    scored, predictions = tested(model, samples, unseen - trained, groups[new], name, progress)
    return Evaluation(
        scored.with_card(notes=tuple(notes)), samples, predictions, extraction.left_out
    )


def on_scale_of(dataset: Dataset, model: Model) -> Model:
    """Return the model with the dataset's order of grades, if that has all its classes."""
    steps = spelled_steps(dataset.scale, [*dataset.balance, *model.card.classes])
    return model.with_card(scale=steps) if set(model.card.classes) <= set(steps) else model


def tested(
    model: Model,
    samples: Sequence[Sample],
    test: Indices,
    groups: Indices,
    name: str,
    progress: Progress,
) -> tuple[Model, Predictions]:
    """Grade the samples at `test`, and return the model with their scores and workload."""
    chosen = [samples[each] for each in test.tolist()]
    verdicts = model.grade_all(chosen, progress, cached=True)
    labels = [sample.label for sample in chosen]
    if model.card.is_identity:
        accepted = np.array([verdict.status is Status.GRADED for verdict in verdicts])
        (own,) = model.card.classes
        predictions = identity_predictions(own, test, np.array(labels) == own, accepted)
    else:
        classes, _ = ordered_classes([*model.card.classes, *labels], model.card.scale)
        chances = [[each.probabilities.get(name, 0.0) for name in classes] for each in verdicts]
        truth = np.array([classes.index(label) for label in labels])
        predictions = Predictions(classes, test, truth, np.zeros_like(test), np.array(chances))
    scored = model.with_card(
        scores=score(predictions, groups),
        validation=f"tested on {name}",
        tested_on=name,
        own_scores=None,
        random_scores=None,
        simulated=model.card.simulated or any(sample.simulated for sample in chosen),
    )
    held_out = replace(model.held_out, second=as_held_out(verdicts, labels))
    return replace(scored, held_out=held_out, results=None), predictions


def as_held_out(verdicts: Sequence[Verdict], labels: Sequence[str]) -> HeldOutVerdicts:
    """Record the verdicts on samples that a model has not seen. A label may be empty."""
    names = np.array(labels)
    answered = (Status.GRADED, Status.BORDERLINE)
    return HeldOutVerdicts(
        samples=np.arange(len(verdicts)),
        truth=np.where(names == "", UNLABELLED, np.unique(names, return_inverse=True)[1]),
        confidence=np.array([each.probabilities.get(each.grade, 0.0) for each in verdicts]),
        correct=np.array([each.grade for each in verdicts]) == names,
        familiar=np.array([each.status in answered for each in verdicts]),
        between=np.array([each.cause is Cause.BETWEEN_CLASSES for each in verdicts]),
    )
