"""The keys, a finger and a stick, each as the direction or the movement that it asks for."""

from ropewright._play.vectors import STILL, limited, magnitude, minus, plus, times
from ropewright._sim.geometry.lattice import XY

_LEFT, _RIGHT, _UP, _DOWN = (-1, 0), (1, 0), (0, -1), (0, 1)
KEY_WAYS = {"Left": _LEFT, "Right": _RIGHT, "Up": _UP, "Down": _DOWN, "A": _LEFT, "D": _RIGHT, "W": _UP, "S": _DOWN}
STICK_RADIUS = 36  # px of the stage; a longer drag takes the base of a finger's stick along, so turning back is quick
_FINGER_DEAD_ZONE = 4  # px of the stage
_STICK_DEAD_ZONE, _FULL_PUSH = 0.25, 0.9


def stick_tilt(axes: XY) -> XY | None:
    """Return a stick's tilt, which rises from 0 at the edge of its dead zone. Within that zone there is none."""
    push = magnitude(axes)
    strength = (push - _STICK_DEAD_ZONE) / (_FULL_PUSH - _STICK_DEAD_ZONE)
    return times(axes, strength / push) if strength > 0 else None


class Keys:
    """The keys and buttons that are down, by any name that tells them apart."""

    def __init__(self) -> None:
        self._held: dict[str, XY] = {}
        self._tapped: list[XY] = []  # a press shorter than a tick still counts once
        self._is_stale = True
        self.rewinders: set[str] = set()  # those that hold a rewind

    def press(self, name: str, way: XY, is_repeat: bool) -> None:
        self._held[name] = way
        if not is_repeat:
            self._tapped.append(way)
            self._is_stale = False

    def release(self, name: str) -> None:
        self._held.pop(name, None)
        self.rewinders.discard(name)

    def release_all(self) -> None:
        self._held, self._tapped, self.rewinders = {}, [], set()

    @property
    def is_rewind_held(self) -> bool:
        return bool(self.rewinders)

    def let_go(self) -> None:
        """Ignore the keys that are already down, until the next press."""
        self._tapped, self._is_stale = [], True

    def take_direction(self) -> XY | None:
        ways = dict.fromkeys([*self._held.values(), *self._tapped])
        self._tapped = []
        total = STILL
        for way in ways:
            total = plus(total, way)
        return total if ways and not self._is_stale else None


class Finger:
    """A finger on the stage. Only its movement counts, never its place, so it need not cover the player."""

    def __init__(self, number: int, position: XY) -> None:
        self.number, self.position, self.base = number, position, position
        self.is_lifted = False  # it is kept for one more tick, so that the end of its drag counts
        self._travel = STILL

    @property
    def tilt(self) -> XY | None:
        """The finger as a stick, which is at most 1 long."""
        push = minus(self.position, self.base)
        return limited(times(push, 1.25 / STICK_RADIUS), 1) if magnitude(push) > _FINGER_DEAD_ZONE else None

    def move_to(self, position: XY) -> None:
        self._travel, self.position = plus(self._travel, minus(position, self.position)), position
        self.base = plus(position, limited(minus(self.base, position), STICK_RADIUS))

    def take_travel(self) -> XY:
        """Return how far the finger has moved since the last call, as on a trackpad."""
        travel, self._travel = self._travel, STILL
        return travel
