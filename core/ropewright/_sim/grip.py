"""A player who is held in a moving slot of just their width.

Outlines and the player's centre are rounded to whole units, so a slot that turns is often a little too narrow for
the disc that it was drawn for. Solids that move as one cannot truly crush. So when rounding would crush a player
whom they hold, the player becomes snug: the disc gives a little, and the slot carries it until it has left.
"""

from collections.abc import Sequence

from ropewright._sim.geometry.lattice import Point, dot, segment_box, size_of, subtract
from ropewright._sim.geometry.outline import Outline
from ropewright._sim.geometry.sweep import is_buried
from ropewright._sim.state import GameState
from ropewright._sim.world import World

_GAP = 10  # units between the disc and a face that still holds it
_ROUNDING = 2  # units by which the steps of two solids that move as one may differ


def contacts(outlines: Sequence[Outline], player: Point, radius: int) -> list[tuple[int, Point]]:
    """Return the key and the normal of each face or corner that the disc all but touches."""
    return [(outline.key, normal) for outline in outlines for normal in outline.normals_near(player, radius + _GAP)]


def _move_as_one(world: World, state: GameState, key: int, other: int) -> bool:
    if key == other:
        return True
    first, second = world.movers[key].course(state), world.movers[other].course(state)
    apart = subtract(first.carried(state.player), second.carried(state.player))
    return first.angle == second.angle and size_of(apart) <= _ROUNDING


def holders(world: World, state: GameState) -> list[int]:
    """Return the keys of the movers that move as one and touch the player, if they do so from opposite sides."""
    near = world.obstacles.near(segment_box(state.player, state.player, world.radius + _GAP))
    touches = contacts([outline for outline in near if outline.key in world.movers], state.player, world.radius)
    keys = list(dict.fromkeys([key for key, _ in touches]))
    for key in keys:
        group = [other for other in keys if _move_as_one(world, state, key, other)]
        normals = [normal for other, normal in touches if other in group]
        if any(dot(one, other) < 0 for one in normals for other in normals):
            return group
    return []


def is_held_inexactly(world: World, state: GameState) -> bool:
    """Return whether the player is held by solids whose shape rounding can change. A shared straight step is exact."""
    keys = holders(world, state)
    offsets = {(world.poses[key][0], world.movers[key].course(state).last[0]) for key in keys}
    return len(offsets) > 1 or any(world.movers[key].course(state).is_turning for key in keys)


def set_snug(world: World, state: GameState, is_snug: bool) -> None:
    state.is_snug = is_snug
    world.fit_player(state)


def release(world: World, state: GameState) -> None:
    """Give a snug player their full size again, once they have left the slot and there is room."""
    walls = world.walls_near(segment_box(state.player, state.player, world.radius))
    if not (holders(world, state) or is_buried(walls, state.player, world.radius)):
        set_snug(world, state, False)
