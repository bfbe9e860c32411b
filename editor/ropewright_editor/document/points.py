"""Changing several points of a polygon, an area, a room, a wall, a corridor or a path at once."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, Literal, NamedTuple

import shapely

from ropewright import Corridor, LevelError, LevelObject, Polygon, Solid, Wall
from ropewright._api.geometry import (
    ORIGIN,
    XY,
    Box,
    Point,
    add,
    box_around,
    box_contains,
    box_corners,
    clockwise_ring,
    outline_fault,
    scaled,
    subtract,
    to_pixels,
    to_point,
)
from ropewright._api.objects import Region, area_points, centre_of, motion_of, shape_fault
from ropewright_editor.document.transforms import Traced, altered, middle_of, reshaped

Field = Literal["points", "path"]
FIELDS: tuple[Field, ...] = ("points", "path")
_LEAST_HALF_SIDE = 20  # px; a new area is large enough for its corners to be dragged
_TOLERANCES = (50, 100, 200, 400, 800, 1600)  # units by which simplifying may move a line, tried in turn


def spots_of(thing: LevelObject, field: Field) -> list[Point]:
    """Return where the points of the object's shape or path lie in the level. The list is empty if it has none."""
    if field == "points" and (area := area_points(thing)):
        return [add(centre_of(thing), to_point(offset)) for offset in area]
    if field == "points":
        return list(map(to_point, thing.points)) if isinstance(thing, Traced) else []
    if (motion := motion_of(thing)) is None:
        return []
    centre = centre_of(thing)
    return [add(centre, to_point(offset)) for offset in motion.path]


def with_spots(thing: LevelObject, field: Field, spots: Sequence[Point]) -> LevelObject:
    """Return the object with these points in its shape or path. A path without points is removed."""
    if field == "path":
        motion, centre = motion_of(thing), centre_of(thing)
        assert motion is not None
        path = [to_pixels(subtract(spot, centre)) for spot in spots]
        return altered(thing, motion=altered(motion, path=path) if path else None)
    if area_points(thing):
        return _with_corners(thing, spots)
    if len(spots) < min(_fewest(thing), len(spots_of(thing, field))):
        needs = {3: "three corners", 2: "two points", 1: "a point"}[_fewest(thing)]
        raise LevelError(f"a {'closed ' * getattr(thing, 'closed', False)}{thing.type} needs {needs}")
    return reshaped(thing, points=list(map(to_pixels, spots)))


def _with_corners(marker: LevelObject, spots: Sequence[Point]) -> LevelObject:
    if len(spots) < 3:
        raise LevelError("an area needs three corners")
    if outline_fault(clockwise_ring(spots) or [ORIGIN]):
        raise LevelError("an area must enclose something, and must not cross or touch itself")
    return altered(marker, area=[to_pixels(subtract(spot, centre_of(marker))) for spot in spots])


def _fewest(thing: LevelObject) -> int:
    return 1 if isinstance(thing, Corridor) else 3 if is_closed(thing, "points") else 2


def is_polygonal(thing: LevelObject) -> bool:
    """Return whether the object's points are the corners of a polygon, and not those of a line."""
    return isinstance(thing, Polygon | Region) or bool(area_points(thing))


def has_points(thing: LevelObject) -> bool:
    """Return whether the object's shape is edited point by point."""
    return isinstance(thing, Traced) or bool(area_points(thing))


def is_closed(thing: LevelObject, field: Field) -> bool:
    if field == "path":
        return (motion := motion_of(thing)) is not None and motion.mode == "loop"
    return is_polygonal(thing) or (isinstance(thing, Wall) and thing.closed)


def can_have_area(kind: type[LevelObject]) -> bool:
    return hasattr(kind, "area")


def area_fields(corners: Sequence[Point]) -> dict[str, Any]:
    """Return the fields of a marker whose area has these corners, with its centre in the middle of their box."""
    centre = middle_of(box_around(corners))
    x, y = to_pixels(centre)
    return {"x": x, "y": y, "area": [to_pixels(subtract(corner, centre)) for corner in corners]}


def first_area(radius: float) -> tuple[XY, ...]:
    """Return a square that takes the place of a disc."""
    half = max(round(radius), _LEAST_HALF_SIDE)
    return box_corners((-half, -half, half, half))


