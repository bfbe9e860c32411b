"""The touches between crates and a marker that feels them, as a hold switch does."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from ropewright._sim.data import Disc
from ropewright._sim.geometry.lattice import ORIGIN, Box, Point, add, negate, segment_box, subtract
from ropewright._sim.geometry.outline import Outline
from ropewright._sim.geometry.overlap import comes_to_touch
from ropewright._sim.geometry.sweep import first_touch
from ropewright._sim.markers.figure import MarkerFigure
from ropewright._sim.state import GameState
from ropewright._sim.world import World


class Plate(NamedTuple):
    disc: Disc  # as it is drawn
    figure: MarkerFigure | None


def _meets(state: GameState, plate: Plate, time: int, step: Point, pieces: Sequence[Outline]) -> bool:
    """Return whether the plate touches a piece, as it makes a step from its place at this time within the tick."""
    centre, figure = plate.disc.centre, plate.figure
    if figure:
        pose = figure.pose(state, time)
        if area := figure.outline(pose):
            return any(comes_to_touch(area, piece, step) for piece in pieces)
        centre = figure.centre(pose)
    return first_touch(pieces, centre, add(centre, step), plate.disc.radius) is not None


def _crates_near(world: World, plate: Plate) -> list[Outline]:
    centre = plate.disc.centre
    box: Box = plate.figure.bounds if plate.figure else segment_box(centre, centre, plate.disc.radius)
    return [outline for outline in world.obstacles.near(box) if outline.key in world.crates]


def lies_under(state: GameState, plate: Plate, pieces: Sequence[Outline]) -> bool:
    return len(pieces) > 0 and _meets(state, plate, state.marker_time, ORIGIN, pieces)


def is_under_crate(world: World, state: GameState, plate: Plate) -> bool:
    return lies_under(state, plate, _crates_near(world, plate))


def is_pushed_onto(state: GameState, plate: Plate, pieces: Sequence[Outline], step: Point) -> bool:
    """Return whether a crate that makes this step comes onto the plate, if only in passing."""
    time = state.marker_time
    return _meets(state, plate, time, negate(step), pieces) and not _meets(state, plate, time, ORIGIN, pieces)


def has_come_under_crate(world: World, state: GameState, plate: Plate) -> bool:
    """Return whether the plate's own move in this tick has brought it under a crate, if only in passing."""
    figure = plate.figure
    if figure is None or figure.mover is None:
        return False
    pieces = _crates_near(world, plate)
    if not pieces or _meets(state, plate, 0, ORIGIN, pieces):
        return False
    stops = [(time, figure.centre(figure.pose(state, time))) for time in [0, *figure.mover.course(state).times()]]
    return any(_meets(state, plate, a[0], subtract(b[1], a[1]), pieces) for a, b in pairwise(stops))
