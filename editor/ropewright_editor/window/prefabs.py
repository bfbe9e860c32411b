"""Puts the parts of reuse together: the files that levels name, the Library, and their commands."""

from PySide6.QtCore import QObject, Signal

from ropewright_editor.document.assets import AssetKeeper
from ropewright_editor.document.project import OpenProject
from ropewright_editor.window.file_commands import FileCommands
from ropewright_editor.window.workspace import Workspace


class Prefabs(QObject):
    warned = Signal(str)

    def __init__(self, workspace: Workspace, files: FileCommands, project: OpenProject) -> None:
        super().__init__(workspace)
        keeper = self.keeper = AssetKeeper(project, files.folder)
        workspace.opening.connect(keeper.keep)
        workspace.tab_added.connect(lambda tab: keeper.follow(tab.document))
        workspace.closed.connect(keeper.forget)
        keeper.failed.connect(self.warned)
