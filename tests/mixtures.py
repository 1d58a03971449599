"""Simulated NIR spectra of mixtures, whose moisture and nicotine are known."""

import csv
from functools import cache

import numpy as np

from instruments.readings import Kind, Spectrum, Unit
from workbench.bench.train.numeric.training import train_numbers
from workbench.recipes.regression import regression_recipe
from workbench.samples import Dataset, Property, Sample
from workbench.validation.splits import ValidationSettings

AXIS_NM = np.linspace(1100, 2500, 57)
LABORATORY_ERROR = 0.05


def band(centre_nm, width_nm, axis=AXIS_NM):
    return np.exp(-(((axis - centre_nm) / width_nm) ** 2))


def spectrum_of(moisture, nicotine, random, axis=AXIS_NM):
    absorbance = (
        0.4
        + 0.02 * moisture * (band(1450, 70, axis) + band(1940, 80, axis))
        + 0.03 * nicotine * band(2150, 90, axis)
        + random.uniform(0.1, 0.2) * band(1700, 200, axis)
    )
    return absorbance + random.normal(0, 0.02) + random.normal(0, 2e-4, len(axis))


def sample_of(name, absorbance, axis=AXIS_NM, **values):
    reading = Spectrum(name, axis, absorbance, Unit.NM, Kind.ABSORBANCE)
    properties = {key.title(): Property(value, "%") for key, value in values.items()}
    return Sample(name, (reading,), properties=properties)


def mixtures(count=40, seed=0, axis=AXIS_NM, drift=0.0):
    random, samples = np.random.default_rng(seed), []
    for number in range(count):
        moisture, nicotine = random.uniform(8, 16), random.uniform(1, 4)
        absorbance = spectrum_of(moisture, nicotine, random, axis) + drift * band(1900, 60, axis)
        moisture, nicotine = random.normal((moisture, nicotine), LABORATORY_ERROR).tolist()
        name = f"m{seed}-{number:02}"
        samples.append(sample_of(name, absorbance, axis, moisture=moisture, nicotine=nicotine))
    return Dataset(f"mixtures {seed}", tuple(samples))


def calibrated(dataset, targets=("moisture",), recipe="pls", settings=None, **options):
    chosen = regression_recipe(recipe, dataset.samples).typed(settings or {})
    return train_numbers(dataset, targets, chosen, ValidationSettings(repeats=1), **options)


@cache
def calibration():
    return calibrated(mixtures(), ("moisture", "nicotine"))


def write_table(path, dataset):
    with path.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["id", "Moisture (%)", "Nicotine (%)", *AXIS_NM])
        for sample in dataset.samples:
            cells = (sample.properties.get(name) for name in ("Moisture", "Nicotine"))
            values = [cell.value if cell else "" for cell in cells]
            writer.writerow([sample.name, *values, *sample.spectra[0].y])
    return path
