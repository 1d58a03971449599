"""Altered copies of a training photo, as in the tea-glcm method."""

from functools import lru_cache

import cv2
import numpy as np

MaskedPhoto = tuple[np.ndarray, np.ndarray | None]

# On a scale where white is 1.
_NOISE_VARIANCE = 0.01
_STRETCHED_FROM = (0.1, 0.9)
_STRETCH = np.rint(np.interp(np.arange(256) / 255, _STRETCHED_FROM, (0, 255))).astype(np.uint8)
_CLOCKWISE_DEG = (5, 10, 15)


def augmentations(rgb: np.ndarray, mask: np.ndarray | None, seed: int) -> list[MaskedPhoto]:
    """Give six copies of the same size: mirrored, noisy, with more contrast, and three turned."""
    noise = np.random.default_rng(seed).standard_normal(rgb.shape, np.float32)
    noise *= 255 * _NOISE_VARIANCE**0.5
    return [
        (cv2.flip(rgb, 1), None if mask is None else mask[:, ::-1].copy()),
        (cv2.add(rgb, noise, dtype=cv2.CV_8U), mask),
        (cv2.LUT(rgb, _STRETCH), mask),
        *(_turned(rgb, mask, degrees) for degrees in _CLOCKWISE_DEG),
    ]


def _turned(rgb: np.ndarray, mask: np.ndarray | None, clockwise_deg: float) -> MaskedPhoto:
    size = rgb.shape[1], rgb.shape[0]
    matrix = _turn(*size, clockwise_deg)

    def warp(image: np.ndarray, interpolation: int) -> np.ndarray:
        turned = np.empty_like(image)
        return cv2.warpAffine(image, matrix, size, turned, interpolation, cv2.BORDER_REPLICATE)

    turned_mask = None if mask is None else warp(mask.view(np.uint8), cv2.INTER_NEAREST).view(bool)
    return warp(rgb, cv2.INTER_LINEAR), turned_mask


@lru_cache(maxsize=12)
def _turn(width: int, height: int, clockwise_deg: float) -> np.ndarray:
    """Turn about the middle, enlarged just enough that no corner comes from outside the picture."""
    angle = np.radians(clockwise_deg)
    zoom = np.cos(angle) + np.sin(angle) * max(height / width, width / height)
    return cv2.getRotationMatrix2D(((width - 1) / 2, (height - 1) / 2), -clockwise_deg, zoom)
