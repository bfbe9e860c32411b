"""Ratings, findings and generated levels."""

import hashlib

import pytest
from msgspec.structs import replace

import ropewright as rw
from ropewright._formats.stored.level_file import encode_level
from support.levels import level, path, rect, switch

GOAL = rw.Goal(id="exit", x=900, y=100)


def walker(*things, **settings):
    return level(*things, speed=480, **settings)


def by(*points):
    return [rw.Input(to=point, ticks=150) for point in points]


def ending(scene, run):
    game = rw.Game(scene)
    list(game.play(run))
    return game.state


def found(scene, run, code):
    rating = rw.rate_level(scene, run, budget=600)
    assert rating.unfinished == ""
    return {finding.objects: finding for finding in rating.findings if finding.code == code}


def test_a_gap_beside_a_door_is_a_shortcut_and_mending_it_removes_the_finding():
    door, key = rect(500, 0, 20, 300, "door", open_when=["a"]), switch(100, 900, "a", "lever")
    meant = by((100, 900), (100, 100), (900, 100))
    leaky, tight = (walker(door, rect(500, 300, 20, height, "wall"), key, GOAL) for height in (600, 700))
    shortcuts = found(leaky, meant, "shortcut")
    assert {("lever",), ("door",)} <= shortcuts.keys()
    assert all(ending(leaky, each.run).status == "won" for each in shortcuts.values())
    assert ending(leaky, shortcuts["lever",].run).signals == ()
    assert found(tight, meant, "shortcut") == {}


def test_the_other_side_of_a_pillar_is_a_shortcut_only_while_the_rope_allows_it():
    scene, meant = (
        walker(rect(480, 80, 40, 300, "post"), GOAL, anchor=(90, 100), length=1100),
        by((480, 60), (900, 100)),
    )
    (other,) = found(scene, meant, "shortcut").values()
    assert (other.objects, (480, 380) in ending(scene, other.run).rope) == (("post",), True)
    assert found(replace(scene, rope=rw.RopeSettings(length=900)), meant, "shortcut") == {}


def test_a_run_that_no_longer_wins_is_said_to_be_stale():
    assert found(walker(GOAL), by((500, 500)), "stale-run").keys() == {()}


def test_dead_weight_is_what_nothing_depends_on():
    needed = rect(500, 0, 20, 400, "wall"), rw.Orb(id="guard", x=510, y=430, motion=path((0, 200), speed=200))
    idle = rect(100, 900, 30, 30, "crate"), rw.Turret(id="gun", x=900, y=900, range=80), switch(500, 900, "a", "lever")
    assert found(walker(*needed, *idle, GOAL), None, "dead-weight").keys() == {("crate",), ("gun",), ("lever",)}


def test_a_wall_that_shuts_a_way_is_no_dead_weight_however_far_from_the_route():
    assert found(walker(rect(0, 800, 1000, 20, "floor"), GOAL), None, "dead-weight") == {}


@pytest.mark.parametrize("has_way_back", [False, True])
def test_a_checkpoint_behind_a_door_that_shuts_for_good_is_a_trap(has_way_back):
    cell = rect(0, 500, 400, 20), rect(500, 500, 500, 20), rect(400, 500, 100, 20, "door", open_when=["not a"])
    lever = switch(450, 800, "a", radius=120, mode="toggle" if has_way_back else "latch")
    scene = walker(*cell, lever, rw.Checkpoint(id="flag", x=450, y=800), GOAL)
    traps = found(scene, None, "dead-checkpoint")
    assert list(traps) == ([] if has_way_back else [("flag",)])
    assert all(ending(scene, each.run).checkpoint == "flag" for each in traps.values())


def test_the_bot_wins_less_in_a_narrower_passage_and_dies_there():
    def rate(width):
        way = rw.Corridor(id="c", points=[(300, 100), (700, 100)], width=width)
        return rw.rate_level(level(rect(400, 0, 200, 1000, "rock", deadly=True), way, GOAL, radius=4), budget=600)

    wide, narrow = rate(120), rate(24)
    assert wide.win_rate > 0.9 > 0.5 > narrow.win_rate
    assert 1 <= wide.difficulty < 1.2 < narrow.difficulty <= 5
    assert narrow.deaths
    assert all(390 < x < 610 for x, _ in narrow.deaths)
    assert rate(24) == narrow


def test_a_tighter_rope_fails_more_of_the_plausible_routes():
    things = rect(480, 300, 40, 300, "post"), rw.Pickup(id="key", x=560, y=640), replace(GOAL, x=700)
    tight, loose = (rw.rate_level(walker(*things, anchor=(90, 100), length=each), budget=600) for each in (760, None))
    assert (loose.routes_failed, loose.difficulty, loose.win_rate) == (0, 1, None)
    assert tight.routes_failed > 0
    assert tight.difficulty > 1.2


def test_a_level_that_cannot_be_won_has_no_rating():
    rating = rw.rate_level(walker(rect(500, 0, 20, 1000), GOAL))
    assert (rating.difficulty, rating.unfinished) == (None, "no winning run is known")


@pytest.mark.parametrize("difficulty", [1, 3, 5])
@pytest.mark.parametrize("style", ["leash", "weave", "maze"])
def test_a_generated_level_is_tidy_and_won_and_no_giveaway(style, difficulty):
    scene, run = rw.generate_level(style, difficulty, 1)
    assert (rw.check_level(scene), ending(scene, run).status) == ([], "won")
    if difficulty >= 3 and style != "maze":
        route = rw.solve(scene, route_only=True, budget=600).route
        assert ending(scene, [rw.Input(to=point, ticks=200) for point in route]).status == "playing"


def test_a_seed_gives_the_same_level_on_every_machine():
    files = [
        encode_level(rw.generate_level(style, 2, seed)[0]) for style in ("leash", "weave", "maze") for seed in (0, 1)
    ]
    assert len(set(files)) == len(files)
    assert hashlib.sha256(b"".join(files)).hexdigest()[:12] == "8a09ab7d6519"


@pytest.mark.parametrize(("style", "difficulty"), [("cave", 1), ("maze", 0), ("maze", 2.5)])
def test_an_unknown_style_or_difficulty_is_refused(style, difficulty):
    with pytest.raises(rw.LevelError, match="must be"):
        rw.generate_level(style, difficulty, 0)
