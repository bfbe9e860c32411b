"""Project > Look and Project > Kinds, and getting the open level a project that can hold them."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from ropewright_editor.bundled import is_bundled
from ropewright_editor.document.drafts import is_draft
from ropewright_editor.files.commands import FileCommands
from ropewright_editor.look.widgets import ask, report
from ropewright_editor.project.commands import ProjectCommands
from ropewright_editor.project.design.dialog import DesignDialog
from ropewright_editor.project.design.kinds_dialog import KindsDialog
from ropewright_editor.project.design.look_dialog import LookDialog
from ropewright_editor.project.design.replacing_words import replace_words
from ropewright_editor.project.open_project import OpenProject
from ropewright_editor.workspace.feature import Feature, Services

_NOUNS = {"style": "look", "kinds": "kinds"}
_MAKE, _COPY, _OPEN, _ADD = "Make a Project", "Save a Copy…", "Open It", "Add to the Open Project"


class DesignCommands(Feature):
    def __init__(
        self, services: Services, files: FileCommands, project: OpenProject, projects: ProjectCommands
    ) -> None:
        super().__init__(services)
        self._files, self._project, self._projects = files, project, projects
        project.replace_words = partial(replace_words, self._workspace)
        self._actions.on("project.style", partial(self._edit, "style", LookDialog))
        self._actions.on("project.kinds", partial(self._edit, "kinds", KindsDialog))

    def _edit(self, key: str, make_dialog: Callable[[QWidget, OpenProject], DesignDialog]) -> None:
        tab = self._workspace.tab
        if not self._get_project(_NOUNS[key]):
            return
        if tab in self._workspace.tabs:  # opening a project may have shown its first level
            self._workspace.setCurrentWidget(tab)
        if make_dialog(self._workspace.tab.canvas, self._project).run():
            self._say(f"saved the project's {_NOUNS[key]}")

    def _owner(self) -> Path | None:
        """Return the project that the open level takes its look and kinds from."""
        return self._workspace.keeper.home_of(self._workspace.document).project_file

    def _get_project(self, noun: str) -> bool:
        """Get the level a project that is open and can be changed, asking if need be. Return whether it has one now."""
        project, owner, document = self._project, self._owner(), self._workspace.document
        is_editable = project.path is not None and not project.is_read_only
        if owner and owner == project.path:
            if is_editable:
                return True
            details = "Its copy can be, and the levels that are open become the copy's."
            return (
                bool(ask(self._workspace, "The example project cannot be changed.", details, _COPY))
                and self._projects.copy()
            )
        if owner and not is_bundled(owner):
            headline = f"{document.title} has the {noun} of {owner.name}."
            return bool(ask(self._workspace, headline, "That project is not open.", _OPEN)) and self._projects.open(
                owner
            )
        if document.path and is_draft(document.path):
            report(self._workspace, "This prefab has no folder yet.", "First save the level that it was made in.")
            return False
        details = "A new project is a small file beside the level, and the levels in that folder share it."
        details += "" if document.path else " You are first asked where to save the level."
        headline = f"{document.title} needs a project to hold its {noun}."
        answer = ask(self._workspace, headline, details, _MAKE, *[_ADD] * is_editable)
        if answer is None or not (document.path or self._files.save(document)):
            return False
        assert document.path is not None
        if answer == _ADD:
            self._projects.levels_offered.emit([document.path])
            return document.path in project.levels
        if (owner := self._owner()) and not is_bundled(owner):  # it has just been saved beside one
            return self._get_project(noun)
        return self._projects.make_for(document.path, document.settings.name)
