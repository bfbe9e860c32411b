"""What happens to the player along a walk. Contacts count in their order, and a loss wins a tie."""

from collections.abc import Iterable, Iterator, Sequence

from ropewright._game.arena import Arena, Disc
from ropewright._game.bullets import discs_near
from ropewright._game.moment import Cause, Ending, Moment
from ropewright._game.pack import chasers_near
from ropewright._game.steering import end_of_leg
from ropewright._geometry.lattice import Point, box_around, points_near, segment_box, subtract
from ropewright._geometry.sweep import END, disc_span, disc_touch
from ropewright._rope.contacts import catch_time, fresh_segments, touches
from ropewright._rope.rope import Rope

_FEW_PICKUPS = 12  # these are quicker to try than to search for


def follow(arena: Arena, moment: Moment, walk: Sequence[Point]) -> None:
    """Take the player along a planned walk, until it ends or the game does."""
    for target in walk:
        if moment.ending is None:
            _Leg(arena, moment, target).take()


class _Leg:
    """One straight part of a walk. Times run from 0 to END along it."""

    def __init__(self, arena: Arena, moment: Moment, target: Point) -> None:
        self._arena, self._moment = arena, moment
        self._start, self._target = moment.player, target

    def take(self) -> None:
        arena, moment = self._arena, self._moment
        time, ending = min(self._dangers(), key=lambda danger: danger[0], default=(END, None))
        end = self._target if ending is None else self._point_at(time)
        rope, rope_time = self._rope_to(end), time

        if moment.rope and rope and (cut := self._first_cut(moment.rope, rope)):
            time, ending = cut[0] * time // END, Ending("cut", arena.solids[cut[1]].id)
            end = self._point_at(time)
        collected = self._collected()
        if len(collected) == len(moment.pickups):
            ready = max(collected.values(), default=0)
            if win := self._first_win(ready, time if ending else END + 1, rope, rope_time):
                time, ending, end = win

        if taken := {pickup for pickup, at in collected.items() if at <= time}:
            moment.pickups = tuple(pickup for pickup in moment.pickups if pickup not in taken)
        moment.rope = rope if rope and rope.point == end else self._rope_to(end)
        moment.player, moment.ending = end, ending

    def _point_at(self, time: int) -> Point:
        return end_of_leg(self._arena, self._moment.rope, self._start, self._target, time)

    def _rope_to(self, end: Point) -> Rope | None:
        rope = self._moment.rope
        return rope and self._arena.dragged(rope, end)

    def _touch(self, disc: Disc) -> int | None:
        return disc_touch(self._start, self._target, disc.centre, disc.radius + self._arena.radius)

    def _collected(self) -> dict[Disc, int]:
        """When each waiting pickup is touched, if it is."""
        waiting = self._moment.pickups
        if len(waiting) <= _FEW_PICKUPS:
            return {pickup: time for pickup in waiting if (time := self._touch(pickup)) is not None}
        near = self._arena.pickups_near(segment_box(self._start, self._target, self._arena.radius))
        return {pickup: time for pickup in near if (time := self._touch(pickup)) is not None and pickup in waiting}

    def _dangers(self) -> Iterator[tuple[int, Ending | None]]:
        moment = self._moment
        if self._arena.is_harmless:
            return
        if touch := self._arena.deadly_touch(self._start, self._target):
            yield touch[0], Ending("wall", self._arena.solids[touch[1]].id)
        swept = left, top, right, bottom = segment_box(self._start, self._target, self._arena.radius)
        hazards: list[tuple[Cause, Iterable[Disc]]] = [
            ("orb", moment.orbs),
            ("chaser", chasers_near(moment.chasers, swept)),
            ("bullet", discs_near(moment.bullets, swept)),
        ]
        for cause, discs in hazards:
            for disc in discs:
                _, (x, y), radius = disc
                is_near = left - radius <= x <= right + radius and top - radius <= y <= bottom + radius
                if is_near and (time := self._touch(disc)) is not None:
                    yield time, Ending(cause, disc.id)

    def _first_cut(self, before: Rope, after: Rope) -> tuple[int, int] | None:
        cutters = self._arena.cutters
        if not cutters:
            return None
        swept = box_around([before.point, after.point, *(a for a, _ in fresh_segments(before, after))])
        nearby = (outline for outline in self._arena.obstacles.near(swept) if outline.key in cutters)
        times = ((catch_time(before, after, outline), outline.key) for outline in nearby)
        return min(((time, key) for time, key in times if time is not None), default=None)

    def _first_win(
        self, ready: int, deadline: int, rope: Rope | None, rope_time: int
    ) -> tuple[int, Ending, Point] | None:
        """The first win from the time `ready` on and before the deadline. `rope` is the rope at `rope_time`."""
        chances = []
        for goal in self._arena.goals:
            if span := disc_span(self._start, self._target, goal.centre, goal.radius + self._arena.radius):
                first, last = max(span[0], ready), min(span[1], deadline - 1)
                times = {first, last, *self._catch_times(rope, rope_time)}
                chances += [(time, goal.id) for time in times if first <= time <= last]
        for time, goal_id in sorted(chances, key=lambda chance: chance[0]):
            if (place := self._place_on_every_solid(time)) is not None:
                return time, Ending(None, goal_id), place
        return None

    def _catch_times(self, rope: Rope | None, rope_time: int) -> Iterator[int]:
        before = self._moment.rope
        for key in self._arena.must_touch:
            if before and rope and (time := catch_time(before, rope, self._arena.obstacles.outlines[key])):
                yield time * rope_time // END

    def _place_on_every_solid(self, time: int) -> Point | None:
        """Where the player is at this time, if the rope then touches every must-touch solid."""
        arena = self._arena
        if not arena.must_touch:
            return self._point_at(time)
        on_lattice = time in (0, END)
        for point in points_near(self._start, subtract(self._target, self._start), time, END)[: 1 if on_lattice else 4]:
            rope = None if arena.obstruction(self._start, point) else self._rope_to(point)
            if rope is None or (arena.rope_limit is not None and rope.length > arena.rope_limit):
                continue
            if all(touches(rope, arena.obstacles.outlines[key]) for key in arena.must_touch):
                return point
        return None
