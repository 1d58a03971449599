"""Saved models side by side, on the samples of one dataset that none of them was trained on."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from typing import cast

import numpy as np

from instruments.errors import FileProblem, Problem
from instruments.readings import Indices
from workbench.bench.collect.properties import unit_key
from workbench.bench.text_keys import class_key
from workbench.bench.train.evaluation import on_scale_of, tested
from workbench.bench.train.numeric.references import References, references_for
from workbench.bench.train.readiness import check_second_labels, labelled, spelled_as
from workbench.bench.train.seen import overlap_with
from workbench.models.model import Model
from workbench.models.model_file import AnyModel
from workbench.models.numeric_model import NumericModel
from workbench.progress import Progress, unwatched
from workbench.recipes.extraction import extract
from workbench.recipes.table import FeatureTable, group_names
from workbench.samples import Dataset, Sample
from workbench.validation.metrics import Scores
from workbench.validation.paired import Difference, macro_recall_difference, rmse_difference
from workbench.validation.regression_metrics import RegressionScores, Residuals, score_regression
from workbench.verdicts import Status

LABEL = "label"
"""The target of a comparison of classifiers."""

Answer = str | float


@dataclass(frozen=True)
class ModelScores:
    """One model's part. `difference` is from the first model, which itself has none.

    `answers` are its best guesses, and `withheld` the share that it would not give at the bench.
    `scale` is the order of the grades, where they have one.
    """

    name: str
    scores: Scores | RegressionScores
    difference: Difference | None
    answers: Sequence[Answer]
    withheld: float
    scale: tuple[str, ...] = ()


@dataclass(frozen=True)
class TargetComparison:
    """How the models did on one target. `truth` and every model's answers follow `samples`.

    `disputed` are positions among them: where the classes differ, or where the numbers lie
    further apart than the least RMSE, furthest first.
    """

    samples: Sequence[Sample]
    truth: Sequence[Answer]
    models: Sequence[ModelScores]
    disputed: Sequence[int]
    unit: str = ""


@dataclass(frozen=True)
class ModelComparison:
    """`targets` has `LABEL` for classifiers, and for calibrations each number that all predict.

    `trained_on` counts, for each model, the samples left out of every score because it knew them.
    """

    dataset: str
    targets: dict[str, TargetComparison]
    trained_on: dict[str, int]
    left_out: tuple[FileProblem, ...]
    notes: tuple[str, ...]
    simulated: bool


@dataclass(frozen=True)
class _Extracted:
    """A model's features of the samples that it can use, and which of those it knows."""

    samples: Sequence[Sample]
    table: FeatureTable
    known: set[Sample]
    of_known_groups: set[Sample]
    left_out: tuple[FileProblem, ...]

    def table_of(self, samples: Sequence[Sample]) -> FeatureTable:
        wanted = set(samples)
        table = self.table.take(np.flatnonzero([each in wanted for each in self.samples]))
        return replace(table, groups=np.array(group_names(samples)))


def compare_models(
    models: Mapping[str, AnyModel], dataset: Dataset, progress: Progress = unwatched
) -> ModelComparison:
    """Score models, given by name, on the very same samples. The first is the baseline."""
    _check_alike(models)
    references = _shared_references(models, dataset)
    candidates = references.samples if references else labelled(dataset)
    extracted = {}
    notes: list[str] = []
    for name, model in models.items():
        try:
            if isinstance(model, Model):
                classes = model.card.classes
                found = check_second_labels(classes, spelled_as(classes, dataset))
                notes += [f"{name}: {each}" for each in found]
            extracted[name] = _extract(model, candidates, progress)
        except Problem as problem:
            raise Problem(f"{name}: {problem}") from problem
    known = set[Sample]().union(*(each.known for each in extracted.values()))
    fair = set(candidates).intersection(*(each.samples for each in extracted.values())) - known
    samples = [each for each in candidates if each in fair]
    trained_on = {name: len(each.known) for name, each in extracted.items()}
    notes[:0] = _overlap_notes(extracted, len(known), fair)
    if not samples:
        why = notes[0] if known else "Each is refused by one of the models."
        raise Problem(f"{dataset.name} has no sample to compare on. {why} Choose another dataset.")

    tables = {name: each.table_of(samples) for name, each in extracted.items()}
    groups = next(iter(tables.values())).splitter().groups
    if references:
        calibrations = cast(Mapping[str, NumericModel], models)
        targets = _of_numbers(calibrations, tables, references, samples, groups, progress)
    else:
        unseen = replace(dataset, samples=tuple(samples))
        targets = {LABEL: _of_classes(cast(Mapping[str, Model], models), unseen, groups, progress)}
    refused = {each.name: each for own in extracted.values() for each in own.left_out}
    return ModelComparison(
        dataset=dataset.name,
        targets=targets,
        trained_on=trained_on,
        left_out=(*(references.problems if references else ()), *refused.values()),
        notes=tuple(notes),
        simulated=dataset.simulated or any(each.card.simulated for each in models.values()),
    )


def _check_alike(models: Mapping[str, AnyModel]) -> None:
    if len(models) < 2:
        raise Problem("A comparison needs two models or more.")
    kinds = {name: _kind_of(model) for name, model in models.items()}
    (first, kind), *others = kinds.items()
    for name, other in others:
        if other.casefold() != kind.casefold():
            raise Problem(f"{first} {kind}, and {name} {other}, so they cannot be compared.")


