"""Runs `ropewright solve` in another process, so that the window never waits and the search can be cancelled."""

import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
from PySide6.QtCore import QObject, QProcess, Signal

from ropewright import Level, Solution, load_run, save_level
from ropewright_editor.progress import DeferredTimer, run_with_progress


class SolverProcess(QObject):
    progressed = Signal(str)
    finished = Signal(Solution)
    failed = Signal(str)

    def __init__(self, parent: QObject, level: Level) -> None:
        """Starts at once. Raises LevelError if the level cannot be handed over."""
        super().__init__(parent)
        self._folder = TemporaryDirectory(prefix="ropewright-")
        file, self._run_file = (Path(self._folder.name, name) for name in ("level.rope.json", "solution.run.json"))
        run_with_progress("Handing the level to the solver", lambda: save_level(level, file), writes=True)
        self._last_words, self._prefix = "", f"{file}: "
        self._process = QProcess(self)
        self._process.setReadChannel(QProcess.ProcessChannel.StandardError)
        self._process.readyReadStandardError.connect(self._hear)
        self._concluder = DeferredTimer(self, singleShot=True)
        self._concluder.timeout.connect(self._conclude)
        self._process.finished.connect(lambda: self._concluder.start())
        self._process.errorOccurred.connect(self._fail_to_start)
        self._process.start(
            sys.executable, ["-P", "-m", "ropewright_editor", "solve", str(file), "--run", str(self._run_file)]
        )

    def cancel(self) -> None:
        self._concluder.stop()
        self._process.blockSignals(True)
        self._process.kill()
        self._process.waitForFinished()
        self._folder.cleanup()
        self.deleteLater()

    def _hear(self) -> None:
        while self._process.canReadLine():  # a line may come in pieces
            line = bytes(self._process.readLine().data()).decode(errors="replace").rstrip()
            self._last_words = line.removeprefix("ropewright: ").removeprefix(self._prefix)
            if self._last_words[:1].isdigit():
                self.progressed.emit(self._last_words)

    def _fail_to_start(self, error: QProcess.ProcessError) -> None:
        if error == QProcess.ProcessError.FailedToStart:
            self.failed.emit(self._process.errorString())

    def _conclude(self) -> None:
        self._hear()
        try:
            solution = msgspec.convert(json.loads(bytes(self._process.readAllStandardOutput().data())), Solution)
            run = load_run(self._run_file) if solution.verdict == "solved" else ()
        except ValueError:
            self.failed.emit(self._last_words or "its process ended without an answer")
        else:
            self.finished.emit(msgspec.structs.replace(solution, run=tuple(run)))
