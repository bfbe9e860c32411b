"""The commands that make a new project or a new level."""

from contextlib import suppress
from pathlib import Path

from ropewright import LevelError
from ropewright._api.files import LEVEL_ENDING
from ropewright_editor.files.commands import FileCommands
from ropewright_editor.files.generate_dialog import GenerateDialog
from ropewright_editor.files.names import new_level_path
from ropewright_editor.files.new_level import NewLevelDialog
from ropewright_editor.files.templates import ROPE_PUZZLE, Template, named, template_for, template_like
from ropewright_editor.look.widgets import reporting
from ropewright_editor.progress import run_with_progress
from ropewright_editor.project import level_files
from ropewright_editor.project.commands import ProjectCommands
from ropewright_editor.project.new_project_dialog import NewProjectDialog
from ropewright_editor.project.open_project import OpenProject
from ropewright_editor.project.panel import ProjectPanel
from ropewright_editor.workspace.feature import Feature, Services

_ADD = "Add to Project"


class CreationCommands(Feature):
    def __init__(
        self,
        services: Services,
        files: FileCommands,
        project: OpenProject,
        projects: ProjectCommands,
        panel: ProjectPanel,
    ) -> None:
        super().__init__(services)
        self._files, self._project, self._projects, self._panel = files, project, projects, panel
        self._actions.on("project.new", self.new_project)
        self._actions.on("file.new", self._new_level)
        self._actions.on("level.new", self._new_level)
        self._actions.on("solve.generate", self._generate)

    def new_project(self, template: Template = ROPE_PUZZLE) -> None:
        """Ask for a title, a kind of game and a folder, and open the new project on its first level."""
        place, made = self._preferences.games_folder(), list[Path]()

        def make(title: str, chosen: Template, folder: Path) -> None:
            made.append(level_files.make_project(folder, title, named(chosen.level, "Level 1")))

        if NewProjectDialog(self._workspace, template, place, make).is_accepted() and self._projects.open(made[0]):
            self._preferences.note_games_folder(made[0].parent.parent)
            self._workspace.tab.setFocus()
            self._offer_levels_in(made[0].parent)

    def _offer_levels_in(self, folder: Path) -> None:
        if beside := sorted(set(folder.glob(f"*{LEVEL_ENDING}")).difference(self._project.levels)):
            text = f"Its folder already holds {f'{len(beside):,} levels' if beside[1:] else beside[0].name}."
            self._panel.notice.say(text, {_ADD: lambda: self._projects.levels_offered.emit(beside)})

    def _usual_template(self) -> Template:
        """Return the template like the level that is being edited, unless that is no level of the open project."""
        document, levels = self._workspace.document, self._project.levels
        if levels and document.source not in levels:
            with suppress(LevelError):
                read = self._workspace.reader_of(levels[-1])
                return run_with_progress("Reading the project", lambda: template_like(read()))
        return template_for(document.settings.player, has_rope=bool(document.of_type("anchor")))

    def _next_name(self) -> str:
        """Return "Level 3" for the third level, or a higher number if a level or a file has that one."""
        assert self._project.path is not None
        taken, number = {card.name for card in self._panel.model.cards}, len(self._project.levels) + 1
        while f"Level {number}" in taken or self._project.path.with_name(f"level-{number}{LEVEL_ENDING}").exists():
            number += 1
        return f"Level {number}"

    def _new_level(self) -> None:
        name = self._next_name() if self._panel.model.is_editable else None
        if answer := NewLevelDialog(self._workspace, self._usual_template(), name).run():
            self._start_from(*answer)

    def _generate(self) -> None:
        dialog = GenerateDialog(self._workspace, "Open", *[_ADD] * self._panel.model.is_editable)
        if template := dialog.run():
            self._start_from(template, dialog.verb == _ADD)

    def _start_from(self, template: Template, joins_project: bool) -> None:
        if not joins_project:
            self._files.start_from(template)
            return
        with reporting(self._workspace, "The project was not changed."):
            path = new_level_path(self._project.require_editable().parent, template.level.name)
            level_files.add_new(self._project, len(self._project.levels), template.level, path, template.run)
            self._files.show_for_editing(path)
