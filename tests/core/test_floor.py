"""The rule of floors."""

import math

import pytest
import shapely
from msgspec.structs import replace

import ropewright as rw
from support.floors import everywhere, floor, random_conveying
from support.levels import hold, level, outcome, path, polygon, rect, switch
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
