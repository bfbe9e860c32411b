"""A game for a designer: it can be edited, begun anywhere, made harmless and measured."""

from math import dist, hypot
from typing import NamedTuple

from ropewright._game.actors import aim_from, chase_target
from ropewright._game.game import Game, Snapshot
from ropewright._game.live_edit import carry_over, require_room, shortest_rope
from ropewright._game.moment import Cause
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
    squared_distance,
    subtract,
    to_pixels,
    to_point,
)
from ropewright._geometry.sweep import END, first_touch
from ropewright._model.fields import LevelError
from ropewright._model.inputs import Input
from ropewright._model.level import Level
from ropewright._rope.rope import LENGTH_PER_PIXEL

DANGER_HORIZON = 200  # px; anything further is as good as absent
_SURVIVABLE = ("wall", "orb", "chaser", "bullet", "cut")  # after the other losses there is no legal state


class Blow(NamedTuple):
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
    chasing: frozenset[str]


def _distance_to_edge(a: Point, b: Point, point: Point) -> float:
    edge, offset = subtract(b, a), subtract(point, a)
    if 0 < dot(edge, offset) < dot(edge, edge):
        return abs(cross(edge, offset)) / hypot(*edge)
    return min(dist(a, point), dist(b, point))


class Rehearsal(Game):
    def begin(self, level: Level, place: XY | None = None) -> None:
        """Go back to tick 0, in a level without errors. From `place`, the rope lies the shortest way.

        Raises LevelError if the player cannot be there; `begin` must then be called again.
        """
        self._arena.adopt(level)
        self._begin()
        if place is not None:
            player = to_point(place)
            require_room(self._arena, player)
            self._moment.player, self._moment.rope = player, shortest_rope(self._arena, player)

    def edit(self, level: Level) -> None:
        """Go on in this level. Raises LevelError, and changes nothing, if that leaves no legal state."""
        before = self.snapshot()
        try:
            carry_over(self._arena, self._moment, level)
        except LevelError:
            self.restore(before)
            raise

    def restore(self, snapshot: Snapshot) -> None:
        """Also goes back to the level that the snapshot was in."""
        if snapshot._level is not self.level:
            self._arena.adopt(snapshot._level)
        super().restore(snapshot)

    def take(self, held: Input, *, invulnerable: bool = False) -> Blow | None:
        """Play one tick. Returns what would have lost the game, if the player was spared."""
        before = self.snapshot() if invulnerable else None
        self._step(held)
        blow = self.loss
        if before is None or blow is None or blow.cause not in _SURVIVABLE:
            return None
        self.restore(before)
        self._arena.is_harmless = True
        try:
            self._step(held)
        finally:
            self._arena.is_harmless = False
        self._moment.is_rope_new = True  # it may now be lying on a cutter
        return blow

    @property
    def position(self) -> Point:
        return self._moment.player

    @property
    def loss(self) -> Blow | None:
        ending = self._moment.ending
        return Blow(ending.cause, ending.by, to_pixels(self._moment.player)) if ending and ending.cause else None

    def sample(self) -> Sample:
        moment, rope = self._moment, self._moment.rope
        chases = zip(moment.chasers, self._arena.chasers, strict=True)
        return Sample(
            player=to_pixels(moment.player),
            rope_length=rope.length / LENGTH_PER_PIXEL if rope else 0.0,
            bends=max(0, rope.count - 2) if rope else 0,
            pickups_left=len(moment.pickups),
            shots=moment.last_shots.count(moment.tick) if moment.tick else 0,
            chasing=frozenset(c.id for c, rules in chases if chase_target(c, rules, moment.player) == moment.player),
        )

    def nearest_danger(self) -> float:
        """The gap in px between the player and anything that kills, up to DANGER_HORIZON."""
        arena, moment, player = self._arena, self._moment, self._moment.player
        discs = (*moment.orbs, *moment.chasers, *(bullet.disc for bullet in moment.bullets))
        gap = min(
            [DANGER_HORIZON * UNITS_PER_PIXEL + arena.radius, *(dist(d.centre, player) - d.radius for d in discs)]
        )
        box = box_around([player], max(0, int(gap)))
        for outline in arena.obstacles.near(box) if arena.deadly else ():
            if outline.key in arena.deadly:
                gap = min([gap, *(_distance_to_edge(a, b, player) for _, a, b in outline.corners_near(box))])
        return max(0.0, gap - arena.radius) / UNITS_PER_PIXEL

    def lines_of_fire(self) -> list[tuple[XY, XY, bool]]:
        """From each turret in range towards the player, as far as a bullet gets; and whether that is all the way."""
        arena, player, lines = self._arena, self._moment.player, []
        for turret in arena.turrets:
            start, radius = turret.centre, turret.bullet_radius
            if turret.range is None or squared_distance(start, player) <= turret.range**2:
                wall = first_touch(arena.obstacles.near(segment_box(start, player, radius)), start, player, radius)
                end = add(start, scaled(aim_from(start, player), wall[0], END)) if wall else player
                lines.append((to_pixels(start), to_pixels(end), wall is None))
        return lines
