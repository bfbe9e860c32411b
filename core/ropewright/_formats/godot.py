"""A level as a Godot scene. Godot 3 gets the same tree under its own names."""

import json
import re
from collections.abc import Iterable
from functools import cache
from typing import Any

from ropewright._formats.colours import badges_of, marker_colour, solid_colours
from ropewright._formats.level_file import encode_head
from ropewright._formats.records import encode_object
from ropewright._geometry.polygons import convex_pieces
from ropewright._kinds import glyph_of, zone_of
from ropewright._kinds.badges import Badge
from ropewright._kinds.glyph import GAZE, LEAST_RADIUS, THIN_LINE, glyph_radius, path_commands, resolve_paint
from ropewright._model.fields import format_number
from ropewright._model.level import Level
from ropewright._model.objects import LevelObject, Marker, Solid
from ropewright._model.progress import reported
from ropewright._model.shapes import centre_of, motion_of, pivot_of, route_of, spin_of, valid_outline
from ropewright._sim.geometry.lattice import ORIGIN, XY, subtract, to_pixels

_GODOT_3_NAMES = {
    "AnimatableBody2D": "KinematicBody2D",
    "Marker2D": "Position2D",
    "PackedVector2Array": "PoolVector2Array",
}
_CURVE_STEPS = 6  # straight pieces for each curve of a glyph
_ROUND_LINE = {"joint_mode": "2", "begin_cap_mode": "2", "end_cap_mode": "2"}


def _value(value: Any) -> str:
    """Godot's text format reads JSON as it stands."""
    return json.dumps(value, ensure_ascii=False)


def _vector(point: XY) -> str:
    return f"Vector2({format_number(point[0])}, {format_number(point[1])})"


def _colour(colour: str, opacity: float = 1) -> str:
    return f"Color({', '.join(f'{byte / 255:.3f}' for byte in bytes.fromhex(colour[1:]))}, {opacity})"


@cache
def _polylines(path: str) -> list[list[complex]]:
    """Each subpath of a glyph, flattened. A closed one ends on its first point."""
    lines: list[list[complex]] = []
    for command, pairs in path_commands(path):
        points = [complex(*pair) for pair in pairs]
        if command == "M":
            lines.append([])
        elif command == "C":
            a, b, c, d = lines[-1][-1], *points
            shares = (step / _CURVE_STEPS for step in range(1, _CURVE_STEPS))
            points = [*((1 - t) ** 3 * a + 3 * t * (1 - t) * ((1 - t) * b + t * c) + t**3 * d for t in shares), d]
        elif command == "Z" and lines[-1][-1] != lines[-1][0]:
            points = lines[-1][:1]
        lines[-1] += points
    return lines


