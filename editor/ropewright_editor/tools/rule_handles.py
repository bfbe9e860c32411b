"""The handles that set how an object acts: its pivot, the speed of its spin, its wrap, and the port for its wires."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from math import dist, hypot

from ropewright import LevelObject, Solid, Wrap
from ropewright._api.fields import format_number, why_idle
from ropewright._api.geometry import UNITS_PER_PIXEL, Point, add, squared_distance, to_pixels, to_point
from ropewright._api.objects import (
    MAX_SPIN,
    MAX_WRAP,
    body_box,
    centre_of,
    has_corners,
    pivot_of,
    reach_of,
    spin_of,
    wrap_words,
)
from ropewright._api.scene import dial_tip, polar, spot_of
from ropewright_editor.document.change import MANY
from ropewright_editor.document.index import MOVES, Stack
from ropewright_editor.document.transforms import altered, with_pivot_at
from ropewright_editor.document.wiring import LISTENERS, can_send
from ropewright_editor.tools.grip import Handle, HandleDrag, Reshaped, signed_angle
from ropewright_editor.tools.pointer import Pointer

_SPEED_STANDOFF = 22  # screen px
_CENTRE_REACH = 7  # screen px within which an object's own centre attracts its pivot
_SAME_PIVOT = 5**2  # square units; flips and turns may round shared pivots apart
_WRAP_PITCH = 15  # degrees
_WRAP_STANDOFF = 12  # screen px, so that the handle does not hide the arrow's head
_WRAP_ROOM = 20  # screen px that the grip which turns the solid keeps from a wrap's handle


def pivot_target(things: Sequence[LevelObject], pointer: Pointer, snapped: Callable[[], Point]) -> Point:
    centre = centre_of(things[0])
    return centre if len(things) == 1 and not pointer.ctrl and pointer.is_near(centre, _CENTRE_REACH) else snapped()


def spin_handles(stack: Stack) -> Iterator[Handle]:
    """Yield the pivot and speed handles of objects that share one pivot. The speed's arc is a second's turn."""
    things = stack.things if len(stack) <= MANY and (stack.traits & MOVES).all() else []
    spins = [spin for spin in map(spin_of, things) if spin]
    if not spins or len(spins) < len(things):
        return
    pivot, speed = pivot_of(things[0]), spins[0].speed
    if any(squared_distance(pivot, pivot_of(thing)) > _SAME_PIVOT for thing in things):
        return
    standoff = polar(_SPEED_STANDOFF, speed - 90)

    def move(pull: HandleDrag) -> Reshaped:
        target = pivot_target(things, pull.pointer, pull.snapped)
        note = "pivot at " + ", ".join(map(format_number, to_pixels(target)))
        return Reshaped([with_pivot_at(thing, target) for thing in things], note)

    def pace(pull: HandleDrag) -> Reshaped:
        wanted = pull.stepped(speed + signed_angle(pull.bearing(to_pixels(pivot), standoff) + 90 - speed), 5)
        wanted = max(-MAX_SPIN, min(MAX_SPIN, wanted))
        paced = [altered(thing, spin=altered(spin, speed=wanted)) for thing, spin in zip(things, spins, strict=True)]
        return Reshaped(paced, f"{abs(wanted)}°/s {'anti' * (wanted < 0)}clockwise")

    yield Handle(pivot, "pivot", "Move pivot", "Drag the pivot. Ctrl suspends snapping.", move)
    reach = to_pixels((max(map(reach_of, things)), 0))[0]
    hint = "Drag round the pivot to set how far it turns in a second; past the top, it turns the other way."
    at = add(pivot, to_point(polar(reach, speed - 90)))
    yield Handle(at, "round", "Change spin", hint, pace, standoff, arc=(pivot, max(-360, min(360, speed))))


def port_handles(thing: LevelObject) -> Iterator[Handle]:
    """Yield a sender's port. A drag from it reshapes nothing, since the Select tool draws a wire instead."""
    if can_send(thing):
        (_, top, right, _), gap = body_box(thing), 26 if has_corners(thing) else 10
        hint = f"Drag a wire from here to {LISTENERS}."
        yield Handle((right, top), "port", "Wire", hint, lambda _: Reshaped((), ""), (gap, -gap))


def wrap_handles(thing: LevelObject) -> Iterator[Handle]:
    """Yield the handle of a wrap that has an effect. It can be dragged round and round."""
    if not (isinstance(thing, Solid) and thing.wrap) or why_idle(thing, "wrap"):
        return
    wrap, centre = thing.wrap, spot_of(thing)
    first = -wrap.degrees if wrap.way == "anticlockwise" else wrap.degrees
    standoff = polar(_WRAP_STANDOFF, first - 90)
    latest: tuple[Pointer | None, float] = None, first  # A drag's press, and how far round it has gone.

    def wind(pull: HandleDrag) -> Reshaped:
        nonlocal latest
        angle = latest[1] if latest[0] is pull.press else first
        angle += signed_angle(pull.bearing(to_pixels(centre), standoff) + 90 - angle)
        latest = pull.press, angle
        way = "anticlockwise" if angle < 0 else "clockwise"
        is_either = (wrap.way == "either") != pull.pointer.shift
        degrees = min(MAX_WRAP, abs(round(angle / _WRAP_PITCH)) * _WRAP_PITCH)
        wound: Wrap = altered(wrap, way="either" if is_either else way, degrees=degrees)
        return Reshaped([altered(thing, wrap=wound)], wrap_words(wound))

    other = "one way only" if wrap.way == "either" else "either way"
    hint = f"Drag round the solid, as far and in the way that the rope must turn. Shift makes it count {other}."
    yield Handle(add(centre, to_point(dial_tip(thing))), "diamond", "Change wrap", hint, wind, standoff)


def clear_of(wraps: list[Handle], handle: Handle, zoom: float) -> Handle:
    """Return the handle, on a longer stalk if it is the grip that turns a solid and a wrap's handle is in its way."""
    room = _WRAP_ROOM * UNITS_PER_PIXEL / zoom
    if handle.shape != "turn" or all(dist(each.drawn_at(zoom), handle.drawn_at(zoom)) >= room for each in wraps):
        return handle
    (x, y), longer = handle.standoff, 1 + 2 * _WRAP_ROOM / hypot(*handle.standoff)
    return replace(handle, standoff=(x * longer, y * longer))
