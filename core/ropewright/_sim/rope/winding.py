"""The rope's turn round a solid. Angles are kept as directions, so that their sums are exact."""

from math import gcd
from typing import NamedTuple

from ropewright._sim.data import WrapData
from ropewright._sim.geometry.angles import TURN, rotation
from ropewright._sim.geometry.lattice import Point, boxes_meet, cross, dot, sign, subtract
from ropewright._sim.geometry.obstacles import Obstacles
from ropewright._sim.geometry.outline import Outline, wedges_at
from ropewright._sim.geometry.wedges import inside_bend
from ropewright._sim.rope.rope import Rope


class Winding(NamedTuple):
    """An angle of any size, clockwise on the screen: some whole turns, and then less than one more."""

    turns: int  # rounded down, so it is -1 for a slight anticlockwise angle
    direction: Point  # where the rest of the angle takes (1, 0)


UNWOUND = Winding(0, (1, 0))


def winding_of(angle: int) -> Winding:
    """Return an angle as a winding. It is exact at each multiple of 45°, and no rope can equal any other angle."""
    return Winding(angle // TURN, rotation(angle % TURN))


def is_past_half(direction: Point) -> bool:
    """Return whether the direction is half a turn or more clockwise from (1, 0)."""
    return (direction[1], direction[0]) < (0, 0)


def _compare_directions(u: Point, v: Point) -> int:
    """Return the sign of u's angle minus v's, each measured clockwise from (1, 0) and less than a turn."""
    u_is_late, v_is_late = is_past_half(u), is_past_half(v)
    if u_is_late == v_is_late:
        return sign(cross(v, u))
    return 1 if u_is_late else -1


def compare_windings(first: Winding, second: Winding) -> int:
    """Return the sign of the first angle minus the second."""
    return sign(first.turns - second.turns) or _compare_directions(first.direction, second.direction)


def turned_as(direction: Point, before: Point, after: Point) -> Point:
    """Return the direction, turned by the angle that takes `before` to `after`. Its length means nothing."""
    cosine, sine = dot(before, after), cross(before, after)
    x, y = direction[0] * cosine - direction[1] * sine, direction[0] * sine + direction[1] * cosine
    divisor = gcd(x, y)
    return x // divisor, y // divisor


def _with_bend(winding: Winding, before: Point, after: Point) -> Winding:
    """Return the winding plus the angle from one direction to another, which is less than half a turn."""
    direction, way = turned_as(winding.direction, before, after), sign(cross(before, after))
    has_lapped = _compare_directions(direction, winding.direction) == -way
    return Winding(winding.turns + way if has_lapped else winding.turns, direction)


def holds_bend(outlines: list[Outline], rope: Rope) -> bool:
    """Return whether one of the outlines lies inside the rope's last bend. A taut rope never doubles straight back."""
    bend = rope.pivot
    if bend.before is None:
        return False
    for wedge in wedges_at(outlines, bend.point):
        if inside_bend(wedge, subtract(bend.before.point, bend.point), subtract(rope.point, bend.point)):
            return True
    return False


class WrapGauge:
    """A solid's wrap, and the means to measure a rope against it.

    It remembers the last rope that it measured. While the solid stands still, the next costs only as much as differs.
    """

    def __init__(self, wrap: WrapData, keys: list[int], obstacles: Obstacles) -> None:
        """Make the gauge of a solid whose pieces have these keys."""
        self.wrap, self._keys, self._obstacles = wrap, keys, obstacles
        self.clockwise, self.anticlockwise = winding_of(wrap.angle), winding_of(-wrap.angle)
        self._outlines: list[Outline] = []
        self._rope: Rope | None = None
        self._winding = UNWOUND

    def outlines(self) -> list[Outline]:
        """Return the solid's pieces where they stand now. An open door has none."""
        return [self._obstacles.outlines[key] for key in self._keys if key not in self._obstacles.absent]

    def measure(self, rope: Rope | None) -> Winding:
        """Return the signed sum of the rope's turns at the solid."""
        outlines = self.outlines()
        if len(outlines) != len(self._outlines) or any(
            now is not then for now, then in zip(outlines, self._outlines, strict=False)
        ):
            self._outlines, self._rope, self._winding = outlines, None, UNWOUND
        winding, old, new = self._winding, self._rope, rope
        while new is not old:
            if old and (new is None or old.count > new.count):
                if holds_bend(outlines, old):
                    winding = _with_bend(winding, heading_of(old), heading_of(old.pivot))
                old = old.before
            elif new and (old or any(boxes_meet(new.box, outline.box) for outline in outlines)):
                if holds_bend(outlines, new):
                    winding = _with_bend(winding, heading_of(new.pivot), heading_of(new))
                new = new.before
            else:
                break
        self._rope, self._winding = rope, winding
        return winding

    def is_reached(self, rope: Rope | None) -> bool:
        """Return whether the rope turns round the solid at all, and as far and in the way that the wrap asks."""
        winding = self.measure(rope)
        way = compare_windings(winding, UNWOUND)
        if way == 0 or way == -self.wrap.way:
            return False
        return way * compare_windings(winding, self.clockwise if way > 0 else self.anticlockwise) >= 0


def heading_of(rope: Rope) -> Point:
    """Return the direction of the rope's last stretch."""
    return subtract(rope.point, rope.pivot.point)
