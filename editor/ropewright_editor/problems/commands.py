"""Unfolding the Problems panel, and folding it away again."""

from ropewright_editor.problems.watch import ProblemWatch
from ropewright_editor.workspace.docks import PROBLEMS
from ropewright_editor.workspace.feature import Feature, Services
from ropewright_editor.workspace.level_tab import LevelTab


class ProblemCommands(Feature):
    """Shows the Problems panel when it is asked for, until the level has no problem left.

    It never unfolds by itself, since a half-drawn level often has a warning, and the canvas should stay put.
    """

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._has_listed = False  # whether the panel has had a problem in it since it unfolded
        self._actions.on("view.problems", self._toggle)
        self._docks.watch_closing(PROBLEMS, self._note_unfolding)

    def _watch_tab(self, tab: LevelTab) -> None:
        tab.part(ProblemWatch).changed.connect(self._update_actions)
        tab.toolbox.updated.connect(self._update_actions)

    def _toggle(self) -> None:
        self._docks.set_wanted(PROBLEMS, not self._docks.is_in_sight(PROBLEMS))

    def _note_unfolding(self) -> None:
        self._has_listed = bool(self._workspace.count() and self._workspace.tab.part(ProblemWatch).problems)

    def _update_actions(self) -> None:
        if self._docks.is_closed(PROBLEMS) or self._docks.is_floating(PROBLEMS):
            return
        watch = self._workspace.tab.part(ProblemWatch)
        if watch.problems:
            self._has_listed = True
        elif self._has_listed and watch.is_current and not self._toolbox.tool.is_busy:
            self._docks.set_wanted(PROBLEMS, False)
