"""New, open, save, export and close."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from msgspec.structs import asdict
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFileDialog

from ropewright import LevelError
from ropewright._api.attempts import ATTEMPTS_ENDING, is_attempts_file
from ropewright._api.exchange import PAGE_ENDINGS, is_page
from ropewright._api.files import (
    LEVEL_ENDING,
    Copier,
    Homes,
    Moves,
    Side,
    move_reserved_keys,
    namesakes,
    real,
    with_kinds_of,
)
from ropewright._api.projects import PROJECT_ENDING, is_project_file
from ropewright_editor.assets.keeper import holds
from ropewright_editor.bundled import is_bundled
from ropewright_editor.document import disk
from ropewright_editor.document.document import Document
from ropewright_editor.document.drafts import is_draft
from ropewright_editor.document.view_state import ViewState
from ropewright_editor.fields.editors import finish_typing
from ropewright_editor.files.names import stem_for, stem_of
from ropewright_editor.files.templates import Template
from ropewright_editor.look.widgets import ask, counted, report, sentence
from ropewright_editor.progress import Cancelled, let_window_paint, run_with_progress
from ropewright_editor.workspace.feature import Feature, Services
from ropewright_editor.workspace.level_tab import LevelTab

_GAME, RUN = ".game.json", ".run.json"
_SAVE_AS, _OVERWRITE = "Save As…", "Overwrite"
_KINDS = {LEVEL_ENDING: "levels", PROJECT_ENDING: "projects", RUN: "runs", ATTEMPTS_ENDING: "attempts"}
_KINDS |= dict.fromkeys(PAGE_ENDINGS, "web games")


def filter_for(*endings: str) -> str:
    # A browser numbers a second download: "game.attempts (1).json".
    patterns = " ".join(f"*{ending}" for ending in endings).replace(".attempts", ".attempts*")
    *others, last = dict.fromkeys(_KINDS[ending] for ending in endings)
    return f"Ropewright {', '.join(others)}{' and ' * bool(others)}{last} ({patterns})"


def reading_remarks(loaded: disk.Loaded) -> str:
    """Say how a save would differ from the file that was read."""
    remarks, notes = [], loaded.notes
    if notes:
        more = f", and {len(notes) - 1:,} more such changes" if notes[1:] else ""
        remarks.append(sentence(f"on reading, {notes[0].message}{more}"))
    if loaded.has_comments:
        remarks.append("Saving drops this file's comments, and first keeps the file as a backup beside it.")
    return " ".join(remarks)


class FileCommands(Feature):
    saved = Signal(Document)
    renamed = Signal(Document, Path)  # its file had this earlier name; after Save As, `saved` follows
    saved_anew = Signal(Document, object)  # for the first time or under another name, with its earlier source or None
    copied = Signal(object)  # where the files went that a saved level took along
    rewritten = Signal(object)  # These files now name others, which were renamed or located.
    came_with_run = Signal(Document, object)  # a new level, and a run that wins it
    project_chosen = Signal(Path)
    page_chosen = Signal(Path)  # a web game, which is imported as a project
    attempts_chosen = Signal(Path)
    closing_last = Signal()  # The only tab is about to close, and another must take its place.

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._actions.on("file.open", self._choose_and_open)
        self._actions.on("file.save", lambda: self.save(self._workspace.document))
        self._actions.on("file.save_as", lambda: self.save_as(self._workspace.document))
        self._actions.on("file.close", lambda: self.close(self._workspace.tab))
        self._workspace.close_requested.connect(self.close)
        self._actions.on("file.next", lambda: self._workspace.cycle(1))
        self._actions.on("file.previous", lambda: self._workspace.cycle(-1))
        self._recent = self._actions.submenus["Recent"]
        self._recent.aboutToShow.connect(self._list_recent)

    def _watch_tab(self, tab: LevelTab) -> None:
        """Restore a new tab's view state before anything can overwrite it, and remember its changes."""
        document = tab.document
        if document.path and document.view_state == ViewState():
            document.set_view_state(**asdict(self._preferences.view_state_of(document.path)))
        document.view_state_changed.connect(self._remember_view_states)

    def _remember_view_states(self) -> None:
        for tab in self._workspace.tabs:
            if tab.document.path:
                self._preferences.note_view_state(tab.document.path, tab.document.view_state)

    def start_from(self, template: Template) -> None:
        document = self._workspace.add(Document(template.level)).document
        if template.run:
            self.came_with_run.emit(document, list(template.run))

    def _choose_and_open(self) -> None:
        for path in self.choose_sources("Open", LEVEL_ENDING, PROJECT_ENDING, *PAGE_ENDINGS):
            self.open(path)

    def choose_sources(self, title: str, *endings: str) -> list[Path]:
        filters = f"{filter_for(*endings)};;All files (*)"
        return [*map(Path, QFileDialog.getOpenFileNames(self._workspace, title, str(self.folder()), filters)[0])]

    def open(self, path: Path) -> bool:
        """Open a level, a project, a web game or a player's attempts, and return whether a level was opened."""
        if is_page(path):
            self.page_chosen.emit(path)
            return False
        path = path.resolve()
        for tab in self._workspace.tabs:
            if tab.document.path == path:
                self._workspace.setCurrentWidget(tab)
                return True
        try:
            if run_with_progress(f"Reading {path.name}", lambda: is_project_file(path)):
                self.project_chosen.emit(path)
                return False
            if run_with_progress(f"Reading {path.name}", lambda: is_attempts_file(path)):
                let_window_paint()  # Many such files come at once, and each alone is too quick to let it.
                self.attempts_chosen.emit(path)
                return False
            tab = self._load(path)
        except LevelError as error:
            self.report_unopened(path, error)
            return False
        if tab.document.path:
            self._preferences.note_file(path)
        return True

    def report_unopened(self, path: Path, error: LevelError) -> None:
        if disk.is_missing(path):
            self._preferences.forget_file(path)
        report(self._workspace, f"{path.name} could not be opened.", error)

    def _load(self, path: Path) -> LevelTab:
        """Open a level in a new tab. A bundled one opens as a copy, so that saving never changes the installation."""
        is_copy, loaded = is_bundled(path) or path.name.lower().endswith(_GAME), disk.read(path, run_with_progress)
        stored, original = (None, path) if is_copy else (loaded.stored, None)
        tab = self._workspace.add(Document(loaded.level, stored, original, wait=run_with_progress))
        if remarks := reading_remarks(loaded):
            tab.remark.say(remarks, {})
        return tab

    def visit(self, path: Path) -> LevelTab:
        """Show a level of the project, which stands for it among the recent files. Raises LevelError."""
        tab = self._workspace.tab_of(path) or self._load(path)
        self._workspace.setCurrentWidget(tab)
        return tab

    def show_for_editing(self, path: Path) -> None:
        """Visit a level and give it the keyboard, or report why it cannot be opened."""
        try:
            self.visit(path).setFocus()
        except LevelError as error:
            self.report_unopened(path, error)

    def follow_move(self, old: Path, new: Path, moves: Moves) -> None:
        """Follow the renaming of a level's file with its tab, and with what is remembered of it. `moves` went along."""
        self._preferences.move_file(old, new)
        if (tab := self._workspace.tab_of(old)) and (stored := tab.document.stored):
            tab.document.move_to(stored._replace(path=new), moves)
            self.renamed.emit(tab.document, old)

    def save(self, document: Document) -> bool:
        answer: str | None = _OVERWRITE if document.stored else _SAVE_AS
        try:
            has_changed = document.stored and document.stored.has_changed(run_with_progress)
        except Cancelled:
            return False
        if has_changed:
            headline = f"{document.title} was changed by another program."
            answer = ask(self._workspace, headline, "Overwriting it would lose those changes.", _SAVE_AS, _OVERWRITE)
        if answer == _OVERWRITE and document.path:
            return self._write(document, document.path)
        return answer == _SAVE_AS and self.save_as(document)

    def edit_and_save(self, document: Document, edit: Callable[[], object]) -> None:
        """Make an edit that is meant for the level's file. It is saved at once, unless other work is unsaved."""
        was_saved = document.path is not None and not document.is_modified
        edit()
        if was_saved and document.is_modified:
            self.save(document)

    def save_as(self, document: Document) -> bool:
        path = self.choose_target(document, "Save Level As", LEVEL_ENDING)
        if path and any(tab.document.path == path and tab.document is not document for tab in self._workspace.tabs):
            report(self._workspace, f"{path.name} is open in another tab.", "Close it first, or choose another name.")
            return False
        if path and path != document.path and holds(document, path):
            report(self._workspace, f"{path.name} is a prefab in this level.", "Choose another name.")
            return False
        if path and not path.exists() and (twins := namesakes(path)):
            details = "Windows and macOS would take the two for one file. Choose another name."
            report(self._workspace, f"{twins[0].name} is in that folder.", details)
            return False
        return path is not None and self._write(document, path)

    def _move_reserved_keys(self, document: Document) -> list[str]:
        """Move reserved keys into the properties as an undo step, so that the open level stays the same as its file."""
        revision = document.revision
        level, notices = run_with_progress("Saving", lambda: move_reserved_keys(revision.level))
        if notices:
            document.replace_all("Move Keys to Properties", level)
            self._workspace.tab.remark.say(" ".join(map(sentence, notices)), {})
        return notices

    def _prepare_for(self, document: Document, path: Path) -> Side:
        """Return the game that the level is saved into. If that has other kinds, its entities first adapt to them."""
        source, revision = Side(Homes(()), document.assets.kinds), document.revision
        target = self._workspace.keeper.side_for_saving(document, path)
        level = run_with_progress("Saving", lambda: with_kinds_of(revision.level, source, target))
        if level is not revision.level:
            document.replace_all("Keep the Entities' Values", level)
        return target

    def _write(self, document: Document, path: Path) -> bool:
        # The edits of a prefab that has no file of its own stay in its tab, which goes over to the copy.
        view = self._workspace.project.view(each for each in self._workspace.documents if each.has_own_file)
        try:
            notices = self._move_reserved_keys(document)
            target = self._prepare_for(document, path)
            copier = Copier(view, target, keeps_layout=True, known=self._workspace.keeper.originals_in(target))
            write = partial(disk.write, document.revision, path, copier)
            stored, backup, moves, copies, paths = run_with_progress(f"Saving {path.name}", write, writes=True)
        except LevelError as error:
            report(self._workspace, "The level could not be saved. Your work is still open.", error)
            return False
        earlier, source = document.path, document.source
        document.mark_saved(stored, moves, paths)
        self._follow_copies(moves)
        self._remember_view_states()
        if not is_draft(path):
            self._preferences.note_file(path)
        copied = f", with {counted(copies, 'file')} that it names" if copies else ""
        self._say("; ".join([f"saved {path}{copied}", *notices]))  # the tab may be about to close
        if backup:
            remarks = [*map(sentence, notices), f"The file's comments were not saved. They are in {backup.name}."]
            self._workspace.tab.remark.say(" ".join(remarks), {})
        if earlier and earlier != path:
            self.renamed.emit(document, earlier)
        if earlier != path:
            self.saved_anew.emit(document, source)
        self.saved.emit(document)
        return True

    def _follow_copies(self, moves: Moves) -> None:
        """Point the tab of a draft or a bundled prefab at its new copy, and likewise every level that holds a draft."""
        drafts = {old: new for old, new in moves.items() if is_draft(old)}
        for document in self._workspace.documents:
            if document.has_own_file or not self.switch_to_copy(document, moves):
                document.follow_moves(drafts)
        self.copied.emit(moves)

    def switch_to_copy(self, document: Document, moves: Moves, *, holds_edits: bool = False) -> bool:
        """Make the level that of its file's copy, if the file is among `moves`, and return whether that was done.

        Its edits stay unsaved, unless the copy `holds_edits` already.
        """
        if (source := document.source) is None or source not in moves:
            return False
        if self._workspace.tab_of(copy := real(moves[source])):
            return False
        document.move_to(disk.Stored(copy, disk.digest_on_disk(copy)), moves)
        if holds_edits or not document.has_edits:
            with suppress(LevelError):  # The copy may differ from the tab, as when its entities met other kinds.
                loaded = disk.read(copy, run_with_progress)
                document.replace_all("Copy into the Game", loaded.level)
                document.mark_saved(loaded.stored)
        return True

    def choose_target(self, document: Document, title: str, ending: str, suffix: str = "") -> Path | None:
        proposal = f"{self.proposed_stem(document)}{suffix}{ending}"
        name = QFileDialog.getSaveFileName(self._workspace, title, proposal, filter_for(ending))[0]
        return self.with_ending(name, ending)

    def proposed_stem(self, document: Document) -> Path:
        stem = stem_of(document.path.name) if document.path else stem_for(document.title)
        folder = document.path.parent if document.path and document.has_own_file else self.folder()
        return folder / (stem or "level")

    def with_ending(self, name: str, ending: str) -> Path | None:
        """Return the file that a save dialog's answer stands for, or None if the designer backs out."""
        if not name:
            return None
        typed = Path(name)
        path = typed if name.lower().endswith(ending) else typed.with_name(stem_of(typed.name) + ending)
        # The dialog only asked about the name as it was typed.
        if (
            path != typed
            and path.exists()
            and not ask(self._workspace, f"{path.name} exists.", "Replace it?", "Replace")
        ):
            return None
        return path.resolve()

    def folder(self) -> Path:
        return self._preferences.usual_folder()

    def may_close(self, tab: LevelTab) -> bool:
        """Offer to save unsaved work. False if the designer wants to keep the level open."""
        finish_typing()
        tab.toolbox.finish_gesture()
        if not tab.document.is_modified:
            return True
        self._workspace.setCurrentWidget(tab)
        question = f"Save the changes to {self._workspace.label_of(tab)}?"
        answer = ask(self._workspace, question, "They are lost if you do not.", "Save", "Discard")
        return answer == "Discard" or (answer == "Save" and self.save(tab.document))

    def close(self, tab: LevelTab) -> None:
        if self.may_close(tab):
            if self._workspace.count() == 1:
                self.closing_last.emit()
            self._workspace.discard(tab)

    def _list_recent(self) -> None:
        self._recent.clear()
        for path in self._preferences.recent_files:
            action = self._recent.addAction(f"{path.name}  –  {path.parent}".replace("&", "&&"))
            action.triggered.connect(lambda _=False, path=path: self.open(path))
        if self._recent.isEmpty():
            self._recent.addAction("No recent files").setEnabled(False)
