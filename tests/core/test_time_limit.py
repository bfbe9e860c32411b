"""A level's time limit."""

import json

import pytest
from msgspec.structs import replace

import ropewright as rw
from ropewright._formats.exports.game_file import fingerprint
from ropewright._formats.exports.level_hashes import blind_hash
from ropewright._game.editable import EditableGame
from ropewright._model.assets import Assets
from ropewright._model.level import with_assets
from support.levels import game, game_data, hold, level, outcome, rect, visit

GOAL = rw.Goal(id="goal", x=368, y=100)  # A walker at 240 px/s touches it in tick 60.
TIMED_OUT = "lost", "time", None


@pytest.mark.parametrize(("seconds", "tick"), [(1, 60), (0.1, 6), (0.101, 7), (0.01, 1)])
def test_the_game_is_lost_at_the_end_of_the_tick_that_the_seconds_come_to(seconds, tick):
    played = game(speed=60, time_limit=seconds)
    assert hold(played, tick - 1, move=(1, 0)).status == "playing"
    state = hold(played, 5, move=(1, 0))
    assert (state.tick, state.player, outcome(state), state.goal) == (tick, (100 + tick, 100), TIMED_OUT, None)


@pytest.mark.parametrize(
    ("thing", "expected"),
    [
        (GOAL, ("won", None, None)),
        (replace(GOAL, x=368.01), TIMED_OUT),
        (rect(348, 0, 9, 200, "saw", deadly=True), ("lost", "wall", "saw")),
        (rw.Turret(id="gun", x=355, y=100, range=16, period=0), ("lost", "bullet", "gun")),
    ],
)
def test_another_ending_in_the_last_tick_stands(thing, expected):
    state = hold(game(thing, speed=240, time_limit=1), 99, move=(1, 0))
    assert (state.tick, outcome(state)) == (60, expected)


def test_the_last_tick_sets_no_checkpoint_and_a_retry_brings_back_the_time():
    played = game(rw.Checkpoint(id="early", x=200, y=100), rw.Checkpoint(id="late", x=400, y=100), time_limit=0.05)
    state = visit(played, (200, 100), (300, 100), (400, 100))
    assert (outcome(state), state.checkpoint) == (TIMED_OUT, "early")
    played.retry()
    assert (played.tick, hold(played, 1).status, hold(played, 1).cause) == (1, "playing", "time")


def test_a_live_edit_may_lift_the_limit_or_lower_it_below_the_present():
    played = EditableGame(level(time_limit=1))
    hold(played, 59)
    played.edit(level())
    assert hold(played, 41).status == "playing"
    played.edit(level(time_limit=0.5))
    assert played.take(rw.Input(), invulnerable=True) is None
    assert (played.tick, outcome(played.state)) == (101, TIMED_OUT)


def test_a_prefabs_limit_is_ignored():
    prefab = rw.Level(size=(9, 9), prefab=True, time_limit=0.1, objects=(GOAL,))
    made = with_assets(
        level(rw.Instance(id="i", prefab="p.rope.json", x=0, y=0)), Assets(prefabs={"p.rope.json": prefab})
    )
    assert hold(rw.Game(made), 20).status == "playing"


def test_files_and_exports_keep_it(tmp_path):
    made = level(GOAL, time_limit=12.5, properties={"time_limit": "mine"})
    for ending in ("rope.json", "game.json", "tmx", "tmj", "tscn"):
        rw.export_level(made, tmp_path / f"a.{ending}")
    assert rw.load_level(tmp_path / "a.rope.json") == rw.load_level(tmp_path / "a.game.json") == made
    assert rw.import_level(tmp_path / "a.tmx") == rw.import_level(tmp_path / "a.tmj") == (made, [])
    assert "metadata/time_limit = 12.5" in (tmp_path / "a.tscn").read_text()
    assert (json.loads((tmp_path / "a.rope.json").read_text())["version"], game_data(made)["compiled"]["rules"]) == (
        3,
        3,
    )
    for hash_of in (fingerprint, blind_hash):
        assert len({hash_of(replace(made, time_limit=each)) for each in (None, 1, 2)}) == 3


def test_a_limit_that_was_added_in_tiled_is_read(tmp_path):
    rw.export_level(level(GOAL, time_limit=9), file := tmp_path / "a.tmj")
    tiled = json.loads(file.read_text())
    next(each for each in tiled["properties"] if each["name"] == "time_limit")["value"] = 4
    file.write_text(json.dumps(tiled))
    assert rw.import_level(file)[0].time_limit == 4


@pytest.mark.parametrize("value", [0, -1, "soon", True, 1e9])
def test_a_bad_limit_is_refused_by_name(value):
    with pytest.raises(rw.LevelError, match="time_limit: must be"):
        level(time_limit=value)


@pytest.mark.parametrize(("speed", "seconds", "is_won"), [(240, 1.05, True), (240, 0.9, False), (None, 0.1, True)])
def test_the_solver_returns_no_run_that_is_too_late(speed, seconds, is_won):
    made = level(GOAL, speed=speed, time_limit=seconds)
    solution, played = rw.solve(made, budget=60), rw.Game(made)
    list(played.play(solution.run))
    assert (solution.verdict, played.status) == (("solved", "won") if is_won else ("unknown", "playing"))


@pytest.mark.parametrize("speed", [240, None])
def test_the_review_copes_with_a_tight_limit(speed):
    made = level(GOAL, rect(0, 130, 900, 9, deadly=True), rw.Checkpoint(id="flag", x=200, y=100), speed=speed)
    rating = rw.rate_level(replace(made, time_limit=1.1 if speed else 0.1), budget=60)
    assert (rating.findings, rating.unfinished) == ((), rw.Rating().unfinished)
