"""From one sample's readings to a recipe's features, and to the views that judge familiarity."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from instruments.conversion import conform
from instruments.readings import Floats, Kind, Photo, Spectrum
from workbench.features import appearance
from workbench.features.colour import COORDINATES
from workbench.recipes.cache import Recall, uncached
from workbench.recipes.expectation import Expectation, is_visible_reflectance
from workbench.recipes.feature_sets import Colour, Needs, PhotoFeatureSet
from workbench.recipes.framing import AS_IT_IS, Misfit, Reframing, fit_photo, framings_from_probes
from workbench.recipes.picture import PhotoStep, Picture
from workbench.recipes.recipe import Recipe
from workbench.recipes.steps import Photos
from workbench.recipes.views import View
from workbench.samples import Sample
from workbench.verdicts import Cause, RefusedError

NO_SPOTS = np.empty((0, 3))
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
    """`spots` (readings, 3) is each reading's CIELAB, where the recipe measures colour.

    With a `doubt`, the features serve for a best guess and not for a grade.
    """

    blocks: list[Block] = field(default_factory=list)
    views: dict[str, Floats] = field(default_factory=dict)
    preview: bytes = b""
    spots: Floats = field(default_factory=lambda: NO_SPOTS)
    doubt: Misfit | None = None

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


class Procedure:
    """The part of a recipe that measures, worked out once for any number of samples.

    Recipes that measure alike have the same `key`.
    """

    def __init__(self, recipe: Recipe, expects: Expectation, probes: Sequence[Sample] = ()) -> None:
        """A model's `probes` stand in for the framings that version 1 did not store."""
        self.expects = expects
        self.needs_photos = Needs.PHOTO in recipe.needs
        self.grades_readings = recipe.grades_readings
        self.steps = [
            PhotoStep.of(each, recipe.part(Photos)) if isinstance(each, PhotoFeatureSet) else each
            for each in recipe.feature_sets
        ]
        self.read_px = max(
            (step.photos.side_px for step in self.steps if isinstance(step, PhotoStep)), default=0
        )
        self.framings = expects.framings or framings_from_probes(
            [photo for probe in probes for photo in probe.photos]
        )
        self.key = repr((recipe.feature_sets, recipe.part(Photos)))


class Measurer:
    """Measures one sample for any number of recipes, decoding each of its photos once."""

    def __init__(self, sample: Sample, recall: Recall = uncached, judge: bool = True) -> None:
        """Without `judge`, a photo's quality and framing are not checked, and it gives no views."""
        self._sample = sample
        self._recall = recall
        self._judge = judge
        self._pictures: dict[tuple[int, bool, Reframing], Picture] = {}

    def measure(self, procedure: Procedure) -> Measurement:
        """Raise a `Problem` for readings that are bad or do not fit."""
        measurement, expects = Measurement(), procedure.expects
        pictures = self._pictures_for(procedure, measurement) if procedure.needs_photos else []
        if pictures and self._judge:
            views, previews = zip(*(picture.glance() for picture in pictures), strict=True)
            measurement.preview = previews[0]
            measurement.views = {name: _mean([each[name] for each in views]) for name in views[0]}
        for step in procedure.steps:
            if isinstance(step, PhotoStep):
                block = _photo_block(pictures, step)
            elif isinstance(step, Colour):
                spectra = expects.spectra_of(self._sample, expects.colour_channel)
                block = _colour_block(spectra, step, measurement)
                block = block if procedure.grades_readings else replace(block, rows=None)
            else:
                spectra = expects.spectra_of(self._sample, expects.points_channel)
                block = _spectrum_block(spectra, expects, measurement)
            measurement.blocks.append(block)
        if not np.isfinite(measurement.vector).all():
            raise RefusedError(Cause.UNREADABLE, "The reading has missing or infinite values.")
        return measurement

    def _pictures_for(self, procedure: Procedure, measurement: Measurement) -> list[Picture]:
        """Fit each photo to the training photos, and note the first that does not fit."""
        framings = procedure.framings if self._judge else ()
        pictures = []
        for place, photo in enumerate(procedure.expects.photos_of(self._sample)):
            blank = self._picture(place, photo, AS_IT_IS).margins_are_blank
            reframing, misfit = fit_photo(photo, framings, procedure.read_px, blank)
            measurement.doubt = measurement.doubt or misfit
            pictures.append(self._picture(place, photo, reframing))
        return pictures

    def _picture(self, place: int, photo: Photo, reframing: Reframing) -> Picture:
        """Give the same picture to all recipes that want a photo prepared alike."""
        key = place, photo.references is None, reframing
        if key not in self._pictures:
            self._pictures[key] = Picture(photo, self._recall, reframing)
        return self._pictures[key]


def _photo_block(pictures: list[Picture], step: PhotoStep) -> Block:
    names, values = zip(*(picture.features(step) for picture in pictures), strict=True)
    rows = _mean(values)
    return Block(names[0], rows[0], rows if step.photos.augment else None)


def _mean(arrays: Sequence[Floats]) -> Floats:
    return arrays[0] if len(arrays) == 1 else np.mean(arrays, axis=0)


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
