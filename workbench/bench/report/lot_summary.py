"""A lot's distribution, and its overall grade by a stated rule."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from itertools import accumulate

from workbench.bench.scales import ordered_classes
from workbench.project.entries import Distribution, Search
from workbench.project.lots import Lot
from workbench.project.project import Project
from workbench.verdicts import Status


class Rule(StrEnum):
    """How the overall grade is found: the median where grades have an order."""

    MEDIAN = "median"
    COMMONEST = "commonest"


@dataclass(frozen=True)
class LotSummary:
    """A lot's counts and its overall grade.

    `grades` counts final grades in the scale's order, the model's unused ones included.

    `unsettled` counts the samples without a grade by their verdict's status. `tied` names the
    grades between which the rule could not choose: a median then takes the later one, while
    equally common grades leave `grade` empty, as does a lot with nothing graded.
    """

    lot: Lot
    grades: Mapping[str, int]
    unsettled: Mapping[Status, int]
    rule: Rule
    grade: str
    tied: tuple[str, ...]
    simulated: bool

    @property
    def graded(self) -> int:
        return sum(self.grades.values())

    @property
    def refused(self) -> int:
        return self.unsettled.get(Status.REFUSED, 0)

    @property
    def waiting(self) -> int:
        """The samples that wait for a person. A refused reading is repeated, not settled."""
        return sum(self.unsettled.values()) - self.refused

    @property
    def total(self) -> int:
        return self.graded + self.waiting + self.refused

    @property
    def provisional(self) -> bool:
        return self.waiting > 0


def summarise_lot(project: Project, lot_id: int) -> LotSummary:
    """Summarise a lot as it stands."""
    return summarise(project, project.lots.get(lot_id), project.history.distribution(lot_id))


def summarise(project: Project, lot: Lot, found: Distribution) -> LotSummary:
    """Summarise a lot's counts on the scale of the model that graded it last."""
    last = project.history.search(Search(lot_id=lot.id), limit=1)
    used = (project.models.get(key) for entry in last for key in entry.models)
    model = next(used, None) or project.models.current(lot.product)
    known = model.summary if model else {}
    order, scale = ordered_classes(
        [*known.get("classes", ()), *found.grades], known.get("scale", ())
    )
    grades = {grade: found.grades[grade] for grade in order}
    rule = Rule.MEDIAN if scale else Rule.COMMONEST
    grade, tied = overall_grade(grades, rule)
    return LotSummary(lot, grades, found.unsettled, rule, grade, tied, found.simulated)


def overall_grade(grades: Mapping[str, int], rule: Rule) -> tuple[str, tuple[str, ...]]:
    """Give the overall grade of counts in the scale's order, and the grades that tied for it."""
    total = sum(grades.values())
    if not total:
        return "", ()
    if rule is Rule.COMMONEST:
        most = max(grades.values())
        best = tuple(grade for grade, count in grades.items() if count == most)
        return (best[0], ()) if len(best) == 1 else ("", best)
    reached = dict(zip(grades, accumulate(grades.values()), strict=True))
    earlier = next(grade for grade, count in reached.items() if 2 * count >= total)
    later = next(grade for grade, count in reached.items() if 2 * count > total)
    return later, () if earlier == later else (earlier, later)
