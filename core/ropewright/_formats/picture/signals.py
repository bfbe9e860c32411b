"""The wires, badges and order numbers of an SVG picture."""

from collections import defaultdict
from collections.abc import Container, Sequence
from statistics import fmean
from xml.etree.ElementTree import Element, SubElement

import shapely

from ropewright._formats.exports.colours import Colours
from ropewright._formats.picture.svg_shapes import draw, draw_line, placing, svg_number
from ropewright._kinds.glyph import DANGER, MUST_TOUCH, glyph_radius
from ropewright._model.objects import LevelObject, Solid, whole_id
from ropewright._model.wiring import is_sent, senders_by_signal, signal_of, terms_of
from ropewright._sim.geometry.lattice import XY

_SENDER, _TERM = 22, 18  # px across a badge's plate
_BOW = 0.24  # of a wire's length, by which its control point stands off, so that it is not taken for a rope
# Strokes about (0, 0), which need no font.
_DIGITS = (
    "M0 -4.5C3.7 -4.5 3.7 4.5 0 4.5C-3.7 4.5 -3.7 -4.5 0 -4.5Z",
    "M-2.4 -2.6L0.6 -4.5V5",
    "M-2.7 -2.6C-2 -5.8 4.2 -5 2.1 -1L-2.6 4.4H3.2",
    "M-2.6 -3.4C1 -6.5 5.2 -1.4 -0.6 -0.3C5.6 0 2 6.8 -2.8 3.4",
    "M1.5 5V-4.5L-3 2H3.4",
    "M2.7 -4.4H-1.9L-2.2 -0.4C5 -2.6 3.8 7 -2.8 3.7",
    "M2.2 -4.3C-3.6 -5.4 -4 4.5 0 4.5C4.2 4.5 3.4 -3.4 -2.6 0.4",
    "M-3 -4.4H2.7L-1 5",
    "M0 -0.4C-3.3 -0.8 -3.1 -4.5 0 -4.5S3.3 -0.8 0 -0.4C-3.8 0 -3.6 4.5 0 4.5S3.8 0 0 -0.4Z",
    "M-2.2 4.3C3.6 5.4 4 -4.5 0 -4.5C-4.2 -4.5 -3.4 3.4 2.6 -0.4",
)
Placed = tuple[LevelObject, Sequence[XY]]  # with a solid's outline, or a marker's centre alone


def _spot(points: Sequence[XY]) -> XY:
    if len(points) < 3:
        return points[0] if points else (0, 0)
    shape = shapely.Polygon(points)
    spot = shape.centroid if not shape.is_valid or shape.contains(shape.centroid) else shape.representative_point()
    return (spot.x, spot.y) if spot else points[0]


def _mean(points: Sequence[XY]) -> XY:
    return fmean(x for x, _ in points), fmean(y for _, y in points)


def _largest_pieces(placed: Sequence[Placed]) -> list[Placed]:
    """A solid in several pieces has one set of tags."""
    pieces = defaultdict(list)
    for thing, points in placed:
        pieces[whole_id(thing)].append((thing, points))
    return [
        max(all_, key=lambda one: shapely.Polygon(one[1]).area) if all_[1:] else all_[0] for all_ in pieces.values()
    ]


