"""From one sample's readings to a recipe's features, and to the views that judge familiarity."""

import base64
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import numpy as np

from instruments.camera.photos import load_pixels, resize, shrink, thumbnail_jpeg
from instruments.conversion import conform
from instruments.readings import Floats, Kind, Photo, Pixels, Spectrum
from workbench.features import appearance
from workbench.features.colour import COORDINATES
from workbench.recipes.cache import Recall, uncached
from workbench.recipes.expectation import Expectation, is_visible_reflectance
from workbench.recipes.feature_sets import Colour, Mask, Needs, PhotoFeatureSet
from workbench.recipes.recipe import Recipe
from workbench.recipes.steps import Photos
from workbench.recipes.views import View
from workbench.samples import Sample
from workbench.verdicts import Cause, RefusedError

GLANCE_PX = 256
NO_SPOTS = np.empty((0, 3))
_PREVIEW_PX = 96
_COLOUR_AXIS_NM = np.arange(400.0, 701.0, 10.0)


@dataclass(frozen=True)
class Block:
    """One feature set's values for the sample, and for each reading or variant it trains on.

    Spectral points are named by the model's axis, so they carry no names here.
    """

    names: tuple[str, ...]
    vector: Floats
    rows: Floats | None = None


@dataclass
class Measurement:
    """`spots` (readings, 3) is each reading's CIELAB, where the recipe measures colour."""

    blocks: list[Block] = field(default_factory=list)
    views: dict[str, Floats] = field(default_factory=dict)
    preview: bytes = b""
    spots: Floats = field(default_factory=lambda: NO_SPOTS)

    @property
    def vector(self) -> Floats:
        return np.concatenate([block.vector for block in self.blocks])

    @property
    def rows(self) -> Floats | None:
        """(rows, features), where the recipe learns from more than the sample's one vector."""
        counts = [len(block.rows) for block in self.blocks if block.rows is not None]
        if not counts:
            return None
        return np.hstack(
            [
                np.tile(block.vector, (counts[0], 1)) if block.rows is None else block.rows
                for block in self.blocks
            ]
        )


class Measurer:
    """Measures one sample for any number of recipes, decoding each of its photos once."""

    def __init__(self, sample: Sample, recall: Recall = uncached, judge: bool = True) -> None:
        """Without `judge`, a photo's quality is not checked and it gives no views."""
        self._sample = sample
        self._recall = recall
        self._judge = judge
        self._pictures: dict[str, _Picture] = {}

    def measure(self, recipe: Recipe, expects: Expectation) -> Measurement:
        """Raise a `Problem` for readings that are bad or do not fit."""
        measurement = Measurement()
        pictures = list(self._pictures_for(expects)) if Needs.PHOTO in recipe.needs else []
        if pictures and self._judge:
            glances = [self._recall(f"{each.digest} glance", each.glance) for each in pictures]
            measurement.preview = base64.b64decode(glances[0]["preview"])
            for view in glances[0]["views"]:
                measurement.views[view] = np.mean([each["views"][view] for each in glances], axis=0)
        for feature_set in recipe.feature_sets:
            if isinstance(feature_set, PhotoFeatureSet):
                block = self._photo_block(pictures, feature_set, recipe.part(Photos))
            elif isinstance(feature_set, Colour):
                block = _colour_block(expects.spectra_of(self._sample), feature_set, measurement)
                block = block if recipe.grades_readings else replace(block, rows=None)
            else:
                block = _spectrum_block(expects.spectra_of(self._sample), expects, measurement)
            measurement.blocks.append(block)
        if not np.isfinite(measurement.vector).all():
            raise RefusedError(Cause.UNREADABLE, "The reading has missing or infinite values.")
        return measurement

    def _pictures_for(self, expects: Expectation) -> Iterator["_Picture"]:
        for photo in expects.photos_of(self._sample):
            digest = photo.digest()
            yield self._pictures.setdefault(digest, _Picture(photo, digest))

    def _photo_block(
        self, pictures: list["_Picture"], feature_set: PhotoFeatureSet, photos: Photos
    ) -> Block:
        if feature_set.own_side_px:
            photos = Photos(side_px=feature_set.own_side_px, mask=False, augment=photos.augment)
        kept = [
            self._recall(
                f"{picture.digest} {feature_set!r} {photos!r}",
                partial(picture.features, feature_set, photos),
            )
            for picture in pictures
        ]
        rows = np.mean([each["rows"] for each in kept], axis=0)
        names = tuple(map(sys.intern, kept[0]["names"]))
        return Block(names, rows[0], rows if photos.augment else None)


