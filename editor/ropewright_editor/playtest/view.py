"""The picture of a game, and the keys and pointer that steer it."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QPointF, QRectF, QSize, QSizeF, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from ropewright._api.levels import area_of
from ropewright_editor.drawing.artist import Artist
from ropewright_editor.drawing.strokes import pen, rect_of, use
from ropewright_editor.keys import latin_key, physical_key
from ropewright_editor.look.appearance import theme
from ropewright_editor.look.theme import faded
from ropewright_editor.look.widgets import draw_focus_frame
from ropewright_editor.playtest.aim import Aim
from ropewright_editor.playtest.camera import Camera
from ropewright_editor.playtest.captions import idle_banner
from ropewright_editor.playtest.controls import STEERING_KEYS, Controls
from ropewright_editor.playtest.overlays import draw_hits, draw_lines_of_fire
from ropewright_editor.playtest.scene import GameScene
from ropewright_editor.playtest.session import Phase, Session
from ropewright_editor.progress import is_waiting


class _Shown:
    def __init__(self, session: Session, size: QSizeF, repaint: Callable[[], None]) -> None:
        self.session, self.scene, self.tick = session, GameScene(session.revision, repaint), 0
        self._set_up_camera(size)

    def _set_up_camera(self, size: QSizeF) -> None:
        session = self.session
        self.camera = Camera(rect_of(area_of(session.settings)), session.state.player, is_cursor=session.is_cursor)
        self.camera.resize(size)
        self.aim = Aim(session, self.camera)
        self.aim.let_go()

    def follow(self, size: QSizeF) -> None:
        session, level, shown = self.session, self.session.settings, self.scene.revision.settings
        if session.revision is not self.scene.revision:
            self.scene.show_revision(session.revision)
            self.aim.follow_edit()
        if (area_of(level), level.player) != (area_of(shown), shown.player):
            self._set_up_camera(size)
        if session.is_cursor and session.phase is Phase.WAITING:
            self.camera.make_room(session.state.player)
        elif not (session.is_cursor and session.phase is Phase.PLAYING):  # or only the pointer scrolls
            self.camera.follow(session.state.player, abs(session.state.tick - self.tick))
        self.tick = session.state.tick


class GameView(QWidget):
    retry_requested = Signal()
    stop_requested = Signal()
    focus_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.controls = Controls()
        self.overlays: set[str] = set()
        self.notice = idle_banner()  # shown while there is no game
        self._shown: _Shown | None = None
        self._origin = QPointF()  # of the pane on the screen, at the pointer's last move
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
        self._shown = _Shown(session, QSizeF(self.size()), self._paint_again) if session else None
        self.follow_session()

    def _paint_again(self) -> None:
        """For use while painting, when Qt would forget an update."""
        QTimer.singleShot(1, self, self.update)

    def follow_session(self) -> None:
        if shown := self._shown:
            shown.follow(QSizeF(self.size()))
        is_player = shown and shown.session.is_cursor and shown.session.phase is Phase.PLAYING
        self.setCursor(Qt.CursorShape.CrossCursor if is_player else Qt.CursorShape.ArrowCursor)
        self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.controls.is_button_down = bool(event.buttons() & Qt.MouseButton.LeftButton)
        origin, self._origin = self._origin, event.globalPosition() - event.position()
        if shown := self._shown:
            # With a button down, moves go on arriving from outside the pane.
            is_outside = shown.session.is_cursor and not QRectF(self.rect()).contains(event.position())
            if is_outside or (origin - self._origin).manhattanLength() > 1.5:
                shown.aim.let_go()
            if not is_outside:
                shown.aim.move_to(event.position())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)
        if self._shown and self.controls.is_button_down:
            self._shown.session.wake()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def leaveEvent(self, event: QEvent) -> None:
        if self._shown:
            self._shown.aim.let_go()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._shown:
            self._shown.camera.resize(QSizeF(self.size()))
            self._shown.aim.let_go()
            self.follow_session()

    def event(self, event: QEvent) -> bool:
        """During a game, plain keys are the game's: S steers, and Delete deletes nothing."""
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent) and self._shown:
            commanding = event.modifiers() & (Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier)
            if not commanding and not Qt.Key.Key_F1 <= event.key() <= Qt.Key.Key_F35:
                event.accept()
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (key := physical_key(event)) in STEERING_KEYS:
            self.controls.press(key)
            if self._shown and not event.isAutoRepeat():
                self._shown.session.wake()
        elif latin_key(event) == Qt.Key.Key_R and not event.isAutoRepeat():
            self.retry_requested.emit()
        elif event.key() == Qt.Key.Key_Escape:
            self.stop_requested.emit()

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if not event.isAutoRepeat():
            self.controls.release(physical_key(event))

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.focus_changed.emit()
        self.update()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.controls.release_all()
        self.focus_changed.emit()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._draw_game(painter, self._shown) if self._shown else self._draw_notice(painter)
            if self.hasFocus():
                draw_focus_frame(painter, self.rect())

    def _draw_game(self, painter: QPainter, shown: _Shown) -> None:
        session, transform = shown.session, shown.camera.transform
        painter.setTransform(transform)
        area = transform.inverted()[0].mapRect(QRectF(self.rect().adjusted(-1, -1, 1, 1)))
        shown.scene.paint(
            painter,
            area,
            session.state,
            session.sprites,
            session.bullets,
            self.overlays,
            session.sending,
            session.pivots,
        )
        artist = Artist(painter, theme(), transform.m11(), assets=session.revision.assets)
        draw_hits(artist, session.recording.marks, session.state.tick)
        if "fire" in self.overlays and not is_waiting():  # or another thread may be changing the game
            draw_lines_of_fire(artist, session.game.sight_lines())
        painter.resetTransform()
        use(painter, pen(artist.theme.accent, 2, (3, 2)), faded(artist.theme.accent, 0.15))
        if session.phase is Phase.WAITING:
            painter.drawEllipse(transform.map(QPointF(*session.state.player)), 17, 17)
        elif self.controls.is_button_down and self.controls.pointer and not session.is_cursor:
            painter.drawEllipse(transform.map(QPointF(*self.controls.pointer)), 6, 6)

    def _draw_notice(self, painter: QPainter) -> None:
        colours, bold = theme(), self.font()
        flags = Qt.AlignmentFlag.AlignHCenter | Qt.TextFlag.TextWordWrap
        bold.setBold(True)
        bold.setPointSizeF(bold.pointSizeF() * 1.2)
        painter.fillRect(self.rect(), QColor(colours.void))
        room = QRectF(32, 0, self.width() - 64, self.height())
        notice = self.notice
        lines = [(bold, getattr(colours, notice.colour), notice.headline), (self.font(), colours.muted, notice.advice)]
        heights = []
        for font, _, text in lines:
            painter.setFont(font)
            heights.append(painter.boundingRect(room, flags, text).height() + 4)
        room.setTop(max(0, (self.height() - sum(heights)) / 2))
        for (font, colour, text), height in zip(lines, heights, strict=True):
            painter.setFont(font)
            painter.setPen(QColor(colour))
            painter.drawText(room, flags, text)
            room.setTop(room.top() + height)
