"""Where an import's labels, groups and batches come from."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFormLayout, QLineEdit, QWidget

from workbench.bench.collect.load_options import LoadOptions
from workbench.bench.collect.loading import Loaded
from workbench.ui.collect.import_columns import ColumnRoles
from workbench.ui.widgets.buttons import Button, IconButton
from workbench.ui.widgets.choices import ChoiceBox
from workbench.ui.widgets.dialogs import choose_file
from workbench.ui.widgets.layout import STRETCH, column, row
from workbench.ui.widgets.text import Label, plain_caption

_WIDTH_PX = 320
_NAME_LETTERS = 14


class LabelSources(QWidget):
    """The choice among folders, file names, a label sheet and the tables' columns."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.sheet: Path | None = None
        self.levels: list[ChoiceBox] = []
        self._roles = {
            "label": self.tr("Label"),
            "group": self.tr("Group"),
            "batch": self.tr("Batch or year"),
            "sample": self.tr("Sample"),
        }
        self.pattern = QLineEdit(placeholderText="{label}_{year}_*")
        self.pattern.setAccessibleName(self.tr("Name pattern"))
        self.pattern.textChanged.connect(self.changed)
        self.sheet_button = Button("", self._ask_sheet, icon_name="table")
        self._no_sheet = IconButton("x", self.tr("Use no sheet"), lambda: self.set_sheet(None))
        self.columns = ColumnRoles()
        self.columns.changed.connect(self.changed)
        self._levels_part, self._levels_form = _titled_form(self.tr("From folder names"))
        advice = self.tr("Use {label}, {group}, {year} and {sample}; * stands for anything.")
        self.setLayout(
            column(
                self._levels_part,
                Label(self.tr("From file names"), "heading"),
                self.pattern,
                Label(advice, "caption", "muted", wrap=True),
                Label(self.tr("From a label sheet"), "heading"),
                row((self.sheet_button, 1), self._no_sheet),
                (self.columns, 1000),
                STRETCH,
            )
        )
        self.setFixedWidth(_WIDTH_PX)
        self.set_sheet(None)

    def options(self) -> LoadOptions:
        options = LoadOptions(
            require_columns=False,
            folders=tuple(box.currentData() for box in self.levels) or LoadOptions.folders,
            pattern=self.pattern.text(),
            sheet=self.sheet,
        )
        return self.columns.applied_to(options)

    def offer(self, loaded: Loaded) -> None:
        for name in loaded.folders[len(self.levels) :]:
            box = ChoiceBox(name, (self._roles | {"": self.tr("Nothing")}).items())
            box.choose("" if self.levels else "label")
            box.currentIndexChanged.connect(self.changed)
            self.levels.append(box)
            self._levels_form.addRow(Label(f"{_shortened(name)}/"), box)
        self._levels_part.setVisible(bool(self.levels))
        self.columns.offer(loaded)

    def set_sheet(self, sheet: Path | None) -> None:
        self.sheet = sheet
        words = _shortened(sheet.stem) + sheet.suffix if sheet else self.tr("Choose a sheet…")
        self.sheet_button.setText(plain_caption(words))
        self._no_sheet.setVisible(sheet is not None)
        self.changed.emit()

    def _ask_sheet(self) -> None:
        tables = self.tr("Tables (*.csv *.tsv *.txt *.xlsx *.xls)")
        if sheet := choose_file(self, self.tr("A table with a row for each file"), tables):
            self.set_sheet(sheet)


def _titled_form(title: str) -> tuple[QWidget, QFormLayout]:
    part, form = QWidget(), QFormLayout()
    part.setLayout(column(Label(title, "heading"), form))
    part.hide()
    return part, form


def _shortened(name: str) -> str:
    return name if len(name) <= _NAME_LETTERS else f"{name[:_NAME_LETTERS]}…"
