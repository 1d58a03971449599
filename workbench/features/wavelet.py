"""Wavelet packet entropy: the texture half of the tea-wavelet method.

Each of the 16 subbands of a two-level packet transform (symmetric borders) is rebuilt alone in the
image domain. The transform is linear and separable, so PyWavelets is asked once for its matrices
along one axis, and every picture then costs a few banded matrix products.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from math import ceil

import cv2
import numpy as np
import pywt

from workbench.features.backdrop import interior, without_backdrop
from workbench.features.histogram import (
    count_into,
    counts_by_cell,
    entropy_bits,
    shares,
    without_each,
)

#: PyWavelets' paths, first level first: approximation, horizontal, vertical and diagonal detail.
SUBBAND_NAMES = tuple(first + second for first, second in product("ahvd", repeat=2))

_AXIS_PATHS = tuple(product("ad", repeat=2))
_LETTERS = {("a", "a"): "a", ("d", "a"): "h", ("a", "d"): "v", ("d", "d"): "d"}
_REBUILT_NAMES = [
    "".join(_LETTERS[level] for level in zip(down, across, strict=True))
    for across, down in product(_AXIS_PATHS, repeat=2)
]
_BY_NAME = [_REBUILT_NAMES.index(name) for name in SUBBAND_NAMES]
_FEATURE_NAMES = tuple(f"wavelet_entropy_{name}" for name in SUBBAND_NAMES)

# Rebuilt values can be negative or pass 255, but stay within this of zero for all six wavelets.
_LARGEST_LEVEL = 1024
# db1 puts one value in 16 exactly halfway between two levels, where rounding noise would decide.
# This gain is far above that noise and sends every such tie away from zero.
_TIE_BREAK = 1 + 1e-9
# The part of the filters' reach that carries nearly all their weight.
_EDGE_PX = 7
_BLOCK_ROWS = 8
# Two levels leave a packet one row for every four.
_DECIMATION = 4


def subbands(grey: np.ndarray, wavelet: str = "bior4.4") -> np.ndarray:
    """Give (16, h, w) float64 subbands, ordered as `SUBBAND_NAMES`, that sum to the picture."""
    bands = _rebuilt_subbands(grey.astype(np.float64), wavelet)
    return np.array([band.copy() for band in bands])[_BY_NAME]


def wavelet_features(
    grey: np.ndarray, mask: np.ndarray | None, wavelet: str = "bior4.4"
) -> dict[str, float]:
    """Give each subband's entropy in bits, rounded to whole grey levels (halves away from 0).

    The names run from `wavelet_entropy_aa` to `wavelet_entropy_dd`, ordered as `SUBBAND_NAMES`.
    """
    counted = interior(mask, _EDGE_PX)
    levels = np.empty(grey.shape, np.uint16)
    counts = np.empty((len(SUBBAND_NAMES), 2 * _LARGEST_LEVEL), np.float32)
    bands = _rebuilt_subbands(without_backdrop(grey, mask) * _TIE_BREAK, wavelet)
    for band, histogram in zip(bands, counts, strict=True):
        np.add(band, _LARGEST_LEVEL + 0.5, out=levels, casting="unsafe")
        count_into(histogram, [levels], counted)
    entropies = entropy_bits(shares(counts, axis=1), axis=1)[_BY_NAME]
    return dict(zip(_FEATURE_NAMES, entropies.tolist(), strict=True))


def entropies_without(
    grey: np.ndarray, mask: np.ndarray | None, cells: np.ndarray, wavelet: str = "bior4.4"
) -> np.ndarray:
    """Give `wavelet_features` without each cell's pixels, and last with all, as (rows, 16)."""
    counted, entropies = interior(mask, _EDGE_PX), []
    for band in _rebuilt_subbands(without_backdrop(grey, mask) * _TIE_BREAK, wavelet):
        levels = (band + (_LARGEST_LEVEL + 0.5)).astype(np.uint16)
        levels -= levels.min()
        counts = counts_by_cell(levels, counted, cells, int(levels.max()) + 1)
        entropies.append(entropy_bits(shares(without_each(counts), axis=1), axis=1))
    return np.array(entropies)[_BY_NAME].T


