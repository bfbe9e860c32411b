"""The base of the dialogs for a project's look and kinds. Open levels show each change, and only OK saves it."""

from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractButton, QVBoxLayout, QWidget

from ropewright import Level
from ropewright._api.files import Copier, GameView, Home, path_to
from ropewright._api.levels import files_named
from ropewright_editor.assets.intake import bring_into
from ropewright_editor.document.drafts import side_of
from ropewright_editor.fields.editors import Editor, EditorContext, finish_typing
from ropewright_editor.inspector.record_dialog import move_clear_of
from ropewright_editor.look.layouts import Dialog
from ropewright_editor.look.widgets import ask, reporting
from ropewright_editor.project.design.renamed_choices import Words
from ropewright_editor.project.open_project import OpenProject

_NO_LEVEL = Level(size=(1, 1))


class DesignDialog(Dialog):
    def __init__(self, parent: QWidget, title: str, project: OpenProject, key: str) -> None:
        """Edit the project's field `key`, and keep clear of `parent`."""
        super().__init__(parent, f"{title} of {project.title}")
        assert project.path is not None
        self._project, self._path, self._key, self._canvas = project, project.path, key, parent
        self._first = self.value = getattr(project.saved, key)
        self.renames: Words = {}  # of the choices of the kinds
        self._was_typing = self._is_over = False
        self._picked: list[tuple[str, ExitStack]] = []  # Each image's path, with what takes back its copy.
        self.column = QVBoxLayout(self)

    @property
    def _home(self) -> Home:
        return Home(self._path.parent, self._path, self._project.project)

    def stored(self, value: Any) -> Any:
        """Return an editor's value as the project holds it. An image from elsewhere is copied into its folder."""
        if not isinstance(value, Path):
            return value
        view, undo = GameView(), ExitStack()
        place = bring_into(Copier(view, side_of(self._home)), value, view, undo, is_image=True)
        self._picked.append((path := path_to(place, self._path.parent), undo))
        return path

    def _delete_unused_copies(self) -> None:
        named = {path for path, _ in files_named(self._project.saved)}
        for path, undo in reversed(self._picked):
            if path not in named:
                with suppress(OSError):  # Its folder may hold a later copy.
                    undo.close()

    def editor_context(self) -> EditorContext:
        return EditorContext(assets=GameView().assets_for(_NO_LEVEL, self._path.parent, self._home))

    def preview(self, value: Any) -> None:
        if not self._is_over:  # a line hands over its text when it loses the keyboard, even to Cancel
            self._project.preview(**{self._key: value})

    def take(self, value: Any) -> None:
        self.preview(value)
        self.value = value

    def _editors(self) -> list[Editor]:
        return self.findChildren(Editor)

    def _confirm(self) -> None:
        finish_typing()
        if refusing := next((each for each in self._editors() if each.complaint.isVisible()), None):
            refusing.setFocus()
            return
        self._project.look()
        if getattr(self._project.saved, self._key) != self._first:
            headline = "Another program has changed this part of the project."
            if not ask(self, headline, "Saving replaces what it wrote.", "Replace"):
                return
        with reporting(self, "The project was not changed."):
            self._project.edit(self.renames, **{self._key: self.value})
            self.accept()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride:  # it comes before the editor has the key
            self._was_typing = any(each.is_typed_in or each.complaint.isVisible() for each in self._editors())
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Keep an Enter or Esc that ends some typing from also closing the dialog."""
        is_in_editor = self._was_typing and not isinstance(self.focusWidget(), QAbstractButton)
        if not (is_in_editor and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape)):
            super().keyPressEvent(event)

    def run(self) -> bool:
        """Show the dialog, and return whether the project was changed."""
        self.column.addWidget(self.button_box)
        move_clear_of(self._canvas, self)
        try:
            return self.is_accepted() and (self.value != self._first or bool(self.renames))
        finally:
            self._is_over = True
            self._project.preview()
            self._delete_unused_copies()
