"""Floors: their rule, files, checks and solving."""

import json
import math

import pytest
import shapely
from msgspec.structs import replace

import ropewright as rw
from ropewright._formats.exports.level_hashes import blind_hash, level_hashes
from ropewright._game.editable import EditableGame
from ropewright._game.same_play import first_difference
from ropewright._model.revision import LevelRevision
from ropewright._model.tempo import at_tempo
from ropewright._resolve.level_tempo import level_at_tempo
from support.floors import everywhere, floor, random_conveying
from support.levels import game_data, hold, level, outcome, path, polygon, rect, switch
from support.referee import Referee, units


def walker(*things, **settings):
    return rw.Game(level(*things, **{"speed": 240, "start": (500, 500)} | settings))


def places(played, ticks, **held):
    return [hold(played, 1, **held).player for _ in range(ticks)]


@pytest.mark.parametrize("held", [{"move": (1, 0)}, {"to": (990, 500)}])
@pytest.mark.parametrize(
    ("fields", "end"),
    [
        ({}, (740, 500)),
        ({"speed": 0.5}, (620, 500)),
        ({"speed": 1 / 3}, (580, 500)),
        ({"speed": 0}, (500, 500)),
        ({"speed": 1.5, "flow": (-100, 0)}, (760, 500)),
        ({"speed": 0, "flow": (-7, 33.33)}, (493, 533.33)),
        ({"flow": (-240, 0)}, (500, 500)),
        ({"flow": (-340, 0)}, (400, 500)),
    ],
)
def test_a_second_on_it_is_exactly_the_speed_times_its_own_plus_the_flow(fields, end, held):
    assert hold(walker(everywhere(**fields)), 60, **held).player == end


@pytest.mark.parametrize("flow", [(100, 0), (0.3, -0.3), (-77.7, 123.45)])
def test_a_player_who_waits_is_carried_and_opposite_flows_mirror(flow):
    ours, theirs = (places(walker(everywhere(flow=(way * flow[0], way * flow[1]))), 60) for way in (1, -1))
    assert ours[-1] == pytest.approx((500 + flow[0], 500 + flow[1]), abs=1e-9)
    assert [units((1000 - x, 1000 - y)) for x, y in theirs] == [*map(units, ours)]


def test_a_player_who_heads_for_a_point_settles_one_tick_downstream_of_it():
    assert set(places(walker(everywhere(flow=(120, 60))), 120, to=(450, 450))[60:]) == {(452, 451)}


@pytest.mark.parametrize("held", [{}, {"move": (1, 0)}, {"to": (510, 500)}])
def test_a_cursor_is_neither_moved_nor_slowed(held):
    ours, plain = walker(everywhere(speed=0.1, flow=(50, 90)), speed=None), walker(speed=None)
    assert places(ours, 5, **held) == places(plain, 5, **held)


def test_the_last_that_is_on_and_is_more_than_paint_counts():
    first, second = everywhere(id="a", flow=(60, 0)), everywhere(id="b", flow=(0, 60))
    assert hold(walker(first, second), 1).player == (500, 501)
    assert hold(walker(second, first), 1).player == (501, 500)
    assert hold(walker(first, everywhere(color="#ff0000")), 1).player == (501, 500)
    wired = walker(first, replace(second, when=["red"]), switch(500, 500, "red"))
    assert places(wired, 2) == [(501, 500), (501, 501)]


def test_its_edge_counts_and_only_the_centre_does():
    assert places(walker(floor(400, 400, 100, 100, flow=(60, 0))), 3) == [(501, 500)] * 3
    assert hold(walker(floor(400, 400, 99.99, 200, flow=(60, 0))), 3).player == (500, 500)
    halves = [(0, 0), (999, 1000), (0, 1000)], [(0, 0), (1000, 0), (999, 1000)]
    both = [rw.Floor(id=f"f{n}", points=points, flow=(0.6, 0)) for n, points in enumerate(halves)]
    assert hold(walker(*both, start=(499, 500)), 100).player == (500, 500)


def test_the_centre_is_tested_before_a_mover_pushes():
    pusher = rect(472, 400, 20, 200, motion=path((200, 0), speed=600))
    assert hold(walker(pusher, floor(400, 400, 100, 200, flow=(0, 60))), 1).player == (510, 501)
    assert places(walker(pusher, floor(505, 400, 100, 200, flow=(0, 60))), 2) == [(510, 500), (520, 501)]


def test_the_flow_slides_along_walls_and_never_crushes():
    state = hold(walker(everywhere(flow=(6000, 60)), rect(520, 0, 1, 1000)), 60)
    assert (state.status, state.player) == ("playing", pytest.approx((512, 560), abs=0.02))


