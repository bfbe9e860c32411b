"""The one view through which a game's files are read: levels with unsaved edits first, and then the disk.

Marks, thumbnails, proofs, play and every export use it, so they cannot disagree. The verbs use one with no edits.
"""

import dataclasses
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from msgspec.structs import replace

from ropewright._formats.disk.file_cache import Stamp, read_decoded, stamp_of
from ropewright._formats.disk.file_names import LEVEL_ENDING, PREFABS
from ropewright._formats.disk.files import MAX_BYTES, FilePath, decode_text, naming, read_bytes
from ropewright._formats.disk.places import Homes, file_at, path_to, real
from ropewright._formats.images.reading import MAX_IMAGE_BYTES, ImageBudget, decode_image, usable_size
from ropewright._formats.stored.level_file import decode_level
from ropewright._formats.stored.project_file import PROJECT_ENDING, Project, decode_project
from ropewright._kinds.instance import Instance
from ropewright._kinds.start import Start
from ropewright._model.assets import NO_ASSETS, Assets, ImageFile
from ropewright._model.editor_layers import without_editor_layers
from ropewright._model.fields import R
from ropewright._model.level import Level, assets_of, with_assets
from ropewright._model.paths import ImageName
from ropewright._model.problems import Problem
from ropewright._model.progress import report
from ropewright._model.references import files_named, prefabs_named, with_files_renamed
from ropewright._model.revision import LevelRevision

T = TypeVar("T")
MAX_PREFABS = 1000  # files, of one level


class Home(NamedTuple):
    """The folder that a level's files belong in, and the project that gives it a look and kinds."""

    folder: Path
    project_file: Path | None = None
    project: Project | str = Project()  # or the reason why its file cannot be read
    is_outside_project: bool = False  # The project lists the level by a path that leaves the project's folder.


def decode_prefab(data: bytes) -> Level:
    return decode_level(data)[0]


def _decode_prefab_paths(data: bytes) -> frozenset[str]:
    """Return the paths of a level's prefabs. Most levels place none, and a search for the word spares decoding."""
    has_instances = Instance.type in decode_text(data).lower()
    return frozenset(prefabs_named([decode_prefab(data)] if has_instances else ()))


@lru_cache(maxsize=16)
def _listed_files(folder: Path, entries: tuple[str, ...]) -> frozenset[Path]:
    return frozenset(file_at(folder, entry) for entry in entries)


def _project_files(folder: Path) -> list[Path]:
    return [real(file) for file in sorted(folder.glob(f"*{PROJECT_ENDING}"))]


@lru_cache(maxsize=256)
def _project_files_at(folder: Path, _stamp: Stamp) -> list[Path]:
    return _project_files(folder)


def projects_above(file: Path) -> list[Path]:
    """Return the real paths of the projects in the folders above this real path, the nearest first.

    It is cheap enough to poll, since a folder is searched again only when its stamp changes.
    """
    return [project for folder in file.parents for project in _project_files_at(folder, stamp_of(folder))]


