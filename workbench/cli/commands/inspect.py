"""`leafbench inspect`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from instruments.conversion import stating
from instruments.files.reflectance import is_colour_file, read_reflectance
from instruments.files.spectra import read_spectra
from instruments.readings import Kind, Spectrum, Unit
from workbench.cli.data_options import add_spectrum_options, spectra_in
from workbench.cli.output import Json, Output, simulated_mark


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("files", type=Path, nargs="+", metavar="FILE", help="files or folders")
    add_spectrum_options(parser)


def run(arguments: Namespace, output: Output) -> None:
    unit, kind = Unit(arguments.unit), Kind(arguments.kind)

    def read(path: Path) -> list[Spectrum]:
        return read_reflectance(path, kind) if is_colour_file(path) else read_spectra(path)

    spectra = (stating(each, unit, kind) for each in spectra_in(arguments.files, read, output))
    if output.as_json:
        output.json([_described(spectrum) for spectrum in spectra])
    else:
        titles = ["Name", "Points", "From", "To", "Unit", "Kind", "Lowest", "Highest", "Instrument"]
        output.table([*titles, ""], map(_summary, spectra))


def _described(spectrum: Spectrum) -> Json:
    return {
        "name": spectrum.name,
        "x": spectrum.x.tolist(),
        "y": spectrum.y.tolist(),
        "x_unit": spectrum.x_unit,
        "y_kind": spectrum.y_kind,
        "instrument": spectrum.origin.instrument,
        "simulated": spectrum.origin.simulated,
        "columns": dict(spectrum.columns),
    }


def _summary(spectrum: Spectrum) -> list[object]:
    x, y, origin = spectrum.x, spectrum.y, spectrum.origin
    return [
        *(spectrum.name, len(x), x[0], x[-1], spectrum.x_unit, spectrum.y_kind),
        *(y.min(), y.max(), origin.instrument, simulated_mark(origin.simulated)),
    ]