def _rebuilt_subbands(grey: np.ndarray, wavelet: str) -> Iterator[np.ndarray]:
    """Yield the subbands, ordered by their path across and then down. Each overwrites the last.

    Shrinking the columns first and rebuilding them last leaves one full-size product a subband.
    """
    down, across = (_axis_transform(wavelet, side) for side in grey.shape)
    packets = across.analyse(cv2.transpose(down.analyse(grey)))
    for widened in across.rebuild(packets):
        yield from down.rebuild(cv2.transpose(widened))


@dataclass(frozen=True)
class _AxisTransform:
    """The transform of every column of an array. Each block of rows draws on a short run."""

    length: int
    analysis: np.ndarray  # (path, block, row, run)
    zero_rows: tuple[int, int]  # above and below the signals, to make room for every run
    synthesis: np.ndarray  # (path, row, run), the same for every block

    def analyse(self, signals: np.ndarray) -> np.ndarray:
        """Give the four packets, one below another."""
        padded = cv2.copyMakeBorder(signals, *self.zero_rows, 0, 0, cv2.BORDER_CONSTANT)
        _, blocks, _, run = self.analysis.shape
        packets = self.analysis @ _runs(padded, blocks, _BLOCK_ROWS * _DECIMATION, run)
        return packets.reshape(-1, signals.shape[1])

    def rebuild(self, packets: np.ndarray) -> Iterator[np.ndarray]:
        """Yield the signals that each packet gives alone. Each overwrites the last."""
        paths, _, run = self.synthesis.shape
        columns, blocks = packets.shape[1], ceil(self.length / _BLOCK_ROWS)
        signals = np.empty((blocks, _BLOCK_ROWS, columns))
        rebuilt = signals.reshape(-1, columns)[: self.length]
        apart = packets.reshape(paths, -1, columns)
        for weights, packet in zip(self.synthesis, apart, strict=True):
            np.matmul(weights, _runs(packet, blocks, _BLOCK_ROWS // _DECIMATION, run), out=signals)
            yield rebuilt


def _runs(rows: np.ndarray, count: int, step: int, run: int) -> np.ndarray:
    """Give a (count, run, columns) view of overlapping runs of rows, which start `step` apart."""
    strides = step * rows.strides[0], *rows.strides
    return np.ndarray((count, run, rows.shape[1]), rows.dtype, rows, strides=strides)


@lru_cache(maxsize=32)
def _axis_transform(wavelet: str, length: int) -> _AxisTransform:
    """Find each 1-D packet's analysis and synthesis matrices, by transforming unit vectors."""

    def analyse(signals: np.ndarray, half: str) -> np.ndarray:
        return pywt.dwt(signals, wavelet, "symmetric", axis=0)[half == "d"]

    def rebuild(coefficients: np.ndarray, half: str) -> np.ndarray:
        halves = (coefficients, None) if half == "a" else (None, coefficients)
        return pywt.idwt(*halves, wavelet, "symmetric", axis=0)

    unit = np.eye(2 * pywt.Wavelet(wavelet).rec_len)
    synthesis = np.array([rebuild(rebuild(unit, b), a)[:_BLOCK_ROWS] for a, b in _AXIS_PATHS])
    synthesis = synthesis[..., : synthesis.nonzero()[2].max() + 1].copy()

    matrices = np.array([analyse(analyse(np.eye(length), a), b) for a, b in _AXIS_PATHS])
    path, packet_row, signal_row = matrices.nonzero()
    block, row = np.divmod(packet_row, _BLOCK_ROWS)
    step = _BLOCK_ROWS * _DECIMATION
    offset = signal_row - block * step
    # Rebuilding reads whole runs, which may end a little past the packet.
    blocks = (matrices.shape[1] + _BLOCK_ROWS // _DECIMATION) // _BLOCK_ROWS + 1
    analysis = np.zeros((len(matrices), blocks, _BLOCK_ROWS, np.ptp(offset) + 1))
    analysis[path, block, row, offset - offset.min()] = matrices[path, packet_row, signal_row]
    zero_rows = -offset.min(), (blocks - 1) * step + offset.max() + 1 - length
    return _AxisTransform(length, analysis, zero_rows, synthesis)
