"""The order of grades."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from instruments.errors import Problem
from workbench.assets import RESOURCES
from workbench.samples import Dataset


def preset_scales() -> dict[str, tuple[str, ...]]:
    """Give the grade scales that come with Leafbench, by name."""
    return {
        file.stem: tuple(file.read_text(encoding="utf-8").splitlines())
        for file in sorted((RESOURCES / "scales").glob("*.txt"))
    }


def ordered_classes(
    labels: Iterable[str], scale: Sequence[str] = ()
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Give the classes in order, and the scale that orders them: empty where they have no order.

    That is `scale` if it holds them all, else a preset that does, else their value as numbers.
    """
    classes = sorted(set(labels))
    for known in (scale, *preset_scales().values()):
        steps = spelled_steps(known, classes)
        if set(classes) <= set(steps):
            return tuple(sorted(classes, key=steps.index)), steps
    try:
        by_value = tuple(sorted(classes, key=float))
    except ValueError:
        return tuple(classes), ()
    return by_value, _with_gaps_filled(by_value)


def spelled_steps(scale: Sequence[str], labels: Iterable[str]) -> tuple[str, ...]:
    """Give a scale with its grades in the letter case of `labels`."""
    spelled = {name.casefold(): name for name in labels}
    return tuple(spelled.get(step.casefold(), step) for step in scale)


def with_scale(dataset: Dataset, scale: str | Sequence[str], also: Iterable[str] = ()) -> Dataset:
    """Order a dataset's grades by a list, by text with commas or semicolons, or by a preset.

    The scale must hold every label, and the grades in `also`.
    """
    if not scale:
        return dataset
    if isinstance(scale, str):
        separator = ";" if ";" in scale else "[,\N{FULLWIDTH COMMA}\N{IDEOGRAPHIC COMMA}]"
        scale = preset_scales().get(scale.strip().casefold()) or re.split(separator, scale)
    grades = [*also, *dataset.balance]
    steps = spelled_steps([step for each in scale if (step := str(each).strip())], grades)
    if len({step.casefold() for step in steps}) < len(steps):
        raise Problem(f"The scale has a grade twice: {', '.join(steps)}.")
    if missing := sorted(set(spelled_steps(grades, grades)) - set(steps)):
        raise Problem(
            f"The scale lacks the grade {missing[0]}. List every grade in order, with commas "
            f"between, or name one of: {', '.join(preset_scales())}."
        )
    return replace(dataset, scale=steps)


def _with_gaps_filled(numbers: tuple[str, ...]) -> tuple[str, ...]:
    """Grades 1, 2 and 5 are of a scale of five, on which 2 and 5 are no neighbours."""
    if not numbers or not all(name.isdecimal() for name in numbers):
        return numbers
    named = {int(name): name for name in numbers}
    counts_in_ones = len(named) == len(numbers) and any(value + 1 in named for value in named)
    if not counts_in_ones or max(named) - min(named) >= 2 * len(named):
        return numbers
    return tuple(named.get(value, str(value)) for value in range(min(named), max(named) + 1))
