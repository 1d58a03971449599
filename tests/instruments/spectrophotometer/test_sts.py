from hashlib import md5

import pytest
from hypothesis import given
from hypothesis import strategies as st

from instruments.errors import Fault, InstrumentProblem
from instruments.simulated_link import SimulatedLink
from instruments.spectrophotometer.driver import Advisory, Step
from instruments.spectrophotometer.ocean_protocol import Flag, Frame, Message, bytes_after
from instruments.spectrophotometer.sts import FULL_SCALE, STS
from tests.instruments.dialogue import Dialogue
from tests.instruments.spectrophotometer.rig import Rig, ramp

ASK_SERIAL = Frame(Message.SERIAL).encode()


def test_frames_have_the_makers_layout():
    ending = f"14000000 {'00' * 16} C5C4C3C2"
    spectrum = f"C1C0 0010 0000 0000 00101000 {'00' * 28} {ending}"
    assert Frame(Message.SPECTRUM).encode() == bytes.fromhex(spectrum)
    setting = f"C1C0 0010 0400 0000 10001100 {'00' * 11} 04 A0860100 {'00' * 12} {ending}"
    frame = Frame(Message.SET_INTEGRATION_US, (100_000).to_bytes(4, "little"), Flag.ACK_WANTED)
    assert frame.encode() == bytes.fromhex(setting)
    reply = Rig("sts").simulator.respond(bytes.fromhex(spectrum))
    assert (len(reply), reply[40:44]) == (2112, bytes.fromhex("14080000"))


@given(
    st.builds(Frame, st.sampled_from(Message), st.binary(max_size=40), *[st.integers(0, 255)] * 2)
)
def test_a_frame_survives_encoding(frame):
    encoded = frame.encode()
    assert bytes_after(encoded) == len(encoded) - 44
    assert Frame.decode(encoded) == frame


def test_a_reply_may_use_the_newer_version_the_payload_and_a_checksum():
    body = bytes.fromhex(f"C1C0 0011 0100 0000 00010000 {'00' * 10} 01 {'00' * 17} 1A000000")
    reply = body + b"S01234" + md5(body + b"S01234").digest() + bytes.fromhex("C5C4C3C2")
    identity = STS(SimulatedLink(Dialogue(*[(ASK_SERIAL, reply)] * 3))).identity
    assert (identity.serial, identity.simulated) == ("S01234", False)
    with pytest.raises(InstrumentProblem, match="garbled"):
        STS(SimulatedLink(Dialogue((ASK_SERIAL, reply.replace(b"S0", b"S1")))))


def test_a_refusal_is_worded():
    refusal = Frame(Message.SERIAL, b"", Flag.RESPONSE | Flag.NACK, error=7).encode()
    with pytest.raises(InstrumentProblem, match="not ready"):
        STS(SimulatedLink(Dialogue(*[(ASK_SERIAL, refusal)] * 2)))


@pytest.mark.parametrize("lamp", [0.03, 0.3, 1, 30, 2000])
def test_the_integration_time_suits_the_lamp(lamp):
    rig = Rig("sts")
    rig.simulator.lamp = lamp
    with rig.stage.calibrating(Step.WHITE):
        rig.instrument.calibrate(Step.WHITE)
    assert rig.instrument.advisories == ({Advisory.WEAK_LAMP} if lamp < 0.05 else set())
    references = rig.calibrated().instrument.calibration.references
    assert 0.7 < max(references["white_counts"]) / FULL_SCALE < 0.92
    assert rig.reads_right(0.3)


@pytest.mark.parametrize(("lamp", "words"), [(0.001, "too little light"), (1e5, "too bright")])
def test_a_hopeless_lamp_is_refused(lamp, words):
    rig = Rig("sts")
    rig.simulator.lamp = lamp
    with pytest.raises(InstrumentProblem, match=words):
        rig.calibrated()


@pytest.mark.parametrize("level", [0.05, 0.79])
def test_a_dark_with_the_lamp_on_is_refused(level):
    rig = Rig("sts")
    with rig.stage.calibrating(Step.WHITE):
        rig.instrument.calibrate(Step.WHITE)
    rig.stage.place([ramp(level)])
    with pytest.raises(InstrumentProblem, match="Block the lamp"):
        rig.instrument.calibrate(Step.DARK)
    assert rig.instrument.next_step is Step.DARK


def test_a_saturated_reading_is_refused():
    rig = Rig("sts").calibrated()
    with pytest.raises(InstrumentProblem) as caught:
        rig.reads_right(1.5)
    assert caught.value.fault is Fault.SATURATED


def test_a_model_for_another_range_is_refused():
    rig = Rig("sts")
    rig.simulator.wavelength_coefficients = (650, 0.45)
    with pytest.raises(InstrumentProblem, match="sees 650 to 1110 nm"):
        rig.calibrated()
