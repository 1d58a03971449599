"""The input that a model was trained on, and so the only input that it accepts."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TypeVar

import numpy as np
from pydantic import BaseModel, ConfigDict

from instruments.errors import Problem
from instruments.readings import Floats, Kind, Origin, Photo, Spectrum, Unit
from workbench.features.pretrained.weights import WEIGHTS_ID
from workbench.recipes.feature_sets import Colour, Needs, SpectralPoints
from workbench.recipes.framing import Framing, framings_of
from workbench.recipes.recipe import Recipe
from workbench.recipes.steps import Photos
from workbench.samples import Sample
from workbench.verdicts import Cause, RefusedError

Value = TypeVar("Value")

VISIBLE_NM = (400.0, 700.0)
_LEAST_POINTS = 5
# A spectrum that lacks less of the usual axis than this shortens the axis; others are left out.
_SLIGHT_SHORTFALL = 0.02
_NEARLY_ALL = 0.9


class Expectation(BaseModel):
    """Whatever the training readings did not state stays empty, and is not held against any."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    axis: tuple[float, ...] = ()
    x_unit: Unit = Unit.UNKNOWN
    y_kind: Kind = Kind.UNKNOWN
    instruments: tuple[str, ...] = ()
    specular: str = ""
    illuminant: str = ""
    observer: int | None = None
    side_px: int | None = None
    framings: tuple[Framing, ...] = ()
    """The shapes and sizes of the training photos. A version 1 model has none."""
    corrected: bool | None = None
    """Whether the photos were flat-field corrected; None where some were and some were not."""
    weights: str = ""

    @cached_property
    def x(self) -> Floats:
        return np.array(self.axis)

    def __eq__(self, other: object) -> bool:
        # pydantic's own would compare the cached array too.
        return isinstance(other, Expectation) and self.model_dump() == other.model_dump()

    def widened_to(self, samples: Sequence[Sample]) -> "Expectation":
        """Also accept the instruments and framings of samples that an update learns from."""
        spectra = [spectrum for sample in samples for spectrum in sample.spectra]
        instruments = {each.origin.instrument for each in spectra if self.instruments} - {""}
        framings = framings_of(each for sample in samples for each in sample.photos if self.side_px)
        return self.model_copy(
            update={
                "instruments": tuple(sorted({*self.instruments, *instruments})),
                "framings": tuple(dict.fromkeys(self.framings + framings)),
            }
        )

    def check_instrument(self, origin: Origin) -> None:
        """Refuse spectra of another instrument or geometry: their numbers are not comparable."""
        if self.instruments and origin.instrument not in ("", *self.instruments):
            raise _misfit(
                f"The model was trained on the {' or '.join(self.instruments)}, "
                f"not the {origin.instrument}."
            )
        if self.specular and origin.settings.get("specular", self.specular) != self.specular:
            raise _misfit(
                f"The model needs the specular reflection {self.specular}, "
                f"and the instrument has it {origin.settings['specular']}."
            )

    def check_illuminant(self, illuminant: str) -> None:
        if self.illuminant not in ("", illuminant):
            raise _misfit(
                f"The model grades under illuminant {self.illuminant}, "
                f"and this bench under {illuminant}."
            )

    def spectra_of(self, sample: Sample) -> list[Spectrum]:
        if not sample.spectra:
            raise _misfit("The model needs a spectrum, and the sample has none.")
        for spectrum in sample.spectra:
            self.check_instrument(spectrum.origin)
        return sample.spectra

    def photos_of(self, sample: Sample) -> list[Photo]:
        """Give the sample's photos, raw if the model learned from raw ones."""
        if not sample.photos:
            raise _misfit("The model needs a photo, and the sample has none.")
        if self.corrected is False:
            return [replace(photo, references=None) for photo in sample.photos]
        if self.corrected and not all(photo.references for photo in sample.photos):
            raise _misfit(
                "The model was trained on corrected photos. Take dark and white references first."
            )
        return sample.photos


