import subprocess
import sys
from datetime import timedelta

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from instruments.simulated_link import Mishap
from instruments.spectrophotometer.cm700d_simulator import CM700dSimulator
from instruments.spectrophotometer.leaves import Leaves
from instruments.spectrophotometer.stage import Stage
from tests.instruments.pty_server import PtyServer
from tests.small_models import leaf_model
from workbench.bench.spectrophotometer import connection as spectrophotometer_connection
from workbench.features.colour import colour_coordinates
from workbench.samples import Property, Sample
from workbench.ui.language import set_language
from workbench.ui.panels.catalogue import build_panel
from workbench.ui.widgets.layout import column


class Bench:
    """A panel above its first view, worked as a grader would."""

    def __init__(self, context, grading, qtbot, show):
        self.context, self.qtbot = context, qtbot
        self.panel = build_panel("spectrophotometer", context, grading)
        self.connection = self.panel.acquisition.connection
        self.taken, self.grown = [], []
        self.panel.acquisition.sample_taken.connect(self.taken.append)
        self.panel.acquisition.sample_grew.connect(self.grown.append)
        self.window = QWidget()
        self.window.setLayout(column(self.panel, self.panel.views()[0].widget))
        show(self.window)
        self.panel.acquisition.activate()
        self.settle()

    @property
    def message(self):
        return self.panel.banner.label.text()

    @property
    def instruction(self):
        return self.panel.next_step().instruction

    def settle(self):
        self.qtbot.waitUntil(lambda: not self.context.jobs.busy, timeout=30_000)

    def press(self, times=1):
        captions = []
        for _ in range(times):
            captions.append(self.panel.next_step().caption)
            self.panel.advance()
            self.settle()
        return captions

    def choose(self, picker, text):
        picker.setCurrentText(text)
        picker.activated.emit(picker.currentIndex())
        self.settle()

    def command(self, text):
        (action,) = (a for a in self.panel.menu_button.menu().actions() if a.text() == text)
        action.trigger()
        self.settle()


@pytest.fixture
def open_bench(context, qtbot, show, monkeypatch):
    monkeypatch.setattr(spectrophotometer_connection, "list_ports", list)

    def open_bench(grading=True, demo=True):
        context.project.values.set("demo", demo)
        return Bench(context, grading, qtbot, show)

    return open_bench


@pytest.fixture
def bench(open_bench):
    """Grading on the demo's simulator, ready for the first spot."""
    bench = open_bench()
    assert bench.press(4) == ["Calibrate", "Calibrate", "Set reference", "Check tile"]
    return bench


def test_a_pulled_cable_costs_no_spot(open_bench, qtbot):
    bench, stage, spots = open_bench(demo=False), Stage(), Leaves().leaf(3)
    panel, simulator = bench.panel, CM700dSimulator(stage)
    stage.place(Leaves().check_tile())
    with PtyServer(simulator) as first, PtyServer(simulator) as second:
        panel.connection_form.port.setEditText(first.device)
        assert bench.press(5)[::4] == ["Connect", "Check tile"]
        stage.place(spots)
        bench.press(5)
        first.pull_cable()
        bench.press()
        assert "disconnected" in bench.message
        assert (panel.acquisition.origin(), len(panel.plots.reflectance.item.curves)) == (
            None,
            5 + 1,
        )
        assert bench.press() == ["Connect"]
        assert "disconnected" in bench.message
        panel.connection_form.port.setEditText(second.device)
        panel.connection_form.port.setFocus()
        qtbot.keyClick(panel.connection_form.port, Qt.Key.Key_Return)
        bench.settle()
        assert bench.window.focusWidget() is None
        assert (bench.instruction, bench.message) == ("Put the instrument on spot 6 of 12.", "")
        bench.press(7)
        bench.context.jobs.stop()
    (leaf,) = bench.taken
    np.testing.assert_allclose([r.y for r in leaf.readings], [s.y for s in spots], atol=0.002)
    assert [sample.id for sample in bench.grown] == [leaf.id] * 11
    assert panel.badge.isVisible()
    assert not panel.simulator.isVisible()


