"""From a verdict back to what it rests on, and forward again."""

import math
from dataclasses import dataclass

from instruments.readings import Reading
from workbench.project.calibrations import Calibration
from workbench.project.entries import Decision, Entry
from workbench.project.errors import ProjectProblem, Trouble
from workbench.project.models import StoredModel
from workbench.project.project import Project
from workbench.verdicts import Verdict

# Another processor may round the last digits differently.
_SAME_PROBABILITY = 1e-4


@dataclass(frozen=True)
class Trace:
    """A verdict's readings, model, calibrations and decisions (oldest first).

    `readings` is empty where they are lost: the rest of the record still stands.
    """

    entry: Entry
    readings: tuple[Reading, ...]
    model: StoredModel
    calibrations: list[Calibration]
    decisions: list[Decision]


@dataclass(frozen=True)
class Recomputed:
    """A stored verdict, and what its model makes of its readings now."""

    stored: Verdict
    fresh: Verdict

    @property
    def agrees(self) -> bool:
        old, new = self.stored, self.fresh
        return (
            (old.status, old.grade, old.cause) == (new.status, new.grade, new.cause)
            and old.probabilities.keys() == new.probabilities.keys()
            and all(
                math.isclose(chance, new.probabilities[grade], abs_tol=_SAME_PROBABILITY)
                for grade, chance in old.probabilities.items()
            )
        )


def trace(project: Project, entry: Entry) -> Trace:
    try:
        readings = project.history.sample(entry.sample_id).readings
    except ProjectProblem as problem:
        if problem.trouble is not Trouble.FILE_LOST:
            raise
        readings = ()
    named = [*(reading.origin.calibration_id for reading in readings), entry.calibration_id]
    return Trace(
        entry,
        readings,
        project.models.get(entry.model_id),
        list(project.calibrations.among(named).values()),
        project.history.decisions(entry.sample_id),
    )


def recompute(project: Project, entry: Entry) -> Recomputed:
    """Grade the stored readings with the stored model again. The record is left as it is."""
    from workbench.models.model_file import load_model

    model = load_model(project.models.path(entry.model_id))
    return Recomputed(entry.verdict, model.grade(project.history.sample(entry.sample_id)))
