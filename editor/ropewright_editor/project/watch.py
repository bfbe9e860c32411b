"""The pictures of a project's levels and the state of their proofs, kept up to date in the background."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from ropewright import Level, LevelError
from ropewright._api.files import GameView
from ropewright._api.projects import examine_level
from ropewright_editor.background import poll_files
from ropewright_editor.document import disk
from ropewright_editor.document.index import Stack
from ropewright_editor.document.stacks import resolved_stack
from ropewright_editor.progress import DeferredTimer
from ropewright_editor.project.analysis_queue import AnalysisQueue
from ropewright_editor.project.open_project import OpenProject

_SETTLE_MS = 250  # a burst of edits is followed once


class Mark(NamedTuple):
    status: str  # proved, unproved or broken; else checking or not checked
    reason: str = ""
    is_missing: bool = False


class Sketch(NamedTuple):
    """A level, ready to be painted."""

    level: Level
    stack: Stack


def _sketch(path: Path, view: GameView) -> Sketch | None:
    try:
        level = view.level(path)
    except LevelError:
        return None  # its mark says why
    return Sketch(level, resolved_stack(level))


def _mark(path: Path, view: GameView) -> Mark:
    report = examine_level(path, view=view)
    return Mark(report.status, report.reason, disk.is_missing(path))


class ProjectWatch(QObject):
    """Watches a project's levels. One with unsaved changes counts as it is in the editor, and so does a prefab."""

    changed = Signal()  # a mark, or which levels are unsaved
    looked = Signal()  # whether or not anything had changed
    sketched = Signal(Path, object)  # a Sketch, or None for a file that cannot be read

    def __init__(self, project: OpenProject, view: Callable[[], GameView]) -> None:
        super().__init__(project)
        self._project, self.view = project, view
        self.unsaved: set[Path] = set()
        self._marks: dict[Path, Mark] = {}
        # Two queues, so that a long run holds up no picture.
        self._sketching = AnalysisQueue("Drawing", _sketch, view, self)
        self._proving = AnalysisQueue("Proving", _mark, view, self)
        self._sketching.found.connect(self.sketched)
        self._proving.found.connect(self._note_mark)
        project.changed.connect(self.look)
        self._settling = DeferredTimer(self, self.look, _SETTLE_MS)
        poll_files(self, self.look)

    def mark_of(self, path: Path) -> Mark:
        return Mark("checking") if self._proving.is_stale(path) else self._marks[path]

    def look_soon(self) -> None:
        if self._project.levels:
            self._settling.start()

    def sketch_again(self) -> None:
        self._sketching.start_over()

    def look(self) -> None:
        levels, earlier = self._project.levels, self.unsaved
        self.unsaved = set(levels) & self.view().unsaved_files
        self._sketching.follow(levels)
        if self._proving.follow(levels) or self.unsaved != earlier:
            self.changed.emit()
        self.looked.emit()

    def _note_mark(self, path: Path, mark: Mark | None) -> None:
        self._marks[path] = mark or Mark("not checked", "it is checked again when it changes")
        self.changed.emit()