def test_an_expired_calibration_stops_the_key_before_it_acts(bench):
    bench.press(2)
    later = bench.connection.now() + timedelta(hours=3)
    bench.context.station.change(calibration_hours=2)
    bench.connection.now = lambda: later
    bench.press()
    assert "expired" in bench.message
    assert not bench.panel.next_step().measures
    assert bench.press(3) == ["Calibrate", "Calibrate", "Measure"]
    assert [len(sample.readings) for sample in bench.grown] == [1, 2, 3]


def test_grading_waits_for_a_tile_in_tolerance(bench):
    bench.connection.simulation.tile_fading = 0.1
    bench.command("Check the tile")
    assert bench.press(4) == ["Check tile", "Calibrate", "Calibrate", "Check tile"]
    assert "out of tolerance" in bench.message
    assert not bench.panel.simulator.remaining.isEnabled()
    bench.connection.simulation.tile_fading = 0
    assert bench.press(4) == ["Calibrate", "Calibrate", "Check tile", "Measure"]
    _, *rows = bench.panel.plots.tile_chart.csv_rows()
    assert [difference <= limit for *_, difference, limit in rows] == [True, False, False, True]
    assert bench.message == ""


def test_a_key_is_ignored_while_busy(bench):
    bench.panel.advance()
    assert not bench.panel.next_step().possible
    bench.press()
    assert len(bench.grown) == 1


def test_a_spot_is_retaken_by_click_or_key_and_a_leaf_discarded(bench, qtbot):
    grid = bench.panel.grid
    bench.press(5)
    assert (len(grid.tints), grid.due) == (3, 5)
    qtbot.mouseClick(grid, Qt.MouseButton.LeftButton, pos=grid.spot_centre(2).toPoint())
    bench.settle()
    with qtbot.waitActive(bench.window):
        bench.window.activateWindow()
    qtbot.keyClick(bench.window, Qt.Key.Key_Backspace)
    bench.settle()
    assert bench.instruction == "Retake: put the instrument on spot 2 of 12."
    bench.press()
    pairs = zip(bench.grown[-2].readings, bench.grown[-1].readings, strict=True)
    assert [old is not new for old, new in pairs] == [False, True, False, False, False]
    bench.panel.discard.click()
    bench.settle()
    assert (bench.grown[-1], grid.due, bench.panel.readout.swatch.colour) == (None, 0, None)


def test_a_leaf_is_resumed_with_its_moisture(bench):
    panel = bench.panel
    panel.moisture.setText("150")
    assert not panel.next_step().possible
    panel.moisture.setText("12,5 %")
    bench.press(3)
    panel.advance()
    panel.acquisition.resume(None)
    bench.settle()
    assert (len(bench.grown), panel.moisture.text()) == (3, "")
    panel.acquisition.resume(bench.grown[-1])
    bench.settle()
    panel.simulator.remaining.click()
    bench.settle()
    (leaf,) = bench.taken
    assert (leaf.id, len(leaf.readings)) == (bench.grown[0].id, 12)
    assert (leaf.properties, panel.moisture.text()) == ({"moisture": Property(12.5, "%")}, "")


def test_colour_is_shown_under_the_stations_illuminant(bench):
    bench.context.station.change(illuminant="A")
    bench.context.station_changed.emit()
    bench.settle()
    bench.choose(bench.panel.simulator.subject, "Green leaf")
    assert bench.press(4) == ["Set reference", "Check tile", "Measure", "Measure"]
    spectra = bench.grown[-1].spectra
    expected = colour_coordinates(spectra[0].x, (spectra[0].y + spectra[1].y) / 2, "A")
    shown = [float(label.text()) for label in bench.panel.readout.values.values()]
    np.testing.assert_allclose(shown, expected, atol=0.006)
    assert bench.panel.readout.swatch.colour.green() > bench.panel.readout.swatch.colour.red()


