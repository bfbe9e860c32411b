"""Long work, done on another thread while the window goes on painting."""

import gc
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from threading import Event
from time import monotonic
from typing import TypeVar

from PySide6.QtCore import QAbstractEventDispatcher, QEventLoop, QObject, Qt, QTimer, QTimerEvent
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QApplication, QFrame, QLabel, QProgressBar, QVBoxLayout

from ropewright._model.collection import no_collection
from ropewright._model.progress import LISTENER

T = TypeVar("T")

MANY = 2000  # objects; work on fewer is over before anyone could notice
_SHOW_AFTER = 0.4  # seconds
_LONGEST_DEFERENCE = 0.015  # seconds at each report of progress, so that the work ends however busy the window is
_POLL = 0.01  # seconds
_STEPS = 1000

_breaths: list[None] = []  # one for each that is being taken; they may nest


class ProgressCard(QFrame):
    """Floats over the window, and takes neither the focus nor the pointer."""

    def __init__(self, text: str) -> None:
        super().__init__(None, Qt.WindowType.ToolTip)
        self.setObjectName("progress")
        self.label, self.bar = QLabel(f"{text}…"), QProgressBar(textVisible=False, maximum=0)
        self.label.setTextFormat(Qt.TextFormat.PlainText)
        self.bar.setMinimumWidth(320)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(20, 14, 20, 18)
        layout.addWidget(self.label)
        layout.addWidget(self.bar)

    def show_share(self, share: float | None) -> None:
        if share is not None:
            self.bar.setMaximum(_STEPS)
            self.bar.setValue(round(share * _STEPS))
        if not self.isVisible():
            window, screen = QApplication.activeWindow(), QApplication.screenAt(QCursor.pos()) or self.screen()
            self.adjustSize()
            self.move((window.geometry() if window else screen.geometry()).center() - self.rect().center())
            self.show()


class Courtesy(QObject):
    """Keeps work that nobody is waiting for to the moments when the window is idle."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._is_idle = Event()
        dispatcher = QAbstractEventDispatcher.instance()
        dispatcher.aboutToBlock.connect(self._note_rest)
        dispatcher.awake.connect(self._note_work)

    def _note_rest(self) -> None:
        self._is_idle.set()

    def _note_work(self) -> None:
        self._is_idle.clear()

    def give_way(self, _: float) -> None:
        """As the progress listener of another thread."""
        self._is_idle.wait(_LONGEST_DEFERENCE)


def is_waiting() -> bool:
    return bool(_breaths)


class PatientTimer(QTimer):
    """Holds its timeout back during a wait, whose caller is in the middle of an event and expects nothing to change."""

    def timerEvent(self, event: QTimerEvent) -> None:
        if not is_waiting():
            super().timerEvent(event)


def take_a_breath() -> None:
    """Between the parts of work that only the window's thread can do. What waits is as in `patiently`."""
    _breaths.append(None)
    try:
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
    finally:
        _breaths.pop()


def patiently(text: str, objects: int, work: Callable[[], T]) -> T:
    """Return or raise what `work` does. It handles about this many objects, and must change nothing that is drawn.

    Meanwhile windows paint. Keys, clicks and every PatientTimer are kept until it is done, so none finds it half made.
    """
    if objects <= MANY:
        return work()
    shares: deque[float] = deque(maxlen=1)
    card, began = None, monotonic()

    def reporting() -> T:
        LISTENER.set(shares.append)
        return work()

    with no_collection(), ThreadPoolExecutor(1) as worker:
        result = worker.submit(reporting)
        QApplication.setOverrideCursor(Qt.CursorShape.BusyCursor)
        try:
            while wait([result], _POLL).not_done:
                if monotonic() - began > _SHOW_AFTER:
                    card = card or ProgressCard(text)
                    card.show_share(shares[0] if shares else None)
                gc.collect(1)  # the young objects, a few at a time; all at the end would halt the window
                take_a_breath()
            take_a_breath()  # so that the work's last step and the caller's next do not add up to one halt
        finally:
            QApplication.restoreOverrideCursor()
            if card:
                card.hide()
                card.deleteLater()
        return result.result()
