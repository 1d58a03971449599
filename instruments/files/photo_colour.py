"""Bringing a photo from the colour space that its file names into sRGB, where it is measured."""

import io
import struct
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from PIL import ExifTags, Image, ImageCms

from instruments.errors import FileProblem
from instruments.readings import Pixels

_MODES = {b"RGB ": "RGB", b"GRAY": "L", b"CMYK": "CMYK"}
_SPACE_IN_HEADER = slice(16, 20)
_D50 = (0.9642, 1.0, 0.8249)
# HEIF's codes, from ITU-T H.273.
_SRGB_PRIMARIES = {1, 2}
_P3_PRIMARIES = 12
_HDR_TRANSFERS = {16, 18}


def _matrix_profile(primaries_xyz: Sequence[Sequence[float]], curve: Sequence[float]) -> bytes:
    """Write an ICC profile from red, green and blue under D50, and a gamma or sRGB-like curve."""

    def fixed(numbers: Sequence[float]) -> bytes:
        return struct.pack(f">{len(numbers)}i", *(round(each * 2**16) for each in numbers))

    points = zip((b"rXYZ", b"gXYZ", b"bXYZ", b"wtpt"), (*primaries_xyz, _D50), strict=True)
    tags = {name: b"XYZ " + bytes(4) + fixed(xyz) for name, xyz in points}
    tone = b"para" + struct.pack(">4xH2x", 0 if len(curve) == 1 else 3) + fixed(curve)
    tags |= dict.fromkeys((b"rTRC", b"gTRC", b"bTRC"), tone)
    table, end = struct.pack(">I", len(tags)), 132 + 12 * len(tags)
    for name, content in tags.items():
        table += struct.pack(">4sII", name, end, len(content))
        end += len(content)
    header = struct.pack(">I4xB3x12s12x4s28x12s48x", end, 4, b"mntrRGB XYZ ", b"acsp", fixed(_D50))
    return header + table + b"".join(tags.values())


# Cameras and phones name these two spaces without embedding a profile.
ADOBE_RGB = _matrix_profile(
    [(0.60974, 0.31111, 0.01947), (0.20528, 0.62567, 0.06087), (0.14919, 0.06322, 0.74457)],
    [563 / 256],
)
DISPLAY_P3 = _matrix_profile(
    [(0.51512, 0.24120, -0.00105), (0.29198, 0.69225, 0.04189), (0.15710, 0.06657, 0.78407)],
    [2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045],
)


def conversion_to_srgb(name: str, image: Image.Image) -> ImageCms.ImageCmsTransform | None:
    """Give what converts an opened photo, or None if it is in sRGB or names no colour space."""
    profile = image.info.get("icc_profile") or _named_profile(name, image)
    if not profile:
        return None
    try:
        conversion = _conversion(profile)
    except (KeyError, OSError, ImageCms.PyCMSError) as error:
        raise FileProblem(
            name, "has a colour profile that cannot be used. Save it again in sRGB."
        ) from error
    # An editor may leave the old profile in place when it changes a picture's mode.
    suited = {"CMYK"} if image.mode == "CMYK" else {"RGB"}
    if Image.getmodebase(image.mode) == "L":
        suited.add("L")
    return conversion if conversion and conversion.input_mode in suited else None


def converted(image: Image.Image, conversion: ImageCms.ImageCmsTransform) -> Pixels:
    """Give (height, width, 3) sRGB pixels of an 8-bit image."""
    return np.array(conversion.apply(image.convert(conversion.input_mode)))


def _named_profile(name: str, image: Image.Image) -> bytes | None:
    if codes := image.info.get("nclx_profile"):
        known = codes["color_primaries"] in {*_SRGB_PRIMARIES, _P3_PRIMARIES}
        if not known or codes["transfer_characteristics"] in _HDR_TRANSFERS:
            raise FileProblem(name, "is in an HDR or video colour space. Save it again in sRGB.")
        return DISPLAY_P3 if codes["color_primaries"] == _P3_PRIMARIES else None
    if image.format == "JPEG" and "exif" in image.info:
        exif = image.getexif()
        if ExifTags.IFD.Interop in exif.get_ifd(ExifTags.IFD.Exif):
            index = exif.get_ifd(ExifTags.IFD.Interop).get(ExifTags.Interop.InteropIndex)
            return ADOBE_RGB if index == "R03" else None
    return None


@lru_cache(maxsize=8)
def _conversion(profile: bytes) -> ImageCms.ImageCmsTransform | None:
    """Give None for one of the many sRGB profiles, which would only add rounding and time."""
    mode = _MODES[profile[_SPACE_IN_HEADER]]
    conversion = ImageCms.buildTransform(
        ImageCms.ImageCmsProfile(io.BytesIO(profile)),
        ImageCms.createProfile("sRGB"),
        mode,
        "RGB",
        ImageCms.Intent.RELATIVE_COLORIMETRIC,
        flags=ImageCms.Flags.BLACKPOINTCOMPENSATION,
    )
    if mode != "RGB":
        return conversion
    lattice = (np.indices((6, 6, 6)).reshape(3, 1, -1).transpose(1, 2, 0) * 40 + 30).astype("u1")
    change = converted(Image.fromarray(lattice), conversion) - lattice.astype(int)
    return conversion if abs(change).max() > 1 else None
