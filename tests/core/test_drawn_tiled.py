"""Curves, corridors, prefabs, art and entities in Tiled maps."""

import json
from pathlib import Path

import pytest
from msgspec.structs import replace

import ropewright as rw
from ropewright._formats.exports.game_file import fingerprint
from support.drawing import drawn_project
from support.levels import level, rect
from support.programs import require_program, run_program
from support.tiled import Map


@pytest.fixture
def scene(tmp_path):
    return drawn_project(tmp_path)


@pytest.fixture
def tiled(tmp_path, scene):
    return Map(tmp_path / "levels", scene)


def by_id(scene):
    return {thing.id: thing for thing in scene.objects}


def test_a_locked_group_has_the_resolved_shapes_and_what_they_replace_is_kept_apart(tiled):
    own, resolved = tiled.json["layers"]
    parts = [thing for layer in resolved["layers"] for thing in layer["objects"]]
    wholes = [each["value"] for thing in parts for each in thing["properties"] if each["name"] == "part_of"]
    assert sorted(wholes) == ["blob", "gate/button", "gate/door", "ring", "ring", "rock", "rock"]
    (editable,) = (layer["objects"] for layer in own["layers"] if layer["name"] == "editable")
    assert [thing["type"] for thing in editable] == ["rect", "corridor", "wall", "polygon", "instance"]
    assert (resolved["locked"], tiled.json["backgroundcolor"]) == (True, "#f6f1e4")


def test_an_entity_has_its_kind_as_class_and_every_value_typed(tiled):
    light = tiled.entry("light")
    values = {each["name"]: (each["type"], each["value"]) for each in light["properties"][:4]}
    expected = {"power": ("float", 40), "lit": ("bool", True), "tint": ("string", "warm"), "note": ("string", "mine")}
    assert (light["type"], values) == ("lamp", expected)


@pytest.mark.parametrize("ending", ["tmx", "tmj"])
def test_a_map_in_another_folder_comes_back_with_its_files(tmp_path, scene, ending):
    rw.export_level(scene, tmp_path / f"map.{ending}")
    back, report = rw.import_level(tmp_path / f"map.{ending}")
    assert (by_id(back)["gate"].prefab, by_id(back)["rug"].image) == ("parts/gate.rope.json", "art/red.png")
    assert (report, rw.check_level(back), fingerprint(back)) == ([], [], fingerprint(scene))
    rw.save_level(back, tmp_path / "levels/two.rope.json")
    assert rw.load_level(tmp_path / "levels/two.rope.json") == scene


def test_edits_are_followed(tiled, scene):
    tiled.entry("way")["polyline"][1]["y"] += 30
    tiled.set("way", width=70)
    tiled.entry("ring")["polygon"] = tiled.entry("ring").pop("polyline")[:3]
    tiled.set("ring", closed=False, color="#80AABBCC")
    tiled.entry("blob")["x"] += 5
    tiled.set("rock", group=None)
    tiled.set("gate", angle=45, prefab="other.rope.json")
    tiled.entry("sign")["text"] |= {"text": "Go", "pixelsize": 30, "color": "#ff0000"}
    tiled.entry("rug").update(width=100, gid=1 | 1 << 31)
    tiled.set("light", power=55.5)
    tiled.set(None, prefab=True)
    (things, report), was = tiled.imported(), by_id(scene)
    assert (report, things.pop(None).prefab) == ([], True)
    assert things == was | {
        "way": replace(was["way"], points=((150, 100), (300, 190), (450, 100)), width=70),
        "ring": replace(was["ring"], points=was["ring"].points[:3], color="#aabbcc"),
        "blob": replace(was["blob"], points=[(x + 5, y) for x, y in was["blob"].points]),
        "rock": replace(was["rock"], group=""),
        "gate": replace(was["gate"], angle=45, prefab="other.rope.json"),
        "sign": replace(was["sign"], text="Go", size=30, color="#ff0000"),
        "rug": replace(was["rug"], x=210, width=100, flip=True),
        "light": replace(was["light"], properties={"power": 55.5, "lit": True, "note": "mine"}),
    }


