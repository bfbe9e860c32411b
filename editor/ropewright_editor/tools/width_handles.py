"""The handles for the width of a wall or a corridor: one for the whole line, and one at each point."""

from collections.abc import Iterator, Sequence
from functools import partial
from math import atan2, degrees

from ropewright import Corridor, Wall
from ropewright._api.fields import format_number
from ropewright._api.geometry import UNITS_PER_PIXEL, XY, Point, to_pixels, to_point
from ropewright._api.objects import centre_line, widths_of
from ropewright._api.scene import polar
from ropewright_editor.document.widths import WIDTH_FIELDS, distances_along, scaled_to, tapered, width_of
from ropewright_editor.tools.grip import LEAST_SIDE, Handle, HandleDrag, Reshaped
from ropewright_editor.tools.nodes import MOST_HANDLES

_LEAST_GAP = 30  # screen px along the line from one handle to the next
_END_HINT = "Drag to narrow or widen the line towards this end. Shift changes the end alone."


def _leftwards(before: Point, after: Point) -> XY:
    return polar(1, degrees(atan2(after[1] - before[1], after[0] - before[0])) - 90)


def _pulled_width(centre: XY, out: XY, pull: HandleDrag) -> int:
    """Return the width at which the rim lies under the pointer, in steps of 2 px, or of 1 px with Ctrl."""
    (x, y), pitch = to_pixels(pull.pointer.at), 1 if pull.pointer.ctrl else 2
    return max(1, round(2 * abs((x - centre[0]) * out[0] + (y - centre[1]) * out[1]) / pitch)) * pitch


def _on_rim(centre: XY, out: XY, width: float, zoom: float) -> tuple[Point, XY]:
    """Return a handle's place, and the standoff that keeps it clear of a thin line."""
    gap = max(0.0, LEAST_SIDE - width / 2 * zoom)
    return to_point((centre[0] + width / 2 * out[0], centre[1] + width / 2 * out[1])), (gap * out[0], gap * out[1])


def _whole_handle(line: Wall | Corridor, stops: Sequence[Point], places: Sequence[int], zoom: float) -> Handle:
    """Return the handle that scales every width. It is on the right, half way between the two middle points."""
    middle = (len(places) - 1) // 2, len(places) // 2
    leg, local = sum(places[each] for each in middle) // 2, sum(widths_of(line)[each] for each in middle) / 2
    before, after = stops[leg], stops[min(leg + 1, len(stops) - 1)]
    centre = (before[0] + after[0]) / 2 / UNITS_PER_PIXEL, (before[1] + after[1]) / 2 / UNITS_PER_PIXEL
    out = _leftwards(after, before) if after != before else (0, 1)

    def widen(pull: HandleDrag) -> Reshaped:
        width = _pulled_width(centre, out, pull)
        return Reshaped([scaled_to(line, width * (width_of(line) / local))], f"{WIDTH_FIELDS[line.type]} {width}")

    at, standoff = _on_rim(centre, out, local, zoom)
    return Handle(at, "square", "Change width", "Drag to set the whole line's width, or press [ or ].", widen, standoff)


def _spaced(distances: Sequence[float], gap: float) -> list[int]:
    """Return the points that get handles: both ends, and those that are clear of them and of each other."""
    shown = [0]
    for place, distance in enumerate(distances):
        if distances[shown[-1]] + gap <= distance <= distances[-1] - gap:
            shown.append(place)
    return [*shown, len(distances) - 1]


def width_handles(line: Wall | Corridor, zoom: float) -> Iterator[Handle]:
    """Yield the line's handles. A point that is too crowded to have one follows those on both sides of it."""
    stops, places, last = centre_line(line), list[int](), len(line.points) - 1
    for point in line.points:
        places.append(stops.index(to_point(point), places[-1] if places else 0))
    yield _whole_handle(line, stops, places, zoom)
    distances, is_open = distances_along(line), not getattr(line, "closed", False)
    if distances[-1] * zoom < _LEAST_GAP:
        return
    shown = _spaced(distances, max(_LEAST_GAP / zoom, distances[-1] / MOST_HANDLES))

    def widen(place: int, span: tuple[int, int], out: XY, pull: HandleDrag) -> Reshaped:
        width, is_taper = (
            _pulled_width(line.points[place], out, pull),
            is_open and place in (0, last) and not pull.pointer.shift,
        )
        result = tapered(line, place, width, (0, last) if is_taper else span)
        ends = " to ".join(format_number(widths_of(result)[end]) for end in (0, -1))
        return Reshaped([result], ends if is_taper else f"width {width}")

    for before, place, after in zip([0, *shown], shown, [*shown[1:], last], strict=False):
        stop = places[place]
        out = _leftwards(stops[max(0, stop - 1)], stops[min(stop + 1, len(stops) - 1)])
        at, standoff = _on_rim(line.points[place], out, widths_of(line)[place], zoom)
        hint = _END_HINT if is_open and place in (0, last) else "Drag to set the width at this point."
        apply = partial(widen, place, (before, after), out)
        yield Handle(at, "width", "Change width", hint, apply, standoff, spoke=to_point(line.points[place]))
