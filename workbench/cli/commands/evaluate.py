"""`leafbench evaluate`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from instruments.errors import Problem
from workbench.bench.collect.labelling import class_key
from workbench.bench.train.training import train
from workbench.cli.output import Output
from workbench.cli.recipe_options import add_study_options, datasets_of, plan_of, recipe_of
from workbench.cli.study_report import print_study, study_json
from workbench.models.model_file import save_model
from workbench.samples import Dataset


def configure(parser: ArgumentParser) -> None:
    add_study_options(parser, default_recipe="auto")
    parser.add_argument(
        "--positive",
        default="",
        metavar="CLASS",
        help="the class for sensitivity, specificity and F1 (default: each in turn)",
    )


def run(arguments: Namespace, output: Output, model_file: Path | None = None) -> None:
    plan, recipe = plan_of(arguments), recipe_of(arguments, output)
    dataset, test = datasets_of(arguments, recipe, output)
    positive = arguments.positive and _class_named(arguments.positive, test or dataset)
    study = train(dataset, recipe, plan, test, output.progress)
    output.fail(*study.left_out)
    if model_file:
        save_model(study.model, model_file)
        output.say(f"Saved the model as {model_file}.")
    report = study_json(study, positive)
    if output.as_json:
        output.json(report)
    else:
        print_study(report, output)


def _class_named(name: str, dataset: Dataset) -> str:
    for label in dataset.balance:
        if class_key(label) == class_key(name):
            return label
    raise Problem(f"{dataset.name} has no class {name}. It has {', '.join(dataset.balance)}.")
