"""A Tiled map as a level.

In a map that Ropewright exported, `original` is the object or the level as it was then, read from the property EXACT.
"""

import json
import zlib
from collections.abc import Sequence
from math import dist, inf, isclose
from pathlib import Path
from typing import Any

import msgspec
from msgspec import NODEFAULT

from ropewright._formats.asset_files import project_beside
from ropewright._formats.builder import LevelBuilder
from ropewright._formats.level_file import PART_OF, decode_head, decode_object
from ropewright._formats.project_file import Project
from ropewright._formats.tiled.drawn import can_be, drawn_fields, needed_fields, with_content
from ropewright._formats.tiled.entities import SHOWN, as_shown, stored_entity
from ropewright._formats.tiled.properties import EXACT, PATH, RESOLVED, Json, is_close
from ropewright._formats.tiled.property_reader import PropertyReader
from ropewright._formats.tiled.shapes import TiledShape
from ropewright._formats.tiled.source import Layer, MapSource, class_of, layers_of, number, properties_of
from ropewright._formats.tiled.walls import require_few_tiles, wall_boxes
from ropewright._formats.tiled.writer import MAIN_LAYER, geometry_of, layer_name, tiles_across
from ropewright._formats.versions import require_no_reserved_keys, version_for, version_of
from ropewright._formats.xml_text import xml_safe
from ropewright._geometry.polygons import clockwise_ring, outline_fault
from ropewright._geometry.regions import thick_line, untangled
from ropewright._kinds import KINDS
from ropewright._kinds.entity import Entity
from ropewright._model.fields import MAX_OBJECTS, LevelError, fields_of, show
from ropewright._model.level import Level, PlayerSettings, RopeSettings, require_object_count
from ropewright._model.objects import Corridor, Decoration, LevelObject, Motion, Pillar, Placed, Polygon, Rect, Wall
from ropewright._model.progress import report, reported
from ropewright._model.shapes import body_box, centre_of, motion_of, spin_of
from ropewright._sim.geometry.lattice import XY, box_around, to_pixels, to_point

_THIN_WALL = 200  # units
_replace = msgspec.structs.replace


def tile_layers(path: Path) -> list[str]:
    layers = layers_of(MapSource(path, LevelBuilder()).map)
    return list(dict.fromkeys(layer.names[-1] for layer in layers if layer.entries.get("type") == "tilelayer"))


def _geometry_numbers(thing: Json, offset: XY = (0, 0)) -> list[Any]:
    points = [[number(point, axis) for axis in "xy"] for point in thing.get("polygon") or thing.get("polyline", ())]
    place = [number(thing, axis) + shift for axis, shift in zip("xy", offset, strict=True)]
    return [*place, *(number(thing, key) for key in ("width", "height", "rotation")), points]


def _exact_values(properties: Json) -> Json | None:
    try:
        exact = json.loads(properties[EXACT])
    except (KeyError, TypeError, ValueError):
        return None
    return exact if isinstance(exact, dict) else None


def _draw_order(thing: Json) -> tuple[float, float]:
    """Our own objects in their old order, an original before its copies; then the others as they stand."""
    report()
    exact = _exact_values(thing["properties"])
    return (number(exact, "order"), number(thing, "id")) if exact else (inf, 0)


def _version_shown(thing: Json) -> int:
    """An object keeps it when it is copied into another map."""
    return int(number(_exact_values(thing["properties"]) or {}, "version")) or 1


def _original_object(thing: Json) -> LevelObject | None:
    exact = _exact_values(thing["properties"])
    return decode_object(exact["object"], _version_shown(thing)) if exact and "object" in exact else None


def _own_objects(layer: Layer) -> list[Json]:
    """Without the resolved parts and their paths, which the other objects give again."""
    objects: list[Json] = layer.entries.get("objects", [])
    if not objects or properties_of(layer.entries).get(EXACT) != RESOLVED:
        return objects
    return [thing for thing in objects if PART_OF not in properties_of(thing) and class_of(thing) != PATH]


def _shown_of(thing: Json) -> Json | None:
    """How it was shown, if it was exported as an entity."""
    text = thing["properties"].get(EXACT)
    return (_exact_values(thing["properties"]) or {}).get(SHOWN) if isinstance(text, str) and SHOWN in text else None


def _required_values(record: type[LevelObject]) -> Json:
    """The tool's values for the fields that have no default."""
    values = KINDS[record.type].tool.values
    return {name: values[name] for name, _, default in fields_of(record) if default is NODEFAULT and name in values}


