"""Renaming a game's file, or locating one that was moved, so that everything that names it follows.

A failure leaves every file as it was. Neither is an undo step: the undo histories follow as well.
"""

import os
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from ropewright import Level, LevelError
from ropewright._api.fields import ImageName, Record
from ropewright._api.files import (
    Copier,
    GameView,
    Home,
    Homes,
    Moves,
    Side,
    all_or_nothing,
    file_at,
    naming,
    path_to,
    read_bytes,
    real,
)
from ropewright._api.levels import files_named, with_files_renamed
from ropewright._api.progress import reported
from ropewright._api.projects import Project, level_paths, run_path_for
from ropewright_editor.bundled import is_bundled
from ropewright_editor.document import disk
from ropewright_editor.document.document import Document
from ropewright_editor.document.drafts import is_draft, side_of
from ropewright_editor.document.paths import renamer
from ropewright_editor.document.transforms import altered
from ropewright_editor.files.commands import FileCommands
from ropewright_editor.files.names import require_free
from ropewright_editor.progress import run_with_progress
from ropewright_editor.project.open_project import OpenProject
from ropewright_editor.project.rewriting import game_files, write_all
from ropewright_editor.workspace.workspace import Workspace

Records = dict[Path, Level | Project]  # as they are saved, by their real paths


class Relinked(NamedTuple):
    """The result of a rename or of locating files."""

    moves: Moves
    rewritten: int  # how many files now name them anew
    backups: list[Path]  # of the rewritten files that held comments


def _read_game(home: Path, known: Iterable[Path]) -> tuple[Records, dict[Path, str]]:
    """Return the game's levels and projects, and why each of the others cannot be read."""
    view, files = GameView(), game_files(home, known)
    read: dict[Path, Level | Project | str] = {file: view.prefab(file) for file in reported(files.levels)}
    read |= {file: view.project(file) for file in files.projects}
    records = {file: each for file, each in read.items() if not isinstance(each, str)}
    return records, {file: each for file, each in read.items() if isinstance(each, str)}


def _require_unnamed(file: Path, unreadable: dict[Path, str]) -> None:
    """Raise LevelError if one of these files may name this one, since it would lose it in a rename."""
    for other, fault in unreadable.items():
        with naming(other):
            may_name = os.fsencode(file.name) in read_bytes(other)
        if may_name and other != file:
            raise LevelError(f"{other.name} names it, and cannot be read: {fault}")


def _following(records: Records, moves: Moves) -> Records:
    """Return those records that name a moved file, as they must now be, by the paths that they have by now."""
    changed: Records = {}
    for file, record in reported(records.items()):
        rename = renamer(file.parent, file.parent, moves, {})
        new = with_files_renamed(record, rename)
        if isinstance(new, Project):
            new = altered(new, levels=tuple(map(rename, new.levels)))
        if new is not record and new != record:
            changed[real(moves.get(file, file))] = new
    return changed


def _named_in(record: Record, folder: Path) -> Iterator[tuple[Path, bool]]:
    """Yield each file that the record names, with whether it is an image."""
    for path, spec in dict.fromkeys(files_named(record)):
        yield real(file_at(folder, path)), isinstance(spec, ImageName)


def _moved_folders(old: Path, new: Path) -> Iterator[tuple[Path, Path]]:
    """Yield each folder whose move would explain that of the file, with where it would be now, the nearest first."""
    for before, after in zip(old.parents, new.parents, strict=False):
        if before != after:
            yield before, after
        if before.name != after.name:
            return


def _found_with(old: Path, new: Path, named: dict[Path, bool]) -> dict[Path, Path]:
    """Return where the other missing files are, of those that are named, if they were moved along with this one."""
    view, found = GameView(), {old: new}
    for file, is_image in reported(named.items()):
        places = (
            after / file.relative_to(before)
            for before, after in _moved_folders(old, new)
            if file.is_relative_to(before)
        )
        for place in places if file != old and disk.is_missing(file) else ():
            if not isinstance(view.image(place) if is_image else view.prefab(place), str):
                found.setdefault(file, place)
    return found


def _paths_of_moved(prefab: Level, old: Path, new: Path, moves: dict[Path, Path]) -> Level:
    """Return a prefab that was moved between these folders, with paths that lead to its files again.

    The files that went along with it are added to the moves.
    """

    def rename(path: str) -> str:
        before, now = file_at(old, path), file_at(new, path)
        if not disk.is_missing(now):
            if disk.is_missing(before):
                moves.setdefault(real(before), now)
            return path
        place = moves.get(real(before), before)
        return path if disk.is_missing(place) else path_to(place, new)

    return with_files_renamed(prefab, rename)


