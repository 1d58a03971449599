import pytest

from instruments.link import Port
from instruments.spectrophotometer.spectrolino_simulator import SpectrolinoSimulator
from instruments.spectrophotometer.stage import Stage
from tests.instruments.pty_server import PtyServer
from workbench.bench.connection_check.check import replay
from workbench.bench.connection_check.report import read_report
from workbench.bench.spectrophotometer.connection import Choice, Connection
from workbench.ui import connection_dialog
from workbench.ui.connection_dialog import ConnectionDialog


@pytest.fixture
def ports(monkeypatch):
    listed = []
    monkeypatch.setattr(connection_dialog, "list_ports", lambda: listed)
    return listed


def started(window, qtbot, instrument):
    window.menus.commands["connection"].trigger()
    dialog = window.findChild(ConnectionDialog)
    qtbot.waitUntil(lambda: not dialog.busy)
    dialog.instrument.choose(instrument)
    press(dialog, dialog.next_button, qtbot)
    return dialog


def press(dialog, button, qtbot):
    button.click()
    qtbot.waitUntil(lambda: not dialog.busy, timeout=30_000)


def test_a_check_is_walked_through_and_saved(window, qtbot, answers, ports, tmp_path):
    dialog = started(window, qtbot, "cm-700d")
    assert "zero box" in dialog.banner.label.text()
    assert r"> IDR\r\n" in dialog.bytes.toPlainText()
    for _ in range(4):
        press(dialog, dialog.next_button, qtbot)
    assert dialog.banner.label.text() == "Every step passed."
    answers.give(tmp_path / "check.json")
    press(dialog, dialog.save_button, qtbot)
    assert replay(read_report(tmp_path / "check.json")).passed
    dialog.reject()


def test_a_lamp_that_stays_dark_fails(window, qtbot, ports):
    dialog = started(window, qtbot, "lcus")
    press(dialog, dialog.next_button, qtbot)
    press(dialog, dialog.no_button, qtbot)
    assert "wiring" in dialog.banner.label.text()
    assert dialog.next_button.text() == "Start again"
    dialog.reject()


def test_the_bench_gives_up_its_port_and_its_calibration(window, qtbot, ports):
    bench = window.context.kept.devices.shared(Connection)
    with PtyServer(SpectrolinoSimulator(Stage())) as server:
        ports.append(Port(server.device))
        bench.connect(Choice("spectrolino", server.device))
        bench.calibrate(bench.calibration_step)
        dialog = started(window, qtbot, "spectrolino")
        assert [step.passed for step in dialog.check.report.steps] == [True, True]
        dialog.reject()
        bench.connect(Choice("spectrolino", server.device))
        assert bench.calibration_step is not None
        bench.release()
