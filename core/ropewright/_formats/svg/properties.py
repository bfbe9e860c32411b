"""The style properties that bear on what a drawing covers."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from ropewright._formats.svg.placing import origin, transform
from ropewright._formats.svg.values import length, link_in, plain_ink, words

FONT_SIZES = {"xx-small": "9", "x-small": "10", "small": "13", "medium": "16", "large": "18", "x-large": "24"}
FONT_SIZES |= {"xx-large": "32", "smaller": "83.33%", "larger": "120%"}
WIDE_KEYWORDS = ("inherit", "initial", "unset", "revert")
_Check = Callable[[str], object]  # raises ValueError


class Property(NamedTuple):
    initial: str
    check: _Check = str
    is_inherited: bool = False
    is_attribute: bool = True  # whether an attribute of its name takes part in the cascade


def _one_of(*keywords: str) -> _Check:
    return keywords.index


def _size(text: str) -> None:
    if length(text) < 0:
        raise ValueError(text)


def _colour(text: str) -> object:
    return text == "currentcolor" or plain_ink(text)


def _paint(text: str) -> object:
    if link := link_in(text):
        return not link[1] or _paint(link[1].lower())
    return text in ("none", "context-fill", "context-stroke") or _colour(text)


def _dashes(text: str) -> None:
    for part in words(text) if text != "none" else ():
        _size(part)


MARKERS = ("marker-start", "marker-mid", "marker-end")
# What changes a shape in a way that is not followed, and what the report calls it.
EFFECTS = {
    "filter": "a filter, such as a blur or a shadow",
    "mix-blend-mode": "a blend mode",
    **dict.fromkeys(("animation", "animation-name"), "an animation"),
    **{name: f"the style property {name}" for name in ("translate", "rotate", "scale", "offset-path", "mask-image")},
}
_RULE = _one_of("nonzero", "evenodd")
PROPERTIES = {
    "color": Property("black", _colour, True),
    "fill": Property("black", _paint, True),
    "fill-opacity": Property("1", length, True),
    "fill-rule": Property("nonzero", _RULE, True),
    "clip-rule": Property("nonzero", _RULE, True),
    "stroke": Property("none", _paint, True),
    "stroke-opacity": Property("1", length, True),
    "stroke-width": Property("1", _size, True),
    "stroke-linecap": Property("butt", _one_of("butt", "round", "square"), True),
    "stroke-linejoin": Property("miter", _one_of("miter", "round", "bevel"), True),
    "stroke-miterlimit": Property("4", _size, True),
    "stroke-dasharray": Property("none", _dashes, True),
    "stroke-dashoffset": Property("0", length, True),
    "paint-order": Property("normal", str, True),
    "visibility": Property("visible", _one_of("visible", "hidden", "collapse"), True),
    "font-size": Property("16", lambda text: _size(FONT_SIZES.get(text, text)), True),
    **dict.fromkeys(MARKERS, Property("none", str, True)),
    "display": Property("inline"),
    "opacity": Property("1", length),
    "overflow": Property("hidden"),
    "clip-path": Property("none"),
    "mask": Property("none"),
    "mask-type": Property("luminance", _one_of("luminance", "alpha")),
    "stop-color": Property("black", _colour),
    "stop-opacity": Property("1", length),
    "flood-color": Property("black"),
    "flood-opacity": Property("1", length),
    "transform": Property("none", transform),
    "transform-origin": Property("0 0", origin),
    "transform-box": Property("view-box", _one_of("view-box", "fill-box", "content-box"), is_attribute=False),
    "vector-effect": Property("none", _one_of("none", "non-scaling-stroke")),
    "background-color": Property("transparent", plain_ink, is_attribute=False),
    **{name: Property("none", is_attribute=name == "filter") for name in EFFECTS},
    # Where no rule sets one of these, its attribute is read along with the shape.
    **dict.fromkeys(("x", "y", "width", "height", "cx", "cy", "r", "rx", "ry", "d"), Property("", is_attribute=False)),
}


def longhands(name: str, value: str) -> list[tuple[str, str]]:
    """Return the properties that a declaration sets, with their values."""
    if name == "marker":
        return [(each, value) for each in MARKERS]
    if name == "font":
        sizes = (word.partition("/")[0] for word in value.split() if not word.isdigit())
        return [("font-size", size) for size in sizes if is_readable("font-size", size)][:1]
    if name == "background":
        return [("background-color", value)] if value != "none" else []
    return [(name, value)] if name in PROPERTIES or name.startswith("--") else []


@lru_cache(maxsize=4096)
def is_readable(name: str, value: str) -> bool:
    if value in WIDE_KEYWORDS or name not in PROPERTIES:
        return True
    try:
        PROPERTIES[name].check(value)
    except ValueError:
        return False
    return True
