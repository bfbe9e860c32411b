"""A level as a Godot scene. Godot 3 gets the same tree under its own names."""

import json
import re
from collections.abc import Iterable
from functools import cache
from math import radians
from typing import Any

from ropewright._drawing.floors import draw_floor
from ropewright._drawing.look import faded
from ropewright._drawing.markers import draw_marker
from ropewright._drawing.places import spot_of
from ropewright._formats.exports.export_files import ExportFiles
from ropewright._formats.exports.exported import Exported
from ropewright._formats.godot.art import Fit, label_values, resource_path, texture_values
from ropewright._formats.godot.motion import (
    Playback,
    animation_lines,
    path_playback,
    player_values,
    spin_playback,
    vector,
)
from ropewright._geometry.polygons import convex_pieces
from ropewright._kinds import zone_of
from ropewright._kinds.appearance import sprite_of
from ropewright._kinds.decorations import Image, Patch, Text
from ropewright._kinds.floor import Floor
from ropewright._kinds.glyph import path_commands
from ropewright._model.fields import format_number
from ropewright._model.level import Level
from ropewright._model.motion import compile_motion, compile_spin, offset_at
from ropewright._model.objects import Decoration, LevelObject, Marker, Solid
from ropewright._model.progress import reported
from ropewright._model.shapes import area_outline, centre_of, motion_of, pivot_of, spin_of, stops_of, valid_outline
from ropewright._scene.primitives import GAZE, THIN_LINE
from ropewright._sim.geometry.lattice import UNITS_PER_PIXEL, XY, Point, add, subtract, to_pixels

_GODOT_3_NAMES = {
    "AnimatableBody2D": "KinematicBody2D",
    "Marker2D": "Position2D",
    "PackedVector2Array": "PoolVector2Array",
}
_CENTRE = "Centre"  # This child holds the picture of something that orbits, or the symbol of an area.
_AREA_OPACITY = 0.3
_CURVE_STEPS = 6  # Each curve of a glyph becomes this many straight pieces.
_ROUND_LINE = {"joint_mode": "2", "begin_cap_mode": "2", "end_cap_mode": "2"}


def _value(value: Any) -> str:
    """Return the value as JSON, which Godot's text format reads as it stands."""
    return json.dumps(value, ensure_ascii=False)


def _colour(colour: str, opacity: float = 1) -> str:
    channels = ", ".join(f"{byte / 255:.3f}" for byte in bytes.fromhex(colour[1:7]))
    return f"Color({channels}, {opacity * int(colour[7:] or 'ff', 16) / 255:.3g})"


def _first_place(thing: LevelObject) -> str:
    """Return where its pivot lies at tick 0. Without a spin, that is its centre."""
    return vector(to_pixels(add(pivot_of(thing), offset_at(thing, 0))))


