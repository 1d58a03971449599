"""`leafbench transfer`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

import numpy as np

from instruments.errors import Problem
from workbench.bench.train.transfer.cross_validation import Trial
from workbench.bench.train.transfer.result import TransferResult
from workbench.bench.train.transfer.training import transfer_model
from workbench.cli.data_options import add_data_options, load_measured
from workbench.cli.model_options import (
    add_model_argument,
    add_out_option,
    model_of,
    require_writable,
)
from workbench.cli.output import Json, Output
from workbench.models.numeric_model import NumericModel


def configure(parser: ArgumentParser) -> None:
    add_model_argument(parser)
    for which, meaning in (
        ("first", "10 to 30 samples, scanned on the model's own instrument"),
        ("second", "the same samples under the same names, scanned on the other"),
    ):
        parser.add_argument(f"--{which}", type=Path, required=True, metavar="DATA", help=meaning)
        parser.add_argument(
            f"--{which}-dataset", default="", metavar="NAME", help=f"where --{which} is a project"
        )
    add_out_option(parser)
    add_data_options(parser)


def run(arguments: Namespace, output: Output) -> None:
    require_writable(arguments.out)
    model = model_of(arguments)
    if arguments.out.exists() and arguments.out.samefile(arguments.model):
        raise Problem("The first instrument still needs that model. Choose another name for --out.")
    first, second = (
        load_measured(
            path, arguments, model.card.best_recipe, (), output, name or arguments.dataset
        )
        for path, name in (
            (arguments.first, arguments.first_dataset),
            (arguments.second, arguments.second_dataset),
        )
    )
    result = transfer_model(model, first, second, output.progress)
    output.fail(*result.pairs.left_out)
    if output.as_json:
        output.json(_json(result))
    else:
        _show(result, output)
    if result.model.why_nothing_is_graded:
        raise Problem(f"Nothing is saved. {result.finding}")
    result.model.save(arguments.out, with_samples=arguments.with_samples)
    output.say(f"Saved the model as {arguments.out}.")


def _json(result: TransferResult) -> Json:
    model, before, after = result.model, result.before, result.after
    report = {
        "method": result.method,
        "samples": len(result.first),
        "error_before": _error(before),
        "error_after": _error(after),
        "before": _trial_json(result, before),
        "after": _trial_json(result, after),
        "tried": [_trial_json(result, each) for each in result.tried],
        "serials": model.card.expects.channels[result.pairs.channel].serials,
        "simulated": model.card.simulated,
        "finding": result.finding,
        "notes": result.notes,
    }
    if isinstance(model, NumericModel):
        sound = (each for each in model.card.targets if each.heading in result.answers)
        report["targets"] = {
            each.name: {"error_before": old, "error_after": new, "margin": each.margin}
            for each, old, new in zip(sound, before.errors, after.errors, strict=True)
        }
    return report


def _error(trial: Trial) -> float:
    """One answer keeps its unit. Several targets are pooled in multiples of their RMSECV."""
    return float(trial.errors[0] if len(trial.errors) == 1 else np.sqrt(trial.losses.mean()))


def _trial_json(result: TransferResult, trial: Trial) -> Json:
    report = {
        **trial.candidate._asdict(),
        "error": _error(trial),
        "unfamiliar": float(trial.unfamiliar.mean()),
    }
    if not isinstance(result.model, NumericModel):
        report["changed_grades"] = result.changed_grades(trial)
    return report


def _show(result: TransferResult, output: Output) -> None:
    output.line(result.finding)
    output.section(result.caption, result.titles, result.rows)
    output.line()
    for line in (*result.consequences, *result.notes):
        output.line(line)
