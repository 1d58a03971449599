"""One sample's explanation: its photos' maps and its bands, under plain words."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from workbench.ui.formats import number
from workbench.ui.grade_names import grade_text
from workbench.ui.plots.profile import ProfilePlot, strongest_band
from workbench.ui.scheme_wording import SchemeWords
from workbench.ui.why.map_view import MapView
from workbench.ui.widgets.layout import column, row
from workbench.ui.widgets.text import Label, SimulatedBadge

if TYPE_CHECKING:
    from workbench.explanations.explainer import Explanation

_MEASUREMENTS = 6


class ExplanationView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.explanation: Explanation | None = None
        self.heading = Label(kind="heading", wrap=True)
        self.key = Label(kind="caption", tone="muted", wrap=True)
        self._simulated = SimulatedBadge()
        self.map, self.plot = MapView(), ProfilePlot()
        self.plot.setMinimumHeight(110)
        self.measurements = Label(kind="heading")
        pictures = row(self.measurements, (self.map, 1), (self.plot, 2), gap=16)
        title = row((self.heading, 1), self._simulated)
        self.setLayout(column(title, self.key, (pictures, 1), gap=4))

    def show_explanation(self, why: Explanation) -> None:
        self.explanation = why
        heading, key, y_label, reference = self._words(why)
        self.heading.setText(heading)
        keys = [key] if why.maps or why.bands else []
        if why.is_diffuse:
            keys.append(self.tr("No place stands out: the evidence is spread over the photo."))
        if why.measurements:
            keys.append(self.tr("Each number is how much that measurement counts."))
        self.key.setText(" ".join(keys))
        self._simulated.setVisible(why.simulated and not why.bands)
        self.measurements.setText(_listed(why.measurements))
        self.measurements.setVisible(bool(why.measurements))
        self.map.setVisible(bool(why.maps))
        self.plot.setVisible(why.bands is not None)
        if why.maps:
            self.map.show_maps(why.maps, signed=why.is_of_answer, faint=why.is_diffuse)
        if why.bands:
            title = self.tr("Highest at {band}")
            self.plot.title.setText(title.format(band=strongest_band(why.bands)))
            self.plot.show_profile(why.bands, y_label, (self.tr("This sample"), reference))
            self.plot.sample_name = why.sample_name
            self.plot.set_simulated(why.simulated)

    def _words(self, why: Explanation) -> tuple[str, str, str, str]:
        """Give the heading, the key, the name of the bands' values, and that of their reference."""
        verdict = why.verdict
        if not why.is_of_answer:
            key = self.tr("The stronger the mark, the more unusual.")
            if (verdict.distance or 0) <= 1:
                key += " " + self.tr("This sample is within the limits.")
            heading = self.tr("What is unlike the training samples")
            return heading, key, self.tr("Times the usual"), self.tr("Expected")
        if why.target:
            return (
                self.tr("What raises or lowers {name}").format(name=why.target),
                self.tr("Blue (+) raises it above the mean, and orange (-) lowers it."),
                verdict.values[why.target].unit or why.target,
                self.tr("Mean"),
            )
        names = {"grade": grade_text(verdict.grade), "other": grade_text(verdict.runner_up)}
        return (
            self.tr("What speaks for {grade} rather than {other}").format(**names),
            self.tr("Blue (+) speaks most for {grade}, and orange (-) against it.").format(**names),
            self.tr("Evidence"),
            names["other"],
        )


def _listed(measurements: dict[str, float]) -> str:
    """Write the weightiest measurements one below another, each after what it adds."""
    words, lines = SchemeWords(), []
    for name in sorted(measurements, key=lambda name: -abs(measurements[name]))[:_MEASUREMENTS]:
        sign = "+" if measurements[name] >= 0 else "\N{MINUS SIGN}"
        factor = words.factor(name.replace("width_percent", "width_ratio"))
        lines.append(f"{sign}{number(abs(measurements[name]))}   {factor}")
    return "\n".join(lines)
