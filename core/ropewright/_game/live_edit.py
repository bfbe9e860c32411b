"""Fitting the player and the rope into an edited level. Each step raises LevelError if it leaves no legal state."""

from fractions import Fraction
from math import dist

from ropewright._game.detour import exact_point, is_open_line, led_round
from ropewright._game.shortest_rope import TooHard, shortest_line
from ropewright._game.validation import shape_error
from ropewright._geometry.regions import common_point
from ropewright._kinds import freedom_of, kind_of
from ropewright._kinds.anchor import Anchor
from ropewright._kinds.kind import Freedom
from ropewright._model.fields import LevelError
from ropewright._model.objects import label
from ropewright._model.revision import Changes, LevelRevision
from ropewright._resolve.resolution import resolve
from ropewright._sim.conditions import holds
from ropewright._sim.geometry.lattice import (
    ORIGIN,
    Box,
    Point,
    box_around,
    box_contains,
    box_union,
    boxes_meet,
    subtract,
    swept_box,
)
from ropewright._sim.geometry.outline import Outline
from ropewright._sim.geometry.sweep import is_buried
from ropewright._sim.rope.crossing import crossed_stretch
from ropewright._sim.rope.pushing import RopeLost, pushed
from ropewright._sim.rope.rope import LENGTH_PER_PIXEL, Rope, rope_along
from ropewright._sim.rope.supply import NO_CHANGES, plugged_in
from ropewright._sim.rope.tighten import tightened
from ropewright._sim.simulation import Simulation

_MOST_FOLLOWED = 2000  # solids; of more, only those that pass the rope as it lies push it
_MOST_EXITS = 20  # A new rope is tried from this many, since each try is a search.


def _step_between(old: Outline, new: Outline) -> Point:
    """Return how far the old outline must move to become the new one, or else to overlap it."""
    if len(old.points) == len(new.points):
        steps = {subtract(after, before) for before, after in zip(old.points, new.points, strict=True)}
        if len(steps) == 1:
            return steps.pop()
    if common_point(old.points, new.points):
        return ORIGIN
    (x, y), (to_x, to_y) = (common_point(outline.points, outline.points) or (0, 0) for outline in (old, new))
    return round(to_x - x), round(to_y - y)


