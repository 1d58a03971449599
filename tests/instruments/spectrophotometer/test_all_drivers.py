"""The rules that every driver keeps with its simulator."""

import json
from contextlib import suppress
from dataclasses import asdict, replace
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from instruments.errors import Fault, InstrumentProblem
from instruments.link import SerialTransport, open_port
from instruments.readings import Kind, Unit
from instruments.simulated_link import Mishap, SimulatedLink
from instruments.spectrophotometer import cm700d, driver
from instruments.spectrophotometer.catalogue import DRIVERS
from instruments.spectrophotometer.driver import Calibration, Step
from instruments.spectrophotometer.stage import Stage
from tests.instruments.pty_server import PtyServer
from tests.instruments.spectrophotometer.rig import Rig, calibrate, ramp, shows

pytestmark = pytest.mark.parametrize("driver_id", DRIVERS)

PASSING_MISHAPS = [mishap for mishap in Mishap if mishap is not Mishap.PULLED_CABLE]
FAULTS = {
    Mishap.LOST_REQUEST: Fault.SILENT,
    Mishap.SILENCE: Fault.SILENT,
    Mishap.LATE_REPLY: Fault.SILENT,
    Mishap.HALF_REPLY: Fault.INCOMPLETE,
    Mishap.PULLED_CABLE: Fault.DISCONNECTED,
}


def read_impatiently(port, timeout_s, read=SerialTransport.read):
    return read(port, min(timeout_s, 0.5))


def fault_of(action, *arguments):
    with pytest.raises(InstrumentProblem) as caught:
        action(*arguments)
    return caught.value.fault


def requests_in(rig, action):
    before = rig.link.requests_sent
    action()
    return rig.link.requests_sent - before


def test_a_reading_says_what_made_it(driver_id):
    instrument = Rig(driver_id).calibrated().instrument
    reading, identity = instrument.measure(), instrument.identity
    assert (reading.x[0], reading.x[-1]) == (identity.first_nm, identity.last_nm)
    assert (reading.x_unit, reading.y_kind) == (Unit.NM, Kind.REFLECTANCE)
    assert (reading.origin.instrument, reading.origin.serial) == (identity.model, identity.serial)
    assert reading.origin.settings["specular"] == "excluded"
    assert reading.origin.calibration_id == instrument.calibration.id
    assert reading.origin.simulated


def test_spectra_are_replayed_in_turn(driver_id):
    stage, spots = Stage(), [ramp(0.1), ramp(0.3), ramp(0.5)]
    stage.place(spots)
    with DRIVERS[driver_id].simulate(stage) as instrument:
        calibrate(instrument, stage)
        assert all(shows(instrument.measure(), spot) for spot in spots * 2)
    assert fault_of(instrument.measure) is Fault.DISCONNECTED


def test_there_is_no_reading_before_every_step_is_done_in_order(driver_id):
    rig = Rig(driver_id)
    instrument = rig.instrument
    for step in instrument.STEPS[1:]:
        assert fault_of(instrument.calibrate, step) is Fault.NEEDS_CALIBRATION
    for step in instrument.STEPS:
        assert instrument.next_step is step
        assert fault_of(instrument.measure) is Fault.NEEDS_CALIBRATION
        with rig.stage.calibrating(step):
            instrument.calibrate(step)
    assert instrument.next_step is None


def test_a_failed_calibration_does_not_leave_the_old_one(driver_id):
    rig = Rig(driver_id).calibrated()
    first = rig.instrument.STEPS[0]
    with rig.stage.calibrating(Step.DARK):
        assert fault_of(rig.instrument.calibrate, first) is Fault.CALIBRATION_FAILED
    assert fault_of(rig.instrument.measure) is Fault.NEEDS_CALIBRATION


@pytest.mark.parametrize("mishap", FAULTS)
def test_a_fault_at_any_point_is_named_and_the_next_reading_is_fresh(driver_id, mishap):
    rig = Rig(driver_id).calibrated()
    for after in range(requests_in(rig, rig.instrument.measure)):
        rig.link.inject(mishap, after)
        assert fault_of(rig.reads_right, 0.2) is FAULTS[mishap]
        if mishap is Mishap.PULLED_CABLE:
            record = json.dumps(asdict(rig.instrument.calibration))
            rig.plug_in()
            rig.instrument.restore(Calibration(**json.loads(record)))
        assert rig.reads_right(0.5)


