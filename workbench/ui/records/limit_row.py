"""One limit of a specification, as a line of fields."""

import re
from collections.abc import Mapping, Sequence

from pydantic import TypeAdapter, ValidationError
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QCompleter, QLineEdit, QWidget

from instruments.errors import Problem
from workbench.grading.specifications import Limit
from workbench.ui.formats import editable
from workbench.ui.grade_names import GradeNames, grade_text
from workbench.ui.widgets.buttons import IconButton
from workbench.ui.widgets.choices import ChoiceBox
from workbench.ui.widgets.form import typed_number
from workbench.ui.widgets.layout import row
from workbench.ui.widgets.text import Label

_LIMIT: TypeAdapter[Limit] = TypeAdapter(Limit)
_SEMICOLONS, _LIST_MARKS = re.compile("[;\uff1b]"), re.compile(r"[;\uff1b\uff0c\u3001]|,(?!\d)")
_IN_PERCENT = ("share", "declared", "class")


class LimitRow(QWidget):
    """`grades`, `factors` and the factors' `levels` are the product's known ones."""

    removed = Signal()

    def __init__(
        self,
        grades: Sequence[str],
        factors: Sequence[str],
        levels: Mapping[str, Sequence[str]],
        limit: Limit | None,
    ) -> None:
        super().__init__()
        self._grades, self._levels = grades, levels
        kinds = {
            "share": self.tr("Share of grades"),
            "factor": self.tr("A factor's value"),
            "class": self.tr("A factor's class"),
            "colour": self.tr("Colour difference"),
            "declared": self.tr("Declared class"),
            "count": self.tr("Number of samples"),
        }
        self.kind = ChoiceBox(self.tr("Kind of limit"), kinds.items())
        self.factor = QLineEdit(placeholderText=self.tr("Factor, such as moisture"))
        self.factor.setCompleter(QCompleter(list(factors), self))
        self.factor.setToolTip(", ".join(factors))
        self.listed = QLineEdit()
        self.least = QLineEdit(placeholderText=self.tr("At least"))
        self.most = QLineEdit(placeholderText=self.tr("At most"))
        self.each = QCheckBox(self.tr("Every sample"))
        self.each.setToolTip(self.tr("Otherwise the lot's mean is held to the limit."))
        self._unit = Label(tone="muted")
        self._unit.setFixedWidth(40)
        for field in (self.least, self.most):
            field.setFixedWidth(90)
        policy = self.each.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.each.setSizePolicy(policy)
        remove = IconButton("trash", self.tr("Remove"), self.removed.emit)
        self.setLayout(
            row(
                self.kind,
                (self.factor, 1),
                (self.listed, 1),
                Label("≥", tone="muted"),
                self.least,
                Label("≤", tone="muted"),
                self.most,
                self._unit,
                self.each,
                remove,
            )
        )
        if limit:
            self._write(limit)
        self.kind.currentIndexChanged.connect(self._follow_kind)
        self._follow_kind()

    def value(self) -> Limit:
        """Return the limit, or raise a `Problem` that says what is wrong with it."""
        kind, factor, listed = self.kind.currentData(), self.factor.text(), self.listed.text()
        # Commas part names too, unless a grade has one in its own.
        marks = _SEMICOLONS if any("," in each for each in self._grades) else _LIST_MARKS
        names = [name.strip() for name in marks.split(listed) if name.strip()]
        fields: dict[str, object] = {"kind": kind}
        for end, field in (("least", self.least), ("most", self.most)):
            fields[end] = typed_number(field.text().rstrip(" %\uff05"))
        if kind == "share":
            fields["grades"] = [GradeNames().typed(name, self._grades) for name in names]
        elif kind == "class":
            if levels := self._levels.get(factor.strip().casefold()):
                names = [GradeNames().typed(name, levels) for name in names]
            fields |= {"factor": factor, "classes": names}
        elif kind == "factor":
            fields |= {"factor": factor, "each": self.each.isChecked()}
        elif kind == "colour":
            standard = [typed_number(part) for part in re.split(r",?\s+|[;/]", listed) if part]
            fields |= {"standard": standard, "each": self.each.isChecked()}
        try:
            return _LIMIT.validate_python(fields)
        except ValidationError as error:
            advice = self.tr("Say what it is on, and give a range that can be met.")
            raise Problem(f"{self.kind.currentText()}: {advice}") from error

    def _write(self, limit: Limit) -> None:
        fields = limit.model_dump()
        self._grades = list(dict.fromkeys([*self._grades, *fields.get("grades", ())]))
        self.kind.choose(limit.kind)
        self.factor.setText(fields.get("factor", ""))
        listed = [
            *map(grade_text, fields.get("grades", ())),
            *fields.get("classes", ()),
            *(editable(f"{each:.12g}") for each in fields.get("standard", ())),
        ]
        self.listed.setText("; ".join(listed))
        self.listed.setCursorPosition(0)
        for field, end in ((self.least, limit.least), (self.most, limit.most)):
            field.setText("" if end is None else editable(f"{end:.12g}"))
        self.each.setChecked(fields.get("each", False))

    def _follow_kind(self) -> None:
        kind = self.kind.currentData()
        hints = {
            "share": "; ".join(map(grade_text, self._grades[:2])),
            "class": self.tr("Classes, with ; between them"),
            "colour": self.tr("The standard's L*; a*; b*"),
        }
        self.factor.setVisible(kind in ("factor", "class"))
        self.listed.setVisible(kind != "factor")
        self.listed.setEnabled(kind in hints)
        self.listed.setPlaceholderText(hints.get(kind, ""))
        self.each.setVisible(kind in ("factor", "colour"))
        self._unit.setText("%" if kind in _IN_PERCENT else "ΔE00" if kind == "colour" else "")
