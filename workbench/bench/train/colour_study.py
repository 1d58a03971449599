"""The tobacco paper's own tables, for a model that grades by colour."""

from dataclasses import dataclass

import numpy as np

from instruments.readings import Floats
from workbench.estimators.stepwise import StepwiseSelector
from workbench.estimators.ward import Agreement, coefficients_of_variation
from workbench.features.colour import COORDINATES
from workbench.models.model import Model
from workbench.recipes.fitting import colour_estimator, tolerating_early_stops
from workbench.recipes.steps import ColourClasses

_Y = COORDINATES.index("Y")


@dataclass(frozen=True)
class ColourClass:
    """A class of readings: its name, size, mean XYZ, and the coefficient of variation of Y."""

    name: str
    readings: int
    mean_xyz: Floats
    variation: float


@dataclass(frozen=True)
class SelectionStep:
    variable: str
    entered: bool
    wilks_lambda: float
    f: float


@dataclass(frozen=True)
class ColourStudy:
    """What the training readings show. None of it is held out; the model's own score is.

    `clusters` run from light to dark, and may leave a name unused or use one twice. `steps` pick
    the variables that tell the experts' classes apart, and `cluster_steps` the clusters.
    `with_clusters` is the paper's figure: how Bayes and the linear discriminant agree with the
    clusters that they were fitted to. `seasons` has the experts' classes in each batch.
    """

    experts: tuple[ColourClass, ...]
    clusters: tuple[ColourClass, ...]
    steps: tuple[SelectionStep, ...]
    cluster_steps: tuple[SelectionStep, ...]
    with_clusters: dict[str, Agreement]
    seasons: dict[str, tuple[ColourClass, ...]]


def study_colour(model: Model) -> ColourStudy | None:
    """Study a model that tells colour classes apart. Any other has no such study."""
    table, recipe = model.table, model.card.best_recipe
    if ColourClasses not in recipe.parts or model.card.is_identity:
        return None
    rows, labels = table.rows, table.labels[table.owners]
    with tolerating_early_stops():
        on_clusters = {
            name: colour_estimator(recipe.changed({"classes": "clusters", "classifier": name})).fit(
                rows, labels
            )
            for name in ("bayes", "lda")
        }
    clusters, names = on_clusters["bayes"].clusters_, on_clusters["bayes"].cluster_names_

    def expert_classes(among: np.ndarray) -> tuple[ColourClass, ...]:
        present = [name for name in model.card.classes if name in labels[among]]
        return tuple(_colour_class(name, rows[among & (labels == name)]) for name in present)

    batches = table.batches[table.owners]
    return ColourStudy(
        experts=expert_classes(np.ones(len(rows), dtype=bool)),
        clusters=tuple(
            _colour_class(str(name), rows[clusters == at]) for at, name in enumerate(names)
        ),
        steps=_steps(rows, labels),
        cluster_steps=_steps(rows, clusters),
        with_clusters={name: fitted.agreement_ for name, fitted in on_clusters.items()},
        seasons={str(each): expert_classes(batches == each) for each in np.unique(batches) if each},
    )


def _colour_class(name: str, rows: Floats) -> ColourClass:
    (variation,) = coefficients_of_variation(rows[:, _Y], np.zeros(len(rows))).values()
    return ColourClass(name, len(rows), rows[:, :3].mean(axis=0), variation)


def _steps(rows: Floats, classes: np.ndarray) -> tuple[SelectionStep, ...]:
    return tuple(
        SelectionStep(COORDINATES[step.variable], step.entered, step.wilks_lambda, step.f)
        for step in StepwiseSelector().fit(rows, classes).steps_
    )
