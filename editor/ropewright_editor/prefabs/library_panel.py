"""The Library panel: a picture of each prefab, declared kind and image at hand, for the Place tool to place."""

import dataclasses
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QPoint, QSize, Qt, Signal
from PySide6.QtGui import QAction, QIcon, QImage, QKeyEvent, QPixmap, QShowEvent
from PySide6.QtWidgets import QListWidgetItem, QMenu, QWidget

from ropewright import Entity, Image, Instance, LevelError
from ropewright._api.files import LEVEL_ENDING, Moves, file_at, prefab_folder, real
from ropewright._api.levels import Assets, files_named
from ropewright_editor.assets.keeper import AssetKeeper, are_alike
from ropewright_editor.assets.previews import Sample, SamplePainter, Stamp
from ropewright_editor.background import poll_files
from ropewright_editor.document import disk
from ropewright_editor.document.document import Document
from ropewright_editor.document.drafts import is_draft
from ropewright_editor.document.paths import file_of
from ropewright_editor.document.prefabs import at_natural_size, instance_of, title_of
from ropewright_editor.files.thumbnails import ThumbnailSheet
from ropewright_editor.look.appearance import appearance
from ropewright_editor.look.icons import icon
from ropewright_editor.look.layouts import NO_MARGINS, Stretch, hbox, vbox
from ropewright_editor.look.widgets import action_button, plain_tip, text_label
from ropewright_editor.progress import DeferredTimer

_PICTURE, _CELL = QSize(64, 48), QSize(78, 74)
_EMPTY = "Nothing to place yet. Select some objects and make a prefab of them, or declare kinds in a project."


def prefab_folders(document: Document, keeper: AssetKeeper) -> list[Path]:
    """Return the folders that hold its prefabs: that of its home, and its own. An untitled level has its project's."""
    home, source = keeper.home_of(document), document.source
    if source is None or is_draft(source):
        return [prefab_folder(home.project_file.parent)] if home.project_file else []
    return [prefab_folder(home.folder), prefab_folder(source.parent)]


def stamps_for(document: Document, keeper: AssetKeeper, added: Iterable[Path]) -> list[Stamp]:
    assets, stamps, files = document.assets, list[Stamp](), list(added)
    assert assets.folder is not None
    for folder in prefab_folders(document, keeper):
        with suppress(OSError):
            files += folder.glob(f"*{LEVEL_ENDING}")
    files += (file_at(assets.folder, path) for path in assets.prefabs)
    by_real_path = {real(file): file for file in files if real(file) != document.source}
    for file in sorted(by_real_path.values(), key=lambda file: (file.name.casefold(), file)):
        with suppress(LevelError):  # no path in a level can lead to it
            stamps.append(instance_of(document, file))
    stamps += [Entity(id="stamp", kind=kind.name, x=0, y=0) for kind in assets.kinds]
    for path, picture in sorted(assets.images.items(), key=lambda entry: entry[0].casefold()):
        image = Image(id="stamp", image=path, x=0, y=0, width=_PICTURE.width(), height=_PICTURE.height())
        stamps.append(image if isinstance(picture, str) else at_natural_size(image, *picture[2:], document.settings))
    return stamps


class _Drawn(NamedTuple):
    assets: Assets
    grounds: object  # What the assets take from the level.
    seen: dict[Path, object]  # The version of each file that they were read from.


class _Cards(ThumbnailSheet):
    entered_on = Signal(QListWidgetItem)

    def __init__(self) -> None:
        super().__init__()
        self.setIconSize(_PICTURE)
        self.setGridSize(_CELL)
        self.setAccessibleName("Library")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space) and self.currentItem():
            self.entered_on.emit(self.currentItem())
        else:
            super().keyPressEvent(event)


