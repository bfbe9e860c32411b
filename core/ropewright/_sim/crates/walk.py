"""The player's own walk in a level with crates. It is planned up to a crate's face, and again after the push."""

from typing import NamedTuple

from ropewright._sim.crates.push import Push, other_obstruction, touched_face
from ropewright._sim.geometry.lattice import FINE_UNIT, Point, dot, size_of, subtract, with_length
from ropewright._sim.geometry.overlap import Edge
from ropewright._sim.geometry.sweep import END, Hit
from ropewright._sim.leg import follow_to_pause
from ropewright._sim.rope.rope import Rope
from ropewright._sim.state import GameState
from ropewright._sim.steering import OVER, TAUT, Walk
from ropewright._sim.world import World

_MOST_PUSHES = 16  # in one tick; a longer walk goes on in the next
_MOST_REFUSALS = 3  # in one tick, after which every crate is a wall
_ROUNDING = 2  # units; a wall that is nearer than this is met together with the crate


class _Contact(NamedTuple):
    key: int
    face: Edge
    target: Point  # of the leg that runs into the face


def _squareness(way: Point, normal: Point) -> tuple[int, Point]:
    unit = with_length(normal, FINE_UNIT)
    return -dot(way, unit), unit


class _WalkToCrate(Walk):
    """A walk that ends where the player would begin to push. A crate that has just refused a push is a wall to it."""

    def __init__(self, world: World, state: GameState, aim: Point, refused: list[tuple[int, Point]]) -> None:
        """Begin a walk. `refused` holds each crate that would not move, with the place that the player was going to."""
        super().__init__(world, state.player, aim, state.rope)
        self.contact: _Contact | None = None
        self._refused = refused

    def _finish_leg(self, target: Point, end: Point, rope: Rope | None, hit: Hit | None) -> Hit | str:
        world, stop = self._world, super()._finish_leg(target, end, rope, hit)
        way = subtract(target, end)
        if hit is None or stop == OVER or (face := touched_face(world, end, hit, way)) is None:
            return stop
        if (world.crates[hit.key][0], target) in self._refused or len(self._refused) == _MOST_REFUSALS:
            is_taut = self._rope is not None and world.rope_limit is not None and self._pulls_on_rope(target)
            return TAUT if is_taut and len(self._refused) == 1 else hit
        other = other_obstruction(world, hit.key, end, target)
        if other and other.time * size_of(way) < _ROUNDING * END:
            # The player slides along the other solid, and pushes as they go. Of two crates, the squarer moves first.
            is_crate = touched_face(world, end, other, way) is not None
            return hit if is_crate and _squareness(way, other.normal) > _squareness(way, hit.normal) else other
        self.contact = _Contact(hit.key, face, target)
        return OVER


def walk_among_crates(world: World, state: GameState, aim: Point, target: Point) -> None:
    """Take the player towards the target, and push the crates in the way. `aim` is as for a `Walk`."""
    refused: list[tuple[int, Point]] = []
    pushes = 0
    while state.ending is None and pushes <= _MOST_PUSHES:
        walk = _WalkToCrate(world, state, aim, refused)
        points = walk.plan(target)
        state.blocker = walk.blocker
        if follow_to_pause(world, state, points or [state.player], walk.has_met_rope):
            continue
        if state.ending or walk.contact is None:
            return
        key, face, end = walk.contact
        push, pushes = Push(world, state, key, face, end), pushes + 1
        if not push.make():
            refused.append((world.crates[key][0], end))
        if push.has_paused:
            pushes -= 1
        elif state.player == target:
            return
