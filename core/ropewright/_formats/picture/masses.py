"""Solids that a picture shows as one shape, since they touch and look alike."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

import shapely

from ropewright._formats.picture.svg_shapes import svg_points
from ropewright._geometry.regions import merge_leaders, polygons_in
from ropewright._model.progress import reported
from ropewright._sim.geometry.lattice import XY

_SLACK = 0.01  # px by which rounding can part two solids that touch


class Mass(NamedTuple):
    """What is drawn in one solid's turn, as path data."""

    area: str
    rim: str | None = None  # if it is not the area's own


def _data(lines: Iterator[shapely.Geometry], ending: str) -> str:
    rounded = (shapely.get_coordinates(line).round(2).tolist() for line in lines)
    return "".join(f"M{svg_points(points)}{ending}" for points in rounded if len(points) > 1)


def _area_data(area: shapely.Geometry) -> str:
    return _data((ring for part in polygons_in(area) for ring in (part.exterior, *part.interiors)), "Z")


def masses(outlines: Sequence[Sequence[XY]], looks: Sequence[Hashable]) -> dict[int, Mass | None]:
    """By place, for each solid that joins another.

    The first of a mass draws all of it. A later one draws itself again only where another look has covered it.
    """
    shapes = [shapely.Polygon(outline if len(outline) > 2 else None) for outline in reported(outlines)]
    shapes = [shape if shape.is_valid else shapely.Polygon() for shape in shapes]
    leaders, covered = merge_leaders(shapes, looks, 2 * _SLACK)
    members = defaultdict(list)
    for place, leader in enumerate(leaders):
        members[leader].append(place)
    found: dict[int, Mass | None] = {}
    for first, *others in reported([places for places in members.values() if len(places) > 1]):
        grown = {place: shapes[place].buffer(_SLACK, join_style="mitre") for place in (first, *others)}
        area = shapely.union_all([*grown.values()]).buffer(-_SLACK, join_style="mitre").simplify(_SLACK / 10)
        found |= {first: Mass(_area_data(area))} | dict.fromkeys(others)
        for place in covered.intersection(others):
            rim = shapely.get_parts(area.boundary & grown[place])
            found[place] = Mass(_area_data(shapes[place]), _data(iter(rim), ""))
    return found
