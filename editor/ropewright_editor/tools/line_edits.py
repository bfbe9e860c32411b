"""The width and the smoothness of walls and corridors, and the rock that a first corridor needs."""

from collections.abc import Iterable, Sequence
from typing import Any

import shapely

from ropewright import Corridor, LevelError, LevelObject, Polygon, Rect, Wall
from ropewright._api.geometry import to_pixels
from ropewright._api.levels import area_of
from ropewright._api.objects import area_along, body_box, centre_of, is_generated, is_static, motion_of, rings_of
from ropewright._api.progress import reported
from ropewright_editor.document.document import Document
from ropewright_editor.document.editor_layers import in_game_of_type, is_in_game
from ropewright_editor.document.transforms import altered, reshaped
from ropewright_editor.scenery.picking import is_backdrop
from ropewright_editor.scenery.scenery import scenery_of

WIDTH_FIELDS = {Wall.type: "thickness", Corridor.type: "width"}
_WIDTHS = (1, 2, 4, 6, 8, 12, 16, 20, 24, 30, 40, 50, 60, 80, 100, 120, 160, 200, 240, 300, 400, 600, 800, 1000)  # px


def width_of(line: Wall | Corridor) -> float:
    return line.thickness if isinstance(line, Wall) else line.width


def with_width(line: Wall | Corridor, width: float) -> LevelObject:
    return reshaped(line, **{WIDTH_FIELDS[line.type]: width})


def next_width(width: float, way: int) -> float:
    """Return the next round width up (way 1) or down (-1)."""
    return next((each for each in _WIDTHS[::way] if (each - width) * way > 0), width)


def widened(things: Sequence[LevelObject], way: int) -> list[LevelObject]:
    if not (lines := [thing for thing in things if isinstance(thing, Wall | Corridor)]):
        raise LevelError("select a wall or a corridor")
    return [with_width(line, next_width(width_of(line), way)) for line in reported(lines)]


def with_smooth_toggled(things: Sequence[LevelObject]) -> list[LevelObject]:
    """Make the objects' lines smooth, or straight if all are smooth. If none has a line, do so to their paths."""
    if shapes := [thing for thing in things if isinstance(thing, Polygon | Wall | Corridor)]:
        smooth = not all(shape.smooth for shape in shapes)
        return [reshaped(shape, smooth=smooth) for shape in reported(shapes)]
    if not (movers := [(thing, motion) for thing in things if (motion := motion_of(thing))]):
        raise LevelError("select a wall, a corridor, a polygon or something with a path")
    smooth = not all(motion.smooth for _, motion in movers)
    return [altered(thing, motion=altered(motion, smooth=smooth)) for thing, motion in reported(movers)]


def _on_its_side(document: Document, corridor: Corridor, things: Iterable[Any]) -> list[Any]:
    """Return those on the corridor's side, since the game and the editor layers leave each other alone."""
    return [thing for thing in things if is_in_game(document, thing) == is_in_game(document, corridor)]


def cuts_something(document: Document, corridor: Corridor) -> bool:
    """Return whether the corridor would cut a solid if it lay on top. Any instance within its bounds counts as one.

    So is any curved solid, while the level has too many to outline.
    """
    area, is_overfull = area_along(corridor), scenery_of(document).is_overfull
    return any(
        thing.type == "instance"
        or (is_overfull and is_static(thing) and is_generated(thing))
        or (
            is_static(thing)
            and any(len(ring) > 2 and shapely.intersects(area, shapely.Polygon(ring)) for ring in rings_of(thing))
        )
        for thing in _on_its_side(document, corridor, document.index.touching(body_box(corridor)).things)
    )


def rock_for(document: Document, corridor: Corridor) -> Rect | None:
    """Return the solid to lay under a maze's first corridor. A doorway, cut away from the start, needs none."""
    area = area_of(document.settings)
    if not is_maze(document) or _on_its_side(document, corridor, document.of_type(Corridor.type)):
        return None
    if any(
        is_backdrop(document, thing) and is_static(thing)
        for thing in _on_its_side(document, corridor, document.index.touching((*area[:2], *area[:2])).things)
    ):
        return None
    starts = (shapely.Point(centre_of(start)) for start in in_game_of_type(document, "start"))
    if not any(start.within(area_along(corridor)) for start in starts) and cuts_something(document, corridor):
        return None
    (x, y), (right, bottom) = to_pixels(area[:2]), to_pixels(area[2:])
    key = document.id_source().new("rock")
    return Rect(id=key, x=x, y=y, width=right - x, height=bottom - y, deadly=True, layer=corridor.layer)


def is_maze(document: Document) -> bool:
    return document.settings.player.speed is None and not in_game_of_type(document, "anchor")
