"""Konica Minolta CM-700d: lines of ASCII, each answered by a status and its fields.

No real reply has been seen, so only the fields in use are looked at, and others may follow them.
"""

import re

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

WAVELENGTH_NM = np.arange(400.0, 701, 10)
COUNTS_PER_UNIT = 10_000

REPLY_TIMEOUT_S = 6.0
FLASH_TIMEOUT_S = 60.0
POLL_S = 0.2
START_S = 0.5
"""The pause after `MES`, until which the instrument may seem idle and hold the previous spot.

The two public drivers wait 0.4 s and 0.5 s.
"""

_REPLY = re.compile(rb"(OK|ER)\d\d *(,[ -~]*)?")
_BUSY = ("ER28", "ER35")
_BATTERY_FIELD, _RECALIBRATE_FIELD = 1, 7
_ADVISORIES = {
    "OK02": {Advisory.WEAK_LAMP},
    "OK03": {Advisory.LOW_BATTERY},
    "OK04": {Advisory.WEAK_LAMP, Advisory.LOW_BATTERY},
}
_ERRORS = {
    "OK09": (Fault.SATURATED, "found the sample too bright to measure. Avoid shiny spots"),
    "ER00": (Fault.GARBLED, "did not understand a command. Check the cable and try again"),
    "ER02": (Fault.BATTERY_LOW, "has too little battery to measure. Charge it or use the mains"),
    "ER03": (Fault.GARBLED, "did not understand a setting. Check the cable and try again"),
    "ER05": (Fault.DEVICE, "did not flash properly. Try again"),
    "ER07": (Fault.NEEDS_CALIBRATION, "needs its zero and white calibration"),
    "ER08": (Fault.GARBLED, "reports a communication fault. Check the cable and try again"),
    "ER10": (Fault.NOT_READY, "has no reading to give. Measure again"),
    "ER11": (Fault.CALIBRATION_FAILED, "could not calibrate. Check its position and try again"),
    "ER13": (Fault.DEVICE, "has a fault in its converter. Switch it off and on"),
    "ER17": (Fault.DEVICE, "has a fault in its clock. Switch it off and on"),
    "ER20": (Fault.DEVICE, "could not store its data. Switch it off and on"),
    "ER22": (Fault.DEVICE, "lacks its user calibration values. Turn user calibration off"),
    "ER24": (Fault.NEEDS_CALIBRATION, "needs its white calibration"),
    "ER25": (Fault.NOT_READY, "has had its area slider moved. Try again"),
    "ER27": (Fault.DEVICE, "could not charge its flash. Switch it off and on"),
    "ER28": (Fault.NOT_READY, "is not yet ready for the next reading. Try again"),
    "ER35": (Fault.NOT_READY, "is still measuring. Try again"),
    "ER36": (Fault.DEVICE, "has an unfinished user calibration. Finish it or turn it off"),
}


class CM700d(Spectrophotometer):
    """A hand-held sphere instrument with a xenon flash, from 400 to 700 nm."""

    TITLE = "Konica Minolta CM-700d"
    STEPS = (Step.ZERO, Step.WHITE)
    _PING = b"IDR\r\n"

    def _receive(self, timeout_s: float) -> bytes:
        return self._link.receive_line(timeout_s)

    def _answers_ping(self, reply: bytes) -> bool:
        # A spectrum has more fields, and a status has a flag where the step in nm would be.
        if not (reply.startswith(b"OK") and _REPLY.fullmatch(reply)):
            return False
        _, fields = _split(reply)
        return 7 <= len(fields) < len(WAVELENGTH_NM) and fields[6].isdigit() and int(fields[6]) > 1

    def _identify(self) -> Identity:
        fields = self._ask("IDR")
        if self._integers(fields[4:7], 3) != [400, 700, 10]:
            raise self._wrong_device()
        code, _, serial, *_ = fields
        model = "CM-700d" if code.lstrip("0") == "100" else f"Konica Minolta {code}"
        return Identity(model, serial, 400, 700, serial.startswith(SIMULATOR_MARK))

    def _calibrate(self, step: Step) -> None:
        self._wait_until_idle()
        if step is Step.ZERO:
            area, _ = self._twice(self._conditions)
            self._ask(f"CPS,{area},{self._mode},00,01,01")
            self._settings["area"] = area
        self._ask("ZRC" if step is Step.ZERO else "CAL", FLASH_TIMEOUT_S)

    def _measure(self, calibration: Calibration) -> tuple[Floats, Floats]:
        self._wait_until_idle()
        # Read twice before giving up a calibration, so that noise does not cost one.
        calibrated = calibration.settings["area"], self._mode
        if self._conditions() != calibrated and self._twice(self._conditions) != calibrated:
            raise InstrumentProblem(
                Fault.NEEDS_CALIBRATION,
                f"The area or specular mode of the {self.TITLE} has changed. Calibrate again.",
            )
        self._ask("MES,1", FLASH_TIMEOUT_S)
        self._link.drain(START_S)
        self._wait_until_idle()
        command = "MDR,1" if self.specular == "included" else "MDR,2"
        bands = len(WAVELENGTH_NM)
        counts = self._twice(lambda: self._integers(self._ask(command)[-bands:], bands))
        return WAVELENGTH_NM.copy(), np.array(counts) / COUNTS_PER_UNIT

    @property
    def _mode(self) -> int:
        """Published drivers disagree on how to read mode 2, excluded alone, so take 3, both."""
        return 1 if self.specular == "included" else 3

    def _conditions(self) -> tuple[int, int]:
        area, mode = self._integers(self._ask("CPR")[:2], 2)
        return area, mode

    def _wait_until_idle(self) -> None:
        flags = {place: field.lstrip("0") for place, field in enumerate(self._ask("STR"))}
        if flags.get(_BATTERY_FIELD):
            self.advisories.add(Advisory.LOW_BATTERY)
        if flags.get(_RECALIBRATE_FIELD):
            self.advisories.add(Advisory.RECALIBRATE)

    def _ask(self, command: str, timeout_s: float = REPLY_TIMEOUT_S) -> list[str]:
        """Give the reply's fields, asking again for as long as the instrument is busy."""
        for _ in range(round(FLASH_TIMEOUT_S / POLL_S)):
            status, fields = self._exchange(command, timeout_s)
            if status not in _BUSY:
                break
            self._link.drain(POLL_S)
        self._heed(status)
        return fields

    def _exchange(self, command: str, timeout_s: float) -> tuple[str, list[str]]:
        self._link.send(f"{command}\r\n".encode())
        reply = self._receive(timeout_s)
        if not _REPLY.fullmatch(reply):
            raise self._link.garbled()
        return _split(reply)

    def _heed(self, status: str) -> None:
        if status in _ERRORS or status.startswith("ER"):
            fault, words = _ERRORS.get(status, (Fault.DEVICE, "reports an error"))
            raise InstrumentProblem(fault, f"The {self.TITLE} {words} ({status}).")
        self.advisories |= _ADVISORIES.get(status, set())

    def _integers(self, fields: list[str], count: int) -> list[int]:
        if len(fields) != count or not all(re.fullmatch(r"[+-]?\d{1,9}", f) for f in fields):
            raise self._link.garbled()
        return [int(field) for field in fields]


def _split(reply: bytes) -> tuple[str, list[str]]:
    status, *fields = (field.strip() for field in reply.decode().rstrip(", ").split(","))
    return status, fields
