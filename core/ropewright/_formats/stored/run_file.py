"""Run files, `*.run.json`."""

from collections.abc import Iterable
from typing import Any

from ropewright._formats.disk.files import FilePath, decode_text, naming, read_bytes, write_safely
from ropewright._formats.disk.json_text import Limits, parse_json
from ropewright._formats.stored.records import (
    decode,
    encode,
    expect_list,
    expect_object,
    layout_json,
    take_header,
    to_json,
)
from ropewright._model.fields import LevelError, make_each, show
from ropewright._model.inputs import Input
from ropewright._model.progress import reported

FORMAT = "ropewright-run"
VERSION = 1
MOST_INPUTS = 1_000_000  # over four hours of a new input at every tick


def _decode_input(entry: Any) -> Input:
    step = decode(Input, expect_object(entry), lambda _: None)
    if step.unknown:  # a mistyped key would otherwise play as waiting
        raise LevelError(f'unknown key {show(next(iter(step.unknown)))}; an input has "to", "move", "ticks"')
    return step


def decode_inputs(entries: Any) -> list[Input]:
    return list(make_each(_decode_input, reported(expect_list(entries, "inputs")), "input"))


def decode_run(data: bytes) -> list[Input]:
    raw = parse_json(decode_text(data), Limits(MOST_INPUTS, MOST_INPUTS))
    return decode_inputs(take_header(raw, FORMAT, VERSION)[0].get("inputs"))


def load_run(path: FilePath) -> list[Input]:
    """Read a run. Raises LevelError, naming the file, the input and the cause."""
    with naming(path):
        return decode_run(read_bytes(path))


def encode_run(inputs: Iterable[Input]) -> bytes:
    lines = [to_json(encode(step)) for step in reported(list(inputs))]
    if len(lines) > MOST_INPUTS:
        raise LevelError(f"the run has more than the limit of {MOST_INPUTS:,} inputs, and could not be opened")
    return layout_json({"format": FORMAT, "version": VERSION}, "inputs", lines)


def save_run(inputs: Iterable[Input], path: FilePath) -> None:
    """Write a run. Raises LevelError, and then leaves an existing file as it was."""
    with naming(path):
        write_safely(path, encode_run(inputs))
