"""Tiled's objects and tiles as a level's objects.

In a map that Ropewright exported, `original` is the object as it was then, read from the property EXACT.
"""

import json
from collections.abc import Iterator
from math import dist, inf, isclose
from typing import Any

from msgspec import NODEFAULT
from msgspec.structs import replace

from ropewright._formats.disk.xml_text import xml_safe
from ropewright._formats.stored.level_file import decode_object
from ropewright._formats.tiled.affine import Affine, turn
from ropewright._formats.tiled.drawn import can_be, drawn_fields, needed_fields, widths_for, with_content
from ropewright._formats.tiled.entities import SHOWN, stored_entity
from ropewright._formats.tiled.layers import Layer
from ropewright._formats.tiled.properties import EXACT, PATH, Json, is_close
from ropewright._formats.tiled.property_reader import PropertyReader
from ropewright._formats.tiled.shapes import LINES, TiledShape, shape_of
from ropewright._formats.tiled.source import number
from ropewright._formats.tiled.things import ObjectResolver, frame_of, has_collision
from ropewright._formats.tiled.walls import Stamp
from ropewright._formats.tiled.writer import MAIN_LAYER, geometry_of, layer_name
from ropewright._geometry.polygons import clockwise_ring, outline_fault
from ropewright._geometry.regions import thick_line, untangled
from ropewright._kinds import KINDS
from ropewright._kinds.entity import Entity
from ropewright._model.fields import LevelError, fields_of, show
from ropewright._model.objects import (
    Area,
    Corridor,
    Decoration,
    LevelObject,
    Marker,
    Motion,
    Pillar,
    Placed,
    Polygon,
    Rect,
    Region,
    Solid,
    Wall,
)
from ropewright._model.oriented import reoriented
from ropewright._model.progress import report, reported
from ropewright._model.shapes import centre_of, motion_of, spin_of
from ropewright._sim.geometry.lattice import XY, to_pixels, to_point

_THIN_WALL = 200  # units


def _geometry_numbers(thing: Json) -> list[Any]:
    points = [[number(point, axis) for axis in "xy"] for point in thing.get("polygon") or thing.get("polyline", ())]
    return [*(number(thing, key) for key in ("x", "y", "width", "height", "rotation")), points]


def exact_values(properties: Json) -> Json | None:
    try:
        exact = json.loads(properties[EXACT])
    except (KeyError, TypeError, ValueError):
        return None
    return exact if isinstance(exact, dict) else None


def draw_order(thing: Json) -> tuple[float, float]:
    """Return a sort key: our own objects in their old order, an original before its copies; then the others."""
    report()
    exact = exact_values(thing["properties"])
    return (number(exact, "order"), number(thing, "id")) if exact else (inf, 0)


def _version_shown(thing: Json) -> int:
    """Return the version whose fields an object shows. It keeps that when it is copied into another map."""
    return int(number(exact_values(thing["properties"]) or {}, "version")) or 1


def _original_object(thing: Json) -> LevelObject | None:
    exact = exact_values(thing["properties"])
    return decode_object(exact["object"], _version_shown(thing)) if exact and "object" in exact else None


def _shown_of(thing: Json) -> Json | None:
    """Return how an object was shown, if it was exported as an entity."""
    text = thing["properties"].get(EXACT)
    return (exact_values(thing["properties"]) or {}).get(SHOWN) if isinstance(text, str) and SHOWN in text else None


def _required_values(record: type[LevelObject]) -> Json:
    """Return the tool's values for the fields that have no default."""
    values = KINDS[record.type].tool.values
    return {name: values[name] for name, _, default in fields_of(record) if default is NODEFAULT and name in values}


def _turned_fields(thing: Marker | Region, degrees: float) -> Json:
    """Return the offsets and directions of an object that was rotated in Tiled. Its path is an object of its own."""
    return reoriented(thing, lambda offset: turn(degrees)(*offset), lambda heading: (heading + degrees) % 360)


