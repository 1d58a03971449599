"""Charts for paper: drawn as shapes, readable in grey, and needing no window."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from workbench.ui.formats import fine_percent, number, percent, plain_number, round_step
from workbench.ui.reports.ink import (
    BODY,
    CENTRE,
    MUTED,
    RIGHT,
    SMALL,
    STRONG,
    Style,
    fill,
    rule,
    write,
)
from workbench.ui.reports.paper import Paper
from workbench.ui.theme import LIGHT

_NAMES_WIDTH = 380
_ROW = 46
_MATRIX_ROW = 54
_TALLEST = 1500
_AXIS_HEIGHT = 100


@dataclass(frozen=True)
class Marks:
    """Points of one kind, as (x, y). `shape` tells the kinds apart where colour cannot."""

    name: str
    points: list[tuple[float, float]]
    colour: str
    shape: str = "dot"


def bars(paper: Paper, counts: Mapping[str, int], chosen: str) -> None:
    """Draw a bar for each name, with its count and share; the `chosen` one stands out."""
    most, total = max(*counts.values(), 1), max(sum(counts.values()), 1)

    def bar(name: str, count: int) -> None:
        style, colour = (STRONG, LIGHT.accent) if name == chosen else (BODY, "#8fc3c8")

        def draw(painter: QPainter, box: QRectF) -> None:
            style_here = style if count else MUTED
            write(painter, _names_box(box, box.center().y()), name, style_here, RIGHT)
            track = box.adjusted(_NAMES_WIDTH, 8, -260, -8)
            fill(painter, track, LIGHT.window, 6)
            track.setWidth(track.width() * count / most)
            fill(painter, track, colour, 6)
            write(painter, box.adjusted(0, 0, -150, 0), str(count), style_here, RIGHT)
            write(painter, box, fine_percent(count / total), MUTED, RIGHT)

        paper.figure(_ROW, draw)

    paper.keep_together(_ROW * len(counts))
    for name, count in counts.items():
        bar(name, count)


def course(paper: Paper, names: Sequence[str], kinds: Sequence[Marks], x_title: str) -> None:
    """Plot points whose y is a position in `names`, over x = 1, 2, 3 and so on."""
    last = int(max(x for kind in kinds for x, _ in kind.points))
    height = min(_ROW * len(names), _TALLEST)

    def draw(painter: QPainter, box: QRectF) -> None:
        area = QRectF(box.left() + _NAMES_WIDTH, box.top(), box.width() - _NAMES_WIDTH, height)
        axes = _Axes(painter, area, (0.5, last + 0.5), (len(names) - 0.5, -0.5))
        every = math.ceil(_ROW * len(names) / height)
        axes.rows(dict(list(enumerate(names))[::every]))
        step = max(round_step(last / 10), 1)
        axes.columns({x: f"{x:.0f}" for x in (1, *range(int(step), last + 1, int(step)))})
        axes.plot(kinds, x_title, radius=9 if last < 150 else 5)

    paper.figure(height + _AXIS_HEIGHT, draw)


def control_chart(
    paper: Paper, days: Sequence[str], limits: Marks, kinds: Sequence[Marks], y_title: str
) -> None:
    """Plot checks, at x = 0, 1, 2 and so on, each under the limit that it was judged by."""
    highest = max(y for kind in (limits, *kinds) for _, y in kind.points)
    step = round_step(highest / 3)
    ticks = [step * place for place in range(int(highest / step) + 2)]

    def draw(painter: QPainter, box: QRectF) -> None:
        area = box.adjusted(_NAMES_WIDTH, 16, 0, -_AXIS_HEIGHT)
        axes = _Axes(painter, area, (-0.5, len(days) - 0.5), (0, ticks[-1]))
        axes.rows({tick: number(tick) for tick in ticks})
        axes.columns(dict(list(enumerate(days))[:: math.ceil(len(days) / 6)]))
        write(painter, _names_box(box, area.center().y()).adjusted(0, 0, -110, 0), y_title, MUTED)
        for x, y in limits.points:
            rule(painter, QLineF(axes.at(x - 0.5, y), axes.at(x + 0.5, y)), limits.colour, 3)
        for one, other in pairwise(sorted(point for kind in kinds for point in kind.points)):
            rule(painter, QLineF(axes.at(*one), axes.at(*other)), LIGHT.outline, 3)
        axes.plot(kinds, "", radius=9, others=[limits])

    paper.figure(400, draw)


def agreement(paper: Paper, marks: Marks, x_title: str, y_title: str) -> None:
    """Plot points on two equal scales, about the line on which x and y agree."""
    values = [value for point in marks.points for value in point]
    step = round_step((max(values) - min(values)) / 7)
    places = range(math.floor(min(values) / step), math.ceil(max(values) / step) + 1)
    ticks = {step * place: plain_number(step * place) for place in places}
    ends = min(ticks), max(ticks)

    def draw(painter: QPainter, box: QRectF) -> None:
        area = box.adjusted(_NAMES_WIDTH, 24, -_NAMES_WIDTH, -_AXIS_HEIGHT - 20)
        axes = _Axes(painter, area, ends, ends)
        axes.rows(ticks)
        axes.columns(ticks)
        write(painter, _names_box(box, area.center().y()).adjusted(0, 0, -130, 0), y_title, MUTED)
        rule(painter, QLineF(area.bottomLeft(), area.topRight()), LIGHT.outline, 3)
        axes.plot([marks], x_title, radius=6 if len(marks.points) < 300 else 3)

    paper.figure(800, draw)


def confusion(
    paper: Paper, classes: Sequence[str], counts: Sequence[Sequence[int]], scale: Sequence[str] = ()
) -> None:
    """Draw a confusion matrix, a true class to a row. The columns go by the rows' numbers.

    On a `scale`, near misses are amber, and far ones red and framed.
    """

    def row(place: int | None) -> None:
        def draw(painter: QPainter, box: QRectF) -> None:
            area = box.adjusted(_NAMES_WIDTH + 60, 0, -150, 0)
            width = min(area.width() / len(classes), 220)
            size = int(min(27, width / 2.6)) or 1
            for column in range(len(classes)):
                cell = QRectF(area.left() + column * width, box.top(), width, box.height())
                if place is None:
                    write(painter, cell, str(column + 1), Style(size, LIGHT.muted), CENTRE)
                else:
                    miss = _miss(classes[place], classes[column], scale)
                    _count(painter, cell, counts[place], column, size, *miss)
            if place is not None:
                write(painter, _names_box(box, box.center().y()), classes[place], BODY, RIGHT)
                write(painter, box.adjusted(_NAMES_WIDTH, 0, 0, 0), str(place + 1), SMALL)
                if total := sum(counts[place]):
                    after = box.adjusted(_NAMES_WIDTH + 84 + width * len(classes), 0, 0, 0)
                    write(painter, after, percent(counts[place][place] / total), STRONG)

        paper.figure(_MATRIX_ROW, draw)

    paper.keep_together(_MATRIX_ROW * (len(classes) + 1))
    for place in (None, *range(len(classes))):
        row(place)


class _Axes:
    """Maps values to an area: `x_span` from left to right, `y_span` from bottom to top."""

    def __init__(
        self,
        painter: QPainter,
        area: QRectF,
        x_span: tuple[float, float],
        y_span: tuple[float, float],
    ) -> None:
        self._painter, self._area, self._x_span, self._y_span = painter, area, x_span, y_span

    def at(self, x: float, y: float) -> QPointF:
        (left, right), (bottom, top), area = self._x_span, self._y_span, self._area
        return QPointF(
            area.left() + area.width() * (x - left) / (right - left),
            area.bottom() - area.height() * (y - bottom) / (top - bottom),
        )

    def rows(self, ticks: Mapping[float, str] | Mapping[int, str]) -> None:
        for y, name in ticks.items():
            line = QLineF(self.at(self._x_span[0], y), self.at(self._x_span[1], y))
            rule(self._painter, line, width=1.5)
            box = _names_box(self._area.translated(-_NAMES_WIDTH, 0), line.y1())
            write(self._painter, box, name, Style(27), RIGHT)

    def columns(self, ticks: Mapping[float, str] | Mapping[int, str]) -> None:
        area = self._area
        rule(self._painter, QLineF(area.bottomLeft(), area.bottomRight()), LIGHT.outline)
        for x, name in ticks.items():
            foot = self.at(x, self._y_span[0])
            rule(self._painter, QLineF(foot, foot + QPointF(0, 10)), LIGHT.outline)
            write(
                self._painter, QRectF(foot.x() - 110, foot.y() + 12, 220, 36), name, SMALL, CENTRE
            )

    def plot(
        self, kinds: Sequence[Marks], x_title: str, radius: float, others: Sequence[Marks] = ()
    ) -> None:
        """Draw the points, and below the axis their legend and its title."""
        for kind in kinds:
            for point in kind.points:
                self._mark(kind, self.at(*point), radius)
        legend = self._area.translated(0, self._area.height() + 56)
        legend.setHeight(40)
        write(self._painter, legend, x_title, SMALL, RIGHT)
        for kind in (*kinds, *others):
            if kind.points:
                self._mark(kind, QPointF(legend.left() + 10, legend.center().y()), 9)
                write(self._painter, legend.adjusted(34, 0, 0, 0), kind.name, SMALL)
                legend.setLeft(legend.left() + SMALL.width(kind.name) + 74)

    def _mark(self, kind: Marks, at: QPointF, radius: float) -> None:
        painter, colour = self._painter, QColor(kind.colour)
        painter.setPen(QPen(colour, 3))
        painter.setBrush(QColor(Qt.GlobalColor.white) if kind.shape == "ring" else colour)
        reach = QPointF(radius, 0 if kind.shape == "line" else radius)
        if kind.shape in ("square", "line"):
            painter.drawRect(QRectF(at - reach, at + reach))
        else:
            painter.drawEllipse(at, radius, radius)


def _miss(true: str, given: str, scale: Sequence[str]) -> tuple[str, bool]:
    """Return a cell's colour, and whether it is framed."""
    if true == given:
        return LIGHT.accent, False
    if not scale:
        return LIGHT.error, False
    far = abs(scale.index(true) - scale.index(given)) > 1
    return LIGHT.error if far else LIGHT.warning, far


def _count(
    painter: QPainter,
    cell: QRectF,
    counts: Sequence[int],
    column: int,
    size: int,
    ink: str,
    framed: bool,
) -> None:
    share = counts[column] / max(sum(counts), 1)
    colour = QColor(ink)
    colour.setAlphaF(0.08 + 0.92 * share)
    fill(painter, cell.adjusted(2, 2, -2, -2), colour if share else LIGHT.window, 6)
    if share and framed:
        painter.setPen(QPen(QColor(LIGHT.text), 3))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(cell.adjusted(3, 3, -3, -3), 6, 6)
    if share:
        style = Style(size, LIGHT.on_accent if share > 0.6 else LIGHT.text)
        write(painter, cell, str(counts[column]), style, CENTRE)


def _names_box(box: QRectF, y: float) -> QRectF:
    return QRectF(box.left(), y - _ROW / 2, _NAMES_WIDTH - 24, _ROW)
