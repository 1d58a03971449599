"""The limits of a recipe's classes, and how they treat a class that it was never taught."""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from instruments.errors import Problem
from workbench.models.class_limits import NO_CLASS, ClassLimits, Placement, fit_class_limits
from workbench.models.class_space import ClassData, Points
from workbench.models.novelty import NoveltyDetector
from workbench.parallel import in_parallel
from workbench.progress import Progress
from workbench.recipes.fitted import FittedPipeline
from workbench.recipes.fitting import Fitter, tolerating_early_stops
from workbench.recipes.recipe import Recipe
from workbench.recipes.table import FeatureTable
from workbench.validation.calibration import probabilities
from workbench.validation.thresholds import HeldOutVerdicts


def limits_of(
    recipe: Recipe, fitted: FittedPipeline, table: FeatureTable, classes: Sequence[str]
) -> tuple[ClassLimits, Placement]:
    """Return the limits of a table's classes, and where its samples lay while held out."""
    return fit_class_limits(
        ClassData.of(recipe, table, classes),
        table.splitter(),
        fitted,
        lambda samples: Fitter(table, samples).preprocessor(recipe),
    )


def leave_each_class_out(
    recipe: Recipe,
    table: FeatureTable,
    classes: Sequence[str],
    temperature: float,
    progress: Progress,
) -> HeldOutVerdicts | None:
    """Judge each class's samples by a model of the others. A lone class has no others."""
    if len(classes) == 1:
        return None

    def judge(position: int) -> HeldOutVerdicts:
        unknown = np.flatnonzero(table.labels == classes[position])
        rest = table.take(np.flatnonzero(table.labels != classes[position]))
        others = [name for name in classes if name != classes[position]]
        fitted = Fitter(rest, np.arange(len(rest))).fit(recipe)
        limits, _ = limits_of(recipe, fitted, rest, others)
        points = Points.of(fitted, table.vectors[unknown])
        chances = probabilities(fitted.classify(points.transformed, others), temperature)
        distances = (
            ClassData.of(recipe, rest, others).space(fitted, limits.shrinkage).distances(points)
        )
        placement = limits.place(distances, chances.argmax(axis=1))
        detector = NoveltyDetector(rest.novelty, rest.splitter().groups)
        return HeldOutVerdicts(
            samples=unknown,
            truth=np.full(len(unknown), position),
            confidence=chances.max(axis=1),
            correct=np.zeros(len(unknown), dtype=bool),
            familiar=detector.familiar(table.novelty_of(unknown)) & (placement.distance <= 1),
            between=placement.towards != NO_CLASS,
        )

    stage, positions = "Leaving each class out", range(len(classes))
    # Too few samples may remain to fit the recipe. The model itself is none the worse.
    with tolerating_early_stops(), suppress(Problem):
        return HeldOutVerdicts.joined(
            in_parallel(judge, positions, progress, stage, table.fitting_bytes)
        )
    return None
