"""Turns whichever device is in use into the input for a tick, and keeps the camera on the player."""

from typing import NamedTuple

from ropewright._play.camera import Camera
from ropewright._play.devices import Finger, Keys
from ropewright._play.mouse import Mouse
from ropewright._play.vectors import magnitude, minus, plus, times
from ropewright._sim.footing import drift_at
from ropewright._sim.geometry.lattice import ORIGIN, UNITS_PER_PIXEL, XY, to_pixels, to_point
from ropewright._sim.simulation import Simulation
from ropewright._sim.track import FINE, TICKS_PER_SECOND

_CURSOR_STRIDE = 200 / TICKS_PER_SECOND  # px a tick, at which a stick that is nearly fully pushed moves a cursor


class TickInput(NamedTuple):
    """A point to head for, a direction, or neither. Both have a run file's precision, so that it replays exactly."""

    to: XY | None
    move: XY | None


_NO_MOVE = TickInput(None, None)


class Steering:
    def __init__(self, simulation: Simulation, keys: Keys) -> None:
        self._simulation, self.keys, self.camera = simulation, keys, Camera()
        self.mouse = Mouse(simulation, self.camera)
        self.let_go()

    def let_go(self) -> None:
        """Stop time until the player steers afresh. Whatever is held now steers no more."""
        self.keys.let_go()
        self.mouse.let_go()
        self.finger: Finger | None = None
        self.is_waiting, self._was_carrying = True, False

    def resize(self, size: XY, ratio: float) -> None:
        """Fit the level to a stage. That moves the level under the mouse, and the stage under the finger."""
        self.camera.resize(self._simulation.world.area, size, ratio)
        self.centre_view()
        self.mouse.let_go()
        self.finger = None

    def centre_view(self) -> None:
        self.camera.centre_on(to_pixels(self._simulation.state.player))

    def move_view(self) -> None:
        """Give the camera its tick. It does not ease under a carrying pointer, which would slide off the player."""
        mouse, state = self.mouse, self._simulation.state
        if state.ending:
            mouse.let_go()
        self.camera.follow(to_pixels(state.player), mouse.is_detached or not mouse.is_carrying)

    def touch(self, number: int, position: XY, is_down: bool) -> None:
        """Note an event of a finger. Its last place is left out, since a fingertip rolls as it leaves the glass."""
        finger = self.finger
        if finger is None or finger.is_lifted:
            self.finger = Finger(number, position) if is_down else finger
        elif number == finger.number and is_down:
            finger.move_to(position)
        elif number == finger.number:
            finger.is_lifted = True

    def take_input(self, tilt: XY | None) -> TickInput | None:
        """Return the input for the next tick, or None if time stands still. `tilt` is a gamepad's, at most 1 long."""
        if self._was_carrying and self.mouse.is_carrying and self._simulation.state.jump != ORIGIN:
            self.mouse.is_detached = True
        direction = self.keys.take_direction()
        given = TickInput(None, direction) if direction else self._lean(tilt) or self._drag()
        if given is None:
            given = self._point()
        elif self._simulation.world.pace is None:
            self.mouse.let_go()
        self.is_waiting = given is None and (self.is_waiting or self._was_carrying)
        self._was_carrying = self.mouse.is_carrying
        return None if self.is_waiting else given or _NO_MOVE

    def _lean(self, tilt: XY | None) -> TickInput | None:
        """A stick that is pushed part of the way walks slowly."""
        if tilt is None:
            return None
        if magnitude(tilt) > 0.99:
            return TickInput(None, _rounded(tilt))
        footing = self._simulation.footing()
        pace = footing.pace if footing else self._simulation.world.pace
        return self._stride(times(tilt, _CURSOR_STRIDE if pace is None else pace / FINE / UNITS_PER_PIXEL))

    def _drag(self) -> TickInput | None:
        finger = self.finger
        if finger is None:
            return None
        self.finger = None if finger.is_lifted else finger
        if self._simulation.world.pace is None:
            return self._stride(times(finger.take_travel(), 1 / self.camera.zoom))
        return self._lean(finger.tilt)

    def _point(self) -> TickInput | None:
        """Return the pointer's input. On a conveyor it aims upstream, so that the player rests under the pointer."""
        step, target = self.mouse.take_step(), self.mouse.target
        if target and (footing := self._simulation.footing()):
            target = minus(target, to_pixels(drift_at(footing.flow, self._simulation.state.tick + 1)))
        return TickInput(_rounded(target), None) if target else step and self._stride(step)

    def _stride(self, step: XY) -> TickInput:
        player = to_pixels(self._simulation.state.player)
        return TickInput(_rounded(plus(player, step)), None) if magnitude(step) else _NO_MOVE


def _rounded(point: XY) -> XY:
    return to_pixels(to_point(point))
