"""Levels for games, `*.game.json`: every default, convex pieces, and the compiled data that the runtime plays."""

import hashlib
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from ropewright._formats.exports.export_files import ExportFiles
from ropewright._formats.exports.exported import Exported
from ropewright._formats.stored.level_file import COMPILED
from ropewright._formats.stored.records import layout_json, plain, to_json
from ropewright._game.compiler import SYSTEM_TYPES, Compiler
from ropewright._game.validation import find_errors, require_playable
from ropewright._geometry.polygons import convex_pieces
from ropewright._kinds import KINDS
from ropewright._model.fields import LevelError
from ropewright._model.level import Level
from ropewright._model.objects import LevelObject, Solid
from ropewright._model.progress import reported
from ropewright._model.revision import LevelRevision
from ropewright._model.shapes import valid_outline
from ropewright._sim.data import LevelData, Setup
from ropewright._sim.geometry.lattice import to_pixels

# Raise this when the data of existing rules changes, and teach the runtime to read the earlier form.
_BASE_VERSION = 2
MAX_SAFE_INTEGER = 2**53 - 1  # JavaScript reads no larger one exactly


def _version_for(tables: Mapping[str, Iterable[Any]]) -> int:
    """Return the version of the rules that can play these rows. An older runtime refuses only what it cannot play."""
    of_rows = (rules.version(row) for name, rows in tables.items() if (rules := KINDS[name].rules) for row in rows)
    return max([_BASE_VERSION, *(KINDS[name].version for name in tables), *of_rows])


COMPILED_VERSION = _version_for(dict.fromkeys(SYSTEM_TYPES, ()))
_BASE_SETUP = Setup._fields.index("can_cross") + 1  # The fields of a setup after this many came with version 3.


def _version_of(setup: Setup) -> int:
    return max(_version_for(setup.tables), 3 if len(_items(setup)) > _BASE_SETUP else _BASE_VERSION)


def _items(value: Any) -> list[Any]:
    """List the items without a named tuple's last defaults, so that a new field changes no level's fingerprint."""
    items, defaults = list(value), getattr(value, "_field_defaults", {})
    while defaults and items[-1] == defaults.get(value._fields[len(items) - 1], ...):
        items.pop()
    return items


def tagged(value: Any, substitute: Callable[[Any], Any] = lambda _: None) -> Any:
    """Return records as JSON. An object in it has one key, which says what its value stands for.

    `substitute` is asked about each list and tuple. It returns the JSON to put in its place, or else None.
    """
    if isinstance(value, int):
        return value if abs(value) <= MAX_SAFE_INTEGER else {"int": str(value)}
    if isinstance(value, dict):
        return {"dict": tagged(list(value.items()), substitute)}
    if isinstance(value, list | tuple):
        if (other := substitute(value)) is not None:
            return other
        items = [tagged(item, substitute) for item in _items(value)]
        return {type(value).__name__: items} if hasattr(value, "_fields") else items
    return value


def _untagged(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _untagged(item) for key, item in value.items()}
    is_nested = isinstance(value, list | tuple) and not all(type(item) is int for item in value)
    return [_untagged(item) for item in _items(value)] if is_nested else value


def digest_of(data: LevelData) -> str:
    """Return a short hash of compiled data. Players' browsers store it, so the same data must always give the same."""
    played = to_json(_untagged([data.setup, data.solids]))
    return hashlib.sha256(played.encode("utf-8", "surrogatepass")).hexdigest()[:16]


def compiled_parts(data: LevelData) -> tuple[dict[str, Any], dict[str, Any]]:
    """Split compiled data into the level's part and each solid's, by id. The solids are yet to be tagged."""
    setup, solids = tagged(data.setup), {solid.piece or solid.id: solid for solid in data.solids}
    return {"rules": _version_of(data.setup), "fingerprint": digest_of(data), "setup": setup}, solids


def fingerprint(level: Level) -> str | None:
    """Return a hash of all that affects play, or None if the level cannot be played."""
    revision = LevelRevision.of(level)
    return None if any(find_errors(revision)) else digest_of(Compiler().level(revision))


def _game_object(thing: LevelObject, entries: dict[str, Any], compiled: dict[str, Any]) -> dict[str, Any]:
    if isinstance(thing, Solid):
        outline = valid_outline(thing)
        corners = {point: plain(to_pixels(point)) for point in outline}  # the lists share them, which saves memory
        entries["outline"] = [corners[point] for point in outline]
        entries["convex"] = [[corners[point] for point in piece] for piece in convex_pieces(outline)]
        entries[COMPILED] = tagged(compiled.get(thing.id))
    return entries


def encode_game(level: Level, files: ExportFiles) -> bytes:
    """Return a game export. A level with errors is exported too, and the runtime then refuses it with the first."""
    exported = Exported(level, files)
    try:
        require_playable(find_errors(exported.revision))
    except LevelError as error:
        head: dict[str, Any] = {"rules": _BASE_VERSION, "error": str(error)}
        solids: dict[str, Any] = {}
    else:
        head, solids = compiled_parts(Compiler().level(exported.revision))
    # Each object becomes text at once, so that a large level is never held as dicts.
    objects = (_game_object(thing, exported.entries(thing), solids) for thing in reported(exported.level.objects))
    return layout_json(exported.head | {COMPILED: head}, "objects", list(map(to_json, objects)))
