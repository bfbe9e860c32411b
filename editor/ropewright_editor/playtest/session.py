"""One attempt at a level: the game, its recording, and the clock that drives them."""

from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from math import ceil, dist
from typing import cast

from PySide6.QtCore import QElapsedTimer, QObject, Qt, Signal

from ropewright import Input, Level, LevelError
from ropewright._api.geometry import XY
from ropewright._api.levels import LevelRevision
from ropewright._api.objects import TICKS_PER_SECOND
from ropewright._api.play import EditableGame
from ropewright_editor.playtest.controls import Controls
from ropewright_editor.playtest.recording import Recording, tick_by_tick
from ropewright_editor.progress import DeferredTimer, run_with_progress

_FRAME_MS = 8  # half a tick, so that a tick is never shown a whole frame late
_MOST_TICKS_A_FRAME = 4  # at normal speed; further behind than this, time is dropped
_HELD_UP_MS = 35
_BUSY_MS = 12  # of stepping, after which the window gets its turn however late the game is


class Phase(Enum):
    WAITING = auto()  # for the pointer to reach a cursor; or, after a retry, for a key or a button
    PLAYING = auto()
    PAUSED = auto()
    OVER = auto()
    REPLAYING = auto()  # going through what was recorded
    LOADING = auto()  # recording a run from a file, as fast as it goes


_RUNNING = (Phase.PLAYING, Phase.REPLAYING, Phase.LOADING)


@dataclass
class PlayOptions:
    speed: float = 1.0
    invulnerable: bool = False


