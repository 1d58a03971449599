"""Refusing photos that no grade should rest on.

The limits suit a picture shrunk to 256 x 256. A smaller one must not be enlarged, which is a blur.
"""

from collections.abc import Callable
from functools import lru_cache
from math import log2

import cv2
import numpy as np

from workbench.features.backdrop import sample_mask
from workbench.features.grey import to_grey
from workbench.features.quantiles import median, quantile
from workbench.verdicts import Cause, RefusedError

# A picture needs a few pixels at a fifth of the range; they may be a small sample on a black tray.
_LEAST_BRIGHT_LEVEL = 52
_LEAST_BRIGHT_SHARE = 0.005

# A white tray may clip in places without harm, and a sample may glint.
_WHITE_LEVEL = 250
_MOST_WHITE_FRAME_SHARE = 0.4
_MOST_WHITE_SAMPLE_SHARE = 0.03
_MOST_CLIPPED_SAMPLE_SHARE = 0.2
_MOST_HOT_SPOT_SHARE = 0.15
# Around a cut-out the white begins at once; on a burnt-out tray the shadows fade into it.
_NEAR_WHITE_LEVEL = 235
_MOST_FADING_OUTLINE_SHARE = 0.05

# Detail is what remains without sensor noise and the slow fall of light: in grey levels, and as a
# share of the mean level. The share tells an empty dark tray from a sample in too little light.
_LEAST_DETAIL = 4
_LEAST_DETAIL_SHARE = 0.03
_DARKEST_TRAY_LEVEL = 20
# Grain as fine as the pixels is a powder, if it is well above a sensor's noise in grey levels.
_LEAST_GRAIN = 4
# A leaf is poor in blue, as trays are not. Where it fills the frame, less detail will do.
_MOST_LEAF_BLUE_SHARE = 0.7
_LEAF_DETAIL_WEIGHT = 3

# Bands in cycles a pixel, two octaves apart. Power across a sharp edge falls by 18 dB between them,
# and by less in a texture. A Gaussian blur of sigma 1.5 pixels takes about 9 dB more.
_COARSE_BAND = (1 / 32, 1 / 16)
_FINE_BAND = (1 / 8, 1 / 4)
_NOISE_BAND = (0.4, 0.5)
_MOST_FALL_DB = 26
# A small picture has few frequencies in a band, so their mean scatters more.
_FULL_SIDE_PX = 256
_SCATTER_DB_PER_HALVING = 4
_DIRECTIONS = 8
# Along veins or stripes there is no detail at any scale, and so none to lose.
_LEAST_DIRECTION_SHARE = 0.02

MaskFinder = Callable[[np.ndarray], np.ndarray | None]


def check_photo(rgb: np.ndarray, find_mask: MaskFinder = sample_mask) -> None:
    """Raise `RefusedError`, saying what to do, if it is too dark, glaring, empty or blurred.

    A caller that needs the sample's mask too can pass a `find_mask` that keeps it.
    """
    grey = to_grey(rgb).astype(np.float32)
    level, detail = cv2.mean(grey)[0], _strongest_detail(grey)
    red, green, blue, _ = cv2.mean(rgb)
    if blue < _MOST_LEAF_BLUE_SHARE * max(red, green):
        detail *= _LEAF_DETAIL_WEIGHT
    bare_tray = level > _DARKEST_TRAY_LEVEL and detail < _LEAST_DETAIL_SHARE * level
    unlit = _within(rgb, 0, _LEAST_BRIGHT_LEVEL - 1)
    if 1 - _share(unlit) < _LEAST_BRIGHT_SHARE and not bare_tray:
        raise RefusedError(
            Cause.TOO_DARK,
            "The photo is too dark. Check that the sample is under the camera, "
            "then turn up the lamp or lengthen the exposure.",
        )
    if _glares(rgb, find_mask):
        raise RefusedError(
            Cause.GLARE,
            "The photo has glare. Dim the lamp, shorten the exposure or move the light aside.",
        )
    if bare_tray or detail < _LEAST_DETAIL:
        raise RefusedError(
            Cause.EMPTY, "The photo shows no sample. Put it under the camera and check the focus."
        )
    if _is_blurred(grey - level):
        raise RefusedError(
            Cause.BLURRED, "The photo is blurred. Focus the camera and keep the sample still."
        )


def _within(rgb: np.ndarray, lowest: int, highest: int) -> np.ndarray:
    """Give (h, w) uint8, 255 where all three channels lie in the range and 0 elsewhere."""
    return cv2.inRange(rgb, (lowest,) * 3, (highest,) * 3, np.empty(rgb.shape[:2], np.uint8))


def _share(area: np.ndarray, among: np.ndarray | None = None) -> float:
    """Give the share of the picture, or of the pixels `among`, that a `_within` area covers."""
    return cv2.mean(area, None if among is None else among.view(np.uint8))[0] / 255


