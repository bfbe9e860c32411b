"""Walks that win a relaxed level.

A step of a plan goes to a target, begins to go round a solid, or unwinds the rope. Plans are kept apart by how much
they have achieved, and the best of each sort is extended in turn, so that no dead end holds the search for long.
"""

import heapq
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import count, pairwise
from math import dist, inf, pi
from typing import NamedTuple

from ropewright._kinds.goal import Goal
from ropewright._kinds.switch import Switch
from ropewright._model.objects import LevelObject, whole_id
from ropewright._model.progress import report
from ropewright._model.signals import read_term
from ropewright._model.wiring import senders_by_signal, signal_of, terms_of
from ropewright._sim.geometry.lattice import ORIGIN, XY, Box, Point
from ropewright._sim.rope.rope import LENGTH_PER_UNIT
from ropewright._sim.state import Snapshot
from ropewright._sim.systems.goal_rope import out_of_order
from ropewright._solver.estimate import Estimate, Place
from ropewright._solver.paths import Target
from ropewright._solver.rehearsal import Rehearsal, Stop, Walk
from ropewright._solver.roadmap import KEEP_AWAY, Heading, RoadmapChooser, Way
from ropewright._solver.rope_bounds import Wrap
from ropewright._solver.space import Style
from ropewright._solver.static_level import narrowed

_GREED = 1.3  # the weight of what is left against what has been walked
_DETOUR = 12_000  # units that are charged for going round a solid that need not be touched
_MOST_IN_PASSING = 3  # solids that the last stretch of rope is hoped to touch
_WALKS_A_KIND = 2  # that end with the same rope


class _Plan(NamedTuple):
    snapshot: Snapshot
    heading: Heading
    walk: Walk
    unwound: int  # the place in the walk at which the rope was last as at the beginning
    cost: float
    guided: int  # how many wraps of the guide it has made; -1 once it has left the guide


class _Remaining(NamedTuple):
    """The things that a plan has yet to do."""

    posts: list[int]  # the keys of the solids that are worth touching with the rope
    owed: list[int]  # the posts that a win needs
    pickups: list[Target]  # those that a win needs
    side_targets: list[Target]  # what can still change a signal or the rope, or carry the player elsewhere
    wanted: set[str]  # the ids of the pickups and switches that count as a gain
    achieved: int  # how many gains the plan has made


def _middle(box: Box) -> XY:
    return (box[0] + box[2]) / 2, (box[1] + box[3]) / 2


def _vital_senders(things: Collection[LevelObject]) -> set[str]:
    """Return the ids of the senders that must be on at a win, whichever goal it is at."""
    senders, needs = senders_by_signal(things), []
    for goal in (thing for thing in things if isinstance(thing, Goal)):
        groups = ((need, {*map(whole_id, senders.get(signal, ()))}) for need, signal in map(read_term, goal.when))
        needs.append({name for need, ids in groups if need == "all" or (need, len(ids)) == ("some", 1) for name in ids})
    return set.intersection(*needs) if needs else set()


