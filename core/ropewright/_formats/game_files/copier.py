"""Bringing images and prefabs into a home, so that a level never depends on a file that was left behind."""

import os
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from ropewright._formats.disk.file_names import (
    COPIES_ENDING,
    IMAGE_ENDINGS,
    IMAGES,
    LEVEL_ENDING,
    folded,
    namesakes,
    numbered,
    portable_path,
    prefab_folder,
    stem_of,
)
from ropewright._formats.disk.files import create, naming, read_bytes
from ropewright._formats.disk.places import Homes, file_at, path_to, real
from ropewright._formats.game_files.game_view import GameView, Home, decode_prefab
from ropewright._formats.game_files.project_levels import run_path_for
from ropewright._formats.stored.level_file import encode_level
from ropewright._formats.stored.project_file import Project
from ropewright._kinds.entity import Entity, for_other_kinds
from ropewright._kinds.instance import Instance
from ropewright._model.assets import Assets, ImageFile
from ropewright._model.declared import DeclaredKind
from ropewright._model.fields import LevelError, R
from ropewright._model.level import Level, assets_of, with_checked_objects
from ropewright._model.paths import ImageName
from ropewright._model.progress import report
from ropewright._model.references import files_named, with_files_renamed
from ropewright._resolve.overriding import with_present_names

Moves = Mapping[Path, Path]  # From the real path that each file had to the place that it has now.
_DEEPEST = 100  # prefabs within prefabs; far more than can be played


class Side(NamedTuple):
    """A game that files come from or go to: the folders that are its own, and the kinds that it declares."""

    homes: Homes
    kinds: tuple[DeclaredKind, ...] = ()

    @classmethod
    def of_home(cls, home: Home, barred: Sequence[Path] = ()) -> "Side":
        return cls(Homes([home.folder], barred), home.project.kinds if isinstance(home.project, Project) else ())

    @classmethod
    def of_level(cls, level: Level) -> "Side":
        return cls(Homes(assets_of(level).homes), assets_of(level).kinds)


def with_kinds_of(level: Level, source: Side, target: Side, assets: Assets | None = None) -> Level:
    """Return the level with entities that have, in the target's project, the values that they had in the source's.

    That goes for its overrides too, whose prefabs are among these assets, or else among its own.
    """
    # An icon's path depends on the folder that it is seen from, so it does not tell two projects apart.
    old, new = ([replace(kind, icon="") for kind in side.kinds] for side in (source, target))
    if old == new or not any(isinstance(thing, Entity | Instance) for thing in level.objects):
        return level
    things = tuple(
        for_other_kinds(thing, source.kinds, target.kinds)
        if isinstance(thing, Entity)
        else with_present_names(thing, assets or assets_of(level))
        for thing in level.objects
    )
    return level if things == level.objects else with_checked_objects(level, things)


