"""The field that names a cargo, and the emblem by which each name is known. Pickups and receivers share both."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any
from zlib import crc32

from ropewright._kinds.glyph import Colour, Glyph, Shape, circle, polar, polygon, scaled_path
from ropewright._model.fields import Text, fields_of
from ropewright._model.objects import LevelObject

FIRST_CARGO = "battery"  # The tools give this name in a level that has no cargo yet.
COLOUR = Colour("#6fe0f5", "#0b8fb3")


@dataclass(frozen=True)
class CargoName(Text):
    """The spec of a cargo's name. Unlike a signal's, it means the same inside an instance as outside."""

    def clean(self, raw: Any) -> str:
        return " ".join(unicodedata.normalize("NFC", super().clean(raw)).split())


@cache
def _cargo_field(record: type[LevelObject]) -> str:
    return next((name for name, spec, _ in fields_of(record) if isinstance(spec, CargoName)), "")


def cargo_of(thing: LevelObject) -> str:
    """Return the name of the cargo that the object is or wants, or "" if it has nothing to do with cargo."""
    field = _cargo_field(type(thing))
    return getattr(thing, field) if field else ""


def _block(left: float, top: float, right: float, bottom: float) -> str:
    return polygon((left, top), (right, top), (right, bottom), (left, bottom))


_BOLT = polygon((0.4, -1.05), (-0.7, 0.2), (-0.1, 0.2), (-0.4, 1.05), (0.7, -0.2), (0.1, -0.2))
_ENVELOPE = polygon((-0.95, -0.7), (0.95, -0.7), (0, 0.02)) + polygon(
    (-0.95, -0.38), (0, 0.34), (0.95, -0.38), (0.95, 0.7), (-0.95, 0.7)
)
_TEETH = (
    polar(radius, 60 * tooth + turn)
    for tooth in range(6)
    for radius, turn in ((0.68, -19), (1, -11), (1, 11), (0.68, 19))
)
# Each emblem is a filled shape with radius 1, under the words that ask for it. None is like a signal's badge.
_EMBLEMS = {
    "battery cell power energy": _BOLT,
    "parcel package letter mail": _ENVELOPE,
    "gear cog part": polygon(*_TEETH) + circle(0.3),
    "fuel water oil drop": "M0 -1.05C0.3 -0.5 0.7 -0.1 0.7 0.3C0.7 1.2 -0.7 1.2 -0.7 0.3C-0.7 -0.1 -0.3 -0.5 0 -1.05Z",
    "moon": "M0.35 -0.95C-1.25 -1.05 -1.25 1.3 0.8 0.75C-0.2 0.55 -0.3 -0.4 0.35 -0.95Z",
    "ring wheel": circle(0.92) + circle(0.5),
    "bars brick": "".join(_block(-0.85, top, 0.85, top + 0.38) for top in (-0.85, -0.19, 0.47)),
    "flask potion": polygon((-0.28, -1), (0.28, -1), (0.28, -0.3), (0.88, 0.9), (-0.88, 0.9), (-0.28, -0.3)),
}
_SHAPES = list(_EMBLEMS.values())
_WISHES = {word: place for place, words in enumerate(_EMBLEMS) for word in words.split()}
_PIPS = [circle(0.28, 0.68 * x, 0.68 * y) for y in (-1, 0, 1) for x in (-1, 0, 1)]


def _pips(number: int) -> str:
    """Return one of 256 patterns of dots, each of which has the middle one."""
    rest = _PIPS[:4] + _PIPS[5:]
    return _PIPS[4] + "".join(pip for bit, pip in enumerate(rest) if number >> bit & 1)


def emblems_for(names: Iterable[str]) -> dict[str, str]:
    """Return a different emblem for each of a level's names of cargo, up to 264 of them.

    A name has the same emblem in every level, unless another name there has taken it.
    """

    def wish(name: str) -> int | None:
        return next((_WISHES[word] for word in re.findall("[a-z]+", name.lower()) if word in _WISHES), None)

    emblems, free = dict[str, str](), list(range(len(_SHAPES)))
    for name in sorted(set(names), key=lambda name: (name not in _WISHES, wish(name) is None, name)):
        if free:
            wished = crc32(name.encode()) % len(_SHAPES) if (word := wish(name)) is None else word
            free.remove(place := next((each for each in free if each >= wished), free[0]))
        emblems[name] = _SHAPES[place] if len(emblems) < len(_SHAPES) else _pips(len(emblems) - len(_SHAPES))
    return emblems


def _rounded_square(half: float, corner: float) -> str:
    near, far = half - corner, half - 0.45 * corner
    quarter = [(near, -half), (far, -half), (half, -far), (half, -near)]
    path = ""
    for _ in range(4):
        (x, y), *curve = quarter
        path += f"{'L' if path else 'M'}{x:g} {y:g}C" + " ".join(f"{x:g} {y:g}" for x, y in curve)
        quarter = [(-y, x) for x, y in quarter]  # This is a quarter turn clockwise.
    return path + "Z"


BOX = _rounded_square(0.86, 0.26)
EMBLEM = Shape(scaled_path(_BOLT, 0.6), "pale")  # A glyph has this in the place of its own cargo's emblem.


@lru_cache(maxsize=256)
def as_inset(glyph: Glyph) -> Glyph:
    """Return the glyph made small, on a backing of its own, for the upper right corner of a sprite."""
    shapes = (Shape(_rounded_square(1.05, 0.2), "pale"), *glyph)
    return tuple(
        each._replace(path=scaled_path(each.path, 0.45, 0.8, -0.8), width=0.45 * each.width) for each in shapes
    )


@lru_cache(maxsize=1024)
def with_emblem(glyph: Glyph, emblem: str) -> Glyph:
    return tuple(each._replace(path=scaled_path(emblem, 0.6)) if each.path == EMBLEM.path else each for each in glyph)
