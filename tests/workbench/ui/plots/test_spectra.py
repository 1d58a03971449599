import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor

from instruments.readings import Kind, Unit
from workbench.ui.plots.scores import ScoresPlot
from workbench.ui.plots.spectra import SpectraPlot
from workbench.ui.theme import class_style


def pixel_at(plot, x, y):
    image = plot.picture.image
    place = image.mapFromView(QPointF(x, y))
    column, row = int(place.x()), int(place.y())
    around = image.image[row - 1 : row + 2, column - 1 : column + 2].reshape(-1, 4)
    return QColor(*around[around[:, 3].argmax()].tolist())


def test_every_spectrum_is_drawn_in_its_colour_with_even_a_one_point_spike(show, jobs, qtbot):
    x = np.linspace(12_000, 4_000, 4001)
    y = np.repeat([[0.1], [0.3], [0.5]], len(x), axis=1)
    y[2, 1000] = 0.9
    plot = show(SpectraPlot(jobs))
    plot.set_quantities(Unit.WAVENUMBER, Kind.ABSORBANCE)
    plot.show_spectra(x, y, ["b", "b", "a"], order=["unused", "b"])
    qtbot.waitUntil(lambda: plot.picture.image.image is not None)
    assert pixel_at(plot, 6000, 0.1).name() == class_style(1).colour
    assert pixel_at(plot, 10_000, 0.85).name() == class_style(2).colour
    assert pixel_at(plot, 6000, 0.7).alpha() == 0
    means = {item.name(): item.getData()[1][0] for item in plot.item.listDataItems()}
    assert means == {"b": 0.2, "a": 0.5}
    assert len(list(plot.csv_rows())) == 4
    plot.set_quantities(Unit.NM, Kind.REFLECTANCE)
    assert plot.item.getAxis("left").autoSIPrefixScale == 1


def test_a_click_names_the_row_of_its_point(show, qtbot):
    plot = show(ScoresPlot())
    plot.show_scores([[0, 0], [1, 1], [2, 0]], ["b", "a", "b"])
    plot.grab()
    place = plot.view.mapFromScene(plot.item.vb.mapViewToScene(QPointF(2, 0)))
    with qtbot.waitSignal(plot.point_clicked) as clicked:
        qtbot.mouseClick(plot.view.viewport(), Qt.MouseButton.LeftButton, pos=place)
    assert clicked.args == [2]
