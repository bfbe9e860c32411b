"""Solids that make one step together, while all others stand still. They push the rope and the player."""

from ropewright._sim.displacement import LEVERAGE, Shoves
from ropewright._sim.geometry.lattice import Point, dot, negate, points_near, segment_box, subtract
from ropewright._sim.geometry.outline import Outline
from ropewright._sim.geometry.sweep import END, Hit, is_buried, obstruction
from ropewright._sim.grip import contacts, holders
from ropewright._sim.rope.pushing import RopeLost
from ropewright._sim.state import Ending, GameState
from ropewright._sim.world import World


class Body:
    def __init__(self, world: World, state: GameState, keys: list[int], size: int, shoves: Shoves | None) -> None:
        """The bodies of one tick may share `shoves`, so that none plans a walk that another has."""
        self._world, self._state, self._shoves = world, state, shoves or Shoves(world)
        self.keys = dict.fromkeys(keys)  # a set that keeps its order
        self.size = size  # of the step, in units
        self.is_rough = False  # whether a slower push might have taken the player another way
        self.is_last = False  # whether no other body of its part is still to move, so that a loss by it stands

    def meets_player(self) -> bool:
        raise NotImplementedError

    def move(self) -> None:
        """Make the step, or end the game."""
        raise NotImplementedError

    def _lose(self, cause: str, key: int) -> None:
        self._state.ending = self._state.ending or Ending(cause, self._world.solids[key].id)

    def _lose_rope(self, loss: RopeLost) -> None:
        self._state.ending = self._state.ending or Ending(loss.cause, loss.by or self._world.solids[loss.key].id)

    def _other_walls(self, start: Point, end: Point) -> list[Outline]:
        walls = self._world.walls_near(segment_box(start, end, self._world.radius))
        return [wall for wall in walls if wall.key not in self.keys]

    def _would_overtake_rope(self, step: Point) -> bool:
        """Return whether the body, going first, might reach the centre of a player who fits snugly in it."""
        return self._state.rope is not None and 4 * dot(step, step) > self._world.radius**2

    def _holders(self) -> list[int]:
        """Return the solids that hold a snug player, if all of them are in this body."""
        keys = holders(self._world, self._state) if self._state.is_snug else []
        return keys if all(key in self.keys for key in keys) else []

    def _wall_in_way(self, end: Point) -> Hit | None:
        start = self._state.player
        return obstruction(self._other_walls(start, end), start, end, self._world.hard_radius)

    def _seat(self, step: Point, moved: list[Outline]) -> Point | None:
        """Return where a snug player goes when the slot makes this step. `moved` are the body's outlines after it."""
        if self._would_overtake_rope(step):
            return None
        radius, blocked = self._world.hard_radius, []
        for ahead in points_near(self._state.player, step, 1, 1):
            if not is_buried(moved, ahead, radius):
                if (hit := self._wall_in_way(ahead)) is None:
                    return ahead
                blocked.append((ahead, hit))
        return self._slid_seat(blocked[0][0], blocked[0][1], moved) if blocked else None

    def _slid_seat(self, ahead: Point, hit: Hit, moved: list[Outline]) -> Point | None:
        """Return where the player ends if a wall, met on the way to `ahead`, pushes them along the slot."""
        world, player = self._world, self._state.player
        normal, step = hit.normal_at(player), subtract(ahead, player)
        depth = -dot(step, normal) * (END - hit.time)
        for _, face in contacts(moved, ahead, world.radius):
            along = (-face[1], face[0])
            along = along if dot(along, normal) > 0 else negate(along)
            gain = dot(along, normal)
            if (LEVERAGE * gain) ** 2 >= dot(along, along) * dot(normal, normal) > 0:  # or it is a wedge that crushes
                for seat in points_near(ahead, along, depth, gain * END):
                    if not (obstruction(moved, ahead, seat, world.hard_radius) or self._wall_in_way(seat)):
                        return seat
        return None
