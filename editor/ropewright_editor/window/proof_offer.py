"""After a win, the offer to keep the run beside the level, where it proves it."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from ropewright import Input, LevelError, load_run, save_run
from ropewright._editor_api import LevelRevision, examine_level, require_replaceable, run_path_for, wins
from ropewright_editor.background import Analysis
from ropewright_editor.document.document import Document
from ropewright_editor.look.notices import Notice
from ropewright_editor.look.widgets import ask, report
from ropewright_editor.playtest.pane import PlayPane
from ropewright_editor.progress import run_with_progress
from ropewright_editor.window.actions import Actions
from ropewright_editor.window.file_commands import FileCommands
from ropewright_editor.window.level_tab import LevelTab
from ropewright_editor.window.workspace import Workspace

Candidate = list[Input] | Path  # a run, or its file
_MOST_CANDIDATES = 3


class _Finding(NamedTuple):
    is_proved: bool = False  # by the run that is kept already
    run: list[Input] | None = None  # the first of the candidates that wins
    replaces: str = ""  # what is wrong with the kept run, if there is one


def _judge(revision: LevelRevision, source: Path | None, candidates: list[Candidate]) -> _Finding:
    """Only a replay can tell, since an attempt may have had live edits or help, and the level may have changed."""
    level = revision.level
    kept = examine_level(source, level) if source else None
    if kept and kept.status == "proved":
        return _Finding(is_proved=True)
    for candidate in candidates:
        with suppress(LevelError):
            if wins(level, run := load_run(candidate) if isinstance(candidate, Path) else candidate):
                return _Finding(False, run, kept.reason if kept and run_path_for(kept.path).exists() else "")
    return _Finding()


class ProofOffer(QObject):
    """For one level. It stands for as long as the run wins, through edits and their undoing."""

    changed = Signal()
    said = Signal(str)

    def __init__(self, document: Document, bar: Notice, files: FileCommands) -> None:
        super().__init__(document)
        self._document, self._bar, self._files = document, bar, files
        self._candidates: list[Candidate] = []
        self._finding, self._doubt = _Finding(), ""
        self._analysis = Analysis("Playing the winning run again", self)
        self._analysis.finished.connect(self._conclude)
        self._analysis.cancelled.connect(self._withdraw)
        bar.dismissed.connect(self._withdraw)
        document.changed.connect(self._reconsider)
        document.file_state_changed.connect(self._reconsider)

    @property
    def stands(self) -> bool:
        return self._finding.run is not None

    @property
    def is_pending(self) -> bool:
        return self.stands or self._analysis.task is not None

    def consider(self, candidate: Candidate, doubt: str = "") -> None:
        """`doubt` is said if it turns out not to win."""
        self._candidates, self._doubt = [candidate, *self._candidates][:_MOST_CANDIDATES], doubt
        self._reconsider()

    def _reconsider(self) -> None:
        if candidates := self._candidates:
            revision, source = self._document.revision, self._document.source
            self._analysis.start(lambda: _judge(revision, source, candidates))

    def _withdraw(self) -> None:
        self._analysis.stop()
        self._candidates, self._doubt = [], ""
        self._conclude(_Finding())

    def _conclude(self, finding: _Finding) -> None:
        document, doubt, self._doubt = self._document, self._doubt, ""
        self._finding = finding if document.path else finding._replace(replaces="")
        if finding.is_proved:
            self._candidates = []
        if finding.run is None:
            self._bar.hide()
            if doubt and document.path and not finding.is_proved:
                self.said.emit(f"this win does not prove the level, since {doubt}")
        else:
            self._candidates = [finding.run]
            self._show()
        self.changed.emit()

    def _show(self) -> None:
        document, replaces = self._document, self._finding.replaces
        if replaces:
            text, verb = f"This win would prove the level again: {replaces}.", "Replace Run"
        else:
            where = f"as {run_path_for(document.path).name}" if document.path else "beside the level"
            text, verb = f"The winning run proves the level, if it is kept {where}.", "Keep Run"
        self._bar.say(text, {verb if document.path and not document.is_modified else f"Save and {verb}": self.keep})

    def keep(self) -> None:
        """The level is saved first, so that the two files agree."""
        document, (_, run, replaces) = self._document, self._finding
        if run is None:
            return
        warned_of = document.path if replaces else None
        is_saved = (document.path and not document.is_modified) or self._files.save(document)
        if is_saved and (path := document.path):
            target = run_path_for(path)
            is_free = path == warned_of or not target.exists()
            if is_free or ask(self._bar, f"{target.name} exists.", "Replace it?", "Replace"):
                self._write(run, target)
        self._reconsider()  # which brings the offer back, if it still stands

    def _write(self, run: list[Input], target: Path) -> None:
        revision = self._document.revision

        def work() -> None:
            if not wins(revision.level, run):
                raise LevelError("The level has changed, and the run no longer wins.")
            require_replaceable(target, "run")
            save_run(run, target)

        try:
            run_with_progress(f"Saving {target.name}", work, writes=True)
        except LevelError as error:
            report(self._bar, "The run was not kept.", error)
        else:
            self._withdraw()
            self.said.emit(f"saved {target}")


class ProofOffers(QObject):
    """Hands each win in the pane to its level's offer. The solver's run is played there too."""

    changed = Signal()
    said = Signal(str)

    def __init__(self, workspace: Workspace, actions: Actions, files: FileCommands, pane: PlayPane) -> None:
        super().__init__(workspace)
        self._workspace, self._action, self._files, self._pane = workspace, actions["run.keep"], files, pane
        actions.on("run.keep", lambda: self.of(workspace.document).keep())
        workspace.tab_added.connect(self._watch)
        workspace.tab_changed.connect(self._update_action)
        pane.won.connect(self._consider_win)
        files.saved_anew.connect(self._consider_earlier_run)
        self.changed.connect(self._update_action)

    def of(self, document: Document) -> ProofOffer:
        offer = document.findChild(ProofOffer)
        assert offer is not None
        return offer

    def _watch(self, tab: LevelTab) -> None:
        offer = ProofOffer(tab.document, tab.proof_bar, self._files)
        offer.changed.connect(self.changed)
        offer.said.connect(self.said)

    def _update_action(self) -> None:
        self._action.setEnabled(self.of(self._workspace.document).stands)

    def _consider_win(self) -> None:
        assert self._pane.session is not None
        recording = self._pane.session.recording
        self.of(self._workspace.document).consider(recording.run(), recording.replay_mismatch or "")

    def _consider_earlier_run(self, document: Document, earlier: Path | None) -> None:
        """Save As leaves the run beside the earlier file."""
        if earlier and run_path_for(earlier).is_file():
            self.of(document).consider(run_path_for(earlier))
