"""The main window. It lays the parts out and connects them; the commands live beside it."""

from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent
from PySide6.QtWidgets import QMainWindow

from ropewright._api.exchange import looks_like_map
from ropewright_editor.attempts.commands import AttemptCommands
from ropewright_editor.background import Job
from ropewright_editor.canvas.reference import is_picture
from ropewright_editor.editing.arrange_commands import ArrangeCommands
from ropewright_editor.editing.edit_commands import EditCommands
from ropewright_editor.editing.image_commands import ImageCommands
from ropewright_editor.exchange.commands import ExchangeCommands
from ropewright_editor.exchange.web_commands import WebCommands
from ropewright_editor.fields.editors import finish_typing
from ropewright_editor.files.commands import RUN, FileCommands
from ropewright_editor.files.recovery import Recovery
from ropewright_editor.files.safety import DiskWatch, FaultReporter
from ropewright_editor.inspector.panel import Inspector
from ropewright_editor.look.icons import icon
from ropewright_editor.outliner.panel import Outliner
from ropewright_editor.playtest.commands import PlayCommands
from ropewright_editor.playtest.focus import FocusReturn
from ropewright_editor.playtest.pane import PlayPane
from ropewright_editor.playtest.run_line import RunLine
from ropewright_editor.prefabs.commands import PrefabCommands
from ropewright_editor.problems.commands import ProblemCommands
from ropewright_editor.problems.panel import ProblemList
from ropewright_editor.project.collect_commands import CollectCommands
from ropewright_editor.project.open_project import OpenProject
from ropewright_editor.project.projects import Projects
from ropewright_editor.project.relink_commands import RelinkCommands
from ropewright_editor.shell.canvas_menu import CanvasMenu
from ropewright_editor.shell.help_dialogs import ShortcutReference, run_palette
from ropewright_editor.shell.main_bar import MainBar
from ropewright_editor.shell.status_line import StatusLine
from ropewright_editor.shell.tool_bar import ToolBar
from ropewright_editor.shell.tool_options import ToolOptions
from ropewright_editor.shell.view_commands import ViewCommands
from ropewright_editor.solving.commands import SolveCommands
from ropewright_editor.solving.review_commands import ReviewCommands
from ropewright_editor.solving.run_keeper import RunKeeper
from ropewright_editor.start.commands import StartCommands
from ropewright_editor.start.guide import GuideCommands
from ropewright_editor.wiring.commands import SignalCommands
from ropewright_editor.workspace.actions import Actions
from ropewright_editor.workspace.docks import Docks
from ropewright_editor.workspace.feature import Services
from ropewright_editor.workspace.level_tab import LevelTab
from ropewright_editor.workspace.menus import MENUS
from ropewright_editor.workspace.preferences import Preferences
from ropewright_editor.workspace.workspace import Workspace


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.preferences, self.recovery = Preferences(), Recovery(self)
        project = OpenProject(self)
        workspace = self.workspace = Workspace(project, self.preferences.usual_folder, self.recovery.drafts)
        project.changed.connect(workspace.keeper.follow_project)
        workspace.tab_built.connect(self._add_parts)
        workspace.closed.connect(self.recovery.forget)
        self.inspector, self.play_pane = Inspector(workspace.keeper, self.preferences), PlayPane()
        commands = self.commands = Actions(self, workspace, before_each=finish_typing)
        self.docks = Docks(self, workspace, commands, {"Inspector": self.inspector, "Play-test": self.play_pane})
        self.status = StatusLine(workspace, self.play_pane, commands["view.problems"].trigger)
        services = Services(workspace, commands, self.docks, self.preferences)
        self._focus_return = FocusReturn(workspace, self.play_pane)
        files = self.files = FileCommands(services)
        self.exchange = ExchangeCommands(services, files, project)
        self.disk_watch = DiskWatch(workspace, files)
        self.faults = FaultReporter(workspace, self.recovery, self._halt)
        EditCommands(services)
        self.signals = SignalCommands(services)
        ViewCommands(services)
        ProblemCommands(services)
        self.playing = PlayCommands(services, self.play_pane, files)
        self.solving = SolveCommands(services, self.play_pane)
        self.run_keeper = RunKeeper(services, files, self.play_pane)
        self.projects = Projects(services, files, self.play_pane, project)
        self.web = WebCommands(services, files, project, self.run_keeper, self.exchange.hidden_layers)
        self.attempts = AttemptCommands(services, files, project, self.play_pane)
        self.reviews = ReviewCommands(services, self.play_pane)
        self.prefabs = PrefabCommands(services, files)
        ArrangeCommands(services)
        self.images = ImageCommands(services)
        self.collecting = CollectCommands(services, files, project)
        self.relinking = RelinkCommands(services, files, project, self.prefabs.panel)
        self.guides = GuideCommands(services, project, self.play_pane)
        self.web.shipped.connect(self.guides.note_shipment)
        self.start = StartCommands(services, files, self.projects, self.play_pane)
        self.start.shown.connect(self.status.setHidden)
        self.start.shown.connect(self._retitle)
        commands.on("file.quit", self.close)
        commands.on("edit.rename", self._rename)
        commands.on("edit.tempo", self._change_tempo)
        commands.on("select.find", self._find)
        commands.on("help.palette", lambda: run_palette(self, commands))
        commands.on("help.shortcuts", lambda: ShortcutReference(self, commands).show())
        self.run_keeper.written.connect(self.projects.watch.look_soon)
        self.web.shipped.connect(self.start.leave)  # The report lies over the canvas.
        workspace.said.connect(self.status.say)
        self.faults.repeated.connect(self.status.warn)
        self.projects.panel.said.connect(self.status.warn)
        workspace.keeper.failed.connect(self.status.warn)
        self.recovery.failed.connect(self.status.warn)
        workspace.tab_changed.connect(lambda: self.inspector.show_document(workspace.document))
        workspace.titles_changed.connect(self._retitle)
        self.inspector.dismissed.connect(self._leave_panel)
        self.inspector.said.connect(self.status.warn)
        self.inspector.told.connect(self.status.say)
        self._lay_out()

    def _add_parts(self, tab: LevelTab) -> None:
        tab.panels["Problems"] = ProblemList(tab, self.collecting.collect_for, self.relinking.locate)
        tab.add_under_canvas(tab.add_part(RunLine(tab)))
        tab.panels["Outliner"] = Outliner(tab)
        self.recovery.watch(tab.document)

    def _lay_out(self) -> None:
        self.setWindowIcon(icon("ropewright"))
        self.setCentralWidget(self.start.pages)
        self.setStatusBar(self.status)
        self.setAcceptDrops(True)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        for title, layout in MENUS.items():
            self.commands.fill(self.menuBar().addMenu(title), layout)
        self.context_menu = CanvasMenu(self.workspace, self.commands)
        MainBar(self, self.commands)
        self.addToolBar(Qt.ToolBarArea.LeftToolBarArea, ToolBar(self, self.commands))
        self.tool_options = ToolOptions(self.workspace)
        self.docks.restore(self.preferences)

    def _leave_panel(self) -> None:
        if not self._focus_return.give_to_game():
            self.activateWindow()  # the panel may be floating
            self.workspace.tab.setFocus()

    def _rename(self) -> None:
        self.docks.bring_up("Inspector")
        self.inspector.edit_name()

    def _change_tempo(self) -> None:
        self.docks.bring_up("Inspector")
        self.inspector.edit_tempo()

    def _find(self) -> None:
        self.docks.bring_up("Outliner")
        self.workspace.tab.part(Outliner).search.setFocus(Qt.FocusReason.ShortcutFocusReason)

    def _halt(self) -> None:
        self.play_pane.stop()
        self.workspace.tab.toolbox.cancel_gesture()

    def _retitle(self) -> None:
        document = self.workspace.document
        label = self.workspace.label_of(self.workspace.tab) + " (prefab)" * document.settings.prefab
        title = f"{label.replace('[*]', '[*][*]')}[*] – Ropewright"
        self.setWindowTitle("Ropewright" if self.start.is_shown else title)
        self.setWindowModified(document.is_modified and not self.start.is_shown)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._leave_panel()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        event.acceptProposedAction()
        QTimer.singleShot(0, self, lambda: self._open_dropped(paths))  # a dialog now would hold up the drag's source

    def _open_dropped(self, paths: list[Path]) -> None:
        for path in paths:
            is_drawing, is_run = path.suffix.lower() == ".svg", path.name.lower().endswith(RUN)
            if self.start.is_shown and is_drawing:
                self.exchange.import_file(path)
            elif self.start.is_shown and (is_run or is_picture(path)):
                self.start.show(f"{path.name} belongs in a level. Open one first.")
            elif is_drawing:
                self.exchange.take_dropped_drawing(path, self.images.trace_over)
            elif is_picture(path):
                self.images.take_dropped(path)
            elif looks_like_map(path):
                self.exchange.import_file(path)
            elif is_run:
                self.playing.open_run(path)
            else:
                self.files.open(path)

    def closeEvent(self, event: QCloseEvent) -> None:
        if all(self.files.may_close(tab) for tab in self.workspace.tabs):
            self.play_pane.stop()
            self.run_keeper.finish()
            for job in self.findChildren(Job):
                job.stop()
            self.docks.remember(self.preferences)
            self.recovery.close()
            for tab in self.workspace.tabs:
                tab.document.history.blockSignals(True)
        else:
            event.ignore()
