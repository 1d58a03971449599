from types import SimpleNamespace

import pytest

from instruments.errors import Problem
from instruments.lighting.lcus import LcusRelay
from instruments.lighting.simulators import LcusSimulator
from instruments.simulated_link import SimulatedLink


def test_frames_are_those_of_real_boards():
    sent = []
    board = SimpleNamespace(respond=lambda frame: sent.append(frame.hex(" ").upper()) or b"")
    with LcusRelay(SimulatedLink(board)) as relay:
        relay.switch(True)
        relay.switch(False)
        relay.pulse(2, 0)
        assert sent == ["A0 01 01 A2", "A0 01 00 A1", "A0 02 01 A3", "A0 02 00 A2"]


def test_pulses_leave_the_lamp_alone_and_closing_opens_every_relay():
    board = LcusSimulator()
    with LcusRelay(SimulatedLink(board)) as relay:
        relay.switch(True)
        relay.pulse(2, 0)
        relay.pulse(2, 0)
        assert (board.on[1], board.on[2], board.closings[2]) == (True, False, 2)
        with pytest.raises(Problem, match="switches the lamp"):
            relay.pulse(1, 0)
        with pytest.raises(Problem, match="1 to 8"):
            relay.pulse(9, 0)
        relay.switch_channel(3, True)
    assert not any(board.on.values())


def test_a_board_without_a_lamp_pulses_its_first_relay():
    board = LcusSimulator()
    with LcusRelay(SimulatedLink(board), lamp_channel=None) as relay:
        relay.pulse(1, 0)
    assert board.closings[1] == 1


def test_the_simulator_ignores_noise_and_wrong_sums():
    board = LcusSimulator()
    board.respond(bytes.fromhex("FF A0 01 01 A3 A0 A0 02"))
    board.respond(bytes.fromhex("01 A3"))
    assert [channel for channel, on in board.on.items() if on] == [2]
