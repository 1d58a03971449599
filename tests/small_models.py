"""Real models that train in a moment, for tests that grade."""

from functools import cache

from instruments.ftnir.simulator import tea_spectra
from instruments.readings import Origin
from instruments.spectrophotometer.leaves import Leaves
from workbench.bench.models import store_model
from workbench.recipes.recipe import Recipe
from workbench.samples import Dataset, Sample
from workbench.validation.splits import ValidationSettings

# By position on the simulator's scale.
LEAF_GRADES = {2: "Lemon", 5: "Orange", 8: "Brown"}
SPECTRUM_POINTS = 200


def trained(samples, scale=(), **recipe):
    from workbench.bench.train.training import train

    dataset = Dataset("Small", tuple(samples), scale)
    return train(
        dataset, Recipe(name="small", **recipe), ValidationSettings(folds=3, repeats=1)
    ).model


def colour_model(samples, scale=()):
    settings = {"rule": "frontier", "classes": "experts", "variables": "Y"}
    return trained(samples, scale, features=["colour"], classifier="bayes", settings=settings)


def leaves(per_grade, seed=0, origin=None):
    source = Leaves(seed, origin=origin or Origin(simulated=True))
    return [
        Sample(f"{grade} {number}", tuple(source.leaf(position)), grade)
        for number in range(per_grade)
        for position, grade in LEAF_GRADES.items()
    ]


@cache
def leaf_model():
    return colour_model(leaves(12), tuple(LEAF_GRADES.values()))


@cache
def origin_model():
    spectra = tea_spectra(48, points=SPECTRUM_POINTS)
    samples = [Sample(each.name, (each,), each.columns["label"]) for each in spectra]
    settings = {"scaling": "none", "scatter": "snv", "pca": 8}
    return trained(samples, features=["spectrum"], classifier="lda", settings=settings)


def approve(project, model, product="Tobacco", name="Model"):
    return project.models.approve(store_model(project, model, name, product).id)
