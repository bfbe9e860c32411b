"""A level as an SVG picture."""

from collections.abc import Iterable, Iterator, Sequence
from math import atan2, degrees
from typing import Any
from xml.etree.ElementTree import Element, SubElement

from ropewright._formats.colours import COLOURS, style_of
from ropewright._formats.xml_text import xml_bytes, xml_safe
from ropewright._game.editable import EditableGame
from ropewright._kinds import kind_of, zone_of
from ropewright._kinds.anchor import Anchor
from ropewright._kinds.glyph import (
    FLOOR,
    GAZE,
    LEAST_RADIUS,
    PLAYER,
    ROPE,
    THIN_LINE,
    Colour,
    Glyph,
    glyph_radius,
    polar,
    resolve_paint,
)
from ropewright._kinds.start import PLAYER_GLYPH, Start
from ropewright._model.fields import format_number
from ropewright._model.inputs import Input
from ropewright._model.level import Level
from ropewright._model.objects import LevelObject, Marker, Solid, label
from ropewright._model.progress import report, reported
from ropewright._model.shapes import centre_of, outline_of, route_of
from ropewright._sim.geometry.lattice import XY, to_pixels
from ropewright._sim.system import Sprite

_SHEET = 500  # objects


def _number(value: float) -> str:
    return format_number(round(value, 4))


def _draw(parent: Element, tag: str, **attributes: Any) -> Element:
    texts = {k.replace("_", "-"): v if isinstance(v, str) else _number(v) for k, v in attributes.items()}
    return SubElement(parent, tag, texts)


def _points(points: Iterable[XY]) -> str:
    return " ".join(f"{format_number(x)},{format_number(y)}" for x, y in points)


def _line(parent: Element, points: Iterable[XY], colour: str, width: float, **more: Any) -> None:
    _draw(parent, "polyline", points=_points(points), fill="none", stroke=colour, stroke_width=width, **more)


def _draw_glyph(parent: Element, glyph: Glyph, colour: Colour, centre: XY, radius: float, facing: float) -> None:
    radius = max(radius, LEAST_RADIUS)
    placing = f"translate({_number(centre[0])} {_number(centre[1])}) scale({_number(radius)})"
    group = _draw(parent, "g", transform=placing, fill="none", stroke="none", stroke_linecap="round")
    for shape in glyph:
        style: dict[str, Any] = {"stroke_width": shape.width or THIN_LINE / radius}
        for name, paint in (("fill", shape.fill), ("stroke", shape.stroke)):
            if paint:
                style[name], style[f"{name}_opacity"] = resolve_paint(paint, colour)
        if shape.follows == "turning":
            style["transform"] = f"rotate({_number(facing)})"
        elif shape.follows == "looking":
            style["transform"] = f"translate({' '.join(map(_number, polar(GAZE, facing)))})"
        _draw(group, "path", d=shape.path, **style)


def _object_group(root: Element, thing: LevelObject) -> Element:
    """With the object's title and its path."""
    colour = COLOURS[style_of(thing)]
    group = _draw(root, "g", fill=colour, stroke=colour, **{"class": thing.type})
    SubElement(group, "title").text = xml_safe(label(thing))
    if route := route_of(thing):
        _line(group, route, colour, 1.2, stroke_dasharray="5 4")
    return group


def _draw_marker(root: Element, marker: Marker, sprite: Sprite | None, player: XY | None) -> None:
    """`player` is None without a run. After one, a marker that has rules but no sprite is gone, and is dimmed."""
    kind, group, home = kind_of(marker), _object_group(root, marker), centre_of(marker)
    sprite = sprite or Sprite(marker.id, home, home, is_alert=False, is_dim=bool(player and kind.rules))
    if zone := zone_of(marker):
        x, y = to_pixels(sprite.zone_centre)
        dashes = "5 4" if kind.is_zone_dashed else "none"
        _draw(group, "circle", cx=x, cy=y, r=zone, fill_opacity=0.07, stroke_opacity=0.5, stroke_dasharray=dashes)
    if sprite.is_dim:
        group.set("opacity", "0.45")
    x, y = to_pixels(sprite.centre)
    facing = degrees(atan2(player[1] - y, player[0] - x)) if player else 0
    _draw_glyph(group, kind.glyph, kind.colour, (x, y), glyph_radius(marker), facing)


def _picture(level: Level, run: Sequence[Input] | None) -> Element:
    """With a run, everything is shown as the run leaves it, with the player's trail."""
    rope = [(end.x, end.y) for end in level.objects if isinstance(end, Anchor | Start)]
    trail, outlines, sprites = list[XY](), dict[str, Any](), dict[str, Sprite]()
    if run is not None:
        game, ticks = EditableGame(level), sum(held.ticks for held in run)
        trail = [to_pixels(game.position)]
        for tick in game.play(run):
            report(tick / ticks)
            trail.append(to_pixels(game.position))
        state = game.state
        rope, outlines = list(state.rope), dict(state.solids)
        sprites = {sprite.id: sprite for group in game.sprites().values() for sprite in group}
    (x, y), (width, height) = level.origin, level.size
    root = Element("svg", xmlns="http://www.w3.org/2000/svg", width=_number(width), height=_number(height))
    root.attrib |= {"viewBox": " ".join(map(_number, (x, y, width, height))), "stroke-linejoin": "round"}
    SubElement(root, "title").text = xml_safe(level.name)
    _draw(root, "rect", x=x, y=y, width=width, height=height, fill=FLOOR.dark)
    for solid in reported([thing for thing in level.objects if isinstance(thing, Solid)]):
        outline = outlines.get(solid.id) or map(to_pixels, outline_of(solid))
        _draw(_object_group(root, solid), "polygon", points=_points(outline), fill_opacity="0.4", stroke_width="1.5")
    if trail:
        _line(root, trail, PLAYER.dark, 1.5, id="trail", stroke_opacity=0.8)
    if len(rope) > 1:
        _line(root, rope, ROPE.dark, 2.5, id="rope")
    for marker in reported([thing for thing in level.objects if isinstance(thing, Marker)]):
        _draw_marker(root, marker, sprites.get(marker.id), trail[-1] if trail else None)
    if trail:
        _draw_glyph(root, PLAYER_GLYPH, PLAYER, trail[-1], level.player.radius, -90)
    return root


def encode_svg(level: Level, run: Sequence[Input] | None = None) -> bytes:
    return xml_bytes(_picture(level, run))


def svg_sheets(level: Level, run: Sequence[Input] | None = None) -> Iterator[bytes]:
    """The same picture as several files of a few objects each, to be drawn one over another."""
    whole = _picture(level, run)
    for first in reported(range(0, len(whole), _SHEET)):
        sheet = Element(whole.tag, whole.attrib)
        sheet.extend(whole[first : first + _SHEET])
        yield xml_bytes(sheet)
