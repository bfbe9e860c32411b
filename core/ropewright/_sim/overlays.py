"""The overlays that a kind may declare for its objects. A kind says what is there, and `_scene` decides its style."""

from collections.abc import Sequence
from typing import NamedTuple

from ropewright._sim.geometry.lattice import ORIGIN, Point


class Overlay(NamedTuple):
    """Something that is drawn round a marker to explain its rule. The functions below make each form."""

    form: str
    centre: Point
    radius: int | None  # None reaches across the whole level.
    direction: Point = (0, 0)
    angles: Sequence[int] = ()
    share: float = 0.0


def zone(centre: Point, radius: int) -> Overlay:
    """Return a tinted disc, within which the marker comes for the player."""
    return Overlay("zone", centre, radius)


def limit(centre: Point, radius: int) -> Overlay:
    """Return a dashed circle, within which the marker acts from where it stands."""
    return Overlay("limit", centre, radius)


def field_of_view(centre: Point, radius: int | None) -> Overlay:
    """Return the part of this disc that no solid hides from the marker."""
    return Overlay("view", centre, radius)


def rays(centre: Point, length: int | None, direction: Point, angles: Sequence[int]) -> Overlay:
    """Return a line at each of these angles from the direction, as far as the first solid."""
    return Overlay("rays", centre, length, direction, angles)


def countdown(centre: Point, radius: int, share: float) -> Overlay:
    """Return an arc round this disc, which shows the share of some time that is left."""
    return Overlay("countdown", centre, radius, ORIGIN, (), share)


def link(centre: Point, radius: int) -> Overlay:
    """Return an arrow from the marker to this disc."""
    return Overlay("link", centre, radius)
