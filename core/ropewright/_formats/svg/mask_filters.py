"""The filters with which Illustrator and Inkscape invert a mask, or let it show what it does not cover."""

from typing import NamedTuple
from xml.etree.ElementTree import Element

from ropewright._formats.svg.cascade import Cascade
from ropewright._formats.svg.tree import tag_of
from ropewright._formats.svg.values import Ink, channels, colour_of, share, words

_SAME = (words("1 0 0 0 0 0 1 0 0 0 0 0 1 0 0 0 0 0 1 0"), ["1"])  # the latter as a saturation
_INVERSE = words("-1 0 0 0 1 0 -1 0 0 1 0 0 -1 0 1 0 0 0 1 0")


class MaskFilter(NamedTuple):
    inverts: bool
    is_backed: bool  # with white, all over the filter's region

    def applied(self, ink: Ink) -> Ink:
        return ink._replace(colour=colour_of(*(1 - part for part in channels(ink.colour)))) if self.inverts else ink


def mask_filter(element: Element, cascade: Cascade) -> MaskFilter | None:
    """Return what a filter does to a mask, or None if it does more than invert it or put white behind it."""
    steps, is_backed = list(element), False
    if [*map(tag_of, steps[-2:])] == ["feFlood", "feBlend"]:
        *steps, flood, blend = steps
        style = cascade.in_place(flood)
        is_white = style["flood-color"] in ("white", "#fff", "#ffffff") and share(style["flood-opacity"]) == 1
        if not (is_backed := is_white and blend.get("in2") == flood.get("result")):
            return None
    matrices = [words(step.get("values", "")) if tag_of(step) == "feColorMatrix" else [] for step in steps]
    if not all(matrix in (*_SAME, _INVERSE) for matrix in matrices):
        return None
    return MaskFilter(matrices.count(_INVERSE) % 2 == 1, is_backed)
