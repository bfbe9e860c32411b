"""The colours that exports give each kind of object."""

from ropewright._kinds import KINDS, glyph, kind_of
from ropewright._kinds.appearance import chosen_colour, is_floor_dark, rim_of, role_colour
from ropewright._kinds.badges import Badge, badges_for
from ropewright._model.level import Level
from ropewright._model.objects import Decoration, LevelObject, Solid
from ropewright._model.shapes import must_be_touched
from ropewright._model.signals import read_term
from ropewright._model.style import Style
from ropewright._model.table import table_of
from ropewright._model.wiring import signal_of, signals_of

_GREY = glyph.Colour("#939db2", "#6b7486")
COLOURS = {  # from the bottom up
    "floor": KINDS["text"].colour,
    "editable": _GREY,
    "wall": glyph.WALL,
    "deadly": glyph.DANGER,
    "cuts_rope": glyph.CUTTER,
    "must_touch": glyph.MUST_TOUCH,
    "decoration": KINDS["text"].colour,
    **{name: kind.colour for name, kind in KINDS.items() if kind.glyph},
    "path": _GREY,
}


def style_of(thing: LevelObject) -> str:
    """Return the object's key in COLOURS."""
    if isinstance(thing, Solid):
        if thing.cuts_rope or must_be_touched(thing):
            return "cuts_rope" if thing.cuts_rope else "must_touch"
        return "deadly" if thing.deadly else "wall"
    if isinstance(thing, Decoration):
        return "decoration" if thing.in_front else "floor"
    return thing.type


class Colours:
    """The colours of a resolved level under its project's style."""

    def __init__(self, level: Level, style: Style) -> None:
        objects = table_of(level.objects)
        self.badges: dict[str, Badge] = badges_for(signals_of(objects.at(objects.dynamic_rows)))
        self.style, self.is_dark = style, is_floor_dark(style)
        self.floor, self.ink = self.role("floor"), "#ffffff" if self.is_dark else glyph.INK.light

    def shade(self, colour: glyph.Colour) -> str:
        """Return the colour's shade for this floor."""
        return colour.dark if self.is_dark else colour.light

    def signal(self, name: str) -> str:
        return self.shade(self.badges[name].colour)

    def role(self, name: str) -> str:
        return self.shade(role_colour(self.style, name))

    def paint(self, paint: glyph.Paint, own: str) -> tuple[str, float]:
        """Return the colour and the opacity for a part of a glyph."""
        return glyph.resolve_paint(paint, glyph.Colour(own, own), is_dark=self.is_dark)

    def of(self, thing: LevelObject) -> str:
        """Return the colour of a marker or a text."""
        usual = self.badges[signal].colour if (signal := signal_of(thing)) else kind_of(thing).colour
        return chosen_colour(self.style, thing) or self.shade(usual)

    def of_solid(self, solid: Solid) -> tuple[str, str]:
        """Return a solid's fill and edge. A door is filled in its first signal's colour, and a flag's wins the edge."""
        style, signal = style_of(solid), read_term(solid.open_when[0]).signal if solid.open_when else solid.signal
        edge = self.shade(self.badges[signal].colour if signal and style == "wall" else COLOURS[style])
        if chosen := chosen_colour(self.style, solid):
            return chosen, edge if signal or style in ("cuts_rope", "must_touch") else rim_of(chosen)
        return self.signal(signal) if solid.open_when else edge, edge
