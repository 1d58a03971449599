"""The table of the kinds of instrument, and which of them a model or a dataset calls for."""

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
    from workbench.models.model import Model

# In the order in which one sample visits them.
INSTRUMENT_KINDS: list[type[Acquisition]] = [
    SpectrophotometerAcquisition,
    FtnirAcquisition,
    CameraAcquisition,
]


def instrument_kind(role: str) -> type[Acquisition]:
    return {kind.ROLE: kind for kind in INSTRUMENT_KINDS}[role]


def instruments_for(model: Model) -> list[str]:
    """Return the roles of the instruments whose readings the model needs, in the order of use."""
    channels = model.card.expects.channels
    needed = {_kind_for(channel, source.instruments) for channel, source in channels.items()}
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
