"""Collect's instrument panel, the fields that describe the next sample, and the button."""

from PySide6.QtCore import QSize, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QGridLayout,
    QLineEdit,
    QScrollArea,
    QStackedWidget,
    QWidget,
)

from workbench.bench.collect.collecting import Listing, described, known_spelling
from workbench.bench.moisture import moisture_fault
from workbench.samples import Sample
from workbench.ui.panels.base import InstrumentPanel, NextStep
from workbench.ui.panels.catalogue import build_panel
from workbench.ui.widgets.buttons import Button
from workbench.ui.widgets.layout import Scrolling, column, row
from workbench.ui.widgets.notices import EmptyState
from workbench.ui.widgets.text import Label, plain_caption
from workbench.ui.workspace import Context

_WIDTH_PX = 400


class AcquisitionPane(QWidget):
    """Holds a panel for each instrument that has been used. `panel` is the one in front."""

    panel_built = Signal(str, object)
    typing_done = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.panel: InstrumentPanel | None = None
        self.panels: dict[str, InstrumentPanel] = {}
        self.unfinished = context.kept.unfinished
        self._context = context
        self._has_selection = False
        self._pages: dict[str, QScrollArea] = {}
        self._stack = QStackedWidget()
        advice = self.tr("Choose one above to measure samples into this dataset.")
        self._stack.addWidget(EmptyState("crosshair", self.tr("No instrument chosen"), advice))
        self.label, self.group, self.batch, self.moisture = (QLineEdit() for _ in range(4))
        fields = QGridLayout()
        fields.setVerticalSpacing(2)
        for place, (words, field, share) in enumerate((
            (self.tr("Label"), self.label, 7),
            (self.tr("Group"), self.group, 4),
            (self.tr("Batch"), self.batch, 4),
            (self.tr("Moisture %"), self.moisture, 4),
        )):  # fmt: skip
            field.setAccessibleName(words)
            field.returnPressed.connect(self.typing_done)
            fields.addWidget(Label(words, "caption", "muted"), 0, place)
            fields.addWidget(field, 1, place)
            fields.setColumnStretch(place, share)
        self.moisture.textChanged.connect(self.show_step)
        self.attach = QCheckBox(self.tr("Add to the selected sample"))
        self.attach.setToolTip(self.tr("Gives one leaf both its spectra and a photo"))
        self.attach.toggled.connect(self.show_step)
        self.instruction = Label(wrap=True)
        self.button = Button("", self.advance, primary=True)
        self.button.setMinimumSize(130, 44)
        self._controls = QWidget()
        self._controls.setLayout(
            column(fields, self.attach, row((self.instruction, 1), self.button), gap=6)
        )
        self._controls.hide()
        self.setLayout(column((self._stack, 1), self._controls))
        self.setMinimumWidth(_WIDTH_PX)

    def sizeHint(self) -> QSize:
        return QSize(_WIDTH_PX, 560)

    def bring_forward(self, role: str) -> None:
        if role not in self.panels:
            panel = self.panels[role] = build_panel(role, self._context, grading=False)
            panel.step_changed.connect(self.show_step)
            acquisition = panel.acquisition
            acquisition.sample_grew.connect(lambda sample: self.unfinished.update({role: sample}))
            acquisition.sample_taken.connect(lambda _: self.unfinished.pop(role, None))
            if unfinished := self.unfinished.get(role):
                acquisition.resume(unfinished)
            self._pages[role] = Scrolling(panel)
            self._stack.addWidget(self._pages[role])
            self.panel_built.emit(role, panel)
        self.panel = self.panels[role]
        self._stack.setCurrentWidget(self._pages[role])
        self._controls.show()
        self.show_step()

    def follow_selection(self, one_selected: bool) -> None:
        self._has_selection = one_selected
        self.show_step()

    def advance(self) -> None:
        if self.panel and self._step(self.panel).possible:
            self.panel.advance()

    def describe(self, sample: Sample, listing: Listing | None) -> Sample:
        """Give a sample what is typed here. A mistyped moisture is left out, not the sample."""
        rows = listing.rows if listing else ()
        return described(
            sample,
            known_spelling(self.label.text(), listing.balance if listing else ()),
            known_spelling(self.group.text(), {row.group for row in rows}),
            known_spelling(self.batch.text(), {row.batch for row in rows}),
            "" if moisture_fault(self.moisture.text()) else self.moisture.text(),
        )

    def show_step(self) -> None:
        for field in (self.label, self.group, self.batch, self.moisture):
            field.setEnabled(not self.attach.isChecked())
        if self.panel:
            step = self._step(self.panel)
            self.button.setText(plain_caption(step.caption))
            self.button.setEnabled(step.possible)
            self.panel.acquisition.allow_measuring(not self._obstacle())
            pedal = self._context.station.settings.pedal_key
            self.button.setToolTip(self.tr("Space, or {0}").format(pedal))
            self.instruction.setText(step.instruction)

    def _step(self, panel: InstrumentPanel) -> NextStep:
        step, obstacle = panel.next_step(), self._obstacle()
        return NextStep(step.caption, obstacle, False) if obstacle and step.measures else step

    def _obstacle(self) -> str:
        if not self.attach.isChecked():
            return moisture_fault(self.moisture.text())
        return "" if self._has_selection else self.tr("Select the one sample to add to.")
