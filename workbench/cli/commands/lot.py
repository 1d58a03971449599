"""`leafbench lot`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from workbench.bench.record import close_lot, reopen_lot, void_lot
from workbench.bench.report.lot_json import describe_lot
from workbench.bench.report.lot_summary import summarise
from workbench.cli.output import Output
from workbench.cli.record_options import add_signing_options, deliver_lots, find_lot, signature
from workbench.project.acts import Act
from workbench.project.cells import required
from workbench.project.project import Project

_ACTS = {"close": Act.CLOSE_LOT, "reopen": Act.REOPEN_LOT, "void": Act.VOID_LOT}


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("act", choices=_ACTS, help="what to do")
    parser.add_argument("folder", type=Path, metavar="PROJECT", help="a project's folder")
    parser.add_argument("--lot", required=True, metavar="NAME", help="the lot")
    parser.add_argument("--product", default="", help="where several have a lot of that name")
    parser.add_argument("--reason", default="", help="needed to reopen or void")
    parser.add_argument(
        "--new-terms", action="store_true", help="reopen under today's specification and prices"
    )
    add_signing_options(parser)


def run(arguments: Namespace, output: Output) -> None:
    act = _ACTS[arguments.act]
    required(arguments.operator, "your name with --operator")
    with Project.open(arguments.folder) as project:
        lot = find_lot(project, arguments.lot, arguments.product)
        by = signature(project, act, arguments)
        if act is Act.CLOSE_LOT:
            lot = close_lot(project, lot.id, by, arguments.reason)
        elif act is Act.REOPEN_LOT:
            lot = reopen_lot(project, lot.id, arguments.reason, by, arguments.new_terms)
        else:
            lot = void_lot(project, lot.id, arguments.reason, by)
        summary = summarise(project, lot)
        deliver_lots(project, output)
    if output.as_json:
        output.json(describe_lot(summary))
    else:
        result = f" Result: {summary.standing.result}." if summary.standing else ""
        if summary.provisional:
            result += " It is provisional: some samples wait for a grade or a weight."
        output.line(f"The lot “{lot.name}” is {lot.status}.{result}")
