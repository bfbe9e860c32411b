"""A level as an SVG picture."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any
from xml.etree.ElementTree import Element, SubElement

from ropewright._formats.colours import COLOURS, FLOOR, ROPE, TRAIL, style_of
from ropewright._formats.xml_text import xml_bytes, xml_safe
from ropewright._game.editable import EditableGame
from ropewright._kinds import zone_of
from ropewright._kinds.anchor import Anchor
from ropewright._kinds.start import Start
from ropewright._kinds.turret import Turret
from ropewright._model.fields import format_number
from ropewright._model.inputs import Input
from ropewright._model.level import Level
from ropewright._model.objects import LevelObject, Marker, Solid, label
from ropewright._model.progress import report, reported
from ropewright._model.shapes import outline_of, route_of
from ropewright._sim.geometry.lattice import XY, to_pixels

_SHEET = 500  # objects
_MARKER_RADIUS = 9.0  # px, for what has none of its own


def _draw(parent: Element, tag: str, **attributes: Any) -> Element:
    texts = {
        k.replace("_", "-"): v if isinstance(v, str) else format_number(round(v, 2)) for k, v in attributes.items()
    }
    return SubElement(parent, tag, texts)


def _points(points: Iterable[XY]) -> str:
    return " ".join(f"{format_number(round(x, 2))},{format_number(round(y, 2))}" for x, y in points)


def _line(parent: Element, points: Iterable[XY], colour: str, width: float, **more: Any) -> None:
    _draw(
        parent,
        "polyline",
        points=_points(points),
        fill="none",
        stroke=colour,
        stroke_width=width,
        stroke_linejoin="round",
        **more,
    )


def _draw_object(root: Element, thing: LevelObject, state_of: dict[str, Any]) -> None:
    colour = COLOURS[style_of(thing)]
    group = _draw(root, "g", fill=colour, stroke=colour, **{"class": thing.type})
    SubElement(group, "title").text = xml_safe(label(thing))
    if route := route_of(thing):
        _line(group, route, colour, 1.2, stroke_dasharray="5 4")
    if isinstance(thing, Solid):
        outline = state_of.get(thing.id) or map(to_pixels, outline_of(thing))
        _draw(group, "polygon", points=_points(outline), fill_opacity=0.4, stroke_width=1.5, stroke_linejoin="round")
        return
    assert isinstance(thing, Marker)
    x, y = state_of.get(thing.id, (thing.x, thing.y))
    if zone := zone_of(thing):
        _draw(group, "circle", cx=thing.x, cy=thing.y, r=zone, fill_opacity=0.07, stroke_opacity=0.5)
    if isinstance(thing, Turret):
        _line(group, ((x, y), (x + 2.2 * _MARKER_RADIUS, y)), colour, 6)
    is_hollow = thing.type in ("goal", "pickup", "anchor")
    _draw(
        group,
        "circle",
        cx=x,
        cy=y,
        r=getattr(thing, "radius", _MARKER_RADIUS),
        fill_opacity=0.3 if is_hollow else 1,
        stroke_width=2,
    )


def encode_svg(level: Level, run: Sequence[Input] | None = None) -> bytes:
    return xml_bytes(_picture(level, run))


def svg_sheets(level: Level, run: Sequence[Input] | None = None) -> Iterator[bytes]:
    """The same picture as several files of a few objects each, to be drawn one over another."""
    whole = _picture(level, run)
    for first in reported(range(0, len(whole), _SHEET)):
        sheet = Element(whole.tag, whole.attrib)
        sheet.extend(whole[first : first + _SHEET])
        yield xml_bytes(sheet)


def _picture(level: Level, run: Sequence[Input] | None) -> Element:
    """With a run, movers and the rope are shown as it leaves them, with the player's trail."""
    rope, trail, state_of = (
        [(end.x, end.y) for end in level.objects if isinstance(end, Anchor | Start)],
        [],
        dict[str, Any](),
    )
    if run is not None:
        game, ticks = EditableGame(level), sum(held.ticks for held in run)
        trail = [to_pixels(game.position)]
        for tick in game.play(run):
            report(tick / ticks)
            trail.append(to_pixels(game.position))
        state = game.state
        rope, state_of = list(state.rope), {**state.solids, **state.orbs, **state.chasers}
    (x, y), (width, height) = level.origin, level.size
    view = " ".join(map(format_number, (x, y, width, height)))
    root = Element(
        "svg",
        xmlns="http://www.w3.org/2000/svg",
        width=format_number(width),
        height=format_number(height),
        viewBox=view,
    )
    SubElement(root, "title").text = xml_safe(level.name)
    _draw(root, "rect", x=x, y=y, width=width, height=height, fill=FLOOR)
    for thing in reported(sorted(level.objects, key=lambda thing: isinstance(thing, Marker))):
        _draw_object(root, thing, state_of)
    if len(rope) > 1:
        _line(root, rope, ROPE, 2.5, id="rope")
    if trail:
        _line(root, trail, TRAIL, 1.5, id="trail", stroke_opacity=0.8)
        _draw(root, "circle", cx=trail[-1][0], cy=trail[-1][1], r=max(3, level.player.radius), fill=TRAIL)
    return root
