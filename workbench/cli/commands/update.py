"""`leafbench update`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from instruments.errors import Problem
from workbench.bench.train.harvest import measure_drift, update_model
from workbench.cli import numbers
from workbench.cli.data_options import add_data_options, load_dataset
from workbench.cli.model_options import (
    add_model_argument,
    add_out_option,
    model_of,
    require_writable,
)
from workbench.cli.output import Output
from workbench.cli.training_report import evaluation_json, scores_json, show_report
from workbench.models.model import Model
from workbench.models.model_file import AnyModel


def configure(parser: ArgumentParser) -> None:
    add_model_argument(parser)
    parser.add_argument(
        "new", type=Path, metavar="NEW", help="the new harvest, of which some samples have a label"
    )
    add_out_option(parser)
    parser.add_argument(
        "--scale-by-batch", action="store_true", help="scale each year of spectra by itself"
    )
    add_data_options(parser)


def run(arguments: Namespace, output: Output) -> None:
    require_writable(arguments.out)
    model = model_of(arguments)
    in_place = arguments.out.exists() and arguments.out.samefile(arguments.model)
    if in_place and arguments.target:
        raise Problem("--target drops the model's other numbers. Choose another name for --out.")
    updated: AnyModel
    if isinstance(model, Model):
        updated = _update_classes(model, arguments, output)
    else:
        updated = numbers.update(model, arguments, output).model
    if in_place and updated.why_nothing_is_graded:
        raise Problem(
            f"{arguments.out} is left as it was, since the update would grade nothing. "
            "To keep the update, choose another name for --out."
        )
    updated.save(arguments.out, with_samples=arguments.with_samples)
    output.say(f"Saved the model as {arguments.out}.")


def _update_classes(model: Model, arguments: Namespace, output: Output) -> Model:
    new = load_dataset(arguments.new, arguments, model.card.best_recipe, output)
    drift = measure_drift(model, new, output.progress)
    output.fail(*drift.left_out)
    labels = {sample.id: sample.label for sample in drift.samples}
    update = update_model(drift, labels, arguments.scale_by_batch, output.progress)
    show_report(evaluation_json(update) | {"old_model": scores_json(update.old_scores)}, output)
    return update.model
