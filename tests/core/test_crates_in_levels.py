"""Crates in files, checks, proofs and exports."""

import json
import random

import pytest
from msgspec.structs import replace

import ropewright as rw
from ropewright._drawing.game import stage_of
from ropewright._drawing.look import Look
from ropewright._formats.exports.level_hashes import blind_hash
from ropewright._game.editable import EditableGame
from ropewright._game.same_play import first_difference
from ropewright._scene.scene import Scene
from support.crates import corner_of, crate, showroom
from support.levels import level, path, rect, switch, visit

GOAL = rw.Goal(id="goal", x=900, y=100)
BOX = crate(200, 80)


def codes(*things, **settings):
    return [problem.code for problem in rw.check_level(level(*things, GOAL, **settings))]


@pytest.mark.parametrize(
    "shape",
    [
        {"type": "rect", "x": 0, "y": 0, "width": 9, "height": 9},
        {"type": "polygon", "points": [[0, 0], [9, 0], [9, 9]]},
    ],
)
@pytest.mark.parametrize("other", [{"open_when": ["red"]}, {"spin": {"speed": 9}}, {"motion": {"path": [[9, 0]]}}])
def test_a_file_with_a_crate_that_moves_in_another_way_is_refused_with_its_place(tmp_path, shape, other):
    file = tmp_path / "a.level.json"
    rw.save_level(level(BOX), file)
    data = json.loads(file.read_text())
    assert data["version"] == 3
    assert rw.load_level(file) == level(BOX)
    data["objects"].append({"id": "bad", "pushable": True} | shape | other)
    file.write_text(json.dumps(data))
    with pytest.raises(rw.LevelError, match=f"bad.*pushable: .*cannot have {next(iter(other))}"):
        rw.load_level(file)


@pytest.mark.parametrize(
    ("things", "expected"),
    [
        ([BOX, rect(240, 0, 20, 300), crate(200, 120, id="next")], []),
        ([BOX, rect(239, 0, 20, 300)], ["crate-in-solid"]),
        ([BOX, crate(220, 90, id="other")], ["crate-in-solid"]),
        ([BOX, rect(220, 0, 20, 300, motion=path((90, 0)))], []),
        ([replace(BOX, deadly=True)], ["stuck-crate"]),
        ([crate(0, 960)], ["stuck-crate"]),
        ([BOX, rect(240, 0, 20, 300), rect(200, 120, 40, 20)], ["stuck-crate"]),
        ([BOX, rect(240, 0, 20, 300), rect(200, 120, 10, 20)], []),
        ([BOX, rect(240, 0, 20, 300), rect(200, 120, 40, 20, open_when=["not red"]), switch(50, 50, "red")], []),
    ],
)
def test_problems_names_a_crate_in_a_wall_and_one_that_cannot_move(things, expected):
    assert codes(*things) == expected


@pytest.mark.parametrize("term", ["red", "all red"])
def test_a_door_that_a_crate_holds_open_from_the_start_is_no_error(term):
    things = switch(220, 100, "red", mode="hold"), rect(60, 0, 10, 300, "door", open_when=[term])
    assert codes(*things, anchor=(20, 100)) == ["anchor-blocked"]
    assert codes(BOX, *things, anchor=(20, 100)) == []
    assert rw.Game(level(BOX, *things, anchor=(20, 100))).state.open == ("door",)


def _plate_behind_a_slit(seed):
    """Return a level and its win. The player cannot get to the plate, but can push a thin crate onto it."""
    dice = random.Random(seed)
    y, length = dice.randrange(200, 800, 10), dice.randrange(120, 200, 10)
    things = [
        *(rect(300, top, 40, height) for top, height in ((50, y - 55), (y + 5, 995 - y))),
        rect(340, 50, 660, 20),
        rect(300, 0, 40, 50, "door", open_when=["red"]),
        crate(320 - length, y - 5, length, 10),
        switch(400, y, "red", "plate", mode="hold"),
        rw.Goal(id="goal", x=360, y=25),
    ]
    made = level(*things, start=(50, y), anchor=dice.choice([None, (40, y)]), length=1200)
    return made, [rw.Input(to=to) for to in ((280, y), (280, 25), (360, 25))]


@pytest.mark.parametrize("seed", range(4))
def test_nothing_is_proved_against_a_plate_that_only_a_crate_can_reach(seed):
    made, run = _plate_behind_a_slit(seed)
    played = rw.Game(made)
    list(played.play(run))
    assert played.status == "won"
    assert rw.check_level(made) == []
    assert rw.solve(made, budget=0.3).verdict != "impossible"
    walled = replace(made, objects=tuple(each for each in made.objects if each.id != "crate"))
    assert rw.solve(walled, budget=5).verdict == "impossible"


@pytest.mark.parametrize("anchor", [None, (50, 100)])
def test_the_solver_pushes_a_crate_out_of_a_doorway_and_the_review_finds_a_use_for_crates(anchor):
    walls = rect(200, 0, 40, 80), rect(200, 120, 40, 880)
    made = level(BOX, *walls, crate(700, 700, id="far"), replace(GOAL, x=400), anchor=anchor, speed=240)
    assert rw.solve(made, least_rope=anchor is not None).verdict == "solved"
    assert [
        each.code
        for each in rw.rate_level(made, budget=10).findings
        if "crate" in each.objects or "far" in each.objects
    ] == []


def test_a_crate_does_not_play_like_a_wall_nor_two_crates_like_one():
    wall = replace(BOX, pushable=False)
    assert first_difference([BOX], [wall])
    assert first_difference([crate(200, 80, 80, 40)], [BOX, crate(240, 80, id="other")])
    assert first_difference([BOX], [replace(BOX, id="renamed")]) is None
    assert blind_hash(level(BOX)) == blind_hash(level(replace(BOX, id="renamed"))) != blind_hash(level(wall))


def test_each_crate_is_a_body_of_its_own_that_is_drawn_where_it_has_been_pushed():
    played = EditableGame(level(BOX, crate(200, 120, id="next")))
    played.step(to=(800, 100))
    scene = Scene(stage_of(played.revision, Look.of(played.revision, played.revision.assets)), played.simulation)
    assert [len(scene.bodies((x, 0, x + 9000, 9000))) for x in (20_000, 80_000)] == [0, 1]
    assert len(scene.bodies((0, 0, 100_000, 100_000))) == 2


@pytest.mark.parametrize("ending", ["tmj", "tmx"])
def test_crates_come_back_from_tiled(tmp_path, ending):
    made = showroom()[0]
    rw.export_level(made, tmp_path / f"map.{ending}")
    back = rw.import_level(tmp_path / f"map.{ending}")
    assert back[0].objects == made.objects


def test_the_crates_of_instances_are_pushed_apart_and_an_override_cannot_make_one_a_door(tmp_path):
    def opened(overrides):
        rw.save_level(rw.Level(size=(99, 99), prefab=True, objects=(crate(-20, -20),)), tmp_path / "p.rope.json")
        first = rw.Instance(id="a", prefab="p.rope.json", x=220, y=100, angle=90, flip=True, overrides=overrides)
        rw.save_level(level(first, replace(first, id="b", y=140, overrides={}), GOAL), tmp_path / "one.rope.json")
        return rw.load_level(tmp_path / "one.rope.json")

    state = visit(rw.Game(opened({})), (500, 100))
    assert [corner_of(state, name) for name in ("a/crate", "b/crate")] == [(508, 80), (200, 120)]
    messages = [problem.message for problem in rw.check_level(opened({"crate": {"open_when": ["red"]}}))]
    assert any("cannot have open_when" in message for message in messages)
