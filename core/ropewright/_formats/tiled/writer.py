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

from ropewright._formats.colours import COLOURS, style_of
from ropewright._formats.level_file import encode_head
from ropewright._formats.records import encode_object, plain
from ropewright._formats.tiled.properties import (
    EXACT,
    PATH,
    Json,
    custom_name,
    custom_value,
    field_values,
    version_shown,
)
from ropewright._formats.xml_text import xml_safe
from ropewright._geometry.polygons import regular_outline
from ropewright._kinds.glyph import FLOOR
from ropewright._model.level import Level
from ropewright._model.objects import LevelObject, Marker, Pillar, Polygon, Rect
from ropewright._model.progress import reported
from ropewright._model.shapes import centre_of, motion_of, outline_of
from ropewright._sim.geometry.lattice import XY, to_pixels, to_units

MAIN_LAYER = "Level"
TILE = 20  # px
_TYPES = {bool: "bool", int: "int", float: "float", str: "string"}


def _properties(record: Level | LevelObject, exact: Json, version: int) -> list[Json]:
    values = field_values(record, version)
    values |= {custom_name(key, record, version): custom_value(value) for key, value in record.properties.items()}
    values[EXACT] = json.dumps(exact)
    return [{"name": name, "type": _TYPES[type(value)], "value": plain(value)} for name, value in values.items()]


def _line(origin: XY, points: list[XY]) -> list[Json]:
    return [{"x": plain(round(x - origin[0], 2)), "y": plain(round(y - origin[1], 2))} for x, y in points]


def geometry_of(thing: LevelObject) -> Json:
    """Tiled turns an object about its own x, y, which for a rect is its first corner."""
    shape: Json = {"width": 0, "height": 0, "rotation": 0}
    if isinstance(thing, Rect):
        place = to_pixels(outline_of(thing)[0]) if thing.angle else (thing.x, thing.y)
        shape = {"width": plain(thing.width), "height": plain(thing.height), "rotation": plain(thing.angle)}
    elif isinstance(thing, Polygon):
        place = thing.points[0] if thing.points else (0.0, 0.0)
        shape["polygon"] = _line(place, list(thing.points))
    elif isinstance(thing, Pillar):
        place, shape["rotation"] = (thing.x, thing.y), plain(thing.angle)
        shape["polygon"] = _line((0, 0), [*map(to_pixels, regular_outline(to_units(thing.radius), thing.sides, 0.0))])
    else:
        assert isinstance(thing, Marker)
        radius = getattr(thing, "radius", 0.0)
        place = round(thing.x - radius, 2), round(thing.y - radius, 2)
        shape |= {"width": plain(2 * radius), "height": plain(2 * radius), "ellipse" if radius else "point": True}
    return {"x": plain(place[0]), "y": plain(place[1])} | shape


def _objects_for(thing: LevelObject, order: int, ids: Iterator[int], map_version: int) -> list[tuple[str, Json]]:
    """The object and its path, each with its style."""
    motion, common = motion_of(thing), {"name": xml_safe(thing.name), "visible": True}
    exact, version = {"order": order, "object": encode_object(thing)}, version_shown(thing, map_version)
    properties = _properties(thing, exact | {"version": version} if version > 1 else exact, version)
    entry = {"id": next(ids), "type": thing.type, **common, **geometry_of(thing), "properties": properties}
    if not motion:
        return [(style_of(thing), entry)]
    (x, y), path_id = to_pixels(centre_of(thing)), next(ids)
    properties.append({"name": PATH, "type": "object", "value": path_id})
    path = {"id": path_id, "type": PATH, **common, "width": 0, "height": 0, "rotation": 0, "x": plain(x), "y": plain(y)}
    return [(style_of(thing), entry), (PATH, path | {"polyline": _line((0, 0), [(0.0, 0.0), *motion.path])})]


def layer_name(layer: str) -> str:
    return xml_safe(layer) or MAIN_LAYER


def tiles_across(level: Level) -> tuple[int, int]:
    across, down = (max(1, ceil((corner + side) / TILE)) for corner, side in zip(level.origin, level.size, strict=True))
    return across, down


def to_map(level: Level, convert: Callable[[Json], Any]) -> Json:
    """Each object goes through `convert` as it is made, so that a large map is never held as dicts."""
    object_ids, layer_ids, head = count(1), count(1), encode_head(level)
    groups: dict[str, dict[str, list[Any]]] = defaultdict(lambda: defaultdict(list))
    for order, thing in enumerate(reported(level.objects)):
        for style, entry in _objects_for(thing, order, object_ids, head["version"]):
            groups[thing.layer][style].append(convert(entry))

    def layer(kind: str, name: str, **content: Any) -> Json:
        return dict(id=next(layer_ids), type=kind, name=name, x=0, y=0, opacity=1, visible=True, **content)

    layers = [
        layer(
            "group",
            layer_name(name),
            layers=[
                layer("objectgroup", style, color=colour, draworder="index", objects=styles[style])
                for style, colour in COLOURS.items()
                if style in styles
            ],
        )
        for name, styles in groups.items()
    ]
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
        "backgroundcolor": FLOOR.dark,
        "nextlayerid": next(layer_ids),
        "nextobjectid": next(object_ids),
        "tilesets": [],
        "layers": layers,
        "properties": _properties(level, head, version_shown(level, head["version"])),
    }