class Relinker:
    def __init__(self, workspace: Workspace, project: OpenProject, files: FileCommands) -> None:
        self._workspace, self._project, self._files = workspace, project, files

    def _home_around(self, file: Path) -> Path | None:
        """Return the folder of the open level's game, or of the open project, that holds this file."""
        workspace, project = self._workspace, self._project.path
        if is_draft(file):
            return workspace.keeper.drafts
        folders = [workspace.keeper.home_of(workspace.document).folder, *([project.parent] if project else [])]
        if file in self._project.levels:
            folders.append(workspace.view().home_of(file).folder)
        return next((folder for folder in folders if file.is_relative_to(folder)), None)

    def _read(self, home: Path, documents: list[Document]) -> tuple[Records, dict[Path, str]]:
        known = [each.path for each in documents if each.path]
        return run_with_progress("Reading the levels", lambda: _read_game(home, known))

    def rename(self, old: Path, new: Path, name: str | None = None) -> Relinked:
        """Rename a file within its folder, and any run of it. A level also takes a `name`. Raises LevelError."""
        documents, home = self._workspace.documents, self._home_around(old)
        if is_bundled(old):
            raise LevelError(f"{old.name} is bundled with Ropewright")
        if home is None or self._is_listed_through_a_link(old):
            raise LevelError(f"{old.name} lies outside the game's folder or behind a link, so others may use it too")
        if new != old and self._workspace.tab_of(new):
            raise LevelError(f"{new.name} is open in another tab")
        records, unreadable = self._read(home, documents)
        moves = {old: new} if new != old else {}
        changed = run_with_progress("Reading the levels", lambda: _following(records, moves))
        if name is not None and isinstance(level := changed.get(new, records.get(old)), Level):
            changed[new] = altered(level, name=name)
        with all_or_nothing() as undo:
            if moves:
                _require_unnamed(old, unreadable)
                _rename_with_run(old, new, undo, is_level=old in records or old in unreadable)
            return self._follow(moves, changed, documents, undo)

    def _is_listed_through_a_link(self, file: Path) -> bool:
        project = self._project
        listed = level_paths(project.saved, project.path) if project.path else []
        return any(each.is_symlink() and real(each) == file for each in listed)

    def locate(self, old: Path, picked: Path, *, is_image: bool) -> Relinked:
        """Use the picked file for a missing one, and find those that went along with it. Raises LevelError.

        Files from outside the game's folder are copied into it.
        """
        workspace, home = self._workspace, self._home_around(old)
        if is_bundled(old):
            raise LevelError("the example cannot be changed; save a copy of it first")
        target = (
            side_of(Home(home)) if home and not is_draft(home) else workspace.keeper.destination_for(workspace.document)
        )
        home, view = target.homes.folders[0], workspace.view()
        documents = [each for each in workspace.documents if not (is_draft(home) and each.has_own_file)]
        records, copier = (
            self._read(home, documents)[0],
            Copier(view, target._replace(kinds=workspace.document.assets.kinds)),
        )
        in_tabs = [(thing, each.assets.folder) for each in documents for thing in each.revision.dynamic_objects]

        def plan() -> tuple[Moves, Records]:
            if isinstance(fault := view.image(picked) if is_image else view.prefab(picked), str):
                raise LevelError(f"{picked.name} cannot be used: {fault}")
            if not is_image and old in view.prefabs_of(real(picked)):
                raise LevelError(f"{picked.name} places {old.name}, and a prefab cannot hold itself")
            holders = [*((record, file.parent) for file, record in records.items()), *in_tabs]
            named = dict(each for record, folder in holders if folder for each in _named_in(record, folder))
            return _planned(_found_with(old, picked, named), named | {old: is_image}, records, copier, view)

        moves, changed = run_with_progress("Reading the levels", plan)
        with all_or_nothing() as undo:
            run_with_progress("Copying files", lambda: copier.write(undo), writes=True)
            return self._follow(moves, changed, documents, undo)

    def _follow(self, moves: Moves, changed: Records, documents: list[Document], undo: ExitStack) -> Relinked:
        """Write the changed files, and then let the open project and the open levels follow, which cannot fail."""
        project, rewritten = self._project, len(changed.keys() - moves.values())
        others = {file: record for file, record in changed.items() if file != project.path}
        backups = write_all(others, documents, undo, {old: real(new) for old, new in moves.items()})
        if project.path and not project.is_read_only:
            project.follow_moves(renamer(project.path.parent, project.path.parent, moves, {}))
        undo.pop_all()
        for old, new in moves.items():
            if not self._workspace.tab_of(real(new)):
                self._files.follow_move(old, real(new), moves)
        for document in documents:
            document.follow_moves(moves)
        self._workspace.keeper.note_moves(moves)
        self._files.copied.emit(moves)
        self._files.rewritten.emit(list(changed))
        return Relinked(moves, rewritten, backups)


def _rename_with_run(old: Path, new: Path, undo: ExitStack, *, is_level: bool) -> None:
    names = {old: new}
    if is_level and (run := run_path_for(old)).exists() and run != run_path_for(new):
        names[run] = run_path_for(new)
    for source, target in names.items():
        require_free(target, source)
        with naming(source):
            source.rename(target)
        undo.callback(target.rename, source)


def _planned(
    found: dict[Path, Path], are_images: dict[Path, bool], records: Records, copier: Copier, view: GameView
) -> tuple[Moves, Records]:
    """Return the place in the game of each file that was found, and the files to rewrite. The copier plans copies."""
    moves, mended = dict[Path, Path](), Records()
    for old, file in found.items():
        source = Side(Homes([file.parent])) if are_images[old] else Side.of_home(view.home_of(file))
        moves[old] = copier.bring(file, source, is_image=are_images[old])
    for old, place in list(moves.items()):
        prefab = records.get(file := real(place))
        if isinstance(prefab, Level) and (new := _paths_of_moved(prefab, old.parent, file.parent, moves)) != prefab:
            mended[file] = new
    return moves, mended | _following(records | mended, moves)
