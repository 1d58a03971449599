"""Telling the sample from the tray or backdrop, and keeping the backdrop out of filters."""

import cv2
import numpy as np


def sample_mask(rgb: np.ndarray) -> np.ndarray | None:
    """Give (h, w) bool, True on the sample; None if it fills the frame or cannot be told."""
    grey = cv2.GaussianBlur(cv2.cvtColor(rgb, cv2.COLOR_RGB2GRAY), (0, 0), 3)
    bright = cv2.threshold(grey, 0, 1, cv2.THRESH_OTSU)[1] > 0
    rim = np.concatenate([bright[0], bright[-1], bright[:, 0], bright[:, -1]]).mean()
    if 0.2 < rim < 0.8 or not bright.any():
        return None
    return bright if rim < 0.5 else ~bright


def without_backdrop(image: np.ndarray, mask: np.ndarray | None) -> np.ndarray:
    """Paint the backdrop in the sample's mean colour, so that a filter finds no outline."""
    if mask is None:
        return image
    on_sample = mask.view(np.uint8)
    painted = np.empty_like(image)
    painted[:] = np.rint(cv2.mean(image, on_sample)[: image.size // mask.size])
    return cv2.copyTo(image, on_sample, painted)


def interior(mask: np.ndarray | None, margin_px: int) -> np.ndarray | None:
    """Take a margin off the mask, unless the sample is so thin that little would be left."""
    if mask is None:
        return None
    inner = cv2.erode(mask.view(np.uint8), np.ones((2 * margin_px + 1,) * 2, np.uint8)).view(bool)
    return inner if 4 * np.count_nonzero(inner) >= np.count_nonzero(mask) else mask
