"""A leaf's findings."""

from instruments.readings import Pixels
from workbench.bench.measure.measuring import Findings
from workbench.features.objects.calibration import CameraCalibration
from workbench.features.objects.leaf import measure_leaf
from workbench.models.injury import UNFAMILIAR, InjuryModel
from workbench.verdicts import Cause


def leaf_findings(
    pixels: Pixels, calibration: CameraCalibration, injury: InjuryModel | None = None
) -> Findings:
    """Measure the leaf of a photo. Raises `RefusedError` as `measure_leaf` does."""
    leaf = measure_leaf(pixels, calibration, injury)
    if injury and not injury.is_familiar(leaf.surface):
        return Findings(leaf.measurements(), leaf.errors(), Cause.OTHER_COLOUR, UNFAMILIAR)
    return Findings(leaf.measurements(), leaf.errors())
