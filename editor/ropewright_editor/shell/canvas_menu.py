"""The canvas's context menu."""

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QMenu

from ropewright import LevelObject
from ropewright._api.objects import label
from ropewright_editor.look.icons import icon
from ropewright_editor.workspace.actions import CONTEXT_MENU, Actions
from ropewright_editor.workspace.level_tab import LevelTab
from ropewright_editor.workspace.workspace import Workspace

_MOST_LISTED = 12


class CanvasMenu(QMenu):
    """The canvas's menu. It lists overlapping objects first, since some window managers keep Alt-click."""

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__(workspace)
        self._workspace, self._actions = workspace, actions
        workspace.tab_added.connect(self._watch)

    def _watch(self, tab: LevelTab) -> None:
        tab.canvas.menu_requested.connect(self._open)

    def _open(self, position: QPoint, under: list[LevelObject]) -> None:
        self.clear()
        for thing in under[:_MOST_LISTED] if len(under) > 1 else ():
            action = self.addAction(icon(thing.type), f"Select {label(thing)}".replace("&", "&&"))
            action.triggered.connect(lambda _=False, key=thing.id: self._workspace.document.select([key]))
        self._actions.fill(self, f"| {CONTEXT_MENU}")
        self.popup(position)
