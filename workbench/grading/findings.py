"""What is measured of a photo's leaf or grains, under the calibration that it was taken with."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from instruments.errors import FileProblem, Problem
from instruments.readings import Photo, Pixels
from workbench.features.objects.calibrating import Rig, ScaleOptions, calibrate, whole_frame
from workbench.features.objects.calibration import CameraCalibration
from workbench.features.objects.grain_overlay import draw_grains
from workbench.features.objects.grain_sample import BrokenRule, GrainSample
from workbench.features.objects.grains import measure_grains
from workbench.features.objects.leaf import SEEMS_COVERED, Leaf, measure_leaf
from workbench.features.objects.leaf_overlay import draw_leaf
from workbench.models.injury import UNFAMILIAR, InjuryModel
from workbench.verdicts import Cause, RefusedError

Subject = Literal["leaf", "grains"]


@dataclass(frozen=True)
class Findings:
    """The numbers of one photo by name, with the errors of those that have one.

    A `cause` says why the photo was refused, or why its numbers are in doubt.
    """

    measurements: Mapping[str, float | None] = field(default_factory=dict)
    errors: Mapping[str, float | None] = field(default_factory=dict)
    cause: Cause | None = None
    detail: str = ""
    calibration: CameraCalibration | None = None
    found: Leaf | GrainSample | None = field(default=None, compare=False, repr=False)
    pixels: Pixels | None = field(default=None, compare=False, repr=False)
    """The whole frame, unless it could not be read."""

    @property
    def status(self) -> str:
        if not self.measurements:
            return "refused"
        return "unfamiliar" if self.cause else "measured"

    @property
    def overexposed(self) -> bool:
        """Whether grains could be counted and sized, but have lost their colour."""
        return isinstance(self.found, GrainSample) and self.found.overexposed

    def overlay(self) -> Pixels | None:
        """Give the photo with whatever was found drawn on it."""
        if self.pixels is None or self.found is None:
            return self.pixels
        if isinstance(self.found, Leaf):
            return draw_leaf(self.pixels, self.found)
        return draw_grains(self.pixels, self.found)


def measure_photo(
    photo: Photo,
    subject: Subject,
    injury: InjuryModel | None = None,
    rule: BrokenRule | None = None,
    scale: ScaleOptions | None = None,
) -> Findings:
    """Measure a leaf, with `injury`, or grains, by `rule`. A bad photo is refused, not raised.

    The photo carries its camera's calibrations, so it measures the same in any project at any time.
    """
    pixels = None
    try:
        pixels, rig = whole_frame(photo), Rig.of(photo.origin, photo.region)
        calibration = calibrate(pixels, scale, subject == "grains", rig)
        if subject == "grains":
            findings = grain_findings(measure_grains(pixels, calibration, rule), calibration)
        else:
            findings = leaf_findings(measure_leaf(pixels, calibration, injury), calibration, injury)
    except Problem as problem:
        findings = refusal(problem)
    return replace(findings, pixels=pixels)


def leaf_findings(
    leaf: Leaf, calibration: CameraCalibration, injury: InjuryModel | None = None
) -> Findings:
    """Give a leaf's numbers, with what puts them in doubt."""
    if leaf.seems_covered:
        return _findings(leaf, calibration, Cause.SEEMS_COVERED, SEEMS_COVERED)
    if injury and not injury.is_familiar(leaf.surface):
        return _findings(leaf, calibration, Cause.OTHER_COLOUR, UNFAMILIAR)
    return _findings(leaf, calibration)


def grain_findings(sample: GrainSample, calibration: CameraCalibration) -> Findings:
    """Give a sample's numbers, with what puts them in doubt."""
    if sample.crowded:
        detail = (
            f"{sample.clumped_count} of the {sample.count} grains lie in clumps, and are counted "
            "by their area. Spread them out."
        )
        return _findings(sample, calibration, Cause.CROWDED, detail)
    if not sample.whole_length_known:
        detail = (
            "No group of whole grains stands out, so more may be broken than is shown. "
            "State the length of a whole grain."
        )
        return _findings(sample, calibration, Cause.NO_WHOLE_GRAINS, detail)
    if sample.overexposed:
        detail = "The grains are overexposed, so their colour is wrong. Shorten the exposure."
        return _findings(sample, calibration, Cause.GLARE, detail)
    return _findings(sample, calibration)


def refusal(problem: Problem) -> Findings:
    """Give the findings of a photo that could not be measured."""
    if isinstance(problem, FileProblem):
        return Findings(cause=Cause.UNREADABLE, detail=problem.cause)
    cause = problem.cause if isinstance(problem, RefusedError) else Cause.WRONG_INPUT
    return Findings(cause=cause, detail=str(problem))


def _findings(
    found: Leaf | GrainSample,
    calibration: CameraCalibration,
    cause: Cause | None = None,
    detail: str = "",
) -> Findings:
    if calibration.chart_refusal:
        cause = cause or Cause.POOR_CHART
        detail = f"{detail} The colour is uncorrected. {calibration.chart_refusal}".strip()
    return Findings(found.measurements(), found.errors(), cause, detail, calibration, found)
