"""The docks round the canvas, and the memory of where they were."""

from collections.abc import Callable, Container

from PySide6.QtCore import QByteArray, QEvent, QObject, QSize, Qt, QTimer
from PySide6.QtWidgets import QDockWidget, QMainWindow, QStackedWidget, QTabWidget, QToolBar, QWidget

from ropewright_editor.look.dock_grip import DockGrip
from ropewright_editor.workspace.actions import Actions
from ropewright_editor.workspace.level_tab import LevelTab
from ropewright_editor.workspace.preferences import Preferences
from ropewright_editor.workspace.workspace import Workspace

INSPECTOR, OUTLINER, LIBRARY, HISTORY, PROJECT = "Inspector", "Outliner", "Library", "History", "Project"
PLAY, PROBLEMS, ATTEMPTS, REVIEW, DIFFICULTY = "Play-test", "Problems", "Players' Attempts", "Review", "Difficulty"
_LISTS = PROJECT, OUTLINER, LIBRARY, HISTORY  # These share one place under the inspector.
_STRIPS = PROBLEMS, ATTEMPTS, REVIEW, DIFFICULTY  # These share one place under the canvas.
_TALL_STRIPS = ATTEMPTS, REVIEW  # These hold tables, of which a low strip would show only three rows.
_FOLDING = PROJECT, PLAY, *_STRIPS  # These are shown only while they have something to show.
_OF_EACH_TAB = OUTLINER, PROBLEMS, HISTORY

_LEFT, _RIGHT = Qt.DockWidgetArea.LeftDockWidgetArea, Qt.DockWidgetArea.RightDockWidgetArea
_BOTTOM = Qt.DockWidgetArea.BottomDockWidgetArea
_BEST_SIZE = QSize(1600, 900)
_TITLE_BAR = 50  # screen px
_SIDE_WIDTH = 272  # screen px
_RESIZE_MS = 200  # for the window manager to give the window its old size, before the docks get theirs
_PLAY_SHARE = 0.38  # of the window's width
_TALL_SHARE = 0.28  # of the window's height
_LAYOUT_VERSION = 2
# Version 1 of the layout began with the docks in these places.
_FIRST_AREAS = {
    **dict.fromkeys((INSPECTOR, OUTLINER, LIBRARY), _LEFT),
    **dict.fromkeys((PLAY, PROBLEMS, HISTORY), _RIGHT),
    **dict.fromkeys((PROJECT, ATTEMPTS, REVIEW), _BOTTOM),
}


