"""Telling the sample from the tray or backdrop, and keeping the backdrop out of filters.

A backdrop is whatever is smooth, of one colour, and reaches the picture's rim. Brightness alone
would not do: a shadow on paper is as dark as a bean, and rice in shade as dark as its tray.
"""

import cv2
import numpy as np

from workbench.features.quantiles import median, quantile, quantiles

# The search runs on a square of this side, and the lengths below are in its pixels.
_SIDE_PX = 128
_RIM_PX = 6
_RIM = np.pad(np.zeros((_SIDE_PX - 2 * _RIM_PX,) * 2, bool), _RIM_PX, constant_values=True)
_RIM_AREA_PX = np.count_nonzero(_RIM)
_DISC = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (5, 5))

# "Smooth" is at most this share of the roughness of the picture's roughest tenth.
_SMOOTH_SHARE = 0.3
_LEAST_RIM_SHARE = 0.12
_LEAST_SAMPLE_SHARE = 0.01
# Colour differences in CIE Lab.
_SAME_COLOUR = 5.0
_SAME_TINT = 9.0
_OTHER_COLOUR = 20.0


def sample_mask(rgb: np.ndarray) -> np.ndarray | None:
    """Give (h, w) bool, True on the sample; None if it fills the frame or cannot be told.

    The mask is the sample's outline: small gaps between grains or leaves belong to the sample.
    """
    lightness, a, b = _small_lab(rgb)
    roughness = cv2.blur(cv2.absdiff(lightness, cv2.GaussianBlur(lightness, (5, 5), 0)), (5, 5))
    # The second figure finds the edge of a sample too small to make up a tenth of the picture.
    rough, roughest = quantiles(roughness[::2, ::2], 0.9, 0.99)
    smooth = roughness <= _SMOOTH_SHARE * max(rough, roughest / 2)
    seeds = smooth & _RIM
    if np.count_nonzero(seeds) < _LEAST_RIM_SHARE * _RIM_AREA_PX:
        return None

    lighter = lightness - median(lightness[seeds])
    tint = np.hypot(a - median(a[seeds]), b - median(b[seeds]))
    distance = np.hypot(lighter, tint)
    # Shade and uneven light change a backdrop's lightness, but leave its tint and smoothness.
    bare = (distance < _SAME_COLOUR) | (smooth & (tint < _SAME_TINT))
    sample = _enclosed_by(bare, seeds)
    if not sample.any():
        return None
    # The more the sample stands out, the more the backdrop may vary.
    bare |= distance < quantile(distance[sample], 0.25) / 4
    # Beside a clearly coloured sample, tint alone tells its hard shadow, which is not smooth.
    sample_tint = quantile(tint[sample], 0.75)
    if sample_tint > 1.5 * _SAME_TINT:
        bare |= (tint < 0.4 * sample_tint) & (lighter < _SAME_COLOUR)
    sample = _enclosed_by(bare, seeds)

    if not _stands_out(sample, seeds, distance, roughness):
        return None
    # Roughness spreads past the true outline.
    trimmed = cv2.erode(sample.view(np.uint8) * 255, np.ones((3, 3), np.uint8))
    return cv2.resize(trimmed, rgb.shape[1::-1]) > 127


def _stands_out(
    sample: np.ndarray, seeds: np.ndarray, distance: np.ndarray, roughness: np.ndarray
) -> bool:
    """Tell a sample on a backdrop from the rougher part of one that fills the frame."""
    share = np.count_nonzero(sample) / sample.size
    if share < _LEAST_SAMPLE_SHARE or np.count_nonzero(sample & _RIM) > share * _RIM_AREA_PX:
        return False
    contrast = median(distance[sample])
    return contrast > _OTHER_COLOUR or (
        contrast > _SAME_COLOUR
        and median(roughness[seeds]) < _SMOOTH_SHARE * median(roughness[sample])
    )


def _small_lab(rgb: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Give float32 L, a and b, less the outermost pixels, which cropping often spoils."""
    small = cv2.resize(rgb, (_SIDE_PX, _SIDE_PX), interpolation=cv2.INTER_AREA)
    small = cv2.copyMakeBorder(small[1:-1, 1:-1], 1, 1, 1, 1, cv2.BORDER_REFLECT_101)
    lab = cv2.cvtColor(small, cv2.COLOR_RGB2Lab, dst=small)
    softened = cv2.boxFilter(lab, cv2.CV_32F, (3, 3))
    return lab[..., 0] / np.float32(2.55), softened[..., 1], softened[..., 2]


def _enclosed_by(bare: np.ndarray, seeds: np.ndarray) -> np.ndarray:
    """Give what is left when the bare areas that reach a seed are taken away."""
    return _large_parts(_opened(~_parts_touching(_opened(bare), seeds)))


def _opened(area: np.ndarray) -> np.ndarray:
    opened = np.empty(area.shape, np.uint8)
    return cv2.morphologyEx(area.view(np.uint8), cv2.MORPH_OPEN, _DISC, opened).view(bool)


def _parts(area: np.ndarray) -> tuple[int, np.ndarray]:
    """Number the connected parts from 1; the count includes 0, which is everything else."""
    return cv2.connectedComponents(area.view(np.uint8), np.empty(area.shape, np.int32))


def _parts_touching(area: np.ndarray, seeds: np.ndarray) -> np.ndarray:
    count, labels = _parts(area)
    touches = np.zeros(count, bool)
    touches[labels[seeds]] = True
    touches[0] = False
    return touches.take(labels)


def _large_parts(area: np.ndarray) -> np.ndarray:
    """Drop crumbs: parts under a twentieth of the largest."""
    count, labels = _parts(area)
    if count <= 2:
        return area
    sizes = np.bincount(labels[area], minlength=count)
    return (20 * sizes > sizes.max()).take(labels)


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
