"""Walks that go by keys and switches first, the fewest first. They are guesses, which only play can confirm.

A switch is taken to stay as it was left, a gate to be gone while its condition holds, and a signal that solids send
to be whatever is wanted of it on the way.
"""

from collections import deque
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import shapely
from msgspec.structs import replace

from ropewright._kinds.goal import Goal
from ropewright._kinds.switch import Switch
from ropewright._model.level import with_checked_objects
from ropewright._model.objects import Solid
from ropewright._model.revision import LevelRevision
from ropewright._model.shapes import is_static
from ropewright._model.signals import Term, read_term
from ropewright._model.wiring import ears_of, is_sent, senders_by_signal, signal_of
from ropewright._sim.geometry.lattice import Point
from ropewright._sim.world import World
from ropewright._solver.budget import Budget
from ropewright._solver.paths import Target
from ropewright._solver.static_level import StaticLevel, halted, narrowed
from ropewright._solver.walks import rooms_near, walks_on

_MOST_STAGES = 300
_STATES_A_LEG, _STATES_AN_ENDING = 300, 4000  # of the search for a walk that the rope allows
_WALKS_AN_ENDING = 2
_GREEDY_FROM = 5  # senders; of this many, the sets are too many to try the smallest first


class _Stage(NamedTuple):
    walk: list[Point]
    on: frozenset[str]  # the ids of the keys and switches
    last: str  # the id of the one that the walk ends at


class ErrandSearch:
    def __init__(self, static: StaticLevel, budget: Budget) -> None:
        self._static, self._budget = static, budget
        self._things = {thing.id: thing for thing in LevelRevision.of(static.level).dynamic_objects}
        self._senders = senders_by_signal(self._things.values())
        self._heard = [ear.term for thing in self._things.values() for ear in ears_of(thing)]
        names = {term.signal for term in self._heard}
        self._errands = [t for t in (*static.pickups, *static.extras) if signal_of(self._things[t.id]) in names]
        self._floors: dict[tuple[str, ...], World] = {}

    def walks(self) -> Iterator[list[Point] | None]:
        """None while it is still looking."""
        stages = deque([_Stage([self._static.start], frozenset(), "")] if self._heard else [])
        seen, is_greedy = set[tuple[frozenset[str], str]](), len(self._errands) >= _GREEDY_FROM
        for _ in range(_MOST_STAGES):
            if not stages:
                return
            stage = stages.pop() if is_greedy else stages.popleft()
            floor = self._floor(stage.on)
            near = self._within_reach(floor, stage.walk[-1])
            yield from self._endings(stage, floor, near)
            errands = [errand for errand in self._errands if errand.id in near and errand.id != stage.last]
            for errand in sorted(errands, key=lambda t: (t.id in stage.on, t.gap(stage.walk[-1])), reverse=is_greedy):
                on = self._after_touching(errand, stage.on)
                if on is not None and (on, errand.id) not in seen and (leg := self._leg(stage, floor, errand)):
                    seen.add((on, errand.id))
                    stages.append(_Stage(stage.walk + leg[1:], on, errand.id))

    def _after_touching(self, errand: Target, on: frozenset[str]) -> frozenset[str] | None:
        """None if that would change nothing."""
        mode = thing.mode if isinstance(thing := self._things[errand.id], Switch) else "latch"
        if errand.id not in on or mode == "hold":
            return on | {errand.id}
        return on - {errand.id} if mode == "toggle" else None

    def _posts_for(self, term: Term) -> list[Solid]:
        return [sender for sender in self._senders.get(term.signal, ()) if isinstance(sender, Solid)]

    def _holds(self, condition: tuple[str, ...], on: frozenset[str]) -> bool:
        def may_hold(term: Term) -> bool:
            if term.need == "not":
                return not is_sent(term, self._senders, on)
            return is_sent(term, self._senders, on | {post.id for post in self._posts_for(term)})

        return all(map(may_hold, map(read_term, condition)))

    def _is_in_the_way(self, solid: Solid, on: frozenset[str]) -> bool:
        """Whether it is a door that is shut, or a mover that waits."""
        drives = [drive for drive in (solid.motion, solid.spin) if drive]
        is_open = bool(solid.open_when) and self._holds(solid.open_when, on)
        return not is_open and not any(self._holds(drive.when, on) for drive in drives)

    def _floor(self, on: frozenset[str]) -> World:
        level, shut = self._static.level, [mover for mover in self._static.movers if self._is_in_the_way(mover, on)]
        if (key := tuple(solid.id for solid in shut)) not in self._floors:
            walls = {solid.id: replace(halted(solid), open_when=()) for solid in shut}
            things = (walls.get(thing.id, thing) for thing in level.objects)
            self._floors[key] = StaticLevel(with_checked_objects(level, things)).world
        return self._floors[key]

    def _within_reach(self, floor: World, start: Point) -> set[str]:
        self._budget.activity = "looking for an order of the keys and switches"
        self._budget.check()
        rooms, targets = rooms_near(floor, start), (*self._static.goals, *self._static.pickups, *self._errands)
        return {t.id for t in targets if any(room.distance(shapely.Point(t.centre)) <= t.reach for room in rooms)}

    def _leg(self, stage: _Stage, floor: World, errand: Target) -> list[Point] | None:
        onward = self._static.onward(stage.walk, narrowed([errand]), [])
        onward.posts = []
        return next(filter(None, islice(walks_on(onward, floor, self._budget), _STATES_A_LEG)), None)

    def _endings(self, stage: _Stage, floor: World, near: set[str]) -> Iterator[list[Point] | None]:
        """Whole walks that go on from the stage to a goal."""
        static = self._static
        pickups = [pickup for pickup in static.pickups if pickup.id not in stage.on]
        goals: dict[tuple[str, ...], list[Target]] = {}  # by condition
        for target in static.goals if all(pickup.id in near for pickup in pickups) else ():
            goal = self._things[target.id]
            if isinstance(goal, Goal) and goal.id in near and self._holds(goal.when, stage.on):
                goals.setdefault(goal.when, []).append(target)
        for condition, targets in goals.items():
            terms = [*map(read_term, condition)]
            # The solids that open doors are tried too, though the rope may not need them at the end.
            for posts in dict.fromkeys(self._posts(each, stage.on) for each in (terms, self._heard)):
                onward = static.onward(stage.walk, targets, pickups)
                onward.shunned = [key for term in terms if term.need == "not" for key in self._keys_for(term)]
                onward.posts = [key for key in dict.fromkeys([*static.posts, *posts]) if key not in onward.shunned]
                found = 0
                for walk in islice(walks_on(onward, floor, self._budget), _STATES_AN_ENDING):
                    yield walk and stage.walk + walk[1:]
                    if (found := found + bool(walk)) == _WALKS_AN_ENDING:
                        break

    def _keys_for(self, term: Term) -> list[int]:
        return [self._static.key_of(post) for post in self._posts_for(term) if is_static(post)]

    def _posts(self, terms: list[Term], on: frozenset[str]) -> tuple[int, ...]:
        """The keys of still solids that are enough for these terms."""
        wanted = (term for term in terms if term.need != "not" and not is_sent(term, self._senders, on))
        return tuple(sorted({key for t in wanted for key in self._keys_for(t)[: None if t.need == "all" else 1]}))
