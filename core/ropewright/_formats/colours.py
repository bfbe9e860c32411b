"""The colours that exports give each kind of object."""

from ropewright._kinds import KINDS, glyph, kind_of
from ropewright._kinds.badges import Badge, badges_for
from ropewright._model.level import Level
from ropewright._model.objects import LevelObject, Solid
from ropewright._model.shapes import must_be_touched
from ropewright._model.signals import read_term
from ropewright._model.table import table_of
from ropewright._model.wiring import signal_of, signals_of

COLOURS = {
    "wall": glyph.WALL.dark,
    "deadly": glyph.DANGER.dark,
    "cuts_rope": glyph.CUTTER.dark,
    "must_touch": glyph.MUST_TOUCH.dark,
    **{name: kind.colour.dark for name, kind in KINDS.items() if kind.glyph},
    "path": "#939db2",
}


def style_of(thing: LevelObject) -> str:
    """A key of COLOURS."""
    if isinstance(thing, Solid):
        if thing.cuts_rope or must_be_touched(thing):
            return "cuts_rope" if thing.cuts_rope else "must_touch"
        return "deadly" if thing.deadly else "wall"
    return thing.type


def badges_of(level: Level) -> dict[str, Badge]:
    objects = table_of(level.objects)
    return badges_for(signals_of(objects.at(objects.dynamic_rows)))


def marker_colour(marker: LevelObject, badges: dict[str, Badge]) -> glyph.Colour:
    return badges[signal].colour if (signal := signal_of(marker)) else kind_of(marker).colour


def solid_colours(solid: Solid, badges: dict[str, Badge]) -> tuple[str, str]:
    """Its fill and its edge. A door is filled in its first signal's colour, and a flag's colour wins the edge."""
    style, signal = style_of(solid), read_term(solid.open_when[0]).signal if solid.open_when else solid.signal
    edge = badges[signal].colour.dark if signal and style == "wall" else COLOURS[style]
    return badges[signal].colour.dark if solid.open_when else edge, edge
