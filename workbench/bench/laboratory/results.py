"""Matching a laboratory's results, typed or on a sheet, to graded samples."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path

from instruments.errors import FileProblem, Problem
from instruments.files.tables import Notation, Records, number, read_returned_list
from workbench.bench.collect.properties import (
    PropertyReader,
    ambiguity,
    merged,
    name_and_unit,
    unit_key,
)
from workbench.bench.text_keys import loose_key, text_key
from workbench.project.acts import Signature
from workbench.project.entries import Search
from workbench.project.lab_results import Named
from workbench.project.project import Project
from workbench.samples import Property

Units = Mapping[str, str]
"""The unit of each predicted property, by its name."""

_LOT_HEADINGS = ("lot", "lote", "批号")
_UNIT_HEADINGS = ("unit", "units", "unidad", "unidades", "单位")
_MOST_MAGNITUDE = 1e15


@dataclass
class SheetReport:
    """The counts of samples that a sheet matched and changed, and the rows left out."""

    matched: int = 0
    changed: int = 0
    problems: list[Problem] = field(default_factory=list)


class SampleFinder:
    """Finds samples by bale or else by name, in any letter case."""

    def __init__(self, samples: Sequence[Named]) -> None:
        self._indexes: list[dict[str, list[Named]]] = [defaultdict(list) for _ in range(3)]
        for each in samples:
            bale, name = text_key(each.bale), text_key(each.name)
            # A spreadsheet makes 7 of 007, and people leave out a file's suffix.
            loose = set(map(loose_key, (bale, name, name.rpartition(".")[0])))
            for index, keys in zip(self._indexes, ({bale}, {name}, loose), strict=True):
                for key in keys - {""}:
                    index[key].append(each)

    def all(self, name: str, lot: str = "") -> list[Named]:
        key, lot = text_key(name), text_key(lot)
        for index, wanted in zip(self._indexes, (key, key, loose_key(key)), strict=True):
            found = index.get(wanted, [])
            if found := [each for each in found if lot in ("", text_key(each.lot_name))]:
                return found
        return []

    def one(self, name: str, lot: str = "") -> Named:
        if not name.strip():
            raise Problem("A result has no bale or sample name.")
        found = self.all(name, lot)
        if not found:
            where = f" in the lot “{lot}”" if lot else ""
            raise Problem(f"No graded sample{where} has the bale or name “{name}”.")
        if len(lots := dict.fromkeys(each.lot_name for each in found)) > 1:
            raise Problem(f"“{name}” is in the lots {', '.join(lots)}. Say which lot it is.")
        if len(found) > 1:
            raise Problem(f"Several samples are named “{name}”. Give them bales, and use those.")
        return found[0]


def enter_typed(
    project: Project,
    product: str,
    name: str,
    lot: str,
    typed: Mapping[str, str],
    units: Units,
    by: Signature,
) -> None:
    """Save the results of the bale or sample `name`. A dash withdraws one, and no text keeps it."""
    sample = SampleFinder(project.lab_results.samples(Search(product=product))).one(name, lot)
    if not (cells := {key: text.strip() for key, text in typed.items() if text.strip()}):
        raise Problem("Type at least one result.")
    read = PropertyReader({key: key for key in cells}, [cells], Notation()).read(cells)
    changes = {
        key: None if text == "-" else _checked(key, read.get(key) or Property(text), units)
        for key, text in cells.items()
    }
    project.lab_results.enter({sample.sample_id: changes}, by)


def enter_sheet(
    project: Project, product: str, path: Path, units: Units, by: Signature, encoding: str = ""
) -> SheetReport:
    """Save the results of a table with a row for each bale or sample, and perhaps its lot.

    Rows of one sample are replicates, whose mean counts. A bad row is reported and left out.
    `encoding` is the station's choice for tables not in Unicode.
    """
    records = read_returned_list(path, encoding)
    targets = _target_columns(records, units)
    finder = SampleFinder(project.lab_results.samples(Search(product=product)))
    lot = next((each for each in _LOT_HEADINGS if each in records.headings), "")
    key = _key_column(records, finder, skipped=(*targets, lot))
    headings = {
        column: f"{name} ({unit})" if (unit := name_and_unit(records.headings[column])[1]) else name
        for column, name in targets.items()
    }
    reader = PropertyReader(headings, records.rows, records.notation)
    report = SheetReport(problems=[*records.bad, *_near_misses(records, targets, units)])
    replicates = defaultdict(list)
    for row in records.rows:
        results, stated = {}, "".join(row.get(each, "") for each in _UNIT_HEADINGS)
        for name, each in reader.read(row).items():
            try:
                results[name] = _checked(name, Property(each.value, each.unit or stated), units)
            except Problem as problem:
                report.problems.append(Problem(f"{row[key]}: {problem}"))
        try:
            if results:
                replicates[finder.one(row[key], row.get(lot, "")).sample_id].append(results)
        except Problem as problem:
            report.problems.append(problem)
    means = {sample_id: merged(each) for sample_id, each in replicates.items()}
    report.matched, report.changed = len(means), project.lab_results.enter(means, by, path.name)
    return report


def _target_columns(records: Records, units: Units) -> dict[str, str]:
    """Return the property that each column holds, of those that are predicted."""
    names = {text_key(name): name for name in units}
    columns = {
        column: names[key]
        for column, heading in records.headings.items()
        if (key := text_key(name_and_unit(heading)[0])) in names
    }
    if not columns:
        raise FileProblem(records.path.name, f"has no column headed {' or '.join(units)}")
    if len(set(columns.values())) < len(columns):
        raise FileProblem(records.path.name, "has two columns of one property; keep one")
    return columns


def _near_misses(records: Records, read: Mapping[str, str], units: Units) -> list[Problem]:
    """Name the columns, such as "Nicotin" or "Moisture 2", of a property that the sheet lacks."""
    lacking = {text_key(name): name for name in units if name not in read.values()}
    return [
        Problem(f"The column “{heading}” is not read. If it is {lacking[like]}, head it so.")
        for column, heading in records.headings.items()
        if column not in read
        for like in get_close_matches(text_key(name_and_unit(heading)[0]), lacking, 1, 0.7)
    ]


def _key_column(records: Records, finder: SampleFinder, skipped: Sequence[str]) -> str:
    """Take the column headed as bales, or else the one that names the most samples.

    Numbered bales would match a column that only counts the rows, so that one needs a heading.
    """
    counting = [str(at + 1) for at in range(len(records.rows))]
    found = {
        column: sum(bool(finder.all(cell)) for cell in set(cells))
        for column in dict.fromkeys([records.key, *records.headings])
        if column not in skipped
        and ((cells := [row[column] for row in records.rows]) != counting or _heads_samples(column))
    }
    if not any(found.values()):
        raise FileProblem(records.path.name, "has no column that names graded bales or samples")
    return max(filter(found.get, found), key=lambda each: (_heads_samples(each), found[each]))


def _heads_samples(column: str) -> bool:
    return column.startswith(("bale", "sample", "fardo", "muestra", "样品"))


def _checked(name: str, result: Property, units: Units) -> Property:
    unit, value = units[name], result.value
    if unit == "%" and ambiguity(result):  # No share is a thousand per cent.
        value = number(str(value)) or value
    if isinstance(value, str) and (why := ambiguity(result)):
        raise Problem(f"{name} {why}.")
    if isinstance(value, str) or not abs(value) < _MOST_MAGNITUDE:
        raise Problem(f"“{value}” for {name} is not a number.")
    if unit and result.unit and unit_key(unit) != unit_key(result.unit):
        raise Problem(f"The model has {name} in {unit}, and this result is in {result.unit}.")
    if unit == "%" and not 0 <= value <= 100:
        raise Problem(f"{name} is a percentage from 0 to 100, not {value:g}.")
    return Property(value, unit or result.unit)
