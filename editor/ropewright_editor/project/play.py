"""Play Project: the project's levels in the play-test pane, one after another."""

from pathlib import Path

from ropewright import LevelError
from ropewright_editor.files.commands import FileCommands
from ropewright_editor.look.notices import Notice
from ropewright_editor.playtest.pane import PlayPane
from ropewright_editor.progress import Cancelled, DeferredTimer
from ropewright_editor.project.open_project import OpenProject
from ropewright_editor.project.panel import ProjectPanel
from ropewright_editor.workspace.docks import PLAY
from ropewright_editor.workspace.feature import Feature, Services
from ropewright_editor.workspace.level_tab import LevelTab

_LINGER_MS = 1200  # on a win, before the next level
_MOST_NAMED = 5


class ProjectPlay(Feature):
    """Plays a project's levels in turn, each in its tab, so that live edits and rewinding work as ever."""

    def __init__(
        self,
        services: Services,
        files: FileCommands,
        project: OpenProject,
        panel: ProjectPanel,
        pane: PlayPane,
    ) -> None:
        super().__init__(services)
        self._files, self._project = files, project
        self._panel, self._pane = panel, pane
        self.place: int | None = None  # of the level that is being played
        self._tab: LevelTab | None = None
        self._borrowed: LevelTab | None = None  # a tab that was opened only to be played
        self._won: set[int] = set()
        self._played, self._broken = 0, list[Path]()
        self.bar = Notice()
        pane.add_heading(self.bar)
        self.bar.dismissed.connect(self._end)
        self._actions.on("project.play", lambda: self._start(0))
        self._actions.on("project.play_here", lambda: self._start(panel.place or 0))
        self._actions.on("project.skip", self._go_on)
        self._lingering = DeferredTimer(self, self._go_on_if_still_won, _LINGER_MS)
        # Restarting a level also stops the game, for an instant.
        self._stop_check = DeferredTimer(self, self._end_if_stopped)
        # A renamed level is in the list under its new name an instant before its tab has that name.
        self._list_check = DeferredTimer(self, lambda: None if self._find_place() else self._end())
        pane.won.connect(self._note_win)
        pane.phase_changed.connect(lambda: self._stop_check.start())
        self._workspace.tab_changed.connect(lambda: self._stop_check.start())
        project.changed.connect(self._follow_project)
        panel.place_changed.connect(self._update_actions)
        self._update_actions()

    def _update_actions(self) -> None:
        self._actions["project.play"].setEnabled(bool(self._project.levels))
        self._actions["project.play_here"].setEnabled(self._panel.place is not None)
        self._actions["project.skip"].setEnabled(self.place is not None)

    def _start(self, first: int) -> None:
        self._won, self._played, self._broken = set(), 0, []
        self._docks.bring_up(PLAY)
        self._play_from(first)

    def _play_from(self, first: int) -> None:
        self._lingering.stop()
        try:
            if not any(self._try_level(place) for place in range(first, len(self._project.levels))):
                self._finish()
        except Cancelled:
            self._end()
        self._update_actions()

    def _try_level(self, place: int) -> bool:
        path, earlier = self._project.levels[place], self._borrowed
        was_open = self._workspace.tab_of(path) is not None
        try:
            tab = self._tab = self._files.visit(path)
        except Cancelled:
            raise
        except LevelError:
            self._broken.append(path)
            return False
        if tab is not earlier:
            self._borrowed = None if was_open else tab
            self._close_if_unused(earlier)
        self.place = place
        self._panel.choose(place)
        self._show_place()
        self._pane.play()
        if self._pane.session is None:
            self._broken.append(path)
        self._played += self._pane.session is not None
        return self._pane.session is not None

    def _close_if_unused(self, tab: LevelTab | None) -> None:
        """Close a tab that was opened for play, unless it was edited."""
        if tab and tab in self._workspace.tabs:
            document = tab.document
            if not (document.history.count() or document.is_modified):
                self._workspace.discard(tab)

    def _left_out(self) -> str:
        names = ", ".join(path.name for path in self._broken[:_MOST_NAMED])
        more = f" and {len(self._broken) - _MOST_NAMED:,} more" if self._broken[_MOST_NAMED:] else ""
        return f" Left out as broken: {names}{more}." if names else ""

    def _show_place(self) -> None:
        assert self.place is not None
        assert self._tab is not None
        document = self._tab.document
        where = f"Level {self.place + 1} of {len(self._project.levels)}: {document.settings.name or document.title}."
        self.bar.say(where + self._left_out(), {"Skip": self._go_on})

    def _note_win(self) -> None:
        if self.place is not None:
            self._won.add(self._played)
            self._lingering.start()

    def _go_on_if_still_won(self) -> None:
        """Go on to the next level, unless the designer has rewound or restarted meanwhile."""
        if self._pane.session and self._pane.session.state.status == "won":
            self._go_on()

    def _go_on(self) -> None:
        if self.place is not None:
            self._play_from(self.place + 1)

    def _finish(self) -> None:
        self.place = None
        if self._pane.session:
            self._pane.session.pause()  # the last level may have been skipped
        text = f"The end. You won {len(self._won)} of {self._played}.{self._left_out()}"
        self.bar.say(text, {"Play Again": lambda: self._start(0)})

    def _follow_project(self) -> None:
        if not self._find_place():
            self._list_check.start()

    def _find_place(self) -> bool:
        """Find the level that is being played in the list again, and return whether it is still there."""
        levels, source = self._project.levels, self._tab.document.source if self._tab else None
        if self.place is None or source not in levels:
            return False
        if levels[self.place : self.place + 1] != [source]:
            self.place = levels.index(source)
        self._show_place()
        return True

    def _end_if_stopped(self) -> None:
        is_stopped = self.place is not None and self._pane.session is None
        if self._tab and (is_stopped or self._workspace.tab is not self._tab):
            self._end()

    def _end(self) -> None:
        self._lingering.stop()
        self.place = self._tab = self._borrowed = None
        self.bar.hide()
        self._update_actions()
