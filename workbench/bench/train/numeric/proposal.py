"""Choosing the samples to send to the laboratory."""

from collections.abc import Sequence

import numpy as np

from instruments.errors import Problem
from instruments.readings import Floats, Indices
from workbench.bench.train.numeric.fitting import find_outliers
from workbench.estimators.distances import distance_blocks
from workbench.models.novelty import standardised_novelty
from workbench.progress import Progress, unwatched
from workbench.recipes.extraction import extract
from workbench.recipes.input_spec import input_spec_of
from workbench.recipes.regression import regression_recipe
from workbench.samples import Dataset, Sample, find_property


def propose_for_laboratory(
    dataset: Dataset, count: int, targets: Sequence[str] = (), progress: Progress = unwatched
) -> list[Sample]:
    """Pick up to `count` samples whose values would teach a calibration most, best first.

    A sample that has all of `targets` already is not picked, and nor are its like. Gross spectral
    outliers and duplicates are passed over.
    """
    if count < 1:
        raise Problem(f"The count cannot be {count}: ask for one sample or more.")
    recipe = regression_recipe("auto", dataset.samples)
    if "spectrum" not in recipe.features and "colour" not in recipe.features:
        recipe = recipe.changed({"features": ["histogram"]})  # Only novelty features are used.
    expects = input_spec_of(recipe, dataset.samples)
    extraction = extract(dataset.samples, [(recipe, expects)], progress)
    (table,), samples = extraction.tables, extraction.samples
    outliers = find_outliers(recipe, table, table.batches)
    sound = np.array([at for at in range(len(table)) if at not in outliers])
    table = table.take(sound)
    done = np.array([bool(targets) and _has_all(samples[at], targets) for at in sound])
    if done.all():
        raise Problem(f"Every sample of {dataset.name} has its values already.")
    copies = table.splitter().duplicates
    picks = kennard_stone(standardised_novelty(table.novelty), done, copies, count)
    return [samples[at] for at in sound[picks]]


def kennard_stone(points: Floats, done: np.ndarray, copies: Indices, count: int) -> Indices:
    """Pick the point farthest from all that are `done` or picked, again and again.

    With none done, the first is the one farthest from the mean. Equal `copies` count as one.
    """
    start = points[done] if done.any() else points.mean(axis=0, keepdims=True)
    gaps = np.concatenate([block.min(axis=1) for _, block in distance_blocks(points, start)])
    free = ~np.isin(copies, copies[done])
    picks: list[int] = []
    while len(picks) < count and free.any():
        pick = int(np.where(free, gaps, -1).argmax())
        own = np.linalg.norm(points - points[pick], axis=1)
        gaps = np.minimum(gaps, own) if picks or done.any() else own
        free &= copies != copies[pick]
        picks.append(pick)
    return np.array(picks, dtype=np.intp)


def _has_all(sample: Sample, targets: Sequence[str]) -> bool:
    cells = (find_property(sample.properties, name) for name in targets)
    return all(cell and not isinstance(cell.value, str) for cell in cells)
