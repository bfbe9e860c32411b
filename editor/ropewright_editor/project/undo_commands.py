"""The one Undo and Redo, which serve the level that is shown and the open project together."""

from collections.abc import Callable
from pathlib import Path

from ropewright_editor.files.commands import FileCommands
from ropewright_editor.keys import key_name
from ropewright_editor.look.widgets import counted, plain_tip, reporting
from ropewright_editor.project.open_project import OpenProject, Step
from ropewright_editor.project.panel import ProjectPanel
from ropewright_editor.workspace.commands import COMMANDS
from ropewright_editor.workspace.feature import Feature, Services
from ropewright_editor.workspace.level_tab import LevelTab


def _if_later(steps: list[Step], moment: int) -> Step | None:
    return steps[-1] if steps and steps[-1].moment > moment else None


class UndoCommands(Feature):
    """The commands that take the later of two steps: the shown level's and the project's. No other tab is touched."""

    def __init__(self, services: Services, files: FileCommands, project: OpenProject, panel: ProjectPanel) -> None:
        super().__init__(services)
        self._files, self._project, self._panel = files, project, panel
        self._was_busy = False
        self._closed: set[Path] = set()  # The levels whose tabs Undo has closed, and Redo opens again.
        self._actions.on("edit.undo", self._undo)
        self._actions.on("edit.redo", self._redo)
        project.history_changed.connect(self._update_actions)

    def _watch_tab(self, tab: LevelTab) -> None:
        tab.toolbox.updated.connect(self._follow_tool)
        tab.document.history.indexChanged.connect(self._update_actions)
        tab.document.committed.connect(self._project.forget_redoable)

    def _project_step_to_undo(self) -> Step | None:
        if self._toolbox.tool.is_busy:
            return None
        return _if_later(self._project.undoable, self._workspace.document.last_done)

    def _project_step_to_redo(self) -> Step | None:
        return _if_later(self._project.redoable, self._workspace.document.last_undone)

    def _undo(self) -> None:
        """Undo the last step, or in the middle of a gesture, take back the gesture's last part."""
        if step := self._project_step_to_undo():
            self._step_project(self._project.undo, f'undid "{step.text}" in the project', self._close_unused)
        elif self._toolbox.tool.is_busy:
            self._toolbox.use(lambda tool: tool.take_back())
        else:
            self._workspace.document.history.undo()

    def _redo(self) -> None:
        if step := self._project_step_to_redo():
            self._step_project(self._project.redo, f'redid "{step.text}" in the project', self._open_again)
        else:
            self._workspace.document.history.redo()

    def _step_project(self, step: Callable[[], None], news: str, follow_with_tabs: Callable[[set[Path]], None]) -> None:
        """Undo or redo a change to the project, choose the first card that it changes, and say what it did."""
        before = self._project.levels
        names = {path: self._panel.name_of(path) for path in before}
        with reporting(self._workspace, "The project was not changed."):
            step()
            after = self._project.levels
            follow_with_tabs(set(before) ^ set(after))
            for place, path in enumerate(after):
                if before[place : place + 1] != [path]:
                    self._panel.choose(place)
                    break
            if gone := [name for path, name in names.items() if path not in after]:
                who = f"{counted(len(gone), 'level')} are" if gone[1:] else f"{gone[0]} is"
                news += f": {who} off the list, and no file was deleted"
            self._say(news)

    def _close_unused(self, changed: set[Path]) -> None:
        """Close the shown tab if its level has just left the list and was never edited, as is so with a new one."""
        tab = self._workspace.tab
        path, is_unused = tab.document.path, not (tab.document.history.count() or tab.document.is_modified)
        if path and path in changed and path not in self._project.levels and is_unused and self._workspace.count() > 1:
            self._closed.add(path)
            self._files.close(tab)

    def _open_again(self, changed: set[Path]) -> None:
        for path in changed.intersection(self._closed, self._project.levels):
            self._closed.remove(path)
            self._files.show_for_editing(path)

    def _follow_tool(self) -> None:
        if self._toolbox.tool.is_busy != self._was_busy:  # This runs at every move of the pointer.
            self._update_actions()

    def _update_actions(self) -> None:
        if not self._workspace.count():
            return
        history, self._was_busy = self._workspace.document.history, self._toolbox.tool.is_busy
        undo_text = "" if self._was_busy else history.undoText()
        self._show("edit.undo", self._project_step_to_undo(), undo_text, history.canUndo() or self._was_busy)
        self._show("edit.redo", self._project_step_to_redo(), history.redoText(), history.canRedo())

    def _show(self, name: str, step: Step | None, level_text: str, has_level_step: bool) -> None:
        """Name the action after the project's step, or without one, after the level's."""
        action, command, text = self._actions[name], COMMANDS[name], step.text if step else level_text
        action.setEnabled(step is not None or has_level_step)
        action.setText(f"{command.title} {text.replace('&', '&&')}".strip())
        words = f"{command.title.replace('&', '')} {text}".strip()
        action.setToolTip(plain_tip(f"{words} ({key_name(command.keys[0])})"))
        action.setAutoRepeat(step is None)  # A held key stops short of the project, whose every step writes a file.
