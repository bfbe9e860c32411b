"""The rock that is laid under a level's first room, or under a maze's first corridor."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import shapely

from ropewright import Corridor, LevelObject, Rect, Room
from ropewright._api.geometry import to_pixels
from ropewright._api.levels import area_of
from ropewright._api.objects import Carver, area_along, body_box, centre_of, is_generated, is_static, rings_of
from ropewright_editor.document.document import Document
from ropewright_editor.document.editor_layers import in_game_of_type, is_in_game
from ropewright_editor.scenery.picking import is_backdrop
from ropewright_editor.scenery.scenery import scenery_of


def is_maze(document: Document) -> bool:
    return document.settings.player.speed is None and not in_game_of_type(document, "anchor")


def _on_its_side(document: Document, carver: Carver, things: Iterable[Any]) -> list[Any]:
    """Return those on the carver's side, since the game and the editor layers leave each other alone."""
    return [thing for thing in things if is_in_game(document, thing) == is_in_game(document, carver)]


def _solids_under(document: Document, carver: Carver) -> Iterator[shapely.Geometry]:
    """Yield the areas of the static solids near a carver. An instance counts as its box.

    So does a curved solid, while the level has too many to outline.
    """
    is_overfull = scenery_of(document).is_overfull
    for thing in _on_its_side(document, carver, document.index.touching(body_box(carver)).things):
        if thing.type == "instance" or (is_overfull and is_static(thing) and is_generated(thing)):
            yield shapely.box(*document.index[thing.id].body)
        elif is_static(thing):
            yield from (shapely.Polygon(ring) for ring in rings_of(thing) if len(ring) > 2)


def cuts_something(document: Document, carver: Carver) -> bool:
    """Return whether the corridor or room would cut a solid if it lay on top."""
    return any(shapely.intersects(area_along(carver), solid) for solid in _solids_under(document, carver))


def _needs_rock(document: Document, carver: Carver) -> bool:
    """Return whether a first carver needs rock. A doorway needs none, nor does a room that lies mostly in one solid."""
    area = area_along(carver)
    if isinstance(carver, Room):
        solids = filter(shapely.is_valid, _solids_under(document, carver))
        return not any(2 * shapely.area(shapely.intersection(area, solid)) > shapely.area(area) for solid in solids)
    if not is_maze(document) or _on_its_side(document, carver, document.of_type(Corridor.type)):
        return False
    starts = (shapely.Point(centre_of(start)) for start in in_game_of_type(document, "start"))
    return any(start.within(area) for start in starts) or not cuts_something(document, carver)


def rock_for(document: Document, carver: Carver) -> Rect | None:
    """Return the solid to lay under this new corridor or room, if it needs one. In a maze, it is deadly."""
    area = area_of(document.settings)
    if _on_its_side(document, carver, document.of_type(Room.type)) or any(
        is_backdrop(document, thing) and is_static(thing)
        for thing in _on_its_side(document, carver, document.index.touching((*area[:2], *area[:2])).things)
    ):
        return None
    if not _needs_rock(document, carver):
        return None
    (x, y), (right, bottom) = to_pixels(area[:2]), to_pixels(area[2:])
    key = document.id_source().new("rock")
    return Rect(id=key, x=x, y=y, width=right - x, height=bottom - y, deadly=is_maze(document), layer=carver.layer)


def lowest_rank(document: Document) -> float:
    """Return a rank beneath every object."""
    return float(document.index.ranks.min(initial=0)) - 1


def _with_rock(document: Document, carvers: Sequence[Carver]) -> tuple[list[LevelObject], dict[str, float]]:
    rock = rock_for(document, carvers[0])
    return ([rock, *carvers], {rock.id: lowest_rank(document)}) if rock else ([*carvers], {})


def show_carvers(document: Document, carvers: Sequence[Carver]) -> None:
    """Preview new corridors or rooms, with the rock that they need."""
    document.show_preview(*_with_rock(document, carvers))


def add_carvers(document: Document, verb: str, carvers: Sequence[Carver]) -> str:
    """Commit and select new corridors or rooms, with the rock that they need. Return any advice for the designer."""
    things, ranks = _with_rock(document, carvers)
    is_idle = not (ranks or any(cuts_something(document, carver) for carver in carvers))
    document.open_layers(carvers)
    document.commit(verb, things, ranks=ranks, select=[carver.id for carver in carvers])
    return f"a {carvers[0].type} cuts the still solids beneath it, and there are none here" if is_idle else ""