def _kind_of(model: AnyModel) -> str:
    if isinstance(model, NumericModel):
        return "predicts numbers"
    return f"recognises only {model.card.classes[0]}" if model.card.is_identity else "names classes"


def _shared_references(models: Mapping[str, AnyModel], dataset: Dataset) -> References | None:
    """Find the values of the numbers that every model predicts. Classifiers have none."""
    predicted = [
        {each.name.casefold(): each for each in model.card.targets}
        for model in models.values()
        if isinstance(model, NumericModel)
    ]
    if not predicted:
        return None
    shared = [key for key in predicted[0] if all(key in own for own in predicted)]
    if not shared:
        raise Problem("There is no number that all of these models predict.")
    names, units = [predicted[0][key].name for key in shared], []
    for name, key in zip(names, shared, strict=True):
        stated = {unit_key(own[key].unit): own[key].unit for own in predicted}
        if len(stated.keys() - {""}) > 1:
            raise Problem(f"The models have {name} in {' and in '.join(stated.values())}.")
        units.append(max(stated.values()))
    return replace(references_for(dataset, names, units), units=tuple(units))


def _extract(model: AnyModel, samples: Sequence[Sample], progress: Progress) -> _Extracted:
    recipe = model.grading_recipe if isinstance(model, Model) else model.card.recipe
    extraction = extract(samples, [(recipe, model.card.expects)], progress)
    usable, (table,) = extraction.samples, extraction.tables
    groups, old, new, seen = overlap_with(model, usable, table)
    related = set(compress(usable, np.isin(groups[new], groups[old])))
    return _Extracted(usable, table, set(compress(usable, seen)), related, extraction.left_out)


def _overlap_notes(extracted: Mapping[str, _Extracted], known: int, fair: set[Sample]) -> list[str]:
    counts = ", ".join(f"{name}: {len(own.known)}" for name, own in extracted.items() if own.known)
    left_out = f"{known} of the samples are left out, since a model was trained on them ({counts})."
    return [left_out] * bool(known) + [
        f"{name} was trained on the groups of {count} of the scored samples, which may flatter it."
        for name, own in extracted.items()
        if (count := len(own.of_known_groups & fair))
    ]


def _of_classes(
    models: Mapping[str, Model], dataset: Dataset, groups: Indices, progress: Progress
) -> TargetComparison:
    everyone, compared, rights = np.arange(len(groups)), list[ModelScores](), []
    for name, model in models.items():
        samples = spelled_as(model.card.classes, dataset).samples
        model, answers = tested(
            on_scale_of(dataset, model), samples, everyone, groups, dataset.name, progress
        )
        rights.append(right := answers.guesses == answers.truth)
        difference = macro_recall_difference(answers.truth, rights[0], right, groups)
        compared.append(
            ModelScores(
                name=name,
                scores=model.card.scores,
                difference=difference if compared else None,
                answers=[answers.classes[each] for each in answers.guesses.tolist()],
                withheld=model.workload.needs_a_person,
                scale=model.card.scored_scale,
            )
        )
    by_sample = zip(*(each.answers for each in compared), strict=True)
    disputed = [at for at, own in enumerate(by_sample) if len({class_key(str(a)) for a in own}) > 1]
    return TargetComparison(
        dataset.samples, [each.label for each in dataset.samples], compared, disputed
    )


def _of_numbers(
    models: Mapping[str, NumericModel],
    tables: Mapping[str, FeatureTable],
    references: References,
    samples: Sequence[Sample],
    groups: Indices,
    progress: Progress,
) -> dict[str, TargetComparison]:
    guesses = {name: model.predict(tables[name].vectors) for name, model in models.items()}
    verdicts = {name: each.grade_all(samples, progress, True) for name, each in models.items()}

    def compare_target(target: str, unit: str, values: np.ndarray) -> TargetComparison:
        own = np.flatnonzero(np.isfinite(values))
        compared, errors, rmses = list[ModelScores](), [], []
        for name, model in models.items():
            card = model.card.targets[column := model.card.position(target)]
            residuals = Residuals(own, values[own], guesses[name][own, column], groups[own])
            errors.append(residuals.errors)
            rmses.append(residuals.rmse)
            difference = rmse_difference(errors[0], residuals.errors, groups[own])
            statuses = [verdicts[name][at].values[card.name].status for at in own.tolist()]
            compared.append(
                ModelScores(
                    name=name,
                    scores=score_regression(residuals, card.margin),
                    difference=difference if compared else None,
                    answers=residuals.predicted.tolist(),
                    withheld=1 - statuses.count(Status.GRADED) / len(own),
                )
            )
        gaps = np.ptp(errors, axis=0)
        disputed = np.argsort(-gaps, kind="stable")[: np.count_nonzero(gaps > min(rmses))].tolist()
        scored = [samples[at] for at in own.tolist()]
        return TargetComparison(scored, values[own].tolist(), compared, disputed, unit)

    columns = zip(references.names, references.units, references.of(samples).T, strict=True)
    return {each[0]: compare_target(*each) for each in columns if np.isfinite(each[2]).any()}
