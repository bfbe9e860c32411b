"""Project > Look: the palette, the background and the sprites."""

from functools import partial
from typing import Any

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QGridLayout, QTabWidget, QToolButton, QWidget

import ropewright as rw
from ropewright._api.fields import Part
from ropewright._api.levels import Assets, with_assets
from ropewright._api.scene import PRESETS, Palette, Style
from ropewright_editor.document.transforms import altered
from ropewright_editor.drawing.pictures import level_picture
from ropewright_editor.fields.colour_editor import ColourEditor
from ropewright_editor.inspector.field_edits import FieldPath, with_value
from ropewright_editor.inspector.form import Form
from ropewright_editor.inspector.rows import rows_for
from ropewright_editor.look.appearance import theme
from ropewright_editor.project.design.dialog import DesignDialog
from ropewright_editor.project.open_project import OpenProject

_PICTURE = QSize(84, 52)
_COLUMNS = 4
_SAMPLE = rw.Level(
    size=(168, 104),
    objects=(
        rw.Rect(id="top", x=0, y=0, width=168, height=14),
        rw.Rect(id="wall", x=74, y=14, width=20, height=42),
        rw.Rect(id="deadly", x=60, y=88, width=108, height=16, deadly=True),
        rw.Anchor(id="anchor", x=20, y=34),
        rw.Start(id="start", x=44, y=76),
        rw.Pickup(id="pickup", x=106, y=70),
        rw.Goal(id="goal", x=138, y=42, radius=17),
    ),
)
_TABS = {"Colours": ("palette",), "Background": ("background", "tiled"), "Sprites": ("sprites",)}


class PresetCards(QWidget):
    """A card for each preset palette, which shows a small level in it."""

    chosen = Signal(Palette)

    def __init__(self) -> None:
        super().__init__()
        self.cards: dict[str, QToolButton] = {}
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(2)
        for place, (name, palette) in enumerate(PRESETS.items()):
            card = self.cards[name] = QToolButton()
            card.setCheckable(True)
            card.setIconSize(_PICTURE)
            card.setText(name)
            card.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
            level = with_assets(_SAMPLE, Assets(style=Style(palette=palette)))
            card.setIcon(QPixmap.fromImage(level_picture(level, theme(), _PICTURE * 2, self.devicePixelRatioF())))
            card.clicked.connect(lambda _=False, palette=palette: self.chosen.emit(palette))
            grid.addWidget(card, *divmod(place, _COLUMNS))

    def mark(self, palette: Palette) -> None:
        for name, card in self.cards.items():
            card.setChecked(PRESETS[name] == altered(palette, unknown=None))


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
