"""Photos to pixels and back. Safe on any thread; the decoders release the GIL."""

import io
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import simplejpeg
from PIL import ExifTags, Image
from PIL.BmpImagePlugin import BmpImageFile
from PIL.JpegImagePlugin import JpegImageFile
from PIL.PngImagePlugin import PngImageFile
from PIL.TiffImagePlugin import TiffImageFile
from PIL.WebPImagePlugin import WebPImageFile

from instruments.camera.correction import Correction
from instruments.errors import FileProblem, InstrumentProblem, unreadable
from instruments.files.photo_colour import conversion_to_srgb, converted
from instruments.files.photo_depth import depth_in_file, stored_bits, to_eight_bits
from instruments.readings import BIT_DEPTH, Content, Photo, Pixels, Region

PHOTO_SUFFIXES = frozenset(
    {".jpg", ".jpeg", ".jpe", ".jfif", ".png", ".tif", ".tiff", ".bmp", ".webp", ".heic", ".heif"}
)
"""In lower case: compare with `path.suffix.lower()`."""

MAX_PIXELS = 80_000_000

Size = tuple[int, int]
"""(width, height) in pixels."""


def _heif(file: BinaryIO) -> Image.Image:
    from pi_heif import HeifImageFile  # Late: few stations ever meet one.

    image: Image.Image = HeifImageFile(file)
    return image


# Chosen by content. Image.open would also try forty other formats, and applies its own size limit.
_DECODERS: dict[bytes, Callable[[BinaryIO], Image.Image]] = {
    rb"\xff\xd8": JpegImageFile,
    rb"\x89P": PngImageFile,
    rb"II|MM": TiffImageFile,
    rb"BM": BmpImageFile,
    rb"RIFF....WEBP": WebPImageFile,
    rb"....ftyp(he[iv].|m[is]f1)": _heif,
}
_SIGNATURE_BYTES = 12
# By EXIF orientation: whether to swap rows and columns, and then OpenCV's code for the flip.
_TRANSPOSED = {5, 6, 7, 8}
_FLIPS = {2: 1, 3: -1, 4: 0, 6: 1, 7: -1, 8: 0}
# libjpeg's words for a garbled picture, which Pillow would pass on without any.
_GARBLED = ("premature end of data segment", "bad Huffman code")


def load_pixels(photo: Photo, side_px: int | None = None) -> Pixels:
    """Give the picture that the methods see: upright, corrected, cropped, (height, width, 3) sRGB.

    With `side_px`, it is resized to that square, whatever its shape.
    """
    pixels = _decode(photo.name, photo.content, photo.bit_depth)
    if photo.references:
        dark, white = (
            _read(f"{photo.name} (its reference)", frame)
            for frame in (photo.references.dark, photo.references.white)
        )
        try:
            pixels = _correction(dark, white).apply(pixels)
        except (FileProblem, InstrumentProblem) as problem:
            raise FileProblem(photo.name, f"cannot be corrected. {problem}") from problem
    if photo.region:
        pixels = crop(pixels, photo.region)
    return np.ascontiguousarray(pixels) if side_px is None else resize(pixels, side_px, side_px)


def stating_depth(photo: Photo, bit_depth: int | None) -> Photo:
    """Note the camera's depth on a 16-bit photo whose file does not state it. Others stay as is."""
    if bit_depth:
        with suppress(FileProblem), _opened(photo.name, photo.content) as (image, file):
            if stored_bits(image, file) == 16 and not depth_in_file(image):
                settings = {**photo.origin.settings, BIT_DEPTH: bit_depth}
                return replace(photo, origin=replace(photo.origin, settings=settings))
    return photo


def frame_size(photo: Photo) -> Size:
    """Give the size of the whole upright frame, from the file's header alone."""
    with _opened(photo.name, photo.content) as (image, _):
        # PNG's own getexif would decode the picture. A TIFF's size is already the upright one.
        orientation = Image.Image.getexif(image).get(ExifTags.Base.Orientation)
        turned = orientation in _TRANSPOSED and image.format != "TIFF"
        return (image.height, image.width) if turned else image.size


def crop(pixels: Pixels, region: Region) -> Pixels:
    """Give a view of the part of `region` that lies in the frame, at least one pixel."""
    height, width = pixels.shape[:2]
    return pixels[_span(region.top, region.height, height), _span(region.left, region.width, width)]


def cropped_size(frame: Size, region: Region | None) -> Size:
    """Give the size of what `crop` would leave of a frame."""
    if region is None:
        return frame
    across = _span(region.left, region.width, frame[0])
    down = _span(region.top, region.height, frame[1])
    return across.stop - across.start, down.stop - down.start


def shrink(pixels: Pixels, width_px: int, height_px: int) -> Pixels:
    """Average over areas, down to at most this size. A shorter side keeps its pixels.

    Here and in `resize`, a picture that needs no change may be given back itself.
    """
    import cv2  # Late: the window starts without OpenCV.

    size = min(width_px, pixels.shape[1]), min(height_px, pixels.shape[0])
    if size == pixels.shape[1::-1]:
        return np.ascontiguousarray(pixels)
    return np.asarray(cv2.resize(pixels, size, interpolation=cv2.INTER_AREA), np.uint8)


def resize(pixels: Pixels, width_px: int, height_px: int) -> Pixels:
    """Shrink by averaging over areas, enlarge by linear interpolation."""
    import cv2

    # In two steps, because OpenCV stops averaging when either side grows.
    shrunk = shrink(pixels, width_px, height_px)
    if shrunk.shape[:2] == (height_px, width_px):
        return shrunk
    return np.asarray(cv2.resize(shrunk, (width_px, height_px)), np.uint8)


