"""The difficulty of a project's levels. A rating is worked out on request, and holds while its level plays the same."""

from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from ropewright import LevelError, Rating
from ropewright._api.files import GameView
from ropewright._api.levels import fingerprint
from ropewright_editor.background import Job
from ropewright_editor.jobs.searches import Rated, rate_levels
from ropewright_editor.project.analysis_queue import AnalysisQueue
from ropewright_editor.project.open_project import OpenProject
from ropewright_editor.project.watch import ProjectWatch


class Difficulty(NamedTuple):
    rating: Rating
    is_stale: bool = False  # it is that of an earlier version

    @property
    def words(self) -> str:
        rating = self.rating
        if rating.difficulty is None:
            return f"not rated: {rating.unfinished}" if rating.unfinished else "not rated"
        text = f"{rating.difficulty:.1f} of 5 (puzzle {rating.puzzle:.1f}, dexterity {rating.dexterity:.1f})"
        return text + ", before it was changed" * self.is_stale


def _fingerprint(path: Path, view: GameView) -> str | None:
    try:
        return fingerprint(view.level(path))
    except LevelError:
        return None


class Difficulties(QObject):
    changed = Signal()
    dropped = Signal()  # The curve is no longer wanted.

    def __init__(self, project: OpenProject, watch: ProjectWatch) -> None:
        super().__init__(project)
        self._project, self._watch = project, watch
        self._file: Path | None = None  # of the project whose curve is wanted
        self._ratings: dict[str, Rating] = {}  # by fingerprint
        self._fingerprints: dict[Path, str | None] = {}
        self._last: dict[Path, Rating] = {}  # the latest that each level has had
        self.under_way: Path | None = None
        self.fault = ""
        self._queue = AnalysisQueue("Comparing", _fingerprint, watch.view, self)
        self._queue.found.connect(self._note_fingerprint)
        self.job = Job("Rating the levels", self)
        self.job.progressed.connect(self._hear)
        self.job.answered.connect(lambda: self._end(""))
        self.job.cancelled.connect(lambda: self._end(""))
        self.job.failed.connect(self._end)
        watch.looked.connect(self._follow)

    @property
    def is_wanted(self) -> bool:
        return self._file is not None

    def of(self, path: Path) -> Difficulty:
        if current := self._ratings.get(self._fingerprints.get(path) or ""):
            return Difficulty(current)
        return Difficulty(self._last.get(path, Rating()), is_stale=True)

    def rate(self) -> None:
        """Rate the levels that have no current rating. One that got none is tried again: it may have a run now."""
        assert self._project.path is not None
        self._file, self.fault = self._project.path, ""
        self._watch.look()
        paths, view = self._project.levels, self._watch.view()
        known = {key for key, rating in self._ratings.items() if rating.difficulty is not None}
        self.job.run(lambda: partial(rate_levels, paths, view, known))
        self.changed.emit()

    def put_away(self) -> None:
        self._file = None
        self._queue.follow(())
        self.job.cancel()
        self.dropped.emit()

    def _follow(self) -> None:
        if self._file and self._file != self._project.path:
            self.put_away()
        elif self._file:
            self._queue.follow(self._project.levels)

    def _note_fingerprint(self, path: Path, key: str | None) -> None:
        self._fingerprints[path] = key
        self._announce()

    def _hear(self, news: Path | Rated) -> None:
        if isinstance(news, Rated):
            self._ratings[news.fingerprint] = news.rating
        else:
            self.under_way = news
        self._announce()

    def _announce(self) -> None:
        self._last |= {path: self._ratings[key] for path, key in self._fingerprints.items() if key in self._ratings}
        self.changed.emit()

    def _end(self, fault: str) -> None:
        self.under_way, self.fault = None, fault
        self.changed.emit()
