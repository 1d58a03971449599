"""The novelty features of a photo or a spectrum, which are the same for every recipe.

They tell whether a reading is like those a model learned from, or a copy of one of them.
"""

from math import log, sqrt

import numpy as np

from instruments.files.photos import resize
from instruments.readings import Floats, Pixels
from workbench.features.quantiles import quantile
from workbench.features.spectra import snv

_NARROW_BANDS = 128
_BROAD_BANDS = 32
_FINGERPRINT_PX = 32


def light(rgb: Pixels) -> Floats:
    """Give the log brightness, the red-to-blue cast and the green cast of the well-lit pixels.

    Those are the brightest fifth, less the top twentieth, where glints are.
    """
    import cv2

    pixels = resize(rgb, 64, 64).reshape(-1, 1, 3)
    order = pixels.sum(axis=2, dtype=np.uint16).argsort(axis=None, kind="stable")
    lit = pixels.take(order[int(0.8 * len(order)) : int(0.95 * len(order))], axis=0)
    red, green, blue = (log(level + 4) for level in cv2.mean(lit)[:3])
    return np.array([(red + green + blue) / 3, red - blue, green - (red + blue) / 2])


def grain(grey: Pixels) -> Floats:
    """Give the log of typical, strong and extreme contrast at five scales, free of brightness."""
    import cv2

    level: np.ndarray = grey / np.float32(quantile(grey[::4, ::4], 0.9) + 4)
    contrasts = []
    for _ in range(5):
        coarser = cv2.pyrDown(level)
        smooth = cv2.pyrUp(coarser, np.empty_like(level), level.shape[::-1])
        ranked = cv2.absdiff(level, smooth, dst=smooth).ravel()
        ranked.sort()
        contrasts += [ranked.item(int(share * len(ranked))) for share in (0.5, 0.9, 0.99)]
        level = coarser
    return np.log(np.array(contrasts) + 0.001)


def photo_fingerprint(rgb: Pixels) -> Floats:
    """Give a unit vector that survives resizing, compression and a change of exposure."""
    small = resize(rgb, _FINGERPRINT_PX, _FINGERPRINT_PX).sum(axis=2, dtype=float)
    # Second differences: the outline of a tray is the same in photos of different samples.
    steps = small[1:] - small[:-1]
    detail = (steps[:, 1:] - steps[:, :-1]).ravel()
    return detail / max(sqrt(detail.dot(detail)), 1e-9)


def spectrum_level(values: Floats) -> Floats:
    """Give the height and the depth of a spectrum, which its shape leaves out."""
    return np.array([values.mean(), values.std()])


def spectrum_shape(values: Floats) -> Floats:
    """Give the standardised spectrum in narrow bands, where a foreign peak shows."""
    return snv(band_means(values)[None])[0]


def spectrum_slopes(values: Floats) -> Floats:
    """Give the slopes between broad bands, where a drift shows that noise hides in narrow ones."""
    return np.diff(snv(band_means(values, _BROAD_BANDS)[None])[0])


def band_means(values: Floats, bands: int = _NARROW_BANDS) -> Floats:
    starts = np.unique(np.linspace(0, len(values), bands, endpoint=False).astype(int))
    return np.add.reduceat(values, starts) / np.diff(starts, append=len(values))
