"""Flat-field and white-balance correction from a dark frame and a frame of a white sheet.

corrected = (raw - dark) * WHITE_LEVEL / (white - dark), for each pixel and channel. A ratio
survives a camera's power-law gamma, so frames are corrected as they come.
"""

import numpy as np

from instruments.errors import Fault, InstrumentProblem
from instruments.readings import Pixels

WHITE_LEVEL = 235
"""The white sheet after correction, which leaves room for highlights."""

_CLIPPED_LEVEL = 254
_MOST_CLIPPED_SHARE = 0.01
_BRIGHTEST_DARK = 40
_DIMMEST_WHITE = 80
_DIMMEST_CORNER = 25
# References are blurred by this share of the frame's width, so that neither their noise nor the
# grain of the paper is printed on every photo.
_BLUR_SHARE = 0.01


class Correction:
    """The correction that two (height, width, 3) RGB reference frames define."""

    def __init__(self, dark: Pixels, white: Pixels) -> None:
        import cv2  # Late: the window starts without OpenCV.

        if dark.shape != white.shape:
            raise _useless(
                f"The dark reference is {_size(dark)} and the white one {_size(white)}. "
                "Take both again at one resolution."
            )
        check_dark(dark)
        check_white(white)
        window = (round(dark.shape[1] * _BLUR_SHARE) | 1,) * 2
        floor = cv2.blur(dark.astype(np.float32), window)
        span = cv2.blur(white.astype(np.float32), window) - floor
        if span.min() < _DIMMEST_CORNER:
            raise _useless(
                "Part of the white reference is dark. Let the white sheet fill the picture, "
                "light it evenly and take it again."
            )
        self._dark = np.rint(floor).astype(np.uint8)
        self._gain = WHITE_LEVEL / span

    def apply(self, raw: Pixels) -> Pixels:
        """Correct a whole frame, taken with the settings and the light of the references."""
        import cv2

        if raw.shape != self._dark.shape:
            raise InstrumentProblem(
                Fault.NEEDS_CALIBRATION,
                f"The picture is {_size(raw)} but the references are {_size(self._dark)}. "
                "Take the dark and white references again at this resolution.",
            )
        signal = cv2.subtract(raw, self._dark)
        return np.asarray(cv2.multiply(signal, self._gain, dtype=cv2.CV_8U), np.uint8)


def check_dark(dark: Pixels) -> None:
    """Refuse a dark reference into which light has leaked."""
    if np.mean(dark > _BRIGHTEST_DARK) > _MOST_CLIPPED_SHARE:
        raise _useless("The dark reference is too bright. Cap the lens and take it again.")


def check_white(white: Pixels) -> None:
    """Refuse a white reference that is clipped or dim."""
    if np.mean(white >= _CLIPPED_LEVEL) > _MOST_CLIPPED_SHARE:
        raise InstrumentProblem(
            Fault.SATURATED,
            "The white reference is overexposed. Dim the lamp or shorten the exposure, "
            "then take both references again.",
        )
    if white.mean(axis=(0, 1)).min() < _DIMMEST_WHITE:
        raise _useless(
            "The white reference is too dark. Put the white sheet under the camera, "
            "turn the lamp up or lengthen the exposure, and take it again."
        )


def _useless(message: str) -> InstrumentProblem:
    return InstrumentProblem(Fault.CALIBRATION_FAILED, message)


def _size(frame: Pixels) -> str:
    return f"{frame.shape[1]} x {frame.shape[0]} pixels"
