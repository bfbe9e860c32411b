"""The open levels, one in each tab."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QTabBar, QTabWidget

from ropewright_editor.document.document import Document
from ropewright_editor.document.recovery import Recovery
from ropewright_editor.look.widgets import icon_button, plain_tip
from ropewright_editor.tools.snapping import Snapping
from ropewright_editor.window.sheet import Sheet


class Workspace(QTabWidget):
    """Once the window is up there is always a sheet, so commands need not ask."""

    sheet_added = Signal(Sheet)
    sheet_changed = Signal()
    close_requested = Signal(Sheet)
    titles_changed = Signal()

    def __init__(self, recovery: Recovery) -> None:
        super().__init__()
        self._recovery = recovery
        self.snapping = Snapping()
        self.setDocumentMode(True)
        self.setMovable(True)
        self.currentChanged.connect(self._announce_sheet)

    @property
    def sheets(self) -> list[Sheet]:
        return [sheet for index in range(self.count()) if isinstance(sheet := self.widget(index), Sheet)]

    @property
    def sheet(self) -> Sheet:
        sheet = self.currentWidget()
        assert isinstance(sheet, Sheet)
        return sheet

    @property
    def document(self) -> Document:
        return self.sheet.document

    def add(self, document: Document) -> Sheet:
        sheet = Sheet(document, self.snapping)
        document.setParent(sheet)
        self._recovery.watch(document)
        self.sheet_added.emit(sheet)
        index = self.addTab(sheet, "")
        closer = icon_button("close", "Close the level", lambda: self.close_requested.emit(sheet))
        closer.setStyleSheet("padding: 0")
        self.tabBar().setTabButton(index, QTabBar.ButtonPosition.RightSide, closer)
        document.file_state_changed.connect(self._retitle)
        document.changed.connect(self._retitle)
        self.setCurrentIndex(index)
        self._retitle()
        return sheet

    def discard(self, sheet: Sheet) -> None:
        sheet.document.history.blockSignals(True)  # a dying undo stack announces that it is clean
        self.removeTab(self.indexOf(sheet))
        self._recovery.forget(sheet.document)
        for part in (*sheet.panels.values(), sheet, sheet.toolbox):
            part.deleteLater()

    def cycle(self, way: int) -> None:
        self.setCurrentIndex((self.currentIndex() + way) % self.count())

    def _announce_sheet(self, index: int) -> None:
        if index >= 0:
            for sheet in self.sheets:
                sheet.toolbox.use(lambda tool: tool.interrupt())
            self.sheet.setFocus()
            self.sheet_changed.emit()
            self.titles_changed.emit()

    def _retitle(self) -> None:
        for index, sheet in enumerate(self.sheets):
            document = sheet.document
            self.setTabText(index, document.title.replace("&", "&&") + " •" * document.is_modified)
            self.setTabToolTip(index, plain_tip(str(document.path or "Not saved yet")))
        self.titles_changed.emit()
