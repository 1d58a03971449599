"""A frame or a stored photo as the methods see it: corrected, cropped, square and masked."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from instruments.camera.correction import Correction
from instruments.camera.stream import Frame
from instruments.files.photos import crop, load_pixels, resize, shrink
from instruments.readings import Photo, Pixels, Region
from workbench.features.backdrop import sample_mask
from workbench.features.grey import to_grey
from workbench.features.quality import check_photo
from workbench.recipes.photo_features import NOVELTY_PX


@dataclass(frozen=True, eq=False)
class PreparedImage:
    """An image ready for the feature plots.

    `rgb`, `grey` and `mask` are 256 pixels square. With no mask the sample fills the picture.
    """

    rgb: Pixels
    grey: Pixels
    mask: NDArray[np.bool_] | None
    simulated: bool
    name: str = ""
    """Of a stored photo."""


def prepare_image(pixels: Pixels, region: Region | None, simulated: bool) -> PreparedImage:
    """Prepare a whole picture that needs no more correction."""
    rgb = resize(crop(pixels, region) if region else pixels, NOVELTY_PX, NOVELTY_PX)
    return PreparedImage(rgb, to_grey(rgb), sample_mask(rgb), simulated)


def prepare_frame(
    frame: Frame, region: Region | None, correction: Correction | None
) -> PreparedImage:
    pixels = correction.apply(frame.pixels) if correction else frame.pixels
    return prepare_image(pixels, region, frame.origin.simulated)


def check_capture(photo: Photo) -> None:
    """Raise the `RefusedError` that training or grading would."""
    check_photo(shrink(load_pixels(photo), NOVELTY_PX, NOVELTY_PX))
