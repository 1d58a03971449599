"""The findings of scattered grains."""

from instruments.readings import Pixels
from workbench.bench.measure.measuring import Findings
from workbench.features.objects.calibration import CameraCalibration
from workbench.features.objects.grain_sample import BrokenRule, GrainSample
from workbench.features.objects.grains import measure_grains
from workbench.verdicts import Cause


def grain_findings(
    pixels: Pixels, calibration: CameraCalibration, rule: BrokenRule | None = None
) -> Findings:
    """Measure the grains of a photo. Raises `RefusedError` where there are none."""
    return sample_findings(measure_grains(pixels, calibration, rule))


def sample_findings(sample: GrainSample) -> Findings:
    """Give a sample's numbers, with what puts them in doubt."""
    cause, detail = None, ""
    if sample.crowded:
        cause = Cause.CROWDED
        detail = (
            f"{sample.clumped_count} of the {sample.count} grains lie in clumps, and are counted "
            "by their area. Spread them out."
        )
    elif not sample.whole_length_known:
        cause = Cause.NO_WHOLE_GRAINS
        detail = (
            "No group of whole grains stands out, so more may be broken than is shown. "
            "State the length of a whole grain."
        )
    return Findings(sample.measurements(), sample.errors(), cause, detail)
