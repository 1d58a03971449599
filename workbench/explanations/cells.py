"""A photo cut into cells, and how each cell pulls the photo's features.

Measuring the photo anew without each cell would cost a verdict a cell. So every feature set takes
the truest way that stays within a few verdicts.
"""

from collections.abc import Callable
from itertools import pairwise, product

import numpy as np
from numpy.typing import NDArray

from instruments.readings import Floats, Indices, Pixels
from workbench.features.grey import to_grey
from workbench.recipes import feature_sets as sets
from workbench.recipes.feature_sets import Mask, PhotoFeatureSet

SIDE = 8
"""Cells along each side of a photo. They are numbered row by row."""
COUNT = SIDE**2


def cell_numbers(side_px: int) -> Indices:
    """Number the cell of each pixel of a square."""
    along = np.arange(side_px) * SIDE // side_px
    return SIDE * along[:, None] + along


def feature_parts(
    feature_set: PhotoFeatureSet, rgb: Pixels, mask: Mask, difference: Floats
) -> Floats:
    """Share out the `difference` of a photo's features from a reference, as (cells, features).

    A cell gets its share of the sample's area, and what it holds more than the others.
    """
    if isinstance(feature_set, sets.Pretrained):
        return _window_parts(rgb, difference)
    cells = cell_numbers(len(rgb))
    shares = _area_shares(cells, mask)
    if (rows := _without_each(feature_set, rgb, mask, cells)) is None:
        return crop_parts(lambda *crop: _measure(feature_set, *crop), rgb, mask, difference)
    return _shared_out((1 - shares[:, None]) * (rows[-1] - rows[:-1]), shares, difference)


def crop_parts(
    measure: Callable[[Pixels, Mask], Floats], rgb: Pixels, mask: Mask, difference: Floats
) -> Floats:
    """Do as `feature_parts` for features that are about the mean of those of the photo's crops.

    A crop is two cells by two, since a single one holds too little to measure.
    """
    cells = cell_numbers(len(rgb))
    shares, measured = _area_shares(cells, mask), np.zeros((COUNT, len(difference)))
    edges = np.searchsorted(cells[0], range(0, SIDE + 1, 2))
    for rows, columns in product(pairwise(edges), repeat=2):
        crop = slice(*rows), slice(*columns)
        if mask is None or mask[crop].any():
            own = None if mask is None else mask[crop].copy()
            measured[np.unique(cells[crop])] = measure(rgb[crop].copy(), own)
    return _shared_out(shares[:, None] * measured, shares, difference)


def on_sample(rgb: Pixels, mask: Mask) -> NDArray[np.bool_]:
    """Tell for each cell whether any of the sample is in it."""
    return _area_shares(cell_numbers(len(rgb)), mask) > 0


def _area_shares(cells: Indices, mask: Mask) -> Floats:
    counted = cells.ravel() if mask is None else cells[mask]
    return np.bincount(counted, minlength=COUNT) / len(counted)


def _shared_out(pulls: Floats, shares: Floats, difference: Floats) -> Floats:
    return pulls + np.outer(shares, difference - pulls.sum(axis=0))


def _measure(feature_set: PhotoFeatureSet, rgb: Pixels, mask: Mask) -> Floats:
    return feature_set.of_each([rgb], [mask])[1][0]


def _without_each(
    feature_set: PhotoFeatureSet, rgb: Pixels, mask: Mask, cells: Indices
) -> Floats | None:
    """Give the features without each cell, and last with all, where that is cheap."""
    match feature_set:
        case sets.Histogram():
            from workbench.features.histogram import histograms_without

            return histograms_without(rgb, mask, cells)
        case sets.Wavelet():
            from workbench.features.wavelet import entropies_without

            return entropies_without(to_grey(rgb), mask, cells, feature_set.wavelet)
        case sets.Weibull():
            from workbench.features.weibull import summaries_without

            orders, directions = feature_set.orders, feature_set.directions
            return summaries_without(to_grey(rgb), mask, cells, orders, directions)
        case sets.Cooccurrence():
            from workbench.features.glcm import glcm_rows_without

            return glcm_rows_without(to_grey(rgb), mask, cells)
        case sets.Haralick():
            from workbench.features.haralick import haralick_without

            return haralick_without(to_grey(rgb), mask, cells, feature_set.levels)
        case sets.RunLength():
            from workbench.features.run_length import run_lengths_without

            return run_lengths_without(to_grey(rgb), mask, cells, feature_set.levels)
    return None


def _window_parts(rgb: Pixels, difference: Floats) -> Floats:
    """Show the network each window of two cells by two alone, and average those over each cell.

    Its tokens of the whole photo would not do: even the backdrop's tell what lies in the middle.
    """
    from workbench.features.pretrained.embedding import PATCHES_ACROSS, features_of_views

    numbers, grid = cell_numbers(PATCHES_ACROSS).ravel(), np.arange(COUNT).reshape(SIDE, SIDE)
    windows = np.lib.stride_tricks.sliding_window_view(grid, (2, 2)).reshape(-1, 4)
    patches = np.array([np.flatnonzero(np.isin(numbers, each)) for each in windows])
    covers = (windows == grid.reshape(-1, 1, 1)).any(axis=2)
    measured = covers @ features_of_views(rgb, patches) / covers.sum(axis=1, keepdims=True)
    return _shared_out(measured / COUNT, np.full(COUNT, 1 / COUNT), difference)
