"""A level as a Tiled map.

Each level layer is a group, holding an object layer for each colour. The fields are typed properties. Tiled 1.8 keeps
only six digits of a TMX coordinate, so each object also carries its exact values, in the property EXACT.
"""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import count
from math import ceil
from typing import Any

from ropewright._formats.colours import COLOURS, style_of
from ropewright._formats.level_file import encode_head
from ropewright._formats.records import encode_object, plain
from ropewright._formats.xml_text import xml_safe
from ropewright._geometry.polygons import regular_outline
from ropewright._kinds.glyph import FLOOR
from ropewright._model.fields import Choice, Flag, Number, Record, fields_of
from ropewright._model.level import Level
from ropewright._model.objects import LevelObject, Marker, Pillar, Polygon, Rect
from ropewright._model.progress import reported
from ropewright._model.shapes import centre_of, motion_of, outline_of
from ropewright._sim.geometry.lattice import XY, to_pixels, to_units

EXACT, MAIN_LAYER, CUSTOM, PATH = "ropewright", "Level", "properties.", "path"
TILE = 20  # px
GEOMETRY = ("x", "y", "width", "height", "angle", "points", "radius", "sides")
Json = dict[str, Any]


def field_properties(record: Record, prefix: str = "") -> Json:
    """The fields that Tiled shows as properties and not as geometry. A null one is left out."""
    return {
        prefix + name: getattr(record, name)
        for name, spec, _ in fields_of(type(record))
        if isinstance(spec, Number | Flag | Choice)
        and (prefix or name not in GEOMETRY)
        and getattr(record, name) is not None
    }


def reserved_names(record: Record) -> set[str]:
    fields = {field.name for field in fields_of(type(record))} - {"id", "name", "layer", "properties"}
    return {
        EXACT,
        PATH,
        *fields,
        "motion_speed",
        "motion_mode",
        "motion_phase",
        "player_radius",
        "player_speed",
        "rope_length",
    }


def custom_name(key: str, reserved: set[str]) -> str:
    needs_prefix = key.lower() in reserved or key.startswith(CUSTOM) or not key
    return xml_safe(CUSTOM * needs_prefix + key)


def custom_value(value: Any) -> Any:
    """Tiled has no lists, no null, and integers of 32 bits."""
    if isinstance(value, float | bool) or (isinstance(value, int) and abs(value) < 2**31):
        return value
    return xml_safe(value if isinstance(value, str) else json.dumps(value, ensure_ascii=False))


def tiled_properties(record: Level | LevelObject, fields: Json, exact: Json) -> list[Json]:
    reserved, types = reserved_names(record), {bool: "bool", int: "int", float: "float", str: "string"}
    values = fields | {custom_name(key, reserved): custom_value(value) for key, value in record.properties.items()}
    values[EXACT] = json.dumps(exact)
    return [{"name": name, "type": types[type(value)], "value": plain(value)} for name, value in values.items()]


def _line(origin: XY, points: list[XY]) -> list[Json]:
    return [{"x": plain(round(x - origin[0], 2)), "y": plain(round(y - origin[1], 2))} for x, y in points]


def geometry_of(thing: LevelObject) -> Json:
    """Tiled turns an object about its own x, y, which for a rect is its first corner."""
    shape: Json = {"width": 0, "height": 0, "rotation": plain(getattr(thing, "angle", 0))}
    if isinstance(thing, Rect):
        place, shape["width"], shape["height"] = (
            to_pixels(outline_of(thing)[0]),
            plain(thing.width),
            plain(thing.height),
        )
    elif isinstance(thing, Polygon):
        place = thing.points[0] if thing.points else (0.0, 0.0)
        shape["polygon"] = _line(place, list(thing.points))
    elif isinstance(thing, Pillar):
        place = thing.x, thing.y
        shape["polygon"] = _line((0, 0), [*map(to_pixels, regular_outline(to_units(thing.radius), thing.sides, 0.0))])
    else:
        assert isinstance(thing, Marker)
        radius = getattr(thing, "radius", 0.0)
        place = round(thing.x - radius, 2), round(thing.y - radius, 2)
        shape |= {"width": plain(2 * radius), "height": plain(2 * radius), "ellipse" if radius else "point": True}
    return {"x": plain(place[0]), "y": plain(place[1])} | shape


def _objects_for(thing: LevelObject, order: int, ids: Iterator[int]) -> Iterator[tuple[str, Json]]:
    """With the style of each."""
    motion, common = motion_of(thing), {"name": xml_safe(thing.name), "visible": True}
    fields = field_properties(thing) | (field_properties(motion, "motion_") if motion else {})
    properties = tiled_properties(thing, fields, {"order": order, "object": encode_object(thing)})
    yield (
        style_of(thing),
        {"id": next(ids), "type": thing.type, **common, **geometry_of(thing), "properties": properties},
    )
    if motion:
        x, y = to_pixels(centre_of(thing))
        line = {"x": plain(x), "y": plain(y), "polyline": _line((0, 0), [(0.0, 0.0), *motion.path])}
        properties.append({"name": PATH, "type": "object", "value": next(ids)})
        yield (
            PATH,
            {"id": properties[-1]["value"], "type": PATH, **common, "width": 0, "height": 0, "rotation": 0, **line},
        )


def layer_name(layer: str) -> str:
    return xml_safe(layer) or MAIN_LAYER


def tiles_across(level: Level) -> tuple[int, int]:
    across, down = (max(1, ceil((corner + side) / TILE)) for corner, side in zip(level.origin, level.size, strict=True))
    return across, down


def to_map(level: Level, written: Mapping[int, bytes] | None = None) -> Json:
    """`written` has the text of some objects without a motion, by place. It stands in for their entries."""
    object_ids, layer_ids = count(1), count(1)
    groups: dict[str, dict[str, list[Json | bytes]]] = defaultdict(lambda: defaultdict(list))
    for order, thing in enumerate(reported(level.objects)):
        if written and order in written:
            groups[thing.layer][style_of(thing)].append(written[order])
            next(object_ids)
        else:
            for style, entry in _objects_for(thing, order, object_ids):
                groups[thing.layer][style].append(entry)

    def layer(kind: str, name: str, **content: Any) -> Json:
        return {
            "id": next(layer_ids),
            "type": kind,
            "name": name,
            "x": 0,
            "y": 0,
            "opacity": 1,
            "visible": True,
            **content,
        }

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
    fields = field_properties(level.player, "player_") | field_properties(level.rope, "rope_")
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
        "properties": tiled_properties(level, fields, encode_head(level)),
    }
