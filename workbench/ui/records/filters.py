"""The fields that narrow the history."""

from collections.abc import Iterable
from datetime import date

from PySide6.QtCore import QDate, Signal
from PySide6.QtWidgets import QCheckBox, QDateEdit, QLineEdit, QWidget

from workbench.project.entries import Search
from workbench.project.lots import Lot
from workbench.ui.grade_names import grade_text
from workbench.ui.widgets.choices import OptionalChoiceBox
from workbench.ui.widgets.layout import row

_FIRST_SPAN_DAYS = 7


class Filters(QWidget):
    """A lot, a bale, a grade, an operator and a span of days, each of which may be left open."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._lots: list[Lot] = []
        self.find_lot = QLineEdit(placeholderText=self.tr("Find a lot"), clearButtonEnabled=True)
        self.find_bale = QLineEdit(placeholderText=self.tr("Find a bale"), clearButtonEnabled=True)
        self.find_bale.textChanged.connect(self.changed)
        self.lots = OptionalChoiceBox(self.tr("All lots"))
        self.grades = OptionalChoiceBox(self.tr("All grades"))
        self.operators = OptionalChoiceBox(self.tr("All operators"))
        self.dated = QCheckBox(self.tr("Dates"))
        today = QDate.currentDate()
        self.first_day = self._day(today.addDays(-_FIRST_SPAN_DAYS), self.tr("First day"))
        self.last_day = self._day(today, self.tr("Last day"))
        for box in (self.lots, self.grades, self.operators):
            box.currentIndexChanged.connect(self.changed)
        self.dated.toggled.connect(self.changed)
        self.find_lot.textChanged.connect(self._find)
        self.setLayout(
            row(
                *((self.find_lot, 2), (self.lots, 4), (self.find_bale, 2)),
                *((self.grades, 3), (self.operators, 3)),
                *(self.dated, self.first_day, self.last_day),
            )
        )

    def offer(self, lots: list[Lot], grades: Iterable[str], operators: Iterable[str]) -> None:
        self._lots = lots
        if self.lots.currentData() == 0:
            self._find()
        else:
            self._list_lots()
        self.grades.offer((name, grade_text(name)) for name in grades)
        self.operators.offer((name, name) for name in operators)

    @property
    def search(self) -> Search:
        days = sorted(date(*field.date().getDate()) for field in (self.first_day, self.last_day))
        dated = self.dated.isChecked()
        return Search(
            lot_id=self.lots.currentData(),
            bale=self.find_bale.text().strip() or None,
            grade=self.grades.currentData(),
            operator=self.operators.currentData(),
            first_day=days[0] if dated else None,
            last_day=days[1] if dated else None,
        )

    def lot(self, lot_id: int | None) -> Lot | None:
        return next((lot for lot in self._lots if lot.id == lot_id), None)

    def _find(self) -> None:
        self._list_lots()
        self.lots.setCurrentIndex(1 if self.find_lot.text().strip() else 0)
        self.changed.emit()

    def _list_lots(self) -> None:
        """List the lots with the typed text in their name; first one that a scanner typed whole."""
        wanted = self.find_lot.text().strip().casefold()
        lots = [lot for lot in self._lots if wanted in lot.name.casefold()]
        lots.sort(key=lambda lot: lot.name.casefold() != wanted)
        choices = [(lot.id, f"{lot.name} · {lot.product}") for lot in lots]
        if wanted and not lots:
            # No lot has the id 0, so nothing is found, rather than everything.
            choices = [(0, self.tr("No such lot"))]
        self.lots.offer(choices)

    def _day(self, day: QDate, name: str) -> QDateEdit:
        field = QDateEdit(day)
        field.setCalendarPopup(True)
        field.setAccessibleName(name)
        field.setDisplayFormat("yyyy-MM-dd")
        field.setEnabled(False)
        field.dateChanged.connect(self.changed)
        self.dated.toggled.connect(field.setEnabled)
        return field
