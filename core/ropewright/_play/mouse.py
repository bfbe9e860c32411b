"""The mouse. Its held button leads a walker. A cursor is picked up and carried, and moves only as far as the hand."""

from ropewright._play.camera import Camera
from ropewright._play.vectors import STILL, clamp, limited, magnitude, minus, plus, times
from ropewright._sim.geometry.lattice import UNITS_PER_PIXEL, XY, to_pixels, to_point
from ropewright._sim.simulation import Simulation

_REACH = 12  # px of the stage from the player's centre, within which it can be picked up
# A pointer rests on the player once it has moved by no more than this many px in each of this many ticks.
_RESTING_TRAVEL, _RESTING_TICKS = 3, 4
_SLIP = 0.25  # the share of each step by which a player that is not under the pointer is drawn towards it


class Mouse:
    """Positions are on the stage, and may lie beyond it while the button is down."""

    def __init__(self, simulation: Simulation, camera: Camera) -> None:
        self._simulation, self._camera = simulation, camera
        self.let_go()

    def let_go(self) -> None:
        """Forget the pointer. A cursor stays where it is, until it is picked up again."""
        self.is_carrying, self._is_leading = False, False
        self.is_detached = False  # the pointer's place means nothing, since it is locked or the player has jumped
        self._position: XY | None = None
        self._travel, self._rested = STILL, 0

    @property
    def wants_lock(self) -> bool:
        """Whether the pointer could run out of room, and so should be hidden and report only to `move_by`."""
        return self.is_carrying and (self.is_detached or not self._camera.shows_all)

    @property
    def target(self) -> XY | None:
        """The place in the level to which the held button leads a walker."""
        return self._camera.to_level(self._position) if self._position and self._is_leading else None

    def press(self, position: XY) -> None:
        self.move_to(position, True)
        self._is_leading = self._simulation.world.pace is not None
        if not self.is_carrying:
            self.is_carrying, self._travel = self._is_on_cursor(), STILL

    def move_to(self, position: XY, is_button_down: bool) -> None:
        self._travel = plus(self._travel, minus(position, self._position or position))
        self._position, self._is_leading = position, self._is_leading and is_button_down
        if self.is_carrying and not self._is_within_bounds(position):
            self.let_go()

    def move_by(self, travel: XY) -> None:
        """Note a movement of a locked pointer."""
        self._travel, self.is_detached = plus(self._travel, travel), self.is_carrying

    def take_step(self) -> XY | None:
        """Return how far a carried cursor should move in this tick, or None if none is carried."""
        travel, self._travel = self._travel, STILL
        if not (self.is_carrying and self._position):
            self._rested = self._rested + 1 if magnitude(travel) <= _RESTING_TRAVEL and self._is_on_cursor() else 0
            self.is_carrying = self._rested >= _RESTING_TICKS
            return STILL if self.is_carrying else None
        camera, state = self._camera, self._simulation.state
        hand = times(travel, 1 / camera.zoom)
        if self.is_detached:
            return hand
        start = minus(self._position, travel)
        gap = minus(camera.to_level(start), to_pixels(state.player))
        return _step_across(gap, plus(hand, camera.slide(start, travel)))

    def _is_on_cursor(self) -> bool:
        world, state, camera = self._simulation.world, self._simulation.state, self._camera
        if self._position is None or world.pace is not None or state.ending:
            return False
        distance = magnitude(minus(camera.to_level(self._position), to_pixels(state.player)))
        return distance <= max(world.radius / UNITS_PER_PIXEL, _REACH / camera.zoom)

    def _is_within_bounds(self, position: XY) -> bool:
        """The stage may be larger than the level, or show only a part of it. The pointer has to be within both."""
        (left, top, right, bottom), (width, height) = self._simulation.world.area, self._camera.size
        x, y = to_point(self._camera.to_level(position))
        is_in_level = self.is_detached or (left <= x <= right and top <= y <= bottom)
        return is_in_level and 0 <= position[0] <= width and 0 <= position[1] <= height


def _step_across(gap: XY, hand: XY) -> XY:
    """Return the step of a player whom a wall has left this far behind the pointer. It is no longer than the hand's.

    The player copies the hand, except that it waits for a pointer that is coming back to it.
    """
    distance = magnitude(gap)
    if not distance:
        return hand
    closing = clamp(-(hand[0] * gap[0] + hand[1] * gap[1]) / distance, 0, distance)
    step = plus(hand, times(gap, closing / distance))
    slip = min(distance - closing, _SLIP * magnitude(step))
    return limited(plus(step, times(gap, slip / distance)), magnitude(hand))
