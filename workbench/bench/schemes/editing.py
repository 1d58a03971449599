"""Changes to a table scheme. Each returns a new scheme, or raises a `Problem` that says why not."""

import re
from collections.abc import Iterable
from itertools import count

from pydantic import ValidationError

from instruments.errors import Problem
from workbench.grading.factors import Source
from workbench.grading.limits import FactorSpec, GradeLimit
from workbench.grading.notation import OFFICIAL, read_limit, read_number
from workbench.grading.table import Grade, TableScheme

_LENGTHS_MM = {"cm": 10.0, **dict.fromkeys(("in", "in.", "inch", "inches", '"', "”", "″"), 25.4)}


def blank_scheme(name: str) -> TableScheme:
    """Return the least that is a scheme: one grade, and a leaf's length to set limits on."""
    length = FactorSpec(name="length_mm", source=Source.MEASURED, unit="mm")
    return TableScheme(name=name, subject="leaf", factors=(length,), grades=(Grade(name="1"),))


def changed(scheme: TableScheme, **fields: object) -> TableScheme:
    """Set some of the scheme's own fields."""
    try:
        return TableScheme.model_validate({**dict(scheme), **fields})
    except ValidationError as error:
        first = error.errors()[0]
        if first["type"] == "value_error":
            cause = str(first["ctx"]["error"])
            raise Problem(f"{cause[0].upper()}{cause[1:]}.") from error
        if first["type"] in ("too_short", "string_too_short"):
            raise Problem("A scheme has a name, and named grades and factors.") from error
        raise Problem(f"{first['loc'][-1]}: {first['msg']}.") from error


def with_limit(scheme: TableScheme, row: int, factor: str, text: str) -> TableScheme:
    """Set a cell as it was typed. A limit that is changed is no longer the standard's."""
    spec = next(each for each in scheme.factors if each.name == factor)
    limit = read_limit(text, spec.levels) if spec.levels else _limit_in(spec.unit, text)
    old = scheme.grades[row].limits
    limits = {**old, factor: _keeping_mark(old.get(factor), limit)}
    return _with_row(scheme, row, limits={name: each for name, each in limits.items() if each})


def with_uniformity(scheme: TableScheme, row: int, text: str) -> TableScheme:
    """Set the least share of a lot, in per cent. A bare number will do."""
    bare = text.replace(OFFICIAL, "").strip()[:1].isdecimal()
    limit = read_limit(f"≥ {text}" if bare else text)
    if limit and not (limit.most is None and 50 < (limit.least or 0) <= 100):
        raise Problem("Uniformity is the least share of the lot: above 50 %, and at most 100 %.")
    return _with_row(scheme, row, uniformity=_keeping_mark(scheme.grades[row].uniformity, limit))


def with_grade_renamed(scheme: TableScheme, row: int, name: str) -> TableScheme:
    return _with_row(scheme, row, name=name)


def with_grade_added(scheme: TableScheme, after: int) -> TableScheme:
    """Add a copy of a row below it. No standard states the copy's limits."""
    model, taken = scheme.grades[after], set(map(str.casefold, scheme.scale))
    name = next(name for n in count(after + 2) if (name := str(n)) not in taken)
    limits = {factor: _unmarked(limit) for factor, limit in model.limits.items()}
    uniformity = model.uniformity and _unmarked(model.uniformity)
    grades = list(scheme.grades)
    grades.insert(after + 1, Grade(name=name, limits=limits, uniformity=uniformity))
    return changed(scheme, grades=grades)


def without_grades(scheme: TableScheme, rows: Iterable[int]) -> TableScheme:
    gone = set(rows)
    return changed(scheme, grades=[each for at, each in enumerate(scheme.grades) if at not in gone])


def with_grade_moved(scheme: TableScheme, row: int, to: int) -> TableScheme:
    grades = list(scheme.grades)
    grades.insert(max(to, 0), grades.pop(row))
    return changed(scheme, grades=grades)


def with_factor(scheme: TableScheme, spec: FactorSpec, instead_of: str = "") -> TableScheme:
    """Add a column, or replace one. The limits stay, and must suit the new one."""
    if not instead_of:
        return changed(scheme, factors=(*scheme.factors, spec))
    grades = [
        {
            **dict(grade),
            "limits": {spec.name if k == instead_of else k: v for k, v in grade.limits.items()},
        }
        for grade in scheme.grades
    ]
    factors = [spec if each.name == instead_of else each for each in scheme.factors]
    return changed(scheme, factors=factors, grades=grades)


def without_factor(scheme: TableScheme, name: str) -> TableScheme:
    grades = [
        {**dict(grade), "limits": {k: v for k, v in grade.limits.items() if k != name}}
        for grade in scheme.grades
    ]
    factors = [each for each in scheme.factors if each.name != name]
    return changed(scheme, factors=factors, grades=grades)


def optional_size(text: str) -> float | None:
    """Read a typed error or length, which may be left empty."""
    size = read_number(text.replace("±", "")) if text.strip() else None
    if size and size < 0:
        raise Problem(f"“{text}” is below zero.")
    return size


def _limit_in(unit: str, text: str) -> GradeLimit | None:
    """Read a limit on a number, which may name its unit or, for millimetres, another length."""
    sizes = {unit.casefold(): 1.0, **(_LENGTHS_MM if unit == "mm" else {})}
    names = "|".join(map(re.escape, sorted(sizes, key=len, reverse=True)))
    pattern = re.compile(rf"(?<=\d)\s*({names})" if unit else "(?!)", re.IGNORECASE)
    typed = {sizes[name.casefold()] for name in pattern.findall(text)}
    if len(typed) > 1:
        raise Problem(f"“{text}” has two units. Use one.")
    limit, size = read_limit(pattern.sub("", text)), max(typed, default=1)
    if limit is None:
        return None
    ends = {"least": limit.least, "most": limit.most}
    return limit.model_copy(update={k: end and round(end * size, 9) for k, end in ends.items()})


def _with_row(scheme: TableScheme, row: int, **fields: object) -> TableScheme:
    grades: list[object] = list(scheme.grades)
    grades[row] = {**dict(scheme.grades[row]), **fields}
    return changed(scheme, grades=grades)


def _keeping_mark(old: GradeLimit | None, new: GradeLimit | None) -> GradeLimit | None:
    return old if old and new == _unmarked(old) else new


def _unmarked(limit: GradeLimit) -> GradeLimit:
    return limit.model_copy(update={"official": False})
