"""A Spectrolino as its port sees it, complete enough for ArgyllCMS to drive."""

from struct import Struct

from instruments.readings import Floats
from instruments.spectrophotometer.driver import SIMULATOR_MARK, Step
from instruments.spectrophotometer.spectrolino import (
    ABSOLUTE_WHITE,
    DEVICE,
    DONE,
    NEW_READING,
    NEWS,
    REFUSAL,
    SETTINGS,
    SPECTRUM,
    STATUS,
    TARGET,
    WAVELENGTH_NM,
    WHITE_ACCEPTED,
    Reply,
)
from instruments.spectrophotometer.stage import WHITE_STANDARD, LineSimulator, Stage

_NAME = f"Spectrolino {SIMULATOR_MARK}".encode()
_WHITE_TILE = Reply(b"\xb4", Struct("<B36fB18s"))
_XYZ = Reply(b"\xbb\x09\x04", Struct("<3f6BH"))


class SpectrolinoSimulator(LineSimulator):
    """Set `filter_code` to fit another filter. Its own XYZ is always zero."""

    def __init__(self, stage: Stage, serial: int = 1) -> None:
        super().__init__(stage)
        self.filter_code = 1
        self._serial = serial
        self.switch_off_and_on()

    def switch_off_and_on(self) -> None:
        """Lose the calibration and the last reading."""
        self._settings = [1, ABSOLUTE_WHITE, 3, 0]
        self._calibrated = False
        self._button_enabled = True
        self._news = 0
        self._reading: Floats | None = None

    def press_button(self) -> None:
        """Take a reading in place of the last, unless the button is disabled."""
        if self._button_enabled:
            self._act([0x20])

    def _answer(self, request: str) -> str:
        if not request.startswith(";"):
            return _line(REFUSAL, 1)
        try:
            message = list(bytes.fromhex(request[1:]))
        except ValueError:
            return _line(REFUSAL, 2)
        return self._describe(message) or self._act(message)

    def _describe(self, message: list[int]) -> str | None:
        state = self._calibrated, self.filter_code, self._settings[1], 2
        match message:
            case [0x00]:
                return _line(SETTINGS, *self._settings, self.filter_code)
            case [0x2B]:
                return _line(TARGET, _NAME, self._serial, 100, 2001, 1, 1, 0, 0, 2, 380, 36, 10)
            case [0xB5]:
                return _line(DEVICE, _NAME, 0x20, b"", self._serial, b"1.00")
            case [0xB3, filter_code]:
                return _line(_WHITE_TILE, filter_code, *[WHITE_STANDARD] * 36, 0, _NAME)
            case [0xB8, 0x09, 0x00]:
                values, error_bits = (
                    ([0] * 36, 0x20) if self._reading is None else (self._reading, 0)
                )
                return _line(SPECTRUM, *values, *state, error_bits)
            case [0xBA, 0x09, 0x04]:
                # ArgyllCMS insists on a reply, then works XYZ out from the spectrum.
                return _line(_XYZ, 0, 0, 0, *state, *self._settings[2:], 0)
            case _:
                return None

    def _act(self, message: list[int]) -> str:
        match message:
            case [0x5A, _, _, _] | [0x4A] | [0x4D, _]:
                return _line(DONE, 0)
            case [0x33, _, disabled, _]:
                self._button_enabled = not disabled
                return _line(DONE, 0)
            case [0x16, _, _, _, _]:
                self._settings = message[1:]
                return _line(DONE, 0)
            case [0x22, 0x09, 0x07]:
                self._calibrated = self._is_set_for(Step.WHITE)
                return _line(STATUS, WHITE_ACCEPTED if self._calibrated else 0x0E)
            case [0x20] if self._calibrated:
                self.stage.next_spot()
                self._reading = self.stage.reflectance(WAVELENGTH_NM)
                self._news = NEW_READING
                return _line(STATUS, 0)
            case [0x20]:
                return _line(STATUS, 0x37)
            case [0x07]:
                news, self._news = self._news, 0
                return _line(NEWS, news, 9)
            case _:
                return _line(REFUSAL, 4)


def _line(reply: Reply, *fields: object) -> str:
    return ":" + (reply.opening + reply.fields.pack(*fields)).hex().upper()
