"""A list of levels as pictures."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QListView, QListWidget

from ropewright import Level
from ropewright_editor.drawing.pictures import level_picture
from ropewright_editor.look.appearance import theme


class ThumbnailSheet(QListWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setViewMode(QListView.ViewMode.IconMode)
        self.setMovement(QListView.Movement.Static)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setIconSize(QSize(256, 144))
        self.setSpacing(6)

    def thumbnail(self, level: Level) -> QIcon:
        picture = QPixmap.fromImage(level_picture(level, theme(), self.iconSize(), self.devicePixelRatioF()))
        with QPainter(picture) as painter:
            painter.setPen(QColor(theme().border))  # a level's floor may have the colour of the list
            painter.drawRect(0, 0, self.iconSize().width() - 1, self.iconSize().height() - 1)
        thumbnail = QIcon(picture)
        thumbnail.addPixmap(picture, QIcon.Mode.Selected)  # or Qt tints it
        return thumbnail
