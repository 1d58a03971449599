"""The `leafbench` command. Alone it opens the window, so it imports next to nothing until asked."""

import argparse
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from instruments.errors import Problem
from workbench import __version__
from workbench.cli.output import Output

COMMANDS = {
    "demo": "open a ready project on simulated instruments",
    "inspect": "read spectrum files",
    "colour": "turn reflectance into colour coordinates",
    "features": "compute a recipe's features",
    "evaluate": "cross-validate a recipe, or score it on a second set",
    "train": "train a model and save it",
    "grade": "grade files, folders or tables with a model",
    "measure": "measure the leaf or the grains in photos",
    "mat": "write a mat that gives photos their scale, as a PDF",
    "calibrate": "check the scale and the colour chart of photos",
    "score": "score a saved model on labelled data, or compare several",
    "update": "carry a model into a new harvest, with a few of its labels",
    "transfer": "carry a model to a second instrument, with samples scanned on both",
    "propose": "choose the samples to send to the laboratory",
    "compare": "rank a recipe's variants, as the papers do",
    "drift": "study how many of a new harvest's labels a model needs",
    "lots": "list a project's lots, or a day's totals",
    "lot": "close, reopen or void a lot",
    "export": "write a lot, a day or a dataset to a file",
    "merge": "merge benches' closed lots into an office's project",
    "recipes": "list the recipes and their settings",
    "weights": "download or install the pretrained network's weights",
    "connection": "try each command of a serial instrument, and save the bytes exchanged",
    "selftest": "prove that this installation works",
}
"""Each is a module of `commands`, with `configure(parser)` and `run(arguments, output)`."""

_FAILED, _INTERRUPTED, _PIPE_CLOSED = 1, 130, 141


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command line, and give the exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    output = Output()
    try:
        _run(sys.argv[1:] if argv is None else argv, output)
    except Problem as problem:
        output.fail(problem)
    except KeyboardInterrupt:
        output.say("Stopped.")
        return _INTERRUPTED
    except BrokenPipeError:
        # Python would try the flush again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _PIPE_CLOSED
    except OSError as error:
        output.fail(Problem(f"{error.filename or 'The output'}: {error.strerror}."))
    return _FAILED if output.failed else 0


def _run(words: Sequence[str], output: Output) -> None:
    parser = _parser(words)
    arguments = parser.parse_args(words)
    if arguments.command is None:
        gc.disable()  # Collecting slows the imports, and the window then does it on a timer.
        from workbench.ui.app import run

        output.failed = bool(run(arguments.project))
    elif arguments.project:
        parser.error("--project opens the window; give a command its project as DATA")
    else:
        output.as_json = arguments.json
        with output:
            arguments.run(arguments, output)


def _parser(words: Sequence[str]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="leafbench",
        description="Grade tobacco, tea and grain from spectra and photos. "
        "With no command, the window opens.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"Leafbench {__version__}")
    parser.add_argument("--project", type=Path, metavar="FOLDER", help="the project to open")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", title="commands")
    for name, summary in COMMANDS.items():
        description = f"{summary[0].upper()}{summary[1:]}."
        own = commands.add_parser(name, help=summary, description=description, allow_abbrev=False)
        if name in words:
            command = import_module(f"workbench.cli.commands.{name}")
            own.add_argument("--json", action="store_true", help="write the results as JSON")
            own.set_defaults(run=command.run)
            command.configure(own)
    return parser
