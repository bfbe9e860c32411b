"""The one writer of an open level."""

import dataclasses
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

import msgspec
from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from ropewright import Level, LevelError, LevelObject
from ropewright._api.fields import is_same
from ropewright._api.files import Moves
from ropewright._api.geometry import Box, Mask, Point, box_contains
from ropewright._api.levels import (
    Assets,
    IdSource,
    LevelRevision,
    Ranked,
    prepare,
    require_object_count,
    table_of,
    with_files_renamed,
)
from ropewright._api.objects import WORLD, label, require_in_world
from ropewright._api.progress import report, reported
from ropewright._api.signals import Circuit
from ropewright_editor.document.change import MANY, Change, Rewrite
from ropewright_editor.document.disk import Stored
from ropewright_editor.document.drafts import is_draft
from ropewright_editor.document.index import KIND_CODES, WIRED, Entry, ObjectIndex, Stack
from ropewright_editor.document.moments import NEVER, next_moment
from ropewright_editor.document.paths import files_of, renamed_assets, renamer
from ropewright_editor.document.transforms import Shifted
from ropewright_editor.document.view_state import ViewState
from ropewright_editor.document.waiting import Wait, run_directly

Selection = tuple[str, ...]
Content = tuple[LevelRevision, ObjectIndex]
_NO_MOVES: Moves = {}
_MOST_CHANGES = 10_000  # that a revision carries; each edit copies them


def _selectable(index: ObjectIndex, view_state: ViewState, ids: Iterable[str]) -> tuple[Selection, Stack]:
    known = tuple(filter(index.slots.__contains__, dict.fromkeys(ids)))
    stack = index.named(known).off_layers(view_state.hidden_layers | view_state.locked_layers)
    return known if len(stack) == len(known) else tuple(filter(set(stack.ids).__contains__, known)), stack


def _index_of(revision: LevelRevision) -> ObjectIndex:
    """Index the level, and work out what the checks will ask for, which is too slow for the window's thread."""
    for _ in prepare(revision.base):
        report()
    return ObjectIndex(revision)


def _follow(content: Content, change: Change) -> LevelRevision:
    """Apply the change to the index in place, and return the changed revision."""
    revision, index = content
    for key in change.before:
        index.discard(key)
    for entry in change.after.values():
        index.put(entry)
    return change.applied_to(revision)


def _rewriting(content: Content, rewrite: Rewrite) -> Change:
    revision, index = content
    ids = (thing.id for thing in revision.dynamic_objects if rewrite(thing) != thing)
    same = Change(entries := {key: index[key] for key in ids}, entries, revision.settings, revision.settings)
    return dataclasses.replace(same.rewritten(rewrite), before=entries)


class _Step(QUndoCommand):
    """An undo step. A large one holds the document's other content ready, so that doing or undoing it is a swap."""

    def __init__(
        self,
        text: str,
        apply: Callable[[Change, Selection, Content | None], Content | None],
        change: Change,
        content: Content | None,
        selections: tuple[Selection, Selection],
        continues: bool,
    ) -> None:
        super().__init__(text)
        self._apply, self._change, self._content = apply, change, content
        self._selections, self._continues = selections, continues
        self.moment = NEVER  # when it was last done or undone

    def redo(self) -> None:
        self.moment = next_moment()
        self._content = self._apply(self._change, self._selections[1], self._content)

    def undo(self) -> None:
        self.moment = next_moment()
        self._content = self._apply(self._change.inverse(), self._selections[0], self._content)

    def rewrite(self, rewrite: Rewrite) -> None:
        self._change = self._change.rewritten(rewrite)
        if self._content:
            self._content = _follow(self._content, _rewriting(self._content, rewrite)), self._content[1]

    def id(self) -> int:
        return 1  # Qt offers a merge only between commands with one id

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not (isinstance(other, _Step) and other._continues and other.text() == self.text()):
            return False
        if self._content or other._content or other._change.before != self._change.after:
            return False
        self._change = dataclasses.replace(self._change, after=other._change.after)
        self.moment = other.moment
        return True


