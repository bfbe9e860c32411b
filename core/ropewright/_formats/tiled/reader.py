"""A Tiled map as a level: which of its layers and objects come in, and as what."""

from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from ropewright._formats.game_files.game_view import GameView
from ropewright._formats.imports.builder import LevelBuilder
from ropewright._formats.imports.choices import Role, Source
from ropewright._formats.stored.level_file import PART_OF, decode_head
from ropewright._formats.stored.project_file import Project
from ropewright._formats.stored.versions import require_no_reserved_keys, version_for, version_of
from ropewright._formats.tiled.classes import Classes
from ropewright._formats.tiled.grid import grid_of
from ropewright._formats.tiled.layers import Layer, hidden_name, layers_of, merged_sources, sources_in
from ropewright._formats.tiled.object_reader import ObjectReader, draw_order, exact_values
from ropewright._formats.tiled.properties import PATH, Json
from ropewright._formats.tiled.property_reader import PropertyReader
from ropewright._formats.tiled.source import LinkedFiles, class_of, is_hidden, read_map_file
from ropewright._formats.tiled.things import ObjectResolver
from ropewright._formats.tiled.tile_data import (
    MOST_TILES,
    MOST_TILES_IN_ALL,
    Census,
    census_of,
    count_cells,
    require_few_tiles,
)
from ropewright._formats.tiled.tile_roles import TileCatalogue, TileRoles
from ropewright._formats.tiled.walls import Stamp, TileLayer
from ropewright._formats.tiled.writer import MAIN_LAYER, layer_name, tiles_across
from ropewright._model.fields import MAX_OBJECTS, LevelError, show
from ropewright._model.level import Level, PlayerSettings, RopeSettings, require_object_count
from ropewright._model.objects import LevelObject, Solid
from ropewright._model.progress import reported
from ropewright._model.shapes import body_box, rings_of
from ropewright._sim.geometry.lattice import box_around, to_pixels, to_point


def _reason_to_leave_out(layer: Layer) -> str | None:
    if layer.role == "ignore":
        return "was chosen to be ignored"
    if layer.is_left_hidden:
        return "is hidden"
    return "was not chosen as walls" if layer.holds_tiles and not layer.role else None


