"""The teleporter's rule, its files, and what the solver and the checks make of it."""

import json
import math
import random

import pytest
import shapely
from msgspec.structs import replace

import ropewright as rw
from ropewright._formats.exports.level_hashes import blind_hash
from ropewright._game.editable import EditableGame
from ropewright._model.assets import Assets
from ropewright._model.level import with_assets
from ropewright._solver.reach import reachable_area
from support.levels import game, game_data, hold, level, outcome, path, rect, spin, switch, visit
from support.referee import assert_enters_no_solid, assert_every_bend_is_held, units
from support.teleporters import random_teleporting, teleporter, two_rooms

PORTAL = teleporter(300, 100, (400, 200))
EXIT = (700, 300)
ROPE = {"anchor": (100, 100)}


def test_a_walker_is_put_at_the_exit_in_the_tick_of_the_touch():
    played = game(PORTAL, speed=240)
    assert hold(played, 43, move=(1, 0)).player == (272, 100)
    assert hold(played, 1, move=(1, 0)).player == EXIT
    assert hold(played, 1, move=(1, 0)).player == (704, 300)


def test_a_cursor_that_sweeps_over_it_gets_no_further_than_the_touch():
    before, beyond = rw.Pickup(id="before", x=200, y=100), rw.Pickup(id="beyond", x=320, y=100)
    played = EditableGame(level(PORTAL, before, beyond, rw.Orb(id="orb", x=400, y=100), rw.Goal(id="g", x=350, y=100)))
    state = visit(played, (900, 100))
    assert (state.status, state.player, state.pickups) == ("playing", EXIT, ("beyond",))
    assert played.simulation.state.jump == (42_400, 20_000)
    played.step()
    assert played.simulation.state.jump == (0, 0)


@pytest.mark.parametrize(
    ("thing", "expected"),
    [
        (rw.Orb(id="it", x=294, y=100), ("lost", "orb", "it")),
        (rw.Orb(id="it", x=294.01, y=100), ("playing", None, None)),
        (rw.Goal(id="it", x=300, y=100, radius=16), ("won", None, None)),
    ],
)
def test_a_loss_or_a_win_takes_a_tie(thing, expected):
    assert outcome(visit(game(PORTAL, thing), (900, 100))) == expected


@pytest.mark.parametrize(
    ("thing", "cause"),
    [
        (rw.Orb(id="it", x=715, y=300), "orb"),
        (rect(708, 200, 20, 200, "it", deadly=True), "wall"),
        (rw.Chaser(id="it", x=721, y=300, zone=50), "chaser"),
        (rw.Turret(id="it", x=714, y=300, range=50, period=0), "bullet"),
    ],
)
def test_a_hazard_at_the_exit_counts_in_that_tick(thing, cause):
    state = visit(game(PORTAL, thing), (300, 100))
    assert (state.tick, state.player, outcome(state)) == (1, EXIT, ("lost", cause, "it"))


def test_nothing_between_the_two_ends_is_touched_but_all_at_the_exit_is():
    between = rw.Orb(id="orb", x=500, y=200), rect(600, 0, 10, 1000, deadly=True), rw.Pickup(id="p", x=400, y=150)
    there = switch(*EXIT, "red"), rw.Pickup(id="coin", x=700, y=310)
    state = visit(game(PORTAL, *between, *there), (300, 100))
    assert (state.status, state.pickups, state.signals) == ("playing", ("p",), ("red",))
    assert visit(game(PORTAL, rw.Goal(id="goal", x=700, y=300)), (300, 100)).goal == "goal"


def test_arriving_on_another_is_no_new_touch_until_the_player_has_left_it():
    played = game(PORTAL, teleporter(*EXIT, (-400, -200), "back"))
    visit(played, (300, 100))
    assert hold(played, 3).player == EXIT
    assert visit(played, (724, 300), (710, 300)).player == (710, 300)
    assert visit(played, (724.01, 300), (710, 300)).player == (300, 100)
    assert hold(played, 3).player == (300, 100)


def test_one_that_leads_onto_itself_acts_once():
    played = game(teleporter(300, 100, (0, 0)), **ROPE)
    assert visit(played, (900, 100)).rope == ((300, 100), (300, 100))
    assert visit(played, (900, 100)).rope == ((300, 100), (900, 100))


