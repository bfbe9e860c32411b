"""Run files, `*.run.json`."""

from collections.abc import Iterable

from ropewright._formats.files import FilePath, naming, parse_json, read_bytes, write_safely
from ropewright._formats.records import decode, encode, expect_object, layout_json, take_header, to_json
from ropewright._model.fields import LevelError, show
from ropewright._model.inputs import Input

FORMAT = "ropewright-run"
VERSION = 1


def load_run(path: FilePath) -> list[Input]:
    """Raises LevelError, naming the file, the input and the cause."""
    with naming(path):
        entries = take_header(parse_json(read_bytes(path)), FORMAT, VERSION).get("inputs")
        if not isinstance(entries, list):
            raise LevelError(
                '"inputs" is missing' if entries is None else f"inputs: must be a list, not {show(entries)}"
            )
        inputs = []
        for number, entry in enumerate(entries, 1):
            with naming(f"input {number}"):
                held = decode(Input, expect_object(entry), lambda _: None)
                if held.unknown:  # a mistyped key would otherwise play as waiting
                    raise LevelError(
                        f'unknown key {show(next(iter(held.unknown)))}; an input has "to", "move", "ticks"'
                    )
                inputs.append(held)
        return inputs


def save_run(inputs: Iterable[Input], path: FilePath) -> None:
    """Raises LevelError, and then leaves an existing file as it was."""
    with naming(path):
        lines = [to_json(encode(held)) for held in inputs]
        write_safely(path, layout_json({"format": FORMAT, "version": VERSION}, "inputs", lines))
