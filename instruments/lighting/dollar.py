"""Light controllers that speak the `$` protocol: OPT, HIFLY DCS and their look-alikes.

A frame is `$`, a command digit, a channel digit, three hex digits of data and two of checksum.
"""

import re
from enum import IntEnum
from functools import reduce
from operator import xor

from instruments.errors import Fault, InstrumentProblem, Problem
from instruments.lighting.lamp import Lamp
from instruments.link import Link, Transport

NAME = "light controller"
MOST_CHANNELS = 4
FULL_BRIGHTNESS = 255
FRAME_BYTES = 8
DONE, REFUSED = b"$", b"&"

_REPLY_TIMEOUT_S = 1.0
_COMMAND_GAP_S = 0.02
_QUIET_S = 0.2


class Command(IntEnum):
    ON = 1
    OFF = 2
    SET_BRIGHTNESS = 3
    READ_BRIGHTNESS = 4


def encode(command: int, channel: int, value: int = 0) -> bytes:
    """Build a frame; its checksum is the XOR of the six characters before it."""
    body = b"$%d%d%03X" % (command, channel, value)
    return body + b"%02X" % reduce(xor, body)


def decode(frame: bytes) -> tuple[int, int, int] | None:
    """Give a frame's command, channel and value, or None if it is not sound."""
    match = re.fullmatch(rb"\$(\d)(\d)(0[0-9A-F]{2})([0-9A-F]{2})", frame, re.IGNORECASE)
    if not match or reduce(xor, frame[:6]) != int(match[4], 16):
        return None
    return int(match[1]), int(match[2]), int(match[3], 16)


class DollarController(Lamp):
    """A dimmable lamp made of all the controller's `channels`, which are found on connecting."""

    def __init__(self, transport: Transport) -> None:
        self.channels: tuple[int, ...] = ()
        self._in_step = True
        super().__init__(Link(transport, NAME))
        try:
            self._find_channels()
        except InstrumentProblem:
            self._release()
            raise

    def switch(self, on: bool) -> None:
        with self._lock:
            for channel in self.channels:
                self.switch_channel(channel, on)

    def switch_channel(self, channel: int, on: bool) -> None:
        self._check_channel(channel)
        self._exchange(Command.ON if on else Command.OFF, channel)

    def set_brightness(self, channel: int, brightness: int) -> None:
        """Set a channel's brightness, from 0 to 255."""
        self._check_channel(channel)
        if not 0 <= brightness <= FULL_BRIGHTNESS:
            raise Problem(f"Brightness must be from 0 to {FULL_BRIGHTNESS}, not {brightness}.")
        self._exchange(Command.SET_BRIGHTNESS, channel, brightness)

    def brightness(self, channel: int) -> int:
        """Read a channel's brightness from the controller, from 0 to 255."""
        self._check_channel(channel)
        return self._exchange(Command.READ_BRIGHTNESS, channel)

    def _live_channels(self) -> list[int]:
        return list(self.channels)

    def _check_channel(self, channel: int) -> None:
        if channel not in self.channels:
            raise Problem(f"This {NAME} has channels 1 to {len(self.channels)}, not {channel}.")

    def _find_channels(self) -> None:
        self._exchange(Command.READ_BRIGHTNESS, 1)
        self.channels = (1,)
        for channel in range(2, MOST_CHANNELS + 1):
            # Twice, or one lost reply would leave a channel unknown, and lit at the end.
            if not (self._answers(channel) or self._answers(channel)):
                break
            self.channels += (channel,)

    def _answers(self, channel: int) -> bool:
        try:
            self._exchange(Command.READ_BRIGHTNESS, channel)
        except InstrumentProblem as problem:
            if problem.fault in (Fault.SILENT, Fault.DEVICE):
                return False
            raise
        return True

    def _exchange(self, command: Command, channel: int, value: int = 0) -> int:
        with self._lock:
            if not self._in_step:
                # Replies carry no tag: flush out any late one, or it would pass for the next.
                self._link.send(encode(Command.READ_BRIGHTNESS, 1))
                self._link.drain(_QUIET_S)
            self._in_step = False
            self._link.drain(_COMMAND_GAP_S)
            self._link.send(encode(command, channel, value))
            answer = self._receive(command, channel)
            self._in_step = True
            return answer

    def _receive(self, command: Command, channel: int) -> int:
        first = self._link.receive(1, _REPLY_TIMEOUT_S)
        if first == REFUSED:
            raise InstrumentProblem(
                Fault.DEVICE, f"The {NAME} refused a command for channel {channel}. Try again."
            )
        if first != DONE:
            raise self._link.garbled()
        if command is not Command.READ_BRIGHTNESS:
            return 0
        reply = decode(first + self._link.receive(FRAME_BYTES - 1, _REPLY_TIMEOUT_S, begun=True))
        if reply is None or reply[:2] != (command, channel):
            raise self._link.garbled()
        return reply[2]
