"""A level's file, and whether it is still what was last read or written."""

import hashlib
from pathlib import Path
from typing import NamedTuple

from ropewright import Level, LevelError, Problem
from ropewright._formats.files import naming, read_bytes, write_safely
from ropewright._formats.level_file import decode_level, encode_level


class Stored(NamedTuple):
    path: Path
    digest: str  # of the bytes as they were then

    def has_changed(self) -> bool:
        """Goes by content, since a clock or a copy can alter a file's time, or keep it."""
        return self.path.exists() and digest_on_disk(self.path) != self.digest


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def digest_on_disk(path: Path) -> str:
    """Empty for a file that cannot be read."""
    try:
        return _digest(read_bytes(path))
    except (OSError, LevelError):
        return ""


def read(path: Path) -> tuple[Level, list[Problem], Stored]:
    with naming(path):
        data = read_bytes(path)
        return *decode_level(data), Stored(path, _digest(data))


def write(level: Level, path: Path) -> Stored:
    with naming(path):
        data = encode_level(level)
        write_safely(path, data)
    return Stored(path, _digest(data))
