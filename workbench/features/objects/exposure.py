"""Refusing photos that are too dark or too bright to measure."""

import numpy as np

from instruments.readings import Pixels
from workbench.verdicts import Cause, RefusedError

_SAMPLED_SIDE_PX = 400
_LEAST_BRIGHT_LEVEL = 52
_LEAST_BRIGHT_SHARE = 0.0005  # a few grains on black
_CLIPPED_LEVEL = 254
_MOST_CLIPPED_SHARE = 0.2


def require_light(pixels: Pixels) -> None:
    """Refuse a photo (height, width, 3) in which nothing reaches a fifth of the range."""
    step = max(1, max(pixels.shape[:2]) // _SAMPLED_SIDE_PX)
    if np.mean(pixels[::step, ::step] >= _LEAST_BRIGHT_LEVEL) < _LEAST_BRIGHT_SHARE:
        raise RefusedError(
            Cause.TOO_DARK,
            "The photo is too dark. Uncap the lens, turn up the lamp or lengthen the exposure.",
        )


def is_clipped(rgb: Pixels) -> bool:
    """Whether so many of these pixels (n, 3) are burnt out that their colour is lost."""
    return bool(np.mean((rgb >= _CLIPPED_LEVEL).any(axis=1)) > _MOST_CLIPPED_SHARE)


def require_contrast(pixels: Pixels) -> None:
    """Refuse a photo of burnt-out grains if its backdrop is too: they fade into each other."""
    if np.mean((pixels[::8, ::8] >= _CLIPPED_LEVEL).all(axis=2)) > _MOST_CLIPPED_SHARE:
        raise RefusedError(
            Cause.GLARE, "The photo is overexposed. Dim the lamp, or shorten the exposure."
        )


def require_unclipped(rgb: Pixels) -> None:
    """Refuse a leaf whose pixels (n, 3) are burnt out: it has lost its colour and its stalk."""
    if is_clipped(rgb):
        raise RefusedError(
            Cause.GLARE, "The leaf is overexposed. Dim the lamp, or shorten the exposure."
        )
