"""The canvas: shows one document and hands the pointer to its tools."""

from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent

from ropewright._api.geometry import UNITS_PER_PIXEL, Boxes, Point, to_point
from ropewright._api.levels import area_of
from ropewright._api.scene import draw_ground
from ropewright._api.signals import Connection
from ropewright_editor.canvas.grid import draw_grid
from ropewright_editor.canvas.items import LevelItem
from ropewright_editor.canvas.navigation import NavigableView
from ropewright_editor.canvas.overlay import OverlayItem
from ropewright_editor.canvas.reference import draw_reference
from ropewright_editor.document.groups import with_their_groups
from ropewright_editor.drawing.artist import Artist
from ropewright_editor.drawing.pictures import draw_void
from ropewright_editor.drawing.strokes import rect_of
from ropewright_editor.look.appearance import appearance, theme
from ropewright_editor.look.images import picture_in
from ropewright_editor.look.widgets import draw_focus_frame
from ropewright_editor.scenery.picking import Ground, is_backdrop, things_at, wire_at
from ropewright_editor.scenery.scenery import scenery_of
from ropewright_editor.tools.pointer import Pointer
from ropewright_editor.tools.toolbox import Toolbox

_K = Qt.Key
_ARROWS: dict[int, Point] = {_K.Key_Left: (-1, 0), _K.Key_Right: (1, 0), _K.Key_Up: (0, -1), _K.Key_Down: (0, 1)}


