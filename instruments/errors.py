"""What can go wrong that is no fault of the program: shown as a message, never as a traceback."""

from collections.abc import Sequence
from enum import StrEnum

_MOST_NAMED = 5


class Problem(Exception):  # noqa: N818
    """Something the user can mend. Its text is a plain English sentence that says how."""


class FileProblem(Problem):
    """A file that cannot be used, by name and with the cause."""

    def __init__(self, name: str, cause: str) -> None:
        super().__init__(f"{name}: {cause}")
        self.name = name
        self.cause = cause


def unreadable(name: str, error: OSError) -> FileProblem:
    return FileProblem(name, f"cannot be read: {error.strerror or error}")


def in_one(name: str, problems: Sequence[FileProblem]) -> FileProblem | None:
    """Sum up the problems of the file `name` and of its rows, if there are any."""
    causes = [each.cause if each.name == name else f"{each.name} {each.cause}" for each in problems]
    if len(causes) > _MOST_NAMED:
        causes[_MOST_NAMED:] = [f"and {len(causes) - _MOST_NAMED} more"]
    return FileProblem(name, "; ".join(causes)) if causes else None


class Fault(StrEnum):
    """Why an instrument gave no reading. The window words these in the grader's language."""

    SILENT = "silent"
    INCOMPLETE = "incomplete"
    GARBLED = "garbled"
    DISCONNECTED = "disconnected"
    PORT_UNAVAILABLE = "port_unavailable"
    WRONG_DEVICE = "wrong_device"
    NEEDS_CALIBRATION = "needs_calibration"
    CALIBRATION_FAILED = "calibration_failed"
    SATURATED = "saturated"
    BATTERY_LOW = "battery_low"
    NOT_READY = "not_ready"
    DEVICE = "device"


class InstrumentProblem(Problem):
    """An instrument failed or refused."""

    def __init__(self, fault: Fault, message: str) -> None:
        super().__init__(message)
        self.fault = fault
