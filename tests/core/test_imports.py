"""Small Tiled maps and SVG drawings, each written to show one trap."""

import base64
import gzip
import json
import math
import struct
import zlib

import pytest
import shapely

import ropewright as rw
from ropewright._model.shapes import outline_of

HEAD = 'orientation="orthogonal" width="4" height="3" tilewidth="10" tileheight="10"'
TILES = [1, 1, 1, 0, 1, 1, 1, 0, 0, 0, 0, 0x80000002]


@pytest.fixture
def read(tmp_path):
    def read(name, text, **options):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return rw.import_level(tmp_path / name, **options)

    return read


def objects(*lines, before=""):
    return f'<map {HEAD}>{before}<objectgroup name="things">{"".join(lines)}</objectgroup></map>'


def area(level):
    return shapely.union_all([shapely.Polygon([(x / 100, y / 100) for x, y in outline_of(t)]) for t in level.objects])


def test_rotation_is_about_the_objects_own_corner_within_nested_offsets(read):
    inner = (
        '<objectgroup offsetx="1" offsety="2">'
        '<object x="10" y="20" width="30" height="10" rotation="90"/></objectgroup>'
    )
    level, _ = read("m.tmx", f'<map {HEAD}><group offsetx="100"><group offsety="200">{inner}</group></group></map>')
    assert area(level).bounds == (101, 222, 111, 252)


def test_kinds_come_from_type_or_class_in_any_case_with_their_properties(read):
    fields = (
        '<properties><property name="Range" type="int" value="70"/><property name="note">a\nb</property></properties>'
    )
    level, report = read(
        "m.tmx",
        objects(
            f'<object id="1" class="TURRET" name="Пушка" x="5" y="6"><point/>{fields}</object>',
            '<object id="2" type="Goal" x="0" y="0" width="20" height="20"><ellipse/></object>',
            (
                '<object id="3" type="orb" x="9" y="9"><properties>'
                '<property name="path" type="object" value="4"/></properties></object>'
            ),
            '<object id="4" x="9" y="9"><polyline points="0,0 30,0"/></object>',
        ),
    )
    assert level.objects == (
        rw.Turret(id="turret1", name="Пушка", layer="things", x=5, y=6, range=70, properties={"note": "a\nb"}),
        rw.Goal(id="goal2", layer="things", x=10, y=10, radius=10),
        rw.Orb(id="orb3", layer="things", x=9, y=9, motion=rw.Motion(path=[(30, 0)])),
    )
    assert report == []


@pytest.mark.parametrize(
    ("shape", "size", "words"),
    [
        ("<ellipse/>", math.pi * 40 * 20, "an ellipse became a polygon"),
        ("<capsule/>", math.pi * 400 + 1600, "a capsule became a polygon"),
        ('<polyline points="0,0 50,0"/>', 52 * 2, "a polyline became a wall"),
        ('<polygon points="0,0 20,20 20,0 0,20"/>', 200, "a self-crossing polygon was repaired"),
    ],
)
def test_other_shapes_become_solids_and_are_reported(read, shape, size, words):
    level, report = read("m.tmx", objects(f'<object x="1" y="1" width="80" height="40">{shape}</object>'))
    assert (area(level).area, words in report[0]) == (pytest.approx(size, rel=0.01), True)


def test_templates_and_tile_anchors_are_honoured_and_missing_files_do_not_stop_it(read, tmp_path):
    (tmp_path / "t.json").write_text(
        '{"object": {"type": "rect", "width": 8, "height": 4, "rotation": 90, "name": "t"}}'
    )
    tilesets = (
        '<tileset firstgid="1" tilewidth="16" tileheight="16"><tile id="0" type="pickup"/></tileset>'
        '<tileset firstgid="9" source="gone.tsx"/>'
    )
    level, report = read(
        "m.tmx",
        objects(
            '<object template="t.json" x="1" y="2" rotation="0"/><object gid="2147483649" x="100" y="100"/>',
            (
                '<object template="gone.tx" x="1" y="1"/><object gid="9" width="5" height="5"/>'
                '<object gid="10"/><object x="3" y="3"/>'
            ),
            before=tilesets,
        ),
    )
    box, key = level.objects
    assert ((box.x, box.y, box.width, box.angle, box.name), (key.x, key.y, key.radius)) == (
        (1, 2, 8, 0, "t"),
        (108, 92, 8),
    )
    assert sorted(line.split(":")[0] for line in report) == [
        *["1 × could not be read"] * 2,
        *["1 × left out"] * 2,
        "2 × left out",
    ]


