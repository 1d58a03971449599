"""`leafbench colour`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from instruments.errors import FileProblem, Problem
from instruments.files.tables import TableOptions
from instruments.readings import Kind
from workbench.bench.collect.reading import FileContent, read_colour
from workbench.cli.data_options import add_kind_option, add_table_options, spectra_in
from workbench.cli.output import Json, Output, simulated_mark
from workbench.features.colour import COORDINATES, ILLUMINANTS, OBSERVERS, colour_coordinates


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("files", type=Path, nargs="+", metavar="FILE", help="files or folders")
    parser.add_argument(
        "--illuminant", type=str.upper, choices=ILLUMINANTS, default="F7", help="default: F7"
    )
    parser.add_argument(
        "--observer", type=int, choices=OBSERVERS, default=2, help="in degrees (default: 2)"
    )
    add_kind_option(parser)
    add_table_options(parser)


def run(arguments: Namespace, output: Output) -> None:
    def read(path: Path, options: TableOptions) -> FileContent:
        return read_colour(path, Kind(arguments.kind), options)

    colours: list[Json] = []
    for spectrum, _ in spectra_in(arguments, read, output):
        try:
            values = colour_coordinates(
                spectrum.x, spectrum.y, arguments.illuminant, arguments.observer
            )
        except Problem as problem:
            output.fail(FileProblem(spectrum.name, str(problem)))
            continue
        coordinates = dict(zip(COORDINATES, values.tolist(), strict=True))
        colours.append(
            {"name": spectrum.name, **coordinates, "simulated": spectrum.origin.simulated}
        )
    if output.as_json:
        output.json(colours)
    else:
        rows = (
            [each["name"], *(each[key] for key in COORDINATES), simulated_mark(each["simulated"])]
            for each in colours
        )
        output.table(["Name", *COORDINATES, ""], rows, places=4)
