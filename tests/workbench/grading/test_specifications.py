import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from workbench.grading.specifications import (
    ClassLimit,
    ColourLimit,
    CountLimit,
    DeclaredLimit,
    FactorLimit,
    LotFacts,
    Observed,
    Result,
    ShareLimit,
    judge,
)


def lot(name="moisture", values=(), **fields):
    samples = [Observed(1, {} if value is None else {name: value}) for value in values]
    return LotFacts({"A": 3, "B": 1}, len(samples) or 4, samples=samples, **fields)


@pytest.mark.parametrize(
    ("limit", "facts", "result", "figure"),
    [
        (ShareLimit(grades=["a"], least=75), lot(), "pass", 75),
        (ShareLimit(grades=["B", "C"], most=20), lot(), "fail", 25),
        (ShareLimit(grades=["B"], most=20), lot(incomplete=True), "not yet", 25),
        (CountLimit(least=5), lot(), "not yet", 4),
        (DeclaredLimit(least=70), lot(), "not yet", None),
        (DeclaredLimit(least=70), lot(declared="B"), "fail", 25),
        (FactorLimit(factor="Moisture", most=0.15), lot(values=[0.1, 0.2, None]), "pass", 0.15),
        (FactorLimit(factor="oil", most=1), lot(values=[1.0]), "not yet", None),
        (FactorLimit(factor="moisture", most=14, each=True), lot(values=[9, "wet"]), "not yet", 9),
        (
            FactorLimit(factor="moisture", least=10, most=14, each=True),
            lot(values=[12, 9, None], incomplete=True),
            "fail",
            9,
        ),
        (
            ClassLimit(factor="oil", classes=["Rich"], least=60),
            lot("oil", ["rich", "lean"]),
            "fail",
            50,
        ),
    ],
)
def test_each_kind_of_limit(limit, facts, result, figure):
    standing = judge([limit], facts)
    assert (standing.result, standing.checks[0].figure) == (result, pytest.approx(figure))


def test_colour_difference_agrees_with_sharmas_first_pair():
    sample = Observed(1, {"l": 50.0, "a": 2.6772, "b": -79.7751})
    limit = ColourLimit(standard=(50, 0, -82.7485), most=2)
    standing = judge([limit], LotFacts({"A": 1}, 1, samples=[sample]))
    assert (standing.result, standing.deciding.figure) == ("fail", pytest.approx(2.0425, abs=1e-4))


def test_the_deciding_limit():
    wide, narrow = ShareLimit(grades=["A"], least=10), ShareLimit(grades=["B"], most=26)
    broken, count = ShareLimit(grades=["B"], most=1), CountLimit(least=9)
    assert judge([CountLimit(least=4), wide, narrow], lot()).deciding.limit == narrow
    assert judge([wide, broken], lot()).deciding.limit == broken
    assert judge([broken, count], lot()).deciding.limit == count


@pytest.mark.parametrize("ends", [{}, {"least": 9, "most": 1}, {"most": 101}])
def test_a_limit_needs_a_possible_range(ends):
    with pytest.raises(ValidationError):
        ShareLimit(grades=["A"], **ends)


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.lists(st.integers(0, 30), min_size=1), st.integers(0, 15), st.integers(15, 30))
def test_a_limit_on_each_passes_just_when_all_are_inside(values, least, most):
    limit = FactorLimit(factor="moisture", least=least, most=most, each=True)
    inside = all(least <= value <= most for value in values)
    assert judge([limit], lot(values=values)).result is (Result.PASS if inside else Result.FAIL)
