"""`leafbench train`."""

import tempfile
from argparse import ArgumentParser, Namespace
from pathlib import Path

from instruments.errors import FileProblem, Problem
from workbench.cli.commands import evaluate
from workbench.cli.output import Output
from workbench.models.model_file import SUFFIX, read_model


def configure(parser: ArgumentParser) -> None:
    evaluate.configure(parser)
    parser.add_argument(
        "--out", type=Path, required=True, metavar="MODEL", help=f"such as tea{SUFFIX}"
    )


def run(arguments: Namespace, output: Output) -> None:
    _require_writable(arguments.out)
    evaluate.run(arguments, output, arguments.out)


def _require_writable(target: Path) -> None:
    """Find out before the training, which may take minutes."""
    try:
        tempfile.TemporaryFile(dir=target.parent).close()
        if target.exists() and (not target.is_file() or target.stat().st_size):
            _require_model(target)
    except OSError as error:
        raise FileProblem(str(target), f"cannot be written: {error.strerror}") from error


def _require_model(target: Path) -> None:
    refusal = FileProblem(
        str(target), "is there already and is not a model. Choose another name for --out."
    )
    if not target.is_file():
        raise refusal
    try:
        read_model(target)
    except Problem as problem:
        raise refusal from problem
