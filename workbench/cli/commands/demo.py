"""`leafbench demo`."""

import shutil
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
    _build_whole_or_not_at_all(arguments.into, output)
    if output.as_json:
        output.json({"project": str(arguments.into)})
    else:
        output.line(f"The demo project is in {arguments.into}.")


def _build_whole_or_not_at_all(folder: Path, output: Output) -> None:
    from workbench.bench.demo import build_demo
    from workbench.project.project import require_vacant

    require_vacant(folder)
    was_there, hidden = folder.exists(), set(folder.glob("*"))
    try:
        build_demo(folder, output.progress)
    except BaseException:
        for path in set(folder.glob("*")) - hidden if was_there else {folder}:
            if path.is_dir():
                shutil.rmtree(path, ignore_errors=True)
            else:
                path.unlink(missing_ok=True)
        raise
