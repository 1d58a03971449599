"""GretagMacbeth Spectrolino: little-endian messages, sent as lines of hex."""

import re
from struct import Struct
from typing import Any, NamedTuple

import numpy as np

from instruments.errors import Fault, InstrumentProblem
from instruments.readings import Floats
from instruments.spectrophotometer.driver import (
    SIMULATOR_MARK,
    Advisory,
    Calibration,
    Identity,
    Spectrophotometer,
    Step,
)

WAVELENGTH_NM = np.arange(380.0, 731, 10)
REPLY_TIMEOUT_S = 6.0
LAMP_TIMEOUT_S = 12.0
RESET_TIMEOUT_S = 18.0


class Reply(NamedTuple):
    """A kind of reply: the bytes that open it, and the layout of the rest."""

    opening: bytes
    fields: Struct


SETTINGS = Reply(b"\x0b", Struct("5B"))
NEWS = Reply(b"\x12", Struct("2B"))
DONE = Reply(b"\x1f", Struct("<H"))
STATUS = Reply(b"\x25", Struct("B"))
REFUSAL = Reply(b"\x26", Struct("B"))
TARGET = Reply(b"\x31", Struct("<18s7HB3H"))
DEVICE = Reply(b"\xb6", Struct("<18sB8sI12s16x"))
SPECTRUM = Reply(b"\xb9\x09\x00", Struct("<36f4BH"))

ABSOLUTE_WHITE = 1
NEW_READING = 1
WHITE_ACCEPTED = 0x13
_WHITE_DOUBTFUL = 0x32
_OUT_OF_RANGE_BIT = 0x0400
_NO_REFERENCE_BIT = 0x8000
_FILTERS = {1: "none", 2: "polarising", 3: "D65", 5: "UV cut"}
_ERRORS = {
    0x01: (Fault.DEVICE, "has a memory fault. Switch it off and on"),
    0x02: (Fault.DEVICE, "has a power fault. Check its power supply"),
    0x04: (Fault.DEVICE, "has a lamp fault. The lamp may need replacing"),
    0x05: (Fault.DEVICE, "has a hardware fault. Switch it off and on"),
    0x06: (Fault.DEVICE, "has its filter out of position. Seat the filter"),
    0x07: (Fault.GARBLED, "could not send its reply. Check the cable and try again"),
    0x09: (Fault.NOT_READY, "has measuring disabled. Calibrate again"),
    0x0D: (Fault.DEVICE, "has a fault in its program memory. It needs service"),
    0x0E: (Fault.SATURATED, "saw too much light. Hold it flat on the sample"),
    0x10: (Fault.DEVICE, "has damaged data in its memory. Switch it off and on"),
    0x11: (Fault.DEVICE, "has a full memory. Switch it off and on"),
    0x15: (Fault.NOT_READY, "is not ready. Try again"),
    0x33: (Fault.NEEDS_CALIBRATION, "has been reset. Calibrate again"),
    0x37: (Fault.NEEDS_CALIBRATION, "needs its white calibration"),
}
_BAD_WHITE = (Fault.CALIBRATION_FAILED, "did not see its white tile. Seat it there and try again")


