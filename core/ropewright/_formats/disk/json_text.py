"""JSON as people type it. pyjson5 parses it; this file sets limits, and refuses what it would misread."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from math import inf
from typing import Any, NamedTuple

import numpy as np
import pyjson5

from ropewright._formats.disk.files import MAX_BYTES, decode_text
from ropewright._model.fields import MAX_NESTING, MAX_OBJECTS, MAX_POINTS, LevelError, show
from ropewright._model.progress import report


class Limits(NamedTuple):
    """The limits on the number of entries in lists and objects."""

    outer: int  # in one that lies directly under a key of the file
    inner: int  # in one that lies deeper
    objects: float = inf  # in all the lists called "objects" together


LEVEL_LIMITS = Limits(MAX_OBJECTS, MAX_POINTS)
_MOST_UNCOUNTED = 1_000_000  # values; a file of fewer is parsed without being counted
_MOST_BRACES = 3_000_000  # more than any export of 64 MB has
_MOST_LISTS = MAX_BYTES // len("[1, 2], ")  # as many points as a level file has room for
_MOST_DEPTH = 200
_TOO_DEEP = f"the file is nested more than {MAX_NESTING} levels deep"

_STRING = r""""[^"\\]*+(?:\\.[^"\\]*+)*+"?|'[^'\\]*+(?:\\.[^'\\]*+)*+'?"""
_COMMENT = r"//[^\r\n]*+|/\*(?:.*?\*/|.*)"
_STRING_OR_COMMENT = re.compile(f"{_STRING}|{_COMMENT}", re.DOTALL)
_CHUNK = re.compile(rf"""(?:[^"'/]{{1,50}}+|{_STRING}|{_COMMENT}|/){{1,20000}}+""", re.DOTALL)
_LONE_BACKSLASH = re.compile(r'\\[^"/bfnrtu]')  # once the doubled ones are gone
_OBJECTS = re.compile(r'"objects"\s*:\s*\[')
_OBJECTS_MARK = "\x01"  # stands for their opening bracket
_NOT_MARKS = bytes(set(range(256)) - set(f"[]{{}},{_OBJECTS_MARK}".encode()))
_WORD = re.compile(rf"{_COMMENT}|({_STRING}|[\w$\\]++)(?=((?:\s|(?>{_COMMENT}))*+:)?)", re.DOTALL)


def _chunks(text: str) -> Iterator[str]:
    """Yield the text in parts that split no string or comment, and report progress between them."""
    for chunk in _CHUNK.finditer(text):
        report(chunk.start() / len(text))
        yield chunk[0]


def has_comments(data: bytes) -> bool:
    """Return whether a JSON file holds comments, which saving it would drop."""
    text = decode_text(data, "replace") if b"/" in data else ""
    chunks = (chunk for chunk in _chunks(text) if "/" in chunk) if "//" in text or "/*" in text else ()
    return any(found[0] == "/" for chunk in chunks for found in _STRING_OR_COMMENT.findall(chunk))


def require_few_entries(text: str, most: Limits) -> None:
    """Raise LevelError for too many entries. They are counted before parsing, which takes 100 bytes for each."""
    if text.count(",") <= _MOST_UNCOUNTED and text.count("{") <= most.outer and text.count("[") <= _MOST_LISTS:
        return
    depth = braces = lists = objects = 0
    commas_so_far, opened_by = Counter[int](), Counter[int]()  # of the list or object that is open at each depth
    for chunk in _chunks(text):
        bare = _STRING_OR_COMMENT.sub("", _OBJECTS.sub(_OBJECTS_MARK, chunk)).encode(errors="replace")
        marks = np.frombuffer(bare.translate(None, _NOT_MARKS), np.uint8)
        closes = (marks == ord("]")) | (marks == ord("}"))
        opens = ~closes & (marks != ord(","))
        depths = depth + np.cumsum(opens.view(np.int8) - closes.view(np.int8), dtype=np.int32)
        depth, braces = depths[-1] if len(depths) else depth, braces + bare.count(b"{")
        if np.abs(depths).max(initial=0) > _MOST_DEPTH:
            raise LevelError(_TOO_DEEP)
        if braces > _MOST_BRACES:
            raise LevelError(f"the file has too many objects in braces; the limit is {_MOST_BRACES:,}")
        if (lists := lists + bare.count(b"[")) > _MOST_LISTS:
            raise LevelError(f"the file has too many lists; the limit is {_MOST_LISTS:,}")
        for level in np.unique(depths).tolist():
            here = marks[(depths == level) & ~closes]
            starts = np.flatnonzero(here != ord(","))
            commas, openers = np.diff(starts, prepend=-1, append=len(here)) - 1, [opened_by[level], *here[starts[-1:]]]
            objects += commas[np.append(openers[0], here[starts]) == ord(_OBJECTS_MARK)].sum()
            commas[0] += commas_so_far[level]
            commas_so_far[level], opened_by[level] = commas[-1], openers[-1]
            if commas.max() > (limit := most.inner if level > 2 else most.outer):
                what = "points, objects or properties" if level > 2 else "objects, inputs or properties"
                raise LevelError(f"the file has too many {what} in one list; the limit is {limit:,}")
        if objects > most.objects:
            raise LevelError(f"the file has too many objects; the limit is {most.objects:,}")


def is_same_value(one: Any, other: Any) -> bool:
    """Return whether two values are equal as JSON has it: true is not 1, though 1.0 is."""
    if isinstance(one, dict) and isinstance(other, dict):
        return one.keys() == other.keys() and all(is_same_value(value, other[key]) for key, value in one.items())
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(is_same_value, one, other))
    return isinstance(one, bool) == isinstance(other, bool) and (one is other or bool(one == other))


def _object_without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    entries = dict(pairs)
    if len(entries) < len(pairs):
        for key, value in pairs:
            if not is_same_value(value, entries[key]):
                owner = f" in {show(entries['id'])}" if "id" in entries else ""
                raise LevelError(f"the key {show(key)} is given twice{owner}: {show(value)} and {show(entries[key])}")
    return entries


def _decode(text: str) -> Any:
    try:
        return pyjson5.decode(text + "\n/**/", _MOST_DEPTH)  # which ends a comment that was left open
    except pyjson5.Json5NestingTooDeep:
        raise LevelError(_TOO_DEEP) from None
    except pyjson5.Json5DecoderException as error:
        raise _syntax_error(str(error.message), text) from None


def _count_keys(value: Any) -> int:
    count, waiting = 0, [value]
    while waiting:
        report()
        if type(holder := waiting.pop()) is dict:
            count, holder = count + len(holder), holder.values()
        waiting += [item for item in holder if type(item) in (dict, list)]
    return count


def _require_unambiguous(text: str) -> None:
    """Refuse a repeated key, of which JSON5 keeps the last, and an unknown escape, whose backslash it drops."""

    def numbered(match: re.Match[str]) -> str:
        word, is_key = match.groups()
        if word and word[0] == '"' and "\\" in word:
            json.JSONDecoder(strict=False).raw_decode(text, match.start())
        if not is_key:
            return match[0]
        report(match.start() / len(text))
        return f"{word[0]}{match.start()} {word[1:]}" if word[0] in "\"'" else f'"{match.start()} {word}"'

    def restored(value: Any) -> Any:
        if type(value) is dict:
            report()
            return _object_without_repeats([(key.partition(" ")[2], restored(item)) for key, item in value.items()])
        return list(map(restored, value)) if type(value) is list else value

    restored(_decode(_WORD.sub(numbered, text)))


def _syntax_error(message: str, text: str) -> json.JSONDecodeError:
    """Make a readable error of pyjson5's words, such as "Expected b'comma' or U+007d near 8, found U+0022"."""
    found = re.match(r"(.*?)(?: starting)? near (\d+)", message)
    reason, place = (found[1], int(found[2]) - 1) if found else (message, len(text))
    if "NumericLiteral" in reason:
        reason = "Expected a finite number of ordinary size"
    elif "surrogate" in reason or reason.startswith("Expected U+005c"):
        reason = "Half of a Unicode character"
    elif reason.startswith("Unclosed"):
        place = len(text)
    reason = re.sub(r"U\+(\w+)", lambda code: repr(chr(int(code[1], 16))), re.sub(r"b'(.*?)'", r"\1", reason))
    return json.JSONDecodeError(reason.replace("JSON5Value", "a value"), text, min(max(place, 0), len(text)))


def parse_json(text: str, most: Limits | None = LEVEL_LIMITS) -> Any:
    """Parse JSON5, of which JSON is a part. `most` is None for a text whose entries have been counted."""
    if not text or text.isspace():
        raise LevelError("the file is empty")
    if most:
        require_few_entries(text, most)
    try:
        value = _decode(text)
        keys_written = sum(_STRING_OR_COMMENT.sub("", chunk).count(":") for chunk in _chunks(text))
        if keys_written != _count_keys([value]) or _LONE_BACKSLASH.search(text.replace("\\\\", "")):
            _require_unambiguous(text)
        return value
    except json.JSONDecodeError as error:
        rest = text[error.pos : error.pos + 20].partition("\n")[0]
        found = f"at {rest!r}" if text[error.pos :].strip() else "the file ends too soon"
        reason = error.msg[0].lower() + error.msg[1:].removesuffix(" at")
        raise LevelError(f"line {error.lineno}, column {error.colno}: not valid JSON: {reason} ({found})") from None
