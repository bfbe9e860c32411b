"""Targets that are proved to be out of reach, and exits that are proved to be blocked."""

from collections.abc import Iterator

from ropewright._checks.level_index import LevelIndex
from ropewright._model.level import with_checked_objects
from ropewright._model.problems import Problem
from ropewright._model.progress import reported
from ropewright._solver.proofs import Prover
from ropewright._solver.static_level import StaticLevel

_MOST_CORNERS = 2000  # the proof looks at the whole level, and has to keep up with editing
_MOST_TARGETS = 100


def is_small(index: LevelIndex) -> bool:
    return len(index) <= _MOST_CORNERS and index.count_corners() <= _MOST_CORNERS


def reach_warnings(index: LevelIndex, explained: set[str]) -> Iterator[Problem]:
    """Warn of targets out of reach, in a level with no errors. `explained` has the ids that have a warning already."""
    things = (entry.thing for entry in sorted(index, key=lambda entry: entry.rank))
    static = StaticLevel(with_checked_objects(index.settings, things))
    prover = Prover(static)
    for target in reported((*static.goals, *static.pickups, *static.extras)[:_MOST_TARGETS]):
        if target.id not in explained and (reason := prover.out_of_reach(target)):
            yield Problem("warning", "out-of-reach", reason, (target.id,))
    for target in static.entrances[:_MOST_TARGETS]:
        if static.is_always_shut(target):
            message = f"{static.label(target.id)} is always shut, since the player does not fit at its exit"
            yield Problem("warning", "blocked-exit", message, (target.id,))