@pytest.mark.parametrize("mishap", [Mishap.NOISE, Mishap.FLIPPED_BIT])
def test_noise_never_changes_a_reading(driver_id, mishap):
    rig = Rig(driver_id).calibrated()
    refused = 0
    for after, _ in product(range(requests_in(rig, rig.instrument.measure)), range(30)):
        rig.link.inject(mishap, after)
        try:
            assert rig.reads_right(0.2)
        except InstrumentProblem:
            refused += 1
        assert rig.reads_right(0.5)
    assert refused > 30


@given(st.dictionaries(st.integers(0, 50), st.sampled_from(PASSING_MISHAPS)), st.integers(0, 999))
def test_no_run_of_faults_gives_a_wrong_reading(driver_id, mishaps, seed):
    rig = Rig(driver_id, seed)
    for after, mishap in mishaps.items():
        rig.link.inject(mishap, after)
    good_readings = 0
    for attempt in range(len(mishaps) + 4):
        with suppress(InstrumentProblem):
            if step := rig.instrument.next_step:
                with rig.stage.calibrating(step):
                    rig.instrument.calibrate(step)
            else:
                assert rig.reads_right(0.1 + attempt / 100)
                good_readings += 1
    assert good_readings


def test_another_instruments_calibration_is_refused(driver_id):
    instrument = Rig(driver_id).calibrated().instrument
    foreign = replace(instrument.calibration, serial="another")
    assert fault_of(instrument.restore, foreign) is Fault.NEEDS_CALIBRATION


def test_a_power_cut_gives_a_right_reading_or_asks_for_calibration(driver_id):
    rig = Rig(driver_id).calibrated()
    rig.simulator.switch_off_and_on()
    if not rig.instrument.calibration.references:
        assert fault_of(rig.instrument.measure) is Fault.NEEDS_CALIBRATION
        assert rig.instrument.next_step is rig.instrument.STEPS[0]
        rig.calibrated()
    assert rig.reads_right(0.3)


def test_an_instrument_is_found_by_identity_and_other_ports_are_released(driver_id):
    entry = DRIVERS[driver_id]
    others = [other.simulator(Stage()) for other in DRIVERS.values()]
    simulators = [*others, entry.simulator(Stage(), serial=7)]
    links = {f"COM{n}": SimulatedLink(simulator) for n, simulator in enumerate(simulators)}
    identity = entry.driver(SimulatedLink(simulators[-1])).identity

    def find(devices):
        return entry.find(identity.model, identity.serial, devices, opener=lambda d, _: links[d])

    device, instrument = find(links)
    assert (device, instrument.identity) == (f"COM{len(others)}", identity)
    assert [link.is_open for link in links.values()] == [False] * len(others) + [True]
    assert fault_of(find, ["COM0"]) is Fault.DISCONNECTED


def test_the_whole_job_over_a_pseudo_terminal(driver_id, monkeypatch):
    monkeypatch.setattr(driver, "QUIET_S", 0.01)
    monkeypatch.setattr(cm700d, "POLL_S", 0.01)
    monkeypatch.setattr(cm700d, "START_S", 0.01)
    entry, stage = DRIVERS[driver_id], Stage()
    with PtyServer(entry.simulator(stage)) as server, entry.connect(server.device) as instrument:
        assert instrument.identity.simulated
        assert fault_of(open_port, server.device, entry.baud) is Fault.PORT_UNAVAILABLE
        calibrate(instrument, stage)
        for level, mishap in enumerate([Mishap.SILENCE, Mishap.HALF_REPLY, Mishap.LATE_REPLY]):
            server.link.inject(mishap)
            with monkeypatch.context() as patch:
                patch.setattr(SerialTransport, "read", read_impatiently)
                assert fault_of(instrument.measure) is FAULTS[mishap]
            stage.place([ramp(level / 5)])
            assert shows(instrument.measure(), ramp(level / 5))
        server.pull_cable()
        assert fault_of(instrument.measure) is Fault.DISCONNECTED
