"""Bale tickets: one to a page of 100 by 70 mm, in black alone for a label printer."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QLineF, QObject, QRectF, QSizeF
from PySide6.QtGui import QPageSize, QPainter

from instruments.errors import Problem
from workbench.bench.report.lot_summary import LotSummary
from workbench.project.entries import Entry
from workbench.station import StationSettings
from workbench.ui.formats import moment
from workbench.ui.record_wording import NONE, RecordWords, kilograms
from workbench.ui.reports.barcode import draw_barcode
from workbench.ui.reports.ink import CENTRE, RIGHT, Style, fill, rule, write
from workbench.ui.reports.pages import Pages
from workbench.ui.value_wording import ValueWords

_LEFT, _WIDTH = 50, 900
_MOST_VALUES = 4
_CAPTION, _TEXT = Style(23, "black"), Style(32, "black", bold=True)


class Tickets(QObject):
    """Make it on the GUI thread; `pages` may run on any."""

    def pages(
        self, summary: LotSummary, entries: Sequence[Entry], station: StationSettings
    ) -> Pages:
        """Lay out a ticket for each of the entries that is graded or rejected."""
        settled = [entry for entry in entries if entry.final_grade or entry.rejected]
        if not settled:
            raise Problem(self.tr("Only a sample that is graded or rejected gets a ticket."))
        return Pages(
            self.tr("Bale tickets: {lot}").format(lot=summary.lot.name),
            QPageSize(QSizeF(100, 70), QPageSize.Unit.Millimeter),
            [partial(self._draw, summary, entry, station) for entry in settled],
        )

    def _draw(
        self, summary: LotSummary, entry: Entry, station: StationSettings, painter: QPainter
    ) -> None:
        lot, head = summary.lot, QRectF(_LEFT, 36, _WIDTH, 50)
        write(painter, head.adjusted(0, 0, -260, 0), station.name or lot.product, _TEXT)
        write(painter, head, moment(entry.at), _CAPTION, RIGHT)

        band, grade = QRectF(_LEFT, 100, _WIDTH, 140), RecordWords().sample_grade(entry)
        weight = f"{kilograms(entry.details.weight_kg)} kg" if entry.details.weight_kg else ""
        heavy, inside = Style(56, "white", bold=True), band.adjusted(30, 0, -30, 0)
        fill(painter, band, "black", 14)
        write(painter, inside, weight, heavy, RIGHT)
        room = inside.adjusted(0, 0, -heavy.width(weight) - 30, 0)
        styles = [Style(size, "white", bold=True) for size in range(80, 30, -4)]
        style = next((each for each in styles if each.width(grade) <= room.width()), styles[-1])
        write(painter, room, grade, style)

        facts = (
            (self.tr("Lot"), lot.name, 290),
            (self.tr("Supplier"), lot.details.supplier, 390),
            (self.tr("Grader"), (entry.decision or entry).operator, 220),
        )
        x = _LEFT
        for caption, text, width in facts:
            write(painter, QRectF(x, 258, width - 16, 32), caption, _CAPTION)
            write(painter, QRectF(x, 290, width - 16, 44), text or NONE, _TEXT)
            x += width
        y = 356 + self._values(painter, entry, 340)
        rule(painter, QLineF(_LEFT, y, _LEFT + _WIDTH, y), "black")

        top = y + (16 if entry.verdict.values else 30)
        if draw_barcode(painter, QRectF(10, top, 980, 566 - top), entry.title):
            name_box = QRectF(_LEFT, 574, _WIDTH, 54)
        else:
            name_box = QRectF(_LEFT, top, _WIDTH, 626 - top)
        write(painter, name_box, entry.title, Style(42, "black", bold=True), CENTRE)
        foot = QRectF(_LEFT, 630, _WIDTH, 36)
        write(painter, foot.adjusted(0, 0, -260, 0), lot.product, _CAPTION)
        if entry.simulated:
            write(painter, foot, self.tr("Simulated"), _TEXT, RIGHT)

    def _values(self, painter: QPainter, entry: Entry, top: float) -> int:
        """Write the first predicted numbers in a row, and return the height that it adds."""
        values = list(entry.verdict.values.items())[:_MOST_VALUES]
        width, style = _WIDTH / max(len(values), 1), Style(26, "black", bold=True)
        for place, (name, estimate) in enumerate(values):
            box = QRectF(_LEFT + place * width, top, width - 8, 32)
            write(painter, box, RecordWords().factor(name), _CAPTION)
            write(painter, box.translated(0, 32), ValueWords().with_margin(estimate), style)
        if len(values) == (count := len(entry.verdict.values)):
            return 60 if values else 0
        rest = self.tr("{shown} of {count} values. The lot's export has them all.")
        box = QRectF(_LEFT, top + 64, _WIDTH, 30)
        write(painter, box, rest.format(shown=len(values), count=count), _CAPTION)
        return 88
