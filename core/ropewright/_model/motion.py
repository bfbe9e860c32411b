"""Speeds, motions, spins and wraps, as the rules take them."""

from itertools import pairwise
from math import ceil

import numpy as np
import shapely

from ropewright._model.objects import LevelObject
from ropewright._model.shapes import (
    area_outline,
    carried_points,
    centre_of,
    motion_of,
    pivot_of,
    reach_of,
    spin_of,
    stops_of,
    swept_bounds,
    wrap_of,
)
from ropewright._model.signals import compile_condition
from ropewright._sim.data import WrapData
from ropewright._sim.drive import Control
from ropewright._sim.geometry.angles import TURN
from ropewright._sim.geometry.lattice import UNITS_PER_PIXEL, Point
from ropewright._sim.mover import Mover
from ropewright._sim.spin import SpinData
from ropewright._sim.track import FINE, TICKS_PER_SECOND, TrackData, distances_along

_MOST_STOPS = 200  # A longer path is taken to cover its whole box.


def pace_of(speed: float) -> int:
    """Convert a speed from px a second to fine steps a tick."""
    return round(speed * (UNITS_PER_PIXEL * FINE // TICKS_PER_SECOND))


def ticks_of(seconds: float) -> int:
    """Convert seconds to ticks, rounding up, though not for the error of a float such as 0.1."""
    return ceil(round(seconds * TICKS_PER_SECOND, 6))


def angle_of(degrees: float) -> int:
    return round(degrees * (TURN // 360))


def _control(thing: LevelObject, field: str, when: tuple[str, ...]) -> Control | None:
    power = getattr(thing, "when", ())
    return Control(f"{field} {thing.id}", compile_condition(when), compile_condition(power)) if when or power else None


def compile_motion(thing: LevelObject) -> TrackData | None:
    if (motion := motion_of(thing)) is None:
        return None
    stops, pace, is_gate, runs = stops_of(motion), pace_of(motion.speed), motion.mode == "gate", 1
    if motion.mode == "pingpong":
        stops, runs = stops + stops[-2::-1], 2
    rest = 0 if is_gate else round(motion.pause * TICKS_PER_SECOND * pace)
    numerator, denominator = motion.phase.as_integer_ratio()
    head_start = (distances_along(stops)[-1] + runs * rest) * numerator // denominator
    runs, control = runs if rest or motion.ease else 1, _control(thing, "motion", motion.when)
    return TrackData(stops, pace, head_start, runs, rest, motion.ease, is_gate, control)


def compile_spin(thing: LevelObject) -> SpinData | None:
    if (spin := spin_of(thing)) is None:
        return None
    pace = angle_of(spin.speed / TICKS_PER_SECOND)
    return SpinData(pivot_of(thing), reach_of(thing), pace, _control(thing, "spin", spin.when))


def compile_wrap(thing: LevelObject) -> WrapData | None:
    if (wrap := wrap_of(thing)) is None:
        return None
    return WrapData({"clockwise": 1, "anticlockwise": -1, "either": 0}[wrap.way], angle_of(wrap.degrees))


def mover_of(thing: LevelObject) -> Mover:
    return Mover(compile_motion(thing), compile_spin(thing))


def offset_at(thing: LevelObject, tick: int) -> Point:
    """Return the object's offset along its path at this tick, if that has run from the start. Spin is left out."""
    return mover_of(thing).free_pose(tick)[0] if motion_of(thing) else (0, 0)


def points_at(thing: LevelObject, tick: int) -> list[Point]:
    """Return an outline, an area or a disc's centre at this tick, if its motion and spin have run from the start."""
    mover = mover_of(thing)
    return list(mover.placed(carried_points(thing), mover.free_pose(tick)))


def cover_of(marker: LevelObject) -> shapely.Geometry:
    """Return a shape that holds every place that a marker's area, or else its centre, can ever be in."""
    outline, motion = area_outline(marker), motion_of(marker)
    shape: shapely.Geometry = shapely.Polygon(outline) if outline else shapely.Point(centre_of(marker))
    if spin_of(marker):  # The polygon that stands for a circle lies just inside it.
        shape = shapely.Point(pivot_of(marker)).buffer(reach_of(marker) * 1.01 + 2)
    if not (motion and motion.path):
        return shape
    if len(stops := stops_of(motion)) > _MOST_STOPS:
        return shapely.box(*swept_bounds(marker))
    corners = shapely.get_coordinates(shapely.convex_hull(shape))
    legs = [shapely.MultiPoint(np.vstack([corners + a, corners + b])) for a, b in pairwise(stops)]
    return shapely.union_all(shapely.buffer(shapely.convex_hull(legs), 2))
