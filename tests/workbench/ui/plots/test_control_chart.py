import pyqtgraph as pg

from workbench.ui.plots.tile_chart import TileChart


def test_the_limit_is_as_wide_at_200_percent(show, monkeypatch):
    monkeypatch.setattr(TileChart, "devicePixelRatioF", lambda _: 2.0)
    show(chart := TileChart())
    (limit,) = (item for item in chart.item.items if isinstance(item, pg.InfiniteLine))
    assert limit.pen.widthF() == 2
