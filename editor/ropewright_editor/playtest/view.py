"""The picture of a game with the overlays that were asked for, and the keys and pointer that steer it."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent, QTransform
from PySide6.QtWidgets import QWidget

from ropewright._api.geometry import XY, to_point
from ropewright._api.levels import area_of
from ropewright._api.play import KEY_WAYS
from ropewright._api.scene import SightLine
from ropewright_editor.canvas.trails import draw_crosses
from ropewright_editor.drawing.artist import Artist
from ropewright_editor.drawing.strokes import pen, point_of, use
from ropewright_editor.keys import latin_key, physical_name
from ropewright_editor.look.appearance import theme
from ropewright_editor.look.theme import faded
from ropewright_editor.look.widgets import draw_focus_frame
from ropewright_editor.playtest.captions import idle_banner
from ropewright_editor.playtest.pointer_lock import PointerLock
from ropewright_editor.playtest.recording import Mark
from ropewright_editor.playtest.scene import GameScene
from ropewright_editor.playtest.session import Phase, Session
from ropewright_editor.progress import is_waiting


def draw_bend_sides(artist: Artist, rope: Sequence[XY]) -> None:
    """Put a letter outside each bend: R where the rope, going from the anchor, turns right, and L where left."""
    painter, transform = artist.painter, artist.painter.worldTransform()
    painter.save()
    painter.resetTransform()
    for a, b, c in set(zip(rope, rope[1:], rope[2:], strict=False)):
        back, onward = (QLineF(*b, *end).unitVector() for end in (a, c))
        is_right = back.dx() * onward.dy() - back.dy() * onward.dx() < 0
        outward = QPointF(-back.dy(), back.dx()) * (1 if is_right else -1)
        at = transform.map(QPointF(*b)) + outward * 13
        use(painter, pen(artist.theme.accent if is_right else artist.theme.goal))
        painter.drawText(at + QPointF(-4, 5), "R" if is_right else "L")
    painter.restore()


def draw_lines_of_fire(artist: Artist, lines: Iterable[SightLine]) -> None:
    clear, blocked = pen(artist.theme.danger, 1.3), pen(faded(artist.theme.bullet, 0.6), 1.3, (3, 3))
    for start, end, is_clear in lines:
        use(artist.painter, clear if is_clear else blocked)
        artist.painter.drawLine(QLineF(point_of(start), point_of(end)))


def draw_hits(artist: Artist, marks: Iterable[Mark], tick: int) -> None:
    """Draw a cross wherever an invulnerable player has been hit so far."""
    use(artist.painter, pen(artist.theme.danger, 2))
    draw_crosses(artist, (mark.place for mark in marks if mark.kind == "hit" and mark.tick <= tick), 5)


class GameView(QWidget):
    retry_requested = Signal()
    stop_requested = Signal()
    focus_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.overlays: set[str] = set()
        self.notice = idle_banner()  # shown while there is no game
        self._session: Session | None = None
        self._scene: GameScene | None = None
        self._lock = PointerLock(self)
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
    def transform(self) -> QTransform:
        """The map from the level to the pane, while there is a game."""
        assert self._session is not None
        camera = self._session.steering.camera
        return QTransform(camera.zoom, 0, 0, camera.zoom, *camera.shift)

    def show_session(self, session: Session | None) -> None:
        self._session, self._scene = session, GameScene(session.game, self._paint_again) if session else None
        self._fit()
        self.follow_session()

    def _fit(self) -> None:
        if self._session:
            self._session.steering.resize((self.width(), self.height()), 1)

    def _paint_again(self) -> None:
        """Ask for an update from within a paint, when Qt would forget a plain one."""
        QTimer.singleShot(1, self, self.update)

    def follow_session(self) -> None:
        if self._session and self._scene and self._session.revision is not self._scene.revision:
            level, earlier = self._session.settings, self._scene.revision.settings
            self._scene.follow_edit()
            if (area_of(level), level.player) != (area_of(earlier), earlier.player):
                self._fit()
        mouse = self._session.steering.mouse if self._session else None
        self._lock.update(is_wanted=bool(mouse and mouse.wants_lock and self.hasFocus()))
        self.setCursor(Qt.CursorShape.CrossCursor if mouse and mouse.is_carrying else Qt.CursorShape.ArrowCursor)
        self.update()

    def release_keys(self) -> None:
        if self._session:
            self._session.steering.keys.release_all()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._session is None:
            return
        mouse = self._session.steering.mouse
        if self._lock.is_locked:
            mouse.move_by(self._lock.take_travel())
            return
        origin, self._origin = self._origin, event.globalPosition() - event.position()
        if mouse.is_carrying and (origin - self._origin).manhattanLength() > 1.5:  # the pane has moved, not the hand
            mouse.let_go()
        self._lock.pointer = event.globalPosition().toPoint()
        position = event.position().x(), event.position().y()
        is_button_down = bool(event.buttons() & Qt.MouseButton.LeftButton)
        if is_button_down and event.button() == Qt.MouseButton.LeftButton:
            mouse.press(position)
        else:
            mouse.move_to(position, is_button_down)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)
        if self._session and event.button() == Qt.MouseButton.RightButton:
            self._session.begin_rewind(str(event.button()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)
        if self._session:
            self._session.steering.keys.release(str(event.button()))

    def leaveEvent(self, event: QEvent) -> None:
        if self._session and not self._lock.is_locked:
            self._session.steering.mouse.let_go()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()
        self.follow_session()

    def event(self, event: QEvent) -> bool:
        """Keep plain keys for a game that is shown: S steers, and Delete deletes nothing."""
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent) and self._session:
            commanding = event.modifiers() & (Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier)
            if not commanding and not Qt.Key.Key_F1 <= event.key() <= Qt.Key.Key_F35:
                event.accept()
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        session, name = self._session, physical_name(event)
        if session and (name in KEY_WAYS or name == "Space"):
            session.steering.keys.press(name, KEY_WAYS.get(name, (0, 0)), event.isAutoRepeat())
        elif event.isAutoRepeat():
            return
        elif latin_key(event) == Qt.Key.Key_R:
            self.retry_requested.emit()
        elif session and latin_key(event) in (Qt.Key.Key_Backspace, Qt.Key.Key_Z):
            session.begin_rewind(name)
        elif event.key() == Qt.Key.Key_Escape:
            session.pause() if session and session.steering.mouse.wants_lock else self.stop_requested.emit()

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if self._session and not event.isAutoRepeat():
            self._session.steering.keys.release(physical_name(event))

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.focus_changed.emit()
        self.update()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.release_keys()
        if self._session and self._lock.is_locked:
            self._session.steering.mouse.let_go()
        self.focus_changed.emit()
        self.follow_session()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if self._session and self._scene:
                self._draw_game(painter, self._session, self._scene)
            else:
                self._draw_notice(painter)
            if self.hasFocus():
                painter.resetTransform()
                draw_focus_frame(painter, self.rect())

    def _draw_game(self, painter: QPainter, session: Session, scene: GameScene) -> None:
        transform = self.transform
        painter.setTransform(transform)
        area = transform.inverted()[0].mapRect(QRectF(self.rect().adjusted(-1, -1, 1, 1)))
        artist = scene.paint(painter, area, self.overlays)
        if "bends" in self.overlays:
            draw_bend_sides(artist, session.state.rope)
        draw_hits(artist, session.recording.marks, session.state.tick)
        if "fire" in self.overlays and not is_waiting():  # or another thread may be changing the game
            draw_lines_of_fire(artist, session.game.sight_lines())
        target = session.steering.mouse.target
        artist.paint(scene.scene.steering_aids(session.phase is Phase.WAITING, target and to_point(target)))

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
