"""The role of each column of an import's tables, which the analyst can change."""

import re
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QGridLayout, QWidget

from instruments.files.tables import column_name
from workbench.bench.collect.columns import FILE, IGNORED, NAME, POINT, PROPERTY, ColumnUse
from workbench.bench.collect.labelling import ROLES
from workbench.bench.collect.load_options import LoadOptions
from workbench.bench.collect.loading import Loaded
from workbench.ui.widgets.choices import ChoiceBox
from workbench.ui.widgets.layout import STRETCH, Scrolling, column
from workbench.ui.widgets.text import CutLabel, Label, plain_tooltip

_MOST_COLUMNS = 200


class ColumnRoles(QWidget):
    """Lists the columns with some of their cells. Of the axis it lists both ends."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.boxes: dict[str, ChoiceBox] = {}
        self._chosen: dict[str, str] = {}
        self._found: dict[str, str] = {}
        self._shown: list[tuple[str, tuple[str, ...]]] = []
        self._words = {
            FILE: self.tr("File"),
            NAME: self.tr("Sample name"),
            "sample": self.tr("Sample"),
            "label": self.tr("Label"),
            "group": self.tr("Group"),
            "batch": self.tr("Batch or year"),
            PROPERTY: self.tr("Property"),
            POINT: self.tr("Spectral point"),
            IGNORED: self.tr("Ignored"),
        }
        self._list = Scrolling(QWidget())
        self._list.setFrameShape(QFrame.Shape.NoFrame)
        self.setLayout(column(Label(self.tr("From columns"), "heading"), (self._list, 1)))
        self.hide()

    def applied_to(self, options: LoadOptions) -> LoadOptions:
        def given(role: str) -> tuple[str, ...]:
            return tuple(name for name, chosen in self._chosen.items() if chosen == role)

        # A column called "group" that is now the label must not go on being the group.
        moved = tuple(
            n for n, role in self._chosen.items() if n in ROLES and role in {*ROLES} - {n}
        )
        label, sample, group, batch = ("".join(given(role)) for role in ROLES)
        return replace(
            options,
            label=label,
            sample=sample,
            group=group,
            batch=batch,
            properties=given(PROPERTY) + moved,
            ignored=given(IGNORED),
            points=given(POINT),
        )

    def offer(self, loaded: Loaded) -> None:
        """Show what the columns were taken for. A failed reading leaves the list to undo it."""
        uses = dict(list(loaded.columns.items())[:_MOST_COLUMNS])
        if points := next((t.point_headings for t in loaded.tables if t.point_headings), None):
            first = self.tr("first of {0} points").format(len(points))
            for heading, place in (points[0], first), (points[-1], self.tr("last point")):
                uses[column_name(heading)] = ColumnUse(heading, POINT, (place,))
        if not uses and self._chosen:
            return
        self._found = {name: use.role for name, use in uses.items()} | self._found
        if (shown := [(name, use.examples) for name, use in uses.items()]) != self._shown:
            self._shown = shown
            self._build(uses)
        for name, use in uses.items():
            self.boxes[name].offer((role, self._words[role]) for role in self._roles(name, use))
            self.boxes[name].choose(use.role)
        self.setVisible(bool(uses))

    def _roles(self, name: str, use: ColumnUse) -> list[str]:
        if use.role == FILE:
            return [FILE]
        own = [role for role in (FILE, NAME) if role in (use.role, self._found[name])]
        point = [POINT] if use.role == POINT or re.search(r"\d{3}|\d[.,]\d", name) else []
        return [*own, *ROLES, PROPERTY, *point, IGNORED]

    def _build(self, uses: dict[str, ColumnUse]) -> None:
        grid, self.boxes = QGridLayout(), {}
        grid.setColumnStretch(0, 1)
        for place, (name, use) in enumerate(uses.items()):
            heading, examples = CutLabel("body"), CutLabel("caption", "muted")
            for label, text in (heading, use.heading), (examples, ", ".join(use.examples)):
                label.setText(text)
                label.setToolTip(plain_tooltip(text))
            self.boxes[name] = box = ChoiceBox(use.heading, letters=11)
            box.activated.connect(partial(self._choose, name))
            grid.addLayout(column(heading, examples, gap=0), place, 0)
            grid.addWidget(box, place, 1)
        content = QWidget()
        content.setLayout(column(grid, STRETCH))
        self._list.setWidget(content)

    def _choose(self, name: str, _: int) -> None:
        role = self.boxes[name].currentData()
        if role in ROLES:
            self._chosen = {other: each for other, each in self._chosen.items() if each != role}
        self._chosen[name] = role
        self.changed.emit()
