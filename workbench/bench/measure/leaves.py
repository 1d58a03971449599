"""A leaf's findings."""

from instruments.readings import Pixels
from workbench.bench.measure.measuring import Findings
from workbench.features.objects.calibration import CameraCalibration
from workbench.features.objects.leaf import measure_leaf


def leaf_findings(pixels: Pixels, calibration: CameraCalibration) -> Findings:
    """Measure the leaf of a photo. Raises `RefusedError` as `measure_leaf` does."""
    leaf = measure_leaf(pixels, calibration)
    return Findings(leaf.measurements(), leaf.errors())
