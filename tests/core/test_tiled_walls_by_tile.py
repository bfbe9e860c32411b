"""Telling walls from floor in one tile layer: by a choice, or by what the tileset says."""

import pytest
import shapely

import ropewright as rw
from ropewright._formats.importing import read_import
from support.foreign_maps import ACROSS, area_of, box, imported, properties, shapes, tag, tiles, tileset, tmx

FLOOR, WALL, LAVA = 1, 2, 3
MAZE = [[2, 2, 2, 2, 2], [1, 1, 2, 3, 2], [2, 1, 1, 1, 1], [2, 2 | ACROSS, 2, 2, 2]]
BLOCK = '1 × warning: the tile layer "W" is one solid block; choose which of its tiles are walls'


def maze(*described, **layer):
    return tmx(tileset(*described), tiles(MAZE, **layer))


def tile(gid, *children, **attributes):
    return tag("tile", *children, id=gid - 1, **attributes)


def cells(*gids):
    return {(x, y) for y, row in enumerate(MAZE) for x, gid in enumerate(row) if gid & ~ACROSS in gids}


def covered(level, deadly=False):
    solids = [area_of(thing) for thing in level.objects if isinstance(thing, rw.Solid) and thing.deadly == deadly]
    return {(x, y) for x, y in cells(1, 2, 3) if shapely.contains_xy(solids, 32 * x + 16, 32 * y + 16).any()}


@pytest.mark.parametrize("choices", [{}, {"walls": ["W"]}], ids=["unasked", "layer chosen"])
@pytest.mark.parametrize(
    "mark",
    [
        tile(WALL, properties(solid=True)),
        tile(WALL, properties(Collides="true")),
        tile(WALL, properties(is_wall=1)),
        tile(WALL, properties(walkable=False)),
        tile(WALL, properties(type="wall")),
        tile(WALL, type="Wall"),
        tile(WALL, class_="solid"),
        tile(WALL, shapes(box(0, 0, 32, 32))),
    ],
)
def test_the_tiles_that_the_tileset_marks_are_the_walls(tmp_path, mark, choices):
    level, report = imported(tmp_path, maze(mark), **choices)
    assert (covered(level), report) == (cells(WALL), ['7 × left out: a tile in the layer "W" that is no wall'])


@pytest.mark.parametrize("mark", [tile(FLOOR, properties(solid=False)), tile(FLOOR, type="floor")])
def test_a_tile_that_is_marked_as_floor_is_no_wall_in_a_layer_of_walls(tmp_path, mark):
    assert covered(imported(tmp_path, maze(mark), walls=["W"])[0]) == cells(WALL, LAVA)
    assert imported(tmp_path, maze(mark))[0].objects == ()


def test_a_layer_of_deadly_walls_loses_no_tile_to_the_marks(tmp_path):
    level, _ = imported(tmp_path, maze(tile(WALL, properties(solid=True)), tile(LAVA, type="floor")), deadly=["W"])
    assert covered(level, deadly=True) == cells(FLOOR, WALL, LAVA)


def test_deadly_tiles_and_markers_come_in_with_the_marked_walls(tmp_path):
    lava = tile(LAVA, properties(deadly=True, solid=False))
    level, _ = imported(tmp_path, maze(tile(WALL, type="wall"), lava, tile(FLOOR, type="pickup")))
    assert (covered(level), covered(level, deadly=True)) == (cells(WALL), cells(LAVA))
    assert sum(isinstance(thing, rw.Pickup) for thing in level.objects) == len(cells(FLOOR))


def test_one_solid_block_is_reported_until_its_tiles_are_told_apart(tmp_path):
    assert imported(tmp_path, maze(), walls=["W"])[1] == [BLOCK]
    level, report = imported(tmp_path, maze(), walls=["W"], ignore=["t:0"])
    assert (covered(level), BLOCK in report) == (cells(WALL, LAVA), False)


def test_each_tile_takes_its_own_role(tmp_path):
    level, report = imported(tmp_path, maze(), walls=["T:1"], deadly=["t:2"], decoration=["t:0"])
    assert (covered(level), covered(level, deadly=True), report) == (cells(WALL), cells(LAVA), [])
    assert sum(each.extent[0] * each.extent[1] for each in level.objects if isinstance(each, rw.Patch)) == 6 * 32 * 32


def test_a_tile_wins_over_its_property_and_that_over_its_mark(tmp_path):
    text = maze(*(tile(gid, properties(stone=True, solid=gid == FLOOR), type=f"c{gid}") for gid in (1, 2, 3)))
    assert covered(imported(tmp_path, text, walls=["stone"], ignore=["t:0"])[0]) == cells(WALL, LAVA)
    level, _ = imported(tmp_path, text, walls=["c2"], deadly=["class=c3"], ignore=["solid=true"])
    assert (covered(level), covered(level, deadly=True)) == (cells(WALL), cells(LAVA))


@pytest.mark.parametrize(("layer", "choices"), [({"visible": 0}, {}), ({}, {"ignore": ["W"]})])
def test_no_tile_comes_from_a_hidden_or_ignored_layer(tmp_path, layer, choices):
    assert imported(tmp_path, maze(tile(WALL, type="wall"), **layer), walls=["t:0"], **choices)[0].objects == ()


def test_tiles_are_listed_by_tileset_with_their_counts_and_their_places_in_its_image(tmp_path):
    (tmp_path / "sheet.png").touch()
    sheet = tileset(tag("image", source="sheet.png", width=70), tile(1, type="wall"), margin=2, spacing=1, firstgid=2)
    (file := tmp_path / "m.tmx").write_text(tmx(tileset(), sheet, tiles([[1, 2, 2, 4, 4, 4]])))
    assert [(*each[:4], each.picture and each.picture[1:]) for each in read_import(file, {}).sources] == [
        ("W", "layer", 6, "walls", None),
        ("class=wall", "property", 2, "walls", None),
        ("t@2:2", "tile", 3, "ignore", (2, 35, 32, 32)),
        ("t@2:0", "tile", 2, "walls", (2, 2, 32, 32)),
        ("t:0", "tile", 1, "ignore", None),
    ]
    with pytest.raises(rw.LevelError, match=r'no layer, tile or property "t:9"; .* its tiles are t@2:2, t@2:0, t:0'):
        rw.import_level(file, walls=["t:9"])


def test_a_damaged_tileset_stops_only_an_import_that_asks_for_its_tiles(tmp_path):
    text = tmx(tileset(tilewidth="wide"), tiles(MAZE))
    assert imported(tmp_path, text)[0].objects == ()
    with pytest.raises(rw.LevelError, match="tilewidth"):
        imported(tmp_path, text, walls=["W"])
