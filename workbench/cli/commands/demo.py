"""`leafbench demo`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from workbench.cli.output import Output


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--into", type=Path, metavar="FOLDER", help="only build the project, in a new folder"
    )


def run(arguments: Namespace, output: Output) -> None:
    if arguments.into is None:
        from workbench.ui import app

        output.failed = bool(app.run(demo=True))
        return
    from workbench.bench.demo import build_demo

    build_demo(arguments.into, output.progress)
    if output.as_json:
        output.json({"project": str(arguments.into)})
    else:
        output.line(f"The demo project is in {arguments.into}.")