def expectation_of(recipe: Recipe, samples: Sequence[Sample]) -> Expectation:
    """Describe what most of the samples have in common, as far as the recipe uses it."""
    expects = Expectation()
    spectra = [spectrum for sample in samples for spectrum in sample.spectra]
    if spectra and recipe.needs - {Needs.PHOTO}:
        origins = [spectrum.origin for spectrum in spectra]
        modes = [str(each.settings["specular"]) for each in origins if "specular" in each.settings]
        expects = Expectation(
            instruments=tuple(sorted({each.instrument for each in origins} - {""})),
            specular=_commonest(modes) if modes else "",
        )
    if Needs.REFLECTANCE in recipe.needs:
        expects = expects.model_copy(update=dict(recipe.part(Colour)))
    if spectra and Needs.SPECTRUM in recipe.needs:
        x_unit = _commonest(each.x_unit for each in spectra)
        axis = _common_axis([each.x for each in spectra if each.x_unit == x_unit])
        expects = expects.model_copy(
            update={
                "axis": tuple(_within(axis, x_unit, recipe.part(SpectralPoints)).tolist()),
                "x_unit": x_unit,
                "y_kind": _commonest(each.y_kind for each in spectra),
            }
        )
    if Needs.PHOTO in recipe.needs:
        photos = [photo for sample in samples for photo in sample.photos]
        states = {bool(photo.references) for photo in photos}
        expects = expects.model_copy(
            update={
                "side_px": recipe.part(Photos).side_px,
                "framings": framings_of(photos),
                "corrected": states.pop() if len(states) == 1 else None,
                "weights": WEIGHTS_ID if "pretrained" in recipe.features else "",
            }
        )
    return expects


def is_visible_reflectance(spectrum: Spectrum) -> bool:
    return bool(
        spectrum.x_unit is Unit.NM
        and spectrum.y_kind in (Kind.REFLECTANCE, Kind.REFLECTANCE_PERCENT)
        and spectrum.x.min() <= VISIBLE_NM[0]
        and spectrum.x.max() >= VISIBLE_NM[1]
    )


def kinds_in(samples: Sequence[Sample]) -> set[Needs]:
    """Give the kinds of reading that nearly all of the samples have."""
    counts = {
        Needs.PHOTO: sum(bool(sample.photos) for sample in samples),
        Needs.SPECTRUM: sum(bool(sample.spectra) for sample in samples),
        Needs.REFLECTANCE: sum(any(map(is_visible_reflectance, each.spectra)) for each in samples),
    }
    return {kind for kind, count in counts.items() if count and count >= _NEARLY_ALL * len(samples)}


def _common_axis(axes: Sequence[Floats]) -> Floats:
    """Give the commonest axis, rising, less any end that some spectra just fail to reach."""
    spans = [(float(axis.min()), float(axis.max()), len(axis)) for axis in axes]
    low, high, _ = usual = _commonest(spans)
    slack = _SLIGHT_SHORTFALL * (high - low)
    near = [span for span in spans if span[0] <= low + slack and span[1] >= high - slack]
    axis = np.sort(axes[spans.index(usual)])
    return axis[(axis >= max(span[0] for span in near)) & (axis <= min(span[1] for span in near))]


def _within(axis: Floats, x_unit: Unit, points: SpectralPoints) -> Floats:
    other_unit = x_unit is not Unit.UNKNOWN and points.range_unit not in ("axis", x_unit)
    positions = 1e7 / np.maximum(axis, 1e-9) if other_unit else axis
    low, high = sorted((points.range_from or 0.0, points.range_to or np.inf))
    kept = axis[(positions >= low) & (positions <= high)]
    if len(kept) < _LEAST_POINTS:
        advice = " State their unit, or change" if x_unit is Unit.UNKNOWN else " Change"
        raise Problem(
            f"The spectra run from {axis[0]:g} to {axis[-1]:g} and have {len(kept)} points in "
            f"the recipe's range, {low:g} to {high:g}.{advice} the range."
        )
    return kept


def _commonest(values: Iterable[Value]) -> Value:
    return Counter(values).most_common(1)[0][0]


def _misfit(message: str) -> RefusedError:
    return RefusedError(Cause.WRONG_INPUT, message)
