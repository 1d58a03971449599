"""The table of the kinds of instrument, and which of them a model or a dataset calls for.

Grade imports this late, since the drivers would delay the first paint.
"""

from __future__ import annotations

from collections.abc import Collection
from typing import TYPE_CHECKING

from instruments.readings import Channel
from workbench.bench.acquisition import Acquisition
from workbench.bench.camera.acquisition import CameraAcquisition
from workbench.bench.ftnir.acquisition import FtnirAcquisition
from workbench.bench.spectrophotometer.acquisition import SpectrophotometerAcquisition
from workbench.samples import Sample

if TYPE_CHECKING:
    from workbench.models.model_file import AnyModel

# In the order in which one sample visits them.
INSTRUMENT_KINDS: list[type[Acquisition]] = [
    SpectrophotometerAcquisition,
    FtnirAcquisition,
    CameraAcquisition,
]


def instrument_kind(role: str) -> type[Acquisition]:
    return {kind.ROLE: kind for kind in INSTRUMENT_KINDS}[role]


def instruments_for(*models: AnyModel, channels: Collection[Channel] = ()) -> list[str]:
    """Return the roles of the instruments for models and further channels, in the order of use."""
    named: dict[Channel, list[str]] = {channel: [] for channel in channels}
    for model in models:
        for channel, source in model.card.expects.channels.items():
            named.setdefault(channel, []).extend(source.instruments)
    needed = {_kind_for(channel, instruments) for channel, instruments in named.items()}
    return [kind.ROLE for kind in INSTRUMENT_KINDS if kind in needed]


def instrument_like(sample: Sample) -> str:
    """Return the role of the instrument that would measure another such sample."""
    first = (sample.spectra or sample.readings)[0]
    return _kind_for(first.channel, [first.origin.instrument]).ROLE


def _kind_for(channel: Channel, instruments: Collection[str]) -> type[Acquisition]:
    """Of a channel's kinds, prefer the one that is named in `instruments`, and else the first."""
    kinds = [kind for kind in INSTRUMENT_KINDS if kind.CHANNEL is channel]
    named = [kind for kind in kinds if kind.INSTRUMENT and kind.INSTRUMENT in instruments]
    return (named or kinds)[0]
