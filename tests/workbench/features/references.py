"""The photo features done plainly with PyWavelets, NumPy and scikit-image, to compare with."""

import numpy as np
import pywt
from skimage.exposure import equalize_hist, rescale_intensity
from skimage.feature import graycomatrix, graycoprops

ANGLES = np.radians([0, 45, 90, 135])


def colour_histogram(rgb):
    pixels = rgb.reshape(-1, 3)
    return np.histogramdd(pixels, bins=4, range=[(0, 256)] * 3)[0].ravel() / len(pixels)


def subbands(grey, wavelet):
    packet = pywt.WaveletPacket2D(grey.astype(float), wavelet, "symmetric", maxlevel=2)
    bands = []
    for node in packet.get_level(2):
        alone = pywt.WaveletPacket2D(None, wavelet, "symmetric", maxlevel=2)
        alone[node.path] = node.data
        bands.append(alone.reconstruct(update=False)[: grey.shape[0], : grey.shape[1]])
    return bands


def entropy(band):
    # Halves go away from zero, whichever side of them rounding noise has left a value.
    levels = np.rint(band * (1 + 1e-9)).astype(int).ravel()
    shares = np.bincount(levels - levels.min()) / levels.size
    return -np.sum(shares[shares > 0] * np.log2(shares[shares > 0]))


def wavelet_entropies(grey, wavelet):
    return [entropy(band) for band in subbands(grey, wavelet)]


def glcm_values(grey):
    equalised = np.rint(rescale_intensity(equalize_hist(grey), out_range=(0, 255)))
    matrices = graycomatrix(equalised.astype(np.uint8) // 32, [1], ANGLES, levels=8, normed=True)
    names = "contrast", "correlation", "ASM", "homogeneity"
    return np.concatenate([matrices.ravel(), *(graycoprops(matrices, name)[0] for name in names)])
