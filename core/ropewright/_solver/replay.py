"""What a run does, on a new game."""

from collections.abc import Sequence
from typing import NamedTuple

from ropewright._game.editable import EditableGame
from ropewright._model.inputs import Input
from ropewright._model.level import Level
from ropewright._model.progress import report
from ropewright._sim.geometry.lattice import Point
from ropewright._sim.rope.rope import LENGTH_PER_UNIT
from ropewright._sim.state import Ending


class Replay(NamedTuple):
    run: Sequence[Input]
    places: list[Point]  # at each tick from 0
    rope: float  # its greatest length, in units
    ending: Ending | None
    last_rope: list[Point]
    opened: frozenset[str]  # the ids of the doors that were ever gone, but not at first
    senders: frozenset[object]  # the ids of all that were ever on, and of the pickups that were collected

    @property
    def is_won(self) -> bool:
        return self.ending is not None and self.ending.cause is None


def replay(level: Level, run: Sequence[Input]) -> Replay:
    game = EditableGame(level)
    state, solids = game.simulation.state, game.simulation.world.solids
    places, longest, at_first = [state.player], state.rope.length if state.rope else 0, set(state.open)
    opened, senders = set[int](), set[object]()
    for _ in game.play(run):
        report()
        state = game.simulation.state
        places.append(state.player)
        longest = max(longest, state.rope.length) if state.rope else 0
        opened.update(state.open)
        senders.update(state.sending)
    doors, line = frozenset(solids[key].id for key in opened - at_first), state.rope.points() if state.rope else []
    return Replay(
        run, places, longest / LENGTH_PER_UNIT, state.ending, line, doors, frozenset(senders | game.collected)
    )