def straightened(line: Sequence[Point], tolerance: float) -> list[Point]:
    """Return the line without the points that lie within the tolerance of the rest. The ends stay."""
    if len(line) < 3:
        return list(line)
    kept = shapely.LineString(line).simplify(tolerance, preserve_topology=False).coords
    return [line[0], *((round(x), round(y)) for x, y in kept[1:-1]), line[-1]]


class PointSet(NamedTuple):
    """A choice among one object's points, by their places in its list."""

    thing: LevelObject
    field: Field
    places: frozenset[int]

    @staticmethod
    def all_of(thing: LevelObject) -> "PointSet | None":
        """Choose all the points of the object's shape, or if it has none, of its path."""
        found = ((field, spots_of(thing, field)) for field in FIELDS)
        return next((PointSet(thing, field, frozenset(range(len(spots)))) for field, spots in found if spots), None)

    @staticmethod
    def within(thing: LevelObject, field: Field, box: Box) -> "PointSet":
        spots = enumerate(spots_of(thing, field))
        return PointSet(thing, field, frozenset(place for place, spot in spots if box_contains(box, (*spot, *spot))))

    def _marked(self) -> list[tuple[Point, bool]]:
        return [(spot, place in self.places) for place, spot in enumerate(spots_of(self.thing, self.field))]

    def following(self, changed: LevelObject) -> "PointSet":
        """Return the same points after an edit. Their places may differ, since a polygon keeps itself clockwise."""
        others = {spot for spot, is_chosen in self._marked() if not is_chosen}
        spots = enumerate(spots_of(changed, self.field))
        return PointSet(changed, self.field, frozenset(place for place, spot in spots if spot not in others))

    def moved(self, step: Point) -> LevelObject:
        spots = [add(spot, step) if is_chosen else spot for spot, is_chosen in self._marked()]
        return with_spots(self.thing, self.field, spots)

    def removed(self) -> LevelObject:
        return with_spots(self.thing, self.field, [spot for spot, is_chosen in self._marked() if not is_chosen])

    def _line(self) -> list[tuple[Point, bool]]:
        """Return each point, a path's implied first too, and whether it is chosen. An open line's ends never are."""
        line = [(centre_of(self.thing), False)] * (self.field == "path") + self._marked()
        if not is_closed(self.thing, self.field):
            line[0], line[-1] = (line[0][0], False), (line[-1][0], False)
        return line

    def _along(self, line: Sequence[Point]) -> LevelObject:
        return with_spots(self.thing, self.field, line[self.field == "path" :])

    def smoothed(self) -> LevelObject:
        """Smooth the chosen points: a corner is cut off, and a curve's point is drawn towards its neighbours."""
        line, result = self._line(), list[Point]()
        if not any(is_chosen for _, is_chosen in line):
            raise LevelError("the end of a line has no corner to smooth")
        is_curve = getattr(motion_of(self.thing) if self.field == "path" else self.thing, "smooth", False)
        for place, (spot, is_chosen) in enumerate(line):
            back, on = (scaled(subtract(line[(place + way) % len(line)][0], spot), 1, 4) for way in (-1, 1))
            rounded = [add(spot, add(back, on))] if is_curve else [add(spot, back), add(spot, on)]
            result += rounded if is_chosen else [spot]
        return self._along(result)

    def _without_detail(self, tolerance: int) -> list[Point]:
        marked = self._line()
        line = [spot for spot, _ in marked]
        fixed = [place for place, (_, is_chosen) in enumerate(marked) if not is_chosen]
        fixed = fixed or sorted({line.index(min(line)), line.index(max(line))})
        ends = [*fixed, fixed[0] + len(line)] if is_closed(self.thing, self.field) else fixed
        twice = line * 2
        kept = [spot for a, b in pairwise(ends) for spot in straightened(twice[a : b + 1], tolerance)[:-1]]
        return kept if ends is not fixed else [*kept, line[-1]]

    def simplified(self) -> LevelObject:
        """Remove about a quarter of the chosen points, as gently as possible. Doing it again goes further."""
        count, best = len(self._line()), None
        for tolerance in _TOLERANCES:
            line = self._without_detail(tolerance)
            if len(line) < (_fewest(self.thing) if self.field == "points" else 2):
                break
            if len(line) < count and not (
                isinstance(result := self._along(line), Solid | Region) and shape_fault(result)
            ):
                best = result
                if 4 * (count - len(line)) >= len(self.places):
                    break
        if best is None:
            raise LevelError("no point can go without spoiling the shape")
        return best