class Session(QObject):
    advanced = Signal()  # the state, the level or the phase
    ended = Signal()  # a tick that was played just now won or lost the game

    def __init__(
        self,
        current_revision: Callable[[], LevelRevision],
        controls: Controls,
        options: PlayOptions,
        start: XY | None = None,
    ) -> None:
        """Raises LevelError if the level cannot be played, or not from this start."""
        super().__init__()
        revision = current_revision()
        self.game = run_with_progress("Starting the game", lambda: EditableGame(revision))
        if start is not None:
            run_with_progress("Laying the rope", lambda: self.game.begin(revision, start))
        self.recording = Recording(self.game, start)
        self.controls, self.options, self._current_revision = controls, options, current_revision
        self._update_view()
        self.phase = Phase.PAUSED
        self.conflict: str | None = None  # why the edited level leaves the game no legal state
        self._is_edited = False  # since the game was last in a recorded state
        self._script: Iterator[Input] = iter(())
        self._watch_from = 0  # the tick at which the script's replay begins
        self._clock, self._ticks_due = QElapsedTimer(), 0.0
        self._rest, self._has_waited = QElapsedTimer(), False  # since the last frame
        self._timer = DeferredTimer(self, timerType=Qt.TimerType.PreciseTimer, interval=_FRAME_MS)
        self._timer.timeout.connect(self._catch_up)

    def _update_view(self) -> None:
        """Copy out what is drawn, since another thread may be changing the game during a paint."""
        game = self.game
        self.revision, self.state = game.revision, game.brief_state
        self.bullets, self.sprites = game.bullets, game.sprites()
        self.sending, self.pivots = cast(Container[str], game.sending), game.pivots()

    @property
    def settings(self) -> Level:
        return self.revision.settings

    @property
    def is_cursor(self) -> bool:
        return self.settings.player.speed is None

    @property
    def is_in_the_past(self) -> bool:
        return self.game.tick < self.recording.last_tick

    @property
    def is_at_retry(self) -> bool:
        return self.phase is Phase.WAITING and 0 < self.state.tick == self.game.retry_tick

    def _enter(self, phase: Phase) -> None:
        was_running, self.phase = self._timer.isActive(), phase
        if phase not in _RUNNING:
            self._timer.stop()
        elif not was_running:
            self._ticks_due = 0.0
            self._clock.start()
            self._rest.start()
            self._timer.start()
        self._update_view()
        self.advanced.emit()

    def pause(self) -> None:
        self._enter(Phase.PAUSED if self.game.status == "playing" else Phase.OVER)

    def resume(self) -> None:
        """Take over at this tick, in the level as it is now."""
        if self.game.status == "playing" and self.follow_level():
            self._enter(Phase.WAITING if self.is_cursor else Phase.PLAYING)

    def retry(self) -> bool:
        """Go back to where the game was last saved, if it was, and wait. Going on from there makes a new attempt."""
        if not (tick := self.game.retry_tick):
            return False
        self.seek(tick)
        if self.follow_level():
            self._enter(Phase.WAITING)
        return self.game.retry_tick == tick  # an edit since the loss may have taken that place away

    def wake(self) -> None:
        """A steering key or the button has gone down."""
        if self.phase is Phase.WAITING and not self.is_cursor:
            self._enter(Phase.PLAYING)

    def replay(self, beginning: int = 0) -> None:
        """Watch the recording from this tick, or from its beginning if this is its end."""
        self.seek(self.game.tick if self.is_in_the_past else beginning if beginning < self.game.tick else 0)
        if self.is_in_the_past:
            self._enter(Phase.REPLAYING)

    def load(self, run: Sequence[Input], watch_from: int = 0) -> None:
        self.recording.script, self._script, self._watch_from = run, tick_by_tick(run), watch_from
        self._enter(Phase.LOADING)

    def review(self, recording: Recording) -> None:
        self.recording = recording
        self.seek(recording.last_tick)

    def seek(self, tick: int) -> None:
        self._go_to(tick)
        self.pause()

    def _rewind_with(self, way: Callable[[EditableGame, int], None], tick: int) -> None:
        tick = min(max(0, tick), self.recording.last_tick)
        run_with_progress("Rewinding", lambda: way(self.game, tick), writes=True)

    def _go_to(self, tick: int) -> None:
        self._rewind_with(self.recording.seek, tick)
        self.conflict, self._is_edited = None, False

    def step(self) -> None:
        """One tick on: along the recording if there is more of it, else with the keys that are held."""
        if self.is_in_the_past and not self._is_edited:
            self._go_to(self.game.tick + 1)
        elif self.game.status == "playing" and self.follow_level():
            self._play(Input() if self.is_cursor else self._held_input())
        self.pause()

    def follow_level(self) -> bool:
        """Carry the game over into the level as it is now. If that leaves no legal state, pause and return False."""
        if self.game.status != "playing" or self.phase is Phase.LOADING:
            return True
        revision, was_cursor, self.conflict = self._current_revision(), self.is_cursor, None
        try:
            if revision is not self.revision:
                self._is_edited |= run_with_progress(
                    "Carrying the game over", lambda: self.game.edit(revision), writes=True
                )
        except LevelError as error:
            self.conflict = str(error)
        keeps_going = self.phase in (Phase.PLAYING, Phase.WAITING) and not self.conflict
        self._enter(
            (Phase.PLAYING if was_cursor and not self.is_cursor else self.phase) if keeps_going else Phase.PAUSED
        )
        return self.conflict is None

    def follow_pointer(self, reach: float) -> None:
        """A cursor is picked up where it was left, so leaving the pane or pausing is no shortcut."""
        pointer = self.controls.pointer
        if not self.is_cursor:
            return
        if self.phase is Phase.PLAYING and pointer is None:
            self._enter(Phase.WAITING)
        elif self.phase is Phase.WAITING and pointer and dist(pointer, self.state.player) <= reach:
            self._enter(Phase.PLAYING)

    def _catch_up(self) -> None:
        """Just after other work has held the window up, input gets a turn before the game adds its own work."""
        self._has_waited = self._rest.elapsed() > _HELD_UP_MS and not self._has_waited
        if not self._has_waited:
            self.pass_time(self._clock.nsecsElapsed() / 1e9)
            self._rest.start()

    def pass_time(self, seconds: float) -> None:
        """Play the ticks that have fallen due. The game's rate is its own, whatever the frames do."""
        self._clock.start()
        due, self._ticks_due = divmod(self._ticks_due + seconds * TICKS_PER_SECOND * self.options.speed, 1)
        if self.phase is Phase.LOADING:
            self.advance(10**9)
        elif due:
            self.advance(min(int(due), ceil(_MOST_TICKS_A_FRAME * self.options.speed)))

    def advance(self, ticks: int) -> None:
        busy = QElapsedTimer()
        busy.start()
        if self.phase is Phase.REPLAYING:
            self._rewind_with(self.recording.play_on, self.game.tick + ticks)
            self._enter(self.phase) if self.is_in_the_past else self.pause()
            return
        for _ in range(ticks):
            held = next(self._script, None) if self.phase is Phase.LOADING else self._held_input()
            if held:
                self._play(held)
            if held is None or self.game.status != "playing":
                self.replay(self._watch_from) if self.phase is Phase.LOADING else self.pause()
                return
            if busy.elapsed() > _BUSY_MS:
                break
        self._enter(self.phase)

    def _held_input(self) -> Input:
        controls, direction = self.controls, self.controls.take_direction()
        is_pointing = self.is_cursor or (controls.is_button_down and direction is None)
        return Input(to=controls.pointer) if is_pointing else Input(move=direction)

    def _play(self, held: Input) -> None:
        invulnerable = self.options.invulnerable and self.phase is not Phase.LOADING
        if self.is_in_the_past or (self.recording.script and self.phase is not Phase.LOADING):
            self.recording = self.recording.fork()
        self.recording.play(self.game, held, is_edited=self._is_edited, invulnerable=invulnerable)
        self._is_edited = False
        if self.game.status != "playing":
            self.ended.emit()
