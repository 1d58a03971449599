"""Refusing photos that no grade should rest on. The limits suit the 256 x 256 working picture."""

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

# Detail is what remains without sensor noise and the slow fall of light: in grey levels, and as a
# share of the mean level. The share tells an empty dark tray from a sample in too little light.
_LEAST_DETAIL = 4
_LEAST_DETAIL_SHARE = 0.03
_DARKEST_TRAY_LEVEL = 20

# Bands in cycles a pixel, two octaves apart. Power across a sharp edge falls by 18 dB between them,
# and by less in a texture. A Gaussian blur of sigma 1.5 pixels takes about 9 dB more.
_COARSE_BAND = (1 / 32, 1 / 16)
_FINE_BAND = (1 / 8, 1 / 4)
_NOISE_BAND = (0.4, 0.5)
_MOST_FALL_DB = 26
_DIRECTIONS = 8


def check_photo(rgb: np.ndarray) -> None:
    """Raise `RefusedError`, saying what to do, if it is too dark, glaring, empty or blurred."""
    grey = to_grey(rgb)
    level, detail = grey.mean(), _strongest_detail(grey)
    bare_tray = level > _DARKEST_TRAY_LEVEL and detail < _LEAST_DETAIL_SHARE * level
    if (grey >= _LEAST_BRIGHT_LEVEL).mean() < _LEAST_BRIGHT_SHARE and not bare_tray:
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
    on_sample = slice(None) if mask is None else mask
    return bool(
        white.mean() > _MOST_WHITE_FRAME_SHARE
        or white[on_sample].mean() > _MOST_WHITE_SAMPLE_SHARE
        or clipped[on_sample].mean() > _MOST_CLIPPED_SAMPLE_SHARE
    )


def _strongest_detail(grey: np.ndarray) -> float:
    """Give the contrast that a hundredth of the picture's middle reaches.

    The rim is left out, since a tray's own edge may show there.
    """
    small = cv2.pyrDown(grey.astype(np.float32))
    detail = cv2.absdiff(small, cv2.GaussianBlur(small, (0, 0), 3))
    return float(np.percentile(_middle(detail, 8), 99))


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
    down, across = np.meshgrid(
        np.fft.fftfreq(grey.shape[0]), np.fft.rfftfreq(grey.shape[1]), indexing="ij"
    )
    frequency = np.hypot(down, across)

    def mean_power(band: tuple[float, float]) -> np.ndarray:
        inside = (frequency >= band[0]) & (frequency < band[1])
        half_turns = np.arctan2(down[inside], across[inside]) / np.pi
        direction = np.rint(half_turns * _DIRECTIONS).astype(int) % _DIRECTIONS
        total = np.bincount(direction, power[inside], _DIRECTIONS)
        return total / np.maximum(np.bincount(direction, minlength=_DIRECTIONS), 1)

    coarse, noise = mean_power(_COARSE_BAND), mean_power(_NOISE_BAND).min()
    lacking = mean_power(_FINE_BAND) - noise < coarse * 10 ** (-_MOST_FALL_DB / 10)
    # Grain as fine as the pixels has a flat spectrum, like noise, and is no blur.
    return bool((lacking & (coarse > 2 * noise)).any())
