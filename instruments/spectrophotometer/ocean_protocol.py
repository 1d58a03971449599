"""The frame of the Ocean Binary Protocol, which is the same in both directions."""

from enum import IntEnum, IntFlag
from hashlib import md5
from struct import Struct
from typing import NamedTuple, Self

HEADER = Struct("<2sHHHI10xBB16sI")
_START = b"\xc1\xc0"
_END = b"\xc5\xc4\xc3\xc2"
_VERSIONS = (0x1000, 0x1100)
_IMMEDIATE_BYTES = 16
_TRAILER_BYTES = 20
_MOST_PAYLOAD_BYTES = 4096


class Message(IntEnum):
    """The types of message in use here."""

    SERIAL = 0x00000100
    SPECTRUM = 0x00101000
    SET_INTEGRATION_US = 0x00110010
    SET_BOXCAR = 0x00121010
    WAVELENGTH_COEFFICIENT_COUNT = 0x00180100
    WAVELENGTH_COEFFICIENT = 0x00180101


class Flag(IntFlag):
    """The bits of a frame's flags."""

    RESPONSE = 0x01
    ACK = 0x02
    ACK_WANTED = 0x04
    NACK = 0x08
    DEVICE_FAULT = 0x10


class Frame(NamedTuple):
    """One message, wherever in the frame its data travels."""

    message: int
    data: bytes = b""
    flags: int = 0
    error: int = 0

    def encode(self) -> bytes:
        """Give the bytes to send, with no checksum, as in the maker's own sample."""
        is_short = len(self.data) <= _IMMEDIATE_BYTES
        immediate, payload = (self.data, b"") if is_short else (b"", self.data)
        opening = _START, _VERSIONS[0], self.flags, self.error, self.message
        header = HEADER.pack(*opening, 0, len(immediate), immediate, len(payload) + _TRAILER_BYTES)
        return header + payload + bytes(16) + _END

    @classmethod
    def decode(cls, frame: bytes) -> Self:
        """Read a whole frame. Raises `ValueError` if it is damaged."""
        *_, flags, error, message, has_md5, length, immediate, _ = HEADER.unpack_from(frame)
        covered, checksum = frame[:-_TRAILER_BYTES], frame[-_TRAILER_BYTES : -len(_END)]
        if not frame.endswith(_END):
            raise ValueError("no end marker")
        if has_md5 and checksum != md5(covered, usedforsecurity=False).digest():
            raise ValueError("wrong checksum")
        return cls(message, covered[HEADER.size :] or immediate[:length], flags, error)


def bytes_after(header: bytes) -> int:
    """Say how many bytes follow a frame's header. Raises `ValueError` if it is no header."""
    start, version, *_, remaining = HEADER.unpack_from(header)
    payload_bytes = remaining - _TRAILER_BYTES
    if start != _START or version not in _VERSIONS or not 0 <= payload_bytes <= _MOST_PAYLOAD_BYTES:
        raise ValueError("no header")
    return remaining
