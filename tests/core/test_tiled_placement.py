"""Imported tiles and objects lie where Tiled itself draws them. Each tile's picture is exactly its collision shape."""

import numpy as np
import pytest
import shapely
from PySide6.QtGui import QImage

import ropewright as rw
from support.foreign_maps import (
    ACROSS,
    DIAGONAL,
    DOWN,
    TURNED,
    area_of,
    box,
    imported,
    shapes,
    tag,
    tiles,
    tileset,
    tmx,
)
from support.programs import require_program, run_program

HEX = {"orientation": "hexagonal", "hexsidelength": 24}
GRIDS = {
    "orthogonal": {},
    "isometric": {"orientation": "isometric"},
    **{
        f"{kind['orientation']} {axis} {index}": kind | {"staggeraxis": axis, "staggerindex": index}
        for kind in ({"orientation": "staggered"}, HEX)
        for axis in "xy"
        for index in ("odd", "even")
    },
}
CELL = {"tilewidth": 64, "tileheight": 48, "width": 19, "height": 16}
FLAGS = [a | b | c for a in (0, ACROSS) for b in (0, DOWN) for c in (0, DIAGONAL)]
ALIGNMENTS = [
    "unspecified",
    "topleft",
    "top",
    "topright",
    "left",
    "center",
    "right",
    "bottomleft",
    "bottom",
    "bottomright",
]


def inside(area, width, height):
    shapely.prepare(area)
    return shapely.contains_xy(area, *np.meshgrid(np.arange(width) + 0.5, np.arange(height) + 0.5))


def picture(folder, outline, width, height):
    pixels = (inside(shapely.Polygon(outline), width, height) * 0xFF000000).astype(np.uint32)
    QImage(pixels.data, width, height, QImage.Format.Format_ARGB32).save(str(folder / "t.png"))
    return tag("image", source="t.png", width=width, height=height)


def flags(folder, width, height, *children, **attributes):
    """A tileset of one tile, which no flip or turn leaves the same."""
    outline = [(2, 2), (width - 2, 2), (width - 2, height // 3), (width // 3, height // 2), (2, height - 2)]
    shape = tag("object", tag("polygon", points=" ".join(f"{x},{y}" for x, y in outline)))
    image, tile = picture(folder, outline, width, height), tag("tile", shapes(shape), id=0)
    return tileset(*children, image, tile, tilewidth=width, tileheight=height, **attributes)


def layer_of(cells, **attributes):
    rows = [[cells.get((x, y), 0) for x in range(CELL["width"])] for y in range(CELL["height"])]
    return tiles(rows, **attributes)


def assert_as_drawn(folder, text, within=1.1, margin=(0, 0)):
    level, _ = imported(folder, text, walls=["W"])
    run_program(folder, require_program("tmxrasterizer"), "--no-smoothing", "map.tmx", "drawn.png")
    image = QImage(str(folder / "drawn.png")).convertToFormat(QImage.Format.Format_ARGB32)
    size = image.width(), image.height()
    drawn = np.frombuffer(image.constBits(), np.uint32).reshape(size[::-1]) >> 24 != 0
    area = shapely.union_all([area_of(thing) for thing in level.objects])
    assert (level.size, drawn.sum() > 1000) == ((size[0] - margin[0], size[1] - margin[1]), True)
    assert np.count_nonzero(inside(area.buffer(-within), *size) & ~drawn) == 0
    assert np.count_nonzero(drawn & ~inside(area.buffer(within), *size)) == 0
    run_program(folder, require_program("tiled"), "--export-map", "json", "map.tmx", "map.tmj")
    assert rw.import_level(folder / "map.tmj", walls=["W"])[0].objects == level.objects


@pytest.mark.parametrize("size", [(64, 48), (80, 110)], ids=["fitting", "large"])
@pytest.mark.parametrize("grid", GRIDS)
def test_flipped_tiles_with_offsets(tmp_path, grid, size):
    gids = [1 | flag | turn for flag in FLAGS for turn in (0, TURNED)[: 1 + ("hex" in grid)]]
    cells = {(3 + index % 4 * 3, 4 + index // 4 * 3): gid for index, gid in enumerate(gids)}
    tiles_used = flags(tmp_path, *size, tag("tileoffset", x=5, y=-7))
    text = tmx(tiles_used, layer_of(cells, offsetx=9, offsety=4), **CELL | GRIDS[grid])
    assert_as_drawn(tmp_path, text, margin=(9, 4))


@pytest.mark.parametrize("grid", GRIDS)
def test_tiles_without_shapes_fill_their_cells(tmp_path, grid):
    side = 12 * ("hex" in grid)
    across, down = (side, 0) if " x " in grid else (0, side)
    outline = [(32 - across, 0), (32 + across, 0), (64, 24 - down), (64, 24 + down)]
    outline += [(64 - x, 48 - y) for x, y in outline]
    image = picture(tmp_path, outline if GRIDS[grid] else [(0, 0), (64, 0), (64, 48), (0, 48)], 64, 48)
    cells = {(x, y): 1 for x in range(19) for y in range(16) if (x * x + y * 3 + x * y) % 7 > 1}
    assert_as_drawn(tmp_path, tmx(tileset(image, tilewidth=64, tileheight=48), layer_of(cells), **CELL | GRIDS[grid]))


@pytest.mark.parametrize(
    ("grid", "alignment"),
    [*(("orthogonal", each) for each in ALIGNMENTS), *((each, "unspecified") for each in list(GRIDS)[1::4])],
)
def test_tile_objects_flipped_stretched_and_turned(tmp_path, grid, alignment):
    objects = [
        box(150 + index * 130, 150 + row * 130, *size, gid=1 | flag, rotation=angle, id=1 + row * 4 + index)
        for index, flag in enumerate((0, ACROSS, DOWN, ACROSS | DOWN))
        for row, (size, angle) in enumerate([((0, 0), 0), ((90, 50), 0), ((50, 70), 35)])
    ]
    tiles_used = flags(tmp_path, 60, 44, tag("tileoffset", x=5, y=-7), objectalignment=alignment)
    assert_as_drawn(tmp_path, tmx(tiles_used, shapes(*objects, name="W"), **CELL | GRIDS[grid]), within=1.6)


def test_shapes_of_an_isometric_map_are_projected_and_then_turned(tmp_path):
    kinds = ("", tag("polygon", points="0,0 90,10 20,70"))
    objects = [
        box(150 + index * 200, 150 + row * 250, 120, 70, kind, rotation=angle, id=1 + row * 3 + index)
        for index, kind in enumerate(kinds)
        for row, angle in enumerate((0, 40))
    ]
    text = tmx(shapes(*objects, name="W"), **CELL | GRIDS["isometric"])
    assert_as_drawn(tmp_path, text, within=7)  # Tiled adds an outline, its shadow and a dot


def test_an_isometric_ellipse_fills_its_projected_box(tmp_path):
    """Not against Tiled 1.8, which draws this one outside the frame that it draws for it."""
    objects = (box(150, 150, 120, 70, kind, rotation=40) for kind in ("", tag("ellipse")))
    level, report = imported(tmp_path, tmx(shapes(*objects), **CELL | GRIDS["isometric"]))
    frame, ellipse = map(area_of, level.objects)
    assert (frame.buffer(0.02).contains(ellipse), ellipse.area / frame.area) == (True, pytest.approx(np.pi / 4, 0.01))
    assert report == ["1 × changed: an ellipse became a polygon"]
