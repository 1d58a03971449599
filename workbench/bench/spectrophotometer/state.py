"""A snapshot of the session after each job, so that no other thread has to ask the session."""

from dataclasses import dataclass, field
from datetime import datetime

from instruments.readings import Origin
from instruments.spectrophotometer.driver import Advisory
from workbench.bench.spectrophotometer.colour import LeafColour, leaf_colour
from workbench.bench.spectrophotometer.connection import Choice, Method
from workbench.bench.spectrophotometer.session import Due, Session, Task
from workbench.project.tiles import TileCheck
from workbench.samples import Sample


@dataclass(frozen=True)
class State:
    """The instrument, its next step and the leaf in progress at one moment.

    `colour` is that of the leaf in progress, or of the sample that has just been `taken`.
    """

    choice: Choice
    method: Method
    leaf: Sample
    tolerance: float
    due: Due = Task.CONNECT
    asked: Task | None = None
    spot: int = 0
    taken: Sample | None = None
    colour: LeafColour | None = None
    origin: Origin | None = None
    built_in_simulator: bool = False
    calibrated_at: datetime | None = None
    expired: bool = False
    advisories: frozenset[Advisory] = frozenset()
    checks: list[TileCheck] = field(default_factory=list)


def state_of(session: Session, observer: int) -> State:
    connection, due = session.connection, session.due
    instrument, record = connection.instrument, connection.record
    taken = None if session.leaf.readings else session.finished
    spectra = (taken or session.leaf).spectra
    illuminant = connection.station.settings.illuminant
    calibrated = instrument and record and not connection.calibration_step
    return State(
        choice=connection.choice,
        method=connection.method,
        leaf=session.leaf,
        tolerance=connection.station.settings.tile_tolerance,
        due=due,
        asked=session.asked,
        spot=session.spot,
        taken=taken,
        colour=leaf_colour(spectra, illuminant, observer) if spectra else None,
        origin=connection.origin,
        built_in_simulator=bool(instrument and connection.simulation),
        calibrated_at=record.at if record and calibrated else None,
        expired=connection.expired,
        advisories=frozenset(instrument.advisories if instrument else ()),
        checks=session.tile.checks() if instrument else [],
    )
