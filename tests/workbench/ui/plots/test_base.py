import pytest
from defusedxml import ElementTree
from PySide6.QtGui import QImage

from workbench.ui.plots.base import Plot
from workbench.ui.theme import DARK, class_style, theme


@pytest.fixture
def plot(show):
    plot = Plot("Leaves", "Wavelength (nm)", "Reflectance (%)")
    plot.add_line([400, 500], [1.5, 2], "=1+1")
    plot.add_points([450], [-3], "<b>x", series=1)
    plot.set_simulated(True)
    return show(plot)


def test_csv_has_the_numbers_and_the_simulated_mark(plot, answers, tmp_path):
    answers.give(tmp_path / "plot.csv")
    plot.export_button.menu().actions()[2].trigger()
    assert (tmp_path / "plot.csv").read_text("utf-8-sig").splitlines() == [
        "Series,Wavelength (nm),Reflectance (%),Origin",
        "'=1+1,400,1.5,Simulated",
        "'=1+1,500,2,Simulated",
        "<b>x,450,-3,Simulated",
    ]


def test_svg_has_names_as_text_and_the_simulated_mark(plot, tmp_path):
    plot.export(tmp_path / "plot.svg")
    texts = {text.strip() for text in ElementTree.parse(tmp_path / "plot.svg").getroot().itertext()}
    assert {"<b>x", "[Simulated] Leaves", "Wavelength (nm)"} <= texts


def test_png_shows_the_data_in_the_current_theme(plot, tmp_path):
    theme().choose("dark")
    plot.export(tmp_path / "plot.png")
    image = QImage(tmp_path / "plot.png")
    middle = {image.pixelColor(image.width() // 2, y).name() for y in range(image.height())}
    assert {DARK.surface, class_style(0).colour} <= middle


def test_the_legend_is_beside_the_data_and_holds_many_classes(plot, qtbot):
    for series in range(20):
        plot.add_line([400, 500], [series, series], f"Class {series}", series)
    plot.resize(600, 320)
    qtbot.wait(20)
    legend = plot.legend.sceneBoundingRect()
    assert legend.left() >= plot.item.vb.sceneBoundingRect().right() - 1
    assert plot.view.sceneRect().contains(legend)


def test_a_long_legend_leaves_the_bottom_axis_in_view(app, show):
    plot = Plot("Classes", "Wavelength (nm)", "Reflectance")
    plot.resize(420, 200)
    show(plot)
    for series in range(12):
        plot.add_line([0, 1], [0, series], f"Class {series}", series)
    app.processEvents()
    assert plot.item.getAxis("bottom").geometry().bottom() <= plot.view.height()