class Docks(QObject):
    """The window's docks. By default only a side column stays beside the canvas, and the others come and go."""

    def __init__(self, window: QMainWindow, workspace: Workspace, actions: Actions, shared: dict[str, QWidget]) -> None:
        """Make the docks. `shared` has the panels that serve every level; each tab brings its own for the others."""
        super().__init__(window)
        self._window, self._workspace = window, workspace
        self._unfilled: tuple[QByteArray, QByteArray] | None = None  # the geometry and state to go back to
        self._before_aside: QByteArray | None = None  # the state to go back to
        self._is_wanted = dict.fromkeys(_FOLDING, False)
        self._postponed: dict[str, bool] = {}  # what is wanted of each dock once the gesture has ended
        self._play_share = _PLAY_SHARE
        self._squeezed: dict[QDockWidget, tuple[int, int]] = {}  # the widths before and after the pane unfolded
        self._stacks = {title: QStackedWidget() for title in _OF_EACH_TAB}
        self._docks = {title: QDockWidget(title, window) for title in (INSPECTOR, *_LISTS, PLAY, *_STRIPS)}
        for title, dock in self._docks.items():
            dock.setObjectName(title)
            dock.installEventFilter(self)
            actions.submenus["Panels"].addAction(dock.toggleViewAction())
            if title in (INSPECTOR, *_LISTS):
                dock.setTitleBarWidget(DockGrip(dock))
        for title, panel in (shared | self._stacks).items():
            self.set_panel(title, panel)
        window.setTabPosition(Qt.DockWidgetArea.AllDockWidgetAreas, QTabWidget.TabPosition.North)
        actions.on("view.reset_layout", self.reset)
        workspace.tab_added.connect(self._take_panels)
        workspace.tab_changed.connect(self._show_panels)

    def set_panel(self, title: str, panel: QWidget) -> None:
        self._docks[title].setWidget(panel)

    def set_wanted(self, title: str, is_wanted: bool) -> None:
        """Unfold a dock that has something to show now, or fold it away.

        That waits for the end of a gesture, or the level would move under the pointer. Only a new game does not
        wait, since it takes the keyboard, which ends a drag.
        """
        self._postponed.pop(title, None)
        if self._workspace.count() and self._workspace.tab.toolbox.tool.is_busy and not (title == PLAY and is_wanted):
            self._postponed[title] = is_wanted
            return
        self._is_wanted[title] = is_wanted
        if self._unfilled or self._before_aside:
            return
        dock = self._docks[title]
        if not is_wanted:
            self._prepare_to_fold(dock)
        if title == PLAY and is_wanted and dock.isHidden() and not dock.isFloating():
            self._unfold_pane()
        needs_height = is_wanted and dock.isHidden() and title in _TALL_STRIPS
        dock.setVisible(is_wanted)
        dock.raise_()
        if needs_height and self._window.dockWidgetArea(dock) == _BOTTOM and not dock.isFloating():
            self._window.resizeDocks([dock], [round(self._window.height() * _TALL_SHARE)], Qt.Orientation.Vertical)

    def _catch_up(self) -> None:
        for title, is_wanted in list(self._postponed.items()):
            self.set_wanted(title, is_wanted)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Close and isinstance(watched, QDockWidget):
            self._prepare_to_fold(watched)
        return False

    def _prepare_to_fold(self, dock: QDockWidget) -> None:
        """Give the keyboard to the canvas, if the dock has it. For the pane, give back the width that it took."""
        if (focused := self._window.focusWidget()) and dock.isAncestorOf(focused) and self._workspace.count():
            self._workspace.tab.setFocus()  # Qt would choose a list, in which Delete removes a level.
        if dock is self._docks[PLAY] and dock.isVisible() and not dock.isFloating():
            self._play_share = dock.width() / self._window.width()
            widths = {other: old for other, (old, new) in self._squeezed.items() if other.width() == new != old}
            self._window.resizeDocks(list(widths), list(widths.values()), Qt.Orientation.Horizontal)

    def _unfold_pane(self) -> None:
        at_sides = (dock for dock in self._docks.values() if self._window.dockWidgetArea(dock) in (_LEFT, _RIGHT))
        widths = {dock: dock.width() for dock in at_sides if dock.isVisible() and not dock.isFloating()}
        self._docks[PLAY].show()
        self._size_pane()
        if layout := self._window.layout():
            layout.activate()
        self._squeezed = {dock: (width, dock.width()) for dock, width in widths.items()}

    def _size_pane(self) -> None:
        width = round(self._window.width() * self._play_share)
        self._window.resizeDocks([self._docks[PLAY]], [width], Qt.Orientation.Horizontal)

    def is_closed(self, title: str) -> bool:
        """Return whether the dock is closed. One that lies behind another's tab is not."""
        return self._docks[title].isHidden()

    def is_in_sight(self, title: str) -> bool:
        return not self._docks[title].visibleRegion().isEmpty()

    def is_floating(self, title: str) -> bool:
        return self._docks[title].isFloating()

    def watch_closing(self, title: str, on_change: Callable[[], object]) -> None:
        self._docks[title].toggleViewAction().toggled.connect(lambda: on_change())

    def watch_floating(self, title: str, on_change: Callable[[], object]) -> None:
        self._docks[title].topLevelChanged.connect(lambda: on_change())

    def _take_panels(self, tab: LevelTab) -> None:
        tab.toolbox.updated.connect(self._catch_up)
        for title, panel in tab.panels.items():
            self._stacks[title].addWidget(panel)

    def _show_panels(self) -> None:
        for title, panel in self._workspace.tab.panels.items():
            self._stacks[title].setCurrentWidget(panel)
        self._catch_up()

    def reveal(self, title: str) -> None:
        if title in _FOLDING:
            self.set_wanted(title, True)
        else:
            self._docks[title].show()
            self._docks[title].raise_()

    def bring_up(self, title: str) -> None:
        self.reveal(title)
        self._docks[title].activateWindow()

    @property
    def is_filled(self) -> bool:
        return self._unfilled is not None

    def _state_to_return_to(self) -> QByteArray:
        """Return the present layout, and note the docks that the designer has opened or closed by hand."""
        self._is_wanted = {title: not self.is_closed(title) for title in self._is_wanted}
        return self._window.saveState()

    def _restore_sizes(self, state: QByteArray) -> None:
        if self._unfilled or self._before_aside:
            return
        focused = self._window.focusWidget()
        self._window.restoreState(state)  # which hides the docks for an instant, and so moves the focus
        self._show_wanted()
        if focused and focused.isVisible():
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
            self._show_wanted()
            QTimer.singleShot(_RESIZE_MS, self, lambda: self._restore_sizes(state))
        if title:
            self._unfilled = window.saveGeometry(), self._state_to_return_to()
            self._docks[title].setFloating(False)
            self._docks[title].show()
            for dock in self._docks.values():
                dock.setVisible(dock is self._docks[title])
            self._show_frame(False)
            window.setWindowState(window.windowState() | Qt.WindowState.WindowFullScreen)

    def _show_frame(self, shown: bool) -> None:
        window, centre = self._window, self._window.centralWidget() or self._workspace
        for part in (window.menuBar(), window.statusBar(), centre, *window.findChildren(QToolBar)):
            part.setVisible(shown)

    def set_aside(self, is_aside: bool) -> None:
        """Hide every dock and tool bar, while the window shows no level; or bring them back."""
        window = self._window
        if is_aside and not self._before_aside:
            self._before_aside = self._state_to_return_to()
            for part in (*window.findChildren(QToolBar), *self._docks.values()):
                part.hide()
        elif self._before_aside and not is_aside:
            state, self._before_aside = self._before_aside, None
            window.restoreState(state)
            for bar in window.findChildren(QToolBar):
                bar.show()
            self._show_wanted()

    def reset(self) -> None:
        for dock in self._docks.values():
            dock.setFloating(False)
        self._play_share = _PLAY_SHARE
        self._arrange()

    def _arrange(self, kept: Container[str] = ()) -> None:
        """Put each dock in its usual place, but for those that are `kept`."""
        window, docks = self._window, self._docks
        for area, titles in ((_LEFT, [INSPECTOR]), (_LEFT, _LISTS), (_RIGHT, [PLAY]), (_BOTTOM, _STRIPS)):
            docked = [docks[title] for title in titles if title not in kept]
            for dock in docked:
                window.addDockWidget(area, dock, Qt.Orientation.Vertical)
                dock.setVisible(dock is not docks[HISTORY])
                if dock is not docked[0]:
                    window.tabifyDockWidget(docked[0], dock)
        window.setCorner(Qt.Corner.BottomLeftCorner, _LEFT)
        window.setCorner(Qt.Corner.BottomRightCorner, _RIGHT)
        window.resizeDocks(
            [docks[INSPECTOR], docks[OUTLINER], docks[LIBRARY]], [_SIDE_WIDTH] * 3, Qt.Orientation.Horizontal
        )
        strips = _TALL_SHARE if any(self._is_wanted[title] for title in _TALL_STRIPS) else 0.16
        heights = [round(window.height() * share) for share in (0.58, 0.32, strips)]
        window.resizeDocks([docks[INSPECTOR], docks[OUTLINER], docks[PROBLEMS]], heights, Qt.Orientation.Vertical)
        if self._is_wanted[PLAY] or not kept:  # A dock that was kept may share the pane's column.
            self._size_pane()
        docks[OUTLINER].raise_()
        for title, is_wanted in self._is_wanted.items():
            docks[title].setVisible(is_wanted)
            if is_wanted:
                docks[title].raise_()

    def _show_wanted(self) -> None:
        """Fold and unfold the docks that differ from a restored state, which may be from a time with another game."""
        for title, is_wanted in self._is_wanted.items():
            if self._docks[title].isHidden() == is_wanted:
                self.set_wanted(title, is_wanted)

    def restore(self, preferences: Preferences) -> None:
        window = self._window
        if not window.restoreGeometry(preferences.blob("window/geometry")):
            room = window.screen().availableSize()
            window.resize(_BEST_SIZE.boundedTo(room))
            if room.width() <= _BEST_SIZE.width() or room.height() <= _BEST_SIZE.height() + _TITLE_BAR:
                window.setWindowState(Qt.WindowState.WindowMaximized)
        self.reset()
        is_restored = window.restoreState(preferences.blob("window/state"))
        if is_restored and preferences.number("window/layout", 1) < _LAYOUT_VERSION:
            self._arrange(kept=self._moved_since_first())
        self._show_wanted()
        self._play_share = min(0.8, max(0.1, preferences.number("window/play_share", _PLAY_SHARE)))

    def _moved_since_first(self) -> set[str]:
        """Return the docks of a layout of version 1 that its designer floated, or moved to another side."""
        return {
            title
            for title, area in _FIRST_AREAS.items()
            if self._docks[title].isFloating() or self._window.dockWidgetArea(self._docks[title]) != area
        }

    def remember(self, preferences: Preferences) -> None:
        window = self._window
        geometry, state = self._unfilled or (window.saveGeometry(), self._before_aside or window.saveState())
        preferences.set("window/geometry", geometry)
        preferences.set("window/state", state)
        preferences.set("window/layout", _LAYOUT_VERSION)
        preferences.set("window/play_share", self._play_share)
