"""`leafbench propose`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from workbench.bench.train.numeric.proposal import propose_for_laboratory
from workbench.bench.train.numeric.references import target_names
from workbench.cli.data_options import DATA_HELP, add_data_options, add_target_option, load_measured
from workbench.cli.output import Output
from workbench.recipes.presets import preset


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("data", type=Path, metavar="DATA", help=DATA_HELP)
    parser.add_argument("--count", type=int, default=20, metavar="N", help="default: %(default)s")
    add_target_option(parser, "pass over the samples that have these values already")
    add_data_options(parser)


def run(arguments: Namespace, output: Output) -> None:
    dataset = load_measured(arguments.data, arguments, preset("auto"), arguments.target, output)
    targets = target_names(dataset, arguments.target)
    samples = propose_for_laboratory(dataset, arguments.count, targets, output.progress)
    if output.as_json:
        output.json([{"name": each.name} for each in samples])
    else:
        output.table(["Priority", "Sample"], enumerate((each.name for each in samples), 1))
