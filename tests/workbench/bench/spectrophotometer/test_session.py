import random
from contextlib import suppress
from datetime import UTC, datetime, timedelta

import numpy as np
import pytest

from instruments.errors import Fault, InstrumentProblem, Problem
from instruments.link import Port
from instruments.simulated_link import Mishap
from instruments.spectrophotometer.catalogue import DRIVERS
from instruments.spectrophotometer.cm700d_simulator import CM700dSimulator
from instruments.spectrophotometer.driver import Step
from instruments.spectrophotometer.leaves import Leaves
from instruments.spectrophotometer.stage import Stage
from tests.instruments.pty_server import PtyServer
from workbench.bench.spectrophotometer import connection as spectrophotometer_connection
from workbench.bench.spectrophotometer.connection import (
    ANY_PORT,
    SIMULATOR,
    Choice,
    Connection,
    Method,
)
from workbench.bench.spectrophotometer.session import Session, Task
from workbench.project.project import Project
from workbench.station import Station


class Clock:
    def __init__(self):
        self.time = datetime(2030, 1, 1, tzinfo=UTC)

    def __call__(self):
        return self.time

    def skip(self, hours):
        self.time += timedelta(hours=hours)


@pytest.fixture
def ports(monkeypatch):
    listed = []
    monkeypatch.setattr(spectrophotometer_connection, "list_ports", lambda: listed)
    return listed


@pytest.fixture
def connection(tmp_path, monkeypatch, ports):
    monkeypatch.setenv("LEAFBENCH_HOME", str(tmp_path / "home"))
    with Project.create(tmp_path / "project") as project:
        connection = Connection(project, Station(), Clock())
        yield connection
        connection.release()


def ready(connection, driver="cm-700d", grading=True):
    connection.connect(Choice(driver, SIMULATOR))
    session = Session(connection, grading)
    steps_to_measuring(session)
    return session


def steps_to_measuring(session):
    steps = []
    while session.due is not Task.MEASURE and len(steps) < 10:
        steps.append(session.due)
        session.advance()
    return steps


def finish(session):
    return next(filter(None, (session.advance() for _ in range(20))))


@pytest.mark.parametrize("driver", DRIVERS)
def test_each_instrument_goes_from_calibration_to_a_recorded_leaf(connection, driver):
    connection.connect(Choice(driver, SIMULATOR))
    session = Session(connection, grading=True)
    with pytest.raises(InstrumentProblem, match="Calibrate"):
        connection.measure()
    expected = [*DRIVERS[driver].driver.STEPS, Task.TILE_REFERENCE, Task.TILE_CHECK]
    assert steps_to_measuring(session) == expected
    leaf = finish(session)
    (calibration_id,) = {each.origin.calibration_id for each in leaf.readings}
    record = connection.project.calibrations.get(calibration_id)
    assert (len(leaf.readings), record.reading_count) == (12, 14)
    assert leaf.simulated
    assert record.simulated
    assert (session.spot, session.leaf.readings) == (0, ())
    assert session.leaf.id != leaf.id


def test_the_sts_has_its_dark_and_white_stored(connection):
    ready(connection, "sts", grading=False)
    stored = connection.project.calibrations.latest(connection.identity).details["references"]
    assert max(stored["white_counts"]) > 3 * max(stored["dark_counts"]) > 0


def test_a_saturated_reading_is_refused(connection):
    session = ready(connection, "sts", grading=False)
    (tile,) = Leaves().check_tile(fading=-5)
    connection.simulation.replay([tile])
    with pytest.raises(InstrumentProblem) as raised:
        session.advance()
    assert (raised.value.fault, session.spot) == (Fault.SATURATED, 0)


def test_a_calibration_expires_by_count_and_the_leaf_goes_on(connection):
    connection.station.change(calibration_readings=3)
    session = ready(connection, grading=False)
    for _ in range(3):
        session.advance()
    assert steps_to_measuring(session) == [Step.ZERO, Step.WHITE]
    assert session.spot == 3


def test_a_spectrolino_asks_for_its_white_every_50_readings(connection):
    session = ready(connection, "spectrolino", grading=False)
    for _ in range(50):
        assert session.due is Task.MEASURE
        connection.measure()
    assert steps_to_measuring(session) == [Step.WHITE]


