"""What objects take from layers and classes, and what the choices of an import do to a map."""

import json

import pytest

import ropewright as rw
from ropewright._formats.importing import read_import
from support.foreign_maps import bounds, box, imported, properties, shapes, tag, tiles, tileset, tmx
from support.tiled import Map


def declare(folder, name="game.tiled-project", folders=(".",), **classes):
    """A member is a value, or a value and its class."""
    types = [
        {
            "name": class_name,
            "type": "class",
            "members": [
                {"name": key}
                | dict(zip(("value", "propertyType"), each if type(each) is tuple else [each], strict=False))
                for key, each in members.items()
            ],
        }
        for class_name, members in classes.items()
    ]
    (folder / name).write_text(json.dumps({"folders": folders, "propertyTypes": types}))


def test_layers_and_groups_hand_down_classes_and_properties(tmp_path):
    lava = shapes(box(), box(0, 0, 5, 5, properties(deadly=False)), properties(heat=2))
    coins = shapes(box(0, 0, 10, 10, tag("ellipse")), box(0, 0, 10, 10, tag("ellipse"), type="goal"))
    text = tmx(tag("group", properties(deadly=True, heat=1), tiles([[1]]), lava), tag("group", coins, class_="pickup"))
    level, report = imported(tmp_path, text, walls=["W"])
    seen = [(thing.deadly, thing.properties["heat"]) for thing in level.objects[:3]]
    assert (seen, report) == ([(True, 1), (True, 2), (False, 2)], [])
    assert [thing.type for thing in level.objects[3:]] == ["pickup", "goal"]


@pytest.mark.parametrize("name", ["Wall", "switch", "patch"])
def test_a_foreign_class_of_a_layer_or_a_tile_is_not_taken_for_a_newer_kind(tmp_path, name):
    text = tmx(tileset(tag("tile", id=0, type=name)), tiles([[1]]), shapes(box(), class_=name))
    level, _ = imported(tmp_path, text, walls=["W"])
    assert [(thing.type, thing.properties) for thing in level.objects] == [("rect", {"class": name})] * 2


HIDING = tmx(
    shapes(box(0), box(1, visible=0), box(2, visible=0, name="secret"), name="Shown"),
    tag("group", shapes(box(3), box(4), name="Inner"), shapes(box(5), name="Old", visible=0), name="G", visible=0),
    shapes(box(6), name="Clear", opacity=0),
    tiles([[0, 1, 1]], visible=0),
)


def test_what_is_hidden_is_left_out_and_reported(tmp_path):
    level, report = imported(tmp_path, HIDING)
    assert [thing.x for thing in level.objects] == [0]
    assert report == [
        '1 × left out: the tile layer "W", which is hidden',
        '1 × left out: a hidden object in the layer "Shown"',
        '1 × left out: the hidden object "secret" in the layer "Shown"',
        '2 × left out: an object in the layer "Inner", which is hidden',
        '1 × left out: an object in the layer "Old", which is hidden',
        '1 × left out: an object in the layer "Clear", which is hidden',
    ]
    sources = read_import(tmp_path / "map.tmx", {}).sources
    assert [(each.name, each.shapes, each.role, each.is_hidden) for each in sources if each.sort == "layer"] == [
        ("Shown", 1, "walls", False),
        ("Shown (hidden objects)", 1, "ignore", True),
        ("secret", 1, "ignore", True),
        *[(name, count, "ignore", True) for name, count in {"G": 3, "Inner": 2, "Old": 1, "Clear": 1, "W": 2}.items()],
    ]


@pytest.mark.parametrize(
    ("choices", "places"),
    [
        ({"walls": ["Shown"]}, [0]),
        ({"walls": ["secret", "Shown (hidden objects)"]}, [0, 1, 2]),
        ({"walls": ["G"]}, [0, 3, 4]),
        ({"walls": ["Old", "W"]}, [32, 0, 5]),
        ({"walls": ["Inner"], "ignore": ["G", "Shown"]}, [3, 4]),
    ],
)
def test_a_choice_brings_in_what_it_names(tmp_path, choices, places):
    assert [thing.x for thing in imported(tmp_path, HIDING, **choices)[0].objects] == places


def test_roles_apply_to_the_solids_of_both_sorts_of_layer(tmp_path):
    text = tmx(tiles([[1, 1]]), shapes(box(), box(type="pickup"), name="O", color="#ff8000"))
    level, _ = imported(tmp_path, text, deadly=["W", "O"])
    assert [getattr(thing, "deadly", None) for thing in level.objects] == [True, True, None]
    level, _ = imported(tmp_path, text, decoration=["W", "O"])
    assert [(thing.type, thing.color) for thing in level.objects] == [
        ("patch", "#a0a0a4"),
        ("patch", "#ff8000"),
        ("pickup", ""),
    ]
    assert [(thing.x, thing.width) for thing in level.objects[:2]] == [(32, 64), (5, 10)]


def test_a_path_may_be_hidden_and_never_becomes_a_wall(tmp_path):
    reference = tag("properties", tag("property", name="path", type="object", value=2))
    line = tag("object", tag("polyline", points="0,0 30,0"), id=2, x=5, y=5)
    mover = shapes(box(0, 0, 10, 10, reference, id=1), name="Movers")
    level, report = imported(tmp_path, tmx(mover, shapes(line, visible=0)))
    assert ([thing.motion.path for thing in level.objects], report) == ([((30, 0),)], [])
    assert imported(tmp_path, tmx(mover, shapes(line)), ignore=["Movers"])[0].objects == ()


