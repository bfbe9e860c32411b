"""A Tiled map as a level."""

import json
import zlib
from collections.abc import Sequence
from math import dist, inf, isclose
from pathlib import Path
from typing import Any

import msgspec
from msgspec import NODEFAULT

from ropewright._formats.builder import LevelBuilder
from ropewright._formats.json_text import is_same_value
from ropewright._formats.level_file import decode_head, decode_object
from ropewright._formats.tiled.figures import Figure
from ropewright._formats.tiled.source import Layer, Source, layers_of, number, properties_of
from ropewright._formats.tiled.walls import require_few_tiles, wall_boxes
from ropewright._formats.tiled.writer import (
    CUSTOM,
    EXACT,
    MAIN_LAYER,
    PATH,
    Json,
    custom_name,
    custom_value,
    geometry_of,
    layer_name,
    property_fields,
    tiles_across,
)
from ropewright._formats.versions import require_no_reserved_keys
from ropewright._formats.xml_text import xml_safe
from ropewright._geometry.polygons import clockwise_ring, outline_fault
from ropewright._geometry.regions import thick_line, untangled
from ropewright._kinds import KINDS
from ropewright._model.fields import MAX_OBJECTS, LevelError, Number, Record, fields_of, show
from ropewright._model.level import Level, PlayerSettings, RopeSettings, require_object_count
from ropewright._model.objects import LevelObject, Marker, Motion, Pillar, Polygon, Rect
from ropewright._model.progress import report, reported
from ropewright._model.shapes import body_box, centre_of, motion_of
from ropewright._sim.geometry.lattice import XY, box_around, to_pixels, to_point

_THIN_WALL = 200  # units
_replace = msgspec.structs.replace


def tile_layers(path: Path) -> list[str]:
    layers = layers_of(Source(path, LevelBuilder()).map)
    return list(dict.fromkeys(layer.names[-1] for layer in layers if layer.entries.get("type") == "tilelayer"))


def _is_same(ours: Any, theirs: Any) -> bool:
    """Whether Tiled's value is ours, to the six digits that it may have kept."""
    if isinstance(ours, list):
        return len(ours) == len(theirs) and all(map(_is_same, ours, theirs))
    if isinstance(ours, bool) or isinstance(theirs, bool):
        return ours is theirs
    if isinstance(ours, int | float) and isinstance(theirs, int | float):
        return isclose(ours, theirs, rel_tol=6e-6, abs_tol=1e-4)
    return bool(ours == theirs)


def _is_same_property(ours: Any, theirs: Any) -> bool:
    """Tiled rounds only floats, so a whole number that differs at all has been changed."""
    written = custom_value(ours)
    return _is_same(written, theirs) if isinstance(written, float) else is_same_value(written, theirs)


def _geometry_numbers(thing: Json, offset: XY = (0, 0)) -> list[Any]:
    points = [[number(point, axis) for axis in "xy"] for point in thing.get("polygon", ())]
    place = [number(thing, axis) + shift for axis, shift in zip("xy", offset, strict=True)]
    return [*place, *(number(thing, key) for key in ("width", "height", "rotation")), points]


def _exact(properties: Json) -> Json | None:
    try:
        exact = json.loads(properties[EXACT])
    except (KeyError, TypeError, ValueError):
        return None
    return exact if isinstance(exact, dict) else None


def _stacking(thing: Json) -> tuple[float, float]:
    """Our own objects in their old order, an original before its copies; then the others as they stand."""
    report()
    exact = _exact(thing["properties"])
    return (number(exact, "order"), number(thing, "id")) if exact else (inf, 0)


def _required_values(record: type[LevelObject]) -> Json:
    """The tool's values for the fields that have no default."""
    values = KINDS[record.type].tool.values
    return {name: values[name] for name, _, default in fields_of(record) if default is NODEFAULT and name in values}


