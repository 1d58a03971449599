"""The input that a model was trained on, and so the only input that it accepts."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, Self, TypeVar

import numpy as np
from pydantic import BaseModel, ConfigDict, model_validator

from instruments.errors import Problem
from instruments.readings import (
    Channel,
    Floats,
    Kind,
    Origin,
    Photo,
    Spectrum,
    Unit,
    spectrum_channel,
)
from workbench.features.pretrained.weights import WEIGHTS_ID
from workbench.recipes.feature_sets import Colour, InputKind, SpectralPoints
from workbench.recipes.framing import Framing, Misfit, framings_of
from workbench.recipes.recipe import Recipe
from workbench.recipes.steps import Photos
from workbench.recipes.transfer import Standardisation, Transfer
from workbench.samples import Sample
from workbench.verdicts import Cause, RefusedError

Value = TypeVar("Value")

VISIBLE_NM = (400.0, 700.0)
_LEAST_POINTS = 5
# A spectrum that lacks less of the usual axis than this shortens the axis; others are left out.
_SLIGHT_SHORTFALL = 0.02
_NEARLY_ALL = 0.9


class Source(BaseModel):
    """What made the training readings of one channel."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    instruments: tuple[str, ...] = ()
    specular: str = ""
    serials: tuple[str, ...] = ()
    """The units that the model has been proved on. With none, it accepts any."""
    transfer: Transfer | None = None

    @classmethod
    def of(cls, origins: Sequence[Origin]) -> Self:
        modes = [str(each.settings["specular"]) for each in origins if "specular" in each.settings]
        return cls(
            instruments=tuple(sorted({each.instrument for each in origins} - {""})),
            specular=_commonest(modes) if modes else "",
            serials=tuple(sorted({each.serial.strip() for each in origins} - {""})),
        )

    @property
    def standardisation(self) -> Standardisation | None:
        return self.transfer.standardisation if self.transfer else None

    def widened_to(self, other: "Source") -> Self:
        """Accept the other's instruments too. One that names none accepts them already."""
        if self.standardisation:  # It holds for its own instrument alone.
            return self
        both = {
            name: tuple(sorted({*own, *getattr(other, name)}))
            for name in ("instruments", "serials")
            if (own := getattr(self, name))
        }
        return self.model_copy(update=both)

    def unproved(self, origin: Origin) -> Misfit | None:
        """Say what to do about a unit that the model has not been proved on, if this is one."""
        serial = origin.serial.strip()
        if self.standardisation and serial in self.standardisation.first_serials:
            why = f"This model was transferred away from serial number {serial}. Use the original."
        elif self.serials and serial not in ("", *self.serials):
            why = (
                f"The model is proved on serial number {' and '.join(self.serials)}, not on "
                f"{serial}. Transfer it to this instrument, with samples scanned on both."
            )
        else:
            return None
        return Misfit(Cause.OTHER_INSTRUMENT, why)

    def check(self, origin: Origin) -> None:
        """Refuse spectra of another instrument or geometry: their numbers are not comparable."""
        if self.instruments and origin.instrument not in ("", *self.instruments):
            raise _misfit(
                f"The model was trained on the {' or '.join(self.instruments)}, "
                f"not the {origin.instrument}."
            )
        if self.standardisation and (unproved := self.unproved(origin)):
            raise RefusedError(*unproved)
        if self.specular and origin.settings.get("specular", self.specular) != self.specular:
            raise _misfit(
                f"The model needs the specular reflection {self.specular}, "
                f"and the instrument has it {origin.settings['specular']}."
            )


