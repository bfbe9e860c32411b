"""All that changes during a game."""

from typing import Any, NamedTuple

from ropewright._sim.geometry.lattice import Point
from ropewright._sim.rope.rope import Rope


class Ending(NamedTuple):
    cause: str | None  # None for a win
    by: str


class GameState:
    """It holds only immutable values, so a shallow copy is a complete one."""

    __slots__ = ("ending", "is_rope_new", "player", "rope", "saved", "tick", "values")

    def __init__(self, player: Point, rope: Rope | None, values: list[Any]) -> None:
        self.tick = 0
        self.player, self.rope = player, rope
        self.values = values  # one for each system
        self.ending: Ending | None = None
        self.is_rope_new = True  # it was laid, not swept into place, so it has not been tested against cutters
        self.saved: Snapshot | None = None  # where a retry goes; None for tick 0

    @property
    def status(self) -> str:
        return "playing" if self.ending is None else "lost" if self.ending.cause else "won"

    def copy(self) -> "GameState":
        twin = GameState(self.player, self.rope, [])
        twin.assign(self)
        return twin

    def assign(self, other: "GameState") -> None:
        self.tick, self.player, self.rope, self.values = other.tick, other.player, other.rope, list(other.values)
        self.ending, self.is_rope_new, self.saved = other.ending, other.is_rope_new, other.saved


class Snapshot(NamedTuple):
    state: GameState
    offsets: list[Point]  # of the moving solids
