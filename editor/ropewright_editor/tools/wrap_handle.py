"""The handle at the tip of a wrap's arrow, which sets its way and its degrees."""

from collections.abc import Iterator
from dataclasses import replace
from math import dist, hypot

from ropewright import LevelObject, Solid, Wrap
from ropewright._api.fields import why_idle
from ropewright._api.geometry import UNITS_PER_PIXEL, add, to_pixels, to_point
from ropewright._api.objects import MAX_WRAP, wrap_words
from ropewright._api.scene import dial_tip, polar, spot_of
from ropewright_editor.document.transforms import altered
from ropewright_editor.tools.grip import Handle, HandleDrag, Reshaped, signed_angle
from ropewright_editor.tools.pointer import Pointer

_PITCH = 15  # degrees
_STANDOFF = 12  # screen px, so that it does not hide the arrow's head
_ROOM = 20  # screen px that the grip which turns the solid keeps from this handle


def wrap_handles(thing: LevelObject) -> Iterator[Handle]:
    """Yield the handle of a wrap that has an effect. It can be dragged round and round."""
    if not (isinstance(thing, Solid) and thing.wrap) or why_idle(thing, "wrap"):
        return
    wrap, centre = thing.wrap, spot_of(thing)
    first = -wrap.degrees if wrap.way == "anticlockwise" else wrap.degrees
    standoff = polar(_STANDOFF, first - 90)
    latest: tuple[Pointer | None, float] = None, first  # A drag's press, and how far round it has gone.

    def wind(pull: HandleDrag) -> Reshaped:
        nonlocal latest
        angle = latest[1] if latest[0] is pull.press else first
        angle += signed_angle(pull.bearing(to_pixels(centre), standoff) + 90 - angle)
        latest = pull.press, angle
        way = "anticlockwise" if angle < 0 else "clockwise"
        is_either = (wrap.way == "either") != pull.pointer.shift
        degrees = min(MAX_WRAP, abs(round(angle / _PITCH)) * _PITCH)
        wound: Wrap = altered(wrap, way="either" if is_either else way, degrees=degrees)
        return Reshaped([altered(thing, wrap=wound)], wrap_words(wound))

    other = "one way only" if wrap.way == "either" else "either way"
    hint = f"Drag round the solid, as far and in the way that the rope must turn. Shift makes it count {other}."
    yield Handle(add(centre, to_point(dial_tip(thing))), "diamond", "Change wrap", hint, wind, standoff)


def clear_of(wraps: list[Handle], handle: Handle, zoom: float) -> Handle:
    """Return the handle, on a longer stalk if it is the grip that turns a solid and a wrap's handle is in its way."""
    room = _ROOM * UNITS_PER_PIXEL / zoom
    if handle.shape != "turn" or all(dist(each.drawn_at(zoom), handle.drawn_at(zoom)) >= room for each in wraps):
        return handle
    (x, y), longer = handle.standoff, 1 + 2 * _ROOM / hypot(*handle.standoff)
    return replace(handle, standoff=(x * longer, y * longer))
