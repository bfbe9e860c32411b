"""Working the start screen."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest


def click(card):
    assert card.isVisible()
    QTest.mouseClick(card, Qt.MouseButton.LeftButton)


def open_example(designer, title="Enough Rope"):
    designer.window.commands["file.start"].trigger()
    click(next(card for card in designer.window.start.screen.examples if card.title == title))
