"""One attempt at a level, stepped by the clock."""

from enum import Enum, auto
from math import dist

from PySide6.QtCore import QElapsedTimer, QObject, Qt, QTimer, Signal

from ropewright import Game, Level
from ropewright._model.motion import TICKS_PER_SECOND
from ropewright_editor.playtest.controls import Controls

_FRAME_MS = 8  # half a tick, so that a tick is never shown a whole frame late
_MOST_TICKS_A_FRAME = 4  # further behind than this, time is dropped


class Phase(Enum):
    WAITING = auto()  # for the pointer to reach the player, who is a cursor
    PLAYING = auto()
    PAUSED = auto()
    OVER = auto()


class Session(QObject):
    advanced = Signal()  # the state or the phase

    def __init__(self, level: Level, controls: Controls) -> None:
        """Raises LevelError if the level cannot be played."""
        super().__init__()
        self.game = Game(level)
        self.level, self.controls = level, controls
        self.state = self.game.state
        self.rope_lengths = [self.state.rope_length]  # one for each tick
        self.is_cursor = level.player.speed is None
        self.phase = Phase.PAUSED
        self._clock, self._ticks_due = QElapsedTimer(), 0.0
        self._timer = QTimer(self, timerType=Qt.TimerType.PreciseTimer, interval=_FRAME_MS)
        self._timer.timeout.connect(self._catch_up)

    def _enter(self, phase: Phase) -> None:
        self.phase = phase
        if phase is Phase.PLAYING:
            self._ticks_due = 0.0
            self._clock.start()
            self._timer.start()
        else:
            self._timer.stop()
        self.advanced.emit()

    def resume(self) -> None:
        if self.phase is Phase.PAUSED:
            self._enter(Phase.WAITING if self.is_cursor else Phase.PLAYING)

    def pause(self) -> None:
        if self.phase is not Phase.OVER:
            self._enter(Phase.PAUSED)

    def follow_pointer(self, reach: float) -> None:
        """A cursor is picked up where it was left, so leaving the pane or pausing is no shortcut."""
        pointer = self.controls.pointer
        if self.is_cursor and self.phase is Phase.PLAYING and pointer is None:
            self._enter(Phase.WAITING)
        elif self.phase is Phase.WAITING and pointer and dist(pointer, self.state.player) <= reach:
            self._enter(Phase.PLAYING)

    def _catch_up(self) -> None:
        self._ticks_due += self._clock.nsecsElapsed() * TICKS_PER_SECOND / 1e9
        self._clock.start()
        ticks, self._ticks_due = divmod(self._ticks_due, 1)
        if ticks:
            self.advance(min(int(ticks), _MOST_TICKS_A_FRAME))

    def advance(self, ticks: int) -> None:
        for _ in range(ticks):
            if self.game.status == "playing":
                self._step()
        if self.game.status == "playing":
            self.advanced.emit()
        else:
            self._enter(Phase.OVER)

    def _step(self) -> None:
        controls, direction = self.controls, self.controls.take_direction()
        if self.is_cursor or (controls.is_button_down and direction is None):
            self.game.step(to=controls.pointer)
        else:
            self.game.step(move=direction)
        self.state = self.game.state
        self.rope_lengths.append(self.state.rope_length)
