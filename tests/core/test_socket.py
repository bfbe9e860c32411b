"""The rules of the socket, and of a pickup that adds rope."""

import json
import math
from itertools import permutations

import pytest
from msgspec.structs import replace

import ropewright as rw
from ropewright._design.fitting import fit_rope
from ropewright._formats.exports.game_file import fingerprint
from ropewright._game.editable import EditableGame
from ropewright._model.assets import Assets
from ropewright._model.level import with_assets
from support.levels import game, game_data, hold, level, outcome, path, rect, switch, visit
from support.sockets import reel, socket
from support.teleporters import teleporter

ROPE = {"anchor": (100, 100)}
SOCKET = socket(300, 110)


def test_a_walker_plugs_in_during_the_tick_of_the_touch_and_loses_no_distance():
    played = game(socket(302, 100), speed=240, length=200, **ROPE)
    assert hold(played, 44, move=(1, 0)).rope == ((100, 100), (276, 100))
    state = hold(played, 1, move=(1, 0))
    assert (state.rope, state.rope_length, state.rope_limit) == (((302, 100), (280, 100)), 22, None)
    assert hold(played, 200, move=(1, 0)).player == (502, 100)


def test_a_cursor_goes_on_with_the_new_rope_and_the_new_limit():
    post = rect(400, 112, 20, 40)
    assert visit(game(socket(300, 120), post, **ROPE), (900, 100)).rope == ((300, 120), (400, 112), (900, 100))
    assert visit(game(socket(300, 100, 150), length=900, **ROPE), (900, 100)).player == (450, 100)
    state = visit(game(socket(300, 100, 550), length=180, **ROPE), (900, 100))
    assert (state.player, state.rope_limit) == ((850, 100), 550)


@pytest.mark.parametrize("thing", [reel(190, 160, 5), socket(180, 160)])
def test_a_slide_that_no_rope_hinders_ends_where_it_would_without_them(thing):
    wall, settings = rect(200, 0, 20, 200), {"length": 900} | ROPE
    state = visit(game(wall, thing, **settings), (400, 300))
    assert state.player == visit(game(wall, **settings), (400, 300)).player == (192, 300)
    assert (state.rope[0], state.rope_limit) != ((100, 100), None)


def test_the_old_stretches_of_an_uncrossable_rope_no_longer_block():
    posts = rect(300, 100, 20, 200), socket(200, 200)
    way = (400, 50), (400, 400), (200, 400), (200, 20)
    assert visit(game(posts[0], can_cross=False, **ROPE), *way).player != (200, 20)
    state = visit(game(*posts, can_cross=False, **ROPE), *way)
    assert (state.rope, state.blocked) == (((200, 200), (200, 20)), ())


def test_sockets_and_pickups_in_one_leg_count_in_their_order_whatever_that_of_the_file():
    things = reel(150, 100, 100), socket(300, 100, 120, "a"), reel(400, 100, 30, "more"), socket(470, 100, None, "b")
    for each in permutations(things):
        state = visit(game(*each, length=80, **ROPE), (990, 100))
        assert (state.rope, state.rope_limit, state.pickups) == (((470, 100), (620, 100)), 150, ())


@pytest.mark.parametrize(("length", "is_plugged"), [(24, True), (23.99, False), (0, False)])
@pytest.mark.parametrize("target", [(300, 110), (310, 123.45)])
def test_it_does_nothing_if_its_limit_would_not_reach_the_player(length, is_plugged, target):
    state = visit(game(socket(300, 110, length), **ROPE), target)
    assert (state.rope[0] == (300, 110), state.rope_limit) == (is_plugged, length if is_plugged else None)


def test_it_does_nothing_without_a_rope_and_a_pickup_adds_nothing_to_an_unlimited_one():
    state = visit(game(socket(300, 100, 50), reel(200, 100, 50), length=10), (900, 100))
    assert (state.player, state.rope, state.rope_limit) == ((900, 100), (), None)
    assert visit(game(reel(200, 100, 50), **ROPE), (900, 100)).rope_limit is None
    assert visit(game(reel(200, 100, 50), socket(300, 100, 70), **ROPE), (900, 100)).rope_limit == 70


def test_a_touch_through_a_solid_does_nothing_until_the_player_leaves_and_comes_back():
    played = game(socket(300, 130, radius=40), rect(200, 110, 110, 5), **ROPE)
    assert visit(played, (330, 100), (330, 130)).rope[0] == (100, 100)
    assert visit(played, (400, 130), (330, 130)).rope == ((300, 130), (330, 130))


