"""Players' attempts, `*.attempts.json`, as an exported page saves them."""

import re
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import numpy as np

from ropewright._formats.disk.files import FilePath, decode_text, naming, read_bytes
from ropewright._formats.disk.json_text import Limits, parse_json
from ropewright._formats.stored.attempt_lists import MOST_AWAY, PackedList, take_list, without_lists
from ropewright._formats.stored.records import expect_list, expect_object, normalise_keys, take_header
from ropewright._formats.stored.run_file import MOST_INPUTS, decode_inputs
from ropewright._formats.stored.sniffing import is_of_format
from ropewright._model.fields import (
    MAX_POINTS,
    Choice,
    LevelError,
    Many,
    Number,
    Pair,
    Points,
    Text,
    Whole,
    make_each,
)
from ropewright._model.inputs import Input
from ropewright._model.progress import reported
from ropewright._sim.geometry.lattice import XY

FORMAT = "ropewright-attempts"
VERSION = 1
ATTEMPTS_ENDING = ".attempts.json"
_MOST_ATTEMPTS = 10_000  # in one file; a page keeps a tenth of that
_DOWNLOADED_NAME = re.compile(r"\.attempts[ _-]?(\(?\d+\)?)?\.json$", re.IGNORECASE)  # browsers number a second copy
_POINT_SIZE = 8  # bytes, in a packed trail

_TICK = Whole("", minimum=0, maximum=100_000_000)
_PLACE = Pair("", Number("", "", -MOST_AWAY, MOST_AWAY))
_SPECS = {
    "level": Text("", required=True),
    "name": Text(""),
    "fingerprint": Text("", required=True),
    "outcome": Choice("", ("won", "lost", "quit")),
    "cause": Text(""),
    "by": Text(""),
    "ticks": _TICK,
    "from": _TICK,
    "end": _PLACE,
    "trail": Points("", _PLACE),
}


class PlayerAttempt(NamedTuple):
    """A player's life, from the start or a retry to its end. The long parts are packed, as many files may be open."""

    level: str  # the file, as the project listed it
    name: str
    fingerprint: str
    outcome: str
    cause: str
    by: str
    ticks: int  # at its end
    first_tick: int
    end: XY
    packed_trail: bytes
    packed_inputs: bytes
    blind_hash: str = ""  # the file's "hash", which an attempt need not have
    jumps: tuple[int, ...] = ()  # the rising indices of the rows of `trail` that a jump leads to

    @property
    def hashes(self) -> frozenset[str]:
        """The hashes of the level as it was played."""
        return frozenset({self.fingerprint, self.blind_hash} - {""})

    @property
    def trail(self) -> np.ndarray[Any, np.dtype[np.float32]]:
        """The player's places up to the attempt's end, as rows of x and y in px."""
        return np.frombuffer(self.packed_trail, np.float32).reshape(-1, 2)

    @property
    def strokes(self) -> list[np.ndarray[Any, np.dtype[np.float32]]]:
        """The parts of the trail between its jumps."""
        return np.split(self.trail, self.jumps)

    def inputs(self) -> list[Input]:
        """Return the inputs from tick 0. Raises LevelError, since they are checked only when they are wanted."""
        return decode_inputs(parse_json(self.packed_inputs.decode(), Limits(MOST_INPUTS, MOST_INPUTS)))


def _decode_attempt(lists: dict[str, PackedList], raw: Any) -> PlayerAttempt:
    keys = (*_SPECS, "inputs")
    entries, values = normalise_keys(expect_object(raw), (*keys, "hash", "jumps")), {}
    if missing := [key for key in keys if key not in entries]:
        raise LevelError(f'"{missing[0]}" is missing')
    if packed := take_list(entries, "trail", lists):
        entries["trail"] = ()
    for key, spec in _SPECS.items():
        with naming(key):
            values[key] = spec.clean(entries[key])
    trail = (packed or b"") + np.array([*values.pop("trail"), values["end"]], np.float32).tobytes()
    with naming("hash"):
        values["blind_hash"] = Text("").clean(entries.get("hash"))
    with naming("jumps"):
        index = Whole("", minimum=1, maximum=len(trail) // _POINT_SIZE - 1)
        values["jumps"] = tuple(sorted(set(Many("", index, MAX_POINTS).clean(entries.get("jumps", ())))))
    if values["from"] > values["ticks"]:
        raise LevelError(f"it ends at tick {values['ticks']}, before its beginning at {values['from']}")
    try:
        inputs = take_list(entries, "inputs", lists) or msgspec.json.encode(entries["inputs"])
    except UnicodeError:
        raise LevelError("inputs: hold half of a Unicode character") from None
    return PlayerAttempt(first_tick=values.pop("from"), packed_trail=trail, packed_inputs=inputs, **values)


def decode_attempts(text: str, lists: dict[str, PackedList] | None = None) -> list[PlayerAttempt]:
    """Return the attempts in a file's text. Any `lists` that were packed beforehand are used up."""
    raw = parse_json(text, Limits(_MOST_ATTEMPTS, MOST_INPUTS))
    entries = normalise_keys(take_header(raw, FORMAT, VERSION)[0], ("attempts",)).get("attempts")
    if len(entries := expect_list(entries, "attempts")) > _MOST_ATTEMPTS:
        raise LevelError(f"has {len(entries):,} attempts; the limit is {_MOST_ATTEMPTS:,}")
    return list(make_each(partial(_decode_attempt, lists or {}), reported(entries), "attempt"))


def load_attempts(path: FilePath) -> list[PlayerAttempt]:
    """Read a file of attempts. Raises LevelError, naming the file, the attempt and the cause."""
    with naming(path):
        text = decode_text(read_bytes(path))
        rest, lists = without_lists(text)
        with suppress(LevelError):  # The whole text tells where the fault is.
            attempts = decode_attempts(rest, lists)
            if not lists:  # One that is left over was no attempt's own, and may have been part of some text.
                return attempts
        return decode_attempts(text)


def is_attempts_file(path: FilePath) -> bool:
    return is_of_format(path, FORMAT, is_named_so=bool(_DOWNLOADED_NAME.search(Path(path).name)))
