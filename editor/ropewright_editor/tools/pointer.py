"""A pointer event, as tools see it."""

from typing import NamedTuple

from ropewright._api.geometry import UNITS_PER_PIXEL, Point, squared_distance

_DRAG_FROM = 4  # screen px


class Pointer(NamedTuple):
    at: Point  # lattice units
    zoom: float = 1.0
    shift: bool = False
    ctrl: bool = False
    alt: bool = False

    def units(self, screen_pixels: float) -> int:
        return round(screen_pixels * UNITS_PER_PIXEL / self.zoom)

    def is_near(self, point: Point, screen_pixels: float) -> bool:
        return squared_distance(self.at, point) <= self.units(screen_pixels) ** 2

    def has_left(self, press: "Pointer") -> bool:
        """Return whether the pointer has gone far enough from the press to make a drag of a click."""
        return not self.is_near(press.at, _DRAG_FROM)
