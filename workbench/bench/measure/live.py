"""Measuring what the camera sees now, as fast as can be, or a stored photo in full."""

import time
from dataclasses import dataclass, replace

from instruments.camera.stream import Frame
from instruments.errors import Problem
from instruments.readings import Photo, Pixels
from workbench.bench.camera.session import CameraBench
from workbench.features.objects.calibrating import Rig, calibrate
from workbench.features.objects.calibration import ASSUMED_SRGB, CameraCalibration
from workbench.features.objects.chart_patches import patch_cluster
from workbench.features.objects.grain_sample import BrokenRule, GrainSample, judged
from workbench.features.objects.grains import measure_grains
from workbench.features.objects.leaf import preview_leaf
from workbench.grading.findings import (
    Findings,
    Subject,
    grain_findings,
    leaf_findings,
    measure_photo,
    refusal,
)
from workbench.models.injury import InjuryModel

_CALIBRATION_S = 1.0
_CALIBRATING_SHARE = 0.1


@dataclass(frozen=True)
class MeasuringTask:
    """What lies under the camera, with the model for a leaf's injury or the rule for grains."""

    subject: Subject
    injury: InjuryModel | None = None
    rule: BrokenRule | None = None


class LiveMeasurer:
    """For one thread at a time. The mat and the chart are sought only now and then."""

    def __init__(self, bench: CameraBench) -> None:
        self._bench = bench
        self._seen: tuple[object, float, CameraCalibration | Problem] | None = None
        self._grains: tuple[Photo, Findings] | None = None

    def of_frame(self, frame: Frame, task: MeasuringTask) -> Findings:
        """A leaf is measured roughly, so grade nothing by it."""
        pixels, field = frame.pixels, self._bench.flat_field
        try:
            pixels = field.correction.apply(pixels) if field else pixels
            calibration = self._calibration(pixels, frame, task.subject)
            if task.subject == "grains":
                found = grain_findings(measure_grains(pixels, calibration, task.rule), calibration)
            else:
                leaf = preview_leaf(pixels, calibration, task.injury)
                found = leaf_findings(leaf, calibration, task.injury)
        except Problem as problem:
            found = refusal(problem)
        return replace(found, pixels=pixels)

    def of_photo(self, photo: Photo, task: MeasuringTask) -> Findings:
        """Grains are found once, and then only judged by each new rule."""
        if task.subject == "leaf":
            return measure_photo(photo, "leaf", task.injury)
        if not self._grains or self._grains[0] is not photo:
            self._grains = photo, measure_photo(photo, "grains")
        known = self._grains[1]
        if not (isinstance(known.found, GrainSample) and known.calibration and task.rule):
            return known
        try:
            found = grain_findings(judged(known.found, task.rule), known.calibration)
        except Problem as problem:
            found = refusal(problem)
        return replace(found, pixels=known.pixels)

    def _calibration(self, pixels: Pixels, frame: Frame, subject: Subject) -> CameraCalibration:
        bench, started_s = self._bench, time.monotonic()
        state, region = bench.state, bench.setup.region if bench.setup else None
        origin = bench.calibrations.stamped(frame.origin, state) if state else frame.origin
        key = origin, region, subject, pixels.shape
        if not self._seen or self._seen[0] != key or started_s > self._seen[1]:
            rig = Rig.of(origin, region)
            if not (rig.colour or rig.colour_lapsed or patch_cluster(pixels)):
                rig = replace(rig, colour=ASSUMED_SRGB)  # which spares the search for a chart
            seen: CameraCalibration | Problem
            try:
                seen = calibrate(pixels, None, subject == "grains", rig)
            except Problem as problem:
                seen = problem
            rest_s = max(_CALIBRATION_S, (time.monotonic() - started_s) / _CALIBRATING_SHARE)
            self._seen = key, started_s + rest_s, seen
        if isinstance(self._seen[2], Problem):
            raise self._seen[2].with_traceback(None)
        return self._seen[2]
