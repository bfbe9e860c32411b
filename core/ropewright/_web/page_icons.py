"""The icons of the page's legend and counters, drawn as the levels draw the same things."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from ropewright._drawing.areas import draw_area
from ropewright._drawing.bodies import body_of
from ropewright._drawing.floors import draw_floor, glyphs_of_floor
from ropewright._drawing.look import Look
from ropewright._drawing.markers import draw_marker
from ropewright._kinds import KINDS
from ropewright._kinds.cargo import cargo_of
from ropewright._kinds.floor import Floor
from ropewright._kinds.glyph import circle as circle_path
from ropewright._kinds.glyph import line
from ropewright._model.objects import LevelObject, Marker, Pillar, Rect, Solid
from ropewright._model.shapes import must_be_touched
from ropewright._model.wiring import signal_of
from ropewright._scene.dial import draw_dial
from ropewright._scene.primitives import Figure, GlyphPart, Paint, circle
from ropewright._scene.stage import Dial, Glyph
from ropewright._sim.geometry.lattice import ORIGIN
from ropewright._web.page_records import RecordWriter


def glyph_icon(glyph: Glyph) -> list[Any]:
    """Return a glyph that fills the icon. A part that turns, such as a barrel, reaches beyond the radius."""
    turns = any(part.follows == "turning" for part in glyph)
    return [Figure(glyph, ORIGIN, 1500 if turns else 2000, (1, -1))]


def bullet_icon(look: Look) -> list[Any]:
    saw, paint = look.bullet_saw(4), Paint(look.colours.bullet, look.colours.danger)
    return [saw._replace(radius=2 * saw.radius), circle(ORIGIN, 800, paint)]


def countdown_icon(look: Look) -> list[Any]:
    hands, button = line((0, -0.34), (0, 0.12), (0.3, 0.32)), line((-0.24, -0.92), (0.24, -0.92))
    return glyph_icon((GlyphPart(circle_path(0.8, 0, 0.12) + hands + button, "", look.colours.ink, 0.14),))


def solid_icon(look: Look, tag: Glyph = (), **fields: Any) -> list[Any]:
    body = body_of(look, Rect(id="icon", x=-18, y=-18, width=36, height=36, **fields))
    return [*body.plain, *([Figure(tag, ORIGIN, 1300)] if tag else [])]


def dial_icon(look: Look, dial: Dial) -> list[Any]:
    post = body_of(look, Pillar(id="icon", x=0, y=0, radius=10, sides=8, must_touch=True))
    return [*post.plain, *draw_dial(dial, ORIGIN, 120, False)]


def flag_icon(look: Look, solid: Solid, flag: str) -> list[Any]:
    """Return a block with that flag alone. It has the solid's colour, unless that might stand for another flag."""
    is_alone = solid.deadly + solid.cuts_rope + must_be_touched(solid) == 1
    return solid_icon(look, (), color=solid.color if is_alone else "", **{flag: True})


def area_icon(marker: Marker, look: Look) -> list[Any]:
    fields: dict[str, Any] = {"x": 0, "y": 0, "area": ((-22, -22), (22, -22), (22, 22), (-22, 22))}
    tile = replace(marker, **fields)
    return [*draw_area(tile, look), draw_marker(tile, look)]


def floor_icon(floor: Floor, look: Look, is_off: bool = False, **fields: Any) -> list[Any]:
    tile = replace(floor, points=[(-20, -20), (20, -20), (20, 20), (-20, 20)], **fields)
    return [draw_floor(tile, look), Figure(glyphs_of_floor(tile, look)[is_off][0], ORIGIN, 1700)]


def counters(things: Sequence[LevelObject], look: Look, writer: RecordWriter) -> list[dict[str, Any]]:
    """Return a counter for each kind of which the goal waits for some objects."""
    found = []
    for name, kind in KINDS.items():
        if kind.rules and (counter := kind.rules.counter):
            required = (each for each in things if each.type == name and getattr(each, "required", False))
            if plainest := min(required, key=lambda each: (signal_of(each), cargo_of(each)), default=None):
                icon = writer.write(glyph_icon(look.glyph_of(plainest)))
                found.append({"kind": name, **counter._asdict(), "icon": icon})
    return found


def touch_icon(things: Sequence[LevelObject], look: Look) -> list[Any]:
    """Return the icon for the counter of the solids to be touched, which is empty if there are none."""
    post = next((each for each in things if isinstance(each, Solid) and must_be_touched(each)), None)
    return flag_icon(look, post, "must_touch") if post else []
