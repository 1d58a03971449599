from collections import Counter

from PySide6.QtWidgets import QWidget

from workbench.bench.camera.belt import Tally
from workbench.ui.belt.counts import Counts


def test_grades_and_their_counts_are_shown_in_full(show, qtbot):
    counts = show(Counts(QWidget()))
    counts.resize(700, 400)
    counts.classes = ["Orange Pekoe", "Dust"]
    counts.show_tally(Tally(frames=123_456, grades=Counter(Dust=123_456)))
    table = counts.grades
    qtbot.waitUntil(lambda: table.horizontalHeader().length() == table.viewport().width())
    for column, text in enumerate(["Orange Pekoe", "123456"]):
        assert table.columnWidth(column) > table.fontMetrics().horizontalAdvance(text) + 16
