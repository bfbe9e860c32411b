"""A game for a designer: it can be edited, begun anywhere, made harmless and measured."""

from math import dist, hypot
from typing import NamedTuple

import numpy as np

from ropewright._game.actors import aim_from, chase_target, is_in_range
from ropewright._game.bullets import circles_of
from ropewright._game.game import Game, Snapshot
from ropewright._game.live_edit import carry_over, require_room, shortest_rope
from ropewright._game.moment import Cause
from ropewright._game.pack import Pack, chasers_near
from ropewright._game.state import State, describe
from ropewright._geometry.arrays import Ints
from ropewright._geometry.lattice import (
    UNITS_PER_PIXEL,
    XY,
    Point,
    add,
    box_around,
    cross,
    dot,
    scaled,
    segment_box,
    subtract,
    to_pixels,
    to_point,
)
from ropewright._geometry.sweep import END, first_touch
from ropewright._model.fields import LevelError
from ropewright._model.inputs import Input
from ropewright._model.level import Level
from ropewright._model.revision import LevelRevision
from ropewright._rope.rope import LENGTH_PER_PIXEL

DANGER_HORIZON = 200  # px; anything further is as good as absent
_SURVIVABLE = ("wall", "orb", "chaser", "bullet", "cut")  # after the other losses there is no legal state


class Loss(NamedTuple):
    cause: Cause
    by: str
    place: XY


class Sample(NamedTuple):
    """What is worth plotting about a tick. Unlike a State, it costs the same however long the rope is."""

    player: XY
    rope_length: float
    bends: int
    pickups_left: int
    shots: int
    bullets: int
    chasing: frozenset[str]


def _distance_to_edge(a: Point, b: Point, point: Point) -> float:
    edge, offset = subtract(b, a), subtract(point, a)
    if 0 < dot(edge, offset) < dot(edge, edge):
        return abs(cross(edge, offset)) / hypot(*edge)
    return min(dist(a, point), dist(b, point))


class EditableGame(Game):
    def __init__(self, level: Level | LevelRevision) -> None:
        revision = LevelRevision.of(level)
        super().__init__(revision.level)
        self._arena.revision = revision

    @property
    def revision(self) -> LevelRevision:
        return self._arena.revision

    @property
    def brief_state(self) -> State:
        """Without the turrets, the bullets and the solids that stand still."""
        return describe(self._arena, self._moment, is_brief=True)

    @property
    def bullets(self) -> Ints:
        """Rows of xs, ys and radii, in units."""
        return circles_of(self._moment.bullets)

    def begin(self, level: Level | LevelRevision, place: XY | None = None) -> None:
        """Go back to tick 0, in a level without errors. From `place`, the rope lies the shortest way.

        Raises LevelError if the player cannot be there; `begin` must then be called again.
        """
        self._arena.adopt(LevelRevision.of(level))
        self._begin()
        if place is not None:
            player = to_point(place)
            require_room(self._arena, player)
            self._moment.player, self._moment.rope = player, shortest_rope(self._arena, player)

    def edit(self, level: Level | LevelRevision) -> bool:
        """Go on in this level, and return whether it differs at all.

        Raises LevelError, and changes nothing, if that leaves no legal state.
        """
        revision = LevelRevision.of(level)
        changes = revision.changes_since(self.revision)
        if not changes and revision.settings == self.revision.settings:
            return False
        before = self.snapshot()
        try:
            carry_over(self._arena, self._moment, revision, changes)
        except LevelError:
            self.restore(before)
            raise
        return True

    def restore(self, snapshot: Snapshot) -> None:
        """Also goes back to the level that the snapshot was in."""
        if snapshot._revision is not self.revision:
            self._arena.adopt(snapshot._revision)
        super().restore(snapshot)

    def take(self, held: Input, *, invulnerable: bool = False) -> Loss | None:
        """Play one tick. Returns what would have lost the game, if the player was spared."""
        before = self.snapshot() if invulnerable else None
        self._step(held)
        loss = self.loss
        if before is None or loss is None or loss.cause not in _SURVIVABLE:
            return None
        self.restore(before)
        self._arena.is_harmless = True
        try:
            self._step(held)
        finally:
            self._arena.is_harmless = False
        self._moment.is_rope_new = True  # it may now be lying on a cutter
        return loss

    @property
    def position(self) -> Point:
        return self._moment.player

    @property
    def loss(self) -> Loss | None:
        ending = self._moment.ending
        return Loss(ending.cause, ending.by, to_pixels(self._moment.player)) if ending and ending.cause else None

    def sample(self) -> Sample:
        moment, rope = self._moment, self._moment.rope
        return Sample(
            player=to_pixels(moment.player),
            rope_length=rope.length / LENGTH_PER_PIXEL if rope else 0.0,
            bends=max(0, rope.count - 2) if rope else 0,
            pickups_left=len(moment.pickups),
            shots=moment.last_shots.count(moment.tick) if moment.tick else 0,
            bullets=len(moment.bullets),
            chasing=self._chasing(),
        )

    def _chasing(self) -> frozenset[str]:
        chasers, player = self._moment.chasers, self._moment.player
        if isinstance(chasers, Pack):
            return chasers.chasing(player)
        chases = zip(chasers, self._arena.chasers, strict=True)
        return frozenset(chaser.id for chaser, rules in chases if chase_target(chaser, rules, player) == player)

    def nearest_danger(self) -> float:
        """The gap in px between the player and anything that kills, up to DANGER_HORIZON."""
        arena, moment, player = self._arena, self._moment, self._moment.player
        horizon = DANGER_HORIZON * UNITS_PER_PIXEL + arena.radius
        near = chasers_near(moment.chasers, box_around([player], horizon))
        gap = min([horizon, *(dist(disc.centre, player) - disc.radius for disc in (*moment.orbs, *near))])
        if moment.bullets:
            xs, ys, radii = self.bullets.astype(np.float64)
            gap = min(gap, float((np.sqrt((xs - player[0]) ** 2 + (ys - player[1]) ** 2) - radii).min()))
        box = box_around([player], max(0, int(gap)))
        for outline in arena.obstacles.near(box) if arena.deadly else ():
            if outline.key in arena.deadly:
                gap = min([gap, *(_distance_to_edge(a, b, player) for _, a, b in outline.corners_near(box))])
        return max(0.0, gap - arena.radius) / UNITS_PER_PIXEL

    def lines_of_fire(self) -> list[tuple[XY, XY, bool]]:
        """From each turret in range towards the player, as far as a bullet gets; and whether that is all the way."""
        arena, player, lines = self._arena, self._moment.player, []
        for turret in arena.turrets:
            start, radius = turret.centre, turret.shot.radius
            if is_in_range(turret, player):
                wall = first_touch(arena.obstacles.near(segment_box(start, player, radius)), start, player, radius)
                end = add(start, scaled(aim_from(start, player), wall[0], END)) if wall else player
                lines.append((to_pixels(start), to_pixels(end), wall is None))
        return lines
