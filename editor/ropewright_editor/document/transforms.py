"""Moved copies of objects. Positions are in lattice units, so that no edit leaves a rounding error."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial, reduce
from math import cos, hypot, radians, sin
from typing import Any, TypeVar

import msgspec

from ropewright import Corridor, Instance, LevelError, LevelObject, Pillar, Polygon, Rect, Text, Wall
from ropewright._api.fields import Record, reoriented
from ropewright._api.geometry import (
    ORIGIN,
    XY,
    Box,
    Point,
    add,
    bounds_of_all,
    box_union,
    divide_rounded,
    subtract,
    to_pixels,
    to_point,
)
from ropewright._api.levels import NO_ASSETS, Assets, ObjectTable
from ropewright._api.objects import (
    Placed,
    Region,
    body_box,
    centre_of,
    is_generated,
    loose_body_box,
    pivot_of,
    spin_of,
    widths_at,
)
from ropewright._api.resolving import copies_fit, instance_box
from ropewright._api.scene import Stretched

R = TypeVar("R", bound=Record)
Traced = Polygon | Wall | Corridor | Region  # the kinds that are drawn through points


def altered(record: R, **fields: Any) -> R:
    """Return a copy of the record with other values. Raises LevelError if one is not allowed."""
    return msgspec.structs.replace(record, **fields)


def position_of(thing: LevelObject) -> Point:
    """Return the point that the object's `x` and `y` name, or the first of its points."""
    if isinstance(thing, Traced):
        return to_point(thing.points[0]) if thing.points else ORIGIN
    assert isinstance(thing, Rect | Pillar | Placed)
    return to_point((thing.x, thing.y))


def placed_at(thing: R, position: Point, **fields: Any) -> R:
    x, y = to_pixels(position)
    return altered(thing, x=x, y=y, **fields)


def moved(thing: LevelObject, step: Point, **fields: Any) -> LevelObject:
    if isinstance(thing, Traced):
        return altered(thing, points=[to_pixels(add(to_point(point), step)) for point in thing.points], **fields)
    return placed_at(thing, add(position_of(thing), step), **fields)


def with_pivot_at(thing: LevelObject, pivot: Point) -> LevelObject:
    """Return the object with its pivot at this point. One that does not spin is left as it is."""
    spin = spin_of(thing)
    return altered(thing, spin=altered(spin, pivot=to_pixels(subtract(pivot, centre_of(thing))))) if spin else thing


def _is_pivot_centred(thing: LevelObject) -> bool:
    """Return whether the pivot should follow the centre. A polygon's does not: that is only its bounds' middle."""
    return not isinstance(thing, Traced) and pivot_of(thing) == centre_of(thing)


def reshaped(thing: LevelObject, **fields: Any) -> LevelObject:
    """Return the object with another outline. Its pivot stays where it is, unless that is a rect's centre.

    A line's widths keep in step with its points.
    """
    if isinstance(thing, Wall | Corridor) and "points" in fields:
        fields = {"widths": widths_at(thing, fields["points"])} | fields
    result = altered(thing, **fields)
    return result if spin_of(thing) is None or _is_pivot_centred(thing) else with_pivot_at(result, pivot_of(thing))


def _measuring_assets(things: Sequence[LevelObject], assets: Assets) -> Assets:
    """Return the assets by which to find these objects' bounds: none, if their instances pass the limits on copies."""
    return assets if copies_fit((thing for thing in things if isinstance(thing, Instance)), assets) else NO_ASSETS


def bounds_of(things: Sequence[LevelObject], assets: Assets = NO_ASSETS) -> Box:
    """Return the box round the objects. An instance counts as a point if its prefab is missing or over the limits."""
    assets = _measuring_assets(things, assets)
    boxes = [instance_box(thing, assets) or body_box(thing) for thing in things if isinstance(thing, Instance)]
    others = [thing for thing in things if not isinstance(thing, Instance)] if boxes else things
    boxes += [bounds_of_all(ObjectTable(others).bodies)] if len(others) > 50 else map(body_box, others)
    return reduce(box_union, boxes)


