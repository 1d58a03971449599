"""Small simulated datasets."""

import random
from dataclasses import replace

import cv2
import numpy as np

from instruments.files.photos import encode_png
from instruments.ftnir.simulator import tea_spectra
from instruments.readings import Origin, Photo
from instruments.spectrophotometer.leaves import Leaves
from workbench.bench.scales import preset_scales
from workbench.samples import Dataset, Sample
from workbench.validation.splits import ValidationSettings

SCALE = preset_scales()["tobacco-colour"]
QUICK = ValidationSettings(folds=3, repeats=1)


def leaves(per_class=6, positions=(0, 4, 8), seed=0, season="", **options):
    supply = Leaves(seed, **options)
    samples = [
        Sample(f"{season}{SCALE[at]} {n}", tuple(supply.leaf(at)), SCALE[at], batch=season)
        for at in positions
        for n in range(per_class)
    ]
    return Dataset(f"leaves {season}".strip(), tuple(samples), SCALE)


def spectra(count=48, points=120, **options):
    samples = [
        Sample(s.name, (s,), s.columns["label"], s.columns["group"], s.columns["batch"])
        for s in tea_spectra(count, points=points, **options)
    ]
    return Dataset("spectra", tuple(samples))


def grainy_pixels(grain_px, colour=(150, 110, 70), seed=0):
    """A frame full of grains of about this size."""
    noise = np.random.default_rng(seed).standard_normal((256, 256))
    grains = np.tanh(2 * (blurred := cv2.GaussianBlur(noise, (0, 0), grain_px)) / blurred.std())
    return (np.multiply.outer(1 + 0.35 * grains + 0.04 * noise, colour)).clip(0, 250).astype("u1")


def photo_of(pixels, name="photo"):
    return Photo(name, encode_png(pixels), Origin("Drawn", simulated=True))


def trays(per_class=6, seed=0):
    samples = [
        Sample(
            f"{label} {n}", (photo_of(grainy_pixels(grain_px, seed=[seed, grain_px, n])),), label
        )
        for label, grain_px in (("fine", 1), ("coarse", 2))
        for n in range(per_class)
    ]
    return Dataset("trays", tuple(samples))


def shuffled(dataset, seed=0):
    labels = [sample.label for sample in dataset.samples]
    random.Random(seed).shuffle(labels)
    samples = (replace(s, label=label) for s, label in zip(dataset.samples, labels, strict=True))
    return replace(dataset, samples=tuple(samples))
