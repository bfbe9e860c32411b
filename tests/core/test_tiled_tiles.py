"""What tiles become, in tile layers and as tile objects."""

import base64
import json
import struct

import pytest
import shapely

import ropewright as rw
from ropewright._formats.tiled.tile_data import zstd
from support.drawing import png
from support.foreign_maps import (
    ACROSS,
    DIAGONAL,
    DOWN,
    area_of,
    bounds,
    box,
    imported,
    properties,
    shapes,
    tag,
    tiles,
    tileset,
    tmx,
)

SLOPE = tag("tile", shapes(tag("object", tag("polygon", points="0,0 32,0 32,-32"), x=0, y=32)), id=0)
SPIKES = tag("tile", properties(deadly=True), shapes(box(0, 24, 32, 8)), id=1)
TILES = tileset(SLOPE, SPIKES, tag("tile", id=2, type="pickup"))


def test_tiles_bring_their_shapes_properties_and_classes(tmp_path):
    level, report = imported(tmp_path, tmx(TILES, tiles([[0] * 5, [1, 0, 2, 0, 3]])), walls=["W"])
    assert report == []
    assert level.objects == (
        rw.Polygon(id="polygon1", layer="W", points=[(0, 64), (32, 32), (32, 64)]),
        rw.Rect(id="rect1", layer="W", x=64, y=56, width=32, height=8, deadly=True),
        rw.Pickup(id="pickup1", layer="W", x=144, y=48, radius=16),
    )


def test_only_boxes_that_are_alike_and_meet_are_merged(tmp_path):
    rows = [[2, 2 | ACROSS, 2, 4, 5], [2, 2 | DIAGONAL, 0, 5, 4], [0, 2 | DIAGONAL, 2 | DOWN, 0, 0]]
    level, report = imported(tmp_path, tmx(TILES, tiles(rows)), walls=["W"])
    assert bounds(level) == [(0, 24, 96, 32), (96, 0, 160, 64), (0, 56, 32, 64), (56, 32, 64, 96), (64, 64, 96, 72)]
    assert [thing.deadly for thing in level.objects] == [True, False, True, True, True]
    assert report == ["4 × changed: a tile without collision shapes, unlike others, is all wall"]


PICTURE = tag("image", source="a.png", width=100, height=50)


@pytest.mark.parametrize(
    ("tiles_used", "expected"),
    [
        (tileset(tilewidth=64, tileheight=64), (0, 0, 64, 64)),
        (tileset(tag("tileoffset", x=3, y=-4), tilewidth=16, tileheight=16), (3, 44, 19, 60)),
        (tileset(tag("tile", PICTURE, id=0)), (0, 14, 100, 64)),
        (tileset(tag("tile", PICTURE, id=0, x=5, y=5, width=20, height=10)), (0, 54, 20, 64)),
        (tileset(tag("tile", tag("image", source="a.png"), id=0)), (0, 44, 40, 64)),
        (tileset(tag("tile", PICTURE, id=0), tilerendersize="grid"), (0, 32, 32, 64)),
        (tileset(tag("tile", PICTURE, id=0), tilerendersize="grid", fillmode="preserve-aspect-fit"), (0, 40, 32, 56)),
        (tileset(tag("tile", shapes(box(4, 4, 0, 0)), id=0)), (0, 32, 32, 64)),
        (tag("tileset", firstgid=1, source="gone.tsx"), (0, 32, 32, 64)),
    ],
    ids=["large", "offset", "collection", "part", "size in the file", "to grid", "fitted", "stray click", "missing"],
)
def test_a_tile_without_shapes_is_as_large_as_it_is_drawn(tmp_path, tiles_used, expected):
    (tmp_path / "a.png").write_bytes(png(40, 20))
    assert bounds(imported(tmp_path, tmx(tiles_used, tiles([[0], [1]])), walls=["W"])[0]) == [expected]


def test_each_shape_has_its_own_class_and_properties(tmp_path):
    parts = shapes(
        box(0, 0, 8, 8, properties(deadly=False)),
        box(8, 8, 16, 16, tag("ellipse")),
        box(4, 28, 0, 0, tag("point"), type="start"),
        box(visible=0),
    )
    text = tmx(tileset(tag("tile", properties(deadly=True), parts, id=0)), tiles([[1 | ACROSS] * 2]))
    level, report = imported(tmp_path, text, walls=["W"])
    seen = [(thing.type, thing.x, thing.y, getattr(thing, "deadly", None)) for thing in level.objects]
    assert seen[3:] == [("rect", 56, 0, False), ("pillar", 48, 16, True), ("start", 60, 28, None)]
    assert report == [
        "2 × left out: a collision shape that is hidden",
        "2 × changed: a circle became a pillar of many sides",
    ]


def test_a_marker_with_shapes_is_one_marker(tmp_path):
    coin = tileset(tag("tile", shapes(box(), box(20, 20)), id=0, class_="pickup"))
    level, report = imported(tmp_path, tmx(coin, shapes(box(0, 32, 32, 32, gid=1))))
    assert [(thing.type, thing.x, thing.y) for thing in level.objects] == [("pickup", 16, 16)]
    assert report == ["2 × ignored: a collision shape of a tile of the class pickup"]


