"""The demo project: simulated samples, models and schemes, and lots ready to grade."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, count
from pathlib import Path

import numpy as np

from instruments.camera.simulated.camera import labelled_photos
from instruments.camera.simulated.products import PRODUCTS
from instruments.files.stored import SIMULATED_INSTRUMENT
from instruments.ftnir.simulator import FIRST_YEAR, tea_spectra
from instruments.ftnir.specimens import opus_bytes
from instruments.readings import Origin
from instruments.spectrophotometer.catalogue import DRIVERS
from instruments.spectrophotometer.leaves import Leaves
from instruments.spectrophotometer.stage import Stage
from workbench.bench.demo_numbers import NIR_PRODUCT, add_numbers, demo_bales
from workbench.bench.grade.grading import SHORTCUTS
from workbench.bench.models import store_model
from workbench.bench.moisture import MOISTURE
from workbench.bench.scales import preset_scales
from workbench.bench.schemes.binding import graded_products
from workbench.bench.schemes.editing import changed
from workbench.bench.schemes.hand_factors import HandFactors
from workbench.bench.schemes.presets import preset_schemes
from workbench.bench.schemes.simulated import BY_HAND, add_whole_leaf_product, simulated_leaves
from workbench.bench.train.training import train
from workbench.grading.photo_factors import INJURY_FACTORS
from workbench.progress import Progress, unwatched
from workbench.project.acts import Signature
from workbench.project.errors import explaining
from workbench.project.project import Project
from workbench.recipes.presets import preset
from workbench.samples import Dataset, Property, Sample
from workbench.validation.splits import ValidationSettings

SPECTRA_FOLDER = "Simulated spectra"
WHOLE_LEAF = "Whole leaf"
BOTH_INSTRUMENTS = "Whole leaf, two instruments"
RICE_GRAINS = "Rice grains"

_LEAVES = "Whole leaves"
_LEAVES_PER_CLASS = 10
_LOTS_PER_SEASON = 5
_SEASON_SHIFTS = {FIRST_YEAR: 0.0, FIRST_YEAR + 1: 0.15}
_TRAYS_PER_CLASS = 16
_SPECTRA_PER_HARVEST = 120
_SPECTRUM_FILES = 8
_PLAN = ValidationSettings(repeats=1)


def build_demo(folder: Path, progress: Progress = unwatched) -> None:
    """Make the project in a new or empty folder, and close it."""
    products = (
        ("Tobacco", "tobacco-colour", _tobacco),
        ("Tea", "tea-wavelet", lambda: _trays("tea")),
        ("Rice", "rice-weibull", lambda: _trays("rice")),
        ("Tea origin", "nir-origin", lambda: _harvest(FIRST_YEAR)),
        (NIR_PRODUCT, "nir-origin", demo_bales),
    )
    with Project.create(folder) as project:
        for step, (product, recipe, simulate) in enumerate(products):
            within = _within(progress, step, len(products) + 1, f"Preparing the {product} model")
            within(0, 1, "")
            dataset = simulate()
            _store(project, dataset, within)
            model = train(dataset, preset(recipe), _PLAN, progress=within).model
            stored = store_model(project, model, f"{product} (simulated)", product)
            project.models.approve(stored.id)
        _store(project, _harvest(FIRST_YEAR + 1), unwatched)
        _write_spectrum_files(folder / SPECTRA_FOLDER)
        add_numbers(project, project.operators.add("Demo grader"))
        project.lots.start("Demo lot 1", "Tobacco")
        steps = len(products) + 1
        _add_schemes(project, _within(progress, steps - 1, steps, "Preparing the whole leaves"))
        project.values.set("demo", True)


def complete_demo(folder: Path, progress: Progress = unwatched) -> None:
    """Add the whole leaves and grains to a demo of release 1, and change nothing that it holds."""
    with Project.open(folder) as project:
        _add_schemes(project, progress)


def _add_schemes(project: Project, progress: Progress) -> None:
    """Add the products that a scheme grades, each with an open lot. The whole leaf's is current.

    A dataset or product that has one of these names already is left as it is.
    """
    samples, painted = simulated_leaves(progress=progress)
    shipped = preset_schemes()
    leaf = shipped["us-flue-cured"]
    if not project.datasets.find(_LEAVES):
        _store(project, Dataset(_LEAVES, tuple(samples), leaf.scale), unwatched)
    whole_leaf, both, rice = (
        _free_product(project, each) for each in (WHOLE_LEAF, BOTH_INSTRUMENTS, RICE_GRAINS)
    )
    injury = {"model": add_whole_leaf_product(project, whole_leaf, painted).hash}
    factors = [
        each.model_copy(update=injury) if each.name in INJURY_FACTORS else each
        for each in leaf.factors
    ]
    for product, scheme in (
        (rice, shipped["rice-broken"]),
        (both, changed(leaf, illuminant="F7", factors=factors)),
    ):
        project.schemes.approve(project.schemes.add(product, scheme).id, Signature(""))
    project.lots.start("Demo grains", rice)
    lots = (("Demo leaves, F7", both), ("Demo leaves", whole_leaf))
    by_hand = {project.lots.start(*each).id: BY_HAND for each in lots}
    HandFactors({**HandFactors.recall(project).levels, **by_hand}).keep(project)
    project.values.set(SHORTCUTS, [("spectrophotometer", "Tobacco"), ("camera", whole_leaf)])


def _free_product(project: Project, name: str) -> str:
    taken = {each.casefold() for each in graded_products(project)}
    names = chain([name], (f"{name} {number}" for number in count(2)))
    return next(each for each in names if each.casefold() not in taken)


def tobacco_season(year: int, leaves_per_class: int = _LEAVES_PER_CLASS) -> Iterator[Sample]:
    """Give leaves of the twelve classes, 12 readings each, as the simulated CM-700d reads them."""
    leaves = Leaves(year, _SEASON_SHIFTS[year], origin=_origin_of_simulated_cm700d())
    random = np.random.default_rng(year)
    scale = preset_scales()["tobacco-colour"]
    for number in range(leaves_per_class * len(scale)):
        turn, position = divmod(number, len(scale))
        name = f"Leaf {year}-{number + 1:03}"
        yield Sample(
            name,
            tuple(leaves.leaf(position, name)),
            label=scale[position],
            group=f"Lot {year}-{turn % _LOTS_PER_SEASON + 1}",
            batch=str(year),
            properties={MOISTURE: Property(round(random.normal(15, 1), 1), "%")},
        )


def _tobacco() -> Dataset:
    leaves = tuple(leaf for year in _SEASON_SHIFTS for leaf in tobacco_season(year))
    return Dataset("Tobacco leaves", leaves, preset_scales()["tobacco-colour"])


def _origin_of_simulated_cm700d() -> Origin:
    stage = Stage()
    instrument = DRIVERS["cm-700d"].simulate(stage)
    for step in instrument.STEPS:
        with stage.calibrating(step):
            instrument.calibrate(step)
    origin = instrument.measure().origin
    instrument.close()
    # The project has no record of that calibration.
    return replace(origin, calibration_id="")


def _trays(product: str) -> Dataset:
    photos = labelled_photos(product, _TRAYS_PER_CLASS)
    trays = tuple(Sample(Path(photo.name).stem, (photo,), label) for label, photo in photos)
    return Dataset(f"{product.capitalize()} trays", trays, tuple(PRODUCTS[product].classes))


def _harvest(year: int) -> Dataset:
    samples = (
        Sample(each.name, (each,), each.columns["label"], each.columns["group"], str(year))
        for each in tea_spectra(_SPECTRA_PER_HARVEST, year=year)
    )
    return Dataset(f"Tea spectra {year}", tuple(samples))


def _store(project: Project, dataset: Dataset, progress: Progress) -> None:
    project.datasets.create(dataset.name, dataset.scale).add(dataset.samples, progress)


def _write_spectrum_files(folder: Path) -> None:
    """Write OPUS files of leaves that the model has not seen."""
    with explaining(folder):
        folder.mkdir()
        for spectrum in tea_spectra(_SPECTRUM_FILES, seed=1):
            name = spectrum.name.replace(f"{FIRST_YEAR}_", f"{FIRST_YEAR}_new")
            content = opus_bytes(spectrum.x, spectrum.y, SIMULATED_INSTRUMENT)
            (folder / f"{name}.0").write_bytes(content)


def _within(progress: Progress, step: int, steps: int, title: str) -> Progress:
    """Keep one bar for the whole, while each part of a step can still be cancelled."""
    return lambda done, total, stage: progress(step, steps, title)
