"""A level's file, and whether it is still what was last read or written."""

import hashlib
from pathlib import Path
from typing import NamedTuple

from ropewright import Level, LevelError, Problem
from ropewright._api.files import (
    Copier,
    GameView,
    Moves,
    all_or_nothing,
    carried_level,
    decode_level,
    encode_level,
    has_comments,
    naming,
    read_bytes,
    stamp_of,
    write_over_comments,
)
from ropewright._api.levels import LevelRevision, files_named
from ropewright_editor.document.waiting import Wait


class Stored(NamedTuple):
    path: Path
    digest: str  # of the bytes as they were then

    def has_changed(self, wait: Wait) -> bool:
        """Return whether the file's content differs now. Its time is ignored, since a clock or a copy can mislead."""
        now = wait(f"Reading {self.path.name}", lambda: digest_on_disk(self.path))
        return self.path.exists() and now != self.digest


def is_missing(path: Path) -> bool:
    """Return whether the file is missing or out of reach. `Path.exists` raises for a closed folder or a long name."""
    return stamp_of(path) is None


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def digest_on_disk(path: Path) -> str:
    """Return the digest of the file's bytes, or "" if it cannot be read."""
    try:
        return _digest(read_bytes(path))
    except (OSError, LevelError):
        return ""


class Loaded(NamedTuple):
    level: Level
    notes: list[Problem]  # what had to be changed to read it
    stored: Stored
    has_comments: bool


def read(path: Path, wait: Wait) -> Loaded:
    def work() -> Loaded:
        with naming(path):
            data = read_bytes(path)
            level, notes = decode_level(data)
            return Loaded(
                GameView().with_assets_read(level, path), notes, Stored(path, _digest(data)), has_comments(data)
            )

    return wait(f"Reading {path.name}", work)


class Written(NamedTuple):
    stored: Stored
    backup: Path | None  # The earlier file, if it held comments.
    moves: Moves  # Where the files went that it took along.
    copies: int  # How many of those had to be made.
    paths: dict[str, str]  # What the file holds in place of each of the level's paths.


def write(revision: LevelRevision, path: Path, copier: Copier) -> Written:
    """Save the level, and have the copier bring along the files that it would leave behind. Raises LevelError."""
    with all_or_nothing() as undo:
        with naming(path):
            level = carried_level(revision.level, path, copier, undo)
            data = encode_level(level)
        paths = {old: new for (old, _), (new, _) in zip(*map(files_named, (revision.level, level)), strict=True)}
        backup = write_over_comments(path, data)
    return Written(Stored(path, _digest(data)), backup, copier.moves, len(copier.files), paths)
