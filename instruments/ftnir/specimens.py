"""The smallest files of each format, so that reading can be proved where no real ones are at hand.

Each holds absorbance `y` over evenly spaced wavenumbers `x`. They carry only what the readers
here need, and vendors' programs will not open them.
"""

import io
import struct
from collections.abc import Callable
from pathlib import Path

from instruments.files.vendors import omnic, opus, perkinelmer, spc
from instruments.files.vendors.perkinelmer import Member
from instruments.readings import Floats


def write_specimen(path: Path, x: Floats, y: Floats) -> Path:
    """Write the format that the suffix names; any numbered suffix is OPUS."""
    suffix = ".0" if path.suffix[1:].isdigit() else path.suffix.lower()
    path.write_bytes(ENCODERS[suffix](x, y))
    return path


def opus_bytes(x: Floats, y: Floats, instrument: str = "") -> bytes:
    absorbance, its_axis, instrument_parameters = 0x100F, 0x101F, 0x20
    values = y.astype("<f4")
    axis = opus_parameters(DPF=1, NPT=len(x), FXV=float(x[0]), LXV=float(x[-1]), CSF=1.0, DXU="WN")
    return opus_container(
        [
            (instrument_parameters, opus_parameters(INS=instrument)),
            (absorbance, values.tobytes()),
            (its_axis, axis),
        ]
    )


def opus_container(blocks: list[tuple[int, bytes]]) -> bytes:
    """Put blocks, each with its type code, behind a header and a directory."""
    header = struct.pack("<4sd3i", opus.SIGNATURE, 920622, 24, len(blocks), len(blocks))
    directory = body = b""
    for code, block in blocks:
        start = len(header) + 12 * len(blocks) + len(body)
        directory += struct.pack("<3i", code, len(block) // 4, start)
        body += block
    return header + directory + body


def opus_parameters(**parameters: int | float | str) -> bytes:
    block = b""
    for key, value in parameters.items():
        if isinstance(value, str):
            text = value.encode("latin-1")
            code, field = 2, text + bytes(4 - len(text) % 4)
        elif isinstance(value, int):
            code, field = 0, struct.pack("<i", value)
        else:
            code, field = 1, struct.pack("<d", value)
        block += struct.pack("<4s2h", key.encode(), code, len(field) // 2) + field
    return block + b"END" + bytes(5)


def _spc(x: Floats, y: Floats) -> bytes:
    header = spc.HEADER.pack(0, spc.NEW_LAYOUT, 0, spc.FLOAT_EXPONENT, len(x), x[0], x[-1], 1, 1, 2)
    subheader = spc.SUBHEADER.pack(spc.FLOAT_EXPONENT, 0)
    return header.ljust(spc.HEADER_BYTES, b"\0") + subheader + y.astype("<f4").tobytes()


def _omnic(x: Floats, y: Floats) -> bytes:
    header = omnic.SIGNATURE + omnic.FILE_HEADER.pack(2)[len(omnic.SIGNATURE) :]
    description = omnic.DESCRIPTION.pack(len(x), 1, 17, x[0], x[-1])
    start = len(header) + 2 * omnic.ENTRY.size
    directory = omnic.ENTRY.pack(omnic.DESCRIPTION_KEY, start, len(description))
    directory += omnic.ENTRY.pack(omnic.VALUES_KEY, start + len(description), 4 * len(y))
    return header + directory + description + y.astype("<f4").tobytes()


def _perkinelmer(x: Floats, y: Floats) -> bytes:
    def block(member: Member, value: bytes) -> bytes:
        return perkinelmer.BLOCK.pack(member, len(value)) + value

    members = [
        block(Member.X_RANGE, struct.pack("<2xdd", x[0], x[-1])),
        block(Member.POINTS, struct.pack("<2xI", len(x))),
        block(Member.X_UNIT, b"#u\x04\0cm-1"),
        block(Member.Y_UNIT, b"#u\x01\0A"),
        block(Member.VALUES, struct.pack("<2xI", 8 * len(y)) + y.astype("<f8").tobytes()),
    ]
    header = perkinelmer.SIGNATURE.ljust(perkinelmer.HEADER_BYTES, b"\0")
    return header + block(Member.DATA_SET, b"".join(members))


def _jcamp(x: Floats, y: Floats) -> bytes:
    header = (
        "##TITLE=Specimen\n##JCAMP-DX=4.24\n##DATA TYPE=INFRARED SPECTRUM\n"
        f"##XUNITS=1/CM\n##YUNITS=ABSORBANCE\n##FIRSTX={x[0]}\n##LASTX={x[-1]}\n"
        f"##NPOINTS={len(x)}\n##XYDATA=(X++(Y..Y))\n"
    )
    return header.encode() + _dpt(x, y) + b"##END=\n"


def _dpt(x: Floats, y: Floats) -> bytes:
    return "".join(f"{point},{value}\n" for point, value in zip(x, y, strict=True)).encode()


def _csv(x: Floats, y: Floats) -> bytes:
    return b"Wavenumber,Absorbance\n" + _dpt(x, y)


def _xlsx(x: Floats, y: Floats) -> bytes:
    import openpyxl  # slow to import, and the window starts without it

    book = openpyxl.Workbook()
    for row in [("Wavenumber", "Absorbance"), *zip(x, y, strict=True)]:
        book.worksheets[0].append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


ENCODERS: dict[str, Callable[[Floats, Floats], bytes]] = {
    ".0": opus_bytes,
    ".spc": _spc,
    ".spa": _omnic,
    ".sp": _perkinelmer,
    ".jdx": _jcamp,
    ".dpt": _dpt,
    ".csv": _csv,
    ".xlsx": _xlsx,
}
