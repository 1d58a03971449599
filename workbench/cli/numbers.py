"""`--target`: what evaluate, train, score and update do with a model of numbers."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from instruments.errors import Problem
from workbench.bench.train.numeric.evaluation import score_numbers
from workbench.bench.train.numeric.harvest import NumericUpdate, update_numbers
from workbench.bench.train.numeric.training import train_numbers
from workbench.cli.data_options import load_measured
from workbench.cli.numeric_report import numeric_json, show_numeric_report
from workbench.cli.output import Output
from workbench.cli.recipe_options import fetch_weights, validation_of
from workbench.features.pretrained.weights import find_weights
from workbench.models.numeric_model import NumericModel
from workbench.recipes.presets import preset
from workbench.recipes.regression import PLS, regression_recipe


def add_put_back_option(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--put-back",
        action="append",
        default=[],
        metavar="SAMPLE",
        help="with --target, fit this gross spectral outlier after all; repeatable",
    )


def train(arguments: Namespace, output: Output, model_file: Path | None) -> None:
    if not arguments.target:
        raise Problem("Name the numeric columns to predict with --target.")
    if arguments.published or arguments.positive:
        raise Problem("--published and --positive are for classes, and --target is for numbers.")
    validation, targets = validation_of(arguments), arguments.target
    reading = preset("auto" if arguments.recipe == PLS else arguments.recipe)
    dataset, test = load_measured(arguments.data, arguments, reading, targets, output), None
    if arguments.test or arguments.test_dataset:
        path, name = arguments.test or arguments.data, arguments.test_dataset
        test = load_measured(path, arguments, reading, targets, output, second=name)
    recipe = regression_recipe(arguments.recipe, dataset.samples).typed(dict(arguments.set))
    if "pretrained" in recipe.features and find_weights() is None:
        fetch_weights(output)
    result = train_numbers(
        dataset, targets, recipe, validation, test, arguments.put_back, output.progress
    )
    output.fail(*result.left_out)
    if model_file:
        result.model.save(model_file, with_samples=arguments.with_samples)
        output.say(f"Saved the model as {model_file}.")
    show_numeric_report(numeric_json(result), output)


def score(model: NumericModel, arguments: Namespace, output: Output) -> None:
    card = model.card
    dataset = load_measured(arguments.data, arguments, card.recipe, card.names, output)
    evaluation = score_numbers(model, dataset, output.progress)
    output.fail(*evaluation.left_out)
    show_numeric_report(numeric_json(evaluation), output)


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
