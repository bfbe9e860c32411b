"""Where a level's paths lead, and what they become when it or its files move."""

import os
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from pathlib import Path

from ropewright import Instance, Level, LevelError
from ropewright._editor_api import Assets, relative_path, with_files_renamed

Moves = Mapping[Path, Path]  # from where each file was to where it is
Rename = Callable[[str], str]


def file_at(assets: Assets, path: str) -> Path:
    """Resolved, as a document's path is."""
    assert assets.folder is not None
    return Path(os.path.realpath(assets.folder / path))


def files_of(assets: Assets) -> list[Path]:
    return [file_at(assets, path) for path in (*assets.prefabs, *assets.images)]


def leads_to(assets: Assets, prefabs: Iterable[str], file: Path | None) -> bool:
    """Whether one of these prefabs is that file, or holds it."""
    waiting, seen = set(prefabs), set[str]()
    while waiting:
        seen.add(path := waiting.pop())
        if file_at(assets, path) == file:
            return True
        if isinstance(prefab := assets.prefabs.get(path), Level):
            waiting |= {thing.prefab for thing in prefab.objects if isinstance(thing, Instance)} - seen
    return False


def twins_in(folder: Path, assets: Assets) -> Moves:
    """The files that the same paths lead to from this other folder."""
    paths = (*assets.prefabs, *assets.images) if folder != assets.folder else ()
    return {file_at(assets, path): folder / path for path in paths if os.path.isfile(folder / path)}  # noqa: PTH113


def renamer(old: Path, new: Path, moves: Moves) -> Rename:
    @cache
    def rename(path: str) -> str:
        try:
            return relative_path(moves.get(Path(os.path.realpath(old / path)), old / path), new)
        except LevelError:  # on another drive; only the undo history can name it, or the save would have failed
            return path

    return rename


def renamed_assets(assets: Assets, folder: Path, rename: Rename) -> Assets:
    """The same files under their new paths, so that nothing is missing until they are read again."""
    prefabs = {
        rename(path): prefab if isinstance(prefab, str) else with_files_renamed(prefab, rename)
        for path, prefab in assets.prefabs.items()
    }
    images = {rename(path): image for path, image in assets.images.items()}
    style, kinds = with_files_renamed(assets.style, rename), (with_files_renamed(kind, rename) for kind in assets.kinds)
    return Assets(folder, prefabs, images, style, tuple(kinds), assets.project_fault)
