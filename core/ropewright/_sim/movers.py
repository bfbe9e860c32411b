"""The moving solids' part of a tick: they push the rope and the player, and take up rope."""

from collections.abc import Callable, Iterable

from ropewright._sim.displacement import escape, reel_in
from ropewright._sim.geometry.lattice import (
    ORIGIN,
    Point,
    add,
    boxes_meet,
    dot,
    scaled,
    segment_box,
    subtract,
    swept_box,
)
from ropewright._sim.geometry.outline import Outline, wedges_at
from ropewright._sim.geometry.sweep import END, Hit, first_touch, obstruction
from ropewright._sim.leg import follow
from ropewright._sim.rope.contacts import touches
from ropewright._sim.rope.pushing import RopeLost, pushed
from ropewright._sim.state import Ending, GameState
from ropewright._sim.world import World

Bodies = list[tuple[list[int], Point]]  # the keys of each body's solids, and its step


def move_solids(world: World, state: GameState) -> None:
    """Bring every mover to its place at `state.tick`, one body after another, or end the game."""
    keys_by_step: dict[Point, list[int]] = {}
    for key, track in world.tracks.items():
        step = subtract(track.offset(state.tick), world.offsets[key])
        if step != ORIGIN:
            keys_by_step.setdefault(step, []).append(key)
    if keys_by_step:
        before = [(world.obstacles.outlines[key], world.offsets[key]) for keys in keys_by_step.values() for key in keys]
        _move_bodies(world, state, [(keys, step) for step, keys in keys_by_step.items()])
        moves = [(was, subtract(world.offsets[was.key], offset)) for was, offset in before]
        for system in world.active:
            system.after_solids(world, state, moves)


def _bookmark(world: World, state: GameState, keys: Iterable[int]) -> Callable[[], None]:
    """A function that puts the game and these solids back as they are now."""
    saved, offsets = state.copy(), {key: world.offsets[key] for key in keys}

    def go_back() -> None:
        state.assign(saved)
        for key, offset in offsets.items():
            world.place(key, offset)

    return go_back


def _is_least(step: Point) -> bool:
    return max(abs(step[0]), abs(step[1])) <= 1


def _translate(world: World, keys: Iterable[int], step: Point) -> None:
    for key in keys:
        world.shift(key, step)


def _is_out_of_the_way(world: World, state: GameState, keys: list[int], step: Point) -> bool:
    """Whether the body's step keeps clear of the boxes round the player and the rope."""
    (x, y), reach = state.player, world.radius + abs(step[0]) + abs(step[1])
    for key in keys:
        box = left, top, right, bottom = world.obstacles.outlines[key].box
        if left - reach <= x <= right + reach and top - reach <= y <= bottom + reach:
            return False
        if state.rope and boxes_meet(swept_box(box, step), state.rope.box):
            return False
    return True


def _move_bodies(world: World, state: GameState, bodies: Bodies) -> None:
    """The player is drawn back after all have moved, since one body may give the rope that another takes."""
    is_limited = world.rope_limit is not None
    go_back = _bookmark(world, state, (key for keys, _ in bodies for key in keys)) if is_limited else None
    most_taken, taker = -1, bodies[0][0]
    for keys, step in bodies:
        if state.ending is None and _is_out_of_the_way(world, state, keys, step):
            _translate(world, keys, step)
            taken = 0
        else:
            length = _rope_length(state)
            _Body(world, state, keys).move(step)
            taken = _rope_length(state) - length
        if taken > most_taken:
            most_taken, taker = taken, keys
    if world.rope_limit is None or go_back is None:
        return
    _draw_back(world, state, world.rope_limit, taker)
    if _rope_length(state) > world.rope_limit:
        # The game ended before the player was all the way back. Halving the steps finds the true moment.
        ending = state.ending
        go_back()
        if all(_is_least(step) for _, step in bodies):
            state.ending = ending
            return
        _move_bodies(world, state, [(keys, scaled(step, 1, 2)) for keys, step in bodies])
        if state.ending is None:
            _move_bodies(world, state, [(keys, subtract(step, scaled(step, 1, 2))) for keys, step in bodies])


def _draw_back(world: World, state: GameState, limit: int, taker: list[int]) -> None:
    while state.rope and state.rope.length > limit and state.ending is None:
        if walk := reel_in(world, state.rope, limit):
            follow(world, state, walk)
        else:
            on_rope = (key for key in taker if touches(state.rope, world.obstacles.outlines[key]))
            state.ending = Ending("snapped", world.solids[next(on_rope, taker[0])].id)


def _rope_length(state: GameState) -> int:
    return state.rope.length if state.rope else 0


def _longest_part(step: Point, time: int, is_legal: Callable[[Point], bool]) -> Point:
    """A legal first part of the step, up to this time. It keeps to the step's line as nearly as the lattice can."""
    units = max(abs(step[0]), abs(step[1]))
    taken, retreat = (time + 1) * units // END, 1
    while taken > 0 and not is_legal(scaled(step, taken, units)):
        taken, retreat = taken - retreat, 2 * retreat
    return scaled(step, max(0, taken), units)


