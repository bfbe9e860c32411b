"""A spatial index that can be updated one box at a time."""

from collections.abc import Hashable
from typing import Generic, TypeVar

from ropewright._sim.geometry.lattice import Box, Point

Key = TypeVar("Key", bound=Hashable)


class Grid(Generic[Key]):
    """An index of boxes in layers of square cells, each layer four times coarser than the one before.

    A box is filed once: under its top left corner, in the finest layer whose cells are as large as it is.
    """

    def __init__(self, finest_bits: int = 13) -> None:
        """Make an empty grid whose finest cells are 2 ** finest_bits units wide."""
        self._finest_bits = finest_bits
        self._layers: dict[int, dict[Point, dict[Key, Box]]] = {}

    def _place(self, box: Box) -> tuple[int, Point]:
        excess = max(box[2] - box[0], box[3] - box[1]).bit_length() - self._finest_bits
        bits = self._finest_bits + (excess + excess % 2 if excess > 0 else 0)
        return bits, (box[0] >> bits, box[1] >> bits)

    def insert(self, key: Key, box: Box) -> None:
        bits, cell = self._place(box)
        self._layers.setdefault(bits, {}).setdefault(cell, {})[key] = box

    def remove(self, key: Key, box: Box) -> None:
        """Remove a key. The box must be the one that it was inserted with."""
        bits, cell = self._place(box)
        layer = self._layers[bits]
        del layer[cell][key]
        if not layer[cell]:
            del layer[cell]

    def query(self, box: Box) -> list[Key]:
        """Return the keys whose boxes meet this one, in no particular order. The box's edges may be fractions."""
        left, top, right, bottom = box
        found: list[Key] = []
        for bits, layer in self._layers.items():
            size = 1 << bits
            west, east = left // size - 1, right // size + 1  # The cells run up to the second, and do not include it.
            north, south = top // size - 1, bottom // size + 1
            if (east - west) * (south - north) > len(layer):
                cells = [cell for (x, y), cell in layer.items() if west <= x < east and north <= y < south]
            else:
                cells = [layer[x, y] for x in range(west, east) for y in range(north, south) if (x, y) in layer]
            found += [
                key
                for cell in cells
                for key, other in cell.items()
                if other[0] <= right and left <= other[2] and other[1] <= bottom and top <= other[3]
            ]
        return found