def packed(compress):
    return base64.b64encode(compress(struct.pack("<12I", *TILES))).decode()


@pytest.mark.parametrize(
    "data",
    [
        f'<data encoding="csv">{",".join(map(str, TILES))}</data>',
        f'<data encoding="base64">{packed(bytes)}</data>',
        f'<data encoding="base64" compression="zlib">{packed(zlib.compress)}</data>',
        f'<data encoding="base64" compression="gzip">{packed(gzip.compress)}</data>',
        "<data>" + "".join(f'<tile gid="{gid}"/>' for gid in TILES) + "</data>",
        '<data encoding="csv"><chunk x="0" y="0" width="2" height="3">1,1,1,1,0,0</chunk>'
        '<chunk x="2" y="0" width="2" height="3">1,0,1,0,0,2</chunk></data>',
    ],
    ids=["csv", "base64", "zlib", "gzip", "xml", "chunks"],
)
def test_a_chosen_tile_layer_becomes_merged_walls(read, data):
    text = f'<map {HEAD}><layer name="rock" width="4" height="3">{data}</layer></map>'
    level, _ = read("m.tmx", text, walls=["rock"])
    assert [(t.x, t.y, t.width, t.height) for t in level.objects] == [(0, 0, 30, 20), (30, 20, 10, 10)]
    assert read("m.tmx", text)[1] == ['1 × left out: the tile layer "rock", which was not chosen as walls']


def test_old_json_holds_properties_as_one_object(read):
    layer = {
        "type": "objectgroup",
        "objects": [{"x": 1, "y": 1, "width": 5, "height": 5, "properties": {"deadly": "true"}}],
    }
    tiled = {"orientation": "orthogonal", "width": 2, "height": 2, "tilewidth": 8, "tileheight": 8, "layers": [layer]}
    level, _ = read("m.json", json.dumps(tiled))
    assert (level.size, level.objects[0].deadly) == ((16, 16), True)


def drawing(body, head='width="200" height="100"'):
    return f'<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" {head}>{body}</svg>'


