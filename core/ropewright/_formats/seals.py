"""A checksum at the end of a map, a scene or a picture, which tells that Ropewright wrote it and nobody changed it.

Other programs write these formats too, so only a file with a true seal may be replaced without a backup.
"""

import hashlib
import struct
import zlib
from collections.abc import Callable
from typing import NamedTuple


class _Seal(NamedTuple):
    mark: Callable[[bytes], bytes]  # Turns the checksum into something that readers of the format pass over.
    tail: int = 0  # How many bytes of the file come after it.


def _png_chunk(checksum: bytes) -> bytes:
    body = b"tEXtRopewright export\0" + checksum
    return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))


_XML = _Seal(lambda checksum: b"<!-- Ropewright export %s -->\n" % checksum)
_GODOT = _Seal(lambda checksum: b"\n; Ropewright export %s\n" % checksum)
_SEALS = {
    "svg": _XML,
    "tmx": _XML,
    "tmj": _Seal(lambda checksum: b',"ropewright-export":"%s"' % checksum, len(b"}\n")),
    "godot": _GODOT,
    "godot3": _GODOT,
    "png": _Seal(_png_chunk, 12),  # The closing chunk has 12 bytes.
}
_DIGITS = 16


def sealed(data: bytes, format_name: str) -> bytes:
    """Return the file with its seal, if its format takes one."""
    if (seal := _SEALS.get(format_name)) is None:
        return data
    end = len(data) - seal.tail
    return data[:end] + seal.mark(hashlib.sha256(data).hexdigest()[:_DIGITS].encode()) + data[end:]


def is_sealed(data: bytes, format_name: str) -> bool:
    if (seal := _SEALS.get(format_name)) is None:
        return False
    if format_name != "png":
        data = data.replace(b"\r\n", b"\n")  # A checkout on Windows changes the ends of lines.
    end = len(data) - seal.tail
    return sealed(data[: end - len(seal.mark(b"0" * _DIGITS))] + data[end:], format_name) == data
