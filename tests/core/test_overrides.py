"""An instance's tempo and overrides."""

import json
import re
import shutil

import pytest
from msgspec.structs import replace

import ropewright as rw
from ropewright._formats.game_files.collecting import plan_collection
from ropewright._formats.game_files.game_view import GameView
from ropewright._game.same_play import first_difference
from ropewright._kinds import RECORDS
from ropewright._model.fields import fields_of
from ropewright._model.level import assets_of
from ropewright._model.overrides import _FILE_FIELDS
from ropewright._model.paths import FileName
from ropewright._resolve.resolution import detached, resolved
from ropewright._web.export import prepare_game, write_game
from ropewright._web.sources import import_page
from support.homes import block, file_problems, image, instance, photo, typed_level, typed_project, what_it_shows
from support.pages import page_images

ORB = {"id": "orb", "type": "orb", "x": 0, "y": 50, "motion": {"path": [[100, 0]], "speed": 60, "pause": 1}}
CROSS = block(id="cross", x=-80, spin={"speed": 30})
TURRET = {"id": "gun", "type": "turret", "x": 0, "y": -90, "period": 2}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    typed_level(tmp_path / "game/prefabs/trap.rope.json", ORB, CROSS, TURRET, prefab=True)
    monkeypatch.chdir(tmp_path / "game")
    return tmp_path / "game"


def prefab(folder, name, *objects):
    return typed_level(folder / f"prefabs/{name}.rope.json", *objects, prefab=True, version=3)


def opened(folder, name="trap", **fields):
    placed = instance(f"prefabs/{name}.rope.json", "i", **fields)
    return rw.load_level(typed_level(folder / "a.rope.json", placed, version=3))


def parts(level):
    return {thing.id: thing for thing in resolved(level).objects}


def messages(level, code="unused-override"):
    return [problem.message for problem in rw.check_level(level) if problem.code == code]


def test_every_field_that_names_a_file_is_known_to_overrides():
    fields = [field for record in RECORDS.values() for field in fields_of(record) if isinstance(field.spec, FileName)]
    declared = {(name, type(spec), spec.required) for name, spec, _ in fields}
    assert declared == {(name, type(spec), spec.required) for name, spec in _FILE_FIELDS.items()}


def test_tempo_multiplies_through_nested_instances_and_leaves_turrets_alone(folder):
    prefab(folder, "room", instance("trap.rope.json", "t", x=0, y=0, tempo=2))
    found = parts(opened(folder, "room", tempo=1.5, flip=True))
    assert (found["i/t/orb"].motion.speed, found["i/t/cross"].spin.speed, found["i/t/gun"].period) == (180, -90, 2)
    assert found["i/t/orb"].motion.pause == pytest.approx(1 / 3)


def test_at_twice_the_tempo_a_patrol_is_where_it_would_be_at_twice_the_time(folder):
    def place(tempo, ticks):
        game = rw.Game(opened(folder, tempo=tempo, phase=0.2))
        for _ in range(ticks):
            game.step()
        return game.state.orbs["i/orb"]

    assert [place(2, ticks) for ticks in (10, 45, 110)] == [place(1, ticks) for ticks in (20, 90, 220)]


def test_a_tempo_that_takes_a_speed_out_of_range_is_an_error_that_says_so(folder):
    prefab(folder, "fast", block(spin={"speed": 200_000}))
    (message,) = messages(opened(folder, "fast", tempo=2), "bad-prefab")
    assert "its tempo is too much for rect block, whose speed" in message


def test_overrides_are_in_the_prefabs_own_frame_and_take_the_phase_and_the_tempo(folder):
    overrides = {"orb": {"x": 30, "motion": {"speed": 10, "phase": 0.5}}, "cross": {"spin": None}, "gun": {"aim": 0}}
    level = opened(folder, overrides=overrides, angle=90, tempo=3, phase=0.25)
    found = parts(level)
    orb = found["i/orb"]
    assert (orb.x, orb.y, orb.motion.path, orb.motion.speed, orb.motion.phase) == (350, 430, ((0, 100),), 30, 0.75)
    assert (found["i/cross"].spin, found["i/gun"].aim, messages(level)) == (None, 90, [])


def test_an_override_changes_one_instance_and_its_private_signals_stay_its_own(folder):
    prefab(folder, "door", block(open_when=["alarm"]))
    own = instance("prefabs/door.rope.json", "a", overrides={"block": {"open_when": [".key"]}})
    file = typed_level(folder / "a.rope.json", own, instance("prefabs/door.rope.json", "b"), version=3)
    found = parts(rw.load_level(file))
    assert (found["a/block"].open_when, found["b/block"].open_when) == ((".a/key",), ("alarm",))


