"""The styles of the overlays that no solid affects: zones, limits, links and countdowns."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ropewright._scene.primitives import Discs, Figure, GlyphPart, Lines, Paint, chevron, circle
from ropewright._sim.data import Disc
from ropewright._sim.geometry.angles import TURN, rotated, rotation
from ropewright._sim.geometry.lattice import (
    UNITS_PER_PIXEL,
    Box,
    Point,
    add,
    box_corners,
    boxes_meet,
    scaled,
    segment_box,
    squared_distance,
    step_towards,
    subtract,
)
from ropewright._sim.overlays import Overlay
from ropewright._sim.system import MarkerState

_DIAL_SIZE = 1 << 14
# The points of a countdown's arc run anticlockwise from the top.
_DIAL = [rotated((0, -_DIAL_SIZE), (0, 0), rotation(-TURN * step // 60)) for step in range(61)]
_GAP = 4 * UNITS_PER_PIXEL


class MarkerOverlay(NamedTuple):
    """An overlay, with the state, the radius and the colour of the marker that has it."""

    overlay: Overlay
    marker: MarkerState
    radius: int
    colour: str


def is_in_view(shown: MarkerOverlay, view: Box) -> bool:
    overlay = shown.overlay
    if overlay.radius is None:
        return True
    return boxes_meet(segment_box(overlay.centre, shown.marker.centre, overlay.radius + _GAP), view)


def draw_pivot(pivot: Point, floor: str, ink: str) -> Figure:
    ring = "M1 0C1 1.33 -1 1.33 -1 0C-1 -1.33 1 -1.33 1 0Z"
    dot = "M0.36 0C0.36 0.48 -0.36 0.48 -0.36 0C-0.36 -0.48 0.36 -0.48 0.36 0Z"
    return Figure((GlyphPart(ring, floor, ink, 0.28), GlyphPart(dot, ink)), pivot, 450, (1, 0), 1.0, 2.0, 6.0)


def _draw_link(shown: MarkerOverlay, radius: int) -> list[Any]:
    start, end, colour = (
        shown.marker.centre,
        shown.overlay.centre,
        shown.colour + ("55" if shown.marker.is_dim else "bb"),
    )
    primitives: list[Any] = [circle(end, radius, Paint(shown.colour + "1c", colour, 1.4, (4, 3)), 3.0)]
    if squared_distance(start, end) > (shown.radius + radius + _GAP) ** 2:
        tail, tip = step_towards(start, end, shown.radius), step_towards(end, start, radius + _GAP)
        primitives += [
            Lines([[tail, tip]], Paint("", colour, 1.0, (2, 4))),
            chevron(colour, tip, subtract(end, start), 600, 7.0),
        ]
    return primitives


def draw_countdown(overlay: Overlay, radius: int, colour: str) -> Lines:
    dial = _DIAL[: 2 + round(overlay.share * 59)]
    arc = [add(overlay.centre, scaled(point, radius + _GAP, _DIAL_SIZE)) for point in dial]
    return Lines([arc], Paint("", colour, 3.0))


def _draw_circles(form: str, colour: str, is_alert: bool, discs: list[Disc], view: Box) -> Any:
    """Zones of one colour share one tint, or a crowd of them would hide the floor."""
    rim, corners = colour + ("ee" if is_alert else "88"), box_corners(view)
    if form != "zone":
        return Discs(discs, Paint("", rim, 1.0, (7, 6)) if form == "limit" else Paint("", colour + "55", 1.0, (2, 5)))
    tint = colour + ("22" if is_alert else "12")
    for _, centre, radius in discs:
        if all(squared_distance(centre, corner) < radius * radius for corner in corners):
            return Lines([corners], Paint(tint), True)  # This is far quicker to fill than a huge disc.
    return Discs(discs, Paint(tint, rim))


def draw_overlays(overlays: Sequence[MarkerOverlay], view: Box) -> list[Any]:
    """Return their primitives. A zone or a view that is switched off leaves only a faint circle."""
    primitives = []
    circles: dict[tuple[str, str, bool], list[Disc]] = {}
    for shown in overlays:
        overlay, marker, _, colour = shown
        if not overlay.radius or overlay.form == "rays":
            continue
        if overlay.form == "link":
            primitives += _draw_link(shown, overlay.radius)
        elif overlay.form == "countdown":
            primitives.append(draw_countdown(overlay, overlay.radius, colour))
        else:
            key = "faint" if marker.is_dim else overlay.form, colour, marker.is_alert
            circles.setdefault(key, []).append(Disc("", overlay.centre, overlay.radius))
    return [*[_draw_circles(key[0], key[1], key[2], circles[key], view) for key in sorted(circles)], *primitives]
