"""Playing a run on a new game, to see what it does."""

from collections.abc import Sequence
from typing import NamedTuple

from ropewright._game.editable import EditableGame
from ropewright._game.trails import extend_trail
from ropewright._model.inputs import Input
from ropewright._model.level import Level
from ropewright._model.progress import report
from ropewright._sim.geometry.lattice import ORIGIN, Point
from ropewright._sim.rope.rope import LENGTH_PER_UNIT, Rope
from ropewright._sim.rope.supply import level_length_needed
from ropewright._sim.state import Ending


class Replay(NamedTuple):
    """The facts of a run that was played on a new game."""

    run: Sequence[Input]
    places: list[Point]  # at each tick from 0
    strokes: list[list[Point]]  # the same line, broken at each jump
    rope: float  # the length that the level must give, in units: the greatest, unless sockets or pickups help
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
    strokes, opened, senders = [[state.player]], set[int](), set[object]()
    rope, supply = state.rope, state.supply
    for _ in game.play(run):
        report()
        places.append(state.player)
        extend_trail(strokes, state)
        if rope and state.jump != ORIGIN:  # No state shows the rope as it was when the player left.
            pivot = rope.pivot if supply.plugs == state.supply.plugs else None
            longest = max(longest, level_length_needed(state.supply, Rope(strokes[-2][-1], pivot)))
        rope, supply = state.rope, state.supply
        longest = max(longest, level_length_needed(supply, rope))
        opened.update(state.open)
        senders.update(state.sending)
    doors, line = frozenset(solids[key].id for key in opened - at_first), state.rope.points() if state.rope else []
    return Replay(
        run, places, strokes, longest / LENGTH_PER_UNIT, state.ending, line, doors, frozenset(senders | game.collected)
    )
