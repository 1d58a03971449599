"""Printing the mat, and calibrating the camera's scale and colour."""

from functools import partial
from math import prod

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QDialog, QDoubleSpinBox, QWidget

from instruments.camera.mat import BACKDROPS, MATS
from instruments.camera.mat_pdf import PAPERS_MM, mat_pdf, tiles
from instruments.errors import Problem
from instruments.readings import Photo, Pixels
from workbench.bench.camera.session import CameraBench
from workbench.bench.measure import calibrating
from workbench.bench.measure.calibrations import ASPECTS, Aspect, CameraState, Standing
from workbench.bench.scheduling import Work
from workbench.features.objects.calibrating import whole_frame
from workbench.features.objects.calibration import CameraScale, ColourCorrection, Point
from workbench.files import replacing
from workbench.ui.formats import moment, number
from workbench.ui.measure.length_dialog import LengthDialog
from workbench.ui.measure.span_dialog import SpanDialog
from workbench.ui.measure.words import MeasuringWords
from workbench.ui.theme import MARGIN
from workbench.ui.widgets.buttons import Button, IconButton
from workbench.ui.widgets.choices import ChoiceBox
from workbench.ui.widgets.dialogs import choose_target
from workbench.ui.widgets.layout import STRETCH, Card, column, row
from workbench.ui.widgets.notices import Banner, ProgressStrip
from workbench.ui.widgets.text import Label
from workbench.ui.workspace import Context

_POLL_MS = 500


class MatCard(Card):
    """The choice of a mat to print."""

    def __init__(self, context: Context, banner: Banner) -> None:
        super().__init__()
        self._jobs, self._banner = context.jobs, banner
        names = {"leaf": self.tr("Leaf"), "tray": self.tr("Tray"), "dish": self.tr("Dish")}
        sizes = ((a, f"{names[a]}, {m.width_mm:g} x {m.height_mm:g} mm") for a, m in MATS.items())
        self.mat = ChoiceBox(self.tr("Size"), sizes)
        backdrops = {"light": self.tr("White"), "dark": self.tr("Dark, for rice")}
        self.backdrop = ChoiceBox(self.tr("Backdrop"), backdrops.items())
        papers = [(name, name.capitalize()) for name in PAPERS_MM]
        self.paper = ChoiceBox(self.tr("Paper"), [*papers, (None, self.tr("Plotter"))])
        self.save_button = Button(self.tr("Save as PDF…"), self._save, icon_name="printer")
        choices = row((self.mat, 1), self.backdrop, self.paper, self.save_button)
        self.body.addLayout(column(Label(self.tr("Mat"), "heading"), choices))

    def _save(self) -> None:
        mat, paper = MATS[self.mat.currentData()], self.paper.currentData()
        backdrop = BACKDROPS[self.backdrop.currentData()]
        if (file := choose_target(self, self.tr("Save the mat"), f"{mat.name} mat", "pdf")) is None:
            return

        def write(_: object) -> None:
            with replacing(file) as draft:
                draft.write_bytes(mat_pdf(mat, paper, backdrop))

        saved = self.tr(
            "Saved {0}. Sheets: {1}. Print at 100 % on matt paper, and calibrate from it."
        )
        self._jobs.run(
            self,
            write,
            lambda _: self._banner.say(saved.format(file.name, prod(tiles(mat, paper))), "success"),
            failed=lambda error: self._banner.say(str(error), "error"),
        )