def test_the_order_of_the_file_does_not_settle_a_tie():
    pair = PORTAL, teleporter(300, 100, (0, 300), "other")
    assert {visit(game(*things), (300, 100)).player for things in (pair, pair[::-1])} == {(300, 400)}
    assert blind_hash(level(*pair)) == blind_hash(level(*pair[::-1])) != blind_hash(level(PORTAL))


def test_the_exit_becomes_the_anchor_with_the_same_limit_and_no_wraps():
    post = rect(180, 80, 20, 40, "post", must_touch=True, signal="red")
    played = game(PORTAL, post, rect(740, 280, 20, 40), length=250, **ROPE)
    assert visit(played, (170, 60), (220, 60), (250, 110)).touched == ("post",)
    state = visit(played, (300, 100))
    assert (state.rope, state.rope_length, state.touched, state.signals) == ((EXIT, EXIT), 0, (), ())
    assert visit(played, (700, 900)).player == (700, 550)
    assert visit(played, (700, 340), (800, 340), (800, 300)).rope == (EXIT, (740, 320), (760, 320), (800, 300))


def test_the_old_rope_no_longer_blocks_or_is_cut_and_a_level_without_one_gains_none():
    knife = rect(200, 140, 10, 10, cuts_rope=True, motion=path((0, -100), speed=600))
    played = game(teleporter(300, 100, (-150, -50)), knife, can_cross=False, **ROPE)
    visit(played, (300, 100), (150, 200))
    assert (hold(played, 30).status, played.state.player) == ("playing", (150, 200))
    assert visit(game(PORTAL), (300, 100)).rope == ()


def test_a_point_player_who_arrives_on_a_cutter_loses_at_once():
    state = visit(game(PORTAL, rect(700, 200, 20, 200, "knife", cuts_rope=True), radius=0, **ROPE), (300, 100))
    assert (state.tick, outcome(state)) == (1, ("lost", "cut", "knife"))


@pytest.mark.parametrize(
    ("things", "radius", "is_open"),
    [
        ([PORTAL, rect(708, 200, 20, 200)], 8, True),
        ([PORTAL, rect(707.99, 200, 20, 200)], 8, False),
        ([PORTAL, rect(600, 200, 200, 200)], 8, False),
        ([PORTAL, rect(700, 200, 20, 200)], 0, True),
        ([PORTAL, rect(700, 200, 20, 200), rect(680, 200, 20, 200)], 0, False),
        ([teleporter(300, 100, (692, 0))], 8, True),
        ([teleporter(300, 100, (692.01, 0))], 8, False),
        ([teleporter(300, 100, (-400_000, 0))], 0, False),
    ],
)
def test_it_is_shut_while_the_player_would_not_fit(things, radius, is_open):
    made = level(*things, radius=radius)
    played = EditableGame(made)
    assert played.markers()["teleporter"][0].is_dim != is_open
    assert (visit(played, (400, 100)).player != (400, 100)) == is_open
    assert ("blocked-exit" in {problem.code for problem in rw.check_level(made)}) != is_open


def test_a_door_over_the_exit_shuts_it_and_then_waits_for_the_new_rope():
    door = rect(680, 280, 40, 40, "door", open_when=["red"])
    played = game(PORTAL, door, switch(100, 200, "red", mode="hold", seconds=0.1), **ROPE)
    assert visit(played, (300, 100)).player == (300, 100)
    assert visit(played, (100, 200), (300, 100)).player == EXIT
    visit(played, (900, 300))
    assert (hold(played, 20).signals, played.state.open) == ((), ("door",))


def test_a_touch_that_began_while_it_was_shut_is_not_new():
    played = game(PORTAL, rect(680, 280, 40, 40, motion=path((0, 200), speed=600, mode="gate")))
    visit(played, (300, 100))
    assert hold(played, 30).player == (300, 100)
    assert visit(played, (200, 100), (300, 100)).player == EXIT


@pytest.mark.parametrize("rope", [{}, {"anchor": (380, 100)}, {"anchor": (380, 100), "radius": 0, "can_cross": False}])
@pytest.mark.parametrize("speed", [120, 60_000])
def test_a_mover_pushes_the_player_through_it_before_it_can_crush(speed, rope):
    ram = rect(110, 60, 20, 80, "ram", motion=path((260, 0), speed=speed, mode="gate"))
    played = game(PORTAL, ram, rect(385, 0, 50, 200), rw.Pickup(id="beyond", x=360, y=100), start=(200, 100), **rope)
    while played.state.player != EXIT and played.tick < 200:
        played.step()
    assert (hold(played, 200).status, played.state.player, played.state.pickups) == ("playing", EXIT, ("beyond",))
    assert played.state.solids["ram"][0] == (370, 60)


