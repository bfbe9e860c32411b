"""The objects that the canvas shows: the document's, with parts in place of instances and of carved solids.

Only the parts have an index of their own, so a level without any costs nothing more.
"""

from collections.abc import Callable, Collection, Iterable, Mapping
from functools import partial
from time import thread_time
from typing import Any, NamedTuple

import numpy as np
from PySide6.QtCore import QObject, Signal

from ropewright import Entity, Instance, LevelError, LevelObject, Solid
from ropewright._api.geometry import Box, Boxes, Ints, Mask, boxes_from
from ropewright._api.levels import Assets, LevelRevision, Ranked
from ropewright._api.objects import Carver, is_static
from ropewright._api.progress import reported
from ropewright._api.resolving import PRIVATE, resolve_as_drawn
from ropewright._api.signals import Circuit
from ropewright_editor.background import Analysis
from ropewright_editor.document.change import MANY, Change
from ropewright_editor.document.document import Document
from ropewright_editor.document.index import KIND_CODES, WIRED, Entry, ObjectIndex, Stack, entry_for, stack_of
from ropewright_editor.document.stacks import codes_of, joined
from ropewright_editor.document.transforms import Shifted, moved
from ropewright_editor.progress import DeferredTimer, is_waiting

_RESOLVED = Carver | Instance | Entity  # a curve needs nothing but itself to be drawn
_FAULTS = ("bad-prefab", "too-many-objects", "id-clash")  # on an editor layer, these are only warnings
_MOST_MOVED = 300  # objects; corridors and rooms cut a larger move only at its end
_MOST_PUT = 300  # parts; for more, a new index is quicker
_PATIENCE = 0.012  # seconds for which a frame waits for new parts, before it shows the old ones
_NO_SLOTS = np.zeros(0, np.int64)


class _Parts(NamedTuple):
    by_id: dict[str, Ranked]
    by_owner: dict[str, Collection[str]]  # for each of the document's objects that they replace
    hollow: dict[str, str]  # the instances that have nothing to show, each with the reason if that is a fault
    has_own_looks: bool
    has_refused: bool = False  # some objects were left out, since the level passes a limit


_NO_PARTS = _Parts({}, {}, {}, has_own_looks=False)


class _Version(NamedTuple):
    source: LevelRevision  # the document's
    previewed: LevelRevision
    preview: Mapping[str, LevelObject]


class _Update(NamedTuple):
    parts: _Parts
    new_index: ObjectIndex | None  # of all the parts, or else:
    entries: dict[str, Entry | None]


def _have_own_looks(things: Iterable[Ranked | None]) -> bool:
    return any(each.thing.color or getattr(each.thing, "sprite", "") for each in things if each)


def _parts_of(revision: LevelRevision, previewed: Iterable[str]) -> _Parts:
    by_id = {key: found for key in previewed if (found := revision.find(key))}
    by_owner: dict[str, Collection[str]] = {key: (key,) for key in by_id}
    hollow, outcomes = {}, resolve_as_drawn(revision).outcomes
    for key, outcome in outcomes.items():
        source = revision.thing(key)
        if isinstance(source, Instance) and not outcome.parts:
            hollow[key] = "".join(each.message for each in outcome.problems[:1] if each.code in _FAULTS)
        elif outcome.is_refused:
            continue
        elif isinstance(source, Instance | Entity) or (isinstance(source, Solid) and is_static(source)):
            by_id.pop(key, None)
            by_id |= outcome.parts
            by_owner[key] = outcome.parts
    return _Parts(
        by_id, by_owner, hollow, _have_own_looks(by_id.values()), any(each.is_refused for each in outcomes.values())
    )


def _update(revision: LevelRevision, previewed: Iterable[str], earlier: _Parts) -> _Update:
    parts = _parts_of(revision, previewed)
    now, before = parts.by_id, earlier.by_id
    changed = [key for key in {**before, **now} if now.get(key) != before.get(key)]
    if len(changed) <= _MOST_PUT:
        entries = {key: entry_for(*now[key], revision.assets) if key in now else None for key in reported(changed)}
        return _Update(parts, None, entries)
    index = stack_of(thing for _, thing in now.values()).index
    index.ranks[:] = [rank for rank, _ in now.values()]
    index.use_assets(revision.assets)
    return _Update(parts, index, {})


