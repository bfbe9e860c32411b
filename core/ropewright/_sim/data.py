"""A compiled level. Lengths are whole units of 0.01 px, times are ticks, and paces are as in `track`."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ropewright._sim.conditions import Condition
from ropewright._sim.geometry.lattice import Box, Point
from ropewright._sim.spin import SpinData
from ropewright._sim.track import TrackData


class Disc(NamedTuple):
    id: str
    centre: Point
    radius: int


class SolidData(NamedTuple):
    key: int  # stands for the solid in the rules; of two that are met at once, the lower key counts
    id: str
    outline: Sequence[Point]  # clockwise, at the drawn place
    deadly: bool
    cuts_rope: bool
    track: TrackData | None
    spin: SpinData | None = None
    piece: str | None = None  # of a solid in several pieces, the name of each but the first; they share the id
    pushable: bool = False


class FigureData(NamedTuple):
    """The path, the spin and the area that make a marker more than a still disc."""

    track: TrackData | None
    spin: SpinData | None = None
    area: list[Point] | None = None  # clockwise, at the drawn place


class WrapData(NamedTuple):
    way: int  # 1 is clockwise on the screen, -1 is anticlockwise, and 0 is either
    angle: int  # how far the rope must turn round the solid, in the steps of `angles`


class Wiring(NamedTuple):
    senders: list[tuple[str, list[str]]]  # each signal, sorted, with the ids of all that send it
    sending_solids: list[int]
    doors: list[tuple[int, Condition]]  # each key, sorted, with what opens it
    conditions: dict[str, Condition]  # of the markers that do not always act, by id


class Setup(NamedTuple):
    """A compiled level without its solids, which may be so many that a live edit replaces them one at a time."""

    area: Box
    radius: int  # the player's
    pace: int | None  # None for a cursor
    start: Point | None
    anchor: Point | None
    rope_length: int | None
    movers: list[int]  # the keys of the solids that move or spin, in the order of the file
    must_touch: list[int]
    tables: dict[str, list[Any]]  # each system's rows, if it has any
    wiring: Wiring | None = None
    orders: dict[int, int] | None = None  # of the must-touch solids that have one, by key
    can_cross: bool = True
    figures: dict[str, FigureData] | None = None  # of the markers that have one, by id
    time_limit: int | None = None  # the last tick
    cutting: list[str] | None = None  # the ids of the actors that cut the rope, sorted
    must_avoid: list[int] | None = None
    wraps: dict[int, WrapData] | None = None  # of the solids whose touch counts only with some turn, by key
    crates: list[int] | None = None  # the keys of the solids that the player can push, in the order of the file


class LevelData(NamedTuple):
    setup: Setup
    solids: list[SolidData]
