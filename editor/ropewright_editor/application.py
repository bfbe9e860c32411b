"""Starting the editor."""

import sys
from collections.abc import Sequence
from pathlib import Path

# A PNG is exported on another thread, where PySide must not meet a class for the first time.
from PySide6.QtCore import QBuffer  # noqa: F401
from PySide6.QtGui import QFontMetricsF, QImageWriter  # noqa: F401
from PySide6.QtWidgets import QApplication

from ropewright_editor.files.safety import offer_recovery
from ropewright_editor.garbage import collect_on_this_thread
from ropewright_editor.keys import latin_shortcuts
from ropewright_editor.look.icons import use_themed_icons
from ropewright_editor.shell.main_window import MainWindow

_TURN = 0.00005  # seconds for which a thread that saves or loads may keep the window's thread waiting


def open_window(paths: Sequence[Path]) -> MainWindow:
    """Return a window on these files, or else on the last project. If no level opens, it shows the start screen."""
    use_themed_icons()
    window = MainWindow()
    latin_shortcuts().watch_menus(window)
    for path in paths:
        window.files.open(path)
    complaint = "" if paths else window.projects.commands.reopen_last()
    if not window.workspace.count():
        window.start.begin(complaint)
    window.show()
    offer_recovery(window.workspace, window.recovery)
    window.start.take_keyboard()
    return window


def start_application() -> QApplication:
    sys.setswitchinterval(_TURN)
    application = QApplication(["ropewright"])
    collect_on_this_thread()
    application.setApplicationName("Ropewright")
    application.setDesktopFileName("ropewright")
    return application


def run_editor(paths: Sequence[Path]) -> int:
    application = start_application()
    window = open_window(paths)
    sys.excepthook = window.faults.hook
    return application.exec()
