"""All that changes during a game."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from ropewright._game.arena import Disc
from ropewright._game.bullets import Bullets
from ropewright._game.pack import Chasers
from ropewright._geometry.lattice import Point
from ropewright._rope.rope import Rope

Status = Literal["playing", "won", "lost"]
Cause = Literal["wall", "orb", "chaser", "bullet", "crushed", "cut", "pinched", "snapped"]


class Ending(NamedTuple):
    cause: Cause | None  # None for a win
    by: str


@dataclass(slots=True)
class Moment:
    """Every field holds an immutable value, so a shallow copy is a complete snapshot."""

    tick: int
    player: Point
    rope: Rope | None
    pickups: tuple[Disc, ...]  # those still to collect
    orbs: tuple[Disc, ...]
    chasers: Chasers
    last_shots: tuple[int, ...]  # a tick for each turret
    bullets: Bullets = ()
    ending: Ending | None = None
    collected_before_edits: frozenset[str] = frozenset()  # so that deleting a pickup and undoing it revives none
    is_rope_new: bool = True  # it was laid, not swept into place, so it has not been tested against cutters