def _glares(rgb: np.ndarray, find_mask: MaskFinder) -> bool:
    white, clipped = _within(rgb, _WHITE_LEVEL, 255), ~_within(rgb, 0, 253)
    white_share = _share(white)
    if not (white_share or _share(clipped)):
        return False
    # A hot spot can wipe out a sample and merge with a white tray; the rim tells them apart.
    if _share(_middle(white, 4)) - white_share > _MOST_HOT_SPOT_SHARE:
        return True
    mask = find_mask(rgb)
    if mask is not None and white_share > _MOST_WHITE_FRAME_SHARE:
        # White between the grains of a cut-out is backdrop too.
        inner = _eroded(rgb.min(axis=2) < _NEAR_WHITE_LEVEL)
        return _fades_into_white(rgb, inner) or _share(clipped, inner) > _MOST_CLIPPED_SAMPLE_SHARE
    return (
        _share(white, mask) > _MOST_WHITE_SAMPLE_SHARE
        or _share(clipped, mask) > _MOST_CLIPPED_SAMPLE_SHARE
    )


def _fades_into_white(rgb: np.ndarray, inner: np.ndarray) -> bool:
    """Whether the sample, just inside its outline, is often nearer to white than to itself."""
    if not inner.any():
        return True
    outline = inner & ~_eroded(inner)
    half_white = (median(rgb[inner].min(axis=1)) + 255) / 2
    return bool(
        (rgb[outline].min(axis=1) > half_white).sum() > _MOST_FADING_OUTLINE_SHARE * outline.sum()
    )


def _eroded(area: np.ndarray) -> np.ndarray:
    return cv2.erode(area.view(np.uint8), np.ones((3, 3), np.uint8)).view(bool)


def _strongest_detail(grey: np.ndarray) -> float:
    """Give the contrast that a hundredth of the picture's middle reaches.

    The rim is left out, since a tray's own edge may show there.
    """
    small = cv2.pyrDown(grey)
    contrast = quantile(abs(_detail(small)), 0.99)
    grain = cv2.meanStdDev(_detail(grey))[1].item()
    return max(contrast, 2 * grain) if grain > _LEAST_GRAIN else contrast


def _detail(grey: np.ndarray) -> np.ndarray:
    return _middle(grey, 8) - _middle(cv2.GaussianBlur(grey, (0, 0), 3, np.empty_like(grey)), 8)


def _middle(plane: np.ndarray, rim_divisor: int) -> np.ndarray:
    top, left = (side // rim_divisor for side in plane.shape)
    return plane[top : -top or None, left : -left or None]


def _is_blurred(centred: np.ndarray) -> bool:
    """Look for too little fine detail beside the coarse, in any direction: motion blurs only one.

    A ratio of powers ignores exposure and contrast. Sensor noise is taken off the fine power.
    """
    spectrum = np.fft.fft(np.fft.rfft(centred * _fade(centred.shape)), axis=0)
    positions, sectors, sizes = _sectors(centred.shape)
    totals = np.bincount(sectors, abs(spectrum.take(positions)) ** 2, len(sizes))
    coarse, fine, finest = (totals / sizes).reshape(-1, _DIRECTIONS).tolist()
    noise = min(finest)
    scatter = 10 ** (_SCATTER_DB_PER_HALVING * log2(_FULL_SIDE_PX / min(centred.shape)) / 10)
    least_share = 10 ** (-_MOST_FALL_DB / 10) / scatter
    # Grain as fine as the pixels has a flat spectrum, like noise, and is no blur.
    telling = max(2 * scatter * noise, _LEAST_DIRECTION_SHARE * max(coarse))
    return any(
        power > telling and detail - noise < power * least_share
        for power, detail in zip(coarse, fine, strict=True)
    )


@lru_cache(maxsize=4)
def _fade(shape: tuple[int, int]) -> np.ndarray:
    """Give weights that fade the rim, so that the picture's borders do not count as sharp edges."""
    return np.outer(*(np.minimum(4 * np.hanning(side), 1) for side in shape))


@lru_cache(maxsize=4)
def _sectors(shape: tuple[int, int]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Cut the three bands of a picture's real FFT by direction.

    Give the flat positions that lie in a sector, the sector of each, and each sector's size.
    """
    down, across = np.meshgrid(np.fft.fftfreq(shape[0]), np.fft.rfftfreq(shape[1]), indexing="ij")
    frequency = np.hypot(down, across).ravel()
    direction = np.rint(np.arctan2(down, across).ravel() / np.pi * _DIRECTIONS) % _DIRECTIONS
    inside = np.array(
        [
            (frequency >= low) & (frequency < high) & (direction == each)
            for low, high in (_COARSE_BAND, _FINE_BAND, _NOISE_BAND)
            for each in range(_DIRECTIONS)
        ]
    )
    sectors, positions = np.nonzero(inside)
    return positions, sectors, np.maximum(inside.sum(axis=1), 1)
