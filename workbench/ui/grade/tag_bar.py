"""The next sample's bale, weight and note, for a product that is bought by the bale."""

from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from workbench.bench.grade.controller import Done, GradingController
from workbench.bench.grade.scanning import weight_kg, weight_text
from workbench.ui.formats import editable
from workbench.ui.widgets.layout import row
from workbench.ui.widgets.number_edit import NumberEdit
from workbench.ui.widgets.text import Label

LONGEST_ID = 120
LONGEST_NOTE = 200


class TagBar(QWidget):
    """Shows what is stored for the next sample. Enter leads from the bale to its weight."""

    finished = Signal()

    def __init__(self, controller: GradingController) -> None:
        super().__init__()
        self._controller = controller
        self.bale = QLineEdit(maxLength=LONGEST_ID, placeholderText=self.tr("Scan (Ctrl+B)"))
        self.bale.setProperty("scannable", True)
        self.weight = NumberEdit(self.tr("Weight (kg)"), weight_kg, 72)
        self.note = QLineEdit(maxLength=LONGEST_NOTE, placeholderText=self.tr("Note"))
        bale, weight = Label(self.tr("Bale")), Label(self.tr("Weight (kg)"))
        self.setLayout(row(bale, (self.bale, 1), weight, self.weight, (self.note, 1)))
        self.bale.returnPressed.connect(self._take_bale)
        self.weight.returnPressed.connect(self._finish)
        self.note.returnPressed.connect(self._finish)
        controller.changed.connect(self._show)
        self.hide()

    @property
    def edited(self) -> bool:
        return any(field.isModified() for field in (self.bale, self.weight, self.note))

    def commit(self, done: Done = None) -> None:
        """Store whatever is typed and not yet entered. A weight that is no number stays typed."""
        changes: dict[str, Any] = {}
        if self.weight.isModified() and not self.weight.fault:
            changes["weight_kg"] = weight_kg(self.weight.text())
            self.weight.setModified(False)
        if self.note.isModified():
            changes["note"] = self.note.text().strip()
            self.note.setModified(False)
        if self.bale.isModified():
            self.bale.setModified(False)
            # No `done`: the bale may turn out to be graded already.
            self._controller.take_bale(self.bale.text())
            done = None
        if changes:
            self._controller.retag(done, **changes)

    def abandon(self) -> None:
        for field in (self.bale, self.weight, self.note):
            field.setModified(False)
        self._show()

    def ask_weight(self) -> None:
        self.weight.setFocus()
        self.weight.selectAll()

    def take_weight(self, text: str) -> None:
        """Take a weight that was typed, aimed at no field, into the bale's."""
        self.abandon()
        self.ask_weight()
        self.weight.insert(text)
        self._finish()

    def _take_bale(self) -> None:
        self.commit()
        self.ask_weight()

    def _finish(self) -> None:
        self.commit()
        if not self.weight.fault:
            self.finished.emit()

    def _show(self) -> None:
        controller, lot = self._controller, self._controller.session.lot
        self.setVisible(bool(controller.session.terms.asks_for_bales and lot and lot.is_open))
        if controller.changing:
            return
        details = controller.inbox.tag.details
        for field, text in (
            (self.bale, details.bale),
            (self.weight, editable(weight_text(details.weight_kg))),
            (self.note, details.note),
        ):
            if not field.isModified() and field.text() != text:
                field.setText(text)
                if field.hasFocus():
                    field.selectAll()
