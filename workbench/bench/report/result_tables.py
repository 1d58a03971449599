"""Features, verdicts and held-out predictions as CSV or XLSX, each row naming its sample."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from instruments.errors import Problem
from workbench.bench.train.evaluation import Evaluation
from workbench.bench.train.numeric.evaluation import NumericEvaluation
from workbench.progress import Progress, unwatched
from workbench.recipes.extraction import Extraction, extract
from workbench.recipes.input_spec import input_spec_of
from workbench.recipes.recipe import Recipe
from workbench.samples import Sample
from workbench.spreadsheets import write_table
from workbench.verdicts import Estimate, Status, Verdict

_Rows = Iterator[Sequence[object]]
_SAMPLE_COLUMNS = ("sample", "label", "group", "batch", "simulated")
_ANSWER_COLUMNS = ("sample", "group", "batch", "simulated", "repeat")
_NO_ESTIMATE = Estimate(Status.REFUSED)


def measure_features(
    samples: Sequence[Sample], recipe: Recipe, progress: Progress = unwatched
) -> Extraction:
    """Compute a recipe's features of each sample, whatever the quality of its photos."""
    if recipe.is_auto:
        raise Problem("auto has no features of its own. Name another recipe.")
    if recipe.settings.get("augment"):
        recipe = recipe.changed({"augment": False})
    return extract(samples, [(recipe, input_spec_of(recipe, samples))], progress, check=False)


def write_features(extraction: Extraction, path: Path) -> None:
    """Write a row for each sample, and a column for each feature."""
    (table,) = extraction.tables
    rows = [
        [*_sample_cells(sample, sample.simulated), *vector.tolist()]
        for sample, vector in zip(extraction.samples, table.vectors, strict=True)
    ]
    write_table(path, "Features", [[*_SAMPLE_COLUMNS, *table.feature_names], *rows])


def write_verdicts(
    graded: Sequence[tuple[Sample, Verdict]], simulated_model: bool, path: Path
) -> None:
    """Write a row for each sample. Only a verdict that can be acted on fills in `grade`."""
    write_table(path, "Verdicts", _verdict_rows(graded, simulated_model))


def write_predictions(evaluation: Evaluation | NumericEvaluation, path: Path) -> None:
    """Write a row for each held-out answer: those from which the model's score was counted."""
    if isinstance(evaluation, Evaluation):
        write_table(path, "Predictions", _class_rows(evaluation))
    else:
        write_table(path, "Predictions", _number_rows(evaluation))


def _sample_cells(sample: Sample, simulated: bool) -> list[str]:
    return [sample.name, sample.label, sample.group, sample.batch, _yes_or_no(simulated)]


def _yes_or_no(holds: bool) -> str:
    return "yes" if holds else "no"


def _verdict_rows(graded: Sequence[tuple[Sample, Verdict]], simulated_model: bool) -> _Rows:
    classes = list({name: 0 for _, verdict in graded for name in verdict.probabilities})
    units = {name: each.unit for _, verdict in graded for name, each in verdict.values.items()}
    has_grades = any(verdict.grade for _, verdict in graded) or not units
    header = [*_SAMPLE_COLUMNS, "status"]
    if has_grades:
        header += ["grade", "best guess", "runner-up", *(f"probability of {c}" for c in classes)]
    for name, unit in units.items():
        header += [f"{name} ({unit})" if unit else name]
        header += [f"{name} {part}" for part in ("low", "high", "status")]
    yield [*header, "distance", "cause", "detail"]
    for sample, verdict in graded:
        simulated = sample.simulated or simulated_model
        row: list[object] = [*_sample_cells(sample, simulated), verdict.status]
        if has_grades:
            grade = verdict.grade if verdict.status is Status.GRADED else ""
            chances = map(verdict.probabilities.get, classes)
            row += [grade, verdict.grade, verdict.runner_up, *chances]
        for estimate in (verdict.values.get(name, _NO_ESTIMATE) for name in units):
            row += [estimate.value, estimate.low, estimate.high, estimate.status]
        yield [*row, verdict.distance, verdict.cause, verdict.detail]


def _class_rows(evaluation: Evaluation) -> _Rows:
    answers, mark = evaluation.predictions, _yes_or_no(evaluation.model.card.simulated)
    guesses = answers.guesses
    yield *_ANSWER_COLUMNS, "truth", "predicted", "correct"
    for at, repeat in _by_sample(answers.samples):
        sample = evaluation.samples[answers.samples[at]]
        truth, guess = answers.classes[answers.truth[at]], answers.classes[guesses[at]]
        correct = int(truth == guess)
        yield sample.name, sample.group, sample.batch, mark, repeat, truth, guess, correct


def _number_rows(evaluation: NumericEvaluation) -> _Rows:
    card = evaluation.model.card
    mark = _yes_or_no(card.simulated)
    yield *_ANSWER_COLUMNS, "target", "unit", "truth", "predicted", "residual"
    for target, answers in evaluation.predictions.items():
        unit = card.targets[card.position(target)].unit
        for at, repeat in _by_sample(answers.samples):
            values = answers.truth[at], answers.predicted[at], answers.errors[at]
            sample = evaluation.records[answers.samples[at]]
            yield sample.name, sample.group, sample.batch, mark, repeat, target, unit, *values


def _by_sample(samples: np.ndarray) -> Iterator[tuple[int, int]]:
    """Give the answers' positions in the samples' order, and which of its sample's each one is."""
    order = np.argsort(samples, kind="stable")
    counted = np.arange(len(order)) - np.searchsorted(samples[order], samples[order]) + 1
    return zip(order.tolist(), counted.tolist(), strict=True)
