"""The tiles of a map's tilesets, and where Tiled draws each in its cell or its object."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ropewright._formats.disk.file_names import IMAGE_ENDINGS
from ropewright._formats.disk.files import read_bytes
from ropewright._formats.images.reading import stored_size
from ropewright._formats.imports.choices import Cutout
from ropewright._formats.tiled.affine import Affine, shift, stretch, turn
from ropewright._formats.tiled.grid import Grid, isometric_projection
from ropewright._formats.tiled.properties import (
    FLIPPED_ACROSS,
    FLIPPED_DIAGONALLY,
    FLIPPED_DOWN,
    GID_MASK,
    TURNED_120,
    Json,
)
from ropewright._formats.tiled.source import LinkedFiles, linked_path, number
from ropewright._sim.geometry.lattice import XY


class Tile(NamedTuple):
    """A tile of a tileset. Its entries and its tileset are empty, and it has no size, where they cannot be found."""

    entries: Json
    tileset: Json
    folder: Path  # where the paths in its tileset start
    size: XY
    image: str | None  # from the map's folder, if it has a file to itself
    gid: int  # with its flags
    grid: Grid  # of the map
    local_id: int

    def picture(self, files: LinkedFiles) -> Cutout | None:
        """Return where the tile's picture is, or None if its image cannot be read."""
        name, tileset = self.entries.get("image") or self.tileset.get("image"), self.tileset
        if not name or "://" in str(name) or not files.can_read(file := linked_path(self.folder, name)):
            return None
        width, height = map(int, self.size)
        if self.entries.get("image"):
            return Cutout(file, int(number(self.entries, "x")), int(number(self.entries, "y")), width, height)
        margin, spacing, columns, whole = (
            int(number(tileset, key)) for key in ("margin", "spacing", "columns", "imagewidth")
        )
        row, column = divmod(self.local_id, max(1, columns or (whole - margin + spacing) // max(1, width + spacing)))
        return Cutout(file, margin + column * (width + spacing), margin + row * (height + spacing), width, height)

    @property
    def collision(self) -> Json:
        return self.entries.get("objectgroup") or {}

    @property
    def collision_projection(self) -> Affine | None:
        """The projection of the collision shapes. An isometric tileset has them on a grid at the foot of each tile."""
        grid = self.tileset.get("grid", {})
        if grid.get("orientation") != "isometric":
            return None
        cell = number(grid, "width"), number(grid, "height")
        return shift(0, self.size[1] - cell[1]) @ isometric_projection(cell, 1)

    def _in_box(self, box: XY) -> Affine:
        """Return the map from the tile's own pixels to a box that it is drawn in, with its flips and its offset."""
        (width, height), natural = box, self.extent
        scale = [side / own for side, own in zip(box, natural, strict=True)]
        if self.tileset.get("fillmode") == "preserve-aspect-fit":
            scale = [min(scale)] * 2
        offset = self.tileset.get("tileoffset", {})
        x, y = width / 2 + number(offset, "x") * scale[0], height / 2 + number(offset, "y") * scale[1]
        flips = stretch(*(-1 if self.gid & flag else 1 for flag in (FLIPPED_ACROSS, FLIPPED_DOWN)))
        if self.grid.is_hexagonal:
            flips = turn(60 * bool(self.gid & FLIPPED_DIAGONALLY) + 120 * bool(self.gid & TURNED_120)) @ flips
        elif self.gid & FLIPPED_DIAGONALLY:  # its sides change places, and its bottom left corner stays
            flips @= Affine((0, 1), (1, 0))
            x, y = x + (height - width) / 2, y + (height - width) / 2
        return shift(x, y) @ flips @ stretch(*scale) @ shift(-natural[0] / 2, -natural[1] / 2)

    @property
    def size_in_cell(self) -> XY:
        return self.size if all(self.size) and self.tileset.get("tilerendersize") != "grid" else self.grid.cell

    @property
    def extent(self) -> XY:
        """The tile's size in its own pixels. One without a size counts as a single pixel, which fills any box."""
        return self.size if all(self.size) else (1, 1)

    def in_cell(self) -> Affine:
        """Return the map from the tile to a cell, measured from its corner. A large tile stands on the bottom left."""
        return shift(0, self.grid.cell[1] - self.size_in_cell[1]) @ self._in_box(self.size_in_cell)

    def in_object(self, size: XY) -> Affine:
        """Return the map from the tile to an object of this size, measured from its place, before it is turned."""
        width, height = size[0] or self.size[0], size[1] or self.size[1]
        alignment = str(self.tileset.get("objectalignment", "unspecified")).replace("unspecified", self.grid.alignment)
        across = 0 if "left" in alignment else 1 if "right" in alignment else 0.5
        down = 0 if "top" in alignment else 1 if "bottom" in alignment else 0.5
        return shift(-width * across, -height * down) @ self._in_box((width, height))

    def box_in_object(self, size: XY) -> tuple[XY, XY]:
        """Return the corner and the size of the tile's picture in an object."""
        frame = self.in_object(size)
        (x, y), (far_x, far_y) = frame(0, 0), frame(*self.extent)
        return (min(x, far_x), min(y, far_y)), (abs(far_x - x), abs(far_y - y))


def _tiles_by_id(tileset: Json) -> dict[int, Json]:
    """Return a tileset's tiles by id. Before Tiled 1.2, JSON held them so, with their properties apart."""
    listed = tileset.get("tiles") or []
    pairs = listed.items() if isinstance(listed, dict) else ((number(tile, "id"), tile) for tile in listed)
    tiles = {int(key): tile for key, tile in pairs}
    for key, properties in (tileset.get("tileproperties") or {}).items():
        tiles[int(key)] = tiles.get(int(key), {}) | {"properties": properties}
    return tiles


def _size_of(tile: Json, tileset: Json, file: Path | None, files: LinkedFiles) -> XY:
    """Return a tile's size. One with a file to itself has that file's size, unless it is a part of it."""
    width, height = (number(tile, side) or number(tile, f"image{side}") for side in ("width", "height"))
    if file and not (width and height) and file.suffix.lower() in IMAGE_ENDINGS:
        with suppress(OSError, ValueError):
            if files.can_read(file):
                return stored_size(read_bytes(file))
    return width or number(tileset, "tilewidth"), height or number(tileset, "tileheight")


class Tilesets:
    def __init__(self, map_folder: Path, grid: Grid, files: LinkedFiles) -> None:
        self._map_folder, self._grid, self._files = map_folder, grid, files
        self._indexes: dict[int, dict[int, Json]] = {}  # by the tileset's identity

    def tile(self, gid: int, references: list[Json], folder: Path) -> Tile:
        """Return the tile with this gid. `references` are the tilesets of a map or a template in that folder."""
        earlier = (each for each in references if number(each, "firstgid") <= gid & GID_MASK)
        tileset = reference = max(earlier, key=lambda each: number(each, "firstgid"), default={})
        if "source" in reference:
            tileset = self._files.read(folder, reference["source"], "tileset") or {}
            folder = linked_path(folder, reference["source"]).parent
        if tileset and id(tileset) not in self._indexes:
            self._indexes[id(tileset)] = _tiles_by_id(tileset)
        local = (gid & GID_MASK) - int(number(reference, "firstgid"))
        entries = self._indexes[id(tileset)].get(local, {}) if tileset else {}
        file = linked_path(folder, entries["image"]) if entries.get("image") else None
        image = (
            file.relative_to(self._map_folder).as_posix() if file and file.is_relative_to(self._map_folder) else None
        )
        size = _size_of(entries, tileset, file, self._files)
        return Tile(entries, tileset, folder, size, image, gid, self._grid, local)
