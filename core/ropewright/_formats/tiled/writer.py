"""A level as a Tiled map.

Each level layer is a group, holding an object layer for each colour. The fields are typed properties. Tiled 1.8 keeps
only six digits of a TMX coordinate, so each object also carries its exact values, in the property EXACT.
"""

import json
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import count
from math import ceil
from typing import Any

import msgspec

from ropewright._formats.disk.xml_text import xml_safe
from ropewright._formats.exports.export_files import ExportFiles
from ropewright._formats.exports.exported import Exported
from ropewright._formats.stored.level_file import PART_OF, encode_head
from ropewright._formats.stored.records import encode_object, plain
from ropewright._formats.tiled.entities import SHOWN, shown_entity
from ropewright._formats.tiled.properties import (
    EDITOR_LAYER,
    EXACT,
    FLIPPED_ACROSS,
    INK,
    PATH,
    RESOLVED,
    Json,
    custom_name,
    custom_value,
    field_values,
    shown_size,
    typed,
    version_shown,
)
from ropewright._geometry.polygons import regular_outline
from ropewright._kinds import KINDS, glyph
from ropewright._kinds.decorations import Image, Patch, Text
from ropewright._kinds.entity import Entity
from ropewright._model.level import Level
from ropewright._model.objects import (
    Corridor,
    Decoration,
    LevelObject,
    Pillar,
    Placed,
    Polygon,
    Rect,
    Region,
    Solid,
    Wall,
    whole_id,
)
from ropewright._model.progress import reported
from ropewright._model.shapes import area_points, centre_of, motion_of, must_be_touched, outline_of
from ropewright._sim.geometry.lattice import XY, to_pixels, to_point, to_units

MAIN_LAYER = "Level"
TILE = 20  # px
_EDITABLE = "editable"
_FONT = {"fontfamily": "sans-serif", "bold": True, "halign": "center", "valign": "center"}
_GREY = glyph.Colour("#939db2", "#6b7486")
_LAYER_COLOURS = {  # These are a group's object layers, from the bottom up.
    "floor": KINDS["text"].colour,  # This holds the floors, and the art that lies under the walls.
    _EDITABLE: _GREY,
    "wall": glyph.WALL,
    "deadly": glyph.DANGER,
    "cuts_rope": glyph.CUTTER,
    "must_touch": glyph.MUST_TOUCH,
    "must_avoid": glyph.FORBIDDEN,
    "decoration": KINDS["text"].colour,
    **{name: kind.colour for name, kind in KINDS.items() if kind.glyph and name != "floor"},
    PATH: _GREY,
}


def _style_of(thing: LevelObject) -> str:
    """Return the name of the object layer that holds the object."""
    if isinstance(thing, Solid):
        if thing.cuts_rope or must_be_touched(thing):
            return "cuts_rope" if thing.cuts_rope else "must_touch"
        return "deadly" if thing.deadly else "must_avoid" if thing.must_avoid else "wall"
    if isinstance(thing, Decoration):
        return "decoration" if thing.in_front else "floor"
    return thing.type


def _properties(record: Level | LevelObject, own: dict[str, str], version: int) -> list[Json]:
    values = field_values(record, version)
    custom = {custom_name(key, record, version): custom_value(value) for key, value in record.properties.items()}
    values |= {name: typed(value) for name, value in (custom | own).items()}
    return [{"name": name, "type": kind, "value": plain(value)} for name, (kind, value) in values.items()]


def _line(origin: XY, points: list[XY]) -> list[Json]:
    return [{"x": plain(round(x - origin[0], 2)), "y": plain(round(y - origin[1], 2))} for x, y in points]


