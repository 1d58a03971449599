"""Simulated samples whose classes differ in one band, or in one patch of a photo."""

from dataclasses import replace
from functools import cache

import numpy as np

from tests import removal
from tests.mixtures import band, sample_of
from tests.simulated_data import grainy_pixels
from tests.small_models import trained

AXIS_NM = np.linspace(1100, 2500, 160)
SIGNAL_NM, FOREIGN_NM, WIDTH_NM = 1620, 2210, 25
MOULD = grainy_pixels(0.6, (90, 130, 110))
TOP, LEFT, SIDE = 0.55, 0.17, 0.3


def tray(seed, mouldy, corner=None, side=SIDE):
    pixels = grainy_pixels(2, seed=seed)
    corner = corner or np.random.default_rng(seed).uniform(0, 1 - side, 2)
    patch = removal.patch_at(pixels, *corner, side * mouldy)
    pixels = np.where(patch[..., None], MOULD, pixels)
    return replace(removal.photo_sample(pixels, ("sound", "mouldy")[mouldy]), name=f"tray {seed}")


@cache
def photo_model(features, classifier="logistic"):
    samples = [tray(seed, seed % 2) for seed in range(6)]
    return trained(samples, features=features.split(), classifier=classifier)


def spectra(count=36, seed=0):
    """Only the band at `SIGNAL_NM` tells the classes, or the nicotine. The others vary more."""
    random, samples = np.random.default_rng(seed), []
    for number in range(count):
        amount = number % 2 + random.normal(0, 0.1)
        absorbance = 0.5 + 0.05 * amount * band(SIGNAL_NM, WIDTH_NM, AXIS_NM)
        for centre_nm in (1300, 1940, 2380):
            absorbance = absorbance + random.normal(0.4, 0.03) * band(centre_nm, 70, AXIS_NM)
        absorbance += random.normal(0, 0.005) + random.normal(0, 5e-4, len(AXIS_NM))
        sample = sample_of(f"{seed}-{number}", absorbance, AXIS_NM, nicotine=2 + amount)
        samples.append(replace(sample, label=("low", "high")[number % 2]))
    return samples


def lies_at(profile, centre_nm):
    low, high = profile.strongest
    return low - WIDTH_NM <= centre_nm <= high + WIDTH_NM
