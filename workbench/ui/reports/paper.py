"""An A4 document that flows from page to page. It is the same in both themes, on any thread."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QPageSize, QPainter

from workbench import __version__
from workbench.ui.reports.ink import (
    BODY,
    CENTRE,
    LEFT,
    MUTED,
    RIGHT,
    SMALL,
    Paragraph,
    Style,
    fill,
    rule,
    write,
)
from workbench.ui.reports.pages import Pages
from workbench.ui.theme import LIGHT

Drawing = Callable[[QPainter, QRectF], None]
Facts = Sequence[tuple[str, str]]

_LEFT, _WIDTH = 170, 1760
_HEAD, _TOP, _BOTTOM = 110, 230, 2760
_CELL_GAP, _CELL_PADDING = 24, 9
_HEADING = Style(36, LIGHT.accent, bold=True)
_COLUMN_TITLE = Style(25, LIGHT.muted, bold=True)
_CELL = Style(27)
_TOTAL = Style(27, bold=True)


@dataclass(frozen=True)
class Field:
    """A table's column, with its share of the width."""

    title: str
    share: float
    side: Qt.AlignmentFlag = LEFT


@dataclass(frozen=True)
class _Block:
    height: float
    draw: Drawing


class Paper:
    """Every page carries `name` and `mark`, if any; `folio` is like "Page {page} of {pages}"."""

    WIDTH = _WIDTH

    def __init__(self, name: str, *, mark: str, footer: str, folio: str) -> None:
        self._name, self._mark, self._footer, self._folio = name, mark, footer, folio
        self._pages: list[list[tuple[float, _Block]]] = [[]]
        self._y = float(_TOP)
        # Headings wait here, so that none is left alone at the foot of a page.
        self._waiting: list[_Block] = []

    def title(self, text: str, subtitle: str) -> None:
        self._lead_in(text, Style(68, bold=True), 0, 0)
        self._lead_in(subtitle, Style(34, LIGHT.muted), 0, 30)

    def heading(self, text: str) -> None:
        self._lead_in(text, _HEADING, 44, 14)

    def caption(self, text: str) -> None:
        """Explain the figure that follows."""
        self._lead_in(text, MUTED, 0, 12)

    def highlight(self, caption: str, value: str, remarks: Sequence[str], *, warn: bool) -> None:
        """Set the one thing that a reader looks for in a tinted panel, with remarks beside it."""
        colour = LIGHT.warning if warn else LIGHT.accent
        left = [Paragraph(caption, 720, MUTED), Paragraph(value, 720, Style(66, colour, bold=True))]
        right = [Paragraph(remark, 900) for remark in remarks]
        heights = [sum(each.height + 8 for each in side) - 8 for side in (left, right)]

        def draw(painter: QPainter, box: QRectF) -> None:
            fill(painter, box, LIGHT.warning_soft if warn else LIGHT.accent_soft, 20)
            for side, x, height in zip((left, right), (44, 820), heights, strict=True):
                y = box.center().y() - height / 2
                for each in side:
                    each.draw(painter, _LEFT + x, y)
                    y += each.height + 8

        self.figure(max(heights) + 76, draw)

    def facts(self, facts: Facts) -> None:
        fields = (Field("", 1), Field("", 2.6))
        for fact in facts:
            self._place(_row(fields, fact, (MUTED, BODY)))

    def table(
        self, fields: Sequence[Field], rows: Iterable[Sequence[str]], total: Sequence[str] = ()
    ) -> None:
        """Add a table whose header is repeated on every page, and perhaps its `total` in bold."""
        titles = [field.title for field in fields]
        header = _row(fields, titles, [_COLUMN_TITLE] * len(fields), LIGHT.outline)
        self._waiting.append(header)
        for cells in rows:
            block = _row(fields, cells, [_CELL] * len(fields))
            if not self._waiting and self._y + block.height > _BOTTOM:
                self._waiting.append(header)
            self._place(block)
        if total:
            self._place(_row(fields, total, [_TOTAL] * len(fields), LIGHT.outline))

    def small_print(self, text: str) -> None:
        """Add a remark that stays on one page with what follows."""
        self._lead_in(text, SMALL, 30, 0)

    def figure(self, height: float, draw: Drawing) -> None:
        self._place(_Block(height, draw))

    def keep_together(self, height: float) -> None:
        """Start a new page if what follows, of this height, would be split and need not be."""
        height += sum(block.height for block in self._waiting)
        if _BOTTOM - self._y < height <= _BOTTOM - _TOP:
            self._turn_page()

    def pages(self) -> Pages:
        drawings = [partial(self._draw_page, page) for page in range(1, len(self._pages) + 1)]
        return Pages(self._name, QPageSize(QPageSize.PageSizeId.A4), drawings)

    def save(self, path: Path) -> None:
        self.pages().save(path)

    def _draw_page(self, page: int, painter: QPainter) -> None:
        self._frame(painter, page)
        for y, block in self._pages[page - 1]:
            block.draw(painter, QRectF(_LEFT, y, _WIDTH, block.height))

    def _lead_in(self, text: str, style: Style, before: float, after: float) -> None:
        lines = Paragraph(text, _WIDTH, style)

        def draw(painter: QPainter, box: QRectF) -> None:
            lines.draw(painter, box.left(), box.top() + before)

        self._waiting.append(_Block(before + lines.height + after, draw))

    def _place(self, last: _Block) -> None:
        blocks, self._waiting = [*self._waiting, last], []
        if self._pages[-1] and self._y + sum(block.height for block in blocks) > _BOTTOM:
            self._turn_page()
        for block in blocks:
            self._pages[-1].append((self._y, block))
            self._y += block.height

    def _turn_page(self) -> None:
        self._pages.append([])
        self._y = _TOP

    def _frame(self, painter: QPainter, page: int) -> None:
        head, foot = QRectF(_LEFT, _HEAD, _WIDTH, 56), QRectF(_LEFT, _BOTTOM + 50, _WIDTH, 50)
        write(painter, head.adjusted(0, 0, -700, 0), self._name, MUTED)
        if self._mark:
            style = Style(30, LIGHT.warning, bold=True)
            pill = head.adjusted(_WIDTH - style.width(self._mark) - 60, 0, 0, 0)
            fill(painter, pill, LIGHT.warning_soft, 28)
            write(painter, pill, self._mark, style, CENTRE)
        rule(painter, QLineF(head.bottomLeft(), head.bottomRight()).translated(0, 16), LIGHT.accent)
        write(painter, foot, f"Leafbench {__version__} · {self._footer}", SMALL)
        write(painter, foot, self._folio.format(page=page, pages=len(self._pages)), SMALL, RIGHT)


def _row(
    fields: Sequence[Field], cells: Sequence[str], styles: Sequence[Style], line: str = LIGHT.border
) -> _Block:
    unit = (_WIDTH - _CELL_GAP * (len(fields) - 1)) / sum(field.share for field in fields)
    texts = [
        Paragraph(cell, field.share * unit, style, field.side)
        for field, cell, style in zip(fields, cells, styles, strict=True)
    ]

    def draw(painter: QPainter, box: QRectF) -> None:
        x = box.left()
        for field, text in zip(fields, texts, strict=True):
            text.draw(painter, x, box.top() + _CELL_PADDING)
            x += field.share * unit + _CELL_GAP
        rule(painter, QLineF(box.bottomLeft(), box.bottomRight()), line, 1.5)

    return _Block(max(text.height for text in texts) + 2 * _CELL_PADDING, draw)
