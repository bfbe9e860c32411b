"""The searches that run in a child process: reviewing a level, rating a project's levels, and generating levels."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ropewright import Input, Level, LevelError, Rating, generate_level, load_run, rate_level
from ropewright._api.files import GameView
from ropewright._api.levels import fingerprint
from ropewright._api.projects import run_path_for, wins
from ropewright._api.solving import Budget, rate_within

CAVEAT = "This is a model's estimate, which no players have confirmed."
_REVIEW_BUDGET, _RATING_BUDGET = 60, 30  # seconds for a level


class Review(NamedTuple):
    rating: Rating
    intended: str  # the name of the run that was taken as meant, if any wins


def review(level: Level, runs: Mapping[str, Sequence[Input] | Path], *, progress: Callable[[str], None]) -> Review:
    """Review the level, taking the first of the runs that wins as the intended one. Raises LevelError on errors."""
    name, run = "", None
    for candidate, source in runs.items():
        with suppress(LevelError):
            if wins(level, run := load_run(source) if isinstance(source, Path) else source):
                name = candidate
                break
    return Review(rate_level(level, run, budget=_REVIEW_BUDGET, progress=progress), name)


class Rated(NamedTuple):
    fingerprint: str
    rating: Rating


def rate_levels(
    paths: Sequence[Path],
    view: GameView,
    known: set[str],
    *,
    progress: Callable[[Path | Rated], None],
) -> None:
    """Rate each level, and report its start and its rating. Broken levels and known fingerprints are passed over."""
    for path in paths:
        try:
            level = view.level(path)
        except LevelError:
            continue
        if (key := fingerprint(level)) and key not in known:
            progress(path)
            run = None
            with suppress(LevelError):
                run = kept if wins(level, kept := load_run(run_path_for(path))) else None
            progress(Rated(key, rate_within(level, Budget(_RATING_BUDGET), run, None, has_findings=False)))
            known.add(key)


class Generated(NamedTuple):
    seed: int
    level: Level | None  # None if no good one came of this seed
    run: list[Input]


def generate_each(style: str, difficulty: int, seeds: Iterable[int], *, progress: Callable[[Generated], None]) -> None:
    for seed in seeds:
        try:
            progress(Generated(seed, *generate_level(style, difficulty, seed)))
        except LevelError:
            progress(Generated(seed, None, []))
