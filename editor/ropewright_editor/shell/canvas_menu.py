"""The canvas's context menu."""

from PySide6.QtCore import QPoint
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from ropewright import LevelObject, Solid
from ropewright._api.objects import label, motion_of
from ropewright_editor.document.points import has_points
from ropewright_editor.look.icons import icon
from ropewright_editor.workspace.actions import Actions
from ropewright_editor.workspace.level_tab import LevelTab
from ropewright_editor.workspace.menus import CONTEXT_MENU
from ropewright_editor.workspace.workspace import Workspace

_MOST_LISTED = 12


def _can_be_used(action: QAction) -> bool:
    """Return whether the action is enabled, or opens a submenu that has one which is."""
    if menu := QMenu.menuInAction(action):
        return any(map(_can_be_used, menu.actions()))
    return action.isEnabled() and not action.isSeparator()


class CanvasMenu(QMenu):
    """The canvas's menu, which has only what can be done now.

    It offers overlapping objects first, since some window managers keep Alt-click.
    """

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__(workspace)
        self._workspace, self._actions = workspace, actions
        self.overlapping = QMenu("Select Here", self)
        workspace.tab_added.connect(self._watch)

    def _watch(self, tab: LevelTab) -> None:
        tab.canvas.menu_requested.connect(self._open)

    def _open(self, position: QPoint, under: list[LevelObject]) -> None:
        self.clear()
        self.overlapping.clear()
        if len(under) > 1:
            for thing in under[:_MOST_LISTED]:
                action = self.overlapping.addAction(icon(thing.type), label(thing).replace("&", "&&"))
                action.triggered.connect(lambda _=False, key=thing.id: self._workspace.document.select([key]))
            self.addAction(self.overlapping.menuAction())
        self._actions.fill(self, f"| {CONTEXT_MENU}")
        # These commands stay enabled in the menu bar, to serve the tool in hand or to say what they need.
        selected = self._workspace.document.selected
        applies = {
            "Line": any(has_points(thing) or motion_of(thing) for thing in selected),
            "Combine": len(selected) > 1 and any(isinstance(thing, Solid) for thing in selected),
        }
        for action in self.actions():
            if not (action.isSeparator() or (_can_be_used(action) and applies.get(action.text(), True))):
                self.removeAction(action)
        self.popup(position)
