"""The one writer of an open level."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

import msgspec
from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from ropewright import Level, LevelError, LevelObject
from ropewright._model.level import IdSource, require_object_count, with_checked_objects
from ropewright._model.objects import label
from ropewright._model.shapes import motion_of, require_in_world
from ropewright_editor.document.change import Change
from ropewright_editor.document.index import Entry, ObjectIndex, entry_for


class _Step(QUndoCommand):
    def __init__(self, text: str, do: Callable[[], None], undo: Callable[[], None]) -> None:
        super().__init__(text)
        self._do, self._undo = do, undo

    def redo(self) -> None:
        self._do()

    def undo(self) -> None:
        self._undo()


class Document(QObject):
    """A gesture shows its result with `show_preview`, then makes one `commit` or clears the preview."""

    changed = Signal(Change)
    selection_changed = Signal()
    preview_changed = Signal()
    file_state_changed = Signal()  # the path, or whether there is unsaved work

    def __init__(self, level: Level, path: Path | None = None) -> None:
        super().__init__()
        self.path = path
        self.settings = msgspec.structs.replace(level, objects=())
        self.index = ObjectIndex(level.objects)
        self.movers = {thing.id for thing in level.objects if motion_of(thing)}
        self.selection: tuple[str, ...] = ()
        self.preview: dict[str, LevelObject] = {}
        self.revision = 0  # counts changes, undone ones too
        self.history = QUndoStack(self)
        self.history.cleanChanged.connect(self.file_state_changed)
        self._level: Level | None = level
        self._next_rank = len(level.objects)
        self._ids_by_type: dict[str, set[str]] = {}
        for thing in level.objects:
            self._ids_by_type.setdefault(thing.type, set()).add(thing.id)

    @property
    def level(self) -> Level:
        if self._level is None:
            self._level = with_checked_objects(self.settings, self.things(self.index.entries))
        return self._level

    @property
    def title(self) -> str:
        return self.path.name if self.path else self.settings.name or "Untitled"

    @property
    def is_modified(self) -> bool:
        return not self.history.isClean()

    @property
    def selected(self) -> list[LevelObject]:
        return self.things(self.selection)

    def thing(self, object_id: str) -> LevelObject:
        return self.index.entries[object_id].thing

    def things(self, ids: Iterable[str]) -> list[LevelObject]:
        """In stacking order."""
        return [entry.thing for entry in sorted((self.index.entries[key] for key in ids), key=lambda e: e.rank)]

    def of_type(self, type_name: str) -> list[LevelObject]:
        return self.things(self._ids_by_type.get(type_name, ()))

    def id_source(self) -> IdSource:
        return IdSource(self.index.entries)

    def mark_saved(self, path: Path) -> None:
        self.path = path
        self.history.setClean()
        self.file_state_changed.emit()

    def select(self, ids: Iterable[str]) -> None:
        selection = tuple(key for key in dict.fromkeys(ids) if key in self.index.entries)
        if selection != self.selection:
            self.selection = selection
            self.selection_changed.emit()

    def show_preview(self, things: Iterable[LevelObject] = ()) -> None:
        """Have these drawn in place of the objects with their ids, or as new ones. The level stays as it is."""
        preview = {thing.id: thing for thing in things}
        if preview or self.preview:
            self.preview = preview
            self.preview_changed.emit()

    def commit(
        self,
        text: str,
        put: Iterable[LevelObject] = (),
        *,
        remove: Iterable[str] = (),
        ranks: Mapping[str, int] | None = None,
        settings: Level | None = None,
        select: Iterable[str] | None = None,
    ) -> None:
        """Make one undo step, unless it would change nothing. Raises LevelError, and then changes nothing.

        `put` replaces the objects with the same ids, and adds the others on top.
        """
        self.show_preview()
        change = self._plan(put, remove, ranks or {}, settings or self.settings)
        before, after = self.selection, self.selection if select is None else tuple(select)
        if change.before or change.after or change.alters_settings:
            self.history.push(
                _Step(text, lambda: self._apply(change, after), lambda: self._apply(change.inverse(), before))
            )
        else:
            self.select(after)

    def _plan(
        self, put: Iterable[LevelObject], remove: Iterable[str], ranks: Mapping[str, int], settings: Level
    ) -> Change:
        entries = self.index.entries
        before = {key: entries[key] for key in remove}
        after: dict[str, Entry] = {}
        for thing in ({key: entries[key].thing for key in ranks if key in entries} | {t.id: t for t in put}).values():
            old = entries.get(thing.id)
            rank = ranks.get(thing.id, old.rank if old else self._next_rank)
            if old and (old.rank, old.thing) == (rank, thing) and thing.id not in before:
                continue
            try:
                require_in_world(thing)
            except LevelError as error:
                raise LevelError(f"{label(thing)} {error}") from None
            self._next_rank = max(self._next_rank, rank + 1)
            after[thing.id] = entry_for(rank, thing)
            if old:
                before[thing.id] = old
        require_object_count(len(entries) + len(after) - len(before))
        return Change(before, after, self.settings, settings)

    def _apply(self, change: Change, selection: tuple[str, ...]) -> None:
        for key, entry in change.before.items():
            self.index.discard(key)
            self._ids_by_type[entry.thing.type].discard(key)
            self.movers.discard(key)
        for key, entry in change.after.items():
            self.index.put(entry)
            self._ids_by_type.setdefault(entry.thing.type, set()).add(key)
            if motion_of(entry.thing):
                self.movers.add(key)
        self.settings, self._level = change.settings_after, None
        self.revision += 1
        # Listeners must never see a selected id that is gone, so the selection changes before any signal.
        earlier, self.selection = self.selection, tuple(key for key in selection if key in self.index.entries)
        self.changed.emit(change)
        if self.selection != earlier:
            self.selection_changed.emit()
