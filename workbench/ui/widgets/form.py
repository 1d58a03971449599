"""A form built from a pydantic model's fields, which refuses a bad value and never clips it."""

import re
import unicodedata
from collections.abc import Mapping
from enum import Enum
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    Generic,
    Literal,
    NamedTuple,
    TypeVar,
    Union,
    get_args,
    get_origin,
)

from pydantic import BaseModel, ValidationError
from pydantic.fields import FieldInfo
from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QGridLayout, QLineEdit, QWidget

from instruments.errors import Problem
from workbench.ui.formats import editable
from workbench.ui.theme import MARGIN, set_look
from workbench.ui.widgets.layout import STRETCH, column, row
from workbench.ui.widgets.text import Label, plain_caption

Settings = TypeVar("Settings", bound=BaseModel)

_EDITOR_WIDTH = 180
_BOUNDS = {"ge": "at least", "gt": "more than", "le": "at most", "lt": "less than"}
_PLAIN_NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d{1,2})?", re.IGNORECASE)
_DECIMAL_COMMA = re.compile(r"[-+]?\d*,\d+(e[-+]?\d+)?", re.IGNORECASE)
_THOUSANDS_OR_DECIMALS = re.compile(r"[-+]?[1-9]\d{0,2},\d{3}")
_DOTTED_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}\.\d{3}")


class _Switch(QCheckBox):
    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.toggled.connect(self.edited)

    def read(self) -> bool:
        return self.isChecked()

    def write(self, value: bool) -> None:
        self.setChecked(value)


class _Choice(QComboBox):
    edited = Signal()

    def __init__(self, choices: list[Any]) -> None:
        super().__init__()
        self._choices = choices
        self.addItems([_text(choice) or self.tr("Not set") for choice in choices])
        self.setMinimumWidth(_EDITOR_WIDTH)
        self.currentIndexChanged.connect(self.edited)

    def read(self) -> Any:
        return self._choices[self.currentIndex()]

    def write(self, value: Any) -> None:
        self.setCurrentIndex(self._choices.index(value))


class _Several(QWidget):
    edited = Signal()

    def __init__(self, choices: list[Any]) -> None:
        super().__init__()
        self.boxes = {choice: QCheckBox(plain_caption(_text(choice))) for choice in choices}
        self._order: tuple[Any, ...] = ()
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 6, 0, 0)
        for place, box in enumerate(self.boxes.values()):
            grid.addWidget(box, *divmod(place, 3))
            box.toggled.connect(self.edited)

    def read(self) -> tuple[Any, ...]:
        choices = dict.fromkeys([*self._order, *self.boxes])
        return tuple(choice for choice in choices if self.boxes[choice].isChecked())

    def write(self, value: tuple[Any, ...]) -> None:
        self._order = value
        for choice, box in self.boxes.items():
            box.setChecked(choice in value)


class _Typed(QLineEdit):
    """A number, text, or several numbers with spaces or semicolons between them."""

    edited = Signal()

    def __init__(self, kinds: list[Any]) -> None:
        super().__init__()
        self._kinds = kinds
        self.setFixedWidth(_EDITOR_WIDTH)
        self.setPlaceholderText(self.tr("Not set") if NoneType in kinds else "")
        self.textChanged.connect(self.edited)

    def read(self) -> Any:
        text = self.text().strip()
        if not text and NoneType in self._kinds:
            return None
        if any(get_origin(kind) is tuple for kind in self._kinds):
            return tuple(self._number(part) for part in re.split(r",?\s+|;", text) if part)
        return text if str in self._kinds else self._number(text)

    def write(self, value: Any) -> None:
        self.setText("; ".join(map(_text, value)) if isinstance(value, tuple) else _text(value))

    def _number(self, text: str) -> str:
        whole = int in self._kinds and float not in self._kinds
        if _THOUSANDS_OR_DECIMALS.fullmatch(text) or (whole and _DOTTED_THOUSANDS.fullmatch(text)):
            raise Problem(f"{text} can be read in two ways. Type it with no thousands separator.")
        return text.replace(",", ".") if _DECIMAL_COMMA.fullmatch(text) else text


_Editor = _Switch | _Choice | _Several | _Typed


class Words(NamedTuple):
    """How a field is put to the user."""

    title: str
    description: str = ""
    unit: str = ""


