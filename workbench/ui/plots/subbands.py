"""The sixteen wavelet packet subbands of a picture, with their entropies."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from instruments.readings import Pixels
from workbench.bench.camera.prepared_image import PreparedImage
from workbench.features.backdrop import without_backdrop
from workbench.features.wavelet import SUBBAND_NAMES, subbands, wavelet_features
from workbench.ui.formats import number
from workbench.ui.plots.image_view import ImageView
from workbench.ui.plots.tiles import TilesPlot

# Each subband is drawn on a scale of its own, or all but the first would be a flat grey.
_LEVELS_PER_DEVIATION = 40


class Subbands(NamedTuple):
    """(16, side, side) pictures, and the entropies that the tea-wavelet recipe uses."""

    pictures: Pixels
    entropies_bits: list[float]


class SubbandsPlot(TilesPlot):
    def __init__(self) -> None:
        super().__init__(smooth=True)
        self.title.setText(self.tr("Wavelet subbands (bior4.4)"))
        self.set_axes(self.tr("Subband and its entropy (bits)"), "")
        self._entropies: dict[str, float] = {}

    def show_subbands(self, measured: Subbands) -> None:
        self._entropies = dict(zip(SUBBAND_NAMES, measured.entropies_bits, strict=True))
        captions = [f"{name} {number(bits)}" for name, bits in self._entropies.items()]
        self.show_tiles(measured.pictures, captions)

    def csv_rows(self) -> Iterator[Sequence[object]]:
        yield self.tr("Subband"), self.tr("Entropy (bits)")
        yield from self._entropies.items()


class SubbandsView(ImageView[Subbands]):
    def __init__(self) -> None:
        super().__init__()
        self.plot = SubbandsPlot()
        self.arrange(self.tr("Subbands"), [self.plot])

    def measure(self, prepared: PreparedImage) -> Subbands:
        # Thinned and not averaged, which would wipe out the finest subbands.
        bands = subbands(without_backdrop(prepared.grey, prepared.mask))[:, ::2, ::2]
        bands = bands - bands.mean(axis=(1, 2), keepdims=True)
        gains = _LEVELS_PER_DEVIATION / np.maximum(bands.std(axis=(1, 2), keepdims=True), 0.5)
        pictures = (128 + bands * gains).clip(0, 255).astype(np.uint8)
        return Subbands(pictures, list(wavelet_features(prepared.grey, prepared.mask).values()))

    def draw(self, measured: Subbands) -> None:
        self.plot.show_subbands(measured)
