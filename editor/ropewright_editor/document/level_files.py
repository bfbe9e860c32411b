"""Making, renaming and copying the files of a project's levels. A run goes with its level, and nothing is replaced."""

import os
import re
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path

from ropewright import Input, Level, LevelError, load_level
from ropewright._editor_api import (
    FORMATS,
    assets_of,
    encode_level,
    encode_project,
    encode_run,
    entry_for,
    level_paths,
    naming,
    report,
    run_path_for,
)
from ropewright_editor.bundled import is_bundled
from ropewright_editor.document.copying import Copier, all_or_nothing, create, gather, place_within, read
from ropewright_editor.document.paths import files_of
from ropewright_editor.document.project import OpenProject
from ropewright_editor.document.transforms import altered
from ropewright_editor.progress import run_with_progress

LEVEL_ENDING = FORMATS["rope"].ending
_FORBIDDEN = re.compile(r'[<>:"/\\|?*\x00-\x1f]')  # by Windows, to which a project may be taken
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)
_LONGEST_STEM = 200  # bytes; file systems allow 255


def stem_for(title: str) -> str:
    return re.sub(r"\W+", "-", title.lower()).strip("-")


def _is_taken(path: Path, own: Path | None) -> bool:
    """Where letter case does not count, a file's own name in another case seems to exist."""
    with naming(path):
        is_own = own is not None and own.name.lower() == path.name.lower() and own.exists()
        return os.path.lexists(path) and not (own and is_own and path.exists() and path.samefile(own))


def free_path(folder: Path, stem: str, renamed: Path | None = None) -> Path:
    """The file for a level of this name. Raises LevelError if the name is unfit, or taken by a level or a run."""
    if not stem:
        raise LevelError("the file needs a name")
    if found := _FORBIDDEN.search(stem):
        raise LevelError(f"a file's name cannot hold {found[0]!r}")
    if _DEVICE.match(stem):
        raise LevelError(f"Windows allows no file called {stem}")
    if len(os.fsencode(stem)) > _LONGEST_STEM:
        raise LevelError("the file's name is too long")
    path = folder / (stem + LEVEL_ENDING)
    for file, own in ((path, renamed), (run_path_for(path), renamed and run_path_for(renamed))):
        if _is_taken(file, own):
            raise LevelError(f"{file.name} exists already")
    return path


def _numbered(stem: str) -> Iterator[str]:
    return (stem if number == 1 else f"{stem}-{number}" for number in count(1))


def free_stem(folder: Path, stem: str) -> str:
    """With a number, if it needs one."""
    return next(
        each
        for each in _numbered(stem)
        if not any(map(os.path.lexists, (path := folder / (each + LEVEL_ENDING), run_path_for(path))))
    )


def folder_for_project(chosen: Path, stem: str) -> Path:
    """The chosen folder if it is empty, and else one that is yet to be made in it. Raises LevelError."""
    with naming(chosen):
        if not any(chosen.iterdir()):
            return chosen
    return next(chosen / each for each in _numbered(stem) if not os.path.lexists(chosen / each))


def require_own(path: Path) -> None:
    if is_bundled(path):
        raise LevelError(f"{path}: this folder is part of Ropewright; choose one of your own")


def _copy_of_run(level: Path, new_level: Path) -> dict[Path, bytes]:
    run = run_path_for(level)
    return {run_path_for(new_level): read(run)} if run.is_file() else {}


def add_new(project: OpenProject, place: int, level: Level, path: Path, proof: Path | Sequence[Input]) -> None:
    """Save the level and list it, with this run or that level's. Raises LevelError, and then leaves no file."""
    entry = entry_for(path, project.require_editable())

    def work() -> None:
        files = {path: encode_level(gather(level, path, undo)[0])}
        if isinstance(proof, Path):
            files |= _copy_of_run(proof, path)
        elif proof:
            files[run_path_for(path)] = encode_run(proof)
        create(files, undo)

    with all_or_nothing() as undo:
        run_with_progress(f"Saving {path.name}", work, writes=True)
        project.splice(place, 0, entry)


def rename(project: OpenProject, old: Path, new: Path) -> None:
    """Raises LevelError, and then every file has its old name."""
    file = project.require_editable()
    listed = list(zip(project.project.levels, project.levels, level_paths(project.project, file), strict=True))
    if is_bundled(old) or any(path == old and typed.is_symlink() for _, path, typed in listed):
        raise LevelError(f"{old.name} is {'bundled with Ropewright' if is_bundled(old) else 'listed through a link'}")
    moves = {old: new}
    if (run := run_path_for(old)).exists() and run != run_path_for(new):
        moves[run] = run_path_for(new)
    with all_or_nothing() as undo:
        for source, target in moves.items():
            if _is_taken(target, source):
                raise LevelError(f"{target}: exists already")
            with naming(source):
                source.rename(target)
            undo.callback(target.rename, source)
        project.edit(levels=[entry_for(new, file) if path == old else entry for entry, path, _ in listed])
    project.forget_history()  # whose lists have the old name


def copy_project(project: OpenProject, target: Path) -> dict[Path, Path]:
    """Returns where each level, prefab and image went. Raises LevelError, and then leaves no file."""
    source = project.path
    assert source is not None
    old, new = source.parent, target.parent

    def place_for(file: Path, is_image: bool) -> Path:
        return new / file.relative_to(old) if file.is_relative_to(old) else place_within(new, file, is_image)

    def work() -> dict[Path, Path]:
        copier, runs = Copier(place_for), dict[Path, bytes]()
        for level in project.levels:
            copier.bring(level)
            if level not in copier.moves:
                raise LevelError(f"{level}: is missing")
            runs |= _copy_of_run(level, copier.moves[level])
        entries = tuple(entry_for(copier.moves[level], target) for level in project.levels)
        copy = altered(copier.carried(project.project, old, new), levels=entries)
        with all_or_nothing() as undo:
            create(
                copier.files | runs | {target: read(source) if copy == project.project else encode_project(copy)}, undo
            )
        return copier.moves

    return run_with_progress("Copying the project", work, writes=True)


def users_of(project: OpenProject, prefab: Path) -> list[Path]:
    """The project's levels that hold it, as they are on the disk."""

    def holds_it(path: Path) -> bool:
        report()
        try:
            return prefab in files_of(assets_of(load_level(path)))
        except LevelError:
            return False

    return run_with_progress("Reading the levels", lambda: list(filter(holds_it, dict.fromkeys(project.levels))))
