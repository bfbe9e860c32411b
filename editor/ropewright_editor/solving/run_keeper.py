"""Writes each level's winning run beside it, without a question, once that wins the saved files."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Signal

from ropewright import LevelError, load_run
from ropewright._api.files import LEVEL_ENDING, GameView, encode_run, naming, stamp_of, write_with_backup
from ropewright._api.projects import examine_level, run_path_for, wins
from ropewright_editor.background import Analysis, poll_files
from ropewright_editor.bundled import is_bundled
from ropewright_editor.document.disk import is_missing
from ropewright_editor.document.document import Document
from ropewright_editor.files.commands import RUN, FileCommands
from ropewright_editor.keys import key_name
from ropewright_editor.look.widgets import reporting
from ropewright_editor.playtest.level_runs import LevelRuns, Run
from ropewright_editor.playtest.pane import PlayPane
from ropewright_editor.progress import Cancelled, DeferredTimer, run_with_progress
from ropewright_editor.solving.stored_run import StoredRun
from ropewright_editor.workspace.commands import COMMANDS
from ropewright_editor.workspace.feature import Feature, Services
from ropewright_editor.workspace.level_tab import LevelTab


class _Wins(NamedTuple):
    """The runs that wait to be written beside a level."""

    unsaved: list[Run]  # The first that wins is written, unless the stored run wins.
    chosen: Run | None = None  # This is written if it wins, whatever is stored.


class _Verdict(NamedTuple):
    wins: _Wins
    seen: Mapping[Path, object]  # The files on which the verdict rests, with their versions.
    run: Run | None = None  # The run to write.
    is_file_unreadable: bool = False
    owner: Path | None = None  # Another level whose winning run has the same file.


def _is_unreadable(file: Path) -> bool:
    """Return whether the file holds something that this release cannot read as a run."""
    try:
        load_run(file)
    except LevelError:
        with suppress(OSError):
            return file.stat().st_size > 0
    return False


def _other_owner(path: Path, saved_files: GameView) -> Path | None:
    """Return any other level that this one's run file proves. NAME.json and NAME.rope.json share NAME.run.json."""
    file = run_path_for(path)
    others = (file.with_name(file.name.removesuffix(RUN) + ending) for ending in (LEVEL_ENDING, ".json"))
    existing = (other for other in others if other.name.lower() != path.name.lower() and not is_missing(other))
    return next((other for other in existing if examine_level(other, view=saved_files).status == "proved"), None)


def _judge(path: Path, waiting: _Wins, saved_files: GameView) -> _Verdict:
    """Find the run that should be written beside this level. Unsaved edits do not count, since they may be dropped."""
    report = examine_level(path, view=saved_files)
    level, runs = report.level, [] if waiting.chosen is None else [waiting.chosen]
    runs += waiting.unsaved if report.status == "unproved" else []
    run = next((each for each in runs if wins(level, each)), None) if level and not level.prefab else None
    if run is None:
        return _Verdict(waiting, saved_files.seen)
    return _Verdict(waiting, saved_files.seen, run, _is_unreadable(run_path_for(path)), _other_owner(path, saved_files))