class Document(QObject):
    """An open level with its selection and undo history. A gesture calls `show_preview`, then `commit` once."""

    changed = Signal(Change)
    committed = Signal()  # a new step, as opposed to an undo or a redo
    assets_changed = Signal()
    stamp_changed = Signal()
    selection_changed = Signal()
    part_changed = Signal()  # the chosen part of an instance
    preview_changed = Signal()
    view_state_changed = Signal()
    file_state_changed = Signal()  # the path, or whether there is unsaved work

    def __init__(
        self, level: Level, stored: Stored | None = None, original: Path | None = None, *, wait: Wait = run_directly
    ) -> None:
        """Open the level. `original` is the file that an untitled level copies, and `wait` runs any long work."""
        super().__init__()
        self.stored, self._original, self.wait = stored, original, wait
        self._is_file_gone = False
        self.view_state = ViewState()
        self.revision = LevelRevision.of(level)
        self.index = self.wait("Opening", lambda: _index_of(self.revision))
        self.selection: Selection = ()
        self._chosen_part: tuple[Selection, str] = (), ""
        self.preview: Mapping[str, LevelObject] = {}
        self._preview_ranks: Mapping[str, float] = {}
        self.stamp: LevelObject | None = None  # what the Place tool copies; the assets hold its files too
        self.change_count = 0  # counts changes, undone ones too
        self.history = QUndoStack(self)
        self.history.cleanChanged.connect(self.file_state_changed)
        self._next_rank: float = len(level.objects)
        self._groups: dict[str, Stack] = {}
        self._circuit = Circuit(())
        self._circuit_of: Stack | None = None
        self.selected_stack = self.index.named(())  # replaced whenever the selection or the level changes
        self._lifted: Stack | None = None  # what `show_move` last moved

    @property
    def settings(self) -> Level:
        return self.revision.settings

    @property
    def assets(self) -> Assets:
        """The level's assets. Its paths, in the undo history too, start at their folder: that of its file, if any."""
        return self.revision.assets

    def set_assets(self, assets: Assets) -> None:
        """Replace the assets. This is no edit, and makes no undo step."""
        self.revision = self.revision.with_assets(assets)
        self.index.use_assets(assets)
        self.assets_changed.emit()

    def set_stamp(self, stamp: LevelObject | None) -> None:
        self.stamp = stamp
        self.stamp_changed.emit()

    @property
    def level(self) -> Level:
        """The whole level. After an edit it takes time in proportion to its size, which `revision` never does."""
        return self.revision.level

    @property
    def previewed_revision(self) -> LevelRevision:
        """The level as it would be if the gesture under way ended now. A very large gesture shows at its end."""
        if not 0 < len(self.preview) <= MANY:
            return self.revision
        new_ranks, slots, ranks = count(self._next_rank), self.index.slots, self.index.ranks
        usual = {key: ranks.item(slots[key]) if key in slots else next(new_ranks) for key in self.preview}
        return self.revision.edited(
            {key: Ranked(self._preview_ranks.get(key, usual[key]), thing) for key, thing in self.preview.items()}
        )

    @property
    def path(self) -> Path | None:
        return self.stored.path if self.stored else None

    @property
    def source(self) -> Path | None:
        """The file that the level stands for in a project: its own, or the one of which it is an untitled copy."""
        return self.path or self._original

    @property
    def has_own_file(self) -> bool:
        """Whether the level is saved in a folder of the designer's, and so is neither untitled nor a draft."""
        return self.path is not None and not is_draft(self.path)

    @property
    def title(self) -> str:
        return self.path.name if self.path else self.settings.name or "Untitled"

    @property
    def has_edits(self) -> bool:
        """Whether the level has unsaved edits, and so stands in for its file. Without any, the file counts."""
        return not self.history.isClean()

    @property
    def is_modified(self) -> bool:
        """Whether closing the level would lose anything."""
        return self.has_edits or self._is_file_gone

    @property
    def last_done(self) -> int:
        """The moment of the step that Undo would take back."""
        return self._moment_of(self.history.index() - 1)

    @property
    def last_undone(self) -> int:
        """The moment of the step that Redo would do again."""
        return self._moment_of(self.history.index())

    def _moment_of(self, place: int) -> int:
        return step.moment if isinstance(step := self.history.command(place), _Step) else NEVER

    def set_file_gone(self, is_gone: bool) -> None:
        if is_gone != self._is_file_gone:
            self._is_file_gone = is_gone
            self.file_state_changed.emit()

    @property
    def selected(self) -> list[LevelObject]:
        return self.selected_stack.things

    def having(self, traits: int) -> Stack:
        """Return the objects that have any of these traits."""
        return self._group(f"traits {traits}", lambda: self.index.traits & traits != 0)

    @property
    def circuit(self) -> Circuit:
        """The level's signals and wires. It stays the same object until a wired object changes."""
        if self._circuit_of is not (wired := self.having(WIRED)):
            self._circuit_of = wired
            if (things := wired.things) != self._circuit.things:
                self._circuit = Circuit(things)
        return self._circuit

    def _group(self, name: str, choose: Callable[[], Mask]) -> Stack:
        """Return the objects that `choose` picks. They are kept until the next change, since each frame asks."""
        if name not in self._groups:
            self._groups[name] = self.index.where(choose())
        return self._groups[name]

    def thing(self, object_id: str) -> LevelObject:
        return self.index[object_id].thing

    def things(self, ids: Iterable[str]) -> list[LevelObject]:
        """Return the objects with these ids, in stacking order."""
        return self.index.named(ids).things

    def of_type(self, type_name: str) -> list[LevelObject]:
        return self._group(type_name, lambda: self.index.kinds == KIND_CODES[type_name]).things

    def on_layer(self, name: str) -> Stack:
        return self.index.where(self.index.layers == self.index.layer_codes.get(name, -1))

    def shown_within(self, box: Box) -> Stack:
        return self.index.within(box).off_layers(self.view_state.hidden_layers)

    def id_source(self, *reserved: str) -> IdSource:
        return IdSource(self.index.slots, reserved)

    def is_shown(self, thing: LevelObject) -> bool:
        return thing.layer not in self.view_state.hidden_layers

    def is_editable(self, thing: LevelObject) -> bool:
        return self.is_shown(thing) and thing.layer not in self.view_state.locked_layers

    def set_view_state(self, **fields: Any) -> None:
        self.view_state = msgspec.structs.replace(self.view_state, **fields)
        self.select(self.selection)
        self.view_state_changed.emit()

    def open_layers(self, things: Iterable[LevelObject]) -> None:
        """Show and unlock the layers that these are on."""
        view_state, layers = self.view_state, {thing.layer for thing in things}
        if layers & (view_state.hidden_layers | view_state.locked_layers):
            self.set_view_state(
                hidden_layers=view_state.hidden_layers - layers, locked_layers=view_state.locked_layers - layers
            )

    def add(self, text: str, things: Sequence[LevelObject], settings: Level | None = None) -> None:
        """Commit and select these. What a designer has just made is never hidden from them."""
        self.open_layers(things)
        self.commit(text, things, settings=settings, select=[thing.id for thing in things])

    def replace_all(self, text: str, level: Level) -> None:
        ranks = table_of(level.objects).rows
        gone = self.index.slots.keys() - ranks.keys()
        self.commit(text, level.objects, remove=gone, ranks=ranks, settings=msgspec.structs.replace(level, objects=()))

    def mark_saved(self, stored: Stored, moves: Moves = _NO_MOVES, written: Mapping[str, str] = {}) -> None:
        """Note a save. `moves` are the files that were copied along, and `written` is what each path became."""
        self.stored, self._is_file_gone = stored, False
        self.follow_moves(moves, written)
        self.history.setClean()
        self.file_state_changed.emit()

    def move_to(self, stored: Stored, moves: Moves = _NO_MOVES) -> None:
        """Follow the level's file, which was renamed, or copied with these others. Unsaved work stays unsaved."""
        self.stored, self._is_file_gone = stored, False
        self.follow_moves(moves)
        self.file_state_changed.emit()

    def follow_moves(self, moves: Moves, written: Mapping[str, str] = {}) -> None:
        """Rewrite every path, in the undo history too, to start at its folder and lead to where its file now is."""
        old = self.assets.folder
        if old is None or ((new := self.path.resolve().parent if self.path else old) == old and not moves):
            return
        rename = renamer(old, new, moves, written)
        self._rewrite_history(rewrite := partial(with_files_renamed, rename=rename))
        if new == old and moves.keys().isdisjoint(files_of(self.assets)):
            return
        self.stamp = self.stamp and with_files_renamed(self.stamp, rename)
        self.revision = self.revision.with_assets(assets := renamed_assets(self.assets, new, rename, moves))
        self.index.use_assets(assets)
        if (change := _rewriting((self.revision, self.index), rewrite)).after:
            self._apply(change, self.selection, None)
        self.assets_changed.emit()
        if self.stamp:
            self.stamp_changed.emit()  # Its path may have changed even though none in the level has.

    def _rewrite_history(self, rewrite: Rewrite) -> None:
        for step in map(self.history.command, range(self.history.count())):
            assert isinstance(step, _Step)
            step.rewrite(rewrite)

    def rewrite_objects(self, rewrite: Rewrite) -> None:
        """Follow a change that was made to the level's file, in the undo history too. This makes no undo step."""
        self._rewrite_history(rewrite)
        if (change := _rewriting((self.revision, self.index), rewrite)).after:
            self._apply(change, self.selection, None)

    def select(self, ids: Iterable[str]) -> None:
        selection, stack = _selectable(self.index, self.view_state, ids)
        if selection != self.selection:
            self.selection, self.selected_stack, self._chosen_part = selection, stack, ((), "")
            self.selection_changed.emit()

    @property
    def chosen_part(self) -> str:
        """The id, within the one selected instance, of the part that the inspector shows, or "" for none."""
        return self._chosen_part[1] if self._chosen_part[0] == self.selection else ""

    def choose_part(self, key: str) -> None:
        self._chosen_part = self.selection, key
        self.part_changed.emit()

    def show_preview(self, things: Iterable[LevelObject] = (), ranks: Mapping[str, float] = {}) -> None:
        """Show these objects in place of those with their ids, or as new ones, at any given ranks. The level stays."""
        preview = {thing.id: thing for thing in things}
        if preview or self.preview:
            self.preview, self._preview_ranks = preview, ranks
            self.preview_changed.emit()

    def show_move(self, step: Point) -> None:
        """Preview the selection moved by this step."""
        if isinstance(self.preview, Shifted) and self._lifted is self.selected_stack:
            self.preview = Shifted(self.preview.originals, step)
        else:
            self._lifted = self.selected_stack
            self.preview = Shifted(dict(zip(self._lifted.ids, self._lifted.things, strict=True)), step)
        self.preview_changed.emit()

    def commit(
        self,
        text: str,
        put: Iterable[LevelObject] = (),
        *,
        remove: Iterable[str] = (),
        ranks: Mapping[str, float] | None = None,
        settings: Level | None = None,
        select: Iterable[str] | None = None,
        continues: bool = False,
    ) -> None:
        """Make one undo step, unless it would change nothing. Raises LevelError, and then changes nothing.

        `put` replaces the objects with the same ids, and adds the others on top. With `continues`, it joins
        the step before, if that did the same to the same objects. The step is planned first, through `wait`,
        which may read `put` on another thread; it is then made at once.
        """
        self.show_preview()
        change, content = self.wait(text, lambda: self._plan(put, remove, ranks or {}, settings or self.settings))
        before, after = self.selection, self.selection if select is None else tuple(select)
        if change.before or change.after or change.alters_settings:
            self._next_rank = max([self._next_rank, *(entry.rank + 1 for entry in change.after.values())])
            self.history.push(_Step(text, self._apply, change, content, (before, after), continues))
            self.committed.emit()
        else:
            self.select(after)

    def _plan(
        self, put: Iterable[LevelObject], remove: Iterable[str], ranks: Mapping[str, float], settings: Level
    ) -> tuple[Change, Content | None]:
        entries, next_rank = self.index, self._next_rank
        before = {key: entries[key] for key in reported(list(remove))}
        after: dict[str, Entry] = {}
        things = {key: entries[key].thing for key in ranks if key in entries} | {thing.id: thing for thing in put}
        for thing in reported(things.values()):
            old = entries.get(thing.id)
            rank = ranks.get(thing.id, old.rank if old else next_rank)
            if old and old.rank == rank and is_same(old.thing, thing) and thing.id not in before:
                continue
            entry = after[thing.id] = entries.measure(rank, thing)
            try:
                if not box_contains(WORLD, entry.extent):
                    require_in_world(thing)
            except LevelError as error:
                raise LevelError(f"{label(thing)} {error}") from None
            next_rank = max(next_rank, rank + 1)
            if old:
                before[thing.id] = old
        require_object_count(len(entries) + len(after) - len(before))
        change = Change(before, after, self.settings, settings)
        if not change.is_sweeping and len(self.revision.changes) <= _MOST_CHANGES:
            return change, None
        revision = change.applied_to(self.revision).flattened()
        return change, (revision, _index_of(revision))

    def _apply(self, change: Change, selection: Selection, content: Content | None) -> Content | None:
        """Apply a change, and return any content that was swapped out. The selection changes before any signal."""
        self.show_preview()
        earlier = self.selection
        if content:
            assets = self.assets
            content, (self.revision, self.index) = (self.revision, self.index), content
            if self.assets is not assets:
                self.revision = self.revision.with_assets(assets)
                self.index.use_assets(assets)
        else:
            self.revision = _follow((self.revision, self.index), change)
        self.selection, self.selected_stack = _selectable(self.index, self.view_state, selection)
        self._groups = {}
        self.change_count += 1
        self.changed.emit(change)
        if self.selection != earlier:
            self.selection_changed.emit()
        return content