def test_grade_follows_collects_connection_and_method(open_bench, answers, tmp_path):
    collect = open_bench(grading=False)
    collect.panel.method_form.readings.setValue(1)
    collect.settle()
    collect.choose(collect.panel.method_form.specular, "Included")
    assert collect.press(3) == ["Calibrate", "Calibrate", "Measure"]
    grade = open_bench()
    assert not grade.panel.method_form.isVisible()
    assert grade.press(2) == ["Set reference", "Check tile"]

    file, axis = tmp_path / "chips.csv", range(400, 701, 10)
    rows = [["name", *axis], ["dark", *[20] * 31], ["torn", 40, 40], ["light", *[60] * 31]]
    file.write_text("\n".join(",".join(map(str, cells)) for cells in rows))
    answers.give(tmp_path / "missing.csv", file)
    grade.choose(grade.panel.simulator.subject, "Replay a file…")
    assert "missing.csv" in grade.message
    grade.choose(grade.panel.simulator.subject, "Replay a file…")
    assert "torn is left out of chips.csv: line 3" in grade.message
    grade.press(2)
    with_gloss = [chip.readings[0].y.mean() for chip in grade.taken]
    assert with_gloss == pytest.approx([0.23, 0.63], abs=0.001)


def test_faults_and_advisories_are_worded_and_leave_no_stale_curve(bench):
    simulation = bench.connection.simulation
    simulation.simulator.weak_lamp, simulation.simulator.battery = True, 1
    bench.press(12)
    assert "lamp" in bench.message
    assert "battery" in bench.message
    assert len(bench.panel.plots.reflectance.item.curves) == 12 + 1
    simulation.link.inject(Mishap.SILENCE)
    bench.press()
    assert "does not answer" in bench.message
    assert not bench.panel.plots.reflectance.item.curves
    least = bench.window.minimumSizeHint()
    assert least.width() <= 400
    assert least.height() <= 560


def test_collect_shows_the_leaf_among_a_datasets_classes(open_bench, project):
    leaves = Leaves()
    classes = {"Light Brown": 10, "Pale Lemon": 0, "": 5}
    samples = [Sample("leaf", tuple(leaves.leaf(at)), label) for label, at in classes.items()]
    project.datasets.create("Season").add(samples)
    bench = open_bench(grading=False)
    bench.panel.follow_dataset("Season")
    bench.settle()
    bench.press(3)
    _, *rows = bench.panel.plots.colour_plane.csv_rows()
    assert [name for _, name, *_ in rows] == ["Pale Lemon", "Light Brown", "Spots", "This sample"]
    assert rows[0][3] > rows[1][3] + 20
    bench.choose(bench.panel.plots.dataset, "Compare with…")
    bench.panel.follow_dataset("Season")
    bench.settle()
    _, *rows = bench.panel.plots.colour_plane.csv_rows()
    assert [name for _, name, *_ in rows] == ["Spots", "This sample"]


def test_importing_the_panel_brings_no_slow_library():
    code = (
        "import sys, workbench.ui.panels.spectrophotometer.panel;"
        "print(*{'colour', 'cv2', 'scipy', 'sklearn', 'openpyxl'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""


def test_grading_shows_the_models_training_leaves(bench):
    model, plot = leaf_model(), bench.panel.plots.colour_plane
    bench.panel.acquisition.follow_model(model)
    bench.settle()
    _, *rows = plot.csv_rows()
    columns = [model.table.feature_names.index(name) for name in ("a", "L")]
    expected = model.table.vectors[model.table.labels == "Brown"][:, columns]
    np.testing.assert_allclose([point for _, name, *point in rows if name == "Brown"], expected)
    assert {row[:2] for row in rows} == set(zip(model.table.names, model.table.labels, strict=True))
    assert plot.simulated


def test_a_resumed_moisture_has_the_languages_decimal_mark(bench):
    bench.panel.moisture.setText("12.5")
    bench.press(3)
    set_language("es")
    bench.panel.acquisition.resume(None)
    bench.settle()
    bench.panel.acquisition.resume(bench.grown[-1])
    bench.settle()
    assert bench.panel.moisture.text() == "12,5"
