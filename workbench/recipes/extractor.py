"""From one sample's readings to a recipe's features, and to its novelty features."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from instruments.conversion import conform
from instruments.readings import Floats, Kind, Photo, Spectrum
from workbench.features import appearance
from workbench.features.colour import COORDINATES
from workbench.recipes.cache import CacheLookup, uncached
from workbench.recipes.feature_sets import (
    Colour,
    FeatureSet,
    InputKind,
    LeafMeasurements,
    PhotoFeatureSet,
)
from workbench.recipes.framing import AS_IT_IS, Misfit, Reframing, fit_photo, framings_from_probes
from workbench.recipes.input_spec import InputSpec, is_visible_reflectance
from workbench.recipes.novelty_features import NoveltyFeature
from workbench.recipes.photo_features import PhotoFeatures, PhotoStep
from workbench.recipes.recipe import Recipe
from workbench.recipes.steps import Photos
from workbench.samples import Sample
from workbench.verdicts import Cause, RefusedError

NO_SPOTS = np.empty((0, 3))
COLOUR_AXIS_NM = np.arange(400.0, 701.0, 10.0)


@dataclass(frozen=True)
class FeatureBlock:
    """One feature set's values for the sample, and for each reading or variant it trains on.

    Spectral points are named by the model's axis, so they carry no names here.
    """

    names: tuple[str, ...]
    vector: Floats
    rows: Floats | None = None


@dataclass
class SampleFeatures:
    """One sample's features, a block for each feature set.

    `spots` (readings, 3) is each reading's CIELAB, where the recipe measures colour.

    With a `misfit`, the features serve for a best guess and not for a grade.
    """

    blocks: list[FeatureBlock] = field(default_factory=list)
    novelty: dict[str, Floats] = field(default_factory=dict)
    preview: bytes = b""
    spots: Floats = field(default_factory=lambda: NO_SPOTS)
    misfit: Misfit | None = None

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


class ExtractionPlan:
    """The part of a recipe that extracts features, worked out once for any number of samples.

    Recipes with the same features have the same `key`.
    """

    def __init__(self, recipe: Recipe, expects: InputSpec, probes: Sequence[Sample] = ()) -> None:
        """A model's `probes` stand in for the framings that version 1 did not store."""
        self.expects = expects
        self.needs_photos = InputKind.PHOTO in recipe.needs
        self.grades_readings = recipe.grades_readings
        self.steps: list[PhotoStep | FeatureSet | FeatureBlock] = [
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

    def assume_measurements(self, vector: Floats, widths: Sequence[int]) -> None:
        """Measure no leaf, and take its numbers from this vector of all the feature sets."""
        for at, values in enumerate(np.split(vector, np.cumsum(widths)[:-1])):
            if isinstance(self.steps[at], LeafMeasurements):
                self.steps[at] = FeatureBlock((), values)


class FeatureExtractor:
    """Extracts one sample's features for any number of recipes, decoding each photo once."""

    def __init__(self, sample: Sample, lookup: CacheLookup = uncached, check: bool = True) -> None:
        """Without `check`, a photo's quality and framing are not checked, nor its novelty."""
        self._sample = sample
        self._lookup = lookup
        self._check = check
        self._photos: dict[tuple[int, bool, Reframing], PhotoFeatures] = {}

    def extract(self, plan: ExtractionPlan) -> SampleFeatures:
        """Raise a `Problem` for readings that are bad or do not fit."""
        expects = plan.expects
        features = SampleFeatures(misfit=expects.unproved(self._sample))
        photos = self._photos_for(plan, features) if plan.needs_photos else []
        if photos and self._check:
            novelty, previews = zip(*(picture.novelty() for picture in photos), strict=True)
            features.preview = previews[0]
            features.novelty = {
                name: _mean([each[name] for each in novelty]) for name in novelty[0]
            }
        for step in plan.steps:
            if isinstance(step, FeatureBlock):
                block = step
            elif isinstance(step, PhotoStep):
                block = _photo_block(photos, step)
            elif isinstance(step, LeafMeasurements):
                block = self._leaf_block(step, expects)
            elif isinstance(step, Colour):
                spectra = expects.spectra_of(self._sample, expects.colour_channel)
                block = _colour_block(spectra, step, features)
                block = block if plan.grades_readings else replace(block, rows=None)
            else:
                spectra = expects.spectra_of(self._sample, expects.points_channel)
                block = _spectrum_block(spectra, expects, features)
            features.blocks.append(block)
        if not np.isfinite(features.vector).all():
            raise RefusedError(Cause.UNREADABLE, "The reading has missing or infinite values.")
        return features

    def photos(self, plan: ExtractionPlan) -> list[PhotoFeatures]:
        """Return the sample's photos, framed as `extract` measures them."""
        return self._photos_for(plan, SampleFeatures())

    def _leaf_block(self, leaf: LeafMeasurements, expects: InputSpec) -> FeatureBlock:
        # A colour calibration holds for the flat field that it was made under.
        photos = self._sample.photos if leaf.chart else expects.photos_of(self._sample)
        measured = (self._photo(*each, AS_IT_IS).measurements(leaf) for each in enumerate(photos))
        names, values = zip(*measured, strict=True)
        return FeatureBlock(names[0], _mean(values))

    def _photos_for(self, plan: ExtractionPlan, features: SampleFeatures) -> list[PhotoFeatures]:
        """Fit each photo to the training photos, and note the first that does not fit."""
        framings = plan.framings if self._check else ()
        photos = []
        for place, photo in enumerate(plan.expects.photos_of(self._sample)):
            blank = self._photo(place, photo, AS_IT_IS).margins_are_blank
            reframing, misfit = fit_photo(photo, framings, plan.read_px, blank)
            features.misfit = features.misfit or misfit
            photos.append(self._photo(place, photo, reframing))
        return photos

    def _photo(self, place: int, photo: Photo, reframing: Reframing) -> PhotoFeatures:
        """Give the same picture to all recipes that want a photo prepared alike."""
        key = place, photo.references is None, reframing
        if key not in self._photos:
            self._photos[key] = PhotoFeatures(photo, self._lookup, reframing)
        return self._photos[key]


def _photo_block(photos: list[PhotoFeatures], step: PhotoStep) -> FeatureBlock:
    names, values = zip(*(picture.features(step) for picture in photos), strict=True)
    rows = _mean(values)
    return FeatureBlock(names[0], rows[0], rows if step.photos.augment else None)


def _mean(arrays: Sequence[Floats]) -> Floats:
    return arrays[0] if len(arrays) == 1 else np.mean(arrays, axis=0)


def _colour_block(
    spectra: list[Spectrum], colour: Colour, features: SampleFeatures
) -> FeatureBlock:
    """Give each reading's colour, and the colour of their mean: that of the mean spectrum."""
    if not all(map(is_visible_reflectance, spectra)):
        raise RefusedError(Cause.WRONG_INPUT, "Colour needs reflectance from 400 to 700 nm.")
    axis = spectra[0].x
    if any(not np.array_equal(spectrum.x, axis) for spectrum in spectra):
        axis = COLOUR_AXIS_NM
    axis = np.sort(axis)
    readings = np.array([conform(each, axis, each.x_unit, Kind.REFLECTANCE) for each in spectra])
    mean = readings.mean(axis=0)
    coordinates = colour.of(axis, np.vstack([mean, readings]))
    features.novelty[NoveltyFeature.LAB] = coordinates[0, -3:]
    features.spots = coordinates[1:, -3:]
    features.novelty[NoveltyFeature.SPECTRUM_PRINT] = np.interp(COLOUR_AXIS_NM, axis, mean)
    return FeatureBlock(COORDINATES, coordinates[0], coordinates[1:])


def _spectrum_block(
    spectra: list[Spectrum], expects: InputSpec, features: SampleFeatures
) -> FeatureBlock:
    mean = np.mean(
        [conform(each, expects.x, expects.x_unit, expects.y_kind) for each in spectra], axis=0
    )
    features.novelty |= spectrum_novelty(mean)
    return FeatureBlock((), mean)


def spectrum_novelty(values: Floats) -> dict[str, Floats]:
    return {
        NoveltyFeature.LEVEL: appearance.spectrum_level(values),
        NoveltyFeature.SHAPE: appearance.spectrum_shape(values),
        NoveltyFeature.SLOPES: appearance.spectrum_slopes(values),
        NoveltyFeature.SPECTRUM_PRINT: appearance.band_means(values),
    }
