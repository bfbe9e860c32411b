"""Changes of tempo. Each field that keeps time declares its `timing`, so nothing here names a kind."""

from collections import Counter
from collections.abc import Collection, Iterator
from functools import cache
from typing import Any

import numpy as np
from msgspec.structs import replace

from ropewright._model.fields import LevelError, Number, Pair, Part, R, Record, Timing, fields_of
from ropewright._model.motion import compile_motion, compile_spin, ticks_of
from ropewright._model.objects import LevelObject
from ropewright._model.progress import reported
from ropewright._sim.geometry.angles import TURN
from ropewright._sim.track import TICKS_PER_SECOND, distances_along

_MOST_ADJUSTMENT = 0.05  # the share by which a tempo may be changed to keep things in step
_MOST_INTERVALS = 50  # different ones that are considered, the commonest first


@cache
def timed_fields(record: type[Record]) -> list[tuple[str, Number | Pair | Part]]:
    """Return the name and the spec of each field that keeps time, or holds a record that does."""
    return [
        (name, spec)
        for name, spec, _ in fields_of(record)
        if (isinstance(spec, Number) and spec.timing)
        or (isinstance(spec, Pair) and spec.part.timing)
        or (isinstance(spec, Part) and timed_fields(spec.record))
    ]


def _tidy(value: float) -> float:
    """Return the value to ten digits, or to six where that undoes the rounding of an earlier change of tempo."""
    short = float(f"{value:.6g}")
    return short if abs(short - value) <= 2e-9 * abs(value) else float(f"{value:.10g}")


def _scaled(value: float, timing: Timing, tempo: float) -> float:
    if timing == "rate":
        return _tidy(value * tempo)
    if timing == "duration":
        return _tidy(value / tempo)
    ticks = max(1, round(ticks_of(value) / tempo))
    return ticks * 1000 // TICKS_PER_SECOND / 1000  # rounded down, since the rules round a time up to a whole tick


def at_tempo(record: R, tempo: float) -> R:
    """Return an object, a motion or a spin that runs this many times as fast. The tempo must be above 0.

    A record that keeps no time is returned itself. Raises LevelError if a value would leave its range.
    """
    changes: dict[str, Any] = {}
    for name, spec in timed_fields(type(record)) if tempo != 1 else ():
        if not (value := getattr(record, name)):
            continue
        try:
            if isinstance(spec, Part):
                changes[name] = at_tempo(value, tempo)
            elif isinstance(spec, Number):
                changes[name] = _scaled(value, spec.timing, tempo)
            elif any(value):
                changes[name] = tuple(_scaled(part, spec.part.timing, tempo) for part in value)
        except LevelError as error:
            raise LevelError(f"{name}: {error}") from None
    return replace(record, **changes) if changes else record


def intervals_of(record: Record) -> Iterator[int]:
    """Yield the record's own intervals, in ticks."""
    for name, spec in timed_fields(type(record)):
        if isinstance(spec, Number) and spec.timing == "interval" and (ticks := ticks_of(getattr(record, name))) > 1:
            yield ticks


def _cycles_of(thing: LevelObject) -> Iterator[float]:
    """Yield the ticks that a cycle of the object's path takes, and one of its spin."""
    if (track := compile_motion(thing)) and track.pace and not track.is_gate:
        yield (distances_along(track.stops)[-1] + track.runs * track.rest) / track.pace
    if (spin := compile_spin(thing)) and spin.pace:
        yield TURN / abs(spin.pace)


def _is_in_step(interval: int, cycles: Collection[float]) -> bool:
    """Return whether the interval and one of the cycles come round together within four turns of the longer."""
    lengths = np.array([cycle for cycle in cycles if cycle > 0])
    beats = np.outer(np.maximum(lengths / interval, interval / lengths), (1, 2, 3, 4))
    return bool((abs(beats - beats.round()) < 1e-4).any())


def tempo_in_step(things: Collection[LevelObject], tempo: float) -> float:
    """Return the tempo nearest to this one that keeps the most of the objects' intervals in step with the rest.

    An interval is a whole number of ticks. Rounded by itself, it would drift further from a path, a spin or another
    interval at each turn. Where nothing is in step with an interval, or no near tempo is better, this one is returned.
    """
    counts = Counter(ticks for thing in things for ticks in intervals_of(thing))
    intervals = [ticks for ticks, _ in counts.most_common(_MOST_INTERVALS)]
    cycles = {cycle for thing in reported(things if intervals else ()) for cycle in _cycles_of(thing)}
    bound = [ticks for ticks in intervals if _is_in_step(ticks, [*cycles, *(set(intervals) - {ticks})])]
    near = {ticks / new for ticks in bound for step in range(-6, 7) if (new := round(ticks / tempo) + step) > 0}
    allowed = [each for each in near if abs(each / tempo - 1) <= _MOST_ADJUSTMENT and (each - 1) * (tempo - 1) > 0]

    def merit(candidate: float) -> tuple[int, float]:
        exact = sum(counts[ticks] for ticks in bound if abs(ticks / candidate - round(ticks / candidate)) < 1e-9)
        return exact, -abs(candidate - tempo)

    return max([tempo, *allowed], key=merit)