@pytest.mark.parametrize("radius", [0, 8])
@pytest.mark.parametrize("held", [{}, {"move": (3, 1)}, {"to": (900, 530)}])
def test_a_player_who_is_carried_into_a_wedge_comes_to_rest(held, radius):
    jaws = polygon((400, 300), (800, 300), (700, 510)), polygon((700, 510), (800, 700), (400, 690))
    played = walker(everywhere(flow=(133, 17)), *jaws, radius=radius)
    assert len(set(places(played, 200, **held)[150:])) == 1


def test_the_rope_holds_a_player_who_then_swings_downstream_and_rests():
    trail = places(walker(everywhere(flow=(0, 200)), anchor=(400, 500), length=100), 400)
    assert max(math.dist(place, (400, 500)) for place in trail) <= 100
    assert (trail[-1], len(set(trail[-30:]))) == (pytest.approx((400, 600), abs=0.5), 1)


def test_a_rope_that_must_not_cross_stops_the_flow():
    played = walker(
        rect(590, 490, 20, 60), floor(520, 400, 20, 165, flow=(0, -300)), anchor=(400, 500), can_cross=False
    )
    for point in (500, 380), (630, 380), (630, 570), (530, 570), (530, 560):
        hold(played, 50, to=point)
    state = hold(played, 60)
    assert state.player == pytest.approx((540, 492.6), abs=3)


def test_the_flow_touches_what_it_passes_at_any_speed():
    belt, coin = everywhere(flow=(60_000, 0)), rw.Pickup(id="coin", x=600, y=500)
    assert outcome(hold(walker(belt, coin, rw.Goal(id="goal", x=800, y=500)), 1))[0] == "won"
    assert outcome(hold(walker(belt, rw.Orb(id="orb", x=700, y=500)), 1)) == ("lost", "orb", "orb")


def expected_step(made, before, held):
    """Return the step that the rules ask for, in floats."""
    centre, speed, flow = shapely.Point(units(before.player)), made.player.speed, (0, 0)
    for each in made.objects:
        if isinstance(each, rw.Floor) and (each.speed, each.flow) != (1, (0, 0)):
            is_on = all((term == "red") == ("red" in before.signals) for term in each.when)
            if is_on and shapely.Polygon(map(units, each.points)).covers(centre):
                speed, flow = made.player.speed * each.speed, each.flow
    way = complex(*held["to"]) - complex(*before.player) if "to" in held else 1e9 * complex(*held.get("move", (0, 0)))
    return (way and way * min(1, speed / 60 / abs(way))) + complex(*flow) / 60


@pytest.mark.parametrize("seeds", [range(40)])
def test_in_the_open_each_step_is_the_sum_that_the_rules_give(seeds):
    changed = 0
    for seed in seeds:
        made, steps = random_conveying(seed, has_solids=False)
        played = rw.Game(made := replace(made, origin=(-4000, -4000), size=(8000, 8000)))
        for held in steps:
            for _ in range(held.pop("ticks")):
                before, step = played.state, expected_step(made, played.state, held)
                assert abs(complex(*hold(played, 1, **held).player) - complex(*before.player) - step) < 0.03, seed
                changed += abs(step - expected_step(replace(made, objects=()), before, held)) > 0.1
    assert changed > 1000


@pytest.mark.parametrize("seeds", [range(25)])
def test_the_player_and_the_rope_stay_legal(seeds):
    for seed in seeds:
        made, steps = random_conveying(seed)
        referee = Referee(played := rw.Game(made))
        for held in steps:
            for _ in range(held.pop("ticks")):
                played.step(**held)
                if played.status == "playing":
                    referee.check()


def tiny(*things, **settings):
    return level(*things, **{"speed": 240, "size": (600, 300), "start": (50, 150)} | settings)


BELT = floor(200, 100, 200, 100, "belt", speed=0.5, flow=(100, -33.33), when=["not red"])
PAINT, GOAL = floor(0, 0, 600, 300, "paint", color="#224466"), rw.Goal(id="goal", x=550, y=150)
LEVER = switch(50, 40, "red", "lever")


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"speed": -1}, "speed: must be from 0 to 1000"),
        ({"speed": None}, "speed: must be a number"),
        ({"flow": 5}, "flow: must be two numbers"),
        ({"flow": (1e9, 0)}, "flow: must be from -100000000 to 100000000 px/s"),
    ],
)
def test_a_bad_value_is_refused(fields, message):
    with pytest.raises(rw.LevelError, match=message):
        everywhere(**fields)


