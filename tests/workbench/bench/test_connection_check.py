from pathlib import Path
from types import SimpleNamespace

import pytest

from instruments.errors import Problem
from instruments.lighting.drivers import LAMP_DRIVERS
from instruments.simulated_link import Mishap, SimulatedLink
from instruments.spectrophotometer import cm700d
from instruments.spectrophotometer.cm700d_simulator import CM700dSimulator
from instruments.spectrophotometer.stage import Stage
from tests.instruments.spectrophotometer.rig import ramp
from workbench.bench.connection_check.check import ConnectionCheck, replay
from workbench.bench.connection_check.procedures import PROCEDURES
from workbench.bench.connection_check.report import read_report

RECORDS = sorted((Path(__file__).parents[2] / "instruments" / "records").glob("*.json"))

every_instrument = pytest.mark.parametrize("instrument", PROCEDURES)


def finished(check):
    while check.due:
        check.advance()
    return check.report


def on(link, instrument="cm-700d"):
    return ConnectionCheck(instrument, "COM3", lambda *_: link)


def outcomes(report):
    return [(step.name, step.passed, step.detail) for step in report.steps[1:]]


def requests(report):
    return [each.sent for step in report.steps for each in step.exchanges if each.sent]


@every_instrument
def test_a_saved_check_replays_to_the_same_readings(instrument, tmp_path):
    report = finished(ConnectionCheck(instrument, "simulator"))
    report.save(path := tmp_path / "检查.json")
    again = replay(read_report(path))
    assert (report.passed, again.passed) == (True, True)
    assert (outcomes(again), requests(again)) == (outcomes(report), requests(report))


@pytest.mark.parametrize("path", RECORDS, ids=lambda path: path.stem)
def test_a_kept_record_still_gives_its_readings(path):
    recorded = read_report(path)
    assert outcomes(replay(recorded)) == outcomes(recorded)


def test_every_command_is_sent():
    def commands(instrument, part):
        return {sent[part] for sent in requests(finished(ConnectionCheck(instrument, "simulator")))}

    assert commands("cm-700d", slice(3)) == {"IDR", "STR", "CPR", "CPS", "ZRC", "CAL", "MES", "MDR"}
    assert commands("dollar", 1) == set("1234")


@every_instrument
@pytest.mark.parametrize("mishap", [Mishap.SILENCE, Mishap.HALF_REPLY, Mishap.PULLED_CABLE])
def test_a_failure_replays_as_the_same_failure(instrument, mishap):
    link = SimulatedLink(PROCEDURES[instrument]().simulator())
    link.inject(mishap, after=0 if instrument == "dollar" else 1)
    report = finished(on(link, instrument))
    assert report.passed == (instrument == "lcus" and mishap is not Mishap.PULLED_CABLE)
    assert outcomes(replay(report)) == outcomes(report)
    assert not link.is_open


def test_a_wrong_scale_is_caught_on_the_white_standard():
    stage = Stage()
    stage.place([ramp(0.0)])
    report = finished(on(SimulatedLink(CM700dSimulator(stage))))
    assert not report.passed
    assert "white standard reads 8.3 %" in report.steps[-1].detail


def test_a_reading_that_does_not_change_is_caught():
    stage = Stage()
    stage.place([ramp(0.8)])
    assert (
        "previous reading" in finished(on(SimulatedLink(CM700dSimulator(stage)))).steps[-1].detail
    )


def test_the_bytes_that_break_a_driver_are_kept(monkeypatch):
    monkeypatch.setattr(cm700d.CM700d, "_identify", lambda _: 1 / 0)
    link = SimulatedLink(CM700dSimulator(Stage()))
    step = finished(on(link)).steps[-1]
    assert "ZeroDivisionError" in step.detail
    assert step.exchanges[0].received == "OK00,0100,100,SIM00001,0,400,700,10\r\n"
    assert not link.is_open


@pytest.mark.parametrize("kind", LAMP_DRIVERS)
@pytest.mark.parametrize("ending", [ConnectionCheck.close, lambda check: check.advance(False)])
def test_a_lamp_check_that_ends_early_fails_and_leaves_it_off(kind, ending):
    scene = SimpleNamespace()
    check = on(SimulatedLink(LAMP_DRIVERS[kind].simulator(scene)), kind)
    check.advance()
    assert scene.light == 0
    check.advance()
    assert (scene.light, check.due.prompt) == (1, "Is the lamp lit?")
    ending(check)
    assert (scene.light, check.due, check.report.passed) == (0, None, False)
    assert not replay(check.report).passed


def test_a_driver_that_departs_from_the_record_is_named():
    report = finished(ConnectionCheck("cm-700d", "simulator"))
    report.steps[1].exchanges[1].sent = "XYZ\r\n"
    assert r"sends 'IDR\r\n' where the record has 'XYZ\r\n'" in replay(report).steps[-1].detail


@pytest.mark.parametrize("content", [b"", b"\xff\x00", b"[1]", b'{"format_version": 2}'])
def test_another_file_is_refused(tmp_path, content):
    (path := tmp_path / "other.json").write_bytes(content)
    with pytest.raises(Problem, match="not a connection check"):
        read_report(path)
