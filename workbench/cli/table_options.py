"""The options that also write a command's results as CSV or XLSX."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from instruments.errors import FileProblem
from workbench.bench.report.result_tables import write_predictions
from workbench.bench.train.evaluation import Evaluation
from workbench.bench.train.numeric.evaluation import NumericEvaluation
from workbench.cli.output import Output
from workbench.files import is_writable
from workbench.spreadsheets import require_table_suffix


def add_table_option(parser: ArgumentParser, option: str, content: str) -> None:
    help_text = f"also write {content} to this .csv or .xlsx file"
    parser.add_argument(option, dest="table", type=Path, metavar="FILE", help=help_text)


def add_predictions_option(parser: ArgumentParser) -> None:
    add_table_option(parser, "--predictions", "each held-out prediction")


def check_table(arguments: Namespace, *inputs: Path | None) -> None:
    """Refuse a table that cannot be written, or would replace data, before the work is done."""
    if (table := arguments.table) is None:
        return
    require_table_suffix(table)
    read = [each.resolve() for each in (*inputs, arguments.sheet) if each]
    if table.exists() and any(map(table.resolve().is_relative_to, read)):
        raise FileProblem(str(table), "is among the inputs. Choose another name or folder.")
    if not (table.parent.is_dir() and is_writable(table.parent)):
        raise FileProblem(str(table), "cannot be written: its folder is missing or read-only")


def save_predictions(
    evaluation: Evaluation | NumericEvaluation, arguments: Namespace, output: Output
) -> None:
    if arguments.table:
        write_predictions(evaluation, arguments.table)
        output.say(f"Wrote {arguments.table}.")
