"""Rooms made from outlines."""

from collections.abc import Sequence

from ropewright import LevelObject, Room
from ropewright._api.geometry import Ring, to_pixels
from ropewright._api.levels import IdSource
from ropewright_editor.document.transforms import altered


def rooms_like(fresh: IdSource, model: Room, rings: Sequence[Ring]) -> list[LevelObject]:
    """Return a room for each ring, with the model's name, layer, group and properties. The first has its id."""
    return [
        altered(model, id=fresh.new(Room.type) if place else model.id, points=list(map(to_pixels, ring)))
        for place, ring in enumerate(rings)
    ]
