"""A body that turns. Each of its solids goes from one rounded outline to the next, a small angle on.

To the rope, all corners move along one axis and then along the other, which keeps every test linear in time. The
true arcs lie between the two orders of the axes. So where anything else is near, both are tried, and must agree.
"""

from typing import NamedTuple

from ropewright._sim.body import Body
from ropewright._sim.cutting.cuts import blades_near, push_past_blades
from ropewright._sim.displacement import Shoves, escape
from ropewright._sim.geometry.angles import rotated, rotation
from ropewright._sim.geometry.lattice import (
    ORIGIN,
    Box,
    Point,
    add,
    box_union,
    boxes_meet,
    grown_box,
    points_near,
    segment_box,
    subtract,
    with_length,
)
from ropewright._sim.geometry.outline import Outline
from ropewright._sim.geometry.sweep import first_touch, is_buried, obstruction
from ropewright._sim.geometry.vicinity import Vicinity
from ropewright._sim.leg import follow
from ropewright._sim.rope.pegs import crossing_time, turns
from ropewright._sim.rope.pushing import RopeLost, pushed_line
from ropewright._sim.rope.shearing import Shear, Shearing, Turning, ridden_line, sheared_sides
from ropewright._sim.rope.surroundings import Surroundings
from ropewright._sim.spin import SAG
from ropewright._sim.state import GameState
from ropewright._sim.world import World


class _Solid(NamedTuple):
    old: Outline
    new: Outline
    pivot: Point
    angle: int  # of the step
    back: Point  # the rotation that undoes the step
    box: Box  # of all that it covers
    stray: int  # No corner goes further than this.


class _Shove(NamedTuple):
    key: int
    normal: Point
    step: Point  # of the solid, where the player is


class Halving(NamedTuple):
    """The outcomes for which a turn's part will be taken back and halved. Once one is sure, the rest is wasted work."""

    if_in_doubt: bool
    if_in_doubt_or_lost: bool  # The two would be split alike, so they need not be told apart.
    if_rough_or_lost: bool


_NO_HALVING = Halving(False, False, False)