def test_new_objects_take_our_classes_only_in_a_shape_that_suits_them(tiled):
    line, box = {"polyline": [{"x": 0, "y": 0}, {"x": 50, "y": 0}]}, {"width": 40, "height": 20}
    new = [
        {"type": "Wall", "properties": {"thickness": 4}} | line,
        {"type": "corridor"} | line,
        {"type": "text", "text": {"text": "Hi"}} | box,
        {"type": "image", "gid": 1} | box,
        {"type": "instance", "point": True, "properties": {"prefab": "../parts/gate.rope.json"}},
        {"type": "lamp", "point": True, "properties": {"power": 3}},
        {"type": "wall"} | box,
    ]
    tiled.objects.extend({"id": 90 + number, "x": 10, "y": 20} | thing for number, thing in enumerate(new))
    things, report = tiled.imported()
    assert (things[None].objects[-7:], report) == (
        (
            rw.Wall(id="wall90", points=((10, 20), (60, 20)), thickness=4),
            rw.Corridor(id="corridor91", points=((10, 20), (60, 20))),
            rw.Text(id="text92", x=30, y=30, text="Hi", size=16),
            rw.Image(id="image93", x=30, y=30, image="../art/red.png", width=40, height=20),
            rw.Instance(id="instance94", x=10, y=20, prefab="../parts/gate.rope.json"),
            rw.Entity(id="entity95", x=10, y=20, kind="lamp", properties={"power": 3}),
            rect(10, 20, 40, 20, "wall96", properties={"class": "wall"}),
        ),
        [],
    )


@pytest.mark.parametrize("kind", ["goal", "wall", "path", "Big \x01 one"])
def test_an_entity_stays_one_whatever_it_and_its_values_are_called(tmp_path, kind):
    values = {"radius": 1, "color": "red", "kind": "k", "x": 2, "path": 1}
    entity = rw.Entity(id="e", kind=kind, x=50, y=50, properties=values)
    tiled = Map(tmp_path, level(entity))
    tiled.entry("e")["x"] += 1
    assert tiled.imported()[0]["e"] == replace(entity, x=51)


def test_a_foreign_map_keeps_its_classes_and_properties_even_beside_a_project(tmp_path, scene):
    own = {"color": "#ff112233", "group": "g", "sprite": "s.png", "smooth": True}
    common = {"x": 0, "y": 0, "width": 9, "height": 9, "properties": own}
    classes = "Wall", "text", "image", "corridor", "instance", "entity", "lamp"
    objects = [{"id": number, "class": name} | common for number, name in enumerate((*classes, "goal"))]
    objects.append({"id": 9, "class": "Wall", "polyline": [{"x": 0, "y": 0}, {"x": 50, "y": 0}]})
    layers = [{"type": "objectgroup", "objects": objects}]
    file = tmp_path / "m.tmj"
    file.write_text(json.dumps({"type": "map", "layers": layers, "properties": {"prefab": True}}))
    made = rw.import_level(file)[0]
    *boxes, goal, line = made.objects
    assert boxes == [rect(0, 0, 9, 9, f"wall{n}", properties=own | {"class": name}) for n, name in enumerate(classes)]
    assert (goal.properties, goal.color, goal.sprite, line.type, made.prefab) == (own, "", "", "polygon", False)


MOVER = """
const map = tiled.mapFormat("tmx").read("ours.tmx");
for (const layer of Array.from({length: map.layerAt(0).layerCount}, (_, n) => map.layerAt(0).layerAt(n)))
  for (const thing of layer.objects) if (thing.type != "start") thing.x += 7;
tiled.mapFormat("tmx").write(map, "../theirs.tmx");
"""


def test_what_tiled_itself_moves_and_saves_in_another_folder_is_followed(tmp_path, scene):
    require_program("tiled")
    folder = tmp_path / "levels"
    rw.export_level(scene, folder / "ours.tmx")
    (folder / "tiled/extensions").mkdir(parents=True)
    (folder / "tiled/extensions/move.js").write_text(
        f'tiled.registerMapFormat("move", {{name: "m", extension: "m", write() {{ {MOVER} }} }});'
    )
    run_program(folder, "tiled", "--export-map", "move", "ours.tmx", "unused.m")
    back, report = rw.import_level(tmp_path / "theirs.tmx")
    rw.save_level(back, folder / "two.rope.json")

    def moved(thing):
        if hasattr(thing, "points"):
            return replace(thing, points=[(x + 7, y) for x, y in thing.points])
        return replace(thing, x=thing.x + 7)

    expected = (scene.objects[0], *map(moved, scene.objects[1:]))
    assert (rw.load_level(folder / "two.rope.json").objects, report) == (expected, [])
    assert 'locked="1"' in Path(tmp_path, "theirs.tmx").read_text()