def encode_png(pixels: Pixels) -> bytes:
    """Encode RGB or grey pixels without loss, fast enough to follow a key press."""
    import cv2

    # OpenCV's encoder is about twice as fast as Pillow's on noisy frames.
    stored = cv2.cvtColor(pixels, cv2.COLOR_RGB2BGR) if pixels.ndim == 3 else pixels
    return cv2.imencode(".png", stored)[1].tobytes()


def encode_bmp(pixels: Pixels) -> bytes:
    """Wrap pixels with no compression, for a picture that is read at once and never stored."""
    buffer = io.BytesIO()
    Image.fromarray(pixels).save(buffer, "BMP")
    return buffer.getvalue()


def thumbnail_jpeg(pixels: Pixels, side_px: int) -> bytes:
    """Encode a preview of the same shape, whose longer side is at most `side_px`."""
    import cv2

    height, width = pixels.shape[:2]
    scale = side_px / max(height, width)
    small = shrink(pixels, max(round(width * scale), 1), max(round(height * scale), 1))
    stored = cv2.cvtColor(small, cv2.COLOR_RGB2BGR)
    return cv2.imencode(".jpg", stored, [cv2.IMWRITE_JPEG_QUALITY, 85])[1].tobytes()


def _span(start: float, length: float, size_px: int) -> slice:
    first = min(max(round(start * size_px), 0), size_px - 1)
    return slice(first, min(max(round((start + length) * size_px), first + 1), size_px))


@lru_cache(maxsize=2)
def _correction(dark: bytes, white: bytes) -> Correction:
    return Correction(_decode("The dark reference", dark), _decode("The white reference", white))


def _open(name: str, content: Content) -> BinaryIO:
    try:
        return content.open("rb") if isinstance(content, Path) else io.BytesIO(content)
    except OSError as error:
        raise unreadable(name, error) from error


def _read(name: str, content: Content) -> bytes:
    with _open(name, content) as file:
        return file.read()


@contextmanager
def _opened(name: str, content: Content) -> Iterator[tuple[Image.Image, BinaryIO]]:
    """Read a photo's header. Whatever fails, then or while it is open, is a `FileProblem`."""
    with _open(name, content) as file:
        head = file.read(_SIGNATURE_BYTES)
        decoder = next((_DECODERS[each] for each in _DECODERS if re.match(each, head, re.S)), None)
        if decoder is None:
            raise FileProblem(name, "is not a JPEG, PNG, TIFF, BMP, WebP or HEIC photo.")
        try:
            file.seek(0)
            image = decoder(file)
            _check_header(name, image)
            yield image, file
        except (FileProblem, MemoryError):
            raise
        except Exception as error:  # Pillow's decoders fail with errors of many types.
            if str(error) == "unknown pixel mode":
                raise FileProblem(
                    name, "has a depth or channels that cannot be read. Save it as 8 or 16-bit RGB."
                ) from error
            raise FileProblem(name, "is damaged or cut short. Copy or take it again.") from error


def _decode(name: str, content: Content, bit_depth: int | None = None) -> Pixels:
    with _opened(name, content) as (image, file):
        if image.format == "PNG":  # Decoding alone skips its checksums.
            image.verify()
            file.seek(0)
            image = PngImageFile(file)
        conversion = conversion_to_srgb(name, image)
        if image.format == "JPEG" and image.mode != "CMYK":
            pixels = _jpeg_pixels(image, file)
            pixels = converted(Image.fromarray(pixels), conversion) if conversion else pixels
        else:
            shallow = image
            if stored_bits(image, file) > 8:
                shallow = to_eight_bits(name, image, file, depth_in_file(image) or bit_depth)
            shallow = _opaque(shallow)
            pixels = converted(shallow, conversion) if conversion else _rgb(shallow)
        # Read last: loading a TIFF already turns it, and drops its tag.
        return _upright(pixels, image.getexif().get(ExifTags.Base.Orientation, 1))


def _check_header(name: str, header: Image.Image) -> None:
    if header.width * header.height > MAX_PIXELS:
        raise FileProblem(
            name,
            f"has {header.width} x {header.height} pixels, and the limit is "
            f"{MAX_PIXELS // 1_000_000} million. Save it smaller.",
        )
    if header.mode in {"I", "F"}:
        raise FileProblem(
            name, "holds signed or 32-bit values of unknown scale. Save it with 8 or 16 bits."
        )


def _jpeg_pixels(image: Image.Image, file: BinaryIO) -> Pixels:
    """Decode strictly. A JPEG that is odd but whole, as some cameras write, is left to Pillow."""
    file.seek(0)
    try:
        return simplejpeg.decode_jpeg(file.read(), strict=True)
    except ValueError as complaint:
        if str(complaint).endswith(_GARBLED):
            raise
    return _rgb(image)


def _upright(pixels: Any, orientation: int) -> Pixels:
    import cv2

    if orientation in _TRANSPOSED:
        pixels = cv2.transpose(pixels)
    return cv2.flip(pixels, _FLIPS[orientation]) if orientation in _FLIPS else pixels


def _opaque(image: Image.Image) -> Image.Image:
    """Lay a picture over white, as a viewer does: colours under transparency are arbitrary."""
    if not image.has_transparency_data:
        return image
    return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))


def _rgb(image: Image.Image) -> Pixels:
    return np.array(image if image.mode == "RGB" else image.convert("RGB"))
