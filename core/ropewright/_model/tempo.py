"""Changes of tempo. Each field that keeps time declares its `timing`, so nothing here names a kind."""

from functools import cache
from typing import Any

from msgspec.structs import replace

from ropewright._model.fields import LevelError, Number, Part, R, Record, Timing, fields_of
from ropewright._model.motion import ticks_of
from ropewright._sim.track import TICKS_PER_SECOND


@cache
def _timed_fields(record: type[Record]) -> list[tuple[str, Number | Part]]:
    """Return the name and the spec of each field that keeps time, or holds a record that does."""
    return [
        (name, spec)
        for name, spec, _ in fields_of(record)
        if (isinstance(spec, Number) and spec.timing) or (isinstance(spec, Part) and _timed_fields(spec.record))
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
    for name, spec in _timed_fields(type(record)) if tempo != 1 else ():
        if not (value := getattr(record, name)):
            continue
        try:
            changes[name] = at_tempo(value, tempo) if isinstance(spec, Part) else _scaled(value, spec.timing, tempo)
        except LevelError as error:
            raise LevelError(f"{name}: {error}") from None
    return replace(record, **changes) if changes else record
