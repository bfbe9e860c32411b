"""The offer, after a win, to keep the run beside the level as its proof."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from ropewright import Input, LevelError, load_run, save_run
from ropewright._api.files import require_replaceable
from ropewright._api.levels import LevelRevision
from ropewright._api.projects import examine_level, run_path_for, wins
from ropewright_editor.background import Analysis
from ropewright_editor.bundled import is_bundled
from ropewright_editor.document.document import Document
from ropewright_editor.files.commands import FileCommands
from ropewright_editor.look.notices import Notice
from ropewright_editor.look.widgets import ask, counted, report, reporting
from ropewright_editor.playtest.pane import PlayPane
from ropewright_editor.progress import Cancelled, run_with_progress
from ropewright_editor.workspace.feature import Feature, Services
from ropewright_editor.workspace.level_tab import LevelTab
from ropewright_editor.workspace.workspace import Workspace

Candidate = list[Input] | Path  # a run, or its file
_MOST_CANDIDATES = 3


class _Finding(NamedTuple):
    is_proved: bool = False  # by the run that is kept already
    run: list[Input] | None = None  # the first of the candidates that wins
    replaces: str = ""  # what is wrong with the kept run, if there is one


def _judge(revision: LevelRevision, source: Path | None, candidates: list[Candidate]) -> _Finding:
    """Find whether the level is proved, or a candidate wins. Each is replayed, since it may have had edits or help."""
    level = revision.level
    kept = examine_level(source, level) if source else None
    if kept and kept.status == "proved":
        return _Finding(is_proved=True)
    for candidate in candidates:
        with suppress(LevelError):
            if wins(level, run := load_run(candidate) if isinstance(candidate, Path) else candidate):
                return _Finding(False, run, kept.reason if kept and run_path_for(kept.path).exists() else "")
    return _Finding()


def _write_run(run: list[Input], level_path: Path, workspace: Workspace) -> bool:
    """Keep a run that wins the saved files, unless the kept one still does. Returns whether it was written.

    Raises LevelError. Unsaved edits do not count here, since they may yet be discarded.
    """
    target, saved_files = run_path_for(level_path), workspace.project.view(())

    def work() -> bool:
        level = saved_files.level(level_path)
        if examine_level(level_path, level).status == "proved":
            return False
        if not wins(level, run):
            raise LevelError(f"{level_path.name} has changed, and the run no longer wins")
        require_replaceable(target, "run")
        save_run(run, target)
        return True

    return run_with_progress(f"Saving {target.name}", work, writes=True)


def _save_prefabs_of(levels: Iterable[Path], workspace: Workspace, files: FileCommands) -> bool:
    """Offer to save the prefabs of these levels that have edits. Returns whether all are saved now."""
    edited, view, levels = [each for each in workspace.documents if each.has_edits], workspace.view(), list(levels)
    if edited:
        prefabs = run_with_progress("Reading the prefabs", lambda: set().union(*map(view.prefabs_of, levels)))
        edited = [document for document in edited if document.source in prefabs]
    if not edited:
        return True
    headline = f"Save the changes to {', '.join(document.title for document in edited)}?"
    details = "A run must win the saved files, and these prefabs have changes that are not saved."
    return bool(ask(workspace, headline, details, "Save")) and all(map(files.save, edited))


class ProofOffer(QObject):
    """The offer to keep one level's run. It stands for as long as the run wins, through edits and their undoing."""

    changed = Signal()

    def __init__(self, document: Document, bar: Notice, workspace: Workspace, files: FileCommands) -> None:
        super().__init__(document)
        self._document, self._bar, self._workspace, self._files = document, bar, workspace, files
        self._candidates: list[Candidate] = []
        self._finding, self._doubt = _Finding(), ""
        self._analysis = Analysis("Playing the winning run again", self)
        self._analysis.finished.connect(self._conclude)
        self._analysis.cancelled.connect(self._withdraw)
        bar.dismissed.connect(self._withdraw)
        document.changed.connect(self.reconsider)
        document.assets_changed.connect(self.reconsider)
        document.file_state_changed.connect(self.reconsider)

    @property
    def run(self) -> list[Input] | None:
        return self._finding.run

    @property
    def is_pending(self) -> bool:
        return self.run is not None or self._analysis.task is not None

    def consider(self, candidate: Candidate, doubt: str = "") -> None:
        """Offer this run if it wins. `doubt` is said if it turns out not to."""
        if self._document.settings.prefab:  # it is only being tried out
            return
        self._candidates, self._doubt = [candidate, *self._candidates][:_MOST_CANDIDATES], doubt
        self.reconsider()

    def reconsider(self) -> None:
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
                self._workspace.said.emit(f"this win does not prove the level, since {doubt}")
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
        """Save the run beside the level. The level and its prefabs are saved first, so that the files agree with it."""
        document, (_, run, replaces) = self._document, self._finding
        if run is None:
            return
        warned_of = document.path if replaces else None
        if self._save_level() and (path := document.path):
            target = run_path_for(path)
            is_free = path == warned_of or not target.exists()
            if is_free or ask(self._bar, f"{target.name} exists.", "Replace it?", "Replace"):
                self._write(run, path)
        self.reconsider()  # which brings the offer back, if it still stands

    def _save_level(self) -> bool:
        document, files = self._document, self._files
        if document.path is None and not files.save(document):  # First, since this gives its drafts their files.
            return False
        assert document.stored is not None
        if not _save_prefabs_of([document.stored.path], self._workspace, files):
            return False
        return not (document.is_modified or document.stored.has_changed(run_with_progress)) or files.save(document)

    def _write(self, run: list[Input], path: Path) -> None:
        with reporting(self._bar, "The run was not kept."):
            is_written = _write_run(run, path, self._workspace)
            self._withdraw()
            self._workspace.said.emit(
                f"saved {run_path_for(path)}" if is_written else "the run that is kept already still wins"
            )


