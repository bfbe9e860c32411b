"""Three games as lists of a designer's steps, from the start screen to the shipped page, and a way to perform them.

A step is one click, one drag, one key with its modifiers, or one typed value. Points are in level pixels.
"""

import time
from itertools import pairwise
from typing import NamedTuple

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QCheckBox

from ropewright_editor.progress import is_waiting

_PATIENCE = 120  # seconds


class Step(NamedTuple):
    verb: str  # This names a method of `Performer`.
    subject: object


def key(name):
    return Step("key", name)


def click(x, y):
    return Step("drag", [(x, y)])


def drag(*points):
    return Step("drag", points)


def new_project(kind, title):
    return [Step("press", kind), Step("type", title), key("Return")]


SHIP = [key("Ctrl+S"), key("Ctrl+B"), key("Return")]

DODGER = [
    *new_project("Dodging game", "Crossing"),
    *(key("F"), drag((40, 200), (200, 360)), drag((200, 60), (760, 500)), drag((760, 200), (920, 360))),
    *(key("Shift+P"), drag((240, 60), (720, 180)), drag((240, 380), (720, 500))),
    *(key("Shift+X"), drag((480, 280), (560, 280))),
    *(key("K"), click(360, 120), click(600, 440), click(600, 120)),
    *(key("H"), click(680, 280)),
    *SHIP,
]

PILLARS = [
    *new_project("Rope puzzle", "Nine pins"),
    *(key("L"), click(340, 180), Step("tick", "must_touch")),
    *(key("Ctrl+Shift+D"), key("Tab"), Step("type", "3"), key("Return")),
    *(key("Shift+D"), drag((740, 0), (760, 540))),
    *SHIP,
]

_TUNNEL = (60, 280), (160, 280), (260, 140), (400, 120), (480, 260), (520, 420), (640, 420), (740, 280), (880, 280)
MAZE = [
    *new_project("Cursor maze", "Needle"),
    *(key("D"), drag(*_TUNNEL), key("S"), drag((880, 250), (880, 268))),
    *(key("Shift+I"), click(400, 120)),
    *(key("Shift+D"), drag((780, 240), (800, 320))),
    *SHIP,
]


class Performer:
    """Performs steps with Qt's events. A step may open a modal dialog, which the next ones then work."""

    pause_ms = 30

    def __init__(self, designer):
        self.designer, self.window = designer, designer.window

    def key(self, name):
        (combination,) = QKeySequence(name)
        QTest.keyClick(QApplication.focusWindow(), combination.key(), combination.keyboardModifiers())

    def type(self, text):
        QTest.keyClicks(QApplication.focusWidget(), text)

    def press(self, name):
        buttons = self.window.findChildren(QAbstractButton)
        self.click_on(next(each for each in buttons if each.isVisible() and each.accessibleName() == name))

    def tick(self, field):
        editor = self.designer.editor(field)
        box = editor if isinstance(editor, QCheckBox) else editor.findChild(QCheckBox)
        assert not box.visibleRegion().isEmpty(), "scrolling to it would be a step"
        self.click_on(box, box.rect().adjusted(0, 0, 16 - box.width(), 0).center())

    def click_on(self, widget, at=None):
        QTest.mouseClick(widget, Qt.MouseButton.LeftButton, pos=at or widget.rect().center())

    def drag(self, points):
        view = self.designer.tab.canvas.viewport().rect()
        assert all(view.contains(self.designer.screen_point(point).toPoint()) for point in points)
        self.designer.press(points[0])
        for point in along(points):
            self.designer.move(point)
        self.designer.release(points[-1])

    def perform(self, steps, after_each=lambda _count: None):
        """Perform the steps, and call `after_each` with the number that are done whenever the window is at rest."""
        loop, done, faults = QEventLoop(), [0], []
        deadline = time.monotonic() + _PATIENCE

        def go_on():
            dialog = QApplication.activeModalWidget()
            front, is_over = dialog or self.window, done[0] == len(steps)
            if time.monotonic() > deadline:
                faults.append(TimeoutError(f"{front.windowTitle()} is in the way after {done[0]} steps"))
            if faults:
                if dialog:
                    dialog.done(0)
                loop.quit()
            elif is_waiting() or QApplication.focusWindow() is not front.windowHandle() or (is_over and dialog):
                front.activateWindow()  # Without a window manager, nothing hands the keyboard on.
                QTimer.singleShot(self.pause_ms, go_on)
            else:
                after_each(done[0])
                loop.quit() if is_over else take(steps[done[0]])

        def take(step):
            done[0] += 1
            QTimer.singleShot(self.pause_ms, go_on)  # This comes first, since a dialog keeps the step from returning.
            try:
                getattr(self, step.verb)(step.subject)
            except Exception as fault:
                faults.append(fault)

        QTimer.singleShot(self.pause_ms, go_on)
        loop.exec()
        if faults:
            raise faults[0]


def along(points, parts=8):
    """Yield the places that a hand passes on its way through the points."""
    for (x, y), (next_x, next_y) in pairwise(points):
        for part in range(1, parts + 1):
            yield x + (next_x - x) * part / parts, y + (next_y - y) * part / parts
