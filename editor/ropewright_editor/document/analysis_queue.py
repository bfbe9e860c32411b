"""Background work on each of a project's levels."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from ropewright._editor_api import LevelRevision
from ropewright_editor.background import Analysis


class AnalysisQueue(QObject):
    """Works through the levels one at a time, and through each again when it has a new version."""

    found = Signal(Path, object)  # what the work returned, or None if the designer cancelled it

    def __init__(self, title: str, work: Callable[[Path, LevelRevision | None], object], parent: QObject) -> None:
        super().__init__(parent)
        self._title, self._work = title, work
        self._wanted: dict[Path, object] = {}
        self._done: dict[Path, object] = {}
        self._unsaved: dict[Path, LevelRevision] = {}
        self._current: tuple[Path, object] | None = None
        self._analysis = Analysis(title, self)
        self._analysis.finished.connect(self._publish)
        self._analysis.cancelled.connect(lambda: self._publish(None))

    def is_stale(self, path: Path) -> bool:
        return path not in self._done or self._done[path] != self._wanted[path]

    def follow(self, versions: dict[Path, object], unsaved: dict[Path, LevelRevision]) -> None:
        self._wanted, self._unsaved = versions, unsaved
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
            unsaved = self._unsaved.get(path)
            self._analysis.title = f"{self._title} {path.name}"
            self._analysis.start(lambda: work(path, unsaved))

    def _publish(self, result: object) -> None:
        assert self._current is not None
        path, self._done[path] = self._current
        self._take_next()
        self.found.emit(path, result)
