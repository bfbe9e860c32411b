"""The game JSON of a level with curves, corridors, prefabs, art and entities."""

import json

import pytest
from msgspec.structs import replace

import ropewright as rw
from ropewright._formats.exports.game_file import fingerprint
from ropewright._formats.game_files.game_view import GameView
from ropewright._resolve.resolution import resolved
from support.drawing import drawn_project
from support.levels import level, rect


def exported(scene, file):
    assert rw.export_level(scene, file) == []
    data = json.loads(file.read_text())
    return data, {thing["id"]: thing for thing in data["objects"]}


def test_it_holds_the_resolved_objects_with_paths_from_its_own_folder(tmp_path):
    scene = drawn_project(tmp_path / "game")
    data, things = exported(scene, tmp_path / "one.game.json")
    assert list(things) == [thing.id for thing in resolved(scene).objects]
    assert [key for key, thing in things.items() if thing.get("part_of") == "rock"] == ["rock", "rock#2"]
    assert (things["ring#2"]["color"], things["rock#2"]["group"]) == ("#aa3300", "cave/walls")
    keys = [thing["compiled"]["SolidData"][0] for thing in things.values() if "convex" in thing]
    assert keys == list(range(6))
    assert things["light"]["properties"] == {"power": 40, "lit": True, "tint": "warm", "note": "mine"}
    paths = things["rug"]["image"], things["gate/button"]["sprite"], data["style"]["sprites"]["goal"]
    assert paths == tuple(f"one.game.json.files/art/{name}.png" for name in ("red", "red", "green"))
    assert (data["style"]["palette"]["floor"], data["compiled"]["fingerprint"]) == ("#f6f1e4", fingerprint(scene))


def test_it_opens_as_a_level_without_the_keys_that_the_export_added(tmp_path):
    data, _ = exported(drawn_project(tmp_path), tmp_path / "one.game.json")
    again, notes = GameView().read(tmp_path / "one.game.json")
    assert (notes, rw.check_level(again), len(again.objects)) == ([], [], len(data["objects"]))


def test_keys_of_the_designers_own_with_those_names_stay(tmp_path):
    scene = level(rect(0, 0, 9, 9, "a", unknown={"part_of": "castle"}), unknown={"style": {"mood": "grim"}})
    rw.export_level(scene, tmp_path / "a.game.json")
    assert rw.load_level(tmp_path / "a.game.json") == scene


def test_opening_it_warns_that_pieces_are_now_touched_one_by_one(tmp_path):
    cut = rw.Corridor(id="way", points=((0, 250), (500, 250)))
    rw.export_level(level(rect(200, 0, 50, 500, "post", must_touch=True), cut), tmp_path / "a.game.json")
    (note,) = GameView().read(tmp_path / "a.game.json")[1]
    assert (note.code, note.objects) == ("split-solid", ("post#2",))


def test_a_prefab_s_own_key_does_not_become_a_rule(tmp_path):
    rw.save_level(level(rect(0, 0, 9, 9, "a", unknown={"open_when": ["x"]})), tmp_path / "old.rope.json")
    rw.save_level(level(rw.Instance(id="i", prefab="old.rope.json", x=300, y=0)), tmp_path / "a.rope.json")
    part = exported(rw.load_level(tmp_path / "a.rope.json"), tmp_path / "a.game.json")[1]["i/a"]
    assert (part["open_when"], part["properties"]) == ([], {"open_when": ["x"]})


def test_the_fingerprint_follows_a_prefab_s_content_but_no_look(tmp_path):
    before, file = fingerprint(drawn_project(tmp_path)), tmp_path / "parts/gate.rope.json"

    def with_door(**fields):
        button, door = (gate := rw.load_level(file)).objects[:2]
        sign = rw.Text(id="new", x=0, y=0, text="Hi")
        rw.save_level(replace(gate, objects=(replace(button, sprite=""), replace(door, **fields), sign)), file)
        return fingerprint(rw.load_level(tmp_path / "levels/one.rope.json"))

    (tmp_path / "game.project.json").unlink()
    assert with_door(color="#123456", group="doors") == before
    assert with_door(height=41) not in (before, None)


@pytest.mark.parametrize("name", ["game", "godot", "godot3", "svg", "tmx", "tmj"])
def test_no_export_lacks_a_broken_prefab_silently(tmp_path, name):
    scene, file = level(rw.Instance(id="i", prefab="gone.rope.json", x=0, y=0)), tmp_path / "out"
    if name.startswith("g"):
        with pytest.raises(rw.LevelError, match=r"would lack part of the level: .*gone\.rope\.json"):
            rw.export_level(scene, file, format=name)
        assert not file.exists()
    else:
        (notice,) = rw.export_level(scene, file, format=name)
        assert notice.startswith("it does not show all of the level: instance i: the prefab gone.rope.json")