class LibraryPanel(QWidget):
    """The Library panel. It works only while it can be seen, and on one picture at a time."""

    chosen = Signal(object)  # a stamp
    rename_asked = Signal(str)  # a path of the open level
    locate_asked = Signal(str)

    def __init__(self, keeper: AssetKeeper, commands: list[QAction]) -> None:
        super().__init__()
        self._keeper = keeper
        self._document: Document | None = None
        self._added: set[Path] = set()  # those that were made or chosen since the editor started
        self.stamps: list[Stamp] = []  # one for each card
        self._drawn: dict[int, _Drawn] = {}
        self._rows: Iterator[int] = iter(())  # that are yet to be looked at
        self.cards, self._note = _Cards(), text_label(_EMPTY, "muted", wrap=True)
        self._note.setMargin(8)
        self.cards.itemClicked.connect(self._choose)
        self.cards.entered_on.connect(self._choose)
        self.menu = QMenu(self)
        self.cards.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.cards.customContextMenuRequested.connect(self._show_menu)
        buttons = hbox()
        for action, text in zip(commands, ("Make", "Edit", "Rename…", "Add…"), strict=True):
            action.setIconText(text)
            button = action_button(action)
            button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextOnly)
            buttons.addWidget(button)
        buttons.addStretch()
        vbox(buttons, self._note, Stretch(self.cards), on=self, margins=NO_MARGINS, spacing=0)
        self._painter, self._painted_row = SamplePainter(self), 0
        self._painter.painted.connect(self._fill)
        self._drawing = DeferredTimer(self, self._draw_next, 1, repeats=True)
        poll_files(self, self.look)
        appearance().changed.connect(self._draw_again)

    @property
    def is_drawing(self) -> bool:
        return self._drawing.isActive()

    def show_document(self, document: Document) -> None:
        self._document = document
        self.look()

    def add(self, file: Path) -> None:
        self._added.add(file)
        self.look()

    def follow_moves(self, moves: Moves) -> None:
        self._added = {moves.get(file, file) for file in self._added}
        self.look()

    def showEvent(self, event: QShowEvent) -> None:
        self.look()

    def look(self) -> None:
        if (document := self._document) is None or not self.isVisible():
            self._drawing.stop()
            return
        self._added = {file for file in self._added if not disk.is_missing(file)}
        stamps = stamps_for(document, self._keeper, self._added)
        if is_new := stamps != self.stamps:
            self.stamps, self._drawn = stamps, {}
            self._painter.stop()
            self.cards.clear()
            for _ in stamps:
                QListWidgetItem(self.cards).setSizeHint(_CELL)
        if is_new or not self.is_drawing:
            self._rows = iter(range(len(stamps)))
        self._drawing.start()
        self._note.setVisible(not stamps)
        if not self.cards.hasFocus() or is_new:
            self.cards.setCurrentRow(stamps.index(document.stamp) if document.stamp in stamps else -1)

    def _choose(self, item: QListWidgetItem) -> None:
        path, is_missing = self._file_on(item)
        if is_missing:
            self.locate_asked.emit(path)
        else:
            self.chosen.emit(self.stamps[self.cards.row(item)])

    def _file_on(self, item: QListWidgetItem) -> tuple[str, bool]:
        """Return the path of a card's file, or "" for a kind, and whether the file is missing."""
        assert self._document is not None
        path = next((path for path, _ in files_named(self.stamps[self.cards.row(item)])), "")
        return path, bool(path) and disk.is_missing(file_of(self._document.assets, path))

    def _show_menu(self, point: QPoint) -> None:
        path, is_missing = self._file_on(item) if (item := self.cards.itemAt(point)) else ("", False)
        if path:
            self.menu.clear()
            title, asked = ("Locate…", self.locate_asked) if is_missing else ("Rename…", self.rename_asked)
            self.menu.addAction(title).triggered.connect(lambda: asked.emit(path))
            self.menu.popup(self.cards.viewport().mapToGlobal(point))

    def _draw_again(self) -> None:
        self._drawn = {}
        self.look()

    def _draw_next(self) -> None:
        if self._painter.task:
            return
        if (row := next(self._rows, None)) is None or self._document is None:
            self._drawing.stop()
            return
        own, drawn = self._document.assets, self._drawn.get(row)
        grounds, view = (own.folder, own.style, own.kinds), self._keeper.view()
        if drawn is None or drawn.grounds != grounds or view.has_changed_since(drawn.seen):
            with suppress(LevelError):  # the keeper tells of that
                assets = self._keeper.assets_for(self._document, [self.stamps[row]], view)
                self._drawn[row] = _Drawn(assets, grounds, view.seen)
                if drawn is None or not are_alike(assets, drawn.assets):
                    self._ask_for_picture(row, assets)

    def _ask_for_picture(self, row: int, assets: Assets) -> None:
        item, stamp, self._painted_row = self.cards.item(row), self.stamps[row], row
        if isinstance(stamp, Instance) and item.icon().isNull():
            item.setText(title_of(assets, stamp.prefab))
            item.setIcon(icon("prefab"))
        # A copy has a memo of its own, so the card does not keep the prefab's resolved objects.
        self._painter.ask(stamp, dataclasses.replace(assets), _PICTURE, self.devicePixelRatioF())

    def _fill(self, sample: Sample, image: QImage | None) -> None:
        item = self.cards.item(self._painted_row)
        item.setText(sample.title)
        item.setToolTip(plain_tip(sample.tip))
        if image is None:
            item.setIcon(icon("error"))
            return
        picture = QIcon(pixmap := QPixmap.fromImage(image))
        picture.addPixmap(pixmap, QIcon.Mode.Selected)  # or Qt would tint it
        item.setIcon(picture)
