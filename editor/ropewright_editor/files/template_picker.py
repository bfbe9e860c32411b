"""Choosing a kind of game by its picture."""

from PySide6.QtCore import QEvent, QObject, QSize, Qt, Signal
from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import QButtonGroup, QToolButton, QWidget

from ropewright_editor.drawing.pictures import level_picture
from ropewright_editor.files.templates import TEMPLATES, Template
from ropewright_editor.look.appearance import theme
from ropewright_editor.look.layouts import NO_MARGINS, hbox, vbox
from ropewright_editor.look.widgets import text_label

_PICTURE = QSize(176, 99)


def sample_picture(template: Template, size: QSize, ratio: float) -> QPixmap:
    """Return a picture of the template's kind of game."""
    return QPixmap.fromImage(level_picture(template.sample or template.level, theme(), size, ratio))


class TemplatePicker(QWidget):
    """A card for each template, of which one is chosen, above what that one is like. The arrow keys choose too."""

    confirmed = Signal()  # A card was double-clicked.

    def __init__(self, chosen: Template) -> None:
        super().__init__()
        self.cards: dict[str, QToolButton] = {}
        self._group, self._about = QButtonGroup(self), text_label(role="muted", wrap=True)
        for place, template in enumerate(TEMPLATES):
            card = self.cards[template.title] = QToolButton()
            card.setObjectName("card")
            card.setText(template.title)
            card.setIcon(QIcon(sample_picture(template, _PICTURE, self.devicePixelRatioF())))
            card.setIconSize(_PICTURE)
            card.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextUnderIcon)
            card.setCheckable(True)
            card.setAutoExclusive(True)
            card.installEventFilter(self)
            self._group.addButton(card, place)
        self._about.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        self._about.setAlignment(Qt.AlignmentFlag.AlignTop)
        vbox(hbox(*self.cards.values(), spacing=8), self._about, on=self, margins=NO_MARGINS, spacing=8)
        self._group.idToggled.connect(lambda: self._about.setText(self.chosen.description))
        self.cards[chosen.title].setChecked(True)

    @property
    def chosen(self) -> Template:
        return TEMPLATES[self._group.checkedId()]

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.MouseButtonDblClick:
            self.confirmed.emit()
            return True
        return False