@pytest.mark.parametrize(
    ("made", "codes"),
    [
        (tiny(BELT, PAINT, LEVER, GOAL), []),
        (tiny(PAINT, GOAL, speed=None), []),
        (tiny(BELT, LEVER, GOAL, speed=None), ["idle-floor"]),
        (tiny(replace(PAINT, when=["red"]), LEVER, GOAL), ["idle-floor"]),
        (tiny(everywhere(speed=0), PAINT, GOAL), ["start-stuck"]),
        (tiny(everywhere(speed=0), everywhere(id="over", speed=2), GOAL), []),
        (tiny(rw.Floor(id="f", points=[(0, 0), (90, 90), (90, 0), (0, 99)], speed=0), GOAL), ["invalid-shape"]),
        (tiny(rw.Floor(id="f", points=[], speed=2), GOAL), ["invalid-shape"]),
    ],
)
def test_problems(made, codes, tmp_path):
    assert [problem.code for problem in rw.check_level(made)] == codes
    rw.export_level(made, tmp_path / "a.svg")


def test_paint_leaves_the_hashes_and_the_solution_alone():
    plain, painted = tiny(LEVER, GOAL), tiny(replace(PAINT, when=["red"]), LEVER, GOAL)
    assert level_hashes(plain) == level_hashes(painted)
    assert rw.solve(plain) == rw.solve(painted)


def test_the_hashes_follow_every_field_and_the_order_of_overlapping_floors():
    other, apart = floor(300, 0, 50, 150, "other", speed=2), floor(0, 0, 50, 50, "apart", speed=3)
    changes = {"speed": 0.51}, {"flow": (100, -33.34)}, {"when": ["red"]}, {"points": BELT.points[:3]}
    stacks = [(BELT, other), (other, BELT), *((replace(BELT, **each), other) for each in changes)]
    assert len(set().union(*(level_hashes(tiny(LEVER, *stack)) for stack in stacks))) == 2 * len(stacks)
    assert blind_hash(tiny(apart, BELT, other)) == blind_hash(tiny(BELT, other, replace(apart, id="renamed")))
    assert first_difference([BELT, other], [other, BELT])
    assert not first_difference([BELT, PAINT, other], [replace(BELT, points=BELT.points[1:] + BELT.points[:1]), other])


def test_every_export_holds_it(tmp_path):
    made = tiny(BELT, PAINT, LEVER, GOAL)
    for ending in ("rope.json", "game.json", "tmx", "tmj", "tscn", "svg"):
        rw.export_level(made, tmp_path / f"a.{ending}")
    assert json.loads((tmp_path / "a.rope.json").read_text())["version"] == game_data(made)["compiled"]["rules"] == 3
    assert rw.load_level(tmp_path / "a.rope.json") == rw.load_level(tmp_path / "a.game.json") == made
    assert rw.import_level(tmp_path / "a.tmx") == rw.import_level(tmp_path / "a.tmj") == (made, [])
    scene = (tmp_path / "a.tscn").read_text()
    assert '[node name="belt" type="Area2D"' in scene
    assert "metadata/flow = [100, -33.33]" in scene
    assert "#224466" in (tmp_path / "a.svg").read_text()


def test_in_tiled_a_rectangle_of_its_class_is_one_and_a_rotation_turns_its_flow(tmp_path):
    rw.export_level(tiny(BELT), file := tmp_path / "a.tmj")
    tiled = json.loads(file.read_text())
    things = tiled["layers"][0]["layers"][0]["objects"]
    things[0]["rotation"] = 90
    given = [{"name": "flow_y", "type": "float", "value": -70}]
    things.append({"id": 98, "type": "floor", "x": 3, "y": 4, "width": 10, "height": 20, "properties": given})
    file.write_text(json.dumps(tiled))
    _, turned, drawn = rw.import_level(file)[0].objects
    assert (turned.flow, turned.speed, turned.points[1]) == ((33.33, 100), 0.5, (200, 300))
    assert (drawn.flow, drawn.points) == ((0, -70), ((3, 4), (13, 4), (13, 24), (3, 24)))


