"""The groups that a designer knows by name: Inkscape's layers, and named groups at the top."""

import re
from typing import NamedTuple
from xml.etree.ElementTree import Element

from ropewright._formats.svg.cascade import Cascade, Style
from ropewright._formats.svg.tree import SHAPES, Tree, tag_of
from ropewright._formats.svg.values import UNSEEN, share

_INKSCAPE = "{http://www.inkscape.org/namespaces/inkscape}"
_NAMES = (f"{_INKSCAPE}label", "data-name", "{http://www.serif.com/}id")  # as typed, where the id is made from it


class Layer(NamedTuple):
    name: str
    shapes: int
    is_hidden: bool  # itself, or with a group around it


def is_undrawn(style: Style) -> bool:
    """Return whether an element with this style is invisible, with all that is in it."""
    return style["display"] == "none" or share(style["opacity"]) <= UNSEEN


def _name(group: Element, is_marked: bool) -> str:
    name = group.get("id", "")
    if not is_marked and re.fullmatch(r"g[\d-]+", name):  # Inkscape numbers every group
        name = ""
    name = re.sub(r"_x([2-7][0-9A-F])_", lambda found: chr(int(found[1], 16)), name)  # Illustrator's escapes
    return next(filter(None, map(group.get, _NAMES)), name).strip()


def find_layers(tree: Tree, cascade: Cascade) -> dict[Element, Layer]:
    layers: dict[Element, Layer] = {}

    def visit(parent: Element, is_top: bool, is_in_undrawn: bool) -> None:
        groups = [child for child in parent if tag_of(child) in ("g", "switch")]
        for group in groups:
            is_marked = group.get(f"{_INKSCAPE}groupmode") == "layer"
            if not (is_top or is_marked):
                continue
            style = cascade.in_place(group)
            is_off = is_in_undrawn or is_undrawn(style)
            if name := _name(group, is_marked):
                shapes = sum(tag_of(each) in (*SHAPES, "use") for each in group.iter())
                layers[group] = Layer(name, shapes, is_off or style["visibility"] != "visible")
            # Figma and Illustrator wrap the whole drawing in one group.
            visit(group, is_top and len(groups) == 1 and not is_marked, is_off)

    visit(tree.root, True, False)
    return layers
