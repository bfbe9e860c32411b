"""The files that an export names. Within the level's home it names the originals, and elsewhere it takes copies.

Each export renews its folder of copies, and loses nothing that someone has changed in it.
"""

import hashlib
import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext, suppress
from pathlib import Path

import msgspec

from ropewright._formats.disk.file_names import COPIES_ENDING, LEVEL_ENDING, portable_path
from ropewright._formats.disk.files import (
    FilePath,
    all_or_nothing,
    create,
    naming,
    read_bytes,
    write_safely,
    write_with_backup,
)
from ropewright._formats.disk.places import Homes, file_at, real
from ropewright._formats.game_files.game_view import GameView
from ropewright._formats.game_files.packing import Packing
from ropewright._model.assets import Assets, ImageFile
from ropewright._model.fields import LevelError, R
from ropewright._model.level import Level, assets_of
from ropewright._model.references import files_named, files_used, with_files_renamed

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


def paths_used(level: Level, *, with_look: bool) -> list[str]:
    """Return the paths of the files that a level needs, and `with_look` also those of its project."""
    assets = assets_of(level)
    return files_used([level, *((assets.style, *assets.kinds) if with_look else ())], assets)


def files_outside(level: Level, *, with_look: bool = True) -> list[Path]:
    assets = assets_of(level)
    paths = paths_used(level, with_look=with_look) if assets.outside else []
    return [file_at(assets.folder, path) for path in paths if path in assets.outside and assets.folder]


def refuse_outside(files: Iterable[Path]) -> None:
    """Raise LevelError, naming these files, if there are any. An export must not publish what is not the game's own."""
    if names := [str(file) for file in dict.fromkeys(files)]:
        cause = "nothing is exported, since the files below lie outside the game's folder. If they belong to the game, "
        raise LevelError("\n".join([cause + "`ropewright collect` or File > Collect Files copies them in.", *names]))


def _shared_folder(assets: Assets, target: Path, *, is_level: bool) -> Homes | None:
    """Return the folder within which an export to this real path may name the originals, if there is one."""
    if is_level:  # It will be opened, and must then find its files in its own home.
        shared = GameView().home_of(target).folder
    elif assets.project_file and target.is_relative_to(assets.project_file.parent):
        shared = assets.project_file.parent
    else:
        shared = target.parent
    return (
        Homes([shared], assets.barred) if target.parent == assets.folder or Homes(assets.homes).around(target) else None
    )


class ExportFiles:
    """Gives the paths that an export holds, and writes the copies that they lead to."""

    def __init__(self, level: Level, target: FilePath, *, with_look: bool, is_level: bool = False) -> None:
        assets = self._assets = assets_of(level)
        self.folder, self._copies = real(target).parent, real(target).with_name(real(target).name + COPIES_ENDING)
        self.images: dict[str, ImageFile] = {}  # Those that could be read, by the paths that the export gives them.
        self.originals: dict[str, Path] = {}  # By the same paths.
        self._paths: dict[str, str] = {}
        self._packing: Packing | None = None
        self._names_files = bool(paths := paths_used(level, with_look=with_look))
        if assets.folder and paths:
            shared = _shared_folder(assets, real(target), is_level=is_level)
            places = [shared.place_of(file_at(assets.folder, path)) for path in paths] if shared else []
            if not (shared and all(places)):
                self._packing = Packing(assets.homes[0] if assets.homes else assets.folder)
            elif self.folder != assets.folder:
                self._paths = {
                    path: shared.path_from(self.folder, place)
                    for path, place in zip(paths, places, strict=True)
                    if place
                }

    def _path_for(self, path: str) -> str:
        assets = self._assets
        if self._packing and path not in self._paths:
            self._paths[path] = f"{self._copies.name}/{self._packing.add(path, assets)}"
        new = self._paths.get(path, path)
        if new not in self.images and isinstance(image := assets.images.get(path), ImageFile):
            self.images[new], self.originals[new] = image, file_at(assets.folder or self.folder, path)
        return new

    def renamed(self, record: R) -> R:
        """Return the record with the paths that the export must hold. Only what is asked for in this way is copied."""
        return with_files_renamed(record, self._path_for)

    def writing_copies(self) -> AbstractContextManager[list[Path]]:
        """Write the copies round the writing of the export itself, as `replacing_copies` does."""
        if packing := self._packing:
            images = {name: image.data for image, name in packing.images.items()}
            return replacing_copies(self._copies, packing.files | images)
        # A level that was imported from this export may use the earlier copies as its own files.
        return nullcontext([]) if self._names_files else replacing_copies(self._copies, {})