class InputSpec(BaseModel):
    """A model's input. What the training readings did not state stays empty, and is not checked."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    channels: dict[Channel, Source] = {}
    """The channels that each sample must have, and the instruments of each."""
    colour_channel: Channel | None = None
    """Where colour coordinates come from: a colour instrument, or else a Vis-NIR one."""
    points_channel: Channel | None = None
    """Where spectral points come from. `axis`, `x_unit` and `y_kind` describe them."""
    axis: tuple[float, ...] = ()
    x_unit: Unit = Unit.UNKNOWN
    y_kind: Kind = Kind.UNKNOWN
    illuminant: str = ""
    observer: int | None = None
    side_px: int | None = None
    framings: tuple[Framing, ...] = ()
    """The shapes and sizes of the training photos. A version 1 model has none."""
    corrected: bool | None = None
    """Whether the photos were flat-field corrected; None where some were and some were not."""
    weights: str = ""

    @model_validator(mode="before")
    @classmethod
    def _from_version_1(cls, stored: Any) -> Any:
        """Version 1 took all of a sample's spectra together, and stored no channels."""
        if not (isinstance(stored, dict) and "instruments" in stored):
            return stored
        fields = dict(stored)
        source = {name: fields.pop(name) for name in ("instruments", "specular")}
        channel, channels = Channel.REFLECTANCE, {}
        if fields["axis"]:
            quantities = Unit(fields["x_unit"]), Kind(fields["y_kind"])
            channel = spectrum_channel(np.array(fields["axis"]), *quantities)
            fields["points_channel"], channels[channel] = channel, source
        if fields["illuminant"]:
            fields["colour_channel"], channels[channel] = channel, source
        if fields["side_px"]:
            channels[Channel.PHOTO] = {}
        return fields | {"channels": channels}

    @cached_property
    def x(self) -> Floats:
        return np.array(self.axis)

    def __eq__(self, other: object) -> bool:
        # pydantic's own would compare the cached array too.
        return isinstance(other, InputSpec) and self.model_dump() == other.model_dump()

    def widened_to(self, samples: Sequence[Sample]) -> "InputSpec":
        """Also accept the instruments and framings of samples that an update learns from."""
        channels = {
            channel: source.widened_to(self._source_in(samples, channel))
            for channel, source in self.channels.items()
        }
        # A version 1 model has no framings. The new ones alone would shut its own photos out.
        photos = (each for sample in samples for each in sample.photos if self.framings)
        framings = framings_of(photos)
        update = {"channels": channels, "framings": tuple(dict.fromkeys(self.framings + framings))}
        return self.model_copy(update=update)

    def check_instrument(self, channel: Channel, origin: Origin) -> None:
        """Refuse an instrument that is not the one that the model knows on this channel."""
        self.channels.get(channel, Source()).check(origin)

    @property
    def transfer(self) -> Transfer | None:
        return next((each.transfer for each in self.channels.values() if each.transfer), None)

    def unproved(self, sample: Sample) -> Misfit | None:
        """Find a reading of a unit that the model has not been proved on."""
        found = (
            source.unproved(each.origin)
            for channel, source in self.channels.items()
            for each in self.spectra_on(sample, channel)
        )
        return next(filter(None, found), None)

    def check_illuminant(self, illuminant: str) -> None:
        if self.illuminant not in ("", illuminant):
            raise _misfit(
                f"The model grades under illuminant {self.illuminant}, "
                f"and this bench under {illuminant}."
            )

    def spectra_on(self, sample: Sample, channel: Channel | None) -> list[Spectrum]:
        """Give the sample's spectra of a channel, unchecked.

        If it has none, give those that no other channel takes: a file may leave its unit unsaid,
        and a Vis-NIR spectrum holds a visible one.
        """
        spectra = sample.spectra if channel not in (None, Channel.PHOTO) else []
        own = [each for each in spectra if each.channel is channel]
        return own or [each for each in spectra if each.channel not in self.channels]

    def spectra_of(self, sample: Sample, channel: Channel | None) -> list[Spectrum]:
        """Give the sample's spectra of a channel, or refuse it for the lack or the instrument.

        After a transfer, they come as the first instrument would have measured them.
        """
        spectra = self.spectra_on(sample, channel)
        if not (channel and spectra):
            which = {Channel.NIR: "an NIR", Channel.REFLECTANCE: "a visible reflectance"}
            needed = which[channel] if channel and sample.spectra else "a"
            raise _misfit(f"The model needs {needed} spectrum, and the sample has none.")
        for spectrum in spectra:
            self.check_instrument(channel, spectrum.origin)
        standardisation = self.channels.get(channel, Source()).standardisation
        return list(map(standardisation, spectra)) if standardisation else spectra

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

    def _source_in(self, samples: Sequence[Sample], channel: Channel) -> Source:
        spectra = (each for sample in samples for each in self.spectra_on(sample, channel))
        return Source.of([each.origin for each in spectra])