def bounds_among(things: Sequence[LevelObject], assets: Assets) -> Callable[[Sequence[LevelObject]], Box]:
    """Return `bounds_of` for parts of these objects. It is rough if together they have too many points to outline."""
    if ObjectTable(filter(is_generated, things)).is_overfull:
        return lambda part: reduce(box_union, map(loose_body_box, part))
    return partial(bounds_of, assets=_measuring_assets(things, assets))


def on_grid(point: Point, cell: int) -> Point:
    """Return the nearest point of a grid with cells of this size."""
    return divide_rounded(point[0], cell) * cell, divide_rounded(point[1], cell) * cell


def middle_of(box: Box) -> Point:
    return (box[0] + box[2]) // 2, (box[1] + box[3]) // 2


def turned_vector(vector: XY, degrees: float) -> XY:
    c, s = cos(radians(degrees)), sin(radians(degrees))
    return vector[0] * c - vector[1] * s, vector[0] * s + vector[1] * c


def true_centre(thing: LevelObject) -> XY:
    """Return the object's centre in pixels, since a rect's may lie between lattice points."""
    if isinstance(thing, Rect):
        return thing.x + thing.width / 2, thing.y + thing.height / 2
    return to_pixels(centre_of(thing))


def _mapped(thing: LevelObject, pivot: XY, linear: Callable[[XY], XY], **fields: Any) -> LevelObject:
    """Return the object with these fields, and with its place and its own pivot put through a map about the pivot."""

    def place(point: XY) -> XY:
        dx, dy = linear((point[0] - pivot[0], point[1] - pivot[1]))
        return pivot[0] + dx, pivot[1] + dy

    if isinstance(thing, Traced):
        fields["points"] = [place(point) for point in thing.points]
    else:
        x, y = place(true_centre(thing))
        if isinstance(thing, Rect):
            x, y = x - fields.get("width", thing.width) / 2, y - fields.get("height", thing.height) / 2
        fields |= {"x": x, "y": y}
    if spin_of(thing) is None or _is_pivot_centred(thing):
        return altered(thing, **fields)
    return with_pivot_at(altered(thing, **fields), to_point(place(to_pixels(pivot_of(thing)))))


def rotated(thing: LevelObject, pivot: XY, degrees: float) -> LevelObject:
    if degrees % 360 == 0:
        return thing

    def turned_angle(angle: float) -> float:
        return round((angle + degrees) % 360, 9)

    linear = partial(turned_vector, degrees=degrees)
    fields = reoriented(thing, linear, turned_angle)
    if hasattr(thing, "angle"):
        fields["angle"] = turned_angle(thing.angle)
    return _mapped(thing, pivot, linear, **fields)


def stretched(thing: LevelObject, pivot: XY, across: float, down: float) -> LevelObject:
    """Scale an object by positive factors. Rects stay rects, pillars regular and lines as wide; markers only move."""

    def linear(vector: XY) -> XY:
        return vector[0] * across, vector[1] * down

    fields = reoriented(thing, linear, lambda heading: heading, is_stretch=True)
    if isinstance(thing, Rect | Stretched):
        fields["width"] = round(hypot(*linear(turned_vector((thing.width, 0), thing.angle))), 2)
        fields["height"] = round(hypot(*linear(turned_vector((0, thing.height), thing.angle))), 2)
    elif isinstance(thing, Pillar):
        fields["radius"] = thing.radius * min(across, down)
    elif isinstance(thing, Text):
        fields["size"] = max(1, round(thing.size * min(across, down), 1))
    return _mapped(thing, pivot, linear, **fields)


class Shifted(Mapping[str, LevelObject]):
    """The preview of a move. Each object is moved only when it is asked for, so a large drag costs no more."""

    def __init__(self, originals: Mapping[str, LevelObject], step: Point) -> None:
        self.originals, self.step = originals, step

    def __len__(self) -> int:
        return len(self.originals)

    def __iter__(self) -> Iterator[str]:
        return iter(self.originals)

    def __contains__(self, object_id: object) -> bool:
        return object_id in self.originals

    def __getitem__(self, object_id: str) -> LevelObject:
        try:
            return moved(self.originals[object_id], self.step)
        except LevelError:  # past the world's edge; the commit will say so
            return self.originals[object_id]