class SignalPicture:
    def __init__(self, placed: Sequence[Placed], colours: Colours, sending: Container[str]) -> None:
        """`sending` has the ids of the senders that are on."""
        self._placed = placed = _largest_pieces(placed)
        self._colours, self._sending = colours, sending
        self._senders = senders_by_signal(thing for thing, _ in placed)
        self._spots = {thing.id: _spot(points) for thing, points in placed}
        self._rims = {points[0]: glyph_radius(thing) for thing, points in placed if not isinstance(thing, Solid)}

    def _draw_wire(self, root: Element, signal: str, start: XY, end: XY, *, is_lit: bool) -> None:
        """It sags downwards, and stops at a marker's rim."""
        a, b = complex(*start), complex(*end)
        bend = (a + b) / 2 + (b - a) * 1j * (_BOW if b.real >= a.real else -_BOW)
        a, b = (at + (bend - at) * min(1, self._rims.get(xy, 0) / abs(bend - at)) for at, xy in ((a, start), (b, end)))
        numbers = [svg_number(part) for point in (a, bend, b) for part in (point.real, point.imag)]
        style = {"stroke_width": 1.8 if is_lit else 1, "stroke_opacity": 0.95 if is_lit else 0.5, "class": "wire"}
        colour = self._colours.signal(signal)
        draw(root, "path", d="M{} {}Q{} {} {} {}".format(*numbers), fill="none", stroke=colour, **style)

    def draw_wires(self, root: Element) -> None:
        """A signal with several senders and several receivers has a junction."""
        receivers = defaultdict(list)
        for thing, _ in self._placed:
            for signal in {term.signal for term in terms_of(thing)}:
                receivers[signal].append(self._spots[thing.id])
        for signal, senders in self._senders.items():
            starts = [(self._spots[each.id], whole_id(each) in self._sending) for each in senders]
            ends = receivers[signal]
            wires = [(start, end, is_on) for start, is_on in starts for end in ends[: 1 if len(starts) > 1 else None]]
            if len(starts) > 1 and len(ends) > 1:
                hub, is_any_on = (
                    _mean([_mean([start for start, _ in starts]), _mean(ends)]),
                    any(on for _, on in starts),
                )
                wires = [(start, hub, is_on) for start, is_on in starts] + [(hub, end, is_any_on) for end in ends]
                draw(root, "circle", cx=hub[0], cy=hub[1], r=3, fill=self._colours.signal(signal))
            for start, end, is_on in wires:
                if start != end:
                    self._draw_wire(root, signal, start, end, is_lit=is_on)

    def _draw_badge(self, root: Element, centre: XY, side: float, signal: str, need: str, *, is_lit: bool) -> None:
        colour, shape, floor = self._colours.signal(signal), self._colours.badges[signal].path, self._colours.floor
        group = draw(root, "g", transform=placing(centre, side / 4), stroke=colour, **{"class": f"badge {need}"})
        draw(group, "circle", r=1.82, fill=floor, stroke=colour if need == "all" else "none", stroke_width=0.28)
        draw(group, "path", d=shape, fill=colour if is_lit else "none", stroke_width=0.26)
        for paint, width in ((floor, 0.8), (self._colours.ink, 0.34)) if need == "not" else ():
            draw_line(group, [(-1.1, 1.1), (1.1, -1.1)], paint, width, stroke_linecap="round")

    def draw_tags(self, root: Element, touched: Container[str], out_of_order: Container[str]) -> None:
        """In a row on a solid or above a marker: its order, the badge that it sends, and those that it hears."""
        for thing, points in self._placed:
            signal, order = signal_of(thing), getattr(thing, "order", None)
            tags = [(_SENDER, signal, "some", whole_id(thing) in self._sending)] if signal else []
            for term in dict.fromkeys(terms_of(thing)):
                holds = is_sent(term, self._senders, self._sending) != (term.need == "not")
                tags.append((_TERM, term.signal, term.need, holds))
            number = 0 if order is None else max(_SENDER, 8 * len(str(order)) + 8)
            at, way = complex(*self._spots[thing.id]), 1 + 0j
            if not isinstance(thing, Solid):
                at -= 1j * (glyph_radius(thing) * 1.1 + _TERM / 2)
            elif points and _is_tall(points):
                way = 1j
            at -= way * (number + sum(tag[0] for tag in tags)) / 2
            if number:
                marks = {"is_touched": whole_id(thing) in touched, "is_wrong": whole_id(thing) in out_of_order}
                _draw_number(root, self._colours, at + way * number / 2, number - 2, str(order), **marks)
                at += way * number
            for side, name, need, is_lit in tags:
                middle, at = at + way * side / 2, at + way * side
                self._draw_badge(root, (middle.real, middle.imag), side, name, need, is_lit=is_lit)


def _is_tall(points: Sequence[XY]) -> bool:
    width, height = (max(parts) - min(parts) for parts in zip(*points, strict=True))
    return bool(height > 1.5 * width)


def _draw_number(
    root: Element, colours: Colours, at: complex, width: float, text: str, *, is_touched: bool, is_wrong: bool
) -> None:
    colour, height = colours.shade(DANGER if is_wrong else MUST_TOUCH), _SENDER - 2
    ground, ink = (colour, colours.floor) if is_touched or is_wrong else (colours.floor, colour)
    group = draw(root, "g", transform=placing((at.real, at.imag), 1), **{"class": "order"})
    plate = {"x": -width / 2, "y": -height / 2, "width": width, "height": height, "rx": 2 if is_wrong else height / 2}
    draw(group, "rect", fill=ground, stroke=colour, stroke_width=1.5, **plate)
    SubElement(group, "title").text = text
    for place, digit in enumerate(text):
        shift = placing((8 * place - 4 * (len(text) - 1), 0), 1)
        draw(group, "path", d=_DIGITS[int(digit)], transform=shift, fill="none", stroke=ink, stroke_width=1.7)
    if is_wrong:
        draw_line(group, [(3 - width / 2, 0), (width / 2 - 3, 0)], ink, 1.2)