def test_an_override_comes_before_the_prefabs_corridors_cut(folder):
    corridor = {"id": "way", "type": "corridor", "points": [[-50, 100], [250, 100]], "width": 20}
    prefab(folder, "rock", block(width=200, height=200), corridor)
    pieces = [
        thing for thing in parts(opened(folder, "rock", overrides={"way": {"width": 100}})).values() if "/" in thing.id
    ]
    assert sorted({y for piece in pieces for _, y in piece.points}) == [400, 450, 550, 600]


def test_an_outer_override_reaches_into_an_inner_instance_and_wins_over_its_own(folder):
    inner = instance(
        "trap.rope.json", "t", x=0, y=0, overrides={"orb": {"radius": 5, "motion": {"speed": 7, "pause": 3}}}
    )
    prefab(folder, "room", inner)
    level = opened(
        folder, "room", overrides={"t/orb": {"motion": {"speed": 9}}, "t": {"tempo": 2}}, angle=30, tempo=1.1
    )
    orb = parts(level)["i/t/orb"]
    assert (orb.radius, orb.motion.speed, orb.motion.pause) == (5, 19.8, pytest.approx(3 / 2.2))
    loose = replace(level, objects=[*level.objects[:2], *detached(level.objects[2], assets_of(level))])
    assert loose.objects[2].tempo == 2.2
    assert parts(loose)["i/t/orb"].motion.speed == 19.8
    upright = opened(folder, "room", overrides=level.objects[2].overrides, tempo=1.1)
    loose = replace(upright, objects=[*upright.objects[:2], *detached(upright.objects[2], assets_of(upright))])
    assert first_difference(resolved(upright).objects, resolved(loose).objects) is None


@pytest.mark.parametrize(
    ("misfit", "told"),
    [
        ({"gone": {"radius": 3}}, 'its override of "gone" is unused: prefabs/trap.rope.json places no such object'),
        ({"gun": {"width": 3}}, 'the width of "gun" is unused: the turret has no field "width"'),
        ({"gun": {"period": "soon"}}, 'period: must be a number, not "soon"'),
        ({"gun": {"id": "other"}}, '"id" cannot be overridden'),
        ({"cross": {"motion": {"speed": 5}}}, 'the motion speed of "cross" is unused: the object has no motion'),
        ({"cross": {"x": 249_999}}, "the x of"),
    ],
)
def test_an_override_that_does_not_fit_is_kept_and_warned_of_and_the_others_count(folder, misfit, told):
    overrides = misfit | {"orb": {"radius": 3}}
    level = opened(folder, overrides=overrides)
    (message,) = messages(level)
    assert told in message
    assert parts(level) == parts(opened(folder, overrides={"orb": {"radius": 3}}))
    rw.save_level(level, "b.rope.json")
    assert json.loads((folder / "b.rope.json").read_text())["objects"][2]["overrides"] == overrides


def test_one_bad_value_of_a_motion_spares_the_others(folder):
    level = opened(folder, overrides={"orb": {"motion": {"speed": -1, "pause": 4}}})
    assert (parts(level)["i/orb"].motion.speed, parts(level)["i/orb"].motion.pause, len(messages(level))) == (60, 4, 1)


@pytest.mark.parametrize(
    ("fields", "told"),
    [
        ({"tempo": 0}, "tempo: must be from 0.01 to 100, not 0"),
        ({"overrides": [1]}, "overrides: must be an object such as"),
        ({"overrides": {"orb": 5}}, 'overrides: "orb": must be an object of fields and values, not 5'),
        ({"overrides": {"orb": {"sprite": "/etc/a.png"}}}, 'overrides: "orb": sprite: must be relative'),
    ],
)
def test_bad_values_are_refused_with_place_and_cause(folder, fields, told):
    with pytest.raises(rw.LevelError, match='object 3 \\("i"\\)') as refusal:
        opened(folder, **fields)
    assert told in str(refusal.value)


def test_only_a_level_that_uses_the_keys_is_version_3(folder):
    for fields, version in ({}, 2), ({"tempo": 2}, 3), ({"overrides": {"orb": {"x": 1}}}, 3):
        rw.save_level(opened(folder, **fields), "b.rope.json")
        assert json.loads((folder / "b.rope.json").read_text())["version"] == version


def test_a_circle_through_an_override_is_an_error_but_a_prefab_may_stand_in_for_its_own_part(folder):
    prefab(folder, "room", instance("trap.rope.json", "t", x=0, y=0))
    assert "i/t/t/orb" in parts(opened(folder, "room", overrides={"t": {"prefab": "prefabs/room.rope.json"}}))
    prefab(folder, "hall", instance("room.rope.json", "r", overrides={"t": {"prefab": "hall.rope.json"}}))
    (message,) = messages(opened(folder, "hall"), "bad-prefab")
    assert "contains itself" in message


