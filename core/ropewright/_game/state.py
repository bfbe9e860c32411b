"""A game's state as its callers see it."""

from math import atan2, degrees

import msgspec

from ropewright._game.actors import aim_from
from ropewright._game.arena import Arena
from ropewright._game.moment import Cause, Moment, Status
from ropewright._game.pack import places_of
from ropewright._geometry.lattice import XY, to_pixels
from ropewright._rope.contacts import touches
from ropewright._rope.rope import LENGTH_PER_PIXEL


class State(msgspec.Struct, frozen=True, kw_only=True):
    """One tick of a game, in pixels. `ropewright replay` prints these fields."""

    tick: int
    status: Status
    cause: Cause | None  # of a loss
    by: str | None  # the id of what caused the loss
    goal: str | None  # the id of the goal that won
    player: XY
    rope: tuple[XY, ...]  # from the anchor to the player; empty without an anchor
    rope_length: float
    solids: dict[str, tuple[XY, ...]]  # clockwise outlines: all at tick 0, later the moving ones
    orbs: dict[str, XY]
    chasers: dict[str, XY]
    turrets: dict[str, float]  # aim in degrees, from 0 up to 360
    bullets: tuple[XY, ...]
    bullet_radii: tuple[float, ...]
    pickups: tuple[str, ...]  # the ids still to collect
    touched: tuple[str, ...]  # the ids of the must-touch solids that the rope is on


def status_of(moment: Moment) -> Status:
    return "playing" if moment.ending is None else "lost" if moment.ending.cause else "won"


def describe(arena: Arena, moment: Moment, *, is_brief: bool = False) -> State:
    """A brief state leaves out what may be many: the turrets, the bullets, and the solids that stand still."""
    discs = [] if is_brief else [bullet.disc for bullet in moment.bullets]
    rope, status, outlines = moment.rope, status_of(moment), arena.obstacles.outlines
    line = rope.points() if rope else []
    cause, by = moment.ending or (None, None)
    aims = ((turret.id, aim_from(turret.centre, moment.player)) for turret in (() if is_brief else arena.turrets))
    return State(
        tick=moment.tick,
        status=status,
        cause=cause,
        by=by if status == "lost" else None,
        goal=by if status == "won" else None,
        player=to_pixels(moment.player),
        rope=tuple(map(to_pixels, line * 2 if len(line) == 1 else line)),
        rope_length=rope.length / LENGTH_PER_PIXEL if rope else 0.0,
        solids={
            arena.solids[key].id: tuple(map(to_pixels, outlines[key].points))
            for key in (arena.tracks if moment.tick or is_brief else arena.solids)
        },
        orbs={orb.id: to_pixels(orb.centre) for orb in moment.orbs},
        chasers=places_of(moment.chasers),
        # Rounded, since atan2 may differ between machines in its last bit. No rule reads the angle.
        turrets={name: round(degrees(atan2(dy, dx)) % 360, 4) % 360 for name, (dx, dy) in aims},
        bullets=tuple(to_pixels(disc.centre) for disc in discs),
        bullet_radii=tuple(disc.radius / 100 for disc in discs),
        pickups=tuple(pickup.id for pickup in moment.pickups),
        touched=tuple(arena.solids[key].id for key in arena.must_touch if rope and touches(rope, outlines[key])),
    )
