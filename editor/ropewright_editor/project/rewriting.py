"""Rewriting the saved levels of a whole game, while the levels that are open keep their unsaved edits."""

from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from ropewright import Level
from ropewright._api.files import LEVEL_ENDING, GameView, Moves, entries_in, projects_above, real, write_rewritten
from ropewright._api.projects import PROJECT_ENDING, Project
from ropewright_editor.bundled import is_bundled
from ropewright_editor.document import disk
from ropewright_editor.document.document import Document
from ropewright_editor.progress import run_with_progress
from ropewright_editor.project.level_files import files_among


class GameFiles(NamedTuple):
    """The real paths of the files that may name a game's prefabs and images."""

    levels: list[Path]
    projects: list[Path]


def game_files(home: Path, known: Iterable[Path] = ()) -> GameFiles:
    """Find the levels and projects in a home, listed or not, and the projects above it with their levels.

    The `known` levels count too, as does every prefab of any of them.
    """
    view, entries = GameView(), list(entries_in(home, most=None))
    projects = dict.fromkeys([*files_among(entries, PROJECT_ENDING), *projects_above(home)])
    listed = [real(level) for project in projects for level in view.levels_of(project)]
    levels = {*files_among(entries, LEVEL_ENDING), *listed, *known}
    levels.update([prefab for level in levels for prefab in view.prefabs_of(level)])
    return GameFiles(
        *(sorted(file for file in each if file.is_file() and not is_bundled(file)) for each in (levels, projects))
    )


def write_all(
    records: Mapping[Path, Level | Project], documents: Iterable[Document], undo: ExitStack, moves: Moves
) -> list[Path]:
    """Replace these files, and return the backups of those that held comments. Raises LevelError.

    An open level takes its rewritten file as the one that it was read from, unless another program had changed that.
    `moves` says where its file is by now. The caller must make the same change in the open level.
    """
    stored = {each: (each.stored, moves.get(each.stored.path, each.stored.path)) for each in documents if each.stored}
    backups, digests = list[Path](), dict[Path, tuple[str, str]]()

    def write() -> None:
        for file, record in records.items():
            before = disk.digest_on_disk(file)
            backups.extend(filter(None, [write_rewritten(file, record, undo)]))
            digests[file] = before, disk.digest_on_disk(file)

    run_with_progress("Saving the levels", write, writes=True)
    for document, (earlier, file) in stored.items():
        if file in digests and digests[file][0] == earlier.digest:
            document.stored = earlier._replace(digest=digests[file][1])
            undo.callback(setattr, document, "stored", earlier)
    return backups
