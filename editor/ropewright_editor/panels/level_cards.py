"""A project's levels as a list of cards: a thumbnail, a name and a mark."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from PySide6.QtCore import (
    QAbstractListModel,
    QEvent,
    QMimeData,
    QModelIndex,
    QPersistentModelIndex,
    QRect,
    QSize,
    Qt,
    QTimer,
    Signal,
)
from PySide6.QtGui import (
    QAction,
    QColor,
    QFontMetrics,
    QImage,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from ropewright_editor.document.project_watch import Mark
from ropewright_editor.look.appearance import theme
from ropewright_editor.look.icons import icon
from ropewright_editor.look.theme import mixed
from ropewright_editor.look.widgets import plain_tip

Index = QModelIndex | QPersistentModelIndex
THUMBNAIL = QSize(112, 63)
_PAD, _ICON = 5, 14  # screen px
_ROW_TYPE = f"application/x-ropewright-row-{os.getpid()}"  # a row means nothing to another editor
_MOST_SHOWN = 200  # characters of a name
_LOOKS = {"proved": ("proved", "goal"), "unproved": ("unproved", "warning"), "broken": ("error", "danger")}


class Card(NamedTuple):
    entry: str  # as the project lists it
    name: str
    picture: QImage | None
    mark: Mark
    is_unsaved: bool


class CardModel(QAbstractListModel):
    """It changes nothing itself. A drop is passed on once the drag is over, since it may bring up a dialog."""

    move_requested = Signal(int, int)
    files_dropped = Signal(list, int)

    def __init__(self) -> None:
        super().__init__()
        self.cards: list[Card] = []
        self.is_editable = True

    def show_cards(self, cards: list[Card]) -> None:
        if len(cards) != len(self.cards):
            self.beginResetModel()
            self.cards = cards
            self.endResetModel()
        elif cards:
            self.cards = cards
            self.dataChanged.emit(self.index(0), self.index(len(cards) - 1))

    def rowCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return 0 if parent.isValid() else len(self.cards)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        card = self.cards[index.row()]
        title = f"{index.row() + 1}. {' '.join(card.name[:_MOST_SHOWN].split())}"
        state = ": ".join(filter(None, [card.mark.status.capitalize(), card.mark.reason]))
        if role == Qt.ItemDataRole.ToolTipRole:
            return plain_tip("\n".join([title, card.entry + " (with unsaved changes)" * card.is_unsaved, state]))
        if role == Qt.ItemDataRole.AccessibleTextRole:
            return f"{title}. {state}"
        return title if role == Qt.ItemDataRole.DisplayRole else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        moving = Qt.ItemFlag.ItemIsDragEnabled if index.isValid() else Qt.ItemFlag.ItemIsDropEnabled
        return super().flags(index) | moving if self.is_editable else super().flags(index)

    def supportedDropActions(self) -> Qt.DropAction:
        return Qt.DropAction.CopyAction  # a file manager would delete a file that was "moved" here

    def mimeTypes(self) -> list[str]:
        return [_ROW_TYPE, "text/uri-list"]

    def mimeData(self, indexes: Sequence[QModelIndex]) -> QMimeData:
        data = QMimeData()
        data.setData(_ROW_TYPE, str(indexes[0].row()).encode())
        return data

    def dropMimeData(self, data: QMimeData, action: Qt.DropAction, row: int, column: int, parent: Index) -> bool:
        gap = len(self.cards) if row < 0 else row
        if data.hasFormat(_ROW_TYPE):
            place = int(bytes(data.data(_ROW_TYPE).data()))
            QTimer.singleShot(0, self, lambda: self.move_requested.emit(place, gap - (gap > place)))
        elif paths := [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]:
            QTimer.singleShot(0, self, lambda: self.files_dropped.emit(paths, gap))
        return True


def _card_size(metrics: QFontMetrics) -> QSize:
    return THUMBNAIL + QSize(2 * _PAD, 2 * _PAD + 2 + 2 * metrics.height())


class _CardPainter(QStyledItemDelegate):
    def __init__(self, model: CardModel) -> None:
        super().__init__(model)
        self._model = model

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return _card_size(option.fontMetrics)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        card, colours, metrics = self._model.cards[index.row()], theme(), option.fontMetrics
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            has_keys = option.state & QStyle.StateFlag.State_HasFocus
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(colours.accent if has_keys else colours.border))
            painter.setBrush(mixed(colours.field, colours.accent, 0.2))
            painter.drawRoundedRect(option.rect.toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 4, 4)
        frame = QRect(option.rect.topLeft(), THUMBNAIL).translated(_PAD, _PAD)
        painter.fillRect(frame, QColor(colours.void))
        if card.picture:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(frame, card.picture)
        elif card.mark.status == "broken":
            painter.setPen(QColor(colours.muted))
            painter.drawText(frame, Qt.AlignmentFlag.AlignCenter, "Cannot be read")
        line = QRect(frame.left(), frame.bottom() + 3, frame.width(), metrics.height())
        painter.setPen(QColor(colours.text))
        painter.drawText(line, metrics.elidedText(index.data(), Qt.TextElideMode.ElideRight, line.width()))
        line.translate(0, line.height())
        icon_name, colour = _LOOKS.get(card.mark.status, ("", "muted"))
        if icon_name:
            icon(icon_name).paint(painter, QRect(line.left(), line.center().y() - _ICON // 2 + 1, _ICON, _ICON))
            line.setLeft(line.left() + _ICON + 3)
        painter.setPen(QColor(getattr(colours, colour)))
        painter.drawText(line, card.mark.status.capitalize() + " •" * card.is_unsaved)
        painter.restore()


class CardList(QListView):
    """A strip that scrolls sideways; or, given the height, rows that wrap."""

    def __init__(self, model: CardModel) -> None:
        super().__init__()
        self.placeholder = ""  # shown while there are no cards
        self._keys: dict[str, QAction] = {}
        self.setModel(model)
        self.setItemDelegate(_CardPainter(model))
        self.setAccessibleName("The project's levels")
        self.setFlow(QListView.Flow.LeftToRight)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setUniformItemSizes(True)
        self.setSpacing(2)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setDragDropMode(QListView.DragDropMode.DragDrop)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)

    def sizeHint(self) -> QSize:
        """One row of cards."""
        edges = 2 * (self.spacing() + self.frameWidth())
        return _card_size(self.fontMetrics()) + QSize(edges, edges + self.horizontalScrollBar().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.isWrapping() != (self.height() > 1.5 * self.sizeHint().height()):
            self.setWrapping(not self.isWrapping())
        super().resizeEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Most wheels turn only one way."""
        super().wheelEvent(event) if self.isWrapping() else self.horizontalScrollBar().event(event)

    def bind(self, keys: Sequence[str], action: QAction) -> None:
        """While the list has the keyboard, these keys are its own. Elsewhere they act on the level's objects."""
        self._keys |= dict.fromkeys((QKeySequence(each).toString() for each in keys), action)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() != QEvent.Type.KeyRelease:
            held = event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
            if action := self._keys.get(QKeySequence(held.value | event.key()).toString()):
                event.accept()
                if event.type() == QEvent.Type.KeyPress:
                    action.trigger()
                return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.model().rowCount():
            with QPainter(self.viewport()) as painter:
                painter.setPen(QColor(theme().muted))
                room = self.viewport().rect().adjusted(12, 0, -12, 0)
                painter.drawText(room, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, self.placeholder)
