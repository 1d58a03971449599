"""The functions of the public Python API. `workbench` hands them out by name."""

import warnings
from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from instruments.errors import Problem
from workbench.bench.collect.labelling import splits_for_classes
from workbench.bench.collect.load_options import LoadOptions
from workbench.bench.collect.loading import load_samples
from workbench.bench.report import result_tables
from workbench.bench.report.dataset_tables import altered_note, export_samples
from workbench.bench.scales import with_scale
from workbench.bench.train import training
from workbench.bench.train.comparison import ModelComparison, compare_models
from workbench.bench.train.evaluation import Evaluation, score_model
from workbench.bench.train.numeric.evaluation import NumericEvaluation, score_numbers
from workbench.bench.train.numeric.training import train_numbers
from workbench.bench.train.result import TrainingResult
from workbench.models import model_file
from workbench.models.model import Model
from workbench.models.numeric_model import NumericModel
from workbench.recipes.presets import preset, validation_for
from workbench.recipes.regression import PLS, regression_recipe
from workbench.samples import Dataset

AnyPath = str | PathLike[str]

_OPTIONS = ("label", "sample", "group", "batch", "pattern", "sheet", "unit", "kind", "dataset",
            "encoding", "layout", "blank_groups", "as_property", "bit_depth", "scale")  # fmt: skip


def load_dataset(path: AnyPath, **options: Any) -> Dataset:
    """Read a folder, a table, a spectrum file or a project.

    `options` are the command line's data options, such as `label="grade"` or `unit="nm"`. Each
    input that cannot be used is named in a warning, and the others are read.
    """
    if unknown := set(options) - set(_OPTIONS):
        raise Problem(f"There is no option {min(unknown)}. Choose from {', '.join(_OPTIONS)}.")
    columns, scale = options.pop("as_property", ()), options.pop("scale", ())
    options["properties"] = [columns] if isinstance(columns, str) else columns
    try:
        checked = TypeAdapter(LoadOptions).validate_python(options)
    except ValidationError as error:
        fault = error.errors()[0]
        raise Problem(f"{fault['loc'][0]} cannot be {fault['input']!r}. {fault['msg']}.") from error
    loaded = load_samples([Path(path)], checked)
    dataset = loaded.dataset(checked.dataset or Path(path).resolve().name)
    if not dataset.samples:
        why = loaded.problems[0] if loaded.problems else "It holds no photos or spectra."
        raise Problem(f"No sample could be read from {dataset.name}. {why}")
    if mistake := splits_for_classes(dataset.samples):
        raise Problem(f"{mistake} Load each as a dataset of its own.")
    _warn_of(loaded.problems)
    return with_scale(dataset, scale)


def load_model(path: AnyPath) -> model_file.AnyModel:
    """Read a model file, and check that it still gives the answers that it was saved with."""
    return model_file.load_any_model(Path(path))


def train(
    data: Dataset,
    recipe: str = "auto",
    *,
    targets: str | Sequence[str] = (),
    put_back: Sequence[str] = (),
    settings: Mapping[str, Any] | None = None,
    published: bool = False,
    test: Dataset | None = None,
    folds: int | None = None,
    split: float | None = None,
    repeats: int | None = None,
    seed: int | None = None,
    hold_out: str | None = None,
) -> TrainingResult | NumericEvaluation:
    """Cross-validate a recipe and fit it to all of `data`, as `leafbench train` does.

    `targets` name the numeric properties to predict, instead of the label. `settings` are those of
    `--set`, and the other keywords are the options of the same names.
    """
    _require_datasets(data, test or data)
    if not (targets or put_back or recipe == PLS):
        chosen = preset(recipe, published).typed(settings or {})
        validation = validation_for(recipe, published, folds, split, repeats, seed, hold_out)
        trained = training.train(data, chosen, validation, test)
        _warn_of(trained.left_out)
        return trained
    if published:
        raise Problem("The papers' settings are for classes, and targets are numbers.")
    result = train_numbers(
        data,
        [targets] if isinstance(targets, str) else targets,
        regression_recipe(recipe, data.samples).typed(settings or {}),
        validation_for(recipe, False, folds, split, repeats, seed, hold_out),
        test,
        put_back,
    )
    _warn_of(result.left_out)
    return result


def evaluate(
    data: Dataset, recipe: str | model_file.AnyModel = "auto", **options: Any
) -> Evaluation | NumericEvaluation:
    """Score a recipe, with the keywords of `train`, or a saved model on labelled `data`."""
    _require_datasets(data)
    if not isinstance(recipe, Model | NumericModel):
        return train(data, recipe, **options)
    if options:
        raise Problem(f"A saved model is scored as it is, so it takes no {min(options)}.")
    scored = score_model(recipe, data) if isinstance(recipe, Model) else score_numbers(recipe, data)
    _warn_of(scored.left_out)
    return scored


def export_dataset(data: Dataset, path: AnyPath) -> None:
    """Write a CSV or XLSX table that `load_dataset` reads as the same samples."""
    _require_datasets(data)
    if altered := export_samples(data.samples, Path(path), scale=data.scale):
        warnings.warn(altered_note(altered), stacklevel=2)


def export_features(
    data: Dataset,
    recipe: str,
    path: AnyPath,
    *,
    settings: Mapping[str, Any] | None = None,
    published: bool = False,
) -> None:
    """Write a recipe's features of each sample as CSV or XLSX."""
    _require_datasets(data)
    chosen = preset(recipe, published).typed(settings or {})
    extraction = result_tables.measure_features(data.samples, chosen)
    result_tables.write_features(extraction, Path(path))
    _warn_of(extraction.left_out)


def export_verdicts(data: Dataset, model: model_file.AnyModel, path: AnyPath) -> None:
    """Grade each sample, and write the verdicts as CSV or XLSX."""
    _require_datasets(data)
    if not isinstance(model, Model | NumericModel):
        raise Problem(f"Pass what load_model returns, not a {type(model).__name__}.")
    graded = list(zip(data.samples, model.grade_all(data.samples), strict=True))
    result_tables.write_verdicts(graded, model.card.simulated, Path(path))


def export_predictions(result: Evaluation | NumericEvaluation, path: AnyPath) -> None:
    """Write the held-out predictions behind a score as CSV or XLSX."""
    if not isinstance(result, Evaluation | NumericEvaluation):
        raise Problem(f"Pass what train or evaluate returns, not a {type(result).__name__}.")
    result_tables.write_predictions(result, Path(path))


def compare(data: Dataset, models: Mapping[str, model_file.AnyModel]) -> ModelComparison:
    """Score models, given by name, on the samples that none was trained on, against the first."""
    _require_datasets(data)
    if not (
        isinstance(models, Mapping)
        and all(isinstance(each, Model | NumericModel) for each in models.values())
    ):
        raise Problem('Pass the models by name, as in {"old": load_model("old.leafmodel"), ...}.')
    comparison = compare_models(models, data)
    _warn_of(comparison.left_out)
    return comparison


def _warn_of(problems: Iterable[Problem]) -> None:
    for problem in problems:
        warnings.warn(str(problem), stacklevel=3)


def _require_datasets(*given: object) -> None:
    for each in given:
        if not isinstance(each, Dataset):
            raise Problem(f"Pass what load_dataset returns, not a {type(each).__name__}.")
