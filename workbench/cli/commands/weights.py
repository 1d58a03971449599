"""`leafbench weights`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from instruments.errors import FileProblem
from workbench.cli.output import Output
from workbench.cli.recipe_options import fetch_weights
from workbench.features.pretrained.weights import (
    WEIGHTS_FILE,
    WEIGHTS_NAME,
    find_weights,
    install_weights,
    read_weights,
)


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--from",
        dest="folder",
        type=Path,
        metavar="FOLDER",
        help=f"copy {WEIGHTS_FILE} from here, in place of downloading it",
    )


def run(arguments: Namespace, output: Output) -> None:
    if arguments.folder:
        file = install_weights(arguments.folder)
    else:
        file = _intact_weights(output) or fetch_weights(output)
    if output.as_json:
        output.json({"name": WEIGHTS_NAME, "file": str(file)})
    else:
        output.line(f"The weights of {WEIGHTS_NAME} are in {file}.")


def _intact_weights(output: Output) -> Path | None:
    if file := find_weights():
        try:
            read_weights(file)
        except FileProblem as problem:
            output.say(str(problem))
            return None
    return file
