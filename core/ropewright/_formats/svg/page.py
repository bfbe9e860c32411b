"""The page: its size, its colour, and which paint is only its background."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple
from xml.etree.ElementTree import Element

import shapely

from ropewright._formats.svg.areas import without
from ropewright._formats.svg.cascade import Style
from ropewright._formats.svg.painter import OPAQUE, Paint
from ropewright._formats.svg.placing import area_of, fitting, view_box
from ropewright._formats.svg.tree import INKSCAPE_VIEW
from ropewright._formats.svg.values import Area, brightness, channels, length, plain_ink
from ropewright._model.progress import report
from ropewright._sim.geometry.lattice import XY

_DEFAULT_SIZE = (1000.0, 1000.0)  # px
_BACKGROUND_SHARE = 0.95  # of the page
_WHITE = "#ffffff"
_NEAR = 1 / 3  # in brightness
_ALIKE = 4.5 / 255  # a white that has been through a colour profile is seldom #ffffff


class Backdrop(NamedTuple):
    backgrounds: frozenset[int]  # places among the paints
    colours: tuple[str, ...]  # those that count as the page's

    def is_blank(self, paint: Paint) -> bool:
        return any(_is_in(paint, colour) for colour in self.colours)


def page_size(root: Element, style: Style) -> XY:
    """Return the page's size in pixels. A side that is not stated follows from the view box."""
    box, font_size = view_box(root), float(style["font-size"])
    natural = box[2:] if box else _DEFAULT_SIZE
    texts = [(style[name] or root.get(name, "")).strip() for name in ("width", "height")]
    stated = [
        None if text in ("", "auto") or text.endswith(("%", "vw", "vh")) else length(text, 1, font_size)
        for text in texts
    ]
    scale = next((side / whole for side, whole in zip(stated, natural, strict=True) if side and box), 1)
    width, height = (whole * scale if side is None else side for side, whole in zip(stated, natural, strict=True))
    return width, height


def sheet_of(root: Element, size: XY) -> Area:
    """Return the area that a background has to cover: the page, less the margins round a view box of another shape."""
    page, box = shapely.box(0, 0, *size), view_box(root)
    return page.intersection(area_of(box, fitting(root, (0, 0, *size))[0])) if box else page


def paper_colour(root: Element, style: Style) -> str:
    """Return the colour that shows where nothing is painted."""
    if (ink := plain_ink(style["background-color"])).alpha > OPAQUE:
        return ink.colour
    view = root.find(INKSCAPE_VIEW)
    return plain_ink((view is not None and view.get("pagecolor")) or "white").colour


@lru_cache(maxsize=1024)
def _are_alike(first: str, second: str) -> bool:
    return all(abs(a - b) < _ALIKE for a, b in zip(channels(first), channels(second), strict=True))


def _is_in(paint: Paint, colour: str) -> bool:
    return not paint.ink.is_pattern and _are_alike(paint.ink.colour, colour)


def _is_plain_cover(paint: Paint, page: Area) -> bool:
    """Return whether the paint is a fill that covers nearly all the page, with neither a hole nor a notch."""
    least = _BACKGROUND_SHARE * page.area
    if not paint.is_fill or paint.area.area < least:
        return False
    shown = paint.area.intersection(page)
    return bool(shown.area >= least and shown.convex_hull.area - shown.area < 1)


def _is_rock(cover: Paint, above: Sequence[Paint], paper: str, solid_colours: set[str]) -> bool:
    """Return whether a cover is rock: most paint on it is corridors, or all if it is pale enough to be a floor."""
    if _is_in(cover, paper):
        return False
    corridors, others = [], []
    for paint in above:
        if _is_in(paint, paper) and paint.ink.alpha > OPAQUE and paint.ink.colour not in solid_colours:
            corridors.append(paint.area)
        elif not _is_in(paint, cover.ink.colour):
            others.append(paint.area)
    if not corridors or (others and _is_near(cover.ink.colour, paper)):
        return False
    lead, tree = sum(area.area for area in corridors), shapely.STRtree(corridors)
    for area in others:  # without what lies in a corridor, such as lava or the hidden middle of its edging
        report()
        if (lead := lead - without(area, [corridors[near] for near in tree.query(area)]).area) <= 0:
            return False
    return True


