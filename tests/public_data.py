"""The public datasets, loaded as the command line loads them."""

from dataclasses import replace
from functools import cache

from instruments.readings import Unit
from tests.shared_data import shared_path
from workbench.bench.collect.load_options import LoadOptions
from workbench.bench.collect.loading import load_samples
from workbench.samples import Dataset
from workbench.verdicts import Status

DATASETS = {
    "munsell": ("colour/munsell/matt_yellow_orange_brown_1nm.csv", {"label": "value"}),
    "coffee": ("photos/coffee-roast", {}),
    "rice": ("photos/rice-piles-flash", {"group": "batch"}),
    "rice, no flash": ("photos/rice-piles-noflash", {}),
    "cassava": ("spectra/cassava_five_years/cassava_five_years.csv", {"unit": Unit.NM}),
    "cassava, old": ("spectra/cassava_five_years/old.csv", {}),
    "cassava, new": ("spectra/cassava_five_years/new.csv", {}),
    "tablets": ("spectra/tablets_three_scales/tablets_three_scales.csv", {}),
    "tablets, old": ("spectra/tablets_three_scales/old.csv", {}),
    "tablets, new": ("spectra/tablets_three_scales/new.csv", {}),
    "olive oil": ("spectra/olive_oil_origin/olive_oil_origin.csv", {}),
    "cod": ("spectra/cod_otoliths_region/cod_otoliths_region.csv", {"group": "haul"}),
}


@cache
def public(name):
    path, options = DATASETS[name]
    loaded = load_samples([shared_path(path)], LoadOptions(**options))
    assert not loaded.problems
    return Dataset(name, tuple(loaded.samples))


def graded_shares(model, samples):
    """Give the shares of all samples that are `graded`, and `graded` and wrong."""
    verdicts = model.grade_all(samples)
    right = [
        v.grade == s.label
        for v, s in zip(verdicts, samples, strict=True)
        if v.status is Status.GRADED
    ]
    return len(right) / len(samples), right.count(False) / len(samples)


def with_classes(dataset, *labels):
    return replace(dataset, samples=tuple(s for s in dataset.samples if s.label in labels))


def without_class(dataset, label):
    return with_classes(dataset, *(set(dataset.balance) - {label}))
