"""The folder of copies beside an export. Each export renews it, and loses nothing that someone has changed in it."""

import hashlib
import json
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import msgspec

from ropewright._formats.disk.file_names import COPIES_ENDING, LEVEL_ENDING, portable_path
from ropewright._formats.disk.files import naming, read_bytes, write_safely, write_with_backup
from ropewright._formats.disk.new_files import all_or_nothing, create
from ropewright._formats.disk.places import real
from ropewright._formats.game_files.game_view import GameView
from ropewright._model.fields import LevelError
from ropewright._model.level import Level
from ropewright._model.references import files_named

_LIST = ".ropewright-copies.json"  # It holds the hash of each copy, so that a later export knows which are untouched.


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _earlier_copies(folder: Path) -> dict[str, str]:
    with suppress(OSError, LevelError, msgspec.DecodeError):
        listed = msgspec.json.decode(read_bytes(folder / _LIST), type=dict[str, str])
        return {name: digest for name, digest in listed.items() if name == portable_path(name)}
    return {}


def _replace(file: Path, data: bytes, digest: str | None, undo: ExitStack) -> Path | None:
    """Return the backup, if the file no longer had the hash with which it was written."""
    if not file.exists():
        create({file: data}, undo)
        return None
    with naming(file):
        if (earlier := read_bytes(file)) == data:
            return None
        backup = write_with_backup(file, data, lambda _: _digest(earlier) != digest)
    undo.callback(write_safely, file, earlier)
    return backup


def _delete_if_untouched(folder: Path, name: str, digest: str) -> None:
    with suppress(OSError, LevelError):
        if (file := folder / name) == real(file) and _digest(read_bytes(file)) == digest:
            file.unlink()
            for parent in Path(name).parents[:-1]:
                (folder / parent).rmdir()


def _is_used_by_a_level(folder: Path) -> bool:
    """Return whether a level beside the export names its copies, as one that was imported from it does."""
    export = folder.name.removesuffix(COPIES_ENDING)
    levels = (GameView().prefab(file) for file in folder.parent.glob(f"*{LEVEL_ENDING}") if file.name != export)
    paths = (path for level in levels if isinstance(level, Level) for path, _ in files_named(level))
    return any(path.startswith(f"{folder.name}/") for path in paths)


@contextmanager
def replacing_copies(folder: Path, files: Mapping[str, bytes]) -> Iterator[list[Path]]:
    """Write these files into the folder, and give the backups of any that someone had changed. Raises LevelError.

    If the body fails, the folder is put back. Otherwise the copies that are no longer named are deleted, so that an
    image which has left the game is not published with it.
    """
    earlier, hashes = _earlier_copies(folder), {name: _digest(data) for name, data in files.items()}
    with all_or_nothing() as undo:
        backups = [_replace(folder / name, data, earlier.get(name), undo) for name, data in files.items()]
        yield list(filter(None, backups))
    stale = earlier.keys() - files.keys()
    if stale and _is_used_by_a_level(folder):
        hashes, stale = earlier | hashes, set()
    for name in stale:
        _delete_if_untouched(folder, name, earlier[name])
    with suppress(OSError, LevelError):  # Without the list, the next export only keeps more backups.
        if hashes:
            write_safely(folder / _LIST, json.dumps(hashes, indent=1).encode() + b"\n")
        elif earlier:
            (folder / _LIST).unlink()
            folder.rmdir()
