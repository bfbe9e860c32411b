"""The pictures of a project's levels and the state of their proofs, kept up to date in the background."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QImage

from ropewright import LevelError
from ropewright._api.files import GameView
from ropewright_editor.background import poll_files
from ropewright_editor.jobs.pool import FEW_LEVELS, Pool, count_cores
from ropewright_editor.keys import application
from ropewright_editor.look.appearance import appearance, theme
from ropewright_editor.progress import DeferredTimer
from ropewright_editor.project.analysis_queue import AnalysisQueue
from ropewright_editor.project.cache import Cache, cache_folder, content_of
from ropewright_editor.project.marks import Mark, played_mark, quick_mark, unreadable_mark
from ropewright_editor.project.open_project import OpenProject
from ropewright_editor.project.thumbnails import Screen, Sketch, painted, picture_or_sketch

_SETTLE_MS = 250  # a burst of edits is followed once
_NEWS_MS = 100  # a stream of results is announced this often
_CHECKING, _CANCELLED = Mark("checking"), Mark("not checked", "it is checked again when it changes")


class Survey(NamedTuple):
    """The facts that can be told of a level without playing its run."""

    mark: Mark | None  # None if the run has to be played
    name: str = ""
    picture: QImage | Sketch | None = None


class _Work:
    """The work that the watch gives to other threads. It is no QObject, so a thread may hold on to it."""

    def __init__(self) -> None:
        self.cache = Cache(cache_folder())
        self.screen = Screen(theme(), application().devicePixelRatio())
        self.pool: Pool | None = None  # only while many runs are waiting

    def survey(self, path: Path, view: GameView) -> Survey:
        try:
            level = view.level(path)
        except LevelError as error:
            return Survey(unreadable_mark(path, error))
        mark = quick_mark(path, level, content := content_of(level), view, self.cache)
        picture = picture_or_sketch(level, content, self.screen, self.cache)
        return Survey(mark if isinstance(mark, Mark) else None, level.name, picture)

    def prove(self, path: Path, view: GameView) -> Mark:
        return played_mark(path, view, self.cache, self.pool)

    def close_pool(self, *_: object) -> None:
        pool, self.pool = self.pool, None
        if pool:
            pool.close()


class ProjectWatch(QObject):
    """Watches a project's levels. One with unsaved changes counts as it is in the editor, and so does a prefab."""

    changed = Signal()  # a mark, a name, a picture, or which levels are unsaved
    looked = Signal()  # whether or not anything had changed

    def __init__(self, project: OpenProject, view: Callable[[], GameView]) -> None:
        super().__init__(project)
        self._project, self.view, self._work = project, view, _Work()
        self.unsaved: set[Path] = set()
        self._surveys: dict[Path, Survey] = {}
        self._played: dict[Path, Mark] = {}
        # Two queues, so that a long run holds up no picture.
        self._surveying = AnalysisQueue("Reading", self._work.survey, view, self)
        self._proving = AnalysisQueue("Proving", self._work.prove, view, self)
        self._surveying.width = 2  # One level is read while the window takes the result of the other.
        self._surveying.found.connect(self._note_survey)
        self._proving.found.connect(self._note_played)
        project.changed.connect(self.look)
        appearance().changed.connect(self._follow_theme)
        self.destroyed.connect(partial(_Work.close_pool, self._work))
        self._settling = DeferredTimer(self, self.look, _SETTLE_MS)
        self._news = DeferredTimer(self, self.changed.emit, _NEWS_MS)
        poll_files(self, self.look)

    def mark_of(self, path: Path) -> Mark:
        if self._surveying.is_stale(path):
            return _CHECKING
        return self._surveys[path].mark or (_CHECKING if self._proving.is_stale(path) else self._played[path])

    def name_of(self, path: Path) -> str:
        return self._surveys[path].name if path in self._surveys else ""

    def picture_of(self, path: Path) -> QImage | None:
        picture = self._surveys[path].picture if path in self._surveys else None
        return picture if isinstance(picture, QImage) else None

    def look_soon(self) -> None:
        if self._project.levels:
            self._settling.start()

    def look(self) -> None:
        levels, earlier = self._project.levels, self.unsaved
        self.unsaved = set(levels) & self.view().unsaved_files
        self._surveys = {path: self._surveys[path] for path in levels if path in self._surveys}
        is_outdated = self._surveying.follow(levels)
        # A level that has changed is surveyed first, since its new mark may be a remembered one.
        surveyed = (path for path in self._surveys if not self._surveying.is_stale(path))
        is_outdated |= self._proving.follow(path for path in surveyed if not self._surveys[path].mark)
        self._fit_pool()
        if is_outdated or self.unsaved != earlier:
            self.changed.emit()
        self.looked.emit()

    def _follow_theme(self) -> None:
        self._work.screen = Screen(theme(), application().devicePixelRatio())
        self._surveying.start_over()

    def _fit_pool(self) -> None:
        """Use every core while many runs are waiting, and end the children once none is."""
        if self._proving.backlog > FEW_LEVELS and not self._work.pool:
            self._work.pool, self._proving.width = Pool(is_background=True), count_cores()
        elif not (self._proving.backlog or self._surveying.backlog):
            self._work.close_pool()
            self._proving.width = 1

    def _note_survey(self, path: Path, survey: Survey | None) -> None:
        survey = survey or Survey(_CANCELLED, self.name_of(path))
        if isinstance(survey.picture, Sketch):
            survey = survey._replace(picture=painted(survey.picture, self._work.cache))
        self._surveys[path] = survey
        if not survey.mark:
            self._proving.add(path)
        self._announce()

    def _note_played(self, path: Path, mark: Mark | None) -> None:
        self._played[path] = mark or _CANCELLED
        self._announce()

    def _announce(self) -> None:
        self._fit_pool()
        if self._surveying.backlog + self._proving.backlog <= FEW_LEVELS:
            self.changed.emit()
        elif not self._news.isActive():
            self._news.start()