class _Reader:
    def __init__(self, path: Path, builder: LevelBuilder) -> None:
        self._builder, self._source, self._title = builder, Source(path, builder), path.stem
        self._map = self._source.map
        self._layers = list(layers_of(self._map))
        self._head = _exact(properties_of(self._map))  # None in a map that Ropewright did not export
        self._earlier: Level | None = None
        self._version = 1
        if self._head:
            self._earlier, self._version = decode_head(self._head)
        self._placed: list[tuple[Json, Layer]] = []
        self._by_id: dict[float, Json] = {}
        self._offsets: dict[int, XY] = {}  # of each object's layer, by the object's identity

    def read(self, walls: Sequence[str]) -> Level:
        if (orientation := self._map.get("orientation", "orthogonal")) not in ("orthogonal", "hexagonal", "staggered"):
            raise LevelError(
                f"the map is {orientation}, and only orthogonal, hexagonal and staggered maps are imported"
            )
        require_object_count(sum(len(layer.entries.get("objects", ())) for layer in self._layers))
        self._read_walls(walls)
        for layer in self._layers:
            for instance in reported(layer.entries.get("objects", ())):
                if thing := self._source.resolved(instance):
                    self._placed.append((thing, layer))
                else:
                    self._builder.note("left out: an object whose template is missing")
        self._by_id = {number(thing, "id"): thing for thing, _ in self._placed}
        paths = [self._path_of(thing) for thing, _ in reported(self._placed)]
        used = {id(path) for path in paths if path}
        self._offsets = {id(thing): layer.offset for thing, layer in self._placed}
        self._placed.sort(key=lambda pair: _stacking(pair[0]))
        for thing, layer in reported(self._placed):
            try:
                if id(thing) not in used:
                    self._read_object(thing, layer)
            except LevelError as error:
                self._builder.note(f"left out: object {thing.get('id', '')}, since {error}")
        level = self._settings()
        require_no_reserved_keys(level, self._version)
        return level

    def _read_walls(self, walls: Sequence[str]) -> None:
        names = [layer.names[-1] for layer in self._layers if layer.entries.get("type") == "tilelayer"]
        if missing := [name for name in walls if name not in names]:
            raise LevelError(
                f"there is no tile layer {show(missing[0])}; the tile layers are: {', '.join(names) or 'none'}"
            )
        if walls and self._map.get("orientation") != "orthogonal":
            raise LevelError(f"the tiles of a {self._map.get('orientation')} map cannot become walls")
        width, height = number(self._map, "tilewidth"), number(self._map, "tileheight")
        chosen = [layer for layer in self._layers if layer.entries.get("type") == "tilelayer"]
        chosen = [layer for layer in chosen if layer.names[-1] in walls]
        require_few_tiles([layer.entries for layer in chosen])
        boxes: list[tuple[list[int], str, XY]] = []
        for entries, (*_, name), offset in self._layers:
            if entries.get("type") == "imagelayer":
                self._builder.note("left out: an image layer")
            elif entries.get("type") == "tilelayer" and name not in walls:
                self._builder.note(f"left out: the tile layer {show(name)}, which was not chosen as walls")
            elif entries.get("type") == "tilelayer":
                try:
                    boxes += [(box, name, offset) for box in wall_boxes(entries, MAX_OBJECTS - len(boxes))]
                except (ValueError, zlib.error) as error:
                    raise LevelError(f"tile layer {show(name)}: {error}") from None
        for (left, top, right, bottom), name, (x, y) in reported(boxes):
            place = {"x": x + left * width, "y": y + top * height}
            size = {"width": (right - left) * width, "height": (bottom - top) * height}
            self._builder.add(decode_object({"id": "rect1", "type": "rect", "layer": name} | place | size))

    def _record_of(self, thing: Json) -> type[LevelObject] | None:
        """In other people's maps, the name of a kind that came after version 1 may well mean something else."""
        kind = KINDS.get(thing["class"].strip().lower())
        return kind.record if kind and (kind.version == 1 or self._head or EXACT in thing["properties"]) else None

    def _path_of(self, thing: Json) -> Json | None:
        reference = next((value for name, value in thing["properties"].items() if name.lower() == PATH), None)
        path = self._by_id.get(reference) if isinstance(reference, int | float) and reference else None
        kind = self._record_of(thing) or Rect
        return path if hasattr(kind, "motion") and path and path is not thing and Figure(path, (0, 0)).is_line else None

    def _fields(self, record: type[Record], properties: Json, earlier: Record | None) -> Json:
        """The values that properties give to a record's fields. Those properties are taken out."""
        given, values, fields = {name.lower(): value for name, value in properties.items()}, {}, property_fields(record)
        if not earlier and issubclass(record, LevelObject):
            fields = {field.name: field for field in fields_of(record) if field.name in ("radius", "sides")} | fields
        for key, (name, spec, default) in fields.items():
            if key in given:
                try:
                    value = spec.clean(given[key])
                except LevelError as error:
                    self._builder.note(f"ignored: the property {key}, which {error}")
                else:
                    is_unchanged = earlier and _is_same(custom_value(getattr(earlier, name)), value)
                    values[name] = getattr(earlier, name) if is_unchanged else value
                    del properties[next(written for written in properties if written.lower() == key)]
            elif earlier and default is not NODEFAULT:
                values[name] = None if isinstance(spec, Number) and spec.none_means else default
        return values

    def _custom(self, properties: Json, made: Level | LevelObject, earlier: Level | LevelObject | None) -> Json:
        custom = {name: value for name, value in properties.items() if name != EXACT}
        known = {custom_name(key, made): (key, value) for key, value in (earlier.properties if earlier else {}).items()}
        kept = dict(pair for name, pair in known.items() if name in custom and _is_same_property(pair[1], custom[name]))
        changed = {name: value for name, value in custom.items() if name not in known or known[name][0] not in kept}
        return kept | {name.removeprefix(CUSTOM): value for name, value in changed.items()}

    def _motion(self, thing: Json, properties: Json, centres: list[XY], earlier: Motion | None) -> Motion | None:
        """`centres` are where the object's middle is, and was. A path that begins elsewhere is reported."""
        if (line := self._path_of(thing)) is None:
            return None
        del properties[next(key for key in properties if key.lower() == PATH)]
        points = Figure(line, self._offsets[id(line)]).points
        if all(dist(points[0], centre) > 1 for centre in centres):
            self._builder.note("changed: a path was shifted to begin at its object")
        path = [[x - points[0][0], y - points[0][1]] for x, y in points[1:]]
        is_unchanged = earlier and _is_same([list(offset) for offset in earlier.path], path)
        fields = {"mode": "loop"} if "polygon" in line else {}
        fields |= self._fields(Motion, properties, earlier)
        return _replace(earlier or Motion(path=()), path=earlier.path if earlier and is_unchanged else path, **fields)

    def _read_object(self, thing: Json, layer: Layer) -> None:
        properties, figure, word = thing["properties"], Figure(thing, layer.offset), thing["class"].strip().lower()
        exact, kind = _exact(properties), self._record_of(thing)
        earlier = decode_object(exact["object"]) if exact and "object" in exact else None
        earlier = earlier if type(earlier) is kind else None
        if earlier and _is_same(_geometry_numbers(geometry_of(earlier)), _geometry_numbers(thing, layer.offset)):
            shapes: list[LevelObject] = [earlier]
        elif kind and issubclass(kind, Marker):
            shapes = [self._marker(figure, kind, earlier, f"{word}{thing.get('id', 1)}")]
        else:
            key = earlier.id if earlier else f"{word if kind else 'wall'}{thing.get('id', 1)}"
            shapes = self._solids(figure, kind, word, key)
        name, group = str(thing.get("name") or ""), layer.names[0 if self._head else -1]
        for shape in shapes:
            properties = dict(thing["properties"])
            fields = self._fields(type(shape), properties, earlier)
            if hasattr(shape, "motion"):
                centres = [to_pixels(centre_of(version)) for version in (shape, earlier or shape)]
                fields["motion"] = self._motion(thing, properties, centres, motion_of(earlier) if earlier else None)
            custom = self._custom(properties, shape, earlier) | ({"class": thing["class"]} if word and not kind else {})
            fields["name"] = earlier.name if earlier and xml_safe(earlier.name) == name else name
            is_same_layer = earlier and layer_name(earlier.layer) == group
            fields["layer"] = (
                earlier.layer if earlier and is_same_layer else "" if self._head and group == MAIN_LAYER else group
            )
            self._builder.add(_replace(shape, properties=custom, unknown=earlier and earlier.unknown, **fields))

    def _marker(self, figure: Figure, kind: type[Marker], earlier: LevelObject | None, key: str) -> LevelObject:
        fields: Json = dict(zip("xy", figure.centre, strict=True))
        if figure.radius and hasattr(kind, "radius"):
            fields["radius"] = figure.radius
            if figure.shape not in ("ellipse", "gid") or not isclose(*figure.size):
                self._builder.note(f"changed: a {kind.type} that was not round became a circle")
        return _replace(earlier, **fields) if earlier else kind(id=key, **_required_values(kind) | fields)

    def _solids(self, figure: Figure, kind: type[LevelObject] | None, word: str, key: str) -> list[LevelObject]:
        note = self._builder.note
        if (kind is Pillar or (kind is None and figure.shape == "ellipse" and figure.radius)) and (
            pillar := figure.as_pillar()
        ):
            note("changed: a circle became a pillar of many sides") if figure.shape == "ellipse" else None
            return [Pillar(id=key, **pillar)]
        unusable = {"gid": "a tile object", "text": "a text", "point": "a point"}.get(figure.shape)
        if (unusable and not (kind and figure.shape == "gid")) or word == PATH:
            note(
                f"left out: {unusable or 'a path that nothing follows'}"
                + " whose type is none of ours" * bool(unusable and not kind)
            )
            return []
        if figure.shape in ("rect", "gid") and all(figure.size):
            if kind in (Pillar, Polygon):
                note(f"changed: a {word} that was drawn as a rectangle became a rect")
            return [Rect(id=key, **figure.as_rect())]
        ring = [to_point(point) for point in figure.points]
        if figure.shape == "polyline":
            rings = thick_line(ring, _THIN_WALL) if len(set(ring)) > 1 else []
        else:
            rings = untangled(ring) if outline_fault(clockwise_ring(ring)) else [tuple(ring)]
        change = {
            "polyline": "a polyline became a wall 2 px thick",
            "ellipse": "an ellipse became a polygon",
            "capsule": "a capsule became a polygon",
        }
        if not rings:
            note("left out: a shape without area")
        elif figure.shape in change or rings != [tuple(ring)] or kind is Pillar:
            repair = (
                "a pillar that is not regular became a polygon"
                if rings == [tuple(ring)]
                else "a self-crossing polygon was repaired"
            )
            note(f"changed: {change.get(figure.shape, repair)}")
        return [Polygon(id=key, points=tuple(map(to_pixels, part))) for part in rings]

    def _settings(self) -> Level:
        properties, objects = properties_of(self._map), tuple(self._builder.objects.values())
        earlier = self._earlier
        tiles = int(number(self._map, "width")), int(number(self._map, "height"))
        far = to_point((tiles[0] * number(self._map, "tilewidth"), tiles[1] * number(self._map, "tileheight")))
        if earlier and tiles_across(earlier) == tiles:
            level = earlier
        else:
            is_unbounded = str(self._map.get("infinite")).lower() in ("1", "true") or not all(far)
            boxes = [body_box(thing) for thing in objects if is_unbounded] or [
                (*to_point(earlier.origin if earlier else (0, 0)), *far)
            ]
            left, top, right, bottom = box_around(corner for box in boxes for corner in (box[:2], box[2:]))
            size = to_pixels((max(100, right - left), max(100, bottom - top)))
            level = _replace(earlier or Level(name=self._title, size=size), size=size, origin=to_pixels((left, top)))
        player = _replace(level.player, **self._fields(PlayerSettings, properties, earlier and earlier.player))
        rope = _replace(level.rope, **self._fields(RopeSettings, properties, earlier and earlier.rope))
        return _replace(
            level, player=player, rope=rope, properties=self._custom(properties, level, earlier), objects=objects
        )


def read_map(path: Path, walls: Sequence[str], builder: LevelBuilder) -> Level:
    return _Reader(path, builder).read(walls)
