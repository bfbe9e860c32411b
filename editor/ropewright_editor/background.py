"""Work that nobody waits for, such as checking the level. It runs on another thread, and gives way to the window."""

from collections import deque
from collections.abc import Callable
from functools import partial
from threading import Lock
from time import monotonic
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Signal

from ropewright import LevelError
from ropewright._api.progress import report
from ropewright_editor.jobs.child import Work, in_child
from ropewright_editor.progress import POLL_MS, DeferredTimer, Task

T = TypeVar("T")
_FILE_POLL_MS = 1000  # Files are polled, since watchers lose track of one that is replaced, and miss network drives.


def _cancel_all(tasks: list[Task[Any]], *_: object) -> None:
    while tasks:
        tasks.pop().cancel()


def result_or_error(work: Callable[[], T]) -> T | LevelError:
    """Return what the work returns, or the LevelError that it raises, for the window's thread to show."""
    try:
        return work()
    except LevelError as error:
        return error


class Analysis(QObject):
    """Background work that is redone after each edit. Newer work supersedes older, whose result is never seen."""

    finished = Signal(object)  # what the work returned
    cancelled = Signal()  # by the designer

    def __init__(self, title: str, parent: QObject) -> None:
        super().__init__(parent)
        self.title = title
        self._tasks: list[Task[Any]] = []  # at most one; a list, which outlives this object's end
        self._one_at_a_time = Lock()  # so that one piece of work may go on from where the last stopped
        self._timer = DeferredTimer(self, self._poll, POLL_MS, repeats=True)
        self.destroyed.connect(partial(_cancel_all, self._tasks))

    @property
    def task(self) -> Task[Any] | None:
        return self._tasks[0] if self._tasks else None

    def start(self, work: Callable[[], object]) -> None:
        lock = self._one_at_a_time

        def in_turn() -> object:
            with lock:
                report()
                return work()

        self.stop()
        self._tasks.append(Task(in_turn))
        self._timer.start()

    def hurry(self, seconds: float) -> None:
        """Wait this long for the work, and if it ends, finish at once."""
        deadline = monotonic() + seconds
        while (task := self.task) and monotonic() < deadline:
            task.poll(POLL_MS / 1000)
            self._poll()

    def stop(self) -> None:
        self._timer.stop()
        _cancel_all(self._tasks)

    def cancel(self) -> None:
        self.stop()
        self.cancelled.emit()

    def _poll(self) -> None:
        if (task := self.task) and task.poll():
            self.stop()
            self.finished.emit(task.result.result())


class Job(Analysis):
    """An analysis whose work is done in a child process. Stopping it, or deleting it, ends the child."""

    progressed = Signal(object)  # what the work passed to its `progress`
    answered = Signal(object)  # what it returned
    failed = Signal(str)

    def __init__(self, title: str, parent: QObject) -> None:
        super().__init__(title, parent)
        self._news = deque[object]()
        self.finished.connect(self._conclude)

    def run(self, prepare: Callable[[], Work[object]]) -> None:
        """Start the work that `prepare` returns. That is called on another thread, since a large level takes long."""
        news = deque[object]()

        self.start(partial(result_or_error, lambda: in_child(prepare(), news.append)))
        self._news = news

    def stop(self) -> None:
        super().stop()
        self._news = deque()

    def _poll(self) -> None:
        has_ended = self.task and self.task.poll()  # asked first, so that no last news is lost
        while self._news:
            self.progressed.emit(self._news.popleft())
        if has_ended:
            super()._poll()

    def _conclude(self, outcome: object) -> None:
        self.failed.emit(str(outcome)) if isinstance(outcome, LevelError) else self.answered.emit(outcome)


def poll_files(owner: QObject, look: Callable[[], object]) -> None:
    """Call `look` every second or so, for as long as `owner` lives."""
    DeferredTimer(owner, look, _FILE_POLL_MS, repeats=True).start()
