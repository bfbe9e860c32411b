"""The places where Tiled shows the cells and the objects of a map, in each orientation."""

from ropewright._formats.tiled.affine import Affine
from ropewright._formats.tiled.properties import Json
from ropewright._formats.tiled.source import number
from ropewright._model.fields import LevelError
from ropewright._sim.geometry.lattice import XY


def isometric_projection(cell: XY, rows: float) -> Affine:
    """Return the projection of objects, whose coordinates count a cell's height for each cell along either axis."""
    width, height = cell
    if not height:
        raise LevelError("an isometric grid needs a tile height")
    return Affine((width / height / 2, 0.5), (-width / height / 2, 0.5), (rows * width // 2, 0))


class Grid:
    """An orthogonal grid of cells, and the base of the other orientations."""

    is_orthogonal = True
    is_hexagonal = False  # which gives the flags of a tile another meaning
    alignment = "bottomleft"  # of a tile object whose tileset names none
    projection: Affine | None = None

    def __init__(self, tiled: Json) -> None:
        self.cell: XY = number(tiled, "tilewidth"), number(tiled, "tileheight")
        self.tiles = int(number(tiled, "width")), int(number(tiled, "height"))

    @property
    def size(self) -> XY:
        return self.tiles[0] * self.cell[0], self.tiles[1] * self.cell[1]

    def corner(self, column: int, row: int) -> XY:
        """Return the top left of the box round a cell."""
        return column * self.cell[0], row * self.cell[1]

    @property
    def outline(self) -> list[XY]:
        """The outline of a cell, from its corner."""
        width, height = self.cell
        return [(0, 0), (width, 0), (width, height), (0, height)]


class _Isometric(Grid):
    is_orthogonal, alignment = False, "bottom"

    def __init__(self, tiled: Json) -> None:
        super().__init__(tiled)
        self.projection = isometric_projection(self.cell, self.tiles[1])

    @property
    def size(self) -> XY:
        return sum(self.tiles) * self.cell[0] / 2, sum(self.tiles) * self.cell[1] / 2

    def corner(self, column: int, row: int) -> XY:
        width, height = self.cell
        return self.tiles[1] * width // 2 + (column - row - 1) * width / 2, (column + row) * height / 2

    @property
    def outline(self) -> list[XY]:
        width, height = self.cell
        return [(width / 2, 0), (width, height / 2), (width / 2, height), (0, height / 2)]


class _Staggered(Grid):
    """A grid of hexagons, or of diamonds, which are hexagons with two sides of no length.

    It is worked out for shifted rows. With shifted columns, x and y change places.
    """

    is_orthogonal = False

    def __init__(self, tiled: Json) -> None:
        super().__init__(tiled)
        self.is_hexagonal = tiled["orientation"] == "hexagonal"
        self.cell = self.cell[0] // 2 * 2, self.cell[1] // 2 * 2  # Tiled rounds them down to even numbers
        self._by_columns, self._shifted = tiled.get("staggeraxis") == "x", int(tiled.get("staggerindex") != "even")
        self._width, self._height = self._swapped(*self.cell)
        side = number(tiled, "hexsidelength") * self.is_hexagonal
        self._tip = (self._height - side) // 2
        self._pitch = self._tip + side

    def _swapped(self, x: float, y: float) -> XY:
        return (y, x) if self._by_columns else (x, y)

    @property
    def size(self) -> XY:
        columns, rows = self._swapped(*self.tiles)
        return self._swapped((columns + (rows > 1) / 2) * self._width, rows * self._pitch + self._tip)

    def corner(self, column: int, row: int) -> XY:
        along, line = self._swapped(column, row)
        return self._swapped((along + (line % 2 == self._shifted) / 2) * self._width, line * self._pitch)

    @property
    def outline(self) -> list[XY]:
        width, height, tip = self._width, self._height, self._tip
        right = [(width / 2, 0), (width, tip), (width, height - tip)]
        left = [(width - x, height - y) for x, y in right]
        return list(dict.fromkeys(self._swapped(x, y) for x, y in right + left))


_GRIDS = {"orthogonal": Grid, "isometric": _Isometric, "staggered": _Staggered, "hexagonal": _Staggered}


def grid_of(tiled: Json) -> Grid:
    if (orientation := tiled.get("orientation", "orthogonal")) not in _GRIDS:
        raise LevelError(f"the map is {orientation}; the orientations that are imported are {', '.join(_GRIDS)}")
    return _GRIDS[orientation](tiled)
