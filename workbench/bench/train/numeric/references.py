"""The laboratory's values of a dataset, as numbers to learn from or to score against."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np

from instruments.errors import FileProblem, Problem
from instruments.readings import Floats
from workbench.bench.collect.properties import ambiguity, listed_targets, name_and_unit, unit_key
from workbench.recipes.table import group_names
from workbench.samples import Dataset, Property, Sample, find_property

LEAST_VALUES = 10
_MOST_MAGNITUDE = 1e15
# Samples are taken for replicates below this share of the different values that chance would give.
_TOO_FEW_DIFFERENT = 2 / 3


@dataclass(frozen=True)
class References:
    """Some targets of one dataset. `samples` are those with a number for any of them.

    `problems` name the cells that hold text, which count as missing. With `tied`, the samples had
    no groups, and those of equal values have been made into groups.
    """

    names: tuple[str, ...]
    units: tuple[str, ...]
    samples: tuple[Sample, ...]
    problems: tuple[FileProblem, ...]
    tied: bool = False

    def of(self, samples: Sequence[Sample]) -> Floats:
        """Return (samples, targets), with NaN where a value is missing."""
        cells = [[find_property(each.properties, name) for name in self.names] for each in samples]
        return np.array([[_number(cell) for cell in row] for row in cells])


def numeric_properties(dataset: Dataset) -> dict[str, tuple[str, int]]:
    """Return the unit and the count of numbers of each property that holds mostly numbers."""
    found = {}
    for name in _spellings(dataset).values():
        cells = _cells(dataset, name).values()
        numbers = [cell for cell in cells if np.isfinite(_number(cell))]
        if 2 * len(numbers) > len(cells):
            found[name] = max(cell.unit for cell in numbers), len(numbers)
    return found


def numbers_of(dataset: Dataset, name: str) -> dict[Sample, float]:
    """Return one property of the samples that have a number for it."""
    numbers = {sample: _number(cell) for sample, cell in _cells(dataset, name).items()}
    return {sample: value for sample, value in numbers.items() if np.isfinite(value)}


def target_names(dataset: Dataset, targets: Sequence[str]) -> list[str]:
    """Spell targets as the dataset does. They may be in any letter case, and have their units.

    An entry that names no property may list several, between commas.
    """
    spelled = _spellings(dataset)
    lists = ([each] if _spelling(each, spelled) else listed_targets(each) for each in targets)
    names = (_spelling(each, spelled) or each for each in chain.from_iterable(lists))
    return list(dict.fromkeys(names))


def read_references(dataset: Dataset, targets: Sequence[str]) -> References:
    """Find the values of targets, which are given as for `target_names`."""
    names = target_names(dataset, targets)
    for name in names:
        if not _cells(dataset, name):
            there = ", ".join(numeric_properties(dataset))
            raise Problem(
                f'{dataset.name} has no values of "{name}". '
                + (f"Its numeric properties are {there}." if there else "It has no numbers at all.")
            )
    if not names:
        raise Problem("Name at least one property to predict.")
    return _references(dataset, names)


def references_for(dataset: Dataset, names: Sequence[str], units: Sequence[str]) -> References:
    """Find a model's targets in other data, which may lack some of them."""
    references = _references(dataset, names)
    if not references.samples:
        raise Problem(f"No sample of {dataset.name} has a value of {' or '.join(names)}.")
    for name, unit, theirs in zip(names, units, references.units, strict=True):
        if unit and theirs and unit_key(unit) != unit_key(theirs):
            raise Problem(f"The model has {name} in {unit}, and {dataset.name} has it in {theirs}.")
    return references


def check_values(name: str, values: Floats, duplicates: np.ndarray, groups: np.ndarray) -> None:
    """Check that a target, with NaN where it is missing, can be learned and validated."""
    known = np.isfinite(values)
    if (count := len(np.unique(duplicates[known]))) < LEAST_VALUES:
        raise Problem(
            f"Too few samples: {name} has values for {count} different samples, and a calibration "
            f"needs at least {LEAST_VALUES}. Fifty is a good start."
        )
    if np.ptp(values[known]) <= 1e-12 * np.abs(values[known]).max():
        raise Problem(
            f"{name} is constant: it is {values[known][0]:g} in every sample, "
            "so there is nothing to learn."
        )
    if len(np.unique(groups[known])) < 2:
        raise Problem(
            f"The samples with a value of {name} are all of one group, so nothing could be held "
            "out to test on. Add samples from other groups."
        )


def _references(dataset: Dataset, names: Sequence[str]) -> References:
    units, problems, valued = [], [], set()
    for name in names:
        cells = _cells(dataset, name)
        texts = {each: cell for each, cell in cells.items() if not np.isfinite(_number(cell))}
        for sample, cell in texts.items():
            if why := ambiguity(cell):
                raise Problem(f"{sample.name}: {name} {why}.")
        if texts and 2 * len(texts) >= len(cells):
            sample, cell = next(iter(texts.items()))
            raise Problem(
                f'{name} holds text, such as "{cell}" for {sample.name}. A target needs numbers.'
            )
        problems += [
            FileProblem(each.name, f'has "{cell}" for {name}, which is not a number')
            for each, cell in texts.items()
        ]
        valued |= cells.keys() - texts.keys()
        stated = Counter(cell.unit for cell in cells.values() if cell.unit)
        if len(set(map(unit_key, stated))) > 1:
            raise Problem(f"{name} is given in {' and in '.join(stated)}. Use one unit.")
        units.append(next(iter(stated), ""))
    samples = tuple(each for each in dataset.samples if each in valued)
    references = References(tuple(names), tuple(units), samples, tuple(problems))
    return references if any(group_names(samples)) else _with_replicates_tied(references)


def _with_replicates_tied(references: References) -> References:
    """Scans of one sample often have names of their own, and only their values give them away."""
    samples, values = references.samples, references.of(references.samples)
    firsts: dict[bytes, Sample] = {}
    for sample, row in zip(samples, values, strict=True):
        firsts.setdefault(row.tobytes(), sample)
    if len(firsts) < LEAST_VALUES:
        return references
    if len(firsts) > _TOO_FEW_DIFFERENT * max(map(_different_by_chance, values.T)):
        return references
    tied = (
        replace(sample, group=f"values of {firsts[row.tobytes()].name}")
        for sample, row in zip(samples, values, strict=True)
    )
    return replace(references, samples=tuple(tied), tied=True)


def _different_by_chance(values: Floats) -> float:
    """Estimate how many different values as many independent samples would have, once rounded."""
    known = values[np.isfinite(values)]
    if not (steps := np.diff(np.unique(known))).size:
        return 1.0
    levels = 1 + 2 * np.ptp(np.quantile(known, [0.25, 0.75])) / steps.min()
    return float(-levels * np.expm1(-len(known) / levels))


def _cells(dataset: Dataset, name: str) -> dict[Sample, Property]:
    return {s: cell for s in dataset.samples if (cell := find_property(s.properties, name))}


def _spellings(dataset: Dataset) -> dict[str, str]:
    names = dict.fromkeys(name for sample in dataset.samples for name in sample.properties)
    return {name.casefold(): name for name in names}


def _spelling(target: str, spelled: dict[str, str]) -> str:
    target = target.strip()
    return spelled.get(target.casefold()) or spelled.get(name_and_unit(target)[0].casefold(), "")


def _number(cell: Property | None) -> float:
    if cell is None or isinstance(cell.value, str) or not abs(cell.value) < _MOST_MAGNITUDE:
        return np.nan
    return float(cell.value)