def input_spec_of(recipe: Recipe, samples: Sequence[Sample]) -> InputSpec:
    """Describe what most of the samples have in common, as far as the recipe uses it."""
    taken = {need: channel_for(need, samples) for need in sorted(recipe.needs)}
    expects = InputSpec(
        channels=dict.fromkeys(taken.values(), Source()),
        colour_channel=taken.get(InputKind.REFLECTANCE),
        points_channel=taken.get(InputKind.SPECTRUM),
    )
    sources = {channel: expects._source_in(samples, channel) for channel in expects.channels}
    expects = expects.model_copy(update={"channels": sources})
    if InputKind.REFLECTANCE in recipe.needs:
        expects = expects.model_copy(update=dict(recipe.part(Colour)))
    if spectra := [each for s in samples for each in expects.spectra_on(s, expects.points_channel)]:
        x_unit = _commonest(each.x_unit for each in spectra)
        axis = _common_axis([each.x for each in spectra if each.x_unit == x_unit])
        expects = expects.model_copy(
            update={
                "axis": tuple(_within(axis, x_unit, recipe.part(SpectralPoints)).tolist()),
                "x_unit": x_unit,
                "y_kind": _commonest(each.y_kind for each in spectra),
            }
        )
    if InputKind.PHOTO in recipe.needs:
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


def channel_for(need: InputKind, samples: Sequence[Sample]) -> Channel:
    """Give the channel of these samples that feeds a kind of feature set.

    Spectral points are taken from NIR and colour from reflectance, unless most of the samples
    that could feed them have only the other.
    """
    if need is InputKind.PHOTO:
        return Channel.PHOTO
    for_colour = need is InputKind.REFLECTANCE
    usual, other = Channel.NIR, Channel.REFLECTANCE
    if for_colour:
        usual, other = other, usual
    offered = [
        {each.channel for each in sample.spectra if not for_colour or is_visible_reflectance(each)}
        for sample in samples
    ]
    return other if offered.count({other}) > sum(usual in each for each in offered) else usual


def is_visible_reflectance(spectrum: Spectrum) -> bool:
    return bool(
        spectrum.x_unit is Unit.NM
        and spectrum.y_kind in (Kind.REFLECTANCE, Kind.REFLECTANCE_PERCENT)
        and spectrum.x.min() <= VISIBLE_NM[0]
        and spectrum.x.max() >= VISIBLE_NM[1]
    )


def kinds_in(samples: Sequence[Sample]) -> set[InputKind]:
    """Give the kinds of reading that nearly all of the samples have."""
    counts = {
        InputKind.PHOTO: sum(bool(sample.photos) for sample in samples),
        InputKind.SPECTRUM: sum(bool(sample.spectra) for sample in samples),
        InputKind.REFLECTANCE: sum(
            any(map(is_visible_reflectance, each.spectra)) for each in samples
        ),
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
    wanted = (positions >= low) & (positions <= high)
    ranges = [(positions >= start) & (positions <= end) for start, end in points.limits]
    for (start, end), inside in zip(points.limits, ranges, strict=True):
        if (inside & wanted).sum() < _LEAST_POINTS:
            low, high, ranges = start, end, [inside]
    kept = axis[wanted & np.any(ranges, axis=0) if ranges else wanted]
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
