"""Signals, spin and the other rules of version 2 in Tiled maps, and the maps in which those names mean nothing."""

import json

import pytest
from msgspec.structs import replace

import ropewright as rw
from support.levels import level, path, rect
from support.mechanics import every_mechanic
from support.tiled import Map

OWN = {"signal": "mine", "Order": 3, "open_when": "dawn", "spin_speed": 2.5, "motion_when": "dusk"}
CHECKPOINT = rw.Checkpoint(id="flag", x=50, y=50)


def test_each_rule_is_a_typed_property(tmp_path):
    tiled = Map(tmp_path, every_mechanic())
    expected = {
        "door": {"open_when": ("string", "all red, not blue")},
        "mill": {"spin_speed": ("float", -45.5), "spin_pivot_x": ("float", 30), "spin_when": ("string", "blue")},
        "gate": {"motion_mode": ("string", "gate"), "motion_ease": ("bool", True), "motion_when": ("string", "green")},
        "first": {"order": ("int", 0), "signal": ("string", "green")},
        "fan": {"aim": ("float", 90), "shots": ("int", 3), "needs_sight": ("bool", False)},
        "timer": {"mode": ("string", "hold"), "seconds": ("float", 2.5)},
        None: {"rope_can_cross": ("bool", False)},
    }
    for object_id, values in expected.items():
        found = {each["name"]: (each["type"], each["value"]) for each in tiled.entry(object_id)["properties"]}
        assert {name: found[name] for name in values} == values


def test_rules_that_are_changed_added_and_removed_in_tiled_are_followed(tmp_path):
    tiled = Map(tmp_path, every_mechanic())
    tiled.set("door", open_when="NOT red,all  blue, ")
    tiled.set("mill", spin_pivot_y=-4, spin_when=None)
    tiled.set("moon", spin_speed=None, spin_pivot_x=None, spin_pivot_y=None, spin_when=None)
    tiled.set("wall", Open_When="green", spin_speed="12", order=2)
    tiled.set("first", order=None)
    tiled.set("fan", aim=None)
    tiled.set("timer", mode="toggle", signal=7)
    tiled.set(None, rope_can_cross=True)
    things, report = tiled.imported()
    assert (things["door"].open_when, report) == (("not red", "all blue"), [])
    assert (things["mill"].spin, things["moon"].spin) == (rw.Spin(speed=-45.5, pivot=(30, -4)), None)
    assert (things["wall"].open_when, things["wall"].spin, things["wall"].order) == (("green",), rw.Spin(speed=12), 2)
    assert (things["first"].order, things["fan"].aim, things[None].rope.can_cross) == (None, None, True)
    assert (things["timer"].mode, things["timer"].signal) == ("toggle", "7")
    assert not any(thing.properties for thing in things.values())


def test_a_smooth_path_is_edited_by_its_nodes(tmp_path):
    tiled = Map(tmp_path, every_mechanic())
    lines = next(layer for layer in tiled.json["layers"][0]["layers"] if layer["name"] == "path")["objects"]
    nodes = next(line for line in lines if line["id"] == tiled.values("drifter")["path"])["polyline"]
    nodes[1]["y"] += 5
    motion = tiled.imported()[0]["drifter"].motion
    assert (motion.path, motion.smooth, motion.pause) == (((60, -35), (120, 0)), True, 0.5)


@pytest.mark.parametrize(
    ("values", "words"),
    [
        ({"open_when": "red and blue"}, 'open_when, which must be like "red"'),
        ({"signal": "two words"}, "signal, which a signal's name has no spaces"),
        ({"order": 1.5}, "order, which must be a whole number"),
        ({"spin_speed": "fast"}, "spin_speed, which must be a number"),
        ({"spin_pivot_x": 4}, "spin_pivot_x, which needs spin_speed"),
    ],
)
def test_a_bad_value_is_reported_and_sets_nothing(tmp_path, values, words):
    tiled = Map(tmp_path, scene := every_mechanic())
    tiled.set("wall", **values)
    things, (line,) = tiled.imported()
    assert words in line
    assert replace(things["wall"], properties={}) in scene.objects


def test_awkward_names_and_large_orders_survive_an_edit(tmp_path):
    names = ("a,b", "not [c]", "all \x01")
    tiled = Map(tmp_path, level(rect(9, 9, 9, 9, "a", open_when=names, signal="\x01", order=1_000_000)))
    tiled.set("a", order=999_999)
    tiled.entry("a")["x"] += 1
    thing = tiled.imported()[0]["a"]
    assert (thing.x, thing.open_when, thing.signal, thing.order) == (10, names, "\x01", 999_999)


@pytest.mark.parametrize("more", [(), (CHECKPOINT,)], ids=["version 1", "version 2"])
def test_properties_of_the_designers_own_stay_theirs(tmp_path, more):
    wall = rect(9, 9, 9, 9, "a", motion=path((5, 0)), properties=OWN)
    tiled = Map(tmp_path, scene := level(wall, *more, properties={"rope_can_cross": False}))
    assert (tiled.values("a").get("properties.signal"), tiled.imported()[0][None]) == ("mine" if more else None, scene)


def test_they_stay_theirs_in_a_map_of_version_2_from_before_these_rules(tmp_path):
    wall = rect(9, 9, 9, 9, "a", motion=path((5, 0)), properties=OWN)
    tiled = Map(tmp_path, level(wall, properties={"rope_can_cross": False}))
    tiled.set(None, ropewright=json.dumps(json.loads(tiled.values(None)["ropewright"]) | {"version": 2}))
    things, report = tiled.imported()
    assert (things["a"], things[None].rope.can_cross, report) == (wall, True, [])


def test_a_map_of_version_1_shows_no_new_rule_and_takes_none(tmp_path):
    wall = rect(9, 9, 9, 9, "a", motion=path((5, 0)), unknown={"order": 2})
    tiled = Map(tmp_path, level(wall))
    motion = {"path", "motion_speed", "motion_mode", "motion_phase"}
    assert tiled.values("a").keys() == {"ropewright", "deadly", "cuts_rope", "must_touch", *motion}
    tiled.set("a", open_when="red", motion_mode="gate")
    tiled.objects.append({"id": 99, "class": "switch", "x": 5, "y": 6, "point": True})
    things, report = tiled.imported()
    assert things["a"] == replace(wall, properties={"open_when": "red", "motion_mode": "gate"})
    assert report == [
        '1 × ignored: the property motion_mode, which can be "gate" only in a map that was exported as version 2',
        "1 × kept as a property of your own: open_when, since the map was exported as version 1",
    ]


def test_a_foreign_map_takes_no_new_rule_but_a_door_pasted_into_it_stays_one(tmp_path):
    tiled = Map(tmp_path, every_mechanic())
    own = OWN | {"aim": 5, "when": "noon"}
    common = {"x": 5, "y": 6, "width": 9, "height": 9, "properties": own}
    objects = [{"id": 90, "class": "switch"} | common, {"id": 91, "class": "turret"} | common, tiled.entry("door")]
    tiled.json |= {"layers": [{"type": "objectgroup", "objects": objects}], "properties": {"rope_can_cross": False}}
    things, report = tiled.imported()
    assert things["wall90"] == rect(5, 6, 9, 9, "wall90", properties=own | {"class": "switch"})
    assert (things["turret91"].properties, things["turret91"].aim, things[None].rope.can_cross) == (own, None, True)
    assert (things["door"].open_when, report) == (("all red", "not blue"), [])
