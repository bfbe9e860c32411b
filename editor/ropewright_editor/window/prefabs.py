"""Puts the parts of reuse together: the files that levels name, the Library, and their commands."""

from pathlib import Path

from PySide6.QtCore import QObject

from ropewright_editor.document.assets import AssetKeeper
from ropewright_editor.document.project import OpenProject
from ropewright_editor.panels.library import LibraryPanel
from ropewright_editor.window.actions import Actions
from ropewright_editor.window.docks import LIBRARY, Docks
from ropewright_editor.window.file_commands import FileCommands
from ropewright_editor.window.level_tab import LevelTab
from ropewright_editor.window.prefab_commands import PrefabCommands
from ropewright_editor.window.workspace import Workspace


class Prefabs(QObject):
    def __init__(
        self,
        workspace: Workspace,
        actions: Actions,
        files: FileCommands,
        project: OpenProject,
        docks: Docks,
        drafts: Path,
    ) -> None:
        super().__init__(workspace)
        keeper = self.keeper = AssetKeeper(project, files.folder)
        panel = self.panel = LibraryPanel(keeper, [actions[f"prefab.{verb}"] for verb in ("make", "edit", "add")])
        docks.set_panel(LIBRARY, panel)
        PrefabCommands(workspace, actions, files, keeper, panel, lambda: docks.reveal(LIBRARY), drafts)
        workspace.opening.connect(keeper.keep)
        workspace.tab_added.connect(self._watch)
        workspace.tab_changed.connect(lambda: panel.show_document(workspace.document))
        workspace.closed.connect(keeper.forget)
        files.copied.connect(panel.follow_moves)

    def _watch(self, tab: LevelTab) -> None:
        self.keeper.follow(tab.document)
        for signal in (tab.document.assets_changed, tab.document.stamp_changed, tab.document.file_state_changed):
            signal.connect(self.panel.look)