def _is_near(colour: str, paper: str) -> bool:
    return abs(brightness(colour) - brightness(paper)) < _NEAR


def _veils(paints: dict[int, Paint], covers: set[int], paper: str) -> set[int]:
    """Return the places of the covers that hide nothing, wherever they lie, such as a tint or a grid."""
    veils = {place for place in covers if paints[place].ink.alpha <= OPAQUE or paints[place].ink.is_pattern}
    if all(place in covers or _is_in(paint, paper) for place, paint in paints.items()):
        # With no other walls, a pattern that has corridors on it is hatched rock.
        last = max(paints.keys() - covers, default=-1)
        return {place for place in veils if paints[place].ink.alpha <= OPAQUE or place > last}
    return veils


def _bottom_covers(paints: dict[int, Paint], covers: set[int], shapes: Collection[object], paper: str) -> list[int]:
    """Return the places of the covers that lie under everything but the paper's colour and the covering shapes."""
    lowest = takewhile(lambda place: paints[place].shape in shapes or _is_in(paints[place], paper), paints)
    return [place for place in lowest if place in covers]


def _paper_colours(paper: str) -> tuple[str, ...]:
    return (paper, _WHITE) if _is_near(paper, _WHITE) else (paper,)


def _backdrop_of_covers(paints: dict[int, Paint], behind: list[int], paper: str, solid_colours: set[str]) -> Backdrop:
    """Return the backdrop that the bottom covers make. The top one is no part of it if it is a wall or rock."""
    top, papers = paints[behind[-1]], _paper_colours(paper)
    above = [paint for place, paint in paints.items() if place > behind[-1] and paint.shape != top.shape]
    # A pale sheet under the rock is a page too. A dark one is Figma's canvas, whose colour walls may have.
    sheets = (paints[place].ink.colour for place in behind[:-1])
    floors = dict.fromkeys((paper, _WHITE, *(colour for colour in sheets if _is_near(colour, _WHITE))))
    dug = [floor for floor in floors if not _is_in(top, paper) and _is_rock(top, above, floor, solid_colours)]
    if top.ink.colour in solid_colours or dug:
        return Backdrop(frozenset(behind[:-1]), (*papers, *dug))
    colours = (top.ink.colour, *(colour for colour in papers if _is_near(top.ink.colour, colour)))
    return Backdrop(frozenset(behind), colours)


def find_backdrop(paints: dict[int, Paint], page: Area, paper: str, solid_colours: set[str]) -> Backdrop:
    """Find the backdrop among the paints that are seen. `solid_colours` were chosen as walls, so cut no corridors."""
    covers = {place for place, paint in paints.items() if _is_plain_cover(paint, page)}
    veils = _veils(paints, covers, paper)
    rest = {place: paint for place, paint in paints.items() if place not in veils}
    behind = _bottom_covers(rest, covers, {paints[place].shape for place in covers}, paper)
    if late := [place for place in rest if place in covers and place not in behind]:
        sheet, above = paints[late[-1]], [paint for place, paint in rest.items() if place > late[-1]]
        # A fresh sheet over a sketch erases it.
        if _is_near(sheet.ink.colour, _WHITE) and not _is_rock(sheet, above, paper, solid_colours):
            return Backdrop(frozenset({*behind, *veils}), (sheet.ink.colour, *_paper_colours(paper)))
    if not behind:
        return Backdrop(frozenset(veils), _paper_colours(paper))
    backgrounds, colours = _backdrop_of_covers(rest, behind, paper, solid_colours)
    return Backdrop(backgrounds | veils, colours)
