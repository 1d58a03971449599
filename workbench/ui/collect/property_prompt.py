"""Typing a property, such as a laboratory value, for the selected samples."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from instruments.errors import Problem
from workbench.bench.collect.collecting import PropertyHeading, typed_heading
from workbench.project.datasets import SampleRow
from workbench.samples import Property, find_property
from workbench.ui.collect.prompts import Prompt
from workbench.ui.widgets.form import typed_number
from workbench.ui.widgets.text import Label


class PropertyPrompt(Prompt):
    """Asks for a property's name and value. `apply` gets None for a value that is left empty."""

    def __init__(
        self,
        parent: QWidget,
        samples: Sequence[SampleRow],
        headings: Sequence[PropertyHeading],
        last: str,
        apply: Callable[[PropertyHeading, Property | None], object],
    ) -> None:
        self._samples, self._headings = samples, headings
        self.heading, self.field = QComboBox(editable=True), QLineEdit()
        titles = Label(), Label()
        fields = [titles[0], self.heading, titles[1], self.field]
        super().__init__(parent, parent.tr("Set a property"), fields, lambda: apply(*self._read()))
        whose = (
            samples[0].name if len(samples) == 1 else self.tr("{0} samples").format(len(samples))
        )
        titles[0].setText(self.tr("Property, with its unit as in Nicotine (%)"))
        titles[1].setText(self.tr("Value for {0}. Empty deletes it.").format(whose))
        self.heading.setAccessibleName(self.tr("Property"))
        self.field.setAccessibleName(self.tr("Value"))
        self.heading.addItems([each.title for each in headings])
        self.heading.setCurrentText(last or self.heading.itemText(0))
        self.heading.currentTextChanged.connect(self._show_value)
        self._show_value()
        (self.field if self.heading.currentText() else self.heading).setFocus()

    def _show_value(self) -> None:
        name = typed_heading(self.heading.currentText(), self._headings).name
        found = {find_property(each.properties, name) for each in self._samples}
        if not self.field.isModified():
            value = only.value if len(found) == 1 and (only := found.pop()) else ""
            self.field.setText(value if isinstance(value, str) else f"{value:.15g}")
            self.field.selectAll()

    def _read(self) -> tuple[PropertyHeading, Property | None]:
        heading = typed_heading(self.heading.currentText(), self._headings)
        if not heading.name:
            raise Problem(self.tr("Name the property."))
        if not (text := self.field.text().strip()):
            return heading, None
        try:
            number = typed_number(text.removesuffix(heading.unit))
        except Problem:
            if heading.numeric:
                raise
            number = None
        return heading, Property(text) if number is None else Property(number, heading.unit)