def test_coming_back_to_the_same_socket_drops_the_wraps_but_staying_on_it_does_not():
    played = game(socket(300, 100, radius=80), rect(320, 90, 10, 20), **ROPE)
    assert len(visit(played, (300, 70), (350, 70), (350, 130), (300, 130)).rope) > 3
    assert visit(played, (300, 300), (300, 130)).rope == ((300, 100), (300, 130))


def test_starting_on_one_is_a_touch_in_the_first_tick():
    played = game(socket(110, 100, 40), **ROPE)
    assert (played.state.rope[0], played.state.rope_limit) == ((100, 100), None)
    assert (hold(played, 1).rope[0], played.state.rope_limit) == ((110, 100), 40)


def test_a_loss_takes_a_tie_and_an_earlier_touch_saves_the_rope_from_a_cutter():
    state = visit(game(socket(300, 100, 50), rw.Orb(id="orb", x=294, y=100), **ROPE), (900, 100))
    assert (outcome(state), state.rope[0], state.rope_limit) == (("lost", "orb", "orb"), (100, 100), None)
    knife, settings = rect(300, 290, 10, 10, "knife", cuts_rope=True), {"anchor": (100, 500)}
    assert visit(game(knife, **settings), (900, 100)).cause == "cut"
    assert visit(game(knife, SOCKET, **settings), (900, 100)).status == "playing"


def test_a_new_rope_that_lies_on_a_cutter_is_cut():
    state = visit(game(socket(300, 100), rect(290, 100, 5, 20, "knife", cuts_rope=True), **ROPE), (280, 100))
    assert (outcome(state), state.player) == (("lost", "cut", "knife"), (276, 100))


def test_a_goal_after_a_socket_is_judged_with_the_new_rope():
    goal, behind = rw.Goal(id="goal", x=600, y=100), rect(150, 100, 20, 20, must_touch=True)
    assert visit(game(goal, behind, radius=0, **ROPE), (900, 100)).status == "won"
    assert visit(game(goal, behind, SOCKET, radius=0, **ROPE), (900, 100)).status == "playing"
    ahead = rect(400, 102, 20, 40, must_touch=True)
    assert visit(game(goal, ahead, radius=0, **ROPE), (900, 100)).status == "playing"
    assert visit(game(goal, ahead, SOCKET, radius=0, **ROPE), (900, 100)).status == "won"


def test_a_teleporter_keeps_the_limit_and_a_socket_at_its_exit_counts_before_the_goal():
    portal = teleporter(300, 100, (400, 200))
    state = visit(game(portal, reel(150, 100, 100), length=80, **ROPE), (900, 100), (700, 900))
    assert (state.rope, state.rope_limit) == (((700, 300), (700, 480)), 180)
    there = socket(720, 300, 60), reel(700, 300, 5)
    state = visit(game(portal, *there, **ROPE), (900, 100))
    assert (state.tick, state.rope, state.rope_limit) == (1, ((720, 300), (700, 300)), 65)
    goal, post = rw.Goal(id="goal", x=700, y=300), rect(710, 300, 5, 20, must_touch=True)
    assert visit(game(portal, *there, goal, post, **ROPE), (900, 100)).status == "won"


def test_one_that_ties_with_a_teleporter_gives_its_length_to_the_jump():
    state = visit(game(teleporter(300, 100, (400, 200)), socket(300, 100, 60), **ROPE), (900, 100))
    assert (state.rope, state.rope_limit) == (((700, 300), (700, 300)), 60)


@pytest.mark.parametrize("radius", [15.99, 16, 16.01])
def test_the_rounding_of_the_pause_neither_doubles_nor_drops_another_touch(radius):
    there = switch(300, 110, "red", mode="toggle", radius=radius), rw.Checkpoint(id="flag", x=300, y=110, radius=radius)
    for step in range(40):
        target = (600, round(100 + 1.37 * step, 2))
        state = visit(game(SOCKET, *there, **ROPE), target)
        assert (state.rope, state.signals, state.checkpoint) == (((300, 110), target), ("red",), "flag")


@pytest.mark.parametrize("speed", [120, 6000])
def test_a_mover_pushes_the_player_onto_a_socket_or_a_pickup(speed):
    pusher = rect(60, 80, 20, 40, "pusher", motion=path((300, 0), speed=speed))
    ticks, settings = 300 * 60 // speed, {"anchor": (100, 130), "length": 120}
    assert hold(game(pusher, **settings), ticks).player[0] < 230
    state = hold(game(pusher, socket(200, 140, 400, radius=40), **settings), ticks)
    assert (state.rope, state.rope_limit) == (((200, 140), (380, 120), (388, 100)), 400)
    state = hold(game(pusher, reel(200, 100, 300), **settings), ticks)
    assert (state.status, state.player, state.rope_limit) == ("playing", (388, 100), 420)


