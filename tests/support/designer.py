"""Works the real window with mouse and key events, as a designer would. Points are in level pixels."""

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QKeySequence, QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

LEFT, NO_BUTTON = Qt.MouseButton.LeftButton, Qt.MouseButton.NoButton
NONE = Qt.KeyboardModifier.NoModifier
SHIFT, CTRL, ALT = (getattr(Qt.KeyboardModifier, f"{name}Modifier") for name in ("Shift", "Control", "Alt"))


def send_mouse(widget, kind, position, button=NO_BUTTON, buttons=NO_BUTTON, held=NONE):
    """Unlike QTest's, these events keep fractions of a pixel."""
    QApplication.sendEvent(widget, QMouseEvent(kind, position, widget.mapToGlobal(position), button, buttons, held))


class Designer:
    def __init__(self, window):
        self.window = window
        self._buttons = NO_BUTTON

    @property
    def tab(self):
        return self.window.workspace.tab

    @property
    def document(self):
        return self.tab.document

    @property
    def chosen(self):
        (thing,) = self.document.selected
        return thing

    @property
    def hint(self):
        return self.window.status.hint.text()

    def keys(self, *sequences):
        for sequence in sequences:
            (combination,) = QKeySequence(sequence)
            QTest.keyClick(self.window.windowHandle(), combination.key(), combination.keyboardModifiers())

    def screen_point(self, point):
        return self.tab.canvas.viewportTransform().map(QPointF(*point))

    def _mouse(self, kind, point, button, held):
        send_mouse(self.tab.canvas.viewport(), kind, self.screen_point(point), button, self._buttons, held)

    def move(self, point, held=NONE):
        self._mouse(QEvent.Type.MouseMove, point, NO_BUTTON, held)

    def press(self, point, held=NONE, kind=QEvent.Type.MouseButtonPress):
        self.tab.canvas.setFocus(Qt.FocusReason.MouseFocusReason)
        self.move(point, held)
        self._buttons = LEFT
        self._mouse(kind, point, LEFT, held)

    def release(self, point, held=NONE):
        self._buttons = NO_BUTTON
        self._mouse(QEvent.Type.MouseButtonRelease, point, LEFT, held)

    def click(self, *points, held=NONE):
        for point in points:
            self.press(point, held)
            self.release(point, held)

    def right_click(self, point):
        right = Qt.MouseButton.RightButton
        send_mouse(self.tab.canvas.viewport(), QEvent.Type.MouseButtonPress, self.screen_point(point), right, right)

    def double_click(self, point):
        self.click(point)
        self.press(point, kind=QEvent.Type.MouseButtonDblClick)
        self.release(point)

    def drag(self, start, end, held=NONE, then_held=None):
        self.press(start, held)
        held = held if then_held is None else then_held
        self.move(((start[0] + end[0]) / 2, (start[1] + end[1]) / 2), held)
        self.move(end, held)
        self.release(end, held)

    def editor(self, path):
        """Return the inspector's editor of a field, and unfold the details if it is among them."""
        form, path = self.window.inspector.form, tuple(path.split("."))
        if form.editors[path].isHidden():
            form.fold.click()
        return form.editors[path]

    def type_into(self, path, text, then="Return"):
        editor = self.editor(path)
        editor.setFocus()
        self.keys("Ctrl+A", "Backspace")
        QTest.keyClicks(QApplication.focusWidget(), text)
        self.keys(*filter(None, [then]))

    def point_in_pane(self, point, buttons=NO_BUTTON):
        view = self.window.play_pane.view
        kind, button = (QEvent.Type.MouseButtonPress, LEFT) if buttons == LEFT else (QEvent.Type.MouseMove, NO_BUTTON)
        send_mouse(view, kind, view.transform.map(QPointF(*point)), button, buttons)

    def wait(self, ticks):
        """Give the game its clock's ticks, without waiting for them. A game that waits for the player plays none."""
        session = self.window.play_pane.session
        for _ in range(ticks):
            if session.phase.name not in ("PAUSED", "OVER"):
                session.advance(1)
        return session.state

    def tick(self, ticks):
        """Play ticks. A walker's game that waits for its first input is set going, as by Space."""
        session = self.window.play_pane.session
        if session.phase.name == "WAITING" and not session.is_cursor:
            session.steering.is_waiting = False
        return self.wait(ticks)
