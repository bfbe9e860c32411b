"""The safeguards for unsaved work: recovery after a crash, changes on disk, and unexpected exceptions."""

import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QMessageBox

from ropewright import LevelError
from ropewright._api.files import stamp_of
from ropewright_editor.background import poll_files
from ropewright_editor.document import disk
from ropewright_editor.document.document import Document
from ropewright_editor.files.commands import FileCommands, reading_remarks
from ropewright_editor.files.recovery import Recovery, read_copy
from ropewright_editor.look.widgets import ask, message_box, reporting
from ropewright_editor.progress import Cancelled, run_with_progress
from ropewright_editor.workspace.level_tab import LevelTab
from ropewright_editor.workspace.workspace import Workspace


def offer_recovery(workspace: Workspace, recovery: Recovery) -> None:
    """Offer the copies that a crashed editor left. They are deleted only once discarded, or safe in this editor."""
    abandoned_folders = recovery.abandoned_folders()
    found: dict[Path, Document] = {}
    for file in (file for abandoned in abandoned_folders for file in abandoned.copies):
        with reporting(workspace, "A copy of unsaved work could not be read. It is left where it is."):
            found[file] = read_copy(file)
    if found:
        names = "\n".join(str(document.path or f"{document.title} (never saved)") for document in found.values())
        details = f"{names}\n\nCancel keeps it for the next start."
        answer = ask(
            workspace, "Ropewright did not close properly. Recover the unsaved work?", details, "Recover", "Discard"
        )
        if answer == "Recover":
            for document in found.values():
                twins = [tab for tab in workspace.tabs if document.path and tab.document.path == document.path]
                workspace.add(document)
                for twin in twins:
                    if not twin.document.is_modified:
                        workspace.discard(twin)
        if answer == "Discard" or (answer == "Recover" and recovery.copy_now()):
            for file in found:
                file.unlink(missing_ok=True)
    for abandoned in abandoned_folders:
        abandoned.release()


class DiskWatch(QObject):
    """Follows what other programs do to the files of open levels. A level without edits shows its file as it is."""

    def __init__(self, workspace: Workspace, files: FileCommands) -> None:
        super().__init__(workspace)
        self._workspace, self._files = workspace, files
        self._seen: dict[LevelTab, object] = {}
        poll_files(self, self.look)

    def look(self) -> None:
        seen, self._seen = self._seen, {}
        for tab in self._workspace.tabs:
            if (stored := tab.document.stored) and not tab.toolbox.tool.is_busy:  # A gesture is left to end first.
                self._seen[tab] = stored, stamp_of(stored.path)
                if self._seen[tab] != seen.get(tab):
                    self._inspect(tab, stored)

    def _inspect(self, tab: LevelTab, stored: disk.Stored) -> None:
        document, name = tab.document, stored.path.name
        document.set_file_gone(disk.is_missing(stored.path))
        if disk.is_missing(stored.path.parent):
            news = f"The folder of {name} is gone. If it was moved or renamed, save the level onto its file there."
            tab.notice.say(news, {"Save As…": lambda: self._files.save_as(document)}, lasting=["Save As…"])
        elif disk.is_missing(stored.path):
            tab.notice.say(f"{name} is gone from the disk. Save to write it again.", {})
        elif (theirs := stored._replace(digest=disk.digest_on_disk(stored.path))) == stored:
            tab.notice.hide()
        elif document.has_edits:
            choices = {"Reload": lambda: self._reload_on_request(tab), "Keep Mine": lambda: self._keep(tab, theirs)}
            tab.notice.say(f"{name} was changed by another program.", choices)
        else:
            try:
                self._reload(tab)
            except LevelError as error:
                news = f"{name} was changed by another program, and cannot be read: "
                news += str(error).removeprefix(f"{stored.path}: ")
                tab.notice.say(f"{news}.", {"Keep Mine": lambda: self._keep(tab, theirs)})
            else:
                tab.notice.hide()
                self._workspace.said.emit(f"reloaded {name}, which another program changed; Undo takes that back")

    def _keep(self, tab: LevelTab, theirs: disk.Stored) -> None:
        """Keep the editor's version. The next save may replace this version of the file, and no later one."""
        tab.document.stored = theirs
        tab.document.history.resetClean()

    def _reload_on_request(self, tab: LevelTab) -> None:
        with reporting(tab, "The changed file could not be read. The open level is as it was."):
            self._reload(tab)

    def _reload(self, tab: LevelTab) -> None:
        """Read the file again as an undo step, so that the version in the editor is not lost. Raises LevelError."""
        document = tab.document
        assert document.path is not None
        loaded = disk.read(document.path, run_with_progress)
        document.replace_all("Reload", loaded.level)
        document.mark_saved(loaded.stored)
        if remarks := reading_remarks(loaded):
            tab.remark.say(remarks, {})


class FaultReporter(QObject):
    """Reports unexpected exceptions, in place of `sys.excepthook`."""

    repeated = Signal(str)

    def __init__(self, workspace: Workspace, recovery: Recovery, halt: Callable[[], None]) -> None:
        super().__init__(workspace)
        self._workspace, self._recovery, self._halt = workspace, recovery, halt
        self._is_reporting = False
        self._reported: set[str] = set()

    def hook(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        if issubclass(kind, Cancelled):  # it has unwound a command, which is all that was wanted
            return
        if issubclass(kind, KeyboardInterrupt):
            QTimer.singleShot(0, self._workspace.window().close)
            return
        details = "".join(traceback.format_exception(kind, error, trace))
        if details in self._reported:  # a fault in painting would bring a dialog with every repaint
            self.repeated.emit(f"the unexpected error came again ({kind.__name__}); your work is still open")
            return
        print(details, file=sys.stderr)
        self._reported.add(details)
        if not self._is_reporting:
            self._is_reporting = True
            # Later, since a dialog must not open in the middle of a paint or a half-made change.
            QTimer.singleShot(0, self, lambda: self._report(f"{kind.__name__}: {error}", details))

    def _report(self, cause: str, details: str) -> None:
        try:
            copied = " A recovery copy of it has been written." if self._recovery.copy_now() else ""
            self._halt()
            headline = "Ropewright met an unexpected error."
            box = message_box(
                self._workspace, QMessageBox.Icon.Critical, headline, f"Your work is still open.{copied}\n\n{cause}"
            )
            box.setDetailedText(details)
            box.setStandardButtons(QMessageBox.StandardButton.Ok)
            box.exec()
        finally:
            self._is_reporting = False
