"""Measuring leaves: one step is always due, from connecting to a sample's last spot."""

from dataclasses import replace
from enum import Enum, auto

from instruments.readings import Origin
from instruments.spectrophotometer.driver import Step
from workbench.bench.spectrophotometer.connection import Choice, Connection
from workbench.bench.spectrophotometer.tile import CheckTile
from workbench.samples import Sample


class Task(Enum):
    """What can be due besides a step of calibration."""

    CONNECT = auto()
    TILE_REFERENCE = auto()
    TILE_CHECK = auto()
    START_AGAIN = auto()
    """The leaf was begun with another instrument or mode, and readings of two are never mixed."""
    MEASURE = auto()
    FINISH = auto()
    """Every spot is measured, and any can still be retaken."""


Due = Task | Step


class Session:
    """One workspace's use of the instrument, with its own `leaf` in progress.

    A step that raises a `Problem` has added nothing to the leaf; `due` then says how to go on.
    Only grading waits for the check tile.
    """

    def __init__(self, connection: Connection, grading: bool) -> None:
        self.connection = connection
        self.grading = grading
        self.tile = CheckTile(connection)
        self.asked: Task | None = None
        self.finished: Sample | None = None
        """The sample that the last step completed."""
        self.resume(None)

    @property
    def due(self) -> Due:
        if self._complete and self._retaking is None:
            return Task.FINISH
        origin = self.connection.origin
        if origin is None:
            return Task.CONNECT
        if step := self.connection.calibration_step:
            return step
        if self.asked or (self.grading and not self.tile.cleared):
            anew = self.asked is Task.TILE_REFERENCE or self.tile.reference is None
            return Task.TILE_REFERENCE if anew else Task.TILE_CHECK
        if any(_set_up(each.origin) != _set_up(origin) for each in self.leaf.spectra):
            return Task.START_AGAIN
        return Task.MEASURE

    @property
    def spot(self) -> int:
        """The spot to measure next, from 0."""
        spot = len(self.leaf.readings) if self._retaking is None else self._retaking
        return min(spot, self.connection.method.readings - 1)

    def advance(self, shown: Due | None = None, choice: Choice | None = None) -> Sample | None:
        """Do what is due, and give the sample if that completed it.

        `shown` is the step that the operator has prepared for. If another has become due since,
        nothing is done: an instrument that stands on a leaf must not be calibrated there.
        """
        due, self.finished = self.due, None
        if shown not in (None, due):
            return None
        match due:
            case Task.CONNECT:
                self.connection.connect(choice or self.connection.choice)
            case Step():
                self.connection.calibrate(due)
            case Task.TILE_REFERENCE:
                self.tile.measure_reference()
                self.asked = None
            case Task.TILE_CHECK:
                self.tile.check()
                self.asked = None
            case Task.START_AGAIN:
                self.resume(None)
            case Task.MEASURE:
                self._measure()
                if self._complete and not self.connection.method.review:
                    self._finish()
            case Task.FINISH:
                self._finish()
        return self.finished

    def ask_for(self, task: Task | None) -> None:
        """Put a tile task before the next reading, or with None take it back."""
        self.asked = task

    def retake(self, spot: int) -> None:
        """Have a measured spot read again next. Any other spot means going on in order."""
        self._retaking = spot if 0 <= spot < len(self.leaf.readings) else None

    def resume(self, sample: Sample | None) -> None:
        """Go on with an unfinished sample, or with None start afresh."""
        self.leaf = replace(sample, readings=tuple(sample.spectra)) if sample else Sample("", ())
        self._retaking = None

    @property
    def _complete(self) -> bool:
        return len(self.leaf.readings) >= self.connection.method.readings

    def _measure(self) -> None:
        connection, spot = self.connection, self.spot
        if connection.simulation:
            connection.simulation.place_spot(self.leaf.id, spot)
        readings = list(self.leaf.readings)
        readings[spot : spot + 1] = [replace(connection.measure(), name=f"Spot {spot + 1}")]
        name = self.leaf.name or f"{connection.now().astimezone():%Y-%m-%d %H:%M:%S}"
        self.resume(replace(self.leaf, name=name, readings=tuple(readings)))

    def _finish(self) -> None:
        self.finished = self.leaf
        self.resume(None)
        if simulation := self.connection.simulation:
            simulation.put_away(len(self.finished.readings))


def _set_up(origin: Origin) -> tuple[object, ...]:
    return origin.instrument, origin.serial, origin.settings.get("specular")
