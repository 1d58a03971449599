"""What every lamp driver does, and the promise that the lamp goes off when the program ends.

Nothing can keep that promise after `kill -9`, Windows' "End task", a crash or a power cut.
"""

import atexit
import ctypes
import signal
import sys
import threading
from abc import ABC, abstractmethod
from contextlib import suppress
from functools import cache, partial
from types import FrameType
from typing import Any, Self

from instruments.errors import InstrumentProblem
from instruments.link import Link

BAUD = 9600

_ENDING_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
_CTRL_CLOSE_EVENT = 2
_open_lamps: set["Lamp"] = set()
_guarded_signals: set[int] = set()


class Lamp(ABC):
    """A lamp on a serial port, which it owns from now on. Any thread may use it."""

    def __init__(self, link: Link) -> None:
        self._link = link
        # Re-entrant, since a signal's handler can interrupt the main thread in mid-command.
        self._lock = threading.RLock()
        _open_lamps.add(self)
        _guard_against_closing_console()
        if threading.current_thread() is threading.main_thread():
            guard_against_signals()

    @abstractmethod
    def switch(self, on: bool) -> None:
        """Switch the lamp on or off."""

    @abstractmethod
    def switch_channel(self, channel: int, on: bool) -> None:
        """Switch one channel, counted from 1."""

    @abstractmethod
    def _live_channels(self) -> list[int]:
        """List the channels that may be on."""

    def switch_all_off(self) -> bool:
        """Try every channel, twice if need be, whatever fails. Say whether all went off."""

        def went_off(channel: int) -> bool:
            for _ in range(2):
                with suppress(InstrumentProblem):
                    self.switch_channel(channel, False)
                    return True
            return False

        with self._lock:
            still_on = [channel for channel in self._live_channels() if not went_off(channel)]
        return not still_on

    def close(self) -> None:
        """Switch everything off and release the port, even if its cable is out."""
        with self._lock:
            if self in _open_lamps:
                self.switch_all_off()
                self._release()

    def _release(self) -> None:
        _open_lamps.discard(self)
        self._link.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def guard_against_signals() -> None:
    """Switch lamps off before a signal has its usual effect.

    Only the main thread may do this, so a program that connects lamps on another calls it first.
    """
    for name in _ENDING_SIGNALS:
        number = getattr(signal, name, None)
        if number is None or number in _guarded_signals:
            continue
        previous = signal.getsignal(number)
        if previous not in (signal.SIG_IGN, None):
            signal.signal(number, partial(_on_signal, previous))
            _guarded_signals.add(number)


def _on_signal(previous: Any, number: int, frame: FrameType | None) -> None:
    if callable(previous):
        # The program may live on, so its lamps stay connected.
        for lamp in list(_open_lamps):
            lamp.switch_all_off()
        previous(number, frame)
    else:
        _close_all()
        signal.signal(number, signal.SIG_DFL)
        signal.raise_signal(number)


@cache
def _guard_against_closing_console() -> object:
    """Windows ends the process before a Python signal handler could run, so ask to be told.

    The cache keeps the handler alive, which ctypes does not.
    """
    handler = None
    if sys.platform == "win32":
        handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_ulong)(_on_console_event)
        ctypes.WinDLL("kernel32").SetConsoleCtrlHandler(handler, True)
    return handler


def _on_console_event(event: int) -> bool:
    if event == _CTRL_CLOSE_EVENT:
        close_lamps_at_once()
    return False  # The event goes on to have its usual effect.


def close_lamps_at_once() -> None:
    """Close all side by side: Windows allows five seconds, which a silent controller would take."""
    closers = [threading.Thread(target=lamp.close) for lamp in list(_open_lamps)]
    for closer in closers:
        closer.start()
    for closer in closers:
        closer.join()


@atexit.register
def _close_all() -> None:
    for lamp in list(_open_lamps):
        lamp.close()
