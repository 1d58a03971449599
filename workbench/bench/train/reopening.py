"""A saved model's results and datasets, found again without training anything."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from instruments.errors import FileProblem
from instruments.readings import Photo
from workbench.bench.train.numeric.evaluation import NumericEvaluation
from workbench.bench.train.ranking import Rank, Ranking
from workbench.bench.train.result import TrainingResult, check_labels, duplicates_among
from workbench.bench.train.run_record import records_of
from workbench.models.model import Model
from workbench.models.model_file import AnyModel
from workbench.models.numeric_model import NumericModel
from workbench.models.results import ClassResults, RunRecord, SampleRecord
from workbench.progress import Progress, unwatched
from workbench.project.datasets import StoredDataset
from workbench.project.project import Project
from workbench.samples import Sample
from workbench.validation.predictions import Predictions


@dataclass(frozen=True)
class Sources:
    """The project's datasets on which a model was trained and tested, if it still has them.

    `whole` tells that `dataset` holds every training sample.
    """

    dataset: StoredDataset | None
    whole: bool
    test: StoredDataset | None


def sources_of(project: Project, model: AnyModel) -> Sources:
    """Find the datasets by their samples, since they may have been renamed, or else by name."""
    members = {each: {row.id for row in each.rows()} for each in project.datasets.all()}

    def holding(ids: set[str], name: str) -> StoredDataset | None:
        fits = {each: (len(own & ids), each.name == name) for each, own in members.items()}
        return max((each for each in fits if any(fits[each])), key=fits.__getitem__, default=None)

    card, trained = model.card, set(model.table.ids.tolist())
    dataset = holding(trained, card.dataset)
    whole = dataset is not None and trained <= members.pop(dataset)
    others = {each.id for each in model.results.record.others} if model.results else set()
    return Sources(
        dataset, whole, holding(others - trained, card.tested_on) if card.tested_on else None
    )


def reopened_numbers(model: NumericModel) -> NumericEvaluation:
    """Return the predictions behind the scores that the card has now."""
    if (kept := model.results) is None:
        return NumericEvaluation(model, records_of(model.table), {}, ())
    # A correction or a transfer takes a second dataset's scores off the card.
    if tested := [each.name for each in model.card.targets if each.test]:
        records, predictions = kept.record.others, kept.tested
    else:
        records, predictions = records_of(model.table), kept.validated
    scored = {name: predictions[name] for name in tested or model.card.names if name in predictions}
    return NumericEvaluation(model, records, scored, _left_out(kept.record))


def reopened_classes(
    project: Project, model: Model, progress: Progress = unwatched
) -> TrainingResult:
    """Return the results as they were, with the readings of the samples that the project has.

    A file of version 1 kept its scores, but no sample's answer.
    """
    card, table = model.card, model.table
    kept = model.results or _without_answers(card.scores.classes)
    record = kept.record
    records = [*records_of(table), *record.others]
    previews = [*table.previews, *[b""] * len(record.others)]
    samples = _samples(records, previews, _stored(project, [r.id for r in records], progress))
    # The accepted error may have been changed since, in the card's recipes alone.
    choices = zip(card.recipe.candidates(), record.choices, strict=False)
    how = "on the training data's own folds" if record.others else card.validation
    return TrainingResult(
        model=model,
        samples=samples,
        predictions=kept.scored,
        left_out=_left_out(record),
        own_predictions=kept.scored if record.others else kept.own,
        ranking=Ranking.of([Rank(*each) for each in record.ranking], how),
        choices=tuple(Rank(*trial._replace(recipe=recipe)) for recipe, trial in choices),
        label_checks=() if card.is_identity else check_labels(kept.own, samples, card.temperature),
        duplicates=duplicates_among(samples, table.splitter().duplicates),
    )


def _without_answers(classes: tuple[str, ...]) -> ClassResults:
    none = np.empty(0, dtype=np.intp)
    answers = Predictions(classes, none, none, none, np.empty((0, len(classes))))
    return ClassResults(answers, answers)


def _left_out(record: RunRecord) -> tuple[FileProblem, ...]:
    return tuple(FileProblem(name, cause) for name, cause in record.left_out)


def _stored(project: Project, ids: Iterable[str], progress: Progress) -> dict[str, Sample]:
    """Load the samples with these ids from any dataset, whether excluded there or not."""
    wanted, found = set(ids), dict[str, Sample]()
    for dataset in project.datasets.all():
        if here := {row.id for row in dataset.rows()} & wanted - found.keys():
            found |= {each.id: each for each in dataset.load(progress).samples if each.id in here}
            found |= {key: dataset.sample(key) for key in here - found.keys()}
    return found


def _samples(
    records: Sequence[SampleRecord], previews: Sequence[bytes], stored: dict[str, Sample]
) -> tuple[Sample, ...]:
    """Label each as it was at training. One that is not stored has its preview at most."""
    return tuple(
        replace(stored[record.id], label=record.label)
        if record.id in stored
        else Sample(readings=(Photo(record.name, jpeg),) if jpeg else (), **record._asdict())
        for record, jpeg in zip(records, previews, strict=True)
    )
