"""`--target`: what evaluate, train, score, update and drift do with a model of numbers."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from instruments.errors import Problem
from workbench.bench.train.numeric.evaluation import score_numbers
from workbench.bench.train.numeric.harvest import NumericUpdate, update_numbers
from workbench.bench.train.numeric.training import train_numbers
from workbench.bench.train.numeric.updating_study import NUMERIC_REPEATS, numeric_updating_study
from workbench.bench.train.updating_study import Pick, check_study
from workbench.cli.data_options import load_measured
from workbench.cli.numeric_report import numeric_json, show_numeric_report, show_numeric_study
from workbench.cli.output import Output
from workbench.cli.recipe_options import require_weights, validation_of
from workbench.cli.table_options import save_predictions
from workbench.models.numeric_model import NumericModel
from workbench.recipes.presets import preset
from workbench.recipes.regression import PLS, RegressionRecipe, regression_recipe
from workbench.samples import Dataset


def add_put_back_option(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--put-back",
        action="append",
        default=[],
        metavar="SAMPLE",
        help="with --target, fit this gross spectral outlier after all; repeatable",
    )


def train(arguments: Namespace, output: Output, model_file: Path | None) -> None:
    if arguments.positive:
        raise Problem("--positive is for classes, and --target is for numbers.")
    validation = validation_of(arguments)
    dataset, test = _load(arguments.data, arguments, output), None
    if arguments.test or arguments.test_dataset:
        test = _load(arguments.test or arguments.data, arguments, output, arguments.test_dataset)
    recipe = _recipe(dataset, arguments, output)
    result = train_numbers(
        dataset, arguments.target, recipe, validation, test, arguments.put_back, output.progress
    )
    output.fail(*result.left_out)
    if model_file:
        result.model.save(model_file, with_samples=arguments.with_samples)
        output.say(f"Saved the model as {model_file}.")
    show_numeric_report(numeric_json(result), output)
    save_predictions(result, arguments, output)


def score(model: NumericModel, arguments: Namespace, output: Output) -> None:
    card = model.card
    dataset = load_measured(arguments.data, arguments, card.recipe, card.names, output)
    evaluation = score_numbers(model, dataset, output.progress)
    output.fail(*evaluation.left_out)
    show_numeric_report(numeric_json(evaluation), output)
    save_predictions(evaluation, arguments, output)


def update(model: NumericModel, arguments: Namespace, output: Output) -> NumericUpdate:
    if arguments.scale_by_batch:
        raise Problem("--scale-by-batch would scale the numbers away. It is for classes only.")
    card = model.card
    new = load_measured(arguments.new, arguments, card.recipe, card.names, output)
    result = update_numbers(model, new, output.progress)
    output.fail(*result.left_out)
    old = {name: scores.model_dump() for name, scores in result.old_scores.items()}
    show_numeric_report(numeric_json(result) | {"old_model": {"targets": old}}, output)
    return result


def drift(arguments: Namespace, output: Output) -> None:
    if arguments.vary or arguments.scale_by_batch:
        raise Problem("--vary and --scale-by-batch are for classes, and --target is for numbers.")
    repeats = NUMERIC_REPEATS if arguments.repeats is None else arguments.repeats
    check_study(arguments.rates, repeats)
    old = _load(arguments.old, arguments, output)
    new = _load(arguments.new, arguments, output, arguments.new_dataset)
    recipe = _recipe(old, arguments, output)
    trained = train_numbers(old, arguments.target, recipe, progress=output.progress)
    pick: Pick = arguments.pick or "proposed"
    seed = validation_of(arguments).seed
    study = numeric_updating_study(
        trained.model, new, arguments.rates, repeats, pick, output.progress, seed
    )
    output.fail(*trained.left_out, *study.left_out)
    show_numeric_study(study, output)


def _load(path: Path, arguments: Namespace, output: Output, second: str | None = None) -> Dataset:
    if not arguments.target:
        raise Problem("Name the numeric columns to predict with --target.")
    if arguments.published:
        raise Problem("--published is for classes, and --target is for numbers.")
    reading = preset("auto" if arguments.recipe == PLS else arguments.recipe)
    return load_measured(path, arguments, reading, arguments.target, output, second)


def _recipe(dataset: Dataset, arguments: Namespace, output: Output) -> RegressionRecipe:
    recipe = regression_recipe(arguments.recipe, dataset.samples).typed(dict(arguments.set))
    require_weights(recipe, output)
    return recipe