class Planner:
    """A best-first search for walks that win a rehearsal."""

    def __init__(self, rehearsal: Rehearsal, style: Style, guide: Sequence[Wrap] = ()) -> None:
        """Prepare the search. `guide` is an order of the solids that is tried first."""
        self._rehearsal, self._roadmaps, self._guide = rehearsal, RoadmapChooser(rehearsal, style), guide
        world, static, things = rehearsal.world, rehearsal.static, self._roadmaps.things
        self._goals, self._pickups = narrowed(static.goals), narrowed(static.pickups)
        terms = [term for thing in things.values() for term in terms_of(thing)]
        wanted = {term.signal for term in terms if term.need != "not"} | rehearsal.timing_signals
        handled = static.deliveries.by_id
        self._side_targets = [
            each for each in narrowed(static.extras) if signal_of(things[each.id]) or each.id in handled
        ]
        self._side_targets += narrowed(static.entrances)
        self._side_targets += [t for t in narrowed(static.suppliers) if t not in (*self._side_targets, *self._pickups)]
        self._repeatable = {name for name, each in things.items() if isinstance(each, Switch) and each.mode != "latch"}
        self._wanted = {name for name, each in things.items() if signal_of(each) in wanted}
        self._wanted |= {each.id for each in self._pickups}
        self._wanted |= static.deliveries.pieces_for(self._wanted)
        senders = [key for key in world.wiring.sending_solids if world.solids[key].id in self._wanted]
        self._posts = list(dict.fromkeys([*world.must_touch, *senders])) if static.rope else []
        vital = _vital_senders(things.values())
        self._owed = {*world.must_touch, *(key for key in senders if world.solids[key].id in vital)}
        self._middles = {key: _middle(world.obstacles.outlines[key].box) for key in self._posts}
        self._limit = inf if world.rope_limit is None else world.rope_limit / LENGTH_PER_UNIT
        self._queues: dict[int, list[tuple[float, int, _Plan, Way | None]]] = {}  # by what is achieved
        self._order = count()

    def walks(self) -> Iterator[Walk | None]:
        """Yield winning walks, and None after every step so that the caller can share out the time."""
        rehearsal, seen, endings = self._rehearsal, set[object](), Counter[object]()
        rehearsal.restore(rehearsal.first)
        start, achieved = rehearsal.state.player, -1
        self._branch(_Plan(rehearsal.first, Heading(start), (Stop(start),), 0, 0, 0), None)
        while sorts := sorted(each for each, queue in self._queues.items() if queue):
            report()
            achieved = next((each for each in sorts if each > achieved), sorts[0])
            _, _, earlier, way = heapq.heappop(self._queues[achieved])
            plan = self._extended(earlier, way)
            if plan and rehearsal.state.ending:
                rope = rehearsal.state.rope
                ending = (
                    rope.pivot.length if rope else plan.walk,
                    tuple(stop.target for stop in plan.walk if stop.target),
                )
                endings[ending] += 1
                if endings[ending] <= _WALKS_A_KIND:
                    yield rehearsal.with_every_stop(rehearsal.shortened(plan.walk) if plan.unwound else plan.walk)
            elif plan and (facts := (rehearsal.facts(), way and way.side)) not in seen:
                seen.add(facts)
                self._branch(plan, way.key if way and self._suits_wrap(way) else None)
            yield None

    def _extended(self, plan: _Plan, way: Way | None) -> _Plan | None:
        """Return the plan after one more way, or None if that fails. With no way, it walks back to unwind the rope."""
        rehearsal = self._rehearsal
        rehearsal.restore(plan.snapshot)
        if way is None:
            back = [stop.point for stop in plan.walk[plan.unwound :][::-1]]
            if (stops := rehearsal.walk(back)) is None:
                return None
            walk, length = (*plan.walk, *stops), sum(dist(a, b) for a, b in pairwise(back))
            return _Plan(rehearsal.save(), Heading(back[-1]), walk, len(walk) - 1, plan.cost - length / 2, 0)
        if way.target:
            stops, heading, guided = self._arrival(way.points, way.target), None, -1
        else:
            stops, heading = rehearsal.walk(way.points), Heading(way.points[-1], (plan.heading.point, *way.points)[-2])
            guided = self._guided(plan, way)
        if stops is None:
            return None
        heading = heading or Heading(rehearsal.state.player)
        cost = plan.cost + self._cost_of(way, way.key in self._middles)
        return _Plan(rehearsal.save(), heading, (*plan.walk, *stops), plan.unwound, cost, guided)

    def _arrival(self, points: Sequence[XY], near: Target) -> list[Stop] | None:
        """Walk to a target and return the stops. The place on its rim that needs least rope is tried too."""
        rehearsal = self._rehearsal
        target = next(each for each in (*self._goals, *self._pickups, *self._side_targets) if each.id == near.id)
        if (stops := rehearsal.walk(points[:-1] if near == target else points)) is None or rehearsal.state.ending:
            return stops
        before, rope = rehearsal.save(), rehearsal.state.rope
        ends = [target.nearest(points[-1])]
        if rope:
            pivot = rehearsal.world.dragged(rope, (round(ends[0][0]), round(ends[0][1]))).pivot.point
            ends.insert(0 if self._limit < inf else 1, target.nearest(pivot))
        for end in ends:
            rehearsal.restore(before)
            last, state = rehearsal.walk([end]), rehearsal.state
            stop = Stop(last[0].point if last else state.player, target)
            is_there = state.ending or rehearsal.is_on(target._replace(reach=target.reach + 2))
            if last is not None and (is_there or (last and state.jump != ORIGIN)):
                if not last and not rehearsal.step(stop.point):
                    return None
                return [*stops, stop] if state.jump == ORIGIN else [*stops, stop, Stop(state.player, is_exit=True)]
        return None

    def _guided(self, plan: _Plan, way: Way) -> int:
        wrap = way.key is not None and (self._rehearsal.world.solids[way.key].id, way.side)
        is_next = 0 <= plan.guided < len(self._guide) and self._guide[plan.guided] == wrap
        return plan.guided + 1 if is_next else -1

    def _cost_of(self, way: Way, is_gain: bool) -> float:
        return way.length + _DETOUR * (way.key is not None and not is_gain)

    def _remaining(self, rounding: int | None) -> _Remaining:
        """Return what is left to do in the rehearsal's state. The solid that is being rounded counts as touched."""
        world, state, used = self._rehearsal.world, self._rehearsal.state, self._rehearsal.used()
        posts = [key for key in self._posts if key != rounding and not world.is_whole_counted(key, state.rope)]
        side_targets = [
            each
            for each in self._side_targets
            if each.id not in used or (each.id in self._repeatable and each.gap(state.player) > 2)
        ]
        return _Remaining(
            posts=posts,
            owed=[key for key in posts if key in self._owed],
            pickups=[each for each in self._pickups if each.id not in used],
            side_targets=side_targets,
            wanted=self._wanted - used,
            achieved=len(self._wanted & used) + len(self._posts) - len(posts),
        )

    def _branch(self, plan: _Plan, rounding: int | None) -> None:
        """Queue the steps that may follow a plan, at whose end the rehearsal stands."""
        world, state, left = self._rehearsal.world, self._rehearsal.state, self._remaining(rounding)
        places = [Place(key, self._middles[key], world.orders.get(key)) for key in left.owed]
        places += [Place(each.id, each.centre) for each in left.pickups]
        goals = [goal.centre for goal in self._goals]
        if state.rope and plan.heading.source is None and plan.unwound < len(plan.walk) - 1:
            priority = plan.cost + _GREED * Estimate(places, goals).after(None, state.player) + _DETOUR
            self._push(left.achieved, priority, plan, None)
        if rounding in world.wraps and not world.is_counted(rounding, state.rope):
            self._wind_on(plan, left.achieved)
        is_hopeless = not left.pickups and (self._is_too_long(plan, left.owed) or self._is_on_forbidden(left))
        if not (out_of_order(world, state.rope) or is_hopeless):
            barrier = state.rope.points() if state.rope and not world.can_cross else ()
            self._push_ways(plan, left, Estimate(places, goals, barrier))

    def _suits_wrap(self, way: Way) -> bool:
        """Return whether the way goes round its solid on a side that the solid's wrap, if any, allows."""
        gauge = None if way.key is None else self._rehearsal.world.wraps.get(way.key)
        return gauge is None or gauge.wrap.way != -way.side

    def _wind_on(self, plan: _Plan, achieved: int) -> None:
        """Queue the next step round the solid that is being rounded, ahead of all else."""
        for roadmap in self._roadmaps.current():
            corner = roadmap.mesh.corner(plan.heading.point)
            if corner and (way := roadmap.further_round(plan.heading, corner)):
                self._push(achieved, -1, plan, way)
                return

    def _is_on_forbidden(self, left: _Remaining) -> bool:
        """Return whether a must-avoid solid is behind the rope's last bend, so that only unwinding can free it."""
        world, rope = self._rehearsal.world, self._rehearsal.state.rope
        if rope is None or left.side_targets or world.wiring.doors:
            return False
        return any(world.is_touched(key, rope.pivot) for key in world.must_avoid)

    def _push_ways(self, plan: _Plan, left: _Remaining, estimate: Estimate) -> None:
        """Queue each way onward that keeps to the order of the solids and does not end the game too early."""
        orders, owed = self._rehearsal.world.orders, left.owed
        due = min((orders[key] for key in owed if key in orders), default=0)
        ready = {key for key in left.posts if orders.get(key, due) == due}
        targets = [*left.pickups, *left.side_targets, *(() if left.pickups else self._goals)]
        deliveries, load = self._rehearsal.static.deliveries, self._rehearsal.state.load
        targets = [each for each in targets if deliveries.suits(each.id, load)]
        for way in [*self._ways(plan, targets), *self._steps_off(self._rehearsal.state.player)]:
            name = way.target.id if way.target else way.key
            is_last = any(name == goal.id for goal in self._goals)
            if (name in owed and name not in ready) or (is_last and len(owed) > _MOST_IN_PASSING):
                continue
            is_gain = (name in ready and self._suits_wrap(way)) or name in left.wanted or (is_last and not owed)
            priority = plan.cost + self._cost_of(way, is_gain) + _GREED * estimate.after(name, way.points[-1])
            is_guided = self._guided(plan, way) > 0
            self._push(left.achieved + (is_gain or is_guided), -1 if is_guided else priority, plan, way)

    def _steps_off(self, here: Point) -> Iterator[Way]:
        """Yield a step off each avoided target that the player is on, since it acts only at a new touch."""
        world = self._rehearsal.world
        for switch in (each for each in self._roadmaps.avoided if each.gap(here) <= 2):
            clear = switch._replace(reach=switch.reach + 3 * KEEP_AWAY)
            spots = ((round(x), round(y)) for x, y in (clear.on_rim(k * pi / 4) for k in range(8)))
            if free := [spot for spot in spots if not world.obstruction(here, spot)]:
                yield Way((spot := min(free, key=lambda spot: dist(here, spot)),), dist(here, spot))

    def _push(self, achieved: int, priority: float, plan: _Plan, way: Way | None) -> None:
        heapq.heappush(self._queues.setdefault(achieved, []), (priority, next(self._order), plan, way))

    def _ways(self, plan: _Plan, targets: Sequence[Target]) -> Iterator[Way]:
        names, known = {each.id for each in targets}, set[tuple[XY, ...]]()
        for roadmap in list(self._roadmaps.current()):
            corner = roadmap.mesh.corner(plan.heading.point) if plan.heading.source else None
            if start := corner or self._rehearsal.static.entry(roadmap.mesh, plan.snapshot.state.player):
                lead = () if corner or start.point == plan.snapshot.state.player else (start.point,)
                for way in roadmap.ways(plan.heading, start, roadmap.targets_named(names), frozenset(self._posts)):
                    if way.points not in known:
                        known.add(way.points)
                        yield way._replace(points=lead + way.points)

    def _is_too_long(self, plan: _Plan, posts: Sequence[int]) -> bool:
        """Return whether the rope is sure to run out, if none of it is unwound."""
        rope, outlines = plan.snapshot.state.rope, self._rehearsal.world.obstacles.outlines
        if rope is None or self._limit == inf or plan.heading.source is None or self._rehearsal.world.wiring.doors:
            return False
        if self._rehearsal.static.entrances or self._rehearsal.static.suppliers:
            return False
        spare = self._limit - rope.pivot.length / LENGTH_PER_UNIT
        needs = [min(goal.gap(rope.pivot.point) for goal in self._goals)]
        for key in (key for key in posts if len(self._rehearsal.world.pieces(key)) == 1):
            middle, size = self._middles[key], dist(outlines[key].box[:2], outlines[key].box[2:])
            needs.append(dist(rope.pivot.point, middle) + min(goal.gap(middle) for goal in self._goals) - size)
        return max(needs) > spare
