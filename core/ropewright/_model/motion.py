"""Speeds and motions, as the rules take them."""

from ropewright._model.objects import LevelObject, Motion
from ropewright._model.shapes import motion_of
from ropewright._sim.geometry.lattice import ORIGIN, UNITS_PER_PIXEL, Point, to_point
from ropewright._sim.track import FINE, TICKS_PER_SECOND, Track, TrackData, distances_along


def pace_of(speed: float) -> int:
    """From px a second to fine steps a tick."""
    return round(speed * (UNITS_PER_PIXEL * FINE // TICKS_PER_SECOND))


def compile_motion(motion: Motion) -> TrackData:
    outward = [ORIGIN, *map(to_point, motion.path)]
    stops = outward + (outward[-2::-1] if motion.mode == "pingpong" else [ORIGIN])
    numerator, denominator = motion.phase.as_integer_ratio()
    return TrackData(stops, pace_of(motion.speed), distances_along(stops)[-1] * numerator // denominator)


def offset_at(thing: LevelObject, tick: int) -> Point:
    motion = motion_of(thing)
    return Track(compile_motion(motion)).offset(tick) if motion else ORIGIN
