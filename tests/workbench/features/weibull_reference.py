"""The Weibull texture computed plainly with SciPy, to check and time ours against."""

from math import comb

import numpy as np
from scipy import ndimage, stats


def scipy_response(grey, order, sigma_px, direction_deg):
    """Give the (h, w) Gaussian derivative along a direction anticlockwise from the right."""
    upright = grey[::-1].astype(float)
    angle = np.radians(direction_deg)
    return sum(
        comb(order, up)
        * np.sin(angle) ** up
        * np.cos(angle) ** (order - up)
        * ndimage.gaussian_filter(upright, sigma_px, (up, order - up), truncate=8)
        for up in range(order + 1)
    )[::-1]


def scipy_fit(responses):
    """Give beta and lambda."""
    shape, _, scale = stats.gennorm.fit(responses[np.abs(responses) >= 0.001], floc=0)
    return scale / shape ** (1 / shape), shape