def test_tile_objects_come_in_as_their_shapes_and_bare_ones_only_if_chosen(tmp_path):
    objects = (
        box(0, 64, 32, 32, gid=1),
        box(64, 64, 32, 32, gid=1, type="polygon"),
        box(0, 128, 64, 64, properties(deadly=False), gid=2 | DOWN),
        box(32, 48, 16, 16, gid=4),
    )
    text = tmx(TILES, shapes(*objects, name="fence"))
    level, report = imported(tmp_path, text)
    assert [area_of(thing).area for thing in level.objects] == [512, 512, 1024]
    assert (bounds(level)[2], level.objects[2].deadly) == ((0, 64, 64, 80), False)
    assert report == [
        '1 × left out: a tile object without collision shapes in the layer "fence", which was not chosen as walls'
    ]
    assert bounds(imported(tmp_path, text, walls=["fence"])[0])[3] == (32, 32, 48, 48)


def test_tilesets_and_templates_in_other_folders_and_formats(tmp_path):
    (tmp_path / "art").mkdir()
    tile = {"id": 1, "objectgroup": {"objects": [{"template": "strip.tx", "x": 0, "y": 24}]}}
    (tmp_path / "art/t.tsj").write_text(json.dumps({"tilewidth": 32, "tileheight": 32, "tiles": [tile]}))
    (tmp_path / "art/strip.tx").write_text(tag("template", box(0, 0, 32, 8, properties(deadly=True))))
    spike = {"tileset": {"firstgid": 1, "source": "t.tsj"}, "object": {"gid": 2, "width": 64, "height": 32}}
    (tmp_path / "art/spike.tj").write_text(json.dumps(spike))
    instance = tag("object", template="art\\spike.tj", x=100, y=100)
    text = tmx(TILES, tag("tileset", firstgid=10, source="art/t.tsj"), tiles([[11]]), shapes(instance))
    level, report = imported(tmp_path, text, walls=["W"])
    assert (bounds(level), report) == ([(0, 24, 32, 32), (100, 92, 164, 100)], [])
    assert all(thing.deadly for thing in level.objects)


def test_old_json_holds_the_properties_of_tiles_apart(tmp_path):
    old = {"firstgid": 1, "tilewidth": 8, "tileheight": 8, "tileproperties": {"1": {"deadly": True}}}
    layer = {"type": "tilelayer", "name": "W", "width": 2, "height": 1, "data": [1, 2]}
    tiled = {"orientation": "orthogonal", "tilewidth": 8, "tileheight": 8, "tilesets": [old], "layers": [layer]}
    level, _ = imported(tmp_path, json.dumps(tiled), "map.json", walls=["W"])
    assert [thing.deadly for thing in level.objects] == [False, True]


def test_the_shapes_of_an_isometric_tileset_lie_on_its_grid(tmp_path):
    grid = tag("grid", orientation="isometric", width=64, height=32)
    cubes = tileset(grid, tag("tile", shapes(box(0, 0, 32, 32)), id=0), tilewidth=64, tileheight=64)
    text = tmx(cubes, tiles([[1, 2]]), orientation="isometric", tilewidth=64, height=1)
    level, report = imported(tmp_path, text, walls=["W"])
    diamonds = [
        shapely.Polygon([(x, y + 16), (x + 32, y), (x + 64, y + 16), (x + 32, y + 32)]) for x, y in ((0, 0), (32, 16))
    ]
    assert shapely.equals([*map(area_of, level.objects)], diamonds).all()
    assert "1 × changed: a tile of another size than its cell, and without collision shapes, became that cell" in report


@pytest.mark.parametrize(
    ("head", "size"),
    [
        ({"orientation": "staggered", "tilewidth": 64}, (672, 336)),
        ({"orientation": "hexagonal", "hexsidelength": 16}, (336, 488)),
        ({"orientation": "hexagonal", "hexsidelength": 16, "staggeraxis": "x"}, (248, 656)),
        ({"orientation": "isometric", "tilewidth": 64}, (960, 480)),
    ],
)
def test_the_size_of_a_map_follows_its_orientation(tmp_path, head, size):
    assert imported(tmp_path, tmx(width=10, height=20, **head))[0].size == size


def zstd_map(data):
    packed = tag("data", base64.b64encode(data).decode(), encoding="base64", compression="zstd")
    return tmx(tag("layer", packed, name="W", width=3, height=1))


def test_a_zstd_layer_is_read(tmp_path):
    level, _ = imported(tmp_path, zstd_map(zstd.compress(struct.pack("<3I", 0, 1, 1))), walls=["W"])
    assert bounds(level) == [(32, 0, 96, 32)]


@pytest.mark.parametrize(
    ("data", "words"),
    [(zstd.compress(bytes(5_000_000)), "does not hold the 3 × 1 tiles"), (b"nonsense", "zstd data is damaged")],
    ids=["inflating", "damaged"],
)
def test_a_bad_layer_stops_the_import_only_if_it_is_chosen(tmp_path, data, words):
    with pytest.raises(rw.LevelError, match=f'tile layer "W": .*{words}'):
        imported(tmp_path, zstd_map(data), walls=["W"])
    assert imported(tmp_path, zstd_map(data))[1] == ['1 × left out: the tile layer "W", which was not chosen as walls']


def test_walls_merge_across_the_parts_in_which_a_large_layer_is_read(tmp_path):
    level, _ = imported(tmp_path, tmx(tiles([[0] + [1] * 600] * 600)), walls=["W"])
    assert bounds(level) == [(32, 0, 601 * 32, 600 * 32)]
