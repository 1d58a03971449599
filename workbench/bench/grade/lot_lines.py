"""A lot's numbered entries, kept up to date without reading the whole lot again."""

from typing import NamedTuple

from workbench.project.entries import Entry
from workbench.project.history import History, Mark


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
        self._mark = Mark()

    def newest_first(self) -> list[Line]:
        mark = self._history.mark()
        if mark.act_id != self._mark.act_id:
            self._lines, self._mark = {}, Mark()
        for entry in self._history.of_lot(self.lot_id, since=self._mark):
            known = self._lines.get(entry.sample_id)
            number = known.number if known else len(self._lines) + 1
            self._lines[entry.sample_id] = Line(number, entry)
        self._mark = mark
        return list(reversed(self._lines.values()))
