"""What a project's levels look like and whether they are proved, kept up to date in the background."""

from collections import Counter
from collections.abc import Callable, Container
from functools import cache
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from ropewright import Level, LevelError
from ropewright._editor_api import LevelRevision, Project, assets_of, examine_level, read_level, run_path_for
from ropewright_editor.document import disk
from ropewright_editor.document.analysis_queue import AnalysisQueue
from ropewright_editor.document.document import Document
from ropewright_editor.document.index import Stack
from ropewright_editor.document.paths import files_of
from ropewright_editor.document.project import OpenProject
from ropewright_editor.document.stacks import resolved_stack
from ropewright_editor.progress import DeferredTimer

_SETTLE_MS = 250  # a burst of edits is followed once
_Owner = tuple[Path, Project] | None  # a level far from the project's file would not find it


class Mark(NamedTuple):
    status: str  # proved, unproved or broken; else checking or not checked
    reason: str = ""
    is_missing: bool = False


class Sketch(NamedTuple):
    """A level, ready to be painted."""

    level: Level
    stack: Stack
    stamps: dict[Path, object]  # of the prefabs and images that it was made with


def _sketch(path: Path, unsaved: LevelRevision | None, owner: _Owner) -> Sketch | None:
    try:
        level = unsaved.level if unsaved else read_level(path, owner)[0]
    except LevelError:
        return None  # its mark says why
    stamps: dict[Path, object] = {file: disk.stamp_of(file) for file in files_of(assets_of(level))}
    return Sketch(level, resolved_stack(level), stamps)


def _mark(path: Path, unsaved: LevelRevision | None, owner: _Owner) -> Mark:
    report = examine_level(path, unsaved.level if unsaved else None, owner)
    return Mark(report.status, report.reason, disk.is_missing(path))


class ProjectWatch(QObject):
    """A level with unsaved changes counts as it is in the editor, and any other as it is on the disk."""

    changed = Signal()  # a mark, or which levels are unsaved
    looked = Signal()  # whether or not anything had changed
    sketched = Signal(Path, object)  # a Sketch, or None for a file that cannot be read

    def __init__(self, project: OpenProject, unsaved_documents: Callable[[], list[Document]]) -> None:
        super().__init__(project)
        self._project, self._documents = project, unsaved_documents
        self.unsaved: dict[Path, LevelRevision] = {}
        self._marks: dict[Path, Mark] = {}
        self._versions: object = ({}, {})
        self._level_versions: dict[Path, object] = {}
        self._stamps: dict[Path, dict[Path, object]] = {}  # each level's, as in its last sketch
        self._renewals: Counter[Path] = Counter()  # how often those have changed
        # Two queues, so that a long run holds up no picture.
        self._owner: _Owner = None
        self._sketching, self._proving = (
            AnalysisQueue("Drawing", lambda path, unsaved: _sketch(path, unsaved, self._owner), self),
            AnalysisQueue("Proving", lambda path, unsaved: _mark(path, unsaved, self._owner), self),
        )
        self._sketching.found.connect(self._note_sketch)
        self._proving.found.connect(self._note_mark)
        project.changed.connect(self.look)
        self._settling = DeferredTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._settling.timeout.connect(self.look)
        timer = DeferredTimer(self, interval=disk.POLL_MS)
        timer.timeout.connect(self.look)
        timer.start()

    def mark_of(self, path: Path) -> Mark:
        return Mark("checking") if self._proving.is_stale(path) else self._marks[path]

    def look_soon(self) -> None:
        if self._project.levels:
            self._settling.start()

    def sketch_again(self) -> None:
        self._sketching.start_over()

    def look(self) -> None:
        listed = dict.fromkeys(self._project.levels)
        edited = {each.source: each for each in self._documents() if each.source in listed}
        self._look_at_assets(listed)
        project = self._project.saved
        levels: dict[Path, object] = {
            path: (edited[path].revision if path in edited else disk.stamp_of(path), self._renewals[path])
            for path in listed
        }
        pictures: dict[Path, object] = {path: (levels[path], project.style, project.kinds) for path in listed}
        proofs: dict[Path, object] = {path: (levels[path], disk.stamp_of(run_path_for(path))) for path in listed}
        if (versions := (pictures, proofs)) != self._versions:
            self._versions = versions
            self.unsaved = {path: edited[path].revision for path in listed if path in edited}
            self._owner = (self._project.path, project) if self._project.path else None
            self._sketching.follow(pictures, self.unsaved)
            self._proving.follow(proofs, self.unsaved)
            self.changed.emit()
        self._level_versions = levels
        self.looked.emit()

    def all_unsaved(self) -> dict[Path, LevelRevision]:
        """Prefabs are among them."""
        return {each.source: each.revision for each in self._documents() if each.source}

    def play_versions(self) -> dict[Path, object]:
        """For each level, a value that differs once it may play differently, if only through an unsaved prefab."""
        unsaved = self.all_unsaved()
        return {
            path: (version, [unsaved[file] for file in self._stamps.get(path, ()) if file in unsaved])
            for path, version in self._level_versions.items()
        }

    def _look_at_assets(self, listed: Container[Path]) -> None:
        stamp_of = cache(disk.stamp_of)  # many levels name one file
        for path, stamps in list(self._stamps.items()):
            if path not in listed or any(stamp_of(file) != stamp for file, stamp in stamps.items()):
                del self._stamps[path]
                self._renewals[path] += 1

    def _note_sketch(self, path: Path, sketch: Sketch | None) -> None:
        self._stamps[path] = sketch.stamps if sketch else {}
        self.sketched.emit(path, sketch)

    def _note_mark(self, path: Path, mark: Mark | None) -> None:
        self._marks[path] = mark or Mark("not checked", "it is checked again when it changes")
        self.changed.emit()
