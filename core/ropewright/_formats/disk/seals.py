"""A checksum at the end of a map, a scene or a picture, which tells that Ropewright wrote it and nobody changed it.

Other programs write these formats too, so only a file with a true seal may be replaced without a backup.
"""

import hashlib
import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from ropewright._formats.images.parts import png_chunk


class _Seal(NamedTuple):
    mark: Callable[[bytes], bytes]  # Turns the checksum into something that readers of the format pass over.
    tail: int = 0  # How many bytes of the file come after it.


_XML = _Seal(lambda checksum: b"<!-- Ropewright export %s -->\n" % checksum)
_GODOT = _Seal(lambda checksum: b"\n; Ropewright export %s\n" % checksum)
_SEALS = {
    "svg": _XML,
    "tmx": _XML,
    "tmj": _Seal(lambda checksum: b',"ropewright-export":"%s"' % checksum, len(b"}\n")),
    "godot": _GODOT,
    "godot3": _GODOT,
    "png": _Seal(lambda checksum: png_chunk(b"tEXt", b"Ropewright export\0" + checksum), len(png_chunk(b"IEND", b""))),
}
_DIGITS = 16
_MARK = re.compile(rb"Ropewright export|ropewright-export")  # Every seal has this, so most files are not read whole.
_SAMPLE = 1 << 18  # bytes


def _checksum(*parts: memoryview) -> bytes:
    digest = hashlib.sha256()
    for part in parts:
        digest.update(part)
    return digest.hexdigest()[:_DIGITS].encode()


def sealed(data: bytes, format_name: str) -> bytes:
    """Return the file with its seal, if its format takes one."""
    if (seal := _SEALS.get(format_name)) is None:
        return data
    view, end = memoryview(data), len(data) - seal.tail  # A large map is copied only once.
    return b"".join([view[:end], seal.mark(_checksum(view)), view[end:]])


def is_untouched_export(file: Path, format_name: str) -> bool:
    """Return whether the file holds an export in this format that nobody has changed."""
    with file.open("rb") as stream:
        head = stream.read(_SAMPLE)
        stream.seek(max(0, stream.seek(0, os.SEEK_END) - _SAMPLE))
        ending = stream.read()
    if format_name == "game":  # No other program writes this format, so it needs no seal.
        return b'"compiled": {"rules"' in head
    if (seal := _SEALS.get(format_name)) is None or not _MARK.search(ending):
        return False
    data = file.read_bytes()
    if format_name != "png":
        data = data.replace(b"\r\n", b"\n")  # A checkout on Windows changes the ends of lines.
    view, end = memoryview(data), len(data) - seal.tail
    start = end - len(seal.mark(b"0" * _DIGITS))
    return view[start:end] == seal.mark(_checksum(view[:start], view[end:]))
