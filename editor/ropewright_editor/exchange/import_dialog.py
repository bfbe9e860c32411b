"""File > Import: the level that a file would give, and what each of its layers, colours and tiles becomes."""

from collections import Counter
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QDialogButtonBox, QPlainTextEdit, QProgressBar, QSplitter, QWidget

from ropewright import Level, LevelError, LevelObject, Solid
from ropewright._api.exchange import Cutout, Imported, Role, read_import
from ropewright._api.objects import Decoration
from ropewright_editor.background import Analysis, result_or_error
from ropewright_editor.document.index import Stack
from ropewright_editor.document.stacks import resolved_stack
from ropewright_editor.drawing.pictures import level_picture
from ropewright_editor.exchange.role_list import RoleList
from ropewright_editor.exchange.tile_pictures import tile_pictures
from ropewright_editor.look.appearance import theme
from ropewright_editor.look.layouts import Button, Dialog, Stretch, hbox, resize_within_screen, vbox
from ropewright_editor.look.widgets import FittedLabel, counted, restyle, sentence, text_button, text_label
from ropewright_editor.progress import run_with_progress

_SIZE = QSize(1100, 640)
_REDRAW_MS = 120  # after a resize
_NOUNS = ("wall", "deadly wall", "decoration", "other object")


class _Reading(NamedTuple):
    imported: Imported
    stack: Stack
    summary: str
    tiles: dict[Cutout, QImage]


def _noun_for(thing: LevelObject) -> str:
    return _NOUNS[thing.deadly if isinstance(thing, Solid) else 2 if isinstance(thing, Decoration) else 3]


def _read(path: Path, roles: Mapping[str, Role], *, pictures_tiles: bool = False) -> _Reading:
    """Import the file, and prepare its preview and summary. It runs off the window's thread. Raises LevelError."""
    imported = read_import(path, roles)
    counts = Counter(map(_noun_for, imported.level.objects))
    held = ", ".join(counted(counts[noun], noun) for noun in _NOUNS if counts[noun]) or "No objects"
    width, height = map(round, imported.level.size)
    tiles = tile_pictures(imported.sources) if pictures_tiles else {}
    return _Reading(imported, resolved_stack(imported.level), f"{held}, in {width:,} × {height:,} px", tiles)


class _Preview(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Preview")
        self.setMinimumSize(240, 180)
        self._shown: tuple[Level, Stack] | None = None
        self._picture = QImage()
        self._timer = QTimer(self, singleShot=True, interval=_REDRAW_MS)
        self._timer.timeout.connect(self._redraw)

    def show_level(self, shown: tuple[Level, Stack] | None) -> None:
        self._shown = shown
        self._redraw()

    def _redraw(self) -> None:
        self._picture = QImage()
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if not self._picture.isNull():
            self._timer.start()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._shown and self._picture.isNull():
            level, stack = self._shown
            self._picture = level_picture(level, theme(), self.size(), self.devicePixelRatioF(), stack)
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme().void))
            painter.drawImage(0, 0, self._picture)


class ImportDialog(Dialog):
    def __init__(self, parent: QWidget, path: Path, earlier: Mapping[str, Role]) -> None:
        """Read the file. `earlier` has the choices of its last import. Raises LevelError if it cannot be imported."""
        first = run_with_progress(f"Importing {path.name}", lambda: _read(path, {}, pictures_tiles=True))
        super().__init__(parent, f"Import {path.name}", Button.Cancel)
        self._path, self._is_wanted = path, False
        self.imported: Imported | None = None  # under the present choices
        self.rows, self.preview = RoleList(earlier), _Preview()
        self.summary, self.report, self.busy = FittedLabel(), QPlainTextEdit(readOnly=True), QProgressBar(maximum=0)
        self.reset_button = text_button("&Reset Choices", lambda: self.rows.set_roles({}))
        self.import_button = self.button_box.addButton("Import", QDialogButtonBox.ButtonRole.AcceptRole)
        self._analysis = Analysis("Importing", self)
        self._lay_out()
        self.import_button.setDefault(True)
        self.rows.changed.connect(self._read_again)
        self._analysis.finished.connect(self._show)
        self._show(first)
        if earlier:
            self._read_again()

    def _lay_out(self) -> None:
        self.report.setAccessibleName("Left out or changed")
        self.report.setTabChangesFocus(True)
        self.busy.setTextVisible(False)
        self.busy.setFixedWidth(90)
        side, splitter = QWidget(), QSplitter(childrenCollapsible=False)
        heading = text_label("Left out or changed", "heading")
        vbox(Stretch(self.rows, 3), heading, Stretch(self.report), on=side, margins=(6, 0, 0, 0))
        splitter.addWidget(self.preview)
        splitter.addWidget(side)
        splitter.setStretchFactor(0, 1)
        splitter.setSizes([640, 440])
        vbox(Stretch(splitter), hbox(Stretch(self.summary), self.busy, self.reset_button, self.button_box), on=self)
        resize_within_screen(self, _SIZE)
        self.rows.setFocus(Qt.FocusReason.OtherFocusReason)

    def _read_again(self) -> None:
        roles = dict(self.rows.roles)
        self.imported, self._is_wanted = None, False
        self.summary.setText("Working…")
        restyle(self.summary, "role", "")
        self.busy.show()
        self.import_button.setEnabled(True)
        self.reset_button.setEnabled(bool(roles))
        self._analysis.start(partial(result_or_error, partial(_read, self._path, roles)))

    def _show(self, reading: _Reading | LevelError) -> None:
        self.busy.hide()
        self.reset_button.setEnabled(bool(self.rows.roles))
        if isinstance(reading, LevelError):
            self.import_button.setEnabled(False)
            self.summary.setText("It cannot be imported with these choices.")
            self.report.setPlainText(sentence(str(reading).removeprefix(f"{self._path}: ")))
            self.preview.show_level(None)
            return
        self.imported = reading.imported
        self.rows.show_sources(reading.imported.sources, reading.tiles)
        warnings = [line.partition("warning: ")[2] for line in reading.imported.report if " × warning: " in line]
        self.summary.setText(sentence(warnings[0]) if warnings else reading.summary)
        restyle(self.summary, "role", "error" if warnings else "")
        self.report.setPlainText("\n".join(reading.imported.report) or "Nothing.")
        self.preview.show_level((reading.imported.level, reading.stack))
        if self._is_wanted:
            self.accept()

    def _confirm(self) -> None:
        self._is_wanted = True
        if self.imported:
            self.accept()

    def run(self) -> Imported | None:
        """Show the dialog, and return the import, or None if the designer cancels."""
        try:
            return self.imported if self.is_accepted() else None
        finally:
            self._analysis.stop()
