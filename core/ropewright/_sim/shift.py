"""A body that makes a straight step."""

from collections.abc import Callable
from itertools import pairwise

from ropewright._sim.body import Body
from ropewright._sim.cutting.cuts import push_past_blades
from ropewright._sim.displacement import Shoves, escape
from ropewright._sim.geometry.lattice import (
    ORIGIN,
    Point,
    add,
    boxes_meet,
    cross,
    dot,
    on_segment,
    scaled,
    segment_box,
    size_of,
    subtract,
    swept_box,
)
from ropewright._sim.geometry.outline import Outline, wedges_at
from ropewright._sim.geometry.sweep import END, Hit, obstruction
from ropewright._sim.geometry.wedges import count_gaps
from ropewright._sim.leg import follow
from ropewright._sim.rope.pushing import RopeLost, pushed
from ropewright._sim.rope.rope import Rope
from ropewright._sim.state import GameState
from ropewright._sim.world import World


def _longest_part(step: Point, time: int, is_legal: Callable[[Point], bool]) -> Point:
    """Return a legal first part of the step, up to this time, as near to the step's line as the lattice allows."""
    units = size_of(step)
    taken, retreat = (time + 1) * units // END, 1
    while taken > 0 and not is_legal(scaled(step, taken, units)):
        taken, retreat = taken - retreat, 2 * retreat
    return scaled(step, max(0, taken), units)


