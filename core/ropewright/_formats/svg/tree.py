"""The elements of a drawing, and the links between them."""

from xml.etree.ElementTree import Element

SHAPES = ("path", "rect", "circle", "ellipse", "line", "polyline", "polygon")
INKSCAPE_VIEW = "{http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd}namedview"
_SVG = "{http://www.w3.org/2000/svg}"
_XLINK = "{http://www.w3.org/1999/xlink}href"


def tag_of(element: Element) -> str:
    """Return an element's tag. One of another namespace keeps that, and so is never taken for one of SVG's."""
    return element.tag.removeprefix(_SVG)


def is_meant_for_us(element: Element) -> bool:
    """Return whether the element's conditions hold, for a viewer in English with no extensions."""
    languages = (part.strip().partition("-")[0].lower() for part in element.get("systemLanguage", "en").split(","))
    return "en" in languages and not element.get("requiredExtensions")


class Tree:
    def __init__(self, root: Element) -> None:
        self.root = root
        self.is_inkscapes = root.find(INKSCAPE_VIEW) is not None
        self.parents = {child: parent for parent in root.iter() for child in parent}
        self._by_link = {f"#{name}": each for each in reversed([*root.iter()]) if (name := each.get("id"))}

    def at(self, link: str, *tags: str) -> Element | None:
        """Return the element that a link leads to, if it has one of the tags. No other file or address is ever read."""
        found = self._by_link.get(link.strip())
        return found if found is not None and (not tags or tag_of(found) in tags) else None

    def original_of(self, element: Element) -> Element | None:
        return self.at(element.get("href", element.get(_XLINK, "")))
