"""`leafbench grade`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from instruments.errors import FileProblem, Problem
from instruments.readings import Kind, Unit
from workbench.bench.collect.columns import NAME
from workbench.bench.collect.loading import Loaded
from workbench.bench.report.result_tables import write_verdicts
from workbench.cli.data_options import add_data_options, load_inputs
from workbench.cli.model_options import add_model_argument, model_of
from workbench.cli.output import Json, Output, simulated_mark
from workbench.cli.record_options import add_operator_option
from workbench.cli.table_options import add_table_option, check_table
from workbench.models.model_file import SUFFIX, AnyModel
from workbench.project.errors import ProjectProblem
from workbench.project.project import Project
from workbench.recipes.input_spec import InputSpec
from workbench.samples import Sample
from workbench.station import Station
from workbench.verdicts import Cause, Estimate, Status, Verdict


def configure(parser: ArgumentParser) -> None:
    add_model_argument(parser)
    inputs = parser.add_argument(
        "inputs", type=Path, nargs="+", default=[], metavar="INPUT", help="files, folders or tables"
    )
    # With --project, the first input stands in MODEL's place. "*" would not wait past an option.
    inputs.required = False
    add_table_option(parser, "--out", "the verdicts")
    options = parser.add_argument_group("into a lot, by the product's scheme and no MODEL")
    options.add_argument("--project", dest="into", type=Path, metavar="FOLDER", help="the project")
    options.add_argument("--product", default="", metavar="NAME", help="the product")
    options.add_argument("--lot", default="", metavar="NAME", help="an open lot, or a new one")
    add_operator_option(options)
    add_data_options(parser)


def run(arguments: Namespace, output: Output) -> None:
    check_table(arguments, arguments.model, *arguments.inputs)
    for_the_record = (arguments.into, arguments.product, arguments.lot, arguments.operator)
    if any(for_the_record):
        if not all(for_the_record) or arguments.set or arguments.target:
            raise Problem(
                "Grading into a lot takes --project, --product, --lot and --operator, "
                "and no --set or --target."
            )
        _into_lot(arguments, output)
        return
    if not arguments.inputs:
        raise Problem("Name a model file and then what to grade, or give --project.")
    model = model_of(arguments)
    loaded = load_inputs(arguments.inputs, arguments, model.card.best_recipe.needs, output)
    verdicts = model.grade_all(loaded.samples, output.progress)
    _report([model], loaded, verdicts, arguments.table, output)


def _into_lot(arguments: Namespace, output: Output) -> None:
    from workbench.bench.grade_files import BALE, grade_once, session_for

    inputs = [arguments.model, *arguments.inputs]
    if inputs[0].suffix.lower() == SUFFIX:
        raise Problem("A lot is graded by its product's scheme or model. Name no model file.")
    with Project.open(arguments.into) as project:
        illuminant = Station().settings.illuminant
        session = session_for(project, arguments.product, arguments.operator, illuminant)
        scheme = session.scheme
        assert scheme
        loaded = load_inputs(inputs, arguments, scheme.needs, output)
        if loaded.samples:
            session = replace(session, lot=project.lots.start(arguments.lot, session.product))
        named_by_bale = BALE in loaded.columns and loaded.columns[BALE].role == NAME
        verdicts, known, unweighed = [], 0, 0
        for done, sample in enumerate(loaded.samples, 1):
            try:
                entry, is_new = grade_once(session, sample, sample.name if named_by_bale else "")
            except ProjectProblem:
                raise
            except Problem as problem:
                verdicts.append(
                    Verdict(Status.REFUSED, cause=Cause.WRONG_INPUT, detail=str(problem))
                )
            else:
                verdicts.append(entry.verdict)
                known += not is_new
                unweighed += session.terms.needs_weights and not entry.details.weight_kg
            output.progress(done, len(loaded.samples), "Grading")
    if unweighed:
        output.say(f"Without a weight: {unweighed} of the samples. Its column is “weight”, in kg.")
    if known:
        output.say(f"In the lot already, and not added again: {known} of the samples.")
    _report(scheme.sample_models, loaded, verdicts, arguments.table, output, scheme.simulated)


def _report(
    models: Sequence[AnyModel],
    loaded: Loaded,
    verdicts: Sequence[Verdict],
    table: Path | None,
    output: Output,
    simulated: bool = False,
) -> None:
    simulated = simulated or any(model.card.simulated for model in models)
    graded = list(zip(loaded.samples, verdicts, strict=True))
    for problem in loaded.problems:
        unread = Verdict(Status.REFUSED, cause=Cause.UNREADABLE, detail=str(problem))
        graded.append((Sample(problem.name, ()), unread))
    rows = [_described(each.name, verdict, each.simulated or simulated) for each, verdict in graded]
    for row in rows:
        if row["status"] is Status.REFUSED:
            output.fail(FileProblem(row["name"], row["detail"].removeprefix(f"{row['name']}: ")))
    if output.failed and models:
        _advise(loaded, models[0].card.expects, output)
    names = list(dict.fromkeys(name for row in rows for name in row["values"]))
    if output.as_json:
        output.json(rows)
    elif names:
        columns = ["name", "status", *(["grade"] if any(row["grade"] for row in rows) else [])]
        heading = [*map(str.capitalize, columns), *names, "", "Why"]
        output.table(heading, ([*map(row.get, columns), *_numbers(row, names)] for row in rows))
    else:
        output.table(["Name", "Status", "Grade", "Probability", "", "Why"], map(_summary, rows))
    if table:
        write_verdicts(graded, simulated, table)
        output.say(f"Wrote {table}.")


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
        "values": {target: each.published() for target, each in verdict.values.items()},
        "runner_up": verdict.runner_up or None,
        "distance": verdict.distance,
        "cause": verdict.cause,
        "detail": verdict.detail,
        "simulated": simulated,
    }


def _summary(row: Json) -> list[object]:
    # An identity model has one class, whose probability says nothing.
    chance = row["probabilities"].get(row["grade"]) if row["runner_up"] else None
    mark = simulated_mark(row["simulated"])
    return [row["name"], row["status"], row["grade"], chance, mark, row["detail"]]


def _numbers(row: Json, targets: Sequence[str]) -> list[object]:
    values = (row["values"].get(each) for each in targets)
    cells = (_cell(Estimate(**each)) if each else "-" for each in values)
    return [*cells, simulated_mark(row["simulated"]), row["detail"]]


def _cell(estimate: Estimate) -> str:
    return str(estimate) or (estimate.status if estimate.status is Status.UNFAMILIAR else "-")
