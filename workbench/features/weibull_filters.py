"""Gaussian derivative filters steered to any direction (Freeman and Adelson, 1991)."""

from collections.abc import Sequence
from functools import cache
from math import ceil, comb

import cv2
import numpy as np
from numpy.polynomial.hermite_e import HermiteE
from numpy.typing import NDArray

# Beyond this the third derivative, the widest, is under 0.04 % of its peak.
_RADIUS_SIGMAS = 5


def basis_responses(
    grey: NDArray[np.uint8],
    mask: NDArray[np.bool_] | None,
    orders: Sequence[int],
    sigma_px: float,
    stride: int = 1,
) -> list[NDArray[np.float32]]:
    """Give, for each order n, the (n + 1, pixels) responses that `steering_weights` combines.

    Row k is the derivative taken k times down the image and n - k times across it, at every
    `stride`-th row and column that `mask` keeps. Borders are mirrored.
    """
    image = grey.astype(np.float32)
    kept = None if mask is None else np.flatnonzero(mask[::stride, ::stride])
    down = [
        _correlate(image, _kernel(k, sigma_px)[:, None])[::stride] for k in range(max(orders) + 1)
    ]

    bases = []
    for order in orders:
        basis = np.empty((order + 1, *down[0].shape), np.float32)
        for k, plane in enumerate(basis):
            _correlate(down[k], _kernel(order - k, sigma_px)[None, :], out=plane)
        pixels = basis[:, :, ::stride].reshape(order + 1, -1)
        bases.append(pixels if kept is None else pixels.take(kept, axis=1))
    return bases


def steering_weights(order: int, directions_deg: NDArray[np.float64]) -> NDArray[np.float32]:
    """Give the (directions, order + 1) terms of (cos t d/dx + sin t d/dy) ** order.

    Directions run anticlockwise from the image's right, as the photo is seen.
    """
    angles = np.radians(directions_deg)
    right, down = np.cos(angles), -np.sin(angles)
    terms = [comb(order, k) * right ** (order - k) * down**k for k in range(order + 1)]
    return np.stack(terms, axis=1).astype(np.float32)


def _correlate(
    image: NDArray[np.float32], kernel: NDArray[np.float32], out: NDArray[np.float32] | None = None
) -> NDArray[np.float32]:
    return np.asarray(cv2.filter2D(image, -1, kernel, out, borderType=cv2.BORDER_REFLECT))


@cache
def _kernel(order: int, sigma_px: float) -> NDArray[np.float32]:
    radius = ceil(_RADIUS_SIGMAS * sigma_px)
    offsets = np.arange(-radius, radius + 1) / sigma_px
    gaussian = np.exp(-(offsets**2) / 2)
    gaussian /= gaussian.sum()
    kernel = HermiteE.basis(order)(offsets) * gaussian / sigma_px**order
    if order:
        # Cutting the tails leaves a small sum, which would give a flat area a response.
        kernel -= kernel.sum() * gaussian
    return kernel.astype(np.float32)
