"""The question before an export that would show players a layer which the designer has hidden."""

from collections.abc import Iterable
from pathlib import Path

from ropewright import Level
from ropewright_editor.document.document import Document
from ropewright_editor.document.editor_layers import layer_title, mark_editor_layers
from ropewright_editor.document.paths import file_of
from ropewright_editor.look.widgets import ask, listing
from ropewright_editor.progress import run_with_progress
from ropewright_editor.window.file_commands import FileCommands
from ropewright_editor.window.preferences import Preferences
from ropewright_editor.window.workspace import Workspace

Exported = Document | Path  # An open level, or the file of one that need not be open.
_LEAVE_OUT, _INCLUDE = "Leave Out", "Include"


class HiddenLayers:
    """Hiding a layer only clears the canvas, but a designer may well take it to hide the layer from players too."""

    def __init__(self, workspace: Workspace, files: FileCommands, preferences: Preferences) -> None:
        self._workspace, self._files, self._preferences = workspace, files, preferences
        self._included: set[tuple[Exported, str]] = set()

    def _with_prefabs(self, levels: list[Exported]) -> list[Exported]:
        view, files = self._workspace.view(), [level for level in levels if isinstance(level, Path)]
        prefabs = run_with_progress("Reading the prefabs", lambda: set[Path]().union(*map(view.prefabs_of, files)))
        for level in levels:
            if isinstance(level, Document):
                prefabs |= {file_of(level.assets, path) for path in level.assets.prefabs}
        opened = {document.source: document for document in self._workspace.documents}
        everything = (*levels, *sorted(prefabs))
        return list(dict.fromkeys(opened.get(each, each) if isinstance(each, Path) else each for each in everything))

    def _hidden_in(self, level: Exported) -> list[str]:
        """Return its hidden layers that hold something, and are part of the game."""
        if isinstance(level, Document):
            hidden = level.view_state.hidden_layers.difference(level.settings.editor_layers)
            return sorted(name for name in hidden if level.on_layer(name))
        if not (hidden := self._preferences.view_state_of(level).hidden_layers):
            return []
        view = self._workspace.view()
        if not isinstance(read := run_with_progress(f"Reading {level.name}", lambda: view.prefab(level)), Level):
            return []
        return sorted(hidden.intersection(thing.layer for thing in read.objects).difference(read.editor_layers))

    def may_export(self, levels: Iterable[Exported], *, is_repeated: bool = False) -> bool:
        """Ask about the hidden layers of these levels and their prefabs, if there are any. Raises LevelError.

        An export that is only repeated does not ask again about those that the designer chose to include.
        """
        found = [(level, name) for level in self._with_prefabs(list(levels)) for name in self._hidden_in(level)]
        if not (hidden := [each for each in found if not (is_repeated and each in self._included)]):
            return True
        lines = [
            f"{layer_title(name)}, in {level.name if isinstance(level, Path) else level.title}"
            for level, name in hidden
        ]
        headline = f"Players would see {'these hidden layers' if hidden[1:] else 'this hidden layer'}."
        advice = f"{_LEAVE_OUT} marks a layer as no part of the game, so that it is neither played nor exported."
        answer = ask(self._workspace, headline, f"{listing(lines)}\n\n{advice}", _LEAVE_OUT, _INCLUDE)
        if answer == _INCLUDE:
            self._included.update(hidden)
        elif answer == _LEAVE_OUT:
            for level in dict.fromkeys(level for level, _ in hidden):
                self._leave_out(level, [name for each, name in hidden if each == level])
        return answer is not None

    def _leave_out(self, level: Exported, names: list[str]) -> None:
        shown = self._workspace.tab
        document = self._files.visit(level).document if isinstance(level, Path) else level
        self._workspace.setCurrentWidget(shown)
        self._files.edit_and_save(document, lambda: mark_editor_layers(document, names))
