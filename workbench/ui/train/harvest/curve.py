"""The updating study's curve."""

from collections.abc import Iterator, Sequence

import numpy as np
import pyqtgraph as pg

from workbench.bench.train.updating_study import Point
from workbench.ui.plots.base import Plot
from workbench.ui.theme import class_style
from workbench.validation.metrics import Scores


class UpdatingCurve(Plot):
    """Macro recall against the share of new samples added, with intervals and Tukey's letters."""

    def __init__(self) -> None:
        super().__init__()
        self.title.setText(self.tr("Updating curve"))
        self.set_axes(self.tr("New samples added (%)"), self.tr("Macro recall (%)"))
        self._points: Sequence[Point] = ()

    def show_points(self, points: Sequence[Point]) -> None:
        self.clear()
        self._points = points
        recipes = list(dict.fromkeys(point.recipe for point in points))
        for series, recipe in enumerate(recipes):
            own = [point for point in points if point.recipe == recipe]
            # Side by side, so that the intervals of several recipes can be told apart.
            x = np.array([point.rate for point in own]) + 0.6 * (series - (len(recipes) - 1) / 2)
            y = 100 * np.array([point.scores.value for point in own])
            low, high = 100 * np.array([point.scores.interval for point in own]).T
            colour = class_style(series).colour
            pen = self.pen(colour)
            self.add(pg.ErrorBarItem(x=x, y=y, top=high - y, bottom=y - low, beam=0.5, pen=pen))
            self.add_line(x, y, short_name(recipe) if len(recipes) > 1 else "", series)
            self.add_points(x, y, series=series)
            if len(recipes) == 1:
                for point, top in zip(own, high, strict=True):
                    letters = pg.TextItem(point.letters, colour, anchor=(0.5, 1))
                    self.add(letters).setPos(point.rate, top)
        lowest = min(point.scores.interval[0] for point in points)
        self.item.setYRange(100 * lowest, 100, padding=0.08)

    def csv_rows(self) -> Iterator[Sequence[object]]:
        yield "recipe", "rate", "added", Scores.metric, "low", "high", "letters"
        for point in self._points:
            scores = point.scores.value, *point.scores.interval
            yield point.recipe, point.rate, point.added, *scores, point.letters


def short_name(recipe: str) -> str:
    """Give the part of a contender's name that sets it apart."""
    return recipe.rpartition(": ")[2]
