"""A project's levels as a list of cards: a thumbnail, a name and a mark."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from PySide6.QtCore import QAbstractListModel, QEvent, QMimeData, QModelIndex, QPoint, QRect, QSize, Qt, QTimer, Signal
from PySide6.QtGui import (
    QAction,
    QColor,
    QDrag,
    QDragEnterEvent,
    QDragLeaveEvent,
    QDragMoveEvent,
    QDropEvent,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QListView

from ropewright._api.files import LEVEL_ENDING
from ropewright_editor.look.appearance import theme
from ropewright_editor.look.widgets import ROOT, Index, plain_tip
from ropewright_editor.project.card_painter import Card, CardPainter, card_size, row_height

_GAP = 2  # screen px, round a card
_CARDS_ACROSS = 3  # A list with no room for so many cards shows rows.
_ROW_TYPE = f"application/x-ropewright-row-{os.getpid()}"  # a row means nothing to another editor
_MOST_SHOWN = 200  # characters of a name
_ADVICE = {"unproved": "Win it or solve it, and save it."}


def _files_in(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


class CardModel(QAbstractListModel):
    """The model of the cards. It changes nothing, and passes a drop on after the drag, since a dialog may follow."""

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

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.cards)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        card = self.cards[index.row()]
        title = f"{index.row() + 1}. {' '.join(card.name[:_MOST_SHOWN].split())}"
        state = ": ".join(filter(None, [card.mark.status.capitalize(), card.mark.reason]))
        if role == Qt.ItemDataRole.ToolTipRole:
            file = card.entry + " (with unsaved changes)" * card.is_unsaved
            return plain_tip("\n".join(filter(None, [title, file, state, _ADVICE.get(card.mark.status)])))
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

    def canDropMimeData(self, data: QMimeData, action: Qt.DropAction, row: int, column: int, parent: Index) -> bool:
        """Accept only cards and levels. Other files, such as runs, pictures and pages, are left to the window."""
        has_level = any(path.name.lower().endswith(LEVEL_ENDING) for path in _files_in(data))
        return self.is_editable and (has_level or data.hasFormat(_ROW_TYPE))

    def drop(self, data: QMimeData, gap: int) -> None:
        if data.hasFormat(_ROW_TYPE):
            place = int(bytes(data.data(_ROW_TYPE).data()))
            QTimer.singleShot(0, self, lambda: self.move_requested.emit(place, gap - (gap > place)))
        elif paths := _files_in(data):
            QTimer.singleShot(0, self, lambda: self.files_dropped.emit(paths, gap))


class CardList(QListView):
    """A column of compact rows. Given the width, it is a strip of cards, and given the height too, they wrap."""

    def __init__(self, model: CardModel) -> None:
        super().__init__()
        self.placeholder = ""  # shown while there are no cards
        self._cards = model
        self._keys: dict[str, QAction] = {}
        self._gap_line = QRect()  # where a drag would be dropped
        self.setModel(model)
        self.setDropIndicatorShown(False)  # Qt's is a hairline
        self._painter = CardPainter(model, lambda place: model.cards[place])
        self.setItemDelegate(self._painter)
        self.setAccessibleName("The project's levels")
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setUniformItemSizes(True)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setDragDropMode(QListView.DragDropMode.DragDrop)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)

    def sizeHint(self) -> QSize:
        """Return the size of one row of cards."""
        edges = 2 * (_GAP + self.frameWidth())
        return card_size(self.fontMetrics()) + QSize(edges, edges + self.horizontalScrollBar().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return QSize(self.sizeHint().width(), 2 * row_height(self.fontMetrics()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        card = self.sizeHint()
        shows_rows = self.width() < _CARDS_ACROSS * card.width() or self.height() < card.height()
        wraps = not shows_rows and self.height() > 1.5 * card.height()
        if (shows_rows, wraps) != (self._painter.shows_rows, self.isWrapping()):
            self._painter.shows_rows = shows_rows
            self.setFlow(QListView.Flow.TopToBottom if shows_rows else QListView.Flow.LeftToRight)
            self.setSpacing(0 if shows_rows else _GAP)
            self.setWrapping(wraps)
            self.doItemsLayout()  # This forgets the size that the items had.
        super().resizeEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scroll a strip sideways, since most wheels turn only one way."""
        is_strip = not (self._painter.shows_rows or self.isWrapping())
        self.horizontalScrollBar().event(event) if is_strip else super().wheelEvent(event)

    def startDrag(self, actions: Qt.DropAction) -> None:
        """Drag with a small picture beside the pointer, since a whole card would hide the gap that it is over."""
        drag = QDrag(self)
        drag.setMimeData(self._cards.mimeData([self.currentIndex()]))
        card = self.viewport().grab(self.visualRect(self.currentIndex()))
        drag.setPixmap(card.scaledToWidth(card.width() // 2, Qt.TransformationMode.SmoothTransformation))
        drag.setHotSpot(QPoint(-12, -12))
        drag.exec(actions)

    def _gap_at(self, point: QPoint) -> tuple[int, QRect]:
        """Return the place that a level dropped here would take, and a line that shows it."""
        lines = []
        for place in range(self._cards.rowCount()):
            card = self.visualRect(self._cards.index(place))
            if self._painter.shows_rows:
                for gap, y in ((place, card.top()), (place + 1, card.bottom() + 1)):
                    lines.append((gap, QRect(card.left(), y - 1, card.width(), 3)))
            else:
                for gap, x in ((place, card.left() - _GAP), (place + 1, card.right() + _GAP)):
                    lines.append((gap, QRect(x - 1, card.top(), 3, card.height())))

        def distance(line: QRect) -> tuple[int, int]:
            return max(0, line.top() - point.y(), point.y() - line.bottom()), abs(line.left() - point.x())

        return min(lines, key=lambda each: distance(each[1]), default=(0, QRect()))

    def _show_gap(self, line: QRect) -> None:
        self._gap_line = line
        self.viewport().update()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        """Accept only what the cards take. Qt would accept any file here, and so keep it from the window."""
        super().dragEnterEvent(event)
        event.setAccepted(self._cards.canDropMimeData(event.mimeData(), event.dropAction(), -1, -1, QModelIndex()))

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        super().dragMoveEvent(event)  # which scrolls near the edges
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self._show_gap(self._gap_at(event.position().toPoint())[1])

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        super().dragLeaveEvent(event)
        self._show_gap(QRect())

    def dropEvent(self, event: QDropEvent) -> None:
        self.dragLeaveEvent(QDragLeaveEvent())
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self._cards.drop(event.mimeData(), self._gap_at(event.position().toPoint())[0])

    def bind(self, keys: Sequence[str], action: QAction) -> None:
        """Bind these keys to the action while the list has the keyboard. Elsewhere they act on objects."""
        self._keys |= dict.fromkeys((QKeySequence(each).toString() for each in keys), action)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() != QEvent.Type.KeyRelease:
            held = event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
            if action := self._keys.get(QKeySequence(held.value | event.key()).toString()):
                event.accept()
                if event.type() == QEvent.Type.KeyPress and not event.isAutoRepeat():  # each press writes a file
                    action.trigger()
                return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self.viewport()) as painter:
            painter.fillRect(self._gap_line, QColor(theme().accent))
            if not self._cards.rowCount():
                painter.setPen(QColor(theme().muted))
                room = self.viewport().rect().adjusted(12, 0, -12, 0)
                painter.drawText(room, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, self.placeholder)
