"""`leafbench grade`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from instruments.errors import FileProblem
from instruments.readings import Kind, Unit
from workbench.bench.collect.loading import Loaded
from workbench.cli.data_options import add_data_options, load_inputs
from workbench.cli.model_options import add_model_argument, model_of
from workbench.cli.output import Json, Output, simulated_mark
from workbench.recipes.input_spec import InputSpec
from workbench.verdicts import Cause, Status, Verdict


def configure(parser: ArgumentParser) -> None:
    add_model_argument(parser)
    parser.add_argument(
        "inputs", type=Path, nargs="+", metavar="INPUT", help="files, folders or tables"
    )
    add_data_options(parser)


def run(arguments: Namespace, output: Output) -> None:
    model = model_of(arguments)
    loaded = load_inputs(arguments.inputs, arguments, model.card.best_recipe, output)
    verdicts = model.grade_all(loaded.samples, output.progress)
    rows = [
        _described(sample.name, verdict, sample.simulated or model.card.simulated)
        for sample, verdict in zip(loaded.samples, verdicts, strict=True)
    ]
    for problem in loaded.problems:
        unread = Verdict(Status.REFUSED, cause=Cause.UNREADABLE, detail=str(problem))
        rows.append(_described(problem.name, unread, model.card.simulated))
    for row in rows:
        if row["status"] is Status.REFUSED:
            output.fail(FileProblem(row["name"], row["detail"].removeprefix(f"{row['name']}: ")))
    if output.failed:
        _advise(loaded, model.card.expects, output)
    if output.as_json:
        output.json(rows)
    else:
        output.table(["Name", "Status", "Grade", "Probability", "", "Why"], map(_summary, rows))


def _advise(loaded: Loaded, expects: InputSpec, output: Output) -> None:
    if loaded.unit_unstated and expects.x_unit is not Unit.UNKNOWN:
        output.say("Where a file does not state its unit, give it with --unit.")
    if loaded.kind_unstated and expects.y_kind is not Kind.UNKNOWN:
        output.say("Where a file does not state its kind, give it with --kind.")


def _described(name: str, verdict: Verdict, simulated: bool) -> Json:
    return {
        "name": name,
        "status": verdict.status,
        "grade": verdict.grade or None,
        "probabilities": dict(verdict.probabilities),
        "runner_up": verdict.runner_up or None,
        "distance": verdict.distance,
        "cause": verdict.cause,
        "detail": verdict.detail,
        "simulated": simulated,
    }


def _summary(row: Json) -> list[object]:
    # An identity model has one class, whose probability says nothing.
    chance = row["probabilities"][row["grade"]] if row["runner_up"] else None
    mark = simulated_mark(row["simulated"])
    return [row["name"], row["status"], row["grade"], chance, mark, row["detail"]]