@cache
def _polylines(path: str) -> list[list[complex]]:
    """Return each subpath of a glyph in straight pieces. A closed one ends on its first point."""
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
    def __init__(self, exported: Exported, files: ExportFiles, *, is_godot_3: bool) -> None:
        self._exported, self._files, self._is_godot_3 = exported, files, is_godot_3
        self._look = exported.look
        self._links: list[str] = []
        self.textures: dict[str, str | None] = {}  # By the image's path. One that cannot be loaded has None.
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

    def _link(self, image: str) -> str | None:
        if image not in self._files.images or (path := resource_path(self._files, image)) is None:
            return None
        number = len(self._links) + 1
        kind, key = ("Texture", str(number)) if self._is_godot_3 else ("Texture2D", f'"{number}"')
        self._links.append(f'[ext_resource type="{kind}" path={_value(path)} id={key}]')
        return f"ExtResource({key})"

    def _image(self, parent: str, image: str, size: XY, fit: Fit, **more: str) -> bool:
        """Add a node for the image if the scene can load it, and say whether it can."""
        if image and image not in self.textures:
            self.textures[image] = self._link(image)
        if texture := self.textures.get(image):
            values = texture_values(texture, size, fit, is_godot_3=self._is_godot_3)
            self.node("Image", "TextureRect", parent, None, **values, **more)
        return bool(texture)

    def add_floor(self) -> None:
        level, style = self._exported.level, self._exported.style
        if style.palette.floor or style.background:
            name, (x, y) = self._unique_name("Floor"), (level.size[0] / 2, level.size[1] / 2)
            place = vector((round(level.origin[0] + x, 3), round(level.origin[1] + y, 3)))
            corners = self._array([(-x, -y), (x, -y), (x, y), (-x, y)])
            self.node(name, "Polygon2D", ".", position=place, color=_colour(self._look.colours.floor), polygon=corners)
            self._image(name, style.background, level.size, "tile" if style.tiled else "cover")

    def _decoration(self, name: str, thing: Decoration, metadata: dict[str, Any]) -> None:
        place = {"position": vector((thing.x, thing.y)), "rotation": f"{radians(thing.angle):.6f}"}
        self.node(name, "Node2D", ".", metadata, **place, modulate=_colour("#ffffff", thing.opacity))
        if isinstance(thing, Text):
            values = label_values(thing, _colour(self._look.colour_of(thing)), is_godot_3=self._is_godot_3)
            self.node("Text", "Label", name, None, **values)
        elif isinstance(thing, Image):
            self._image(name, thing.image, thing.extent, "stretch", flip_h=_value(thing.flip))
        elif isinstance(thing, Patch):
            colour = _colour(self._look.colour_of(thing))
            self.node("Shape", "Polygon2D", name, color=colour, polygon=self._array(thing.corners))

    def _glyph(self, parent: str, marker: Marker) -> None:
        figure, group = draw_marker(marker, self._look), f"{parent}/Shape"
        radius, facing = max(figure.radius / UNITS_PER_PIXEL, figure.least), complex(*figure.facing)
        if self._image(parent, sprite_of(self._exported.style, marker), (2 * radius, 2 * radius), "within"):
            return
        parts = ((shape, line) for shape in figure.glyph for line in _polylines(shape.path))
        for number, (shape, line) in enumerate(parts, 1):
            turn = facing / abs(facing) if shape.follows == "turning" else 1
            shift = GAZE * facing / abs(facing) if shape.follows == "looking" else 0
            points = [(at.real, at.imag) for at in ((point * turn + shift) * radius for point in line)]
            if shape.fill and len(ring := points[:-1] if line[0] == line[-1] else points) > 2:
                name, owner = ("Shape", parent) if number == 1 else (f"Fill{number}", group)
                self.node(name, "Polygon2D", owner, color=_colour(shape.fill), polygon=self._array(ring))
            elif number == 1:
                self.node("Shape", "Polygon2D", parent)
            if shape.stroke:
                pen = _ROUND_LINE | {"width": f"{shape.width * radius or THIN_LINE:.2f}"}
                pen["default_color"] = _colour(shape.stroke)
                self.node(f"Line{number}", "Line2D", group, None, points=self._array(points), **pen)

    def _circle(self, parent: str, radius: float, **place: str) -> None:
        shape = self._resource("CircleShape2D", f"radius = {radius!r}")
        self.node("Collision", "CollisionShape2D", parent, None, **place, shape=shape)

    def _solid(self, name: str, solid: Solid, metadata: dict[str, Any]) -> None:
        outline, origin, values = valid_outline(solid), pivot_of(solid), {"position": _first_place(solid)}
        if solid.motion or solid.spin:
            # A synced body keeps only the last change of a frame, so its spin would undo its step along the path.
            is_synced = not (solid.motion and solid.spin)
            values["motion/sync_to_physics" if self._is_godot_3 else "sync_to_physics"] = _value(is_synced)
        moves = solid.motion or solid.spin or solid.pushable
        self.node(name, "AnimatableBody2D" if moves else "StaticBody2D", ".", metadata, **values)
        self._polygon(name, outline, origin, self._look.colour_of(solid))

    def _polygon(self, name: str, outline: tuple[Point, ...], origin: Point, colour: str) -> None:
        """Give a node, which stands at the origin, a picture and the collision shapes of this outline."""

        def local(points: Iterable[Point]) -> str:
            return self._array(to_pixels(subtract(point, origin)) for point in points)

        self.node("Shape", "Polygon2D", name, color=_colour(colour), polygon=local(outline))
        for number, piece in enumerate(convex_pieces(outline), 1):
            self.node(f"Collision{number}", "CollisionPolygon2D", name, polygon=local(piece))

    def _floor(self, name: str, floor: Floor, metadata: dict[str, Any]) -> None:
        outline, origin = valid_outline(floor), centre_of(floor)
        self.node(name, "Area2D", ".", metadata, position=vector(to_pixels(origin)))
        self._polygon(name, outline, origin, draw_floor(floor, self._look).paint.fill)

    def _marker(self, name: str, marker: Marker, metadata: dict[str, Any]) -> None:
        radius, zone, holder, place = getattr(marker, "radius", None), zone_of(marker), name, {}
        self.node(name, "Marker2D" if radius is None else "Area2D", ".", metadata, position=_first_place(marker))
        if outline := area_outline(marker):
            self._polygon(name, outline, pivot_of(marker), faded(self._look.colour_of(marker), _AREA_OPACITY))
        if spin_of(marker) or outline:
            holder = f"{name}/{_CENTRE}"
            place = {"position": vector(to_pixels(subtract(spot_of(marker), pivot_of(marker))))}
            self.node(_CENTRE, "Marker2D", name, None, **place)
        self._glyph(holder, marker)
        if radius is not None and not outline:
            self._circle(name, radius, **place)
        if zone is not None:
            self.node("Zone", "Area2D", holder)
            self._circle(f"{holder}/Zone", zone)

    def _player(self, name: str, parent: str, playback: Playback | None) -> None:
        if playback is None:
            return
        clips = {
            key: self._resource("Animation", *animation_lines(clip, playback.speed, is_godot_3=self._is_godot_3))
            for key, clip in playback.clips.items()
        }
        if self._is_godot_3:
            values = {f"anims/{key}": clip for key, clip in clips.items()}
        else:
            entries = ", ".join(f'"{key}": {clip}' for key, clip in clips.items())
            library = self._resource("AnimationLibrary", f"_data = {{{entries}}}")
            values = {"libraries": f'{{"": {library}}}'}
        values |= player_values(playback, is_godot_3=self._is_godot_3)
        self.node(name, "AnimationPlayer", parent, None, **values)

    def _movement(self, name: str, thing: LevelObject) -> None:
        """Add an animation player for the path and another for the spin, since their periods differ."""
        origin = pivot_of(thing)
        if spin_of(thing):
            self.node("Pivot", "Marker2D", name)
            self._player(
                "Spin", name, spin_playback(compile_spin(thing), None if isinstance(thing, Solid) else _CENTRE)
            )
        if motion := motion_of(thing):
            self._player("Motion", name, path_playback(compile_motion(thing), origin))
            stops = [to_pixels(add(origin, offset)) for offset in stops_of(motion)]
            points = self._array(part for stop in stops for part in ((0, 0), (0, 0), stop))
            count = [] if self._is_godot_3 else [f"point_count = {len(stops)}"]
            curve = self._resource("Curve2D", f'_data = {{\n"points": {points}\n}}', *count)
            # The path lies beside the object, so that it stays put when the object moves.
            self.node(self._unique_name(f"{name}_path"), "Path2D", ".", {"follower": name}, curve=curve)

    def add(self, thing: LevelObject) -> None:
        name, metadata = self._unique_name(thing.id), self._exported.flat_entries(thing)
        if isinstance(thing, Solid):
            self._solid(name, thing, metadata)
        elif isinstance(thing, Floor):
            self._floor(name, thing, metadata)
        elif isinstance(thing, Decoration):
            self._decoration(name, thing, metadata)
        else:
            assert isinstance(thing, Marker)
            self._marker(name, thing, metadata)
        self._movement(name, thing)

    def text(self) -> bytes:
        resources = [*self._links, *self._resources]
        head = f"[gd_scene load_steps={len(resources) + 1} format={2 if self._is_godot_3 else 3}]"
        return ("\n\n".join([head, *resources, *self._nodes]) + "\n").encode()


def _depth(thing: LevelObject) -> float:
    if isinstance(thing, Floor):
        return 0 if thing.is_paint else 0.5
    if isinstance(thing, Decoration):
        return 2 * thing.in_front
    return 1 if isinstance(thing, Solid) else 3


def encode_scene(level: Level, files: ExportFiles, *, is_godot_3: bool = False) -> tuple[bytes, list[str]]:
    """Return the scene's file, and a notice if there are images that it cannot show."""
    exported = Exported(level, files)
    scene, things = _Scene(exported, files, is_godot_3=is_godot_3), exported.level.objects
    scene.node("Level", "Node2D", None, exported.head)
    scene.add_floor()
    for thing in reported(sorted(things, key=_depth)):
        scene.add(thing)
    unseen = [path for path, texture in scene.textures.items() if texture is None]
    advice = "until the scene's Godot project has imported them, images are named only in metadata: "
    return scene.text(), [advice + ", ".join(unseen[:3]) + ", …" * (len(unseen) > 3)] if unseen else []
