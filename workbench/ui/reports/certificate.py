"""A lot's certificate, in the window's language."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QLineF, QObject, QRectF, Qt
from PySide6.QtGui import QImage, QPainter

from instruments.errors import FileProblem
from workbench.bench.report.lot_record import LotRecord
from workbench.bench.report.lot_summary import LotSummary
from workbench.bench.report.totals import Outcome, outcome_of
from workbench.project.acts import Act
from workbench.project.entries import Entry
from workbench.project.lots import LotStatus
from workbench.station import StationSettings
from workbench.ui.formats import moment, now
from workbench.ui.record_wording import NONE, RESULT_TONES, RecordWords, kilograms, money
from workbench.ui.reports.ink import MUTED, RIGHT, SMALL, Paragraph, Style, fill, rule, write
from workbench.ui.reports.lot_sections import LotSections
from workbench.ui.reports.pages import Pages
from workbench.ui.reports.paper import Field, Paper
from workbench.ui.reports.value_sections import ValueSections
from workbench.ui.theme import LIGHT

_LOGO_BOX = (360, 170)
_LOGO_PX = 1000
_TITLE_WIDTH = 640


def load_logo(path: Path) -> QImage:
    logo = QImage(str(path))
    if logo.isNull():
        raise FileProblem(str(path), "is no PNG or JPEG picture. Choose the station's logo again.")
    if max(logo.width(), logo.height()) <= _LOGO_PX:
        return logo
    smooth = Qt.TransformationMode.SmoothTransformation
    return logo.scaled(_LOGO_PX, _LOGO_PX, Qt.AspectRatioMode.KeepAspectRatio, smooth)


class Certificate(QObject):
    """Make it on the GUI thread; `pages` may run on any. Only a closed lot's has a number."""

    def pages(self, record: LotRecord, station: StationSettings) -> Pages:
        summary, lot, sections = record.summary, record.summary.lot, LotSections()
        marks = {
            self.tr("Simulated"): summary.simulated,
            self.tr("Draft: the lot is open"): lot.is_open,
            self.tr("Void"): lot.status is LotStatus.VOID,
        }
        paper = Paper(
            " · ".join(filter(None, (lot.name, summary.certificate))),
            mark=" · ".join(mark for mark, applies in marks.items() if applies),
            footer=self.tr("Printed {time}").format(time=now()),
            folio=self.tr("Page {page} of {pages}"),
        )
        self._letterhead(paper, summary, station)
        self._figures(paper, summary)
        closed = moment(lot.closed_at) if lot.closed_at else NONE
        paper.facts(
            [
                (self.tr("Lot"), f"{lot.name} · {lot.product}"),
                *sections.details(summary),
                (self.tr("Opened, closed"), f"{moment(lot.opened_at)}, {closed}"),
                (self.tr("Graded by"), ", ".join(record.operators) or NONE),
            ]
        )
        if summary.graded and (summary.weight_kg or not summary.only_measured):
            sections.account(paper, summary)
        ValueSections().summary(paper, record)
        sections.specification(paper, summary)
        remarks = sections.remarks(summary)
        if lot.closings > 1 and summary.certificate:
            reopenings = [each.reason for each in record.acts if each.act is Act.REOPEN_LOT]
            replaces = self.tr("This replaces the lot's earlier certificate. Reopened: {reason}")
            remarks.append(replaces.format(reason=reopenings[-1]))
        paper.small_print(" ".join(remarks))
        self._signatures(paper)
        self._bales(paper, record)
        return paper.pages()

    def _letterhead(self, paper: Paper, summary: LotSummary, station: StationSettings) -> None:
        logo = load_logo(station.logo) if station.logo else QImage()
        size = logo.size().scaled(*_LOGO_BOX, Qt.AspectRatioMode.KeepAspectRatio)
        indent = 0 if logo.isNull() else size.width() + 40
        room = paper.WIDTH - _TITLE_WIDTH - indent - 40
        name = Paragraph(station.name, room, Style(46, bold=True))
        address = Paragraph(station.address, room, MUTED)
        title = Paragraph(
            self.tr("Grading certificate"), _TITLE_WIDTH, Style(52, LIGHT.accent, bold=True), RIGHT
        )
        wording = self.tr("No. {number}").format(number=summary.certificate or NONE)
        number = Paragraph(wording, _TITLE_WIDTH, Style(34, bold=True), RIGHT)
        sides = ((name, address, indent), (title, number, paper.WIDTH - _TITLE_WIDTH))
        height = max(_LOGO_BOX[1], *(upper.height + lower.height for upper, lower, _ in sides))

        def draw(painter: QPainter, box: QRectF) -> None:
            if not logo.isNull():
                top = box.top() + (height - size.height()) / 2
                painter.drawImage(QRectF(box.left(), top, size.width(), size.height()), logo)
            for upper, lower, x in sides:
                y = box.top() + (height - upper.height - lower.height) / 2
                upper.draw(painter, box.left() + x, y)
                lower.draw(painter, box.left() + x, y + upper.height)

        paper.figure(height + 50, draw)

    def _figures(self, paper: Paper, summary: LotSummary) -> None:
        words, settled = RecordWords(), not (summary.provisional or summary.tied)
        grade = words.lot_grade(summary) or NONE
        tone = "accent" if settled else "warning"
        tiles = [] if summary.only_measured else [(self.tr("Overall grade"), grade, tone)]
        if standing := summary.standing:
            result = standing.result
            tiles.append((self.tr("Specification"), words.result(result), RESULT_TONES[result]))
        if summary.weight_kg:
            tiles.append((self.tr("Weight"), f"{kilograms(summary.weight_kg)} kg", "text"))
        if summary.terms.prices:
            amount = money(summary.value, summary.terms.currency)
            tiles.append((words.amount_title(summary), amount, "text"))
        if tiles:
            _draw_tiles(paper, tiles)

    def _signatures(self, paper: Paper) -> None:
        captions = (self.tr("For the station"), self.tr("Supplier"), self.tr("Date"))

        def draw(painter: QPainter, box: QRectF) -> None:
            width, y = (box.width() - 160) / 3, box.bottom() - 56
            for place, caption in enumerate(captions):
                x = box.left() + place * (width + 80)
                rule(painter, QLineF(x, y, x + width, y), LIGHT.text)
                write(painter, QRectF(x, y + 8, width, 40), caption, SMALL)

        paper.figure(230, draw)

    def _bales(self, paper: Paper, record: LotRecord) -> None:
        """List every bale that was brought. The weight of one that is not paid is in brackets."""
        entries = _one_for_each_bale(record.entries)
        if not any(entry.details.bale or entry.details.weight_kg for entry in entries):
            return
        rows = []
        for entry in entries:
            weight, remark = kilograms(entry.details.weight_kg), entry.details.note
            grade = RecordWords().sample_grade(entry)
            if entry.rejected and entry.decision:
                remark = entry.decision.reason
            elif not entry.final_grade:
                grade = self.tr("Not graded")
            rows.append(
                (entry.title, grade, remark, weight if entry.final_grade else f"({weight})")
            )
        paper.keep_together(60 * (len(rows) + 2))
        paper.heading(self.tr("Bales"))
        paper.table(
            [
                Field(self.tr("Bale"), 3),
                Field(self.tr("Grade"), 3),
                Field(self.tr("Note"), 4),
                Field(self.tr("Weight (kg)"), 1.7, RIGHT),
            ],
            rows,
            (self.tr("Total"), "", "", kilograms(record.summary.weight_kg)),
        )


