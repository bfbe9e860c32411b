"""Copying the prefabs and images that a level names, so that they go with it. Nothing is replaced."""

import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from itertools import count
from pathlib import Path
from typing import TypeVar

from ropewright import Level, LevelError
from ropewright._editor_api import (
    NO_ASSETS,
    ImageName,
    Record,
    assets_of,
    decode_level,
    encode_level,
    files_named,
    naming,
    read_bytes,
    relative_path,
    with_assets,
    with_files_renamed,
    write_safely,
)
from ropewright_editor.bundled import is_bundled
from ropewright_editor.document.drafts import is_draft

R = TypeVar("R", bound=Record)
PREFABS, _IMAGES = "prefabs", "images"
_DEEPEST = 100  # prefabs within prefabs; far more than can be played


def prefab_folder(folder: Path) -> Path:
    """For the prefabs of the levels in this one."""
    return folder if folder.name == PREFABS else folder / PREFABS


def place_within(folder: Path, file: Path, is_image: bool) -> Path:
    return (folder / _IMAGES if is_image else prefab_folder(folder)) / file.name


@contextmanager
def all_or_nothing() -> Iterator[ExitStack]:
    """The stack's callbacks take back the steps so far, if a later one fails."""
    with ExitStack() as undo:
        yield undo
        undo.pop_all()


def create(files: Mapping[Path, bytes], undo: ExitStack) -> None:
    """With any folders that they need."""
    for path, data in files.items():
        with naming(path):
            if os.path.lexists(path):
                raise LevelError("exists already")
            for folder in reversed(path.parents):
                if not folder.is_dir():
                    folder.mkdir()
                    undo.callback(folder.rmdir)
            write_safely(path, data)
        undo.callback(path.unlink)


def read(path: Path) -> bytes:
    with naming(path):
        return read_bytes(path)


def _numbered(path: Path) -> Iterator[Path]:
    stem, dot, ending = path.name.partition(".")
    return (path if number == 1 else path.with_name(f"{stem}-{number}{dot}{ending}") for number in count(1))


class Copier:
    """Plans the copies, and writes nothing. A file that is there already with the same bytes serves as the copy."""

    def __init__(self, place_for: Callable[[Path, bool], Path | None]) -> None:
        """`place_for` hears of a file and whether it is an image. With None, the file stays where it is."""
        self._place_for = place_for
        self.moves: dict[Path, Path] = {}
        self.files: dict[Path, bytes] = {}  # those that are yet to be created
        self._under_way: list[Path] = []

    def carried(self, record: R, old: Path, new: Path) -> R:
        """With paths from the new folder, to the copies where there are any. It stays itself if none changes."""
        paths = {}
        for path, spec in dict.fromkeys(files_named(record)):
            file = Path(os.path.realpath(old / path))
            self.bring(file, is_image=isinstance(spec, ImageName))
            paths[path] = relative_path(self.moves.get(file, old / path), new)
        return record if list(paths) == list(paths.values()) else with_files_renamed(record, paths.__getitem__)

    def bring(self, file: Path, *, is_image: bool = False) -> None:
        wanted = self._place_for(file, is_image)
        if wanted is None or file in self.moves or not file.is_file() or len(self._under_way) > _DEEPEST:
            return
        if file in self._under_way:  # it contains itself, so its name is needed before its bytes
            self.moves[file] = self._free(wanted, None)
            return
        self._under_way.append(file)
        data = read(file) if is_image else self._level_bytes(file, wanted.parent)
        self._under_way.pop()
        target = self.moves[file] = self.moves.get(file) or self._free(wanted, data)
        if not target.exists():
            self.files[target] = data

    def _level_bytes(self, file: Path, folder: Path) -> bytes:
        data = read(file)
        try:
            level = decode_level(data)[0]
        except LevelError:
            return data  # the copy is reported as the original was
        carried = self.carried(level, file.parent, folder)
        return data if carried is level else encode_level(carried)

    def _free(self, wanted: Path, data: bytes | None) -> Path:
        def suits(path: Path) -> bool:
            is_free = not os.path.lexists(path) and path not in self.moves.values()
            return is_free or (path.is_file() and read(path) == data)

        return next(filter(suits, _numbered(wanted)))


def gather(level: Level, path: Path, undo: ExitStack) -> tuple[Level, dict[Path, Path]]:
    """Copy beside `path` the files that a saved level must not depend on: drafts, and those of the installation.

    Returns the level as that file must hold it, and where each of them went. Raises LevelError.
    """

    def place_for(file: Path, is_image: bool) -> Path | None:
        goes = not is_draft(path) and (is_draft(file) or (is_bundled(file) and not is_bundled(path)))
        return place_within(path.parent, file, is_image) if goes else None

    copier = Copier(place_for)
    with naming(path):
        carried = copier.carried(level, assets_of(level).folder or path.parent, path.parent)
    create(copier.files, undo)
    return with_assets(carried, NO_ASSETS), copier.moves
