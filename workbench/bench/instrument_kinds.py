"""The table of the kinds of instrument, and which of them a model or a dataset calls for."""

from __future__ import annotations

from collections.abc import Collection
from importlib import import_module
from typing import TYPE_CHECKING

from instruments.readings import Channel
from workbench.bench.acquisition import Acquisition
from workbench.samples import Sample

if TYPE_CHECKING:
    from workbench.models.model_file import AnyModel

# By role, in the order in which one sample visits them. Imported late, since the drivers would
# delay the first paint.
INSTRUMENT_KINDS = {
    "spectrophotometer": (
        "workbench.bench.spectrophotometer.acquisition",
        "SpectrophotometerAcquisition",
    ),
    "ftnir": ("workbench.bench.ftnir.acquisition", "FtnirAcquisition"),
    "camera": ("workbench.bench.camera.acquisition", "CameraAcquisition"),
}


def instrument_kind(role: str) -> type[Acquisition]:
    module, name = INSTRUMENT_KINDS[role]
    return getattr(import_module(module), name)


def instrument_kinds() -> list[type[Acquisition]]:
    return [instrument_kind(role) for role in INSTRUMENT_KINDS]


def instruments_for(*models: AnyModel, channels: Collection[Channel] = ()) -> list[str]:
    """Return the roles of the instruments for models and further channels, in the order of use."""
    named: dict[Channel, list[str]] = {channel: [] for channel in channels}
    for model in models:
        for channel, source in model.card.expects.channels.items():
            named.setdefault(channel, []).extend(source.instruments)
    needed = {_kind_for(channel, instruments) for channel, instruments in named.items()}
    return [kind.ROLE for kind in instrument_kinds() if kind in needed]


def instrument_like(sample: Sample) -> str:
    """Return the role of the instrument that would measure another such sample."""
    first = (sample.spectra or sample.readings)[0]
    return _kind_for(first.channel, [first.origin.instrument]).ROLE


def _kind_for(channel: Channel, instruments: Collection[str]) -> type[Acquisition]:
    """Of a channel's kinds, prefer the one that is named in `instruments`, and else the first."""
    kinds = [kind for kind in instrument_kinds() if kind.CHANNEL is channel]
    named = [kind for kind in kinds if kind.INSTRUMENT and kind.INSTRUMENT in instruments]
    return (named or kinds)[0]
