"""Rows and columns of widgets, and the base of the dialogs."""

from collections.abc import Iterable
from typing import NamedTuple

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QBoxLayout, QDialog, QDialogButtonBox, QHBoxLayout, QLayout, QVBoxLayout, QWidget

Margins = tuple[int, int, int, int]  # left, top, right and bottom, in screen px
NO_MARGINS = (0, 0, 0, 0)
Button = QDialogButtonBox.StandardButton


class Stretch(NamedTuple):
    """An item that takes a share of a layout's spare room. Without a widget or a layout, it is empty room."""

    item: QWidget | QLayout | None = None
    share: int = 1


Item = QWidget | QLayout | Stretch


def hbox(*items: Item, on: QWidget | None = None, margins: Margins | None = None, spacing: int = -1) -> QBoxLayout:
    """Return a row of the items, which lays out the widget `on`. By default it has the style's margins and spacing."""
    return _filled(QHBoxLayout(), items, on, margins, spacing)


def vbox(*items: Item, on: QWidget | None = None, margins: Margins | None = None, spacing: int = -1) -> QBoxLayout:
    """Return a column of the items, in the way that `hbox` makes a row."""
    return _filled(QVBoxLayout(), items, on, margins, spacing)


def _filled(
    layout: QBoxLayout, items: Iterable[Item], on: QWidget | None, margins: Margins | None, spacing: int
) -> QBoxLayout:
    if on is not None:
        on.setLayout(layout)
    layout.setSpacing(spacing)
    if margins:
        layout.setContentsMargins(*margins)
    for each in items:
        item, share = each if isinstance(each, Stretch) else (each, 0)
        if isinstance(item, QWidget):
            layout.addWidget(item, share)
        elif isinstance(item, QLayout):
            layout.addLayout(item, share)
        else:
            layout.addStretch()
    return layout


def resize_within_screen(window: QWidget, size: QSize) -> None:
    window.resize(size.boundedTo(window.screen().availableSize() * 0.9))


class Dialog(QDialog):
    """A modal dialog that is shown once. A subclass puts `button_box` in its layout."""

    def __init__(self, parent: QWidget, title: str, buttons: Button = Button.Ok | Button.Cancel) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.button_box = QDialogButtonBox(buttons)
        self.button_box.accepted.connect(self._confirm)
        self.button_box.rejected.connect(self.reject)

    def _confirm(self) -> None:
        """Handle OK. A subclass overrides this if it may have to stay open."""
        self.accept()

    def is_accepted(self) -> bool:
        """Show the dialog, and return whether the designer accepted it. It is deleted soon afterwards."""
        try:
            return bool(self.exec())
        finally:
            self.deleteLater()
