import pytest

from workbench.ui.plots.bars import BarPlot


def ticks_of(plot):
    return [text for _, text in plot.item.getAxis("bottom")._tickLevels[0]]


@pytest.mark.parametrize(
    ("count", "ticks"),
    [(1, "0 1"), (3, "0 1 2 3"), (12, "0 2 4 6 8 10 12 14"), (240, "0 50 100 150 200 250")],
)
def test_counts_get_whole_ticks(show, count, ticks):
    show(plot := BarPlot("Class balance", "Samples"))
    plot.show_values({"Pale": count, "Soft": 1})
    assert ticks_of(plot) == ticks.split()


def test_shares_get_quarters(show):
    show(plot := BarPlot("Recall", "Recall (%)", most=100))
    plot.show_values({"Pale": 3.5})
    assert ticks_of(plot) == ["0", "25", "50", "75", "100"]
