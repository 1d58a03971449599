from workbench.bench.camera.belt import Tally
from workbench.ui.belt.counts import Counts


def test_a_runs_grades_are_shown_in_full(show):
    counts = show(Counts())
    counts.classes = ["Broken Orange Pekoe", "Dust"]
    counts.show_tally(Tally())
    table = counts.grades
    assert table.columnWidth(0) > table.fontMetrics().horizontalAdvance(counts.classes[0])
