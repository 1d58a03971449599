"""Ocean Optics STS: a bare spectrometer, whose dark and white references the host keeps."""

import struct
from collections.abc import Sequence

import numpy as np
from numpy.polynomial.polynomial import polyval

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
from instruments.spectrophotometer.ocean_protocol import HEADER, Flag, Frame, Message, bytes_after

WAVELENGTH_NM = np.arange(400.0, 701, 10)
BAND_NM = 10
PIXELS = 1024
FULL_SCALE = 16_383

REPLY_TIMEOUT_S = 6.0
"""A spectrum needs 2.2 s of this to cross the line at 9600 baud."""

SATURATED = 0.98 * FULL_SCALE
WHITE_PEAK = (0.75 * FULL_SCALE, 0.9 * FULL_SCALE)
INTEGRATION_US = (10, 4_000_000)
WEAK_LAMP_US = 1_000_000
WHITE_STANDARD_REFLECTANCE = 0.99
LEAST_WHITE_COUNTS = 200
MOST_LIGHT_IN_DARK = 0.02
"""How much the dark counts may vary across the bands, as a share of the white's highest."""
SCAN_NOISE_COUNTS = 40
SCAN_DRIFT = 0.01

_ERRORS = {
    **dict.fromkeys(
        (1, 2, 3, 4, 5, 6, 8),
        (Fault.GARBLED, "did not understand a command. Check the cable and try again"),
    ),
    7: (Fault.NOT_READY, "is not ready. Try again"),
    9: (Fault.NEEDS_CALIBRATION, "has been reset. Calibrate again"),
    10: (Fault.DEVICE, "is being used through another connection. Unplug that one"),
    12: (Fault.DEVICE, "lacks its factory data. It needs service"),
    255: (Fault.NOT_READY, "is busy. Try again"),
}
_OTHER_ERROR = (Fault.DEVICE, "has an internal fault. Switch it off and on")