def test_a_push_through_it_ends_the_walk_and_minds_where_movers_will_be():
    ram = rect(60, 60, 20, 80, motion=path((260, 0), speed=60_000, mode="gate"))
    assert visit(game(PORTAL, ram, switch(*EXIT, "red")), (900, 900)).player == EXIT
    lid = rect(680, 680, 40, 40, motion=path((0, -400), speed=24_000, mode="gate"))
    assert hold(game(PORTAL, ram, lid), 1).player == (348, 100)


def test_a_spinner_pushes_the_player_through_it():
    played = game(teleporter(200, 200, (500, 100)), rect(0, 80, 260, 10, spin=spin(90, -30)), start=(230, 110))
    assert EXIT in [hold(played, 1).player for _ in range(60)]


def test_a_retry_and_a_snapshot_bring_back_the_anchor_of_their_time():
    at_exit = rw.Checkpoint(id="flag", x=700, y=300), teleporter(*EXIT, (0, 400), "onward")
    played = game(PORTAL, *at_exit, teleporter(900, 300, (0, 400), "far"), **ROPE)
    first, arrived = played.snapshot(), visit(played, (300, 100))
    assert visit(played, (900, 300)).rope[0] == (900, 700)
    played.retry()
    assert (played.state, arrived.checkpoint, hold(played, 2).player) == (arrived, "flag", EXIT)
    played.restore(first)
    assert visit(played, (200, 100)).rope == ((100, 100), (200, 100))


@pytest.mark.parametrize(("place", "anchor"), [((200, 100), (100, 100)), ((800, 300), EXIT), ((100, 500), (200, 400))])
def test_play_from_a_place_that_the_anchor_cannot_reach_ties_the_rope_at_an_exit(place, anchor):
    others = teleporter(50, 50, (150, 350), "far"), teleporter(50, 20, (150, 100), "near")
    played = EditableGame(made := two_rooms(*others, length=200, **ROPE))
    played.begin(made, place)
    assert hold(played, 1).rope == (anchor, place)
    with pytest.raises(rw.LevelError, match="no rope can reach"):
        played.begin(made, (940, 20))


def test_a_live_edit_keeps_the_new_anchor_and_sends_nobody_away():
    made = two_rooms(teleporter(*EXIT, (-400, -200), "back"), length=300, **ROPE)
    played = EditableGame(made)
    visit(played, (300, 100), (710, 300))
    played.edit(replace(made, objects=(*made.objects, rect(0, 400, 9, 9))))
    assert hold(played, 1).rope == (EXIT, (710, 300))
    visit(played, (800, 300))
    plain = tuple(thing for thing in made.objects if thing.type != "teleporter")
    played.edit(replace(made, objects=(*plain, rect(740, 290, 20, 60))))
    assert played.state.rope == (EXIT, (740, 290), (760, 290), (800, 300))
    with pytest.raises(rw.LevelError, match="covers the anchor"):
        played.edit(replace(made, objects=(*plain, rect(690, 290, 20, 20))))
    played.begin(made)
    assert visit(played, (200, 100)).rope == ((100, 100), (200, 100))


@pytest.mark.parametrize(
    ("angle", "flip", "to"),
    [(0, True, (-100, 50)), (90, False, (-50, 100)), (90, True, (-50, -100)), (30, False, (61.6, 93.3))],
)
def test_its_exit_turns_and_flips_with_a_prefab(angle, flip, to):
    prefab = rw.Level(size=(9, 9), prefab=True, objects=(teleporter(0, 0, (100, 50)),))
    instance = rw.Instance(id="i", prefab="p.rope.json", x=300, y=300, angle=angle, flip=flip)
    made = with_assets(level(instance), Assets(prefabs={"p.rope.json": prefab}))
    assert visit(rw.Game(made), (300, 300)).player == pytest.approx((300 + to[0], 300 + to[1]))