def test_parallax_is_reported(tmp_path):
    level, report = imported(tmp_path, tmx(tag("group", shapes(box(), name="Far"), parallaxx=0.5)))
    assert (bounds(level), report) == ([(0, 0, 10, 10)], ['1 × ignored: the parallax of the layer "Far"'])


def test_classes_have_the_defaults_of_the_project(tmp_path):
    declare(tmp_path, Lava={"deadly": True}, turret={"range": 150}, Cave={"rope_length": 900})
    objects = box(type="Lava"), box(0, 0, 5, 5, properties(deadly=False), type="Lava"), box(type="turret")
    layers = tiles([[1]]), shapes(box(), class_="Lava"), shapes(*objects)
    level, _ = imported(tmp_path, tmx(tileset(tag("tile", id=0, type="Lava")), *layers, class_="Cave"), walls=["W"])
    assert [thing.deadly for thing in level.objects[:4]] == [True, True, True, False]
    assert (level.objects[4].range, level.rope.length) == (150, 900)


@pytest.mark.parametrize(("folders", "is_used"), [(["."], True), (["maps"], True), (["art"], False)])
def test_a_project_further_up_counts_if_it_lists_the_maps_folder(tmp_path, folders, is_used):
    declare(tmp_path, folders=folders, Lava={"deadly": True})
    (tmp_path / "maps/caves").mkdir(parents=True)
    assert imported(tmp_path / "maps/caves", tmx(shapes(box(type="Lava"))))[0].objects[0].deadly is is_used


@pytest.mark.parametrize(
    "types",
    [
        tag("objecttypes", tag("objecttype", tag("property", name="deadly", type="bool", default="true"), name="Lava")),
        '[{"name": "Lava", "properties": [{"name": "deadly", "type": "bool", "value": true}]}]',
    ],
    ids=["xml", "json"],
)
def test_an_older_project_names_a_file_of_object_types(tmp_path, types):
    (tmp_path / "types").write_text(types)
    (tmp_path / "a.tiled-project").write_text('{"objectTypesFile": "types"}')
    assert imported(tmp_path, tmx(shapes(box(type="Lava"))))[0].objects[0].deadly


def test_a_damaged_or_a_second_project_is_reported(tmp_path):
    for name in "ab":
        (tmp_path / f"{name}.tiled-project").write_text("{")
    assert imported(tmp_path, tmx(shapes(box(type="Lava"))))[1] == [
        "1 × ignored: the project b.tiled-project, since a.tiled-project is used",
        "1 × could not be read: the project a.tiled-project",
    ]


def test_classes_that_multiply_without_end_are_refused(tmp_path):
    declare(tmp_path, **{f"c{n}": dict.fromkeys("ab", ({}, f"c{n + 1}")) for n in range(60)})
    with pytest.raises(rw.LevelError, match="has more than 10,000 values"):
        imported(tmp_path, tmx(shapes(box(type="c0"))))


def test_lists_and_classes_are_plain_values_in_both_formats(tmp_path):
    declare(tmp_path, Loot={"gold": 1, "at": ({"x": 4}, "Place")}, Place={"x": 0, "y": 0})
    place = tag("properties", tag("property", properties(y=9), name="at", type="class", propertytype="Place"))
    items = (
        tag("item", type="int", value=3),
        tag("item", tag("item", value="red"), type="list"),
        tag("item", place, type="class", propertytype="Loot"),
    )
    as_xml = tmx(tag("properties", tag("property", *items, name="keys", type="list")))
    items = [
        {"type": "int", "value": 3},
        {"type": "list", "value": [{"type": "string", "value": "red"}]},
        {"type": "class", "propertytype": "Loot", "value": {"at": {"y": 9}}},
    ]
    as_json = json.dumps({"type": "map", "properties": [{"name": "keys", "type": "list", "value": items}]})
    for name, text in {"map.tmx": as_xml, "map.tmj": as_json}.items():
        assert imported(tmp_path, text, name)[0].properties == {
            "keys": [3, ["red"], {"gold": 1, "at": {"x": 4, "y": 9}}]
        }


def test_a_project_changes_nothing_in_our_own_export(tmp_path):
    declare(tmp_path, turret={"range": 150, "cost": 3})
    turret = rw.Turret(id="t", x=50, y=50, range=None)
    objects, report = Map(tmp_path, rw.Level(size=(100, 100), objects=[turret])).imported()
    assert (objects["t"], report) == (turret, [])


def test_a_patch_is_a_polygon_whose_edits_are_followed(tmp_path):
    patch = rw.Patch(id="p", x=50, y=50, width=40, height=20, outline=[(0, 0), (2, 0), (0, 1)], flip=True, angle=90)
    tiled = Map(tmp_path, rw.Level(size=(100, 100), objects=[patch]))
    assert tiled.imported()[0]["p"] == patch
    tiled.entry("p")["x"] += 7
    moved = tiled.imported()[0]["p"]
    assert (moved.x, moved.y, moved.angle, moved.corners) == (57, 50, 90, patch.corners)


@pytest.mark.parametrize("entry", [{"value": 1}, {"name": None, "value": 1}])
def test_a_property_without_a_name_is_refused(tmp_path, entry):
    with pytest.raises(rw.LevelError, match="a property has no name"):
        imported(tmp_path, json.dumps({"type": "map", "properties": [entry]}), "map.tmj")
