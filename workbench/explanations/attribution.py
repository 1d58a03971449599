"""Sharing out an answer among the parts of a sample."""

from collections.abc import Callable

import numpy as np

from instruments.readings import Floats

_SCOUTED_POINTS = 49
_STOPS = 3


def contributions(
    answer: Callable[[Floats], Floats], reference: Floats, point: Floats, parts: Floats
) -> Floats:
    """Return what each part adds to `answer`, on the way from `reference` to `point`.

    `parts` (parts, features) are shares of `point - reference`. Each is put in and taken out while
    the others stand partway, which approximates its Shapley value. Under a linear `answer` it is
    exact. The stops lie where the answer changes, since a tree's is flat everywhere else.
    """
    way = np.linspace(0, 1, _SCOUTED_POINTS)
    changes = np.abs(np.diff(answer(reference + np.outer(way, point - reference))))
    changed = np.concatenate([[0], np.cumsum(changes + 1e-12)])
    totals = np.zeros(len(parts))
    for stop in np.interp((np.arange(_STOPS) + 0.5) / _STOPS * changed[-1], changed, way):
        without = reference + stop * (point - reference - parts)
        totals += answer(without + parts) - answer(without)
    return totals / _STOPS
