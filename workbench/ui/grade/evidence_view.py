"""What a verdict rests on: the sample itself, its readings and the nearest training samples."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from workbench.ui.formats import percent
from workbench.ui.grade.factors_view import FactorsView
from workbench.ui.grade.painted import SampleView, SwatchView
from workbench.ui.grade_names import grade_text
from workbench.ui.jobs import Jobs
from workbench.ui.widgets.layout import STRETCH, Card, column, row
from workbench.ui.widgets.text import CutLabel, Label, plain_tooltip
from workbench.verdicts import Status, Verdict

if TYPE_CHECKING:
    from workbench.bench.grade.evidence import Evidence, Spectra, Swatch
    from workbench.ui.plots.spectra import SpectraPlot

_LEAST_HEIGHT_PX = 170
_READINGS = 12
_READINGS_ACROSS = 4
_NEIGHBOURS = 3
_NEIGHBOUR_PX = (36, 104)
# In less room than this, the sample and its neighbours have all of it.
_ROOM_FOR_READINGS_PX = 264


class EvidenceView(Card):
    """`picture` takes all the room that the rest leaves. `facts` is the column beside it."""

    def __init__(self, jobs: Jobs) -> None:
        super().__init__()
        self._jobs = jobs
        self.plot: SpectraPlot | None = None
        self.filled = self._has_readings = False
        self.picture = SampleView()
        self.factors = FactorsView()
        self.readings = [_Chip(14) for _ in range(_READINGS)]
        grid = QGridLayout()
        grid.setVerticalSpacing(3)
        for place, chip in enumerate(self.readings):
            grid.addWidget(chip, *divmod(place, _READINGS_ACROSS))
        self._each_reading = QWidget()
        title = Label(self.tr("Each reading"), "caption", "muted")
        self._each_reading.setLayout(column(title, grid, gap=4))
        self.nearest = [_Nearest(), _Nearest()]
        self._side = QWidget()
        title = Label(self.tr("Nearest training samples"), "caption", "muted")
        self.facts = column(title, *self.nearest, STRETCH, gap=6)
        self._side.setLayout(self.facts)
        self._main = row((self.picture, 1), self._side, gap=16)
        self.body.addLayout(self._main, 1)
        self.body.addWidget(self.factors)
        self.body.addWidget(self._each_reading)
        self.body.setContentsMargins(12, 12, 12, 10)

    def show_evidence(self, verdict: Verdict, evidence: Evidence) -> None:
        self.filled = bool(evidence.swatch or evidence.nearest or evidence.factors)
        self.factors.show_factors(verdict, evidence.factors)
        self.picture.set_swatch(evidence.swatch, evidence.annotations)
        self._show_spectra(evidence.spectra)
        grades = verdict.reading_grades if len(verdict.reading_grades) > 1 else ()
        swatches = dict(enumerate(evidence.reading_swatches))
        for place, chip in enumerate(self.readings):
            grade = grades[place] if place < len(grades) else ""
            chip.show_named(grade_text(grade), swatches.get(place, b""))
            chip.name.set_tone("text" if grade == verdict.grade else "muted")
        self._has_readings = bool(grades)
        self._share_room()
        nearest = [(grade, samples) for grade, samples in evidence.nearest.items() if grade]
        # An unfamiliar sample's probabilities mean nothing, and nor does that of an only class.
        sure = verdict.runner_up and verdict.status is not Status.UNFAMILIAR
        for place, view in enumerate(self.nearest):
            view.setVisible(place < len(nearest))
            for grade, samples in nearest[place : place + 1]:
                chance = f" · {percent(verdict.probabilities[grade])}" if sure else ""
                view.show_samples(grade_text(grade) + chance, samples)
        self._side.setVisible(bool(nearest))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_room()

    def minimumSizeHint(self) -> QSize:
        return QSize(super().minimumSizeHint().width(), _LEAST_HEIGHT_PX)

    def _show_spectra(self, spectra: Spectra | None) -> None:
        from workbench.ui.plots.spectra import SpectraPlot  # Late: it brings pyqtgraph.

        if spectra and self.plot is None:
            self.plot = SpectraPlot(self._jobs, self.tr("Among its nearest"))
            self._main.insertWidget(0, self.plot, 1)
        if self.plot:
            self.plot.setVisible(spectra is not None)
        if self.plot and spectra:
            self.plot.set_quantities(spectra.x_unit, spectra.y_kind)
            self.plot.show_spectra(spectra.x, spectra.nearest, names=spectra.nearest_names)
            self.plot.highlight(spectra.own, [spectra.name] * len(spectra.own))
            self.plot.set_simulated(spectra.simulated)

    def _share_room(self) -> None:
        self._each_reading.setVisible(self._has_readings and self.height() >= _ROOM_FOR_READINGS_PX)
        least, most = _NEIGHBOUR_PX
        side_px = max(least, min(most, self.width() // 10, self.height() // 6))
        for view in self.nearest:
            view.setMinimumWidth(max(184, _NEIGHBOURS * (side_px + 6)))
            for swatch in view.swatches:
                swatch.setFixedSize(side_px, side_px)


class _Chip(QWidget):
    def __init__(self, side_px: int) -> None:
        super().__init__()
        self.swatch = SwatchView(side_px)
        self.name = CutLabel(kind="caption")
        self.setLayout(row(self.swatch, (self.name, 1), gap=5))

    def show_named(self, name: str, swatch: Swatch) -> None:
        self.name.setText(name)
        self.swatch.set_swatch(swatch if name else b"")


class _Nearest(QWidget):
    """One grade's nearest samples: their swatches or, where they have none, their names."""

    def __init__(self) -> None:
        super().__init__()
        self.title = CutLabel(kind="heading")
        self.swatches = [SwatchView(_NEIGHBOUR_PX[0]) for _ in range(_NEIGHBOURS)]
        self.names = [CutLabel(kind="caption") for _ in range(_NEIGHBOURS)]
        self.setLayout(column(self.title, row(*self.swatches, STRETCH, gap=6), *self.names, gap=4))

    def show_samples(self, title: str, samples: list[tuple[str, Swatch]]) -> None:
        self.title.setText(title)
        for place, (view, label) in enumerate(zip(self.swatches, self.names, strict=True)):
            name, swatch = samples[place] if place < len(samples) else ("", b"")
            view.set_swatch(swatch)
            view.setToolTip(plain_tooltip(name))
            label.setText(name)
            label.setVisible(bool(name and not swatch))
