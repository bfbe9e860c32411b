"""The rock that is laid under a level's first room, or under a maze's first corridor."""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from math import inf
from typing import Any

import shapely

from ropewright import Corridor, Level, LevelObject, Rect, Room
from ropewright._api.geometry import Box, box_union
from ropewright._api.levels import area_of
from ropewright._api.objects import (
    Carver,
    area_along,
    body_box,
    centre_of,
    is_generated,
    is_static,
    rings_of,
    shape_fault,
)
from ropewright_editor.document.document import Document
from ropewright_editor.document.editor_layers import in_game_of_type, is_in_game
from ropewright_editor.document.transforms import altered
from ropewright_editor.scenery.picking import is_backdrop
from ropewright_editor.scenery.scenery import scenery_of

_MOST_ASKED = 20  # rooms; if none of so many cuts a solid, the level is taken to have no rock
_MOST_SPARED = 500  # objects under a new room; looking through more would slow the drag


def is_maze(document: Document) -> bool:
    return document.settings.player.speed is None and not in_game_of_type(document, "anchor")


def _on_its_side(document: Document, carver: Carver, things: Iterable[Any]) -> list[Any]:
    """Return those on the carver's side, since the game and the editor layers leave each other alone."""
    return [thing for thing in things if is_in_game(document, thing) == is_in_game(document, carver)]


def _solids_under(document: Document, carver: Carver, box: Box) -> Iterator[tuple[float, shapely.Geometry]]:
    """Yield the rank and the area of each static solid in the box that the carver could cut, from the lowest.

    An instance counts as its box. So does a curved solid, while the level has too many to outline.
    """
    is_overfull = scenery_of(document).is_overfull
    for thing in _on_its_side(document, carver, document.index.touching(box).things):
        entry = document.index[thing.id]
        if thing.type == "instance" or (is_overfull and is_static(thing) and is_generated(thing)):
            yield entry.rank, shapely.box(*entry.body)
        elif is_static(thing):
            yield from ((entry.rank, shapely.Polygon(ring)) for ring in rings_of(thing) if len(ring) > 2)


def cuts_something(document: Document, carver: Carver) -> bool:
    """Return whether the corridor or room cuts a solid. A new one counts as lying on top."""
    own = document.index[carver.id].rank if carver.id in document.index else inf
    solids = _solids_under(document, carver, body_box(carver))
    return any(rank < own and shapely.intersects(area_along(carver), solid) for rank, solid in solids)


def _needs_rock(document: Document, carver: Carver) -> bool:
    """Return whether a first carver needs rock. A doorway needs none, nor does a room that lies mostly in one solid."""
    area = area_along(carver)
    if isinstance(carver, Room):
        solids = (solid for _, solid in _solids_under(document, carver, body_box(carver)) if shapely.is_valid(solid))
        return not any(2 * shapely.area(shapely.intersection(area, solid)) > shapely.area(area) for solid in solids)
    if not is_maze(document) or _on_its_side(document, carver, document.of_type(Corridor.type)):
        return False
    starts = (shapely.Point(centre_of(start)) for start in in_game_of_type(document, "start"))
    return any(start.within(area) for start in starts) or not cuts_something(document, carver)


def rock_for(document: Document, carver: Carver) -> Rect | None:
    """Return the solid to lay under this new corridor or room, if it needs one. In a maze, it is deadly."""
    area = area_of(document.settings)
    at_corner = _on_its_side(document, carver, document.index.touching((*area[:2], *area[:2])).things)
    if any(is_backdrop(document, thing) and is_static(thing) for thing in at_corner):
        return None
    rooms = _on_its_side(document, carver, document.of_type(Room.type))[:_MOST_ASKED]
    if any(cuts_something(document, room) for room in rooms) or not _needs_rock(document, carver):
        return None
    key = document.id_source().new("rock")
    return Rect(id=key, deadly=is_maze(document), layer=carver.layer, **_filling(document.settings))


def _filling(level: Level) -> dict[str, Any]:
    """Return the fields of a rect that fills the level."""
    return dict(zip(("x", "y", "width", "height"), (*level.origin, *level.size), strict=True))


def rock_fitted_to(document: Document, settings: Level) -> list[LevelObject]:
    """Return the still rects that just fill the level, resized to fill it under these settings."""
    area = area_of(document.settings)
    return [
        altered(thing, **_filling(settings))
        for thing in document.index.touching((*area[:2], *area[:2])).things
        if isinstance(thing, Rect) and is_static(thing) and not thing.angle and body_box(thing) == area
    ]


def lowest_rank(document: Document) -> float:
    """Return a rank beneath every object."""
    return float(document.index.ranks.min(initial=0)) - 1


def _lowest_enclosed(document: Document, rooms: Sequence[Room]) -> float | None:
    """Return the rank of the lowest solid that new rooms would wipe out, above all that they cut in part."""
    if len(document.index.touching(box := reduce(box_union, map(body_box, rooms)))) > _MOST_SPARED:
        return None
    area, lowest = shapely.union_all([area_along(room) for room in rooms]), None
    shapely.prepare(area)
    for rank, solid in _solids_under(document, rooms[0], box):
        if not shapely.is_valid(solid):
            continue
        if shapely.covers(area, solid):
            lowest = rank if lowest is None else lowest
        elif lowest is not None and shapely.intersects(area, solid) and not shapely.touches(area, solid):
            lowest = None
    return lowest


def _placed(document: Document, carvers: Sequence[Carver]) -> tuple[list[LevelObject], dict[str, float]]:
    """Return new carvers with any rock that they need, and their ranks. A room goes beneath the solids in it."""
    rock, ranks = rock_for(document, carvers[0]), dict[str, float]()
    floor = lowest_rank(document)
    rooms = [each for each in carvers if isinstance(each, Room) and not shape_fault(each)]
    if rooms and (above := _lowest_enclosed(document, rooms)) is not None:
        below = float(document.index.ranks[document.index.ranks < above].max(initial=floor))
        step = (above - below) / (len(rooms) + 1)
        ranks = {room.id: below + step * place for place, room in enumerate(rooms, 1)}
    return ([rock, *carvers], ranks | {rock.id: floor}) if rock else ([*carvers], ranks)


def show_carvers(document: Document, carvers: Sequence[Carver]) -> None:
    """Preview new corridors or rooms, with the rock that they need."""
    document.show_preview(*_placed(document, carvers))


def add_carvers(document: Document, verb: str, carvers: Sequence[Carver]) -> str:
    """Commit and select new corridors or rooms, with the rock that they need. Return any advice for the designer."""
    things, ranks = _placed(document, carvers)
    is_idle = not (ranks or any(cuts_something(document, carver) for carver in carvers))
    document.open_layers(carvers)
    document.commit(verb, things, ranks=ranks, select=[carver.id for carver in carvers])
    return f"a {carvers[0].type} cuts the still solids beneath it, and there are none here" if is_idle else ""
