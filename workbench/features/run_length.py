"""Grey-level run-length statistics (Galloway 1975; Chu et al. 1990; Dasarathy and Holder 1991)."""

from collections.abc import Sequence

import numpy as np

from workbench.features.grey import quantise
from workbench.features.histogram import entropy_bits, shares


def run_length_features(
    grey: np.ndarray, mask: np.ndarray | None, levels: Sequence[int] = (8, 32, 64)
) -> dict[str, float]:
    """Give 14 statistics at each number of levels, named like `run_length_32_long_runs`.

    Runs along the four angles are pooled. The non-uniformities are those of shares, not of counts,
    so that they do not grow with the sample's area.
    """
    return {
        f"run_length_{count}_{name}": float(value)
        for count in levels
        for name, value in _statistics(run_lengths(grey, mask, count)).items()
    }


def run_lengths(grey: np.ndarray, mask: np.ndarray | None, levels: int) -> np.ndarray:
    """Count runs at 0, 45, 90 and 135 degrees together, as [level, length - 1].

    A run ends at the mask's edge as it does at the picture's.
    """
    steps = quantise([grey], [mask], levels)[0]
    width, longest = steps.shape[1], max(grey.shape)
    counts = np.zeros(levels * longest)
    # In the flattened picture each direction is a stride, and the padding ends runs that wrap.
    for stride in (1, width + 1, width, width - 1):
        flat = np.pad(steps.ravel(), (0, -steps.size % stride + stride), constant_values=levels)
        line = flat.reshape(-1, stride).T.ravel()
        ends = np.flatnonzero(line[1:] != line[:-1])
        level = line[ends].astype(np.intp)
        cells = level * longest + np.diff(ends, prepend=-1) - 1
        counts += np.bincount(cells[level < levels], minlength=counts.size)
    return counts.reshape(levels, longest)


def _statistics(counts: np.ndarray) -> dict[str, float]:
    runs = shares(counts)
    by_level, by_length = runs.sum(axis=1), runs.sum(axis=0)
    level, length = np.arange(1.0, len(by_level) + 1), np.arange(1.0, len(by_length) + 1)
    low, high, short, long = level**-2, level**2, length**-2, length**2
    mean_level, mean_length = by_level @ level, by_length @ length
    return {
        "short_runs": by_length @ short,
        "long_runs": by_length @ long,
        "level_non_uniformity": by_level @ by_level,
        "length_non_uniformity": by_length @ by_length,
        "runs_per_pixel": 1 / max(mean_length, 1),
        "dark_runs": by_level @ low,
        "bright_runs": by_level @ high,
        "short_dark_runs": low @ runs @ short,
        "short_bright_runs": high @ runs @ short,
        "long_dark_runs": low @ runs @ long,
        "long_bright_runs": high @ runs @ long,
        "level_variance": by_level @ (level - mean_level) ** 2,
        "length_variance": by_length @ (length - mean_length) ** 2,
        "entropy": entropy_bits(runs),
    }
