"""Spins, which are drives that turn something about a pivot. A spin's progress is its angle."""

from math import isqrt
from typing import NamedTuple

from ropewright._sim.drive import Control, Drive
from ropewright._sim.geometry.angles import TURN, rotation
from ropewright._sim.geometry.lattice import Point
from ropewright._sim.geometry.sweep import END
from ropewright._sim.state import Span

SAG = 5  # units by which a chord may cut inside the arc that it stands for
_MOST_ROTATIONS = 64  # that a spin remembers
_RADIAN = TURN * 113 // 710  # a little less than one


class SpinData(NamedTuple):
    pivot: Point  # at the drawn place
    reach: int  # from the pivot to the furthest point that turns
    pace: int  # of the angle
    control: Control | None = None


class Spin(Drive):
    def __init__(self, data: SpinData) -> None:
        super().__init__(data.pace, 0, data.control)
        self.pivot, self.reach = data.pivot, data.reach
        self._chord_angle = min(TURN // 32, isqrt(8 * SAG * _RADIAN * _RADIAN // max(1, self.reach)))
        self._rotations: dict[int, Point] = {}  # by angle

    def rotation(self, angle: int) -> Point:
        """Return the rotation by an angle. Recent ones are kept, since steps of the same few sizes recur."""
        if angle not in self._rotations:
            if len(self._rotations) >= _MOST_ROTATIONS:
                self._rotations.clear()
            self._rotations[angle] = rotation(angle)
        return self._rotations[angle]

    def travel(self, angle: int) -> int:
        """Return how far the furthest point goes in turning by this angle, rounded up."""
        return -(-abs(angle) * self.reach // _RADIAN)

    def corner_times(self, span: Span) -> list[int]:
        """Return the times within a tick at which one of the chords that stand for the arcs gives way to the next."""
        count = -(-abs(span[1]) // self._chord_angle)
        return [END * index // count for index in range(1, count)]
