"""Making and copying the files of a project's levels. A run goes with its level, and nothing is replaced."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from ropewright import Input, Level, LevelError
from ropewright._api.files import (
    Copier,
    GameView,
    Home,
    Moves,
    Side,
    all_or_nothing,
    carried_level,
    create,
    encode_level,
    encode_run,
    naming,
    read_bytes,
    real,
)
from ropewright._api.projects import (
    PROJECT_ENDING,
    Project,
    encode_project,
    entry_for,
    run_path_for,
    with_new_id,
)
from ropewright_editor.bundled import is_bundled
from ropewright_editor.document.drafts import side_of
from ropewright_editor.document.transforms import altered
from ropewright_editor.files.names import free_folder, new_level_path, usable_stem
from ropewright_editor.progress import run_with_progress
from ropewright_editor.project.open_project import OpenProject


def folder_for_project(chosen: Path, stem: str) -> Path:
    """Return the chosen folder if it is empty, and else one that is yet to be made in it. Raises LevelError."""
    with naming(chosen):
        if not any(chosen.iterdir()):
            return chosen
    return free_folder(chosen, stem)


def require_own(path: Path) -> None:
    if is_bundled(path):
        raise LevelError(f"{path}: this folder is part of Ropewright; choose one of your own")


def make_project(folder: Path, title: str, level: Level) -> Path:
    """Write a project with its first level, and return its file. Raises LevelError, and then leaves no file."""
    require_own(folder)
    with naming(folder):
        if folder.exists() and not folder.is_dir():
            raise LevelError("is a file, and no folder")
        if other := next(folder.glob(f"*{PROJECT_ENDING}"), None):
            raise LevelError(f"holds the project {other.name} already; choose another folder")
    path, first = folder / (usable_stem(title, "game") + PROJECT_ENDING), new_level_path(folder, level.name)
    project = with_new_id(Project(title=title, levels=(first.name,)))
    with all_or_nothing() as undo:
        create({first: encode_level(level), path: encode_project(project)}, undo)
    return path


def _copy_of_run(level: Path, new_level: Path) -> dict[Path, bytes]:
    run = run_path_for(level)
    with naming(run):
        return {run_path_for(new_level): read_bytes(run)} if run.is_file() else {}


def add_new(project: OpenProject, place: int, level: Level, path: Path, run: Path | Sequence[Input]) -> None:
    """Save the level and list it, with this run or that level's. Raises LevelError, and then leaves no file."""
    entry, home = entry_for(path, file := project.require_editable()), Home(file.parent, file, project.saved)

    def work() -> None:
        copier = Copier(GameView(), side_of(home), keeps_layout=True)
        files = {path: encode_level(carried_level(level, path, copier, undo))}
        if isinstance(run, Path):
            files |= _copy_of_run(run, path)
        elif run:
            files[run_path_for(path)] = encode_run(run)
        create(files, undo)

    with all_or_nothing() as undo:
        run_with_progress(f"Saving {path.name}", work, writes=True)
        project.splice(place, 0, entry)


def bring_level(project: OpenProject, level: Path, view: GameView) -> Moves:
    """Copy a level into the project's folder, with its run and its files, unless it is there. Raises LevelError."""
    file = project.require_editable()
    copier = Copier(view, side_of(Home(file.parent, file, project.saved)))

    def work() -> None:
        copier.bring_level(level, Side.of_home(view.home_of(level)))
        with all_or_nothing() as undo:
            copier.write(undo)

    run_with_progress(f"Reading {level.name}", work, writes=True)
    return copier.moves


def copy_project(project: OpenProject, target: Path) -> Moves:
    """Copy it as a new game, and return where each of its files went. Raises LevelError, and then leaves no file."""
    assert project.path is not None
    old, new, original = project.path.parent, target.parent, project.saved
    source = Side.of_home(Home(old, project.path, original))
    copier = Copier(GameView(), side_of(Home(new, target, original)), keeps_layout=True)

    def work() -> None:
        for level in project.levels:
            if copier.bring_level(level, source) == level:
                raise LevelError(f"{level}: is missing")
        entries = tuple(entry_for(copier.moves[level], target) for level in project.levels)
        copy = with_new_id(altered(copier.carried(original, old, new, source), levels=entries))
        with all_or_nothing() as undo:
            create(copier.files | {target: encode_project(copy)}, undo)

    run_with_progress("Copying the project", work, writes=True)
    return copier.moves


def files_among(entries: Iterable[os.DirEntry[str]], ending: str) -> list[Path]:
    """Return the real paths of those that have this ending."""
    return [real(entry) for entry in entries if entry.name.lower().endswith(ending)]