class _PathsFrom:
    """Makes the paths of a level's prefabs and project start at the level's folder, as its own do."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.outside: set[str] = set()  # The new paths of all the files that lie outside their holder's homes.

    def of(self, record: R, start: Path, homes: Homes) -> R:
        paths = {}
        for path, _ in files_named(record):
            if path not in paths:
                place = homes.reached(start, path)
                paths[path] = path if start == self.folder else path_to(place or file_at(start, path), self.folder)
                if place is None:
                    self.outside.add(paths[path])
        return record if start == self.folder else with_files_renamed(record, paths.__getitem__)


class GameView:
    """A game's files at one moment: make a new view for each job. It may go to another thread or process."""

    def __init__(
        self,
        projects: Mapping[Path, Project] = {},
        unsaved: Mapping[Path, Level | LevelRevision] = {},
        neighbours: Iterable[FilePath] = (),
    ) -> None:
        """Let the `projects` and the `unsaved` levels stand in for their files, which are given by their real paths.

        A level that one of these projects lists belongs to it, wherever it lies. The `neighbours` are level files that
        are read together, so that one may be known as a prefab of another.
        """
        self.projects, self._unsaved, self._neighbours = projects, unsaved, list(neighbours)
        self.seen: dict[Path, object] = {}  # The version of each file that has been read, as it was just before.
        self._linked_entries: dict[Path, dict[Path, Path]] = {}
        self._versions: dict[Path, object] = {}
        self._real_at = cache(lambda folder, path: real(file_at(folder, path)))  # Many levels name the same prefabs.
        self._project_files = cache(_project_files)
        self._placed: dict[Path, set[Path]] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return GameView, (self.projects, {file: self.unsaved(file) for file in self._unsaved}, self._neighbours)

    def anew(self, projects: Mapping[Path, Project] | None = None) -> "GameView":
        """Return a view with the same unsaved levels, and perhaps other projects, that has read nothing yet."""
        return GameView(self.projects if projects is None else projects, self._unsaved, self._neighbours)

    def version_of(self, file: Path) -> object:
        """Return a value that differs once the file may read differently, on the disk or in its tab."""
        if project := self.projects.get(file):
            return project.style, project.kinds
        unsaved = self._unsaved.get(real(file)) if self._unsaved else None
        return stamp_of(file) if unsaved is None else unsaved

    def has_changed_since(self, seen: Mapping[Path, object]) -> bool:
        """Return whether any of the files that another view has `seen` would read differently through this one."""
        for file in seen.keys() - self._versions.keys():  # Many levels name the same files.
            self._versions[file] = self.version_of(file)
        return any(self._versions[file] != version for file, version in seen.items())

    def note(self, file: Path) -> None:
        """Record that what is being worked out rests on this file."""
        if file not in self.seen:
            self.seen[file] = self.version_of(file)

    @property
    def unsaved_files(self) -> set[Path]:
        return set(self._unsaved)

    def is_unsaved(self, file: Path) -> bool:
        return bool(self._unsaved) and real(file) in self._unsaved

    def unsaved(self, file: Path) -> Level | None:
        level = self._unsaved.get(real(file)) if self._unsaved else None
        return level.level if isinstance(level, LevelRevision) else level

    def _decoded(self, decode: Callable[[bytes], T], file: Path, most_bytes: int = MAX_BYTES) -> T | str:
        self.note(file)
        return read_decoded(decode, file, most_bytes)

    def image(self, file: Path) -> ImageFile | str:
        """Return the image, or the reason why it cannot be used."""
        return self._decoded(decode_image, file, MAX_IMAGE_BYTES)

    def _image_within(self, budget: ImageBudget, file: Path) -> ImageFile | str:
        """Return the image, or why the budget refuses it. The header is read first, so that none is decoded in vain."""
        size = self._decoded(usable_size, file, MAX_IMAGE_BYTES)
        return size if isinstance(size, str) else budget.refusal(*size) or budget.admitted(self.image(file))

    def prefab(self, file: Path) -> Level | str:
        """Return a level without reading the files that it names, or the reason why it cannot be used."""
        self.note(file)
        return self.unsaved(file) or self._decoded(decode_prefab, real(file))

    def project(self, file: Path) -> Project | str:
        """Return the project with this real path, or the reason why it cannot be read."""
        return self.projects.get(file) or read_decoded(decode_project, file)

    def prefabs_of(self, level: Path) -> set[Path]:
        """Return the real paths of the files that the level with this real path places, at any depth."""
        if level not in self._placed:
            found, waiting = set[Path](), [level]
            while waiting and len(found) <= MAX_PREFABS:
                report()
                file = waiting.pop()
                if (unsaved := self._unsaved.get(file)) is None:
                    paths = read_decoded(_decode_prefab_paths, file)
                else:
                    paths = frozenset(prefabs_named(LevelRevision.of(unsaved).dynamic_objects))
                more = set() if isinstance(paths, str) else {self._real_at(file.parent, path) for path in paths} - found
                found |= more
                waiting += more
            self._placed[level] = found - {level}
        return self._placed[level]

    def levels_of(self, project_file: Path) -> frozenset[Path]:
        """Return the files that a project lists, with links unresolved. One that cannot be read lists none."""
        project = self.project(project_file)
        return _listed_files(project_file.parent, project.levels if isinstance(project, Project) else ())

    def entry_of(self, project_file: Path, level: Path) -> Path | None:
        """Return where the project's entry for this real path leads, with links unresolved, or None if it has none."""
        if level in (files := self.levels_of(project_file)):
            return level
        if project_file not in self._linked_entries:
            self._linked_entries[project_file] = {real(file): file for file in sorted(files)}
        return self._linked_entries[project_file].get(level)

    def _places(self, project_file: Path, level: Path) -> bool:
        return any(level in self.prefabs_of(real(file)) for file in self.levels_of(project_file))

    def _projects_in(self, folder: Path) -> list[Path]:
        """Return their real paths. Those that this view was given come first."""
        return sorted(self._project_files(folder), key=lambda file: file not in self.projects)

    def _project_home(self, path: FilePath) -> Home | None:
        file, typed = real(path), Path(os.path.abspath(path))  # noqa: PTH100
        folders = dict.fromkeys([*file.parents, *map(real, typed.parents if typed != file else ())])
        found = {folder: projects for folder in folders if (projects := self._projects_in(folder))}
        near = (*file.parents[:2], *map(real, typed.parents[:2] if typed != file else ()))
        beside = next(((folder, min(found[folder])) for folder in near if folder in found), None)
        if not (beside and sum(map(len, found.values())) == 1):  # A lone project beside the level needs no search.
            for folder, projects in found.items():
                for owns in (self.entry_of, self._places):
                    if owner := next((project for project in projects if owns(project, file)), None):
                        return Home(folder, owner, self.project(owner))
        # A new level among the listed ones of a deep folder belongs to their game, although nothing lists it yet.
        among = (
            (folder, project)
            for folder, projects in found.items()
            for project in projects
            if any(level.parent == file.parent for level in self.levels_of(project))
        )
        nearest = beside or next(among, None)
        return Home(*nearest, self.project(nearest[1])) if nearest else None

    def _placers(self, file: Path) -> Iterator[Path]:
        """Yield the levels that place this one, among the neighbours and those beside its `prefabs` folder."""
        yield from self._placers_among_neighbours.get(file, ())
        if folder := next((each.parent for each in file.parents if each.name == PREFABS), None):
            levels = map(real, sorted(folder.glob(f"*{LEVEL_ENDING}")))
            yield from (level for level in levels if file in self.prefabs_of(level))

    @cached_property
    def _placers_among_neighbours(self) -> dict[Path, list[Path]]:
        placers: dict[Path, list[Path]] = {}
        for level in (real(file) for file in self._neighbours if Path(file).is_file()):  # A pipe is read only once.
            for prefab in self.prefabs_of(level):
                placers.setdefault(prefab, []).append(level)
        return placers

    def _found_home(self, path: FilePath) -> Home:
        if home := self._project_home(path):
            return home
        file = real(path)
        homes = [self._project_home(level) or Home(level.parent) for level in self._placers(file)]
        wider = (home for home in homes if file.is_relative_to(home.folder))
        return min(wider, key=lambda home: len(home.folder.parts), default=Home(file.parent))

    def home_of(self, path: FilePath) -> Home:
        """Return the home of a level, whose file need not exist yet.

        It is the folder of the nearest project above the level that lists it or places it; else that of a project in
        its folder or the one above, or of one that lists another level in its folder; else that of a level which
        places it; else its own folder.
        """
        file = real(path)
        entries = {project: entry for project in self.projects if (entry := self.entry_of(project, file))}
        if above := [project for project, entry in entries.items() if entry.is_relative_to(project.parent)]:
            nearest = max(above, key=lambda project: len(project.parts))
            return Home(nearest.parent, nearest, self.projects[nearest])
        home = self._found_home(path)
        if outer := next(iter(entries), None):
            return Home(home.folder, outer, self.projects[outer], is_outside_project=True)
        return home

    def assets_for(self, level: Level, folder: Path, home: Home, more_homes: Sequence[Path] = ()) -> Assets:
        """Read what a level needs whose paths start at this real folder. Raises LevelError.

        A level that has not been saved yet may also name files in `more_homes`.
        """
        homes, paths, project, fault = Homes([home.folder, *more_homes]), _PathsFrom(folder), Project(), ""
        if file := home.project_file:
            self.note(file)
            if isinstance(home.project, str):
                fault = f"{file.name} cannot be read, so its look and its kinds are missing: {home.project}"
            else:
                project = paths.of(home.project, file.parent, Homes([file.parent]))
        assets = Assets(
            folder,
            self._prefabs_for(paths.of(level, folder, homes), paths, homes),
            style=project.style,
            kinds=project.kinds,
            project_fault=fault,
            homes=homes.folders,
            outside=frozenset(paths.outside),
            project_file=home.project_file,
            is_outside_project=home.is_outside_project,
        )
        return dataclasses.replace(assets, images=self._images_for(with_assets(level, assets), folder))

    def _prefabs_for(self, level: Level, paths: _PathsFrom, homes: Homes) -> dict[str, Level | str]:
        prefabs: dict[str, Level | str] = {}
        waiting = list(files_named(level))
        for path, spec in waiting:
            if isinstance(spec, ImageName) or path in prefabs:
                continue
            report()
            if len(prefabs) >= MAX_PREFABS:
                prefabs[path] = f"with it the level passes the limit of {MAX_PREFABS:,} prefab files"
                continue
            prefab = self.prefab(file := file_at(paths.folder, path))
            if isinstance(prefab, Level):
                own = assets_of(prefab)  # Only an unsaved one has any.
                within = Homes([*homes.folders, *own.homes[1:]]) if own.homes[1:] else homes
                bare = prefab if own is NO_ASSETS else with_assets(prefab, NO_ASSETS)
                prefab = paths.of(bare, own.folder or real(file).parent, within)
                waiting += files_named(prefab)
            prefabs[path] = prefab
        return prefabs

    def _images_for(self, level: Level, folder: Path) -> dict[str, ImageFile | str]:
        """Read the level's images. The game's come first, so that a sketch on an editor layer cannot crowd them out."""
        images: dict[str, ImageFile | str] = {}
        names_files = any(files_named(level))  # If not, a large level is spared a copy without its editor layers.
        budget, game = ImageBudget(), without_editor_layers(level) if names_files else level
        for each in [level] if game is level else [game, level]:
            assets = assets_of(each)
            prefabs = (prefab for prefab in assets.prefabs.values() if isinstance(prefab, Level))
            for record in (assets.style, *assets.kinds, each, *prefabs):
                for path, spec in files_named(record):
                    if isinstance(spec, ImageName) and path not in images:
                        report()
                        images[path] = self._image_within(budget, file_at(folder, path))
        return images

    def with_assets_read(self, level: Level, path: FilePath) -> Level:
        """Return a level that stands for this file, with its prefabs, its images and its project's look and kinds."""
        earlier = assets_of(level)
        assets = self.assets_for(level, earlier.folder or real(path).parent, self.home_of(path), earlier.homes[1:])
        has_look = assets.kinds or assets.project_fault or assets.style != Project().style
        is_needed = assets.prefabs or assets.images or has_look or assets.is_outside_project
        return with_assets(level, assets if is_needed else NO_ASSETS)

    def read(self, path: FilePath) -> tuple[Level, list[Problem]]:
        """Return the level, and a warning for each thing that had to be changed to read it. Raises LevelError."""
        with naming(path):
            self.note(Path(path))
            unsaved = self.unsaved(Path(path))
            level, notes = (unsaved, []) if unsaved else decode_level(read_bytes(path))
            return self.with_assets_read(level, path), notes

    def level(self, path: FilePath) -> Level:
        return self.read(path)[0]

    def read_as_used(self, path: FilePath) -> tuple[Level, list[Problem]]:
        """Read a level as `read` does, but mark it as only a prefab if it has no start and another places it."""
        level, notes = self.read(path)
        if not level.prefab and not any(isinstance(thing, Start) for thing in level.objects):
            file, project = real(path), self.home_of(path).project_file
            if any(self._placers(file)) or (project and self._places(project, file)):
                return replace(level, prefab=True), notes
        return level, notes
