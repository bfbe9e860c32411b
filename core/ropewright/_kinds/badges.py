"""A signal's badge: a colour and a shape, so that either alone tells it from the others.

Each name of cargo has a badge too, whose shape is its emblem.
"""

import re
from collections.abc import Collection, Container, Iterable
from itertools import count
from typing import NamedTuple

from ropewright._kinds import cargo
from ropewright._kinds.glyph import Colour, circle, polar, polygon
from ropewright._model.objects import LevelObject
from ropewright._model.wiring import signals_of

CARGO = "cargo "  # This begins the key of a cargo's badge. No signal has a space in its name.


class Badge(NamedTuple):
    colour: Colour
    path: str  # a filled shape about (0, 0) with radius 1, as in a glyph
    is_only_cargo: bool = False  # It stands for a name of cargo, and the level has no other.


def _star(points: int, inner: float) -> str:
    return polygon(*(polar(inner if k % 2 else 1.15, 180 * k / points - 90) for k in range(2 * points)))


_ARM = (0.34, -0.34), (0.95, -0.34), (0.95, 0.34)
_CROSS = polygon(*_ARM, *((-y, x) for x, y in _ARM), *((-x, -y) for x, y in _ARM), *((y, -x) for x, y in _ARM))
_NAMED = {
    "red": Badge(Colour("#ff7a6b", "#d43a2a"), polygon((0, -1), (1.05, 0.8), (-1.05, 0.8))),
    "blue": Badge(Colour("#62b0ff", "#1668d4"), polygon((-0.8, -0.8), (0.8, -0.8), (0.8, 0.8), (-0.8, 0.8))),
    "yellow": Badge(Colour("#ffe14d", "#a67c00"), _star(5, 0.5)),
    "green": Badge(Colour("#74e070", "#228b2c"), circle(0.88)),
    "purple": Badge(Colour("#b99bff", "#7440d6"), polygon((0, -1.1), (0.85, 0), (0, 1.1), (-0.85, 0))),
    "orange": Badge(Colour("#ffab47", "#c96200"), _CROSS),
    "cyan": Badge(Colour("#5ce8e8", "#008a94"), polygon((-0.85, -0.9), (0.85, -0.9), (-0.85, 0.9), (0.85, 0.9))),
    "pink": Badge(Colour("#ff9ed2", "#cc3388"), "M0 0.95C-2 -0.4 -0.6 -1.5 0 -0.45C0.6 -1.5 2 -0.4 0 0.95Z"),
}


def badge_keys(things: Collection[LevelObject]) -> frozenset[str]:
    """Return the keys of the badges that these objects need."""
    return frozenset([*signals_of(things), *(CARGO + name for name in map(cargo.cargo_of, things) if name)])


def badges_for(keys: Collection[str]) -> dict[str, Badge]:
    """Return the badge for each of a level's keys."""
    emblems = cargo.emblems_for(key.removeprefix(CARGO) for key in keys if key.startswith(CARGO))
    of_cargo = {CARGO + name: Badge(cargo.COLOUR, emblem, len(emblems) == 1) for name, emblem in emblems.items()}
    return _signal_badges(key for key in keys if key not in of_cargo) | of_cargo


def _signal_badges(signals: Iterable[str]) -> dict[str, Badge]:
    """Return a badge for each of a level's signals. A signal that is named after a colour gets that colour.

    The first eight differ in both colour and shape, and the first 64 in at least one.
    """
    names, looks = list(_NAMED), list(_NAMED.values())
    size = len(looks)
    pairs = [(colour, (colour + shift) % size) for shift in range(size) for colour in range(size)]
    free, badges = list(pairs), {}

    def wish(signal: str) -> int | None:
        return next((names.index(word) for word in re.findall("[a-z]+", signal.lower()) if word in _NAMED), None)

    for signal in sorted(set(signals), key=lambda signal: (signal not in _NAMED, wish(signal) is None, signal)):
        free, wished = free or list(pairs), wish(signal)
        colour, shape = next((pair for pair in free if pair[0] == wished), free[0])
        free.remove((colour, shape))
        badges[signal] = Badge(looks[colour].colour, looks[shape].path)
    return badges


def new_signal_name(taken: Container[str], prefix: str = "") -> str:
    """Return the first free name among red, blue and so on, and then red2."""
    names = (colour + f"{lap}" * (lap > 1) for lap in count(1) for colour in _NAMED)
    return next(prefix + name for name in names if name not in taken and prefix + name not in taken)
