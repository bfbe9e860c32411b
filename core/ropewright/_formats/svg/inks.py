"""The one colour that stands for a fill or a stroke."""

from functools import cache
from statistics import fmean
from xml.etree.ElementTree import Element

from ropewright._formats.svg.cascade import Cascade, Note, Style
from ropewright._formats.svg.tree import Tree, tag_of
from ropewright._formats.svg.values import UNSEEN, Ink, channels, colour_of, link_in, plain_ink, share

_GRADIENTS = ("linearGradient", "radialGradient")
_PATTERNS = ("pattern", "hatch", "meshgradient")
_PATTERN = Ink("#808080", is_pattern=True)
IMAGE = Ink("#ffffff", is_pattern=True)
_MOST_TEMPLATES = 20


def _plain(text: str, style: Style) -> Ink:
    return plain_ink(style["color"] if text == "currentcolor" else text)


class Inks:
    def __init__(self, tree: Tree, cascade: Cascade, note: Note) -> None:
        self._tree, self._cascade, self._note = tree, cascade, note
        self._served = cache(self._ink_of_server)

    def _ink_of_server(self, server: Element) -> tuple[Ink | None, bool]:
        """Return a gradient's or a pattern's ink, and whether it fades out. An empty one follows its link."""
        for _ in range(_MOST_TEMPLATES):
            if len(server) or (template := self._tree.original_of(server)) is None:
                break
            server = template
        if tag_of(server) in _PATTERNS:
            shown = [self._tree.original_of(each) if tag_of(each) == "use" else each for each in server.iter()]
            is_image = any(each is not None and tag_of(each) == "image" for each in shown)  # as Figma writes one
            return IMAGE if is_image else _PATTERN if len(server) else None, False
        styles = [self._cascade.in_place(stop) for stop in server if tag_of(stop) == "stop"]
        stops = [_plain(style["stop-color"], style) for style in styles]
        alphas = [stop.alpha * share(style["stop-opacity"]) for stop, style in zip(stops, styles, strict=True)]
        if not any(alphas):
            return None, False
        parts = zip(*(channels(stop.colour) for stop in stops), strict=True)
        return Ink(colour_of(*(fmean(part, alphas) for part in parts)), fmean(alphas)), not all(alphas)

    def is_gradient(self, text: str) -> bool:
        return (link := link_in(text)) is not None and self._tree.at(link[0], *_GRADIENTS) is not None

    def of(self, style: Style, name: str) -> Ink | None:
        """Return the ink of the style's fill or stroke, as `name` says, or None if nothing would be seen."""
        text, ink = style[name], None
        if link := link_in(text):
            if (server := self._tree.at(link[0], *_GRADIENTS, *_PATTERNS)) is not None:
                (ink, fades), text = self._served(server), "none"
                if fades:
                    self._note("changed: a gradient that fades out was taken whole")
            else:
                text = link[1].lower() or "none"
                if not link[1]:
                    self._note("left out: paint that is not in this file")
        if text != "none" and not text.startswith("context-"):
            ink = _plain(text, style)
        alpha = ink.alpha * share(style[f"{name}-opacity"]) if ink else 0
        return ink._replace(alpha=alpha) if ink and alpha > UNSEEN else None
