"""Delete, selection and the choice of tool."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtGui import QActionGroup, QCursor

from ropewright_editor.document.selecting import of_same_kinds, selectable
from ropewright_editor.fields.editors import finish_typing
from ropewright_editor.inspector.kind_menu import list_kinds
from ropewright_editor.tools.catalogue import TOOLS
from ropewright_editor.workspace.commands import KINDS_MENU
from ropewright_editor.workspace.feature import Feature, Services
from ropewright_editor.workspace.level_tab import LevelTab


class EditCommands(Feature):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._shown_state: object = None
        self._actions.on("edit.delete", lambda: self._toolbox.erase())
        self._actions.on("select.all", self._select_all)
        self._actions.on("select.kind", self._select_same_kind)
        self._actions.submenus[KINDS_MENU].aboutToShow.connect(self._list_kinds)
        tools = QActionGroup(self)
        for name in TOOLS:
            self._actions[f"tool.{name}"].setCheckable(True)
            tools.addAction(self._actions[f"tool.{name}"])
            self._actions.on(f"tool.{name}", partial(self._choose_tool, name))

    def _watch_tab(self, tab: LevelTab) -> None:
        tab.toolbox.updated.connect(self._follow_tool)
        tab.document.history.indexChanged.connect(self._update_actions)

    def _choose_tool(self, name: str) -> None:
        self._toolbox.choose(name)
        self._workspace.tab.setFocus()

    def _select_all(self) -> None:
        self._select(self._workspace.document.index)

    def _select(self, ids: Iterable[str]) -> None:
        self._choose_tool("select")
        self._workspace.document.select(ids)

    def _select_same_kind(self) -> None:
        """Select all of the kinds that are selected, or with no selection offer the level's kinds."""
        if self._workspace.document.selection:
            self._select(of_same_kinds(self._workspace.document))
        else:
            self._actions.submenus[KINDS_MENU].popup(QCursor.pos())

    def _list_kinds(self) -> None:
        finish_typing()
        document = self._workspace.document
        list_kinds(self._actions.submenus[KINDS_MENU], document, selectable(document), self._select)

    def _tool_state(self) -> object:
        tab = self._workspace.tab
        return (
            tab.toolbox.name,
            tab.toolbox.tool.is_busy,
            bool(tab.document.selection),
            not tab.toolbox.tool.sketch.wire,
        )

    def _follow_tool(self) -> None:
        if self._tool_state() != self._shown_state:  # this runs at every move of the pointer
            self._update_actions()

    def _update_actions(self) -> None:
        self._shown_state = self._tool_state()
        tab, actions = self._workspace.tab, self._actions
        is_busy = tab.toolbox.tool.is_busy
        actions["edit.delete"].setEnabled(bool(tab.document.selection or tab.toolbox.tool.sketch.wire) or is_busy)
        actions[f"tool.{tab.toolbox.name}"].setChecked(True)
