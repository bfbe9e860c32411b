"""A play-test session: the game, its recording, and the clock that drives them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from PySide6.QtCore import QElapsedTimer, QObject, Qt, Signal

from ropewright import Input, Level, LevelError
from ropewright._api.geometry import XY
from ropewright._api.levels import LevelRevision
from ropewright._api.play import Clock, EditableGame, Keys, Steering
from ropewright_editor.playtest.recording import Recording, tick_by_tick
from ropewright_editor.progress import DeferredTimer, run_with_progress

_FRAME_MS = 8  # half a tick, so that a tick is never shown a whole frame late
_MOST_GLIDE = 30  # ticks that the camera gets for a seek; by then it has arrived
_HELD_UP_MS = 35
_BUSY_MS = 12  # of stepping, after which the window gets its turn however late the game is


class Phase(Enum):
    WAITING = auto()  # for the player to steer
    PLAYING = auto()
    PAUSED = auto()
    OVER = auto()
    REWINDING = auto()  # while the key for that is held
    REPLAYING = auto()  # going through what was recorded
    LOADING = auto()  # recording a run from a file, as fast as it goes


@dataclass
class PlayOptions:
    speed: float = 1.0
    invulnerable: bool = False


class Session(QObject):
    advanced = Signal()  # the state, the level or the phase
    ended = Signal()  # a tick that was played just now won or lost the game

    def __init__(self, current_revision: Callable[[], LevelRevision], options: PlayOptions, start: XY | None) -> None:
        """Start a game. Raises LevelError if the level cannot be played, or not from this start."""
        super().__init__()
        revision = current_revision()
        self.game = run_with_progress("Starting the game", lambda: EditableGame(revision))
        if start is not None:
            run_with_progress("Laying the rope", lambda: self.game.begin(revision, start))
        self.recording = Recording(self.game, start)
        self.options, self._current_revision = options, current_revision
        self.steering = Steering(self.game.simulation, Keys())
        self._update_view()
        self.phase = Phase.PAUSED
        self.conflict: str | None = None  # why the edited level leaves the game no legal state
        self._is_edited = False  # since the game was last in a recorded state
        self._script: Iterator[Input] = iter(())
        self._watch_from = 0  # the tick at which the script's replay begins
        self._stopwatch, self._clock = QElapsedTimer(), Clock()
        self._rest, self._has_waited = QElapsedTimer(), False  # since the last frame
        self._timer = DeferredTimer(self, self._catch_up, _FRAME_MS, repeats=True)
        self._timer.setTimerType(Qt.TimerType.PreciseTimer)

    def _update_view(self) -> None:
        """Copy out what is drawn, since another thread may be changing the game during a paint."""
        self.revision, self.state = self.game.revision, self.game.brief_state
        self.has_dangers = self.game.has_dangers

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

    def retry_tick(self, *, insists: bool = False) -> int:
        """Return the tick to which a retry goes. Only one that insists goes to a hopeless checkpoint."""
        moment = self.recording.history.retry_moment(self.game.simulation.state, insists)
        return moment.tick if moment else 0

    def _enter(self, phase: Phase) -> None:
        was_running, self.phase = self._timer.isActive(), phase
        if self.is_cursor and phase not in (Phase.PLAYING, Phase.WAITING):
            self.steering.mouse.let_go()
        if phase in (Phase.PAUSED, Phase.OVER):
            self._timer.stop()
        elif not was_running:
            self._stopwatch.start()
            self._rest.start()
            self._timer.start()
        self._update_view()
        self.advanced.emit()

    def pause(self) -> None:
        self._enter(Phase.PAUSED if self.game.status == "playing" else Phase.OVER)

    def resume(self, *, waits: bool = True) -> None:
        """Take over at this tick, in the level as it is now. Time stands still until the player steers."""
        if self.game.status == "playing" and self.follow_level():
            self.steering.is_waiting |= waits or self.is_cursor
            self._enter(Phase.WAITING if self.steering.is_waiting else Phase.PLAYING)

    def retry(self) -> bool:
        """Go back to a checkpoint and wait, if there is one to go to. Going on from there makes a new run."""
        history = self.recording.history
        history.barrier = moment = history.retry_moment(self.game.simulation.state, False)
        if moment is None:
            return False
        self.seek(moment.tick)
        self.steering.let_go()
        self.steering.centre_view()
        self.resume()
        return self.game.retry_tick == moment.tick  # an edit since the loss may have taken that place away

    def begin_rewind(self, holder: str) -> None:
        """Rewind until the key or the button of this name comes up."""
        if self.phase is not Phase.LOADING:
            self.steering.keys.rewinders.add(holder)
            self.recording.history.begin_rewind(self.game.simulation.state)
            self.steering.let_go()
            self._enter(Phase.REWINDING)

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
        tick, earlier = min(max(0, tick), self.recording.last_tick), self.game.tick
        run_with_progress("Rewinding", lambda: way(self.game, tick), writes=True)
        for _ in range(min(abs(tick - earlier), _MOST_GLIDE)):
            self.steering.move_view()

    def _go_to(self, tick: int) -> None:
        self._rewind_with(self.recording.seek, tick)
        self.conflict, self._is_edited = None, False

    def step(self) -> None:
        """Go one tick on: along the recording if there is more of it, else with the keys that are held."""
        if self.is_in_the_past and not self._is_edited:
            self._go_to(self.game.tick + 1)
        elif self.game.status == "playing" and self.follow_level():
            self._play(self._take_input() or Input())
        self.pause()

    def follow_level(self) -> bool:
        """Carry the game over into the level as it is now. If that leaves no legal state, pause and return False."""
        if self.game.status != "playing" or self.phase is Phase.LOADING:
            return True
        revision, self.conflict = self._current_revision(), None
        try:
            if revision is not self.revision:
                self._is_edited |= run_with_progress(
                    "Carrying the game over", lambda: self.game.edit(revision), writes=True
                )
        except LevelError as error:
            self.conflict = str(error)
        keeps_going = self.phase in (Phase.PLAYING, Phase.WAITING) and not self.conflict
        self._enter(self.phase if keeps_going else Phase.PAUSED)
        return self.conflict is None

    def _catch_up(self) -> None:
        """Play what has fallen due. If other work has just held the window up, input gets a turn first."""
        self._has_waited = self._rest.elapsed() > _HELD_UP_MS and not self._has_waited
        if not self._has_waited:
            self.pass_time(self._stopwatch.nsecsElapsed() / 1e9)
            self._rest.start()

    def pass_time(self, seconds: float) -> None:
        """Play the ticks that have fallen due. The game's rate is its own, whatever the frames do."""
        self._stopwatch.start()
        is_timed = self.phase in (Phase.PLAYING, Phase.REPLAYING)
        if self.phase is Phase.LOADING:
            self.advance(10**9)
        elif due := self._clock.ticks_due(seconds, self.options.speed if is_timed else 1):
            self.advance(due)

    def advance(self, ticks: int) -> None:
        if self.phase is Phase.REPLAYING:
            self._rewind_with(self.recording.play_on, self.game.tick + ticks)
            self._enter(self.phase) if self.is_in_the_past else self.pause()
        elif self.phase is Phase.REWINDING:
            self._step_back(ticks)
        else:
            self._play_on(ticks)

    def _step_back(self, ticks: int) -> None:
        history, tick = self.recording.history, self.game.tick
        for _ in range(ticks):
            if moment := history.step_back(tick, self.steering.keys.is_rewind_held):
                tick = moment.tick
        self._go_to(tick)
        if history.is_rewinding:
            self._enter(self.phase)
        else:
            self.pause()
            self.resume()

    def _play_on(self, ticks: int) -> None:
        busy, is_loading, shift = QElapsedTimer(), self.phase is Phase.LOADING, self.steering.camera.shift
        busy.start()
        for _ in range(ticks):
            held = next(self._script, None) if is_loading else self._take_input()
            self._play(held) if held else self.steering.move_view()
            if (is_loading and held is None) or self.game.status != "playing":
                self.replay(self._watch_from) if is_loading else self.pause()
                return
            if busy.elapsed() > _BUSY_MS:
                break
        phase = self.phase if is_loading else Phase.WAITING if self.steering.is_waiting else Phase.PLAYING
        if not (phase is self.phase is Phase.WAITING and shift == self.steering.camera.shift):
            self._enter(phase)

    def _take_input(self) -> Input | None:
        given = self.steering.take_input(None)
        return given and Input(to=given.to, move=given.move)

    def _play(self, held: Input) -> None:
        invulnerable = self.options.invulnerable and self.phase is not Phase.LOADING
        if self.is_in_the_past or (self.recording.script and self.phase is not Phase.LOADING):
            self.recording = self.recording.fork()
        self.recording.play(self.game, held, is_edited=self._is_edited, invulnerable=invulnerable)
        self._is_edited = False
        self.steering.move_view()
        if self.game.status != "playing":
            self.ended.emit()
