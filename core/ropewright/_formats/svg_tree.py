"""Rewrites an SVG's tree into the part of the format that svgelements reads rightly."""

import re
from itertools import chain
from xml.etree.ElementTree import Element

import svgelements as svg

from ropewright._formats.builder import LevelBuilder
from ropewright._formats.xml_text import count_numbers, require_few_numbers
from ropewright._model.fields import MAX_OBJECTS, LevelError
from ropewright._model.progress import report
from ropewright._sim.geometry.lattice import XY

_ONLY_BY_REFERENCE = ("symbol", "mask", "marker", "clipPath", "pattern")
_DEFAULT_PAGE = (1000.0, 1000.0)  # px


def tag_of(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _link(element: Element) -> str:
    return next((link for key, link in element.items() if key.endswith("href")), "")


def _style(element: Element, name: str) -> str:
    styled = re.search(rf"(?:^|;)\s*{name}\s*:\s*([^;]*)", element.get("style", ""))
    return (styled[1] if styled else element.get(name, "")).strip()


def _length(text: str | None, whole: float) -> float:
    return (
        whole if text in (None, "auto") else float(svg.Length(text).value(ppi=96, relative_length=whole, font_size=16))
    )


def _view_box(element: Element) -> list[float]:
    return [float(part) for part in element.get("viewBox", "").replace(",", " ").split()]


def _require_bounded(root: Element, by_link: dict[str, Element]) -> None:
    """Each `use` is a copy of what it names, so a small file could stand for endless shapes."""
    sizes: dict[Element, tuple[int, int]] = {}  # elements, and numbers in their outlines

    def size_of(element: Element, depth: int) -> tuple[int, int]:
        if depth > 150:
            raise LevelError("its <use> elements refer to themselves, or are nested too deeply")
        if element not in sizes:
            report()
            named = [by_link[_link(element)]] if tag_of(element) == "use" and _link(element) in by_link else []
            outline = element.get("d", "") + element.get("points", "")
            elements, numbers = 1, count_numbers(outline)
            for more in chain([(0, 0)], (size_of(part, depth + 1) for part in (*element, *named))):
                elements, numbers = elements + more[0], numbers + more[1]
                if elements > MAX_OBJECTS:
                    raise LevelError(f"with its <use> copies it has more than {MAX_OBJECTS:,} elements")
                require_few_numbers(numbers)
            sizes[element] = elements, numbers
        return sizes[element]

    size_of(root, 0)


def _fix_page(root: Element) -> XY:
    """Give the root its size in pixels. A side that is not stated follows from the view box."""
    natural = _view_box(root)[2:] or list(_DEFAULT_PAGE)
    stated = [
        text if text and not text.endswith("%") and text != "auto" else None
        for text in map(root.get, ("width", "height"))
    ]
    scales = [_length(text, side) / side for text, side in zip(stated, natural, strict=True) if text]
    scale = scales[0] if scales and _view_box(root) else 1
    width, height = (_length(text, side * scale) for text, side in zip(stated, natural, strict=True))
    root.attrib |= {"width": repr(width), "height": repr(height)}
    return width, height


def _fold_viewport(element: Element, content: Element, page: XY) -> None:
    """Turn the place and size at which an element shows its content's view box into a transform."""
    x, y = (_length(element.attrib.pop(key, "0"), side) for key, side in zip("xy", page, strict=True))
    width, height = (
        _length(element.get(key, content.get(key)), side) for key, side in zip(("width", "height"), page, strict=True)
    )
    box, aspect = _view_box(content), content.get("preserveAspectRatio")
    fitting = svg.Viewbox.viewbox_transform(x, y, width, height, *box, aspect) if box else f"translate({x} {y})"
    element.set("transform", f"{element.get('transform', '')} {fitting}")


def _reason_to_drop(element: Element, by_link: dict[str, Element]) -> str | None:
    tag, opacity = tag_of(element), _style(element, "opacity").removesuffix("%")
    if _style(element, "display") == "none" or re.fullmatch(r"0*\.?0+", opacity):
        return "a hidden layer or group" if tag == "g" else "an invisible shape"
    if tag == "use" and _link(element) not in by_link:
        return "a copy of something that is not in this file"
    if tag == "path" and not element.get("d", "").strip():
        return "a shape without area"
    return "a text" if tag == "flowRoot" else None


def simplify(root: Element, builder: LevelBuilder) -> XY:
    """Returns the page's size."""
    by_link = {f"#{element.get('id')}": element for element in root.iter()}
    _require_bounded(root, by_link)
    size, space = _fix_page(root), root.tag.removesuffix("svg")
    width, height = _view_box(root)[2:] or size
    styles, library = list[Element](), Element(f"{space}defs")

    def visit(parent: Element) -> None:
        kept: list[Element] = []
        for element in parent:
            report()
            tag = tag_of(element)
            if reason := _reason_to_drop(element, by_link):
                builder.note(f"left out: {reason}")
                continue
            if _style(element, "clip-path") not in ("", "none") or _style(element, "mask") not in ("", "none"):
                builder.note("changed: a clipped or masked shape was taken whole")
            if tag == "svg" or (tag == "use" and tag_of(by_link[_link(element)]) == "symbol"):
                _fold_viewport(element, element if tag == "svg" else by_link[_link(element)], (width, height))
            visit(element)
            (styles if tag == "style" else library if tag in _ONLY_BY_REFERENCE else kept).append(element)
        parent[:] = kept

    visit(root)
    root[:0] = [*styles, library]  # a style sheet counts wherever it stands
    for element in root.iter():
        if element is not root and tag_of(element) in ("svg", "symbol"):
            element.tag = f"{space}g"
            element.attrib = {k: v for k, v in element.items() if k not in ("viewBox", "width", "height", "x", "y")}
    if any(re.search(r"[\w*\]]\s*[>+~ ]\s*[\w.#*][^{};,]*[{,]", style.text or "") for style in styles):
        builder.note("ignored: style rules that select by nesting")
    return size
