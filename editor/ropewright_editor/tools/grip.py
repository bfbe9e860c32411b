"""The type of a handle, with the input and the result of a drag of one."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from math import atan2, degrees
from typing import Literal, NamedTuple

from ropewright import LevelObject
from ropewright._api.geometry import XY, Point, add, squared_distance, to_pixels, to_point
from ropewright_editor.tools.pointer import Pointer

LEAST_SIDE = 18  # screen px; anything smaller needs its whole body for dragging
_GRIP_REACH = 7  # screen px


class HandleDrag(NamedTuple):
    """A drag of a handle: where it is now, and functions that snap that as a point or as a length."""

    pointer: Pointer
    snapped: Callable[[], Point]
    length_from: Callable[[Point], int]
    press: Pointer  # It is the same object throughout one drag.

    def bearing(self, centre: XY, standoff: XY) -> float:
        """Return the angle from the centre to a handle with this standoff, in degrees clockwise from the right."""
        (x, y), zoom = to_pixels(self.pointer.at), self.pointer.zoom
        return degrees(atan2(y + standoff[1] / zoom - centre[1], x + standoff[0] / zoom - centre[0]))

    def stepped(self, angle: float, fine: int = 1) -> int:
        """Return the angle rounded to `fine` degrees, or to 15° while Shift is held."""
        pitch = 15 if self.pointer.shift else fine
        return round(angle / pitch) * pitch


class Reshaped(NamedTuple):
    """The objects as a drag leaves them, and the note to show beside the pointer."""

    things: Iterable[LevelObject]
    note: str


class Node(NamedTuple):
    """A point of a shape or of a path."""

    owner: str
    field: Literal["points", "path"]
    place: int


@dataclass(frozen=True)
class Handle:
    """A spot on the canvas that can be dragged to change the selection."""

    at: Point
    shape: Literal["square", "round", "turn", "diamond", "pivot", "port", "width"]
    verb: str  # names the undo step
    hint: str
    apply: Callable[[HandleDrag], Reshaped]
    standoff: XY = (0, 0)  # screen px from `at` to where it is drawn
    node: Node | None = None
    arc: tuple[Point, float] | None = None  # the centre and the degrees of an arc that ends at it
    spoke: Point | None = None  # the point of a line whose width it sets
    is_chosen: bool = False  # its point is among those that move together
    is_shy: bool = False  # it can be clicked, but a drag goes through it to the object

    def drawn_at(self, zoom: float) -> Point:
        return add(self.at, to_point((self.standoff[0] / zoom, self.standoff[1] / zoom)))


def signed_angle(degrees: float) -> float:
    """Return the same angle, from -180° up to 180°."""
    return (degrees + 180) % 360 - 180


def handle_at(handles: Iterable[Handle], pointer: Pointer) -> Handle | None:
    def gap(handle: Handle) -> int:
        return squared_distance(handle.drawn_at(pointer.zoom), pointer.at)

    nearest = min(handles, key=gap, default=None)
    return nearest if nearest and gap(nearest) <= pointer.units(_GRIP_REACH) ** 2 else None
