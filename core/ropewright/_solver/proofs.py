"""Reasons why a level cannot be won. Each holds whatever the movers and the hazards do.

Movers, spinners, doors and crates are left out, which only frees space: they never take the player or the rope through
a still solid. Every goal is taken to be on, the rope to be free to cross itself, and a crate to reach any hold switch.

Any other way of getting about must be declared, as a kind's `freedom`. Each exit that is declared counts as one more
start and one more anchor. In a level with an object that declares nothing, nothing is proved.
"""

from functools import cached_property
from math import dist, inf, radians

import shapely

from ropewright._kinds.kind import Freedom
from ropewright._model.objects import Solid
from ropewright._model.progress import reported
from ropewright._model.shapes import WORLD, must_be_touched, reach_of
from ropewright._sim.geometry.lattice import UNITS_PER_PIXEL, box_around, box_contains, box_union
from ropewright._sim.rope.rope import LENGTH_PER_UNIT
from ropewright._sim.track import TICKS_PER_SECOND
from ropewright._solver.mesh import Mesh
from ropewright._solver.paths import Path, Target, way_to_touch
from ropewright._solver.rope_bounds import Bound, RopeBounds
from ropewright._solver.space import at_most_walkable, open_to_rope, rooms_at
from ropewright._solver.static_level import StaticLevel

_SLOP = 3  # units; a game ends on a lattice point, which may fall this short of the contact
_LONGEST_SHOVE = 64  # times a mover's step
_EASED_PEAK = 2  # times its mean speed, which an eased motion never exceeds
_TURN_SLOP = 4 * _LONGEST_SHOVE  # units; the least step of a spinner is a few units long once it is rounded


def _pixels(units: float) -> str:
    return f"{units / UNITS_PER_PIXEL:,.2f}".rstrip("0").rstrip(".")


def _longest_step(solid: Solid) -> float:
    """Return how far any point of the solid goes in a tick, in units. The constants allow for rounding."""
    step = 0.0
    if motion := solid.motion:
        step += motion.speed * (_EASED_PEAK if motion.ease else 1) * UNITS_PER_PIXEL / TICKS_PER_SECOND + 2
    if spin := solid.spin:
        step += radians(abs(spin.speed)) * reach_of(solid) / TICKS_PER_SECOND + 4
    return step


