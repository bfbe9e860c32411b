"""Fields that turn and flip with their object. Every transform finds them by their specs, and so names no kind."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

from msgspec.structs import replace

from ropewright._model.fields import MAX_COORDINATE, Choice, Number, Pair, Part, Points, Record, fields_of
from ropewright._sim.geometry.lattice import XY

_SPAN = Number("", minimum=-2 * MAX_COORDINATE, maximum=2 * MAX_COORDINATE)
_ENLARGED = 10**7  # A velocity is turned at this scale, since an offset may be rounded to the lattice.


@dataclass(frozen=True)
class Offset(Pair):
    """A vector from the object's own place, in px. A list of them is `Points(help, Offset(""))`."""

    part: Number = _SPAN


@dataclass(frozen=True)
class Velocity(Pair):
    """A vector in px/s. It turns and flips with its object, and stays as it is when that is stretched."""


@dataclass(frozen=True)
class Direction(Number):
    """A heading in degrees, clockwise from the right."""

    unit: str = "°"
    minimum: float = -36_000
    maximum: float = 36_000


@dataclass(frozen=True)
class Handedness(Choice):
    """A choice with two options that are each other's mirror image, such as clockwise and anticlockwise."""

    mirrored: tuple[str, str] = ("clockwise", "anticlockwise")

    def flipped(self, option: str) -> str:
        first, second = self.mirrored
        return {first: second, second: first}.get(option, option)


def _is_mirror(offset: Callable[[XY], XY]) -> bool:
    (a, b), (c, d) = offset((100, 0)), offset((0, 100))
    return a * d < b * c


@cache
def _oriented_fields(record: type[Record]) -> list[tuple[str, object]]:
    """Return the name and the spec of each field that holds offsets, directions or a handedness, at any depth."""
    return [
        (name, spec)
        for name, spec, _ in fields_of(record)
        if isinstance(spec, Offset | Direction | Velocity | Handedness)
        or (isinstance(spec, Points) and isinstance(spec.each, Offset))
        or (isinstance(spec, Part) and _oriented_fields(spec.record))
    ]


def reoriented(
    record: Record, offset: Callable[[XY], XY], direction: Callable[[float], float], *, is_stretch: bool = False
) -> dict[str, Any]:
    """Return new values for the record's fields, with each offset and each direction put through these functions.

    A velocity is turned as an offset is, unless `is_stretch` says that the functions change lengths.
    A handedness is swapped if `offset` mirrors.
    """
    fields: dict[str, Any] = {}
    for name, spec in _oriented_fields(type(record)):
        if (value := getattr(record, name)) is None or (is_stretch and isinstance(spec, Velocity)):
            continue
        if isinstance(spec, Part):
            fields[name] = replace(value, **reoriented(value, offset, direction, is_stretch=is_stretch))
        elif isinstance(spec, Velocity):
            turned = offset((value[0] * _ENLARGED, value[1] * _ENLARGED))
            fields[name] = round(turned[0] / _ENLARGED, 9), round(turned[1] / _ENLARGED, 9)
        elif isinstance(spec, Points):
            fields[name] = tuple(map(offset, value))
        elif isinstance(spec, Handedness):
            fields[name] = spec.flipped(value) if _is_mirror(offset) else value
        else:
            fields[name] = offset(value) if isinstance(spec, Offset) else direction(value)
    return fields
