"""A graphics view that zooms at the pointer with the wheel or a pinch, and pans with a drag or two fingers."""

import math
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QInputDevice,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QResizeEvent,
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QFrame, QGraphicsScene, QGraphicsView, QLineEdit, QPlainTextEdit, QWidget

from ropewright_editor.canvas.items import SCENE_RECT
from ropewright_editor.keys import FocusFilter

_ZOOM_RANGE = (0.001, 128.0)
_ZOOM_PER_NOTCH = 1.2
_PAN_PER_NOTCH = 60  # screen px
_NOTCH = 120  # in the units of angleDelta
_STROKE_GAP_MS = 250  # a longer pause ends a stroke of two fingers
_HANDOVER_MS = 300
_FIT_MARGIN = 28  # screen px


class _SpaceWatcher(FocusFilter):
    """A filter that hears Space in any panel while the pointer is over the view, so that panning always works."""

    def __init__(self, view: "NavigableView") -> None:
        super().__init__(view)
        self._view = view
        self._owes_space = False

    def _follow_focus(self, earlier: QWidget | None, focused: QWidget | None) -> None:
        super()._follow_focus(earlier, focused)
        self._owes_space = False
        if focused is None:
            QTimer.singleShot(_HANDOVER_MS, self, self._release_if_unfocused)

    def _release_if_unfocused(self) -> None:
        """The key's release goes to another program. The focus is also nowhere as it passes between our windows."""
        if self._focused is None:
            self._view.hold_space(False)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() == QEvent.Type.ShortcutOverride:
            return False
        view, is_space = self._view, event.key() == Qt.Key.Key_Space
        if is_space and event.isAutoRepeat():
            return view.is_space_held
        if is_space and event.type() == QEvent.Type.KeyPress:
            if QApplication.activeModalWidget() or not (view.underMouse() or watched is view):
                return False
            view.hold_space(True)
            self._owes_space = isinstance(watched, QLineEdit | QPlainTextEdit) and not watched.property("numeric")
            return not watched.property("plays")
        if is_space:
            view.hold_space(False)
        # No pan took the focus away, so the space was meant for the text after all.
        if self._owes_space and (is_space or event.type() == QEvent.Type.KeyPress):
            self._owes_space = False
            if isinstance(watched, QLineEdit):
                watched.insert(" ")
            elif isinstance(watched, QPlainTextEdit):
                watched.insertPlainText(" ")
        return False