BOMB = base64.b64encode(zlib.compress(bytes(5_000_000))).decode()
DOUBLINGS = "".join(f'<g id="g{n + 1}"><use href="#g{n}"/><use href="#g{n}"/></g>' for n in range(30))
REFUSED = {
    "oblique": ("m.tmx", objects().replace("orthogonal", "oblique"), [], "the map is oblique"),
    "cut short": ("m.tmx", objects()[:-3], [], "not valid XML"),
    "entities": ("m.tmx", '<!DOCTYPE m [<!ENTITY a "x"><!ENTITY b "&a;&a;">]>' + objects(), [], "entity 'b'"),
    "external": ("m.tmx", '<!DOCTYPE m [<!ENTITY a SYSTEM "other.txt">]>' + objects(), [], "entity 'a'"),
    "no layer": ("m.tmx", objects(), ["rock"], 'there is no layer or colour "rock"'),
    "inflating": (
        "m.tmx",
        (
            f'<map {HEAD}><layer name="r" width="4" height="3">'
            f'<data encoding="base64" compression="zlib">{BOMB}</data></layer></map>'
        ),
        ["r"],
        "does not hold the 4 × 3 tiles",
    ),
    "vast": (
        "m.tmx",
        f'<map {HEAD}><layer name="r" width="99999" height="99999"><data>1</data></layer></map>',
        ["r"],
        "more than 16,000,000",
    ),
    "wrong kind": ("m.tmj", '{"type": "map", "layers": [5]}', [], "does not allow"),
    "not svg": ("d.svg", "<html/>", [], "not an SVG"),
    "circular": ("d.svg", drawing('<g id="a"><use xlink:href="#a"/></g>'), [], "refer to themselves"),
    "doubling": ("d.svg", drawing(f'<g id="g0"/>{DOUBLINGS}'), [], "more than 200,000 elements"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_an_unusable_file_is_refused_with_its_cause(read, case):
    name, text, walls, words = REFUSED[case]
    with pytest.raises(rw.LevelError, match=f"{name}: .*{words}"):
        read(name, text, walls=walls)


@pytest.mark.parametrize(
    ("body", "size", "bounds"),
    [
        (
            '<g transform="translate(50 10) scale(2 -1)"><rect x="5" y="-30" width="10" height="20"/></g>',
            400,
            (60, 20, 80, 40),
        ),
        ('<circle cx="50" cy="50" r="40"/>', math.pi * 1600, (10, 10, 90, 90)),
        (
            '<g stroke="red" transform="scale(2)"><line x1="5" y1="10" x2="25" y2="10" stroke-width="3"/></g>',
            240,
            (10, 17, 50, 23),
        ),
        ('<path fill-rule="evenodd" d="M0 0h50v50H0zM10 10h30v30H10z"/>', 1600, (0, 0, 50, 50)),
        ('<path d="M0 0h50v50H0zM10 10h30v30H10z"/>', 2500, (0, 0, 50, 50)),
        ('<path d="M0 0Q50 90 100 0z"/>', 3000, (0, 0, 100, 45)),
        ('<defs><rect id="r" width="5" height="5"/></defs><use xlink:href="#r" x="20"/>', 25, (20, 0, 25, 5)),
    ],
)
def test_svg_shapes_strokes_and_curves(read, body, size, bounds):
    level, report = read("d.svg", drawing(body))
    assert (area(level).area, area(level).bounds, report) == (
        pytest.approx(size, rel=0.01),
        pytest.approx(bounds, abs=0.15),
        [],
    )
    assert all(problem.code != "invalid-shape" for problem in rw.check_level(level))


def test_svg_units_and_what_is_left_out(read):
    body = '<rect width="100" height="50" fill="white"/><text>hi</text><rect x="10" y="10" width="10" height="10"/>'
    level, report = read("d.svg", drawing(body, 'width="2in" height="1in" viewBox="0 0 100 50"'))
    assert (level.size, area(level).bounds) == ((192, 96), (19.2, 19.2, 38.4, 38.4))
    assert report == ["1 × left out: a background that covers the page", "1 × left out: a text"]


BOX = '<rect x="10" y="10" width="50" height="20"/>'
SYMBOL = '<symbol id="a" viewBox="-10 -10 20 20"><rect x="-10" y="-10" width="20" height="20"/></symbol>'


@pytest.mark.parametrize(
    ("body", "bounds"),
    [
        (f'<mask>{BOX}</mask><symbol id="a">{BOX}</symbol><use href="#a" x="100"/>', (110, 10, 160, 30)),
        (f'{SYMBOL}<use href="#a" x="50" y="5" width="40" height="40"/>', (50, 5, 90, 45)),
        ('<circle r="20" transform="translate(100 50) skewX(45)"/>', (71.72, 30, 128.28, 70)),
        ('<path transform="scale(10,1)" d="M10 10V90" stroke="red" stroke-width="2"/>', (90, 10, 110, 90)),
        (f'<svg x="100" y="40" width="100" height="50">{BOX}</svg>', (110, 50, 160, 70)),
        (f"{BOX}<style>rect {{ stroke: red; stroke-width: 4 }}</style>", (8, 8, 62, 32)),
    ],
    ids=["undrawn", "symbol", "skewed circle", "stretched stroke", "nested svg", "late style"],
)
def test_svg_as_drawing_programs_write_it(read, body, bounds):
    level, report = read("d.svg", drawing(body))
    assert (area(level).bounds, report) == (pytest.approx(bounds, abs=0.15), [])


def test_whatever_an_svg_does_not_show_is_reported(read):
    hidden = f'<g style="display:none">{BOX}</g><g opacity="0">{BOX}</g><use href="other.svg#a"/><path/>'
    level, report = read("d.svg", drawing(hidden + f"<flowRoot>{BOX}</flowRoot>"))
    assert (level.objects, sum(int(line.split()[0]) for line in report)) == ((), 5)


@pytest.mark.parametrize("head", ['width="800" viewBox="0 0 400 300"', 'width="50em" viewBox="0 0 400 300"'])
def test_an_svgs_missing_side_follows_from_its_view_box(read, head):
    level, _ = read("d.svg", drawing(BOX, head))
    assert (level.size, area(level).bounds) == ((800, 600), (20, 20, 120, 60))


def test_properties_that_set_no_field_are_kept_whatever_their_names(read):
    entries = '<property name="path" type="object" value="2"/><property name="angle" value="45"/>'
    start = f'<object id="1" type="start"><properties>{entries}</properties></object>'
    level, _ = read("m.tmx", objects(start, '<object id="2"><polygon points="0,0 9,0 0,9"/></object>'))
    assert (level.objects[0].properties, level.objects[1].type) == ({"path": 2, "angle": "45"}, "polygon")


def tiled_json(*layers):
    return json.dumps({"type": "map", "orientation": "orthogonal", "tilewidth": 1, "tileheight": 1, "layers": layers})


def tile_layer(rows):
    data = [gid for row in rows for gid in row]
    return {"type": "tilelayer", "name": "w", "width": len(rows[0]), "height": len(rows), "data": data}


@pytest.mark.parametrize(
    "layers",
    [
        lambda: [tile_layer([[0, 1] * 350, [1, 0] * 350] * 350)],
        lambda: [tile_layer([[0, 1] * 200, [1, 0] * 200] * 200)] * 3,
        lambda: [tile_layer([[1, 0] * 200_001])],
        lambda: [{"type": "objectgroup", "objects": [{}] * 80_000}] * 3,
    ],
)
def test_a_map_of_too_many_objects_is_refused_before_any_is_built(read, layers, monkeypatch):
    monkeypatch.setattr("ropewright._formats.imports.builder.LevelBuilder.add", None)
    with pytest.raises(rw.LevelError, match=r"too many (walls|objects); the limit is 200,000"):
        read("m.tmj", tiled_json(*layers()), walls=["w"])


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("m.tmx", lambda: objects("<object/>" * 200_001), "200,001 are too many"),
        ("m.tmx", lambda: objects(f'<object><polygon points="{"1,2 " * 200_001}"/></object>'), "too many points"),
        ("d.svg", lambda: f"<svg>{'<g/>' * 200_001}</svg>", "more than 200,000 elements"),
        ("d.svg", lambda: f'<svg><path id="a" d="M{"1 2 " * 2000}"/>' + '<use href="#a"/>' * 600 + "</svg>", "coordin"),
    ],
)
def test_xml_past_a_limit_is_refused(read, name, text, words):
    with pytest.raises(rw.LevelError, match=words):
        read(name, text())