class STS(Spectrophotometer):
    """Reflectance is (sample - dark) / (white - dark) times the standard's, in 10 nm bands.

    White comes first, since it decides the integration time that the dark must share.
    `specular` records how the probe is mounted: "excluded" at 45 degrees, "included" in a sphere.
    A calibration's references are "pixel_nm", "white_counts" and "dark_counts" by pixel, and
    "white_standard" by band.
    """

    TITLE = "Ocean Optics STS"
    STEPS = (Step.WHITE, Step.DARK)
    _PING = Frame(Message.SERIAL).encode()

    def _receive(self, timeout_s: float) -> bytes:
        header = self._link.receive(HEADER.size, timeout_s)
        try:
            size = bytes_after(header)
        except ValueError as error:
            raise self._link.garbled() from error
        return header + self._link.receive(size, REPLY_TIMEOUT_S, begun=True)

    def _answers_ping(self, reply: bytes) -> bool:
        return self._decode(reply).message == Message.SERIAL

    def _identify(self) -> Identity:
        serial = self._ask(Message.SERIAL).split(b"\0")[0].decode("latin-1")
        return Identity("STS", serial, 400, 700, serial.startswith(SIMULATOR_MARK))

    def _calibrate(self, step: Step) -> None:
        if step is Step.WHITE:
            self._calibrate_white()
        else:
            self._calibrate_dark()

    def _calibrate_white(self) -> None:
        pixel_nm = pixel_wavelengths_nm(self._twice(self._wavelength_coefficients))
        if not _bands(pixel_nm).any(axis=1).all():
            raise InstrumentProblem(
                Fault.WRONG_DEVICE,
                f"This STS sees {pixel_nm[0]:.0f} to {pixel_nm[-1]:.0f} nm, "
                "but colour needs 400 to 700 nm.",
            )
        integration_us = self._choose_integration_us(pixel_nm)
        self._settings["integration_us"] = integration_us
        self._references = {
            "pixel_nm": pixel_nm.tolist(),
            "white_counts": self._counts(integration_us, pixel_nm).tolist(),
            "white_standard": [WHITE_STANDARD_REFLECTANCE] * len(WAVELENGTH_NM),
        }
        if integration_us > WEAK_LAMP_US:
            self.advisories.add(Advisory.WEAK_LAMP)

    def _calibrate_dark(self) -> None:
        pixel_nm = np.array(self._references["pixel_nm"])
        dark = self._counts(int(self._settings["integration_us"]), pixel_nm)
        white = _band_means(pixel_nm, self._references["white_counts"] - dark)
        if np.ptp(_band_means(pixel_nm, dark)) > MOST_LIGHT_IN_DARK * white.max():
            raise _failed("Light reached the STS in the dark. Block the lamp and try again.")
        if white.min() < LEAST_WHITE_COUNTS:
            raise _failed(
                f"The lamp gives too little light at {WAVELENGTH_NM[white.argmin()]:.0f} nm. "
                "Use one that covers 400 to 700 nm, and calibrate again from the white."
            )
        self._references["dark_counts"] = dark.tolist()

    def _measure(self, calibration: Calibration) -> tuple[Floats, Floats]:
        pixel_nm, white, dark, standard = (
            np.array(calibration.references[name])
            for name in ("pixel_nm", "white_counts", "dark_counts", "white_standard")
        )
        sample = self._counts(int(calibration.settings["integration_us"]), pixel_nm)
        ratio = _band_means(pixel_nm, sample - dark) / _band_means(pixel_nm, white - dark)
        return WAVELENGTH_NM.copy(), ratio * standard

    def _choose_integration_us(self, pixel_nm: Floats) -> int:
        """Find a time at which the white fills most of the scale, and leaves room for gloss."""
        shortest_us, longest_us = INTEGRATION_US
        visible = _bands(pixel_nm).any(axis=0)
        integration_us = 10_000
        for _ in range(12):
            counts = self._scan(integration_us)
            floor, peak = counts.min(), counts[visible].max()
            if WHITE_PEAK[0] <= peak <= WHITE_PEAK[1]:
                return integration_us
            wanted = (np.mean(WHITE_PEAK) - floor) / max(peak - floor, 1)
            gain = 0.2 if peak >= SATURATED else min(wanted, 20)
            tried_us = integration_us
            integration_us = int(np.clip(tried_us * gain, shortest_us, longest_us))
            if integration_us == tried_us:
                break
        if integration_us == longest_us:
            raise _failed("The STS sees too little light. Check the lamp and the white standard.")
        raise _failed("The light is too bright or unsteady for the STS. Dim it or let it warm up.")

    def _counts(self, integration_us: int, pixel_nm: Floats) -> Floats:
        """Give the mean of two scans that agree: the STS keeps none that could be read again."""
        self._set(Message.SET_BOXCAR, bytes([0]))
        scans = np.array([self._scan(integration_us), self._scan(integration_us)])
        allowed = SCAN_NOISE_COUNTS + SCAN_DRIFT * scans.min(axis=0)
        if (np.ptp(scans, axis=0) > allowed).any():
            raise InstrumentProblem(
                Fault.GARBLED,
                "Two scans by the STS disagree. Hold the probe still, check the cable, "
                "and try again.",
            )
        if scans[:, _bands(pixel_nm).any(axis=0)].max() >= SATURATED:
            raise InstrumentProblem(
                Fault.SATURATED,
                "The STS is saturated. Avoid shiny spots, or calibrate again if the lamp changed.",
            )
        return scans.mean(axis=0)

    def _scan(self, integration_us: int) -> Floats:
        # Set each time, so that neither a reset nor a corrupted request can spoil both scans.
        self._set(Message.SET_INTEGRATION_US, struct.pack("<I", integration_us))
        # A scan that is under way may have to end first.
        timeout_s = REPLY_TIMEOUT_S + 2 * integration_us / 1e6
        return np.array(self._numbers(f"<{PIXELS}H", self._ask(Message.SPECTRUM, b"", timeout_s)))

    def _wavelength_coefficients(self) -> list[float]:
        (count,) = self._numbers("B", self._ask(Message.WAVELENGTH_COEFFICIENT_COUNT))
        return [
            self._numbers("<f", self._ask(Message.WAVELENGTH_COEFFICIENT, bytes([index])))[0]
            for index in range(int(count))
        ] or [0.0]

    def _set(self, message: Message, data: bytes) -> None:
        self._ask(message, data, flags=Flag.ACK_WANTED)

    def _ask(
        self,
        message: Message,
        data: bytes = b"",
        timeout_s: float = REPLY_TIMEOUT_S,
        flags: int = 0,
    ) -> bytes:
        self._link.send(Frame(message, data, flags).encode())
        reply = self._decode(self._receive(timeout_s))
        if reply.error or reply.flags & (Flag.NACK | Flag.DEVICE_FAULT):
            fault, words = _ERRORS.get(reply.error, _OTHER_ERROR)
            raise InstrumentProblem(fault, f"The {self.TITLE} {words} (error {reply.error}).")
        if reply.message != message:
            raise self._link.garbled()
        return reply.data

    def _decode(self, reply: bytes) -> Frame:
        try:
            return Frame.decode(reply)
        except ValueError as error:
            raise self._link.garbled() from error

    def _numbers(self, layout: str, data: bytes) -> list[float]:
        if len(data) != struct.calcsize(layout):
            raise self._link.garbled()
        return [float(number) for number in struct.unpack(layout, data)]


def pixel_wavelengths_nm(coefficients: Sequence[float]) -> Floats:
    """Place each pixel by the factory's polynomial, whose constant comes first."""
    return polyval(np.arange(PIXELS), coefficients).astype(np.float64)


def _bands(pixel_nm: Floats) -> Floats:
    """Give 1 where a pixel lies in a band and 0 elsewhere, as (bands, pixels)."""
    return (np.abs(pixel_nm - WAVELENGTH_NM[:, None]) <= BAND_NM / 2).astype(float)


def _band_means(pixel_nm: Floats, counts: Floats) -> Floats:
    bands = _bands(pixel_nm)
    return bands @ counts / bands.sum(axis=1)


def _failed(message: str) -> InstrumentProblem:
    return InstrumentProblem(Fault.CALIBRATION_FAILED, message)
