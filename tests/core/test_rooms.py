"""Rooms: what they cut, how they join, and how they travel through files."""

import json
import random
from math import cos, radians, sin

import pytest
import shapely
from msgspec.structs import replace

import ropewright as rw
from ropewright._model.assets import Assets
from ropewright._model.level import with_assets
from ropewright._model.revision import LevelRevision, Ranked
from ropewright._resolve.resolution import resolve, resolved
from support.levels import rect
from support.rooms import LEVEL_BOX, ROCK, floor_of, room

START, GOAL = rw.Start(id="start", x=140, y=200), rw.Goal(id="goal", x=460, y=200)
WEST, EAST = room(100, 100, 300, 300, "west"), room(300, 160, 500, 240, "east")


def level_of(*things, **settings):
    return rw.Level(size=LEVEL_BOX[2:], objects=things, **settings)


def test_a_room_cuts_only_the_static_solids_before_it():
    door, later = rect(120, 120, 20, 20, "door", open_when=("a",)), rect(200, 200, 20, 20, "later")
    level = level_of(ROCK, door, rect(160, 160, 20, 20, "earlier"), WEST, later)
    assert floor_of(level).area == 200 * 200 - 2 * 400
    assert "rooms leave nothing of rect earlier" in [each.message for each in rw.check_level(level)]


def test_a_room_on_an_editor_layer_leaves_the_game_alone():
    assert resolved(level_of(ROCK, replace(WEST, layer="sketch"), editor_layers=("sketch",))).objects == (ROCK,)


def test_the_solver_goes_through_joined_rooms_and_proves_parted_ones_impossible():
    assert rw.solve(level_of(ROCK, WEST, EAST, START, GOAL)).verdict == "solved"
    assert rw.solve(level_of(ROCK, WEST, room(320, 160, 500, 240), START, GOAL)).verdict == "impossible"


def turned_rooms(degrees, rooms):
    c, s = cos(radians(degrees)), sin(radians(degrees))
    return [
        replace(
            each,
            points=[(350 + (x - 300) * c - (y - 200) * s, 300 + (x - 300) * s + (y - 200) * c) for x, y in each.points],
        )
        for each in rooms
    ]


@pytest.mark.parametrize("seed", range(3))
def test_rooms_that_meet_along_a_slanted_edge_have_no_wall_between_them(seed):
    chance = random.Random(seed)
    for _ in range(25):
        rooms = [WEST, EAST, room(300, 240, 420, 280, "south"), room(120, 60, 200, 100, "north")]
        rooms = turned_rooms(chance.uniform(0, 360), chance.sample(rooms, 4))
        floor = floor_of(level_of(ROCK, *rooms))
        assert (floor.geom_type, len(floor.interiors)) == ("Polygon", 0)
        drawn = shapely.union_all([shapely.Polygon(each.points) for each in rooms])
        assert floor.covers(drawn.buffer(0.1, join_style="mitre").buffer(-0.2, join_style="mitre"))
        assert drawn.buffer(0.07).covers(floor)


def test_a_seam_goes_when_its_neighbour_does():
    west, east = turned_rooms(20, [WEST, EAST])
    revision = LevelRevision.of(level_of(ROCK, west, east))
    resolve(revision)
    away = room(10, 10, 30, 30, "west")
    edited = revision.edited({"west": Ranked(1, away)})
    assert resolve(edited).revision.level.objects == resolved(level_of(ROCK, away, east)).objects
    assert floor_of(level_of(ROCK, east)).hausdorff_distance(shapely.Polygon(east.points)) < 0.01


def test_a_prefabs_room_cuts_its_own_rock_alone():
    prefab = level_of(rect(0, 0, 100, 100, "block"), room(20, 20, 80, 200))
    level = level_of(rect(0, 150, 700, 450, "ground"), rw.Instance(id="i", prefab="p", x=200, y=0, flip=True))
    floor = floor_of(with_assets(level, Assets(prefabs={"p": prefab})))
    assert floor.equals(shapely.box(0, 0, 700, 150) - (shapely.box(100, 0, 200, 100) - shapely.box(120, 20, 180, 100)))


@pytest.mark.parametrize(
    ("points", "fault"),
    [
        ((), "has no area"),
        (((0, 0), (9, 9)), "has no area"),
        (((0, 0), (90, 90), (90, 0), (0, 90)), "crosses or touches itself"),
    ],
)
def test_a_room_without_a_valid_shape_stops_play(points, fault):
    level = level_of(ROCK, WEST, rw.Room(id="bad", points=points), START)
    errors = [(each.code, each.message, each.objects) for each in rw.check_level(level) if each.severity == "error"]
    assert errors == [("invalid-shape", f"room bad {fault}", ("bad",))]
    with pytest.raises(rw.LevelError, match=fault):
        rw.Game(level)


def test_a_bad_corner_is_refused_with_its_place(tmp_path):
    rw.save_level(level_of(ROCK, WEST), file := tmp_path / "a.rope.json")
    assert json.loads(file.read_text())["version"] == 3
    file.write_text(file.read_text().replace("[300, 100]", '[300, "far"]'))
    with pytest.raises(rw.LevelError, match=r'"west".*points: point 2: must be a number'):
        rw.load_level(file)


@pytest.mark.parametrize("name", ["a.tmx", "a.tmj"])
def test_rooms_come_back_from_tiled(tmp_path, name):
    level = level_of(ROCK, WEST, replace(EAST, name="East", properties={"music": "calm"}), START, GOAL)
    rw.export_level(level, tmp_path / name)
    assert rw.import_level(tmp_path / name)[0] == level


def test_a_room_that_is_reshaped_or_drawn_in_tiled_is_a_room(tmp_path):
    rw.export_level(level_of(ROCK, WEST), file := tmp_path / "a.tmx")
    text = file.read_text()
    assert text.count("0,0 200,0 200,200 0,200") == 1
    head, tail = text.split("0,0 200,0 200,200 0,200")
    drawn = '<object id="99" type="room" x="300" y="160" width="200" height="80"/>'
    file.write_text(head + "0,0 200,0 200,200" + tail.replace("</object>", "</object>" + drawn, 1))
    _, west, east = rw.import_level(file)[0].objects
    assert (west, east) == (replace(WEST, points=WEST.points[:3]), replace(EAST, id="room99"))


@pytest.mark.parametrize("format", ["game", "godot", "svg"])
def test_exports_hold_the_carved_rock(tmp_path, format):
    for name, things in (("rooms", (ROCK, WEST)), ("moved", (ROCK, room(100, 100, 300, 337)))):
        rw.export_level(level_of(*things), tmp_path / name, format=format)
    assert ["337" in (tmp_path / name).read_text() for name in ("rooms", "moved")] == [False, True]
