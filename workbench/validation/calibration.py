"""Turning a classifier's scores into probabilities."""

import numpy as np

from instruments.readings import Floats, Indices


def probabilities(scores: Floats, temperature: float = 1.0) -> Floats:
    """Apply softmax to (samples, classes). A score of minus infinity gives zero."""
    odds = np.exp((scores - scores.max(axis=-1, keepdims=True)) / temperature)
    return odds / odds.sum(axis=-1, keepdims=True)


def fit_temperature(scores: Floats, truth: Indices, samples: int) -> float:
    """Find the temperature at which held-out scores give the truest probabilities.

    One number for all classes cannot change a best guess, and is sound on few samples. The loss
    is Brier's, which one wild answer cannot sway. As in Platt's scaling, the targets stop short
    of 1 by what `samples` can vouch for.
    """
    classes = scores.shape[1]
    doubt = 1 / (samples + 2)
    targets = np.where(np.eye(classes, dtype=bool)[truth], 1 - doubt, doubt / max(classes - 1, 1))
    temperatures = np.geomspace(1e-3, 1e3, 145)
    losses = [((probabilities(scores, each) - targets) ** 2).sum() for each in temperatures]
    return float(temperatures[np.argmin(losses)])
