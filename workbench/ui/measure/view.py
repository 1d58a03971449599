"""The measurements of the leaf or the grains in the camera's preview."""

import time

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QDialog, QStackedWidget, QWidget

from instruments.readings import Photo, Pixels
from workbench.bench.camera.session import CameraBench
from workbench.features.objects.grain_sample import GrainSample
from workbench.features.objects.leaf import Leaf
from workbench.grading.findings import Findings
from workbench.ui.measure.calibration_dialog import CalibrationDialog
from workbench.ui.measure.distribution import GrainDistribution
from workbench.ui.measure.task_form import TaskForm
from workbench.ui.measure.words import MeasuringWords
from workbench.ui.panels.camera.preview import Preview
from workbench.ui.plots.bars import BarPlot
from workbench.ui.theme import MARGIN
from workbench.ui.widgets.buttons import Button, IconButton
from workbench.ui.widgets.facts import FactList
from workbench.ui.widgets.layout import STRETCH, Scrolling, column, fill_window, row
from workbench.ui.widgets.notices import EmptyState
from workbench.ui.widgets.text import Label
from workbench.ui.workspace import Context

_LIVE_INTERVAL_S = 0.6
_FORM_WIDTH_PX = 215
_FACTS_WIDTH_PX = 240


class MeasurementsView(QWidget):
    """The choice of what to measure, the figures, and a plot. `findings` are those on show."""

    def __init__(self, context: Context, bench: CameraBench) -> None:
        super().__init__()
        self.findings: Findings | None = None
        self._context, self._bench, self._words = context, bench, MeasuringWords(self)
        self._due_s = 0.0
        self.form = TaskForm(context)
        self.form.setFixedWidth(_FORM_WIDTH_PX)
        self.calibrate_button = Button(self.tr("Calibrate…"), self._calibrate, icon_name="ruler")
        self.enlarge_button = IconButton("arrows-out", self.tr("Show large"), self._enlarge)
        self._facts = Scrolling(QWidget())
        self._facts.setFixedWidth(_FACTS_WIDTH_PX)
        self.note = Label(kind="caption", tone="muted", wrap=True)
        self.grains = GrainDistribution()
        self.shades = BarPlot(self.tr("Colour"), self.tr("Surface (%)"), "{:.0f} %".format, 100)
        self._filled = QWidget()
        plots = row(self._facts, (self.grains, 1), (self.shades, 1))
        self._filled.setLayout(column((plots, 1), self.note, gap=4))
        self.empty = EmptyState("ruler", self.tr("Nothing measured"), "")
        self._pages = QStackedWidget()
        self._pages.addWidget(self.empty)
        self._pages.addWidget(self._filled)
        tools = column(self.form, STRETCH, row(self.calibrate_button, self.enlarge_button, STRETCH))
        self.setLayout(row(tools, (self._pages, 1), gap=MARGIN, margin=4))
        self.shades.hide()
        self.show_findings(None, None)

    def sizeHint(self) -> QSize:
        return QSize(720, 280)

    def show_findings(self, findings: Findings | None, photo: Photo | None) -> None:
        """Show a photo's findings, or a frame's as often as they can be read."""
        # A dock behind another's tab counts as visible, but has no visible region.
        if (
            findings
            and not photo
            and (time.monotonic() < self._due_s or self.visibleRegion().isEmpty())
        ):
            return
        self.findings, self._due_s = findings, time.monotonic() + _LIVE_INTERVAL_S * bool(findings)
        self.enlarge_button.setEnabled(bool(findings and findings.found))
        if not (findings and findings.calibration):
            advice = self.tr("Choose what to measure. Then lay it down, or select its photo.")
            self.empty.advice.setText(findings.detail if findings else advice)
            self._pages.setCurrentWidget(self.empty)
            return
        facts = QWidget()
        facts.setLayout(column(listed := FactList(self._words.facts(findings), 90), STRETCH))
        listed.layout().setSpacing(2)  # type: ignore[union-attr]
        scrolled = self._facts.verticalScrollBar().value()
        self._facts.setWidget(facts)
        self._facts.verticalScrollBar().setValue(scrolled)
        self._plot(findings.found, photo.origin.simulated if photo else bool(self._bench.scene))
        self.grains.sample_name = self.shades.sample_name = photo.name if photo else ""
        calibration = findings.calibration
        notes = [self._words.scale(calibration.plane), self._words.colour(calibration.colour)]
        if not photo and isinstance(findings.found, Leaf):
            notes.insert(0, self.tr("Live estimate"))
        if calibration.scale_in_doubt:
            notes.append(self.tr("Sizes are in doubt until you calibrate from this mat"))
        self.note.setText(findings.detail or " · ".join(notes))
        self.note.set_tone("warning" if findings.cause or calibration.scale_in_doubt else "muted")
        self._pages.setCurrentWidget(self._filled)

    def _plot(self, found: Leaf | GrainSample | None, simulated: bool) -> None:
        self.grains.setVisible(isinstance(found, GrainSample))
        self.shades.setVisible(isinstance(found, Leaf))
        if isinstance(found, GrainSample):
            self.grains.show_sample(found)
        elif found:
            shades = found.colour.shades_percent
            self.shades.show_values({name.capitalize(): shades[name] for name in shades})
        for plot in (self.grains, self.shades):
            plot.set_simulated(simulated)

    def _calibrate(self) -> None:
        CalibrationDialog(self, self._context, self._bench).open()

    def _enlarge(self) -> None:
        if findings := self.findings:
            self._context.jobs.run(self, lambda _: findings.overlay(), self._show_large)

    def _show_large(self, pixels: Pixels | None) -> None:
        dialog, picture = QDialog(self), Preview()
        assert pixels is not None
        picture.set_picture(pixels)
        legend = self.tr("Blue: outline. Pink: injury. Violet: waste, holes and tears.")
        if self.findings and isinstance(self.findings.found, GrainSample):
            legend = self.tr(
                "Green: whole. Red, with a dot: broken. Pink, with its count: a clump."
            )
        dialog.setWindowTitle(self.tr("Measurements"))
        foot = row(Label(legend, tone="muted"), STRETCH, Button(self.tr("Close"), dialog.reject))
        dialog.setLayout(column((picture, 1), foot, margin=MARGIN))
        fill_window(dialog)
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()
