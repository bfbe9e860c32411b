"""Icons, drawn from SVG or from a kind's glyph, in the colours of the theme in force."""

from functools import cache, lru_cache
from typing import Literal

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QIcon, QIconEngine, QPainter, QPen, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication, QProxyStyle, QStyle, QStyleOption, QWidget

from ropewright._api.objects import KINDS
from ropewright._api.scene import Badge, GlyphPart, Look, Style, badge_glyph, coloured
from ropewright._api.signals import Term
from ropewright_editor.bundled import bundled_folder
from ropewright_editor.look.appearance import theme
from ropewright_editor.look.glyphs import draw_glyph, glyph_bounds
from ropewright_editor.look.theme import Theme, mixed

_SWATCH_SIDE = 48  # px; enough for the densest screen
# The other icons take the text's colour.
_TINTS = {
    "play": "goal",
    "error": "danger",
    "cross": "danger",
    "patrols": "danger",
    "warning": "warning",
    "proved": "goal",
    "unproved": "warning",
    "not-in-game": "warning",
}
# Qt's own pictures for these are black in any theme.
_STANDARD = {
    QStyle.StandardPixmap[f"SP_{standard}"]: name
    for name, standards in {
        "back": "ArrowBack ArrowLeft FileDialogBack",
        "forward": "ArrowForward ArrowRight",
        "up": "ArrowUp FileDialogToParent",
        "new-folder": "FileDialogNewFolder",
        "gallery": "FileDialogListView",
        "details": "FileDialogDetailedView",
        "collapsed": "ToolBarHorizontalExtensionButton",
        "expanded": "ToolBarVerticalExtensionButton",
        "close": "LineEditClearButton TitleBarCloseButton DockWidgetCloseButton TabCloseButton",
        "duplicate": "TitleBarNormalButton",
    }.items()
    for standard in standards.split()
}


@lru_cache(maxsize=512)
def _render(name: str, colour: str, side: int) -> QPixmap:
    source = (bundled_folder("resources") / "icons" / f"{name}.svg").read_bytes()
    pixmap = QPixmap(side, side)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        QSvgRenderer(source.replace(b"currentColor", colour.encode())).render(painter, QRectF(pixmap.rect()))
    return pixmap


@lru_cache(maxsize=128)
def _render_glyph(glyph: tuple[GlyphPart, ...], side: int, opacity: float = 1) -> QPixmap:
    pixmap, bounds = QPixmap(side, side), glyph_bounds(glyph)
    pixmap.fill(Qt.GlobalColor.transparent)
    radius = 0.86 * side / max(bounds.width(), bounds.height())
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setOpacity(opacity)
        centre = QRectF(pixmap.rect()).center() - bounds.center() * radius
        draw_glyph(painter, glyph, centre, radius)
    return pixmap


def kind_colour(colours: Theme, kind: str) -> str:
    return KINDS[kind].colour.dark if colours.is_dark else KINDS[kind].colour.light


def badge_icon(colours: Theme, badge: Badge, need: Literal["some", "all", "not"] = "some") -> QIcon:
    look = Look(Style(), badges={"": badge}, is_dark=colours.is_dark)
    return QIcon(_render_glyph(badge_glyph(look, Term(need, "")), _SWATCH_SIDE))


class _ThemedEngine(QIconEngine):
    def __init__(self, name: str) -> None:
        super().__init__()
        self._name = name

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        colours, side = theme(), max(1, min(size.width(), size.height()))
        if self._name in KINDS and KINDS[self._name].glyph:
            glyph = coloured(KINDS[self._name].glyph, kind_colour(colours, self._name), colours.is_dark)
            return QPixmap(_render_glyph(glyph, side, 0.3 if mode == QIcon.Mode.Disabled else 1))
        colour = getattr(colours, _TINTS.get(self._name, "text"))
        if mode == QIcon.Mode.Disabled:
            colour = mixed(colours.panel, colours.text, 0.3).name()
        return QPixmap(_render(self._name, colour, side))

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        square = QRect(0, 0, side := min(rect.width(), rect.height()), side)
        square.moveCenter(rect.center())
        painter.drawPixmap(square, self.pixmap(square.size() * painter.device().devicePixelRatioF(), mode, state))

    def clone(self) -> QIconEngine:
        return _ThemedEngine(self._name)


@cache
def icon(name: str) -> QIcon:
    return QIcon(_ThemedEngine(name))


class _ThemedStyle(QProxyStyle):
    def standardIcon(
        self, standard: QStyle.StandardPixmap, option: QStyleOption | None = None, widget: QWidget | None = None
    ) -> QIcon:
        return icon(_STANDARD[standard]) if standard in _STANDARD else super().standardIcon(standard, option, widget)


@cache
def use_themed_icons() -> None:
    """Give the application the Fusion style, with our icons in Qt's own widgets."""
    QApplication.setStyle(_ThemedStyle("Fusion"))


def swatch(colour: str) -> QIcon:
    """Return an icon of this colour, or one that is struck through if the colour is empty."""
    pixmap = QPixmap(_SWATCH_SIDE, _SWATCH_SIDE)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor(theme().muted), 3))
        painter.setBrush(QColor(colour or "transparent"))
        painter.drawRoundedRect(box := QRectF(2, 2, _SWATCH_SIDE - 4, _SWATCH_SIDE - 4), 9, 9)
        if not colour:
            painter.drawLine(*((inner := box.adjusted(4, 4, -4, -4)).bottomLeft(), inner.topRight()))
    return QIcon(pixmap)
