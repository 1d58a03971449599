"""Altered copies of a training photo, as in the tea-glcm method."""

import cv2
import numpy as np

MaskedPhoto = tuple[np.ndarray, np.ndarray | None]

# On a scale where white is 1.
_NOISE_VARIANCE = 0.01
_STRETCHED_FROM = (0.1, 0.9)
_CLOCKWISE_DEG = (5, 10, 15)


def augmentations(rgb: np.ndarray, mask: np.ndarray | None, seed: int) -> list[MaskedPhoto]:
    """Give six copies of the same size: mirrored, noisy, with more contrast, and three turned."""
    noise = np.random.default_rng(seed).standard_normal(rgb.shape, np.float32)
    noisy = np.rint(rgb + noise * (255 * _NOISE_VARIANCE**0.5)).clip(0, 255).astype(np.uint8)
    stretch = np.rint(np.interp(np.arange(256) / 255, _STRETCHED_FROM, (0, 255))).astype(np.uint8)
    return [
        (cv2.flip(rgb, 1), None if mask is None else mask[:, ::-1].copy()),
        (noisy, mask),
        (cv2.LUT(rgb, stretch), mask),
        *(_turned(rgb, mask, degrees) for degrees in _CLOCKWISE_DEG),
    ]


def _turned(rgb: np.ndarray, mask: np.ndarray | None, clockwise_deg: float) -> MaskedPhoto:
    """Turn about the middle, enlarged just enough that no corner comes from outside the picture."""
    height, width = rgb.shape[:2]
    angle = np.radians(clockwise_deg)
    zoom = np.cos(angle) + np.sin(angle) * max(height / width, width / height)
    matrix = cv2.getRotationMatrix2D(((width - 1) / 2, (height - 1) / 2), -clockwise_deg, zoom)

    def warp(image: np.ndarray, interpolation: int) -> np.ndarray:
        return cv2.warpAffine(
            image, matrix, (width, height), flags=interpolation, borderMode=cv2.BORDER_REPLICATE
        )

    turned_mask = None if mask is None else warp(mask.view(np.uint8), cv2.INTER_NEAREST) > 0
    return warp(rgb, cv2.INTER_LINEAR), turned_mask
