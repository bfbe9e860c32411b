"""The open levels, one in each tab."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QTabBar, QTabWidget, QWidget

from ropewright import Level
from ropewright._api.files import GameView
from ropewright_editor.assets.keeper import AssetKeeper, ProjectSource
from ropewright_editor.document.document import Document
from ropewright_editor.look.icons import icon
from ropewright_editor.look.widgets import icon_button, plain_tip
from ropewright_editor.progress import let_window_paint, run_with_progress
from ropewright_editor.tools.snapping import Snapping
from ropewright_editor.workspace.level_tab import LevelTab
from ropewright_editor.workspace.tab_labels import name_of, tab_labels

_WIDEST = 180  # screen px of a name on a tab
_LONGEST_TIP = 200  # characters of a name in a tool tip


class Workspace(QTabWidget):
    """The tabs of the open levels. Once the window is up there is always one, so commands need not ask."""

    closed = Signal(Document)
    tab_built = Signal(LevelTab)  # The main window now adds the features' parts to it.
    tab_added = Signal(LevelTab)  # It has all its parts.
    tab_changed = Signal()
    tab_wanted = Signal()  # A level is about to be shown, though it may be the current one already.
    close_requested = Signal(LevelTab)
    titles_changed = Signal()
    said = Signal(str)  # A command has news for the status line.

    def __init__(self, project: ProjectSource, usual_folder: Callable[[], Path], drafts: Path) -> None:
        super().__init__()
        self.project = project
        self.keeper = AssetKeeper(self, project, usual_folder, drafts)
        self.snapping = Snapping()
        self.setDocumentMode(True)
        self.setMovable(True)
        self.currentChanged.connect(self._announce_tab)

    @property
    def tabs(self) -> list[LevelTab]:
        return [tab for index in range(self.count()) if isinstance(tab := self.widget(index), LevelTab)]

    @property
    def tab(self) -> LevelTab:
        tab = self.currentWidget()
        assert isinstance(tab, LevelTab)
        return tab

    @property
    def document(self) -> Document:
        return self.tab.document

    @property
    def documents(self) -> list[Document]:
        return [tab.document for tab in self.tabs]

    def view(self) -> GameView:
        """Return the game's files as they are now: the tabs that have edits first, and then the disk."""
        return self.project.view(self.documents)

    def reader_of(self, level: Document | Path) -> Callable[[], Level]:
        """Return a function, for any thread, that gives this level as it is now in the game. Both raise LevelError."""
        if isinstance(level, Path):
            return partial(self.view().level, level)
        if level.stored and not level.has_edits and level.stored.has_changed(run_with_progress):
            return partial(self.view().level, level.stored.path)
        self.keeper.look()
        revision = level.revision
        return lambda: revision.level

    def tab_of(self, path: Path) -> LevelTab | None:
        """Return the tab that holds this file, or a copy if it only opens as one. The current tab comes first."""
        tabs = sorted(self.tabs, key=lambda tab: tab is not self.currentWidget())
        return next((tab for tab in tabs if tab.document.source == path), None)

    def add(self, document: Document) -> LevelTab:
        document.wait = run_with_progress
        self.keeper.keep(document)
        tab = LevelTab(document, self.snapping)
        document.setParent(tab)
        self.tab_built.emit(tab)
        if self.count():  # building a tab and showing it each take about half of the longest stall allowed
            let_window_paint()
        self.tab_added.emit(tab)
        self.keeper.follow(document)
        self.tab_wanted.emit()
        index = self.addTab(tab, "")
        closer = icon_button("close", "Close the level", lambda: self.close_requested.emit(tab))
        closer.setStyleSheet("padding: 0")
        self.tabBar().setTabButton(index, QTabBar.ButtonPosition.RightSide, closer)
        document.file_state_changed.connect(self._retitle)
        document.changed.connect(self._retitle)
        self.setCurrentIndex(index)
        self._retitle()
        return tab

    def setCurrentWidget(self, widget: QWidget) -> None:
        self.tab_wanted.emit()
        super().setCurrentWidget(widget)

    def discard(self, tab: LevelTab) -> None:
        tab.document.history.blockSignals(True)  # a dying undo stack announces that it is clean
        self.removeTab(self.indexOf(tab))
        self.keeper.forget(tab.document)
        self.closed.emit(tab.document)
        for part in (*tab.panels.values(), tab.timeline, tab, tab.toolbox):
            part.deleteLater()
        self._retitle()  # A tab that had the same name no longer needs telling apart.

    def cycle(self, way: int) -> None:
        self.setCurrentIndex((self.currentIndex() + way) % self.count())

    def _announce_tab(self, index: int) -> None:
        if index >= 0:
            for tab in self.tabs:
                tab.toolbox.use(lambda tool: tool.interrupt())
            self.tab.setFocus()
            self.tab_changed.emit()
            self.titles_changed.emit()

    def label_of(self, tab: LevelTab) -> str:
        """Return what the tab is called, which tells it from every other."""
        return self._labels()[self.indexOf(tab)]

    def _labels(self) -> list[str]:
        metrics = self.tabBar().fontMetrics()
        return tab_labels(self.documents, lambda text: metrics.elidedText(text, Qt.TextElideMode.ElideRight, _WIDEST))

    def _retitle(self) -> None:
        bar = self.tabBar()
        for index, (document, label) in enumerate(zip(self.documents, self._labels(), strict=True)):
            is_prefab, text = document.settings.prefab, label.replace("&", "&&") + " •" * document.is_modified
            if (text, is_prefab) != (self.tabText(index), bar.tabData(index)):  # Setting either lays the bar out.
                self.setTabText(index, text)
                self.setTabIcon(index, icon("prefab") if is_prefab else QIcon())
                bar.setTabData(index, is_prefab)
            heading = name_of(document)[:_LONGEST_TIP] + " (prefab)" * is_prefab
            self.setTabToolTip(index, plain_tip(f"{heading}\n{document.path or 'Not saved yet'}"))
        self.titles_changed.emit()
