"""`leafbench inspect`."""

from argparse import ArgumentParser, Namespace
from dataclasses import asdict
from pathlib import Path

from instruments.files.tables import TableOptions
from instruments.readings import Kind, Spectrum, Unit
from workbench.bench.collect.properties import Properties
from workbench.bench.collect.reading import FileContent, read_as_stored
from workbench.cli.data_options import add_spectrum_options, spectra_in
from workbench.cli.output import Json, Output, simulated_mark


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("files", type=Path, nargs="+", metavar="FILE", help="files or folders")
    add_spectrum_options(parser)


def run(arguments: Namespace, output: Output) -> None:
    unit, kind = Unit(arguments.unit), Kind(arguments.kind)

    def read(path: Path, options: TableOptions) -> FileContent:
        return read_as_stored(path, unit, kind, options)

    found = spectra_in(arguments, read, output)
    if output.as_json:
        output.json([_described(*each) for each in found])
    else:
        titles = ["Name", "Points", "From", "To", "Unit", "Kind", "Lowest", "Highest", "Instrument"]
        output.table([*titles, ""], (_summary(spectrum) for spectrum, _ in found))


def _described(spectrum: Spectrum, properties: Properties) -> Json:
    return {
        "name": spectrum.name,
        "x": spectrum.x.tolist(),
        "y": spectrum.y.tolist(),
        "x_unit": spectrum.x_unit,
        "y_kind": spectrum.y_kind,
        "instrument": spectrum.origin.instrument,
        "simulated": spectrum.origin.simulated,
        "columns": dict(spectrum.columns),
        "properties": {name: asdict(each) for name, each in properties.items()},
    }


def _summary(spectrum: Spectrum) -> list[object]:
    x, y, origin = spectrum.x, spectrum.y, spectrum.origin
    return [
        *(spectrum.name, len(x), x[0], x[-1], spectrum.x_unit, spectrum.y_kind),
        *(y.min(), y.max(), origin.instrument, simulated_mark(origin.simulated)),
    ]
