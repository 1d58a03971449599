"""Photos stored with more than eight bits, of which a camera may have used only the lower ones.

Their depth is never guessed from the brightest pixel, which would erase how bright a sample is.
"""

from typing import BinaryIO

import numpy as np
from PIL import ExifTags, Image
from PIL.TiffImagePlugin import TiffImageFile

from instruments.errors import FileProblem

BIT_DEPTHS = (10, 12, 14, 16)
SAY_DEPTH = "State the camera's depth, with --bit-depth or in the import dialog."

_PNG_DEPTH_OFFSET = 24
_PLANAR_TAG = ExifTags.Base.PlanarConfiguration
_PLANES_APART = 2


def stored_bits(image: Image.Image, file: BinaryIO) -> int:
    """Give the bits that an opened photo's file holds for each value."""
    if isinstance(image, TiffImageFile):
        return int(max(image.tag_v2.get(ExifTags.Base.BitsPerSample, (1,))))
    if image.format == "PNG":
        file.seek(_PNG_DEPTH_OFFSET)
        return file.read(1)[0]
    return 8


def depth_in_file(image: Image.Image) -> int | None:
    """Give the depth below 16 bits that a TIFF states, as its sample size or its greatest value."""
    if not isinstance(image, TiffImageFile):
        return None
    tags = image.tag_v2
    limits = {2**bits - 1 for bits in tags.get(ExifTags.Base.BitsPerSample, ())}
    for tag in (ExifTags.Base.MaxSampleValue, ExifTags.Base.SMaxSampleValue):
        limits.update(np.ravel(tags.get(tag, ())).tolist())
    return next((bits for bits in BIT_DEPTHS[:-1] if 2**bits - 1 in limits), None)


def to_eight_bits(name: str, image: Image.Image, file: BinaryIO, depth: int | None) -> Image.Image:
    """Decode a deep photo to the highest eight of its `depth` bits.

    With no depth it is taken for 16 bits, unless all its values would fit in fewer.
    """
    values = np.asarray(image)
    if not image.mode.startswith("I;16"):
        planar = isinstance(image, TiffImageFile) and image.tag_v2.get(_PLANAR_TAG) == _PLANES_APART
        if planar and image.info["compression"] == "raw":  # Pillow would garble it.
            raise _planes_apart(name)
        # Pillow gives the high bytes of colour, which are enough for a true 16-bit photo.
        if depth == 16 or (not depth and values[..., :3].max() >= 2 ** (BIT_DEPTHS[-2] - 8)):
            return image
        if planar:  # OpenCV would garble it.
            raise _planes_apart(name)
        values = _colour_values(file)
    greatest = int(values.max())
    needed = next(bits for bits in BIT_DEPTHS if greatest < 2**bits)
    if depth is None and greatest and needed < 16:
        raise FileProblem(
            name, f"is stored with 16 bits, but its values fit in {needed} bits. {SAY_DEPTH}"
        )
    if depth and needed > depth:
        raise FileProblem(
            name, f"has values up to {greatest}, too great for a depth of {depth} bits. {SAY_DEPTH}"
        )
    return Image.fromarray((values >> ((depth or 16) - 8)).astype(np.uint8))


def _planes_apart(name: str) -> FileProblem:
    return FileProblem(name, "keeps its 16-bit colours in separate planes. Save it interleaved.")


def _colour_values(file: BinaryIO) -> np.ndarray:
    """Give (height, width, 3) uint16 RGB, of which Pillow keeps only the high bytes."""
    import cv2

    file.seek(0)
    values = cv2.imdecode(np.frombuffer(file.read(), np.uint8), cv2.IMREAD_UNCHANGED)
    if values is None or values.dtype != np.uint16:
        raise ValueError("OpenCV cannot decode it.")
    return values[..., 2::-1] if values.ndim == 3 else values
