"""Painting and erasing a level's rooms, and treating a rectangular room or floor as a rect."""

from collections.abc import Iterator, Sequence
from math import atan2, degrees, dist
from typing import NamedTuple, TypeVar

import shapely

from ropewright import Instance, LevelObject, Rect, Room
from ropewright._api.geometry import Box, Ring, grown_box, regions, seams_between, slanted_pairs, to_pixels, to_point
from ropewright._api.levels import IdSource
from ropewright._api.objects import Region, area_along, body_box, is_static, outline_of, shape_fault
from ropewright_editor.document.document import Document
from ropewright_editor.document.editor_layers import is_in_game
from ropewright_editor.document.transforms import altered, rotated

R = TypeVar("R", bound=Region)
_ROUNDING = 3  # units by which the corners of a turned rectangle may be off


class RoomEdit(NamedTuple):
    """The rooms that a stroke makes or changes, and those that it removes."""

    put: list[Room]
    ranks: dict[str, float]  # of the new rooms that must not go on top
    removed: list[Room]


def regions_like(fresh: IdSource, model: R, rings: Sequence[Ring]) -> list[R]:
    """Return a region for each ring, with all the model's other fields. The first has its id."""
    return [
        altered(model, id=fresh.new(model.type) if place else model.id, points=list(map(to_pixels, ring)))
        for place, ring in enumerate(rings)
    ]


def as_rect(region: Region) -> Rect | None:
    """Return the rect that has the region's outline, turned by at most 45°, or None if the region is no rectangle."""
    if len(region.points) != 4 or shape_fault(region):
        return None
    turns = (region.points[first:] + region.points[:first] for first in range(4))
    a, b, c, d = max(turns, key=lambda corners: (corners[1][0] - corners[0][0]) / dist(*corners[:2]))
    width, height, angle = dist(a, b), dist(a, d), degrees(atan2(b[1] - a[1], b[0] - a[0]))
    x, y = (a[0] + c[0] - width) / 2, (a[1] + c[1] - height) / 2
    for rounded in (round(angle), angle):
        rect = Rect(id=region.id, x=x, y=y, width=width, height=height, angle=rounded)
        outline, corners = outline_of(rect), map(to_point, (a, b, c, d))
        if len(outline) == 4 and max(map(dist, outline, corners)) <= (_ROUNDING if angle else 0):
            return rect
    return None


def shaped_like(region: Region, rect: Rect) -> Region:
    """Return a rectangular region with the rect's outline, turned as far as that is. An unchanged one is the same."""
    corners, before = list(map(to_pixels, outline_of(rect))), as_rect(region)
    turned = rotated(region, (rect.x, rect.y), rect.angle - before.angle) if before else region
    assert isinstance(turned, Region)
    result = altered(turned, points=region.points if set(corners) == set(region.points) else corners)
    return region if result == region else result


