"""Background work on each of a project's levels."""

from collections.abc import Callable, Iterable
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from ropewright._api.files import GameView
from ropewright_editor.background import Analysis

_Seen = dict[Path, object]  # The version of each file that a piece of work read.


class AnalysisQueue(QObject):
    """Works through the levels one at a time, and through each again once any file that its work read has changed."""

    found = Signal(Path, object)  # what the work returned, or None if the designer cancelled it

    def __init__(
        self, title: str, work: Callable[[Path, GameView], object], view: Callable[[], GameView], parent: QObject
    ) -> None:
        super().__init__(parent)
        self._title, self._work, self._view = title, work, view
        self._wanted: dict[Path, None] = {}
        self._done: dict[Path, _Seen] = {}
        self._current: tuple[Path, _Seen] | None = None
        self._analysis = Analysis(title, self)
        self._analysis.finished.connect(self._publish)
        self._analysis.cancelled.connect(lambda: self._publish(None))

    def is_stale(self, path: Path) -> bool:
        return path not in self._done

    def follow(self, levels: Iterable[Path]) -> bool:
        """Work on these levels from now on. Returns whether that made any result stale."""
        view, count, self._wanted = self._view(), len(self._done), dict.fromkeys(levels)

        def stands(path: Path, seen: _Seen) -> bool:
            return path in self._wanted and not view.has_changed_since(seen.copy())  # The work may be adding to it.

        self._done = {path: seen for path, seen in self._done.items() if stands(path, seen)}
        if self._current is None or not stands(*self._current):
            self._take_next()
        return len(self._done) < count

    def start_over(self) -> None:
        self._done = {}
        self._take_next()

    def _take_next(self) -> None:
        self._analysis.stop()
        self._current = None
        if path := next(filter(self.is_stale, self._wanted), None):
            view, work = self._view(), self._work
            view.note(path)  # Now, so that work which is cancelled at once is tried again when the level changes.
            self._current = path, view.seen
            self._analysis.title = f"{self._title} {path.name}"
            self._analysis.start(lambda: work(path, view))

    def _publish(self, result: object) -> None:
        assert self._current is not None
        path, seen = self._current
        # The work may have come to a file only after that was edited, and have read the earlier version.
        is_current = not self._view().has_changed_since(seen.copy())
        if is_current:
            self._done[path] = seen
        self._take_next()
        if is_current:
            self.found.emit(path, result)
