"""A push, in which the player walks straight on, and a crate gives way by the part of that which is square to it.

The two move as one, which is played as parts in which the crate goes first. A part that is not allowed is taken back,
and a shorter one is tried, so that the push ends at the last place that is allowed.
"""

from ropewright._sim.crates.slide import Slide
from ropewright._sim.geometry.lattice import (
    ORIGIN,
    Point,
    add,
    dot,
    points_near,
    segment_box,
    size_of,
    subtract,
    swept_box,
)
from ropewright._sim.geometry.outline import Outline
from ropewright._sim.geometry.overlap import Edge, edges_near
from ropewright._sim.geometry.sweep import END, Hit, is_buried, last_legal, obstruction
from ropewright._sim.leg import Leg
from ropewright._sim.rope.contacts import meets_box
from ropewright._sim.rope.crossing import crossed_stretch, ends_on_itself
from ropewright._sim.rope.rope import Rope
from ropewright._sim.shift import Shift
from ropewright._sim.state import GameState
from ropewright._sim.world import World

_GAP = 4  # units by which rounding may leave the player short of a face
_TOLERANCE = 400  # units in a part, where a crossing of the rope may come and go
_MOST_FINE_PARTS = 12  # after which the tolerance is given up
_MOST_PARTS, _MOST_REFUSALS = 200, 24  # in a push; one that needs more goes on in the next tick
_MOST_ESTIMATES = 4  # of where a push must end, after which the parts are simply halved
_UNKNOWN = -1  # in place of the time at which a part stopped being allowed; a crate mostly cannot move at all


def touched_face(world: World, player: Point, hit: Hit, way: Point) -> Edge | None:
    """Return the face of a crate that the player has run into, going this way, or None for a corner or another solid.

    A point at which a face goes straight on, as it does from piece to piece, is no corner.
    """
    if hit.key not in world.crates or hit.corner is not None:
        return None
    normal, box = hit.normal, segment_box(player, player, world.radius + _GAP)
    along = -normal[1], normal[0]
    edges = [
        (a, b)
        for key in world.crates[hit.key]
        for a, b in edges_near(world.obstacles.outlines[key], box)
        if dot(subtract(b, a), normal) == 0 < dot(subtract(b, a), along) and dot(subtract(player, a), normal) >= 0
    ]
    place = dot(player, along)
    ahead = [edge for edge in edges if dot(edge[0], along) <= place < dot(edge[1], along)]
    behind = [edge for edge in edges if dot(edge[0], along) < place <= dot(edge[1], along)]
    if not (ahead and behind):
        return None
    return max(ahead if dot(way, along) >= 0 else behind, key=lambda edge: dot(edge[0], normal))


def other_obstruction(world: World, key: int, start: Point, end: Point) -> Hit | None:
    """Return the first thing but this crate that stops the player."""
    walls = [
        wall for wall in world.walls_near(segment_box(start, end, world.radius)) if wall.key not in world.crates[key]
    ]
    return obstruction(walls, start, end, world.hard_radius)


class _Lead(Shift):
    """A crate's step, which leaves the player where they are."""

    def move(self) -> None:
        self._shift(self.step)


