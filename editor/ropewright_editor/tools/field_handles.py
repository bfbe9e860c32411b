"""The handles that an object's kind declares, each of which sets one field."""

from collections.abc import Callable, Iterator
from math import atan2, degrees, hypot

from ropewright import LevelObject
from ropewright._api.fields import MAX_COORDINATE, format_number, why_idle
from ropewright._api.geometry import UNITS_PER_PIXEL, add, subtract, to_pixels, to_point
from ropewright._api.objects import centre_of, kind_of
from ropewright._api.scene import polar, spot_of
from ropewright_editor.document.transforms import altered
from ropewright_editor.tools.grip import LEAST_SIDE, Handle, HandleDrag, Reshaped, signed_angle

_DIRECTION_STANDOFF, _SPREAD_STANDOFF = 48, 76  # screen px
_VELOCITY_SCALE = 2  # A velocity's handle stands one screen px further off for this many px/s.
_LEAST_VELOCITY, _VELOCITY_STEP = 15, 10  # px/s; a slower velocity is dragged to none
_AXIS_PULL = 6  # degrees within which a velocity snaps to an axis
_VELOCITY_GAP, _LONGEST_VELOCITY = 14, 260  # screen px; the gap keeps the handle off the badges


def _length_handle(thing: LevelObject, field: str, hint: str, zoom: float) -> Handle | None:
    centre, length = centre_of(thing), getattr(thing, field)

    def resize(pull: HandleDrag) -> Reshaped:
        wanted = pull.length_from(centre) / UNITS_PER_PIXEL
        return Reshaped([altered(thing, **{field: wanted})], f"{field} {format_number(wanted)}")

    if length is None or length > MAX_COORDINATE:
        return None
    standoff = (max(0.0, LEAST_SIDE - length * zoom), 0)
    return Handle(add(centre, to_point((length, 0))), "round", f"Change {field}", hint, resize, standoff)


def _offset_handle(thing: LevelObject, field: str, hint: str, zoom: float) -> Handle:
    centre = centre_of(thing)

    def move(pull: HandleDrag) -> Reshaped:
        offset = to_pixels(subtract(pull.snapped(), centre))
        return Reshaped([altered(thing, **{field: offset})], f"{field} {', '.join(map(format_number, offset))}")

    return Handle(add(centre, to_point(getattr(thing, field))), "diamond", f"Change {thing.type}", hint, move)


def _facing(thing: LevelObject) -> float:
    """Return the value of the field that the object's direction handle sets, or 0 if there is none."""
    fields = (each.field for each in kind_of(thing).handles if each.gesture == "direction")
    return next((getattr(thing, field) or 0 for field in fields), 0)


def _direction_handle(thing: LevelObject, field: str, hint: str, zoom: float) -> Handle:
    centre, standoff = centre_of(thing), polar(_DIRECTION_STANDOFF, getattr(thing, field) or 0)

    def turn(pull: HandleDrag) -> Reshaped:
        angle = pull.stepped(pull.bearing(to_pixels(centre), standoff)) % 360
        return Reshaped([altered(thing, **{field: angle})], f"{field} {angle}°")

    return Handle(centre, "turn", field.capitalize(), hint, turn, standoff)


def _spread_handle(thing: LevelObject, field: str, hint: str, zoom: float) -> Handle:
    centre, facing, spread = centre_of(thing), _facing(thing), getattr(thing, field)
    standoff = polar(_SPREAD_STANDOFF, facing + spread / 2)

    def widen(pull: HandleDrag) -> Reshaped:
        angle = pull.stepped(2 * abs(signed_angle(pull.bearing(to_pixels(centre), standoff) - facing)), 2)
        return Reshaped([altered(thing, **{field: angle})], f"{field} {angle}°")

    return Handle(centre, "diamond", f"Change {field}", hint, widen, standoff, arc=(centre, spread))


def _velocity_handle(thing: LevelObject, field: str, hint: str, zoom: float) -> Handle:
    spot, (across, down) = spot_of(thing), getattr(thing, field)
    length = min(_VELOCITY_GAP + hypot(across, down) / _VELOCITY_SCALE, _LONGEST_VELOCITY)
    standoff = polar(length, degrees(atan2(down, across)))

    def steer(pull: HandleDrag) -> Reshaped:
        dx, dy = to_pixels(subtract(pull.pointer.at, spot))
        reach = hypot(dx * pull.pointer.zoom + standoff[0], dy * pull.pointer.zoom + standoff[1])
        speed = round((reach - _VELOCITY_GAP) * _VELOCITY_SCALE / _VELOCITY_STEP) * _VELOCITY_STEP
        if speed < _LEAST_VELOCITY:
            return Reshaped([altered(thing, **{field: (0, 0)})], f"no {field}")
        bearing = pull.bearing(to_pixels(spot), standoff)
        is_square = abs(signed_angle(4 * bearing)) < 4 * _AXIS_PULL and not pull.pointer.ctrl
        angle = pull.stepped(bearing, 90 if is_square else 1) % 360
        velocity = tuple(round(part, 2) for part in polar(speed, angle))
        return Reshaped([altered(thing, **{field: velocity})], f"{field} {speed} px/s at {angle}°")

    return Handle(spot, "turn", f"Change {field}", hint, steer, standoff, spoke=spot)


_MAKERS: dict[str, Callable[[LevelObject, str, str, float], Handle | None]] = {
    "length": _length_handle,
    "offset": _offset_handle,
    "direction": _direction_handle,
    "velocity": _velocity_handle,
    "spread": _spread_handle,
}


def field_handles(thing: LevelObject, zoom: float) -> Iterator[Handle]:
    """Yield the object's declared handles, leaving out those of idle fields and of lengths without a limit."""
    for field, gesture, hint in kind_of(thing).handles:
        handle = _MAKERS[gesture](thing, field, hint or f"Drag to set the {field}.", zoom)
        if handle and not why_idle(thing, field):
            yield handle
