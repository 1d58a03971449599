"""The dialog that settles a sample, confirms its grade, or overrides it with a reason."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QDialog, QLineEdit, QListWidget, QWidget

from workbench.project.entries import Entry
from workbench.ui.theme import MARGIN
from workbench.ui.widgets.buttons import Button
from workbench.ui.widgets.layout import STRETCH, column, row
from workbench.ui.widgets.notices import Banner
from workbench.ui.widgets.text import Label
from workbench.ui.wording import status_text

_LONGEST_REASON = 200


class SettleDialog(QDialog):
    """Asks for a grade and a reason. The likeliest grades come first."""

    decided = Signal(str, str)
    """The grade and the reason."""

    def __init__(self, entry: Entry, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(self.tr("Grade by hand"))
        self._entry, verdict = entry, entry.verdict
        self.grades = QListWidget()
        self.reason = QLineEdit(maxLength=_LONGEST_REASON, placeholderText=self.tr("Reason"))
        self.banner = Banner(closable=False)
        save = Button(self.tr("Save"), self._decide, primary=True)
        save.setDefault(True)
        said = self.tr("The model said: {grade} ({status}). That stays on record.")
        self.setLayout(
            column(
                Label(entry.sample_name, "heading", wrap=True),
                Label(
                    said.format(grade=verdict.grade, status=status_text(verdict.status)), wrap=True
                ),
                (self.grades, 1),
                self.reason,
                self.banner,
                Label(self.tr("↑ ↓ choose a grade, Enter saves, Esc cancels."), "caption", "muted"),
                row(STRETCH, Button(self.tr("Cancel"), self.reject), save),
                margin=MARGIN,
            )
        )
        self.resize(420, 560)
        # Rows that are added before this miss the theme's padding.
        self.grades.ensurePolished()
        likeliest = (entry.final_grade, verdict.grade, verdict.runner_up)
        self.grades.addItems(_distinct([*likeliest, *verdict.probabilities]))
        self.grades.setCurrentRow(0)
        self.grades.setFocus()

    def _decide(self) -> None:
        grade, reason = self.grades.currentItem().text(), self.reason.text().strip()
        if self._entry.final_grade not in ("", grade) and not reason:
            self.banner.say(self.tr("Say why the grade is changed, and press Enter."), "warning")
            self.reason.setFocus()
            return
        self.accept()
        self.decided.emit(grade, reason)


def _distinct(grades: Sequence[str]) -> list[str]:
    return [grade for grade in dict.fromkeys(grades) if grade]