def geometry_of(thing: LevelObject) -> Json:
    """Return an object's geometry for Tiled, which turns it about its own x, y. That is a rect's first corner."""
    shape: Json = {"width": 0, "height": 0, "rotation": 0}
    if isinstance(thing, Rect):
        place = to_pixels(outline_of(thing)[0]) if thing.angle else (thing.x, thing.y)
        shape = {"width": plain(thing.width), "height": plain(thing.height), "rotation": plain(thing.angle)}
    elif isinstance(thing, Polygon | Region):
        place = thing.points[0] if thing.points else (0.0, 0.0)
        shape["polygon"] = _line(place, list(thing.points))
    elif isinstance(thing, Pillar):
        place, shape["rotation"] = (thing.x, thing.y), plain(thing.angle)
        shape["polygon"] = _line((0, 0), [*map(to_pixels, regular_outline(to_units(thing.radius), thing.sides, 0.0))])
    elif isinstance(thing, Wall | Corridor):
        place = thing.points[0]
        shape["polyline"] = _line(place, list(thing.points))
    elif isinstance(thing, Patch):
        place, shape["rotation"] = (thing.x, thing.y), plain(thing.angle)
        shape["polygon"] = _line((0, 0), thing.corners)
    elif isinstance(thing, Decoration):
        place, (width, height) = to_pixels(outline_of(thing)[0]), to_pixels(to_point(thing.extent))
        shape = {"width": plain(width), "height": plain(height), "rotation": plain(thing.angle)}
    elif area := area_points(thing):
        place, shape["polygon"] = to_pixels(centre_of(thing)), _line((0, 0), list(area))
    else:
        assert isinstance(thing, Placed)
        radius = getattr(thing, "radius", 0.0)
        place = round(thing.x - radius, 2), round(thing.y - radius, 2)
        shape |= {"width": plain(2 * radius), "height": plain(2 * radius), "ellipse" if radius else "point": True}
    return {"x": plain(place[0]), "y": plain(place[1])} | shape


def layer_name(layer: str) -> str:
    return xml_safe(layer) or MAIN_LAYER


def tiles_across(level: Level) -> tuple[int, int]:
    across, down = (max(1, ceil((corner + side) / TILE)) for corner, side in zip(level.origin, level.size, strict=True))
    return across, down


class _Objects:
    """Makes the map's objects, and the tileset that its images need."""

    def __init__(self, exported: Exported) -> None:
        self._exported, self._look, self.ids = exported, exported.look, count(1)
        self._tiles: dict[str, int] = {}

    def _content(self, thing: LevelObject) -> Json:
        if isinstance(thing, Image):
            return {"gid": self._tiles.setdefault(thing.image, len(self._tiles) + 1) | FLIPPED_ACROSS * thing.flip}
        if isinstance(thing, Text):
            held = {"text": xml_safe(thing.text), "pixelsize": shown_size(thing), "color": self._look.colour_of(thing)}
            return {"text": held | _FONT}
        return {}

    def _entries(self, thing: LevelObject, order: int | None) -> list[Json]:
        """Return the object's entry and its path's. Without an order it is a resolved part, which no import reads."""
        exact, class_name = {"order": order, "object": encode_object(thing)} if order is not None else {}, thing.type
        if isinstance(thing, Entity):
            thing, exact[SHOWN] = shown_entity(thing, self._exported.revision.assets.kinds)
            class_name = xml_safe(thing.kind)
        elif isinstance(thing, Text):
            exact[INK] = self._look.colour_of(thing)
        if (version := version_shown(thing, self._exported.version)) > 1:
            exact["version"] = version
        own = {PART_OF: xml_safe(whole_id(thing))} if order is None else {EXACT: json.dumps(exact)}
        properties, common = _properties(thing, own, version), {"name": xml_safe(thing.name), "visible": True}
        entry = {"id": next(self.ids), "type": class_name, **common, **geometry_of(thing), **self._content(thing)}
        entry["properties"] = properties
        if not (motion := motion_of(thing)):
            return [entry]
        (x, y), path_id = to_pixels(centre_of(thing)), next(self.ids)
        properties.append({"name": PATH, "type": "object", "value": path_id})
        path = {"id": path_id, "type": PATH, **common, "width": 0, "height": 0, "rotation": 0}
        return [entry, path | {"x": plain(x), "y": plain(y), "polyline": _line((0, 0), [(0.0, 0.0), *motion.path])}]

    def editable(self, thing: LevelObject, order: int) -> Iterator[tuple[str, Json]]:
        """Yield an object's entries with their styles. What resolved layers replace is set apart for games."""
        is_skipped = self.is_replaced(thing.id) or thing.layer in self._exported.revision.settings.editor_layers
        styles = (_EDITABLE, _EDITABLE) if is_skipped else (_style_of(thing), PATH)
        return zip(styles, self._entries(thing, order), strict=False)

    def resolved(self, part: LevelObject) -> Iterator[tuple[str, Json]]:
        return zip((_style_of(part), PATH), self._entries(part, None), strict=False)

    def is_replaced(self, object_id: str) -> bool:
        exported = self._exported
        return object_id in exported.resolution.outcomes and not isinstance(exported.revision.thing(object_id), Entity)

    def tilesets(self, files: ExportFiles) -> list[Json]:
        tiles: list[Json] = []
        for path, gid in self._tiles.items():
            image = files.images.get(path)
            width, height = (image.width, image.height) if image else (TILE, TILE)
            tiles.append({"id": gid - 1, "image": path, "imagewidth": width, "imageheight": height})
        size = {f"tile{side}": max((tile[f"image{side}"] for tile in tiles), default=0) for side in ("width", "height")}
        head = {"firstgid": 1, "name": "Images", **size, "tilecount": len(tiles), "columns": 0, "margin": 0}
        return [head | {"spacing": 0, "objectalignment": "topleft", "tiles": tiles}] if tiles else []


