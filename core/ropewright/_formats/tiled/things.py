"""Tiled's objects and tiles as it shows them, with what they take from templates, tiles, classes and layers.

A thing is an object's entries, where `class` and `properties` are complete, `own` has the properties that were set on
it or its template, and `tile` is its Tile if it has one.
"""

from collections.abc import Callable
from pathlib import Path

from ropewright._formats.tiled.affine import Affine, stretch, turn
from ropewright._formats.tiled.classes import Classes
from ropewright._formats.tiled.grid import Grid
from ropewright._formats.tiled.layers import Layer
from ropewright._formats.tiled.properties import EXACT, GID_MASK, PATH, Json
from ropewright._formats.tiled.shapes import LINES, as_points, carried, projected, shape_of
from ropewright._formats.tiled.source import LinkedFiles, class_of, is_hidden, linked_path, number
from ropewright._formats.tiled.tiles import Tile, Tilesets

_SHAPES = ("polygon", "polyline", "ellipse", "capsule", "point", "text")


def has_collision(tile: Tile) -> bool:
    """Return whether the tile has collision shapes. A point, or a box of no size from a stray click, is none."""
    return any(
        shape.get("template") or shape_of(shape) in LINES or (number(shape, "width") and number(shape, "height"))
        for shape in tile.collision.get("objects", ())
    )


def _overrides(instance: Json) -> Json:
    """Return the entries in which an object differs from its template. Tiled takes an empty one as not given."""
    given = {key: value for key, value in instance.items() if value not in ("", None)}
    blank = {shape for shape in _SHAPES if given.get(shape) is False}
    if not number(given, "gid"):
        blank.add("gid")
    if not (number(given, "width") > 0 and number(given, "height") > 0):
        blank |= {"width", "height"}
    return {key: value for key, value in given.items() if key not in blank}


def frame_of(thing: Json) -> Affine:
    """Return the map from the pixels of a tile object's tile to those of the Tiled map."""
    x, y, width, height, angle = (number(thing, key) for key in ("x", "y", "width", "height", "rotation"))
    tile: Tile = thing["tile"]
    return turn(angle, (x, y)) @ tile.in_object((width, height))


class ObjectResolver:
    def __init__(self, tiled: Json, folder: Path, grid: Grid, files: LinkedFiles, classes: Classes) -> None:
        self._references, self._folder = tiled.get("tilesets", []), folder
        self._grid, self._files, self._classes = grid, files, classes
        self._tilesets = Tilesets(folder, grid, files)

    def _with_template(self, instance: Json, folder: Path) -> Json | None:
        """Return the object with its template filled in, or None if that is missing and leaves it no shape."""
        thing, references = instance | {"own": self._classes.own(instance)}, self._references
        thing["class"] = class_of(instance)
        if instance.get("template"):
            template, given = self._files.read(folder, instance["template"], "template"), _overrides(thing)
            has_shape = any(given.get(shape) for shape in _SHAPES)
            if template is None and not (has_shape or ("width" in given and "gid" in given)):
                return None
            base = (template or {}).get("object", {})
            replaced = ("x", "y", "id", *(_SHAPES if has_shape else ()))
            thing = {key: value for key, value in base.items() if key not in replaced} | given
            thing |= {"own": self._classes.own(base) | thing["own"], "class": class_of(instance) or class_of(base)}
            if template and "gid" not in given:
                references, folder = [template.get("tileset", {})], linked_path(folder, instance["template"]).parent
        if "gid" in thing and (gid := int(number(thing, "gid"))) & GID_MASK:
            thing["tile"] = self._tilesets.tile(gid, references, folder)
        else:
            thing.pop("gid", None)
        return thing

    def _inheriting(self, thing: Json, layer: Layer) -> Json:
        """Return the object with the class and the properties that it inherits. The nearest holder of each wins."""
        tile, classes = thing.get("tile"), self._classes
        entries, tileset = (tile.entries, tile.tileset) if tile else ({}, {})
        name = thing["class"] or class_of(entries)
        # Our export leaves a property out to mean null, which no default may replace.
        defaults = {} if EXACT in thing["own"] else classes.defaults(name)
        thing["properties"] = layer.properties | classes.shown(tileset) | defaults | classes.own(entries) | thing["own"]
        thing["class"] = name or ("" if "text" in thing else str(tileset.get("class") or layer.class_name))
        return thing

    def of_object(self, instance: Json, layer: Layer) -> Json | None:
        thing = self._with_template(instance, self._folder)
        return thing and self._inheriting(thing, layer)

    def placed(self, thing: Json, layer: Layer) -> Json:
        """Return the object in the pixels of the screen. Raises LevelError."""
        if self._grid.projection:
            thing = projected(thing, self._grid.projection)
        x, y = layer.offset
        return thing | {"x": number(thing, "x") + x, "y": number(thing, "y") + y} if x or y else thing

    def of_cell(self, gid: int, layer: Layer) -> Json:
        """Return an object for the box round a tile, in a cell whose corner is the origin."""
        tile = self._tilesets.tile(gid, self._references, self._folder)
        thing = self._inheriting({"class": "", "own": {}, "tile": tile}, layer)
        return thing | carried({"width": tile.extent[0], "height": tile.extent[1]}, tile.in_cell())

    def whole_cell(self, thing: Json, note: Callable[[str], None]) -> Json:
        """Return the shape that a tile without collision shapes fills: its box, or a cell that is not orthogonal."""
        tile, grid = thing["tile"], self._grid
        if grid.is_orthogonal:
            return thing
        outline = {"polygon": as_points(grid.outline), "x": 0, "y": 0, "rotation": 0}
        if any(abs(side - own) > 1 for side, own in zip(tile.size_in_cell, grid.cell, strict=True)):
            note("changed: a tile of another size than its cell, and without collision shapes, became that cell")
            return thing | outline
        to_tile = stretch(tile.extent[0] / grid.cell[0], tile.extent[1] / grid.cell[1])
        return carried(thing | outline, tile.in_cell() @ to_tile)

    def collision_shapes(self, thing: Json, frame: Affine, note: Callable[[str], None]) -> list[Json]:
        """Return the collision shapes of the object's tile, each as an object in the frame."""
        tile, shapes = thing["tile"], []
        common = {key: thing[key] for key in ("id", "name") if thing.get(key)}
        for instance in tile.collision.get("objects", ()):
            shape = self._with_template(instance, tile.folder)
            if shape is None or is_hidden(shape):
                note(f"left out: a collision shape {'that is hidden' if shape else 'whose template is missing'}")
                continue
            own = self._classes.shown(tile.collision) | self._classes.defaults(shape["class"]) | shape["own"]
            for name in [name for name, value in own.items() if name.lower() == PATH and type(value) is int]:
                del own[name]  # an id within the tile, which means another object in the map
                note(f"ignored: the property {name} of a collision shape")
            shape |= {"id": 1, "class": shape["class"] or thing["class"]} | common
            shape["properties"] = thing["properties"] | own | thing["own"]
            projection = tile.collision_projection
            shapes.append(carried(projected(shape, projection) if projection else shape, frame))
        return shapes
