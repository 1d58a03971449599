import pyqtgraph as pg

from workbench.ui.plots.confusion import ConfusionPlot
from workbench.validation.metrics import Scores


def shown(show, classes):
    counts = [[3 * (row == column) + row for column in range(len(classes))] for row in range(12)]
    plot = ConfusionPlot()
    plot.resize(600, 420)
    plot.show_scores(Scores(classes=classes, confusion=counts[: len(classes)], interval=(0, 1)))
    return show(plot)


def names(plot, side):
    return [name for _, name in plot.item.getAxis(side)._tickLevels[0]]


def test_short_names_head_the_columns_and_the_export_has_true_classes_in_rows(show):
    plot = shown(show, ["Low", "High"])
    assert names(plot, "bottom") == names(plot, "left") == ["Low", "High"]
    assert list(plot.csv_rows())[1:] == [("Low", 3, 0), ("High", 1, 4)]


def test_long_names_are_tied_to_their_columns_by_number(show):
    plot = shown(show, [f"Moderate Orange {letter}" for letter in "ABCDEFGHIJKL"])
    assert names(plot, "bottom") == [str(number) for number in range(1, 13)]
    assert names(plot, "left")[-1].endswith("L  (12)")


def test_cells_show_counts_and_a_scale_tells_near_misses_from_far_ones(show):
    plot = ConfusionPlot()
    plot.resize(700, 420)
    counts = [[6, 3, 1], [2, 8, 0], [0, 5, 15]]
    plot.show_scores(Scores(classes=["A", "B", "D"], confusion=counts, interval=(0, 1)), "ABCD")
    show(plot)
    figures = [each.toPlainText() for each in plot.item.items if isinstance(each, pg.TextItem)]
    assert figures[:3] == ["6 (60 %)", "3 (30 %)", "1 (10 %)"]
    assert [key.item.name() for key, _ in plot.legend.items] == ["One off: 5", "Further: 6"]
