"""Collecting: copying into a game's home the files that it names outside, and rewriting the paths to them."""

from collections.abc import Container
from contextlib import ExitStack
from pathlib import Path

from msgspec.structs import replace

from ropewright._formats.disk.files import FilePath, naming, read_bytes, write_safely
from ropewright._formats.disk.places import Homes, file_at, path_to, real
from ropewright._formats.game_files.copier import Copier, Side
from ropewright._formats.game_files.game_view import GameView
from ropewright._formats.game_files.stored_levels import write_over_comments
from ropewright._formats.stored.level_file import encode_level
from ropewright._formats.stored.project_file import Project, encode_project, is_project_file, load_project
from ropewright._model.fields import LevelError, R
from ropewright._model.level import Level, assets_of
from ropewright._model.paths import ImageName
from ropewright._model.references import files_named


class Collector(Copier):
    """Plans the copies, and the changes to the files that name them. It writes only the copies, and only in `write`."""

    def __init__(self, view: GameView, home: Side, only: Container[Path] | None = None) -> None:
        """Collect into `home`. `only` limits that to the files with these real paths, and those that they name."""
        super().__init__(view, home)
        self._only = only
        self.rewritten: dict[Path, Level | Project] = {}  # What each changed file must now hold, by its real path.
        self.faults: dict[Path, str] = {}  # Why each of these files cannot be collected.
        self._visited: set[Path] = set()

    def _takes(self, file: Path, is_image: bool) -> bool:
        if not (self._only is None or self._under_way or real(file) in self._only):
            return False
        # A path may name any file, such as a private key, so only a real image or level is taken.
        if isinstance(fault := self._view.image(file) if is_image else self._view.prefab(file), str):
            self.faults[file] = fault
        return file not in self.faults

    def destination(self, file: Path, own: Path | None, source: Side, *, is_image: bool, holder: Path) -> Path:
        if own or not self._takes(file, is_image):
            return own or file
        return self.bring(file, source, is_image=is_image, holder=holder)

    def collected(self, record: R, folder: Path) -> R:
        """Return the record, whose paths start at this folder, with paths to the copies. Its prefabs are collected."""
        for path, spec in dict.fromkeys(files_named(record)):
            if not isinstance(spec, ImageName) and (prefab := self.target.homes.reached(folder, path)):
                self.add_level(real(prefab))
        return self.carried(record, folder, folder, self.target)

    def add_level(self, file: Path) -> None:
        """Collect for the level with this real path. One that cannot be read names no files."""
        if file not in self._visited and isinstance(level := self._view.prefab(file), Level):
            self._visited.add(file)
            if (collected := self.collected(level, assets_of(level).folder or file.parent)) is not level:
                self.rewritten[file] = collected

    def add_project(self, file: Path, project: Project, *, with_levels: bool) -> None:
        folder, entries = file.parent, list(project.levels)
        for number, entry in enumerate(entries if with_levels else ()):  # First, in case one is also a prefab.
            if not (level := file_at(folder, entry)).is_relative_to(folder) and self._takes(level, False):
                entries[number] = path_to(self.bring_level(level, self.target), folder)
        for entry in project.levels if with_levels else ():
            if (level := file_at(folder, entry)).is_relative_to(folder):
                self.add_level(real(level))
        if (collected := replace(self.collected(project, folder), levels=tuple(entries))) != project:
            self.rewritten[file] = collected


def plan_collection(path: FilePath, view: GameView, only: Container[Path] | None = None) -> Collector:
    """Plan for a project and its levels, or for one level and the look of its project. Raises LevelError."""
    file = real(path)
    if file in view.projects or is_project_file(path):
        project = view.projects.get(file) or load_project(path)
        collector = Collector(view, Side(Homes([file.parent])), only)
        collector.add_project(file, project, with_levels=True)
        return collector
    if isinstance(fault := view.prefab(file), str):
        raise LevelError(f"{path}: {fault}")
    home = view.home_of(path)
    collector = Collector(view, Side(Homes([home.folder])), only)
    collector.add_level(file)
    if home.project_file and isinstance(home.project, Project) and home.project_file.parent == home.folder:
        collector.add_project(home.project_file, home.project, with_levels=False)
    return collector


def write_rewritten(file: Path, record: Level | Project, undo: ExitStack) -> Path | None:
    """Write a level or a project again, and return its backup if it held comments. Raises LevelError."""
    with naming(file):
        earlier, data = read_bytes(file), encode_level(record) if isinstance(record, Level) else encode_project(record)
    backup = write_over_comments(file, data)
    if backup:
        undo.callback(backup.unlink)
    undo.callback(write_safely, file, earlier)
    return backup
