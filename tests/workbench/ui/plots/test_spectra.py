import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor

from instruments.readings import Kind, Spectrum, Unit
from tests.tables import read_records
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
    plot.show_spectra(x, y, ["b", "b", "a"], ["unused", "b"], ["one", "two", "three"])
    qtbot.waitUntil(lambda: plot.picture.image.image is not None)
    assert pixel_at(plot, 6000, 0.1).name() == class_style(1).colour
    assert pixel_at(plot, 10_000, 0.85).name() == class_style(2).colour
    assert pixel_at(plot, 6000, 0.7).alpha() == 0
    means = {item.name(): item.getData()[1][0] for item in plot.item.listDataItems()}
    assert means == {"b": 0.2, "a": 0.5}
    plot.highlight([(x, y[1]), (x, 2 * y[0])], ["two", "new"])
    (_, _, *axis), *rows = plot.csv_rows()
    assert [row[:2] for row in rows] == [("one", "b"), ("two", "b"), ("three", "a"), ("new", "")]
    assert dict(zip(axis, rows[-1][2:], strict=True)) == dict(zip(x, 2 * y[0], strict=True))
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


def test_any_two_components_are_drawn_and_all_are_exported(show):
    plot = show(ScoresPlot())
    plot.show_scores([[0, 1, 2], [3, 4, 5]], ["a", "a"], (), [0.7, 0.2, 0.1], ["one", "two"])
    plot.up.choose(2)
    (points,) = plot.item.listDataItems()
    assert np.array_equal(points.getData(), [[0, 3], [2, 5]])
    assert plot.item.getAxis("left").labelText == "PC 3 (10.0 %)"
    assert list(plot.csv_rows())[1:] == [("one", "a", 0, 1, 2), ("two", "a", 3, 4, 5)]
    plot.show_scores([[1], [2]], ["a", "a"])
    assert not plot.up.isVisible()
    assert np.array_equal(plot.item.listDataItems()[0].getData(), [[1, 2], [0, 0]])


def test_one_samples_readings_are_exported_under_its_name(show, jobs, tmp_path):
    plot = show(SpectraPlot(jobs))
    plot.show_readings("Leaf 7", [Spectrum("spot 1", np.arange(3.0), np.ones(3))])
    plot.export(path := tmp_path / "leaf.csv")
    assert [(row["sample"], row["Series"]) for row in read_records(path)] == [
        ("Leaf 7", "spot 1")
    ] * 3
