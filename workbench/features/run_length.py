"""Grey-level run-length statistics (Galloway 1975; Chu et al. 1990; Dasarathy and Holder 1991)."""

from collections.abc import Iterator, Sequence

import numpy as np

from workbench.features.grey import quantise
from workbench.features.histogram import entropy_bits, shares, without_each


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
    longest = max(grey.shape)
    counts = np.zeros(levels * longest)
    for line in _lines(steps, levels):
        ends = np.flatnonzero(line[1:] != line[:-1])
        level = line[ends].astype(np.intp)
        cells = level * longest + np.diff(ends, prepend=-1) - 1
        counts += np.bincount(cells[level < levels], minlength=counts.size)
    return counts.reshape(levels, longest)


def run_lengths_without(
    grey: np.ndarray, mask: np.ndarray | None, cells: np.ndarray, levels: Sequence[int]
) -> np.ndarray:
    """Give `run_length_features` without the runs centred in each cell, and last with all."""
    blocks, cell_lines = [], list(_lines(np.pad(cells, ((0, 1), (1, 1))), 0))
    for count in levels:
        steps, runs = quantise([grey], [mask], count)[0], []
        for line, cell_line in zip(_lines(steps, count), cell_lines, strict=True):
            ends = np.flatnonzero(line[1:] != line[:-1])
            lengths = np.diff(ends, prepend=-1)
            runs.append(np.array([line[ends], lengths, cell_line[ends - lengths // 2]]))
        level, length, cell = np.hstack([each[:, each[0] < count] for each in runs])
        shape = cells.max() + 1, count, length.max()
        codes = np.ravel_multi_index((cell, level, length - 1), shape)
        counts = np.bincount(codes, minlength=np.prod(shape)).reshape(shape)
        blocks.append([list(_statistics(each).values()) for each in without_each(counts)])
    return np.hstack(blocks)


def _lines(framed: np.ndarray, padding: int) -> Iterator[np.ndarray]:
    """Yield a picture from `quantise` as one line along each of the four angles."""
    width = framed.shape[1]
    # In the flattened picture each direction is a stride, and the padding ends runs that wrap.
    for stride in (1, width + 1, width, width - 1):
        flat = np.pad(framed.ravel(), (0, -framed.size % stride + stride), constant_values=padding)
        yield flat.reshape(-1, stride).T.ravel()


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
