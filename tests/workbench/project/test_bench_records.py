import pytest

from instruments.errors import Problem
from tests.workbench.project.making import photo, spectrum
from workbench.project.acts import Signature


def test_calibrations_keep_their_references_and_count(project):
    calibrations, references = project.calibrations, {"dark": spectrum(1), "white": photo(2)}
    calibrations.add("STS 1")
    made = calibrations.add("STS 1", references=references, details={"integration_ms": 20})
    calibrations.add("STS 2")
    calibrations.count_readings(made.id)
    calibrations.count_readings(made.id, 12)
    latest = calibrations.latest("STS 1")
    assert (latest.id, latest.reading_count, latest.details) == (made.id, 13, made.details)
    for role, reading in calibrations.references(made.id).items():
        assert reading.digest() == references.pop(role).digest()
    assert not references
    assert calibrations.latest("STS 3") is None


def test_tile_checks_keep_the_tolerance_of_their_day(project):
    tiles, lab = project.tiles, (60.0, 10.0, 40.0)
    with pytest.raises(Problem, match="no reference"):
        tiles.record("CM 1", lab, 0.7, operator="Ana", simulated=True)
    for tolerance in (0.5, 1.0):
        assert tiles.set_reference("CM 1", lab, tolerance) == tiles.reference("CM 1")
        assert tiles.record("CM 1", lab, 0.7, operator="Ana", simulated=True).lab == lab
    assert [check.passed for check in tiles.checks("CM 1")] == [False, True]
    assert tiles.checks("CM 2") == []


def test_operators_and_values(project):
    added = [project.operators.add(name) for name in ("Ángel", " ángel ", "李")]
    assert added == ["Ángel", "Ángel", "李"]
    project.operators.remove("Ángel", Signature("Ana"))
    assert project.operators.all() == ["李"]
    for value in (1, {"lot": ["茶", None]}):
        project.values.set("state", value)
        assert project.values.get("state") == value
    assert project.values.get("other", 3) == 3
