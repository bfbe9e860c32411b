"""Play, pause and stop."""

from collections.abc import Callable

from PySide6.QtCore import QObject

from ropewright_editor.playtest.pane import PlayPane
from ropewright_editor.playtest.session import Phase
from ropewright_editor.window.actions import Actions
from ropewright_editor.window.workspace import Workspace


class PlayCommands(QObject):
    def __init__(self, workspace: Workspace, actions: Actions, pane: PlayPane, show_pane: Callable[[], None]) -> None:
        super().__init__(workspace)
        self._workspace, self._actions, self._pane, self._show_pane = workspace, actions, pane, show_pane
        actions.on("play.start", self._play)
        actions.on("play.pause", pane.toggle_pause)
        actions.on("play.stop", self._stop)
        actions["play.pause"].setCheckable(True)
        pane.view.retry_requested.connect(self._play)
        pane.view.stop_requested.connect(self._stop)
        pane.phase_changed.connect(self._update_actions)
        workspace.sheet_changed.connect(pane.clear)
        self._update_actions()

    def _play(self) -> None:
        self._show_pane()
        self._pane.play(self._workspace.document.level)

    def _stop(self) -> None:
        self._pane.stop()
        self._workspace.sheet.setFocus()

    def _update_actions(self) -> None:
        phase = self._pane.phase
        self._actions["play.pause"].setEnabled(phase not in (None, Phase.OVER))
        self._actions["play.pause"].setChecked(phase is Phase.PAUSED)
        self._actions["play.stop"].setEnabled(phase is not None)
