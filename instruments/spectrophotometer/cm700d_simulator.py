"""A CM-700d as its port sees it."""

import time
from collections.abc import Callable

from instruments.readings import Floats
from instruments.spectrophotometer.cm700d import COUNTS_PER_UNIT, WAVELENGTH_NM
from instruments.spectrophotometer.driver import SIMULATOR_MARK, Step
from instruments.spectrophotometer.stage import LineSimulator, Stage

GLOSS = 0.03
"""What including the specular light adds to the reflectance on the stage."""
HIGHEST_REFLECTANCE = 1.75


class CM700dSimulator(LineSimulator):
    """Set `battery` (0 good, 1 low, 2 too low), `weak_lamp` or `area` to see a driver cope.

    No real reply has been seen, so what the sources leave open can be set too:

    - `ending` follows the fields of every reply but a spectrum, which takes only a last comma.
    - `flash_ready` is the flag in its status, and `charging` the number of flashes to refuse.
    - For `start_s` after `MES`, by `clock`, it seems idle and still holds the previous spot.
    """

    def __init__(self, stage: Stage, serial: int = 1) -> None:
        super().__init__(stage)
        self.battery = 0
        self.weak_lamp = False
        self.area = 2
        self.ending = ""
        self.flash_ready = True
        self.charging = 0
        self.start_s = 0.0
        self.clock: Callable[[], float] = time.monotonic
        self._serial = f"{SIMULATOR_MARK}{serial:05}"
        self.switch_off_and_on()

    def switch_off_and_on(self) -> None:
        """Lose the calibration and the last reading."""
        self._conditions = ["1", "00", "01", "01"]
        self._calibrated: set[Step] = set()
        self._reading: Floats | None = None
        self._busy = False
        self._asked_at_s: float | None = None

    def _answer(self, request: str) -> str:
        if self.charging and request in ("ZRC", "CAL", "MES,1"):
            self.charging -= 1
            return "ER28"
        self._start_if_due()
        reply = self._obey(request)
        return reply + ("," * self.ending.endswith(",") if "MDR" in request else self.ending)

    def _obey(self, request: str) -> str:
        match request.split(","):
            case ["IDR"]:
                return f"OK00,0100,100,{self._serial},0,400,700,10"
            case ["STR"]:
                return self._status()
            case ["CPR"]:
                return ",".join(["OK00", str(self.area), *self._conditions])
            case ["CPS", area, "1" | "2" | "3" as mode, delay, automatic, manual]:
                if area != str(self.area):
                    return "ER25"
                self._conditions = [mode, delay, automatic, manual]
                return "OK00"
            case ["ZRC" | "CAL" as command]:
                return self._calibrate(Step.ZERO if command == "ZRC" else Step.WHITE)
            case ["MES", "1"]:
                return self._measure()
            case ["MDR", "1" | "2" as number]:
                return self._spectrum(included=number == "1" and self._conditions[0] != "2")
            case ["CPS" | "MES" | "MDR", *_]:
                return "ER03"
            case _:
                return "ER00"

    def _status(self) -> str:
        if self._busy:
            self._busy = False
            return "ER35"
        calibration = (0, 1, 3)[len(self._calibrated)]
        return f"OK00,{self.flash_ready:d},{self.battery},{calibration},4000,0,0,0,0"

    def _calibrate(self, step: Step) -> str:
        if step is Step.ZERO:
            self._calibrated.clear()
        elif not self._calibrated:
            return "ER07"
        if not self._is_set_for(step):
            return "ER11"
        self._calibrated.add(step)
        return self._flashed()

    def _measure(self) -> str:
        if self.battery == 2:
            return "ER02"
        if Step.WHITE not in self._calibrated:
            return "ER24" if self._calibrated else "ER07"
        self._asked_at_s = self.clock()
        self._start_if_due()
        return self._flashed()

    def _start_if_due(self) -> None:
        if self._asked_at_s is not None and self.clock() >= self._asked_at_s + self.start_s:
            self.stage.next_spot()
            self._reading = self.stage.reflectance(WAVELENGTH_NM)
            self._busy, self._asked_at_s = True, None

    def _flashed(self) -> str:
        if self.battery:
            return "OK04" if self.weak_lamp else "OK03"
        return "OK02" if self.weak_lamp else "OK00"

    def _spectrum(self, *, included: bool) -> str:
        if self._reading is None:
            return "ER10"
        reflectance = self._reading + GLOSS * included
        status = "OK09" if reflectance.max() > HIGHEST_REFLECTANCE else "OK00"
        counts = COUNTS_PER_UNIT * reflectance.clip(0, HIGHEST_REFLECTANCE)
        return ",".join([status, *(f"{count:05.0f}" for count in counts)])
