"""Puts the parts of a project together: its file, its panel, its commands and its play."""

from ropewright_editor.files.commands import FileCommands
from ropewright_editor.playtest.pane import PlayPane
from ropewright_editor.project.commands import ProjectCommands
from ropewright_editor.project.creation import CreationCommands
from ropewright_editor.project.curve_commands import CurveCommands
from ropewright_editor.project.design.commands import DesignCommands
from ropewright_editor.project.difficulty import Difficulties
from ropewright_editor.project.level_list_commands import LevelListCommands
from ropewright_editor.project.open_project import OpenProject
from ropewright_editor.project.panel import ProjectPanel
from ropewright_editor.project.play import ProjectPlay
from ropewright_editor.project.undo_commands import UndoCommands
from ropewright_editor.project.watch import ProjectWatch
from ropewright_editor.workspace.docks import PROJECT
from ropewright_editor.workspace.feature import Feature, Services


class Projects(Feature):
    def __init__(self, services: Services, files: FileCommands, pane: PlayPane, project: OpenProject) -> None:
        super().__init__(services)
        self.current = project
        self.watch = ProjectWatch(project, self._workspace.view)
        self.difficulties = Difficulties(project, self.watch)
        panel = self.panel = ProjectPanel(project, self.watch)
        self._docks.set_panel(PROJECT, panel)
        self.curve = CurveCommands(services, project, self.difficulties, panel).box
        self.commands = ProjectCommands(services, files, project, panel)
        self.levels = LevelListCommands(services, files, project, panel)
        UndoCommands(services, files, project, panel)
        self.creation = CreationCommands(services, files, project, self.commands, panel)
        self.design = DesignCommands(services, files, project, self.commands)
        self.play = ProjectPlay(services, files, project, panel, pane)
        self.commands.shown.connect(self._show_panel)
        self.commands.levels_offered.connect(self.levels.add)
        self._workspace.titles_changed.connect(self.watch.look_soon)  # which follows every edit, save and change of tab

    def _show_panel(self, is_open: bool) -> None:
        self._docks.set_wanted(PROJECT, is_open)
        self.levels.choose_current()