@pytest.mark.parametrize("hours", [8, -8])
def test_a_new_shift_needs_calibration_and_tile(connection, hours):
    session = ready(connection)
    connection.now.skip(hours * 0.99)
    assert session.due is Task.MEASURE
    connection.now.skip(hours * 0.02)
    assert steps_to_measuring(session) == [Step.ZERO, Step.WHITE, Task.TILE_CHECK]


def test_a_key_meant_for_a_leaf_never_calibrates(connection):
    session = ready(connection)
    connection.now.skip(9)
    session.advance(shown=Task.MEASURE)
    assert (session.due, session.spot) == (Step.ZERO, 0)


def test_a_calibration_that_could_not_be_recorded_is_not_used(connection, monkeypatch):
    def full(*_, **__):
        raise Problem("The disk is full.")

    connection.connect(Choice("spectrolino", SIMULATOR))
    monkeypatch.setattr(connection.project.calibrations, "add", full)
    with pytest.raises(Problem, match="full"):
        connection.calibrate(Step.WHITE)
    assert connection.calibration_step is Step.WHITE


def test_grading_waits_while_the_tile_is_out_of_tolerance(connection):
    session = ready(connection)
    connection.simulation.tile_fading = 0.1
    session.ask_for(Task.TILE_CHECK)
    assert steps_to_measuring(session)[:4] == [
        Task.TILE_CHECK,
        Step.ZERO,
        Step.WHITE,
        Task.TILE_CHECK,
    ]
    assert session.due is not Task.MEASURE
    connection.simulation.tile_fading = 0
    steps_to_measuring(session)
    assert [check.passed for check in session.tile.checks()] == [True, *[False] * 4, True]


def test_the_tile_is_judged_by_the_stations_present_tolerance(connection):
    session = ready(connection)
    connection.simulation.tile_fading = 0.03
    assert session.tile.check().passed
    connection.station.change(tile_tolerance=0.3)
    assert session.due is Task.TILE_CHECK
    assert not session.tile.check().passed


def test_a_retake_replaces_one_spot(connection):
    session = ready(connection, grading=False)
    for _ in range(4):
        session.advance()
    before = session.leaf.readings
    session.retake(1)
    session.advance()
    kept = [old is new for old, new in zip(before, session.leaf.readings, strict=True)]
    assert (kept, session.spot) == ([True, False, True, True], 4)


def test_readings_of_two_modes_are_never_mixed(connection):
    session = ready(connection, grading=False)
    session.advance()
    connection.set_method(Method("included", 2))
    assert steps_to_measuring(session) == [Step.ZERO, Step.WHITE, Task.START_AGAIN]
    assert [each.origin.settings["specular"] for each in finish(session).readings] == 2 * [
        "included"
    ]
    assert Connection(connection.project, connection.station).method == Method("included", 2)


def test_faults_neither_skip_nor_repeat_a_spot(connection):
    session, chance = ready(connection), random.Random(0)
    spots = [spot for position in (0, 5, 11) for spot in Leaves().leaf(position)]
    connection.simulation.replay(spots)
    calibration_id, readings = connection.record.id, []
    while len(readings) < len(spots):
        if chance.random() < 0.5:
            connection.simulation.link.inject(chance.choice(list(Mishap)), chance.randrange(8))
        with suppress(InstrumentProblem):
            readings += leaf.readings if (leaf := session.advance()) else ()
    np.testing.assert_allclose([r.y for r in readings], [s.y for s in spots], atol=0.002)
    assert connection.record.id == calibration_id


def test_an_instrument_is_found_by_identity_on_another_port(connection, ports):
    ours, other = CM700dSimulator(Stage(), serial=7), CM700dSimulator(Stage(), serial=8)
    with PtyServer(ours) as first, PtyServer(ours) as moved, PtyServer(other) as stranger:
        connection.connect(Choice("cm-700d", first.device))
        connection.release()
        first.pull_cable()
        ports += [Port(stranger.device), Port(moved.device)]
        restarted = Connection(connection.project, Station())
        restarted.take_up()
        assert (restarted.instrument, stranger.link.requests_sent) == (None, 0)
        restarted.connect(Choice("cm-700d", ANY_PORT))
        assert restarted.identity == "CM-700d SIM00007"
        restarted.release()


def test_only_a_demo_starts_on_a_simulator(connection):
    project = connection.project
    ready(connection, grading=False)
    for demo in (False, True):
        project.values.set("demo", demo)
        restarted = Connection(project, Station())
        restarted.take_up()
        assert (restarted.instrument is not None) == demo
