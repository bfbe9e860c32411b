"""The marks of a project's levels. A run is played only if its verdict on the same play is not remembered."""

from functools import partial
from pathlib import Path
from typing import NamedTuple

from ropewright import Level, LevelError
from ropewright._api.files import GameView
from ropewright._api.levels import fingerprint
from ropewright._api.projects import Verdict, examine_level, read_stored_run, run_path_for
from ropewright_editor.document import disk
from ropewright_editor.jobs.pool import Pool
from ropewright_editor.jobs.proving import judge_with_version, program_version
from ropewright_editor.project.cache import Cache, content_of

_WON, _NOT_WON = b"+", b"-"


class Mark(NamedTuple):
    status: str  # proved, unproved or broken; else checking or not checked
    reason: str = ""
    is_missing: bool = False


class Unplayed(NamedTuple):
    """A run that has to be played before its level has a mark."""

    run: bytes
    entry: Path | None  # of the cache, for the verdict


def unreadable_mark(path: Path, error: LevelError) -> Mark:
    return Mark("broken", str(error).removeprefix(f"{path}: "), disk.is_missing(path))


def _mark_for(path: Path, verdict: Verdict) -> Mark:
    return Mark("proved" if verdict.is_won else "unproved", f"{run_path_for(path).name} {verdict.words}")


def _fingerprint_of(level: Level, content: bytes | None, cache: Cache) -> bytes | None:
    """Return the level's fingerprint. That is remembered too, since it takes carving and compiling the level."""
    if known := cache.recall(entry := cache.entry("fingerprint", content)):
        return known
    if (found := fingerprint(level)) is None:
        return None
    cache.remember(entry, found.encode())
    return found.encode()


def quick_mark(path: Path, level: Level, content: bytes | None, view: GameView, cache: Cache) -> Mark | Unplayed:
    """Return the level's mark, unless that takes playing its run. `content` is what `content_of` gives for it."""
    if (play := _fingerprint_of(level, content, cache)) is None:
        report = examine_level(path, level, view)
        return Mark(report.status, report.reason)
    if isinstance(run := read_stored_run(path, view), str):
        return Mark("unproved", run)
    if known := cache.recall(entry := cache.entry("verdict", play, run)):
        return _mark_for(path, Verdict(known[:1] == _WON, known[1:].decode("utf-8", "surrogatepass")))
    return Unplayed(run, entry)


def played_mark(path: Path, view: GameView, cache: Cache, pool: Pool | None) -> Mark:
    """Return the level's mark, playing its run if need be: in the pool, or without one on this thread."""
    try:
        level = view.level(path)
    except LevelError as error:
        return unreadable_mark(path, error)
    if isinstance(found := quick_mark(path, level, content_of(level), view, cache), Mark):
        return found
    judge = partial(judge_with_version, level, found.run)
    verdict, version = pool.call(judge) if pool else judge()
    if version == program_version():
        words = verdict.words.encode("utf-8", "surrogatepass")
        cache.remember(found.entry, (_WON if verdict.is_won else _NOT_WON) + words)
    return _mark_for(path, verdict)
