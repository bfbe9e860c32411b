"""A level as an SVG picture."""

from collections.abc import Container, Iterator, Sequence
from math import atan2, degrees
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, SubElement

from ropewright._formats.disk.xml_text import xml_bytes, xml_safe
from ropewright._formats.exports.colours import Colours
from ropewright._formats.exports.exported import Exported
from ropewright._formats.picture.art import ArtPicture, Measure, draw_patch, guessed_width
from ropewright._formats.picture.masses import Mass, masses
from ropewright._formats.picture.sight import SightPicture
from ropewright._formats.picture.signals import SignalPicture
from ropewright._formats.picture.svg_shapes import draw, draw_line, placing, svg_number, svg_points
from ropewright._game.editable import EditableGame
from ropewright._kinds import glyph_of, kind_of, zone_of
from ropewright._kinds.anchor import Anchor
from ropewright._kinds.appearance import chosen_colour, rim_of, sprite_of
from ropewright._kinds.decorations import Image, Patch, Text
from ropewright._kinds.glyph import (
    DANGER,
    GAZE,
    LEAST_RADIUS,
    THIN_LINE,
    Glyph,
    glyph_radius,
    polar,
)
from ropewright._kinds.start import PLAYER_GLYPH, Start
from ropewright._kinds.turret import Turret
from ropewright._model.inputs import Input
from ropewright._model.level import Level
from ropewright._model.objects import Decoration, LevelObject, Marker, Solid, label, whole_id
from ropewright._model.progress import report, reported
from ropewright._model.revision import LevelRevision
from ropewright._model.shapes import centre_of, is_static, outline_of, pivot_of, reach_of, route_of, spin_of
from ropewright._model.wiring import signals_of
from ropewright._sim.geometry.lattice import UNITS_PER_PIXEL, XY, to_pixels
from ropewright._sim.system import Sprite

_SHEET = 500  # objects
_ARC_STEPS = 36


class _Look(NamedTuple):
    """Of a solid."""

    fill: str
    edge: str
    style: tuple[tuple[str, str], ...]
    is_opaque: bool = False
    is_striped: bool = False


def _object_group(root: Element, thing: LevelObject, fill: str, stroke: str) -> Element:
    """With the object's title and its path."""
    group = draw(root, "g", fill=fill, stroke=stroke, **{"class": thing.type})
    SubElement(group, "title").text = xml_safe(label(thing))
    if route := route_of(thing):
        draw_line(group, route, stroke, 1.2, stroke_dasharray="5 4")
    return group


