"""`leafbench lots`."""

from argparse import ArgumentParser, Namespace
from datetime import date
from pathlib import Path

from workbench.bench.grade.scanning import weight_text
from workbench.bench.report.lot_json import describe_lot
from workbench.bench.report.lot_summary import LotSummary
from workbench.bench.report.lot_tables import totals_table
from workbench.bench.report.totals import day_totals, list_lots
from workbench.cli.output import Output, simulated_mark
from workbench.project.project import Project

_TOTALS_KEYS = (
    *("supplier", "product", "outcome", "grade", "samples", "weight_kg", "value", "currency"),
    *("open", "simulated", "unpassed"),
)


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="PROJECT", help="a project's folder")
    either = parser.add_mutually_exclusive_group()
    either.add_argument(
        "--find",
        default="",
        metavar="TEXT",
        help="only lots with this in name, product or supplier",
    )
    either.add_argument(
        "--totals",
        type=date.fromisoformat,
        nargs="?",
        const=date.today(),
        metavar="YYYY-MM-DD",
        help="a day's totals by supplier and grade instead; by default today's",
    )


def run(arguments: Namespace, output: Output) -> None:
    with Project.open(arguments.folder, read_only=True) as project:
        if arguments.totals:
            _totals(project, arguments.totals, output)
            return
        lots = list_lots(project, arguments.find)
    if output.as_json:
        output.json(list(map(describe_lot, lots)))
    elif lots:
        titles = ("Lot", "Product", "Supplier", "Status", "Samples", "kg", "Grade", "Result")
        output.table((*titles, "Value", ""), map(_row, lots))
    else:
        output.say("There are no such lots.")


def _row(summary: LotSummary) -> list[object]:
    lot, standing = summary.lot, summary.standing
    doubts = ["(tie)"] * bool(summary.tied) + ["(provisional)"] * summary.provisional
    return [
        *(lot.name, lot.product, lot.details.supplier, lot.status, summary.total),
        *(weight_text(summary.weight_kg or None), " ".join([summary.grade, *doubts]).strip()),
        *(standing and standing.result, summary.value, simulated_mark(summary.simulated)),
    ]


def _totals(project: Project, day: date, output: Output) -> None:
    lines = day_totals(project, day)
    if output.as_json:
        rows = [{key: getattr(line, key) for key in _TOTALS_KEYS} for line in lines]
        output.json([row | {"value": _text(row["value"])} for row in rows])
    elif lines:
        titles, *cells = totals_table(lines)
        output.table(list(map(str, titles)), cells)
    else:
        output.say(f"Nothing was graded on {day}.")


def _text(value: object) -> str | None:
    return None if value is None else str(value)
