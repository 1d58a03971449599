"""Simulated bales of tobacco with a laboratory's values, for the demo and the self-test."""

from dataclasses import replace

from instruments.files.tables import Notation
from instruments.ftnir.simulator import tobacco_spectra
from workbench.bench.collect.properties import PropertyReader
from workbench.bench.grade.grading import GradingSession
from workbench.bench.models import store_model
from workbench.bench.train.numeric.training import train_numbers
from workbench.models.numeric_model import NumericModel
from workbench.progress import Progress, unwatched
from workbench.project.acts import Signature
from workbench.project.project import Project
from workbench.recipes.regression import PLS, regression_recipe
from workbench.samples import Dataset, Sample
from workbench.validation.splits import ValidationSettings

NIR_PRODUCT = "Tobacco NIR"

_TRAINING_BALES, _CHECKED_BALES = 120, 20
# A sound model fails each of its nine checks at 95 % now and then, and a demo should not open so.
_CHECKED_SEED = 5


def bales(count: int, points: int = 520, seed: int = 0) -> Dataset:
    """Return bales labelled with their stalk position, whose properties are the three numbers."""
    spectra = list(tobacco_spectra(count, points=points, seed=seed))
    headings = {name: name for name in spectra[0].columns if "%" in name}
    reader = PropertyReader(headings, [], Notation())
    samples = (
        Sample(
            s.name, (s,), s.columns["label"], s.columns["group"], properties=reader.read(s.columns)
        )
        for s in spectra
    )
    return Dataset("Tobacco bales", tuple(samples))


def demo_bales() -> Dataset:
    return bales(_TRAINING_BALES)


def calibration(dataset: Dataset, progress: Progress = unwatched) -> NumericModel:
    """Fit PLS to every property, with one pretreatment so that it is quick."""
    recipe = regression_recipe(PLS, dataset.samples).typed({"scatter": "emsc", "derivative": "0"})
    targets, plan = list(dataset.samples[0].properties), ValidationSettings(repeats=1)
    return train_numbers(dataset, targets, recipe, plan, progress=progress).model


def add_numbers(project: Project, operator: str) -> None:
    """Add the model of numbers, a lot whose laboratory results are in, and an open lot."""
    name = f"{NIR_PRODUCT} numbers (simulated)"
    project.models.approve(store_model(project, calibration(demo_bales()), name, NIR_PRODUCT).id)
    session = GradingSession(project, operator=operator).with_product(NIR_PRODUCT).loaded()
    session, results = session.with_lot("Checked bales"), {}
    for bale in bales(_CHECKED_BALES, seed=_CHECKED_SEED).samples:
        session.grade(replace(bale, label="", properties={}))
        results[bale.id] = bale.properties
    project.lab_results.enter(results, Signature(operator))
    session.with_lot_closed().with_lot("Demo bales")
