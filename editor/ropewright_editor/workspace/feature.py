"""The base of the classes that add a feature's commands to the window."""

from typing import NamedTuple

from PySide6.QtCore import QObject

from ropewright_editor.tools.toolbox import Toolbox
from ropewright_editor.workspace.actions import Actions
from ropewright_editor.workspace.docks import Docks
from ropewright_editor.workspace.level_tab import LevelTab
from ropewright_editor.workspace.preferences import Preferences
from ropewright_editor.workspace.workspace import Workspace


class Services(NamedTuple):
    """The parts of the window that every feature works with."""

    workspace: Workspace
    actions: Actions
    docks: Docks
    preferences: Preferences


class Feature(QObject):
    """A part of the editor that serves every open level, and lasts as long as the window."""

    def __init__(self, services: Services) -> None:
        super().__init__(services.workspace)
        self._workspace, self._actions, self._docks, self._preferences = services
        self._workspace.tab_added.connect(self._watch_tab)
        self._workspace.tab_changed.connect(self._update_actions)

    @property
    def _toolbox(self) -> Toolbox:
        return self._workspace.tab.toolbox

    def _say(self, news: str) -> None:
        """Show brief news in the status line."""
        self._workspace.said.emit(news)

    def _watch_tab(self, tab: LevelTab) -> None:
        """Connect to the signals of a tab that has just been added."""

    def _update_actions(self) -> None:
        """Enable and check the feature's actions. This is called whenever another tab is shown."""
