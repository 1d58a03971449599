"""Colour wavelet signatures: db4 detail energies and covariances between channels."""

from itertools import combinations

import cv2
import numpy as np
import pywt

from workbench.features.backdrop import interior, without_backdrop

# Five halvings take the 256-pixel working picture to 8 x 8, where the rice paper stops.
_SCALES = 5
_DETAILS = ("horizontal", "vertical", "diagonal")
_EDGE_PX = 4


def colour_wavelet_features(rgb: np.ndarray, mask: np.ndarray | None) -> dict[str, float]:
    """Give 18 values for each of five scales in HSI and in CIE Lab: 180 in all.

    For each detail there are three mean squares, named like `db4_lab_2_vertical_energy_a`, and
    three mean products of two channels, named like `db4_hsi_1_diagonal_covariance_hs`.
    """
    unit = without_backdrop(rgb, mask).astype(np.float32) / 255
    counted = interior(mask, _EDGE_PX)
    weight = np.ones(rgb.shape[:2], np.float32) if counted is None else counted.astype(np.float32)
    lab = np.array(cv2.split(cv2.cvtColor(unit, cv2.COLOR_RGB2Lab)))
    return _signatures("hsi", to_hsi(unit), weight) | _signatures("lab", lab, weight)


def to_hsi(unit_rgb: np.ndarray) -> np.ndarray:
    """Turn (h, w, 3) RGB in 0..1 into (3, h, w) hue, saturation and intensity.

    Hue is in turns from red, within +-0.5. That puts its jump at cyan, a colour no crop has.
    """
    red, green, blue = cv2.split(unit_rgb)
    hue = np.arctan2(3**0.5 * (green - blue), 2 * red - green - blue) / (2 * np.pi)
    intensity = (red + green + blue) / 3
    darkest = np.minimum(np.minimum(red, green), blue)
    return np.array([hue, (intensity - darkest) / np.maximum(intensity, 1e-6), intensity])


def _signatures(space: str, planes: np.ndarray, weight: np.ndarray) -> dict[str, float]:
    features = {}
    for scale in range(1, _SCALES + 1):
        planes, details = pywt.dwt2(planes, "db4", "periodization")
        # Each coefficient counts by how much of its cell lies on the sample.
        weight = cv2.resize(weight, planes.shape[:0:-1], interpolation=cv2.INTER_AREA)
        share = weight.ravel() / max(float(weight.sum()), 1e-12)
        for name, detail in zip(_DETAILS, details, strict=True):
            channels = detail.reshape(3, -1).astype(np.float64)
            moments = (channels * share) @ channels.T
            prefix = f"db4_{space}_{scale}_{name}"
            for i, letter in enumerate(space):
                features[f"{prefix}_energy_{letter}"] = float(moments[i, i])
            for i, j in combinations(range(3), 2):
                features[f"{prefix}_covariance_{space[i]}{space[j]}"] = float(moments[i, j])
    return features