class _Reader:
    def __init__(self, path: Path, builder: LevelBuilder) -> None:
        self._builder, self._source, self._title = builder, MapSource(path, builder), path.stem
        self._map = self._source.map
        self._layers = list(layers_of(self._map))
        self._head = _exact_values(properties_of(self._map))  # None in a map that Ropewright did not export
        self._original: Level | None = None
        self._version = 1
        if self._head:
            self._original, self._version = decode_head(self._head)
        project = project_beside(path) if self._head else None
        declared = project[1].kinds if project and isinstance(project[1], Project) else ()
        self._declared = {kind.name for kind in declared}  # the classes that stand for entities
        self._placed: list[tuple[Json, Layer]] = []
        self._inert: list[str] = []  # the names of new properties that would be rules in a later version
        self._by_id: dict[float, Json] = {}
        self._offsets: dict[int, XY] = {}  # of each object's layer, by the object's identity

    def read(self, walls: Sequence[str]) -> Level:
        if (orientation := self._map.get("orientation", "orthogonal")) not in ("orthogonal", "hexagonal", "staggered"):
            raise LevelError(
                f"the map is {orientation}, and only orthogonal, hexagonal and staggered maps are imported"
            )
        require_object_count(sum(len(_own_objects(layer)) for layer in self._layers))
        self._read_walls(walls)
        for layer in self._layers:
            for instance in reported(_own_objects(layer)):
                if thing := self._source.resolved(instance):
                    self._placed.append((thing, layer))
                else:
                    self._builder.note("left out: an object whose template is missing")
        if self._head:
            self._declared |= {shown["kind"] for thing, _ in reported(self._placed) if (shown := _shown_of(thing))}
        self._by_id = {number(thing, "id"): thing for thing, _ in self._placed}
        paths = [self._path_of(thing) for thing, _ in reported(self._placed)]
        used = {id(path) for path in paths if path}
        self._offsets = {id(thing): layer.offset for thing, layer in self._placed}
        self._placed.sort(key=lambda pair: _draw_order(pair[0]))
        for thing, layer in reported(self._placed):
            try:
                if id(thing) not in used:
                    self._read_object(thing, layer)
            except LevelError as error:
                if self._version > 1:
                    _original_object(thing)  # raises for a later release's object, which must not just be left out
                self._builder.note(f"left out: object {thing.get('id', '')}, since {error}")
        level = self._level()
        require_no_reserved_keys(level, self._version)
        for name in self._inert if self._inert and self._head and version_of(level) > self._version else ():
            self._builder.note(f"kept as a property of your own: {name}, since the map was exported as version 1")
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
        kind, shown = KINDS.get(thing["class"].strip().lower()), _shown_of(thing)
        if shown and xml_safe(shown["kind"]) == thing["class"]:
            return Entity
        is_ours = self._head or EXACT in thing["properties"]
        if kind and (kind.version == 1 or (is_ours and can_be(thing, kind.record))):
            return kind.record
        return Entity if thing["class"] in self._declared or (shown and thing["class"].strip()) else None

    def _path_of(self, thing: Json) -> Json | None:
        reference = next((value for name, value in thing["properties"].items() if name.lower() == PATH), None)
        path = self._by_id.get(reference) if isinstance(reference, int | float) and reference else None
        can_move = hasattr(self._record_of(thing) or Rect, "motion")
        return path if can_move and path and path is not thing and TiledShape(path, (0, 0)).is_line else None

    def _motion(
        self, thing: Json, properties: PropertyReader, centres: list[XY], original: Motion | None
    ) -> Motion | None:
        """`centres` are the object's centre now and when exported. A path that begins at neither is reported."""
        if (line := self._path_of(thing)) is None:
            return None
        properties.take(PATH)
        points = TiledShape(line, self._offsets[id(line)]).points
        if all(dist(points[0], centre) > 1 for centre in centres):
            self._builder.note("changed: a path was shifted to begin at its object")
        path = [[x - points[0][0], y - points[0][1]] for x, y in points[1:]]
        is_unchanged = original and is_close([list(offset) for offset in original.path], path)
        fields: Json = {"mode": "loop"} if "polygon" in line else {}
        fields |= properties.fields(Motion, original)
        fields["path"] = original.path if original and is_unchanged else path
        return _replace(original or Motion(path=()), **fields)

    def _read_object(self, thing: Json, layer: Layer) -> None:
        drawn, class_name = TiledShape(thing, layer.offset), thing["class"].strip().lower()
        original, kind = _original_object(thing), self._record_of(thing)
        original = stored = original if type(original) is kind else None
        if (as_entity := _shown_of(thing)) and isinstance(original, Entity):
            original = as_shown(original, as_entity)
        if original and is_close(_geometry_numbers(geometry_of(original)), _geometry_numbers(thing, layer.offset)):
            shapes: list[LevelObject] = [original]
        elif kind and issubclass(kind, Placed | Wall | Corridor):
            shapes = [self._redrawn(thing, drawn, kind, original)]
        else:
            key = original.id if original else f"{class_name if kind else 'wall'}{thing.get('id', 1)}"
            shapes = self._solids(drawn, kind, class_name, key)
        name, group = str(thing.get("name") or ""), layer.names[0 if self._head else -1]
        for shape in shapes:
            shown = _version_shown(thing)
            properties = PropertyReader(thing["properties"], max(self._version, shown), self._builder.note)
            properties.know_custom(shape, original, shown)
            fields = properties.fields(type(shape), original)
            if hasattr(shape, "spin"):
                fields["spin"] = properties.spin(spin_of(original) if original else None)
            if hasattr(shape, "motion"):
                shape = _replace(shape, smooth=True) if fields.get("smooth") else shape  # which moves its centre
                centres = [to_pixels(centre_of(version)) for version in (shape, original or shape)]
                fields["motion"] = self._motion(thing, properties, centres, motion_of(original) if original else None)
            custom = properties.custom()
            self._inert += properties.inert_names(type(shape))
            custom |= {"class": thing["class"]} if class_name and not kind else {}
            fields["name"] = original.name if original and xml_safe(original.name) == name else name
            is_same_layer = original and layer_name(original.layer) == group
            fields["layer"] = (
                original.layer if original and is_same_layer else "" if self._head and group == MAIN_LAYER else group
            )
            made = _replace(shape, properties=custom, unknown=original and original.unknown, **fields)
            if isinstance(made, Entity):
                made = made if xml_safe(made.kind) == thing["class"] else _replace(made, kind=thing["class"])
                made = stored_entity(made, stored, as_entity) if as_entity and isinstance(stored, Entity) else made
            elif isinstance(made, Wall | Decoration):
                made = with_content(made, thing, original, _exact_values(thing["properties"]) or {})
            self._builder.add(made)

    def _redrawn(
        self, thing: Json, drawn: TiledShape, kind: type[LevelObject], original: LevelObject | None
    ) -> LevelObject:
        """Of a kind that stays what it is however it is drawn."""
        fields = drawn_fields(thing, drawn, kind)
        if drawn.radius and hasattr(kind, "radius"):
            fields["radius"] = drawn.radius
            if drawn.shape not in ("ellipse", "gid") or not isclose(*drawn.size):
                self._builder.note(f"changed: a {kind.type} that was not round became a circle")
        if original:
            return _replace(original, **fields)
        return kind(
            id=f"{kind.type}{thing.get('id', 1)}", **_required_values(kind) | needed_fields(thing, kind) | fields
        )

    def _solids(self, drawn: TiledShape, kind: type | None, class_name: str, key: str) -> list[LevelObject]:
        note = self._builder.note
        if (kind is Pillar or (kind is None and drawn.shape == "ellipse" and drawn.radius)) and (
            pillar := drawn.as_pillar()
        ):
            note("changed: a circle became a pillar of many sides") if drawn.shape == "ellipse" else None
            return [Pillar(id=key, **pillar)]
        unusable = {"gid": "a tile object", "text": "a text", "point": "a point"}.get(drawn.shape)
        if (unusable and not (kind and drawn.shape == "gid")) or class_name == PATH:
            note(
                f"left out: {unusable or 'a path that nothing follows'}"
                + " whose type is none of ours" * bool(unusable and not kind)
            )
            return []
        if drawn.shape in ("rect", "gid") and all(drawn.size):
            if kind in (Pillar, Polygon):
                note(f"changed: a {class_name} that was drawn as a rectangle became a rect")
            return [Rect(id=key, **drawn.as_rect())]
        ring = [to_point(point) for point in drawn.points]
        if drawn.shape == "polyline":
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
        elif drawn.shape in change or rings != [tuple(ring)] or kind is Pillar:
            repair = (
                "a pillar that is not regular became a polygon"
                if rings == [tuple(ring)]
                else "a self-crossing polygon was repaired"
            )
            note(f"changed: {change.get(drawn.shape, repair)}")
        return [Polygon(id=key, points=tuple(map(to_pixels, part))) for part in rings]

    def _level(self) -> Level:
        properties = PropertyReader(properties_of(self._map), self._version, self._builder.note)
        objects, original = tuple(self._builder.objects.values()), self._original
        tiles = int(number(self._map, "width")), int(number(self._map, "height"))
        far = to_point((tiles[0] * number(self._map, "tilewidth"), tiles[1] * number(self._map, "tileheight")))
        if original and tiles_across(original) == tiles:
            level = original
        else:
            is_unbounded = str(self._map.get("infinite")).lower() in ("1", "true") or not all(far)
            boxes = [body_box(thing) for thing in objects if is_unbounded] or [
                (*to_point(original.origin if original else (0, 0)), *far)
            ]
            left, top, right, bottom = box_around(corner for box in boxes for corner in (box[:2], box[2:]))
            size = to_pixels((max(100, right - left), max(100, bottom - top)))
            level = _replace(original or Level(name=self._title, size=size), size=size, origin=to_pixels((left, top)))
        properties.know_custom(level, original, version_for(level))
        player = _replace(level.player, **properties.fields(PlayerSettings, original and original.player))
        rope = _replace(level.rope, **properties.fields(RopeSettings, original and original.rope))
        fields = properties.fields(Level, original)
        return _replace(level, player=player, rope=rope, properties=properties.custom(), objects=objects, **fields)


def read_map(path: Path, walls: Sequence[str], builder: LevelBuilder) -> Level:
    return _Reader(path, builder).read(walls)
