"""The window on a small screen and on a large one."""

from PySide6.QtCore import Qt

from tests.mixtures import calibration
from workbench.bench.models import store_model


def test_every_page_of_train_fits_a_small_screen(window, project, qtbot):
    store_model(project, calibration().model, "A long name for a model " * 3, "Flue-cured tobacco")
    window.go_to("train")
    train = window.workspace
    for tab in (*range(train.tabs.count()), 1):
        train.tabs.setCurrentIndex(tab)
        qtbot.waitUntil(lambda: not window.context.jobs.busy)
    assert window.minimumSizeHint().width() <= 1280
    table = train.pages[1].table
    assert table.rows
    assert table.horizontalHeader().length() <= table.viewport().width()


def test_the_instrument_grows_with_the_window_until_the_user_sizes_it(window, app):
    grade = window.workspace
    instrument = grade.docks[0]

    def width_at(window_px):
        window.resize(window_px, 768)
        for _ in range(3):
            app.processEvents()
        return instrument.width()

    small_px = width_at(1366)
    assert width_at(1920) > 1.3 * small_px
    assert width_at(1366) == small_px
    grade.resizeDocks([instrument], [small_px + 40], Qt.Orientation.Horizontal)
    app.processEvents()
    assert width_at(1920) == small_px + 40
