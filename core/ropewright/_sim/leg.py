"""The player's contacts along a walk. Contacts count in their order, and a loss wins a tie.

A leg pauses where the rope is plugged in or lengthened, and a new leg goes on from there with the new rope.
"""

from collections.abc import Sequence
from typing import NamedTuple

from ropewright._sim.cutting.cuts import blade_on, cut_on_leg
from ropewright._sim.data import Disc
from ropewright._sim.geometry.lattice import Point, box_around, points_near, segment_box, squared_distance, subtract
from ropewright._sim.geometry.sweep import END, disc_touch, last_legal
from ropewright._sim.rope.contacts import catch_time, fresh_segments, touches
from ropewright._sim.rope.rope import Rope, straight_rope
from ropewright._sim.rope.supply import lengthened, plugged_in
from ropewright._sim.state import Ending, GameState
from ropewright._sim.steering import can_end_at, can_follow, end_of_leg
from ropewright._sim.systems.hands import Handover, handovers
from ropewright._sim.world import World

_STRIKE_TO_COME = Ending("strike", "")  # It stops the markers at a loss that an orb is about to cause.


def follow(world: World, state: GameState, walk: Sequence[Point]) -> None:
    """Take the player along a walk that pays no heed to the rope, until it ends or the game does."""
    for target in walk:
        is_under_way = True
        while is_under_way and state.ending is None:
            leg = Leg(world, state, target)
            leg.must_go_on = True
            is_under_way = leg.take()


def follow_to_pause(world: World, state: GameState, walk: Sequence[Point], has_met_rope: bool = True) -> bool:
    """Take the player along a walk that was planned for the present rope. Return whether it must be planned again.

    The player then stands where the rope changed. A walk that neither the old rope nor the new one hinders goes on.
    """
    for index, target in enumerate(walk):
        while state.ending is None and Leg(world, state, target).take():
            if has_met_rope or not can_follow(world, state.player, state.rope, walk[index:]):
                return state.ending is None
    return False


def arrive(world: World, state: GameState) -> None:
    """Let a player who has just jumped touch what is there."""
    is_under_way = True
    while is_under_way and state.ending is None:
        is_under_way = Leg(world, state, state.player, True).take()


def cut_where_laid(world: World, state: GameState) -> None:
    """End the game if a newly laid rope lies on a cutter. Every other cut is found as things move."""
    rope = state.rope
    state.is_rope_new = world.is_harmless
    if rope and world.cutters:
        for outline in world.obstacles.near(rope.box):
            if outline.key in world.cutters and touches(rope, outline):
                state.ending = state.ending or Ending("cut", world.solids[outline.key].id)
    if rope and world.cutting and (blade := blade_on(world, state, rope)):
        state.ending = state.ending or Ending("cut", blade)


class Plug(NamedTuple):
    """A place at which the rope is plugged in."""

    id: str
    centre: Point
    limit: int | None  # the new one in units, or None to keep the present one


class _Pause(NamedTuple):
    time: int
    place: Point
    plug: Plug | None


def move_markers(world: World, state: GameState, is_arrival: bool) -> None:
    """Make the markers' move of this tick. It is a leg of no length, on which they may pass over the player."""
    leg = Leg(world, state, state.player, is_arrival)
    leg.is_passing = True
    if any(system.places.is_passing_over(state, leg) for system in world.active):
        for system in world.active:
            if (time := system.strike_time(world, state)) is not None and time <= leg.time:
                leg.stop(time, _STRIKE_TO_COME, state.player)
    leg.take()
    state.marker_time = leg.time if leg.ending and not leg.ending.exit else END
    if state.ending == _STRIKE_TO_COME:
        state.ending = None