class Prover:
    """Proves what cannot be reached in a level, and how much rope a win takes at least."""

    def __init__(self, static: StaticLevel) -> None:
        self._static, self._world = static, static.world
        self._exits = static.freedom.exits if static.freedom else ()
        self._knows_rope = static.freedom is not None and not static.freedom.changes_rope
        limit = self._world.rope_limit if self._knows_rope else None
        self.limit = inf if limit is None else limit / LENGTH_PER_UNIT  # in units; no rope is ever longer
        self._is_tied_once = static.freedom == Freedom()  # the rope at a win runs from the level's own anchor
        self._distances: dict[Target, float] = {}
        # Within a tick, a mover may shove the player past the limit before the rope draws them back.
        self._shove = _LONGEST_SHOVE * sum(map(_longest_step, static.movers))
        self._turn_slop = _TURN_SLOP * any(mover.spin for mover in static.movers)

    @cached_property
    def rooms(self) -> list[shapely.Polygon]:
        """Areas that hold every place that the player's centre can get to. The list is empty if that is not known."""
        if self._static.freedom is None:
            return []
        space = at_most_walkable(self._world)
        return rooms_at(space, self._static.start, *self._exits) if rooms_at(space, self._static.start) else []

    @cached_property
    def _rope_rooms(self) -> list[shapely.Polygon]:
        """The areas that the rope can lie in. Only a mover, or a first rope along the edge, lets it leave the level."""
        world, start = self._world, self._static.start
        assert world.anchor is not None
        first = box_around([world.anchor, start])
        runs_on_edge = start != world.anchor and any(first[k] == first[k - 2] == world.area[k] for k in range(4))
        is_confined = not self._static.movers and box_contains(world.area, first) and not runs_on_edge
        area = world.area if is_confined else box_union(box_around([WORLD[:2], WORLD[2:]], 1), world.area)
        space = open_to_rope(world, area)
        # The start counts too: where two solids meet there, the rope is the one thing that passes between them.
        return rooms_at(space, world.anchor, start, *self._exits) if rooms_at(space, world.anchor, start) else []

    @cached_property
    def rope_space(self) -> tuple[Mesh, list[Path]]:
        """The mesh of where the rope can lie, and the places in it at which the rope can begin."""
        world, start, mesh = self._world, self._static.start, Mesh(self._rope_rooms)
        assert world.anchor is not None
        sources = [(0.0, world.anchor), (dist(world.anchor, start), start), *((0.0, place) for place in self._exits)]
        return mesh, [Path(length, waypoint) for length, place in sources if (waypoint := mesh.waypoint(place))]

    def rope_distance(self, target: Target) -> float:
        """Return a lower bound on the rope with which the target can be touched, or 0 if none is known."""
        if target not in self._distances:
            bound = self._static.bound(target)
            way = way_to_touch(*self.rope_space, [bound]) if self._world.anchor and self._knows_rope else None
            self._distances[target] = way.length if way else 0
        return self._distances[target]

    def least_rope(self) -> float:
        """Return a length such that no shorter rope can win."""
        static, anchor = self._static, self._world.anchor
        goal = min(map(self.rope_distance, static.goals))
        return max(
            [
                goal,
                self._rough_bound(),
                *map(self.rope_distance, static.pickups),
                dist(anchor or static.start, static.start),
            ]
        )

    def walled_in(self, target: Target) -> str | None:
        if self._static.may_be_pressed(target):
            return None
        shape, reach = self._static.cover(target)
        if self.rooms and all(room.distance(shape) > reach + _SLOP for room in self.rooms):
            return f"{self._static.label(target.id)} is walled in"
        return None

    def out_of_reach(self, target: Target) -> str | None:
        if (reason := self.walled_in(target)) or self.limit == inf or self._static.may_be_pressed(target):
            return reason
        overrun = self._shove
        if target in self._static.goals:  # a step that wins is made as short as it can be
            overrun = min(overrun, 4 * self._world.radius + 100 + self._turn_slop)
        if (distance := self.rope_distance(target)) > self.limit + overrun + _SLOP:
            name = self._static.label(target.id)
            return f"{name} is {_pixels(distance)} px of rope away and the rope is {_pixels(self.limit)}"
        return None

    def _about_targets(self, *, with_rope: bool) -> str | None:
        static, test = self._static, self.out_of_reach if with_rope else self.walled_in
        if not static.goals:
            return None if static.freedom is None else "the level has no goal"
        if static.freedom is not None and (dead_end := next(static.deliveries.dead_ends(), None)):
            return dead_end.message
        reasons = [test(goal) for goal in reported(static.goals)]
        if all(reasons):
            return "; ".join(filter(None, reasons))
        return next(filter(None, map(test, reported(static.pickups))), None)

    def no_route(self) -> str | None:
        return self._about_targets(with_rope=False)

    def _buried_post(self) -> str | None:
        world = self._world
        posts = (
            key
            for key in reported(world.must_touch)
            if world.anchor and self._knows_rope and key == world.pieces(key)[0]
        )
        for key in posts:
            shapes = [shapely.Polygon(world.obstacles.outlines[piece].points) for piece in world.pieces(key)]
            if self._rope_rooms and not any(shapely.dwithin(self._rope_rooms, each, _SLOP).any() for each in shapes):
                return f"the rope must touch {self._static.label(world.solids[key].id)}, but that is walled in"
        return None

    def no_win(self) -> str | None:
        static, world = self._static, self._world
        for solid in static.level.objects if self._knows_rope else ():
            if isinstance(solid, Solid) and must_be_touched(solid) and (world.anchor is None or solid.cuts_rope):
                trouble = "there is no rope" if world.anchor is None else "that cuts it"
                return f"the rope must touch {static.label(solid.id)}, but {trouble}"
        for key in sorted({*world.must_touch} & {*world.must_avoid})[:1] if static.freedom is not None else ():
            return f"the rope must both touch and avoid {static.label(world.solids[key].id)}"
        if reason := self._about_targets(with_rope=True) or self._buried_post():
            return reason
        return self.too_short(self._rough_bound()) if world.must_touch and self.limit < inf else None

    @cached_property
    def _bounds(self) -> RopeBounds:
        return RopeBounds(self._static)

    def _rough_bound(self) -> float:
        return self._bounds.rough_bound() if self._is_tied_once else 0

    def taut_bound(self, effort: int) -> Bound:
        """Return a lower bound on the rope at a win. It is slow, and is tight where nothing moves."""
        if self._static.movers or not (self._world.must_touch and self._is_tied_once):
            return Bound(self._rough_bound())
        return self._bounds.taut_bound(*self.rope_space, self.limit + _SLOP, effort)

    def too_short(self, needed: float) -> str | None:
        static, world = self._static, self._world
        if needed <= self.limit + _SLOP + 100 * bool(static.movers) + self._turn_slop:
            return None
        names = list(dict.fromkeys(world.solids[key].id for key in world.must_touch))
        posts = static.label(names[0]) if len(names) == 1 else f"all {len(names)} solids that it must touch"
        return f"a rope by {posts} to a goal is at least {_pixels(needed)} px and the rope is {_pixels(self.limit)}"
