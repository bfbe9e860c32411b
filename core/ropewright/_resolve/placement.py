"""An object of a prefab, as one instance places it. The arithmetic is in integers, so every machine agrees."""

import re
from collections.abc import Callable
from fractions import Fraction
from typing import Any, TypeVar
from urllib.parse import quote

from msgspec.structs import replace

from ropewright._geometry.trig import ONE, cos_sin
from ropewright._kinds.decorations import Text
from ropewright._kinds.instance import Instance
from ropewright._model.fields import LevelError, unchecked
from ropewright._model.objects import LevelObject, Piece, Pillar, Placed, Rect, label
from ropewright._model.oriented import reoriented
from ropewright._model.shapes import centre_of, motion_of, pivot_of, spin_of
from ropewright._model.tempo import at_tempo
from ropewright._model.wiring import with_signals_renamed
from ropewright._sim.geometry.lattice import XY, Point, add, divide_rounded, subtract, to_pixels, to_point

T = TypeVar("T", bound=LevelObject)
PRIVATE = "."  # a signal whose name begins with it is heard only within its instance


def _turner(degrees: float, is_flipped: bool) -> Callable[[Point], Point]:
    (cos, sin), side = cos_sin(Fraction(repr(degrees))), -1 if is_flipped else 1

    def turn(point: Point) -> Point:
        x, y = side * point[0], point[1]
        return divide_rounded(x * cos - y * sin, ONE), divide_rounded(x * sin + y * cos, ONE)

    return turn


def _rect_fields(rect: Rect, turn: Callable[[Point], Point], is_square: bool) -> dict[str, Any]:
    """Return a turned rect's place and size. A quarter turn swaps its sides, as its centre may be off the lattice."""
    corner, size = to_point((rect.x, rect.y)), to_point((rect.width, rect.height))
    middle = turn(add(add(corner, corner), size))  # doubled
    if is_square:
        size = abs(turn(size)[0]), abs(turn(size)[1])
    values = *to_pixels(((middle[0] - size[0]) // 2, (middle[1] - size[1]) // 2)), *to_pixels(size)
    return dict(zip(("x", "y", "width", "height"), values, strict=True))


def is_flipped_down(degrees: float, is_flipped: bool) -> bool:
    """Return whether an instance counts as flipped top to bottom, which a file stores as a flip and a half turn.

    Its text is spared that half turn, so that it stays upright, as loose text does.
    """
    return is_flipped and 90 < degrees % 360 < 270


def turned(thing: T, degrees: float, is_flipped: bool) -> T:
    """Return the object turned about (0, 0), after being flipped left to right if that is asked for."""
    if not (degrees % 360 or is_flipped):
        return thing
    turn, side = _turner(degrees, is_flipped), -1 if is_flipped else 1

    def turn_pixels(point: XY) -> XY:
        return to_pixels(turn(to_point(point)))

    def added(angle: float, more: float = degrees) -> float:
        return round((side * angle + more) % 360, 9)

    fields = reoriented(thing, turn_pixels, lambda heading: added(heading, degrees + 180 if is_flipped else degrees))
    if isinstance(thing, Rect):
        is_square = degrees % 90 == 0
        fields |= _rect_fields(thing, turn, is_square) | {"angle": added(thing.angle, 0 if is_square else degrees)}
    elif isinstance(thing, Pillar | Placed):
        fields["x"], fields["y"] = to_pixels(turn(centre_of(thing)))
        if isinstance(thing, Text):
            fields["angle"] = added(thing.angle, degrees - 180 if is_flipped_down(degrees, is_flipped) else degrees)
        elif hasattr(thing, "angle"):  # a pillar's corners lie evenly about its angle, which a flip sends to the left
            fields["angle"] = added(thing.angle, degrees + 180 if is_flipped and isinstance(thing, Pillar) else degrees)
        if hasattr(thing, "flip"):
            fields["flip"] = thing.flip != is_flipped
    else:
        fields["points"] = [*map(turn_pixels, thing.points)]  # type: ignore[attr-defined]
    result = replace(thing, **fields)
    if spin := spin_of(thing):
        pivot = to_pixels(subtract(turn(pivot_of(thing)), centre_of(result)))
        result = replace(result, spin=replace(spin, speed=side * spin.speed, pivot=pivot))
    return result


def _at_tempo_of(thing: T, instance: Instance) -> T:
    """Return the object with its path and spin at the instance's tempo. A path's pauses keep in step with it."""
    if instance.tempo == 1:
        return thing
    parts = {"motion": motion_of(thing), "spin": spin_of(thing)}
    try:
        if thing.type == Instance.type:
            return at_tempo(thing, instance.tempo)
        fields: dict[str, Any] = {name: at_tempo(part, instance.tempo) for name, part in parts.items() if part}
    except LevelError as error:
        raise LevelError(f"its tempo is too much for {label(thing)}, whose {error}") from None
    with unchecked():
        return replace(thing, **fields) if fields else thing


def stamped(thing: T, instance: Instance) -> T:
    """Return a prefab's object, which is turned already, with the instance's place, timing, names and colour.

    Raises LevelError if the tempo takes a value out of its range.
    """
    thing = _at_tempo_of(thing, instance)
    step, prefix = centre_of(instance), instance.id + "/"
    fields: dict[str, Any] = {"id": prefix + thing.id, "layer": instance.layer, "group": instance.group}
    fields["color"] = thing.color or instance.color
    if isinstance(thing, Rect | Pillar | Placed):
        fields["x"], fields["y"] = to_pixels(add(to_point((thing.x, thing.y)), step))
    else:
        fields["points"] = tuple(to_pixels(add(to_point(point), step)) for point in thing.points)  # type: ignore[attr-defined]
    if isinstance(thing, Piece):
        fields |= {"whole": prefix + thing.whole}
    if instance.phase and isinstance(thing, Instance):
        fields["phase"] = (thing.phase + instance.phase) % 1
    if instance.phase and (motion := motion_of(thing)) and motion.mode != "gate":
        fields["motion"] = replace(motion, phase=(motion.phase + instance.phase) % 1)

    def own(signal: str) -> str:
        if not signal.startswith(PRIVATE):
            return signal
        return PRIVATE + re.sub(r"[\s%]", lambda found: quote(found[0]), prefix) + signal[1:]

    with unchecked():
        return with_signals_renamed(replace(thing, **fields), own)


def placed_by(thing: T, instance: Instance) -> T:
    """Return a prefab's object as the instance turns and stamps it. Raises LevelError."""
    return stamped(turned(thing, instance.angle % 360, instance.flip), instance)
