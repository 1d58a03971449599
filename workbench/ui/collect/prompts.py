"""Small questions about a dataset, which stay open until their answer is acceptable."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QDialog, QLineEdit, QPlainTextEdit, QWidget

from instruments.errors import Problem
from workbench.bench.collect.collecting import Listing, typed_scale
from workbench.bench.scales import preset_scales
from workbench.ui.theme import MARGIN
from workbench.ui.widgets.buttons import Button
from workbench.ui.widgets.layout import STRETCH, column, row
from workbench.ui.widgets.text import Label


class Prompt(QDialog):
    """`apply` does what was asked. If it raises a `Problem`, that is shown under the fields."""

    def __init__(
        self, parent: QWidget, title: str, fields: Sequence[QWidget], apply: Callable[[], object]
    ) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        self.setMinimumWidth(380)
        self._apply = apply
        self.fault = Label(tone="error", wrap=True)
        self.ok_button = Button(self.tr("OK"), self.accept, primary=True)
        buttons = row(STRETCH, Button(self.tr("Cancel"), self.reject), self.ok_button)
        self.setLayout(column(*fields, self.fault, buttons, margin=MARGIN))
        self.ok_button.setDefault(True)

    def accept(self) -> None:
        try:
            self._apply()
        except Problem as problem:
            self.fault.setText(str(problem))
        else:
            super().accept()


class TextPrompt(Prompt):
    """Asks for one line."""

    def __init__(
        self, parent: QWidget, title: str, text: str, apply: Callable[[str], object]
    ) -> None:
        field = QLineEdit(text)
        field.selectAll()
        field.setAccessibleName(title)
        super().__init__(parent, title, [Label(title), field], lambda: apply(field.text()))
        self.field = field


class ScalePrompt(Prompt):
    """Asks for a dataset's grades in their order."""

    def __init__(
        self, parent: QWidget, listing: Listing, apply: Callable[[tuple[str, ...]], object]
    ) -> None:
        used = list(dict.fromkeys(row.label for row in listing.rows if row.label))
        grades, presets = QPlainTextEdit("\n".join(listing.scale)), QComboBox()
        grades.setMinimumHeight(250)
        grades.setTabChangesFocus(True)
        advice = Label(tone="muted", wrap=True)
        super().__init__(
            parent,
            parent.tr("Grade scale"),
            [advice, presets, grades],
            lambda: apply(typed_scale(grades.toPlainText(), used)),
        )
        self.grades, self.presets = grades, presets
        advice.setText(
            self.tr(
                "One grade on each line, in order. The order gives the labelling keys, and tells "
                "a near miss from a far one. Leave it empty if the classes have no order."
            )
        )
        presets.setPlaceholderText(self.tr("Start from…"))
        for name, scale in preset_scales().items():
            presets.addItem(name.replace("-", " ").capitalize(), "\n".join(scale))
        presets.addItem(self.tr("The labels in this dataset"), "\n".join(sorted(used)))
        presets.currentIndexChanged.connect(self._start_from_preset)

    def _start_from_preset(self) -> None:
        self.grades.setPlainText(self.presets.currentData())
