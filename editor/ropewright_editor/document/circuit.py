"""A level's signals: how each looks, who sends and hears it, and the wires between them."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from ropewright import LevelObject
from ropewright._api.geometry import Box, Point
from ropewright._api.resolving import PRIVATE
from ropewright._api.scene import Badge, badges_for
from ropewright._api.signals import Term, new_signal_name, senders_by_signal, signals_of, terms_of
from ropewright_editor.document.places import carried_to, is_foremost, spot_of

_BOW = 0.12  # of its length, by which a wire's middle stands off, so that it is not taken for a rope or a path
_CHORDS = 16


class Wire(NamedTuple):
    """A line that shows a signal. Several senders and several receivers meet at a junction, whose end is None."""

    signal: str
    sender: LevelObject | None
    receiver: LevelObject | None
    start: Point
    end: Point

    @property
    def ends(self) -> list[LevelObject]:
        return [thing for thing in (self.sender, self.receiver) if thing]

    def may_meet(self, box: Box) -> bool:
        (ax, ay), (bx, by) = self.start, self.end
        sag = _BOW * (abs(ax - bx) + abs(ay - by))
        is_across = min(ax, bx) - sag <= box[2] and max(ax, bx) + sag >= box[0]
        return is_across and min(ay, by) - sag <= box[3] and max(ay, by) + sag >= box[1]

    @property
    def curve(self) -> list[Point]:
        """The points along the wire, which sags downwards."""
        (x, y), dx, dy = self.start, self.end[0] - self.start[0], self.end[1] - self.start[1]
        bow = 4 * _BOW * (1 if dx >= 0 else -1)
        shares = ((step / _CHORDS, bow * step * (_CHORDS - step) / _CHORDS**2) for step in range(_CHORDS + 1))
        return [(round(x + dx * along - dy * off), round(y + dy * along + dx * off)) for along, off in shares]


_badges = lru_cache(maxsize=8)(badges_for)  # most edits leave the signals as they were


def _distinct_terms(thing: LevelObject) -> list[Term]:
    return list(dict.fromkeys(terms_of(thing)))


class Circuit:
    def __init__(self, things: Iterable[LevelObject], parts: Iterable[LevelObject] = (), prefix: str = "") -> None:
        """Index these objects, of which only the wired ones need be given. A solid in pieces counts once.

        `parts` are those of instances, which cannot be edited here. `prefix` begins the names of new signals.
        """
        self.parts, self.prefix = {part.id: part for part in parts}, prefix
        self.things = [*filter(is_foremost, things), *self.parts.values()]
        self.senders = senders_by_signal(self.things)
        receivers: dict[str, list[LevelObject]] = defaultdict(list)
        self._terms = {thing.id: (thing, _distinct_terms(thing)) for thing in self.things}
        for thing in self.things:
            for signal in {term.signal for term in self.terms_of(thing)}:
                receivers[signal].append(thing)
        self.receivers = dict(receivers)
        self.badges = _badges(frozenset([*self.senders, *self.receivers]))  # of every signal
        self._laid: tuple[int, list[Wire]] | None = None

    @cached_property
    def named(self) -> dict[str, Badge]:
        """The badges of the signals that a designer can choose, without those that are private to an instance."""
        own = signals_of(thing for thing in self.things if thing.id not in self.parts) if self.parts else self.badges
        return {name: badge for name, badge in self.badges.items() if name in own or not name.startswith(PRIVATE)}

    def new_signal(self) -> str:
        return new_signal_name(self.badges, self.prefix)

    def terms_of(self, thing: LevelObject) -> list[Term]:
        """Return the terms of all the object's conditions, once each."""
        known, terms = self._terms.get(thing.id, (None, []))
        return terms if known is thing else _distinct_terms(thing)

    def holds(self, term: Term, sending: Container[str]) -> bool:
        """Return whether the term holds while the senders with the ids in `sending` are on."""
        states = [sender.id in sending for sender in self.senders.get(term.signal, ())]
        return {"some": any(states), "all": bool(states) and all(states), "not": not any(states)}[term.need]

    def wires_at(self, tick: int) -> list[Wire]:
        """Return the wires, with each mover where the canvas previews it at this tick."""
        if self._laid is None or self._laid[0] != tick:
            self._laid = tick, list(self.wires(lambda thing: carried_to(thing, spot_of(thing), tick)))
        return self._laid[1]

    def wires(self, place_of: Callable[[LevelObject], Point] = spot_of) -> Iterator[Wire]:
        for signal, senders in self.senders.items():
            if not (receivers := self.receivers.get(signal)):
                continue
            starts, ends = ([(thing, place_of(thing)) for thing in side] for side in (senders, receivers))
            if len(starts) == 1 or len(ends) == 1:
                yield from (Wire(signal, a, b, start, end) for a, start in starts for b, end in ends if a is not b)
                continue
            junction = _mean([_mean([spot_of(thing) for thing in side]) for side in (senders, receivers)])
            yield from (Wire(signal, sender, None, start, junction) for sender, start in starts)
            yield from (Wire(signal, None, receiver, junction, end) for receiver, end in ends)


def _mean(points: list[Point]) -> Point:
    x, y = (sum(parts) // len(points) for parts in zip(*points, strict=True))
    return x, y
