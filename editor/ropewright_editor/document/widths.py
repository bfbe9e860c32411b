"""Changing the widths of a wall or a corridor."""

from collections.abc import Collection, Sequence
from itertools import accumulate, pairwise
from math import dist

import numpy as np

from ropewright import Corridor, LevelError, LevelObject, Wall
from ropewright._api.geometry import UNITS_PER_PIXEL, to_point
from ropewright._api.objects import centre_line, widths_of
from ropewright_editor.document.transforms import reshaped

Line = Wall | Corridor
WIDTH_FIELDS = {Wall.type: "thickness", Corridor.type: "width"}
_LEAST = 0.1  # px


def width_of(line: Line) -> float:
    """Return the line's width where it is widest."""
    return max(widths_of(line))


def distances_along(line: Line) -> list[float]:
    """Return how far along the centre line each point lies, in px."""
    stops, place, distances = centre_line(line), 0, []
    reached = [0.0, *accumulate(dist(a, b) / UNITS_PER_PIXEL for a, b in pairwise(stops))]
    for point in line.points:
        distances.append(reached[place := stops.index(to_point(point), place)])
    return distances


def with_widths(line: Line, widths: Sequence[float]) -> Line:
    """Return the line with a width for each point. If they are all equal, it has one plain width again."""
    rounded = [max(_LEAST, round(width, 2)) for width in widths]
    result = reshaped(
        line, **{WIDTH_FIELDS[line.type]: rounded[0], "widths": ()} if len(set(rounded)) == 1 else {"widths": rounded}
    )
    assert isinstance(result, Line)
    return result


def scaled_to(line: Line, width: float, places: Collection[int] = ()) -> Line:
    """Scale the widths at these points, or at all, so that the greatest of them is this one."""
    widths = list(widths_of(line))
    factor = width / max(widths[place] for place in places or range(len(widths)))
    return with_widths(
        line, [old * factor if not places or place in places else old for place, old in enumerate(widths)]
    )


def tapered(line: Line, place: int, width: float, span: tuple[int, int]) -> Line:
    """Return the line with this width at one point, and with a change that fades out towards both ends of the span.

    An even taper stays even, and a waist on the way stays a waist.
    """
    widths, distances = list(widths_of(line)), distances_along(line)
    keys = sorted({*span, place})
    old, new = (
        np.interp(
            distances, [distances[key] for key in keys], [at if key == place else widths[key] for key in keys]
        ).tolist()
        for at in (widths[place], width)
    )
    for between in range(span[0] + 1, span[1]):
        widths[between] = round(widths[between] * new[between] / old[between], 1)
    widths[place] = width
    return with_widths(line, widths)


def with_typed_widths(line: Line, typed: Sequence[float]) -> LevelObject:
    """Return the line with these widths. Fewer than it has points are spread evenly along it, and none clears them."""
    if len(typed) > len(line.points):
        raise LevelError(f"there are {len(typed):,} widths, but only {len(line.points):,} points")
    if not typed:
        return reshaped(line, widths=())
    if len(typed) < len(line.points):
        distances = distances_along(line)
        typed = np.interp(distances, np.linspace(0, distances[-1], len(typed)), typed).tolist()
    return with_widths(line, typed)
