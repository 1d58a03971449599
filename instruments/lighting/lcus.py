"""The LCUS USB relay board, which switches a fixed lamp or a belt's ejector.

It never replies, so only a pulled cable can be noticed, and not a lost command or a wrong port.
"""

import time

from instruments.errors import Problem
from instruments.lighting.lamp import Lamp
from instruments.link import Link, Transport

NAME = "USB relay"
MOST_CHANNELS = 8
START = 0xA0


def encode(channel: int, on: bool) -> bytes:
    """Build a frame: start, channel, state and the low byte of their sum."""
    return bytes([START, channel, on, (START + channel + on) & 0xFF])


class LcusRelay(Lamp):
    """A relay board with a lamp on `lamp_channel`, or with none. The others are free for pulses."""

    def __init__(self, transport: Transport, lamp_channel: int | None = 1) -> None:
        self.lamp_channel = lamp_channel
        self._used_channels = set() if lamp_channel is None else {_checked(lamp_channel)}
        super().__init__(Link(transport, NAME))

    def switch(self, on: bool) -> None:
        if self.lamp_channel is not None:
            self.switch_channel(self.lamp_channel, on)

    def switch_channel(self, channel: int, on: bool) -> None:
        with self._lock:
            self._used_channels.add(_checked(channel))
            self._link.send(encode(channel, on))

    def pulse(self, channel: int, duration_s: float) -> None:
        """Close a relay for `duration_s`, and return when it has opened again."""
        if channel == self.lamp_channel:
            raise Problem(f"Relay {channel} switches the lamp. Choose another for the pulses.")
        self.switch_channel(channel, True)
        try:
            time.sleep(duration_s)
        finally:
            self.switch_channel(channel, False)

    def _live_channels(self) -> list[int]:
        return sorted(self._used_channels)


def _checked(channel: int) -> int:
    if not 1 <= channel <= MOST_CHANNELS:
        raise Problem(f"Relays are numbered from 1 to {MOST_CHANNELS}, not {channel}.")
    return channel
