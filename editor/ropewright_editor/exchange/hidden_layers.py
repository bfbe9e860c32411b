"""The question before an export that would show players a layer which the designer has hidden."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ropewright import Anchor, Goal, LevelError, Start
from ropewright._api.levels import assets_of, without_editor_layers
from ropewright_editor.document.document import Document
from ropewright_editor.document.editor_layers import layer_title, mark_editor_layers
from ropewright_editor.document.paths import file_of
from ropewright_editor.files.commands import FileCommands
from ropewright_editor.look.widgets import ask, listing
from ropewright_editor.progress import run_with_progress
from ropewright_editor.workspace.preferences import Preferences
from ropewright_editor.workspace.workspace import Workspace

Exported = Document | Path  # An open level, or the file of one that need not be open.
_LEAVE_OUT, _INCLUDE = "Leave Out", "Include"


class _Layer(NamedTuple):
    level: Exported
    name: str
    is_needed: bool  # It holds the start, the anchor or a goal, so it is never left out.

    @property
    def description(self) -> str:
        title = self.level.name if isinstance(self.level, Path) else self.level.title
        note = ". It has the start, the anchor or a goal, so it stays in the game." if self.is_needed else ""
        return f"{layer_title(self.name)}, in {title}{note}"


class HiddenLayers:
    """Asks before hidden layers are exported, since a designer may take hiding to keep a layer from players."""

    def __init__(self, workspace: Workspace, files: FileCommands, preferences: Preferences) -> None:
        self._workspace, self._files, self._preferences = workspace, files, preferences
        self._included: set[_Layer] = set()

    def _hidden_in(self, level: Exported) -> list[_Layer]:
        """Return its hidden layers that hold something, and are part of the game."""
        state = level.view_state if isinstance(level, Document) else self._preferences.view_state_of(level)
        if not state.hidden_layers:
            return []
        read = self._workspace.reader_of(level)

        def work() -> list[_Layer]:
            try:
                held = read()
            except LevelError:  # The export tells of that.
                return []
            names = state.hidden_layers.intersection(thing.layer for thing in held.objects) - {*held.editor_layers}
            needed = {thing.layer for thing in held.objects if isinstance(thing, Start | Anchor | Goal)}
            return [_Layer(level, name, name in needed and not held.prefab) for name in sorted(names)]

        return run_with_progress("Looking for hidden layers", work)

    def _as_open(self, level: Exported) -> Exported:
        return tab.document if isinstance(level, Path) and (tab := self._workspace.tab_of(level)) else level

    def _hidden_layers(self, levels: list[Exported]) -> list[_Layer]:
        """Return those of the levels, and of the prefabs that they show to players."""
        readers = [self._workspace.reader_of(level) for level in levels]

        def prefabs() -> set[Path]:
            files = set[Path]()
            for read in readers:
                with suppress(LevelError):  # The export tells of a broken level.
                    assets = assets_of(without_editor_layers(read()))
                    files.update(file_of(assets, path) for path in assets.prefabs)
            return files

        everything = (*levels, *sorted(run_with_progress("Reading the prefabs", prefabs)))
        return [layer for level in dict.fromkeys(map(self._as_open, everything)) for layer in self._hidden_in(level)]

    def may_export(self, levels: Iterable[Exported], *, is_repeated: bool = False) -> bool:
        """Ask about the hidden layers of these levels and their prefabs, if there are any. Raises LevelError.

        An export that is only repeated does not ask again about those that the designer has let through.
        """
        found = self._hidden_layers(list(levels))
        if not (hidden := [layer for layer in found if not (is_repeated and layer in self._included)]):
            return True
        optional = [layer for layer in hidden if not layer.is_needed]
        headline = f"Players would see {'these hidden layers' if hidden[1:] else 'this hidden layer'}."
        details = listing([layer.description for layer in hidden])
        if optional:
            details += f"\n\n{_LEAVE_OUT} marks a layer as no part of the game, so it is neither played nor exported."
        answer = ask(self._workspace, headline, details, *([_LEAVE_OUT] if optional else []), _INCLUDE)
        if answer == _LEAVE_OUT:
            for level in dict.fromkeys(layer.level for layer in optional):
                self._leave_out(level, [layer.name for layer in optional if layer.level == level])
        if answer:
            self._included.update(layer for layer in hidden if answer == _INCLUDE or layer.is_needed)
        return answer is not None

    def _leave_out(self, level: Exported, names: list[str]) -> None:
        shown = self._workspace.tab
        document = self._files.visit(level).document if isinstance(level, Path) else level
        self._workspace.setCurrentWidget(shown)
        self._files.edit_and_save(document, lambda: mark_editor_layers(document, names))
