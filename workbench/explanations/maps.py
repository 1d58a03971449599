"""Maps of a sample's photos: what speaks for an answer, and what is unfamiliar."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from instruments.files.photos import shrink
from instruments.readings import Floats, Pixels
from workbench.explanations import cells
from workbench.explanations.attribution import contributions
from workbench.features import appearance
from workbench.features.grey import to_grey
from workbench.features.histogram import colour_bins, counts_by_cell
from workbench.models.novelty import NoveltyDetector
from workbench.progress import Progress
from workbench.recipes.novelty_features import NoveltyFeature
from workbench.recipes.photo_features import NOVELTY_PX, PhotoFeatures, PhotoStep
from workbench.recipes.steps import Photos

_SHOWN_PX = 1000
# Of 64 cells of normal noise about any mean, the greatest is some three times the mean size, and
# the top quarter holds half of the sum at most.
_TELLING_PEAK, _TELLING_QUARTER, _TELLING_CORRELATION = 4, 0.55, 0.5
_PHOTO_NOVELTY = (NoveltyFeature.LIGHT, NoveltyFeature.PALETTE, NoveltyFeature.GRAIN)


@dataclass(frozen=True, eq=False)
class PhotoMap:
    """A photo as the model framed it, and a value for each of its cells (rows, columns)."""

    pixels: Pixels
    values: Floats
    on_sample: NDArray[np.bool_]

    @property
    def is_diffuse(self) -> bool:
        """Whether no cell, no quarter of the cells and no wider region stands out from noise."""
        counted = np.where(self.on_sample | (self.values != 0), self.values, np.nan)
        ranked = np.sort(counted[np.isfinite(counted)])
        if not ranked.any():
            return True
        sizes, quarter = np.abs(ranked), -(-len(ranked) // 4)
        held = max(ranked[-quarter:].sum(), -ranked[:quarter].sum())
        # Two apart, since next cells may have been measured together.
        off = counted - ranked.mean()
        products = np.concatenate([off[2:] * off[:-2], (off[:, 2:] * off[:, :-2]).T])
        covariance = np.nansum(products) / max(np.isfinite(products).sum(), 1)
        return bool(
            sizes.max() < _TELLING_PEAK * sizes.mean()
            and held < _TELLING_QUARTER * sizes.sum()
            and covariance <= _TELLING_CORRELATION * ranked.var()
        )


def photo_maps(
    photos: Sequence[PhotoFeatures], values: Floats, steps: Sequence[PhotoStep]
) -> tuple[PhotoMap, ...]:
    """Put each photo with its cells of `values` (photos x cells,)."""
    maps = []
    for photo, own in zip(photos, values.reshape(-1, cells.SIDE, cells.SIDE), strict=True):
        inside = np.zeros(cells.COUNT, dtype=bool)
        for step in steps:
            inside |= cells.on_sample(*photo.prepared(step.photos))
        maps.append(PhotoMap(_small(photo.pixels()), own, inside.reshape(own.shape)))
    return tuple(maps)


def cell_contributions(
    photos: Sequence[PhotoFeatures],
    steps: Sequence[tuple[PhotoStep, slice]],
    answer: Callable[[Floats], Floats],
    ends: tuple[Floats, Floats],
    progress: Progress,
) -> Floats:
    """Return (photos x cells,): what each cell adds to the `answer` to feature vectors.

    Each step comes with its columns. `ends` are a reference's vector and the sample's own.
    """
    reference, vector = ends
    parts = np.zeros((len(photos), cells.COUNT, len(vector)))
    for done, photo in enumerate(photos):
        for step, columns in steps:
            progress(done, len(photos), "")
            difference, prepared = (vector - reference)[columns], photo.prepared(step.photos)
            parts[done, :, columns] = cells.feature_parts(step.feature_set, *prepared, difference)
    return contributions(answer, reference, vector, parts.reshape(-1, len(vector)) / len(photos))


def cell_novelty(photos: Sequence[PhotoFeatures], detector: NoveltyDetector) -> Floats:
    """Return (photos x cells,): each cell's part of the squared novelty scores.

    Light belongs to the whole photo, and a colour that is missing has no place in it.
    """
    seen = [photo.novelty()[0] for photo in photos]
    squares = [photo.prepared(Photos(side_px=NOVELTY_PX, mask=False))[0] for photo in photos]
    offsets, slopes = {}, {}
    for name in _PHOTO_NOVELTY:
        known, point = detector.of(name), np.mean([each[name] for each in seen], axis=0)
        away = point - known.points
        offsets[name] = away[np.linalg.norm(away / known.spread, axis=1).argmin()]
        slopes[name] = offsets[name] / (known.spread * known.limit) ** 2
    light, palette, grain = _PHOTO_NOVELTY

    numbers = cells.cell_numbers(NOVELTY_PX)
    counts = np.vstack([counts_by_cell(colour_bins(rgb), None, numbers, 64) for rgb in squares])
    surplus = np.maximum(offsets[palette], 0) * slopes[palette]
    values = counts @ (surplus / np.maximum(counts.sum(axis=0), 1))
    grains = [
        cells.crop_parts(lambda crop, _: appearance.grain(to_grey(crop)), rgb, None, offsets[grain])
        for rgb in squares
    ]
    values += np.vstack(grains) @ slopes[grain] / len(photos)
    return values + offsets[light] @ slopes[light] / len(values)


def _small(pixels: Pixels) -> Pixels:
    height, width = pixels.shape[:2]
    scale = min(_SHOWN_PX / max(height, width), 1)
    return shrink(pixels, max(round(scale * width), 1), max(round(scale * height), 1))
