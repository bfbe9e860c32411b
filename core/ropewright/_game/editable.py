"""A game for a designer: it can be edited, begun anywhere, made harmless and measured."""

from collections.abc import Set
from math import dist, hypot, inf
from typing import NamedTuple

from ropewright._game.game import Game, Snapshot, State
from ropewright._game.live_edit import LiveEdit
from ropewright._game.validation import resolving_errors
from ropewright._kinds.pickup import Pickup
from ropewright._model.fields import LevelError
from ropewright._model.inputs import Input
from ropewright._model.level import Level
from ropewright._model.objects import Solid
from ropewright._model.revision import Changes, LevelRevision
from ropewright._resolve.resolution import resolve
from ropewright._sim.geometry.lattice import (
    UNITS_PER_PIXEL,
    XY,
    Point,
    box_around,
    cross,
    dot,
    subtract,
    to_pixels,
    to_point,
)
from ropewright._sim.geometry.outline import Outline
from ropewright._sim.mover import DRAWN_POSE
from ropewright._sim.rope.rope import LENGTH_PER_PIXEL
from ropewright._sim.signals import send_signals
from ropewright._sim.simulation import Simulation, compile_input
from ropewright._sim.system import MarkerState, SightLine, System

DANGER_HORIZON = 200  # px; anything further is as good as absent
_UNSURVIVABLE = ("crushed", "pinched", "snapped", "crossed", "time")  # play cannot go on after these losses


class Loss(NamedTuple):
    cause: str
    by: str
    place: XY


class Sample(NamedTuple):
    """The values of a tick that are worth plotting. Unlike a State, it costs the same however long the rope is."""

    player: XY
    rope_length: float
    bends: int
    rope_limit: float  # the present one, which is infinite if there is none

    @property
    def spare_rope(self) -> float:
        return self.rope_limit - self.rope_length


def _distance_to_edge(a: Point, b: Point, point: Point) -> float:
    edge, offset = subtract(b, a), subtract(point, a)
    if 0 < dot(edge, offset) < dot(edge, edge):
        return abs(cross(edge, offset)) / hypot(*edge)
    return min(dist(a, point), dist(b, point))


