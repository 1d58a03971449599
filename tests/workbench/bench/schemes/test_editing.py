import pytest

from instruments.errors import Problem
from workbench.bench.schemes import editing
from workbench.bench.schemes.approval import faults
from workbench.bench.schemes.presets import preset_schemes
from workbench.grading.limits import FactorSpec, GradeLimit
from workbench.grading.notation import write_limit

US = preset_schemes()["us-flue-cured"]


def test_a_cell_left_as_it_was_changes_nothing():
    for row, grade in enumerate(US.grades[::7]):
        for spec in US.factors:
            text = write_limit(grade.limits.get(spec.name), spec.levels)
            assert editing.with_limit(US, 7 * row, spec.name, text) == US


def test_a_changed_or_copied_limit_is_no_longer_the_regulations():
    changed = editing.with_limit(US, 0, "length_mm", ">= 500")
    assert changed.grades[0].limits["length_mm"] == GradeLimit(least=500)
    assert editing.with_uniformity(US, 0, "95").grades[0].uniformity == GradeLimit(least=95)
    copy = editing.with_grade_added(US, 0).grades[1]
    assert not any(each.official for each in (*copy.limits.values(), copy.uniformity))


@pytest.mark.parametrize("text", [">= 20 in", '≥20"', "min 20,0 Inches", ">= 50,8 cm"])
def test_a_length_in_inches_or_centimetres_is_the_same_limit(text):
    assert editing.with_limit(US, 0, "length_mm", text) == US


def test_a_limit_may_be_typed_in_its_own_unit_and_none_of_another_kind():
    typed = editing.with_limit(US, 0, "length_mm", "400mm to 512,5 MM")
    assert typed.grades[0].limits["length_mm"] == GradeLimit(least=400, most=512.5)
    with pytest.raises(Problem, match="is no limit"):
        editing.with_limit(US, 0, "length_mm", ">= 40 kg")
    with pytest.raises(Problem, match="two units"):
        editing.with_limit(US, 0, "length_mm", "400 mm to 20 in")


def test_columns_come_and_go_with_their_limits():
    spec = US.factors[7].model_copy(update={"name": "grease"})
    renamed = editing.with_factor(US, spec, "oil")
    assert renamed.grades[0].limits["grease"] == US.grades[0].limits["oil"]
    assert editing.without_factor(renamed, "grease") == editing.without_factor(US, "oil")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda: editing.with_grade_renamed(US, 0, "b1f"), "twice"),
        (lambda: editing.with_grade_renamed(US, 0, " "), "named grades"),
        (lambda: editing.without_grades(US, range(40)), "named grades"),
        (lambda: editing.with_limit(US, 0, "oil", "greasy"), "not one of lean, oily, rich"),
        (lambda: editing.with_uniformity(US, 0, "0.9"), "above 50 %"),
        (lambda: editing.with_factor(US, FactorSpec(name="oil", source="entered"), "oil"), "suit"),
    ],
)
def test_a_change_that_leaves_no_scheme_is_refused(change, message):
    with pytest.raises(Problem, match=message):
        change()


@pytest.mark.parametrize(("name", "row"), [("us-flue-cured", 4), ("rice-broken", 5)])
def test_a_grade_above_a_better_one_is_a_fault(project, name, row):
    def order_faults(scheme):
        return [each for each in faults(project, "Leaf", scheme) if "comes first" in each]

    shipped = preset_schemes()[name]
    assert not order_faults(shipped)
    (fault,) = order_faults(editing.with_grade_moved(shipped, row, 0))
    assert f"“{shipped.scale[0]}”, since “{shipped.scale[row]}”" in fault