def test_copies_that_an_override_brings_in_count_against_the_limit(folder):
    prefab(folder, "room", instance("trap.rope.json", "t", x=0, y=0))
    for name, inner in ("many", "trap"), ("more", "many"), ("most", "more"):
        prefab(folder, name, *(instance(f"{inner}.rope.json", f"n{n}", x=0, y=0) for n in range(100)))
    assert messages(opened(folder, "room", overrides={"t": {"prefab": "prefabs/most.rope.json"}}), "too-many-objects")


def test_an_entitys_overridden_value_follows_a_renamed_field(folder):
    fields = [{"name": "power", "type": "number", "formerly": ["watts"]}, {"name": "hue", "type": "text"}]
    typed_project(folder / "g.project.json", "a.rope.json", kinds=[{"name": "lamp", "fields": fields}])
    lamp = {"id": "lamp", "type": "entity", "kind": "lamp", "x": 0, "y": 0, "properties": {"power": 1, "hue": "red"}}
    prefab(folder, "lit", lamp)
    level = opened(folder, "lit", overrides={"lamp": {"properties": {"watts": 9}}})
    assert parts(level)["i/lamp"].properties == {"power": 9, "hue": "red"}


@pytest.fixture
def painted(folder):
    """A level whose overrides name an image and a prefab, through a prefab whose own override names another image."""
    for colour in "red", "blue", "green":
        photo(folder / f"art/{colour}.png", colour)
    prefab(folder, "sign", image("../art/red.png", x=0, y=0))
    green = instance("sign.rope.json", "s", x=0, y=0, overrides={"picture": {"image": "../art/green.png"}})
    prefab(folder, "green", green)
    prefab(folder, "room", instance("trap.rope.json", "t", x=0, y=0), image("../art/red.png", x=0, y=0))
    overrides = {"t": {"prefab": "prefabs/green.rope.json"}, "picture": {"image": "art/blue.png"}}
    level = opened(folder, "room", overrides=overrides, tempo=2)
    assert what_it_shows(level)[1] == [(0, 128, 0), (0, 0, 255)]
    return level


@pytest.mark.parametrize("name", ["b.rope.json", "b.tmx", "b.tmj"])
def test_files_that_overrides_name_go_along_into_another_folder(painted, folder, tmp_path, name):
    shown, target = what_it_shows(painted), tmp_path / "other" / name
    target.parent.mkdir()
    (rw.save_level if name.endswith(".json") else rw.export_level)(painted, target)
    shutil.rmtree(folder)
    again = rw.load_level(target) if name.endswith(".json") else rw.import_level(target)[0]
    assert (what_it_shows(again), file_problems(again), again.objects[2].tempo) == (shown, [], 2)


@pytest.mark.parametrize("with_sources", [False, True])
def test_a_page_carries_what_overrides_name(painted, folder, tmp_path, with_sources):
    write_game(prepare_game(folder / "a.rope.json", budget=5, with_sources=with_sources), page := tmp_path / "a.html")
    assert len(page_images(page)) == (3 if with_sources else 2)  # No part shows the prefabs' red any more.
    if with_sources:
        project = import_page(page, tmp_path / "again")
        assert what_it_shows(project.with_name("a.rope.json")) == what_it_shows(painted)


def test_exports_for_games_have_the_values_that_are_played(folder, tmp_path):
    level = opened(folder, tempo=2, overrides={"orb": {"radius": 7, "motion": {"speed": 61.5}}})
    for name in "a.game.json", "a.tscn":
        rw.export_level(level, tmp_path / name)
    orb = next(each for each in json.loads((tmp_path / "a.game.json").read_text())["objects"] if each["id"] == "i/orb")
    assert (orb["radius"], orb["motion"]["speed"]) == (7, 123)
    assert re.search(r'speed"?\W+123\b', (tmp_path / "a.tscn").read_text())


def test_a_file_outside_the_home_is_not_exported_until_it_is_collected(folder, tmp_path):
    photo(tmp_path / "private.png")
    level = opened(folder, overrides={"orb": {"sprite": "../private.png"}})
    with pytest.raises(rw.LevelError, match=r"private\.png"):
        rw.export_level(level, tmp_path / "a.game.json")
    plan = plan_collection(folder / "a.rope.json", GameView())
    assert plan.rewritten[folder / "a.rope.json"].objects[2].overrides == {"orb": {"sprite": "images/private.png"}}


def test_the_solver_proves_what_the_overrides_make(folder):
    prefab(folder, "bar", block(x=-260, y=-400, height=600))
    assert rw.solve(opened(folder, "bar")).verdict == "impossible"
    assert rw.solve(opened(folder, "bar", overrides={"block": {"height": 300}})).verdict == "solved"
