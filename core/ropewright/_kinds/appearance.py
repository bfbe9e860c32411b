"""The colour or image that each thing has under a project's style."""

from ropewright._kinds import KINDS, glyph
from ropewright._kinds.glyph import mixed_colour
from ropewright._kinds.start import Start
from ropewright._model.objects import LevelObject, Marker, Solid
from ropewright._model.shapes import must_be_touched
from ropewright._model.style import Palette, Style
from ropewright._model.wiring import signal_of

_ROLES = {
    "start": "player",
    "anchor": "rope",
    "orb": "deadly",
    "goal": "goal",
    "pickup": "pickup",
    "receiver": "pickup",
    "text": "text",
}
BUILT_IN = {  # The colour for each field of a palette that is left empty.
    "floor": glyph.FLOOR,
    "wall": glyph.WALL,
    **{role: KINDS[kind].colour for kind, role in _ROLES.items()},
}


def _palette(colours: str) -> Palette:
    roles = ("floor", "wall", "deadly", "player", "rope", "goal", "pickup", "text")
    return Palette(unknown=None, **{role: f"#{colour}" for role, colour in zip(roles, colours.split(), strict=True)})


PRESETS = {
    "Ropewright": Palette(),
    "Paper": _palette("f6f1e4 3d4351 d9480f 1c6fd1 8a5a23 2b8a3e c98a00 c2622d"),
    "Neon": _palette("0d0221 3a1c8c ff2a8a 2de2e6 f9f871 4dff9a ffb627 e9e4ff"),
    "Forest": _palette("d9e8b8 3f6b3a a8321f 2563a8 7a4a1e e07b00 9b3fb5 101c0c"),
    "Cavern": _palette("d8b98a 5b4032 b3261e 1f5fa8 3a2a1c 1f7a4d 6b3fc0 f6e7c8"),
    "Blueprint": _palette("123a73 dbe9ff ff8a65 ffffff ffd166 7bf1a8 8fd8ff e0701f"),
    "Candy": _palette("fff0f6 b197fc f03e6e 228be6 a9642b 12b886 f59f00 5f3dc4"),
}


def is_dark(colour: str) -> bool:
    red, green, blue = bytes.fromhex(colour[1:])
    return 0.299 * red + 0.587 * green + 0.114 * blue < 128


def rim_of(fill: str) -> str:
    """Return the colour for the edge of a solid that is filled with a designer's colour."""
    return mixed_colour(fill, "#ffffff" if is_dark(fill) else "#000000", 0.3)


def is_floor_dark(style: Style, otherwise: bool = True) -> bool:
    """Return whether the floor is dark, which decides between each built-in colour's two shades."""
    return is_dark(style.palette.floor) if style.palette.floor else otherwise


def chosen_colour(style: Style, thing: LevelObject) -> str:
    """Return the object's own colour or the palette's, or "" for its built-in look. A palette hides no rule."""
    if thing.color:
        return thing.color
    if isinstance(thing, Solid):
        is_special = thing.cuts_rope or must_be_touched(thing) or thing.must_avoid or thing.signal or thing.open_when
        return "" if is_special or thing.pushable else style.palette.deadly if thing.deadly else style.palette.wall
    return "" if signal_of(thing) else getattr(style.palette, _ROLES.get(thing.type, ""), "")


def sprite_of(style: Style, thing: LevelObject) -> str:
    """Return the path of a marker's image, or "". The player wears the start's sprite and colour."""
    if not isinstance(thing, Marker):
        return ""
    return thing.sprite or getattr(style.sprites, "player" if isinstance(thing, Start) else thing.type, "")
