"""Making, opening, copying and closing a project."""

from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFileDialog

from ropewright import LevelError
from ropewright._api.projects import PROJECT_ENDING, Project, entry_for, is_project_file, save_project, with_new_id
from ropewright_editor.document import disk
from ropewright_editor.document.document import Document
from ropewright_editor.fields.editors import finish_typing
from ropewright_editor.files.commands import FileCommands
from ropewright_editor.files.names import stem_for, stem_of, usable_stem
from ropewright_editor.look.widgets import report, reporting, sentence
from ropewright_editor.progress import Cancelled
from ropewright_editor.project.level_files import copy_project, folder_for_project, require_own
from ropewright_editor.project.open_project import OpenProject
from ropewright_editor.project.panel import ProjectPanel
from ropewright_editor.workspace.feature import Feature, Services

_LAST = "files/project"
_HAS_ID = "The game has an id. Publish it once under its present title, and players' progress then follows the id."


class ProjectCommands(Feature):
    shown = Signal(bool)  # a project was opened, or closed
    levels_offered = Signal(list)  # those that the designer wants added to a new project

    def __init__(self, services: Services, files: FileCommands, project: OpenProject, panel: ProjectPanel) -> None:
        super().__init__(services)
        self._files, self._project, self._panel = files, project, panel
        self._actions.on("project.open", self._choose_and_open)
        self._actions.on("project.copy", self.copy)
        self._actions.on("project.identify", self._give_id)
        self._actions.on("project.close", self._close)
        files.project_chosen.connect(self.open)
        files.saved_anew.connect(self._follow_moved_folder)
        project.changed.connect(self._update_actions)
        project.changed.connect(self._reset_notice)
        project.vanished.connect(self._offer_to_write)
        project.backed_up.connect(self._tell_of_backup)
        self._update_actions()

    def _update_actions(self) -> None:
        self._actions["project.close"].setEnabled(self._project.path is not None)
        self._actions["project.copy"].setEnabled(self._project.is_read_only)
        is_own = self._project.path is not None and not self._project.is_read_only
        self._actions["project.identify"].setVisible(is_own and not self._project.saved.id)

    def _give_id(self) -> None:
        with reporting(self._workspace, "The project was not changed."):
            self._project.require_editable()
            project = with_new_id(self._project.saved)
            moved = project.unknown != self._project.saved.unknown
            self._project.edit(id=project.id, unknown=project.unknown)
            self._panel.notice.say(_HAS_ID + ' Its own key "id" is now "id_".' * moved, {})

    def _reset_notice(self) -> None:
        """Drop the panel's notice, whose offer is out of date, or say that the example project cannot be changed."""
        if self._project.is_read_only:
            self._panel.notice.say("Examples are read-only.", {"Save a Copy…": self.copy})
        else:
            self._panel.notice.hide()

    def _tell_of_backup(self, backup: Path) -> None:
        self._panel.notice.say(f"The project file's comments were not saved. They are in {backup.name}.", {})

    def _offer_to_write(self, path: Path) -> None:
        self._panel.notice.say(f"{path.name} is gone from the disk.", {"Write It Again": self._write_again})

    def _write_again(self) -> None:
        try:
            self._project.edit()
        except LevelError as error:
            report(self._workspace, "The project could not be saved.", error)
            self._project.vanished.emit(self._project.path)

    def _follow_moved_folder(self, document: Document) -> None:
        """Follow the open project to its renamed folder, when a level is saved there."""
        old, new = self._project.path, self._workspace.keeper.home_of(document).project_file
        if old and new and old.name == new.name and disk.is_missing(old.parent):
            with suppress(LevelError):  # The panel goes on saying that the project is gone.
                self._project.open(new)
                self._preferences.set(_LAST, str(new))

    def _choose_and_open(self) -> None:
        for path in self._files.choose_sources("Open Project", PROJECT_ENDING)[:1]:
            self.open(path)

    def open(self, path: Path) -> bool:
        try:
            self._open(path.resolve())
        except LevelError as error:
            self._files.report_unopened(path, error)
            return False
        return True

    def reopen_last(self) -> str:
        """Open the project that was open when the editor was last closed. Return what stopped that, if anything did."""
        if path := self._preferences.path(_LAST):
            try:
                self._open(path)
            except LevelError as error:
                self._preferences.set(_LAST, "")
                return sentence(f"the last project was not opened again: {error}")
        return ""

    def _open(self, path: Path) -> None:
        project, workspace = self._project, self._workspace
        finish_typing()
        project.open(path)
        self._preferences.set(_LAST, str(path))
        if not project.is_read_only:
            self._preferences.note_file(path)
        if not (workspace.count() and workspace.document.source in project.levels):
            self._show_first_level()
        self.shown.emit(True)

    def _show_first_level(self) -> None:
        for path in self._project.levels:
            try:
                self._files.visit(path)
            except LevelError as error:
                if not isinstance(error, Cancelled):
                    continue  # its card says why
            return

    def _close(self) -> None:
        """Close the project. Its levels stay open."""
        self._project.close()
        self._preferences.set(_LAST, "")
        self.shown.emit(False)

    def make_for(self, level: Path, title: str) -> bool:
        """Make and open a project beside this level, which it lists. Its folder must hold no project."""
        path = level.with_name(usable_stem(stem_of(level.name), "game") + PROJECT_ENDING)
        words = path.name[: -len(PROJECT_ENDING)].replace("-", " ").replace("_", " ")
        with reporting(self._workspace, "The project could not be made."):
            require_own(path)
            if not is_project_file(path):
                raise LevelError(f"{path}: holds a level or a run; choose another name")
            entries = (entry_for(level, path),)
            save_project(with_new_id(Project(title=title or words[:1].upper() + words[1:], levels=entries)), path)
            return self.open(path)
        return False

    def copy(self) -> bool:
        """Copy the project and open the copy. Levels that are open become the copy's, with their changes."""
        title, stem = "Choose Where to Put the Copy", stem_for(self._project.title)
        if not (chosen := QFileDialog.getExistingDirectory(self._workspace, title, str(self._files.folder()))):
            return False
        try:
            path = folder_for_project(Path(chosen).resolve(), stem) / (stem + PROJECT_ENDING)
            require_own(path)
            copies = copy_project(self._project, path)
        except LevelError as error:
            report(self._workspace, "The project could not be copied.", error)
            return False
        for document in self._workspace.documents:
            self._files.switch_to_copy(document, copies)
        if is_open := self.open(path):
            self._panel.notice.say(f"The copy is in {path.parent}.", {})
        return is_open
