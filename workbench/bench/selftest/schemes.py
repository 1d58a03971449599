"""The self-test's part that measures a whole leaf, and grades it by a scheme."""

from collections.abc import Iterator
from functools import partial

from workbench.bench.grade.tracing import recompute
from workbench.bench.grade_files import session_for
from workbench.bench.schemes.simulated import LEAVES, add_whole_leaf_product, simulated_leaves
from workbench.bench.selftest.runner import Check, Scratch, expect
from workbench.grading.findings import measure_photo
from workbench.project.project import Project
from workbench.samples import Sample

PRODUCT = "whole-leaf"

_UNSEEN = "B3F"
_LENGTH_TOLERANCE = 0.01


def checks(scratch: Scratch) -> Iterator[Check]:
    unseen: list[Sample] = []
    yield "A whole leaf", partial(_measure, unseen)
    yield "A scheme", partial(_grade, scratch, unseen)


def _measure(unseen: list[Sample]) -> str:
    unseen += simulated_leaves([_UNSEEN])[0]
    found, true_mm = measure_photo(unseen[0].photos[0], "leaf"), LEAVES[_UNSEEN].length_mm
    length_mm = found.measurements.get("length_mm") or 0
    expect(found.cause is None, found.detail)
    expect(abs(length_mm / true_mm - 1) < _LENGTH_TOLERANCE, f"It measures {length_mm:.0f} mm.")
    return f"A simulated leaf of {true_mm:.0f} mm measures {length_mm:.0f} mm on the mat"


def _grade(scratch: Scratch, unseen: list[Sample]) -> str:
    expect(bool(unseen), "There is no leaf to grade.")
    with Project.open(scratch.project_folder) as project:
        add_whole_leaf_product(project, PRODUCT, simulated_leaves(list(LEAVES)[:6])[1])
        session = session_for(project, PRODUCT, "Self-test", "F7").with_lot("Leaves")
        entry, _ = session.grade(unseen[0])
        verdict = entry.verdict
        expect(verdict.grade == _UNSEEN, f"It is graded {verdict.grade}. {verdict.detail}")
        expect(recompute(project, entry).agrees, "The stored leaf grades otherwise.")
    return f"Taught injury, and graded the leaf {verdict.grade} by the flue-cured scheme"
