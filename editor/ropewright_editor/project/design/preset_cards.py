"""A card for each preset palette, which shows a small level in it."""

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QGridLayout, QToolButton, QWidget

import ropewright as rw
from ropewright._api.levels import Assets, with_assets
from ropewright._api.scene import PRESETS, Palette, Style
from ropewright_editor.document.transforms import altered
from ropewright_editor.drawing.pictures import level_picture
from ropewright_editor.look.appearance import theme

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


class PresetCards(QWidget):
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
