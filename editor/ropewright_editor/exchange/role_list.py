"""The layers, colours and tiles of a file that is being imported, each with what it becomes."""

from collections.abc import Iterable, Mapping

from PySide6.QtCore import QModelIndex, QSize, Qt, Signal
from PySide6.QtGui import QIcon, QImage, QKeyEvent, QMouseEvent, QPainter, QPixmap
from PySide6.QtWidgets import (
    QAbstractItemView,
    QApplication,
    QHeaderView,
    QMenu,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionComboBox,
    QStyleOptionViewItem,
    QTreeWidget,
    QTreeWidgetItem,
)

from ropewright._api.exchange import Cutout, Role, Source
from ropewright_editor.exchange.tile_pictures import TILE_SIDE
from ropewright_editor.look.appearance import theme
from ropewright_editor.look.icons import icon, swatch
from ropewright_editor.look.widgets import Index, plain_tip

_TITLES: dict[Role, str] = {"walls": "Walls", "deadly": "Deadly walls", "decoration": "Decoration", "ignore": "Nothing"}
_ICONS = {"layer": "layer", "tile": "grid", "property": "details"}
_NAME, _COUNT, _ROLE = range(3)
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class _WithIcon(QStyledItemDelegate):
    """A delegate that gives a row its swatch, icon or picture, which is made only once the row is seen."""

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        if isinstance(picture := index.data(Qt.ItemDataRole.UserRole), QImage):
            option.icon = QIcon(pixmap := QPixmap.fromImage(picture))
            option.icon.addPixmap(pixmap, QIcon.Mode.Selected)  # Qt would tint it otherwise.
            option.decorationSize = QSize(TILE_SIDE, TILE_SIDE)
        else:
            option.icon = swatch(picture) if picture.startswith("#") else icon(picture)
        option.features |= QStyleOptionViewItem.ViewItemFeature.HasDecoration


class _AsComboBox(QStyledItemDelegate):
    """A delegate that paints a cell as a combo box. It makes no widget, since there may be thousands of colours."""

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        box = QStyleOptionComboBox()
        box.rect, box.palette, box.currentText = option.rect.adjusted(0, 1, -1, -1), option.palette, index.data()
        box.state = QStyle.StateFlag.State_Enabled
        painter.save()
        painter.setPen(option.palette.text().color())
        painter.setFont(index.data(Qt.ItemDataRole.FontRole))
        QApplication.style().drawComplexControl(QStyle.ComplexControl.CC_ComboBox, box, painter)
        QApplication.style().drawControl(QStyle.ControlElement.CE_ComboBoxLabel, box, painter)
        painter.restore()


class RoleList(QTreeWidget):
    changed = Signal()

    def __init__(self, roles: Mapping[str, Role]) -> None:
        super().__init__()
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setAllColumnsShowFocus(True)
        self.roles = dict(roles)  # of those that the designer has chosen for
        self._rows: dict[tuple[str, str], tuple[Source, QTreeWidgetItem]] = {}
        self.setAccessibleName("Layers and colours")
        self.setHeaderLabels(["Layer or colour", "Shapes", "Becomes"])
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.setItemDelegateForColumn(_NAME, _WithIcon(self))
        self.setItemDelegateForColumn(_ROLE, _AsComboBox(self))
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(_NAME, QHeaderView.ResizeMode.Stretch)
        self.setColumnWidth(_COUNT, self.fontMetrics().horizontalAdvance("  0,000,000"))
        self.setColumnWidth(_ROLE, self.fontMetrics().horizontalAdvance("Deadly walls (auto)") + 40)
        self.headerItem().setTextAlignment(_COUNT, _RIGHT)
        self.role_menu = QMenu(self)
        self.role_menu.setStyleSheet(f"QMenu {{ border: 1px solid {theme().muted}; }}")  # it has the list's colour
        for role, title in ((None, "Automatic"), *_TITLES.items()):
            self.role_menu.addAction(title).triggered.connect(lambda _=False, role=role: self._give_selected(role))

    def show_sources(self, sources: Iterable[Source], pictures: Mapping[Cutout, QImage]) -> None:
        """List the sources. Rows are added and never taken away, since a choice can hide a colour."""
        for source in sources:
            known, item = self._rows.get(key := (source.sort, source.name), (None, None))
            if source != known:
                self._rows[key] = source, (item := item or self._new_row(source, pictures))
                item.setText(_COUNT, f"{source.shapes:,} ")
                self._show_role(source, item)

    def _new_row(self, source: Source, pictures: Mapping[Cutout, QImage]) -> QTreeWidgetItem:
        name = (source.name or "(no name)") + "  (hidden)" * source.is_hidden
        item = QTreeWidgetItem(self, [name])
        item.setToolTip(_NAME, plain_tip(name))
        picture = source.name if source.sort == "colour" else "eye-shut" if source.is_hidden else _ICONS[source.sort]
        item.setData(
            _NAME, Qt.ItemDataRole.UserRole, pictures.get(source.picture, picture) if source.picture else picture
        )
        if source.sort == "tile":
            self.headerItem().setText(_NAME, "Layer, property or tile")
        item.setTextAlignment(_COUNT, _RIGHT)
        item.setSizeHint(_ROLE, QSize(0, max(self.fontMetrics().height() + 12, TILE_SIDE + 2)))
        return item

    def _show_role(self, source: Source, item: QTreeWidgetItem) -> None:
        role, font = self.roles.get(source.name), self.font()
        font.setBold(role is not None)
        item.setFont(_ROLE, font)
        item.setText(_ROLE, _TITLES[role] if role else f"{_TITLES[source.role]} (auto)")

    def _give_selected(self, role: Role | None) -> None:
        names = [source.name for source, item in self._rows.values() if item.isSelected()]
        others = self.roles.keys() - names
        self.set_roles({name: self.roles[name] for name in others} | (dict.fromkeys(names, role) if role else {}))

    def set_roles(self, roles: Mapping[str, Role]) -> None:
        if roles != self.roles:
            self.roles = dict(roles)
            for source, item in self._rows.values():
                self._show_role(source, item)
            self.changed.emit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        if index.column() == _ROLE or (index.isValid() and event.button() == Qt.MouseButton.RightButton):
            self._offer(index)
        else:
            super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if not self.role_menu.isVisible():  # or it would select one row alone
            super().mouseReleaseEvent(event)

    def _offer(self, index: QModelIndex) -> None:
        """Open the menu of roles for this row, or for all the selected rows if it is one of them."""
        if not self.selectionModel().isSelected(index):
            self.setCurrentIndex(index)
        cell = self.visualRect(index.siblingAtColumn(_ROLE))
        self.role_menu.setMinimumWidth(cell.width())
        self.role_menu.popup(self.viewport().mapToGlobal(cell.bottomLeft()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Space, Qt.Key.Key_Menu) and self.currentIndex().isValid():
            self._offer(self.currentIndex())
        else:
            super().keyPressEvent(event)