class SettingsForm(QWidget, Generic[Settings]):
    """Edits `settings`. `editors` has each field's widget.

    Every field is shown with its `title`, `description` and `json_schema_extra={"unit": ...}`,
    unless `words` picks the fields and words them.
    """

    changed = Signal()

    def __init__(self, settings: Settings, words: Mapping[str, Words] | None = None) -> None:
        super().__init__()
        self._settings = settings
        self._fields = type(settings).model_fields
        own_words = {name: _own_words(name, field) for name, field in self._fields.items()}
        self._words = own_words | dict(words or {})
        self.editors: dict[str, _Editor] = {}
        self._notes: dict[str, Label] = {}
        self._rows = QFormLayout(self)
        self._rows.setContentsMargins(0, 0, 0, 0)
        self._rows.setHorizontalSpacing(MARGIN)
        self._rows.setVerticalSpacing(12)
        self._rows.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        for name in own_words if words is None else words:
            self.add_field(name, self._words[name])

    def add_field(self, name: str, words: Words) -> None:
        """Add the row that edits one of the settings."""
        editor = self.editors[name] = _editor_for(self._fields[name].annotation)
        editor.write(getattr(self._settings, name))
        editor.edited.connect(self._check)
        self._words[name] = words
        self._notes[name] = self.add_row(words, editor)

    def add_row(self, words: Words, editor: QWidget) -> Label:
        """Add a row in the form's style, and give the label of its description."""
        editor.setAccessibleName(words.title)
        title = Label(words.title)
        title.setFixedHeight(18 if isinstance(editor, _Switch) else 30)
        note = Label(words.description, "caption", "muted", wrap=True)
        self._rows.addRow(title, column(row(editor, Label(words.unit), STRETCH), note, gap=3))
        note.setVisible(bool(words.description))
        return note

    def value(self) -> Settings:
        """Give the settings as edited, or raise a `Problem` that names the field and its range."""
        settings, faults = self._read()
        if settings is None:
            name, fault = next(iter(faults.items()))
            raise Problem(f"{self._words[name].title}: {fault}" if name else fault)
        return settings

    def set_value(self, settings: Settings) -> None:
        self._settings = settings
        for name, editor in self.editors.items():
            with QSignalBlocker(editor):
                editor.write(getattr(settings, name))
        self._check()

    def _read(self) -> tuple[Settings | None, dict[str, str]]:
        values, faults = dict(self._settings), {}
        for name, editor in self.editors.items():
            try:
                values[name] = editor.read()
            except Problem as problem:
                faults[name] = str(problem)
        try:
            settings = type(self._settings).model_validate(values)
        except ValidationError as error:
            for fault in error.errors():
                name = str(fault["loc"][0]) if fault["loc"] else ""
                ranged = name and re.match("greater|less|int_|float_|finite", fault["type"])
                advice = _range(self._fields[name]) if ranged else ""
                faults.setdefault(name, advice or fault["msg"].removeprefix("Value error, "))
            return None, faults
        return (None if faults else settings), faults

    def _check(self) -> None:
        _, faults = self._read()
        for name, note in self._notes.items():
            note.setText(faults.get(name) or self._words[name].description)
            note.set_tone("error" if name in faults else "muted")
            note.setVisible(bool(note.text()))
            set_look(self.editors[name], tone="error" if name in faults else "text")
        self.changed.emit()


def typed_number(text: str) -> float | None:
    """Read a number with a decimal point or comma. Nothing typed is None."""
    text = unicodedata.normalize("NFKC", text).strip()
    if _THOUSANDS_OR_DECIMALS.fullmatch(text):
        raise Problem(f"{text} can be read in two ways. Type it with no thousands separator.")
    if text and not _PLAIN_NUMBER.fullmatch(text):
        raise Problem(f"“{text}” is no number.")
    return float(text.replace(",", ".")) if text else None


def _own_words(name: str, field: FieldInfo) -> Words:
    extra = field.json_schema_extra
    unit = str(extra.get("unit", "")) if isinstance(extra, dict) else ""
    return Words(field.title or name.replace("_", " ").capitalize(), field.description or "", unit)


def _editor_for(annotation: Any) -> _Editor:
    kinds = _alternatives(annotation)
    if kinds == [bool]:
        return _Switch()
    if choices := _choices(kinds):
        return _Choice(choices)
    is_tuple = get_origin(kinds[0]) is tuple
    if is_tuple and (choices := _choices(_alternatives(get_args(kinds[0])[0]))):
        return _Several(choices)
    return _Typed(kinds)


def _alternatives(annotation: Any) -> list[Any]:
    if get_origin(annotation) is Annotated:
        return _alternatives(get_args(annotation)[0])
    if get_origin(annotation) in (Union, UnionType):
        return [kind for part in get_args(annotation) for kind in _alternatives(part)]
    return [annotation]


def _choices(kinds: list[Any]) -> list[Any]:
    """List every value of these types, or nothing if they cannot be listed."""
    choices: list[Any] = []
    for kind in kinds:
        if get_origin(kind) is Literal:
            choices += get_args(kind)
        elif isinstance(kind, type) and issubclass(kind, Enum):
            choices += kind
        elif kind is NoneType:
            choices.append(None)
        else:
            return []
    return choices


def _text(value: Any) -> str:
    if isinstance(value, float):
        return editable(str(value).removesuffix(".0"))
    return "" if value is None else str(value.value if isinstance(value, Enum) else value)


def _range(field: FieldInfo) -> str:
    limits = [
        f"{words} {_text(limit)}"
        for bound, words in _BOUNDS.items()
        for rule in field.metadata
        if (limit := getattr(rule, bound, None)) is not None
    ]
    noun = "whole number" if int in _alternatives(field.annotation) else "number"
    return f"Enter a {noun} that is {' and '.join(limits)}." if limits else ""
