from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from instruments.errors import Problem
from workbench.bench.schemes.presets import preset_schemes
from workbench.grading.factors import Factor, Source, measured_factor, predicted_factor
from workbench.grading.limits import FactorSpec, GradeLimit
from workbench.grading.notation import read_limit, write_limit
from workbench.grading.table import Grade, TableScheme
from workbench.verdicts import Cause, Hindrance, Status, Verdict

US, RICE = (preset_schemes()[name] for name in ("us-flue-cured", "rice-broken"))
EXACT = US.model_copy(
    update={"factors": tuple(each.model_copy(update={"error": 0}) for each in US.factors)}
)
# 7 CFR 29.1162 and 29.1164 to 29.1166: inches, injury, waste, oil and uniformity.
REGULATION = {
    "B1": (20, 5, None, "rich", 90),
    "B2": (18, 10, None, "rich", 85),
    "B3": (16, 15, None, "oily", 80),
    "B4": (None, 20, 5, "oily", 70),
    "B5": (None, 30, 10, None, 70),
    "B6": (None, 40, 20, None, 70),
    "C1": (20, 5, None, "oily", 90),
    "C2": (20, 10, None, "oily", 85),
    "C3": (18, 15, None, "oily", 80),
    "C4": (16, 20, 5, None, 70),
    "C5": (16, 30, 10, None, 70),
    "X1": (None, 20, 5, "oily", 80),
    "X2": (None, 25, 10, "oily", 75),
    "X3": (None, 40, 20, None, 70),
    "X4": (None, None, 30, None, 70),
    "X5": (None, None, 40, None, 70),
    "P2": (None, 25, 10, "oily", 75),
    "P3": (None, 40, 20, None, 70),
    "P4": (None, None, 30, None, 70),
    "P5": (None, None, 40, None, 70),
}
FINE = {"tip_angle_deg": 55, "hue_deg": 69, "length_mm": 600, "injury_percent": 1}
FINE |= {"waste_percent": 0, "width_ratio": 0.45, "chroma": 58}
FINE |= {"oil": "rich", "body": "thin", "ripeness": "ripe"}


def factors(scheme=US, margin=0.0, **changes):
    values = FINE | changes
    return [
        Factor(spec.name, spec.source, value)
        if isinstance(value, str)
        else replace(measured_factor(spec.name, value, "", 0), source=spec.source)
        if spec.name != "length_mm"
        else measured_factor(spec.name, value, "mm", margin)
        for spec in scheme.factors
        if (value := values.get(spec.name)) is not None
    ]


def test_the_limits_marked_official_are_the_regulations_and_no_others():
    assert US.scale == tuple(quality + colour for quality in REGULATION for colour in "LF")
    for grade in US.grades:
        inches, injury, waste, oil, uniformity = REGULATION[grade.name[:2]]
        stated = {"length_mm": inches and round(25.4 * inches, 1), "oil": oil}
        stated |= {"injury_percent": injury, "waste_percent": waste}
        stated["ripeness"] = None if grade.name[0] == "P" else "ripe"
        marked = {
            name: limit.least or limit.most or limit.one_of[0]
            for name, limit in grade.limits.items()
            if limit.official
        }
        assert marked == {name: value for name, value in stated.items() if value}
        assert grade.uniformity == GradeLimit(least=uniformity, official=True)
    assert not any(limit.official for grade in RICE.grades for limit in grade.limits.values())


@pytest.mark.parametrize(
    ("scheme", "grade"),
    [
        pytest.param(scheme, grade, id=grade.name)
        for scheme in (EXACT, RICE)
        for grade in scheme.grades
    ],
)
def test_just_within_each_limit_earns_the_grade_and_just_beyond_does_not(scheme, grade):
    def graded(**changes):
        verdict = scheme.decide(factors(scheme, **(barely | changes)))
        return verdict.grade if verdict.status is Status.GRADED else None

    within, beyond = [], []
    for spec in scheme.factors:
        if limit := grade.limits.get(spec.name):
            within += [(spec.name, level) for level in limit.one_of[:1]]
            beyond += [(spec.name, level) for level in spec.levels if level not in limit.one_of]
            for end, inward in ((limit.least, 1e-4), (limit.most, -1e-4)):
                if end is not None:
                    within.append((spec.name, end + inward))
                    beyond.append((spec.name, end - inward))
    barely = {"broken_percent": 35.0001} | dict(within)
    assert graded() == grade.name
    for name, value in within:
        assert graded(**{name: value}) == grade.name, name
    for name, value in beyond:
        assert graded(**{name: value}) != grade.name, name


@pytest.mark.parametrize("grade", US.grades, ids=US.scale)
def test_a_lot_needs_the_grades_uniformity(grade):
    least, other_kind = grade.uniformity.least, "X1L" if grade.name[0] != "X" else "B1L"
    assert US.lot_grade({grade.name: least, other_kind: 100 - least}) == grade.name
    assert US.lot_grade({grade.name: least - 0.1, other_kind: 100.1 - least}) != grade.name


