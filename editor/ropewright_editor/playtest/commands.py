"""Playing, rewinding, runs as files, and what the pane shows."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from ropewright import load_run, save_run
from ropewright._api.geometry import XY
from ropewright_editor.files.commands import RUN, FileCommands
from ropewright_editor.keys import key_name
from ropewright_editor.look.widgets import ask, reporting
from ropewright_editor.playtest.level_runs import LevelRuns
from ropewright_editor.playtest.pane import PlayPane
from ropewright_editor.playtest.session import Phase
from ropewright_editor.progress import DeferredTimer
from ropewright_editor.workspace.commands import OVERLAYS
from ropewright_editor.workspace.docks import PLAY
from ropewright_editor.workspace.feature import Feature, Services

_SWITCHES = ("play.pause", "play.replay", "play.full_screen", "run.pin")
_SETTLE_MS = 300


class PlayCommands(Feature):
    def __init__(self, services: Services, pane: PlayPane, files: FileCommands) -> None:
        super().__init__(services)
        self._pane, self._files = pane, files
        speed = pane.transport.speed
        handlers = {
            "play.start": self._play,
            "play.here": self._play_from_pointer,
            "play.pause": pane.toggle_pause,
            "play.stop": self._stop,
            "play.step": pane.step,
            "play.back": pane.step_back,
            "play.replay": self._toggle_replay,
            "play.slower": lambda: speed.setCurrentIndex(max(0, speed.currentIndex() - 1)),
            "play.faster": lambda: speed.setCurrentIndex(min(speed.count() - 1, speed.currentIndex() + 1)),
            "play.invulnerable": self._apply_switches,
            "play.full_screen": self._toggle_full_screen,
            "run.pin": pane.toggle_pin,
            "run.open": self._open_run,
            "run.save": self._save_run,
            **dict.fromkeys((f"overlay.{name}" for name in OVERLAYS), self._apply_switches),
        }
        for name, handler in handlers.items():
            self._actions.on(name, handler)
            self._actions[name].setCheckable(name in _SWITCHES or handler == self._apply_switches)
        self._actions["overlay.zones"].setChecked(True)
        before, after = (
            ("play.back", "play.replay", "play.step"),
            ("run.choose", "run.pin", "play.invulnerable", "play.full_screen"),
        )
        pane.transport.add_buttons([self._actions[name] for name in before], [self._actions[name] for name in after])
        pane.view.retry_requested.connect(pane.retry)
        pane.view.stop_requested.connect(self._back_out)
        pane.phase_changed.connect(self._update_actions)
        pane.opening.connect(lambda: self._docks.reveal(PLAY))
        # Restarting a level also clears the pane, for an instant.
        self._idle_check = DeferredTimer(self, self._fold_if_idle)
        pane.cleared.connect(lambda: self._idle_check.start())
        # Laying the docks out also closes them, for an instant.
        self._closing_check = DeferredTimer(self, self._stop_if_closed)
        self._docks.watch_closing(PLAY, self._closing_check.start)
        # Floating or docking the pane moves the focus, and the window manager has its say a moment later.
        self._focus_check = DeferredTimer(self, self._give_keyboard_to_game, _SETTLE_MS)
        self._docks.watch_floating(PLAY, self._focus_check.start)
        pane.run_changed.connect(self._update_actions)
        self._workspace.tab_changed.connect(self._follow_tab)
        self._workspace.closed.connect(pane.forget)
        self._apply_switches()

    def _stop_if_closed(self) -> None:
        if self._docks.is_closed(PLAY) and not self._pane.is_idle:
            self._stop()

    def _give_keyboard_to_game(self) -> None:
        if QApplication.mouseButtons() != Qt.MouseButton.NoButton:  # The pane is still being dragged.
            self._focus_check.start()
        elif not self._pane.is_idle and QApplication.activeWindow() and not QApplication.activeModalWidget():
            self._pane.view.activateWindow()
            self._pane.view.setFocus()

    def _fold_if_idle(self) -> None:
        if self._pane.is_idle:
            self._docks.set_wanted(PLAY, False)
        self._update_actions()

    def _follow_tab(self) -> None:
        self._pane.show_document(self._workspace.document, self._workspace.tab.part(LevelRuns))
        self._update_actions()

    def _play(self, start: XY | None = None) -> None:
        self._docks.bring_up(PLAY)
        self._pane.play(start)

    def _play_from_pointer(self) -> None:
        """Play from the place where the pointer last was on the canvas, which also serves for a menu."""
        if (at := self._workspace.tab.canvas.last_pointer) is None:
            self._say(f"point at a place on the canvas, then press {key_name('Shift+F5')}")
        else:
            self._play((at.x(), at.y()))

    def _stop(self) -> None:
        self._pane.stop()
        if self._docks.is_filled:
            self._toggle_full_screen()
        self._workspace.tab.setFocus()

    def _back_out(self) -> None:
        self._toggle_full_screen() if self._docks.is_filled else self._stop()

    def _toggle_replay(self) -> None:
        if session := self._pane.session:
            session.pause() if session.phase is Phase.REPLAYING else session.replay()
        else:
            self._docks.bring_up(PLAY)
            self._pane.replay_drawn_run()
        self._update_actions()

    def _toggle_full_screen(self) -> None:
        self._docks.fill_screen(None if self._docks.is_filled else PLAY)
        (self._pane.view if self._pane.isVisible() else self._workspace.tab).setFocus()
        self._update_actions()

    def _apply_switches(self) -> None:
        self._pane.options.invulnerable = self._actions["play.invulnerable"].isChecked()
        self._pane.view.overlays = {name for name in OVERLAYS if self._actions[f"overlay.{name}"].isChecked()}
        self._pane.view.update()

    def _save_run(self) -> None:
        if self._pane.session:
            self._pane.session.pause()
        recording = self._pane.recording
        assert recording is not None
        headline = "This run may end differently when it is replayed."
        if recording.replay_mismatch and not ask(
            self._workspace,
            headline,
            f"A run file holds only the inputs, and {recording.replay_mismatch}.",
            "Save Anyway",
        ):
            return
        # The level's own name is taken by its winning run.
        if path := self._files.choose_target(self._workspace.document, "Save Run", RUN, suffix="-test"):
            with reporting(self._workspace, "The run could not be saved."):
                save_run(recording.run(), path)
                self._say(f"saved {path}")

    def _open_run(self) -> None:
        for path in self._files.choose_sources("Open Run", RUN)[:1]:
            self.open_run(path)

    def open_run(self, path: Path) -> None:
        with reporting(self._workspace, f"{path.name} could not be opened."):
            run = load_run(path)
            self._docks.bring_up(PLAY)
            self._pane.play_run(run)

    def _update_actions(self) -> None:
        actions, phase = self._actions, self._pane.phase
        actions["play.stop"].setEnabled(not self._pane.is_idle)
        for name in ("play.step", "play.back"):
            actions[name].setEnabled(phase is not None)
        actions["play.replay"].setEnabled(phase is not None or self._pane.has_drawn_run)
        actions["play.pause"].setEnabled(phase not in (None, Phase.OVER))
        actions["play.pause"].setChecked(phase is Phase.PAUSED)
        actions["play.replay"].setChecked(phase is Phase.REPLAYING)
        actions["play.full_screen"].setChecked(self._docks.is_filled)
        actions["run.save"].setEnabled(self._pane.recording is not None)
        actions["run.pin"].setEnabled(self._pane.has_new_run)
        actions["run.pin"].setChecked(self._pane.is_pinned)
