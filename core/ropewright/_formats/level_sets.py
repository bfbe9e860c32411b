"""Level files that are read together, as those of a folder or a project."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from msgspec.structs import replace

from ropewright._formats.asset_files import project_beside, real
from ropewright._formats.files import FilePath
from ropewright._formats.project_file import Project, level_paths, load_project
from ropewright._formats.stored_levels import load_level, read_level
from ropewright._kinds.start import Start
from ropewright._model.fields import LevelError
from ropewright._model.level import Level, assets_of
from ropewright._model.problems import Problem


class LevelSet:
    def __init__(self, files: Iterable[FilePath], projects: Iterable[FilePath] = ()) -> None:
        """A level that one of these projects lists takes its style and kinds. Of several, the one beside it wins."""
        self._files = list(files)
        self._listings: dict[Path, list[tuple[Path, Project]]] = {}
        self._placed: dict[Path, set[Path]] = {}
        for path in projects:
            with suppress(LevelError):  # it is reported with the levels beside it
                project = load_project(path)
                for file in level_paths(project, path):
                    self._listings.setdefault(real(file), []).append((Path(path), project))

    def _project_of(self, path: FilePath) -> tuple[Path, Project] | None:
        listing = self._listings.get(real(path), [])
        beside = project_beside(path) if len(listing) > 1 else None
        return min(listing, key=lambda each: not beside or real(each[0]) != real(beside[0]), default=None)

    def _prefabs_of(self, file: Path) -> set[Path]:
        """At any depth."""
        if file not in self._placed:
            self._placed[file] = set()
            with suppress(LevelError):
                if (assets := assets_of(load_level(file))).folder:
                    self._placed[file] = {real(assets.folder / prefab) for prefab in assets.prefabs} - {file}
        return self._placed[file]

    @cached_property
    def _all_prefabs(self) -> set[Path]:
        files = {real(file) for file in self._files if Path(file).is_file()}  # a pipe can be read only once
        return {prefab for file in files for prefab in self._prefabs_of(file)}

    def _is_placed(self, path: FilePath) -> bool:
        """By one of the set, or by a level of the project beside it."""
        if (file := real(path)) in self._all_prefabs:
            return True
        found = project_beside(path)
        others = level_paths(found[1], found[0]) if found and isinstance(found[1], Project) else []
        return any(file in self._prefabs_of(real(other)) for other in others if other.is_file())

    def read(self, path: FilePath) -> tuple[Level, list[Problem]]:
        """As `read_level`. One that has no start, and that another file places, is marked as only a prefab."""
        level, notes = read_level(path, self._project_of(path))
        is_unmarked = not level.prefab and not any(isinstance(thing, Start) for thing in level.objects)
        return replace(level, prefab=True) if is_unmarked and self._is_placed(path) else level, notes
