"""Levels for games, `*.game.json`: every default, convex pieces, and the compiled data that the runtime plays."""

import hashlib
from typing import Any

from ropewright._formats.level_file import COMPILED, encode_head
from ropewright._formats.records import encode_object, layout_json, plain, to_json
from ropewright._game.compiler import Compiler
from ropewright._game.validation import find_errors, require_playable
from ropewright._geometry.polygons import convex_pieces
from ropewright._model.fields import LevelError
from ropewright._model.level import Level
from ropewright._model.objects import LevelObject, Solid
from ropewright._model.progress import reported
from ropewright._model.shapes import valid_outline
from ropewright._sim.data import LevelData
from ropewright._sim.geometry.lattice import to_pixels

COMPILED_VERSION = 2  # raise it when the rules' data changes, and teach the runtime to read the earlier form
MAX_SAFE_INTEGER = 2**53 - 1  # JavaScript reads no larger one exactly


def _items(value: Any) -> list[Any]:
    """Without a named tuple's last defaults, so that a new field changes no level's data or fingerprint."""
    items, defaults = list(value), getattr(value, "_field_defaults", {})
    while defaults and items[-1] == defaults.get(value._fields[len(items) - 1], ...):
        items.pop()
    return items


def _tagged(value: Any) -> Any:
    """Compiled data as JSON. An object has one key, which says what its value stands for."""
    if isinstance(value, int):
        return value if abs(value) <= MAX_SAFE_INTEGER else {"int": str(value)}
    if isinstance(value, dict):
        return {"dict": _tagged(list(value.items()))}
    if isinstance(value, list | tuple):
        items = [_tagged(item) for item in _items(value)]
        return {type(value).__name__: items} if hasattr(value, "_fields") else items
    return value


def _untagged(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _untagged(item) for key, item in value.items()}
    is_nested = isinstance(value, list | tuple) and not all(type(item) is int for item in value)
    return [_untagged(item) for item in _items(value)] if is_nested else value


def _compiled(data: LevelData) -> tuple[dict[str, Any], dict[str, Any]]:
    """The level's part, and each solid's by id."""
    setup, solids = _tagged(data.setup), {solid.id: _tagged(solid) for solid in reported(data.solids)}
    played = to_json(_untagged([data.setup, data.solids]))
    digest = hashlib.sha256(played.encode("utf-8", "surrogatepass")).hexdigest()[:16]
    return {"rules": COMPILED_VERSION, "fingerprint": digest, "setup": setup}, solids


def fingerprint(level: Level) -> str | None:
    """A hash of all that affects play, or None if the level cannot be played."""
    return None if any(find_errors(level)) else str(_compiled(Compiler().level(level))[0]["fingerprint"])


def _game_object(thing: LevelObject, compiled: dict[str, Any], version: int) -> dict[str, Any]:
    entries = encode_object(thing, defaults_of=version)
    if isinstance(thing, Solid):
        outline = valid_outline(thing)
        entries["outline"] = plain(tuple(map(to_pixels, outline)))
        entries["convex"] = [plain(tuple(map(to_pixels, piece))) for piece in convex_pieces(outline)]
        entries[COMPILED] = compiled.get(thing.id)
    return entries


def game_data(level: Level) -> dict[str, Any]:
    """A level with errors is exported too, and the runtime then refuses it with the first of them."""
    try:
        require_playable(find_errors(level))
    except LevelError as error:
        head: dict[str, Any] = {"rules": COMPILED_VERSION, "error": str(error)}
        solids: dict[str, Any] = {}
    else:
        head, solids = _compiled(Compiler().level(level))
    settings = encode_head(level, with_defaults=True)
    objects = [_game_object(thing, solids, settings["version"]) for thing in reported(level.objects)]
    return settings | {COMPILED: head, "objects": objects}


def encode_game(level: Level) -> bytes:
    data = game_data(level)
    return layout_json(data, "objects", [to_json(entries) for entries in reported(data.pop("objects"))])
