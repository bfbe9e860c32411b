"""Orbs, chasers, turrets and bullets."""

import pytest

import ropewright as rw
from support.levels import game, hold, outcome, path, rect, visit


def test_an_orb_goes_there_and_back_or_round():
    def places(mode, phase=0):
        playing = game(rw.Orb(id="o", x=500, y=500, motion=path((30, 0), (30, 40), mode=mode, phase=phase)))
        return [playing.state.orbs["o"]] + [hold(playing, 35).orbs["o"] for _ in range(4)]

    assert places("pingpong") == [(500, 500), (530, 505), (530, 540), (530, 505), (500, 500)]
    assert places("loop") == [(500, 500), (530, 505), (530, 540), (509, 512), (520, 500)]
    assert places("pingpong", phase=0.5)[0] == (530, 540)


def test_a_fast_orb_hits_on_its_path_and_not_on_the_chord():
    orb = rw.Orb(id="o", x=0, y=100, motion=path((300, 0), (300, 300), speed=600 * 60))
    assert outcome(hold(game(orb, start=(300, 100)), 1)) == ("lost", "orb", "o")
    assert hold(game(orb, start=(150, 250)), 4).status == "playing"


@pytest.mark.parametrize("motion", [path(), path((0, 0)), path((50, 0), speed=0)])
def test_a_motion_that_goes_nowhere_is_harmless(motion):
    assert hold(game(rw.Orb(id="o", x=500, y=500, motion=motion)), 3).orbs == {"o": (500, 500)}


def test_a_chaser_wakes_at_the_edge_of_its_zone_and_passes_through_walls():
    assert hold(game(rw.Chaser(id="c", x=300.01, y=100, zone=200)), 10).chasers["c"] == (300.01, 100)
    playing = game(rw.Chaser(id="c", x=300, y=100, zone=200, speed=60), rect(200, 0, 20, 300))
    assert hold(playing, 120).chasers["c"] == (180, 100)
    assert (outcome(hold(playing, 600)), playing.tick) == (("lost", "chaser", "c"), 180)


def test_a_guard_goes_home_and_a_roamer_stays_where_it_lost_the_player():
    for guard, end in ((True, (300, 100)), (False, (270, 100))):
        playing = game(rw.Chaser(id="c", x=300, y=100, zone=200, speed=60, guard=guard))
        hold(playing, 30)
        assert hold(playing, 60, to=(100, 900)).chasers["c"] == end


@pytest.mark.parametrize("radius", [0, 8])
def test_a_chaser_on_top_of_the_player_divides_by_nothing(radius):
    state = hold(game(rw.Chaser(id="c", x=100, y=100, zone=50, radius=radius), radius=radius), 1)
    assert (outcome(state), state.chasers["c"]) == (("lost", "chaser", "c"), (100, 100))


def test_a_fast_chaser_does_not_overshoot():
    state = hold(game(rw.Chaser(id="c", x=400, y=500, zone=900, radius=0, speed=1e6), radius=0), 1)
    assert (state.cause, state.chasers["c"]) == ("chaser", (100, 100))


def test_a_turret_always_aims_and_fires_by_its_period_when_in_range():
    playing = game(rw.Turret(id="t", x=500, y=500, range=400, period=0.1, bullet_speed=60), start=(500, 99))
    state = hold(playing, 20)
    assert (state.turrets, state.bullets) == ({"t": 270}, ())
    assert visit(playing, (500, 100)).bullets == ((500, 499),)
    assert [len(hold(playing, 1).bullets) for _ in range(12)] == [1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 3]


def test_the_first_shot_waits_for_one_period():
    playing = game(rw.Turret(id="t", x=900, y=900, period=0.5))
    assert (hold(playing, 29).bullets, len(hold(playing, 1).bullets)) == ((), 1)


def test_a_fast_bullet_cannot_skip_the_player():
    turret = rw.Turret(id="t", x=900, y=731, period=0, bullet_speed=1e6, bullet_radius=0)
    assert outcome(hold(game(turret, radius=0.01), 1)) == ("lost", "bullet", "t")


@pytest.mark.parametrize("x", [507.3, 611.11, 20])
def test_a_point_bullet_hits_a_point_player_who_stands_still(x):
    assert hold(game(rw.Turret(id="t", x=x, y=333.1, bullet_radius=0), radius=0), 220).cause == "bullet"


def test_a_fast_bullet_cannot_skip_a_thin_wall():
    state = hold(game(rw.Turret(id="t", x=900, y=100, period=0, bullet_speed=1e6), rect(500, 0, 0.01, 500)), 5)
    assert (state.status, state.bullets) == ("playing", ())


def test_a_fast_player_cannot_skip_a_bullet():
    playing = game(rw.Turret(id="t", x=900, y=100, period=1, bullet_speed=60))
    hold(playing, 100)
    assert visit(playing, (880, 100)).cause == "bullet"


def test_a_bullet_that_misses_ends_at_the_levels_edge():
    playing = game(rw.Turret(id="t", x=400, y=100, range=300, period=0.1, bullet_speed=600))
    hold(playing, 6)
    assert hold(playing, 39, to=(100, 900)).bullets == ((0, 100),)
    assert hold(playing, 1).bullets == ()


def test_a_turret_on_top_of_the_player_divides_by_nothing():
    assert hold(game(rw.Turret(id="t", x=100, y=100, period=0)), 1).cause == "bullet"


def test_a_fast_solid_sweeps_bullets_away():
    broom = rect(500, 500, 300, 1, motion=path((0, -9000), speed=450 * 60, phase=0.5))
    playing = game(rw.Turret(id="t", x=700, y=100, period=0.2, bullet_speed=60), broom)
    assert (len(hold(playing, 19).bullets), len(hold(playing, 1).bullets)) == (1, 0)
