"""A lot's numbered entries, kept up to date without reading the whole lot again."""

from typing import NamedTuple

from workbench.project.entries import Entry
from workbench.project.history import History


class Line(NamedTuple):
    number: int
    entry: Entry


class LotLines:
    """A cache of one lot's entries.

    For one thread at a time. What was read stays true until somebody amends the record.
    """

    def __init__(self, history: History, lot_id: int) -> None:
        self.lot_id = lot_id
        self._history = history
        self._lines: dict[str, Line] = {}
        self._mark = (0, 0, 0)

    def newest_first(self) -> list[Line]:
        mark = self._history.mark()
        if mark[2] != self._mark[2]:
            self._lines, self._mark = {}, (0, 0, 0)
        for entry in self._history.of_lot(self.lot_id, since=self._mark):
            known = self._lines.get(entry.sample_id)
            number = known.number if known else len(self._lines) + 1
            self._lines[entry.sample_id] = Line(number, entry)
        self._mark = mark
        return list(reversed(self._lines.values()))
