"""Moving bytes to and from a serial instrument. What they mean is the drivers' business."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Protocol

import serial
from serial.tools.list_ports import comports

from instruments.errors import Fault, InstrumentProblem

WRITE_TIMEOUT_S = 2.0
MOST_STRAY_BYTES = 16_384
"""More than several of the longest replies: a line that sends more will never fall quiet."""


class Transport(Protocol):
    """The part of `serial.Serial` that drivers use. Failures are `OSError`s, as in pyserial."""

    @property
    def timeout(self) -> float | None:
        """Seconds after which a read returns with whatever has come."""

    @timeout.setter
    def timeout(self, seconds: float | None) -> None: ...

    def read(self, size: int, /) -> bytes: ...

    def read_until(self, expected: bytes, size: int, /) -> bytes: ...

    def write(self, data: bytes, /) -> int | None: ...

    def close(self) -> None: ...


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
        return serial.Serial(device, baud, timeout=0, write_timeout=WRITE_TIMEOUT_S, exclusive=True)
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

    def send(self, request: bytes) -> None:
        """Send a request, after dropping what has come unasked: that cannot be its reply."""
        self.drain(quiet_s=0)
        with self._connected():
            self._transport.write(request)

    def receive(self, size: int, timeout_s: float, *, begun: bool = False) -> bytes:
        """Read exactly `size` bytes. `begun` says that they are the rest of a reply."""
        with self._connected(timeout_s):
            reply = self._transport.read(size)
        if len(reply) < size:
            raise self._cut_short(begun or bool(reply))
        return reply

    def receive_line(self, timeout_s: float) -> bytes:
        """Read up to the next CR LF, and leave that off."""
        with self._connected(timeout_s):
            reply = self._transport.read_until(b"\r\n", MOST_STRAY_BYTES)
        if not reply.endswith(b"\r\n"):
            raise self._cut_short(bool(reply))
        return reply[:-2]

    def drain(self, quiet_s: float) -> None:
        """Drop whatever comes until the line has been quiet for `quiet_s`."""
        dropped = 0
        with self._connected(quiet_s):
            while stray := self._transport.read(MOST_STRAY_BYTES):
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
    def _connected(self, timeout_s: float | None = None) -> Iterator[None]:
        try:
            # Setting a time-out makes pyserial configure the whole port again.
            if timeout_s is not None and timeout_s != self._transport.timeout:
                self._transport.timeout = timeout_s
            yield
        except OSError as error:
            raise InstrumentProblem(
                Fault.DISCONNECTED,
                f"The connection to the {self._instrument} was lost. "
                "Plug its cable in and connect again.",
            ) from error
