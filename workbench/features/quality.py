"""Refusing photos that no grade should rest on.

The limits suit a picture shrunk to 256 x 256. A smaller one must not be enlarged, which is a blur.
"""

from functools import lru_cache

import cv2
import numpy as np

from workbench.features.backdrop import sample_mask
from workbench.features.grey import to_grey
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


def check_photo(rgb: np.ndarray) -> None:
    """Raise `RefusedError`, saying what to do, if it is too dark, glaring, empty or blurred."""
    grey = to_grey(rgb)
    level, detail = grey.mean(), _strongest_detail(grey)
    red, green, blue, _ = cv2.mean(rgb)
    if blue < _MOST_LEAF_BLUE_SHARE * max(red, green):
        detail *= _LEAF_DETAIL_WEIGHT
    bare_tray = level > _DARKEST_TRAY_LEVEL and detail < _LEAST_DETAIL_SHARE * level
    unlit = cv2.inRange(rgb, np.zeros(3, int), np.full(3, _LEAST_BRIGHT_LEVEL - 1)) > 0
    if 1 - unlit.mean() < _LEAST_BRIGHT_SHARE and not bare_tray:
        raise RefusedError(
            Cause.TOO_DARK,
            "The photo is too dark. Check that the sample is under the camera, "
            "then turn up the lamp or lengthen the exposure.",
        )
    if _glares(rgb):
        raise RefusedError(
            Cause.GLARE,
            "The photo has glare. Dim the lamp, shorten the exposure or move the light aside.",
        )
    if bare_tray or detail < _LEAST_DETAIL:
        raise RefusedError(
            Cause.EMPTY, "The photo shows no sample. Put it under the camera and check the focus."
        )
    if _is_blurred(grey):
        raise RefusedError(
            Cause.BLURRED, "The photo is blurred. Focus the camera and keep the sample still."
        )


def _glares(rgb: np.ndarray) -> bool:
    white = cv2.inRange(rgb, np.full(3, _WHITE_LEVEL), np.full(3, 255)) > 0
    clipped = cv2.inRange(rgb, np.zeros(3, int), np.full(3, 253)) == 0
    if not (white | clipped).any():
        return False
    # A hot spot can wipe out a sample and merge with a white tray; the rim tells them apart.
    if _middle(white, 4).mean() - white.mean() > _MOST_HOT_SPOT_SHARE:
        return True
    mask = sample_mask(rgb)
    if mask is not None and white.mean() > _MOST_WHITE_FRAME_SHARE:
        # White between the grains of a cut-out is backdrop too.
        inner = _eroded(rgb.min(axis=2) < _NEAR_WHITE_LEVEL)
        return bool(
            _fades_into_white(rgb, inner) or clipped[inner].mean() > _MOST_CLIPPED_SAMPLE_SHARE
        )
    on_sample = slice(None) if mask is None else mask
    return bool(
        white[on_sample].mean() > _MOST_WHITE_SAMPLE_SHARE
        or clipped[on_sample].mean() > _MOST_CLIPPED_SAMPLE_SHARE
    )


def _fades_into_white(rgb: np.ndarray, inner: np.ndarray) -> bool:
    """Whether the sample, just inside its outline, is often nearer to white than to itself."""
    if not inner.any():
        return True
    outline = inner & ~_eroded(inner)
    half_white = (np.median(rgb[inner].min(axis=1)) + 255) / 2
    return bool(
        (rgb[outline].min(axis=1) > half_white).sum() > _MOST_FADING_OUTLINE_SHARE * outline.sum()
    )


def _eroded(area: np.ndarray) -> np.ndarray:
    return cv2.erode(area.view(np.uint8), np.ones((3, 3), np.uint8)).view(bool)


def _strongest_detail(grey: np.ndarray) -> float:
    """Give the contrast that a hundredth of the picture's middle reaches.

    The rim is left out, since a tray's own edge may show there.
    """
    small = cv2.pyrDown(grey.astype(np.float32))
    detail = cv2.absdiff(small, cv2.GaussianBlur(small, (0, 0), 3))
    grain = _middle(grey - cv2.GaussianBlur(grey.astype(np.float32), (0, 0), 3), 8).std()
    contrast = np.percentile(_middle(detail, 8), 99)
    return float(max(contrast, 2 * grain) if grain > _LEAST_GRAIN else contrast)


def _middle(plane: np.ndarray, rim_divisor: int) -> np.ndarray:
    top, left = (side // rim_divisor for side in plane.shape)
    return plane[top : -top or None, left : -left or None]


def _is_blurred(grey: np.ndarray) -> bool:
    """Look for too little fine detail beside the coarse, in any direction: motion blurs only one.

    A ratio of powers ignores exposure and contrast. Sensor noise is taken off the fine power.
    """
    # Fading the rim keeps the picture's borders from counting as sharp edges.
    fade = np.outer(*(np.minimum(4 * np.hanning(side), 1) for side in grey.shape))
    power = abs(np.fft.rfft2((grey - grey.mean()) * fade)) ** 2

    def mean_power(band: tuple[float, float]) -> np.ndarray:
        inside, direction = _directions_in(band, grey.shape)
        total = np.bincount(direction, power.take(inside), _DIRECTIONS)
        return total / np.maximum(np.bincount(direction, minlength=_DIRECTIONS), 1)

    coarse, noise = mean_power(_COARSE_BAND), mean_power(_NOISE_BAND).min()
    scatter = 10 ** (_SCATTER_DB_PER_HALVING * np.log2(_FULL_SIDE_PX / min(grey.shape)) / 10)
    lacking = mean_power(_FINE_BAND) - noise < coarse * 10 ** (-_MOST_FALL_DB / 10) / scatter
    # Grain as fine as the pixels has a flat spectrum, like noise, and is no blur.
    telling = coarse > max(2 * scatter * noise, _LEAST_DIRECTION_SHARE * coarse.max())
    return bool((lacking & telling).any())


@lru_cache(maxsize=12)
def _directions_in(
    band: tuple[float, float], shape: tuple[int, int]
) -> tuple[np.ndarray, np.ndarray]:
    """Give the flat positions of a band in a picture's real FFT, and each one's direction."""
    down, across = np.meshgrid(np.fft.fftfreq(shape[0]), np.fft.rfftfreq(shape[1]), indexing="ij")
    frequency = np.hypot(down, across)
    inside = (frequency >= band[0]) & (frequency < band[1])
    half_turns = np.arctan2(down[inside], across[inside]) / np.pi
    return np.flatnonzero(inside), np.rint(half_turns * _DIRECTIONS).astype(int) % _DIRECTIONS
