import pytest

from instruments.errors import Fault, InstrumentProblem, Problem
from workbench.ui.wording import cause_text, fault_text, status_text
from workbench.verdicts import Cause, RefusedError, Status, Verdict


@pytest.mark.parametrize(
    ("codes", "word"),
    [
        (Fault, lambda fault: fault_text(InstrumentProblem(fault, "Why."))),
        (Cause, cause_text),
        (Status, status_text),
    ],
)
def test_every_code_has_words_of_its_own(codes, word):
    assert len({word(code) for code in codes} - {""}) == len(codes)


def test_a_fault_with_many_causes_says_which():
    assert "Lamp {0} broken." in fault_text(InstrumentProblem(Fault.DEVICE, "Lamp {0} broken."))


def test_refusals_and_verdicts_are_worded_by_their_cause():
    assert fault_text(RefusedError(Cause.GLARE, "Why.")) == cause_text(Cause.GLARE)
    assert cause_text(Verdict(Status.REFUSED, cause=Cause.GLARE)) == cause_text(Cause.GLARE)
    assert cause_text(Verdict(Status.GRADED)) == ""


def test_other_problems_keep_their_text():
    assert fault_text(Problem("The disk is full.")) == "The disk is full."