def test_better_leaves_of_the_same_kind_count_towards_a_lots_grade():
    assert US.lot_grade({"B1F": 5, "B2F": 3, "B3F": 1, "B6F": 1}) == "B3F"
    assert US.lot_grade({"B1F": 5, "B1L": 5}) == US.lot_grade({}) == ""


def test_the_reason_is_what_the_next_grade_of_the_same_kind_needs():
    verdict = US.decide(factors(length_mm=431, margin=4))
    assert (verdict.status, verdict.grade) == (Status.GRADED, "B3F")
    assert verdict.detail == "For B2F length_mm must be at least 457 mm; it is 431."
    assert US.decide(factors()) == Verdict(Status.GRADED, "B1F")
    assert US.decide(factors(length_mm=457.2)).grade == "B2F"
    assert "457.2 mm; it is 457.1." in US.decide(factors(length_mm=457.1)).detail


@pytest.mark.parametrize(
    ("changes", "grades", "hindrance"),
    [
        ({"length_mm": 455, "margin": 4}, ("B3F", "B2F"), Hindrance.NEAR),
        ({"length_mm": 459, "margin": 4}, ("B2F", "B3F"), Hindrance.NEAR),
        ({"hue_deg": 77}, ("B1F", "B1L"), Hindrance.NEAR),
        ({"tip_angle_deg": 64}, ("B1F", "C1F"), Hindrance.NEAR),
        ({"margin": None}, ("B1F", "B2F"), Hindrance.UNKNOWN_ERROR),
        ({"oil": None}, ("B1F", "B3F"), Hindrance.MISSING),
        ({"oil": "greasy"}, ("B1F", "B3F"), Hindrance.MISSING),
        ({"length_mm": "long"}, ("B1F", "B2F"), Hindrance.MISSING),
    ],
)
def test_what_is_not_surely_known_makes_it_borderline(changes, grades, hindrance):
    verdict = US.decide(factors(**changes))
    assert (verdict.status, verdict.grade, verdict.runner_up) == (Status.BORDERLINE, *grades)
    assert [each.hindrance for each in verdict.reasons] == [hindrance]


def test_doubt_matters_only_where_the_grade_depends_on_it():
    assert US.decide(factors(injury_percent=25, length_mm=None)).status is Status.GRADED
    doubted = [
        replace(each, doubt=Cause.OTHER_COLOUR) if each.name == "injury_percent" else each
        for each in factors()
    ]
    verdict = US.decide(doubted)
    assert (verdict.status, verdict.cause) == (Status.BORDERLINE, Cause.OTHER_COLOUR)


def test_a_typed_value_does_not_pass_for_a_measured_one():
    typed = [*factors(length_mm=None), Factor("length_mm", Source.ENTERED, 600.0)]
    assert US.decide(typed).status is Status.BORDERLINE


def test_a_leaf_that_meets_no_grade_gets_none():
    verdict = US.decide(factors(injury_percent=45))
    assert (verdict.status, verdict.cause) == (Status.UNFAMILIAR, Cause.NO_GRADE)
    assert verdict.detail.startswith("For B6F injury_percent must be at most 40.0 %")


@pytest.mark.parametrize(
    ("answer", "status"),
    [
        (Verdict(Status.GRADED, "deep", "pale"), Status.GRADED),
        (Verdict(Status.BORDERLINE, "deep", "strong"), Status.GRADED),
        (Verdict(Status.BORDERLINE, "deep", "pale"), Status.BORDERLINE),
        (Verdict(Status.BORDERLINE, "deep", "strong", cause=Cause.WEAK_MODEL), Status.BORDERLINE),
        (Verdict(Status.UNFAMILIAR, "deep", "strong", cause=Cause.NO_CLASS), Status.BORDERLINE),
        (Verdict(Status.REFUSED, cause=Cause.GLARE), Status.REFUSED),
    ],
)
def test_a_predicted_factor_brings_its_models_doubt(answer, status):
    spec = FactorSpec(name="class", source="predicted", levels=("pale", "strong", "deep"))
    good = Grade(name="1", limits={"class": read_limit(">= strong", spec.levels)})
    scheme = TableScheme(name="x", factors=[spec], grades=[good, Grade(name="2")])
    assert scheme.decide([predicted_factor("class", "key", answer)]).status is status


@pytest.mark.parametrize(
    "text", ["≥ 12.5", ">=12,5", " Min 12.5 % ", "\uff1e\uff1d\uff11\uff12.\uff15"]
)
def test_a_limit_reads_the_same_however_it_is_typed(text):
    assert read_limit(text) == GradeLimit(least=12.5)


@pytest.mark.parametrize("text", ["12", "> 12", ">= 1,250", ">= nan", "long", ">= " + "9" * 400])
def test_an_unclear_limit_is_refused(text):
    with pytest.raises(Problem):
        read_limit(text)


@settings(max_examples=60, derandomize=True)
@given(st.lists(st.integers(-(10**9), 10**9).map(lambda n: n / 1000), min_size=2, max_size=2))
def test_a_written_limit_reads_back(ends):
    low, high = sorted(ends)
    for limit in (GradeLimit(least=low), GradeLimit(most=high), GradeLimit(least=low, most=high)):
        assert read_limit(write_limit(limit)) == limit
