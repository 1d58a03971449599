"""`leafbench train`."""

from argparse import ArgumentParser, Namespace

from workbench.cli.commands import evaluate
from workbench.cli.model_options import add_out_option, require_writable
from workbench.cli.output import Output


def configure(parser: ArgumentParser) -> None:
    evaluate.configure(parser)
    add_out_option(parser)


def run(arguments: Namespace, output: Output) -> None:
    require_writable(arguments.out)
    evaluate.run(arguments, output, arguments.out)
