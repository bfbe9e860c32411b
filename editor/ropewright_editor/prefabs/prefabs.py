"""Puts the parts of reuse together: the Library and the commands for prefabs."""

from PySide6.QtCore import QObject

from ropewright_editor.files.commands import FileCommands
from ropewright_editor.prefabs.commands import PrefabCommands
from ropewright_editor.prefabs.library_panel import LibraryPanel
from ropewright_editor.workspace.actions import Actions
from ropewright_editor.workspace.docks import LIBRARY, Docks
from ropewright_editor.workspace.level_tab import LevelTab
from ropewright_editor.workspace.workspace import Workspace


class Prefabs(QObject):
    def __init__(self, workspace: Workspace, actions: Actions, files: FileCommands, docks: Docks) -> None:
        super().__init__(workspace)
        panel = self.panel = LibraryPanel(
            workspace.keeper, [actions[f"prefab.{verb}"] for verb in ("make", "edit", "add")]
        )
        docks.set_panel(LIBRARY, panel)
        PrefabCommands(workspace, actions, files, panel, lambda: docks.reveal(LIBRARY))
        workspace.tab_added.connect(self._watch)
        workspace.tab_changed.connect(lambda: panel.show_document(workspace.document))
        files.copied.connect(panel.follow_moves)

    def _watch(self, tab: LevelTab) -> None:
        for signal in (tab.document.assets_changed, tab.document.stamp_changed, tab.document.file_state_changed):
            signal.connect(self.panel.look)
