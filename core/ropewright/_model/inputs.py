"""A player's input, tick by tick."""

from typing import Annotated

from ropewright._model.fields import LevelError, Number, Pair, Record, Whole
from ropewright._sim.geometry.lattice import XY

MAX_INPUT = 1e9  # px; an input may point outside any level
_RANGE = -MAX_INPUT, MAX_INPUT


class Input(Record, frozen=True, kw_only=True):
    """An input that is held for `ticks` ticks: head for the point `to`, go in the direction `move`, or wait."""

    to: Annotated[XY | None, Pair("A point to head for.", Number("", "px", *_RANGE), optional=True)] = None
    move: Annotated[XY | None, Pair("A direction to go in.", Number("", "", *_RANGE), optional=True)] = None
    ticks: Annotated[int, Whole("How long the input is held.", minimum=0, maximum=100_000_000)] = 1

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.to is not None and self.move is not None:
            raise LevelError('an input has "to" or "move", not both')
