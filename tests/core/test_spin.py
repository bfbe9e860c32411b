"""Solids that turn, and orbs that orbit."""

import math

import pytest
import shapely

import ropewright as rw
from support.levels import game, hold, outcome, path, polygon, rect, spin, visit
from support.referee import Referee

each_speed = pytest.mark.parametrize("speed", [90, 2000, 21_600, 216_000])


def bar(speed, thickness=10, **fields):
    """200 px long, about (500, 500)."""
    return rect(400, 500 - thickness / 2, 200, thickness, "bar", spin=spin(speed), **fields)


def test_it_turns_clockwise_about_a_pivot_that_rides_its_motion_and_keeps_its_corners_in_order():
    played = game(rect(500, 500, 40, 20, "s", spin=spin(90, -20, -10), motion=path((300, 0))))
    assert hold(played, 60).solids["s"] == ((560, 500), (560, 540), (540, 540), (540, 500))


def test_it_is_exactly_back_after_whole_turns():
    played = game(rw.Pillar(id="s", x=500, y=500, radius=77.7, sides=7, spin=spin(-7200, 13.1, 5)))
    first = played.state.solids
    assert hold(played, 3000).solids == first


def test_every_corner_is_within_rounding_of_its_circle():
    played = game(polygon((0, 0), (90_000, 0), (0, 70), id="s", spin=spin(33.3, -45_000, -35)), start=(900, 900))
    angle = math.radians(33.3 * 17 / 60)
    assert math.dist(hold(played, 17).solids["s"][1], (90_000 * math.cos(angle), 90_000 * math.sin(angle))) < 0.008


def test_a_solid_too_fine_to_spin_is_an_error():
    with pytest.raises(rw.LevelError, match="rect bar is too fine to spin"):
        game(bar(90, thickness=0.02))


@each_speed
@pytest.mark.parametrize("radius", [0, 8])
def test_a_thin_deadly_bar_never_jumps_the_player(speed, radius):
    state = hold(game(bar(speed, 0.1, deadly=True), start=(500, 599), radius=radius), 61)
    assert outcome(state) == ("lost", "wall", "bar")
    assert shapely.Polygon(state.solids["bar"]).distance(shapely.Point(500, 599)) == pytest.approx(radius, abs=0.03)


@pytest.mark.parametrize("speed", [90, 21_600])
def test_a_deadly_bar_misses_a_player_just_out_of_its_reach(speed):
    assert hold(game(bar(speed, 0.1, deadly=True), start=(571, 571), radius=0.3), 100).status == "playing"


@each_speed
@pytest.mark.parametrize("radius", [0, 8])
@pytest.mark.parametrize("anchor", [None, (500, 900)])
def test_a_bar_pushes_the_player_out_of_its_circle(speed, radius, anchor):
    state = hold(game(bar(speed, 0.1), start=(500, 595), radius=radius, anchor=anchor), 1 + 50_000 // speed)
    assert state.status == "playing"
    assert 99.9 <= math.dist(state.player, (500, 500)) - radius <= 102


@each_speed
def test_a_bar_crushes_the_player_against_a_wall(speed):
    played = game(bar(speed), rect(400, 520, 90, 200), rect(400, 585, 300, 50), start=(500, 560))
    assert outcome(hold(played, 90)) == ("lost", "crushed", "bar")


def test_a_cup_carries_a_player_who_fits_it():
    cup = polygon(
        (590, 480),
        (620, 480),
        (620, 520),
        (590, 520),
        (590, 508.1),
        (610, 508.1),
        (610, 491.9),
        (590, 491.9),
        spin=spin(90, -105, 0),
    )
    state = hold(game(cup, start=(601, 500)), 60)
    assert state.status == "playing"
    assert math.dist(state.player, (500, 601)) < 2


@each_speed
def test_a_blade_cuts_the_rope(speed):
    played = game(bar(speed, 0.1, cuts_rope=True), anchor=(100, 599.9), start=(900, 599.9))
    assert outcome(hold(played, 61)) == ("lost", "cut", "bar")


@each_speed
def test_a_bar_that_goes_over_the_anchor_pinches(speed):
    assert outcome(hold(game(bar(speed, 0.1), anchor=(500, 599), start=(500, 900)), 61)) == ("lost", "pinched", "bar")


def test_a_bar_lifts_the_rope_and_sheds_it():
    referee = Referee(game(bar(180), anchor=(100, 560), start=(900, 560)))
    bends = [len(referee.step().rope) - 2 for _ in range(60)]
    assert (bends[0], bends[29], bends[-1]) == (0, 2, 0)


def test_a_winch_reels_the_player_in():
    winch = rw.Pillar(id="winch", x=500, y=500, radius=40, sides=4, spin=spin(180))
    peg = rect(555, 495, 10, 10, "peg", spin=spin(180, -60, 0))
    referee = Referee(game(winch, peg, anchor=(548, 100), start=(548, 900), length=900))
    for _ in range(150):
        referee.rope = None  # the way by which the player is drawn back is not reported
        state = referee.step()
    assert (state.status, state.rope_length) == ("playing", pytest.approx(900, abs=0.02))
    assert math.dist(state.player, (500, 500)) < 300


@pytest.mark.parametrize("shots", [1, 60])
def test_a_fast_bar_stops_every_bullet_that_enters_its_circle(shots):
    turret = rw.Turret(id="t", x=550, y=900, period=0.2, aim=-90, shots=shots, spread=5)
    played = game(bar(21_600, 0.1), turret)
    heights = [y for _ in range(200) for _, y in hold(played, 1).bullets]
    assert 540 < min(heights) < 590


class TestOrbits:
    def test_an_orb_goes_round_its_pivot(self):
        assert hold(game(rw.Orb(id="o", x=600, y=500, spin=spin(90, -100, 0))), 60).orbs == {"o": (500, 600)}

    @each_speed
    def test_it_follows_the_arc_within_a_tick(self, speed):
        orb = rw.Orb(id="o", x=600, y=500, radius=1, spin=spin(speed, -100, 0))
        assert outcome(hold(game(orb, start=(430, 571), radius=0), 100)) == ("lost", "orb", "o")
        assert hold(game(orb, start=(430, 569), radius=0), 10).status == "playing"

    def test_a_cursor_cannot_jump_it(self):
        played = game(rw.Orb(id="o", x=600, y=100, spin=spin(90, -100, 0)))
        assert outcome(visit(played, (900, 100))) == ("lost", "orb", "o")
