"""Turns the pointer's movement into a place in the level. Nothing but that movement changes the place."""

from math import dist, hypot

from PySide6.QtCore import QPointF

from ropewright_editor.playtest.camera import Camera
from ropewright_editor.playtest.session import Phase, Session

_PICK_UP_REACH = 7  # screen px from the player's centre
_SLIP = 0.25  # of each movement, by which a player picked up off centre slides under the pointer


class Aim:
    def __init__(self, session: Session, camera: Camera) -> None:
        self._session, self._camera = session, camera
        self._position = QPointF()  # of the pointer, in the pane
        self._offset = QPointF()  # from the pointer to the player that it carries, in level px

    def let_go(self) -> None:
        """For when the pointer leaves, or the level moves under it. A cursor waits to be picked up again."""
        self._session.controls.pointer = None
        self._session.follow_pointer(0)

    def move_to(self, position: QPointF) -> None:
        session, camera = self._session, self._camera
        step, self._position = position - self._position, position
        is_carrying = session.is_cursor and session.phase is Phase.PLAYING
        if is_carrying and not camera.scroll(position, step):
            self.let_go()
            return
        at = camera.transform.inverted()[0].map(position)
        if is_carrying:
            gap, slip = hypot(self._offset.x(), self._offset.y()), _SLIP * hypot(step.x(), step.y()) / camera.zoom
            self._offset *= 1 - slip / gap if gap > slip else 0
            at += self._offset
        session.controls.pointer = at.x(), at.y()
        if session.is_cursor and session.phase is Phase.WAITING:
            session.follow_pointer(max(session.settings.player.radius, _PICK_UP_REACH / camera.zoom))
            self._offset, session.controls.pointer = QPointF(*session.state.player) - at, session.state.player

    def follow_edit(self) -> None:
        """A cursor that a wall held back would leap to the pointer if the edit took that wall away."""
        session = self._session
        if session.is_cursor and (at := session.controls.pointer) and dist(at, session.state.player) > 1:
            self.let_go()
