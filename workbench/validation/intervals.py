"""The 95 % interval of a macro recall."""

import numpy as np

from instruments.readings import Floats, Indices

_Z = 1.959964
_RESAMPLES = 1000
# A run with few errors cannot show that a group's samples err together, yet they usually do.
_LEAST_CORRELATION = 0.1


def macro_recall_interval(
    truth: Indices, guesses: Indices, groups: Indices, samples: Indices
) -> tuple[float, float]:
    """Return the outer ends of two intervals. All arguments have one entry an answer.

    The bootstrap sees how groups differ, but finds no spread in a class without errors. Wilson's
    intervals see how few samples a class has.
    """
    correct = truth == guesses
    class_of = np.unique(truth, return_inverse=True)[1]
    group_of = np.unique(groups, return_inverse=True)[1]
    recalls = np.bincount(class_of, correct) / np.bincount(class_of)
    _, first, sample_of = np.unique(samples, return_index=True, return_inverse=True)
    right_share = np.bincount(sample_of, correct) / np.bincount(sample_of)
    sizes = _effective_sizes(right_share, class_of[first], group_of[first])
    below, above = _wilson_margins(recalls, sizes)
    margin = _bootstrap_margin(correct, class_of, group_of)
    centre = float(recalls.mean())
    return max(centre - max(below, margin), 0.0), min(centre + max(above, margin), 1.0)


def _wilson_margins(recalls: Floats, sizes: Floats) -> tuple[float, float]:
    """Join the classes' Wilson intervals in quadrature (Zou and Donner's MOVER)."""
    shrinkage = 1 + _Z**2 / sizes
    centres = (recalls + _Z**2 / (2 * sizes)) / shrinkage
    halves = _Z * np.sqrt(recalls * (1 - recalls) / sizes + (_Z / (2 * sizes)) ** 2) / shrinkage
    below, above = recalls - (centres - halves), centres + halves - recalls
    return float(np.linalg.norm(below)) / len(sizes), float(np.linalg.norm(above)) / len(sizes)


def _effective_sizes(right_share: Floats, class_of: Indices, group_of: Indices) -> Floats:
    """Divide each class's number of samples by Kish's design effect."""
    sizes = np.bincount(class_of)
    residuals = right_share - (np.bincount(class_of, right_share) / sizes)[class_of]
    cell_of = np.unique(group_of * len(sizes) + class_of, return_inverse=True)[1]
    mates = np.bincount(cell_of)[cell_of] - 1
    covariation = residuals @ (np.bincount(cell_of, residuals)[cell_of] - residuals)
    greatest = mates @ residuals**2
    correlation = np.clip(covariation / greatest if greatest else 0, _LEAST_CORRELATION, 1)
    return sizes / (1 + correlation * np.bincount(class_of, mates) / sizes)


def _bootstrap_margin(correct: np.ndarray, class_of: Indices, group_of: Indices) -> float:
    """Resample whole groups by the Bayesian bootstrap, in which no class ever drops out.

    Few groups understate their own spread, so the margin is that of Student's t.
    """
    from scipy import stats

    count = int(group_of.max()) + 1
    tried, found = np.zeros((2, count, class_of.max() + 1))
    np.add.at(tried, (group_of, class_of), 1)
    np.add.at(found, (group_of, class_of), correct)
    weights = np.random.default_rng(0).standard_exponential((_RESAMPLES, count), dtype=np.float32)
    resampled = ((weights @ found) / (weights @ tried)).mean(axis=1)
    freedom = max(count - 1, 1)
    return float(stats.t.ppf(0.975, freedom) * resampled.std() * np.sqrt((count + 1) / freedom))
