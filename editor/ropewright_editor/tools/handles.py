"""The handles on a selection, and what dragging each one makes of it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from math import copysign, dist

from ropewright import Corridor, Instance, LevelObject, Pillar, Rect, Text, Wall
from ropewright._api.fields import format_number
from ropewright._api.geometry import XY, Box, Point, add, subtract, to_pixels, to_point
from ropewright._api.levels import Assets
from ropewright._api.objects import Region, centre_of, outline_of
from ropewright._api.scene import Stretched
from ropewright_editor.document.index import Stack
from ropewright_editor.document.points import PointSet, has_points
from ropewright_editor.document.rooms import as_rect, shaped_like
from ropewright_editor.document.transforms import (
    altered,
    bounds_of,
    reshaped,
    rotated,
    stretched,
    true_centre,
    turned_vector,
)
from ropewright_editor.tools.field_handles import field_handles
from ropewright_editor.tools.grip import LEAST_SIDE, Handle, HandleDrag, Reshaped
from ropewright_editor.tools.nodes import node_handles
from ropewright_editor.tools.rule_handles import clear_of, port_handles, spin_handles, wrap_handles
from ropewright_editor.tools.width_handles import width_handles

_STALK = 26  # screen px from the selection to the grip that turns it
_CLEARANCE = 12  # screen px by which a box's grips stand off from the corners inside it
_SIDES = [(-1, -1), (1, -1), (1, 1), (-1, 1), (0, -1), (1, 0), (0, 1), (-1, 0)]


def handles_for(stack: Stack, zoom: float, assets: Assets, chosen: PointSet | None = None) -> list[Handle]:
    """Return the selection's handles. Of two that overlap the earlier wins. Only one object's depend on the zoom."""
    if len(stack) != 1:
        return [*_box_handles(stack), *spin_handles(stack)] if stack else []
    thing = stack.things[0]
    if isinstance(thing, Region) and not chosen and (rect := as_rect(thing)):
        frame = [_for_region(thing, handle) for handle in _rect_handles(rect, zoom)]
        return [*field_handles(thing, zoom), *frame]
    handles = [*node_handles(thing, zoom, chosen), *field_handles(thing, zoom)]
    if isinstance(thing, Rect | Stretched):
        handles += _rect_handles(thing, zoom)
    elif isinstance(thing, Pillar):
        standoff = turned_vector((0, -thing.radius * zoom - _STALK), thing.angle)
        handles.append(_turn_handle(lambda: [thing], true_centre(thing), centre_of(thing), standoff, thing.angle))
    elif isinstance(thing, Text):
        handles += _text_handles(thing)
    elif isinstance(thing, Instance):
        handles.append(_instance_handle(thing, assets))
    elif has_points(thing):
        handles += width_handles(thing, zoom) if isinstance(thing, Wall | Corridor) else ()
        handles += _box_handles(stack)
    wraps = list(wrap_handles(thing))
    return [*(clear_of(wraps, each, zoom) for each in handles), *wraps, *spin_handles(stack), *port_handles(thing)]


def _pair(x: float, y: float, joint: str = ", ") -> str:
    return format_number(x) + joint + format_number(y)


def _text_handles(text: Text) -> Iterator[Handle]:
    centre = centre_of(text)

    def resize(corner: Point, pull: HandleDrag) -> Reshaped:
        size = max(1, round(text.size * dist(centre, pull.pointer.at) / dist(centre, corner)))
        return Reshaped([altered(text, size=size)], f"size {size}")

    for corner in outline_of(text):
        yield Handle(corner, "square", "Resize", "Drag to set the size of the font.", partial(resize, corner))
    top = add(centre, to_point(turned_vector((0, -text.extent[1] / 2), text.angle)))
    yield _turn_handle(lambda: [text], true_centre(text), top, turned_vector((0, -_STALK), text.angle), text.angle)


def _instance_handle(instance: Instance, assets: Assets) -> Handle:
    """Return the handle that turns an instance about the middle of what it shows. It has no size to change."""
    upright, origin = bounds_of([altered(instance, angle=0)], assets), centre_of(instance)
    middle, top = (
        add(origin, to_point(turned_vector(to_pixels(subtract(_box_point(upright, side), origin)), instance.angle)))
        for side in ((0, 0), (0, -1))
    )
    stalk = turned_vector((0, -_STALK), instance.angle)
    return _turn_handle(lambda: [instance], to_pixels(middle), top, stalk, instance.angle)


def _rect_handles(rect: Rect | Stretched, zoom: float) -> Iterator[Handle]:
    centre, size = true_centre(rect), (rect.width, rect.height)

    def spot(local: XY, origin: XY = centre) -> XY:
        dx, dy = turned_vector(local, rect.angle)
        return origin[0] + dx, origin[1] + dy

    def resize(side: tuple[int, int], pull: HandleDrag) -> Reshaped:
        fixed, point = spot((-side[0] * size[0] / 2, -side[1] * size[1] / 2)), to_pixels(pull.snapped())
        reach = turned_vector((point[0] - fixed[0], point[1] - fixed[1]), -rect.angle)
        spans = [round(abs(reach[axis]), 2) if side[axis] else size[axis] for axis in (0, 1)]
        if pull.pointer.shift and isinstance(rect, Stretched) and all(size):
            factor = max(span / old for span, old, used in zip(spans, size, side, strict=True) if used)
            spans = [round(old * factor, 2) for old in size]
        elif pull.pointer.shift:
            spans = [max(span for span, used in zip(spans, side, strict=True) if used)] * 2
        width, height = (span or old for span, old in zip(spans, size, strict=True))
        x, y = spot(
            (copysign(width / 2, reach[0]) * abs(side[0]), copysign(height / 2, reach[1]) * abs(side[1])), fixed
        )
        if isinstance(rect, Rect):
            x, y = x - width / 2, y - height / 2
        resized = reshaped(rect, x=x, y=y, width=width, height=height)
        return Reshaped([resized], _pair(width, height, " × "))

    hint = f"Drag to resize; Shift {'makes a square' if isinstance(rect, Rect) else 'keeps the proportions'}."
    spare = [max(0.0, LEAST_SIDE - extent * zoom) / 2 for extent in size]
    for side in _SIDES:
        if all(side) or size[side.index(0)] * zoom > 2 * LEAST_SIDE:
            at = to_point(spot((side[0] * size[0] / 2, side[1] * size[1] / 2)))
            standoff = turned_vector((side[0] * spare[0], side[1] * spare[1]), rect.angle)
            yield Handle(at, "square", "Resize", hint, partial(resize, side), standoff)
    top = to_point(spot((0, -rect.height / 2)))
    yield _turn_handle(lambda: [rect], centre, top, turned_vector((0, -_STALK - spare[1]), rect.angle), rect.angle)


def _for_region(region: Region, handle: Handle) -> Handle:
    """Return a handle of a rectangular region, given that of the rect which has its outline."""

    def apply(pull: HandleDrag) -> Reshaped:
        (rect,), note = handle.apply(pull)
        assert isinstance(rect, Rect)
        return Reshaped([shaped_like(region, rect)], note)

    return replace(handle, apply=apply)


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