def _slots(index: ObjectIndex, ids: Iterable[str]) -> Ints:
    return np.fromiter((index.slots[key] for key in ids if key in index.slots), np.int64)


class Scenery(QObject):
    """A document's objects as they are shown. Nothing is worked out until `catch_up`, so a hidden tab costs nothing.

    A gesture that changes any parts is *live*: it is shown in its place. Any other is lifted out, for the overlay.
    """

    outdated = Signal(object, bool)  # the boxes that look different now, or None for all; whether parts changed
    updated = Signal()  # new parts are in place
    repaint_needed = Signal()  # they were not waited for, or can be worked out now

    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._document, self.is_live = document, False
        self._parts, self._index = _NO_PARTS, stack_of(()).index
        self._owners: dict[str, str] | None = None
        self._lifted: Mapping[str, LevelObject] = {}
        self._hidden, self._hidden_parts = _NO_SLOTS, _NO_SLOTS  # in the document's index and in this one
        self._facts: dict[object, Any] = {}  # kept until anything changes, since each frame asks
        self._circuit = Circuit(())
        self._seen: tuple[object, object] = None, None
        self._is_behind = self._is_hurrying = False
        self._effort = 0.0  # seconds that the last parts took; the next are likely to take as long
        self._shown = self._awaited = _Version(document.revision, document.revision, {})
        self._after_wait = DeferredTimer(self, self.repaint_needed.emit, 5)
        self._analysis = Analysis("Drawing the level", self)
        self._analysis.finished.connect(self._receive)
        document.changed.connect(self._follow_change)

    def _follow_change(self, change: Change) -> None:
        is_all_changed = (
            change.is_sweeping or change.settings_before.editor_layers != change.settings_after.editor_layers
        )
        entries = () if is_all_changed else (*change.before.values(), *change.after.values())
        if change.is_sweeping or len(self._hidden):  # the document may have a new index, with other slots
            self._hidden = self._hidden_slots()
        was_overfull, self._facts = self._facts.get("overfull"), {}
        is_all_changed |= bool(was_overfull) and not self.is_overfull
        self.outdated.emit(None if is_all_changed else boxes_from([entry.extent for entry in entries]), False)

    def catch_up(self) -> None:
        document = self._document
        if self._seen[0] is not document.revision or self._seen[1] is not document.preview:
            self._seen, self._is_behind = (document.revision, document.preview), True
            self.is_live = self._can_be_live(document.preview)
            self._lift()
        if self._is_behind and not self._analysis.task:  # superseded work would never end during a slow drag
            if self.is_live or self.has(_RESOLVED):
                self._start()
            else:
                self._is_behind = False
                self._shown = self._awaited = _Version(document.revision, document.revision, {})
                if self._parts is not _NO_PARTS:
                    self._adopt(_Update(_NO_PARTS, stack_of(()).index, {}))

    def _start(self) -> None:
        document = self._document
        if is_waiting():  # that work may be resolving the level too, and then this is spared it
            self._after_wait.start()
            return
        revision, preview = (document.previewed_revision, document.preview) if self.is_live else (document.revision, {})
        self._is_behind, self._awaited = False, _Version(document.revision, revision, preview)
        self._analysis.start(partial(self._timed, partial(_update, revision, list(preview), self._parts)))
        self._is_hurrying = True
        self._analysis.hurry(_PATIENCE if self._effort < _PATIENCE else 0)
        self._is_hurrying = False

    def _timed(self, work: Callable[[], _Update]) -> _Update:
        began, update = thread_time(), work()
        self._effort = thread_time() - began
        return update

    @property
    def revision(self) -> LevelRevision:
        """The level with the gesture under way. A live one is in it as far as it is shown, and so is resolved."""
        document = self._document
        if not self.is_live:
            return document.previewed_revision
        return self._shown.previewed if self._shown.source is document.revision else document.revision

    @property
    def shown_preview(self) -> Mapping[str, LevelObject]:
        """The preview that is on show. That of a live gesture may lag behind the document's."""
        return self._shown.preview if self.is_live else self._document.preview

    def has(self, kind: Any) -> bool:
        """Return whether the document has any object of this class."""
        if kind not in self._facts:
            self._facts[kind] = codes_of(kind).take(self._document.index.kinds).any()
        return bool(self._facts[kind])

    @property
    def measuring_assets(self) -> Assets:
        """The assets by which to find the box of an instance. They are empty while the level has too many copies."""
        return self._document.index.measuring_assets

    @property
    def is_overfull(self) -> bool:
        """Whether the level's own curves pass the limit on points, so that it would take too long to outline them."""
        if "overfull" not in self._facts:
            base, revision = self._document.revision.base, self._document.revision
            things = (thing for _, thing in (revision.generated if base.is_overfull else ()))
            self._facts["overfull"] = base.have_too_many_points(things)
        return bool(self._facts["overfull"])

    def _can_be_live(self, preview: Mapping[str, LevelObject]) -> bool:
        if isinstance(preview, Shifted):
            return 0 < len(preview) <= _MOST_MOVED and self.has(Carver)
        if not 0 < len(preview) <= MANY:
            return False
        return self.has(Carver) or any(isinstance(thing, _RESOLVED) for thing in preview.values())

    def _hidden_slots(self) -> Ints:
        return _slots(self._document.index, {*self._parts.by_owner, *self._lifted})

    def _lift(self) -> None:
        preview = self._document.preview
        lifted = {} if self.is_live else preview.originals if isinstance(preview, Shifted) else preview
        if lifted is not self._lifted and (lifted or self._lifted):
            self._lifted = lifted
            self.outdated.emit(self._hide_anew(), False)

    def _hide_anew(self) -> Boxes:
        """Work out again which objects and parts are hidden, and return the extents of what has gone or come back."""
        by_owner, earlier = self._parts.by_owner, (self._hidden, self._hidden_parts)
        self._hidden = self._hidden_slots()
        self._hidden_parts = _slots(
            self._index, (part for key in by_owner.keys() & self._lifted for part in by_owner[key])
        )
        pairs = zip((self._document.index, self._index), earlier, (self._hidden, self._hidden_parts), strict=True)
        return np.concatenate([index.extents[:, np.setxor1d(old, new)] for index, old, new in pairs], 1)

    def _receive(self, update: _Update) -> None:
        self._shown = self._awaited
        self._adopt(update)
        self.updated.emit()
        if not self._is_hurrying:
            self.repaint_needed.emit()

    def _adopt(self, update: _Update) -> None:
        earlier, self._parts, self._owners, self._facts = self._parts, update.parts, None, {}
        document = self._document
        if not update.parts.has_refused and document.index.measuring_assets is not document.assets:
            document.index.use_assets(document.assets)  # the copies keep to the limits again
        if update.new_index is not None:
            self._index, self._hidden_parts = update.new_index, _NO_SLOTS
            self._hide_anew()
            self.outdated.emit(None, True)
            return
        extents = [self._index[key].extent for key in update.entries if key in earlier.by_id]
        for key, entry in update.entries.items():
            self._index.put(entry) if entry else self._index.discard(key)
        extents += [entry.extent for entry in update.entries.values() if entry]
        self.outdated.emit(np.concatenate([boxes_from(extents), self._hide_anew()], 1), bool(extents))

    def within(self, box: Box) -> Stack:
        """Return the objects and parts that meet the box, on any layer, and whether lifted or not."""
        own = self._document.index.within(box)
        return joined(self._unreplaced(own), self._index.within(box)) if self._parts.by_owner else own

    def _unreplaced(self, own: Stack) -> Stack:
        if "replaced" not in self._facts:
            self._facts["replaced"] = self._mask(_slots(own.index, self._parts.by_owner))
        return own.where(~self._facts["replaced"][own.slots])

    def _mask(self, slots: Ints) -> Mask:
        mask = np.zeros(len(self._document.index.ids), bool)
        mask[slots] = True
        return mask

    def standing_within(self, box: Box) -> Stack:
        """Return the objects and parts in the box that are shown, and not lifted."""
        own = self._document.shown_within(box)
        own = own.where(~np.isin(own.slots, self._hidden)) if len(self._hidden) else own
        if not self._parts.by_id:
            return own
        parts = self._index.within(box).off_layers(self._document.view_state.hidden_layers)
        return joined(own, parts.where(~np.isin(parts.slots, self._hidden_parts)) if self._lifted else parts)

    def carried_within(self, box: Box) -> Stack:
        """Return the objects and parts that a move has lifted, and that met the box at their old place."""
        own = self._document.selected_stack.within(box)
        if not self._parts.by_owner:
            return own
        return joined(self._unreplaced(own), self._index.stacked(self._hidden_parts).within(box))

    def having(self, traits: int, *, even_hidden: bool = False) -> Stack:
        """Return the objects and parts that have any of these traits."""
        layers = frozenset() if even_hidden else self._document.view_state.hidden_layers
        if (key := (traits, layers)) not in self._facts:
            own = self._document.having(traits).off_layers(layers)
            if self._parts.by_owner:
                own = joined(
                    self._unreplaced(own), self._index.where(self._index.traits & traits != 0).off_layers(layers)
                )
            self._facts[key] = own
        stack: Stack = self._facts[key]
        return stack

    @property
    def circuit(self) -> Circuit:
        """The signals, with the parts of instances. It stays the same object until a wired object changes."""
        if not self._parts.by_owner:
            return self._document.circuit
        if "circuit" not in self._facts:
            circuit = Circuit(self.having(WIRED, even_hidden=True).things)
            self._facts["circuit"] = self._circuit = (
                self._circuit if circuit.things == self._circuit.things else circuit
            )
        return self._circuit

    @property
    def wiring(self) -> Circuit:
        """The circuit to edit by: the document's own objects as they are now, uncut, and the parts of its instances."""
        if "wiring" not in self._facts:
            document, prefix = self._document, PRIVATE * self._document.settings.prefab
            shown = self.circuit.things if self.has(Instance) else ()
            parts = [part for part in shown if isinstance(document.revision.thing(self.owner_of(part)), Instance)]
            own = document.circuit
            self._facts["wiring"] = Circuit(own.things, parts, prefix) if parts or prefix else own
        circuit: Circuit = self._facts["wiring"]
        return circuit

    @property
    def has_own_looks(self) -> bool:
        """Whether any object may have a colour or a sprite of its own."""
        if "looks" not in self._facts:
            base, changes = self._document.revision.base, self._document.revision.changes
            in_base = base.having("color").any() or base.having("sprite").any()
            self._facts["looks"] = in_base or self._parts.has_own_looks or _have_own_looks(changes.values())
        return bool(self._facts["looks"])

    def hollow_within(self, box: Box) -> list[tuple[Instance, bool]]:
        """Return the instances that have nothing to show, each with whether that is a fault."""
        if not (hollow := self._parts.hollow):
            return []
        stack = self.within(box)
        things = stack.where(stack.index.kinds[stack.slots] == KIND_CODES[Instance.type]).things
        shown = (thing for thing in things if thing.id in hollow and self._document.is_shown(thing))
        return [(self.previewed(thing), bool(hollow[thing.id])) for thing in shown]

    def owner_of(self, thing: LevelObject) -> str:
        """Return the id of the document's object that this is, or is a part of."""
        if self._owners is None:
            self._owners = {part: key for key, parts in self._parts.by_owner.items() for part in parts}
        return self._owners.get(thing.id, thing.id)

    def previewed(self, thing: Any) -> Any:
        """Return an object or a part as the gesture under way has it."""
        preview = self._document.preview
        if self.is_live or not preview or self.owner_of(thing) not in preview:
            return thing
        if not isinstance(preview, Shifted):
            return preview.get(thing.id, thing)
        try:
            return moved(thing, preview.step)
        except LevelError:  # past the world's edge
            return thing


def scenery_of(document: Document) -> Scenery:
    """Return the document's scenery, which its `catch_up` brings up to date."""
    return document.findChild(Scenery) or Scenery(document)
