"""The shapes and sizes of a model's training photos, and how another photo is fitted to them.

Every photo is squashed to a square before it is measured, so the features depend on its shape and
on how many pixels it had. Pixels alone cannot tell a wider view of a scene from a strip cut out of
it. A photo is therefore changed without a doubt only where its size speaks for the trained scale.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from math import log
from typing import NamedTuple, Self
from weakref import WeakKeyDictionary

import numpy as np
from pydantic import BaseModel, ConfigDict, PositiveFloat, PositiveInt

from instruments.errors import FileProblem
from instruments.files.photos import Size, cropped_size, frame_size, load_pixels, shrink
from instruments.readings import Photo, Pixels
from workbench.verdicts import Cause

# Shapes and sizes this close count as the same: a region redrawn by hand, a rounded resize.
_TOLERANCE = 1.05
# Training shapes further apart than this, as square and 4:3 are, say nothing of those between.
_SHAPE_GAP = 1.25
# Whatever shrank a copy has softened or sharpened its finest detail, so that must be finer than
# what the recipe reads.
_HEADROOM = 1.5
# A stray photo or two among many teaches a model nothing about their shape or size.
_MOST_STRAYS = 2
_PHOTOS_PER_STRAY = 20

_frame_sizes: WeakKeyDictionary[Photo, Size] = WeakKeyDictionary()


class Misfit(NamedTuple):
    """Why a sample that can be measured must not be graded, as a code and an English sentence."""

    cause: Cause
    detail: str


class Framing(BaseModel):
    """A range of similar shapes among the training photos, each as cut to its region.

    `aspects` are the least and greatest width over height. `smallest_px` and `largest_px` are
    (width, height). `frame_px` is the size of the whole frame, where all the photos shared one.
    """

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    aspects: tuple[PositiveFloat, PositiveFloat]
    smallest_px: tuple[PositiveInt, PositiveInt]
    largest_px: tuple[PositiveInt, PositiveInt]
    frame_px: tuple[PositiveInt, PositiveInt] | None = None

    @classmethod
    def of(cls, sizes: Sequence[Size], frames: set[Size]) -> Self:
        aspects = [width / height for width, height in sizes]
        widths, heights = map(sorted, zip(*sizes, strict=True))
        strays = _strays_among(len(sizes))
        return cls(
            aspects=(min(aspects), max(aspects)),
            smallest_px=(widths[strays], heights[strays]),
            largest_px=(widths[-1], heights[-1]),
            frame_px=min(frames) if len(frames) == 1 else None,
        )

    def __str__(self) -> str:
        return " to ".join(dict.fromkeys(map(_in_words, (self.smallest_px, self.largest_px))))

    def has_shape(self, size: Size) -> bool:
        low, high = _widened(*self.aspects)
        return low <= size[0] / size[1] <= high

    def has_side(self, size: Size, axis: int) -> bool:
        """Whether the width (axis 0) or height (axis 1) is that of the training photos."""
        low, high = _widened(self.smallest_px[axis], self.largest_px[axis])
        return low <= size[axis] <= high

    def has_size(self, size: Size) -> bool:
        return self.has_shape(size) and self.has_side(size, 0) and self.has_side(size, 1)

    def least_px(self, read_px: int) -> Size:
        """Return the least (width, height) that can be graded at a working size of `read_px`."""
        width, height = (
            round(min(_widened(low, high)[0], _HEADROOM * read_px))
            for low, high in zip(self.smallest_px, self.largest_px, strict=True)
        )
        return width, height

    def nearest_aspect(self, size: Size) -> float:
        return min(max(size[0] / size[1], self.aspects[0]), self.aspects[1])


@dataclass(frozen=True)
class Reframing:
    """What is done to a photo, in this order, before it is measured. By default, nothing.

    It is `turned` by a quarter, cut or mirrored about its centre to `window_px`, and shrunk to at
    most `limit_px`.
    """

    turned: bool = False
    window_px: Size | None = None
    limit_px: Size | None = None

    def apply(self, pixels: Pixels) -> Pixels:
        if self.turned:
            pixels = np.ascontiguousarray(np.rot90(pixels))
        if self.window_px:
            width, height = self.window_px
            pixels = _centred(_centred(pixels, height, axis=0), width, axis=1)
        return shrink(pixels, *self.limit_px) if self.limit_px else pixels


AS_IT_IS = Reframing()


def framings_of(photos: Iterable[Photo]) -> tuple[Framing, ...]:
    """Describe the photos from their headers. Those that cannot be read are passed over."""
    counts: Counter[tuple[Size, Size]] = Counter()
    for photo in photos:
        with suppress(FileProblem):
            counts[_sizes_of(photo)] += 1
    by_shape = sorted(counts.elements(), key=lambda sizes: sizes[0][0] / sizes[0][1])
    aspects = [width / height for (width, height), _ in by_shape]
    gaps = [at for at, (low, high) in enumerate(pairwise(aspects), 1) if high > _SHAPE_GAP * low]
    runs = [by_shape[start:stop] for start, stop in pairwise([0, *gaps, len(by_shape)])]
    return tuple(
        Framing.of([size for size, _ in run], {frame for _, frame in run})
        for run in runs
        if len(run) > _strays_among(len(by_shape))
    )


def framings_from_probes(probes: Sequence[Photo]) -> tuple[Framing, ...]:
    """Recover what a version 1 model allows: any shape, and the least size that it has seen.

    Its probes are training photos resized to a square, and show whether they had to be enlarged.
    """
    if not probes:
        return ()
    from workbench.features.framing import size_before_enlarging

    squares = [load_pixels(probe) for probe in probes]
    sizes = set(map(size_before_enlarging, squares))
    if len(sizes) != 1:
        return ()
    # A side that was enlarged is one photo's own, and another's may fall a little short of it.
    width, height = (
        side if side == len(squares[0]) else round(side / _TOLERANCE) for side in sizes.pop()
    )
    return (_AnyShape(aspects=(1, 1), smallest_px=(width, height), largest_px=(width, height)),)


class _AnyShape(Framing):
    """Only the least size is known, so no photo is changed and the best guesses stay."""

    def has_shape(self, size: Size) -> bool:
        return True

    def least_px(self, read_px: int) -> Size:
        return min(self.smallest_px[0], read_px), min(self.smallest_px[1], read_px)


def fit_photo(
    photo: Photo,
    framings: Sequence[Framing],
    read_px: int,
    margins_are_blank: Callable[[Size], bool],
) -> tuple[Reframing, Misfit | None]:
    """Say how to bring a photo nearest to the training photos, and what that cannot mend.

    `read_px` is the side of the square that the recipe reads. `margins_are_blank` tells whether
    the photo shows nothing outside a window of some size about its centre.
    """
    if not framings:
        return AS_IT_IS, None
    size, frame = _sizes_of(photo)
    if alike := [each for each in framings if each.has_shape(size)]:
        fits = [_fit_size(size, frame, each, read_px) for each in alike]
        return min(fits, key=lambda fit: (fit[1] is not None, fit[0] != AS_IT_IS))
    if any(each.has_size((size[1], size[0])) for each in framings):
        return Reframing(turned=True), None
    nearest = min(
        framings, key=lambda each: abs(log(each.nearest_aspect(size) * size[1] / size[0]))
    )
    aspect = nearest.nearest_aspect(size)
    inner, outer = sorted(
        [(size[0], max(round(size[0] / aspect), 1)), (max(round(size[1] * aspect), 1), size[1])]
    )
    if nearest.has_size(inner) and margins_are_blank(inner):
        return Reframing(window_px=inner), None
    # A strip cut from a trained view keeps its scale if it is mirrored out to that view again.
    is_strip = nearest.has_size(outer) and not nearest.has_size(inner)
    return Reframing(window_px=outer if is_strip else inner), _other_framing(size, framings)


def _fit_size(
    size: Size, frame: Size, framing: Framing, read_px: int
) -> tuple[Reframing, Misfit | None]:
    """Fit a photo that has the shape of the training photos."""
    if frame == framing.frame_px and not framing.has_size(size):
        # Another region of the same frame is another field of view, not a resized copy.
        return AS_IT_IS, _other_framing(size, [framing])
    least = framing.least_px(read_px)
    if size[0] < least[0] or size[1] < least[1]:
        return AS_IT_IS, Misfit(
            Cause.TOO_FEW_PIXELS,
            f"The photo has {_in_words(size)} pixels, and the model needs {_in_words(least)} "
            "or more. Use the original photo, or a higher resolution.",
        )
    # Small training photos were enlarged, so the model has never seen detail finer than theirs.
    was_enlarged = min(framing.largest_px) < read_px and not isinstance(framing, _AnyShape)
    if was_enlarged and not framing.has_size(size):
        return Reframing(limit_px=framing.largest_px), None
    return AS_IT_IS, None


def _other_framing(size: Size, framings: Sequence[Framing]) -> Misfit:
    return Misfit(
        Cause.OTHER_FRAMING,
        f"The photo has {_in_words(size)} pixels, and the model learned from "
        f"{' or '.join(map(str, framings))}. Frame the sample as in those photos.",
    )


def _sizes_of(photo: Photo) -> tuple[Size, Size]:
    """Give the size of the photo's region and of its frame. Each recipe asks, so it is kept."""
    if photo not in _frame_sizes:
        _frame_sizes[photo] = frame_size(photo)
    frame = _frame_sizes[photo]
    return cropped_size(frame, photo.region), frame


def _strays_among(photos: int) -> int:
    return min(_MOST_STRAYS, photos // _PHOTOS_PER_STRAY)


def _widened(low: float, high: float) -> tuple[float, float]:
    """Allow for the next photo: the more the training photos vary, the further out it may lie."""
    margin = _TOLERANCE * (high / low) ** 0.25
    return low / margin, high * margin


def _centred(pixels: Pixels, length_px: int, axis: int) -> Pixels:
    """Cut one axis to a length, or extend it by mirroring, equally at both ends."""
    positions = np.arange(pixels.shape[axis])
    mirrored = np.pad(positions, length_px, mode="symmetric")
    start = length_px + (len(positions) - length_px) // 2
    return pixels.take(mirrored[start : start + length_px], axis)


def _in_words(size: Size) -> str:
    return f"{size[0]} x {size[1]}"
