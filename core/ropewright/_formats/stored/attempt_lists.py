"""A shortcut for reading attempts files, nearly all of which is inputs and trails.

Those long lists are packed straight from the text, and a token takes the place of each. Only the little that is left
goes through the lenient parser and its checks.
"""

import re
import secrets
from itertools import chain
from typing import Any, NamedTuple

import msgspec
import numpy as np

from ropewright._model.fields import MAX_COORDINATE, MAX_POINTS
from ropewright._model.progress import report

MOST_AWAY = 4 * MAX_COORDINATE  # px, of a place in a trail
_START = re.compile(r'"(inputs|trail)": ?(?=\[[\[{])')
_ENDS = {"inputs": "}]", "trail": "]]"}
_TRAIL = msgspec.json.Decoder(list[tuple[int, int]])


class PackedList(NamedTuple):
    key: str
    data: bytes  # compact JSON for inputs, and pairs of float32 for a trail


def _packed(key: str, text: str) -> bytes | None:
    """Return the list packed, or None unless it is strict JSON, and for a trail, whole px within the limits."""
    try:
        if key == "inputs":
            return msgspec.json.format(text.encode(), indent=-1)
        points = _TRAIL.decode(text)
        places = np.fromiter(chain.from_iterable(points), np.float64)
    except (msgspec.MsgspecError, OverflowError, RecursionError, UnicodeError):
        return None
    is_sound = len(points) <= MAX_POINTS and np.abs(places).max() <= MOST_AWAY
    return places.astype(np.float32).tobytes() if is_sound else None


def without_lists(text: str) -> tuple[str, dict[str, PackedList]]:
    """Return the text with a token for each long list, and the lists by their tokens. It stops at any unusual one."""
    parts, lists, done, stem = [], dict[str, PackedList](), 0, secrets.token_hex(8)
    while found := _START.search(text, done):
        report(done / len(text))
        end = text.find(_ENDS[key := found[1]], found.end()) + 2
        if end < found.end() or (data := _packed(key, text[found.end() : end])) is None:
            break
        lists[token := f"{stem}{len(lists)}"] = PackedList(key, data)
        parts += [text[done : found.end()], f'"{token}"']
        done = end
    return "".join([*parts, text[done:]]), lists


def take_list(entries: dict[str, Any], key: str, lists: dict[str, PackedList]) -> bytes | None:
    """Return the packed list whose token is under this key, if there is one, and remove it from `lists`."""
    token = entries[key]
    return lists.pop(token).data if isinstance(token, str) and token in lists and lists[token].key == key else None
