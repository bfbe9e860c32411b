"""A wrap's dial: a curved arrow that shows how far the rope must turn round a solid, and how far it has."""

from math import atan2, degrees
from typing import Any

from ropewright._scene.primitives import EAST, Figure, GlyphPart, Lines, Paint, circle
from ropewright._scene.stage import Dial
from ropewright._sim.geometry.angles import TURN, rotation
from ropewright._sim.geometry.lattice import UNITS_PER_PIXEL, Point, add, subtract, with_length
from ropewright._sim.rope.winding import UNWOUND, Winding, compare_windings, is_past_half

MOST_COILS = 3  # A wrap of more turns is shown one turn at a time.
COIL_GAP = 6 * UNITS_PER_PIXEL
_STEP = 3  # degrees from one point of an arc to the next
_BEARINGS = [rotation((step * _STEP - 90) * TURN // 360) for step in range(360 // _STEP)]  # clockwise from the top
_ANY_TURN = 120  # degrees of the arrow of a wrap that asks only for a way
_HEAD = "M-0.55 0.8L0.9 0L-0.55 -0.8Z"
_CROSS = "M-0.7 -0.7L0.7 0.7M-0.7 0.7L0.7 -0.7"


def whole_degrees(winding: Winding) -> int:
    """Return a winding to the nearest degree, but as 0 only if there is no turn at all."""
    x, y = with_length(winding.direction, 1_000_000)
    rest = round(degrees(atan2(y, x)))
    is_late = is_past_half(winding.direction)
    return 360 * winding.turns + (360 - abs(rest) if is_late else rest) or compare_windings(winding, UNWOUND)


def _arc(centre: Point, radius: int, first: int, sweep: int, way: int) -> list[Point]:
    """Return an arc that begins `first` degrees from the top. One of a whole turn or more is a spiral."""
    gap, points = COIL_GAP if sweep >= 360 else 0, []
    for step in range(max(1, sweep // _STEP) + 1):
        bearing = _BEARINGS[way * (first // _STEP + step) % len(_BEARINGS)]
        points.append(add(centre, with_length(bearing, radius + gap * step * _STEP // 360)))
    return points


def _end_mark(path: str, line: list[Point], fill: str, stroke: str) -> Figure:
    glyph = (GlyphPart(path, fill, stroke, 0.3, "turning"),)
    return Figure(glyph, line[-1], 550, subtract(line[-1], line[-2]), 1.0, 4.0, 9.0)


def draw_dial(dial: Dial, centre: Point, wound: int, is_reached: bool) -> list[Any]:
    """Return a thin arrow for what is asked, which thickens as the rope is wound by these degrees.

    A rope that is wound the wrong way gives a broken arc, which runs back from the arrow's tail and ends in a cross.
    """
    way, colour, floor = dial.way or (-1 if wound < 0 else 1), dial.colour, dial.floor
    asked, first = dial.degrees or _ANY_TURN, 0 if dial.degrees else -_ANY_TURN // 2
    done = asked if is_reached else min(way * wound, asked - 1)
    turns = len(dial.counts) - 1 if is_reached else max(0, done) // 360
    if asked > 360 * MOST_COILS:
        hidden = 360 * (max(0, min(done, asked - 1)) // 360)
        asked, done = min(360, asked - hidden), done - hidden
    line = _arc(centre, dial.radius, first, asked, way)
    primitives: list[Any] = [Lines([line], Paint("", floor + "66", 4.0))]
    if asked < 360:
        primitives.append(circle(centre, dial.radius, Paint("", colour + "55", 1.0, (1.5, 3))))
    primitives.append(Lines([line], Paint("", colour, 1.4)))
    if done > 0:
        primitives.append(Lines([line[: max(1, done // _STEP) + 1]], Paint("", colour, 4.0)))
    for shaft in [line] if dial.way else [line, line[::-1]]:
        primitives.append(_end_mark(_HEAD, shaft, colour if is_reached else floor, colour))
    if done < 0:
        back = _arc(centre, dial.radius - COIL_GAP * 2 // 3, -first, min(max(-done, 15), 330), -way)
        primitives += [Lines([back], Paint("", floor, 6.0)), Lines([back], Paint("", dial.danger, 3.0, (3, 3)))]
        primitives += [circle(back[-1], 0, Paint(floor), 6.0), _end_mark(_CROSS, back, "", dial.danger)]
    if dial.counts:
        below = centre[0], centre[1] + dial.radius + COIL_GAP * asked // 360
        size = dial.count_size
        primitives.append(
            Figure(dial.counts[turns], below, round(800 * size), EAST, 1.0, 6 * size, 10 * size, (0.0, 1.5 / size))
        )
    return primitives
