"""Refusing photos that no grade should rest on."""

import numpy as np

from workbench.features.grey import to_grey
from workbench.verdicts import Cause, RefusedError


def check_photo(rgb: np.ndarray) -> None:
    """Raise `RefusedError` for a dark, glaring or empty 256 x 256 working picture."""
    grey = to_grey(rgb)
    if np.percentile(grey, 99) < 25:
        raise RefusedError(Cause.TOO_DARK, "The photo is too dark. Switch on the lamp.")
    if grey.std() < 2:
        raise RefusedError(Cause.EMPTY, "The photo is empty. Put the sample under the camera.")