def test_a_long_list_of_tiles_becomes_the_walls_that_it_draws(read):
    rows = [[(x * x + y // 3) % 5 // 3 * 0x80000001 for x in range(30)] for y in range(30)]
    level, _ = read("m.tmj", tiled_json(tile_layer(rows)).replace(", ", ",\r\n\t"), walls=["w"])
    tiles = [shapely.box(x, y, x + 1, y + 1) for y in range(30) for x in range(30) if rows[y][x]]
    assert area(level).equals(shapely.union_all(tiles))
    assert sum(wall.width * wall.height for wall in level.objects) == len(tiles)


@pytest.mark.parametrize(("ours", "theirs"), [(1, True), (True, 1), (0.0, False), (1_000_000, 1_000_001)])
def test_a_property_changed_in_tiled_is_followed(read, tmp_path, ours, theirs):
    rw.export_level(rw.Level(size=(90, 90), properties={"a": ours}), tmp_path / "m.tmj")
    tiled = json.loads((tmp_path / "m.tmj").read_text())
    next(entry for entry in tiled["properties"] if entry["name"] == "a")["value"] = theirs
    assert repr(read("m.tmj", json.dumps(tiled))[0].properties) == repr({"a": theirs})


def test_copies_of_a_shape_keep_their_own_place_size_and_paint(read):
    copies = '<use href="#a" x="20"/><use href="#a" x="20" transform="scale(2)"/><use href="#a" x="80" stroke="red"/>'
    level, _ = read("d.svg", f'<svg width="200" height="99"><rect id="a" y="5" width="4" height="4"/>{copies}</svg>')
    bounds = [shapely.Polygon(thing.points).bounds for thing in level.objects]
    assert bounds == [(0, 5, 4, 9), (20, 5, 24, 9), (40, 10, 48, 18), (79.5, 4.5, 84.5, 9.5)]
