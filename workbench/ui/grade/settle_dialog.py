"""The dialog that settles a sample, confirms or overrides its grade, or rejects it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QLineEdit, QListWidget, QListWidgetItem, QWidget

from workbench.bench.grade.settling import REJECT, choices, needs_reason, preselected
from workbench.project.entries import Entry
from workbench.ui.formats import percent
from workbench.ui.grade.painted import swatch_icon
from workbench.ui.grade.sample_names import heading_of
from workbench.ui.grade.tag_bar import LONGEST_NOTE
from workbench.ui.grade_names import grade_text
from workbench.ui.icons import icon
from workbench.ui.theme import MARGIN
from workbench.ui.widgets.buttons import Button
from workbench.ui.widgets.layout import STRETCH, column, row
from workbench.ui.widgets.notices import Banner
from workbench.ui.widgets.text import Label
from workbench.ui.wording import status_text
from workbench.verdicts import Status

if TYPE_CHECKING:
    from workbench.bench.grade.evidence import Evidence

_SIZE = QSize(312, 600)
_SWATCH_PX = 22


class SettleDialog(QDialog):
    """Asks for a grade and a reason. It stands beside the verdict, whose evidence stays in view."""

    decided = Signal(str, str)
    """The grade, or `REJECT`, and the reason."""

    def __init__(self, entry: Entry, evidence: Evidence, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(self.tr("Grade by hand"))
        self._entry, self._choices = entry, choices(entry, evidence.grades)
        self.grades = QListWidget()
        self.grades.setIconSize(QSize(_SWATCH_PX, _SWATCH_PX))
        self.grades.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.grades.installEventFilter(self)
        self.reason = QLineEdit(maxLength=LONGEST_NOTE, placeholderText=self.tr("Reason"))
        self.banner = Banner(closable=False)
        save = Button(self.tr("Save"), self._decide, primary=True)
        save.setDefault(True)
        hint = self.tr("↑ ↓ choose a grade, Enter saves, Esc cancels.")
        self.setLayout(
            column(
                Label(heading_of(entry), "heading", wrap=True),
                Label(self._said(), wrap=True),
                (self.grades, 1),
                self.reason,
                self.banner,
                Label(hint, "caption", "muted", wrap=True),
                row(STRETCH, Button(self.tr("Cancel"), self.reject), save),
                margin=MARGIN,
            )
        )
        # Rows that are added before this miss the theme's padding.
        self.grades.ensurePolished()
        for grade in self._choices:
            self.grades.addItem(self._item(grade, evidence))
        if (first := preselected(entry)) is not None:
            self.grades.setCurrentRow(self._choices.index(first))
        self.grades.setFocus()
        self._stand_beside(parent)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """With nothing chosen, Qt's first Down would skip the first row."""
        pressed = (
            isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key()
        )
        if pressed == Qt.Key.Key_Down and not self.grades.selectedIndexes():
            self.grades.setCurrentRow(0)
            return True
        return False

    def _said(self) -> str:
        verdict = self._entry.verdict
        if verdict.status is Status.UNFAMILIAR:
            return self.tr("The model does not know such a sample, and suggests nothing.")
        said = self.tr("The model said: {grade} ({status}). That stays on record.")
        return said.format(grade=grade_text(verdict.grade), status=status_text(verdict.status))

    def _item(self, grade: str, evidence: Evidence) -> QListWidgetItem:
        if grade == REJECT:
            return QListWidgetItem(icon("prohibit", "error"), self.tr("Reject"))
        verdict, words = self._entry.verdict, grade_text(grade)
        # An unfamiliar sample's probabilities mean nothing, and nor does that of an only class.
        if len(verdict.probabilities) > 1 and verdict.status is not Status.UNFAMILIAR:
            words += f"  ·  {percent(verdict.probabilities.get(grade, 0))}"
        return QListWidgetItem(swatch_icon(evidence.grades.get(grade, b""), _SWATCH_PX), words)

    def _stand_beside(self, pane: QWidget) -> None:
        window = pane.window().geometry()
        self.resize(_SIZE.boundedTo(window.size() - QSize(0, 120)))
        self.move(window.right() - self.width() - 4, window.top() + 70)

    def _decide(self) -> None:
        chosen, reason = self.grades.selectedIndexes(), self.reason.text().strip()
        if not chosen:
            self.banner.say(self.tr("Choose a grade with ↑ ↓, or Reject."), "warning")
            self.grades.setFocus()
        elif needs_reason(self._entry, grade := self._choices[chosen[0].row()]) and not reason:
            self.banner.say(self.tr("Say why, and press Enter."), "warning")
            self.reason.setFocus()
        else:
            self.accept()
            self.decided.emit(grade, reason)
