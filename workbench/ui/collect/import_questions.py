"""What an import's files leave open. Each question appears once a file raises it."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QFormLayout, QWidget

from instruments.files.photo_depth import BIT_DEPTHS
from instruments.files.tables import Layout, NotUnicode
from workbench.bench.collect.load_options import BlankGroups, LoadOptions
from workbench.bench.collect.previewing import Preview, decodings
from workbench.ui.panels.ftnir.quantities import QuantityChoice
from workbench.ui.theme import set_look
from workbench.ui.widgets.choices import ChoiceBox
from workbench.ui.widgets.layout import Card, row
from workbench.ui.widgets.text import Label


class Questions(Card):
    """No answer is given beforehand, but for the encoding that this station chose last."""

    changed = Signal()

    def __init__(self, last_encoding: str) -> None:
        self._form = form = QFormLayout()
        super().__init__(form)
        self._last_encoding = last_encoding
        self._undecoded: set[Path] = set()
        self.encodings = self._box(self.tr("Choose the line that reads rightly"), {})
        self.layouts = self._box(
            self.tr("Choose the layout"),
            {
                Layout.ROWS: self.tr("A spectrum in each row, under the axis"),
                Layout.COLUMNS: self.tr("A spectrum in each column, beside the axis"),
            },
        )
        self.blank_groups = self._box(
            self.tr("Choose what an empty cell means"),
            {
                BlankGroups.ABOVE: self.tr("The same group as the row above"),
                BlankGroups.ALONE: self.tr("The sample belongs with no other"),
            },
        )
        self.depths = self._box(
            self.tr("Choose the camera's depth"),
            {str(bits): self.tr("{0} bits").format(bits) for bits in BIT_DEPTHS},
        )
        self.quantities = QuantityChoice()
        self.unknown = QCheckBox(self.tr("I do not know"))
        self._numbers = QWidget()
        self._numbers.setLayout(row((self.quantities, 1), self.unknown))
        for words, answer in (
            (self.tr("A table is not Unicode"), self.encodings),
            (self.tr("A table's layout is unclear"), self.layouts),
            (self.tr("Some rows have no group"), self.blank_groups),
            (self.tr("Some photos do not say their bit depth"), self.depths),
            (self.tr("Some files do not say what they hold"), self._numbers),
        ):
            form.addRow(Label(words), answer)
            form.setRowVisible(answer, False)
        self.quantities.changed.connect(self.changed)
        self.unknown.toggled.connect(self.changed)
        set_look(self, tone="warning")
        self.hide()

    def applied_to(self, options: LoadOptions) -> LoadOptions:
        layout, blank_groups = self.layouts.currentData(), self.blank_groups.currentData()
        options = replace(
            options,
            encoding=self.encodings.currentData(),
            encoded_files=frozenset(self._undecoded),
            bit_depth=int(self.depths.currentData() or 0) or None,
            layout=Layout(layout) if layout else None,
            blank_groups=BlankGroups(blank_groups) if blank_groups else None,
        )
        if self.quantities.answered or self.unknown.isChecked():
            return replace(options, unit=self.quantities.unit, kind=self.quantities.kind)
        return options

    def settle(self, preview: Preview) -> bool:
        """Whether the answers are enough to store the samples."""
        is_open = preview.needs_unit or preview.needs_kind
        is_said = not is_open or self.unknown.isChecked() or self.quantities.answered
        return is_said and not preview.loaded.partly_grouped

    def ask(self, preview: Preview) -> None:
        for problem in preview.undecoded:
            self.ask_encoding(problem)
        if preview.needs_depth:
            self._reveal(self.depths)
        if preview.needs_layout:
            self._reveal(self.layouts)
        if preview.loaded.partly_grouped:
            self._reveal(self.blank_groups)
        is_asked = self._form.isRowVisible(self._numbers)
        if not is_asked and (preview.needs_unit or preview.needs_kind):
            self.quantities.ask(unit=preview.needs_unit, kind=preview.needs_kind)
            self._reveal(self._numbers)

    def ask_encoding(self, problem: NotUnicode) -> None:
        """Offer the encodings, each with the first such table's words as it would read them."""
        if not self._undecoded:
            names = {
                "gb18030": self.tr("Simplified Chinese (GBK)"),
                "cp1252": self.tr("Western (Windows-1252)"),
                "cp950": self.tr("Traditional Chinese (Big5)"),
                "cp932": self.tr("Japanese (Shift JIS)"),
                "cp949": self.tr("Korean (Windows-949)"),
                "cp1250": self.tr("Central European (Windows-1250)"),
                "cp1251": self.tr("Cyrillic (Windows-1251)"),
            }
            lines = [(key, f"{names[key]}:  {words}") for key, words in decodings(problem).items()]
            self.encodings.offer([("", self.encodings.itemText(0)), *lines])
            self.encodings.choose(self._last_encoding)
            self._reveal(self.encodings)
        self._undecoded.add(problem.path)

    def _box(self, prompt: str, answers: dict[str, str]) -> ChoiceBox:
        lines = [("", prompt), *((str(value), words) for value, words in answers.items())]
        box = ChoiceBox(prompt, lines, letters=20)
        box.currentIndexChanged.connect(self.changed)
        return box

    def _reveal(self, answer: QWidget) -> None:
        self._form.setRowVisible(answer, True)
        self.show()
