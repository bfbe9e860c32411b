"""Wiring by a drag from a sender to a listener."""

from collections.abc import Callable

from ropewright import LevelObject
from ropewright._api.objects import label
from ropewright._api.scene import carried_to, spot_of
from ropewright._api.signals import Connection, Term, signal_of, terms_of
from ropewright_editor.document import wiring
from ropewright_editor.document.spinning import advice_on
from ropewright_editor.keys import with_key_names
from ropewright_editor.scenery.picking import foreground_at, wire_at
from ropewright_editor.scenery.scenery import scenery_of
from ropewright_editor.tools.pointer import Pointer
from ropewright_editor.tools.tool import Sketch, Tool, ToolContext

_REACH = 5  # screen px


def _all_at(context: ToolContext, pointer: Pointer) -> list[LevelObject]:
    return foreground_at(context.document, pointer.at, pointer.units(_REACH), context.tick)


def _advice_at(context: ToolContext, pointer: Pointer) -> str:
    return advice_on(_all_at(context, pointer))


def _first_at(context: ToolContext, pointer: Pointer, suits: Callable[[LevelObject], bool]) -> LevelObject | None:
    return next(filter(suits, _all_at(context, pointer)), None)


class WireDrag:
    """A wire that has left its sender. A selected end stands for all of the selection that could be that end."""

    hint = with_key_names(f"Let go on {wiring.LISTENERS}. Shift shares the signal that it already hears; Esc cancels.")

    def __init__(self, context: ToolContext, sender: LevelObject) -> None:
        self._context, self._document, self.sender = context, context.document, sender

    def _listener_at(self, pointer: Pointer) -> LevelObject | None:
        return _first_at(self._context, pointer, lambda thing: thing.id != self.sender.id and wiring.can_listen(thing))

    def _group(self, end: LevelObject, other: LevelObject, suits: Callable[[LevelObject], bool]) -> list[LevelObject]:
        selection = self._document.selection
        is_group = end.id in selection and other.id not in selection
        return list(filter(suits, self._document.selected)) if is_group else [end]

    def _term(self, pointer: Pointer, listener: LevelObject | None) -> Term:
        """Return the wire's term. A listener keeps the one that it has for a signal that one more sender joins."""
        signal = wiring.signal_to_wire(scenery_of(self._document).wiring, self.sender, listener, shares=pointer.shift)
        heard = (term for term in (terms_of(listener) if listener else ()) if term.signal == signal)
        new = Term(self._context.need, signal)
        return new if signal == signal_of(self.sender) else next(heard, new)

    def follow(self, pointer: Pointer, sketch: Sketch) -> None:
        listener, tick = self._listener_at(pointer), self._context.tick
        term, start = self._term(pointer, listener), carried_to(self.sender, spot_of(self.sender), tick)
        end = carried_to(listener, spot_of(listener), tick) if listener else pointer.at
        sketch.wire, sketch.hovered, sketch.note = Connection(term.signal, self.sender, listener, start, end), None, ""
        if listener:
            others = len(self._group(listener, self.sender, wiring.can_listen)) - 1
            effect = wiring.effect_of(listener, wiring.field_to_wire(listener))
            sketch.hovered = listener.id
            sketch.note = f"{label(listener)} {effect} when {term}" + (f", with {others:,} more" if others else "")

    def finish(self, pointer: Pointer) -> None:
        if (listener := self._listener_at(pointer)) is None:
            self._context.say(f"to make a wire, drag it onto {wiring.LISTENERS}" + _advice_at(self._context, pointer))
            return
        senders = self._group(self.sender, listener, wiring.can_send)
        listeners = self._group(listener, self.sender, wiring.can_listen)
        things = wiring.connected(scenery_of(self._document).wiring, senders, listeners, self._term(pointer, listener))
        self._document.commit("Wire", things, select=[thing.id for thing in listeners])


class WireTool(Tool):
    def __init__(self, context: ToolContext) -> None:
        super().__init__(context)
        self._drag: WireDrag | None = None

    @property
    def hint(self) -> str:
        if self._drag:
            return self._drag.hint
        if self.sketch.wire:
            return with_key_names("Click the wire to change what it needs or does. Delete removes it.")
        return f"Drag from {wiring.SENDERS} to what it should work. Click a wire to change it."

    def _wire_at(self, pointer: Pointer) -> Connection | None:
        return wire_at(self.document, pointer.at, pointer.units(_REACH), self.context.tick)

    def hover(self, pointer: Pointer) -> None:
        sender = _first_at(self.context, pointer, wiring.can_send)
        wire = self._wire_at(pointer)
        wire = None if wire and sender in wire.ends else wire
        self.sketch.wire, self.sketch.hovered = wire, sender.id if sender and not wire else None
        self.sketch.note = wire.signal if wire else ""

    def press(self, pointer: Pointer) -> None:
        self.hover(pointer)
        sender = _first_at(self.context, pointer, wiring.can_send)
        self._press, self._drag = pointer, WireDrag(self.context, sender) if sender else None

    def double_click(self, pointer: Pointer) -> None:
        self.press(pointer)

    def drag(self, pointer: Pointer) -> None:
        if self._press and self._drag:
            self._drag.follow(pointer, self.sketch)

    def release(self, pointer: Pointer) -> None:
        press, drag = self._press, self._drag
        self.cancel()
        if press and drag and pointer.has_left(press):
            drag.finish(pointer)
        elif press and pointer.has_left(press):
            self.context.say(f"a wire begins at {wiring.SENDERS}" + _advice_at(self.context, press))
        elif press:
            self.hover(pointer)
            if self.sketch.wire:
                self.context.offer_wire(self.sketch.wire)
            else:
                clicked = _first_at(self.context, pointer, lambda _: True)
                self.document.select(
                    [*(self.document.selection if pointer.shift else ()), *([clicked.id] if clicked else [])]
                )

    def erase(self) -> bool:
        wire, was_busy = self.sketch.wire, self.is_busy
        self.cancel()
        if wire and not was_busy:
            self.document.commit("Remove wire", wiring.disconnected(scenery_of(self.document).wiring, wire))
        return was_busy or wire is not None

    def cancel(self) -> None:
        self._drag = None
        super().cancel()
