"""The line that the player's centre draws. It is a list of strokes, since no line joins the two ends of a jump."""

from collections.abc import Sequence
from itertools import pairwise
from typing import TypeVar

from ropewright._sim.geometry.lattice import ORIGIN, Point, subtract
from ropewright._sim.state import GameState

T = TypeVar("T")


def extend_trail(strokes: list[list[Point]], state: GameState) -> None:
    """Add the tick that has just been played."""
    if state.jump != ORIGIN:
        strokes[-1].append(subtract(state.player, state.jump))
        strokes.append([])
    strokes[-1].append(state.player)


def split_trail(places: Sequence[T], jumps: Sequence[int]) -> list[Sequence[T]]:
    """Return the strokes of a flat trail. `jumps` are the rising indices of the places that a jump leads to."""
    return [places[first:end] for first, end in pairwise([0, *jumps, len(places)])]
