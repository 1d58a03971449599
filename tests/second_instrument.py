"""Simulated scans of the same samples on two units of one make."""

from dataclasses import replace

import numpy as np


def on_unit(dataset, serial, change=lambda spectrum: spectrum):
    samples = (
        replace(
            sample,
            readings=tuple(
                replace(change(each), origin=replace(each.origin, serial=serial))
                for each in sample.spectra
            ),
        )
        for sample in dataset.samples
    )
    return replace(dataset, name=f"{dataset.name} on {serial}", samples=tuple(samples))


def distorted(shift=0.4, gain=1.08, noise=2e-4, seed=0):
    """Shift the axis by a part of a point, and change the gain and the baseline."""
    random = np.random.default_rng(seed)

    def change(spectrum):
        points = np.arange(len(spectrum.y))
        y = gain * np.interp(points + shift, points, spectrum.y) + 0.03 * np.sin(points / 7)
        return replace(spectrum, y=y + random.normal(0, noise, len(y)))

    return change


def some(dataset, count=14):
    return replace(dataset, samples=dataset.samples[:: len(dataset.samples) // count][:count])
