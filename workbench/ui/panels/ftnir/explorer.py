"""A dataset's spectra, their pretreatment and their PCA scores, with the controls for all three."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QFormLayout, QWidget

from instruments.errors import Problem
from workbench.bench.collect.collecting import Listing
from workbench.bench.collect.spectra_pca import (
    PretreatedSpectra,
    SpectraMatrix,
    load_spectra_matrix,
    plotted_rows,
    pretreat,
)
from workbench.project.datasets import SampleRow
from workbench.recipes.steps import Pretreatment
from workbench.ui.jobs import Jobs, NewestWorker
from workbench.ui.panels.base import PanelView
from workbench.ui.plots.scores import ScoresPlot
from workbench.ui.plots.spectra import SpectraPlot
from workbench.ui.widgets.buttons import Button
from workbench.ui.widgets.choices import ChoiceBox
from workbench.ui.widgets.layout import column, row
from workbench.ui.widgets.text import Label

_WINDOWS_POINTS = (5, 9, 15, 25, 41, 71)


class Explorer(QWidget):
    """Pretreatment controls above the pretreated spectra. A workspace docks the other plots."""

    sample_clicked = Signal(str)
    training_wanted = Signal(object)
    """The range and pretreatment on show, as a recipe's settings."""

    def __init__(self, jobs: Jobs) -> None:
        super().__init__()
        self.stack: SpectraMatrix | None = None
        self.treated: PretreatedSpectra | None = None
        self._listing: Listing | None = None
        self._rows: dict[str, SampleRow] = {}
        self._contents: object = None
        self._band = (0.0, 0.0)
        self._picked = ""
        self._loader = NewestWorker(jobs, self, self._take_stack)
        self._treater = NewestWorker(jobs, self, self._take_treated, self._refuse)
        self.spectra = SpectraPlot(jobs, self.tr("Spectra"))
        self.pretreated = SpectraPlot(jobs, self.tr("Pretreated"))
        self.pretreated.legend.hide()
        self.scores = ScoresPlot(self.tr("PCA scores"))
        self.spectra.band_changed.connect(self._set_band)
        self.scores.point_clicked.connect(self._tell_click)
        keys = {"label": self.tr("Class"), "batch": self.tr("Batch"), "group": self.tr("Group")}
        self.key = ChoiceBox(self.tr("Colour by"), keys.items())
        self.means_only = QCheckBox(self.tr("Means only"))
        scatters = {"none": self.tr("None"), "snv": "SNV", "msc": "MSC"}
        self.scatter = ChoiceBox(self.tr("Scatter"), scatters.items())
        derivatives = self.tr("None"), self.tr("First"), self.tr("Second")
        self.derivative = ChoiceBox(self.tr("Derivative"), enumerate(derivatives))
        windows = ((n, self.tr("{0} points").format(n)) for n in _WINDOWS_POINTS)
        self.points = ChoiceBox(self.tr("Derivative window"), windows)
        self.points.choose(Pretreatment().window)
        self.note = Label(kind="caption", tone="muted", wrap=True)
        form = QFormLayout()
        form.addRow(Label(self.tr("Colour by")), row((self.key, 1), (self.means_only, 1)))
        form.addRow(Label(self.tr("Scatter")), self.scatter)
        form.addRow(Label(self.tr("Derivative")), row((self.derivative, 1), (self.points, 1)))
        self.train = Button(self.tr("Train with these"), self._ask_for_training)
        self.pretreated.header.insertWidget(2, self.train)
        self.setLayout(column(form, self.note, (self.pretreated, 1)))
        self.key.currentIndexChanged.connect(self._draw)
        for plot in (self.spectra, self.pretreated):
            self.means_only.toggled.connect(plot.show_means_only)
        for box in (self.scatter, self.derivative, self.points):
            box.currentIndexChanged.connect(self._treat)
        self._treat()

    def views(self) -> list[PanelView]:
        return [
            PanelView("spectra", self.tr("Spectra"), self.spectra),
            PanelView("scores", self.tr("PCA scores"), self.scores),
        ]

    def follow(self, listing: Listing | None) -> None:
        """Show a dataset. Its spectra are loaded again only if it has other ones now."""
        self._listing = listing
        if listing is None:
            self._contents = None
            self._loader.run(lambda _: None)
            return
        self._rows = {row.id: row for row in plotted_rows(listing.rows)}
        contents = listing.dataset.id, [(row.id, row.spectra) for row in self._rows.values()]
        if contents == self._contents:
            self._draw()
            return
        self._contents, ids = contents, list(self._rows)
        self.note.setText(self.tr("Loading the spectra…"))
        self._loader.run(partial(load_spectra_matrix, listing.dataset, ids))

    def highlight(self, sample_id: str) -> bool:
        """Pick one sample out in every plot, and tell whether it is among those drawn."""
        self._picked, rows = sample_id, []
        if stack := self.stack:
            rows = [at for at, known in enumerate(stack.ids) if known == sample_id]
            names = [stack.names[at] for at in rows]
            self.spectra.highlight([(stack.x, stack.y[at]) for at in rows], names)
            if treated := self.treated:
                self.pretreated.highlight([(treated.x, treated.y[at]) for at in rows], names)
                self.scores.highlight(rows)
        return bool(rows)

    def _take_stack(self, stack: SpectraMatrix | None) -> None:
        span = (float(stack.x[0]), float(stack.x[-1])) if stack else (0.0, 0.0)
        if not self.stack or span != (self.stack.x[0], self.stack.x[-1]):
            self._band = span
        self.stack, self.treated = stack, None
        for plot in (self.spectra, self.pretreated, self.scores):
            plot.clear()
        self.spectra.set_band(self._band if stack else None)
        self._draw()
        self._treat()

    def _set_band(self, low: float, high: float) -> None:
        self._band = low, high
        self._treat()

    def _treat(self) -> None:
        settings = Pretreatment(
            scatter=self.scatter.currentData(),
            derivative=self.derivative.currentData(),
            window=self.points.currentData(),
        )
        self.points.setEnabled(bool(settings.derivative))
        self.train.setEnabled(False)
        if stack := self.stack:
            band = self._band
            self._treater.run(lambda _: pretreat(stack, band, settings))
        else:
            self.note.setText(self.tr("The dataset's spectra are plotted once it has some."))

    def _take_treated(self, treated: PretreatedSpectra) -> None:
        if treated.stack is self.stack:
            self.treated = treated
            self.train.setEnabled(True)
            self.note.setText(self._summary(treated))
            self.note.set_tone("muted")
            self._draw_treated()

    def _refuse(self, error: Exception) -> None:
        if not isinstance(error, Problem):
            raise error
        self.treated = None
        self.pretreated.clear()
        self.scores.clear()
        self.note.setText(str(error))
        self.note.set_tone("error")

    def _draw(self) -> None:
        simulated = any(row.simulated for row in self._rows.values())
        for plot in (self.spectra, self.pretreated, self.scores):
            plot.set_simulated(simulated)
        if stack := self.stack:
            self.spectra.set_quantities(stack.x_unit, stack.y_kind)
            self.spectra.show_spectra(stack.x, stack.y, *self._keys(stack), stack.names)
        self._draw_treated()

    def _draw_treated(self) -> None:
        if treated := self.treated:
            (keys, order), names = self._keys(treated.stack), treated.stack.names
            self.pretreated.set_quantities(treated.stack.x_unit, None)
            self.pretreated.show_spectra(treated.x, treated.y, keys, order, names)
            self.scores.show_scores(treated.scores, keys, order, treated.explained, names)
            self.highlight(self._picked)

    def _keys(self, stack: SpectraMatrix) -> tuple[list[str], list[str]]:
        field = self.key.currentData()
        keys = [getattr(self._rows.get(sample_id), field, "") for sample_id in stack.ids]
        order = list(self._listing.balance) if self._listing and field == "label" else []
        return [key or self.tr("Not set") for key in keys], order

    def _summary(self, treated: PretreatedSpectra) -> str:
        stack, rows = treated.stack, self._listing.rows if self._listing else ()
        total = sum(bool(row.spectra) and not row.excluded for row in rows)
        text = self.tr("Range {0:.0f} to {1:.0f}: drag the band's edges.")
        parts = [text.format(treated.x[0], treated.x[-1])]
        if len(stack.ids) < total:
            parts.append(self.tr("{0} of {1} samples are drawn.").format(len(stack.ids), total))
        if stack.misfits:
            parts.append(self.tr("{0} do not fit the others' axis.").format(stack.misfits))
        return " ".join(parts)

    def _ask_for_training(self) -> None:
        if self.treated:
            self.training_wanted.emit(self.treated.settings)

    def _tell_click(self, place: int) -> None:
        if self.stack:
            self.sample_clicked.emit(self.stack.ids[place])
