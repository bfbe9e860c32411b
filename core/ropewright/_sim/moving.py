"""The moving solids' part of a tick. They move at once, which is played as short parts in which they take turns.

A part ends wherever a solid near the player or the rope turns a corner, or has spun through a small angle. A part
whose outcome may be due to taking turns is taken back and halved. Times run from 0 to END through the tick.
"""

from bisect import bisect_right
from collections.abc import Callable, Iterable
from typing import NamedTuple

from ropewright._sim.body import Body
from ropewright._sim.cutting.cuts import is_blade_near_change
from ropewright._sim.displacement import Shoves, reel_in
from ropewright._sim.geometry.lattice import (
    ORIGIN,
    Point,
    add,
    box_union,
    boxes_meet,
    grown_box,
    segment_box,
    size_of,
    subtract,
    swept_box,
)
from ropewright._sim.geometry.sweep import END, first_touch
from ropewright._sim.grip import is_held_inexactly, set_snug
from ropewright._sim.leg import follow_to_pause
from ropewright._sim.mover import Course, Passage
from ropewright._sim.rope.contacts import meets_box
from ropewright._sim.rope.crossing import crossed_stretch
from ropewright._sim.rope.rope import Rope
from ropewright._sim.shift import Shift
from ropewright._sim.state import Ending, GameState, Pose
from ropewright._sim.turn import Halving, Turn
from ropewright._sim.world import World

_TOLERANCE = 400  # units by which, in one part, a body may pass another or the player cut a corner
_DOUBT = 25  # units; a turn that may have gone another way is halved until it is this small
_MOST_FINE_TRIES = 48  # parts tried in a tick, after which the tolerance is given up
_MOST_GUESSES = 8  # parts tried in a tick, after which a cut is neared by halving alone
_MOST_STEPS = 32  # movers times corners in a tick; above it, those that can go alone do
_MOST_SPLITS = 200  # after which a loss stands; each chord of a spin allows a few more


def move_solids(world: World, state: GameState) -> None:
    """Bring every mover to its place at `state.tick`, or end the game."""
    passages = []
    for key, mover in world.movers.items():
        course = mover.course(state)
        if key in world.obstacles.absent:
            world.place(key, course.last)
        elif box := course.sweep(world.obstacles.outlines[key].box, world.poses[key][0]):
            passages.append(Passage(key, box, course))
    if passages:
        _Tick(world, state, passages).play()
        if state.ending and state.ending.exit:  # The player and the rope leave, so nothing is in the solids' way.
            world.place_movers(state)
        if state.ending and state.ending.cause == "cut" and state.ending.by in world.cutting:
            return  # The solids have stopped short, so the bullet that cut the rope stays to be seen.
        for system in world.active:
            system.after_solids(world, state, passages)


def _bookmark(world: World, state: GameState, keys: Iterable[int]) -> Callable[[], None]:
    """Return a function that puts the game and these solids back as they are now."""
    saved, places = state.copy(), [(world.obstacles.outlines[key], world.poses[key]) for key in keys]

    def go_back() -> None:
        state.assign(saved)
        world.fit_player(state)
        for outline, pose in places:
            world.replace(outline, pose)

    return go_back


def _is_crushed(state: GameState) -> bool:
    return state.ending is not None and state.ending.cause == "crushed"


def _rope_length(state: GameState) -> int:
    return state.rope.length if state.rope else 0


def _shifts(world: World, state: GameState, steps: dict[int, Point], shoves: Shoves) -> list[Body]:
    """Return the bodies that make these steps. Steps that differ only by rounding are made as one, then the rest."""
    distinct = set(steps.values())
    if len(distinct) == 1:
        step = min(distinct)
        return [] if step == ORIGIN else [Shift(world, state, list(steps), step, shoves)]
    shared: dict[Point, list[int]] = {}
    left: dict[Point, list[int]] = {}
    for key, (x, y) in steps.items():
        alike = [(x + i, y + j) for i in (-1, 0, 1) for j in (-1, 0, 1) if (x + i, y + j) in distinct]
        common = min([step[0] for step in alike], key=abs), min([step[1] for step in alike], key=abs)
        shared.setdefault(common, []).append(key)
        left.setdefault(subtract((x, y), common), []).append(key)
    groups = sorted(shared.items()) + sorted(left.items())  # by step, so that the file's order plays no part
    return [Shift(world, state, keys, step, shoves) for step, keys in groups if step != ORIGIN]


