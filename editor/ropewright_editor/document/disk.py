"""A level's file, and whether it is still what was last read or written."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from ropewright import Level, LevelError, Problem
from ropewright._editor_api import (
    LevelRevision,
    decode_level,
    encode_level,
    has_comments,
    keep_backup,
    naming,
    read_bytes,
    with_assets_read,
    write_safely,
)
from ropewright_editor.document.copying import all_or_nothing, gather
from ropewright_editor.progress import run_with_progress

POLL_MS = 1000  # files are polled, since watchers lose track of one that is replaced, and miss network drives


class Stored(NamedTuple):
    path: Path
    digest: str  # of the bytes as they were then

    def has_changed(self) -> bool:
        """Goes by content, since a clock or a copy can alter a file's time, or keep it."""
        now = run_with_progress(f"Reading {self.path.name}", lambda: digest_on_disk(self.path))
        return self.path.exists() and now != self.digest


def stamp_of(path: Path) -> object:
    """Cheap, and differs once the file may have changed."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size


def is_missing(path: Path) -> bool:
    """Or out of reach. `Path.exists` would raise an error for a closed folder, or a name that is too long."""
    return stamp_of(path) is None


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def digest_on_disk(path: Path) -> str:
    """Empty for a file that cannot be read."""
    try:
        return _digest(read_bytes(path))
    except (OSError, LevelError):
        return ""


class Loaded(NamedTuple):
    level: Level
    notes: list[Problem]  # what had to be changed to read it
    stored: Stored
    has_comments: bool


def read(path: Path) -> Loaded:
    def work() -> Loaded:
        with naming(path):
            data = read_bytes(path)
            level, notes = decode_level(data)
            return Loaded(with_assets_read(level, path), notes, Stored(path, _digest(data)), has_comments(data))

    return run_with_progress(f"Reading {path.name}", work)


def _holds_comments(path: Path) -> bool:
    try:
        return path.is_file() and has_comments(read_bytes(path))
    except (OSError, LevelError):
        return False


def write(revision: LevelRevision, path: Path) -> tuple[Stored, Path | None, dict[Path, Path]]:
    """As `write_encoded`. Also returns where the files went that were copied to go with the level."""

    def work() -> tuple[Stored, Path | None, dict[Path, Path]]:
        with all_or_nothing() as undo:
            level, moves = gather(revision.level, path, undo)
            return *_write(lambda: encode_level(level), path), moves

    return run_with_progress(f"Saving {path.name}", work, writes=True)


def _write(encode: Callable[[], bytes], path: Path) -> tuple[Stored, Path | None]:
    with naming(path):
        data = encode()
        backup = keep_backup(path) if _holds_comments(path) else None
        write_safely(path, data)
        return Stored(path, _digest(data)), backup


def write_encoded(encode: Callable[[], bytes], path: Path) -> tuple[Stored, Path | None]:
    """Our files have no place for comments, so one that holds some is first copied. Also returns that backup."""
    return run_with_progress(f"Saving {path.name}", lambda: _write(encode, path), writes=True)
