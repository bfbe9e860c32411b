"""A Tiled map, with the templates and tilesets that it links to."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from ropewright._formats.builder import LevelBuilder
from ropewright._formats.files import decode_text, read_bytes
from ropewright._formats.json_text import Limits, parse_json
from ropewright._formats.records import expect_object
from ropewright._formats.tiled.properties import Json
from ropewright._formats.tiled.tmx import from_xml
from ropewright._formats.xml_text import attribute_values, parse_xml
from ropewright._model.fields import MAX_OBJECTS, LevelError, read_number
from ropewright._model.level import require_object_count
from ropewright._sim.geometry.lattice import XY

GID_MASK = 0x0FFFFFFF  # the bits above are flips
SHAPES = ("polygon", "polyline", "ellipse", "capsule", "point", "text")
_MOST_ELEMENTS, _MOST_POINTS = 1_500_000, 4_000_000  # more than any export of 64 MB has
_LIMITS = Limits(MAX_OBJECTS, MAX_OBJECTS, MAX_OBJECTS)
_TILE_LIST = re.compile(r'("data"\s*:\s*)\[([0-9, \t\r\n]{500,}+)\]')


def number(entries: Json, key: str) -> float:
    try:
        return read_number(entries.get(key, 0))
    except LevelError as error:
        raise LevelError(f"{key}: {error}") from None


def properties_of(entries: Json) -> Json:
    """Before Tiled 1.2, JSON held them as one object."""
    listed = entries.get("properties") or {}
    return dict(listed) if isinstance(listed, dict) else {entry["name"]: entry.get("value") for entry in listed}


def class_of(entries: Json) -> str:
    return str(entries.get("class") or entries.get("type") or "")


def _as_csv(tiles: re.Match[str]) -> str:
    """Millions of tiles cost far less as one string than as a list. Later lines keep their numbers."""
    numbers = tiles[2].translate(str.maketrans(",\t\r\n", "    "))
    return f'{tiles[1]}"{numbers}"' + "\n" * tiles[2].count("\n")


def read_tiled(path: Path) -> Json:
    data = read_bytes(path)
    if not decode_text(data[:800], "replace").lstrip().startswith("<"):
        return expect_object(parse_json(_TILE_LIST.sub(_as_csv, decode_text(data)), _LIMITS))
    text = decode_text(data, "replace")
    if text.count("<object") > MAX_OBJECTS:
        require_object_count(text.count("<object") - text.count("<objectgroup"))
    points = [outline.count(",") for outline in attribute_values(text, "points")]
    if sum(points) > _MOST_POINTS or max(points, default=0) > MAX_OBJECTS:
        raise LevelError(f"it has too many points; the limit is {MAX_OBJECTS:,} in a shape and {_MOST_POINTS:,} in all")
    return from_xml(parse_xml(data, _MOST_ELEMENTS))


class Layer(NamedTuple):
    entries: Json
    names: tuple[str, ...]  # of its groups, then its own
    offset: XY  # with those of its groups


def layers_of(parent: Json, names: tuple[str, ...] = (), offset: XY = (0, 0)) -> Iterator[Layer]:
    for entries in parent.get("layers", ()):
        moved = offset[0] + number(entries, "offsetx"), offset[1] + number(entries, "offsety")
        layer = Layer(entries, (*names, str(entries.get("name", ""))), moved)
        yield from layers_of(entries, layer.names, moved) if entries.get("type") == "group" else [layer]


class MapSource:
    def __init__(self, path: Path, builder: LevelBuilder) -> None:
        self.map, self._folder, self._builder = read_tiled(path), path.parent, builder
        if "orientation" not in self.map and self.map.get("type") != "map":
            raise LevelError(
                "not a Tiled map"
                + ("; it is a tileset or a template" if self.map.keys() & {"tilewidth", "object"} else "")
            )
        self._files: dict[Path, Json | None] = {}

    def _linked_file(self, folder: Path, name: Any, what: str) -> Json | None:
        """Only ordinary local files are read: never an address, a network share or a device."""
        path = folder / str(name).replace("\\", "/")
        if path not in self._files:
            try:
                is_local = "://" not in str(name) and not path.as_posix().startswith("//") and path.is_file()
                self._files[path] = read_tiled(path) if is_local else None
            except (OSError, ValueError):
                self._files[path] = None
            if self._files[path] is None:
                self._builder.note(f"could not be read: the {what} {name}")
        return self._files[path]

    def _tile(self, gid: int, tilesets: list[Json], folder: Path) -> tuple[Json, Json]:
        """A tile and its tileset, each empty if it cannot be found."""
        earlier = (tileset for tileset in tilesets if number(tileset, "firstgid") <= gid)
        reference = max(earlier, key=lambda tileset: number(tileset, "firstgid"), default={})
        tileset = (
            (self._linked_file(folder, reference["source"], "tileset") or {}) if "source" in reference else reference
        )
        tiles, local = tileset.get("tiles") or [], gid - int(number(reference, "firstgid"))
        found = (
            tiles.get(str(local))
            if isinstance(tiles, dict)
            else next((t for t in tiles if number(t, "id") == local), None)
        )
        if found and found.get("image"):  # its path starts at the tileset's own file
            home = (folder / reference["source"]).parent if "source" in reference else folder
            found = found | {"image": home / str(found["image"])}
        return found or {}, tileset

    def _from_map(self, file: Path | None) -> str | None:
        return file.relative_to(self._folder).as_posix() if file and file.is_relative_to(self._folder) else None

    def resolved(self, instance: Json) -> Json | None:
        """An object with what it takes from its template and its tile. None if that leaves it no shape."""
        thing, tilesets, folder = dict(instance), self.map.get("tilesets", []), self._folder
        thing["properties"], thing["class"] = properties_of(instance), class_of(instance)
        if "template" in instance:
            template = self._linked_file(folder, instance["template"], "template")
            has_size = number(instance, "width") > 0 and number(instance, "height") > 0
            has_shape = any(instance.get(shape) for shape in SHAPES)
            if template is None:
                return thing if has_shape or (has_size and "gid" in instance) else None
            base = {key: value for key, value in template.get("object", {}).items() if key not in ("x", "y", "id")}
            overriding = {
                key: value
                for key, value in thing.items()
                if value != "" and (has_size or key not in ("width", "height"))
            }
            thing = {key: value for key, value in base.items() if not (has_shape and key in SHAPES)} | overriding
            thing["properties"], thing["class"] = (
                properties_of(base) | properties_of(instance),
                class_of(instance) or class_of(base),
            )
            if "gid" not in instance:
                tilesets, folder = [template.get("tileset", {})], (folder / str(instance["template"])).parent
        if "gid" in thing:
            tile, thing["tileset"] = self._tile(int(number(thing, "gid")) & GID_MASK, tilesets, folder)
            thing["image"] = self._from_map(tile.get("image"))
            thing["tile_size"] = [
                number(tile, f"image{side}") or number(thing["tileset"], f"tile{side}") for side in ("width", "height")
            ]
            thing["properties"], thing["class"] = (
                properties_of(tile) | thing["properties"],
                thing["class"] or class_of(tile),
            )
        return thing