def _one_for_each_bale(entries: Sequence[Entry]) -> list[Entry]:
    """Leave out the void samples, and refused readings unless they are all that a bale has."""
    counted = [entry for entry in entries if not entry.void]
    refused = [entry for entry in counted if outcome_of(entry) is Outcome.REFUSED]
    measured = [entry for entry in counted if outcome_of(entry) is not Outcome.REFUSED]
    done = {"", *(entry.details.bale.casefold() for entry in measured)}
    last = {entry.details.bale.casefold(): entry for entry in refused}
    return measured + [entry for bale, entry in last.items() if bale not in done]


def _draw_tiles(paper: Paper, tiles: Sequence[tuple[str, str, str]]) -> None:
    """Set (caption, figure, tone) side by side, each as wide as its words need."""
    gap, padding = 24, 36
    wishes = [max(Style(52, bold=True).width(text), MUTED.width(name)) for name, text, _ in tiles]
    room = paper.WIDTH - gap * (len(tiles) - 1) - 2 * padding * len(tiles)
    size = max(min(int(52 * room / (sum(wishes) + 20)), 52), 30)

    def draw(painter: QPainter, box: QRectF) -> None:
        x = box.left()
        for (caption, text, tone), wish in zip(tiles, wishes, strict=True):
            tile = QRectF(x, box.top(), room * wish / sum(wishes) + 2 * padding, 180)
            fill(painter, tile, getattr(LIGHT, f"{tone}_soft", LIGHT.window), 20)
            write(painter, tile.adjusted(padding, 22, 0, -112), caption, MUTED)
            style = Style(size, getattr(LIGHT, tone), bold=True)
            write(painter, tile.adjusted(padding, 70, -8, -24), text, style)
            x = tile.right() + gap

    paper.figure(220, draw)