class _Picture:
    """A photo, decoded only if something about it is not in the cache."""

    def __init__(self, photo: Photo, digest: str) -> None:
        self._photo = photo
        self.digest = digest
        self._pixels: Pixels | None = None
        self._sizes: dict[int, Pixels] = {}
        self._variants: dict[Photos, list[tuple[Pixels, Mask]]] = {}

    def _shrunk(self, side_px: int) -> Pixels:
        # Not a cached_property, which in Python 3.11 lets one thread decode at a time.
        if self._pixels is None:
            self._pixels = load_pixels(self._photo)
        if side_px not in self._sizes:
            self._sizes[side_px] = shrink(self._pixels, side_px, side_px)
        return self._sizes[side_px]

    def glance(self) -> dict[str, Any]:
        from workbench.features.grey import to_grey
        from workbench.features.histogram import colour_histogram
        from workbench.features.quality import check_photo

        shrunk = self._shrunk(GLANCE_PX)
        check_photo(shrunk)
        rgb = resize(shrunk, GLANCE_PX, GLANCE_PX)
        views = {
            View.LIGHT: appearance.light(rgb),
            View.PALETTE: np.sqrt(colour_histogram(rgb, None)),
            View.GRAIN: appearance.grain(to_grey(rgb)),
            View.PHOTO_PRINT: appearance.photo_fingerprint(rgb).round(4),
        }
        preview = thumbnail_jpeg(shrink(rgb, _PREVIEW_PX, _PREVIEW_PX), _PREVIEW_PX)
        return {
            "views": {view.value: values.tolist() for view, values in views.items()},
            "preview": base64.b64encode(preview).decode(),
        }

    def features(self, feature_set: PhotoFeatureSet, photos: Photos) -> dict[str, Any]:
        from workbench.features.augment import augmentations
        from workbench.features.backdrop import sample_mask

        if photos not in self._variants:
            rgb = resize(self._shrunk(photos.side_px), photos.side_px, photos.side_px)
            mask = sample_mask(rgb) if photos.mask else None
            altered = augmentations(rgb, mask, int(self.digest[:8], 16)) if photos.augment else []
            self._variants[photos] = [(rgb, mask), *altered]
        rows = [feature_set.of(rgb, mask) for rgb, mask in self._variants[photos]]
        return {"names": list(rows[0]), "rows": [list(row.values()) for row in rows]}


def _colour_block(spectra: list[Spectrum], colour: Colour, measurement: Measurement) -> Block:
    """Give each reading's colour, and the colour of their mean: that of the mean spectrum."""
    if not all(map(is_visible_reflectance, spectra)):
        raise RefusedError(Cause.WRONG_INPUT, "Colour needs reflectance from 400 to 700 nm.")
    axis = spectra[0].x
    if any(not np.array_equal(spectrum.x, axis) for spectrum in spectra):
        axis = _COLOUR_AXIS_NM
    axis = np.sort(axis)
    readings = np.array([conform(each, axis, each.x_unit, Kind.REFLECTANCE) for each in spectra])
    mean = readings.mean(axis=0)
    coordinates = colour.of(axis, np.vstack([mean, readings]))
    measurement.views[View.LAB] = coordinates[0, -3:]
    measurement.spots = coordinates[1:, -3:]
    measurement.views[View.SPECTRUM_PRINT] = np.interp(_COLOUR_AXIS_NM, axis, mean)
    return Block(COORDINATES, coordinates[0], coordinates[1:])


def _spectrum_block(
    spectra: list[Spectrum], expects: Expectation, measurement: Measurement
) -> Block:
    mean = np.mean(
        [conform(each, expects.x, expects.x_unit, expects.y_kind) for each in spectra], axis=0
    )
    measurement.views |= spectrum_views(mean)
    return Block((), mean)


def spectrum_views(values: Floats) -> dict[str, Floats]:
    return {
        View.LEVEL: appearance.spectrum_level(values),
        View.SHAPE: appearance.spectrum_shape(values),
        View.SLOPES: appearance.spectrum_slopes(values),
        View.SPECTRUM_PRINT: appearance.band_means(values),
    }
