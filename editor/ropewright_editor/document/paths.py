"""The files that a level's paths lead to, and what the paths become when the level or its files move."""

import dataclasses
import os
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from pathlib import Path

from ropewright import Level, LevelError
from ropewright._api.files import Moves, file_at, path_to, real
from ropewright._api.levels import Assets, prefabs_named, with_files_renamed

Rename = Callable[[str], str]


def file_of(assets: Assets, path: str) -> Path:
    """Return the real path of the file that a level names, which is how a document knows its own file."""
    assert assets.folder is not None
    return real(file_at(assets.folder, path))


def files_of(assets: Assets) -> list[Path]:
    return [file_of(assets, path) for path in (*assets.prefabs, *assets.images)]


def leads_to(assets: Assets, prefabs: Iterable[str], file: Path | None) -> bool:
    """Return whether one of these prefabs is that file, or holds it."""
    waiting, seen = set(prefabs), set[str]()
    while waiting:
        seen.add(path := waiting.pop())
        if file_of(assets, path) == file:
            return True
        if isinstance(prefab := assets.prefabs.get(path), Level):
            waiting |= prefabs_named([prefab]) - seen
    return False


def renamer(old: Path, new: Path, moves: Moves, written: Mapping[str, str]) -> Rename:
    """Return what each path becomes for a level that goes from the old folder to the new one.

    `written` has the paths that its new file holds. The others are in its undo history, or in its prefabs.
    """

    @cache
    def rename(path: str) -> str:
        if path in written:
            return written[path]
        place = moves.get(real(file := file_at(old, path)))
        if place is None and (old == new or not (old.is_dir() or os.path.lexists(file))):
            return path  # The file has not moved, or else it has moved with the level's whole folder.
        try:
            return path_to(place or file, new)
        except LevelError:  # It is on another share, so Problems will say that it is missing.
            return path

    return rename


def renamed_assets(assets: Assets, folder: Path, rename: Rename, moves: Moves) -> Assets:
    """Return the same files under their new paths, so that nothing is missing until they are read again."""
    prefabs = {
        rename(path): prefab if isinstance(prefab, str) else with_files_renamed(prefab, rename)
        for path, prefab in assets.prefabs.items()
    }
    # A folder within a home is no home itself, or its files would not be found once that home has moved.
    folders = (place.parent for place in moves.values() if not any(map(place.is_relative_to, assets.homes)))
    return dataclasses.replace(
        assets,
        folder=folder,
        prefabs=prefabs,
        images={rename(path): image for path, image in assets.images.items()},
        style=with_files_renamed(assets.style, rename),
        kinds=tuple(with_files_renamed(kind, rename) for kind in assets.kinds),
        homes=tuple(dict.fromkeys([*assets.homes, *folders])),
        outside=frozenset(rename(path) for path in assets.outside),
    )
