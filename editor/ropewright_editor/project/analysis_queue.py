"""Background work on each of a project's levels."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from ropewright._api.files import GameView
from ropewright_editor.background import Analysis

_Seen = dict[Path, object]  # The version of each file that a piece of work read.


class AnalysisQueue(QObject):
    """Works through the levels in order, and through each again once any file that its work read has changed."""

    found = Signal(Path, object)  # what the work returned, or None if the designer cancelled it

    def __init__(
        self, title: str, work: Callable[[Path, GameView], object], view: Callable[[], GameView], parent: QObject
    ) -> None:
        super().__init__(parent)
        self._title, self._work, self._view = title, work, view
        self.width = 1  # how many levels are worked on at once
        self._wanted: dict[Path, None] = {}
        self._done: dict[Path, _Seen] = {}
        self._under_way: dict[Analysis, tuple[Path, _Seen]] = {}
        self._idle: list[Analysis] = []

    @property
    def backlog(self) -> int:
        """The number of levels that have no result yet."""
        return len(self._wanted) - len(self._done)

    def is_stale(self, path: Path) -> bool:
        return path not in self._done

    def follow(self, levels: Iterable[Path]) -> bool:
        """Work on these levels from now on. Returns whether that made any result stale."""
        view, count, self._wanted = self._view(), len(self._done), dict.fromkeys(levels)

        def stands(path: Path, seen: _Seen) -> bool:
            return path in self._wanted and not view.has_changed_since(seen.copy())  # The work may be adding to it.

        self._done = {path: seen for path, seen in self._done.items() if stands(path, seen)}
        for analysis in [analysis for analysis, work in self._under_way.items() if not stands(*work)]:
            self._release(analysis)
        self._take_next()
        return len(self._done) < count

    def add(self, path: Path) -> None:
        """Work on this level too, and again if a file has changed since its result."""
        self._wanted[path] = None
        if path in self._done and self._view().has_changed_since(self._done[path]):
            del self._done[path]
        self._take_next()

    def start_over(self) -> None:
        self._done = {}
        for analysis in list(self._under_way):
            self._release(analysis)
        self._take_next()

    def _release(self, analysis: Analysis) -> tuple[Path, _Seen]:
        analysis.stop()
        self._idle.append(analysis)
        return self._under_way.pop(analysis)

    def _new_analysis(self) -> Analysis:
        analysis = Analysis(self._title, self)
        analysis.finished.connect(self._publish)
        analysis.cancelled.connect(self._publish)
        return analysis

    def _take_next(self) -> None:
        taken = {path for path, _ in self._under_way.values()}
        waiting = (path for path in self._wanted if path not in self._done and path not in taken)
        while len(self._under_way) < self.width and (path := next(waiting, None)):
            analysis, view = self._idle.pop() if self._idle else self._new_analysis(), self._view()
            view.note(path)  # Now, so that work which is cancelled at once is tried again when the level changes.
            self._under_way[analysis] = path, view.seen
            analysis.title = f"{self._title} {path.name}"
            analysis.start(partial(self._work, path, view))

    def _publish(self, result: object = None) -> None:
        analysis = self.sender()
        assert isinstance(analysis, Analysis)
        if analysis not in self._under_way:
            return
        path, seen = self._release(analysis)
        # The work may have come to a file only after that was edited, and have read the earlier version.
        is_current = not self._view().has_changed_since(seen.copy())
        if is_current:
            self._done[path] = seen
        self._take_next()
        if is_current:
            self.found.emit(path, result)
