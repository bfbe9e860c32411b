"""The colours of a solid."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtGui import QBrush, QColor, QImage, QTransform

from ropewright import Solid
from ropewright._api.objects import must_be_touched
from ropewright._api.scene import Badge, Style, chosen_colour, mixed_colour, rim_of
from ropewright._api.signals import read_term
from ropewright_editor.look.glyphs import in_theme
from ropewright_editor.look.theme import Theme

_STRIPE = 10  # screen px


class SolidLook(NamedTuple):
    fill: str
    edge: str
    stripe: str  # empty unless it is deadly
    is_bold: bool  # its edge is the sign of a rule
    has_teeth: bool
    speck: str  # its colour when it is too small for an edge


@lru_cache(maxsize=64)
def _stripes(ground: str, stripe: str) -> QImage:
    image = QImage(_STRIPE, _STRIPE, QImage.Format.Format_RGB32)
    colours = QColor(ground).rgb(), QColor(stripe).rgb()
    for x in range(_STRIPE):
        for y in range(_STRIPE):
            image.setPixel(x, y, colours[(x + y) % _STRIPE < 3])
    return image


def brush_for(look: SolidLook, zoom: float) -> QBrush:
    if not look.stripe:
        return QBrush(QColor(look.fill))
    brush = QBrush(_stripes(look.fill, look.stripe))
    brush.setTransform(QTransform.fromScale(1 / zoom, 1 / zoom))
    return brush


def signal_colour(theme: Theme, badges: Mapping[str, Badge], signal: str) -> str:
    return in_theme(theme, badges[signal].colour) if signal in badges else ""


def door_colour(theme: Theme, badges: Mapping[str, Badge], solid: Solid) -> str:
    return signal_colour(theme, badges, read_term(solid.open_when[0]).signal) if solid.open_when else ""


def _signal_of(solid: Solid) -> str:
    """The one that it sends, or else the first that moves it."""
    terms = (solid.motion.when if solid.motion else ()) or (solid.spin.when if solid.spin else ())
    return solid.signal or (read_term(terms[0]).signal if terms else "")


def look_of_solid(
    theme: Theme, style: Style, badges: Mapping[str, Badge], solid: Solid, *, lit: bool = False
) -> SolidLook:
    sign = theme.cutter if solid.cuts_rope else theme.must_touch if must_be_touched(solid) else ""
    door, wired = door_colour(theme, badges, solid), signal_colour(theme, badges, _signal_of(solid))
    return _look(theme, chosen_colour(style, solid), sign, door, wired, solid.deadly, solid.cuts_rope, lit)


@lru_cache(maxsize=1024)
def _look(theme: Theme, own: str, sign: str, door: str, wired: str, deadly: bool, cuts: bool, lit: bool) -> SolidLook:
    if own:
        edge = sign or door or wired
        stripe = mixed_colour(own, rim_of(own), 0.6) if deadly else ""
        return SolidLook(own, edge or rim_of(own), stripe, bool(edge), cuts, own)
    edge, is_bold = sign or (theme.danger if deadly else door or wired or theme.wall_edge), bool(sign or wired)
    if deadly and not lit:
        fill = mixed_colour(theme.floor, door, 0.4) if door else theme.deadly
        return SolidLook(
            fill, edge, mixed_colour(theme.deadly, theme.danger, 0.9 if door else 0.4), is_bold, cuts, edge
        )
    fill = mixed_colour(theme.floor, edge, 0.75 if lit else 0.25) if is_bold else theme.wall
    return SolidLook(mixed_colour(theme.floor, door, 0.55) if door else fill, edge, "", is_bold, cuts, edge)
