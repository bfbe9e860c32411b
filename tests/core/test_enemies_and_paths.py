"""Sight, fixed aims, fans, chasers that walls stop, and paths with pauses, easing and curves."""

import math
from itertools import pairwise

import pytest
import shapely

import ropewright as rw
from support.levels import game, hold, outcome, path, rect, visit

WALL = rect(300, 0, 20, 300, "wall")


def turret(**fields):
    return rw.Turret(id="t", x=500, y=100, **fields)


def chaser(**fields):
    return rw.Chaser(id="c", x=500, y=100, zone=900, **fields)


def bearings(state):
    return [round(math.degrees(math.atan2(y - 100, x - 500))) % 360 for x, y in state.bullets]


class TestTurrets:
    def test_one_that_needs_sight_neither_fires_nor_turns_at_a_hidden_player(self):
        played = game(WALL, turret(needs_sight=True))
        assert hold(played, 100).bullets == ()
        assert bearings(visit(played, (100, 900), (500, 900)))[0] == 117
        state = visit(played, (100, 700), (100, 100))
        assert state.turrets == {"t": pytest.approx(123.69, abs=0.01)}

    def test_a_fixed_aim(self):
        state = hold(game(turret(aim=-315)), 70)
        assert (bearings(state), state.turrets) == ([45], {"t": 45})

    @pytest.mark.parametrize(
        ("fields", "angles"),
        [
            ({"shots": 3, "spread": 60}, [150, 180, 210]),
            ({"shots": 2, "spread": 90, "aim": 90}, [45, 135]),
            ({"shots": 4, "spread": 360, "aim": 10}, [10, 100, 190, 280]),
            ({"shots": 1, "spread": 90}, [180]),
        ],
    )
    def test_a_fan(self, fields, angles):
        assert bearings(hold(game(turret(**fields)), 70)) == angles


class TestChasers:
    def test_one_that_needs_sight_waits_for_it(self):
        played = game(WALL, chaser(needs_sight=True))
        assert hold(played, 50).chasers == {"c": (500, 100)}
        assert outcome(hold(played, 600, to=(100, 700))) == ("lost", "chaser", "c")

    @pytest.mark.parametrize("speed", [120, 1e6])
    def test_a_wall_stops_one_and_it_slides(self, speed):
        played = game(WALL, chaser(through_walls=False, speed=speed), start=(100, 200))
        state = hold(played, 600)
        assert (state.status, state.chasers["c"]) == ("playing", (332, pytest.approx(200, abs=1)))
        assert outcome(hold(played, 900, to=(100, 600))) == ("lost", "chaser", "c")

    def test_a_mover_pushes_one(self):
        played = game(rect(300, 0, 20, 1000, motion=path((500, 0))), chaser(through_walls=False))
        assert hold(played, 300).chasers["c"][0] == pytest.approx(632, abs=0.2)

    def test_one_that_is_drawn_in_a_wall_comes_out_on_the_nearer_side(self):
        assert hold(game(rect(470, 0, 40, 1000), chaser(through_walls=False)), 60).chasers["c"][0] == 522


def places(motion, ticks):
    played = game(rect(500, 500, 9, 9, "s", motion=motion))
    return [(round(x - 500, 2), round(y - 500, 2)) for x, y in (hold(played, 1).solids["s"][0] for _ in range(ticks))]


class TestPaths:
    def test_a_pause_at_each_end(self):
        assert [x for x, _ in places(path((3, 0), pause=2 / 60), 12)] == [1, 2, 3, 3, 3, 2, 1, 0, 0, 0, 1, 2]

    def test_a_loop_pauses_at_its_start(self):
        assert [x for x, _ in places(path((2, 0), mode="loop", pause=1 / 60), 6)] == [1, 2, 1, 0, 0, 1]

    def test_the_phase_counts_the_pauses(self):
        assert [x for x, _ in places(path((3, 0), pause=2 / 60, phase=0.5), 2)] == [2, 1]

    def test_easing_takes_as_long_and_is_slowest_at_the_ends(self):
        xs = [0] + [x for x, _ in places(path((100, 0), ease=True), 200)]
        strides = [round(b - a, 2) for a, b in pairwise(xs)]
        assert (xs[50], xs[100], xs[200]) == (50, 100, 0)
        assert strides[:50] == sorted(strides[:50]) == strides[99:49:-1]
        assert strides[0] < 0.05

    @pytest.mark.parametrize("fields", [{"ease": True}, {"pause": 0.001}, {"ease": True, "mode": "gate"}])
    def test_a_fast_one_reaches_every_corner(self, fields):
        blade = rect(500, 500, 9, 9, "s", deadly=True, motion=path((0, -400), (-400, -400), speed=50_000, **fields))
        assert outcome(hold(game(blade, start=(505, 100), radius=0), 1)) == ("lost", "wall", "s")

    @pytest.mark.parametrize("mode", ["pingpong", "loop"])
    def test_a_smooth_path_goes_through_its_points_at_its_speed_without_a_corner(self, mode):
        points = (100, 0), (100, 100), (0, 200)
        way = places(path(*points, smooth=True, mode=mode, speed=120), 160)
        assert all(shapely.LineString(way).distance(shapely.Point(point)) < 1.1 for point in points[:2])
        assert all(math.dist(a, b) == pytest.approx(2, abs=0.03) for a, b in pairwise(way))
        headings = [complex(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(way)]
        assert max(abs(b - a) for a, b in pairwise(headings)) < 0.7
