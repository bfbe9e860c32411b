"""The effect of the stacking order on play, for commands that gather scattered objects into one place in it."""

from collections.abc import Iterable, Iterator, Sequence, Set
from typing import NamedTuple

from ropewright import LevelError, LevelObject, Room, Solid
from ropewright._api.geometry import Box, boxes_meet, grown_box, to_units
from ropewright._api.levels import with_assets, with_checked_objects
from ropewright._api.objects import (
    Carver,
    body_box,
    is_static,
    label,
    needs_resolving,
    rules_of,
    shape_fault,
    spin_of,
    swept_bounds,
)
from ropewright._api.prefabs import Resolution, carved, cutter_for
from ropewright._api.progress import reported
from ropewright._api.resolving import resolve, resolve_as_drawn
from ropewright_editor.document.document import Document
from ropewright_editor.document.index import Stack
from ropewright_editor.document.transforms import altered

_ROUNDING = 10  # units by which two objects may be further apart than the player is wide, and still both be met


class Constraint(NamedTuple):
    """An object that stays in the level, and must remain on its side of one that goes into an instance."""

    rank: float  # of the one that stays
    staying: LevelObject
    leaving: LevelObject


def _tie_class(part: LevelObject) -> str | None:
    """Return the sort of object among which the order settles a tie in play, if this is of such a sort."""
    if isinstance(part, Solid):
        return "spinner" if spin_of(part) else "door" if part.open_when else None
    return part.type if (rules := rules_of(part)) and rules.is_ordered else None


class Stacking:
    """Answers questions about a document's stacking order. It is valid until the document changes."""

    def __init__(self, document: Document) -> None:
        self._revision, self._index = document.revision, document.index

    def _is_in_game(self, thing: LevelObject) -> bool:
        return thing.layer not in self._revision.settings.editor_layers

    def require_resolved(self, things: Iterable[LevelObject]) -> None:
        """Raise LevelError if the game passes a limit, or for objects on editor layers, if those do.

        The parts are then unknown, so no edit can be tried, and working them out would exhaust the memory.
        """
        sides = set(map(self._is_in_game, things))
        for key, outcome in resolve_as_drawn(self._revision).outcomes.items():
            thing = self._revision.thing(key) if outcome.is_refused and outcome.problems else None
            if thing and self._is_in_game(thing) in sides:
                raise LevelError(f"make the level smaller first: {outcome.problems[0].message}")

    def resolve_alone(self, things: Sequence[LevelObject]) -> Resolution:
        """Resolve these as if the level held nothing else, and as if their layers were part of the game."""
        settings = altered(self._revision.settings, editor_layers=())
        return resolve(with_assets(with_checked_objects(settings, things), self._revision.assets))

    def parts_of(self, thing: LevelObject) -> Sequence[LevelObject]:
        """Return what one of the level's objects stands for, before the level's corridors and rooms cut it."""
        if not needs_resolving(thing):
            return [thing]
        outcome = resolve_as_drawn(self._revision).outcomes[thing.id]
        return [part.thing for part in (outcome.uncut or outcome.parts).values()]

    def rank_of(self, thing: LevelObject) -> float:
        return float(self._index.ranks[self._index.slots[thing.id]])

    def crossed_by(self, carver: Carver, among: Stack) -> Iterator[LevelObject]:
        """Yield those of these objects that the corridor or room cuts, or would cut if it lay above them."""
        if isinstance(carver, Room) and shape_fault(carver):
            return
        cutter = cutter_for(carver)
        for thing in reported(among.within(body_box(carver)).things):
            if self._is_in_game(thing) != self._is_in_game(carver):  # A sketch and the game leave each other alone.
                continue
            solids = [] if isinstance(thing, Carver) else [*filter(is_static, self.parts_of(thing))]
            if solids and carved(solids, [cutter]) != solids:
                yield thing

    def first_cut(self, carver: Carver, rank: float, among: Stack) -> LevelObject | None:
        """Return one of these objects that the corridor or room cuts if it has this rank."""
        return next(self.crossed_by(carver, among.where(self._index.ranks[among.slots] < rank)), None)

    def _tie_zones(self, thing: LevelObject) -> list[tuple[str, Box]]:
        reach = to_units(self._revision.settings.player.radius) + _ROUNDING
        parts = self.parts_of(thing)
        return [(sort, grown_box(swept_bounds(part), reach)) for part in parts if (sort := _tie_class(part))]

    def ties(self, leaving: Stack) -> list[Constraint]:
        """Return a constraint for each two spinners, doors, checkpoints or floors that the player can meet at once."""
        ids, (low, high) = set(leaving.ids), self._index.ranks[leaving.slots[[0, -1]]]
        in_game = filter(self._is_in_game, self._revision.dynamic_objects)
        candidates = [thing for thing in in_game if low <= self.rank_of(thing) <= high]
        ours = [(thing, *each) for thing in candidates if thing.id in ids for each in self._tie_zones(thing)]
        return [
            Constraint(self.rank_of(other), other, thing)
            for other in reported(candidates if ours else [])
            if other.id not in ids
            for sort, box in self._tie_zones(other)
            for thing, own_sort, own_box in ours
            if sort == own_sort and boxes_meet(box, own_box)
        ]

    def rank_beside(self, rank: float, side: int) -> float:
        """Return a free rank just above this one, or with a side of -1 just below it."""
        gaps = (self._index.ranks - rank) * side
        return rank + side * float(gaps[gaps > 0].min(initial=1)) / 2

    def rank_for(self, top: LevelObject, constraints: Sequence[Constraint], staying: Set[str]) -> float:
        """Return the rank nearest to that of `top` at which an instance keeps to the constraints. Raises LevelError."""
        above = [each for each in constraints if each.rank > self.rank_of(each.leaving)]
        below = [each for each in constraints if each.rank < self.rank_of(each.leaving)]
        ceiling = min(above, key=lambda each: each.rank, default=None)
        floor = max(below, key=lambda each: each.rank, default=None)
        if ceiling and floor and floor.rank >= ceiling.rank:
            raise LevelError(_conflict(ceiling, floor))
        if ceiling and ceiling.rank <= self.rank_of(top):
            return self.rank_beside(ceiling.rank, -1)
        return self.rank_beside(self.rank_of(top), 1) if top.id in staying else self.rank_of(top)


def _conflict(ceiling: Constraint, floor: Constraint) -> str:
    """Say why no one place in the order will do, and what will."""
    other, lower, upper = label(ceiling.staying), label(ceiling.leaving), label(floor.leaving)
    beneath = "it" if floor.staying is ceiling.staying else label(floor.staying)
    if isinstance(ceiling.staying, Carver):
        cause = f"{other} cuts {lower}, but {upper} must stay above {beneath}"
        missing = other if floor.staying is ceiling.staying else f"the {ceiling.staying.type}s that cut {lower}"
    else:
        cause, missing = f"play depends on {lower} lying below {other}, and {upper} above {beneath}", other
    return f"{cause}; select {missing} too, or leave out {upper}"
