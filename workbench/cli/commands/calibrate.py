"""`leafbench calibrate`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from instruments.errors import FileProblem, Problem
from instruments.files.photos import load_pixels
from workbench.bench.collect.load_options import LoadOptions
from workbench.bench.collect.loading import load_samples
from workbench.cli.measure_options import add_scale_options, scale_options
from workbench.cli.output import Json, Output
from workbench.features.objects.calibrating import calibrate, summary


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "inputs", type=Path, nargs="+", metavar="INPUT", help="photos of a mat, dots or a chart"
    )
    add_scale_options(parser)


def run(arguments: Namespace, output: Output) -> None:
    loaded = load_samples(arguments.inputs, LoadOptions(), output.progress)
    output.fail(*loaded.problems)
    output.fail(*(FileProblem(s.name, "is no photo") for s in loaded.samples if not s.photos))
    rows: list[Json] = []
    for photo in (photo for sample in loaded.samples for photo in sample.photos):
        try:
            found = calibrate(load_pixels(photo), scale_options(arguments))
        except Problem as problem:
            named = isinstance(problem, FileProblem)
            output.fail(problem if named else FileProblem(photo.name, str(problem)))
            continue
        if found.chart_refusal or not (found.plane or found.excluded):
            output.fail(FileProblem(photo.name, found.chart_refusal or "shows no mat or chart"))
        else:
            rows.append({"name": photo.name, **summary(found), "calibration": found.model_dump()})
    if output.as_json:
        output.json(rows)
    else:
        keys = ("name", "scale", "scale_error_mm", "colour", "colour_error_de00")
        titles = ("Name", "Scale", "Error (mm)", "Colour", "Error (CIEDE2000)")
        output.table(titles, ([row[key] for key in keys] for row in rows), places=2)
