"""Measurements and calibrations in words."""

from collections.abc import Iterator

from PySide6.QtCore import QObject

from workbench.features.objects.calibration import ColourCorrection, PlaneMapping
from workbench.features.objects.grain_sample import GrainSample
from workbench.features.objects.leaf import Leaf
from workbench.grading.findings import Findings
from workbench.ui.formats import number

_Facts = Iterator[tuple[str, str]]


class MeasuringWords(QObject):
    """The analyst's wording."""

    def facts(self, findings: Findings) -> _Facts:
        if isinstance(findings.found, Leaf):
            yield from self._leaf(findings, findings.found)
        elif isinstance(findings.found, GrainSample):
            yield from self._grains(findings, findings.found)
        if findings.calibration:
            lab = (number(findings.measurements[name] or 0, 1) for name in "Lab")
            yield "L a b", "   ".join(lab)

    def scale(self, plane: PlaneMapping | None) -> str:
        if plane is None:
            return self.tr("No scale")
        sources = {"mat": self.tr("Scale from the mat"), "dots": self.tr("Scale from four dots")}
        source = sources.get(plane.source, self.tr("Scale from a known length"))
        if plane.print_scale:
            size = number(100 * plane.print_scale, 1)
            source = self.tr("{0} at {1} % of full size").format(source, size)
        if plane.error_mm is None:
            return source
        return self.tr("{0}, off by {1} mm").format(source, number(plane.error_mm, 2))

    def colour(self, colour: ColourCorrection) -> str:
        if colour.error_de00 is None:
            return self.tr("Colour not calibrated")
        if colour.source == "samples":
            text = self.tr("Colour refined: median CIEDE2000 {0} on leaves left out")
        else:
            text = self.tr("Colour from the chart: median CIEDE2000 {0} on patches left out")
        return text.format(number(colour.error_de00, 1))

    def _leaf(self, findings: Findings, leaf: Leaf) -> _Facts:
        for name, title, unit, decimals in (
            ("length_mm", self.tr("Length"), "mm", 0),
            ("width_mm", self.tr("Width"), "mm", 0),
            ("area_cm2", self.tr("Area"), "cm²", 0),
            ("injury_percent", self.tr("Injury"), "%", 1),
            ("waste_percent", self.tr("Waste"), "%", 1),
            ("holes_percent", self.tr("Holes"), "%", 1),
        ):
            if findings.measurements[name] is not None:
                yield title, _with_error(findings, name, unit, decimals)
        yield self.tr("Tears"), str(len(leaf.tears_px))
        tip = leaf.tip_shape if leaf.tip_error_deg is None else self.tr("torn")
        yield self.tr("Tip"), f"{tip}, {number(leaf.tip_angle_deg, 0)}°"
        yield self.tr("Chroma"), number(leaf.colour.chroma, 1)
        yield self.tr("Evenness"), f"{number(leaf.colour.evenness_percent, 0)} %"

    def _grains(self, findings: Findings, sample: GrainSample) -> _Facts:
        unit, decimals = sample.unit, 2 if sample.unit == "mm" else 1
        yield self.tr("Grains"), str(sample.count)
        yield self.tr("Measured"), str(len(sample.grains))
        clumps = self.tr("{0}, counted as {1}").format(len(sample.clumps), sample.clumped_count)
        yield self.tr("Clumps"), clumps if sample.clumps else self.tr("None")
        yield self.tr("Broken"), _with_error(findings, "broken_percent", "%", 1)
        yield self.tr("Whole length"), f"{number(sample.whole_length, decimals)} {unit}"
        yield self.tr("Mean length"), _with_error(findings, f"length_{unit}", unit, decimals)
        yield self.tr("Mean width"), _with_error(findings, f"width_{unit}", unit, decimals)


def _with_error(findings: Findings, name: str, unit: str, decimals: int) -> str:
    value, error = findings.measurements[name] or 0, findings.errors.get(name)
    margin = "" if error is None else f" ± {number(error, decimals)}"
    return f"{number(value, decimals)}{margin} {unit}"
