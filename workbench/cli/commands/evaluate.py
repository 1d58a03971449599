"""`leafbench evaluate`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from instruments.errors import Problem
from workbench.bench.text_keys import class_key
from workbench.bench.train.training import train
from workbench.cli import injury, numbers
from workbench.cli.data_options import add_target_option
from workbench.cli.output import Output
from workbench.cli.recipe_options import add_study_options, datasets_of, recipe_of, validation_of
from workbench.cli.table_options import add_predictions_option, check_table, save_predictions
from workbench.cli.training_report import show_report, training_json
from workbench.models.injury import RECIPE as INJURY
from workbench.recipes.regression import PLS
from workbench.samples import Dataset


def configure(parser: ArgumentParser) -> None:
    add_study_options(parser, "auto", PLS, INJURY)
    add_target_option(parser, "the numeric columns to predict, instead of a class")
    numbers.add_put_back_option(parser)
    add_predictions_option(parser)
    parser.add_argument(
        "--positive",
        default="",
        metavar="CLASS",
        help="the class for sensitivity, specificity and F1 (default: each in turn)",
    )


def run(arguments: Namespace, output: Output, model_file: Path | None = None) -> None:
    check_table(arguments, arguments.data, arguments.test)
    if arguments.target or arguments.put_back or arguments.recipe == PLS:
        numbers.train(arguments, output, model_file)
        return
    if arguments.recipe == INJURY:
        if arguments.table:
            raise Problem("An injury model predicts pixels, so it has no --predictions.")
        injury.run(arguments, output, model_file)
        return
    validation, recipe = validation_of(arguments), recipe_of(arguments, output)
    dataset, test = datasets_of(arguments, recipe, output)
    positive = arguments.positive and _class_named(arguments.positive, test or dataset)
    result = train(dataset, recipe, validation, test, output.progress)
    output.fail(*result.left_out)
    if model_file:
        result.model.save(model_file, with_samples=arguments.with_samples)
        output.say(f"Saved the model as {model_file}.")
    show_report(training_json(result, positive), output)
    save_predictions(result, arguments, output)


def _class_named(name: str, dataset: Dataset) -> str:
    for label in dataset.balance:
        if class_key(label) == class_key(name):
            return label
    raise Problem(f"{dataset.name} has no class {name}. It has {', '.join(dataset.balance)}.")
