import io
from types import SimpleNamespace

import pytest

from instruments.lighting.simulators import LcusSimulator
from instruments.link import Port
from tests.instruments.pty_server import PtyServer
from workbench.bench.connection_check.report import read_report


def test_a_check_is_saved_and_replayed(leafbench, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    checked = leafbench("connection", "Spectrolino", "--port", "simulator")
    (file,) = tmp_path.glob("connection-spectrolino-*.json")
    replayed = leafbench("connection", "--replay", file, "--json")
    assert (checked.status, replayed.status, replayed.json["passed"]) == (0, 0, True)
    assert replayed.json["steps"][-1]["detail"] in checked.out


@pytest.mark.parametrize(
    ("typed", "status", "last"),
    [("\nwhat?\nY\nyes\n", 0, "See it off"), ("\nn\n", 1, "See it on"), ("\n", 1, "Switch on")],
)
def test_the_operator_is_asked_on_a_port(leafbench, tmp_path, monkeypatch, typed, status, last):
    monkeypatch.setattr("sys.stdin", io.StringIO(typed))
    with PtyServer(LcusSimulator(SimpleNamespace())) as server:
        run = leafbench("connection", "lcus", "--port", server.device, "--out", tmp_path / "a.json")
    step = read_report(tmp_path / "a.json").steps[-1]
    assert (run.status, step.name) == (status, last)
    assert step.exchanges[-1].sent.encode("latin-1") == bytes.fromhex("A0 01 00 A1")


def test_a_missing_port_is_the_first_failure(leafbench, tmp_path):
    run = leafbench(
        "connection", "sts", "--port", tmp_path / "absent", "--out", tmp_path / "a.json"
    )
    assert run.status == 1
    assert "absent cannot be opened" in run.out


def test_alone_it_lists_the_ports(leafbench, monkeypatch):
    ports = [Port("COM3", "Adapter", "0403:6001")]
    monkeypatch.setattr("workbench.cli.commands.connection.list_ports", lambda: ports)
    assert "COM3  Adapter" in leafbench("connection").out
    assert "--port" in leafbench("connection", "sts").err
