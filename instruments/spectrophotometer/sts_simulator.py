"""An STS-VIS with a halogen lamp and a probe, as its port sees it."""

import struct

import numpy as np

from instruments.spectrophotometer.driver import SIMULATOR_MARK
from instruments.spectrophotometer.ocean_protocol import HEADER, Flag, Frame, Message, bytes_after
from instruments.spectrophotometer.stage import Stage
from instruments.spectrophotometer.sts import FULL_SCALE, pixel_wavelengths_nm

_BASELINE_COUNTS = 1500
_DARK_COUNTS_PER_US = 5e-5
_PEAK_COUNTS_PER_US = 0.2


class STSSimulator:
    """Set `lamp` (1 is nominal) to dim or brighten it. Calibrate within `Stage.calibrating`."""

    def __init__(self, stage: Stage, serial: int = 1) -> None:
        self.stage = stage
        self.lamp = 1.0
        self.wavelength_coefficients = (337.5, 0.45, 2e-5, -1e-9)
        self._serial = f"{SIMULATOR_MARK}{serial:05}".encode()
        self._random = np.random.default_rng(serial)
        self._unfinished = b""
        self.switch_off_and_on()

    def switch_off_and_on(self) -> None:
        """Lose the integration time."""
        self._integration_us = 100_000

    def respond(self, received: bytes, /) -> bytes:
        self._unfinished += received
        replies = b""
        while len(self._unfinished) >= HEADER.size:
            try:
                size = HEADER.size + bytes_after(self._unfinished)
                if len(self._unfinished) < size:
                    break
                request = Frame.decode(self._unfinished[:size])
            except ValueError:
                self._unfinished = self._unfinished[1:]
            else:
                self._unfinished = self._unfinished[size:]
                replies += self._answer(request)
        return replies

    def _answer(self, request: Frame) -> bytes:
        data = self._act(request)
        if data is None:
            error = 6 if request.message in list(Message) else 2
            return Frame(request.message, b"", Flag.RESPONSE | Flag.NACK, error).encode()
        if request.flags & Flag.ACK_WANTED:
            return Frame(request.message, data, Flag.RESPONSE | Flag.ACK).encode()
        return Frame(request.message, data, Flag.RESPONSE).encode() if data else b""

    def _act(self, request: Frame) -> bytes | None:
        """Give the data to reply with, or None to refuse."""
        number = int.from_bytes(request.data, "little")
        match request.message:
            case Message.SERIAL:
                return self._serial
            case Message.WAVELENGTH_COEFFICIENT_COUNT:
                return bytes([len(self.wavelength_coefficients)])
            case Message.WAVELENGTH_COEFFICIENT if number < len(self.wavelength_coefficients):
                return struct.pack("<f", self.wavelength_coefficients[number])
            case Message.SET_INTEGRATION_US if 10 <= number <= 85_000_000:
                self._integration_us = number
                return b""
            case Message.SET_BOXCAR if number <= 15:
                # The driver opens each reading with this, then scans the same spot twice.
                self.stage.next_spot()
                return b""
            case Message.SPECTRUM:
                return self._scan()
            case _:
                return None

    def _scan(self) -> bytes:
        pixel_nm = pixel_wavelengths_nm(self.wavelength_coefficients)
        light = self.lamp * _PEAK_COUNTS_PER_US * np.exp(-(((pixel_nm - 610) / 150) ** 2))
        rate = light * self.stage.reflectance(pixel_nm).clip(0) + _DARK_COUNTS_PER_US
        signal = rate * self._integration_us
        counts = self._random.normal(_BASELINE_COUNTS + signal, np.sqrt(9 + signal / 150))
        return np.rint(counts).clip(0, FULL_SCALE).astype("<u2").tobytes()
