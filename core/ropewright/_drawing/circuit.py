"""A level's signals: how each looks, which objects send and hear it, and how they are connected."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from ropewright._drawing.kept import Cache
from ropewright._drawing.look import Look
from ropewright._drawing.places import carried_to, is_foremost, spot_of
from ropewright._kinds.badges import CARGO, Badge, badge_keys, badges_for, new_signal_name
from ropewright._kinds.glyph import glyph_radius
from ropewright._model.objects import LevelObject, Marker
from ropewright._model.wiring import senders_by_signal, signals_of, terms_of
from ropewright._resolve.placement import PRIVATE
from ropewright._scene.stage import Spot, Wire
from ropewright._scene.wiring import wire_curve, wire_may_meet
from ropewright._sim.geometry.lattice import Box, Point, to_units


class Connection(NamedTuple):
    """A wire between two objects. An end that is None is the junction of several senders and several listeners."""

    signal: str
    sender: LevelObject | None
    listener: LevelObject | None
    start: Point
    end: Point

    @property
    def ends(self) -> list[LevelObject]:
        return [thing for thing in (self.sender, self.listener) if thing]

    @property
    def curve(self) -> list[Point]:
        return wire_curve(self.start, self.end)

    def may_meet(self, box: Box) -> bool:
        return wire_may_meet(self.start, self.end, box)


def spot_on(thing: LevelObject | None, place: Point) -> Spot:
    return Spot(thing.id if thing else "", place, to_units(glyph_radius(thing)) if isinstance(thing, Marker) else 0)


_badges = lru_cache(maxsize=8)(badges_for)  # Most edits leave the signals as they were.


class Circuit:
    def __init__(self, things: Iterable[LevelObject], parts: Iterable[LevelObject] = (), prefix: str = "") -> None:
        """Connect the objects, which need only be those that are wired or deal in cargo. A solid in pieces counts once.

        `parts` are the objects inside instances, which the editor cannot change. `prefix` begins new signals' names.
        """
        self.parts, self.prefix = {part.id: part for part in parts}, prefix
        self.things = [*filter(is_foremost, things), *self.parts.values()]
        self.senders = senders_by_signal(self.things)
        listeners: dict[str, list[LevelObject]] = defaultdict(list)
        for thing in self.things:
            for signal in {term.signal for term in terms_of(thing)}:
                listeners[signal].append(thing)
        self.listeners = dict(listeners)
        self.badges = _badges(badge_keys(self.things))
        self.kept = Cache().result  # This holds its drawn wires and tags, and goes when the circuit does.
        self._laid: tuple[int | None, list[Connection]] | None = None

    @cached_property
    def named(self) -> dict[str, Badge]:
        """The badges of the signals that a designer can choose, without those that are private to an instance."""
        own = signals_of(thing for thing in self.things if thing.id not in self.parts) if self.parts else self.badges
        signals = (name for name in self.badges if not name.startswith(CARGO))
        return {name: self.badges[name] for name in signals if name in own or not name.startswith(PRIVATE)}

    @cached_property
    def cargo(self) -> dict[str, Badge]:
        """The badge of each name of cargo that the objects give or want."""
        return {key.removeprefix(CARGO): badge for key, badge in self.badges.items() if key.startswith(CARGO)}

    def new_signal(self) -> str:
        return new_signal_name(self.badges, self.prefix)

    def connections(self, tick: int | None = None) -> list[Connection]:
        """Return them with movers where they are at this tick, or else at their drawn places."""
        if self._laid is None or self._laid[0] != tick:
            self._laid = tick, list(self._connect(tick))
        return self._laid[1]

    def wire_for(self, connection: Connection, look: Look) -> Wire:
        signal, sender, listener, start, end = connection
        senders = [each.id for each in ([sender] if sender else self.senders.get(signal, ()))]
        return Wire(
            look.signal_colour(signal) or look.colours.player, spot_on(sender, start), spot_on(listener, end), senders
        )

    def _connect(self, tick: int | None) -> Iterator[Connection]:
        def placed(things: list[LevelObject]) -> list[tuple[LevelObject, Point]]:
            return [(each, carried_to(each, spot_of(each), tick)) for each in things]

        for signal, senders in self.senders.items():
            if not (listeners := self.listeners.get(signal)):
                continue
            starts, ends = placed(senders), placed(listeners)
            if len(starts) == 1 or len(ends) == 1:
                yield from (
                    Connection(signal, a, b, start, end) for a, start in starts for b, end in ends if a is not b
                )
                continue
            junction = _mean([_mean([spot_of(thing) for thing in side]) for side in (senders, listeners)])
            yield from (Connection(signal, sender, None, start, junction) for sender, start in starts)
            yield from (Connection(signal, None, listener, junction, end) for listener, end in ends)


def _mean(points: list[Point]) -> Point:
    x, y = (sum(parts) // len(points) for parts in zip(*points, strict=True))
    return x, y
