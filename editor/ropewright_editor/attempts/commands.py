"""Opening the attempts that players have sent, laying them over the level, and replaying one."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import chain
from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary

from ropewright import LevelError
from ropewright._api.attempts import ATTEMPTS_ENDING, level_hashes, load_attempts
from ropewright._api.files import GameView
from ropewright._api.levels import LevelRevision, area_of
from ropewright._api.progress import reported
from ropewright_editor.attempts.panel import AttemptsPanel
from ropewright_editor.attempts.player_attempts import (
    KnownLevel,
    PlayedLevel,
    PlayerAttempts,
    SentAttempt,
    files_by_entry,
)
from ropewright_editor.background import Analysis
from ropewright_editor.canvas.heat_map import HeatLayer, HeatMap, heat_layer
from ropewright_editor.canvas.trails import Trail
from ropewright_editor.drawing.strokes import rect_of
from ropewright_editor.files.commands import FileCommands
from ropewright_editor.look.widgets import report, reporting
from ropewright_editor.playtest.pane import PlayPane
from ropewright_editor.progress import Cancelled, DeferredTimer, run_with_progress
from ropewright_editor.project.open_project import OpenProject
from ropewright_editor.workspace.docks import ATTEMPTS, PLAY
from ropewright_editor.workspace.feature import Feature, Services
from ropewright_editor.workspace.level_tab import LevelTab

_COLOURS = {"won": "goal", "lost": "danger", "quit": "muted"}


class _Match(NamedTuple):
    """The attempts at one level."""

    hashes: frozenset[str] = frozenset()  # those that the level has now
    levels: frozenset[PlayedLevel] = frozenset()
    sent: tuple[SentAttempt, ...] = ()
    layers: tuple[HeatLayer, ...] = ()


def _read(paths: list[Path], known: PlayerAttempts) -> tuple[PlayerAttempts, int, list[str]]:
    """Return the attempts with those of the files added, how many the files held, and the files' faults."""
    read, faults = {}, []
    for path in reported(paths):
        try:
            read[path] = load_attempts(path)
        except LevelError as error:
            faults.append(str(error))
    return known.with_files(read), sum(map(len, read.values())), faults


class _Hashes:
    """The hashes of the project's levels, each kept until a file that it rests on changes."""

    def __init__(self) -> None:
        self._known: dict[Path, tuple[dict[Path, object], frozenset[str]]] = {}

    def of(self, view: GameView, path: Path) -> frozenset[str]:
        """Return none for a level that cannot be read or played."""
        if path not in self._known or view.has_changed_since(self._known[path][0]):
            own, hashes = view.anew(), frozenset[str]()
            with suppress(LevelError):
                hashes = level_hashes(own.level(path))
            self._known[path] = own.seen, hashes
        return self._known[path][1]


def _match(
    attempts: PlayerAttempts,
    revision: LevelRevision,
    path: Path | None,
    earlier: frozenset[str],
    listed: dict[str, Path],
    hashes_in: Callable[[Path], frozenset[str]],
) -> _Match:
    """Find the attempts at a level, and make their heat map. `earlier` has the hashes that the level has had."""
    now = level_hashes(revision.level)
    sent = attempts.at(KnownLevel(path, revision.settings.name, now, earlier), listed, hashes_in)
    area, layers = rect_of(area_of(revision.settings)), []
    for is_older in (True, False):
        if these := [each.attempt for each in sent if each.is_older_than(now) == is_older]:
            layers.append(heat_layer(these, area, is_older=is_older))
    return _Match(now, frozenset(PlayedLevel.of(each.attempt) for each in sent), tuple(sent), tuple(layers))


def _trail_of(sent: SentAttempt) -> Trail:
    attempt = sent.attempt
    return Trail([stroke.tolist() for stroke in attempt.strokes], "", _COLOURS[attempt.outcome], attempt.end)


