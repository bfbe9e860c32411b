"""Copies of a game's files under names within one folder, so that an export tells nothing of other folders.

Images are the decoded ones, without their metadata, and prefabs are as the level has them, saved or not.
"""

import posixpath
from collections.abc import Iterable, Mapping
from pathlib import Path

from msgspec.structs import replace

from ropewright._formats.disk.file_names import (
    IMAGE_ENDINGS,
    IMAGES,
    LEVEL_ENDING,
    PREFABS,
    folded,
    numbered,
    portable_path,
    stem_of,
)
from ropewright._formats.disk.files import naming
from ropewright._formats.disk.places import Homes, file_at, path_to, real
from ropewright._formats.stored.level_file import encode_level
from ropewright._formats.stored.project_file import Project, encode_project
from ropewright._model.assets import Assets, ImageFile
from ropewright._model.fields import R
from ropewright._model.level import Level
from ropewright._model.references import with_files_renamed


def _claim(stem: str, ending: str, taken: set[str]) -> str:
    free = next(name for each in numbered(stem) if folded(name := each + ending) not in taken)
    taken.add(folded(free))
    return free


def portable_entries(entries: Iterable[str]) -> dict[str, str]:
    """Return the name that a page gives each of a project's levels, which any system can write."""
    taken = set[str]()
    return {entry: _claim(stem_of(portable_path(entry)), LEVEL_ENDING, taken) for entry in dict.fromkeys(entries)}


class Packing:
    """Gathers a game's `files` and `images` under new names. An unreadable file gets a name, and stays missing."""

    def __init__(self, root: Path, levels: Mapping[str, Path] = {}) -> None:
        """Let a file within `root` keep its path from there. `levels` has the file that each given name stands for."""
        self._root, self._taken = Homes([real(root)]), set(map(folded, levels))
        self._level_names = {real(path): name for name, path in levels.items()}
        self._missing: dict[Path, str] = {}
        self._waiting: list[tuple[str, Level, Assets]] = []
        self.files: dict[str, bytes] = {}
        self.images: dict[ImageFile, str] = {}

    def add_level(self, name: str, level: Level, assets: Assets) -> None:
        self._waiting.append((name, level, assets))
        self._add_waiting()

    def add_project(self, name: str, project: Project, assets: Assets) -> None:
        """Add it with the style and the kinds that these assets have."""
        styled = replace(project, style=assets.style, kinds=assets.kinds)
        self.files[name] = encode_project(self._renamed(styled, name, assets))

    def add(self, path: str, assets: Assets) -> str:
        """Add the file at one of a level's paths, with all that it names, and return its new name."""
        name = self._name_of(path, assets)
        self._add_waiting()
        return name

    def _add_waiting(self) -> None:
        while self._waiting:
            name, level, assets = self._waiting.pop()
            if name not in self.files:
                with naming(name):
                    self.files[name] = encode_level(self._renamed(level, name, assets))

    def _renamed(self, record: R, name: str, assets: Assets) -> R:
        known: dict[str, str] = {}

        def rename(path: str) -> str:
            if path not in known:
                known[path] = posixpath.relpath(f"/{self._name_of(path, assets)}", posixpath.dirname(f"/{name}"))
            return known[path]

        return with_files_renamed(record, rename)

    def _name_of(self, path: str, assets: Assets) -> str:
        file = file_at(assets.folder or self._root.folders[0], path)
        if path not in assets.prefabs:
            return self._image_name(file, assets.images.get(path))
        if (key := real(file)) not in self._level_names:
            self._level_names[key] = _claim(stem_of(self._wished(file, PREFABS)), LEVEL_ENDING, self._taken)
        if isinstance(prefab := assets.prefabs[path], Level):
            self._waiting.append((self._level_names[key], prefab, assets))
        return self._level_names[key]

    def _wished(self, file: Path, folder: str) -> str:
        """Return the name that a file should get. One from outside the root comes into this folder."""
        place = self._root.place_of(file)
        return portable_path(path_to(place, self._root.folders[0]) if place else f"{folder}/{file.name}")

    def _image_name(self, file: Path, image: ImageFile | str | None) -> str:
        if isinstance(image, ImageFile) and image in self.images:
            return self.images[image]
        stem, ending = posixpath.splitext(self._wished(file, IMAGES))
        if not isinstance(image, ImageFile):
            if (key := real(file)) not in self._missing:
                self._missing[key] = _claim(stem, ending, self._taken)
            return self._missing[key]
        # Tiled and Godot choose their decoder by the ending, so it must tell the truth.
        true_ending = "." + image.media_type.removeprefix("image/")
        if ending.lower().replace(".jpg", ".jpeg") != true_ending:
            stem, ending = stem if ending.lower() in IMAGE_ENDINGS else stem + ending, true_ending
        self.images[image] = _claim(stem, ending, self._taken)
        return self.images[image]
