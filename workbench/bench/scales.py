"""The order of grades."""

from collections.abc import Iterable, Sequence

from workbench.assets import RESOURCES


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
    spelled = {name.casefold(): name for name in classes}
    for known in (scale, *preset_scales().values()):
        steps = tuple(spelled.get(step.casefold(), step) for step in known)
        if set(classes) <= set(steps):
            return tuple(sorted(classes, key=steps.index)), steps
    try:
        by_value = tuple(sorted(classes, key=float))
    except ValueError:
        return tuple(classes), ()
    return by_value, _with_gaps_filled(by_value)


def _with_gaps_filled(numbers: tuple[str, ...]) -> tuple[str, ...]:
    """Grades 1, 2 and 5 are of a scale of five, on which 2 and 5 are no neighbours."""
    if not numbers or not all(name.isdecimal() for name in numbers):
        return numbers
    named = {int(name): name for name in numbers}
    counts_in_ones = len(named) == len(numbers) and any(value + 1 in named for value in named)
    if not counts_in_ones or max(named) - min(named) >= 2 * len(named):
        return numbers
    return tuple(named.get(value, str(value)) for value in range(min(named), max(named) + 1))
