"""Lamps that speak their drivers' bytes and light the simulated camera's scene. They start off."""

from collections import Counter
from typing import Protocol

from instruments.lighting import dollar, lcus
from instruments.lighting.dollar import Command

USUAL_BRIGHTNESS = 200
"""With every channel at this, the scene's light is 1."""


class Lit(Protocol):
    """A scene, as far as a lamp is concerned."""

    light: float


class DollarSimulator:
    """A `$` controller whose channels are equal light bars. It ignores channels that it lacks."""

    def __init__(self, scene: Lit, channel_count: int = dollar.MOST_CHANNELS) -> None:
        self.brightness = dict.fromkeys(range(1, channel_count + 1), USUAL_BRIGHTNESS)
        self.on = dict.fromkeys(self.brightness, False)
        self._scene = scene
        self._pending = b""
        self._shine()

    def respond(self, received: bytes, /) -> bytes:
        self._pending += received
        replies = b""
        while 0 <= (start := self._pending.find(b"$")) <= len(self._pending) - dollar.FRAME_BYTES:
            end = start + dollar.FRAME_BYTES
            replies += self._obey(self._pending[start:end])
            self._pending = self._pending[end:]
        self._shine()
        return replies

    def _obey(self, frame: bytes) -> bytes:
        request = dollar.decode(frame)
        if request is None:
            return dollar.REFUSED
        command, channel, value = request
        if channel not in self.on:
            return b""
        match command:
            case Command.ON | Command.OFF:
                self.on[channel] = command == Command.ON
            case Command.SET_BRIGHTNESS:
                self.brightness[channel] = value
            case Command.READ_BRIGHTNESS:
                return dollar.encode(command, channel, self.brightness[channel])
            case _:
                return b""
        return dollar.DONE

    def _shine(self) -> None:
        total = sum(level for channel, level in self.brightness.items() if self.on[channel])
        self._scene.light = total / (USUAL_BRIGHTNESS * len(self.on))


class LcusSimulator:
    """A relay board whose first relay lights `scene`, if any. `closings` counts pulses."""

    def __init__(self, scene: Lit | None = None) -> None:
        self.on = dict.fromkeys(range(1, lcus.MOST_CHANNELS + 1), False)
        self.closings: Counter[int] = Counter()
        self._scene = scene
        self._last_bytes = b""
        self._shine()

    def respond(self, received: bytes, /) -> bytes:
        for byte in received:
            self._last_bytes = self._last_bytes[-3:] + bytes([byte])
            if len(self._last_bytes) == 4:
                channel, on = self._last_bytes[1], bool(self._last_bytes[2])
                if channel in self.on and self._last_bytes == lcus.encode(channel, on):
                    self.closings[channel] += on and not self.on[channel]
                    self.on[channel] = on
        self._shine()
        return b""

    def _shine(self) -> None:
        if self._scene is not None:
            self._scene.light = float(self.on[1])
