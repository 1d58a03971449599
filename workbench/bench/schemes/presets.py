"""The schemes that come with Leafbench, as starting points."""

import tomllib
from pathlib import Path

from workbench.assets import RESOURCES
from workbench.grading.notation import read_limit
from workbench.grading.table import Grade, TableScheme


def preset_schemes() -> dict[str, TableScheme]:
    """Give the shipped schemes by the names of their files."""
    return {file.stem: _read(file) for file in sorted((RESOURCES / "schemes").glob("*.toml"))}


def _read(file: Path) -> TableScheme:
    fields = tomllib.loads(file.read_text(encoding="utf-8"))
    levels = {each["name"]: each.get("levels", ()) for each in fields["factors"]}
    (_, *names), *rows = (map(str.strip, row.split("|")) for row in fields["grades"].splitlines())
    grades = []
    for grade, *cells in rows:
        limits = {
            name: limit
            for name, cell in zip(names, cells, strict=True)
            if (limit := read_limit(cell, levels.get(name, ())))
        }
        uniformity = limits.pop("uniformity", None)
        grades.append(Grade(name=grade, limits=limits, uniformity=uniformity))
    return TableScheme.model_validate(fields | {"grades": grades})
