"""Paths and spins as the animations of a Godot scene. Their keys are read off the rules' own tracks."""

from collections.abc import Iterator
from itertools import pairwise
from math import copysign, dist, tau
from typing import NamedTuple

from ropewright._model.fields import format_number
from ropewright._sim.conditions import holds
from ropewright._sim.drive import Control, progress_at
from ropewright._sim.geometry.angles import TURN
from ropewright._sim.geometry.lattice import XY, Point, add, to_pixels
from ropewright._sim.spin import SpinData
from ropewright._sim.track import TICKS_PER_SECOND, Track, TrackData, distances_along

_SAG = 4  # units by which the steady motion between two keys may stray from an eased one
_SHORTEST = 0.01  # seconds; Godot lengthens a very short animation, so it is written longer and played faster
_NO_SIGNALS: frozenset[str] = frozenset()


class Clip(NamedTuple):
    """An Animation."""

    times: list[float]  # in seconds, from 0 to its length
    values: dict[str, list[str]]  # at those times, by the path of a property
    loops: bool


class Playback(NamedTuple):
    """An AnimationPlayer."""

    clips: dict[str, Clip]
    autoplay: str | None

    @property
    def speed(self) -> int:
        shortest = min(clip.times[-1] for clip in self.clips.values())
        return 1 if shortest >= _SHORTEST else round(1 / shortest)


def vector(point: XY) -> str:
    return f"Vector2({format_number(point[0])}, {format_number(point[1])})"


def _runs_unsignalled(control: Control | None) -> bool:
    return control is None or holds(control.when + control.power, _NO_SIGNALS)


def _refined(track: Track, first: int, last: int) -> Iterator[int]:
    """The keys after the first. Between two marks it is at most a parabola, which strays most in the middle."""
    middle, (a, b) = (first + last) // 2, map(track.offset, (first, last))
    if first < middle and dist(track.offset(middle), ((a[0] + b[0]) / 2, (a[1] + b[1]) / 2)) > _SAG:
        yield from _refined(track, first, middle)
        yield from _refined(track, middle, last)
    else:
        yield last


def _path_clip(data: TrackData, home: Point, start: int, end: int) -> Clip:
    """Return the clip that goes from one progress to another, which may be the smaller."""
    track, (first, last) = Track(data), sorted((start, end))
    span, run = (first, last - first), distances_along(data.stops)[-1] // data.runs
    marks = {progress_at(span, time) for time in track.corner_times(span)}
    for beat in range(2 * data.runs):  # with a head start, one cycle reaches into the next
        marks.update(beat * (run + data.rest) + gone for gone in (0, run // 2 * data.is_eased, run))
    inner = sorted(mark for mark in marks if first < mark < last)
    keys = [first, *(key for pair in pairwise([first, *inner, last]) for key in _refined(track, *pair))]
    keys.sort(reverse=end < start)
    times = [abs(key - start) / (track.pace * TICKS_PER_SECOND) for key in keys]
    places = [vector(to_pixels(add(home, track.offset(key)))) for key in keys]
    return Clip(times, {".:position": places}, loops=not data.is_gate)


def path_playback(data: TrackData | None, home: Point) -> Playback | None:
    """Return the playback of a path for a node whose drawn place is `home`, or None if it goes nowhere."""
    if data is None or not data.pace or not (length := distances_along(data.stops)[-1]):
        return None
    start, runs = data.head_start, _runs_unsignalled(data.control)
    if not data.is_gate:
        clip = _path_clip(data, home, start, start + length + data.runs * data.rest)
        return Playback({"move": clip}, "move" if runs else None)
    clips, end = {"move": _path_clip(data, home, 0, length)}, length if runs else 0
    if start == end or (data.control and not holds(data.control.power, _NO_SIGNALS)):
        return Playback(clips, None)
    if start:  # a gate that begins part of the way
        clips["start"] = _path_clip(data, home, start, end)
    return Playback(clips, "start" if start else "move")


def spin_playback(data: SpinData | None, upright: str | None) -> Playback | None:
    """Return the playback of a spin for a node at the pivot. Its child called `upright` is turned back."""
    if data is None or not data.pace:
        return None
    turn = copysign(tau, data.pace)
    values = {".:rotation": ["0.0", repr(turn)]} | ({f"{upright}:rotation": ["0.0", repr(-turn)]} if upright else {})
    clip = Clip([0, TURN / (abs(data.pace) * TICKS_PER_SECOND)], values, loops=True)
    return Playback({"turn": clip}, "turn" if _runs_unsignalled(data.control) else None)


def animation_lines(clip: Clip, speed: int, *, is_godot_3: bool) -> Iterator[str]:
    """Return the lines of an Animation that is played at this speed."""
    array = "PoolRealArray" if is_godot_3 else "PackedFloat32Array"
    times = [f"{time * speed:.9g}" for time in clip.times]
    yield f"length = {times[-1]}"
    if clip.loops:
        yield "loop = true" if is_godot_3 else "loop_mode = 1"
    for number, (path, values) in enumerate(clip.values.items()):
        keys = (
            f'"times": {array}({", ".join(times)})',
            f'"transitions": {array}({", ".join("1" * len(times))})',
            '"update": 0',
            f'"values": [{", ".join(values)}]',
        )
        track = {"type": '"value"', "path": f'NodePath("{path}")', "interp": "1", "loop_wrap": "false"}
        track["keys"] = "{\n" + ",\n".join(keys) + "\n}"
        yield from (f"tracks/{number}/{key} = {value}" for key, value in track.items())


def player_values(playback: Playback, *, is_godot_3: bool) -> dict[str, str]:
    """Return an AnimationPlayer's values. It advances in the physics step, so that a body carries and pushes others."""
    values = {"playback_process_mode": "0"}  # its name until Godot 4.2
    if not is_godot_3:
        values["callback_mode_process"] = "0"
    if playback.speed != 1:
        values["playback_speed" if is_godot_3 else "speed_scale"] = f"{playback.speed}.0"
    return values | ({"autoplay": f'"{playback.autoplay}"'} if playback.autoplay else {})
