"""`leafbench export`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from datetime import date
from pathlib import Path

from instruments.errors import FileProblem, Problem
from workbench.bench.report.dataset_tables import altered_note, export_samples
from workbench.bench.report.lot_json import write_lot_json
from workbench.bench.report.lot_record import LotRecord, graded_samples, lot_record
from workbench.bench.report.lot_tables import write_lot_csv, write_lot_xlsx, write_search
from workbench.cli.output import Output
from workbench.cli.record_options import find_lot
from workbench.project.entries import Search
from workbench.project.project import Project
from workbench.samples import Sample


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="PROJECT", help="a project's folder")
    what = parser.add_mutually_exclusive_group(required=True)
    what.add_argument("--lot", metavar="NAME", help="a lot, as .csv, .xlsx, .json or .pdf")
    what.add_argument("--dataset", metavar="NAME", help="a dataset, as .csv or .xlsx")
    what.add_argument(
        "--day",
        type=date.fromisoformat,
        metavar="YYYY-MM-DD",
        help="all samples of a day, as .csv or .xlsx",
    )
    parser.add_argument("--product", default="", help="where several have a lot of that name")
    parser.add_argument(
        "--as",
        dest="form",
        choices=("certificate", "tickets", "readings"),
        help="a lot's certificate or bale tickets (.pdf), or its readings as a dataset",
    )
    parser.add_argument("--out", type=Path, required=True, metavar="FILE", help="the file to write")


def run(arguments: Namespace, output: Output) -> None:
    path = arguments.out
    samples: Sequence[Sample] | None = None
    scale: Sequence[str] = ()
    if arguments.form and arguments.lot is None:
        raise Problem("--as goes with --lot.")
    with Project.open(arguments.folder, read_only=True) as project:
        if arguments.dataset is not None:
            dataset = project.datasets.get(arguments.dataset).load(output.progress)
            samples, scale = dataset.samples, dataset.scale
        elif arguments.day:
            days = Search(first_day=arguments.day, last_day=arguments.day)
            count = write_search(project, days, path, output.progress)
        else:
            lot = find_lot(project, arguments.lot, arguments.product)
            if arguments.form == "readings":
                samples = graded_samples(project, lot.id)
            else:
                record = lot_record(project, lot.id)
                _write_lot(record, path, arguments.form)
                count = len(record.entries)
        if samples is not None:
            count = len(samples)
            if altered := export_samples(samples, path, output.progress, scale):
                output.say(altered_note(altered))
    if output.as_json:
        output.json({"file": str(path), "samples": count})
    else:
        output.say(f"Wrote {path}. Samples: {count}.")


def _write_lot(record: LotRecord, path: Path, form: str | None) -> None:
    writers = {".csv": write_lot_csv, ".xlsx": write_lot_xlsx, ".json": write_lot_json}
    suffix = path.suffix.lower()
    if suffix == ".pdf":
        from workbench.ui.reports.lot_documents import write_without_window

        write_without_window(record, path, form or "report")
    elif suffix in writers and not form:
        writers[suffix](record, path)
    else:
        raise FileProblem(path.name, f"must end in {'' if form else '.csv, .xlsx, .json or '}.pdf")
