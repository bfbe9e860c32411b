"""What a project's levels look like and whether they are proved, kept up to date in the background."""

from collections import Counter
from collections.abc import Callable, Container
from functools import cache
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from ropewright import Level, LevelError
from ropewright._editor_api import LevelRevision, Project, assets_of, examine_level, read_level, run_path_for
from ropewright_editor.background import Analysis
from ropewright_editor.document import disk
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


class _Survey(QObject):
    """Works through the levels one at a time, and through each again when it has a new version."""

    found = Signal(Path, object)  # what the work returned, or None if the designer cancelled it

    def __init__(
        self, title: str, work: Callable[[Path, LevelRevision | None, _Owner], object], parent: QObject
    ) -> None:
        super().__init__(parent)
        self._title, self._work = title, work
        self._wanted: dict[Path, object] = {}
        self._done: dict[Path, object] = {}
        self._unsaved: dict[Path, LevelRevision] = {}
        self._owner: _Owner = None
        self._current: tuple[Path, object] | None = None
        self._analysis = Analysis(title, self)
        self._analysis.finished.connect(self._publish)
        self._analysis.cancelled.connect(lambda: self._publish(None))

    def is_stale(self, path: Path) -> bool:
        return path not in self._done or self._done[path] != self._wanted[path]

    def follow(self, versions: dict[Path, object], unsaved: dict[Path, LevelRevision], owner: _Owner) -> None:
        self._wanted, self._unsaved, self._owner = versions, unsaved, owner
        self._done = {path: version for path, version in self._done.items() if path in versions}
        if self._current is None or self._current not in versions.items():
            self._take_next()

    def start_over(self) -> None:
        self._done = {}
        self._take_next()

    def _take_next(self) -> None:
        self._analysis.stop()
        self._current = next(((path, version) for path, version in self._wanted.items() if self.is_stale(path)), None)
        if self._current:
            path, work = self._current[0], self._work
            unsaved, owner = self._unsaved.get(path), self._owner
            self._analysis.title = f"{self._title} {path.name}"
            self._analysis.start(lambda: work(path, unsaved, owner))

    def _publish(self, result: object) -> None:
        assert self._current is not None
        path, self._done[path] = self._current
        self._take_next()
        self.found.emit(path, result)


class ProjectWatch(QObject):
    """A level with unsaved changes counts as it is in the editor, and any other as it is on the disk."""

    changed = Signal()  # a mark, or which levels are unsaved
    sketched = Signal(Path, object)  # a Sketch, or None for a file that cannot be read

    def __init__(self, project: OpenProject, unsaved_documents: Callable[[], list[Document]]) -> None:
        super().__init__(project)
        self._project, self._documents = project, unsaved_documents
        self.unsaved: dict[Path, LevelRevision] = {}
        self._marks: dict[Path, Mark] = {}
        self._versions: object = ({}, {})
        self._stamps: dict[Path, dict[Path, object]] = {}  # each level's, as in its last sketch
        self._renewals: Counter[Path] = Counter()  # how often those have changed
        # Two surveys, so that a long run holds up no picture.
        self._sketching, self._proving = _Survey("Drawing", _sketch, self), _Survey("Proving", _mark, self)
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
            owner = (self._project.path, project) if self._project.path else None
            self._sketching.follow(pictures, self.unsaved, owner)
            self._proving.follow(proofs, self.unsaved, owner)
            self.changed.emit()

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
