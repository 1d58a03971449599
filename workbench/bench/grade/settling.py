"""What a grader may choose for a sample, and which choices need a reason."""

from collections.abc import Iterable

from workbench.project.entries import Entry
from workbench.verdicts import Status

REJECT = ""
"""The choice that gives a sample no grade."""


def choices(entry: Entry, others: Iterable[str] = ()) -> list[str]:
    """List the sample's own grade and those that its verdict names, `REJECT`, and the others."""
    first = [grade for grade in (entry.final_grade, *_named(entry)) if grade]
    return list(dict.fromkeys([*first, REJECT, *entry.verdict.probabilities, *others]))


def preselected(entry: Entry) -> str | None:
    """Return the grade that Enter alone confirms: the one that the sample has, if it has one."""
    return entry.final_grade or None


def needs_reason(entry: Entry, grade: str) -> bool:
    """Only confirming a grade, or choosing one that a borderline verdict names, needs none."""
    if entry.final_grade or entry.rejected:
        return grade == REJECT or grade != entry.final_grade
    return grade not in _named(entry)


def _named(entry: Entry) -> list[str]:
    verdict = entry.verdict
    named = () if verdict.status is Status.UNFAMILIAR else (verdict.grade, verdict.runner_up)
    return [grade for grade in named if grade]