class Copier:
    """Plans the copies that go into the first of the target's homes. Nothing is written until `write`.

    No file is ever replaced, and one that is there already with the same bytes serves as the copy.
    """

    def __init__(
        self, view: GameView, target: Side, *, keeps_layout: bool = False, known: Mapping[Path, Path] = {}
    ) -> None:
        """Start a plan. With `keeps_layout`, a copy has the place in its new home that the file had in the old one.

        `known` has files that need no copy, with the file in the target that stands for each.
        """
        self._view, self.target, self._keeps_layout, self._known = view, target, keeps_layout, known
        self.moves: dict[Path, Path] = {}
        self.files: dict[Path, bytes] = {}  # Those that are yet to be created.
        self._claimed: set[str] = set()  # The places that the copies take, with their letter case folded.
        self._copies: dict[tuple[Path, Path], Path] = {}  # By the file and the folder that takes its copy.
        self._reserved: set[str] = set()
        self._levels: set[Path] = set()
        self._under_way: list[Path] = []

    def reserve(self, level: Path | None) -> None:
        """Keep every copy away from the file of the level that will name it, which cannot be its own prefab."""
        if level:
            self._reserved.add(folded(str(real(level))))

    def write(self, undo: ExitStack) -> None:
        if self.files and not (home := self.target.homes.folders[0]).is_dir():
            raise LevelError(f"the folder {home} does not exist")  # If it was moved, it must not come back half empty.
        create(self.files, undo)

    def carried(self, record: R, old: Path, new: Path, source: Side) -> R:
        """Return the record, whose paths start at the old folder, as a file in the new folder must hold it."""
        paths = {
            path: self._carried_path(path, old, new, source, is_image=isinstance(spec, ImageName))
            for path, spec in dict.fromkeys(files_named(record))
        }
        return record if list(paths) == list(paths.values()) else with_files_renamed(record, paths.__getitem__)

    def _carried_path(self, path: str, old: Path, new: Path, source: Side, *, is_image: bool) -> str:
        report()
        file, own, homes = file_at(old, path), source.homes.reached(old, path), self.target.homes
        if old != new and not os.path.lexists(file) and (place := self._place_of_missing(path, old, new, source)):
            self.moves[real(file)] = place
            return path if place == file_at(new, path) else homes.path_from(new, place)
        place = self.destination(file, own, source, is_image=is_image, holder=new)
        if old == new and real(place) == real(file) and (place == file or homes.reached(old, path)):
            return path
        if place.drive != new.drive and place == file and not homes.around(file):
            return path  # No stored path leads to another drive, and Problems will say that the file is missing.
        return homes.path_from(new, place)

    def _place_of_missing(self, path: str, old: Path, new: Path, source: Side) -> Path | None:
        """Return where a file has gone that is no longer where the path led, as when its whole game was moved."""
        file, as_typed = file_at(old, path), file_at(new, path)
        old_home = source.homes.around(file)
        twin = self.target.homes.folders[0] / file.relative_to(old_home) if old_home else as_typed
        if found := next(filter(os.path.isfile, (as_typed, twin)), None):
            return found
        # It is lost. The path then stays as it is, rather than lead into a folder that is gone or left behind.
        return as_typed if not old.is_dir() or (old_home and not self.target.homes.around(file)) else None

    def destination(self, file: Path, own: Path | None, source: Side, *, is_image: bool, holder: Path) -> Path:
        """Return the file that a path should name in the target. `own` is its place in the source, if it has one.

        One that lay outside its own game stays where it is. A level from anywhere can name any file on this computer,
        so only `collect` copies those, and it lists them.
        """
        return self.bring(own, source, is_image=is_image, holder=holder) if own else file

    def bring(self, file: Path, source: Side, *, is_image: bool, holder: Path | None = None) -> Path:
        """Return where the file is in the target: its own place there, or its copy. One that is missing stays.

        `holder` is the real folder of the level that will name it.
        """
        if place := self.target.homes.place_of(file):
            self.moves.update({real(file): place} if place != file else {})
            return place
        if (key := real(file)) in self._known:
            return self.moves.setdefault(key, self._known[key])
        if not os.path.isfile(file) or len(self._under_way) > _DEEPEST:  # noqa: PTH113
            return file
        copy = key, self._root_for(holder)
        if copy not in self._copies:
            wanted = self._wanted_place(file, copy[1], source, is_image=is_image)
            if key in self._under_way:  # It contains itself, so its name is needed before its bytes.
                return self._copies.setdefault(copy, self._claim(wanted, None))
            self._under_way.append(key)
            with naming(file):
                data = read_bytes(file) if is_image else self._level_bytes(file, real(wanted.parent), source)
            self._under_way.pop()
            place = self._copies[copy] = self._copies.get(copy) or self._claim(wanted, data)
            self.moves.setdefault(key, place)
            if not place.exists():
                self.files[place] = data
        return self._copies[copy]

    def _root_for(self, holder: Path | None) -> Path:
        """Return the folder that takes the copies. Those for a level behind a link go there too, and stay with it."""
        homes = self.target.homes
        if holder and len(homes.folders) == 1 and not homes.around(holder):
            return homes.place_of(holder) or homes.folders[0]
        return homes.folders[0]

    def bring_level(self, file: Path, source: Side) -> Path:
        """Bring in a level that a project lists, as `bring` does. Its run goes with it."""
        self._levels.add(file)
        place = self.bring(file, source, is_image=False)
        run, new_run = run_path_for(file), run_path_for(place)
        if run.is_file() and not namesakes(new_run):
            with naming(run):
                self.files[new_run], self.moves[real(run)] = read_bytes(run), new_run
        return place

    def _wanted_place(self, file: Path, home: Path, source: Side, *, is_image: bool) -> Path:
        old_home = source.homes.around(file)
        if self._keeps_layout and old_home and old_home == source.homes.folders[0]:
            # A map that was exported elsewhere names copies, whose originals it finds again when it is imported.
            path = path_to(file, old_home).rpartition(f"{COPIES_ENDING}/")[2]
            # A level from anywhere must not choose a place such as .git/hooks in the designer's folder.
            is_ordinary = path.lower().endswith(IMAGE_ENDINGS if is_image else LEVEL_ENDING) and "/." not in f"/{path}"
            if is_ordinary:
                return home / portable_path(path)
        if file in self._levels:
            return home / portable_path(stem_of(file.name) + LEVEL_ENDING)
        return (home / IMAGES if is_image else prefab_folder(home)) / portable_path(file.name)

    def _level_bytes(self, file: Path, folder: Path, source: Side) -> bytes:
        level = self._view.prefab(file)
        if isinstance(level, str):
            return read_bytes(file)  # The copy is reported as the original was.
        start = assets_of(level).folder or real(file).parent
        has_overrides = any(isinstance(thing, Instance) and thing.overrides for thing in level.objects)
        assets = assets_of(self._view.with_assets_read(level, file)) if has_overrides else None
        carried = self.carried(with_kinds_of(level, source, self.target, assets), start, folder, source)
        return read_bytes(file) if carried is level and not self._view.is_unsaved(file) else encode_level(carried)

    def _is_free(self, place: Path) -> bool:
        has_run = place.name.endswith(LEVEL_ENDING) and namesakes(run_path_for(place))
        return folded(str(place)) not in self._claimed and not namesakes(place) and not has_run

    def _holds(self, place: Path, data: bytes | None) -> bool:
        """Return whether the file there, or the one that is planned there, would serve as the copy of these bytes."""
        if place in self.files or data is None:
            return data is not None and self.files[place] == data
        with suppress(OSError, LevelError):
            if not place.is_file() or self._view.is_unsaved(place):
                return False
            if read_bytes(place) == data:
                return True
            if place.name.lower().endswith(IMAGE_ENDINGS):  # An export's copy is the original without its metadata.
                return isinstance(image := self._view.image(place), ImageFile) and image.data == data
            return self._view.prefab(place) == decode_prefab(data)
        return False

    def _claim(self, wanted: Path, data: bytes | None) -> Path:
        stem, dot, ending = wanted.name.partition(".")
        places = (wanted.with_name(f"{each}{dot}{ending}") for each in numbered(stem))
        places = (each for each in places if folded(str(real(each))) not in self._reserved)
        place = next(each for each in places if self._is_free(each) or self._holds(each, data))
        self._claimed.add(folded(str(place)))
        return place


def carried_level(level: Level, path: Path, copier: Copier, undo: ExitStack) -> Level:
    """Copy what the level would leave behind, and return the level as this file must hold it. Raises LevelError."""
    if (old := assets_of(level).folder) is None:
        return level
    source, new = Side.of_level(level), real(path).parent
    copier.reserve(path)
    carried = copier.carried(with_kinds_of(level, source, copier.target), old, new, source)
    if not new.is_dir():
        raise LevelError("its folder does not exist")
    copier.write(undo)
    return carried