class EditableGame(Game):
    def __init__(self, level: Level | LevelRevision) -> None:
        self._set_up(LevelRevision.of(level))

    @property
    def revision(self) -> LevelRevision:
        """The level as it was given. The game plays its resolved form."""
        return self._revision

    @property
    def simulation(self) -> Simulation:
        """The simulation itself, for searches, which step it and go back many times."""
        return self._sim

    @property
    def collected(self) -> Set[object]:
        """The ids of the pickups that are collected."""
        return self._sim.world.systems[Pickup.type].sending(self._sim.state)

    @property
    def used(self) -> Set[object]:
        """The ids of the pickups that are collected and the switches that are on."""
        return {name for system in self._sim.world.active for name in system.sending(self._sim.state)}

    def _changes_to(self, revision: LevelRevision) -> Changes:
        return resolve(revision).revision.changes_since(resolve(self._revision).revision)

    def _adopt(self, revision: LevelRevision, changes: Changes) -> dict[int, Outline | None]:
        """Put the world in this level. Returns the earlier outline of each solid that changed, by key."""
        world, compiler, replaced = self._sim.world, self._compiler, {}
        self._revision, crates, poses = revision, world.crates, dict(world.poses)
        drawn = {key: world.solids[key].outline for key in crates}
        for object_id, arrival in sorted(changes.items(), key=lambda change: change[1].rank if change[1] else 0):
            solid = compiler.solid(arrival.thing) if arrival and isinstance(arrival.thing, Solid) else None
            if solid != world.solids.get(key := compiler.key_for(object_id)):
                replaced[key] = world.obstacles.outlines.get(key)
                world.remove_solid(key)
                if solid:
                    world.add_solid(solid)
        world.configure(compiler.setup(resolve(revision).revision))
        for key, pieces in world.crates.items():  # A crate stays where it was pushed, unless it has been drawn anew.
            stays = pieces == crates.get(key) and all(world.solids[each].outline == drawn[each] for each in pieces)
            if (pose := poses[key] if stays else DRAWN_POSE) != world.poses[key]:
                replaced.setdefault(key, world.obstacles.outlines[key])
                world.place(key, pose)
        return dict(sorted(replaced.items()))

    def begin(self, level: Level | LevelRevision, place: XY | None = None) -> None:
        """Go back to tick 0, in a level without errors. From `place`, the rope lies the shortest way.

        Raises LevelError if the player cannot be there; `begin` must then be called again.
        """
        revision = LevelRevision.of(level)
        self._adopt(revision, self._changes_to(revision))
        self._sim.restart()
        if place is not None:
            self._sim.state.player = to_point(place)
            LiveEdit(self._sim, revision).lay_new_rope()
            send_signals(self._sim.world, self._sim.state)

    def edit(self, level: Level | LevelRevision) -> bool:
        """Go on in this level, with the player where they are, and return whether it differs at all.

        Raises LevelError, and changes nothing, if that leaves no legal state.
        """
        revision, world = LevelRevision.of(level), self._sim.world
        for problem in resolving_errors(revision)[:1]:
            raise LevelError(problem.message)
        changes = self._changes_to(revision)
        now, earlier = resolve(revision).revision, resolve(self._revision).revision
        if not changes and now.settings == earlier.settings and now.assets is earlier.assets:
            return False
        before, systems, edit = self.snapshot(), world.systems, LiveEdit(self._sim, revision)
        edit.require_valid(changes)
        try:
            replaced = self._adopt(revision, changes)
            for name, system in world.systems.items():
                system.follow_edit(self._sim.state, systems[name].rows)
            edit.fit_player_and_rope(replaced)
        except LevelError:
            self.restore(before)
            raise
        for name, system in world.systems.items():
            system.carry_over(world, self._sim.state, systems[name].rows)
        self._sim.feel_crates()
        send_signals(world, self._sim.state)
        return True

    def restore(self, snapshot: Snapshot) -> None:
        """Go back to the snapshot, and to the level that it was taken in."""
        if (revision := snapshot._revision) is not self._revision:
            self._adopt(revision, self._changes_to(revision))
        super().restore(snapshot)

    def take(self, held: Input, *, invulnerable: bool = False) -> Loss | None:
        """Play one tick. Returns what would have lost the game, if the player was spared."""
        sim, before = self._sim, self.snapshot() if invulnerable else None
        sim.step(*compile_input(held.to, held.move))
        loss = self.loss
        if before is None or loss is None or loss.cause in _UNSURVIVABLE:
            return None
        self.restore(before)
        sim.world.is_harmless = True
        try:
            sim.step(*compile_input(held.to, held.move))
        finally:
            sim.world.is_harmless = False
        sim.state.is_rope_new = True  # it may now be lying on a cutter
        return loss

    @property
    def position(self) -> Point:
        return self._sim.state.player

    @property
    def loss(self) -> Loss | None:
        ending = self._sim.state.ending
        return Loss(ending.cause, ending.by, to_pixels(self.position)) if ending and ending.cause else None

    @property
    def retry_tick(self) -> int:
        """The tick whose end a retry goes back to."""
        saved = self._sim.state.saved
        return saved.state.tick if saved else 0

    @property
    def brief_state(self) -> State:
        """The state without its long lists, such as the static solids and the bullets."""
        return State(**self._sim.describe(True))

    def markers(self) -> dict[str, list[MarkerState]]:
        """Return how the objects look now, by kind."""
        world, state = self._sim.world, self._sim.state
        return {name: system.markers(world, state) for name, system in world.systems.items() if system.rows}

    def tallies(self) -> dict[str, frozenset[object]]:
        """Return each kind's tally. When one gains a member, that kind's event has happened."""
        world, state = self._sim.world, self._sim.state
        return {name: system.tally(world, state) for name, system in world.systems.items() if system.rows}

    def sight_lines(self) -> list[SightLine]:
        world = self._sim.world
        return [line for system in world.active for line in system.sight_lines(world, self._sim.state)]

    def sample(self) -> Sample:
        rope, limit = self._sim.state.rope, self._sim.world.rope_limit
        length, bends = (rope.length / LENGTH_PER_PIXEL, max(0, rope.count - 2)) if rope else (0.0, 0)
        return Sample(to_pixels(self.position), length, bends, inf if limit is None else limit / LENGTH_PER_PIXEL)

    @property
    def has_dangers(self) -> bool:
        """Whether the level has anything to which `nearest_danger` measures."""
        world = self._sim.world
        return bool(world.deadly) or any(type(system).hazards is not System.hazards for system in world.active)

    def nearest_danger(self) -> float:
        """The gap in px between the player and anything that kills, up to DANGER_HORIZON."""
        world, state, player = self._sim.world, self._sim.state, self.position
        gap: float = DANGER_HORIZON * UNITS_PER_PIXEL + world.radius
        for reach in (gap // 4, gap):  # a near one, if there is any, spares the look at a crowd
            box = box_around([player], int(reach))
            discs = (disc for system in world.active for disc in system.hazards(world, state, box))
            if (gap := min([gap, *(dist(disc.centre, player) - disc.radius for disc in discs)])) <= reach:
                break
        box = box_around([player], max(0, int(gap)))
        for outline in world.obstacles.near(box) if world.deadly else ():
            if outline.key in world.deadly:
                gap = min([gap, *(_distance_to_edge(a, b, player) for _, a, b in outline.corners_near(box))])
        return max(0.0, gap - world.radius) / UNITS_PER_PIXEL