def to_map(level: Level, files: ExportFiles, convert: Callable[[Json], Any]) -> Json:
    """Return the level as a Tiled map. Each object goes through `convert` at once, so none is held as a dict."""
    exported, layer_ids, head = Exported(level, files, has_editor_layers=True), count(1), encode_head(level)
    look, objects, resolved = exported.look, _Objects(exported), defaultdict[str, list[Any]](list)
    groups: dict[str, dict[str, list[Any]]] = defaultdict(lambda: defaultdict(list))
    for order, thing in enumerate(reported(files.renamed(level).objects)):
        for style, entry in objects.editable(thing, order):
            groups[thing.layer][style].append(convert(entry))
    for part in reported(exported.level.objects if exported.resolution.outcomes else ()):
        if objects.is_replaced(exported.resolution.owner_of(part.id)):
            for style, entry in objects.resolved(part):
                resolved[style].append(convert(entry))

    def layer(kind: str, name: str, **content: Any) -> Json:
        return dict(id=next(layer_ids), type=kind, name=name, x=0, y=0, opacity=1, visible=True, **content)

    def group(name: str, styles: dict[str, list[Any]], **more: Any) -> Json:
        inner = [
            layer("objectgroup", style, color=look.shade(colour), draworder="index", objects=styles[style], **more)
            for style, colour in _LAYER_COLOURS.items()
            if style in styles
        ]
        return layer("group", name, layers=inner, **more)

    def editor_group(name: str) -> Json:
        mark = {"name": EXACT, "type": "string", "value": EDITOR_LAYER}
        return group(layer_name(name), groups.get(name, {_EDITABLE: []})) | {"visible": False, "properties": [mark]}

    layers = [
        editor_group(name) if name in level.editor_layers else group(layer_name(name), groups[name])
        for name in dict.fromkeys([*groups, *level.editor_layers])
    ]
    if resolved:
        mark = {"name": EXACT, "type": "string", "value": RESOLVED}
        layers.append(group(RESOLVED, resolved, locked=True, properties=[mark]))
    across, down = tiles_across(level)
    return {
        "type": "map",
        "version": "1.8",
        "tiledversion": "1.8.2",
        "orientation": "orthogonal",
        "renderorder": "right-down",
        "width": across,
        "height": down,
        "tilewidth": TILE,
        "tileheight": TILE,
        "infinite": False,
        "backgroundcolor": look.colours.floor,
        "nextlayerid": next(layer_ids),
        "nextobjectid": next(objects.ids),
        "tilesets": objects.tilesets(files),
        "layers": layers,
        "properties": _properties(level, {EXACT: json.dumps(head)}, version_shown(level, head["version"])),
    }


def _on_its_own_line(entry: Json) -> msgspec.Raw:
    return msgspec.Raw(b"\n " + msgspec.json.encode(entry))


def encode_tmj(level: Level, files: ExportFiles) -> bytes:
    """Return the map as JSON, one object a line."""
    return msgspec.json.encode(to_map(level, files, _on_its_own_line)) + b"\n"
