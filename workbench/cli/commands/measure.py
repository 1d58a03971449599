"""`leafbench measure`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from functools import partial
from pathlib import Path

from instruments.errors import FileProblem, Problem
from instruments.files.photo_depth import BIT_DEPTHS
from instruments.readings import Photo
from workbench.bench.collect.load_options import LoadOptions
from workbench.bench.collect.loading import load_samples
from workbench.bench.measure.measuring import measure_photos
from workbench.cli.data_options import add_encoding_option
from workbench.cli.measure_options import (
    add_broken_options,
    add_scale_options,
    broken_rule,
    scale_options,
)
from workbench.cli.output import Json, Output, simulated_mark
from workbench.features.objects.calibrating import summary
from workbench.grading.findings import Findings, measure_photo
from workbench.models.injury_file import load_injury_model
from workbench.verdicts import Cause

# The measurements that the table for people shows, for each kind of object.
_COLUMNS = {
    "leaf": (
        *("length_mm", "width_mm", "area_cm2", "area_px"),
        *("holes_percent", "injury_percent", "L", "a", "b"),
    ),
    "grains": (
        *("count", "clumped_count", "broken_percent"),
        *("length_mm", "width_mm", "length_px", "width_px", "L", "a", "b"),
    ),
}


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "inputs", type=Path, nargs="+", metavar="INPUT", help="photos, folders or tables of files"
    )
    parser.add_argument(
        "--as",
        dest="subject",
        type=str.lower,
        choices=_COLUMNS,
        required=True,
        help="what each photo shows",
    )
    add_scale_options(parser)
    parser.add_argument("--model", type=Path, help="a model of the recipe injury, for leaves")
    parser.add_argument("--dataset", default="", metavar="NAME", help="a project's dataset")
    parser.add_argument("--bit-depth", type=int, choices=BIT_DEPTHS, help="of 16-bit photos")
    add_encoding_option(parser)
    add_broken_options(parser)


def run(arguments: Namespace, output: Output) -> None:
    measure = _measure(arguments)
    photos, problems = _photos(arguments, output)
    found = measure_photos(photos, measure, output.progress)
    rows = [
        _described(photo.name, findings, photo.origin.simulated)
        for photo, findings in zip(photos, found, strict=True)
    ]
    for problem in problems:
        unread = Findings(cause=Cause.UNREADABLE, detail=problem.cause)
        rows.append(_described(problem.name, unread, simulated=False))
    output.fail(*(FileProblem(r["name"], r["detail"]) for r in rows if r["status"] == "refused"))
    _say_what_is_uncalibrated(found, output)
    if output.as_json:
        output.json(rows)
    else:
        _print(rows, _COLUMNS[arguments.subject], output)


def _measure(arguments: Namespace) -> Callable[[Photo], Findings]:
    measure = partial(measure_photo, subject=arguments.subject, scale=scale_options(arguments))
    if arguments.subject == "grains":
        if arguments.model:
            raise Problem("--model measures the injury of leaves, not of grains.")
        return partial(measure, rule=broken_rule(arguments))
    if arguments.model:
        return partial(measure, injury=load_injury_model(arguments.model))
    return measure


def _photos(arguments: Namespace, output: Output) -> tuple[list[Photo], list[FileProblem]]:
    options = LoadOptions(
        dataset=arguments.dataset, bit_depth=arguments.bit_depth, encoding=arguments.encoding
    )
    loaded = load_samples(arguments.inputs, options, output.progress)
    photos = [photo for sample in loaded.samples for photo in sample.photos]
    if not (photos or loaded.problems):
        raise Problem("The input holds no photos.")
    spectra = [FileProblem(each.name, "is no photo") for each in loaded.samples if not each.photos]
    return photos, [*loaded.problems, *spectra]


def _say_what_is_uncalibrated(found: list[Findings], output: Output) -> None:
    calibrations = [each.calibration for each in found if each.calibration]
    of_all = f"of {len(found)} photos"
    if count := sum(each.plane is None for each in calibrations):
        output.say(f"No mat was found in {count} {of_all}, so nothing there is in millimetres.")
    if count := sum(each.plane.trusts_printer for each in calibrations if each.plane):
        output.say(
            f"The mat in {count} {of_all} is taken as printed at full size. "
            "Measure it with a tape, and give --mat-mm."
        )
    if count := sum(each.colour.source == "assumed" for each in calibrations):
        output.say(f"No colour chart was read in {count} {of_all}, so their Lab is uncorrected.")


def _described(name: str, findings: Findings, simulated: bool) -> Json:
    return {
        "name": name,
        "status": findings.status,
        "measurements": dict(findings.measurements) or None,
        "errors": dict(findings.errors) or None,
        "calibration": summary(findings.calibration) if findings.calibration else None,
        "cause": findings.cause,
        "detail": findings.detail,
        "simulated": simulated,
    }


def _print(rows: list[Json], columns: tuple[str, ...], output: Output) -> None:
    values = [row["measurements"] or {} for row in rows]
    shown = [key for key in columns if any(each.get(key) is not None for each in values)]
    lines = (
        [
            *(row["name"], row["status"], *map(each.get, shown)),
            *(simulated_mark(row["simulated"]), row["detail"]),
        ]
        for row, each in zip(rows, values, strict=True)
    )
    output.table(["Name", "Status", *shown, "", "Why"], lines, places=1)
