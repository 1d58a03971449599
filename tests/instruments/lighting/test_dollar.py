from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from instruments.errors import Fault, InstrumentProblem, Problem
from instruments.lighting.dollar import DollarController, decode, encode
from instruments.lighting.simulators import DollarSimulator
from instruments.simulated_link import Mishap, SimulatedLink


class Overheard(DollarSimulator):
    def __init__(self, channel_count=4):
        super().__init__(SimpleNamespace(), channel_count)
        self.dialogue = []

    def respond(self, received):
        self.dialogue.append((received, super().respond(received)))
        return self.dialogue[-1][1]


@pytest.fixture
def link():
    return SimulatedLink(Overheard())


@pytest.fixture
def lamp(link):
    with DollarController(link) as lamp:
        yield lamp


def test_frames_are_those_of_real_controllers(link, lamp):
    link.simulator.dialogue.clear()
    link.simulator.brightness[1] = 9
    assert lamp.brightness(1) == 9
    lamp.switch_channel(1, True)
    lamp.switch_channel(1, False)
    lamp.set_brightness(1, 100)
    lamp.set_brightness(1, 255)
    lamp.set_brightness(3, 200)
    assert link.simulator.dialogue == [
        (b"$4100011", b"$4100918"),
        (b"$1100014", b"$"),
        (b"$2100017", b"$"),
        (b"$3106414", b"$"),
        (b"$310FF16", b"$"),
        (b"$330C86F", b"$"),
    ]


@given(st.integers(1, 4), st.integers(0, 255), st.integers(0, 7))
def test_a_frame_survives_and_a_flipped_bit_does_not(channel, value, place):
    frame = bytearray(encode(4, channel, value))
    assert decode(bytes(frame)) == (4, channel, value)
    frame[place] ^= 1
    assert decode(bytes(frame)) is None


@pytest.mark.parametrize("count", [1, 2, 4])
def test_channels_are_found_despite_a_lost_reply(count):
    link = SimulatedLink(Overheard(count))
    link.inject(Mishap.SILENCE, after=1)
    with DollarController(link) as lamp:
        assert lamp.channels == tuple(range(1, count + 1))


@pytest.mark.parametrize(("channel", "brightness"), [(0, 1), (5, 1), (1, -1), (1, 256)])
def test_values_out_of_range_are_refused_not_clipped(link, lamp, channel, brightness):
    with pytest.raises(Problem, match=r"1 to 4|0 to 255"):
        lamp.set_brightness(channel, brightness)
    assert set(link.simulator.brightness.values()) == {200}


@pytest.mark.parametrize(
    ("mishap", "fault"),
    [
        (Mishap.LOST_REQUEST, Fault.SILENT),
        (Mishap.SILENCE, Fault.SILENT),
        (Mishap.LATE_REPLY, Fault.SILENT),
        (Mishap.HALF_REPLY, Fault.INCOMPLETE),
        (Mishap.NOISE, Fault.GARBLED),
        (Mishap.FLIPPED_BIT, Fault.GARBLED),
    ],
)
def test_a_fault_is_named_and_leaves_no_stale_value(link, lamp, mishap, fault):
    link.inject(mishap)
    with pytest.raises(InstrumentProblem) as raised:
        lamp.brightness(2)
    assert raised.value.fault is fault
    link.simulator.brightness[2] = 17
    assert lamp.brightness(2) == 17


def test_a_refusal_is_reported(link, lamp):
    link.simulator.respond = lambda _: b"&"
    with pytest.raises(InstrumentProblem, match="refused"):
        lamp.switch(True)
    assert not lamp.switch_all_off()


def test_a_silent_port_is_released(link):
    link.inject(Mishap.SILENCE)
    with pytest.raises(InstrumentProblem, match="did not answer"):
        DollarController(link)
    assert not link.is_open


@pytest.mark.parametrize("mishap", sorted(set(Mishap) - {Mishap.PULLED_CABLE}))
def test_every_channel_goes_off_despite_a_fault(link, lamp, mishap):
    lamp.switch(True)
    link.inject(mishap)
    lamp.close()
    assert not any(link.simulator.on.values())


def test_the_simulator_takes_bytes_as_they_come_and_checks_them():
    simulator = Overheard()
    replies = [simulator.respond(bytes([byte])) for byte in b"\xff$1100014$1100015"]
    assert b"".join(replies) == b"$&"
