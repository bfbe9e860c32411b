"""The docks round the canvas, and the memory of where they were."""

from collections.abc import Callable

from PySide6.QtCore import QByteArray, QObject, QSize, Qt, QTimer
from PySide6.QtWidgets import QDockWidget, QMainWindow, QStackedWidget, QTabWidget, QToolBar, QWidget

from ropewright_editor.workspace.actions import Actions
from ropewright_editor.workspace.level_tab import LevelTab
from ropewright_editor.workspace.preferences import Preferences
from ropewright_editor.workspace.workspace import Workspace

_BEST_SIZE = QSize(1600, 900)
_TITLE_BAR = 50  # screen px
_LEFT_WIDTH = 260
_RESIZE_MS = 200  # for the window manager to give the window its old size, before the docks get theirs
_PLAY_SHARE = 0.34  # of the window's width
_LEFT, _RIGHT = Qt.DockWidgetArea.LeftDockWidgetArea, Qt.DockWidgetArea.RightDockWidgetArea
_AREAS = {"Inspector": _LEFT, "Outliner": _LEFT, "Play-test": _RIGHT, "Problems": _RIGHT, "History": _RIGHT}
PROJECT, ATTEMPTS, REVIEW, LIBRARY = "Project", "Players' Attempts", "Review", "Library"
_STRIPS = PROJECT, ATTEMPTS, REVIEW  # under the canvas, and shown while there is something in them


