"""The colours that exports give each kind of object."""

from ropewright._kinds import KINDS, glyph
from ropewright._model.objects import LevelObject, Solid
from ropewright._model.shapes import must_be_touched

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
