import pyqtgraph as pg

from workbench.ui.plots.control_chart import ControlChart


def test_the_limit_is_as_wide_at_200_percent(show, monkeypatch):
    monkeypatch.setattr(ControlChart, "devicePixelRatioF", lambda _: 2.0)
    show(chart := ControlChart())
    (limit,) = (item for item in chart.item.items if isinstance(item, pg.InfiniteLine))
    assert limit.pen.widthF() == 2
