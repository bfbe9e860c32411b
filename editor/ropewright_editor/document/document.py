"""The one writer of an open level."""

import dataclasses
from collections import ChainMap
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import msgspec
from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from ropewright import Level, LevelError, LevelObject
from ropewright._model.level import IdSource, require_object_count, with_checked_objects
from ropewright._model.objects import label
from ropewright._model.shapes import motion_of, require_in_world
from ropewright_editor.document.change import Change
from ropewright_editor.document.desk import Desk
from ropewright_editor.document.disk import Stored
from ropewright_editor.document.index import Entry, ObjectIndex, entry_for

Selection = tuple[str, ...]


class _Step(QUndoCommand):
    def __init__(
        self,
        text: str,
        apply: Callable[[Change, Selection], None],
        change: Change,
        selections: tuple[Selection, Selection],
        continues: bool,
    ) -> None:
        super().__init__(text)
        self._apply, self._change, self._selections, self._continues = apply, change, selections, continues

    def redo(self) -> None:
        self._apply(self._change, self._selections[1])

    def undo(self) -> None:
        self._apply(self._change.inverse(), self._selections[0])

    def id(self) -> int:
        return 1  # Qt offers a merge only between commands with one id

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not (isinstance(other, _Step) and other._continues and other.text() == self.text()):
            return False
        if other._change.before != self._change.after:
            return False
        self._change = dataclasses.replace(self._change, after=other._change.after)
        return True


class Document(QObject):
    """A gesture shows its result with `show_preview`, then makes one `commit` or clears the preview."""

    changed = Signal(Change)
    selection_changed = Signal()
    preview_changed = Signal()
    desk_changed = Signal()
    file_state_changed = Signal()  # the path, or whether there is unsaved work

    def __init__(self, level: Level, stored: Stored | None = None) -> None:
        super().__init__()
        self.stored = stored
        self.desk = Desk()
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
    def previewed_level(self) -> Level:
        """The level as it would be if the gesture under way ended now."""
        if not self.preview:
            return self.level
        things = {thing.id: thing for thing in self.level.objects} | self.preview
        return with_checked_objects(self.settings, things.values())

    @property
    def path(self) -> Path | None:
        return self.stored.path if self.stored else None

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

    def id_source(self, *reserved: str) -> IdSource:
        return IdSource(ChainMap[str, Any](self.index.entries, dict.fromkeys(reserved)))

    def is_shown(self, thing: LevelObject) -> bool:
        return thing.layer not in self.desk.hidden_layers

    def is_editable(self, thing: LevelObject) -> bool:
        return self.is_shown(thing) and thing.layer not in self.desk.locked_layers

    def arrange_desk(self, **fields: Any) -> None:
        self.desk = msgspec.structs.replace(self.desk, **fields)
        self.select(self.selection)
        self.desk_changed.emit()

    def open_layers(self, things: Iterable[LevelObject]) -> None:
        """Show and unlock the layers that these are on."""
        desk, layers = self.desk, {thing.layer for thing in things}
        if layers & (desk.hidden_layers | desk.locked_layers):
            self.arrange_desk(hidden_layers=desk.hidden_layers - layers, locked_layers=desk.locked_layers - layers)

    def add(self, text: str, things: Sequence[LevelObject]) -> None:
        """Commit and select these. What a designer has just made is never hidden from them."""
        self.open_layers(things)
        self.commit(text, things, select=[thing.id for thing in things])

    def replace_all(self, text: str, level: Level) -> None:
        ranks = {thing.id: rank for rank, thing in enumerate(level.objects)}
        gone = [key for key in self.index.entries if key not in ranks]
        self.commit(text, level.objects, remove=gone, ranks=ranks, settings=msgspec.structs.replace(level, objects=()))

    def mark_saved(self, stored: Stored) -> None:
        self.stored = stored
        self.history.setClean()
        self.file_state_changed.emit()

    def _selectable(self, ids: Iterable[str]) -> Selection:
        entries = self.index.entries
        return tuple(key for key in dict.fromkeys(ids) if key in entries and self.is_editable(entries[key].thing))

    def select(self, ids: Iterable[str]) -> None:
        selection = self._selectable(ids)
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
        continues: bool = False,
    ) -> None:
        """Make one undo step, unless it would change nothing. Raises LevelError, and then changes nothing.

        `put` replaces the objects with the same ids, and adds the others on top. With `continues`, it joins
        the step before, if that did the same to the same objects.
        """
        self.show_preview()
        change = self._plan(put, remove, ranks or {}, settings or self.settings)
        before, after = self.selection, self.selection if select is None else tuple(select)
        if change.before or change.after or change.alters_settings:
            self.history.push(_Step(text, self._apply, change, (before, after), continues))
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
        earlier, self.selection = self.selection, self._selectable(selection)
        self.changed.emit(change)
        if self.selection != earlier:
            self.selection_changed.emit()
