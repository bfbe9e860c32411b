"""Adding shapes to an SVG picture."""

from collections.abc import Iterable
from typing import Any
from xml.etree.ElementTree import Element, SubElement

from ropewright._model.fields import format_number
from ropewright._sim.geometry.lattice import XY


def svg_number(value: float) -> str:
    return format_number(round(value, 4))


def draw(parent: Element, tag: str, **attributes: Any) -> Element:
    texts = {k.replace("_", "-"): v if isinstance(v, str) else svg_number(v) for k, v in attributes.items()}
    return SubElement(parent, tag, texts)


def svg_points(points: Iterable[XY]) -> str:
    return " ".join(f"{format_number(x)},{format_number(y)}" for x, y in points)


def draw_line(parent: Element, points: Iterable[XY], colour: str, width: float, **more: Any) -> None:
    draw(parent, "polyline", points=svg_points(points), fill="none", stroke=colour, stroke_width=width, **more)


def placing(centre: XY, scale: float) -> str:
    return f"translate({svg_number(centre[0])} {svg_number(centre[1])}) scale({svg_number(scale)})"
