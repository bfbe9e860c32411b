"""A game's state as its callers see it."""

from typing import Literal

import msgspec

from ropewright._sim.geometry.lattice import XY

Status = Literal["playing", "won", "lost"]
Cause = Literal["wall", "orb", "chaser", "bullet", "crushed", "cut", "pinched", "snapped", "crossed"]


class State(msgspec.Struct, frozen=True, kw_only=True):
    """The state of a game at one tick, in pixels. `ropewright replay` prints these fields."""

    tick: int
    status: Status
    cause: Cause | None  # of a loss
    by: str | None  # the id of what caused the loss
    goal: str | None  # the id of the goal that won
    player: XY
    rope: tuple[XY, ...]  # from the anchor to the player; empty without an anchor
    rope_length: float
    solids: dict[str, tuple[XY, ...]]  # clockwise outlines: all at tick 0, later those that move or spin
    orbs: dict[str, XY]
    chasers: dict[str, XY]
    turrets: dict[str, float]  # aim in degrees, from 0 up to 360
    bullets: tuple[XY, ...]
    bullet_radii: tuple[float, ...]
    pickups: tuple[str, ...]  # the ids still to collect
    touched: tuple[str, ...]  # the ids of the must-touch solids that the rope is on
    checkpoint: str | None = None  # the id of the one that a retry goes back to
    signals: tuple[str, ...] = ()  # those that are on, sorted
    open: tuple[str, ...] = ()  # the ids of the doors that are gone, sorted
    out_of_order: tuple[str, ...] = ()  # the ids of the solids that the rope meets before their turn
    blocked: tuple[XY, ...] = ()  # what stopped the player in this tick: the ends of a stretch of rope, or the anchor