class ProofOffers(Feature):
    """Hands each win in the pane to its level's offer. The solver's run is played there too."""

    changed = Signal()

    def __init__(self, services: Services, files: FileCommands, pane: PlayPane) -> None:
        super().__init__(services)
        self._files, self._pane = files, pane
        self._actions.on("run.keep", lambda: self.of(self._workspace.document).keep())
        pane.won.connect(self._consider_win)
        files.came_with_run.connect(lambda document, run: self.of(document).consider(run))
        files.saved_anew.connect(self._consider_earlier_run)
        self.changed.connect(self._update_actions)

    def of(self, document: Document) -> ProofOffer:
        offer = document.findChild(ProofOffer)
        assert offer is not None
        return offer

    def offer_all(self, runs: Mapping[Path, list[Input]]) -> tuple[str, dict[str, Callable[[], object]]]:
        """Return a sentence and a button that keep these runs beside their levels. Both are empty if none can be kept.

        A level that is only open as a copy has nowhere to keep one yet, so its own tab makes the offer.
        """
        unsaved = {document.source: document for document in self._workspace.documents if document.has_edits}
        kept = {}
        for path, run in runs.items():
            if path in unsaved and unsaved[path].path is None:
                if (offer := self.of(unsaved[path])).run != run:
                    offer.consider(run)
            elif not is_bundled(path):
                kept[path] = run
        if not kept:
            return "", {}
        stale = sum(run_path_for(path).exists() for path in kept)
        noun = "Runs" if len(kept) > 1 else "Run"
        text = f"Keeping the {noun.lower()} would prove {counted(len(kept), 'level')}"
        text += f", and replace {counted(stale, 'older run')}." if stale else "."
        return text, {"Save and " * bool(kept.keys() & unsaved.keys()) + f"Keep {noun}": partial(self._keep_all, kept)}

    def _keep_all(self, runs: Mapping[Path, list[Input]]) -> None:
        if not _save_prefabs_of(runs, self._workspace, self._files):
            return
        faults, count = [], 0
        for path, run in runs.items():
            unsaved = [each for each in self._workspace.documents if each.path == path and each.has_edits]
            try:
                if all(map(self._files.save, unsaved)):
                    count += _write_run(run, path, self._workspace)
            except Cancelled:
                break
            except LevelError as error:
                faults.append(str(error))
        for tab in self._workspace.tabs:
            self.of(tab.document).reconsider()
        self.changed.emit()
        self._say(f"kept {counted(count, 'run')}")
        if faults:
            report(self._workspace, f"{counted(len(faults), 'run')} could not be kept.", "\n".join(faults))

    def _watch_tab(self, tab: LevelTab) -> None:
        offer = ProofOffer(tab.document, tab.proof_bar, self._workspace, self._files)
        offer.changed.connect(self.changed)

    def _update_actions(self) -> None:
        self._actions["run.keep"].setEnabled(self.of(self._workspace.document).run is not None)

    def _consider_win(self) -> None:
        assert self._pane.session is not None
        recording = self._pane.session.recording
        self.of(self._workspace.document).consider(recording.run(), recording.replay_mismatch or "")

    def _consider_earlier_run(self, document: Document, earlier: Path | None) -> None:
        """Save As leaves the run beside the earlier file."""
        if earlier and run_path_for(earlier).is_file():
            self.of(document).consider(run_path_for(earlier))