class LiveEdit:
    def __init__(self, simulation: Simulation, revision: LevelRevision) -> None:
        self._world, self._state, self._revision = simulation.world, simulation.state, resolve(revision).revision
        self._obstacles = self._world.obstacles

    def require_valid(self, changes: Changes) -> None:
        for _, thing in sorted(filter(None, changes.values()), key=lambda put: put.rank):
            if problem := shape_error(thing):
                raise LevelError(problem.message)
        if sum(type(thing) is Anchor for thing in self._revision.dynamic_objects) > 1:
            raise LevelError("the level has more than one anchor")

    def fit_player_and_rope(self, replaced: dict[int, Outline | None]) -> None:
        """Fit the player and the rope to the edited world. `replaced` has the earlier outline of each changed solid."""
        world, state = self._world, self._state
        world.place_movers(state)
        world.fit_player(state)
        replaced = self._fit_doors(replaced)
        if not box_contains(world.area, box_around([state.player], world.hard_radius)):
            raise LevelError("the player is outside the level")
        self._require_clear(state.player, world.hard_radius, "player")
        if world.anchor is None:
            state.rope = None
        else:
            anchor = state.anchor or world.anchor
            self._require_clear(anchor, 0, "anchor")
            state.rope = self._tied(anchor, state.rope and self._with_solids_replaced(state.rope, replaced))
            if not world.can_cross and crossed_stretch(state.rope.points(), []):
                raise LevelError("the rope would cross itself")
        state.is_rope_new = True

    def lay_new_rope(self) -> None:
        """Tie the player to the anchor, or else to the nearest exit or socket from which the rope reaches."""
        state, freedom = self._state, freedom_of(self._revision.dynamic_objects) or Freedom()
        ties, errors = [(place, NO_CHANGES) for place in freedom.exits], []
        for thing in self._revision.dynamic_objects:
            if plug_of := kind_of(thing).plug:
                plug = plug_of(thing)
                ties.append((plug.centre, plugged_in(NO_CHANGES, None, plug.id, plug.limit)))
        ties.sort(key=lambda tie: dist(tie[0], state.player))
        for anchor, supply in [(None, NO_CHANGES), *ties[:_MOST_EXITS]]:
            state.anchor, state.supply, state.rope = anchor, supply, None
            try:
                return self.fit_player_and_rope({})
            except LevelError as error:
                errors.append(error)
        raise errors[0]

    def _fit_doors(self, replaced: dict[int, Outline | None]) -> dict[int, Outline | None]:
        """Follow edits to doors. A new one may be open at once; an open solid that is no door now comes back as new."""
        world, state, doors = self._world, self._state, dict(self._world.wiring.doors)
        arriving = {key: None for key in state.open if key not in doors and key in world.solids}
        is_new = {key for key, old in replaced.items() if old is None}
        opened = {key for key in doors if key in state.open or (key in is_new and holds(doors[key], state.signals))}
        gone = opened | (set(state.open) - world.solids.keys())
        state.open = sorted(opened)
        world.leave_out(state.open)
        return {key: old for key, old in replaced.items() if key not in gone} | arriving

    def _label(self, key: int) -> str:
        solid = self._revision.thing(self._world.solids[key].id)
        assert solid is not None
        return label(solid)

    def _require_clear(self, point: Point, radius: int, what: str) -> None:
        if buried := is_buried(self._obstacles.near(box_around([point], radius)), point, radius):
            raise LevelError(f"{self._label(buried.key)} covers the {what}")

    def _shortest(self, start: Point, end: Point) -> list[Point] | None:
        fence = self._world.frame if box_contains(self._world.area, box_around([start, end])) else []
        try:
            return shortest_line(start, end, self._obstacles, fence)
        except TooHard:
            raise LevelError("the way from the anchor is too long and winding to lay the rope along") from None

    def _tied(self, anchor: Point, rope: Rope | None) -> Rope:
        """Return the rope with its fixed end taken to the anchor the shortest way, or else a rope laid anew."""
        line, limit = rope.points() if rope else [], self._world.rope_limit
        if line and line[0] != anchor:
            lead = self._shortest(anchor, line[0])
            rope = rope_along(tightened(lead + line, self._obstacles)) if lead else None
        if rope is None:
            if not (way := self._shortest(anchor, self._state.player)):
                raise LevelError("no rope can reach the player from the anchor")
            rope = rope_along(way)
        if limit is not None and rope.length > limit:
            lacking = (rope.length - limit) / LENGTH_PER_PIXEL
            raise LevelError(f"the rope is {max(0.01, round(lacking, 2)):g} px too short to reach the player")
        return rope

    def _passes(self, rope: Rope, key: int, old: Outline | None) -> bool:
        new = self._obstacles.outlines.get(key)
        return new is not None and boxes_meet(rope.box, box_union(new.box, (old or new).box))

    def _with_solids_replaced(self, rope: Rope, replaced: dict[int, Outline | None]) -> Rope | None:
        """Return the rope once solids are deleted, moved and reshaped, in that order, or None to lay it anew."""
        obstacles = self._obstacles
        keys = [key for key, old in replaced.items() if len(replaced) <= _MOST_FOLLOWED or self._passes(rope, key, old)]
        finals = {key: final for key in keys if (final := obstacles.take(key))}
        bodies: dict[Point, list[int]] = {}
        for key, (new, _) in finals.items():
            if old := replaced[key]:
                step = _step_between(old, new)
                obstacles.put(old, swept_box(old.box, step))
                bodies.setdefault(step, []).append(key)
        try:
            rope = rope.rerouted(tightened(rope.points(), obstacles))
            for step, keys in bodies.items():
                rope = rope if step == ORIGIN else self._dragged_through(rope, keys, step)
            for key, final in finals.items():
                old = obstacles.outlines.get(key)
                if old is None or list(old.points) != list(final[0].points):
                    if final[0].encloses(rope.points()[0]):  # the anchor has moved away in the same edit
                        return None
                    rope = self._making_room(rope, old, final)
            return rope
        finally:
            for final in finals.values():
                obstacles.put(*final)

    def _dragged_through(self, rope: Rope, keys: list[int], step: Point) -> Rope:
        """Move these solids, pushing the rope. One that would pinch it is lifted off the board instead."""
        body, obstacles = dict.fromkeys(keys), self._obstacles
        while True:
            try:
                rope = pushed(rope, obstacles, body, step, ())
                break
            except RopeLost as loss:
                del body[loss.key]
                obstacles.take(loss.key)
                rope = rope.rerouted(tightened(rope.points(), obstacles))
        for key in body:
            obstacles.shift(key, step)
        return rope

    def _making_room(self, rope: Rope, old: Outline | None, final: tuple[Outline, Box]) -> Rope:
        """Lead the rope clear of a solid: on its old side for a reshaped one, and the nearer side for a new one."""
        new, obstacles = final[0], self._obstacles
        obstacles.put(*final)
        if not (boxes_meet(rope.box, new.box) or (old and boxes_meet(rope.box, old.box))):
            return rope
        core = common_point(old.points, new.points) if old else None
        line = led_round(rope.points(), new, obstacles, core and exact_point(Fraction(core[0]), Fraction(core[1])))
        if line is None or not is_open_line(line, obstacles):
            raise LevelError(f"{self._label(new.key)} leaves the rope no way through")
        return rope.rerouted(tightened(line, obstacles))