class CalibrationDialog(QDialog):
    """Each button photographs what lies under the camera at that moment."""

    def __init__(self, parent: QWidget, context: Context, bench: CameraBench) -> None:
        super().__init__(parent)
        self._context, self._bench, self._words = context, bench, MeasuringWords(self)
        self.banner, self.progress = Banner(), ProgressStrip(context.jobs)
        self.mat = MatCard(context, self.banner)
        self.states = {aspect: Label(wrap=True) for aspect in ASPECTS}
        self.forget_buttons = {
            aspect: IconButton("trash", self.tr("Stop using it"), partial(self._forget, aspect))
            for aspect in ASPECTS
        }
        self._cards = self._scale_card(), self._colour_card()
        close = row(STRETCH, Button(self.tr("Close"), self.accept))
        parts = self.mat, *self._cards, self.banner, self.progress, STRETCH, close
        self.setLayout(column(*parts, gap=12, margin=MARGIN))
        self.setWindowTitle(self.tr("Calibrate the camera"))
        self.resize(680, 540)
        self.finished.connect(self.deleteLater)
        context.jobs.run(
            self,
            lambda _: [(each.name, each.name) for each in context.project.datasets.all()],
            self.dataset.offer,
        )
        watch = QTimer(self, interval=_POLL_MS)
        watch.timeout.connect(self._refresh)
        watch.start()
        self._refresh()

    def _scale_card(self) -> Card:
        self.mat_button = Button(self.tr("From the mat…"), self._ask_span)
        self.length_button = Button(self.tr("From a known length…"), self._ask_length)
        self.dots_button = Button(self.tr("From a square of dots, side:"), self._from_dots)
        self.side = QDoubleSpinBox(minimum=1, maximum=5000, decimals=1, value=170, suffix=" mm")
        self.side.setToolTip(self.tr("The side of the dots' square, between centres"))
        self.side.setAccessibleName(self.side.toolTip())
        advice = self.tr(
            "Calibrate from each new print of the mat, with a tape measure. "
            "With no mat in view, calibrate again if the camera moves."
        )
        return Card(
            row((self.states["scale"], 1), self.forget_buttons["scale"]),
            row(self.mat_button, self.length_button, STRETCH, self.dots_button, self.side),
            Label(advice, "caption", "muted", wrap=True),
            title=self.tr("Scale"),
        )

    def _colour_card(self) -> Card:
        self.chart_button = Button(self.tr("From the chart"), self._from_chart)
        self.refine_button = Button(self.tr("Refine from the dataset:"), self._refine)
        self.dataset = ChoiceBox(self.tr("Dataset"), letters=12)
        advice = self.tr(
            "Lay a 24-patch ColorChecker where the samples lie. To come nearer to a "
            "spectrophotometer's values, then collect leaves with both instruments, and refine."
        )
        return Card(
            row((self.states["colour"], 1), self.forget_buttons["colour"]),
            row(self.chart_button, STRETCH, self.refine_button, self.dataset),
            Label(advice, "caption", "muted", wrap=True),
            title=self.tr("Colour"),
        )

    def _refresh(self) -> None:
        camera, calibrations = self._bench.state, self._bench.calibrations
        for card in self._cards:
            card.setEnabled(camera is not None and self.progress.job is None)
        lapses = {
            Standing.EXPIRED: self.tr("Expired."),
            Standing.OTHER_SETTINGS: self.tr("Made under other settings, so not in use."),
        }
        for aspect, label in self.states.items():
            last = calibrations.last(camera, aspect) if camera else None
            self.forget_buttons[aspect].setVisible(last is not None)
            if not (camera and last):
                label.setText(self.tr("Not calibrated.") if camera else self.tr("No camera."))
                label.set_tone("muted")
                continue
            lapse = lapses.get(calibrations.standing(camera, aspect), "")
            result = self._result(aspect, last.details["result"])
            label.setText(f"{lapse} {result}. {moment(last.at)}".strip())
            label.set_tone("warning" if lapse else "success")
        has_colour = camera is not None and calibrations.last(camera, "colour") is not None
        self.refine_button.setEnabled(has_colour and self.dataset.count() > 0)

    def _result(self, aspect: Aspect, stored: object) -> str:
        if aspect == "scale":
            return self._words.scale(CameraScale.model_validate(stored).plane)
        colour = ColourCorrection.model_validate(stored)
        worst = number(max(colour.samples_de00 or colour.held_out_de00), 1)
        return self.tr("{0}, {1} at worst").format(self._words.colour(colour), worst)

    def _run(self, work: Work[object]) -> None:
        self.banner.clear()
        self.progress.run(self.tr("Calibrating"), work, failed=self._fail, ended=self._refresh)
        self._refresh()

    def _fail(self, error: Exception) -> None:
        if isinstance(error, Problem):
            self.banner.say(str(error), "error")
        else:
            self._context.show_problem(error)

    def _ask_span(self) -> None:
        def ask(mat: calibrating.MatPhoto) -> None:
            dialog = SpanDialog(self, MATS[mat.view.name], mat.last_span_mm)
            dialog.chosen.connect(partial(self._from_mat, mat))
            dialog.open()

        self._context.jobs.run(
            self, lambda _: calibrating.photograph_mat(self._bench), ask, failed=self._fail
        )

    def _from_mat(self, mat: calibrating.MatPhoto, span_mm: float) -> None:
        self._run(lambda _: calibrating.scale_from_mat(self._bench, mat, span_mm))

    def _from_dots(self) -> None:
        side_mm = self.side.value()
        self._run(lambda _: calibrating.scale_from_dots(self._bench, side_mm))

    def _ask_length(self) -> None:
        def photograph(_: object) -> tuple[tuple[Photo, CameraState], Pixels]:
            taken = self._bench.calibration_photo()
            return taken, whole_frame(taken[0])

        def ask(result: tuple[tuple[Photo, CameraState], Pixels]) -> None:
            dialog = LengthDialog(self, result[1])
            dialog.chosen.connect(partial(self._from_length, result[0]))
            dialog.open()

        self._context.jobs.run(self, photograph, ask, failed=self._fail)

    def _from_length(
        self, taken: tuple[Photo, CameraState], ends_px: tuple[Point, Point], length_mm: float
    ) -> None:
        self._run(lambda _: calibrating.scale_from_length(self._bench, taken, ends_px, length_mm))

    def _from_chart(self) -> None:
        self._run(lambda _: calibrating.colour_from_chart(self._bench))

    def _refine(self) -> None:
        name, datasets = self.dataset.currentData(), self._context.project.datasets
        self._run(
            lambda progress: calibrating.colour_from_leaves(
                self._bench, datasets.get(name).load(progress).samples, progress
            )
        )

    def _forget(self, aspect: Aspect) -> None:
        self._run(lambda _: calibrating.withdraw(self._bench, aspect))
