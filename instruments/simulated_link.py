"""A cable to a simulator in this process, on which things can be made to go wrong."""

import random
from enum import StrEnum
from typing import Protocol

from serial import SerialException


class Simulator(Protocol):
    """A device as its port sees it."""

    def respond(self, received: bytes, /) -> bytes:
        """Take bytes, which may be part of a request or several, and give the replies now due."""


class Mishap(StrEnum):
    """What can befall a request or its reply."""

    LOST_REQUEST = "lost_request"
    """The device never hears the request."""
    SILENCE = "silence"
    """The device acts, but its reply is lost."""
    HALF_REPLY = "half_reply"
    LATE_REPLY = "late_reply"
    """The reply comes at the worst moment: just after the next request, ahead of that one's."""
    NOISE = "noise"
    """Stray bytes land inside the reply."""
    FLIPPED_BIT = "flipped_bit"
    """One byte's lowest bit changes, which turns a digit into another digit."""
    PULLED_CABLE = "pulled_cable"
    """This link is dead for good. Plugging in again is a new link to the same simulator."""


class SimulatedLink:
    """A `Transport` that never waits: a read that would time out returns at once."""

    def __init__(self, simulator: Simulator, seed: int = 0) -> None:
        self.simulator = simulator
        self.waited_s = 0.0
        """How long its reads would have waited on a real line."""
        self.is_open = True
        self.requests_sent = 0
        self._random = random.Random(seed)
        self._mishaps: dict[int, Mishap] = {}
        self._arrived = b""
        self._delayed = b""

    def inject(self, mishap: Mishap, after: int = 0) -> None:
        """Spoil one exchange: the next, or the one that follows `after` sound ones."""
        self._mishaps[self.requests_sent + after] = mishap

    def write(self, data: bytes, /) -> None:
        mishap = self._mishaps.pop(self.requests_sent, None)
        self.requests_sent += 1
        if mishap is Mishap.PULLED_CABLE:
            self.close()
        self._require_open()
        reply = b"" if mishap is Mishap.LOST_REQUEST else self.simulator.respond(data)
        self._arrived += self._delayed + self._spoil(reply, mishap)
        self._delayed = reply if mishap is Mishap.LATE_REPLY else b""

    def read(self, timeout_s: float, /) -> bytes:
        self._require_open()
        taken, self._arrived = self._arrived, b""
        if not taken:
            self.waited_s += timeout_s
        return taken

    def close(self) -> None:
        self.is_open = False

    def _require_open(self) -> None:
        if not self.is_open:
            raise SerialException("the simulated cable is not plugged in")

    def _spoil(self, reply: bytes, mishap: Mishap | None) -> bytes:
        if mishap is None or not reply:
            return reply
        place = self._random.randrange(len(reply))
        match mishap:
            case Mishap.HALF_REPLY:
                return reply[: len(reply) // 2]
            case Mishap.NOISE:
                return reply[:place] + self._random.randbytes(3) + reply[place:]
            case Mishap.FLIPPED_BIT:
                return reply[:place] + bytes([reply[place] ^ 1]) + reply[place + 1 :]
            case _:
                return b""