def test_it_takes_format_3_and_newer_rules_which_other_levels_are_spared(tmp_path):
    for made, version, rules in ((two_rooms(), 3, 3), (level(switch(0, 0, "red")), 2, 2), (level(), 1, 2)):
        rw.save_level(made, tmp_path / "a.rope.json")
        assert json.loads((tmp_path / "a.rope.json").read_text())["version"] == version
        assert game_data(made)["compiled"]["rules"] == rules


def test_every_export_holds_its_exit(tmp_path):
    made = two_rooms(teleporter(50, 50, (-0.01, 123456.78), "odd", radius=3, properties={"to_x": "mine"}))
    for ending in ("rope.json", "game.json", "tmx", "tmj", "tscn"):
        rw.export_level(made, tmp_path / f"a.{ending}")
    assert rw.load_level(tmp_path / "a.rope.json") == rw.load_level(tmp_path / "a.game.json") == made
    assert rw.import_level(tmp_path / "a.tmx") == rw.import_level(tmp_path / "a.tmj") == (made, [])
    assert "metadata/to = [400, 200]" in (tmp_path / "a.tscn").read_text()


def test_in_tiled_its_exit_is_two_properties_which_follow_a_rotation(tmp_path):
    rw.export_level(level(PORTAL), file := tmp_path / "a.tmj")
    tiled = json.loads(file.read_text())
    things = tiled["layers"][0]["layers"][-1]["objects"]
    (portal,) = [each for each in things if each["type"] == "teleporter"]
    next(each for each in portal["properties"] if each["name"] == "to_x")["value"] = 30
    portal["rotation"] = 90
    given = [{"name": "to_y", "type": "float", "value": -70}]
    things.append({"id": 98, "type": "teleporter", "x": 3, "y": 4, "point": True, "properties": given})
    things.append({"id": 99, "type": "teleporter", "x": 5, "y": 6, "point": True})
    file.write_text(json.dumps(tiled))
    assert [each.to for each in rw.import_level(file)[0].objects[1:]] == [(-200, 30), (0, -70), (120, 0)]


ONWARD = teleporter(700, 500, (-100, -400), "onward"), rect(520, 200, 440, 20), rw.Pickup(id="coin", x=900, y=100)
SOLVABLE = {
    "a cursor": two_rooms(),
    "a walker on a short rope": two_rooms(speed=240, length=200, **ROPE),
    "a patrol at the exit": two_rooms(rw.Orb(id="o", x=700, y=200, motion=path((0, 200), speed=150)), speed=240),
    "there and back": two_rooms(*ONWARD, teleporter(600, 100, (200, 300), "back"), speed=240),
    "a key for the exit": two_rooms(rect(680, 280, 40, 40, open_when=["red"]), switch(100, 400, "red"), speed=240),
    "one in the way": level(PORTAL, rect(0, 200, 1000, 20), rw.Goal(id="goal", x=600, y=100), speed=240),
}


@pytest.mark.parametrize("name", SOLVABLE)
def test_the_solver_wins_simple_levels(name):
    solution, played = rw.solve(SOLVABLE[name], budget=60), rw.Game(SOLVABLE[name])
    list(played.play(solution.run))
    assert (solution.verdict, played.status) == ("solved", "won")
    assert rw.check_level(SOLVABLE[name]) == []


def test_a_route_breaks_at_the_jump_and_the_least_rope_is_that_of_the_longer_part():
    made = two_rooms(speed=240, **ROPE)
    solution = rw.solve(made, least_rope=True, budget=60)
    (jump,) = solution.route_jumps
    assert (solution.route[jump - 1], solution.route[jump]) == (pytest.approx((276, 100), abs=0.1), EXIT)
    assert (solution.route_length, solution.rope_needed) == pytest.approx((176 + 152, 176), abs=0.6)
    assert (solution.rope_at_least, solution.rope_needed_is_least) == (pytest.approx(152, abs=0.01), False)
    assert rw.solve(made, route_only=True).verdict == "unknown"


def test_what_it_cannot_help_is_still_proved():
    assert rw.solve(two_rooms(rect(800, 0, 10, 540))).reason == "goal is walled in"
    assert rw.solve(two_rooms(rect(650, 250, 100, 100))).reason == "goal is walled in"
    messages = [problem.message for problem in rw.check_level(two_rooms(length=160, **ROPE))]
    assert messages == ["teleporter portal is 176 px of rope away and the rope is 160"]


