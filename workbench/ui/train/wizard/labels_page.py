"""Likely wrong labels and duplicates, to open, relabel or exclude."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QComboBox

from workbench.bench.train.overlay import of_classes
from workbench.models.model import Model
from workbench.project.datasets import StoredDataset
from workbench.ui.formats import fine_percent
from workbench.ui.train.overlay_view import OverlayView
from workbench.ui.train.wizard.evidence import Page
from workbench.ui.widgets.buttons import Button
from workbench.ui.widgets.layout import STRETCH, column, row
from workbench.ui.widgets.table import Column, RowTable
from workbench.ui.workspace import Context

if TYPE_CHECKING:
    from workbench.bench.train.diagnostics import Diagnostics
    from workbench.bench.train.label_review import Concern, LabelReview

_Change = Callable[["LabelReview", list["Concern"]], None]


class LabelsPage(Page):
    """Spectra are drawn over the two classes in question, and photos go to the gallery."""

    opened = Signal(object)
    """The `Sample` that the analyst wants to see large."""
    edited = Signal()
    retrain_wanted = Signal()

    _model: Model

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._review: LabelReview | None = None
        self.table = RowTable["Concern"](
            [
                Column(self.tr("Sample"), lambda each: each.sample.name),
                Column(self.tr("Label"), lambda each: each.label),
                Column(self.tr("Concern"), self._finding),
                Column(
                    self.tr("Label's chance"), lambda e: e.label_probability, fine_percent, True
                ),
                Column(self.tr("Your change"), self._change_made),
            ],
            empty_text=self.tr("No label is likely wrong, and no sample is a duplicate."),
            multiple=True,
        )
        self.table.selection_changed.connect(self.follow_selection)
        self.table.row_activated.connect(self._open)
        self.table.resized.connect(self.table.squeeze_columns)
        self.label = QComboBox()
        self.label.setAccessibleName(self.tr("New label"))
        self.label.setFixedWidth(180)
        self.open = Button(self.tr("Open"), self._open, icon_name="eye")
        self.relabel = Button(self.tr("Relabel as"), self._relabel, icon_name="tag")
        self.exclude = Button(self.tr("Exclude"), self._exclude, icon_name="prohibit")
        self.restore = Button(
            self.tr("Restore"), self._restore, icon_name="arrow-counter-clockwise"
        )
        self.retrain = Button(self.tr("Train again"), icon_name="arrows-clockwise")
        self.retrain.clicked.connect(self.retrain_wanted)
        self.list_all = QCheckBox(self.tr("List every sample, the most doubtful label first"))
        self.list_all.toggled.connect(self._list)
        edits = self.open, self.relabel, self.label, self.exclude, self.restore
        self.view = OverlayView(context, of_outliers=False)
        body = row((column(self.list_all, (self.table, 1)), 1), (self.view, 1))
        self.setLayout(column((body, 1), row(*edits, STRETCH, self.retrain)))

    def set_dataset(self, dataset: StoredDataset) -> None:
        from workbench.bench.train.label_review import LabelReview

        if not self._review or self._review.dataset != dataset:
            self._review = LabelReview(dataset)

    def show_report(self, report: "Diagnostics") -> bool:
        assert self._review
        self._review.take(report.result)
        self._model, first = report.result.model, report.result.samples[0]
        self.points_at_samples = bool(first.photos)
        self.view.setVisible(bool(first.spectra))
        self.label.clear()
        self.label.addItems(report.result.model.card.classes)
        self._list()
        return not report.result.model.card.is_identity

    @property
    def pressing(self) -> list["Concern"]:
        concerns = self._review.concerns if self._review else []
        return [each for each in concerns if each.pressing or each.edited]

    def _list(self) -> None:
        assert self._review
        self.table.set_rows(self._review.concerns if self.list_all.isChecked() else self.pressing)
        self.table.select_rows(self.table.rows[:1])
        self.table.squeeze_columns()
        self.follow_selection()

    def _finding(self, concern: "Concern") -> str:
        findings = [self.tr("Looks like {0}").format(concern.guess)] if concern.guess else []
        if concern.copies:
            findings.append(self.tr("Duplicate of {0}").format(concern.copies[0].name))
        return "; ".join(findings)

    def _change_made(self, concern: "Concern") -> str:
        if concern.excluded:
            return self.tr("Excluded")
        return self.tr("Was {0}").format(concern.sample.label) if concern.edited else ""

    def follow_selection(self) -> None:
        chosen = self.table.selected_rows()
        self._enable_edits()
        self.view.clear()
        if chosen:
            first = chosen[0]
            self.label.setCurrentText(first.guess or first.label)
            heading = self.tr("{0}, and others to compare").format(first.sample.name)
            if self.points_at_samples:
                self.pointed.emit(heading, [first.sample, *first.copies, *first.examples])
            company = of_classes(self._model, [first.label, first.guess])
            self.view.show_sample(first.sample.id, company)

    def _enable_edits(self) -> None:
        chosen = self.table.selected_rows()
        for widget in (self.open, self.relabel, self.label):
            widget.setEnabled(bool(chosen))
        self.exclude.setEnabled(any(not each.excluded for each in chosen))
        self.restore.setEnabled(any(each.edited for each in chosen))

    def _open(self) -> None:
        for concern in self.table.selected_rows()[:1]:
            self.opened.emit(concern.sample)

    def _relabel(self) -> None:
        label = self.label.currentText()
        self._apply(lambda review, concerns: review.relabel(concerns, label))

    def _exclude(self) -> None:
        self._apply(lambda review, concerns: review.exclude(concerns))

    def _restore(self) -> None:
        self._apply(lambda review, concerns: review.restore(concerns))

    def _apply(self, change: _Change) -> None:
        review, chosen = self._review, self.table.selected_rows()
        assert review
        self.setEnabled(False)
        self._context.jobs.run(
            self,
            lambda _: change(review, chosen),
            lambda _: self.edited.emit(),
            ended=self._applied,
        )

    def _applied(self) -> None:
        self.setEnabled(True)
        self.table.setFocus()
        self.table.viewport().update()
        self._enable_edits()
        self._context.datasets_changed.emit()