class Push:
    def __init__(self, world: World, state: GameState, key: int, face: Edge, target: Point) -> None:
        self._world, self._state, self._key = world, state, key
        self._slide, self._start = Slide(world, key, face), state.player
        self._end = self._last_place(face, target)
        self._size = size_of(subtract(self._end, self._start))  # Progress is counted in units, up to this.
        self._longest = self._size  # of a part
        self.has_paused = False  # whether the rope or its limit has changed, so that the walk must be planned again

    def _last_place(self, face: Edge, target: Point) -> Point:
        """Return where the player would leave the face, or run into something else."""
        world, start = self._world, self._start
        way, along = subtract(target, start), subtract(face[1], face[0])
        gain, time = dot(way, along), END
        if gain:
            room = dot(subtract(face[1] if gain > 0 else face[0], start), along)
            time = min(END, room * END // gain + END // size_of(way))
            # Seen from the crate, the player goes along the face, and may meet another of its faces.
            ends = points_near(start, along, gain, dot(along, along))
            beside = next(end for end in ends if dot(subtract(end, start), (along[1], -along[0])) >= 0)
            own = obstruction(self._slide.outlines(ORIGIN), start, beside, world.hard_radius)
            time = min(time, own.time) if own else time
        other = other_obstruction(world, self._key, start, target)
        return self._free_place(start, target, min(time, other.time) if other else time)

    def _free_place(self, start: Point, end: Point, time: int) -> Point:
        world, player = self._world, self._state.player
        return last_legal(start, end, time, lambda point: other_obstruction(world, self._key, player, point) is None)

    def make(self) -> bool:
        """Push as far as is allowed. Return whether the player may push on from there."""
        done, stride, refusals = 0, self._size, 0
        refused: int | None = None  # the nearest progress that a part has failed to make
        is_estimate = False  # whether the stride should end just where the push must
        for _ in range(_MOST_PARTS):
            if done == self._size or self.has_paused or self._state.ending:
                return done > 0
            stride = max(1, min(stride, self._longest, self._size - done))
            time = self._try(done + stride, stride)
            if time is None:
                done += stride
                # A refusal may be due to the length of its part, so the last unit before it is tried again.
                refused = None if refused is None or done >= refused else refused
                stride = 2 * stride if refused is None else 1 if is_estimate else (refused - done) // 2
                is_estimate = False
            elif stride == 1 or refusals == _MOST_REFUSALS:
                return False
            elif stride <= self._longest:
                refused, refusals = done + stride, refusals + 1
                is_estimate = refusals <= _MOST_ESTIMATES and (time != _UNKNOWN or done == 0)
                stride = min(stride - 1, stride * time // END) if is_estimate else stride // 2
        return False

    def _try(self, progress: int, stride: int) -> int | None:
        """Play a part. If it is not allowed, change nothing, and return how much of it may be, as a time."""
        world, state = self._world, self._state
        place = self._free_place(self._start, self._end, progress * END // self._size)
        if other_obstruction(world, self._key, state.player, place):
            return _UNKNOWN
        steps, time = self._slide.steps_for(place)
        if steps is None:
            return time
        total = ORIGIN
        for step in steps:
            total = add(total, step)
        moved = self._slide.outlines(total)
        if is_buried(moved, place, world.hard_radius):
            return _UNKNOWN
        if state.rope and (longest := self._longest_part(place, total, moved, stride)) < stride:
            self._longest = longest
            return _UNKNOWN
        saved, pose = state.copy(), world.poses[self._key]
        refusal = self._play(steps, place, stride)
        if refusal is not None:
            state.assign(saved)
            world.fit_player(state)
            for key in self._slide.keys:
                world.place(key, pose)
        return refusal

    def _longest_part(self, place: Point, step: Point, moved: list[Outline], stride: int) -> int:
        """Return how long a part may be for the rope to end as if the crate and the player had moved at once."""
        world, player, rope = self._world, self._state.player, self._state.rope
        assert rope is not None
        pieces, radius = self._slide.outlines(ORIGIN), world.hard_radius
        # A crate that reaches round the player must not get as far as the rope's end while it goes first.
        is_round_player = obstruction(pieces, player, subtract(player, step), radius // 2)
        if is_round_player or obstruction(moved, player, place, radius // 2):
            return stride // 2
        if not world.can_cross and any(meets_box(rope, swept_box(piece.box, step)) for piece in pieces):
            return max(_TOLERANCE, self._size // _MOST_FINE_PARTS + 1)
        return stride

    def _would_cross(self, before: Rope, between: Rope, after: Rope, stride: int) -> bool:
        """Return whether a part makes the rope cross. `between` is the rope when only the crate has moved."""
        if between is before:
            return self._world.blocker(before, after.point) is not None
        if stride <= _TOLERANCE:  # Going first, the crate may take a stretch over the player, who really keeps clear.
            return ends_on_itself(after) or crossed_stretch(after.points(), before.points()) is not None
        return bool(crossed_stretch(between.points(), before.points()) or self._world.blocker(between, after.point))

    def _play(self, steps: list[Point], place: Point, stride: int) -> int | None:
        """Move the crate and then the player. If that is not allowed, return how much of it may be, as a time."""
        world, state, keys = self._world, self._state, self._slide.keys
        earlier = state.rope
        for step in steps:
            pieces, lead = self._slide.outlines(ORIGIN), _Lead(world, state, keys, step)
            lead.move()
            if state.ending:
                return lead.loss.time.numerator * END // lead.loss.time.denominator - 1 if lead.loss else _UNKNOWN
            for system in world.active:
                system.after_push(world, state, pieces, step)
        if state.rope and earlier:
            rope = world.dragged(state.rope, place)
            if world.is_over_limit(rope):
                return max(0, (world.rope_limit or 0) - earlier.length) * END // max(1, rope.length - earlier.length)
            if not world.can_cross and self._would_cross(earlier, state.rope, rope, stride):
                return _UNKNOWN
        leg = Leg(world, state, place)
        has_paused = leg.take()
        if state.ending and state.ending.cause == "cut":
            return leg.time
        if (state.ending or has_paused) and stride > 1:  # The crate must not be further on than a player who stops.
            return leg.time
        self.has_paused = has_paused
        return None
