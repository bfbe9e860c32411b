"""Glyphs, which are the symbols of kinds: SVG path data about (0, 0) with radius 1, painted in one colour."""

import re
from collections.abc import Iterable, Iterator
from math import cos, radians, sin
from typing import Literal, NamedTuple

from ropewright._sim.geometry.lattice import XY

_KAPPA = 0.5523  # a cubic curve with handles this long is a quarter of a unit circle

# Of the kind's colour: `own` as it is, `tint` see-through, `pale` mixed with the floor, `shade` mixed with the ink.
Paint = Literal["own", "tint", "pale", "shade", "ink", "white"]


class Colour(NamedTuple):
    dark: str  # on a dark floor
    light: str


WALL, DANGER = Colour("#8998b5", "#56637d"), Colour("#ff5f70", "#d92b43")
PLAYER, ROPE = Colour("#5aa7ff", "#3d8bf2"), Colour("#ecc58c", "#96682a")
CUTTER, MUST_TOUCH = Colour("#d884ff", "#9b35d1"), Colour("#35d6c3", "#00968a")
FORBIDDEN = Colour("#f2701d", "#d9590b")
FLOOR, INK = Colour("#1b202b", "#fcfcfa"), Colour("#151922", "#1f2633")


class Shape(NamedTuple):
    path: str  # absolute M, L, C and Z only
    fill: Paint | None = None
    stroke: Paint | None = None
    width: float = 0  # of the stroke; 0 is a thin line at any zoom
    follows: Literal["turning", "looking"] | None = None  # it turns to the player, or shifts towards them


Glyph = tuple[Shape, ...]
LEAST_RADIUS = 3.0  # No marker is drawn smaller than this, in px of the screen.


def glyph_radius(marker: object) -> float:
    """Return the radius in px at which a marker is drawn and picked: its own, unless it has none or an area."""
    return 12.0 if getattr(marker, "area", None) else getattr(marker, "radius", 12.0)


def mixed_colour(first: str, second: str, share: float) -> str:
    """Return a blend of two colours that has `share` of the second."""
    pairs = zip(bytes.fromhex(first[1:]), bytes.fromhex(second[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def resolve_paint(paint: Paint, colour: Colour, *, is_dark: bool = True) -> tuple[str, float]:
    """Return the colour and the opacity that a glyph's paint stands for."""
    own, floor, ink = (each.dark if is_dark else each.light for each in (colour, FLOOR, INK))
    colours = {"pale": mixed_colour(floor, own, 0.25), "shade": mixed_colour(own, ink, 0.5), "ink": ink}
    return (colours | {"white": "#ffffff"}).get(paint, own), 0.2 if paint == "tint" else 1


def path_commands(path: str) -> Iterator[tuple[str, list[XY]]]:
    for command, text in re.findall(r"([MLCZ])([^MLCZ]*)", path):
        numbers = [float(part) for part in text.split()]
        yield command, list(zip(numbers[::2], numbers[1::2], strict=True))


def scaled_path(path: str, scale: float, right: float = 0, down: float = 0) -> str:
    """Return the path scaled about (0, 0), and then shifted."""
    return "".join(
        command + " ".join(f"{round(x * scale + right, 3):g} {round(y * scale + down, 3):g}" for x, y in points)
        for command, points in path_commands(path)
    )


def _numbers(points: Iterable[XY]) -> str:
    return " ".join(f"{round(part, 3) + 0.0:g}" for point in points for part in point)


def line(*points: XY) -> str:
    return f"M{_numbers(points[:1])}L{_numbers(points[1:])}"


def polygon(*points: XY) -> str:
    return line(*points) + "Z"


def polar(radius: float, degrees: float) -> XY:
    return radius * cos(radians(degrees)), radius * sin(radians(degrees))


def dashed_circle(dashes: int = 8) -> str:
    return "".join(line(*(polar(1, 360 * (dash + part / 8) / dashes) for part in range(4))) for dash in range(dashes))


def circle(radius: float = 1, x: float = 0, y: float = 0) -> str:
    quarters = []
    for angle in (0, 90, 180, 270):
        (ax, ay), (bx, by) = polar(radius, angle), polar(radius, angle + 90)
        handles = (ax + _KAPPA * bx, ay + _KAPPA * by), (bx + _KAPPA * ax, by + _KAPPA * ay), (bx, by)
        quarters.append("C" + _numbers((x + dx, y + dy) for dx, dy in handles))
    return f"M{_numbers([(x + radius, y)])}{''.join(quarters)}Z"