class MapReader:
    def __init__(self, path: Path, builder: LevelBuilder) -> None:
        self._builder, self._map, self._title = builder, read_map_file(path), path.stem
        self._grid, files = grid_of(self._map), LinkedFiles(path.parent, builder.note)
        self._files = files
        self._classes = Classes(path.parent, files)
        self._head = exact_values(self._classes.own(self._map))  # None in a map that Ropewright did not export
        self._original: Level | None = None
        self._version, declared = 1, None
        if self._head:
            self._original, self._version = decode_head(self._head)
            project = GameView().home_of(path).project
            declared = {kind.name for kind in project.kinds} if isinstance(project, Project) else set()
        self._things = ObjectResolver(self._map, path.parent, self._grid, files, self._classes)
        layers = list(layers_of(Layer(self._map), self._classes, builder.choices))
        instances = [self._instances(layer) for layer in layers]
        require_object_count(sum(map(len, instances)))
        self._layers = [
            (layer, list(self._placed(layer, own)))
            for layer, own in zip(layers, instances, strict=True)
            if own or not layer.is_resolved
        ]
        placed = [thing for _, things in self._layers for thing in things]
        self._objects = ObjectReader(self._things, placed, self._version, declared)

    def _instances(self, layer: Layer) -> list[Json]:
        """Return the layer's objects, without the resolved parts and their paths, which the others give again."""
        objects: list[Json] = layer.entries.get("objects", [])
        if not layer.is_resolved:
            return objects
        return [thing for thing in objects if PART_OF not in self._classes.own(thing) and class_of(thing) != PATH]

    def _placed(self, layer: Layer, instances: list[Json]) -> Iterator[Json]:
        for instance in reported(instances):
            if (thing := self._things.of_object(instance, layer)) is None:
                self._builder.note("left out: an object whose template is missing")
                continue
            try:
                yield self._things.placed(thing, layer)
            except LevelError as error:
                self._builder.note(f"left out: object {thing.get('id', '')}, since {error}")

    def read(self) -> Level:
        roles = self._tile_roles()
        tile_layers = self._tile_layers(roles)
        tile_sources = merged_sources(source for each in roles.values() for source in each.sources(self._files))
        by_use = sorted(tile_sources, key=lambda source: (source.sort, -source.shapes))
        for source in (*merged_sources(self._sources(roles)), *by_use):
            self._builder.choices.note(source)
        for layer, _ in self._layers:
            if layer.holds_tiles:
                self._read_tiles(layer, roles[id(layer)], tile_layers[id(layer)])
            elif layer.entries.get("type") == "imagelayer":
                self._builder.note("left out: an image layer")
            elif not _reason_to_leave_out(layer):
                self._note_parallax(layer)
        placed = [(thing, layer) for layer, things in self._layers for thing in things]
        for thing, layer in reported(sorted(placed, key=lambda pair: draw_order(pair[0]))):
            if not self._objects.is_followed(thing):
                self._read_object(thing, layer)
        level, inert = self._level(), self._objects.inert
        require_no_reserved_keys(level, self._version)
        for name in inert if inert and self._head and version_of(level) > self._version else ():
            self._builder.note(f"kept as a property of your own: {name}, since the map was exported as version 1")
        return level

    def _tile_roles(self) -> dict[int, TileRoles]:
        """Return what the tiles of each tile layer become, keyed by its identity."""
        layers = [layer for layer, _ in self._layers if layer.holds_tiles]
        require_few_tiles([layer.entries for layer in layers if not _reason_to_leave_out(layer)])
        catalogue, chosen = TileCatalogue(self._map, self._things, self._objects), self._builder.choices.roles
        found, room = {}, MOST_TILES_IN_ALL  # The room is for counting the tiles of layers that were not chosen.
        for layer in layers:
            cells, is_chosen = count_cells(layer.entries), not _reason_to_leave_out(layer)
            room -= 0 if is_chosen else cells
            census = census_of(layer.entries) if is_chosen or (cells <= MOST_TILES and room >= 0) else Census(cells)
            try:
                found[id(layer)] = TileRoles(layer, census, catalogue, chosen)
            except (AttributeError, LookupError, TypeError, ValueError):  # A damaged tileset matters only if chosen.
                found[id(layer)] = TileRoles(layer, Census(census.total), catalogue, chosen)
        return found

    def _stamp(self, layer: Layer, roles: TileRoles, role: Role, gid: int) -> Stamp:
        return self._objects.of_tile(gid, layer) if roles.role_of(gid) == role else Stamp([], [], False)

    def _tile_layers(self, roles: dict[int, TileRoles]) -> dict[int, dict[Role, TileLayer]]:
        """Read each tile layer once for each role that its tiles have. All are counted before any object is made."""
        read, room = {key: dict[Role, TileLayer]() for key in roles}, MAX_OBJECTS
        for layer, _ in self._layers:
            for role in (own := roles[id(layer)]).roles if layer.holds_tiles else ():
                try:
                    read[id(layer)][role] = TileLayer(layer, self._grid, partial(self._stamp, layer, own, role), room)
                except ValueError as error:
                    if layer.role or self._builder.choices.roles:
                        raise LevelError(f"tile layer {show(layer.name)}: {error}") from None
                    # Nobody asked for the layer, and the dialog must open for anything to be chosen.
                    self._builder.note(f"left out: the marked walls of the layer {show(layer.name)}, since {error}")
                else:
                    room -= len(read[id(layer)][role])
        return read

    def _sources(self, roles: dict[int, TileRoles]) -> Iterator[Source]:
        for layer, things in self._layers:
            if layer.holds_tiles:
                yield from sources_in(layer, roles[id(layer)].census.total, roles[id(layer)].has_marked_walls)
            elif layer.entries.get("type") != "imagelayer":
                things = [thing for thing in things if not self._objects.is_followed(thing)]
                shown = [thing for thing in things if not is_hidden(thing)]
                yield from sources_in(layer, len(shown), comes_in=not all(map(self._objects.is_picture, shown)))
                for thing in filter(is_hidden, things):
                    yield Source(hidden_name(thing, layer), "layer", 1, "ignore", is_hidden=True)

    def _note_parallax(self, layer: Layer) -> None:
        if layer.has_parallax:
            self._builder.note(f"ignored: the parallax of the layer {show(layer.name)}")

    def _read_tiles(self, layer: Layer, roles: TileRoles, by_role: dict[Role, TileLayer]) -> None:
        """Add a layer's tiles, and note what is left out."""
        note, name = self._builder.note, show(layer.name)
        if not by_role:
            note(f"left out: the tile layer {name}, which {_reason_to_leave_out(layer)}")
            return
        self._note_parallax(layer)
        if roles.is_one_block:
            note(f"warning: the tile layer {name} is one solid block; choose which of its tiles are walls")
        if left_out := roles.left_out:
            note(f"left out: a tile in the layer {name} that is no wall", left_out)
        for role, tiles in by_role.items():
            for what, times in tiles.notes.items():
                note(what, times)
            self._add(tiles, layer, role)

    def _read_object(self, thing: Json, layer: Layer) -> None:
        role, reason = layer.role, _reason_to_leave_out(layer)
        if is_hidden(thing):
            role = self._builder.choices.roles.get(hidden_name(thing, layer))
            if role in (None, "ignore"):
                called = f"the hidden object {show(thing['name'])}" if thing.get("name") else "a hidden object"
                self._builder.note(f"left out: {called} in the layer {show(layer.name)}")
                return
        elif reason:
            self._builder.note(f"left out: an object in the layer {show(layer.name)}, which {reason}")
            return
        objects, notes = self._objects.of_object(thing, layer, is_chosen=role is not None)
        for what in notes:
            self._builder.note(what)
        self._add(objects, layer, role)

    def _add(self, objects: Iterable[LevelObject], layer: Layer, role: Role | None) -> None:
        """Add objects to the level. A role says what solids become; a pickup is a pickup in any layer that comes in."""
        for thing in objects:
            if isinstance(thing, Solid) and role == "decoration":
                kept = {"name": thing.name, "layer": thing.layer, "properties": thing.properties}
                self._builder.decorate(rings_of(thing), thing.color or layer.colour, **kept)
            else:
                self._builder.add(
                    replace(thing, deadly=True) if isinstance(thing, Solid) and role == "deadly" else thing
                )

    def _editor_layers(self) -> list[str]:
        """Return the names of the marked groups. One that was not renamed gets back the exact name that it had."""
        groups = dict.fromkeys(layer.names[0] for layer, _ in self._layers if layer.is_editor_layer)
        kept = [name for name in self._original.editor_layers if layer_name(name) in groups] if self._original else []
        unchanged = set(map(layer_name, kept))
        return kept + ["" if name == MAIN_LAYER else name for name in groups if name not in unchanged]

    def _level(self) -> Level:
        values = self._classes.own(self._map) if self._head else self._classes.shown(self._map)
        properties = PropertyReader(values, self._version, self._builder.note)
        objects, original = tuple(self._builder.objects.values()), self._original
        far = to_point(self._grid.size)
        if original and tiles_across(original) == self._grid.tiles:
            level = original
        else:
            is_unbounded = str(self._map.get("infinite")).lower() in ("1", "true") or not all(far)
            boxes = [body_box(thing) for thing in objects if is_unbounded] or [
                (*to_point(original.origin if original else (0, 0)), *far)
            ]
            left, top, right, bottom = box_around(corner for box in boxes for corner in (box[:2], box[2:]))
            size = to_pixels((max(100, right - left), max(100, bottom - top)))
            level = replace(original or Level(name=self._title, size=size), size=size, origin=to_pixels((left, top)))
        properties.note_original_properties(level, original, version_for(level))
        player = replace(level.player, **properties.fields(PlayerSettings, original and original.player))
        rope = replace(level.rope, **properties.fields(RopeSettings, original and original.rope))
        fields = properties.fields(Level, original) | {"editor_layers": self._editor_layers()}
        return replace(level, player=player, rope=rope, properties=properties.custom(), objects=objects, **fields)
