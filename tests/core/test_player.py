"""Moving, sliding, winning and losing among still solids."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

import ropewright as rw
from support.levels import game, hold, outcome, polygon, rect, visit
from support.scenes import any_points, scenes, solids


@pytest.mark.parametrize("radius", [0, 8])
def test_a_cursor_crossing_the_level_in_one_tick_cannot_pass_a_thin_wall(radius):
    blocked = visit(game(rect(500, 0, 1, 1000), radius=radius), (990, 100))
    assert (blocked.status, blocked.player) == ("playing", (500 - radius, 100))
    killed = visit(game(rect(500, 0, 1, 1000, "wire", deadly=True), radius=radius), (990, 100))
    assert (outcome(killed), killed.player) == (("lost", "wall", "wire"), (500 - radius, 100))


def test_speed_is_exact_over_time_and_the_same_in_every_direction():
    assert hold(game(speed=100), 60, move=(1, 0)).player == (200, 100)
    assert math.dist(hold(game(speed=240), 60, move=(3, 3)).player, (100, 100)) == pytest.approx(240, abs=0.2)
    assert hold(game(speed=240), 60, move=(0, 0)).player == (100, 100)


def test_heading_for_a_point_stops_on_it():
    assert hold(game(speed=240), 60, to=(130.01, 141)).player == (130.01, 141)


@pytest.mark.parametrize("radius", [0, 8])
def test_sliding_does_not_catch_on_the_seams_of_a_tiled_floor(radius):
    tiles = [rect(x, 100 + radius, 10, 10) for x in range(0, 400, 10)]
    assert hold(game(*tiles, radius=radius, speed=300), 50, move=(3, 4)).player == (250, 100)


def test_sliding_on_a_slope_keeps_the_share_of_the_speed_that_runs_along_it():
    state = hold(game(polygon((0, 100), (800, 900), (0, 900)), start=(100, 200), radius=0, speed=240), 60, move=(0, 1))
    assert state.player == pytest.approx((220, 320), abs=0.01)


def test_a_disc_rolls_off_a_corner_that_it_only_clips():
    assert hold(game(rect(200, 104, 50, 50), speed=240), 60, move=(1, 0)).player[0] > 300


def test_a_disc_fits_a_corridor_of_its_own_width_and_no_narrower():
    for width, end in ((16, 400), (15.99, None)):
        state = visit(game(rect(200, 0, 100, 92), rect(200, 92 + width, 100, 100)), (400, 100))
        assert state.player[0] == end if end else state.player[0] < 200


def test_a_point_grazes_but_takes_no_seam_and_no_shared_corner():
    assert visit(game(rect(200, 100, 50, 50), radius=0), (400, 100)).player == (400, 100)
    assert hold(game(rect(200, 50, 50, 50), rect(200, 100, 50, 50), radius=0), 5, to=(400, 100)).player == (200, 100)
    x, y = hold(game(rect(200, 150, 50, 50), rect(150, 200, 50, 50), radius=0), 5, to=(300, 300)).player
    assert 0 < math.dist((x, y), (200, 200)) <= 0.02
    assert max(x, y) <= 200


def test_a_point_cannot_slip_between_a_wall_and_the_levels_edge():
    assert hold(game(rect(500, 0, 10, 1000), start=(100, 0), radius=0), 5, to=(900, 0)).player == (500, 0)


def test_the_player_stays_within_the_level():
    playing = game(origin=(-50, 20), size=(300, 200))
    assert visit(playing, (-5000, -5000)).player == (-42, 28)
    assert visit(playing, (5000, 5000)).player == (242, 212)


@given(
    st.tuples(st.sampled_from([0, 1.5, 3]), st.sampled_from([None, 15, 33.33])).flatmap(
        lambda pair: scenes(st.lists(solids(), min_size=4, max_size=9), radius=pair[0], length=pair[1], speed=200)
    ),
    any_points,
    st.booleans(),
)
def test_a_held_input_never_makes_the_player_jitter(scene, point, as_direction):
    playing = rw.Game(scene)
    held = {"move": (point[0] - 45, point[1] - 45)} if as_direction else {"to": point}
    places = [hold(playing, 1, **held).player for _ in range(120)]
    visited = [place for place, before in zip(places, [None, *places], strict=False) if place != before]
    assert len(visited) == len(set(visited))


def test_a_goal_needs_every_pickup_first():
    goal, key = rw.Goal(id="exit", x=300, y=100), rw.Pickup(id="key", x=500, y=100)
    playing = game(goal, key)
    assert (visit(playing, (600, 100)).status, playing.state.pickups) == ("playing", ())
    state = visit(playing, (100, 100))
    assert (state.status, state.goal, state.player) == ("won", "exit", (328, 100))


def test_contacts_count_in_their_order_along_one_move():
    def sprint(*things):
        return outcome(visit(game(*things), (900, 100)))

    goal = rw.Goal(id="exit", x=500, y=100, radius=20)
    assert sprint(rw.Pickup(id="key", x=300, y=100), goal, rw.Orb(id="late", x=700, y=100)) == ("won", None, None)
    assert sprint(goal, rw.Orb(id="late", x=400, y=100), rw.Orb(id="early", x=300, y=100)) == ("lost", "orb", "early")


def test_a_loss_wins_a_tie():
    goal = rw.Goal(id="exit", x=500, y=100, radius=20)
    assert outcome(visit(game(goal, rect(480, 0, 9, 200, "w", deadly=True)), (900, 100))) == ("lost", "wall", "w")
    assert visit(game(goal, rect(480.01, 0, 9, 200, deadly=True)), (900, 100)).status == "won"
    assert visit(game(goal, rw.Orb(id="o", x=500, y=100, radius=20)), (903, 111)).cause == "orb"


def test_grazing_a_deadly_solid_is_touching_it():
    assert visit(game(rect(200, 108, 50, 50, deadly=True)), (400, 100)).cause == "wall"
    assert visit(game(rect(200, 108.01, 50, 50, deadly=True)), (400, 100)).status == "playing"


def test_a_plain_wall_shields_a_deadly_one():
    assert visit(game(rect(200, 0, 5, 500), rect(205, 0, 5, 500, deadly=True)), (400, 130)).status == "playing"


def test_a_finished_game_stands_still():
    playing = game(rw.Goal(id="exit", x=300, y=100))
    assert visit(playing, (300, 100)) == visit(playing, (100, 500))


@pytest.mark.parametrize("held", [{"to": (math.nan, 0)}, {"move": (math.inf, 0)}, {"to": (1, 1), "move": (1, 0)}])
def test_a_bad_input_is_refused_and_plays_no_tick(held):
    playing = game()
    with pytest.raises(rw.LevelError):
        playing.step(**held)
    assert playing.tick == 0
