"""Moving bytes to and from a serial instrument. What they mean is the drivers' business."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Protocol

import serial
from serial.tools.list_ports import comports

from instruments.errors import Fault, InstrumentProblem

READ_TIMEOUT_S = 0.02
WRITE_TIMEOUT_S = 2.0
MOST_STRAY_BYTES = 16_384
"""More than several of the longest replies: a line that sends more will never fall quiet."""


class Transport(Protocol):
    """A line that carries bytes. Failures are `OSError`s, as in pyserial."""

    def read(self, timeout_s: float, /) -> bytes:
        """Give what has come, as soon as there is any, or nothing after `timeout_s`."""

    def write(self, data: bytes, /) -> None: ...

    def close(self) -> None: ...


class SerialTransport:
    """A serial port that is configured once, as it is opened.

    On a change of time-out pyserial configures the whole port again, and on Windows a USB adapter
    can then lose the bytes that are going out (pyserial issues 394 and 504).
    """

    def __init__(self, device: str, baud: int) -> None:
        self._port = serial.Serial(
            device, baud, timeout=READ_TIMEOUT_S, write_timeout=WRITE_TIMEOUT_S, exclusive=True
        )

    def read(self, timeout_s: float, /) -> bytes:
        if not self._port.is_open:  # On POSIX `in_waiting` would raise a TypeError.
            raise serial.PortNotOpenError
        deadline_s = time.perf_counter() + timeout_s
        received = self._port.read(self._port.in_waiting)
        while not received and time.perf_counter() < deadline_s:
            received = self._port.read(1)
        return received

    def write(self, data: bytes, /) -> None:
        self._port.write(data)

    def close(self) -> None:
        self._port.close()


@dataclass(frozen=True)
class Port:
    """A serial port. `usb_id` is "VID:PID" in hex; it and `usb_serial` are empty if not USB."""

    device: str
    description: str = ""
    usb_id: str = ""
    usb_serial: str = ""


def list_ports() -> list[Port]:
    """List this computer's serial ports, USB ones first, without opening any."""
    return [
        Port(
            port.device,
            "" if port.description == "n/a" else port.description,
            "" if port.vid is None else f"{port.vid:04X}:{port.pid:04X}",
            port.serial_number or "",
        )
        for port in sorted(comports(), key=lambda port: (port.vid is None, port))
    ]


def open_port(device: str, baud: int) -> Transport:
    """Open a port at 8N1 with no flow control, for this program alone."""
    try:
        return SerialTransport(device, baud)
    except (OSError, ValueError) as error:
        raise InstrumentProblem(
            Fault.PORT_UNAVAILABLE,
            f"{device} cannot be opened. Check that the instrument is plugged in, that no other "
            f"program is using it, and that you may use serial ports. ({error})",
        ) from error


class Link:
    """A transport whose every failure is an `InstrumentProblem` that names the instrument."""

    def __init__(self, transport: Transport, instrument: str) -> None:
        self._transport = transport
        self._instrument = instrument
        self._unread = b""

    def send(self, request: bytes) -> None:
        """Send a request, after dropping what has come unasked: that cannot be its reply."""
        self.drain(quiet_s=0)
        with self._connected():
            self._transport.write(request)

    def receive(self, size: int, timeout_s: float, *, begun: bool = False) -> bytes:
        """Read exactly `size` bytes. `begun` says that they are the rest of a reply."""
        self._read_until(lambda: len(self._unread) >= size, timeout_s, begun)
        reply, self._unread = self._unread[:size], self._unread[size:]
        return reply

    def receive_line(self, timeout_s: float) -> bytes:
        """Read up to the next CR LF, and leave that off."""
        self._read_until(lambda: b"\r\n" in self._unread, timeout_s)
        reply, _, self._unread = self._unread.partition(b"\r\n")
        return reply

    def drain(self, quiet_s: float) -> None:
        """Drop whatever comes until the line has been quiet for `quiet_s`."""
        self._unread, dropped = b"", 0
        with self._connected():
            while stray := self._transport.read(quiet_s):
                dropped += len(stray)
                if dropped > MOST_STRAY_BYTES:
                    raise self.garbled()

    def garbled(self) -> InstrumentProblem:
        """Make the problem to raise for a reply that makes no sense."""
        return InstrumentProblem(
            Fault.GARBLED,
            f"The reply from the {self._instrument} was garbled. Check the cable and try again.",
        )

    def close(self) -> None:
        """Release the port, even if its cable is already out."""
        with suppress(OSError):
            self._transport.close()

    def _read_until(self, whole: Callable[[], bool], timeout_s: float, begun: bool = False) -> None:
        deadline_s = time.perf_counter() + timeout_s
        while not whole():
            if len(self._unread) > MOST_STRAY_BYTES:
                raise self.garbled()
            with self._connected():
                received = self._transport.read(max(deadline_s - time.perf_counter(), 0))
            if not received:
                raise self._cut_short(begun or bool(self._unread))
            self._unread += received

    def _cut_short(self, begun: bool) -> InstrumentProblem:
        if begun:
            return InstrumentProblem(
                Fault.INCOMPLETE,
                f"The {self._instrument} stopped part-way through its reply. "
                "Check the cable and try again.",
            )
        return InstrumentProblem(
            Fault.SILENT,
            f"The {self._instrument} did not answer. Check that it is switched on and connected.",
        )

    @contextmanager
    def _connected(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise InstrumentProblem(
                Fault.DISCONNECTED,
                f"The connection to the {self._instrument} was lost. "
                "Plug its cable in and connect again.",
            ) from error