@pytest.mark.parametrize(
    "made",
    [
        two_rooms(start=(300, 100), anchor=(200, 100), length=200, speed=240),
        level(teleporter(150, 100, (680, 0)), rw.Goal(id="goal", x=880, y=100), anchor=(100, 100), length=200),
    ],
    ids=["it lies under the start", "it saves a long walk"],
)
def test_the_plain_way_through_it_is_no_puzzle(made):
    rating = rw.rate_level(made, budget=60)
    assert (rating.puzzle, rating.routes_failed) == (1, 0)


@pytest.mark.parametrize("speed", [None, 240])
def test_one_beside_the_way_takes_no_dexterity(speed):
    far_spikes, decoy = rect(0, 900, 500, 20, deadly=True), teleporter(300, 125, (0, 400))
    rating = rw.rate_level(level(far_spikes, decoy, rw.Goal(id="goal", x=500, y=100), speed=speed), budget=60)
    assert (rating.dexterity, rating.win_rate) == (1, 1)


def test_the_review_calls_nothing_idle_or_a_trap_and_its_bot_gets_through():
    made = two_rooms(rect(0, 500, 400, 40, deadly=True), rw.Checkpoint(id="flag", x=200, y=100), speed=240)
    rating = rw.rate_level(made, rw.solve(made).run, budget=60)
    assert (rating.findings, rating.win_rate) == ((), 1)


@pytest.mark.parametrize("first", [0, 20])
def test_the_player_and_the_rope_stay_legal_and_within_the_reach_that_is_shown(first):
    jumps = 0
    for seed in range(first, first + 20):
        made, steps = random_teleporting(seed)
        played, area = EditableGame(made), reachable_area(made)
        has_movers = any(getattr(each, "motion", None) or getattr(each, "spin", None) for each in made.objects)
        outlines = dict(played.state.solids)
        for _ in played.play(rw.Input(**step) for step in steps):
            state, has_jumped = played.state, any(played.simulation.state.jump)
            outlines |= state.solids
            if state.status == "playing" and (has_jumped or state.tick % 8 == 0):
                shapes = {
                    name: shapely.Polygon(map(units, ring)) for name, ring in outlines.items() if name not in state.open
                }
                player, rope = shapely.Point(units(state.player)), [*map(units, state.rope)]
                assert all(shape.distance(player) >= 100 * made.player.radius - 2.01 for shape in shapes.values()), seed
                assert_enters_no_solid(rope, shapes)
                assert_every_bend_is_held(rope, shapes)
                assert state.rope_length <= (0 if has_jumped else made.rope.length or math.inf), seed
                assert has_movers or area.distance(player) < 20, seed
            jumps += has_jumped
    assert jumps > 15


@pytest.mark.parametrize("first", [0, 1000])
def test_no_level_that_a_run_wins_is_disproved_or_falsely_warned_of(first):
    """The targets lie where the run only just touches them, after it has jumped."""
    wins, seed = 0, first
    while wins < 12:
        (made, steps), dice, seed = random_teleporting(seed), random.Random(seed), seed + 1
        run, played, states, used = [rw.Input(**step) for step in steps], EditableGame(made), [], set()
        for _ in played.play(run):
            if any(played.simulation.state.jump):
                used.add(played.position)
            states += [played.state] if used and played.status == "playing" else []
        if not states:
            continue
        (x, y), angle = max(states[::-1], key=lambda state: state.rope_length).player, dice.uniform(0, 7)
        reach = made.player.radius + 0.48
        place = {"x": x + reach * math.cos(angle), "y": y + reach * math.sin(angle), "radius": 0.5}
        goal = rw.Goal(id="goal", when=dice.choice([(), ["red"]]), **place)
        made = replace(made, objects=(*made.objects, rw.Pickup(id="coin", **place), goal))
        list((played := rw.Game(made)).play(run))
        if played.status != "won":
            continue
        wins += 1
        exits = {
            each.id: units((each.x + each.to[0], each.y + each.to[1])) for each in made.objects if hasattr(each, "to")
        }
        for problem in rw.check_level(made):
            assert not (problem.code == "out-of-reach" and problem.objects[0] in ("goal", "coin")), seed - 1
            assert not (problem.code == "blocked-exit" and exits[problem.objects[0]] in used), seed - 1
        assert rw.solve(made, budget=0.25).verdict != "impossible", seed - 1
        assert rw.solve(made, budget=0.25, route_only=True).verdict != "impossible", seed - 1