class ObjectReader:
    def __init__(self, things: ObjectResolver, placed: list[Json], version: int, declared: set[str] | None) -> None:
        """Prepare to read objects. `declared` has the classes of entities, or is None for a map that is not ours."""
        self._things, self._version, self._is_ours = things, version, declared is not None
        self._declared = declared or set()
        if self._is_ours:
            self._declared |= {shown["kind"] for thing in reported(placed) if (shown := _shown_of(thing))}
        self._by_id = {number(thing, "id"): thing for thing in placed}
        self._followed = {id(path) for thing in reported(placed) if (path := self._path_of(thing))}
        self._notes: list[str] = []
        self.inert: list[str] = []  # the names of new properties that would be rules in a later version

    def _note(self, what: str) -> None:
        self._notes.append(what)

    def is_followed(self, thing: Json) -> bool:
        """Return whether the object is the path of another."""
        return id(thing) in self._followed

    def is_picture(self, thing: Json) -> bool:
        """Return whether the object is a tile object with nothing to say that it is more than a picture."""
        return "tile" in thing and not has_collision(thing["tile"]) and not self._record_of(thing)

    def of_object(self, thing: Json, layer: Layer, is_chosen: bool) -> tuple[list[LevelObject], list[str]]:
        """Return the level objects that a Tiled object becomes, and what there is to report."""
        self._notes = []
        try:
            parts = [thing]
            if "tile" in thing:
                parts = self._collision_shapes(thing, frame_of(thing))
                if self._is_whole(thing) and not (is_chosen or self._record_of(thing)):
                    self._note(
                        f"left out: a tile object without collision shapes in the layer {show(layer.name)}, "
                        "which was not chosen as walls"
                    )
                elif self._is_whole(thing) or not self.is_solid(thing):
                    parts.insert(0, thing)
            return [made for part in parts for made in self._read(part, layer)], self._notes
        except LevelError as error:
            if self._version > 1:
                _original_object(thing)  # raises for a later release's object, which must not just be left out
            return [], [f"left out: object {thing.get('id', '')}, since {error}"]

    def of_tile(self, gid: int, layer: Layer) -> Stamp:
        self._notes, thing = [], self._things.of_cell(gid, layer)
        try:
            parts = self._collision_shapes(thing, thing["tile"].in_cell())
            if not self.is_solid(thing):
                parts.insert(0, thing)
            elif self._is_whole(thing):
                parts.insert(0, self._things.whole_cell(thing, self._note))
            objects = [replace(made, id=f"{made.type}1") for part in parts for made in self._read(part, layer)]
        except LevelError as error:
            return Stamp([], [f"left out: a tile, since {error}"], False)
        return Stamp(objects, self._notes, self._is_whole(thing))

    def is_solid(self, thing: Json) -> bool:
        return issubclass(self._record_of(thing) or Solid, Solid)

    def _is_whole(self, thing: Json) -> bool:
        return self.is_solid(thing) and not has_collision(thing["tile"])

    def _collision_shapes(self, thing: Json, frame: Affine) -> list[Json]:
        """Return a tile's collision shapes. A tile of a marker's class is one marker, however many it has."""
        shapes = self._things.collision_shapes(thing, frame, self._note)
        if self.is_solid(thing):
            return shapes
        others = [shape for shape in shapes if self._record_of(shape) not in (None, self._record_of(thing))]
        for _ in range(len(shapes) - len(others)):
            self._note(f"ignored: a collision shape of a tile of the class {thing['class']}")
        return others

    def _record_of(self, thing: Json) -> type[LevelObject] | None:
        """Return the kind that an object's class names. In a foreign map, only those of version 1 count."""
        kind, shown = KINDS.get(thing["class"].strip().lower()), _shown_of(thing)
        if shown and xml_safe(shown["kind"]) == thing["class"]:
            return Entity
        if kind and kind.version > 2 and thing["class"] in self._declared and EXACT not in thing["properties"]:
            return Entity  # A project may have had a kind of this name before Ropewright did.
        is_ours = self._is_ours or EXACT in thing["properties"]
        if kind and (kind.version == 1 or (is_ours and can_be(thing, kind.record))):
            return kind.record
        return Entity if thing["class"] in self._declared or (shown and thing["class"].strip()) else None

    def _path_of(self, thing: Json) -> Json | None:
        reference = next((value for name, value in thing["properties"].items() if name.lower() == PATH), None)
        path = self._by_id.get(reference) if isinstance(reference, int | float) and reference else None
        can_move = hasattr(self._record_of(thing) or Rect, "motion")
        return path if can_move and path and path is not thing and shape_of(path) in LINES else None

    def _motion(
        self, thing: Json, properties: PropertyReader, centres: list[XY], original: Motion | None
    ) -> Motion | None:
        """Return the object's motion. A path that begins at neither its present nor its old centre is reported."""
        if (line := self._path_of(thing)) is None:
            return None
        properties.take(PATH)
        self._followed.add(id(line))
        points = TiledShape(line).points
        if all(dist(points[0], centre) > 1 for centre in centres):
            self._note("changed: a path was shifted to begin at its object")
        path = [[x - points[0][0], y - points[0][1]] for x, y in points[1:]]
        is_unchanged = original and is_close([list(offset) for offset in original.path], path)
        fields: Json = {"mode": "loop"} if "polygon" in line else {}
        fields |= properties.fields(Motion, original)
        fields["path"] = original.path if original and is_unchanged else path
        return replace(original or Motion(path=()), **fields)

    def _read(self, thing: Json, layer: Layer) -> Iterator[LevelObject]:
        drawn, stored, kind = TiledShape(thing), _original_object(thing), self._record_of(thing)
        original = stored = stored if type(stored) is kind else None
        if (as_entity := _shown_of(thing)) and isinstance(original, Entity):
            original = replace(original, kind=as_entity["kind"], properties=as_entity["properties"])
        for shape in self._shapes(thing, drawn, kind, original):
            fields, custom = self._read_properties(thing, drawn, shape, original)
            fields |= self._name_and_layer(thing, layer, original)
            custom |= {"class": thing["class"]} if thing["class"].strip() and not kind else {}
            made = replace(shape, properties=custom, unknown=original and original.unknown, **fields)
            if isinstance(made, Entity):
                made = made if xml_safe(made.kind) == thing["class"] else replace(made, kind=thing["class"])
                made = stored_entity(made, stored, as_entity) if as_entity and isinstance(stored, Entity) else made
            elif isinstance(made, Wall | Decoration):
                made = with_content(made, thing, original, exact_values(thing["properties"]) or {})
            yield made

    def _shapes(
        self, thing: Json, drawn: TiledShape, kind: type[LevelObject] | None, original: LevelObject | None
    ) -> list[LevelObject]:
        """Return the objects that have the Tiled object's geometry, before its properties are applied."""
        if original and is_close(_geometry_numbers(geometry_of(original)), _geometry_numbers(thing)):
            return [original]
        if kind and issubclass(kind, Placed | Wall | Corridor | Region):
            return [self._redrawn(thing, drawn, kind, original)]
        class_name = thing["class"].strip().lower()
        key = original.id if original else f"{class_name if kind else 'wall'}{thing.get('id', 1)}"
        return self._solids(thing, drawn, kind, class_name, key)

    def _read_properties(
        self, thing: Json, drawn: TiledShape, shape: LevelObject, original: LevelObject | None
    ) -> tuple[Json, Json]:
        """Return the fields that the Tiled object's properties set, and the custom properties that are left over."""
        shown = _version_shown(thing)
        properties = PropertyReader(thing["properties"], max(self._version, shown), self._note)
        properties.note_original_properties(shape, original, shown)
        fields = properties.fields(type(shape), original)
        if isinstance(shape, Wall | Corridor) and len(fields.get("widths", ())) not in (0, len(shape.points)):
            misfit = fields.pop("widths")  # The shape has the original's, fitted to its points.
            if misfit != getattr(original, "widths", ()):
                self._note("ignored: the property widths, which must have one number for each point")
        if isinstance(shape, Marker | Region) and drawn.angle:
            fields |= _turned_fields(replace(shape, **fields), drawn.angle)
        if hasattr(shape, "spin"):
            fields["spin"] = properties.spin(spin_of(original) if original else None)
        if isinstance(shape, Solid):
            fields["wrap"] = properties.wrap(getattr(original, "wrap", None))
        if hasattr(shape, "motion"):
            shape = replace(shape, smooth=True) if fields.get("smooth") else shape  # which moves its centre
            centres = [to_pixels(centre_of(version)) for version in (shape, original or shape)]
            fields["motion"] = self._motion(thing, properties, centres, motion_of(original) if original else None)
        custom = properties.custom()
        self.inert += properties.inert_names(type(shape))
        return fields, custom

    def _name_and_layer(self, thing: Json, layer: Layer, original: LevelObject | None) -> Json:
        """Return those two fields. Each keeps its original text if Tiled still shows what was exported for it."""
        name, group = str(thing.get("name") or ""), layer.names[0 if self._is_ours else -1]
        if original and layer_name(original.layer) == group:
            group = original.layer
        elif self._is_ours and group == MAIN_LAYER:
            group = ""
        return {"name": original.name if original and xml_safe(original.name) == name else name, "layer": group}

    def _redrawn(
        self, thing: Json, drawn: TiledShape, kind: type[LevelObject], original: LevelObject | None
    ) -> LevelObject:
        """Return an object of a kind that stays what it is however it is drawn, placed as it is drawn now."""
        fields = drawn_fields(thing, drawn, kind)
        if hasattr(kind, "area"):
            fields |= self._area_fields(thing, drawn, kind)
        if drawn.radius and hasattr(kind, "radius") and not fields.get("area"):
            fields["radius"] = drawn.radius
            if (drawn.shape != "ellipse" and "tile" not in thing) or not isclose(*drawn.size):
                self._note(f"changed: a {kind.type} that was not round became a circle")
        if isinstance(original, Wall | Corridor):
            fields["widths"] = widths_for(original, fields["points"])
        if original:
            return replace(original, **fields)
        return kind(
            id=f"{kind.type}{thing.get('id', 1)}", **_required_values(kind) | needed_fields(thing, kind) | fields
        )

    def _area_fields(self, thing: Json, drawn: TiledShape, kind: type[LevelObject]) -> Json:
        """Return the area of a marker that is drawn as a polygon, before its rotation, or else no area."""
        if drawn.shape != "polygon":
            return {"area": None}
        x, y = drawn.frame.origin if EXACT in thing["properties"] else drawn.centre
        area = [turn(-drawn.angle)(u - x, v - y) for u, v in drawn.points]
        try:
            return {"x": x, "y": y, "area": Area("").clean(area)}
        except LevelError as error:
            self._note(f"changed: the area of a {kind.type} was not used, since it {error}")
            return {"area": None}

    def _solids(
        self, thing: Json, drawn: TiledShape, kind: type | None, class_name: str, key: str
    ) -> list[LevelObject]:
        note = self._note
        if (kind is Pillar or (kind is None and drawn.shape == "ellipse" and drawn.radius)) and (
            pillar := drawn.as_pillar()
        ):
            note("changed: a circle became a pillar of many sides") if drawn.shape == "ellipse" else None
            return [Pillar(id=key, **pillar)]
        unusable = {"text": "a text", "point": "a point"}.get(drawn.shape)
        if unusable or class_name == PATH:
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
        elif (shape := thing.get("drawn_as", drawn.shape)) in change or rings != [tuple(ring)] or kind is Pillar:
            repair = (
                "a pillar that is not regular became a polygon"
                if rings == [tuple(ring)]
                else "a self-crossing polygon was repaired"
            )
            note(f"changed: {change.get(shape, repair)}")
        return [Polygon(id=key, points=tuple(map(to_pixels, part))) for part in rings]