class _Scene:
    def __init__(self, badges: dict[str, Badge], *, is_godot_3: bool) -> None:
        self._badges, self._is_godot_3 = badges, is_godot_3
        self._resources: list[str] = []
        self._nodes: list[str] = []
        self._names: set[str] = set()

    def _type(self, name: str) -> str:
        return _GODOT_3_NAMES.get(name, name) if self._is_godot_3 else name

    def _array(self, points: Iterable[XY]) -> str:
        numbers = ", ".join(format_number(round(part, 2)) for point in points for part in point)
        return f"{self._type('PackedVector2Array')}({numbers})"

    def _resource(self, kind: str, *lines: str) -> str:
        number = len(self._resources) + 1
        key = str(number) if self._is_godot_3 else f'"{kind}_{number}"'
        self._resources.append("\n".join([f'[sub_resource type="{kind}" id={key}]', *lines]))
        return f"SubResource({key})"

    def node(
        self, name: str, kind: str, parent: str | None, metadata: dict[str, Any] | None = None, **values: str
    ) -> None:
        lines = [f'[node name="{name}" type="{self._type(kind)}"' + (f' parent="{parent}"]' if parent else "]")]
        lines += [f"{key} = {value}" for key, value in values.items()]
        # A null would delete the entry, and a key that is no identifier is refused by Godot 4.
        known = {
            key: value
            for key, value in (metadata or {}).items()
            if value is not None and re.fullmatch(r"[A-Za-z]\w*", key, re.ASCII)
        }
        if self._is_godot_3 and known:
            lines.append(f"__meta__ = {_value(known)}")
        elif known:
            lines += [f"metadata/{key} = {_value(value)}" for key, value in known.items()]
        self._nodes.append("\n".join(lines))

    def _unique_name(self, object_id: str) -> str:
        name = stem = re.sub(r"[^\w-]", "_", object_id)
        while name in self._names:
            name = f"{stem}_{len(self._names)}" if name == stem else name + "_"
        self._names.add(name)
        return name

    def _glyph(self, parent: str, marker: Marker) -> None:
        own, radius, group = (
            marker_colour(marker, self._badges),
            max(glyph_radius(marker), LEAST_RADIUS),
            f"{parent}/Shape",
        )
        parts = ((shape, line) for shape in glyph_of(marker) for line in _polylines(shape.path))
        for number, (shape, line) in enumerate(parts, 1):
            shift = GAZE * (shape.follows == "looking")
            points = [((point.real + shift) * radius, point.imag * radius) for point in line]
            if shape.fill and len(ring := points[:-1] if line[0] == line[-1] else points) > 2:
                colour = _colour(*resolve_paint(shape.fill, own))
                name, owner = ("Shape", parent) if number == 1 else (f"Fill{number}", group)
                self.node(name, "Polygon2D", owner, color=colour, polygon=self._array(ring))
            elif number == 1:
                self.node("Shape", "Polygon2D", parent)
            if shape.stroke:
                pen = _ROUND_LINE | {"width": f"{shape.width * radius or THIN_LINE:.2f}"}
                pen["default_color"] = _colour(*resolve_paint(shape.stroke, own))
                self.node(f"Line{number}", "Line2D", group, None, points=self._array(points), **pen)

    def _circle(self, parent: str, radius: float) -> None:
        self.node(
            "Collision", "CollisionShape2D", parent, shape=self._resource("CircleShape2D", f"radius = {radius!r}")
        )

    def add(self, thing: LevelObject, version: int) -> None:
        """A solid's node is at (0, 0), so its points are the level's own."""
        name, motion = self._unique_name(thing.id), motion_of(thing)
        metadata = encode_object(thing, defaults_of=version)
        if isinstance(thing, Solid):
            outline = valid_outline(thing)
            self.node(name, "AnimatableBody2D" if motion or thing.spin else "StaticBody2D", ".", metadata)
            colour = _colour(solid_colours(thing, self._badges)[0])
            self.node("Shape", "Polygon2D", name, color=colour, polygon=self._array(map(to_pixels, outline)))
            for number, piece in enumerate(convex_pieces(outline), 1):
                self.node(f"Collision{number}", "CollisionPolygon2D", name, polygon=self._array(map(to_pixels, piece)))
        else:
            assert isinstance(thing, Marker)
            radius, zone = getattr(thing, "radius", None), zone_of(thing)
            place = _vector((thing.x, thing.y))
            self.node(name, "Marker2D" if radius is None else "Area2D", ".", metadata, position=place)
            self._glyph(name, thing)
            if radius is not None:
                self._circle(name, radius)
            if zone is not None:
                self.node("Zone", "Area2D", name)
                self._circle(f"{name}/Zone", zone)
        if spin_of(thing):
            origin = ORIGIN if isinstance(thing, Solid) else centre_of(thing)
            self.node("Pivot", "Marker2D", name, position=_vector(to_pixels(subtract(pivot_of(thing), origin))))
        if motion:  # beside the object, so that it stays put when the object moves
            stops = route_of(thing)
            points = self._array(part for stop in stops for part in ((0, 0), (0, 0), stop))
            count = [] if self._is_godot_3 else [f"point_count = {len(stops)}"]
            curve = self._resource("Curve2D", f'_data = {{\n"points": {points}\n}}', *count)
            self.node(self._unique_name(f"{name}_path"), "Path2D", ".", {"follower": name}, curve=curve)

    def text(self) -> bytes:
        head = f"[gd_scene load_steps={len(self._resources) + 1} format={2 if self._is_godot_3 else 3}]"
        return ("\n\n".join([head, *self._resources, *self._nodes]) + "\n").encode()


def encode_scene(level: Level, *, is_godot_3: bool = False) -> bytes:
    scene = _Scene(badges_of(level), is_godot_3=is_godot_3)
    head = encode_head(level, with_defaults=True)
    scene.node("Level", "Node2D", None, head)
    for thing in reported(level.objects):
        scene.add(thing, head["version"])
    return scene.text()