class RunKeeper(Feature):
    """Hands each win to its level, and writes it when it may be. A win outlives its tab until the editor closes."""

    written = Signal()

    def __init__(self, services: Services, files: FileCommands, pane: PlayPane) -> None:
        super().__init__(services)
        self._pane = pane
        self._runs: dict[Document, LevelRuns] = {}
        self._of_closed_levels: dict[Path, _Wins] = {}
        self._due: dict[Document, list[Run]] = {}  # The wins that waited at the last save, until they are judged.
        self._verdicts: dict[Path, _Verdict] = {}  # The last one on each level, which stands until something changes.
        self._analysis = Analysis("Checking the winning run", self)
        self._analysis.finished.connect(self._conclude)
        self._analysis.cancelled.connect(self._give_up)
        self._soon = DeferredTimer(self, self.look)
        self._actions.on("run.choose", self._choose)
        pane.won.connect(self._note_win)
        pane.run_changed.connect(self._update_actions)
        files.came_with_run.connect(lambda document, run: self._runs[document].add_win(run))
        files.saved.connect(self._note_save)
        self._workspace.closed.connect(self._keep_wins_of)
        poll_files(self, self.look)

    @property
    def is_settled(self) -> bool:
        """Whether every run that can be written has been."""
        return not (self._analysis.task or self._unjudged())

    def _runs_at(self, path: Path) -> LevelRuns | None:
        return next((runs for document, runs in self._runs.items() if document.path == path), None)

    def _watch_tab(self, tab: LevelTab) -> None:
        runs = self._runs[tab.document] = tab.part(LevelRuns)
        tab.add_part(StoredRun(tab.document, runs))
        runs.wins_changed.connect(lambda: self._soon.start())
        runs.doubted.connect(lambda doubt: self._say(f"this win does not prove the level, since {doubt}"))
        if tab.document.source and (waiting := self._of_closed_levels.pop(tab.document.source, None)):
            for run in waiting.unsaved:
                runs.add_win(run)
            if waiting.chosen is not None:
                runs.choose(waiting.chosen)

    def _waiting_in(self, document: Document) -> _Wins:
        """Return the wins that may be written. One that was stored before waits for a save by the designer.

        A level that another program changes, as on a switch of branches, thus gets no run from the other branch.
        """
        runs, due = self._runs[document], self._due.get(document, ())
        return _Wins([run for run in runs.unsaved if run in due or run not in runs.former], runs.chosen)

    def _keep_wins_of(self, document: Document) -> None:
        if document.path and (waiting := self._waiting_in(document)) != _Wins([]):
            self._of_closed_levels[document.path] = waiting
        del self._runs[document]
        self._due.pop(document, None)

    def add_win(self, level: Document | Path, run: Run) -> None:
        """Take in a win that was found outside the pane. The level need not be open."""
        if isinstance(level, Document):
            self._runs[level].add_win(run)
        elif tab := self._workspace.tab_of(level):
            self._runs[tab.document].add_win(run)
        else:
            earlier = self._of_closed_levels.get(level, _Wins([]))
            self._of_closed_levels[level] = earlier._replace(unsaved=[*earlier.unsaved, run])
            self._soon.start()

    def unsaved_wins(self, level: Document | Path) -> list[Run]:
        """Return the level's wins that are in no file, which an export tries before it calls the solver."""
        if isinstance(level, Document):
            waiting = _Wins(self._runs[level].unsaved, self._runs[level].chosen)
        elif tab := self._workspace.tab_of(level):
            return self.unsaved_wins(tab.document)
        else:
            waiting = self._of_closed_levels.get(level, _Wins([]))
        return [run for run in (waiting.chosen, *waiting.unsaved) if run is not None]

    def _note_win(self) -> None:
        assert self._pane.session is not None
        self._runs[self._workspace.document].note_win(self._pane.session.recording)

    def _update_actions(self) -> None:
        recording, is_prefab = self._pane.recording, self._workspace.document.settings.prefab
        has_won = recording is not None and recording.outcome.status == "won"
        self._actions["run.choose"].setEnabled(has_won and self._pane.has_new_run and not is_prefab)

    def _choose(self) -> None:
        document, recording = self._workspace.document, self._pane.recording
        assert recording is not None
        run, revision = recording.run(), document.revision
        with reporting(self._workspace, "This run cannot be the winning run."):
            if not run_with_progress("Playing the run again", lambda: wins(revision.level, run)):
                reason = recording.replay_mismatch or "the level has changed"
                raise LevelError(f"It does not win the level as it is, from the start, since {reason}.")
            self._runs[document].choose(run)
            self._say("this is now the winning run")
            self._try_again()

    def _note_save(self) -> None:
        """Let every level's former runs be written again, since the saved file may be a prefab of any of them."""
        self._due = {document: runs.unsaved for document, runs in self._runs.items()}
        self._try_again()

    def _try_again(self) -> None:
        """Look soon, also at the levels whose run could not be written, since a folder may be writable by now."""
        self._verdicts = {path: verdict for path, verdict in self._verdicts.items() if verdict.run is None}
        self._soon.start()

    def _unjudged(self) -> dict[Path, _Wins]:
        """Return the wins of each level that has had no verdict since they or its saved files changed."""
        opened = {document.path: self._waiting_in(document) for document in self._runs}
        saved_files, found = self._workspace.project.view(()), {}
        for path, waiting in (*self._of_closed_levels.items(), *opened.items()):
            if path is None or waiting == _Wins([]) or is_bundled(path):
                continue
            verdict = self._verdicts.get(path)
            if verdict is None or verdict.wins != waiting or saved_files.has_changed_since(verdict.seen):
                found[path] = waiting
        return found

    def look(self) -> None:
        """Judge the next level that may have a run to write."""
        if self._analysis.task is None and (found := next(iter(self._unjudged().items()), None)):
            saved_files = self._workspace.project.view(())
            self._analysis.start(lambda: (found[0], _judge(*found, saved_files)))

    def _give_up(self) -> None:
        """Leave the waiting runs unwritten until the next win or save, since the designer has cancelled the check."""
        for path, waiting in self._unjudged().items():
            self._verdicts[path] = _Verdict(waiting, {path: stamp_of(path)})

    def finish(self) -> None:
        """Write at once whatever can be written, since the editor is closing."""
        self._analysis.stop()
        with suppress(Cancelled):
            for path, waiting in self._unjudged().items():
                judge = partial(_judge, path, waiting, self._workspace.project.view(()))
                self._act_on(path, run_with_progress("Checking the winning run", judge))

    def _conclude(self, result: tuple[Path, _Verdict]) -> None:
        self._act_on(*result)
        self.look()

    def _act_on(self, path: Path, verdict: _Verdict) -> None:
        self._verdicts[path], runs, fault = verdict, self._runs_at(path), ""
        if self._workspace.project.view(()).has_changed_since(verdict.seen):
            return
        if verdict.run is not None:
            try:
                self._write(path, verdict.run, verdict)
            except LevelError as error:
                fault = str(error)
                if runs is None or fault != runs.fault:
                    self._say(f"the winning run is not saved: {fault}")
        if runs:
            runs.note_fault(fault)
        if not fault and (tab := self._workspace.tab_of(path)):
            self._due.pop(tab.document, None)

    def _write(self, path: Path, run: Run, verdict: _Verdict) -> None:
        """Write the run. Raises LevelError. An unreadable file may be a later release's run, and is never lost."""
        file = run_path_for(path)
        if verdict.owner:
            raise LevelError(f"{file.name} belongs to {verdict.owner.name}; save this level under another name")
        if verdict.is_file_unreadable and run is not verdict.wins.chosen:
            keys = key_name(COMMANDS["run.choose"].keys[0])
            raise LevelError(f"{file.name} cannot be read; {keys} after a win replaces it, and keeps a backup")

        def work() -> Path | None:
            with naming(file.name):
                return write_with_backup(file, encode_run(run), lambda _: verdict.is_file_unreadable)

        backup = run_with_progress(f"Saving {file.name}", work, writes=True)
        self._of_closed_levels.pop(path, None)
        for tab in self._workspace.tabs:
            if tab.document.path == path:
                tab.part(StoredRun).note_written(run)
        self._say(f"saved the winning run as {file.name}" + (f"; the earlier file is {backup.name}" if backup else ""))
        self.written.emit()
