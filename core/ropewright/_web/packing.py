"""A game's files under names within one folder, so that its page tells nothing of other folders."""

import posixpath
import re
from collections.abc import Iterable, Mapping
from itertools import count
from pathlib import Path

from msgspec.structs import replace

from ropewright._formats.asset_files import R, real
from ropewright._formats.files import naming
from ropewright._formats.level_file import encode_level
from ropewright._formats.project_file import Project, encode_project
from ropewright._model.assets import Assets, ImageFile
from ropewright._model.level import Level, assets_of
from ropewright._model.references import with_files_renamed
from ropewright._web.sources import IMAGE_ENDINGS, portable_path

_LEVEL_ENDING = ".rope.json"


def stem_of(name: str) -> str:
    return re.sub(r"(\.rope|\.project)?\.json$", "", name, flags=re.IGNORECASE)


def _claim(stem: str, ending: str, taken: set[str]) -> str:
    names = (stem + (f"-{number}" if number > 1 else "") + ending for number in count(1))
    free = next(name for name in names if name.casefold() not in taken)
    taken.add(free.casefold())
    return free


def portable_entries(entries: Iterable[str]) -> dict[str, str]:
    """New names for a project's levels, where they lead out of its folder."""
    taken = set[str]()
    return {entry: _claim(stem_of(portable_path(entry)), _LEVEL_ENDING, taken) for entry in dict.fromkeys(entries)}


class Packing:
    """It gathers `files` and `images`. An image that could not be read gets a name, and so is still missing."""

    def __init__(self, root: Path, levels: Mapping[str, Path]) -> None:
        """`levels` has the file that each new name stands for."""
        self._root, self._taken = real(root), {name.casefold() for name in levels}
        self._level_names = {real(path): name for name, path in levels.items()}
        self._missing: dict[Path, str] = {}
        self.files: dict[str, bytes] = {}
        self.images: dict[ImageFile, str] = {}

    def add_level(self, name: str, level: Level, assets: Assets) -> None:
        if name not in self.files:
            renamed = self._renamed(level, name, assets)
            with naming(name):
                self.files[name] = encode_level(renamed)

    def add_project(self, name: str, project: Project, level: Level) -> None:
        """With the style and the kinds that this level of it has."""
        assets = assets_of(level)
        styled = replace(project, style=assets.style, kinds=assets.kinds)
        self.files[name] = encode_project(self._renamed(styled, name, assets))

    def _renamed(self, record: R, name: str, assets: Assets) -> R:
        known: dict[str, str] = {}

        def rename(path: str) -> str:
            if path not in known:
                target = self._prefab(path, assets) if path in assets.prefabs else self._image(path, assets)
                known[path] = posixpath.relpath(f"/{target}", posixpath.dirname(f"/{name}"))
            return known[path]

        return with_files_renamed(record, rename)

    def _file(self, path: str, assets: Assets) -> Path:
        return (assets.folder or self._root) / path

    def _wished(self, file: Path, folder: str) -> str:
        """One from outside the project comes into this folder."""
        file = real(file.parent) / file.name
        is_inside = file.is_relative_to(self._root)
        return portable_path(file.relative_to(self._root).as_posix() if is_inside else f"{folder}/{file.name}")

    def _prefab(self, path: str, assets: Assets) -> str:
        file, prefab = self._file(path, assets), assets.prefabs[path]
        if (key := real(file)) not in self._level_names:
            self._level_names[key] = _claim(stem_of(self._wished(file, "prefabs")), _LEVEL_ENDING, self._taken)
        if isinstance(prefab, Level):
            self.add_level(self._level_names[key], prefab, assets)
        return self._level_names[key]

    def _image(self, path: str, assets: Assets) -> str:
        file, image = self._file(path, assets), assets.images.get(path)
        stem, ending = posixpath.splitext(self._wished(file, "images"))
        if not isinstance(image, ImageFile):
            if (key := real(file)) not in self._missing:
                self._missing[key] = _claim(stem, ending, self._taken)
            return self._missing[key]
        if ending.lower() not in IMAGE_ENDINGS:
            stem, ending = stem + ending, "." + image.media_type.removeprefix("image/")
        if image not in self.images:
            self.images[image] = _claim(stem, ending, self._taken)
        return self.images[image]