class NavigableView(QGraphicsView):
    zoom_changed = Signal(float)

    def __init__(self) -> None:
        super().__init__()
        self._scene = QGraphicsScene(SCENE_RECT, self)
        self._scene.setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.setScene(self._scene)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setTransformationAnchor(QGraphicsView.ViewportAnchor.NoAnchor)
        self.setResizeAnchor(QGraphicsView.ViewportAnchor.AnchorViewCenter)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.FullViewportUpdate)
        self.setMouseTracking(True)
        self.setAcceptDrops(False)
        self.is_space_held = False
        self._pan_from: QPointF | None = None
        self._remainder = QPointF()  # screen px still to be scrolled: scroll bars take whole ones
        self._pivot = QPointF()  # the point of the level that the last zoom kept still
        self._last_stroke = -math.inf  # ms
        self._fitted: QRectF | None = None  # kept in view through resizes, until the designer navigates
        self._tool_cursor = Qt.CursorShape.ArrowCursor
        _SpaceWatcher(self)

    @property
    def zoom(self) -> float:
        return self.transform().m11()

    def level_point(self, position: QPointF) -> QPointF:
        return self.viewportTransform().inverted()[0].map(position)

    def zoom_by(self, factor: float, about: QPointF | None = None) -> None:
        """Keep the level still under this point of the viewport, by default its middle."""
        about = QRectF(self.viewport().rect()).center() if about is None else about
        # The many small steps of a pinch keep one pivot, or their rounding would add up.
        if (self.viewportTransform().map(self._pivot) - about).manhattanLength() > 1:
            self._pivot = self.level_point(about)
        self._show(self._pivot, about, self.zoom * factor)

    def centre_on(self, point: QPointF, zoom: float) -> None:
        self._show(point, QRectF(self.viewport().rect()).center(), zoom)

    def fit(self, area: QRectF) -> None:
        room = QRectF(self.viewport().rect()).adjusted(_FIT_MARGIN, _FIT_MARGIN, -_FIT_MARGIN, -_FIT_MARGIN)
        self._show(area.center(), room.center(), min(room.width() / area.width(), room.height() / area.height()))
        self._fitted = area

    def bookmark(self) -> Callable[[], None]:
        """Return a function that brings back what is in view now."""
        if self._fitted is not None:
            return partial(self.fit, self._fitted)
        return partial(self.centre_on, self.level_point(QRectF(self.viewport().rect()).center()), self.zoom)

    def _show(self, point: QPointF, position: QPointF, zoom: float) -> None:
        zoom = min(max(zoom, _ZOOM_RANGE[0]), _ZOOM_RANGE[1])
        self.setTransform(QTransform.fromScale(zoom, zoom))
        self._remainder = QPointF()
        self._scroll(self.viewportTransform().map(point) - position)
        self.zoom_changed.emit(zoom)

    def _scroll(self, distance: QPointF) -> None:
        self._fitted = None
        whole = (distance + self._remainder).toPoint()
        self._remainder += distance - QPointF(whole)
        for bar, part in ((self.horizontalScrollBar(), whole.x()), (self.verticalScrollBar(), whole.y())):
            bar.setValue(bar.value() + part)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._fitted is not None:
            self.fit(self._fitted)

    def _is_from_fingers(self, event: QWheelEvent) -> bool:
        """Small steps and pixelDelta prove nothing, since a high-resolution wheel has both."""
        if event.phase() != Qt.ScrollPhase.NoScrollPhase:  # macOS and Wayland, which may call any mouse a touchpad
            return True
        is_touchpad = event.deviceType() == QInputDevice.DeviceType.TouchPad
        if is_touchpad and not QApplication.platformName().startswith(("cocoa", "wayland")):
            return True
        # Windows reports a touchpad as a wheel. Only a sideways step gives it away, for the rest of that stroke.
        is_stroke = bool(event.angleDelta().x()) or 0 <= event.timestamp() - self._last_stroke < _STROKE_GAP_MS
        if is_stroke:
            self._last_stroke = event.timestamp()
        return is_stroke

    def wheelEvent(self, event: QWheelEvent) -> None:
        notches = QPointF(event.angleDelta()) / _NOTCH
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier or not self._is_from_fingers(event):
            if notches.y():  # with Ctrl, this is also how Windows reports a pinch
                self.zoom_by(_ZOOM_PER_NOTCH ** notches.y(), event.position())
            return
        has_pixels = event.phase() != Qt.ScrollPhase.NoScrollPhase  # on X11 pixelDelta is in the driver's own units
        travel = (
            QPointF(event.pixelDelta()) if has_pixels and not event.pixelDelta().isNull() else notches * _PAN_PER_NOTCH
        )
        if not travel.isNull():
            self._scroll(-travel)

    def viewportEvent(self, event: QEvent) -> bool:
        if not isinstance(event, QNativeGestureEvent):
            return super().viewportEvent(event)
        if event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
            self.zoom_by(1 + event.value(), self.viewport().mapFromGlobal(event.globalPosition()))
        elif event.gestureType() == Qt.NativeGestureType.PanNativeGesture:
            self._scroll(-event.delta())
        event.accept()
        return True

    def hold_space(self, held: bool) -> None:
        self.is_space_held = held
        self.show_cursor(self._tool_cursor)

    def show_cursor(self, shape: Qt.CursorShape) -> None:
        """The tool's cursor, for whenever the hand is not shown."""
        self._tool_cursor = shape
        hand = Qt.CursorShape.OpenHandCursor if self.is_space_held else shape
        wanted = hand if self._pan_from is None else Qt.CursorShape.ClosedHandCursor
        if self.viewport().cursor().shape() != wanted:
            self.viewport().setCursor(wanted)

    def pans(self, event: QMouseEvent) -> bool:
        """Take the event if it belongs to a pan."""
        if event.type() in (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick):
            with_space = self.is_space_held and event.button() == Qt.MouseButton.LeftButton
            if with_space or event.button() == Qt.MouseButton.MiddleButton:
                self._pan_from = event.position()
        if self._pan_from is None:
            return False
        self._scroll(self._pan_from - event.position())
        is_over = event.type() == QEvent.Type.MouseButtonRelease or event.buttons() == Qt.MouseButton.NoButton
        self._pan_from = None if is_over else event.position()
        self.show_cursor(self._tool_cursor)
        return True
