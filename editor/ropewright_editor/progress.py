"""Work that the designer waits for. It runs on another thread, while the window paints and offers to cancel it."""

import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from importlib import import_module
from math import inf
from threading import Event, Thread, current_thread, main_thread
from time import monotonic
from typing import Generic, TypeVar

from PySide6.QtCore import QEventLoop, QObject, Qt, QTimer, QTimerEvent
from PySide6.QtWidgets import QApplication, QDialog, QLabel, QProgressBar, QPushButton, QVBoxLayout

from ropewright import LevelError
from ropewright._api.progress import LISTENER
from ropewright_editor.garbage import collect_on_this_thread

T = TypeVar("T")
Title = str | Callable[[], str]  # of work; a function gives one that changes as the work goes on
SHOW_AFTER = 0.4  # seconds; quicker work shows no progress
_QUICK = 0.012  # seconds; work that ends sooner never lets the window handle an event
POLL_MS = 5
_TURN = 0.008  # seconds for which work goes on after a poll; while the window is idle, the next comes sooner
_LONGEST_WAIT = 0.1  # seconds, so that the work ends however busy the window is
_STEPS = 1000
_waits: list[None] = []  # one for each wait under way; they may nest


class Cancelled(LevelError):
    """The error for work that the designer gave up waiting for. As with any LevelError, nothing was changed."""

    def __init__(self) -> None:
        super().__init__("cancelled")


class _Stopped(Exception):
    """The exception that unwinds a cancelled task. It is no LevelError, which the work could take for bad input."""


class Task(Generic[T]):
    """A function running on a thread of its own. Once cancelled, it stops at its next report of progress.

    Python runs one thread at a time, so it also pauses there whenever the window is too busy to poll it.
    """

    def __init__(self, work: Callable[[], T], first_turn: float = 0) -> None:
        self.result: Future[T] = Future()
        self.share: float | None = None  # of the work, from 0 to 1
        self._began, self._polled, self._is_cancelled = monotonic(), Event(), Event()
        self._turn_end = self._began + first_turn
        collect_on_this_thread()
        Thread(target=self._run, args=(work,), daemon=True).start()

    @property
    def is_slow(self) -> bool:
        return monotonic() - self._began > SHOW_AFTER

    def cancel(self) -> None:
        self._is_cancelled.set()
        self._polled.set()

    def poll(self, seconds: float = 0) -> bool:
        """Let it go on, and say whether it has ended within this time."""
        self._turn_end = max(self._turn_end, monotonic() + _TURN)
        self._polled.set()
        return bool(wait([self.result], seconds).done)

    def _run(self, work: Callable[[], T]) -> None:
        LISTENER.set(self._note)
        try:
            value = work()
        except _Stopped:
            self.result.set_exception(Cancelled())
        except BaseException as error:
            self.result.set_exception(error)
        else:
            self.result.set_result(value)

    def _note(self, share: float | None) -> None:
        if monotonic() > self._turn_end and not self._is_cancelled.is_set():
            self._polled.clear()
            self._polled.wait(_LONGEST_WAIT)
            self._turn_end = monotonic() + _TURN
        if self._is_cancelled.is_set():
            raise _Stopped
        self.share = self.share if share is None else share


def show_share(bar: QProgressBar, share: float | None) -> None:
    """Show the share in the bar. Until some is done, the bar only shows that work is going on."""
    bar.setUpdatesEnabled(False)  # or it would have the whole window painted at once
    bar.setMaximum(_STEPS if share else 0)
    bar.setValue(round((share or 0) * _STEPS))
    bar.setUpdatesEnabled(True)


class ProgressDialog(QDialog):
    def __init__(self, title: Title) -> None:
        super().__init__(QApplication.activeWindow())
        self.setWindowTitle("Ropewright")
        self.setMinimumWidth(360)
        self.setModal(True)
        self.bar, self.label, button = QProgressBar(textVisible=False), QLabel(), QPushButton("Cancel")
        self.label.setTextFormat(Qt.TextFormat.PlainText)
        self.label.setWordWrap(callable(title))
        self._title = title
        self.show_progress(None)
        button.setAutoDefault(False)  # Enter or Space, typed ahead, must not cancel
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        button.clicked.connect(self.reject)
        layout = QVBoxLayout(self)
        layout.addWidget(self.label)
        layout.addWidget(self.bar)
        layout.addWidget(button, 0, Qt.AlignmentFlag.AlignRight)
        self.show()

    def show_progress(self, share: float | None) -> None:
        self.label.setText(f"{self._title() if callable(self._title) else self._title}…")
        show_share(self.bar, share)


@contextmanager
def _waiting() -> Iterator[None]:
    _waits.append(None)
    try:
        yield
    finally:
        _waits.pop()


def is_waiting() -> bool:
    return bool(_waits)


class DeferredTimer(QTimer):
    """A timer that waits during `run_with_progress`, whose caller expects the level and the game to stay put."""

    def __init__(self, parent: QObject, on_timeout: Callable[[], object], ms: int = 0, repeats: bool = False) -> None:
        super().__init__(parent, interval=ms, singleShot=not repeats)
        self.timeout.connect(on_timeout)

    def timerEvent(self, event: QTimerEvent) -> None:
        if not is_waiting():
            super().timerEvent(event)


def run_with_progress(title: Title, work: Callable[[], T], *, writes: bool = False) -> T:
    """Return or raise what `work` does, or raise Cancelled. It must change nothing that is drawn.

    Cancelled work is left to stop by itself. Work that `writes` to a file or a game is awaited, so that its outcome is
    known.
    """
    task = Task(work, _QUICK)
    if not task.poll(_QUICK):
        with _waiting():
            _await(title, task, writes)
    return task.result.result()


def let_window_paint() -> None:
    """Let the window paint in the middle of work on its own thread. Input and deferred timers are held back."""
    with _waiting():
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)


def import_while_painting(name: str) -> None:
    """Import a large package that uses Qt on this thread, and let the window paint between its modules.

    PySide makes each class at its first use, and can crash if the window meets one that another thread is making.
    """
    painted = monotonic()

    class Painter:
        def find_spec(self, *_: object) -> None:
            nonlocal painted
            if current_thread() is main_thread() and monotonic() > painted + _TURN:
                painted = inf  # the painting may import too
                let_window_paint()
                painted = monotonic()

    sys.meta_path.insert(0, painter := Painter())
    try:
        import_module(name)
    finally:
        sys.meta_path.remove(painter)


def _await(title: Title, task: Task[T], writes: bool) -> None:
    while not task.is_slow:
        let_window_paint()
        if task.poll(POLL_MS / 1000):
            return
    dialog = ProgressDialog(title)
    try:
        while not task.poll(POLL_MS / 1000):
            dialog.show_progress(task.share)
            QApplication.processEvents()
            if not dialog.isVisible():  # closed by its button, by Esc or by its frame
                task.cancel()
                if not writes:
                    raise Cancelled
                dialog.show()
    finally:
        owner = dialog.parentWidget() if dialog.isActiveWindow() else None
        dialog.hide()
        if owner:  # now, since the caller may be about to move the focus
            owner.activateWindow()
            let_window_paint()
        dialog.deleteLater()