class Leg:
    """A straight part of a walk. Times run from 0 to END along it."""

    def __init__(self, world: World, state: GameState, target: Point, is_arrival: bool = False) -> None:
        """An arrival is the leg, of no length, on which a player who has just jumped touches what is there."""
        self._world, self._state, self._is_arrival = world, state, is_arrival
        self.start, self.target, self.radius = state.player, target, world.radius
        self.box = segment_box(self.start, target, world.radius)
        self.time, self.end = END, target  # how far the player gets
        self.ending: Ending | None = None
        self.swept_rope: Rope | None = None  # the rope at `swept_time`, up to which no hazard is met
        self.swept_time = END
        self.is_passing = False  # whether the markers move on this leg, and not the player
        self.must_go_on = False  # whether the way from a pause to the target must be free
        self.is_paused = False
        self.plug: Plug | None = None  # where the rope is plugged in as the leg ends
        self.added_rope = 0  # in units; a system adds to it in `visit`, for what the player takes as the leg ends
        self._pause: _Pause | None = None  # the earliest that was asked for
        self._handovers: list[Handover] | None = None

    def take(self) -> bool:
        """Move the player, and return whether the leg has paused."""
        world, state = self._world, self._state
        if not world.is_harmless:
            self._meet_hazards()
        rope, self.swept_time = self.rope_to(self.end), self.time
        self.swept_rope = rope
        if state.rope and rope and world.cutters:
            self._meet_cutters(state.rope, rope)
        if world.cutting and state.rope and rope:
            self._meet_blades(state.rope, rope)
        for system in world.active:
            system.cut_short(world, state, self)
        if self._pause:
            self._settle_pause(self._pause)
            if world.cutting and self.is_paused and self.plug is None:
                self._meet_blades_at_pause()
        for system in world.active:
            system.visit(state, self)
        if self._handovers:
            for handover in self._handovers:
                state.load = handover.load if handover.time <= self.time else state.load
        state.rope = rope if rope and rope.point == self.end else self.rope_to(self.end)
        state.player, state.ending = self.end, self.ending
        if self.plug or self.added_rope:
            self._change_rope()
        return self.is_paused

    def stop(self, time: int, ending: Ending, end: Point) -> None:
        self.time, self.ending, self.end = time, ending, end

    def jump(self, time: int, by: str, place: Point) -> None:
        """End the tick's walk at this time, and put the player at this place with the rope tied anew there.

        A system calls this from `cut_short`, for a place at which `World.has_room` holds. It does nothing on an
        arrival, or if something else ends the leg first or at the same time.
        """
        if not self._is_arrival and (time < self.time or self.ending is None):
            self.stop(time, Ending(None, by, place), self.point_at(time))

    def pause(self, time: int, place: Point, plug: Plug | None = None) -> None:
        """Stop at this time and `resting_place` for a change of the rope, unless something else ends the leg by then.

        A system calls this from `cut_short`, but not while the markers pass, since no walk is then under way.
        """
        earlier = self._pause
        if earlier is None or time < earlier.time or (time == earlier.time and plug is not None):
            self._pause = _Pause(time, place, plug)

    def resting_place(self, time: int, disc: Disc | None = None) -> Point:
        """Return where to pause at this time. If it can, the place leaves the way on free, and touches the disc."""
        world, start, target = self._world, self.start, self.target
        if time == 0:
            return start
        is_fatal = world.obstruction(start, target) is not None

        def is_on_the_way(point: Point) -> bool:
            is_free = is_fatal or world.obstruction(point, target) is None
            return is_free and can_end_at(world, self._state.rope, start, point)

        near = [point for point in points_near(start, subtract(target, start), time, END) if is_on_the_way(point)]
        for point in near:
            if disc is None or squared_distance(point, disc.centre) <= (disc.radius + self.radius) ** 2:
                return point
        if near:
            return near[0]
        return last_legal(start, target, time, is_on_the_way) if self.must_go_on else self.point_at(time)

    def _settle_pause(self, pause: _Pause) -> None:
        if self.ending is None or pause.time < self.time:
            self.time, self.end, self.plug = pause
            self.ending, self.is_paused = None, True
        elif self.ending.exit and pause.time == self.time:  # The player jumps, and takes the new limit along.
            self.plug = pause.plug

    def _change_rope(self) -> None:
        """Plug the rope in, and then lengthen it, so that a pickup which ties with a socket is not wasted."""
        world, state, plug = self._world, self._state, self.plug
        if plug:
            state.supply = plugged_in(state.supply, state.rope, plug.id, plug.limit)
            world.fit_player(state)
        if self.added_rope and world.rope_limit is not None:
            state.supply = lengthened(state.supply, state.rope, self.added_rope)
            world.fit_player(state)
        if plug and self.is_paused:
            state.anchor, state.rope = plug.centre, straight_rope(plug.centre, self.end)
            cut_where_laid(world, state)

    def point_at(self, time: int) -> Point:
        return end_of_leg(self._world, self._state.rope, self.start, self.target, time)

    def rope_to(self, end: Point) -> Rope | None:
        rope = self._state.rope
        return rope and self._world.dragged(rope, end)

    def touch_time(self, disc: Disc) -> int | None:
        """Return when the player would first touch the disc, if nothing stopped them."""
        (x, y), radius, box = disc.centre, disc.radius, self.box
        if box[0] - radius <= x <= box[2] + radius and box[1] - radius <= y <= box[3] + radius:
            return disc_touch(self.start, self.target, disc.centre, radius + self.radius)
        return None

    def handovers(self) -> list[Handover]:
        """Return what would change hands if nothing stopped the player. Ask before storing the result of a visit."""
        if self._handovers is None:
            offers = [offer for system in self._world.active for offer in system.offers(self._state, self)]
            self._handovers = handovers(self._state.load, offers)
        return self._handovers

    def _meet_hazards(self) -> None:
        world, first, ending = self._world, END + 1, None
        if touch := world.deadly_touch(self.start, self.target):
            first, ending = touch[0], Ending("wall", world.solids[touch[1]].id)
        for system in world.active:
            for disc in system.hazards(world, self._state, self.box):
                time = self.touch_time(disc)
                if time is not None and time < first:
                    first, ending = time, Ending(system.cause, disc.id)
        if ending:
            self.stop(first, ending, self.point_at(first))

    def _meet_blades(self, before: Rope, after: Rope) -> None:
        if cut := cut_on_leg(self._world, self._state, before, after):
            time = cut.time * self.swept_time // END
            if time < self.time or self.ending is None:
                self.stop(time, Ending("cut", cut.blade.id), self.point_at(time))

    def _meet_blades_at_pause(self) -> None:
        """End the game if rounding has put the pause just beyond a cut, which the next leg would not see."""
        before, after = self._state.rope, self.rope_to(self.end)
        if before and after and (cut := cut_on_leg(self._world, self._state, before, after)):
            self.ending = Ending("cut", cut.blade.id)

    def _meet_cutters(self, before: Rope, after: Rope) -> None:
        world, cuts = self._world, []
        swept = box_around([before.point, after.point, *[a for a, _ in fresh_segments(before, after)]])
        for outline in world.obstacles.near(swept):
            if outline.key in world.cutters and (share := catch_time(before, after, outline)) is not None:
                cuts.append((share, outline.key))
        if cuts:
            share, key = min(cuts)
            time = share * self.time // END
            self.stop(time, Ending("cut", world.solids[key].id), self.point_at(time))