class Shift(Body):
    """A body of solids that make the same step. Seen from them, everything else makes the opposite step."""

    def __init__(
        self, world: World, state: GameState, keys: list[int], step: Point, shoves: Shoves | None = None
    ) -> None:
        super().__init__(world, state, keys, size_of(step), shoves)
        self.step = step
        self.loss: RopeLost | None = None
        self._fatal_step = ORIGIN

    def meets_player(self) -> bool:
        return self._collision(self._state.player, self.step) is not None

    def move(self) -> None:
        self.loss, self.is_rough = None, False
        if self._ride():
            return
        hit, touch = self._collision(self._state.player, self.step), self._deadly_touch(self.step)
        if touch and (hit is None or touch[0] <= hit.time):
            self._shift(self._free_part(touch[0]))
            self._lose("wall", touch[1])
        elif hit is None:
            self._shift(self.step)
        else:
            approach = self._free_part(hit.time)
            self._shift(approach)
            if self._state.ending is None:
                self._push(subtract(self.step, approach), hit)

    def _ride(self) -> bool:
        """Make the step with a snug player whom the body holds. Returns whether that was possible."""
        if not self._holders() or self._deadly_touch(self.step):
            return False
        seat = self._seat(self.step, [self._world.obstacles.outlines[key].shifted(self.step) for key in self.keys])
        if seat is not None:
            self._take_along(self.step, seat)
        return seat is not None

    def _outlines_passing(self, point: Point, step: Point) -> list[Outline]:
        box = segment_box(point, point, self._world.radius)
        outlines = (self._world.obstacles.outlines[key] for key in self.keys)
        return [outline for outline in outlines if boxes_meet(swept_box(outline.box, step), box)]

    def _deadly_touch(self, step: Point) -> tuple[int, int] | None:
        player = self._state.player
        return self._world.deadly_touch(player, subtract(player, step), self._outlines_passing(player, step))

    def _collision(self, player: Point, step: Point) -> Hit | None:
        """Return how the step would run into a player who stood here."""
        radius, outlines = self._world.hard_radius, self._outlines_passing(player, step)
        if not outlines:
            return None
        hit = obstruction(outlines, player, subtract(player, step), radius)
        graze = None if radius else self._trapping_graze(outlines, player, step)
        if graze is None or (hit and hit.time <= graze[0]):
            return hit
        onward = hit or obstruction(outlines, player, subtract(player, add(step, step)), 0)
        return Hit(graze[0], graze[1], onward.normal if onward else step)

    def _trapping_graze(self, outlines: list[Outline], player: Point, step: Point) -> tuple[int, int] | None:
        """Return the time and key at which the body shuts or splits the free side of a point on another solid."""
        walls, behind = wedges_at(self._other_walls(player, player), player), subtract(player, step)
        if not walls:
            return None
        corners = [at for outline in outlines for _, at, _ in outline.corners_near(segment_box(player, behind))]
        stops = {player, behind, *[at for at in corners if on_segment(player, behind, at)]}
        for a, b in pairwise(sorted(stops, reverse=behind < player)):
            for since, doubled in ((a, add(a, b)), (b, add(b, b))):  # between two stops, and at the second
                touching = {each.key: wedge for each in outlines if (wedge := each.wedge_at(doubled, 2))}
                if touching and count_gaps([*walls, *touching.values()]) not in (1, count_gaps(walls)):
                    return dot(subtract(player, since), step) * END // dot(step, step), min(touching)
        return None

    def _free_part(self, time: int) -> Point:
        """Return as much of the step, up to this time, as leaves the player alone."""
        return _longest_part(self.step, time, lambda part: self._collision(self._state.player, part) is None)

    def _push(self, step: Point, hit: Hit) -> None:
        """Push the player out of the way. They go first and the body follows, though they really move as one."""
        world, state, start = self._world, self._state, self._state.player
        if self._collision(start, step):
            self._shoves.start_at(start)
            walk = escape(self._shoves, hit.normal_at(start), step, lambda point: self._leaves_clear(point, step))
            if walk is None:
                self._carry(step, hit.key)
                return
            self.is_rough = not self._stays_on_face(walk, step, hit.normal_at(start))
            follow(world, state, walk)
        if touch := self._deadly_touch(step):
            self._lose("wall", touch[1])
        self._shift(step)

    def _leaves_clear(self, point: Point, step: Point) -> bool:
        """Return whether the step misses a player who has been shoved to this point."""
        if vicinity := self._shoves.vicinity:
            return not vicinity.stops(point, subtract(point, step), self.keys)
        return self._collision(point, step) is None

    def _stays_on_face(self, walk: list[Point], step: Point, normal: Point) -> bool:
        """Return whether the player goes straight off one flat face and is still on it, as after any slower push."""
        way, onward = subtract(walk[-1], self._state.player), self._collision(walk[-1], add(step, step))
        is_straight = len(walk) == 1 and cross(way, normal) ** 2 <= 4 * dot(normal, normal)  # within 2 units
        return is_straight and onward is not None and cross(onward.normal, normal) == 0

    def _carry(self, step: Point, key: int) -> None:
        """Take along a player who fits too snugly in the body to go first, or crush them if they cannot go along."""
        ahead = add(self._state.player, step)
        if self._would_overtake_rope(step) or self._wall_in_way(ahead):
            self._lose("crushed", key)
        else:
            self._take_along(step, ahead)

    def _take_along(self, step: Point, seat: Point) -> None:
        self.is_rough = True
        self._shift(step)
        follow(self._world, self._state, [seat])

    def _shift(self, step: Point) -> None:
        """Move the body, and the rope with it. If that loses the rope, neither moves."""
        world, state = self._world, self._state
        if step == ORIGIN or state.ending:
            return
        try:
            state.rope = state.rope and self._pushed(state.rope, step)
        except RopeLost as loss:
            self.loss, self._fatal_step = loss, step
            self._lose_rope(loss)
            return
        for key in self.keys:
            world.shift(key, step)

    def _pushed(self, rope: Rope, step: Point) -> Rope:
        world, keys = self._world, self.keys
        if not world.cutting:
            return pushed(rope, world.obstacles, keys, step, world.cutters)
        return push_past_blades(
            world, self._state, min(keys), lambda way: pushed(rope, world.obstacles, keys, step, world.cutters, way)
        )

    def approach_loss(self, loss: RopeLost) -> None:
        """Come as near to the fatal place as the rope allows."""
        world, state = self._world, self._state
        rope = state.rope
        assert rope is not None

        def is_possible(part: Point) -> bool:
            if self._collision(state.player, part):
                return False
            try:
                state.rope = pushed(rope, world.obstacles, self.keys, part, ())
            except RopeLost:
                return False
            return True

        part = _longest_part(self._fatal_step, loss.time.numerator * END // loss.time.denominator, is_possible)
        for key in self.keys:
            world.shift(key, part)
