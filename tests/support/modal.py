"""Working a real modal dialog with keys, while the command that opened it waits."""

from contextlib import contextmanager

from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication


def type_text(text):
    QTest.keyClicks(QApplication.focusWidget(), text)


def activate(window):
    window.activateWindow()
    for _ in range(1000):
        if QApplication.activeWindow() is window:
            return
        QTest.qWait(5)
    raise AssertionError("the window did not become active")


@contextmanager
def answering(designer, work):
    """Call `work` with the dialog that the block opens. The dialog is cancelled if it is still open afterwards."""
    timer, outcome = QTimer(interval=5), []

    def answer():
        if dialog := QApplication.activeModalWidget():
            timer.stop()
            try:
                activate(dialog)
                work(dialog)
                outcome.append(None)
            except Exception as error:
                outcome.append(error)
            if dialog.isVisible():
                dialog.reject()

    timer.timeout.connect(answer)
    timer.start()
    try:
        yield
    finally:
        timer.stop()
    assert outcome, "no dialog opened"
    if outcome[0]:
        raise outcome[0]
    activate(designer.window)
