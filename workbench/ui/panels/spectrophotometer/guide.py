"""What the panel tells the grader to do, and what it says of the instrument."""

from PySide6.QtCore import QObject

from instruments.spectrophotometer.driver import Advisory, Step
from workbench.bench.spectrophotometer.session import Task
from workbench.bench.spectrophotometer.state import State
from workbench.ui.formats import number


class Guide(QObject):
    """The panel's instructions, status line and warnings, translated."""

    def next_step(self, state: State) -> tuple[str, str]:
        """Return the button's caption and the instruction beside it."""
        if state.due is Task.MEASURE:
            return self.tr("Measure"), self._where_to_measure(state)
        if state.due is Task.FINISH:
            return self.tr("Finish"), self.tr("Retake any spot, or finish the sample.")
        calibrate = self.tr("Calibrate")
        return {
            Task.CONNECT: (self.tr("Connect"), self.tr("Plug in the instrument and switch it on.")),
            Step.ZERO: (calibrate, self.tr("Point the instrument into its zero box.")),
            Step.DARK: (calibrate, self.tr("Block the lamp, or cap the probe.")),
            Step.WHITE: (calibrate, self.tr("Put the instrument on its white standard.")),
            Task.TILE_REFERENCE: (
                self.tr("Set reference"),
                self.tr(
                    "Put the instrument on the clean check tile. "
                    "Every later check is compared with this reading."
                ),
            ),
            Task.TILE_CHECK: (
                self.tr("Check tile"),
                self.tr("Put the instrument on the check tile."),
            ),
            Task.START_AGAIN: (
                self.tr("Start again"),
                self.tr("This sample was begun with another instrument or mode."),
            ),
        }[state.due]

    def status(self, state: State) -> str:
        """Say in a line how far the instrument can be trusted."""
        if state.origin is None:
            return self.tr("Not connected")
        parts = [state.origin.serial]
        if state.calibrated_at:
            time = f"{state.calibrated_at.astimezone():%H:%M}"
            parts.append(self.tr("calibrated at {time}").format(time=time))
        else:
            parts.append(self.tr("not calibrated"))
        if state.checks:
            delta_e = number(state.checks[-1].delta_e)
            parts.append(self.tr("tile ΔE00 {value}").format(value=delta_e))
        return " · ".join(parts)

    def warning(self, state: State) -> str:
        """Say why measuring waits, or what to see to soon."""
        if state.origin is None:
            return ""
        if state.due is not Task.MEASURE and state.checks and not state.checks[-1].passed:
            return self.tr(
                "The check tile is out of tolerance. Clean it and the white standard, calibrate, "
                "and check again. If it stays out, tell the analyst."
            )
        if state.expired:
            return self.tr("The calibration has expired. Calibrate to go on.")
        advice = {
            Advisory.WEAK_LAMP: self.tr("The lamp is getting weak. Have it replaced soon."),
            Advisory.LOW_BATTERY: self.tr("The battery is low. Change or charge it soon."),
            Advisory.RECALIBRATE: self.tr("The instrument advises a new calibration."),
        }
        return " ".join(advice[each] for each in sorted(state.advisories))

    def _where_to_measure(self, state: State) -> str:
        if state.method.readings == 1:
            return self.tr("Put the instrument on the sample.")
        if state.spot < len(state.leaf.readings):
            words = self.tr("Retake: put the instrument on spot {spot} of {count}.")
        else:
            words = self.tr("Put the instrument on spot {spot} of {count}.")
        return words.format(spot=state.spot + 1, count=state.method.readings)
