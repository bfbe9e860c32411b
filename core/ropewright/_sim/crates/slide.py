"""The steps by which a crate gives way to the player, and the solids that stop them. The rope plays no part here.

Places are whole units, so a step is square to a slanted face only as nearly as rounding allows. Such a crate keeps to
a lane, so that the errors do not add up, and goes round a corner of a flush wall that only rounding puts in its way.
Between two flush walls there may be no way round, and it then sinks into them by as much as rounding takes.
"""

from math import gcd

from ropewright._sim.geometry.lattice import (
    FINE_UNIT,
    ORIGIN,
    Point,
    add,
    cross,
    divide_rounded,
    dot,
    negate,
    points_near,
    size_of,
    subtract,
    swept_box,
    with_length,
)
from ropewright._sim.geometry.outline import Outline
from ropewright._sim.geometry.overlap import Edge, impacts, is_glancing, only_shaves, overlap
from ropewright._sim.geometry.sweep import END
from ropewright._sim.world import World

_LANE = 2 * FINE_UNIT  # the width of a lane
_ROUNDING = 2  # units by which a flush wall may stick out
_GIVE = 3  # units by which a crate may sink into each wall of a slanted slot
_MOST_GRAIN = 16  # units; a direction with a longer shortest lattice vector is never followed exactly
_SIDESTEPS = sorted([(x, y) for x in range(-2, 3) for y in range(-2, 3) if x or y], key=lambda step: dot(step, step))


class Slide:
    """A crate that is pushed on one face."""

    def __init__(self, world: World, key: int, face: Edge) -> None:
        self._world, self._key, self.keys = world, key, world.crates[key]
        self._corner = subtract(face[0], world.poses[key][0])  # a point of the face, at the drawn place
        x, y = subtract(face[1], face[0])
        self._grain = -y // gcd(x, y), x // gcd(x, y)  # the shortest step that is exactly square to the face
        self._inward = with_length(self._grain, FINE_UNIT)
        self._is_slanted = x != 0 and y != 0

    def outlines(self, step: Point) -> list[Outline]:
        """Return the crate's pieces as this step would leave them."""
        outlines = [self._world.obstacles.outlines[key] for key in self.keys]
        return outlines if step == ORIGIN else [outline.shifted(step) for outline in outlines]

    def _to_face(self, player: Point, step: Point) -> Point:
        return subtract(add(add(self._corner, self._world.poses[self._key][0]), step), player)

    def _clears(self, player: Point, step: Point) -> bool:
        """Return whether the step takes the face off a player who stands here."""
        gap, radius = dot(self._to_face(player, step), self._grain), self._world.hard_radius
        return gap >= 0 and gap * gap >= radius * radius * dot(self._grain, self._grain)

    def _steps_for(self, player: Point, first: Point) -> list[Point]:
        """Return the least steps that make room for the player after the step `first`, the truest one first."""
        inward, grain = self._inward, self._grain
        need = self._world.hard_radius * FINE_UNIT - dot(self._to_face(player, first), inward)
        count = need // dot(grain, inward)
        square = [(grain[0] * n, grain[1] * n) for n in (count, count + 1, count + 2)]
        exact = [step for step in square if self._clears(player, add(first, step))][:1]
        if not self._is_slanted:
            return exact
        across = cross(inward, add(self._world.poses[self._key][0], first))
        aside = divide_rounded(across, _LANE) * _LANE - across
        ideal = inward[0] * need - inward[1] * aside, inward[1] * need + inward[0] * aside
        near = [
            step
            for step in points_near(ORIGIN, ideal, 1, FINE_UNIT * FINE_UNIT)
            if self._clears(player, add(first, step))
        ]
        near = sorted(near, key=lambda step: abs(cross(inward, step) - aside) >= FINE_UNIT)
        return exact + near if size_of(grain) == 1 else near + exact if size_of(grain) <= _MOST_GRAIN else near

    def _stop(self, first: Point, step: Point, gives: bool = False) -> tuple[int, bool] | None:
        """Return when a solid stops a step that follows `first`, and whether that may be due to rounding alone.

        A mover that is passing through the crate does not stop it. If it `gives`, nor does a wall that only shaves it.
        """
        world, pieces = self._world, self.outlines(first)
        stops = []
        for piece in pieces:
            walls = [
                wall
                for wall in world.walls_near(swept_box(piece.box, step))
                if wall.key not in self.keys
                and not (wall.key in world.movers and any(overlap(each, wall) for each in pieces))
            ]
            stops += [
                (impact.time, self._is_slanted and is_glancing(impact, self._grain, _ROUNDING))
                for impact in impacts(piece, walls, step)
                if not (gives and only_shaves(impact.facing, pieces, step, self._inward, _GIVE * FINE_UNIT))
            ]
        return min(stops, default=None)

    def _free_step(self, player: Point, first: Point, gives: bool) -> tuple[Point | None, int, bool]:
        steps = self._steps_for(player, first)
        stop = self._stop(first, steps[0], gives)
        if stop is None:
            return steps[0], END, False
        others = (step for step in steps[1:] if self._stop(first, step, gives) is None)
        return next(others, None) if stop[1] else None, stop[0], stop[1]

    def _way_for(self, player: Point, gives: bool) -> tuple[list[Point] | None, int, bool]:
        """Return the steps that make room; or None, when a solid is met, and whether that may be due to rounding."""
        step, time, is_snagged = self._free_step(player, ORIGIN, gives)
        if step is not None:
            return [step], END, False
        for aside in _SIDESTEPS if is_snagged else ():
            if 0 <= dot(aside, self._inward) < FINE_UNIT and self._stop(ORIGIN, aside, gives) is None:
                step = ORIGIN if self._clears(player, aside) else self._free_step(player, aside, gives)[0]
                if step is not None:
                    return [aside, step], END, False
        return None, time, is_snagged

    def _is_in_slot(self, step: Point) -> bool:
        """Return whether the step leaves the crate with a flush wall on each side."""
        side = with_length((-self._grain[1], self._grain[0]), 2 * _GIVE)
        return self._stop(step, side) is not None and self._stop(step, negate(side)) is not None

    def steps_for(self, player: Point) -> tuple[list[Point] | None, int]:
        """Return the steps that make room for a player who comes here; or None, and when a solid is met."""
        if self._clears(player, ORIGIN):
            return [], END
        steps, time, is_snagged = self._way_for(player, False)
        if is_snagged and self._is_in_slot(self._steps_for(player, ORIGIN)[0]):
            steps, time, is_snagged = self._way_for(player, True)
        return steps, time // 2 if is_snagged else time  # A shorter step may still get round the snag.
