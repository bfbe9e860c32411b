"""Rooms, the rock that they cut, and the floor that is left."""

import shapely

import ropewright as rw
from ropewright._model.shapes import outline_of
from ropewright._resolve.resolution import resolved
from support.levels import rect

LEVEL_BOX = 0, 0, 700, 600
ROCK = rect(*LEVEL_BOX, "rock")


def room(left, top, right, bottom, id="room", **fields):
    return rw.Room(id=id, points=((left, top), (right, top), (right, bottom), (left, bottom)), **fields)


def floor_of(level):
    """Return the part of the rock's box that no solid covers, in px."""
    solids = [shapely.Polygon(outline_of(each)) for each in resolved(level).objects if isinstance(each, rw.Solid)]
    floor = shapely.box(*(100 * side for side in LEVEL_BOX)) - shapely.union_all(solids)
    return shapely.transform(floor, lambda points: points / 100)