def _rings_of(area: shapely.Geometry, cell: int) -> list[Ring]:
    """Return simple polygons that make up the area, the largest first. Holes are opened along lines of the grid."""
    rings, parts = list[Ring](), [*regions.polygons_in(area)]
    while parts:
        left, top, right, bottom = (part := parts.pop()).bounds
        spans = sorted((hole.bounds[0], hole.bounds[2]) for hole in part.interiors)
        cuts = [x for low, high in spans if low <= (x := round((low + high) / 2 / cell) * cell) <= high]
        if cuts := [x for x in cuts if left < x < right]:
            cut = cuts[len(cuts) // 2]
            for half in (shapely.box(left, top, cut, bottom), shapely.box(cut, top, right, bottom)):
                parts += regions.polygons_in(shapely.intersection(part, half, grid_size=1))
        else:
            rings += regions.lattice_rings(part)
    return sorted(
        regions.in_order([ring for ring in rings if len(ring) > 2]), key=lambda ring: -shapely.Polygon(ring).area
    )


def _box_of(area: shapely.Geometry) -> Box:
    left, top, right, bottom = map(round, shapely.bounds(area))
    return left, top, right, bottom


class Stroke:
    """The cells that one stroke of the brush covers, and what they do to the rooms that can be edited."""

    def __init__(self, document: Document, cell: int) -> None:
        self._document, self.cell = document, cell
        self.area: shapely.Geometry = shapely.Polygon()

    def cover(self, boxes: Sequence[Box]) -> None:
        self.area = shapely.simplify(shapely.union_all([self.area, *(shapely.box(*box) for box in boxes)]), 0)

    def _rank_of(self, thing: LevelObject) -> float:
        return self._document.index[thing.id].rank

    def _rooms_met(self) -> Iterator[tuple[Room, shapely.Geometry]]:
        """Yield each room that the stroke overlaps or touches, from the lowest, with what the two have in common."""
        for room in self._document.index.touching(grown_box(_box_of(self.area), 1)).of_type(Room.type).things:
            if self._document.is_editable(room) and shapely.intersects(area_along(room), self.area):
                yield room, shapely.intersection(area_along(room), self.area)

    def _reshape(self, edit: RoomEdit, fresh: IdSource, room: Room, area: shapely.Geometry) -> None:
        """Give the room this area. Its other parts lie next to it in the order, so that they cut the same solids."""
        edit.put.extend(parts := regions_like(fresh, room, _rings_of(area, self.cell)))
        if not parts:
            edit.removed.append(room)
        elif room.id in self._document.index:
            rank, ranks = self._rank_of(room), self._document.index.ranks
            gap = float(ranks[ranks > rank].min(initial=rank + 1)) - rank
            edit.ranks.update({part.id: rank + gap * place / len(parts) for place, part in enumerate(parts)})

    def erased(self) -> RoomEdit:
        edit, fresh = RoomEdit([], {}, []), self._document.id_source()
        for room, common in self._rooms_met():
            if shapely.area(common):
                self._reshape(edit, fresh, room, shapely.difference(area_along(room), self.area, grid_size=1))
        return edit

    def _can_join(self, room: Room, host: Room) -> bool:
        """Return whether a room can become part of another, and lose nothing, and still cut the same solids."""
        if room is host:
            return True
        if any(
            getattr(room, name) not in (getattr(host, name), None, "", {}) for name in ("name", "properties", "unknown")
        ):
            return False
        if (room.layer, room.group) != (host.layer, host.group):
            return False
        index, (low, high) = self._document.index, sorted(map(self._rank_of, (room, host)))
        near = index.touching(body_box(room))
        between = near.where((low < index.ranks[near.slots]) & (index.ranks[near.slots] < high))
        return not any(
            (is_static(each.thing) or isinstance(each.thing, Instance))
            and shapely.intersects(area_along(room), shapely.box(*each.body))
            for each in between
        )

    def painted(self, new: Room) -> RoomEdit:
        """Return the edit that merges the stroke with the rooms that it touches. If there are none, it makes `new`.

        The merged room takes the place of one of them in the order, so the solids that stand in that one stay whole.
        """
        document, edit = self._document, RoomEdit([], {}, [])
        is_game = is_in_game(document, new)
        met = [
            room
            for room, common in self._rooms_met()
            if shapely.length(common) and is_in_game(document, room) == is_game
        ]
        host, joined = met[0] if met else new, met
        if not all(self._can_join(room, host) for room in met):
            host, joined = met[-1], [room for room in met if self._can_join(room, met[-1])]
        areas, ids, added = list(map(area_along, joined)), {room.id for room in joined}, self.area
        if apart := [area_along(room) for room in met if room.id not in ids]:
            added = shapely.difference(added, shapely.union_all(apart), grid_size=1)
        if len(areas) == 1 and (shapely.is_empty(added) or shapely.covers(areas[0], added)):
            return edit
        seams = [
            seam for later, earlier in slanted_pairs(areas) for seam in seams_between(areas[later], areas[earlier])
        ]
        area = shapely.union_all([*areas, *seams, *regions.polygons_in(added)], grid_size=1)
        edit.removed.extend(room for room in joined if room is not host)
        self._reshape(edit, document.id_source(host.id), host, area)
        return edit