class Canvas(NavigableView):
    pointer_moved = Signal(QPointF)  # in level pixels
    menu_requested = Signal(QPoint, object)  # where on the screen, and the objects there
    wire_menu_requested = Signal(QPoint, object)  # where on the screen, and the wire
    escaped = Signal()  # Esc, with no gesture to cancel

    def __init__(self, toolbox: Toolbox) -> None:
        super().__init__()
        self.toolbox, self.document = toolbox, toolbox.context.document
        self.shows_grid = True
        self.last_pointer: QPointF | None = None  # in level pixels; stays when the pointer leaves
        self.level_item = LevelItem(self.document, scenery := scenery_of(self.document))
        self.overlay = OverlayItem(toolbox, self.level_item)
        self.scene().addItem(self.level_item)
        self.scene().addItem(self.overlay)
        scenery.outdated.connect(self._outdate)
        for signal in (self.document.changed, self.document.preview_changed, self.document.assets_changed):
            signal.connect(self._repaint)
        scenery.repaint_needed.connect(self._repaint)
        self.document.view_state_changed.connect(self._follow_view_state)
        self.document.part_changed.connect(self._repaint)
        toolbox.wire_clicked.connect(self._offer_wire)
        toolbox.updated.connect(self.refresh)
        appearance().changed.connect(self.refresh)
        self._ground: object = None  # what the cached background shows
        self.setCacheMode(NavigableView.CacheModeFlag.CacheBackground)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.viewport().setAutoFillBackground(False)
        self.setAccessibleName("Level canvas")
        self.fit_level()

    def _outdate(self, boxes: Boxes | None, is_urgent: bool) -> None:
        self.level_item.outdate(boxes, is_urgent)

    def _repaint(self) -> None:
        self.viewport().update()

    def _offer_wire(self, wire: Connection) -> None:
        self.wire_menu_requested.emit(
            self.viewport().mapToGlobal(self.mapFromScene(self.last_pointer or QPointF())), wire
        )

    def _follow_view_state(self) -> None:
        self.level_item.tiles.clear()
        self.resetCachedContent()
        self.refresh()

    def reveal_selection(self) -> None:
        """Bring the selection into view, zooming only if it would not fit or could not be seen."""
        area = rect_of(self.document.selected_stack.bounds).adjusted(-20, -20, 20, 20)
        view = self.mapToScene(self.viewport().rect()).boundingRect()
        if area.width() > view.width() or area.height() > view.height():
            self.fit(area)
        elif not view.contains(area) or max(area.width(), area.height()) * self.zoom < 20:
            self.centre_on(area.center(), self.zoom if max(area.width(), area.height()) * self.zoom >= 20 else 0.5)

    def refresh(self) -> None:
        self.show_cursor(Qt.CursorShape.ArrowCursor if self.toolbox.name == "select" else Qt.CursorShape.CrossCursor)
        self.viewport().update()

    def show_movers_at(self, tick: int) -> None:
        self.toolbox.context.tick = tick
        self.refresh()

    def fit_level(self) -> None:
        self.fit(rect_of(area_of(self.document.settings)))

    def paintEvent(self, event: QPaintEvent) -> None:
        document, grid = self.document, self.shows_grid and self.toolbox.context.snapping.grid
        # Qt scrolls the cache by whole device pixels, which would drift at a fractional scale.
        place = self.zoom if self.devicePixelRatioF().is_integer() else self.viewportTransform()
        style = document.assets.style
        ground = (
            theme(),
            style,
            document.assets.images.get(style.background),
            area_of(document.settings),
            grid,
            type(place),
            place,
        )
        if ground != self._ground:
            self._ground = ground
            self.resetCachedContent()
        super().paintEvent(event)
        if self.hasFocus():
            with QPainter(self.viewport()) as painter:
                draw_focus_frame(painter, self.viewport().rect())

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        settings, area = self.document.settings, QRectF(rect).adjusted(*(side / self.zoom for side in (-2, -2, 2, 2)))
        assets = self.document.assets
        artist = Artist(painter, theme(), self.zoom, scenery_of(self.document).circuit.badges, assets)
        draw_void(artist, rect_of(area_of(settings)), area)
        artist.paint(draw_ground(area_of(settings), artist.look))
        if reference := self.document.view_state.reference:
            draw_reference(painter, reference)
        floor = area.intersected(rect_of(area_of(settings)))
        if self.shows_grid and not floor.isEmpty():
            cell = self.toolbox.context.snapping.grid / UNITS_PER_PIXEL
            is_on_image = picture_in(assets, assets.style.background) is not None
            draw_grid(painter, artist.theme, floor, cell, self.zoom, is_on_image=is_on_image)

    def _pointer(self, event: QMouseEvent) -> Pointer:
        at = self.last_pointer = self.overlay.pointer = self.level_point(event.position())
        self.pointer_moved.emit(at)
        keys = Qt.KeyboardModifier
        held = (bool(event.modifiers() & key) for key in (keys.ShiftModifier, keys.ControlModifier, keys.AltModifier))
        return Pointer(to_point((at.x(), at.y())), self.zoom, *held)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.pans(event):
            return
        if event.button() == Qt.MouseButton.LeftButton:
            self.toolbox.use(lambda tool: tool.press(self._pointer(event)))
        elif event.button() == Qt.MouseButton.RightButton and self.toolbox.tool.is_busy:
            self.toolbox.finish_gesture()
        elif event.button() == Qt.MouseButton.RightButton:
            pointer = self._pointer(event)
            tick = self.toolbox.context.tick
            under = things_at(self.document, pointer.at, pointer.units(4), tick)
            shows_wires = self.overlay.rules.shows_wires or self.toolbox.name == "wire"
            is_bare = all(is_backdrop(self.document, thing) or isinstance(thing, Ground) for thing in under)
            if shows_wires and is_bare and (wire := wire_at(self.document, pointer.at, pointer.units(5), tick)):
                self._offer_wire(wire)
                return
            if under and not any(thing.id in self.document.selection for thing in under):
                self.document.select(with_their_groups(self.document, [under[0].id]))
            self.menu_requested.emit(event.globalPosition().toPoint(), under)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if not self.pans(event) and event.button() == Qt.MouseButton.LeftButton:
            self.toolbox.use(lambda tool: tool.double_click(self._pointer(event)))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not self.pans(event):
            is_down = event.buttons() & Qt.MouseButton.LeftButton
            self.toolbox.use(lambda tool: (tool.drag if is_down else tool.hover)(self._pointer(event)))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.pans(event)
        if event.button() == Qt.MouseButton.LeftButton:
            self.toolbox.use(lambda tool: tool.release(self._pointer(event)))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.toolbox.use(lambda tool: tool.confirm())
        elif event.key() == Qt.Key.Key_Escape:
            was_busy = self.toolbox.tool.is_busy
            self.toolbox.back_out()
            if not was_busy:
                self.escaped.emit()
        elif way := _ARROWS.get(event.key()):
            is_coarse = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
            size = self.toolbox.context.snapping.grid if is_coarse else UNITS_PER_PIXEL
            self.toolbox.nudge((way[0] * size, way[1] * size), continues=event.isAutoRepeat())
        else:
            event.ignore()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.viewport().update()
        super().focusInEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.toolbox.use(lambda tool: tool.interrupt())
        super().focusOutEvent(event)

    def leaveEvent(self, event: QEvent) -> None:
        self.overlay.pointer = None
        self.toolbox.tool.unhover()
        self.refresh()
