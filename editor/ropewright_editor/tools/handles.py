"""The grips on a selection, and what dragging each one makes of it."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from math import copysign

from ropewright import LevelObject, Pillar, Polygon, Rect
from ropewright._editor_api import (
    UNITS_PER_PIXEL,
    XY,
    Box,
    Point,
    add,
    centre_of,
    format_number,
    kind_of,
    motion_of,
    subtract,
    to_pixels,
    to_point,
)
from ropewright_editor.document.index import Stack
from ropewright_editor.document.transforms import altered, reshaped, rotated, stretched, true_centre, turned_vector
from ropewright_editor.tools.grip import Handle, HandleDrag, Node, Reshaped
from ropewright_editor.tools.rule_handles import port_handles, spin_handles, turret_handles
from ropewright_editor.tools.snapping import along_main_axis

_STALK = 26  # screen px from the selection to the grip that turns it
_CLEARANCE = 12  # screen px by which a box's grips stand off from the corners inside it
_LEAST_SIDE = 18  # screen px; anything smaller needs its whole body for dragging
_MOST_VERTICES = 2000
_SIDES = [(-1, -1), (1, -1), (1, 1), (-1, 1), (0, -1), (1, 0), (0, 1), (-1, 0)]


def handles_for(stack: Stack, zoom: float) -> list[Handle]:
    """Where two overlap, the earlier one wins. Those of several objects are the same at any zoom."""
    if len(stack) != 1:
        return [*_box_handles(stack), *spin_handles(stack)] if stack else []
    thing = stack.things[0]
    handles = [*_path_handles(thing), *_length_handles(thing, zoom)]
    if isinstance(thing, Rect):
        handles += _rect_handles(thing, zoom)
    elif isinstance(thing, Pillar):
        standoff = turned_vector((0, -thing.radius * zoom - _STALK), thing.angle)
        handles.append(_turn_handle(lambda: [thing], true_centre(thing), centre_of(thing), standoff, thing.angle))
    elif isinstance(thing, Polygon):
        handles += [*_vertex_handles(thing), *_box_handles(stack)]
    return [*handles, *spin_handles(stack), *turret_handles(thing), *port_handles(thing)]


def _pair(x: float, y: float, joint: str = ", ") -> str:
    return format_number(x) + joint + format_number(y)


def _node_target(start: Point, pull: HandleDrag) -> Point:
    point = pull.snapped()
    return add(start, along_main_axis(subtract(point, start))) if pull.pointer.shift else point


def _vertex_handles(polygon: Polygon) -> Iterator[Handle]:
    def move(place: int, pull: HandleDrag) -> Reshaped:
        points = list(polygon.points)
        points[place] = to_pixels(_node_target(to_point(points[place]), pull))
        return Reshaped([reshaped(polygon, points=points)], _pair(*points[place]))

    hint = "Drag the corner; Shift keeps to one axis. Click it and press Delete to remove it."
    for place, point in enumerate(polygon.points[:_MOST_VERTICES]):
        node = Node(polygon.id, "points", place)
        yield Handle(to_point(point), "round", "Move corner", hint, partial(move, place), node=node)


def _path_handles(thing: LevelObject) -> Iterator[Handle]:
    motion, centre = motion_of(thing), centre_of(thing)
    if motion is None:
        return

    def move(place: int, pull: HandleDrag) -> Reshaped:
        path = list(motion.path)
        before = add(centre, to_point(path[place - 1])) if place else centre
        path[place] = to_pixels(subtract(_node_target(before, pull), centre))
        return Reshaped([altered(thing, motion=altered(motion, path=path))], _pair(*path[place]))

    hint = "Drag the path's point; Shift keeps its leg level or upright. Click it and press Delete to remove it."
    for place, offset in enumerate(motion.path[:_MOST_VERTICES]):
        node = Node(thing.id, "path", place)
        yield Handle(add(centre, to_point(offset)), "diamond", "Move path point", hint, partial(move, place), node=node)


def _length_handles(thing: LevelObject, zoom: float) -> Iterator[Handle]:
    centre = centre_of(thing)

    def resize(name: str, pull: HandleDrag) -> Reshaped:
        length = pull.length_from(centre) / UNITS_PER_PIXEL
        return Reshaped([altered(thing, **{name: length})], f"{name} {format_number(length)}")

    for name in filter(None, ("radius", kind_of(thing).zone_field)):
        if (length := getattr(thing, name, None)) is not None:
            standoff = (max(0.0, _LEAST_SIDE - length * zoom), 0)
            at = add(centre, to_point((length, 0)))
            yield Handle(at, "round", f"Change {name}", f"Drag to set the {name}.", partial(resize, name), standoff)


def _rect_handles(rect: Rect, zoom: float) -> Iterator[Handle]:
    centre, size = true_centre(rect), (rect.width, rect.height)

    def spot(local: XY, origin: XY = centre) -> XY:
        dx, dy = turned_vector(local, rect.angle)
        return origin[0] + dx, origin[1] + dy

    def resize(side: tuple[int, int], pull: HandleDrag) -> Reshaped:
        fixed, point = spot((-side[0] * size[0] / 2, -side[1] * size[1] / 2)), to_pixels(pull.snapped())
        reach = turned_vector((point[0] - fixed[0], point[1] - fixed[1]), -rect.angle)
        spans = [round(abs(reach[axis]), 2) if side[axis] else size[axis] for axis in (0, 1)]
        if pull.pointer.shift:
            spans = [max(span for span, used in zip(spans, side, strict=True) if used)] * 2
        width, height = (span or old for span, old in zip(spans, size, strict=True))
        x, y = spot(
            (copysign(width / 2, reach[0]) * abs(side[0]), copysign(height / 2, reach[1]) * abs(side[1])), fixed
        )
        resized = reshaped(rect, x=x - width / 2, y=y - height / 2, width=width, height=height)
        return Reshaped([resized], _pair(width, height, " × "))

    spare = [max(0.0, _LEAST_SIDE - extent * zoom) / 2 for extent in size]
    for side in _SIDES:
        if all(side) or size[side.index(0)] * zoom > 2 * _LEAST_SIDE:
            at = to_point(spot((side[0] * size[0] / 2, side[1] * size[1] / 2)))
            standoff = turned_vector((side[0] * spare[0], side[1] * spare[1]), rect.angle)
            yield Handle(
                at, "square", "Resize", "Drag to resize; Shift makes a square.", partial(resize, side), standoff
            )
    top = to_point(spot((0, -rect.height / 2)))
    yield _turn_handle(lambda: [rect], centre, top, turned_vector((0, -_STALK - spare[1]), rect.angle), rect.angle)


def _box_handles(stack: Stack) -> Iterator[Handle]:
    box, things = stack.bounds, cache(lambda: stack.things)  # a long list is made only for a drag

    def resize(side: tuple[int, int], pull: HandleDrag) -> Reshaped:
        held, fixed, point = _box_point(box, side), _box_point(box, (-side[0], -side[1])), pull.snapped()
        factors = [
            (point[axis] - fixed[axis]) / (held[axis] - fixed[axis]) if held[axis] != fixed[axis] else 1
            for axis in (0, 1)
        ]
        across, down = (max(factor, 0.01) for factor in ([max(factors)] * 2 if pull.pointer.shift else factors))
        resized = (stretched(thing, to_pixels(fixed), across, down) for thing in things())
        return Reshaped(resized, f"{across:.0%} × {down:.0%}")

    for side in _SIDES[:4]:
        hint, standoff = "Drag to resize; Shift keeps the proportions.", (side[0] * _CLEARANCE, side[1] * _CLEARANCE)
        yield Handle(_box_point(box, side), "square", "Resize", hint, partial(resize, side), standoff)
    yield _turn_handle(things, to_pixels(_box_point(box, (0, 0))), _box_point(box, (0, -1)), (0, -_STALK), 0)


def _box_point(box: Box, side: tuple[int, int]) -> Point:
    x, y = ((box[axis] + box[axis + 2] + side[axis] * (box[axis + 2] - box[axis])) // 2 for axis in (0, 1))
    return x, y


def _turn_handle(
    things: Callable[[], Sequence[LevelObject]], pivot: XY, at: Point, standoff: XY, angle: float
) -> Handle:
    def turn(pull: HandleDrag) -> Reshaped:
        wanted = pull.stepped(pull.bearing(pivot, standoff) + 90) % 360
        return Reshaped((rotated(thing, pivot, wanted - angle) for thing in things()), f"{wanted}°")

    return Handle(at, "turn", "Rotate", "Drag to turn about the centre; Shift goes in steps of 15°.", turn, standoff)
