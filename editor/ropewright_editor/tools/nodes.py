"""Adding and removing the points of polygons and paths."""

from itertools import pairwise

from ropewright import LevelError, LevelObject, Polygon
from ropewright._editor_api import Point, centre_of, motion_of, near_segment, stops_of, subtract, to_pixels, to_point
from ropewright_editor.document.transforms import altered, reshaped
from ropewright_editor.tools.grip import Node
from ropewright_editor.tools.snapping import nearest_on


def _edge_at(line: list[Point], point: Point, reach: int) -> tuple[int, Point] | None:
    """The number of the segment under the point, and the place on it."""
    for number, (a, b) in enumerate(pairwise(line)):
        if a != b and near_segment(a, b, point, reach) <= 0 and (foot := nearest_on(a, b, point)) not in (a, b):
            return number, foot
    return None


def with_node_at(thing: LevelObject, point: Point, reach: int) -> tuple[LevelObject, Node] | None:
    """The object with a new point on the edge, or on the leg of its path, that lies under this one."""
    if isinstance(thing, Polygon):
        points = list(thing.points)
        if found := _edge_at([to_point(xy) for xy in points + points[:1]], point, reach):
            points.insert(found[0] + 1, to_pixels(found[1]))
            return reshaped(thing, points=points), Node(thing.id, "points", found[0] + 1)
    if motion := motion_of(thing):
        stops, path = stops_of(motion), list(motion.path)
        if found := _edge_at(stops, subtract(point, centre_of(thing)), reach):
            place = 0
            for stop in stops[: found[0] + 1]:  # a smooth path has many stops between two of its points
                while place < len(path) and stop == to_point(path[place]):
                    place += 1
            path.insert(place, to_pixels(found[1]))
            return altered(thing, motion=altered(motion, path=path)), Node(thing.id, "path", place)
    return None


def without_node(thing: LevelObject, node: Node) -> LevelObject:
    """Removing a path's only point removes the motion."""
    if isinstance(thing, Polygon) and node.field == "points":
        if len(thing.points) <= 3:
            raise LevelError("a polygon needs three corners")
        return reshaped(thing, points=thing.points[: node.place] + thing.points[node.place + 1 :])
    motion = motion_of(thing)
    assert motion is not None
    path = motion.path[: node.place] + motion.path[node.place + 1 :]
    return altered(thing, motion=altered(motion, path=path) if path else None)
