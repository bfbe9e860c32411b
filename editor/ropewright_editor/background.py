"""Work that nobody waits for, such as checking the level. It runs on another thread, and gives way to the window."""

from collections.abc import Callable
from functools import cache, partial
from threading import Event, Lock
from time import monotonic
from typing import Any

from PySide6.QtCore import QAbstractEventDispatcher, QObject, Signal

from ropewright._editor_api import report
from ropewright_editor.progress import DeferredTimer, Task

_POLL_MS = 5
_TURN = 0.002  # seconds of work between one wait for the window and the next
_LONGEST_WAIT = 0.1  # seconds, so that the work ends however busy the window is


@cache
def _window_idle() -> Event:
    """Set while the window's thread has no event to handle."""
    idle, dispatcher = Event(), QAbstractEventDispatcher.instance()
    dispatcher.aboutToBlock.connect(idle.set)
    dispatcher.awake.connect(idle.clear)
    return idle


def note_idle() -> None:
    """The window's thread is about to wait for another, which should then not wait for it."""
    _window_idle().set()


def giving_way() -> Callable[[], None]:
    """A function for another thread to call often. Python runs one thread at a time, so it pauses for the window."""
    idle, turn_end = _window_idle(), 0.0

    def give_way() -> None:
        nonlocal turn_end
        if monotonic() > turn_end:
            idle.wait(_LONGEST_WAIT)
            turn_end = monotonic() + _TURN

    return give_way


def _cancel_all(tasks: list[Task[Any]], *_: object) -> None:
    while tasks:
        tasks.pop().cancel()


class Analysis(QObject):
    """Something that is worked out again after each edit. Newer work supersedes older, whose result is never seen."""

    finished = Signal(object)  # what the work returned
    cancelled = Signal()  # by the designer

    def __init__(self, title: str, parent: QObject) -> None:
        super().__init__(parent)
        self.title = title
        self._tasks: list[Task[Any]] = []  # at most one; a list, which outlives this object's end
        self._one_at_a_time = Lock()  # so that one piece of work may go on from where the last stopped
        self._timer = DeferredTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._collect)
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
        self._tasks.append(Task(in_turn, giving_way()))
        self._timer.start()

    def stop(self) -> None:
        self._timer.stop()
        _cancel_all(self._tasks)

    def cancel(self) -> None:
        self.stop()
        self.cancelled.emit()

    def _collect(self) -> None:
        if (task := self.task) and task.result.done():
            self.stop()
            self.finished.emit(task.result.result())
