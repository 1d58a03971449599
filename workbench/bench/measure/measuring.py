"""Measure a batch of photos, each with the calibration that it shows or is given."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from instruments.errors import FileProblem, Problem
from instruments.files.photos import load_pixels
from instruments.readings import Photo, Pixels
from workbench.features.objects.calibration import CameraCalibration
from workbench.parallel import in_parallel
from workbench.progress import Progress, unwatched
from workbench.verdicts import Cause, RefusedError

_BYTES_A_PHOTO = 400_000_000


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

    @property
    def status(self) -> str:
        if not self.measurements:
            return "refused"
        return "unfamiliar" if self.cause else "measured"


Calibrate = Callable[[Pixels], CameraCalibration]
Measure = Callable[[Pixels, CameraCalibration], Findings]


def measure_photos(
    photos: Sequence[Photo], calibrate: Calibrate, measure: Measure, progress: Progress = unwatched
) -> list[Findings]:
    """Return the findings of each photo, in order. A bad photo is refused, and stops no other."""

    def findings(photo: Photo) -> Findings:
        try:
            pixels = load_pixels(photo)
            calibration = calibrate(pixels)
            return _with_calibration(measure(pixels, calibration), calibration)
        except RefusedError as refusal:
            return Findings(cause=refusal.cause, detail=str(refusal))
        except FileProblem as problem:
            return Findings(cause=Cause.UNREADABLE, detail=problem.cause)
        except Problem as problem:
            return Findings(cause=Cause.WRONG_INPUT, detail=str(problem))

    return in_parallel(findings, photos, progress, "Measuring", _BYTES_A_PHOTO)


def _with_calibration(findings: Findings, calibration: CameraCalibration) -> Findings:
    if calibration.chart_refusal and not findings.cause:
        detail = f"The colour is uncorrected. {calibration.chart_refusal}"
        findings = replace(findings, cause=Cause.POOR_CHART, detail=detail)
    return replace(findings, calibration=calibration)
