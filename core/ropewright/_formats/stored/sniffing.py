"""Telling our JSON formats apart, where one command opens them all."""

import re
from contextlib import suppress
from pathlib import Path

from ropewright._formats.disk.files import FilePath, decode_text, read_bytes
from ropewright._formats.disk.json_text import parse_json
from ropewright._formats.stored.records import normalise_keys
from ropewright._model.fields import LevelError

_MOST_SNIFFED = 1 << 20  # bytes; a larger file is looked into only if its name suggests the format
# The pattern begins at the hyphen, which is rare and has no case, so that a large file is searched quickly.
_FORMAT_NAME = re.compile(r"""-(?i:(?<=ropewright-)(attempts|level|project|run))\s*["']""")


def _format_names(text: str) -> list[str]:
    """Return the names of our formats that stand in quotes in the text, without their prefix."""
    names = []
    for found in _FORMAT_NAME.finditer(text):
        start = found.start() - len("ropewright")
        while start and text[start - 1].isspace():
            start -= 1
        if text.endswith(("'", '"'), 0, start):
            names.append(found[1].lower())
    return names


def _declared_format(text: str) -> str | None:
    """Return the format that a file names. If it is not valid JSON, that is the first which it mentions."""
    names = _format_names(text)
    if len(set(names)) > 1:  # one of them is only some property's value
        with suppress(LevelError):
            if isinstance(raw := parse_json(text), dict):
                return str(normalise_keys(raw, ("format",)).get("format")).strip().lower()
    return f"ropewright-{names[0]}" if names else None


def is_of_format(path: FilePath, format_name: str, *, is_named_so: bool) -> bool:
    """Return whether the file has this format, going by its "format", and by its name only where it has none."""
    file = Path(path)
    with suppress(LevelError, OSError):
        # A pipe can be read only once, so it is left to its reader.
        is_worth_reading = file.is_file() and (is_named_so or file.stat().st_size <= _MOST_SNIFFED)
        if is_worth_reading and (declared := _declared_format(decode_text(read_bytes(file), "replace"))):
            return declared == format_name
    return is_named_so