class _Picture:
    """With a run, everything is shown as the run leaves it, with the player's trail."""

    def __init__(self, source: Level, run: Sequence[Input] | None, measure: Measure) -> None:
        self._exported = exported = Exported(source)
        self._level = level = exported.level
        self._colours, self._trail = Colours(level, exported.style), list[XY]()
        self._root = Element("svg", xmlns="http://www.w3.org/2000/svg")
        self._art = ArtPicture(self._root, exported.images, measure)
        self._rope = [(end.x, end.y) for end in level.objects if isinstance(end, Anchor | Start)]
        self._solids = [thing for thing in level.objects if isinstance(thing, Solid)]
        self._dynamic = LevelRevision.of(level).dynamic_objects
        self._pivots = [(pivot_of(t), reach_of(t) * isinstance(t, Marker)) for t in self._dynamic if spin_of(t)]
        self._moved, self._sprites = dict[str, tuple[XY, ...]](), dict[str, Sprite]()
        self._open, self._touched, self._out_of_order = set[str](), set[str](), set[str]()
        self._sending: Container[str] = ()
        self._blocked: tuple[XY, ...] = ()
        if run is not None:
            self._play(source, run)
        shut = (solid for solid in self._solids if whole_id(solid) not in self._open)
        self._sight = SightPicture(level, lambda: [*map(self._points, shut)])

    def _play(self, source: Level, run: Sequence[Input]) -> None:
        game, ticks = EditableGame(source), sum(held.ticks for held in run)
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

    def _look(self, solid: Solid) -> _Look:
        (fill, edge), name = self._colours.of_solid(solid), whole_id(solid)
        if name in self._open:
            faint = {"fill_opacity": "0.06", "stroke": fill, "stroke_opacity": "0.55", "stroke_dasharray": "4 4"}
            return _Look(fill, edge, tuple(faint.items()))
        if chosen_colour(self._colours.style, solid):
            width = "1.5" if edge == rim_of(fill) else "3"  # any other edge is the sign of a rule
            return _Look(fill, edge, (("stroke_width", width),), is_opaque=True, is_striped=solid.deadly)
        opacity = "0.8" if name in self._sending else "0.55" if solid.open_when else "0.4"
        return _Look(fill, edge, (("fill_opacity", opacity), ("stroke_width", "1.5")))

    def _draw_solids(self, root: Element) -> None:
        solids, joined = self._solids, dict[int, Mass | None]()
        looks = [self._look(solid) for solid in reported(solids)]
        if self._exported.has_own_look:
            keys = [(look, is_static(solid) or whole_id(solid)) for solid, look in zip(solids, looks, strict=True)]
            joined = masses([self._points(solid) for solid in solids], keys)
        for place, solid in enumerate(reported(solids)):
            look, mass = looks[place], joined.get(place)
            if place in joined and (mass is None or (mass.rim is not None and not look.is_opaque)):
                continue
            group, style = _object_group(root, solid, look.fill, look.edge), dict(look.style)
            tag, shape = "polygon", {"points": svg_points(self._points(solid))}
            if mass:
                tag, shape = "path", {"d": mass.area, "fill_rule": "evenodd"}
            draw(group, tag, **shape, **style | ({"stroke": "none"} if mass and mass.rim is not None else {}))
            if look.is_striped:
                draw(group, tag, **shape, fill=self._art.stripes(rim_of(look.fill)), stroke="none")
            if mass and mass.rim:
                draw(group, "path", d=mass.rim, fill="none", **style)

    def _draw_decorations(self, root: Element, *, in_front: bool) -> None:
        for thing in reported([t for t in self._dynamic if isinstance(t, Decoration) and t.in_front == in_front]):
            group = _object_group(root, thing, self._colours.of(thing), "none")
            if thing.opacity < 1:
                group.set("opacity", svg_number(thing.opacity))
            if isinstance(thing, Text):
                self._art.draw_text(group, thing)
            elif isinstance(thing, Image):
                self._art.draw_image(group, thing)
            elif isinstance(thing, Patch):
                draw_patch(group, thing, self._colours.of(thing))

    def _draw_glyph(self, parent: Element, glyph: Glyph, colour: str, centre: XY, radius: float, facing: float) -> None:
        radius = max(radius, LEAST_RADIUS)
        group = draw(parent, "g", transform=placing(centre, radius), fill="none", stroke="none", stroke_linecap="round")
        for shape in glyph:
            style: dict[str, Any] = {"stroke_width": shape.width or THIN_LINE / radius}
            for name, paint in (("fill", shape.fill), ("stroke", shape.stroke)):
                if paint:
                    style[name], style[f"{name}_opacity"] = self._colours.paint(paint, colour)
            if shape.follows == "turning":
                style["transform"] = f"rotate({svg_number(facing)})"
            elif shape.follows == "looking":
                style["transform"] = f"translate({' '.join(map(svg_number, polar(GAZE, facing)))})"
            draw(group, "path", d=shape.path, **style)

    def _facing(self, marker: Marker, sprite: Sprite) -> float:
        if not self._trail:
            return getattr(marker, "aim", None) or 0
        (x, y), (player_x, player_y) = to_pixels(sprite.centre), self._trail[-1]
        across, down = sprite.facing or (player_x - x, player_y - y)
        return degrees(atan2(down, across))

    def _draw_marker(self, root: Element, marker: Marker) -> None:
        colour, sprite = self._colours.of(marker), self._sprite(marker)
        group, facing = _object_group(root, marker, colour, colour), self._facing(marker, sprite)
        centre, (x, y) = to_pixels(sprite.centre), to_pixels(sprite.zone_centre)
        if getattr(marker, "needs_sight", False):
            self._sight.draw_field_of_view(group, marker, centre, (x, y))
        elif zone := zone_of(marker):
            dashes = "5 4" if kind_of(marker).is_zone_dashed else "none"
            draw(group, "circle", cx=x, cy=y, r=zone, fill_opacity=0.07, stroke_opacity=0.5, stroke_dasharray=dashes)
        if isinstance(marker, Turret) and (marker.aim is not None or marker.shots > 1):
            self._sight.draw_fan(group, marker, facing, colour)
        if sprite.is_dim:
            group.set("opacity", "0.45")
        glyph, radius = glyph_of(marker, is_sending=marker.id in self._sending), glyph_radius(marker)
        if self._art.has(image := sprite_of(self._colours.style, marker)):
            self._art.draw_sprite(group, image, centre, radius, facing * isinstance(marker, Turret))
        else:
            self._draw_glyph(group, glyph, colour, centre, radius, facing)
        if share := sprite.time_left:
            arc = (polar(radius + 3.5, -90 - 360 * share * step / _ARC_STEPS) for step in range(_ARC_STEPS + 1))
            points = [(round(x + dx, 2), round(y + dy, 2)) for dx, dy in arc]
            draw_line(group, points, colour, 3, **{"class": "time"})

    def _draw_pivots(self, root: Element) -> None:
        floor, ink, danger = self._colours.floor, self._colours.ink, self._colours.shade(DANGER)
        for pivot, orbit in dict.fromkeys(self._pivots):
            group = draw(root, "g", transform=placing(to_pixels(pivot), 1), fill="none", **{"class": "pivot"})
            if orbit:
                draw(group, "circle", r=orbit / UNITS_PER_PIXEL, stroke=danger, stroke_dasharray="5 4")
            draw(group, "circle", r=4.5, fill=floor, stroke=ink, stroke_width=1.3)
            draw(group, "circle", r=1.6, fill=ink)

    def _draw_rope(self, root: Element) -> None:
        danger = self._colours.shade(DANGER)
        if len(self._rope) > 1:
            draw_line(root, self._rope, self._colours.role("rope"), 2.5, id="rope")
        if len(self._blocked) == 2:
            draw_line(root, self._blocked, danger, 3.5, id="blocked")
        for x, y in self._blocked if len(self._blocked) == 1 else ():
            draw(root, "circle", cx=x, cy=y, r=17, fill="none", stroke=danger, stroke_width=3, id="blocked")

    def _draw_player(self, root: Element) -> None:
        centre, radius = self._trail[-1], self._level.player.radius
        if self._art.has(image := sprite_of(self._colours.style, self._start)):
            self._art.draw_sprite(root, image, centre, max(radius, LEAST_RADIUS))
        else:
            self._draw_glyph(root, PLAYER_GLYPH, self._colours.of(self._start), centre, radius, -90)

    @property
    def _start(self) -> Start:
        """A level that has been played has one."""
        return next(thing for thing in self._dynamic if isinstance(thing, Start))

    def drawn(self) -> Element:
        level, trail, root = self._level, self._trail, self._root
        (x, y), (width, height) = level.origin, level.size
        root.attrib |= {"width": svg_number(width), "height": svg_number(height)}
        root.attrib |= {"viewBox": " ".join(map(svg_number, (x, y, width, height))), "stroke-linejoin": "round"}
        SubElement(root, "title").text = xml_safe(level.name)
        draw(root, "rect", x=x, y=y, width=width, height=height, fill=self._colours.floor)
        self._art.draw_background(level, self._colours.style)
        self._draw_decorations(root, in_front=False)
        self._draw_solids(root)
        self._draw_decorations(root, in_front=True)
        tagged = (t for t in self._dynamic if signals_of([t]) or getattr(t, "order", None) is not None)
        signals = SignalPicture([(thing, self._points(thing)) for thing in tagged], self._colours, self._sending)
        signals.draw_wires(root)
        self._draw_pivots(root)
        if trail:
            draw_line(root, trail, self._colours.of(self._start), 1.5, id="trail", stroke_opacity=0.8)
        self._draw_rope(root)
        for marker in reported([thing for thing in self._dynamic if isinstance(thing, Marker)]):
            self._draw_marker(root, marker)
        signals.draw_tags(root, self._touched, self._out_of_order)
        if trail:
            self._draw_player(root)
        return root


def encode_svg(level: Level, run: Sequence[Input] | None = None) -> bytes:
    return xml_bytes(_Picture(level, run, guessed_width).drawn())


def svg_sheets(level: Level, run: Sequence[Input] | None, measure: Measure) -> Iterator[bytes]:
    """The same picture as several files of a few objects each, for Qt to draw one over another."""
    whole = _Picture(level, run, measure).drawn()
    for image in whole.iter("use"):
        image.attrib.pop("style", None)  # it is for browsers, and would hide from Qt that the image is to be crisp
    definitions = whole.findall("defs")
    for first in reported(range(0, len(whole), _SHEET)):
        sheet = Element(whole.tag, whole.attrib)
        sheet.extend(definitions + [each for each in whole[first : first + _SHEET] if each not in definitions])
        yield xml_bytes(sheet)
