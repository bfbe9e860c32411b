import subprocess

import pytest
from PySide6.QtCore import QEvent, QSettings
from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox

from ropewright_editor.application import open_window
from ropewright_editor.bundled import bundled_folder
from ropewright_editor.document.document import Document
from ropewright_editor.exchange.export_dialogs import TargetDialog
from support.designer import Designer
from support.levels import level


def open_welcome(start, _complaint):
    start.pages.window().files.open(bundled_folder("levels") / "welcome.rope.json")


class Dialogs:
    """Stands in for the person at modal dialogs. An answer is a button's text, or a file's path.

    The dialogs of Ship and Export also take "Enter", or a function that fills them in.
    """

    def __init__(self):
        self.answers, self.shown = [], []

    def answer_box(self, box):
        self.shown.append(QTextDocumentFragment.fromHtml(box.text()).toPlainText())
        if box.icon() == QMessageBox.Icon.Question:
            answer = self.answers.pop(0)
            next(button for button in box.buttons() if button.text().replace("&", "") == answer).click()

    def fill_in(self, dialog):
        answer = self.answers.pop(0)
        if callable(answer):
            answer(dialog)
        elif answer != "Enter":
            dialog.file.setText(str(answer))
        dialog.button_box.accepted.emit()
        self.shown += filter(None, [dialog.complaint.text()])
        return dialog.result()

    def choose_file(self, *_):
        return str(self.answers.pop(0)), ""


@pytest.fixture(autouse=True)
def no_progress_dialog(monkeypatch):
    """On a slow machine one would come up, and take the keys."""
    monkeypatch.setattr("ropewright_editor.progress.SHOW_AFTER", 10**9)


@pytest.fixture
def dialogs(monkeypatch):
    dialogs = Dialogs()
    monkeypatch.setattr(QMessageBox, "exec", lambda box: dialogs.answer_box(box))
    monkeypatch.setattr(TargetDialog, "exec", lambda dialog: dialogs.fill_in(dialog))
    monkeypatch.setattr(QFileDialog, "getSaveFileName", dialogs.choose_file)
    monkeypatch.setattr(QFileDialog, "getOpenFileName", dialogs.choose_file)
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: ([dialogs.choose_file()[0]], ""))
    yield dialogs
    assert dialogs.answers == []


@pytest.fixture
def children(monkeypatch):
    """The processes that have been started."""
    started = []

    class Noted(subprocess.Popen):
        def __init__(self, *arguments, **options):
            super().__init__(*arguments, **options)
            started.append(self)

    monkeypatch.setattr(subprocess, "Popen", Noted)
    return started


@pytest.fixture
def launch(qtbot, dialogs, tmp_path, monkeypatch):
    """Starts the editor, with settings of this test's own."""
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(tmp_path / "settings"))
    monkeypatch.setattr("ropewright_editor.playtest.session._FRAME_MS", 10**9)  # tests step games themselves
    monkeypatch.setattr("ropewright_editor.drawing.tiles._BUDGET", 10**9)  # a grab shows the finished picture
    monkeypatch.setattr("ropewright_editor.scenery.scenery._PATIENCE", 10**9)
    monkeypatch.setattr("ropewright_editor.files.recovery.recovery_folder", lambda: tmp_path / "recovery")
    monkeypatch.setattr("ropewright_editor.document.drafts.data_folder", lambda: tmp_path / "hidden")
    monkeypatch.setattr("ropewright_editor.workspace.preferences.documents_folder", lambda: tmp_path / "documents")
    monkeypatch.setattr("ropewright_editor.project.watch.cache_folder", lambda: tmp_path / "cache")
    windows = []

    def launch(*paths, document=None, has_start_screen=False):
        """Where the start screen would show, the window has the welcome level instead, unless a test asks for it."""
        with monkeypatch.context() as patch:
            if not has_start_screen:
                patch.setattr("ropewright_editor.start.commands.StartCommands.begin", open_welcome)
            window = open_window(paths)
        windows.append(window)
        if document:
            window.workspace.add(document)
        window.showNormal()
        window.resize(1600, 900)
        window.activateWindow()
        qtbot.waitUntil(window.isActiveWindow)
        return Designer(window)

    yield launch
    for window in windows:
        window.files.may_close = lambda _: True
        window.close()
        window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture
def edit(launch):
    """A designer at a level with these objects and a start at (100, 100)."""

    def edit(*objects, **settings):
        designer = launch(document=Document(level(*objects, **{"size": (700, 600), "speed": 240} | settings)))
        QApplication.processEvents()
        designer.tab.canvas.zoom_by(1 / designer.tab.canvas.zoom)
        return designer

    return edit
