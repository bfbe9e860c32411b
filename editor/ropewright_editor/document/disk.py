"""A level's file, and whether it is still what was last read or written."""

import hashlib
from pathlib import Path
from typing import NamedTuple

from ropewright import Level, LevelError, Problem
from ropewright._formats.files import naming, read_bytes, write_safely
from ropewright._formats.level_file import decode_level, encode_level
from ropewright._model.edition import Edition
from ropewright_editor.waiting import patiently

_BYTES_AN_OBJECT = 80


class Stored(NamedTuple):
    path: Path
    digest: str  # of the bytes as they were then

    def has_changed(self) -> bool:
        """Goes by content, since a clock or a copy can alter a file's time, or keep it."""
        now = patiently(f"Reading {self.path.name}", objects_in(self.path), lambda: digest_on_disk(self.path))
        return self.path.exists() and now != self.digest


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def digest_on_disk(path: Path) -> str:
    """Empty for a file that cannot be read."""
    try:
        return _digest(read_bytes(path))
    except (OSError, LevelError):
        return ""


def read(path: Path) -> tuple[Level, list[Problem], Stored]:
    def work() -> tuple[Level, list[Problem], Stored]:
        data = read_bytes(path)
        return *decode_level(data), Stored(path, _digest(data))

    with naming(path):
        return patiently(f"Reading {path.name}", objects_in(path), work)


def write(edition: Edition, path: Path) -> Stored:
    def work() -> Stored:
        data = encode_level(edition.level)
        write_safely(path, data)
        return Stored(path, _digest(data))

    with naming(path):
        return patiently(f"Saving {path.name}", edition.size, work)


def objects_in(path: Path) -> int:
    """A guess from the file's size."""
    try:
        return path.stat().st_size // _BYTES_AN_OBJECT
    except OSError:
        return 0
