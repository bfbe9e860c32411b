"""The play-test pane: the game, its scoreboard, its transport and its plots."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from ropewright import Input, LevelError
from ropewright._api.geometry import XY
from ropewright._api.levels import LevelRevision, hint_of
from ropewright_editor.document.document import Document
from ropewright_editor.document.paths import files_of
from ropewright_editor.look.layouts import NO_MARGINS, Stretch, vbox
from ropewright_editor.look.widgets import Readout, restyle, sentence, text_label
from ropewright_editor.playtest.captions import Banner, Scoreboard, banner_for, idle_banner, is_short_of_time
from ropewright_editor.playtest.level_runs import LevelRuns
from ropewright_editor.playtest.messages import BannerBar, HintBox
from ropewright_editor.playtest.recording import Recording
from ropewright_editor.playtest.session import Phase, PlayOptions, Session
from ropewright_editor.playtest.transport import SPEEDS, Transport
from ropewright_editor.playtest.view import GameView
from ropewright_editor.progress import Cancelled, DeferredTimer, import_while_painting, let_window_paint
from ropewright_editor.scenery.scenery import scenery_of

if TYPE_CHECKING:
    from ropewright_editor.playtest.plots import Plots

_PLOT_EVERY = 2  # ticks, between one part of the plots and the next
_PLOT_HEIGHT = 180  # screen px
_SMALL_PANE, _SMALL_PLOT_HEIGHT = 720, 132


def _revision_to_play(document: Document) -> LevelRevision:
    if not document.preview:
        return document.revision
    (scenery := scenery_of(document)).catch_up()
    return scenery.revision


class PlayPane(QWidget):
    opening = Signal()  # A game is about to begin, and needs room.
    cleared = Signal()  # The game, or the reason why there is none, has gone. Another may follow at once.
    phase_changed = Signal()
    run_changed = Signal()  # which one is shown, or whether it is pinned
    won = Signal()  # the current tab's level, by a tick that was played just now, and not by a replay

    def __init__(self) -> None:
        super().__init__()
        self.session: Session | None = None
        self.options = PlayOptions()
        self.view, self.transport, self.score = GameView(), Transport(), text_label(role="muted")
        self.score.setContentsMargins(12, 5, 12, 0)
        self.hint, self.banner_bar = HintBox(), BannerBar()
        self._listed: object = None  # the runs as the transport last heard of them
        self.plots: Plots | None = None
        self._wanted_plots: tuple[bool, bool] | None = None  # for a rope, and for dangers
        self._subject: tuple[Document, LevelRuns] | None = None
        self._prefab: tuple[Document, LevelRuns] | None = None  # one that is edited while its level goes on
        self._scoreboard = Scoreboard()
        self._announced: Phase | None = None
        self._plotted_tick, self._plotted = 0, object()
        self._noted: object = None  # the recording as the level last heard of it
        self._resumes_after_drag = False
        # A commit first clears the preview and then makes the change; the game must see only the end of that.
        self._level_follower = DeferredTimer(self, self._follow_level)
        self._hiding_check = DeferredTimer(self, self._pause_if_hidden)
        parts = self.hint, Stretch(self.view), self.banner_bar, Readout(self.score), self.transport
        self._layout = vbox(*parts, on=self, margins=NO_MARGINS, spacing=0)
        self.view.focus_changed.connect(self._show_banner)
        self.transport.seek_requested.connect(self.seek)
        self.transport.recording_chosen.connect(self._review)
        self.transport.winning_run_chosen.connect(self._replay_winning_run)
        self.transport.speed.currentIndexChanged.connect(self._set_speed)

    @property
    def phase(self) -> Phase | None:
        return self.session.phase if self.session else None

    @property
    def is_idle(self) -> bool:
        """Whether there is neither a game to show, nor a reason why one could not begin."""
        return self.session is None and self.view.notice == idle_banner()

    @property
    def is_running(self) -> bool:
        """Whether there is a game to steer."""
        return self.phase in (Phase.PLAYING, Phase.WAITING)

    @property
    def recording(self) -> Recording | None:
        """The run in the pane; failing that the pinned one, or the last."""
        if self.session and self.session.recording.last_tick:
            return self.session.recording
        runs = self._subject[1] if self._subject else None
        return runs.pinned or runs.recordings[max(runs.recordings)] if runs and runs.recordings else None

    @property
    def is_pinned(self) -> bool:
        return bool(self._subject and self.recording and self.recording is self._subject[1].pinned)

    @property
    def has_new_run(self) -> bool:
        """Whether there is a run in the pane, and it is no replay of the winning run."""
        return bool(self._subject and self.recording and not self._subject[1].is_replay(self.recording))

    @property
    def has_drawn_run(self) -> bool:
        return bool(self._subject and (self._subject[1].recording or self._subject[1].winning is not None))

    def add_heading(self, widget: QWidget) -> None:
        self._layout.insertWidget(0, widget)

    def toggle_pin(self) -> None:
        assert self._subject is not None
        self.note_recording()
        self._subject[1].pin(None if self.is_pinned else self.recording)

    def show_document(self, document: Document, runs: LevelRuns) -> None:
        """A game goes on while one of its level's prefabs is edited."""
        played = self._subject[0] if self._subject and self.session else None
        if played and self._prefab and document is played:
            self._prefab = None
        elif played and document is not played and document.source in files_of(played.assets):
            self._prefab = document, runs
        else:
            self._take_up(document, runs)

    def forget(self, document: Document) -> None:
        """Stop a game that goes on behind a prefab, if this closing tab is its level's."""
        if self._prefab and self._subject and document is self._subject[0]:
            self.stop()

    def _take_up(self, document: Document, runs: LevelRuns) -> None:
        self._prefab = None
        self._end_session()
        if self._subject:
            self._subject[0].changed.disconnect(self._note_edit)
            scenery_of(self._subject[0]).updated.disconnect(self._note_drag)
            self._subject[0].assets_changed.disconnect(self._note_edit)
            self._subject[0].preview_changed.disconnect(self._note_edit)
            self._subject[1].changed.disconnect(self._list_runs)
        self._subject = document, runs
        runs.changed.connect(self._list_runs)
        document.changed.connect(self._note_edit)
        scenery_of(document).updated.connect(self._note_drag)
        document.assets_changed.connect(self._note_edit)
        document.preview_changed.connect(self._note_edit)
        self._list_runs()

    def _open_session(self, start: XY | None = None) -> Session | None:
        """Return a new game at tick 0; or None, and the pane says why."""
        assert self._subject is not None
        document = self._subject[0]
        self._end_session()
        self.opening.emit()
        let_window_paint()
        try:
            session = Session(partial(_revision_to_play, document), self.options, start)
            self.hint.show_hint(hint_of(session.settings))
            self._choose_plots(session)
            let_window_paint()
            self.view.show_session(session)
        except Cancelled:
            self.stop()
            return None
        except LevelError as error:
            reasons = "\n".join(map(sentence, str(error).removeprefix("cannot be played: ").split("; ")))
            headline = "This level cannot be played " + ("from there" if start else "yet")
            self.view.notice = Banner(headline, reasons, "danger")
            self.view.update()
            return None
        self.session = session
        self.view.setFocus()
        session.advanced.connect(self._follow_session)
        session.ended.connect(self._note_end)
        return session

    def play(self, start: XY | None = None) -> None:
        if self._prefab and (start or self._prefab[0].of_type("start")):  # else only its level can be played
            self.stop()
        self._begin(start)

    def _begin(self, start: XY | None) -> None:
        if session := self._open_session(start):
            session.resume()

    def retry(self) -> None:
        """Go back to a checkpoint, unless the game was won or is waiting at one already; else begin again."""
        session = self.session
        if session and session.state.status != "won" and not session.is_at_retry:
            self.note_recording()
            if session.retry():
                return
        self._begin(session.recording.start if session else None)

    def play_run(self, run: list[Input], watch_from: int = 0, *, is_exhibit: bool = False) -> None:
        """Replay a run. The win of an exhibit is not announced, and so does not become the winning run."""
        if self._prefab:
            self.stop()
        if session := self._open_session():
            session.recording.is_exhibit = is_exhibit
            session.load(run, watch_from)

    def replay_drawn_run(self) -> None:
        """Replay the run that is drawn on the canvas."""
        assert self._subject is not None
        if recording := self._subject[1].recording:
            self._review(recording)
            if self.session:
                self.session.replay()
        else:
            self._replay_winning_run()

    def _replay_winning_run(self) -> None:
        if self._subject and (run := self._subject[1].winning) is not None:
            self.play_run(run, is_exhibit=True)

    def _review(self, recording: Recording) -> None:
        self.note_recording()
        if session := self.session or self._open_session():
            self._noted = recording, recording.last_tick, recording.outcome
            session.review(recording)

    def toggle_pause(self) -> None:
        if self.session and self.session.phase is Phase.PAUSED:
            self.view.setFocus()
            self.session.resume()
        elif self.session:
            self.session.pause()

    def seek(self, tick: int) -> None:
        if self.session:
            self.session.seek(tick)
            self.view.setFocus()

    def step(self) -> None:
        if self.session:
            self.session.step()

    def step_back(self) -> None:
        if self.session:
            self.seek(self.session.state.tick - 1)

    def stop(self) -> None:
        self._take_up(*self._prefab) if self._prefab else self._end_session()

    def _end_session(self) -> None:
        if self.session:
            self.session.pause()
        self.session, self.view.notice, self._resumes_after_drag = None, idle_banner(), False
        self.view.show_session(None)
        self.score.clear()
        self.hint.show_hint("")
        self._show_banner()
        self._list_runs()
        self.transport.show_position(None, 0)
        self._wanted_plots = None
        if self.plots:
            self.plots.hide()
        self._announce_phase()
        self.cleared.emit()

    def hideEvent(self, event: QHideEvent) -> None:
        self._hiding_check.start()  # laying the docks out also hides them, for an instant

    def _pause_if_hidden(self) -> None:
        if self.session and (not self.isVisible() or self.window().isMinimized()):
            self.session.pause()

    def _set_speed(self, place: int) -> None:
        self.options.speed = SPEEDS[place]

    def _note_edit(self) -> None:
        if self.session:
            self.session.recording.history.forgive()
            self._show_banner()
            self._level_follower.start()

    def _note_drag(self) -> None:
        if self._subject and self._subject[0].preview:
            self._note_edit()

    def catch_up(self) -> None:
        """Bring in at once an edit that the game has yet to follow."""
        if self._level_follower.isActive():
            self._level_follower.stop()
            self._follow_level()

    def _follow_level(self) -> None:
        """A drag that only passes over the player holds the game up no longer than that."""
        session = self.session
        if session is None or self._subject is None:
            return
        was_playing, is_dragging = self.is_running, bool(self._subject[0].preview)
        if session.follow_level():
            if self._resumes_after_drag:
                session.resume(waits=False)
            self._resumes_after_drag = False
        else:
            self._resumes_after_drag = is_dragging and (was_playing or self._resumes_after_drag)

    def _choose_plots(self, session: Session) -> None:
        """Show the plots that have something to say about the session's level. Without any, they take no room."""
        has_rope, has_dangers = wanted = bool(session.state.rope), session.has_dangers
        if wanted == self._wanted_plots:
            return
        self._wanted_plots, self._plotted = wanted, None
        if self.plots is None and any(wanted):
            import_while_painting("pyqtgraph")  # 0.3 s, kept out of start-up
            from ropewright_editor.playtest.plots import Plots

            self.plots = Plots()
            self.plots.seek_requested.connect(self.seek)
            self._layout.addWidget(self.plots)
        if self.plots:
            self.plots.choose(has_rope=has_rope, has_dangers=has_dangers)
            self._fit_plots()
            self.plots.setVisible(any(wanted))
            self._layout.activate()

    def _fit_plots(self) -> None:
        if self.plots:
            height = _PLOT_HEIGHT if self.height() >= _SMALL_PANE else _SMALL_PLOT_HEIGHT
            self.plots.setFixedHeight(round(height * self.plots.share))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_plots()

    def _follow_session(self) -> None:
        session = self.session
        if session is None:
            return
        self.view.follow_session()
        self._show_banner()
        self.hint.show_hint(hint_of(session.settings))
        self.score.setText(self._scoreboard.line(session.revision, session.state))
        restyle(self.score, "role", "urgent" if is_short_of_time(session) else "muted")
        self._choose_plots(session)
        if self.plots and self.plots.shown:
            self._plot(self.plots, session)
        if session.phase not in (Phase.PLAYING, Phase.LOADING):
            self.note_recording()
        self.transport.show_position(session.recording, session.state.tick)
        self._list_runs()
        self._announce_phase()

    def _show_banner(self) -> None:
        self.banner_bar.show_banner(banner_for(self.session, has_keys=self.view.hasFocus()) if self.session else None)

    def _list_runs(self) -> None:
        if self._subject:
            runs = self._subject[1]
            listed = runs, runs.recording, runs.pinned, id(runs.winning), self._noted, self.recording
            if listed != self._listed:
                self._listed = listed
                self.transport.show_runs(runs, self.recording)
                self.run_changed.emit()

    def _plot(self, plots: "Plots", session: Session) -> None:
        tick, limit, is_playing = session.state.tick, session.settings.rope.length, session.phase is Phase.PLAYING
        subject = session.phase, limit
        if subject != self._plotted or not (is_playing or session.phase in (Phase.REPLAYING, Phase.REWINDING)):
            self._plotted = subject
            plots.show_recording(session.recording, limit)
            plots.show_tick(None if is_playing else tick)
        elif abs(tick - self._plotted_tick) >= _PLOT_EVERY:
            self._plotted_tick = tick
            plots.show_next_part(session.recording, limit) if is_playing else plots.show_tick(tick)

    def note_recording(self) -> None:
        if self.session and self._subject:
            recording, runs = self.session.recording, self._subject[1]
            if self._noted != (recording, recording.last_tick, recording.outcome):
                self._noted = recording, recording.last_tick, recording.outcome
                runs.note_recording(recording)
                self._listed = None
                self._list_runs()

    def _note_end(self) -> None:
        if self.session and self._subject and (loss := self.session.game.loss):
            self._subject[1].losses.append(loss.place)
        elif (
            self.session
            and self.session.game.status == "won"
            and not (self._prefab or self.session.recording.is_exhibit)
        ):
            self.won.emit()

    def _announce_phase(self) -> None:
        if self.phase is not self._announced:
            self._announced = self.phase
            self.phase_changed.emit()