class _Part(NamedTuple):
    """A part of a tick that is about to be played."""

    end: int  # the time at which it ends
    targets: dict[int, Pose]  # where each solid is at that time, by key
    steps: dict[int, Point]  # of the solids that may reach the player or the rope, by key
    turn: Turn | None  # the body of those among them that spin
    size: int  # the longest of their moves, in units
    may_refine: bool  # whether the tick may still be split for the sake of accuracy
    player: Point  # as the part begins
    rope: Rope | None  # as the part begins


class _Tick:
    def __init__(self, world: World, state: GameState, passages: list[Passage]) -> None:
        self._world, self._state = world, state
        self._passages = {passage.key: passage for passage in passages}
        # Outside these boxes, the solids cannot touch the player's centre.
        self._sweeps = {key: grown_box(box, world.radius + 1) for key, box, _ in passages}
        self._time, self._tries, self._splits, self._snap_time = 0, 0, 0, -1
        self._shoves = Shoves(world)

    def _course(self, key: int) -> Course:
        return self._passages[key].course

    def play(self) -> None:
        world, state, busy = self._world, self._state, self._busy()
        if (len(busy) - 1) * sum([len(self._course(key).times()) - 1 for key in busy]) > _MOST_STEPS:
            self._play_isolated()
            busy = self._busy()
        area = state.rope.box if state.rope else segment_box(state.player, state.player)
        for key in busy:
            area = box_union(area, self._sweeps[key])
        for key, box in list(self._sweeps.items()):
            if not (busy and boxes_meet(box, area)):
                world.place(key, self._course(key).last)
                del self._sweeps[key]
        self._play_parts(busy)
        if _is_crushed(state) and not state.is_snug and is_held_inexactly(world, state):
            self._play_on_snugly()

    def _play_on_snugly(self) -> None:
        """Play the rest of the tick again, in case only rounding crushed the player. A true squeeze stays as it was."""
        world, state = self._world, self._state
        go_back, state.ending = _bookmark(world, state, self._sweeps), None
        set_snug(world, state, True)
        self._play_parts(self._busy())
        if _is_crushed(state):
            go_back()

    def _play_parts(self, busy: list[int]) -> None:
        """Play to the end of the tick, or of the game. A part that ends the game leaves the time at its start."""
        state, corners = self._state, {key: self._course(key).times() for key in self._sweeps}
        self._tries = 0
        self._splits = -sum([10 * len(corners[key]) for key in corners if self._course(key).is_turning])
        ends = [END] if busy else []  # of the parts still to play, the next one last
        while ends and self._time < END and state.ending is None:
            corner = min([corners[key][bisect_right(corners[key], self._time)] for key in busy], default=END)
            if corner < ends[-1]:
                ends.append(corner)
            self._tries += 1
            if splits := self._try_part(self._part_until(busy, ends[-1])):
                ends += splits
                self._splits += 1
            elif state.ending is None:
                self._time = ends.pop()
                busy = self._busy() if self._time < END else []

    def _play_isolated(self) -> None:
        """Move one by one the solids that meet nothing but the rope, unless that moves the player or ends the game."""
        world, state, player = self._world, self._state, self._state.player
        others = [segment_box(player, player), *[grown_box(box, -2 * world.radius) for box in self._sweeps.values()]]
        isolated = [key for key, box in self._sweeps.items() if sum([boxes_meet(box, each) for each in others]) == 1]
        go_back = _bookmark(world, state, isolated)
        for _, key in sorted([(self._sweeps[key], key) for key in isolated]):
            _Tick(world, state, [self._passages[key]]).play()
            if state.ending or state.player != player:
                go_back()
                return
        self._sweeps = {key: box for key, box in self._sweeps.items() if key not in isolated}

    def _busy(self) -> list[int]:
        """Return the solids that may reach the player or the rope as they are now, and those that these may reach."""
        rope, spot = self._state.rope, segment_box(self._state.player, self._state.player)
        boxes = [box for box in self._sweeps.values() if (meets_box(rope, box) if rope else boxes_meet(spot, box))]
        return [key for key, box in self._sweeps.items() if boxes and any(boxes_meet(box, each) for each in boxes)]

    def _part_until(self, busy: list[int], end: int) -> _Part:
        world, state = self._world, self._state
        targets = {key: self._course(key).pose(end) for key in self._sweeps}
        steps = {key: subtract(targets[key][0], world.poses[key][0]) for key in busy}
        turn = self._turn({key: targets[key][1] for key in busy})
        size = max([turn.size if turn else 0, *[size_of(step) for step in steps.values()]])
        may_refine = self._tries < _MOST_FINE_TRIES
        if turn and may_refine and size > _DOUBT:
            turn.halving = self._halving(end, size, turn.size)
        return _Part(end, targets, steps, turn, size, may_refine, state.player, state.rope)

    def _halving(self, end: int, size: int, turn_size: int) -> Halving:
        """Return what would have a part halved that may be refined, and is long enough for a doubt to count."""
        is_only_halved = size <= _TOLERANCE or self._even_splits(end, size // _TOLERANCE + 1) == self._halves(end)
        has_limit = self._world.rope_limit is not None  # A rope over its limit widens the tolerance.
        return Halving(True, is_only_halved, is_only_halved and turn_size > _TOLERANCE and not has_limit)

    def _try_part(self, part: _Part) -> list[int]:
        """Play the part; or change nothing and return the times at which to split it, the earliest last."""
        world, state = self._world, self._state
        if splits := self._splits_before_moving(part):
            return splits
        go_back, changes = _bookmark(world, state, part.targets), state.supply.changes
        for key, target in part.targets.items():
            if key not in part.steps:
                world.place(key, target)
        bodies = _shifts(world, state, part.steps, self._shoves) + ([part.turn] if part.turn else [])
        taker, blocked = self._take_turns(bodies)
        if splits := self._splits_for_accuracy(part, bodies):
            go_back()
            return splits

        taken = _rope_length(state) - (part.rope.length if part.rope else 0)
        self._draw_back(taker)
        # The rope must change when the solids are at their places for that moment, and not a whole part away.
        if state.supply.changes != changes and part.size > _DOUBT and self._splits < _MOST_SPLITS:
            go_back()
            return self._halves(part.end)
        is_crossed = not world.can_cross and self._has_crossed(part.rope, taker)
        ending, is_illegal = state.ending, is_crossed or world.is_over_limit(state.rope)
        splits = self._splits_to_confirm_ending(part, len(bodies), blocked, taken, is_illegal)
        if splits or is_illegal:  # The game cannot be left in an illegal state, so it ends just before.
            go_back()
            state.ending = None if splits else ending
        elif blocked and isinstance(stopped := blocked[-1], Shift) and stopped.loss:
            stopped.approach_loss(stopped.loss)
        return splits

    def _splits_before_moving(self, part: _Part) -> list[int]:
        """Return where to split a part that is plainly too long to be played in turns."""
        if part.may_refine and self._pass_each_other(part.steps):
            return self._halves(part.end)
        stride = max(1, self._world.radius // 3)  # A slot goes ahead of its rider, and must not reach the rope's end.
        if self._state.is_snug and part.rope and part.size > stride and self._splits < _MOST_SPLITS:
            return self._even_splits(part.end, part.size // stride + 1)
        return []

    def _splits_for_accuracy(self, part: _Part, bodies: list[Body]) -> list[int]:
        """Return where to split a part whose bodies have moved, if shorter moves might have led elsewhere."""
        world, state = self._world, self._state
        if not part.may_refine:
            return []
        most = _TOLERANCE * (4 if world.is_over_limit(state.rope) else 1)  # Each drawing back is slow.
        may_cross = not world.can_cross and state.rope is not part.rope  # A crossing may come and go in a long part.
        if not state.ending and any((body.is_rough or may_cross) and body.size > most for body in bodies):
            return self._even_splits(part.end, part.size // most + 1)
        if world.cutting and part.size > _TOLERANCE and not state.ending and self._may_miss_blade(part, bodies):
            return self._even_splits(part.end, part.size // _TOLERANCE + 1)
        return self._halves(part.end) if part.turn and part.turn.halving.if_in_doubt and part.turn.is_in_doubt else []

    def _may_miss_blade(self, part: _Part, bodies: list[Body]) -> bool:
        """Return whether things that took turns to move the rope might together have taken it onto a blade."""
        world, state = self._world, self._state
        took_turns = len(bodies) > 1 or state.player != part.player or world.is_over_limit(state.rope)
        return took_turns and is_blade_near_change(world, state, part.rope, part.size)

    def _splits_to_confirm_ending(
        self, part: _Part, body_count: int, blocked: list[Body], taken: int, is_illegal: bool
    ) -> list[int]:
        """Return where to split a part that ended the game, unless shorter parts would surely end it the same way.

        `taken` is the length of rope that the bodies took up. An illegal rope is too long or has crossed itself.
        """
        world, state, ending = self._world, self._state, self._state.ending
        if ending is None or part.size <= 1 or (ending.cause is not None and self._splits >= _MOST_SPLITS):
            return []
        if ending.cause == "snapped" and part.may_refine and taken > 0:
            excess = _rope_length(state) - (world.rope_limit or 0) if world.is_over_limit(state.rope) else 0
            return self._around_snap(part.end, part.size, part.size * excess // taken)
        if ending.by in world.cutting:
            return self._around_cut(part, blocked)
        if is_illegal or part.turn or ending.cause == "crushed" or len(blocked) != 1:
            return self._halves(part.end)
        took_turns = body_count > 1 or len(part.steps) < len(part.targets) or state.player != part.player
        return self._halves(part.end) if took_turns and not self._is_true_pinch(part, blocked[0]) else []

    def _around_cut(self, part: _Part, blocked: list[Body]) -> list[int]:
        """Return splits that close in on a cut by a blade, which only the shortest part confirms.

        The blade may be out of reach once the player is drawn back, or be a bullet that a solid meets first.
        """
        loss = blocked[-1].loss if blocked and isinstance(blocked[-1], Shift) else None
        if loss is None or part.size < 8 or self._tries > _MOST_GUESSES:
            return self._halves(part.end)
        units = part.size * loss.time.numerator // loss.time.denominator
        marks = [mark for mark in (units + 2, units - 1) if 0 < mark < part.size]
        return [self._time + (part.end - self._time) * mark // part.size for mark in marks]

    def _is_true_pinch(self, part: _Part, body: Body) -> bool:
        """Return whether the body pinched the rope, and would also have done so if all solids had moved at once."""
        loss = body.loss if isinstance(body, Shift) else None
        if not (loss and loss.jaws) or size_of(subtract(self._state.player, part.player)) > _TOLERANCE:
            return False
        (corner, key, other), poses, targets = loss.jaws, self._world.poses, part.targets
        to_go = [subtract(targets[each][0], poses[each][0]) if each in targets else ORIGIN for each in (key, other)]
        last = add(corner, subtract(to_go[0], to_go[1]))
        first = subtract(last, subtract(part.steps.get(key, ORIGIN), part.steps.get(other, ORIGIN)))
        return first_touch([self._world.obstacles.outlines[other]], first, last, 0) is not None

    def _halves(self, end: int) -> list[int]:
        return [(self._time + end + 1) // 2]

    def _even_splits(self, end: int, wanted: int) -> list[int]:
        count = min(wanted, _MOST_FINE_TRIES // 2)
        return [self._time + (end - self._time) * index // count for index in range(count - 1, 0, -1)]

    def _turn(self, angles: dict[int, int]) -> Turn | None:
        world, travels = self._world, {}
        for key, angle in angles.items():
            if (spin := world.movers[key].spin) and angle != world.poses[key][1]:
                travels[key] = spin.travel(angle - world.poses[key][1])
        turning = {key: angles[key] for key in travels}
        return Turn(world, self._state, turning, max(travels.values()), self._shoves) if turning else None

    def _has_crossed(self, earlier: Rope | None, taker: list[int]) -> bool:
        rope = self._state.rope
        if not (rope and earlier and rope is not earlier and crossed_stretch(rope.points(), earlier.points())):
            return False
        self._blame("crossed", taker)
        return True

    def _blame(self, cause: str, keys: list[int]) -> None:
        """End the game, blaming the first of these solids that is on the rope, or else the first of all."""
        world, state = self._world, self._state
        on_rope = (key for key in keys if world.is_touched(key, state.rope))
        state.ending = Ending(cause, world.solids[next(on_rope, keys[0])].id)

    def _around_snap(self, end: int, size: int, beyond: int) -> list[int]:
        """Return splits that put a short part where the rope should snap. Halving would draw back too many times."""
        units = size - 1 - (beyond if size <= _TOLERANCE else beyond + beyond // 2)
        if size <= _TOLERANCE and (units <= 0 or self._time == self._snap_time):
            return []
        self._snap_time = self._time + (end - self._time) * max(0, units) // size
        return [min(end, self._snap_time + (end - self._time) * (_TOLERANCE - 2) // size), self._snap_time]

    def _pass_each_other(self, steps: dict[int, Point]) -> bool:
        """Return whether two solids go so far past each other that, in turns, they could miss a pinch or a crush."""
        world = self._world
        boxes = [
            (grown_box(swept_box(world.obstacles.outlines[key].box, step), world.radius), step)
            for key, step in steps.items()
            if size_of(step) > _TOLERANCE
        ]
        return any(
            boxes_meet(box, other_box) and size_of(subtract(step, other_step)) > _TOLERANCE
            for index, (box, step) in enumerate(boxes)
            for other_box, other_step in boxes[:index]
        )

    def _take_turns(self, bodies: list[Body]) -> tuple[list[int], list[Body]]:
        """Move the bodies one by one. One that would end the game waits for the others, which may make room.

        Returns the solids that took up most rope, and the bodies that could not move. The last of those ended the game.
        """
        state, most_taken = self._state, 0
        taker: list[int] = []
        blocked: list[Body] = []
        pushers = [body for body in bodies[:-1] if body.meets_player()]  # They go after the others.
        if pushers and bodies[-1].meets_player():
            pushers.append(bodies[-1])
        queue = [body for body in bodies if body not in pushers] + pushers
        while queue and state.ending is None:
            body, length = queue.pop(0), _rope_length(state)
            body.is_last = not queue
            go_back = None if body.is_last else _bookmark(self._world, state, body.keys)
            body.move()
            blocked = [*blocked, body] if state.ending else []
            if go_back and state.ending and len(blocked) <= len(queue):
                go_back()
                queue.append(body)
            elif not taker or _rope_length(state) - length > most_taken:
                most_taken, taker = _rope_length(state) - length, list(body.keys)
        return taker, blocked

    def _draw_back(self, taker: list[int]) -> None:
        """Pull the player back until the rope is within its limit, or end the game by snapping it.

        This comes after all bodies have moved, since one may give the rope that another takes.
        """
        world, state = self._world, self._state
        while state.rope and world.is_over_limit(state.rope) and state.ending is None:
            if walk := reel_in(world, state.rope, world.rope_limit or 0):
                follow_to_pause(world, state, walk)
            else:
                self._blame("snapped", taker)
