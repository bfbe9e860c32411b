"""Lengths, colours and links as they are written. Each reader raises ValueError for text that is none."""

import re
from functools import lru_cache
from math import hypot, sqrt
from typing import NamedTuple
from urllib.parse import unquote

from shapely.geometry.base import BaseGeometry
from tinycss2.color4 import parse_color

from ropewright._sim.geometry.lattice import XY

Area = BaseGeometry
NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"
QUANTITY = re.compile(rf"({NUMBER})([a-zA-Z]*+%?)")
FONT_SIZE = 16.0  # px, where none is stated
UNSEEN = 0.01  # the alpha with which Figma and Sketch keep a shape that is not meant to show
_LARGEST = 3.4e38  # viewers keep numbers in single precision
_PIXELS = {"": 1, "px": 1, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4, "q": 96 / 101.6, "pt": 96 / 72, "pc": 16}
_EMS = {"em": 1, "ex": 0.5, "ch": 0.5}
_URL = re.compile(r"""url\(\s*(?:"([^"]*)"|'([^']*)'|([^)]*))\s*\)(.*)""", re.IGNORECASE | re.DOTALL)


class Ink(NamedTuple):
    colour: str  # as #rrggbb
    alpha: float = 1.0
    is_pattern: bool = False


def quantity(text: str) -> tuple[float, str]:
    if not (match := QUANTITY.fullmatch(text.strip())) or abs(number := float(match[1])) > _LARGEST:
        raise ValueError(text)
    return number, match[2].lower()


def length(text: str, whole: float = 1, font_size: float = FONT_SIZE) -> float:
    """Parse a length into user units. A percentage is of `whole`."""
    number, unit = quantity(text)
    if unit in _PIXELS:
        return number * _PIXELS[unit]
    if unit in _EMS:
        return number * _EMS[unit] * font_size
    if unit not in ("%", "rem"):
        raise ValueError(text)
    return number * whole / 100 if unit == "%" else number * FONT_SIZE


def without_ems(text: str, font_size: float) -> str:
    """Replace lengths in ems by user units, since children inherit them as they came out, whatever their font."""
    return QUANTITY.sub(lambda m: repr(length(m[0], 1, font_size)) if m[2].lower() in _EMS else m[0], text)


def diagonal(viewport: XY) -> float:
    """Return the length that a percentage is of, where it runs neither across nor down."""
    return hypot(*viewport) / sqrt(2)


def share(text: str) -> float:
    return min(1, max(0, length(text)))


def words(text: str) -> list[str]:
    return text.replace(",", " ").split()


def link_in(text: str) -> tuple[str, str] | None:
    """Return the address of a `url()`, and what follows it."""
    match = _URL.match(text)
    return (unquote(match[1] or match[2] or match[3] or ""), match[4].strip()) if match else None


def colour_of(red: float, green: float, blue: float) -> str:
    return "#" + "".join(f"{round(255 * min(1, max(0, part))):02x}" for part in (red, green, blue))


def channels(colour: str) -> list[float]:
    return [part / 255 for part in bytes.fromhex(colour[1:])]


def brightness(colour: str) -> float:
    red, green, blue = channels(colour)
    return 0.2125 * red + 0.7154 * green + 0.0721 * blue


@lru_cache(maxsize=1024)
def plain_ink(text: str) -> Ink:
    # A colour for print follows the one for screens. draw.io gives one for each theme.
    text = re.sub(r"(?:icc-color|device-cmyk)\(.*", "", text)
    text = re.sub(r"^light-dark\(([^,(]*(?:\([^)]*\))?).*", r"\1", text)
    try:
        parsed = parse_color(text).to("srgb")
    except (AttributeError, NotImplementedError):
        raise ValueError(text) from None
    return Ink(colour_of(*(part or 0 for part in parsed.coordinates)), parsed.alpha)
