"""Choosing what opens a new door, and wiring it."""

from collections import Counter
from collections.abc import Sequence

from ropewright import Anchor, LevelObject, Pillar, Solid, Switch
from ropewright._api.signals import Circuit, Term, signal_of
from ropewright_editor.document.document import Document
from ropewright_editor.document.editor_layers import in_game_of_type
from ropewright_editor.document.transforms import altered
from ropewright_editor.document.wiring import can_send


def _awaits_rope(thing: LevelObject) -> bool:
    return isinstance(thing, Solid) and bool(thing.must_touch or thing.order or thing.signal)


def openers_in(document: Document, circuit: Circuit) -> list[LevelObject]:
    """Return the objects that a new door should wait for, or none if nothing suits.

    They are the selected switches, keys and pillars. Failing those it is the newest switch, preferably one that works
    nothing yet; and failing that, the pillars that the rope must touch. A plain wall never counts, since one is often
    still selected from being drawn.
    """
    has_rope = bool(document.of_type(Anchor.type))

    def suits(thing: LevelObject) -> bool:
        if isinstance(thing, Solid):
            return _awaits_rope(thing) or (has_rope and isinstance(thing, Pillar))
        return can_send(thing)

    switches = in_game_of_type(document, Switch.type)
    unheard = [switch for switch in switches if signal_of(switch) not in circuit.listeners]
    return (
        list(filter(suits, document.selected))
        or (unheard or switches)[-1:]
        or list(filter(_awaits_rope, in_game_of_type(document, Pillar.type)))
    )


def wired(circuit: Circuit, openers: Sequence[LevelObject], door: LevelObject) -> list[LevelObject]:
    """Return the openers that had to be given a signal, and last the door, which opens while all of them are on."""
    new = circuit.new_signal()
    senders = Counter(signal_of(opener) or new for opener in openers)
    terms = (Term("all" if count > 1 else "some", signal) for signal, count in senders.items())
    silent = [altered(opener, signal=new) for opener in openers if not signal_of(opener)]
    return [*silent, altered(door, open_when=tuple(map(str, terms)))]