class Spectrolino(Spectrophotometer):
    """A 45/0 spot instrument, from 380 to 730 nm. Its geometry always excludes specular light."""

    TITLE = "GretagMacbeth Spectrolino"
    STEPS = (Step.WHITE,)
    SPECULAR_MODES = ("excluded",)
    MOST_READINGS = 50  # as ArgyllCMS has it
    _PING = b";00\r\n"

    def _receive(self, timeout_s: float) -> bytes:
        return self._link.receive_line(timeout_s)

    def _answers_ping(self, reply: bytes) -> bool:
        return re.fullmatch(rb":0B[0-9A-F]{10}", reply) is not None

    def _identify(self) -> Identity:
        name, _, _, serial, _ = self._ask("B5", DEVICE)
        if not name.startswith(b"Spectrolino"):
            raise self._wrong_device()
        return Identity("Spectrolino", str(serial), 380, 730, SIMULATOR_MARK.encode() in name)

    def _calibrate(self, step: Step) -> None:
        self._set("5A010405", RESET_TIMEOUT_S)
        self._set("4D1F")  # no handshake
        self._set("4A")  # the factory's data for the white tile
        self._set("1601011E00")  # absolute white, F7, 2 degrees
        self._set("33000100")  # button disabled, or a press would replace the reading
        self._set("4D9B")  # reflectance
        (status,) = self._ask("220907", STATUS, LAMP_TIMEOUT_S)
        if status == _WHITE_DOUBTFUL:
            self.advisories.add(Advisory.RECALIBRATE)
        elif status != WHITE_ACCEPTED:
            raise self._problem(status, _BAD_WHITE if status == 0x0E else None)
        *_, filter_code = self._twice(lambda: self._ask("00", SETTINGS))
        self._settings["filter"] = _filter_name(filter_code)

    def _measure(self, calibration: Calibration) -> tuple[Floats, Floats]:
        # Asking for news clears it, so the news that follows can only be of this reading.
        self._ask("07", NEWS)
        (status,) = self._ask("20", STATUS, LAMP_TIMEOUT_S)
        if status:
            raise self._problem(status)
        if self._ask("07", NEWS)[0] != NEW_READING:
            raise InstrumentProblem(
                Fault.NOT_READY, f"The {self.TITLE} took no new reading. Measure again."
            )
        *reflectance, has_reference, filter_code, white_base, _, error_bits = self._twice(
            lambda: self._ask("B80900", SPECTRUM)
        )
        self._heed(error_bits)
        calibrated = True, calibration.settings["filter"], ABSOLUTE_WHITE
        if (bool(has_reference), _filter_name(filter_code), white_base) != calibrated:
            raise InstrumentProblem(
                Fault.NEEDS_CALIBRATION,
                f"The filter or white of the {self.TITLE} has changed. Calibrate again.",
            )
        return WAVELENGTH_NM.copy(), np.array(reflectance)

    def _set(self, request: str, timeout_s: float = REPLY_TIMEOUT_S) -> None:
        self._heed(*self._ask(request, DONE, timeout_s))

    def _ask(
        self, request: str, expected: Reply, timeout_s: float = REPLY_TIMEOUT_S
    ) -> tuple[Any, ...]:
        self._link.send(f";{request}\r\n".encode())
        line = self._receive(timeout_s)
        if not re.fullmatch(rb":([0-9A-F]{2})+", line):
            raise self._link.garbled()
        message = bytes.fromhex(line[1:].decode())
        if message.startswith(REFUSAL.opening):
            raise InstrumentProblem(
                Fault.GARBLED,
                f"The {self.TITLE} did not understand a command. "
                f"Check the cable and try again (code {message.hex().upper()}).",
            )
        fields = message.removeprefix(expected.opening)
        if fields == message or len(fields) != expected.fields.size:
            raise self._link.garbled()
        return expected.fields.unpack(fields)

    def _heed(self, error_bits: int) -> None:
        if error_bits & _NO_REFERENCE_BIT:
            raise self._problem(error_bits, _ERRORS[0x37])
        if error_bits & _OUT_OF_RANGE_BIT:
            raise self._problem(error_bits, _ERRORS[0x0E])
        if error_bits:
            raise self._problem(error_bits, (Fault.DEVICE, "refused a request. Try again"))

    def _problem(self, code: int, meaning: tuple[Fault, str] | None = None) -> InstrumentProblem:
        fault, words = meaning or _ERRORS.get(code, (Fault.DEVICE, "reports an error"))
        return InstrumentProblem(fault, f"The {self.TITLE} {words} (code {code:02X}).")


def _filter_name(code: int) -> str:
    return _FILTERS.get(code, f"filter {code}")
