"""What a stored verdict rests on, and whether it comes out the same again."""

import math
from dataclasses import dataclass

from instruments.readings import Reading
from workbench.bench.schemes.binding import load_predictor
from workbench.grading.assessment import assess
from workbench.grading.factors import Factor
from workbench.grading.schemes import Scheme
from workbench.project.calibrations import Calibration
from workbench.project.entries import Decision, Entry
from workbench.project.errors import ProjectProblem, Trouble
from workbench.project.migrations import format_version
from workbench.project.models import StoredModel
from workbench.project.project import Project
from workbench.verdicts import Estimate, Status, Verdict

# Another processor may round the last digits differently.
_SAME_PROBABILITY = 1e-4
_SAME_OF_MARGIN = 1e-3
_BY_CAUTION = (Status.GRADED, Status.BORDERLINE, Status.UNFAMILIAR, Status.REFUSED)


@dataclass(frozen=True)
class Trace:
    """A verdict's readings, factors, models, calibrations and decisions (oldest first).

    `readings` is empty where they are lost: the rest of the record still stands.
    """

    entry: Entry
    readings: tuple[Reading, ...]
    factors: tuple[Factor, ...]
    models: list[StoredModel]
    calibrations: list[Calibration]
    decisions: list[Decision]
    scheme: Scheme


@dataclass(frozen=True)
class Recomputed:
    """A stored verdict, and what its scheme and models make of its readings now."""

    stored: Verdict
    fresh: Verdict
    from_earlier_release: bool

    @property
    def agrees(self) -> bool:
        old, new = self.stored, self.fresh
        return self._same_guess and (old.status, old.cause) == (new.status, new.cause)

    @property
    def held_by_newer_safeguard(self) -> bool:
        """Whether all that has changed is that this release trusts the same guess less."""
        old, new = (_BY_CAUTION.index(each.status) for each in (self.stored, self.fresh))
        more_cautious = new > old or (new == old and self.fresh.cause != self.stored.cause)
        return self.from_earlier_release and self._same_guess and more_cautious

    @property
    def _same_guess(self) -> bool:
        old, new = self.stored, self.fresh
        return (
            old.grade == new.grade
            and old.values.keys() == new.values.keys()
            and all(_same_value(each, new.values[name]) for name, each in old.values.items())
            and old.probabilities.keys() == new.probabilities.keys()
            and all(
                math.isclose(chance, new.probabilities[grade], abs_tol=_SAME_PROBABILITY)
                for grade, chance in old.probabilities.items()
            )
        )


def _same_value(old: Estimate, new: Estimate) -> bool:
    if old.value is None or old.high is None or new.value is None:
        return old.value == new.value
    return math.isclose(old.value, new.value, abs_tol=_SAME_OF_MARGIN * (old.high - old.value))


def trace(project: Project, entry: Entry) -> Trace:
    try:
        readings = project.history.sample(entry.sample_id).readings
    except ProjectProblem as problem:
        if problem.trouble is not Trouble.FILE_LOST:
            raise
        readings = ()
    named = [*(reading.origin.calibration_id for reading in readings), entry.calibration_id]
    named += [key for reading in readings for key in reading.origin.calibrations]
    assessment = project.history.assessment(entry.sample_id)
    return Trace(
        entry,
        readings,
        assessment.factors,
        [project.models.get(key) for key in entry.models],
        list(project.calibrations.among(named).values()),
        project.history.decisions(entry.sample_id),
        assessment.scheme,
    )


def recompute(project: Project, entry: Entry) -> Recomputed:
    """Grade the stored readings again by the stored scheme. The record is left as it is."""
    history, models = project.history, map(project.models.get, entry.models)
    loaded = {model.hash: load_predictor(project, model) for model in models}
    scheme = history.assessment(entry.sample_id).scheme
    fresh = assess(history.sample(entry.sample_id), scheme, loaded).verdict
    return Recomputed(entry.verdict, fresh, entry.format_version < format_version())
