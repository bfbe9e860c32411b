"""The shortages of cargo that rule out a win, and an order in which to fetch and deliver one piece at a time."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from math import dist

from ropewright._kinds.cargo import cargo_of
from ropewright._kinds.pickup import Pickup
from ropewright._kinds.receiver import Receiver
from ropewright._model.fields import show
from ropewright._model.objects import LevelObject, label
from ropewright._model.problems import Problem, warning
from ropewright._model.progress import reported
from ropewright._sim.geometry.lattice import XY, Point, subtract
from ropewright._sim.geometry.sweep import disc_span
from ropewright._sim.state import Load
from ropewright._sim.systems.hands import Offer, handovers
from ropewright._solver.paths import Target

Item = Pickup | Receiver  # the kinds that may deal in cargo, and that a goal may wait for


class Deliveries:
    """The pieces of cargo and the receivers among a level's resolved objects."""

    def __init__(self, things: Iterable[LevelObject]) -> None:
        self.by_id = {thing.id: thing for thing in things if isinstance(thing, Item) and cargo_of(thing)}
        self.pieces: defaultdict[str, list[Item]] = defaultdict(list)  # by the cargo's name, as are the receivers
        self.receivers: defaultdict[str, list[Item]] = defaultdict(list)
        for thing in self.by_id.values():
            (self.pieces if isinstance(thing, Pickup) else self.receivers)[cargo_of(thing)].append(thing)
        self.names = sorted({*self.pieces, *self.receivers})
        self.are_required = any(thing.required for thing in self.by_id.values())

    def dead_ends(self) -> Iterator[Problem]:
        """Yield a warning for each count of pieces and receivers that proves that the level cannot be won."""
        stuck, spare = list[Item](), 0  # the required pieces that outnumber their receivers, and by how many
        for name in self.names:
            pieces, receivers = self.pieces[name], self.receivers[name]
            waiting, needed = ([each for each in group if each.required] for group in (receivers, pieces))
            if waiting and not pieces:
                yield _unsupplied(receivers)
            elif len(waiting) > len(pieces):
                message = f"{len(waiting):,} required receivers want {show(name)}, but the level has {len(pieces):,}"
                yield warning("too-little-cargo", message, *waiting)
            if len(needed) > len(receivers):
                stuck, spare = stuck + needed, spare + len(needed) - len(receivers)
        if spare > 1:
            message = f"{spare:,} required pieces of cargo have no receiver, and the player can carry only one"
            yield warning("hands-full", message, *stuck)

    def warnings(self) -> Iterator[Problem]:
        """Yield the dead ends, and the optional receivers that can never be filled."""
        yield from self.dead_ends()
        for name in self.names:
            if not (self.pieces[name] or any(each.required for each in self.receivers[name])):
                yield _unsupplied(self.receivers[name])

    def pieces_for(self, ids: Iterable[str]) -> set[str]:
        """Return the ids of the pieces that the receivers among these objects would take."""
        names = {thing.wants for thing in map(self.by_id.get, ids) if isinstance(thing, Receiver)}
        return {piece.id for name in names for piece in self.pieces[name]}

    def suits(self, object_id: str, load: Load | None) -> bool:
        """Return whether a touch of this object can do anything for a player who holds this load."""
        if (thing := self.by_id.get(object_id)) is None:
            return True
        return load is None if isinstance(thing, Pickup) else load is not None and load.cargo == thing.wants

    def may_spoil(self, object_id: str) -> bool:
        """Return whether a touch in passing may fill the hands with the wrong cargo, or give a piece away."""
        thing = self.by_id.get(object_id)
        if isinstance(thing, Receiver):
            return not thing.required
        return thing is not None and (len(self.names) > 1 or any(each.required for each in self.pieces[thing.cargo]))

    def order(self, start: XY, targets: Mapping[str, Target]) -> list[Target] | None:
        """Return an order in which to touch the required targets, always going to the nearest that is worth it.

        `targets` has every piece and receiver, and all else that is required. The result is None if there is no order.
        """
        owed = {name for name in targets if name not in self.by_id or self.by_id[name].required}
        left, order, load = dict(self.by_id), list[Target](), None
        while owed:
            names = [name for name in sorted(owed) if name not in self.by_id] + self._next_stops(left, load)
            if not names:
                return None
            name = min(reported(names), key=lambda name: dist(start, targets[name].centre))
            if thing := left.pop(name, None):
                load = None if load else Load(name, cargo_of(thing))
            owed.discard(name)
            order.append(targets[name])
            start = targets[name].centre
        return order

    def _next_stops(self, left: Mapping[str, Item], load: Load | None) -> list[str]:
        """Return the items that lead on. Required ones come first, and a piece that nothing takes comes last."""

        def best(things: Iterable[Item]) -> list[Item]:
            remaining = [each for each in things if each.id in left]
            return [each for each in remaining if each.required] or remaining

        if load:
            is_needed = any(each.required for each in left.values())
            return [each.id for each in best(self.receivers[load.cargo]) if is_needed]
        useful, last = list[Item](), list[Item]()
        for name in self.names:
            pieces, receivers = best(self.pieces[name]), best(self.receivers[name])
            if any(each.required for each in pieces + receivers):
                (useful if receivers else last).extend(pieces)
        return [each.id for each in useful or last]

    def are_made_by(self, walk: Sequence[Point], targets: Mapping[str, Target]) -> bool:
        """Return whether this walk makes every required pickup and delivery, whatever it touches in passing."""
        left, load = dict(self.by_id), None
        for start, end in reported(list(pairwise([walk[0], *walk]))):
            offers = []
            for name, thing in left.items():
                centre = round(targets[name].centre[0]), round(targets[name].centre[1])
                if span := disc_span(start, end, centre, round(targets[name].reach)):
                    offsets = subtract(centre, start), subtract(centre, end)
                    offers.append(Offer(name, cargo_of(thing), isinstance(thing, Pickup), *span, offsets))
            for handover in handovers(load, offers):
                load = handover.load
                del left[handover.id]
        return not any(thing.required for thing in left.values())


def _unsupplied(receivers: Sequence[Item]) -> Problem:
    """Return the warning for receivers that want the same cargo, of which the level has none."""
    first, *others = receivers
    who = f"{label(first)} and {len(others):,} more want" if others else f"{label(first)} wants"
    return warning("no-cargo", f"{who} {show(cargo_of(first))}, which no pickup gives", *receivers)
