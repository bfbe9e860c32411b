"""A level as an SVG picture."""

from collections.abc import Container, Iterator, Sequence
from math import atan2, degrees
from typing import Any
from xml.etree.ElementTree import Element, SubElement

from ropewright._formats.colours import badges_of, marker_colour, solid_colours
from ropewright._formats.picture_sight import SightPicture
from ropewright._formats.picture_signals import SignalPicture
from ropewright._formats.svg_shapes import draw, draw_line, placing, svg_number, svg_points
from ropewright._formats.xml_text import xml_bytes, xml_safe
from ropewright._game.editable import EditableGame
from ropewright._kinds import glyph_of, kind_of, zone_of
from ropewright._kinds.anchor import Anchor
from ropewright._kinds.glyph import (
    DANGER,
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
from ropewright._kinds.turret import Turret
from ropewright._model.inputs import Input
from ropewright._model.level import Level
from ropewright._model.objects import LevelObject, Marker, Solid, label
from ropewright._model.progress import report, reported
from ropewright._model.revision import LevelRevision
from ropewright._model.shapes import centre_of, outline_of, pivot_of, reach_of, route_of, spin_of
from ropewright._model.wiring import signals_of
from ropewright._sim.geometry.lattice import UNITS_PER_PIXEL, XY, to_pixels
from ropewright._sim.system import Sprite

_SHEET = 500  # objects
_ARC_STEPS = 36


def _draw_glyph(parent: Element, glyph: Glyph, colour: Colour, centre: XY, radius: float, facing: float) -> None:
    radius = max(radius, LEAST_RADIUS)
    group = draw(parent, "g", transform=placing(centre, radius), fill="none", stroke="none", stroke_linecap="round")
    for shape in glyph:
        style: dict[str, Any] = {"stroke_width": shape.width or THIN_LINE / radius}
        for name, paint in (("fill", shape.fill), ("stroke", shape.stroke)):
            if paint:
                style[name], style[f"{name}_opacity"] = resolve_paint(paint, colour)
        if shape.follows == "turning":
            style["transform"] = f"rotate({svg_number(facing)})"
        elif shape.follows == "looking":
            style["transform"] = f"translate({' '.join(map(svg_number, polar(GAZE, facing)))})"
        draw(group, "path", d=shape.path, **style)


def _object_group(root: Element, thing: LevelObject, fill: str, stroke: str) -> Element:
    """With the object's title and its path."""
    group = draw(root, "g", fill=fill, stroke=stroke, **{"class": thing.type})
    SubElement(group, "title").text = xml_safe(label(thing))
    if route := route_of(thing):
        draw_line(group, route, stroke, 1.2, stroke_dasharray="5 4")
    return group


class _Picture:
    """With a run, everything is shown as the run leaves it, with the player's trail."""

    def __init__(self, level: Level, run: Sequence[Input] | None) -> None:
        self._level, self._badges, self._trail = level, badges_of(level), list[XY]()
        self._rope = [(end.x, end.y) for end in level.objects if isinstance(end, Anchor | Start)]
        self._solids = [thing for thing in level.objects if isinstance(thing, Solid)]
        self._dynamic = LevelRevision.of(level).dynamic_objects
        self._pivots = [(pivot_of(t), reach_of(t) * isinstance(t, Marker)) for t in self._dynamic if spin_of(t)]
        self._moved, self._sprites = dict[str, tuple[XY, ...]](), dict[str, Sprite]()
        self._open, self._touched, self._out_of_order = set[str](), set[str](), set[str]()
        self._sending: Container[str] = ()
        self._blocked: tuple[XY, ...] = ()
        if run is not None:
            self._play(run)
        self._sight = SightPicture(level, lambda: [self._points(s) for s in self._solids if s.id not in self._open])

    def _play(self, run: Sequence[Input]) -> None:
        game, ticks = EditableGame(self._level), sum(held.ticks for held in run)
        self._trail = [to_pixels(game.position)]
        for tick in game.play(run):
            report(tick / ticks)
            self._trail.append(to_pixels(game.position))
        state = game.state
        self._rope, self._moved, self._blocked = list(state.rope), state.solids, state.blocked
        self._open, self._touched, self._out_of_order = set(state.open), set(state.touched), set(state.out_of_order)
        self._sprites = {sprite.id: sprite for group in game.sprites().values() for sprite in group}
        self._sending, self._pivots = set(map(str, game.sending)), game.pivots()

    def _sprite(self, marker: LevelObject) -> Sprite:
        """After a run, a marker that has rules but no sprite is gone, and is dimmed."""
        home, is_gone = centre_of(marker), bool(self._trail and kind_of(marker).rules)
        return self._sprites.get(marker.id) or Sprite(marker.id, home, home, is_alert=False, is_dim=is_gone)

    def _points(self, thing: LevelObject) -> Sequence[XY]:
        """A solid's outline, or a marker's centre alone."""
        if isinstance(thing, Solid):
            return self._moved.get(thing.id) or [*map(to_pixels, outline_of(thing))]
        return [to_pixels(self._sprite(thing).centre)]

    def _draw_solid(self, root: Element, solid: Solid) -> None:
        fill, edge = solid_colours(solid, self._badges)
        style = {"fill_opacity": "0.8" if solid.id in self._sending else "0.55" if solid.open_when else "0.4"}
        style["stroke_width"] = "1.5"
        if solid.id in self._open:
            style = {"fill_opacity": "0.06", "stroke": fill, "stroke_opacity": "0.55", "stroke_dasharray": "4 4"}
        draw(_object_group(root, solid, fill, edge), "polygon", points=svg_points(self._points(solid)), **style)

    def _facing(self, marker: Marker, sprite: Sprite) -> float:
        if not self._trail:
            return getattr(marker, "aim", None) or 0
        (x, y), (player_x, player_y) = to_pixels(sprite.centre), self._trail[-1]
        across, down = sprite.facing or (player_x - x, player_y - y)
        return degrees(atan2(down, across))

    def _draw_marker(self, root: Element, marker: Marker) -> None:
        colour, sprite = marker_colour(marker, self._badges), self._sprite(marker)
        group, facing = _object_group(root, marker, colour.dark, colour.dark), self._facing(marker, sprite)
        centre, (x, y) = to_pixels(sprite.centre), to_pixels(sprite.zone_centre)
        if getattr(marker, "needs_sight", False):
            self._sight.draw_field_of_view(group, marker, centre, (x, y))
        elif zone := zone_of(marker):
            dashes = "5 4" if kind_of(marker).is_zone_dashed else "none"
            draw(group, "circle", cx=x, cy=y, r=zone, fill_opacity=0.07, stroke_opacity=0.5, stroke_dasharray=dashes)
        if isinstance(marker, Turret) and (marker.aim is not None or marker.shots > 1):
            self._sight.draw_fan(group, marker, facing)
        if sprite.is_dim:
            group.set("opacity", "0.45")
        glyph, radius = glyph_of(marker, is_sending=marker.id in self._sending), glyph_radius(marker)
        _draw_glyph(group, glyph, colour, centre, radius, facing)
        if share := sprite.time_left:
            arc = (polar(radius + 3.5, -90 - 360 * share * step / _ARC_STEPS) for step in range(_ARC_STEPS + 1))
            points = [(round(x + dx, 2), round(y + dy, 2)) for dx, dy in arc]
            draw_line(group, points, colour.dark, 3, **{"class": "time"})

    def _draw_pivots(self, root: Element) -> None:
        for pivot, orbit in dict.fromkeys(self._pivots):
            group = draw(root, "g", transform=placing(to_pixels(pivot), 1), fill="none", **{"class": "pivot"})
            if orbit:
                draw(group, "circle", r=orbit / UNITS_PER_PIXEL, stroke=DANGER.dark, stroke_dasharray="5 4")
            draw(group, "circle", r=4.5, fill=FLOOR.dark, stroke="#ffffff", stroke_width=1.3)
            draw(group, "circle", r=1.6, fill="#ffffff")

    def _draw_rope(self, root: Element) -> None:
        if len(self._rope) > 1:
            draw_line(root, self._rope, ROPE.dark, 2.5, id="rope")
        if len(self._blocked) == 2:
            draw_line(root, self._blocked, DANGER.dark, 3.5, id="blocked")
        for x, y in self._blocked if len(self._blocked) == 1 else ():
            draw(root, "circle", cx=x, cy=y, r=17, fill="none", stroke=DANGER.dark, stroke_width=3, id="blocked")

    def drawn(self) -> Element:
        level, trail = self._level, self._trail
        (x, y), (width, height) = level.origin, level.size
        root = Element("svg", xmlns="http://www.w3.org/2000/svg", width=svg_number(width), height=svg_number(height))
        root.attrib |= {"viewBox": " ".join(map(svg_number, (x, y, width, height))), "stroke-linejoin": "round"}
        SubElement(root, "title").text = xml_safe(level.name)
        draw(root, "rect", x=x, y=y, width=width, height=height, fill=FLOOR.dark)
        for solid in reported(self._solids):
            self._draw_solid(root, solid)
        tagged = (t for t in self._dynamic if signals_of([t]) or getattr(t, "order", None) is not None)
        signals = SignalPicture([(thing, self._points(thing)) for thing in tagged], self._badges, self._sending)
        signals.draw_wires(root)
        self._draw_pivots(root)
        if trail:
            draw_line(root, trail, PLAYER.dark, 1.5, id="trail", stroke_opacity=0.8)
        self._draw_rope(root)
        for marker in reported([thing for thing in self._dynamic if isinstance(thing, Marker)]):
            self._draw_marker(root, marker)
        signals.draw_tags(root, self._touched, self._out_of_order)
        if trail:
            _draw_glyph(root, PLAYER_GLYPH, PLAYER, trail[-1], level.player.radius, -90)
        return root


def encode_svg(level: Level, run: Sequence[Input] | None = None) -> bytes:
    return xml_bytes(_Picture(level, run).drawn())


def svg_sheets(level: Level, run: Sequence[Input] | None = None) -> Iterator[bytes]:
    """The same picture as several files of a few objects each, to be drawn one over another."""
    whole = _Picture(level, run).drawn()
    for first in reported(range(0, len(whole), _SHEET)):
        sheet = Element(whole.tag, whole.attrib)
        sheet.extend(whole[first : first + _SHEET])
        yield xml_bytes(sheet)