class AttemptCommands(Feature):
    def __init__(self, services: Services, files: FileCommands, project: OpenProject, pane: PlayPane) -> None:
        super().__init__(services)
        self._files, self._project, self._pane = files, project, pane
        self._attempts, self._shown = PlayerAttempts(), _Match()
        # An edit changes a level's hashes, and an untitled or renamed level would then lose its attempts.
        self._hashes: WeakKeyDictionary[LevelTab, frozenset[str]] = WeakKeyDictionary()
        self._listed_hashes = _Hashes()
        self._waiting: list[Path] = []
        self._is_seeking = False  # a level that was played, since the open one may have none of the new attempts
        self._opener = DeferredTimer(self, self._open_waiting)  # so that files dropped together are read together
        self.analysis = Analysis("Mapping the players' attempts", self)
        self.analysis.finished.connect(self._show)
        self.analysis.cancelled.connect(self._show_none)
        self.panel = AttemptsPanel([self._actions[f"attempts.{name}"] for name in ("replay", "open", "close")])
        self.panel.level_chosen.connect(self._visit)
        self.panel.choice_changed.connect(self._draw)
        self.panel.replay_requested.connect(self._replay)
        self._docks.set_panel(ATTEMPTS, self.panel)
        self._docks.watch_closing(ATTEMPTS, self._draw)
        self._actions.on("attempts.open", lambda: self.open(*files.choose_sources("Open Attempts", ATTEMPTS_ENDING)))
        self._actions.on("attempts.replay", self._replay)
        self._actions.on("attempts.close", self._close)
        files.attempts_chosen.connect(self.open)
        files.saved.connect(self._update)
        project.changed.connect(self._update)
        self._workspace.tab_changed.connect(self._follow_tab)

    @property
    def _listed(self) -> dict[str, Path]:
        return files_by_entry(self._project.project.levels, self._project.levels)

    def _watch_tab(self, tab: LevelTab) -> None:
        tab.document.changed.connect(self._update)
        tab.document.assets_changed.connect(self._update)  # a prefab has changed, on the disk or in its tab

    def open(self, *paths: Path) -> None:
        self._waiting += paths
        if self._waiting and self._workspace.count():
            self._opener.start()

    def _open_waiting(self) -> None:
        paths, self._waiting, known = self._waiting, [], self._attempts
        try:
            self._attempts, held, faults = run_with_progress("Reading the attempts", lambda: _read(paths, known))
        except Cancelled:
            return
        if len(faults) < len(paths):
            new = len(self._attempts.sent) - len(known.sent)
            self._say(f"attempts added: {new:,}" + f"; there already: {held - new:,}" * (held > new))
            self.panel.show_levels(self._attempts.by_level)
            self._docks.set_wanted(ATTEMPTS, True)
            self._is_seeking = True
            self._update()
        if faults:
            report(self._workspace, "Some attempts could not be opened.", "\n".join(faults))

    def _close(self) -> None:
        self._attempts = PlayerAttempts()
        self.panel.show_levels({})
        self._docks.set_wanted(ATTEMPTS, False)
        self._follow_tab()

    def _follow_tab(self) -> None:
        self.analysis.stop()
        self._show_none()
        self._update()
        self.open()  # files that were named before there was a tab

    def _show_none(self) -> None:
        """Show no attempts, since it is not known which belong to this level."""
        self._is_seeking = False
        self._show(_Match())
        if self._attempts.sent:
            self.panel.summary.clear()

    def _update(self) -> None:
        if self._attempts.sent and self._workspace.count():
            tab, attempts, listed = self._workspace.tab, self._attempts, self._listed
            hashes_in = partial(self._listed_hashes.of, self._workspace.view())
            revision, path, earlier = tab.document.revision, tab.document.source, self._hashes.get(tab, frozenset())
            self.analysis.start(lambda: _match(attempts, revision, path, earlier, listed, hashes_in))

    def _show(self, match: _Match) -> None:
        tab, self._shown = self._workspace.tab, match
        if match.sent:
            self._hashes[tab] = self._hashes.get(tab, frozenset()) | match.hashes
        self.panel.show_attempts(match.levels, match.sent, match.hashes)
        was_seeking, self._is_seeking = self._is_seeking, False
        if was_seeking and not match.sent:
            any(map(self._go_to, self._attempts.by_level))

    def _draw(self) -> None:
        if not self._workspace.count():
            return
        canvas, chosen = self._workspace.tab.canvas, self.panel.chosen
        shows = {title: switch.isChecked() for title, switch in self.panel.switches.items()}
        self._actions["attempts.replay"].setEnabled(chosen is not None)
        self._actions["attempts.close"].setEnabled(bool(self._attempts.sent))
        layers = [each for each in self._shown.layers if shows["Older versions"] or not each.is_older]
        heat = HeatMap(layers, shows["Trails"], shows["Deaths"], _trail_of(chosen) if chosen else None)
        canvas.overlay.heat_map = HeatMap() if self._docks.is_closed(ATTEMPTS) else heat
        canvas.refresh()

    def _in_project(self, level: PlayedLevel) -> Path | None:
        """Find the project's level that plays as this one did, or else the one with its file or its name."""
        paths, hashes = list(self._project.levels), self._attempts.hashes_by_level[level]
        by_file = level.file_in(self._listed) or next(filter(level.is_file, paths), None)
        edited = {tab.document.source for tab, known in self._hashes.items() if known & hashes}

        view = self._workspace.view()

        def search() -> Path | None:
            by_name = None
            for path in reported(sorted(paths, key=lambda each: each != by_file)):
                with suppress(LevelError):
                    found = view.level(path)
                    if hashes & level_hashes(found) or (path == by_file and path in edited):
                        return path
                    if level.is_named(found.name):
                        by_name = by_name or path
            return next((path for path in paths if path in edited), by_file or by_name)

        return run_with_progress("Finding the level", search) if paths else None

    def _open_tab_of(self, level: PlayedLevel) -> LevelTab | None:
        """Find the tab whose level has played as this one did, or else one with its file or its name."""
        tabs, hashes = self._workspace.tabs, self._attempts.hashes_by_level[level]
        by_hash = (tab for tab in tabs if hashes & self._hashes.get(tab, frozenset()))
        by_file = (tab for tab in tabs if level.is_called_like(tab.document.source, tab.document.settings.name))
        return next(chain(by_hash, by_file), None)

    def _go_to(self, level: PlayedLevel) -> bool:
        """Show the level if it is open or in the project, and return whether it is."""
        try:
            if path := self._in_project(level):
                self._files.visit(path)
                return True
        except LevelError as error:
            report(self._workspace, f"{level.entry} could not be opened.", error)
            return True
        if tab := self._open_tab_of(level):
            self._workspace.setCurrentWidget(tab)
        return tab is not None

    def _visit(self, level: PlayedLevel) -> None:
        if level not in self._shown.levels and not self._go_to(level):
            self._say(f"open {level.entry}, or its project, to see these attempts")
            self._show(self._shown)

    def _replay(self) -> None:
        if (chosen := self.panel.chosen) is None:
            return
        with reporting(self._workspace, f"This attempt of {chosen.file.name} cannot be replayed."):
            run = run_with_progress("Reading the attempt", chosen.attempt.inputs)
            self._docks.bring_up(PLAY)
            self._pane.play_run(run, chosen.attempt.first_tick)
            if self.panel.model.is_older(chosen):
                self._say("this attempt was at an older version of the level, so it may end differently now")
