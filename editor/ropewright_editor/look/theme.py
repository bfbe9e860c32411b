"""The palette, in dark and light. Reds kill, the rope is amber, and what the player wants is green or teal."""

from dataclasses import dataclass, replace
from functools import lru_cache

from PySide6.QtGui import QColor

from ropewright._api.scene import Style, glyph, is_floor_dark


@dataclass(frozen=True, eq=False)  # caches look it up by identity, which is quick
class Theme:
    is_dark: bool
    # The window
    panel: str
    field: str
    raised: str
    border: str
    text: str
    muted: str
    accent: str
    warning: str
    # The level
    void: str
    floor: str
    grid: str
    danger: str
    cutter: str
    rope: str
    goal: str
    bullet: str


DARK = Theme(
    is_dark=True,
    panel="#222733",
    field="#181c25",
    raised="#303747",
    border="#363e4f",
    text="#dfe4ee",
    muted="#939db2",
    accent="#5aa7ff",
    warning="#f5b841",
    void="#11141b",
    floor=glyph.FLOOR.dark,
    grid="#9fb0d0",
    danger=glyph.DANGER.dark,
    cutter=glyph.CUTTER.dark,
    rope=glyph.ROPE.dark,
    goal="#56d97f",
    bullet="#ff9147",
)

LIGHT = Theme(
    is_dark=False,
    panel="#f1f3f7",
    field="#ffffff",
    raised="#e0e5ee",
    border="#ccd3df",
    text="#1f2633",
    muted="#5f6a7e",
    accent="#1f6fdb",
    warning="#a86a00",
    void="#d9dee7",
    floor=glyph.FLOOR.light,
    grid="#3a4c70",
    danger=glyph.DANGER.light,
    cutter=glyph.CUTTER.light,
    rope=glyph.ROPE.light,
    goal="#1c9c4d",
    bullet="#e8670f",
)


def theme_under(theme: Theme, style: Style) -> Theme:
    """Return the theme for drawing a level in this style. All but the space round the level suits its floor."""
    if not (floor := style.palette.floor):
        return theme
    return _recoloured(DARK if is_floor_dark(style, theme.is_dark) else LIGHT, theme, floor)


@lru_cache(maxsize=16)
def _recoloured(base: Theme, window: Theme, floor: str) -> Theme:
    grid = "#ffffff" if base.is_dark else "#000000"
    return replace(base, void=window.void, border=window.border, floor=floor, grid=grid)


@lru_cache(maxsize=4096)
def qt_colour(colour: str) -> QColor:
    """Return a shared colour for "#rrggbb" or "#rrggbbaa". Qt itself would take the opacity to come first."""
    return QColor("#" + colour[7:] + colour[1:7])


def faded(colour: str, opacity: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result


def mixed(first: str, second: str, share: float) -> QColor:
    """Return a mixture of two colours, with `share` of the second."""
    return QColor(glyph.mixed_colour(first, second, share))