class Docks(QObject):
    def __init__(self, window: QMainWindow, workspace: Workspace, actions: Actions, shared: dict[str, QWidget]) -> None:
        """Make the docks. `shared` has the panels that serve every level; each tab brings its own for the others."""
        super().__init__(window)
        self._window, self._workspace = window, workspace
        self._unfilled: tuple[QByteArray, QByteArray] | None = None  # the geometry and state to go back to
        self._is_wanted = dict.fromkeys(_STRIPS, False)
        self._stacks = {title: QStackedWidget() for title in _AREAS if title not in shared}
        self._docks = {title: QDockWidget(title, window) for title in (*_AREAS, LIBRARY, *_STRIPS)}
        for title, dock in self._docks.items():
            dock.setObjectName(title)
            actions.submenus["Panels"].addAction(dock.toggleViewAction())
        for title, panel in (shared | self._stacks).items():
            self.set_panel(title, panel)
        window.setTabPosition(Qt.DockWidgetArea.AllDockWidgetAreas, QTabWidget.TabPosition.South)
        actions.on("view.reset_layout", self.reset)
        workspace.tab_added.connect(self._take_panels)
        workspace.tab_changed.connect(self._show_panels)

    def set_panel(self, title: str, panel: QWidget) -> None:
        self._docks[title].setWidget(panel)

    def show_strip(self, title: str, is_wanted: bool) -> None:
        self._is_wanted[title] = is_wanted
        self._docks[title].setVisible(is_wanted)
        self._docks[title].raise_()

    def is_closed(self, title: str) -> bool:
        """Return whether the dock is closed. One that lies behind another's tab is not."""
        return self._docks[title].isHidden()

    def watch_closing(self, title: str, on_change: Callable[[], object]) -> None:
        self._docks[title].toggleViewAction().toggled.connect(lambda: on_change())

    def _take_panels(self, tab: LevelTab) -> None:
        for title, panel in tab.panels.items():
            self._stacks[title].addWidget(panel)

    def _show_panels(self) -> None:
        for title, panel in self._workspace.tab.panels.items():
            self._stacks[title].setCurrentWidget(panel)

    def reveal(self, title: str) -> None:
        self._docks[title].show()
        self._docks[title].raise_()

    def bring_up(self, title: str) -> None:
        self.reveal(title)
        self._docks[title].activateWindow()

    @property
    def is_filled(self) -> bool:
        return self._unfilled is not None

    def _restore_sizes(self, state: QByteArray) -> None:
        focused = self._window.focusWidget()
        self._window.restoreState(state)  # which hides the docks for an instant, and so moves the focus
        if focused:
            focused.setFocus()

    def fill_screen(self, title: str | None) -> None:
        """Show this dock alone on the whole screen, or with None put the window back."""
        window = self._window
        if self._unfilled:
            (geometry, state), self._unfilled = self._unfilled, None
            window.setWindowState(window.windowState() & ~Qt.WindowState.WindowFullScreen)
            self._show_frame(True)
            window.restoreGeometry(geometry)
            window.restoreState(state)
            QTimer.singleShot(_RESIZE_MS, self, lambda: None if self._unfilled else self._restore_sizes(state))
        if title:
            self._unfilled = window.saveGeometry(), window.saveState()
            self._docks[title].setFloating(False)
            self._docks[title].show()
            for part in (*window.findChildren(QToolBar), *self._docks.values()):
                part.setVisible(part is self._docks[title])
            self._show_frame(False)
            window.setWindowState(window.windowState() | Qt.WindowState.WindowFullScreen)

    def _show_frame(self, shown: bool) -> None:
        for part in (self._window.menuBar(), self._window.statusBar(), self._workspace):
            part.setVisible(shown)

    def reset(self) -> None:
        window, docks = self._window, self._docks
        for title, area in _AREAS.items():
            docks[title].setFloating(False)
            window.addDockWidget(area, docks[title], Qt.Orientation.Vertical)
            docks[title].show()
        for title in _STRIPS:
            self._place_strip(title)
        self._fit_strips()
        window.tabifyDockWidget(docks["Problems"], docks["History"])
        docks["Problems"].raise_()
        self._place_library()
        inspector, outliner, play, problems, *_ = docks.values()
        window.resizeDocks(
            [inspector, play], [_LEFT_WIDTH, round(window.width() * _PLAY_SHARE)], Qt.Orientation.Horizontal
        )
        heights = [round(window.height() * share) for share in (0.6, 0.28, 0.72, 0.16)]
        window.resizeDocks([inspector, outliner, play, problems], heights, Qt.Orientation.Vertical)

    def _place_strip(self, title: str) -> None:
        """Put a strip under the canvas, behind the Project panel unless that floats."""
        strip, first = self._docks[title], self._docks[PROJECT]
        strip.setFloating(False)
        self._window.addDockWidget(Qt.DockWidgetArea.BottomDockWidgetArea, strip)
        if strip is not first and not first.isFloating():
            self._window.tabifyDockWidget(first, strip)

    def _place_library(self) -> None:
        """Put the Library on the left, behind the Outliner unless that floats."""
        library, outliner = self._docks[LIBRARY], self._docks["Outliner"]
        library.setFloating(False)
        self._window.addDockWidget(_LEFT, library)
        if not outliner.isFloating():
            self._window.tabifyDockWidget(outliner, library)
        library.show()
        outliner.raise_()

    def _fit_strips(self) -> None:
        """Set the corners, and show only the wanted strips. A stored layout may be from a time with another project."""
        self._window.setCorner(Qt.Corner.BottomLeftCorner, _LEFT)
        self._window.setCorner(Qt.Corner.BottomRightCorner, _RIGHT)
        for title, is_wanted in self._is_wanted.items():
            self.show_strip(title, is_wanted)

    def restore(self, preferences: Preferences) -> None:
        window = self._window
        if not window.restoreGeometry(preferences.blob("window/geometry")):
            room = window.screen().availableSize()
            window.resize(_BEST_SIZE.boundedTo(room))
            if room.width() <= _BEST_SIZE.width() or room.height() <= _BEST_SIZE.height() + _TITLE_BAR:
                window.setWindowState(Qt.WindowState.WindowMaximized)
        self.reset()
        state = preferences.blob("window/state")
        if window.restoreState(state):
            for title, place in ((LIBRARY, self._place_library), (REVIEW, lambda: self._place_strip(REVIEW))):
                if title.encode("utf-16-be") not in bytes(state.data()):  # the layout is older than this dock
                    place()
        self._fit_strips()

    def remember(self, preferences: Preferences) -> None:
        geometry, state = self._unfilled or (self._window.saveGeometry(), self._window.saveState())
        preferences.set("window/geometry", geometry)
        preferences.set("window/state", state)
