"""Wavelet packet entropy: the texture half of the tea-wavelet method.

Each of the 16 subbands of a two-level packet transform (symmetric borders) is rebuilt alone in the
image domain. The transform is linear and separable, so PyWavelets is asked once for its matrices
along one axis, and every picture then costs a few banded matrix products.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import product

import cv2
import numpy as np
import pywt

from workbench.features.backdrop import interior, without_backdrop
from workbench.features.histogram import count_levels, entropy_bits, shares

#: PyWavelets' paths, first level first: approximation, horizontal, vertical and diagonal detail.
SUBBAND_NAMES = tuple(first + second for first, second in product("ahvd", repeat=2))

_AXIS_PATHS = ("aa", "ad", "da", "dd")
_LETTERS = {("a", "a"): "a", ("d", "a"): "h", ("a", "d"): "v", ("d", "d"): "d"}

# Rebuilt values can be negative or pass 255, but stay within this of zero for all six wavelets.
_LARGEST_LEVEL = 1024
# db1 puts one value in 16 exactly halfway between two levels, where rounding noise would decide.
# This gain is far above that noise and sends every such tie away from zero.
_TIE_BREAK = 1 + 1e-9
# The part of the filters' reach that carries nearly all their weight.
_EDGE_PX = 7
_BLOCK_ROWS = 8


def subbands(grey: np.ndarray, wavelet: str = "bior4.4") -> np.ndarray:
    """Give (16, h, w) float64 subbands, ordered as `SUBBAND_NAMES`, that sum to the picture."""
    bands = np.empty((len(SUBBAND_NAMES), *grey.shape))
    for name, band in _rebuilt_subbands(grey, wavelet):
        bands[SUBBAND_NAMES.index(name)] = band
    return bands


def wavelet_features(
    grey: np.ndarray, mask: np.ndarray | None, wavelet: str = "bior4.4"
) -> dict[str, float]:
    """Give each subband's entropy in bits, rounded to whole grey levels (halves away from 0).

    The names run from `wavelet_entropy_aa` to `wavelet_entropy_dd`, ordered as `SUBBAND_NAMES`.
    """
    counted = interior(mask, _EDGE_PX)
    levels = np.empty(grey.shape, np.uint16)
    entropies = {}
    for name, band in _rebuilt_subbands(without_backdrop(grey, mask), wavelet, _TIE_BREAK):
        np.add(band, _LARGEST_LEVEL + 0.5, out=levels, casting="unsafe")
        entropies[name] = entropy_bits(shares(count_levels([levels], counted, 2 * _LARGEST_LEVEL)))
    return {f"wavelet_entropy_{name}": entropies[name] for name in SUBBAND_NAMES}


def _rebuilt_subbands(
    grey: np.ndarray, wavelet: str, gain: float = 1.0
) -> Iterator[tuple[str, np.ndarray]]:
    """Yield the subbands in turn. Each overwrites the last: fresh memory costs a fifth more."""
    downward, sideways = (_axis_transform(wavelet, side) for side in grey.shape)
    band = None
    # Shrinking the columns first and rebuilding them last leaves one full-size product a subband.
    for down, (analyse_down, rebuild_down) in downward.items():
        shrunk = cv2.transpose(analyse_down.times(grey)) * gain
        for across, (analyse, rebuild) in sideways.items():
            packet = cv2.transpose(rebuild.times(analyse.times(shrunk)))
            band = rebuild_down.times(packet, reuse=band)
            yield "".join(_LETTERS[level] for level in zip(down, across, strict=True)), band


@dataclass(frozen=True)
class _BandedMatrix:
    """A matrix whose rows, taken a block at a time, each touch only a short run of columns."""

    blocks: np.ndarray  # (block, row, run)
    runs: np.ndarray  # (block, run) column numbers
    rows: int

    @classmethod
    def of(cls, matrix: np.ndarray) -> "_BandedMatrix":
        rows, columns = matrix.shape
        blocks = np.pad(matrix, ((0, -rows % _BLOCK_ROWS), (0, 0)))
        blocks = blocks.reshape(-1, _BLOCK_ROWS, columns)
        used = blocks.any(axis=1)
        runs = np.argsort(~used, axis=1, kind="stable")[:, : used.sum(axis=1).max()]
        return cls(np.take_along_axis(blocks, runs[:, None, :], axis=2), runs, rows)

    def times(self, other: np.ndarray, reuse: np.ndarray | None = None) -> np.ndarray:
        """Multiply; `reuse` is an earlier product of the same shape whose memory takes this one."""
        out = None if reuse is None else reuse.base
        products = np.matmul(self.blocks, other.take(self.runs, axis=0), out=out)
        return products.reshape(-1, other.shape[1])[: self.rows]


@lru_cache(maxsize=32)
def _axis_transform(wavelet: str, length: int) -> dict[str, tuple[_BandedMatrix, _BandedMatrix]]:
    """Give each 1-D packet's analysis and synthesis matrices, by transforming unit vectors."""

    def analyse(signals: np.ndarray, half: str) -> np.ndarray:
        return pywt.dwt(signals, wavelet, "symmetric", axis=0)[half == "d"]

    def rebuild(coefficients: np.ndarray, half: str, size: int) -> np.ndarray:
        halves = (coefficients, None) if half == "a" else (None, coefficients)
        return pywt.idwt(*halves, wavelet, "symmetric", axis=0)[:size]

    transform = {}
    for path in _AXIS_PATHS:
        first = analyse(np.eye(length), path[0])
        analysis = analyse(first, path[1])
        synthesis = rebuild(rebuild(np.eye(len(analysis)), path[1], len(first)), path[0], length)
        transform[path] = _BandedMatrix.of(analysis), _BandedMatrix.of(synthesis)
    return transform