@pytest.mark.parametrize("speed", [120, 18_000])
def test_the_rope_draws_the_player_back_only_as_far_as_a_socket_or_a_pickup(speed):
    def drawn_back(thing):
        bar = rect(150, 90, 10, 5, motion=path((0, 300), speed=speed))
        return hold(game(bar, thing, start=(700, 100), length=600, radius=0, **ROPE), 300 * 60 // speed)

    state = drawn_back(socket(600, 150, radius=80))
    assert state.rope == ((600, 150), state.player)
    assert math.dist(state.player, (600, 150)) == pytest.approx(80, abs=0.05)
    state = drawn_back(reel(600, 150, 500, radius=80))
    assert (math.dist(state.player, (600, 150)), state.rope_limit) == (pytest.approx(80, abs=0.5), 1100)


def test_snapshots_and_retries_restore_the_limit():
    played = game(reel(150, 100, 100), rw.Checkpoint(id="flag", x=200, y=100), socket(290, 100, 30), length=80, **ROPE)
    first = played.snapshot()
    assert visit(played, (200, 100), (900, 100)).player == (320, 100)
    last = played.snapshot()
    played.retry()
    assert (played.state.rope_limit, visit(played, (100, 900)).player) == (180, (100, 280))
    played.restore(first)
    assert (played.state.rope_limit, visit(played, (100, 900)).player) == (None, (100, 180))
    other = rw.Game(played.level)
    other.restore(last)
    assert visit(other, (900, 100)).player == (320, 100)


def test_a_moving_pickup_that_passes_over_the_player_adds_its_rope_once():
    passing = reel(100, 20, 50, motion=path((0, 400), speed=12_000))
    assert [hold(game(passing, length=80, **ROPE), ticks).rope_limit for ticks in (1, 9)] == [130, 130]


def test_cargo_adds_its_rope_only_when_it_is_taken():
    played = game(reel(150, 100, 100, cargo="cell"), reel(200, 100, 7, "second", cargo="cell"), length=80, **ROPE)
    state = visit(played, (900, 100))
    assert (state.player, state.rope_limit, state.pickups) == ((280, 100), 180, ("second",))


def test_a_live_edit_of_a_length_keeps_what_was_added():
    coil, outlet = reel(150, 100, 100), socket(100, 250, 60)
    played = EditableGame(level(coil, outlet, reel(100, 300, 5, "more"), length=80, **ROPE))
    visit(played, (200, 100))
    played.edit(made := replace(played.level, rope=rw.RopeSettings(length=200)))
    assert (played.state.rope_limit, visit(played, (900, 100)).player) == (300, (400, 100))
    with pytest.raises(rw.LevelError, match="190 px too short"):
        played.edit(replace(made, rope=rw.RopeSettings(length=10)))
    assert visit(played, (900, 100), (100, 100), (100, 900)).player == (100, 315)
    played.edit(level(coil, replace(outlet, length=160), length=10, **ROPE))
    assert (played.state.rope_limit, visit(played, (100, 900)).player) == (165, (100, 415))


def test_the_rope_follows_a_moved_socket_and_stays_where_a_deleted_one_was():
    played = EditableGame(made := level(socket(300, 100, 150), **ROPE))
    visit(played, (400, 100))
    played.edit(level(**ROPE))
    assert (played.state.rope, played.state.rope_limit) == (((300, 100), (400, 100)), 150)
    played.edit(made)
    played.edit(level(socket(400, 200, 150), **ROPE))
    assert (played.state.rope, played.markers()["socket"][0].is_alert) == (((400, 200), (400, 100)), True)
    with pytest.raises(rw.LevelError, match="50 px too short"):
        played.edit(level(socket(400, 300, 150), **ROPE))
    assert visit(played, (400, 0)).rope == ((400, 200), (400, 50))


def test_play_from_beyond_the_anchors_reach_begins_at_the_nearest_socket_that_reaches():
    played = EditableGame(made := level(socket(500, 100, 200), socket(620, 100, 30, "short"), length=80, **ROPE))
    played.begin(made, (690, 100))
    assert (played.state.rope, played.state.rope_limit) == (((500, 100), (690, 100)), 200)
    played.begin(made, (150, 100))
    assert (played.state.rope[0], played.state.rope_limit) == ((100, 100), None)


def test_both_work_inside_a_turned_prefab():
    prefab = rw.Level(size=(9, 9), prefab=True, objects=(socket(0, 100, 60), reel(0, 60, 5)))
    instance = rw.Instance(id="i", prefab="p.rope.json", x=300, y=100, angle=90, overrides={"reel": {"rope": 15}})
    made = with_assets(level(instance, **ROPE), Assets(prefabs={"p.rope.json": prefab}))
    assert visit(rw.Game(made), (900, 100)).rope == ((200, 100), (275, 100))


def test_they_take_format_3_and_newer_rules_and_count_in_the_fingerprint(tmp_path):
    things = socket(9, 9), socket(9, 9, 50), socket(9, 9, 0), socket(9, 9, radius=3), reel(9, 9, 5), reel(9, 9, 6)
    for made in (level(thing, **ROPE) for thing in things):
        rw.save_level(made, tmp_path / "a.rope.json")
        version = json.loads((tmp_path / "a.rope.json").read_text())["version"]
        assert (version, game_data(made)["compiled"]["rules"]) == (3, 3)
    assert len({fingerprint(level(thing, **ROPE)) for thing in (*things, reel(9, 9, 0))}) == 7


def test_every_export_holds_them(tmp_path):
    things = socket(50, 50), socket(90, 50, 120.5, "long", properties={"length": "mine"}), reel(200, 50, 75)
    made = level(*things, length=300, **ROPE)
    for ending in ("rope.json", "game.json", "tmx", "tmj", "tscn"):
        rw.export_level(made, tmp_path / f"a.{ending}")
    assert rw.load_level(tmp_path / "a.rope.json") == rw.load_level(tmp_path / "a.game.json") == made
    assert rw.import_level(tmp_path / "a.tmx") == rw.import_level(tmp_path / "a.tmj") == (made, [])
    assert {"metadata/length = 120.5", "metadata/rope = 75"} <= set((tmp_path / "a.tscn").read_text().splitlines())


def test_a_bad_length_is_refused_by_name():
    with pytest.raises(rw.LevelError, match="length: must be from 0"):
        socket(0, 0, -1)
    with pytest.raises(rw.LevelError, match="rope: must be a number"):
        reel(0, 0, None)


@pytest.mark.parametrize(
    ("things", "settings", "codes"),
    [
        ([socket(150, 100), reel(200, 100, 5)], {}, ["no-rope", "no-rope"]),
        ([socket(150, 100), reel(200, 100, 5)], ROPE, ["unlimited-rope"]),
        ([socket(150, 100, 24), reel(170, 100, 900)], ROPE, []),
        ([socket(150, 100, 23)], ROPE, ["short-socket"]),
        ([reel(150, 100, 900)], ROPE | {"length": 50}, []),
        ([socket(150, 900), rect(0, 500, 1000, 20)], ROPE, ["out-of-reach"]),
    ],
)
def test_problems(things, settings, codes):
    problems = rw.check_level(level(*things, rw.Goal(id="goal", x=900, y=100), **settings))
    assert [problem.code for problem in problems] == codes


GOAL, SHORT = rw.Goal(id="goal", x=800, y=100), {"length": 300, "speed": 240} | ROPE
SOLVABLE = {
    "a chain beside the way": level(socket(300, 200), socket(560, 200, id="next"), GOAL, **SHORT),
    "an optional reel": level(reel(100, 300, 500, required=False), rect(400, 0, 20, 150), GOAL, **SHORT),
    "a required reel": level(reel(100, 300, 500), GOAL, **SHORT | {"speed": None}),
    "a short socket in the way": level(socket(400, 100, 40), GOAL, **SHORT | {"length": 800}),
}


@pytest.mark.parametrize("name", SOLVABLE)
def test_the_solver_wins_simple_levels_with_the_rope_that_it_says_they_need(name):
    made, solution = SOLVABLE[name], rw.solve(SOLVABLE[name], budget=60)
    played = rw.Game(replace(made, rope=rw.RopeSettings(length=solution.rope_needed + 0.02)))
    list(played.play(solution.run))
    assert (solution.verdict, played.status, rw.check_level(made)) == ("solved", "won", [])
    assert solution.rope_needed <= made.rope.length
    assert rw.solve(made, route_only=True).rope_needed is None
    assert rw.rate_level(made, budget=60).findings == ()


@pytest.mark.parametrize(("helper", "least"), [(socket(300, 100, 600), 176), (reel(200, 100, 400), 272)])
def test_the_least_rope_is_the_levels_own_length(helper, least):
    fit = fit_rope(level(helper, GOAL, **SHORT), 10, progress=lambda _: None)
    assert least <= fit.solution.rope_needed < least + 1
    assert not fit.solution.rope_needed_is_least
    played = game(helper, GOAL, **SHORT | {"length": fit.length})
    list(played.play(fit.solution.run))
    assert played.status == "won"


def test_what_is_walled_in_is_still_proved():
    assert rw.solve(level(SOCKET, GOAL, rect(500, 0, 20, 1000), **SHORT)).reason == "goal is walled in"
