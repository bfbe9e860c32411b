"""The one writer of the open project. Each change is saved at once, so a project never holds unsaved work."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, Signal

from ropewright import LevelError
from ropewright._api.files import GameView, all_or_nothing, real, stamp_of, write_over_comments
from ropewright._api.levels import with_files_renamed
from ropewright._api.projects import PROJECT_ENDING, Project, encode_project, level_paths, load_project
from ropewright_editor.background import poll_files
from ropewright_editor.bundled import is_bundled
from ropewright_editor.document import disk
from ropewright_editor.document.document import Document
from ropewright_editor.document.moments import next_moment
from ropewright_editor.document.paths import Rename
from ropewright_editor.document.transforms import altered
from ropewright_editor.progress import run_with_progress
from ropewright_editor.project.design.former_names import restored
from ropewright_editor.project.design.renamed_choices import Kinds, Words, following_choices, reversed_renames

_NOUNS = {"levels": "levels", "title": "title", "author": "author", "style": "look", "kinds": "kinds"}  # by field


class Step(NamedTuple):
    """A change to the project that can be undone, or done again."""

    text: str
    fields: dict[str, Any]  # those that it alters, with their other values
    moment: int  # when it was last done or undone
    renames: Words = {}  # of the choices of the kinds  # noqa: RUF012


def _describe(fields: Sequence[str], old: Project, new: Project) -> str:
    """Return the name of a change to these fields, for the Edit menu."""
    if list(fields) != ["levels"]:
        return "Change project" if fields[1:] else f"Change {_NOUNS[fields[0]]}"
    if growth := len(new.levels) - len(old.levels):
        return f"{'Add' if growth > 0 else 'Remove'} {'level' if abs(growth) == 1 else 'levels'}"
    return "Move level" if sorted(old.levels) == sorted(new.levels) else "Use another file"


class OpenProject(QObject):
    """The open project, with its undo history. While none is open, it has no path and no levels."""

    changed = Signal()
    settled = Signal(bool)  # An opening, an edit or an undo is complete. It tells whether that rewrote levels.
    history_changed = Signal()
    vanished = Signal(Path)  # its file has been deleted or moved
    backed_up = Signal(Path)  # the file had comments, which are now only in this copy

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.path: Path | None = None
        self.project = Project()  # as it is shown, which during a preview is not as it is saved
        self.saved = self.project
        self.levels: list[Path] = []  # resolved, as a document's path is
        self.fault = ""  # why the file cannot be read any more
        self._stamp: object = None
        self.undoable: list[Step] = []  # the latest last
        self.redoable: list[Step] = []
        # Replaces words in the saved levels as the kinds change, and returns what then does so in the open ones.
        self.replace_words: Callable[[Kinds, Kinds, Words, ExitStack], Callable[[], None]]
        poll_files(self, self.look)

    @property
    def stem(self) -> str:
        return self.path.name.removesuffix(PROJECT_ENDING) if self.path else ""

    @property
    def title(self) -> str:
        return self.project.title or self.stem

    @property
    def is_read_only(self) -> bool:
        return self.path is not None and is_bundled(self.path)

    def view(self, documents: Iterable[Document], *, is_previewed: bool = False) -> GameView:
        """Return the game's files as they are now: this project, any of these levels with edits, and the disk."""
        projects = {self.path: self.project if is_previewed else self.saved} if self.path else {}
        return GameView(projects, {each.source: each.revision for each in documents if each.source and each.has_edits})

    def _show(self, path: Path | None, project: Project, fault: str = "") -> None:
        self.path, self.project, self.saved, self.fault = path, project, project, fault
        self.levels = [real(file) for file in level_paths(project, path)] if path else []
        self.changed.emit()

    def open(self, path: Path) -> None:
        """Open a project. Raises LevelError, and then the earlier one stays open."""
        self._stamp, project = stamp_of(path), load_project(path)
        if path != self.path or self._altered_in(project):
            self.forget_history()
        self._show(path, project)
        self.settled.emit(False)

    def close(self) -> None:
        self.forget_history()
        self._show(None, Project())
        self.settled.emit(False)

    def look(self) -> None:
        """Follow what another program has done to the file."""
        if self.path and (stamp := stamp_of(self.path)) != self._stamp:
            try:
                self.open(self.path)
            except LevelError as error:
                self._stamp = stamp
                self._show(self.path, self.saved, str(error).removeprefix(f"{self.path}: "))
                if stamp is None:
                    self.vanished.emit(self.path)

    def require_editable(self) -> Path:
        """Return the project's file. Raises LevelError if it cannot be written without losing others' changes."""
        shown = self.saved
        self.look()
        assert self.path is not None
        if self.is_read_only:
            raise LevelError("the example project cannot be changed; save a copy of it first")
        if disk.is_missing(self.path.parent):
            raise LevelError(f"the folder {self.path.parent} is gone; if it was moved, open the project there")
        if self.fault and self.path.exists():
            raise LevelError(f"{self.path}: {self.fault}")
        if self.saved != shown:
            raise LevelError("another program has just changed the project; look at it, and try again")
        return self.path

    def preview(self, **fields: Any) -> None:
        """Show the project with these values, and save nothing. Without any, show it as it is saved."""
        if (project := altered(self.saved, **fields)) != self.project:
            self.project = project
            self.changed.emit()

    def edit(self, renames: Words | None = None, /, **fields: Any) -> None:
        """Set these fields and save. Raises LevelError, and then changes nothing. `renames` is of choices."""
        path, project = self.require_editable(), altered(self.saved, **fields)
        if former := self._altered_in(project) | ({"kinds": self.saved.kinds} if renames else {}):
            back = reversed_renames(self.saved.kinds, project.kinds, renames or {})
            step = Step(_describe(list(former), self.saved, project), former, next_moment(), back)
            self._change(path, project, renames or {}, [*self.undoable, step], [])
        elif project != self.saved or self.fault:
            self._write(path, project, self.undoable, self.redoable)

    def follow_moves(self, rename: Rename) -> None:
        """Rename the paths of levels and images, in the history too, and save. This is no step. Raises LevelError."""

        def renamed(project: Project) -> Project:
            return altered(with_files_renamed(project, rename), levels=tuple(map(rename, project.levels)))

        def followed(step: Step) -> Step:
            project = renamed(Project(**step.fields))
            return step._replace(fields={name: getattr(project, name) for name in step.fields})

        steps = [*map(followed, self.undoable)], [*map(followed, self.redoable)]
        if (project := renamed(self.saved)) == self.saved:
            self.undoable, self.redoable = steps
        else:
            self._write(self.require_editable(), project, *steps)

    def _altered_in(self, project: Project) -> dict[str, Any]:
        """Return the saved value of each field that can be undone, and is different in this project."""
        return {name: old for name in _NOUNS if (old := getattr(self.saved, name)) != getattr(project, name)}

    def _after(self, step: Step) -> Project:
        kinds = {"kinds": restored(step.fields["kinds"], self.saved.kinds)} if "kinds" in step.fields else {}
        return altered(self.saved, **step.fields | kinds)

    def _inverse(self, step: Step) -> Step:
        back = reversed_renames(self.saved.kinds, self._after(step).kinds, step.renames)
        return Step(step.text, {name: getattr(self.saved, name) for name in step.fields}, next_moment(), back)

    def undo(self) -> None:
        """Take back the last change to the levels' list, the title, the author, the look or the kinds.

        Raises LevelError.
        """
        path, (*earlier, step) = self.require_editable(), self.undoable
        self._change(path, self._after(step), step.renames, earlier, [*self.redoable, self._inverse(step)])

    def redo(self) -> None:
        path, (*later, step) = self.require_editable(), self.redoable
        self._change(path, self._after(step), step.renames, [*self.undoable, self._inverse(step)], later)

    def forget_history(self) -> None:
        self.undoable, self.redoable = [], []
        self.history_changed.emit()

    def forget_redoable(self) -> None:
        if self.redoable:
            self.redoable = []
            self.history_changed.emit()

    def _change(self, path: Path, project: Project, renames: Words, undoable: list[Step], redoable: list[Step]) -> None:
        """Save the project, with kinds that keep every stored choice. Raises LevelError, and then changes nothing."""
        kinds, words = following_choices(self.saved.kinds, project.kinds, renames)
        with all_or_nothing() as undo:
            follow = self.replace_words(self.saved.kinds, kinds, words, undo) if words else None
            self._write(path, altered(project, kinds=kinds), undoable, redoable)
        if follow:
            follow()
        self.settled.emit(follow is not None)

    def _write(self, path: Path, project: Project, undoable: list[Step], redoable: list[Step]) -> None:
        data = encode_project(project)
        backup = run_with_progress(f"Saving {path.name}", lambda: write_over_comments(path, data), writes=True)
        self._stamp, self.undoable, self.redoable = stamp_of(path), undoable, redoable
        self._show(path, project)
        self.history_changed.emit()
        if backup:
            self.backed_up.emit(backup)

    def splice(self, place: int, removed: int, *entries: str) -> None:
        """Put these entries in place of `removed` levels."""
        levels = self.project.levels
        self.edit(levels=(*levels[:place], *entries, *levels[place + removed :]))

    def move(self, place: int, new_place: int) -> None:
        levels = list(self.project.levels)
        levels.insert(new_place, levels.pop(place))
        self.edit(levels=levels)
