"""The width and the smoothness of walls and corridors."""

from collections.abc import Sequence

from ropewright import Corridor, LevelError, LevelObject, Polygon, Wall
from ropewright._api.objects import motion_of, widths_of
from ropewright._api.progress import reported
from ropewright_editor.document.points import PointSet
from ropewright_editor.document.transforms import altered, reshaped
from ropewright_editor.document.widths import scaled_to, width_of

_WIDTHS = (1, 2, 4, 6, 8, 12, 16, 20, 24, 30, 40, 50, 60, 80, 100, 120, 160, 200, 240, 300, 400, 600, 800, 1000)  # px


def next_width(width: float, way: int) -> float:
    """Return the next round width up (way 1) or down (-1)."""
    return next((each for each in _WIDTHS[::way] if (each - width) * way > 0), width)


def widened(things: Sequence[LevelObject], way: int) -> list[LevelObject]:
    if not (lines := [thing for thing in things if isinstance(thing, Wall | Corridor)]):
        raise LevelError("select a wall or a corridor")
    return [scaled_to(line, next_width(width_of(line), way)) for line in reported(lines)]


def widened_at(points: PointSet, way: int) -> LevelObject:
    """Return a wall or a corridor with the next round width at the chosen points."""
    line = points.thing
    assert isinstance(line, Wall | Corridor)
    return scaled_to(line, next_width(max(widths_of(line)[place] for place in points.places), way), points.places)


def with_smooth_toggled(things: Sequence[LevelObject]) -> list[LevelObject]:
    """Make the objects' lines smooth, or straight if all are smooth. If none has a line, do so to their paths."""
    if shapes := [thing for thing in things if isinstance(thing, Polygon | Wall | Corridor)]:
        smooth = not all(shape.smooth for shape in shapes)
        return [reshaped(shape, smooth=smooth) for shape in reported(shapes)]
    if not (movers := [(thing, motion) for thing in things if (motion := motion_of(thing))]):
        raise LevelError("select a wall, a corridor, a polygon or something with a path")
    smooth = not all(motion.smooth for _, motion in movers)
    return [altered(thing, motion=altered(motion, smooth=smooth)) for thing, motion in reported(movers)]
