"""The main window. It lays the parts out and connects them; the commands live beside it."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QDockWidget, QMainWindow, QToolBar, QToolButton, QWidget

from ropewright_editor.look.icons import icon
from ropewright_editor.panels.inspector import Inspector
from ropewright_editor.playtest.pane import PlayPane
from ropewright_editor.window.actions import MAIN_BAR, MENUS, TOOL_BAR, Actions
from ropewright_editor.window.edit_commands import EditCommands
from ropewright_editor.window.file_commands import FileCommands
from ropewright_editor.window.play_commands import PlayCommands
from ropewright_editor.window.preferences import Preferences
from ropewright_editor.window.status_line import StatusLine
from ropewright_editor.window.view_commands import ViewCommands
from ropewright_editor.window.workspace import Workspace

_BEST_SIZE = QSize(1600, 900)
_TITLE_BAR = 50  # screen px
_INSPECTOR_WIDTH = 250  # screen px
_PLAY_SHARE = 0.34  # of the window's width


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.preferences = Preferences()
        self.commands = Actions(self)
        self.workspace = Workspace()
        self.inspector = Inspector()
        self.play_pane = PlayPane()
        self.status = StatusLine(self.workspace, self.play_pane)
        self.files = FileCommands(self.workspace, self.commands, self.preferences, self.inspector.flush)
        EditCommands(self.workspace, self.commands)
        ViewCommands(self.workspace, self.commands, self.preferences)
        PlayCommands(self.workspace, self.commands, self.play_pane, self._prepare_to_play)
        self.commands.on("file.quit", self.close)
        self.files.said.connect(self.status.say)
        self.workspace.sheet_changed.connect(self._follow_sheet)
        self.workspace.titles_changed.connect(self._retitle)
        self.inspector.dismissed.connect(self._focus_canvas)
        self._lay_out()

    def _lay_out(self) -> None:
        self.setWindowIcon(icon("ropewright"))
        self.setCentralWidget(self.workspace)
        self.setStatusBar(self.status)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        for title, layout in MENUS.items():
            self.commands.fill(self.menuBar().addMenu(title), layout)
        main_bar = self._add_bar("main", MAIN_BAR, Qt.ToolBarArea.TopToolBarArea, 20)
        self._add_bar("tools", TOOL_BAR, Qt.ToolBarArea.LeftToolBarArea, 26)
        if isinstance(play := main_bar.widgetForAction(self.commands["play.start"]), QToolButton):
            play.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        inspector = self._add_dock("Inspector", self.inspector, Qt.DockWidgetArea.LeftDockWidgetArea)
        self._play_dock = self._add_dock("Play-test", self.play_pane, Qt.DockWidgetArea.RightDockWidgetArea)
        room = self.screen().availableSize()
        self.resize(_BEST_SIZE.boundedTo(room))
        if room.width() <= _BEST_SIZE.width() or room.height() <= _BEST_SIZE.height() + _TITLE_BAR:
            self.setWindowState(Qt.WindowState.WindowMaximized)
        widths = [_INSPECTOR_WIDTH, round(self.width() * _PLAY_SHARE)]
        self.resizeDocks([inspector, self._play_dock], widths, Qt.Orientation.Horizontal)

    def _add_bar(self, name: str, layout: str, area: Qt.ToolBarArea, icon_side: int) -> QToolBar:
        bar = QToolBar(name, self, movable=False, iconSize=QSize(icon_side, icon_side))
        bar.setObjectName(name)
        self.commands.fill(bar, layout)
        self.addToolBar(area, bar)
        return bar

    def _add_dock(self, title: str, panel: QWidget, area: Qt.DockWidgetArea) -> QDockWidget:
        dock = QDockWidget(title, self)
        dock.setObjectName(title)
        dock.setWidget(panel)
        self.addDockWidget(area, dock)
        self.commands.submenus["Panels"].addAction(dock.toggleViewAction())
        return dock

    def _prepare_to_play(self) -> None:
        self.inspector.flush()
        self._play_dock.show()
        self._play_dock.raise_()
        self._play_dock.activateWindow()

    def _focus_canvas(self) -> None:
        self.workspace.sheet.setFocus()

    def _follow_sheet(self) -> None:
        self.inspector.show_document(self.workspace.document)

    def _retitle(self) -> None:
        document = self.workspace.document
        self.setWindowTitle(f"{document.title.replace('[*]', '[*][*]')}[*] – Ropewright")
        self.setWindowModified(document.is_modified)

    def closeEvent(self, event: QCloseEvent) -> None:
        if all(self.files.may_close(sheet) for sheet in self.workspace.sheets):
            self.play_pane.stop()
            for sheet in self.workspace.sheets:
                sheet.document.history.blockSignals(True)
        else:
            event.ignore()
