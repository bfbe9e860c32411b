"""Follows the file in which an open level's winning run is stored."""

from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QObject

from ropewright import LevelError, load_run
from ropewright._api.files import stamp_of
from ropewright._api.projects import run_path_for
from ropewright_editor.background import Analysis, poll_files
from ropewright_editor.document.disk import is_missing
from ropewright_editor.document.document import Document
from ropewright_editor.playtest.level_runs import LevelRuns, Run


def _read(file: Path) -> Run | None:
    """Return the run in the file, or None if it is missing or unreadable."""
    with suppress(LevelError):
        return load_run(file)
    return None


class StoredRun(QObject):
    """A reader that gives a level's runs the stored one, and again whenever that changes or the level moves."""

    def __init__(self, document: Document, runs: LevelRuns) -> None:
        super().__init__(document)
        self._document, self._runs = document, runs
        self._file: Path | None = None
        self._stamp: object = None
        self._reading = Analysis("Reading the winning run", self)
        self._reading.finished.connect(runs.set_stored)
        self._reading.cancelled.connect(lambda: runs.set_stored(None))
        document.file_state_changed.connect(self.look)
        poll_files(self, self.look)
        self.look()

    def look(self) -> None:
        source = None if self._document.settings.prefab else self._document.source
        file = run_path_for(source) if source else None
        stamp = stamp_of(file) if file else None
        if (file, stamp) == (self._file, self._stamp):
            return
        if file != self._file or (source and is_missing(source)):
            self._runs.unstore()  # A level that is saved elsewhere takes its run along.
        self._file, self._stamp = file, stamp
        if file and stamp:
            self._reading.start(lambda: _read(file))
            self._runs.await_stored()
        else:
            self._reading.stop()
            self._runs.set_stored(None)

    def note_written(self, run: Run) -> None:
        """Take in the run that has just been written, which therefore need not be read."""
        self._stamp = stamp_of(self._file) if self._file else None
        self._reading.stop()
        self._runs.unstore()  # An undo may make the replaced run win again.
        self._runs.set_stored(run)
