"""The picture of a game, and the keys and pointer that steer it."""

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, QSizeF, Qt, Signal
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from ropewright._model.level import area_of
from ropewright_editor.drawing.artist import Artist
from ropewright_editor.drawing.strokes import pen, rect_of, use
from ropewright_editor.keys import latin_key
from ropewright_editor.look.appearance import theme
from ropewright_editor.look.theme import faded
from ropewright_editor.playtest.camera import Camera
from ropewright_editor.playtest.captions import Banner, banner_for
from ropewright_editor.playtest.controls import STEERING_KEYS, Controls
from ropewright_editor.playtest.overlays import draw_hits, draw_lines_of_fire
from ropewright_editor.playtest.scene import GameScene
from ropewright_editor.playtest.session import Phase, Session
from ropewright_editor.waiting import is_waiting

_PICK_UP_REACH = 7  # screen px from the player's centre
IDLE = Banner("Press F5 to play the level", "Steer with the arrows, WASD or the mouse.", "text")


class _Shown:
    def __init__(self, session: Session) -> None:
        self.session, self.scene, self.tick = session, GameScene(session.edition), 0
        self.camera = Camera(rect_of(area_of(session.settings)), session.state.player, is_cursor=session.is_cursor)

    def follow_level(self, size: QSizeF) -> None:
        level, shown = self.session.settings, self.scene.edition.settings
        if self.session.edition is not self.scene.edition:
            self.scene.show_edition(self.session.edition)
        if (area_of(level), level.player) != (area_of(shown), shown.player):
            self.camera = Camera(rect_of(area_of(level)), self.session.state.player, is_cursor=self.session.is_cursor)
            self.camera.resize(size)


class GameView(QWidget):
    retry_requested = Signal()
    stop_requested = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.controls = Controls()
        self.overlays: set[str] = set()
        self.notice = IDLE  # shown while there is no game
        self._shown: _Shown | None = None
        self._position: QPointF | None = None  # of the pointer, in the pane
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAccessibleName("Play-test view")
        self.setProperty("plays", True)
        self.setMinimumSize(240, 160)

    def sizeHint(self) -> QSize:
        return QSize(560, 330)

    @property
    def camera(self) -> Camera | None:
        return self._shown.camera if self._shown else None

    def show_session(self, session: Session | None) -> None:
        self._shown = _Shown(session) if session else None
        if self._shown:
            self._shown.camera.resize(QSizeF(self.size()))
        self.follow_session()

    def follow_session(self) -> None:
        shown = self._shown
        if shown:
            state = shown.session.state
            shown.follow_level(QSizeF(self.size()))
            shown.camera.follow(state.player, abs(state.tick - shown.tick))
            shown.tick = state.tick
            self._aim_pointer(shown)
        is_player = shown and shown.session.is_cursor and shown.session.phase is Phase.PLAYING
        self.setCursor(Qt.CursorShape.CrossCursor if is_player else Qt.CursorShape.ArrowCursor)
        self.update()

    def _aim_pointer(self, shown: _Shown) -> None:
        at = None if self._position is None else shown.camera.transform.inverted()[0].map(self._position)
        self.controls.pointer = None if at is None else (at.x(), at.y())

    def _track(self, position: QPointF | None) -> None:
        self._position = position
        if shown := self._shown:
            self._aim_pointer(shown)
            shown.session.follow_pointer(max(shown.session.settings.player.radius, _PICK_UP_REACH / shown.camera.zoom))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.controls.is_button_down = bool(event.buttons() & Qt.MouseButton.LeftButton)
        # With a button down, moves go on arriving from outside the pane.
        is_outside = not QRectF(self.rect()).contains(event.position())
        self._track(None if is_outside and self._shown and self._shown.session.is_cursor else event.position())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def leaveEvent(self, event: QEvent) -> None:
        self._track(None)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._shown:
            self._shown.camera.resize(QSizeF(self.size()))
            self._track(None)  # the level has moved under the pointer

    def event(self, event: QEvent) -> bool:
        """During a game, plain keys are the game's: S steers, and Delete deletes nothing."""
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent) and self._shown:
            commanding = event.modifiers() & (Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier)
            if not commanding and not Qt.Key.Key_F1 <= event.key() <= Qt.Key.Key_F35:
                event.accept()
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = latin_key(event)
        if key in STEERING_KEYS:
            self.controls.press(key)
        elif key == Qt.Key.Key_R and not event.isAutoRepeat():
            self.retry_requested.emit()
        elif key == Qt.Key.Key_Escape:
            self.stop_requested.emit()

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if not event.isAutoRepeat():
            self.controls.release(latin_key(event))

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.controls.release_all()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if self._shown is None:
                painter.fillRect(self.rect(), QColor(theme().void))
                self._draw_banner(painter, self.notice, None)
                return
            session, transform = self._shown.session, self._shown.camera.transform
            painter.setTransform(transform)
            area = transform.inverted()[0].mapRect(QRectF(self.rect().adjusted(-1, -1, 1, 1)))
            self._shown.scene.paint(painter, area, session.state, session.bullets, self.overlays)
            artist = Artist(painter, theme(), transform.m11())
            draw_hits(artist, session.recording.marks, session.state.tick)
            if "fire" in self.overlays and not is_waiting():  # or another thread may be changing the game
                draw_lines_of_fire(artist, session.game.lines_of_fire())
            painter.resetTransform()
            player = transform.map(QPointF(*session.state.player))
            if session.phase is Phase.WAITING:
                use(painter, pen(theme().accent, 2, (3, 2)), faded(theme().accent, 0.15))
                painter.drawEllipse(player, 17, 17)
            if banner := banner_for(session):
                self._draw_banner(painter, banner, player)

    def _draw_banner(self, painter: QPainter, banner: Banner, player: QPointF | None) -> None:
        """In the middle of an empty pane, or in the half that the player is not in."""
        colours, flags = theme(), Qt.AlignmentFlag.AlignHCenter | Qt.TextFlag.TextWordWrap
        bold = self.font()
        bold.setBold(True)
        bold.setPointSizeF(bold.pointSizeF() * 1.2)
        room = QRectF(0, 0, self.width() - 64, self.height())
        lines = [(bold, getattr(colours, banner.colour), banner.headline), (self.font(), colours.muted, banner.advice)]
        boxes = []
        for font, _, text in lines:
            painter.setFont(font)
            boxes.append(painter.boundingRect(room, flags, text))
        plate = QRectF(0, 0, max(box.width() for box in boxes) + 36, sum(box.height() for box in boxes) + 24)
        plate.moveCenter(QRectF(self.rect()).center())
        if player is not None:
            plate.moveTop(14 if player.y() > self.height() / 2 else self.height() - plate.height() - 14)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            use(painter, pen(getattr(colours, banner.colour)), faded(colours.panel, 0.94))
            painter.drawRoundedRect(plate, 7, 7)
        top = plate.top() + 10
        for (font, colour, text), box in zip(lines, boxes, strict=True):
            painter.setFont(font)
            painter.setPen(QColor(colour))
            painter.drawText(QRectF(32, top, room.width(), box.height()), flags, text)
            top += box.height() + 4