class Turn(Body):
    def __init__(self, world: World, state: GameState, angles: dict[int, int], size: int, shoves: Shoves) -> None:
        """Make a body of turning solids. `angles` has the angle that each is to reach, by key."""
        super().__init__(world, state, list(angles), size, shoves)
        self._angles = angles
        self._solids: list[_Solid] = []
        self._turned: Vicinity | None = None  # of the player, among the solids as they are after the step
        self.is_in_doubt = False  # whether the order of the axes made a difference
        self.halving = _NO_HALVING

    def _prepare(self) -> None:
        """Work out each solid's step anew, since another body may have shifted these solids meanwhile."""
        world, self._solids, self._turned = self._world, [], None
        for key, angle in self._angles.items():
            (offset, earlier), old, spin = world.poses[key], world.obstacles.outlines[key], world.movers[key].spin
            assert spin is not None
            new = world.outline_at(key, (offset, angle))
            box = grown_box(box_union(old.box, new.box), SAG + 2)
            back, stray = spin.rotation(earlier - angle), spin.travel(angle - earlier) + 2  # 2 is for rounding
            self._solids.append(_Solid(old, new, add(spin.pivot, offset), angle - earlier, back, box, stray))

    def meets_player(self) -> bool:
        self._prepare()
        return self._shove(self._state.player) is not None

    def move(self) -> None:
        """Make the whole step, or end the game without turning. The caller nears a loss by halving the step."""
        world, state, start = self._world, self._state, self._state.player
        self._prepare()
        self.is_rough = self.is_in_doubt = False
        if self._ride():
            return
        self._meet_deadly()
        shove = None if state.ending else self._shove(start)
        if shove:
            self.is_rough = True
            if self.is_last and self.halving.if_rough_or_lost:
                return
            self._shoves.start_at(start)
            walk = escape(self._shoves, shove.normal, shove.step, lambda point: self._leaves_clear(point))
            if walk is None:
                self._carry(shove)
                return
            follow(world, state, walk)
            self._meet_deadly()
        self._turn()

    def _ride(self) -> bool:
        """Make the step with a snug player whom the body holds. Returns whether that was possible."""
        world, player, keys = self._world, self._state.player, self._holders()
        if not keys:
            return False
        holder = next(solid for solid in self._solids if solid.old.key == keys[0])
        # Both ends are turned from the drawn place, so that steps too small to round to a unit still add up.
        pivot, last = holder.pivot, self._angles[keys[0]]
        drawn = rotated(player, pivot, rotation(holder.angle - last))
        step = subtract(rotated(drawn, pivot, rotation(last)), rotated(drawn, pivot, rotation(last - holder.angle)))
        seat = self._seat(step, [solid.new for solid in self._solids])
        if seat is None or any(self._runs_into(solid, seat) for solid in self._solids if solid.old.key not in keys):
            return False
        self.is_rough = True
        self._turn()
        follow(world, self._state, [seat])
        return True

    def _runs_into(self, solid: _Solid, end: Point) -> bool:
        """Return whether the solid stops or kills a player who goes to this point while it turns."""
        world, player = self._world, self._state.player
        if not boxes_meet(solid.box, segment_box(player, end, world.radius)):
            return False
        seen = rotated(end, solid.pivot, solid.back)
        is_killed = world.deadly_touch(player, seen, [solid.old]) is not None
        return is_killed or obstruction([solid.old], player, seen, world.hard_radius) is not None

    def _passing(self, point: Point) -> list[_Solid]:
        box = segment_box(point, point, self._world.radius)
        return [solid for solid in self._solids if boxes_meet(solid.box, box)]

    def _meet_deadly(self) -> None:
        world, player = self._world, self._state.player
        for old, new, pivot, _, back, _, _ in self._passing(player):
            if old.key in world.deadly and not world.is_harmless:
                touch = first_touch([old], player, rotated(player, pivot, back), world.radius)
                if touch or new.compare_distance(player, world.radius) <= 0:
                    self._lose("wall", old.key)

    def _shove(self, player: Point) -> _Shove | None:
        """Return how the step would run into a player who stood here. Seen from a solid, the player moves instead."""
        radius, passing = self._world.hard_radius, self._passing(player)
        for solid in passing:
            behind = rotated(player, solid.pivot, solid.back)
            hit = obstruction([solid.old], player, behind, radius)
            if hit:
                return _Shove(hit.key, hit.normal_at(player), subtract(player, behind))
        return self._rounding_shove(player, passing)

    def _leaves_clear(self, point: Point) -> bool:
        """Return whether the step misses a player who has been shoved to this point."""
        vicinity = self._shoves.vicinity
        if vicinity is None:
            return self._shove(point) is None
        (x, y), reach = point, self._world.radius
        for old, _, pivot, _, back, (left, top, right, bottom), _ in self._solids:
            is_passing = left - reach <= x <= right + reach and top - reach <= y <= bottom + reach
            if is_passing and vicinity.stops(point, rotated(point, pivot, back), (old.key,)):
                return False
        relation = self._among_turned().compare_distance(point)
        if relation < 0 or (relation > 0 and not self._may_reach_centre()):
            return relation > 0
        return self._rounding_shove(point, self._passing(point)) is None

    def _among_turned(self) -> Vicinity:
        """Return the vicinity of a player who is not a point, among these solids once they have turned."""
        if self._turned is None:
            outlines = [solid.new for solid in self._solids]
            self._turned = Vicinity(
                lambda box: [outline for outline in outlines if boxes_meet(outline.box, box)],
                self._state.player,
                self._world.hard_radius,
            )
        return self._turned

    def _may_reach_centre(self) -> bool:
        """Return whether the step is so long that the solids might go over the rope's end, at the player's centre."""
        return self._state.rope is not None and self._world.hard_radius <= self.size + 2

    def _rounding_shove(self, player: Point, passing: list[_Solid]) -> _Shove | None:
        """Return a shove that is due only to rounding, or to the way that the rope sees the step."""
        for solid in passing:
            if self._buries(solid, player, passing) or self._traps_end(solid, player):
                normal = solid.old.normal_towards(player)
                step = subtract(rotated(player, solid.pivot, rotation(solid.angle)), player)
                return _Shove(solid.old.key, normal, with_length(normal, 1) if step == ORIGIN else step)
        return None

    def _buries(self, solid: _Solid, player: Point, passing: list[_Solid]) -> bool:
        """Return whether the solid, once it has turned, overlaps the player or touches one who is buried."""
        radius = self._world.hard_radius
        if relation := solid.new.compare_distance(player, radius):
            return relation < 0
        return is_buried([each.new for each in passing] + self._other_walls(player, player), player, radius) is not None

    def _traps_end(self, solid: _Solid, player: Point) -> bool:
        """Return whether the solid would go over the player's centre in both orders of the axes."""
        if not self._may_reach_centre():
            return False
        shape = _shape_of(solid)
        return all(any(_goes_over(Shearing(shape, axis, half), player) for half in (0, 1)) for axis in (0, 1))

    def _carry(self, shove: _Shove) -> None:
        """Take along a player who fits too snugly in the body to go first, or crush them if they cannot go along."""
        state, radius, player = self._state, self._world.hard_radius, self._state.player
        for ahead in [] if self._would_overtake_rope(shove.step) else points_near(player, shove.step, 1, 1):
            if radius:
                is_clear = self._among_turned().compare_distance(ahead) >= 0
            else:
                is_clear = not is_buried([solid.new for solid in self._solids], ahead, 0)
            if is_clear and not self._wall_in_way(ahead):
                self._turn()
                follow(self._world, state, [ahead])
                return
        self._lose("crushed", shove.key)

    def _turn(self) -> None:
        """Turn the body, and the rope with it. If that loses the rope, neither moves."""
        world, state, rope = self._world, self._state, self._state.rope
        if rope and state.ending is None and any(boxes_meet(solid.box, rope.box) for solid in self._solids):
            line = self._pushed(rope.points())
            state.rope = rope.rerouted(line) if line else rope
        for solid in self._solids if state.ending is None else ():
            world.replace(solid.new, (world.poses[solid.old.key][0], self._angles[solid.old.key]))

    def _pushed(self, line: list[Point]) -> list[Point] | None:
        world, lines = self._world, []
        whole = Surroundings(world.obstacles, self.keys, [_shape_of(solid) for solid in self._solids], sheared_sides)
        if (ridden := ridden_line(line, whole)) and not world.cutting:
            return ridden
        losses: list[RopeLost] = []
        for axis in (0, 1):
            if axis == 0 or losses or ((self.halving.if_in_doubt or world.cutting) and self._is_crowded(line)):
                try:
                    lines.append(self._sheared(self._sheared(line, Shear(whole, axis, 0)), Shear(whole, axis, 1)))
                except RopeLost as loss:
                    losses.append(loss)
                    if self.is_last and self.halving.if_in_doubt_or_lost and loss.end != line[-1]:
                        break
        # A cut by a blade in either order counts, so that the caller halves the step until it is beyond doubt.
        fatal = [loss for loss in losses if loss.by or not lines]
        if fatal:
            self._lose_rope(fatal[0])
            return None
        # That no solid truly goes over the player is settled already.
        self.is_in_doubt = lines[0] != lines[-1] or any(loss.end != line[-1] for loss in losses)
        return lines[0]

    def _sheared(self, line: list[Point], shear: Shear) -> list[Point]:
        world = self._world
        if not world.cutting:
            return pushed_line(line, shear, world.cutters)
        return push_past_blades(
            world, self._state, min(self.keys), lambda way: pushed_line(line, shear, world.cutters, way)
        )

    def _is_crowded(self, line: list[Point]) -> bool:
        ends = [segment_box(end, end) for end in (line[0], line[-1])]
        return any(
            boxes_meet(solid.box, ends[0])
            or boxes_meet(solid.box, ends[1])
            or len(self._world.obstacles.near(grown_box(solid.box, self.size))) > 1
            or (self._world.cutting and blades_near(self._world, self._state, solid.box))
            for solid in self._solids
        )


def _shape_of(solid: _Solid) -> Turning:
    return Turning(solid.old, solid.new.points, solid.stray, solid.box)


def _goes_over(shape: Shearing, point: Point) -> bool:
    still = point, point
    return any(
        turns(at, after, still)[1] > 0 and crossing_time(at, after, still) is not None
        for at, after in shape.edges_near(segment_box(point, point))
    )