class _Body:
    """Solids that make the same step. Seen from them, everything else makes the opposite step."""

    def __init__(self, world: World, state: GameState, keys: list[int]) -> None:
        self._world, self._state = world, state
        self._keys = dict.fromkeys(keys)  # a set that keeps its order

    def move(self, step: Point) -> None:
        state = self._state
        while step != ORIGIN and state.ending is None:
            hit, touch = self._collision(state.player, step), self._deadly_touch(step)
            if touch and (hit is None or touch[0] <= hit.time):
                self._shift(self._free_part(step, touch[0]))
                self._lose("wall", touch[1])
            elif hit is None:
                self._shift(step)
                return
            else:
                approach = self._free_part(step, hit.time)
                self._shift(approach)
                step = subtract(step, approach)
                step = subtract(step, self._push(step, hit.normal_at(state.player), hit.key))

    def _lose(self, cause: str, key: int) -> None:
        self._state.ending = self._state.ending or Ending(cause, self._world.solids[key].id)

    def _outlines_passing(self, point: Point, step: Point, radius: int) -> list[Outline]:
        box = segment_box(point, point, radius)
        outlines = (self._world.obstacles.outlines[key] for key in self._keys)
        return [outline for outline in outlines if boxes_meet(swept_box(outline.box, step), box)]

    def _deadly_touch(self, step: Point) -> tuple[int, int] | None:
        player = self._state.player
        outlines = self._outlines_passing(player, step, self._world.radius)
        return self._world.deadly_touch(player, subtract(player, step), outlines)

    def _collision(self, player: Point, step: Point) -> Hit | None:
        """How the step would run into a player who stood here."""
        radius, behind = self._world.radius, subtract(player, step)
        outlines = self._outlines_passing(player, step, radius)
        if not outlines:
            return None
        hit = obstruction(outlines, player, behind, radius)
        if radius or not wedges_at(self._other_walls(player, player), player):
            return hit
        # A point that lies on another solid would end up in a seam, so the body may not even graze it.
        parting = first_touch(outlines, behind, player, 0)
        if parting is None or parting[0] == END:
            return hit
        time, key = first_touch(outlines, player, behind, 0) or parting
        onward = hit or obstruction(outlines, player, subtract(behind, step), 0)
        return Hit(time, key, onward.normal if onward else step)

    def _other_walls(self, start: Point, end: Point) -> list[Outline]:
        walls = self._world.walls_near(segment_box(start, end, self._world.radius))
        return [wall for wall in walls if wall.key not in self._keys]

    def _free_part(self, step: Point, time: int) -> Point:
        """As much of the step, up to this time, as leaves the player alone."""
        return _longest_part(step, time, lambda part: self._collision(self._state.player, part) is None)

    def _push(self, step: Point, normal: Point, key: int) -> Point:
        """Move the player out of the way of the step, or of a first part of it, and make that part.

        The player goes first and the body follows, though they really move together. So a push that ends the
        game is taken back and halved, until the order no longer matters.
        """
        state = self._state
        while step != ORIGIN and state.ending is None:
            go_back = _bookmark(self._world, state, self._keys)
            made = self._try_push(step, normal)
            if made is not None and (state.ending is None or _is_least(step)):
                return made
            go_back()
            if _is_least(step):
                self._lose("crushed", key)
            step = scaled(step, 1, 2)
        return ORIGIN

    def _try_push(self, step: Point, normal: Point) -> Point | None:
        """How far the body went, or None if the player has no way out."""
        world, state = self._world, self._state
        if self._collision(state.player, step):
            walk = escape(world, state.player, normal, step, lambda point: self._collision(point, step) is None)
            if walk is None:
                return self._carry(step) if self._can_carry(step) else None
            follow(world, state, walk)
        if touch := self._deadly_touch(step):
            self._lose("wall", touch[1])
        return self._shift(step)

    def _can_carry(self, step: Point) -> bool:
        """A disc that fits snugly in the body cannot go first, but it can go along."""
        player, radius = self._state.player, self._world.radius
        ahead = add(player, step)
        return 4 * dot(step, step) <= radius * radius and not obstruction(
            self._other_walls(player, ahead), player, ahead, radius
        )

    def _carry(self, step: Point) -> Point:
        """The step is under a radius long, so the rope's end stays clear of the body in between."""
        ahead = add(self._state.player, step)
        self._shift(step)
        follow(self._world, self._state, [ahead])
        return step

    def _shift(self, step: Point) -> Point:
        """Move the body, and the rope with it. Returns the step."""
        world, state = self._world, self._state
        if step == ORIGIN or state.ending:
            return step
        if state.rope:
            try:
                state.rope = pushed(state.rope, world.obstacles, self._keys, step, world.cutters)
            except RopeLost as loss:
                self._stop_short(step, loss)
                return step
        _translate(world, self._keys, step)
        return step

    def _stop_short(self, step: Point, loss: RopeLost) -> None:
        """End the game with the body as near to the fatal place as the rope allows."""
        world, state = self._world, self._state
        rope = state.rope
        assert rope is not None

        def is_possible(part: Point) -> bool:
            if self._collision(state.player, part):
                return False
            try:
                state.rope = pushed(rope, world.obstacles, self._keys, part, ())
            except RopeLost:
                return False
            return True

        time = loss.time.numerator * END // loss.time.denominator
        _translate(world, self._keys, _longest_part(step, time, is_possible))
        self._lose(loss.cause, loss.key)
