"""The play-test pane: the game, its scoreboard and its plot."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QSizePolicy, QVBoxLayout, QWidget

from ropewright import Level, LevelError
from ropewright_editor.look.widgets import sentence, text_label
from ropewright_editor.playtest.captions import Banner, Scoreboard
from ropewright_editor.playtest.session import Phase, Session
from ropewright_editor.playtest.view import IDLE, GameView

if TYPE_CHECKING:
    from ropewright_editor.playtest.plot import RopePlot

_PLOT_EVERY = 4  # ticks
_PLOT_HEIGHT = 140  # screen px


class PlayPane(QWidget):
    phase_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.session: Session | None = None
        self.view = GameView()
        self.score = text_label(role="muted")
        self.score.setContentsMargins(12, 6, 12, 6)
        self.score.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.plot: RopePlot | None = None
        self._scoreboard: Scoreboard | None = None
        self._announced: Phase | None = None
        self._plotted_tick = 0
        self._layout = QVBoxLayout(self)
        self._layout.setContentsMargins(0, 0, 0, 0)
        self._layout.setSpacing(0)
        self._layout.addWidget(self.view, 1)
        self._layout.addWidget(self.score)

    @property
    def phase(self) -> Phase | None:
        return self.session.phase if self.session else None

    def play(self, level: Level) -> None:
        """Begin a new game, or say why the level cannot be played."""
        self.stop()
        try:
            session = Session(level, self.view.controls)
        except LevelError as error:
            reasons = str(error).removeprefix("cannot be played: ").split("; ")
            self.view.notice = Banner("This level cannot be played yet", "\n".join(map(sentence, reasons)), "danger")
            return
        self.session, self._scoreboard = session, Scoreboard(level)
        self._show_plot(bool(session.state.rope))
        self._layout.activate()
        self.view.show_session(session)
        self.view.setFocus()
        session.advanced.connect(self._follow_session)
        session.resume()

    def toggle_pause(self) -> None:
        if self.session and self.session.phase is Phase.PAUSED:
            self.view.setFocus()
            self.session.resume()
        elif self.session:
            self.session.pause()

    def stop(self) -> None:
        if self.session:
            self.session.pause()
        self.session, self.view.notice = None, IDLE
        self.view.show_session(None)
        self.score.clear()
        self._announce_phase()

    def clear(self) -> None:
        """Stop, and drop the last game's plot too."""
        self.stop()
        self._show_plot(False)

    def hideEvent(self, event: QHideEvent) -> None:
        if self.session:
            self.session.pause()

    def _show_plot(self, has_rope: bool) -> None:
        if has_rope and self.plot is None:
            from ropewright_editor.playtest.plot import RopePlot  # pyqtgraph would add 0.3 s to start-up

            self.plot = RopePlot()
            self.plot.setFixedHeight(_PLOT_HEIGHT)
            self._layout.addWidget(self.plot)
        if self.plot:
            self.plot.setVisible(has_rope)

    def _follow_session(self) -> None:
        session = self.session
        if session is None or self._scoreboard is None:
            return
        self.view.follow_session()
        self.score.setText(self._scoreboard.line(session.state))
        is_due = session.phase is not self._announced or session.state.tick - self._plotted_tick >= _PLOT_EVERY
        if self.plot and session.state.rope and is_due:
            self._plotted_tick = session.state.tick
            self.plot.show_lengths(session.rope_lengths, session.level.rope.length)
        self._announce_phase()

    def _announce_phase(self) -> None:
        if self.phase is not self._announced:
            self._announced = self.phase
            self.phase_changed.emit()