@pytest.mark.parametrize(
    ("fields", "tempo", "flow"),
    [
        ({"angle": 90}, 1, (0, 60)),
        ({"flip": True}, 1, (-60, 0)),
        ({"overrides": {"floor": {"flow": [0, 30]}}, "angle": 180}, 1, (0, -30)),
        ({"angle": 90}, 1.5, (0, 90)),
    ],
)
def test_the_flow_turns_with_an_instance_and_follows_the_levels_tempo(fields, tempo, flow, tmp_path):
    belt = rw.Level(size=(9, 9), prefab=True, objects=(floor(-200, -200, 400, 400, flow=(60, 0)),))
    rw.save_level(belt, tmp_path / "belt.rope.json")
    rw.save_level(
        tiny(rw.Instance(id="i", prefab="belt.rope.json", x=0, y=0, **fields), start=(100, 100)),
        file := tmp_path / "a.rope.json",
    )
    made = rw.load_level(file)
    if tempo != 1:
        changed = level_at_tempo(LevelRevision.of(made), tempo)[2]
        rw.save_level(replace(made, objects=(made.objects[0], *changed)), file)
    assert hold(rw.Game(rw.load_level(file)), 60).player == (100 + flow[0], 100 + flow[1])


def test_a_change_of_tempo_scales_the_flow_and_not_the_speed():
    assert at_tempo(BELT, 2) == replace(BELT, flow=(200, -66.66))
    assert at_tempo(at_tempo(BELT, 1 / 3), 3) == BELT


def test_live_edits_take_effect_in_the_next_tick():
    played = EditableGame(tiny())
    for things, x in [((everywhere(flow=(60, 0)),), 51), ((everywhere(flow=(-120, 0)),), 49), ((), 49)]:
        played.edit(tiny(*things))
        played.step()
        assert played.state.player == (x, 150)
    with pytest.raises(rw.LevelError, match="floor has no area"):
        played.edit(tiny(floor(0, 0, 0, 10, speed=2)))


SPIKES = rect(0, 100, 600, 20, deadly=True), rect(0, 180, 600, 20, deadly=True)
TIMER, DOOR = switch(50, 150, "red", mode="hold", seconds=0.9), rect(450, 0, 20, 300, open_when=["red"])
SOLVABLE = {
    "a cross wind between spikes": tiny(*SPIKES, floor(100, 0, 400, 300, flow=(0, 200)), GOAL),
    "mud and a pickup": tiny(everywhere(speed=0.2, flow=(-20, 20)), rw.Pickup(id="coin", x=300, y=60), GOAL),
    "round a strong belt": tiny(floor(200, 60, 200, 240, flow=(-400, 0)), GOAL),
    "round flypaper on a rope": tiny(floor(200, 0, 200, 240, speed=0), GOAL, anchor=(40, 150), length=600),
    "a belt to switch off": tiny(floor(200, 0, 200, 300, flow=(-400, 0), when=["not red"]), LEVER, GOAL),
    "a ride": tiny(floor(100, 0, 400, 300, speed=0, flow=(500, 0)), GOAL),
    "a ride round a wall": tiny(floor(100, 0, 400, 300, flow=(300, 0)), rect(300, 100, 20, 200), GOAL),
    "in time only on fast ground": tiny(everywhere(speed=2.5), TIMER, DOOR, GOAL),
}


@pytest.mark.parametrize("name", SOLVABLE)
def test_the_solver_wins_simple_levels(name):
    solution, played = rw.solve(SOLVABLE[name], budget=60), rw.Game(SOLVABLE[name])
    list(played.play(solution.run))
    assert (solution.verdict, played.status) == ("solved", "won")
    assert rw.check_level(SOLVABLE[name]) == []


def test_the_review_calls_no_switch_of_a_floor_idle():
    made = tiny(floor(200, 200, 200, 100, speed=2, when=["red"]), LEVER, GOAL)
    rating = rw.rate_level(made, budget=60)
    assert (rating.findings, rating.win_rate) == ((), 1)


@pytest.mark.parametrize("seeds", [range(100, 110)])
def test_no_level_that_a_run_wins_is_disproved_and_no_solution_loses(seeds):
    wins = 0
    for seed in seeds:
        made, steps = random_conveying(seed)
        run = [rw.Input(**step) for step in steps]
        list((played := rw.Game(made)).play(run))
        if played.status == "playing":
            x, y = played.state.player
            made, wins = replace(made, objects=(*made.objects, rw.Goal(id="goal", x=x, y=y, radius=1))), wins + 1
            solution = rw.solve(made, budget=0.3)
            list((played := rw.Game(made)).play(solution.run))
            assert (solution.verdict, played.status) in [("solved", "won"), ("unknown", "playing")], seed
            assert "out-of-reach" not in [each.code for each in rw.check_level(made) if "goal" in each.objects], seed
    assert wins > len(seeds) / 2


def test_the_flow_pushes_a_crate_as_far_as_a_wall():
    crate = rect(510, 480, 40, 40, "crate", pushable=True)
    state = hold(walker(everywhere(flow=(120, 0)), crate, rect(600, 0, 20, 1000)), 60)
    assert (state.status, state.player, state.solids["crate"][0]) == ("playing", (552, 500), (560, 480))
