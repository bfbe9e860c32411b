"""The player's contacts along a walk. Contacts count in their order, and a loss wins a tie."""

from collections.abc import Sequence

from ropewright._sim.data import Disc
from ropewright._sim.geometry.lattice import Point, box_around, segment_box
from ropewright._sim.geometry.sweep import END, disc_touch
from ropewright._sim.rope.contacts import catch_time, fresh_segments
from ropewright._sim.rope.rope import Rope
from ropewright._sim.state import Ending, GameState
from ropewright._sim.steering import end_of_leg
from ropewright._sim.world import World


def follow(world: World, state: GameState, walk: Sequence[Point]) -> None:
    """Take the player along a planned walk, until it ends or the game does."""
    for target in walk:
        if state.ending is None:
            Leg(world, state, target).take()


def move_markers(world: World, state: GameState, is_arrival: bool) -> None:
    """Make the markers' move of this tick. It is a leg of no length, on which they may pass over the player."""
    leg = Leg(world, state, state.player, is_arrival)
    leg.is_passing = True
    leg.take()
    state.marker_time = leg.time if leg.ending and not leg.ending.exit else END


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

    def take(self) -> None:
        world, state = self._world, self._state
        if not world.is_harmless:
            self._meet_hazards()
        rope, self.swept_time = self.rope_to(self.end), self.time
        self.swept_rope = rope
        if state.rope and rope and world.cutters:
            self._meet_cutters(state.rope, rope)
        for system in world.active:
            system.cut_short(world, state, self)
        for system in world.active:
            system.visit(state, self)
        state.rope = rope if rope and rope.point == self.end else self.rope_to(self.end)
        state.player, state.ending = self.end, self.ending

    def stop(self, time: int, ending: Ending, end: Point) -> None:
        self.time, self.ending, self.end = time, ending, end

    def jump(self, time: int, by: str, place: Point) -> None:
        """End the tick's walk at this time, and put the player at this place with the rope tied anew there.

        A system calls this from `cut_short`, for a place at which `World.has_room` holds. It does nothing on an
        arrival, or if something else ends the leg first or at the same time.
        """
        if not self._is_arrival and (time < self.time or self.ending is None):
            self.stop(time, Ending(None, by, place), self.point_at(time))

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
