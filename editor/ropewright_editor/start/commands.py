"""Showing the start screen in place of the levels, and leaving it again."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QStackedWidget

from ropewright_editor.document.document import Document
from ropewright_editor.files.commands import FileCommands
from ropewright_editor.files.templates import ROPE_PUZZLE
from ropewright_editor.playtest.pane import PlayPane
from ropewright_editor.project.projects import Projects
from ropewright_editor.start.listings import recent_work
from ropewright_editor.start.screen import StartScreen
from ropewright_editor.workspace.feature import Feature, Services
from ropewright_editor.workspace.level_tab import LevelTab

# These commands need no level. A name that ends in a dot stands for its whole group.
_WITHOUT_A_LEVEL = (
    *("file.new", "file.open", "file.start", "file.import", "file.ship", "file.quit"),
    *("project.new", "project.open", "solve.generate", "theme.", "help."),
)


class StartCommands(Feature):
    """The start screen's part in the window.

    The workspace always needs a level, so a blank one stands in while none is open. It is closed once another opens.
    """

    shown = Signal(bool)

    def __init__(self, services: Services, files: FileCommands, projects: Projects, pane: PlayPane) -> None:
        super().__init__(services)
        self._files, self._projects, self._pane = files, projects, pane
        self.pages = QStackedWidget()  # This is the window's central widget.
        self.pages.addWidget(self._workspace)
        self.screen: StartScreen | None = None  # It is made when it is first shown.
        self._stand_in: LevelTab | None = None
        self._ungrouped = QActionGroup(self)
        self._ungrouped.setExclusive(False)
        self._actions.on("file.start", self.show)
        self._workspace.tab_wanted.connect(self.leave)
        self._workspace.tab_changed.connect(self._close_stand_in)
        projects.commands.shown.connect(self.leave)
        files.attempts_chosen.connect(self.leave)
        files.closing_last.connect(lambda: self.begin())

    @property
    def is_shown(self) -> bool:
        return self.pages.currentWidget() is not self._workspace

    def begin(self, complaint: str = "") -> None:
        """Fill a window that has no level. With a project open its panel is shown, from which to choose or add one."""
        self._stand_in = None  # An earlier one is being closed by the designer.
        self._stand_in = self._workspace.add(Document(ROPE_PUZZLE.level))
        if self._projects.current.path is None:
            self.show(complaint)

    def take_keyboard(self) -> None:
        (self.screen.templates[0] if self.screen and self.is_shown else self._workspace.tab).setFocus()

    def show(self, complaint: str = "") -> None:
        """Show the start screen, with what went wrong on the way there."""
        self._pane.stop()
        self._docks.fill_screen(None)
        self._toolbox.finish_gesture()
        screen = self.screen or self._make_screen()
        self._switch(is_shown=True)
        back_to = "" if self._is_blank(self._workspace.tab) else self._workspace.label_of(self._workspace.tab)
        screen.present(recent_work(self._preferences.recent_files), back_to, complaint)
        self.take_keyboard()

    def leave(self) -> None:
        if self.is_shown:
            self._switch(is_shown=False)
            self.take_keyboard()

    def _switch(self, *, is_shown: bool) -> None:
        self._docks.set_aside(is_shown)
        self.pages.setCurrentIndex(int(is_shown))
        for group in self._groups_that_need_a_level():
            group.setEnabled(not is_shown)
        self._actions["file.ship"].setEnabled(not is_shown or bool(self._projects.current.levels))
        self.shown.emit(is_shown)

    def _groups_that_need_a_level(self) -> set[QActionGroup]:
        """Return the groups of the commands that act on a level. A disabled group leaves each one's own state alone."""
        actions = [
            action
            for name, action in self._actions.items()
            if name not in _WITHOUT_A_LEVEL and f"{name.partition('.')[0]}." not in _WITHOUT_A_LEVEL
        ]
        actions += self._actions.submenus["Panels"].actions()
        for action in actions:
            if action.actionGroup() is None:
                self._ungrouped.addAction(action)
        return {action.actionGroup() for action in actions}

    def _make_screen(self) -> StartScreen:
        screen = self.screen = StartScreen()
        self.pages.addWidget(screen)
        screen.template_chosen.connect(self._projects.creation.new_project)
        screen.guide_chosen.connect(self._actions["help.guide"].trigger)
        screen.open_chosen.connect(self._actions["file.open"].trigger)
        screen.file_chosen.connect(self._open)
        screen.file_dropped_from_list.connect(self._forget)
        screen.dismissed.connect(self.leave)
        return screen

    def _open(self, path: Path) -> None:
        self._files.open(path)
        self._list_again()  # A file that has gone is now off the list.

    def _forget(self, path: Path) -> None:
        self._preferences.forget_file(path)
        self._list_again()

    def _list_again(self) -> None:
        if self.screen and self.is_shown:
            self.screen.list_recent(recent_work(self._preferences.recent_files))

    def _is_blank(self, tab: LevelTab) -> bool:
        return tab is self._stand_in and tab.document.path is None and not tab.document.history.count()

    def _close_stand_in(self) -> None:
        if (tab := self._stand_in) and tab is not self._workspace.tab:
            is_blank, self._stand_in = self._is_blank(tab), None
            if is_blank:
                self._workspace.discard(tab)
