import numpy as np
import pytest

from instruments.errors import Fault, InstrumentProblem
from instruments.simulated_link import Mishap, SimulatedLink
from instruments.spectrophotometer.cm700d import CM700d
from instruments.spectrophotometer.driver import Advisory, Identity
from tests.instruments.dialogue import Dialogue
from tests.instruments.spectrophotometer.rig import Rig, ramp

IDENTIFY = "IDR", "OK00,0100,100,12345678,0,400,700,10"
READY = "STR", "OK00,1,0,3,4000,0,0,0,0"
COUNTS = range(50, 6100, 200)


def calibrated(specular, mode, *reading):
    conditions = "CPR", f"OK00,2,{mode},00,01,01"
    exchanges = [
        *[IDENTIFY] * 3,
        *[READY, conditions, conditions, (f"CPS,2,{mode},00,01,01", "OK00"), ("ZRC", "OK00")],
        *[READY, ("CAL", "OK00")],
        *[READY, conditions, *reading],
    ]
    dialogue = Dialogue(*([f"{line}\r\n".encode() for line in pair] for pair in exchanges))
    instrument = CM700d(SimulatedLink(dialogue), specular)
    for step in instrument.STEPS:
        instrument.calibrate(step)
    return instrument, dialogue


@pytest.mark.parametrize("padding", ["05", "6", ""])
@pytest.mark.parametrize(
    ("specular", "mode", "read"), [("included", 1, "MDR,1"), ("excluded", 3, "MDR,2")]
)
def test_the_dialogue_of_a_reading(specular, mode, read, padding):
    spectrum = read, ",".join(["OK00", *(f"{count:{padding}d}" for count in COUNTS)])
    reading = ("MES,1", "OK00"), ("STR", "ER35"), READY, spectrum, spectrum
    instrument, dialogue = calibrated(specular, mode, *reading)
    assert instrument.identity == Identity("CM-700d", "12345678", 400, 700, simulated=False)
    assert instrument.measure().y == pytest.approx(np.array(COUNTS) / 10_000)
    assert not dialogue.remaining


@pytest.mark.parametrize(
    ("status", "fault", "words"),
    [
        ("ER05", Fault.DEVICE, "did not flash"),
        ("ER24", Fault.NEEDS_CALIBRATION, "white calibration"),
        ("OK09", Fault.SATURATED, "too bright"),
        ("ER99", Fault.DEVICE, "ER99"),
    ],
)
def test_a_failed_measurement_is_worded_and_its_spectrum_is_never_read(status, fault, words):
    instrument, _ = calibrated("included", 1, ("MES,1", "OK00"), ("STR", status))
    with pytest.raises(InstrumentProblem, match=words) as caught:
        instrument.measure()
    assert caught.value.fault is fault


def test_a_weak_lamp_and_low_battery_warn_and_a_flat_one_refuses():
    rig = Rig("cm-700d").calibrated()
    rig.simulator.weak_lamp, rig.simulator.battery = True, 1
    assert rig.reads_right(0.2)
    assert rig.instrument.advisories == {Advisory.WEAK_LAMP, Advisory.LOW_BATTERY}
    rig.simulator.battery = 2
    with pytest.raises(InstrumentProblem, match="battery"):
        rig.instrument.measure()


def test_moving_the_area_slider_ends_the_calibration():
    rig = Rig("cm-700d").calibrated()
    rig.simulator.area = 1
    with pytest.raises(InstrumentProblem, match="area"):
        rig.instrument.measure()
    assert rig.calibrated().instrument.measure().origin.settings["area"] == 1


def test_including_the_specular_light_reads_brighter():
    rig = Rig("cm-700d")
    rig.stage.place([ramp(0.2)])
    excluded = rig.calibrated().instrument.measure()
    rig.instrument = CM700d(rig.link, "included")
    assert (rig.calibrated().instrument.measure().y > excluded.y).all()


@pytest.mark.parametrize("ending", [",", " ", ",0", ",0,,x1,"])
def test_a_trailing_comma_and_extra_fields_are_passed_over(ending):
    rig = Rig("cm-700d")
    rig.simulator.ending = ending
    rig.plug_in()
    rig.calibrated().link.inject(Mishap.LATE_REPLY)
    with pytest.raises(InstrumentProblem):
        rig.instrument.measure()
    assert rig.reads_right(0.2)
    assert not rig.instrument.advisories


def test_the_flash_flag_is_not_waited_for():
    rig = Rig("cm-700d")
    rig.simulator.flash_ready = False
    assert rig.calibrated().reads_right(0.2)


def test_a_flash_that_is_still_charging_is_asked_again_but_not_for_ever():
    rig = Rig("cm-700d").calibrated()
    rig.simulator.charging = 3
    assert rig.reads_right(0.2)
    rig.simulator.charging = 10_000
    with pytest.raises(InstrumentProblem, match="not yet ready"):
        rig.instrument.measure()


def test_an_instrument_that_is_slow_to_start_does_not_give_the_previous_spot():
    rig = Rig("cm-700d").calibrated()
    assert rig.reads_right(0.2)
    rig.simulator.clock, rig.simulator.start_s = lambda: rig.link.waited_s, 0.45
    assert rig.reads_right(0.5)
