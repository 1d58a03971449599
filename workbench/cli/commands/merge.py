"""`leafbench merge`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from instruments.errors import Problem
from workbench.bench.merging import merge_lots
from workbench.cli.output import Output
from workbench.cli.record_options import add_operator_option, deliver_lots
from workbench.project.acts import Signature
from workbench.project.project import Project, is_project


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("office", type=Path, metavar="OFFICE", help="a project, or an empty folder")
    parser.add_argument(
        "benches", type=Path, nargs="+", metavar="BENCH", help="benches' projects or backups"
    )
    add_operator_option(parser)


def run(arguments: Namespace, output: Output) -> None:
    rows, folder = [], arguments.office
    with Project.open(folder) if is_project(folder) else Project.create(folder) as office:
        for bench in arguments.benches:
            try:
                report = merge_lots(office, bench, Signature(arguments.operator), output.progress)
            except Problem as problem:
                output.fail(problem)
                continue
            output.fail(*report.failed)
            lots = {key: getattr(report, key) for key in ("added", "updated", "unchanged")}
            rows.append((str(bench), lots))
        deliver_lots(office, output)
    if output.as_json:
        output.json([{"name": name, **lots} for name, lots in rows])
    else:
        counts = ([name, *map(len, lots.values())] for name, lots in rows)
        output.table(["Bench", "New lots", "Updated", "Unchanged"], counts)
