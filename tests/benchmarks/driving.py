"""The real editor window, driven by events."""

import sys
import time
from math import inf

from PySide6.QtCore import QEvent, QEventLoop, QObject, QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QApplication

from benchmarks.screen import HEIGHT, WIDTH
from ropewright_editor.application import open_window, start_application
from ropewright_editor.background import Analysis
from ropewright_editor.outliner.panel import Outliner
from ropewright_editor.problems.panel import ProblemList

LEFT, MIDDLE, NONE = Qt.MouseButton.LeftButton, Qt.MouseButton.MiddleButton, Qt.MouseButton.NoButton


class Surface(QObject):
    """A widget that takes the pointer, and that tells when it has been painted."""

    def __init__(self, widget):
        super().__init__()
        self.widget, self.paints, self._held = widget, 0, NONE
        widget.installEventFilter(self)

    def eventFilter(self, watched, event):
        self.paints += event.type() == QEvent.Type.Paint
        return False

    @property
    def middle(self):
        return QPointF(self.widget.rect().center())

    def drawn(self, action):
        """Act, and go on until the result is on the screen."""
        paints, deadline = self.paints, time.monotonic() + 60
        action()
        while self.paints == paints:
            assert time.monotonic() < deadline, "nothing was painted"
            QApplication.processEvents()
        while self.paints != paints:  # a slow picture comes in several paints
            paints = self.paints
            spin(0.001)
            for _ in range(3):
                QApplication.processEvents()

    def _mouse(self, kind, at, button):
        event = QMouseEvent(kind, at, self.widget.mapToGlobal(at), button, self._held, Qt.KeyboardModifier.NoModifier)
        QApplication.sendEvent(self.widget, event)

    def press(self, at, button=LEFT):
        self._held = button
        self._mouse(QEvent.Type.MouseButtonPress, at, button)

    def move(self, at):
        self._mouse(QEvent.Type.MouseMove, at, NONE)

    def release(self, at):
        button, self._held = self._held, NONE
        self._mouse(QEvent.Type.MouseButtonRelease, at, button)

    def wheel(self, notches):
        at, keys, phase = self.middle, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase
        event = QWheelEvent(at, at, QPoint(), QPoint(0, 120 * notches), NONE, keys, phase, False)
        QApplication.sendEvent(self.widget, event)


def spin(seconds):
    loop = QEventLoop()
    QTimer.singleShot(round(1000 * seconds), loop.quit)
    loop.exec()


class Editor:
    """A window that fills the screen, with the outliner and Problems showing."""

    def __init__(self, file):
        self._application = QApplication.instance() or start_application()
        self.faults = []
        self._hook, sys.excepthook = sys.excepthook, lambda _, fault, __: self.faults.append(fault)
        self.window = open_window([file])
        self.window.showNormal()
        self.window.setGeometry(0, 0, WIDTH, HEIGHT)
        self.window.docks.reveal("Outliner")
        self.window.docks.reveal("Problems")
        assert self.window.workspace.tab.part(Outliner).isVisible()
        assert self.window.workspace.tab.part(ProblemList).isVisible()
        self.follow()
        self.settle()

    def follow(self):
        self.tab = self.window.workspace.tab
        self.document, self.canvas = self.tab.document, self.tab.canvas
        self.surface = Surface(self.canvas.viewport())

    def command(self, name):
        assert self.window.commands[name].isEnabled(), name
        self.window.commands[name].trigger()

    def settle(self, patience=inf):
        """Until Problems, and every other analysis, is up to date; or for this many seconds."""
        deadline = time.monotonic() + patience
        QApplication.processEvents()
        while time.monotonic() < deadline and any(analysis.task for analysis in self.window.findChildren(Analysis)):
            spin(0.002)
        QApplication.processEvents()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for tab in self.window.workspace.tabs:
            tab.document.history.setClean()
        self.window.close()
        self.window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        sys.excepthook = self._hook
        if self.faults:
            raise self.faults[0]
