"""Project > Look: the palette, the background and the sprites."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QTabWidget, QWidget

from ropewright._api.fields import Part
from ropewright._api.scene import Palette
from ropewright_editor.document.transforms import altered
from ropewright_editor.fields.colour_editor import ColourEditor
from ropewright_editor.inspector.field_edits import FieldPath, with_value
from ropewright_editor.inspector.form import Form, rows_for
from ropewright_editor.project.design.dialog import DesignDialog
from ropewright_editor.project.design.preset_cards import PresetCards
from ropewright_editor.project.open_project import OpenProject

_TABS = {"Colours": ("palette",), "Background": ("background", "tiled"), "Sprites": ("sprites",)}


class LookDialog(DesignDialog):
    def __init__(self, parent: QWidget, project: OpenProject) -> None:
        super().__init__(parent, "Look", project, "style")
        self.presets, self.tabs = PresetCards(), QTabWidget()
        rows = [row for row in rows_for([self.value]) if not isinstance(row.spec, Part)]
        self.forms = {
            title: Form([row for row in rows if row.path[0] in keys], self._submit) for title, keys in _TABS.items()
        }
        for title, form in self.forms.items():
            self.tabs.addTab(form, title)
            for path, editor in form.editors.items():
                if isinstance(editor, ColourEditor):
                    editor.tried.connect(partial(self._try_colour, path))
        self.presets.chosen.connect(self._use_preset)
        self.column.addWidget(self.presets)
        self.column.addWidget(self.tabs, 1)
        self._display()

    def _use_preset(self, palette: Palette) -> None:
        self._submit(("palette",), lambda old: altered(palette, unknown=old.unknown))

    def _try_colour(self, path: FieldPath, colour: str | None) -> None:
        self.preview(with_value(self.value, path, colour) if colour else self.value)

    def _submit(self, path: FieldPath, value: Any) -> None:
        self.take(with_value(self.value, path, self.stored(value)))
        self._display()

    def _display(self) -> None:
        context = self.editor_context()
        self.presets.mark(self.value.palette)
        for form in self.forms.values():
            form.display([self.value], context)
