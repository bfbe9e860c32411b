"""A project's levels as a list of cards: a thumbnail, a name and a mark."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractListModel, QEvent, QMimeData, QModelIndex, QPoint, QRect, QSize, Qt, QTimer, Signal
from PySide6.QtGui import (
    QAction,
    QColor,
    QDrag,
    QDragEnterEvent,
    QDragLeaveEvent,
    QDragMoveEvent,
    QDropEvent,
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

from ropewright._api.files import LEVEL_ENDING
from ropewright_editor.look.appearance import theme
from ropewright_editor.look.icons import icon
from ropewright_editor.look.theme import mixed
from ropewright_editor.look.widgets import ROOT, Index, plain_tip
from ropewright_editor.project.marks import Mark
from ropewright_editor.project.thumbnails import THUMBNAIL

_PAD, _ICON = 5, 14  # screen px
_ROW_TYPE = f"application/x-ropewright-row-{os.getpid()}"  # a row means nothing to another editor
_MOST_SHOWN = 200  # characters of a name
_ADVICE = {"unproved": "Win it in the play-test pane, or solve it, and keep the run."}
_LOOKS = {"proved": ("proved", "goal"), "unproved": ("unproved", "warning"), "broken": ("error", "danger")}


class Card(NamedTuple):
    entry: str  # as the project lists it
    name: str
    picture: QImage | None
    mark: Mark
    is_unsaved: bool

    @property
    def blank_text(self) -> str:
        """The text that the card shows in place of a picture."""
        if self.mark.status != "broken":
            return ""
        return "No such file" if self.mark.is_missing else "Cannot be read"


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
        else:
            painter.setPen(QColor(colours.muted))
            painter.drawText(frame, Qt.AlignmentFlag.AlignCenter, card.blank_text)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setPen(QColor(colours.border))  # a level's floor may have the colour of the list
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(frame.adjusted(0, 0, -1, -1))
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
        self._cards = model
        self._keys: dict[str, QAction] = {}
        self._gap_line = QRect()  # where a drag would be dropped
        self.setModel(model)
        self.setDropIndicatorShown(False)  # Qt's is a hairline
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
        """Return the size of one row of cards."""
        edges = 2 * (self.spacing() + self.frameWidth())
        return _card_size(self.fontMetrics()) + QSize(edges, edges + self.horizontalScrollBar().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.isWrapping() != (self.height() > 1.5 * self.sizeHint().height()):
            self.setWrapping(not self.isWrapping())
        super().resizeEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scroll a strip sideways, since most wheels turn only one way."""
        super().wheelEvent(event) if self.isWrapping() else self.horizontalScrollBar().event(event)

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
            for gap, x in ((place, card.left() - self.spacing()), (place + 1, card.right() + self.spacing())):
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
