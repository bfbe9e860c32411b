"""Solids that make one step together, while all others stand still. They push the rope and the player."""

from ropewright._sim.geometry.lattice import Point, dot, segment_box
from ropewright._sim.geometry.outline import Outline
from ropewright._sim.state import Ending, GameState
from ropewright._sim.world import World


class Body:
    def __init__(self, world: World, state: GameState, keys: list[int], size: int) -> None:
        self._world, self._state = world, state
        self.keys = dict.fromkeys(keys)  # a set that keeps its order
        self.size = size  # of the step, in units
        self.is_rough = False  # whether a slower push might have taken the player another way

    def meets_player(self) -> bool:
        raise NotImplementedError

    def move(self) -> None:
        """Make the step, or end the game."""
        raise NotImplementedError

    def _lose(self, cause: str, key: int) -> None:
        self._state.ending = self._state.ending or Ending(cause, self._world.solids[key].id)

    def _other_walls(self, start: Point, end: Point) -> list[Outline]:
        walls = self._world.walls_near(segment_box(start, end, self._world.radius))
        return [wall for wall in walls if wall.key not in self.keys]

    def _would_overtake_rope(self, step: Point) -> bool:
        """Whether the body, going first, might reach the centre of a player who fits snugly in it."""
        return self._state.rope is not None and 4 * dot(step, step) > self._world.radius**2
