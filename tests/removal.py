"""Removing the marked parts of a sample, or as many at random, to see whether the marks are true.

Nothing here shares code with the explanations: readings are changed, and graded anew.
"""

from dataclasses import replace

import numpy as np

from instruments.files.photos import encode_bmp
from instruments.readings import Photo
from workbench.recipes.extractor import FeatureExtractor
from workbench.samples import Sample


def answer(model, sample, explanation):
    """The log-odds of the explained grade against its runner-up, or the target's value."""
    vectors = FeatureExtractor(sample, check=False).extract(model.plan).vector[None]
    if explanation.target:
        return model.predict(vectors)[0, model.card.position(explanation.target)]
    verdict, classes = explanation.verdict, model.card.classes
    scores = dict(zip(classes, model.fitted.scores(vectors, classes)[0], strict=True))
    return (scores[verdict.grade] - scores[verdict.runner_up]) / model.card.temperature


def photo_sample(pixels, label=""):
    return Sample("changed", (Photo("changed.bmp", encode_bmp(pixels)),), label)


def cells_of(pixels):
    """Number each pixel's cell in a grid of eight by eight."""
    rows, columns = (np.arange(side) * 8 // side for side in pixels.shape[:2])
    return 8 * rows[:, None] + columns


def without_a_quarter(pixels, mask, order, donor):
    """Give the donor's pixels to cells in this `order`, until a quarter of the mask has them."""
    cells = cells_of(pixels)
    areas = np.bincount(cells[mask], minlength=64)[order]
    removed = order[np.cumsum(areas) - areas / 2 <= areas.sum() / 4]
    return np.where((np.isin(cells, removed) & mask)[..., None], donor, pixels)


def patch_at(pixels, top, left, side):
    """Mask a square, given in shares of the photo's height and width."""
    rows, columns = (np.arange(length) / length for length in pixels.shape[:2])
    return np.outer(
        (top <= rows) & (rows < top + side), (left <= columns) & (columns < left + side)
    )


def touches(cell, patch):
    return patch[cells_of(patch) == cell].any()


def with_values(sample, x, values):
    return replace(sample, readings=(replace(sample.spectra[0], x=x, y=values),))


def bridged(spectrum, removed, donor):
    """Put the donor's shape in at the `removed` points, tilted so that it leaves no step."""
    points = np.arange(len(spectrum))
    return donor + np.interp(points, points[~removed], (spectrum - donor)[~removed])


def top_bands(values, count=6):
    """Mask the `count` of 32 bands in which the values are highest on average."""
    bands = np.arange(len(values)) * 32 // len(values)
    means = np.bincount(bands, np.nan_to_num(values)) / np.bincount(bands)
    return np.isin(bands, np.argsort(-means)[:count])
