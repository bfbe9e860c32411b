"""Whether a level is proved: by the run that is kept beside it, if that still wins."""

import re
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import Literal, NamedTuple

from ropewright._formats.disk.files import FilePath, naming, read_bytes
from ropewright._formats.disk.places import past_link
from ropewright._formats.game_files.game_view import GameView
from ropewright._formats.stored.run_file import decode_run
from ropewright._game.game import Game
from ropewright._model.fields import LevelError
from ropewright._model.inputs import Input
from ropewright._model.level import Level
from ropewright._model.progress import report
from ropewright._sim.track import TICKS_PER_SECOND

_LONGEST_WIN = 30  # minutes of play; one input of a run may last for weeks
MOST_WINNING_TICKS = _LONGEST_WIN * 60 * TICKS_PER_SECOND


class LevelReport(NamedTuple):
    path: Path
    level: Level | None  # None if the file cannot be read
    run: list[Input] | None  # only one that still wins
    status: Literal["proved", "unproved", "broken"]
    reason: str  # a clause that does not name the level's file


class Verdict(NamedTuple):
    """The outcome of playing a run."""

    is_won: bool
    words: str  # They follow the name of the run's file.


def run_path_for(level_path: FilePath) -> Path:
    """Return the path of a level's run: NAME.run.json, beside NAME.rope.json."""
    path = past_link(level_path)
    return path.with_name(re.sub(r"(\.rope)?\.json$", "", path.name, flags=re.IGNORECASE) + ".run.json")


def _play(game: Game, run: Iterable[Input]) -> None:
    inputs = list(run)
    length = min(sum(held.ticks for held in inputs), MOST_WINNING_TICKS)
    for tick in islice(game.play(inputs), MOST_WINNING_TICKS):
        report(tick / length)


def wins(level: Level, run: Iterable[Input]) -> bool:
    """Return whether the run wins within the time that a winning run may take. None wins a level with errors."""
    try:
        game = Game(level)
    except LevelError:
        return False
    _play(game, run)
    return game.status == "won"


def _outcome(game: Game) -> str:
    time = f"{game.tick / TICKS_PER_SECOND:.1f} s"
    if game.status == "won":
        return f"wins in {time}"
    if game.status == "lost":
        state = game.state
        return f"now loses at {time} ({state.cause}{f', by {state.by}' if state.by else ''})"
    if game.tick == MOST_WINNING_TICKS:
        return f"has not won after {_LONGEST_WIN} minutes, which is the limit"
    return f"now ends at {time} without a win"


def read_stored_run(level_path: Path, view: GameView) -> bytes | str:
    """Return the content of the run beside a level, or the reason why there is none."""
    view.note(run_path := run_path_for(level_path))
    try:
        with naming(run_path):
            return read_bytes(run_path)
    except LevelError as error:
        if isinstance(error.__cause__, FileNotFoundError):
            return f"there is no {run_path.name} beside it"
        return f"{run_path.name} cannot be read: {str(error).removeprefix(f'{run_path}: ')}"


def _judge(game: Game, data: bytes) -> tuple[Verdict, list[Input] | None]:
    """Return the verdict on the content of a run's file, and its inputs if they win."""
    try:
        run = decode_run(data)
    except LevelError as error:
        return Verdict(False, f"cannot be read: {error}"), None
    _play(game, run)
    return Verdict(game.status == "won", _outcome(game)), run if game.status == "won" else None


def judge_run(level: Level, data: bytes) -> Verdict:
    """Play the content of a run's file. Raises LevelError if the level has errors."""
    return _judge(Game(level), data)[0]


def examine_level(path: FilePath, level: Level | None = None, view: GameView | None = None) -> LevelReport:
    """Play a level's run. Whatever is wrong with a file is reported, and not raised.

    The level is read through the view, or from the disk, unless it is given.
    """
    path, view = Path(path), view or GameView()
    try:
        level = view.level(path) if level is None else level
        game = Game(level)
    except LevelError as error:
        return LevelReport(path, level, None, "broken", str(error).removeprefix(f"{path}: "))
    if isinstance(data := read_stored_run(path, view), str):
        return LevelReport(path, level, None, "unproved", data)
    verdict, run = _judge(game, data)
    reason = f"{run_path_for(path).name} {verdict.words}"
    return LevelReport(path, level, run, "proved" if verdict.is_won else "unproved", reason)
