"""The rope among still solids, against lengths worked out by hand."""

import math

import pytest

import ropewright as rw
from support.levels import game, hold, outcome, polygon, rect, visit

LAP = [(340, 60), (340, 240), (160, 240), (160, 60)]  # clockwise round SQUARE
SQUARE = rect(200, 100, 100, 100, "square")


@pytest.mark.parametrize("laps", [1, 2, 300])
def test_laps_of_a_square(laps):
    playing = game(SQUARE, start=(160, 60), anchor=(170, 60))
    state = visit(playing, *LAP * laps)
    # To the second corner, three sides for the first lap and four for each other, and off the fourth corner.
    by_hand = math.hypot(130, 40) + 200 + 400 * (laps - 1) + math.hypot(40, 140)
    assert state.rope_length == pytest.approx(by_hand, abs=2e-6)
    assert len(state.rope) == 4 * laps + 1
    assert visit(playing, *(LAP[2::-1] + LAP[3:]) * laps).rope == ((170, 60), (160, 60))


def test_each_segment_is_rounded_up_to_a_millionth():
    assert game(start=(101, 101), anchor=(100, 100)).state.rope_length == 1.414214
    assert game(start=(103, 104), anchor=(100, 100)).state.rope_length == 5


def test_one_move_wraps_several_solids_and_one_unwraps_them():
    posts = rect(200, 200, 10, 10), rect(300, 260, 10, 10)
    playing = game(*posts, start=(400, 100), anchor=(100, 190))
    assert visit(playing, (400, 900)).rope == ((100, 190), (210, 200), (310, 260), (400, 900))
    assert visit(playing, (400, 100)).rope == ((100, 190), (400, 100))


def test_a_level_without_an_anchor_has_no_rope():
    state = visit(game(length=5), (900, 100))
    assert (state.player, state.rope, state.rope_length) == ((900, 100), (), 0)


class TestLimit:
    def test_a_straight_pull_stops_at_the_limit(self):
        state = hold(game(anchor=(100, 100), length=250, speed=240), 90, move=(1, 0))
        assert (state.player, state.rope_length) == ((350, 100), 250)

    def test_each_tick_on_the_arc_is_within_two_hundredths_of_the_ideal_point(self):
        playing = game(start=(700, 500), anchor=(500, 500), length=200, speed=240)
        for _ in range(150):
            x, y = playing.state.player
            bearing = math.atan2(y + 4 - 500, x - 500)
            ideal = 500 + 200 * math.cos(bearing), 500 + 200 * math.sin(bearing)
            state = hold(playing, 1, move=(0, 1))
            assert math.dist(state.player, ideal) < 0.02
            assert 199.98 <= state.rope_length <= 200
            assert state.player[0] < x

    def test_the_player_settles_at_the_nearest_point_that_the_rope_allows(self):
        playing = game(start=(700, 500), anchor=(500, 500), length=200, speed=240)
        assert hold(playing, 600, to=(200, 900)).player == pytest.approx((380, 660), abs=0.02)

    def test_a_cursor_swings_all_the_way_in_one_tick_and_meets_what_lies_on_the_arc(self):
        settings = {"start": (700, 500), "anchor": (500, 500), "length": 200}
        assert visit(game(**settings), (500, 5000)).player == pytest.approx((500, 700), abs=0.02)
        assert visit(game(rw.Orb(id="o", x=600, y=673, radius=1), radius=0, **settings), (500, 5000)).cause == "orb"

    @pytest.mark.parametrize("radius", [0, 8])
    def test_the_arc_tightens_round_corners_and_widens_off_them(self, radius):
        playing = game(SQUARE, start=(500, 100), anchor=(100, 100), length=400, speed=240, radius=radius)
        for target, end in (((300, 900), (300, 300)), ((-100, 500), (220, 260)), ((900, 100), (500, 100))):
            for _ in range(500):
                state = hold(playing, 1, to=target)
                assert state.rope_length <= 400

            assert state.player == pytest.approx(end, abs=0.03)

    def test_the_player_comes_to_rest_where_the_arc_meets_a_wall(self):
        playing = game(rect(0, 228, 1000, 50), anchor=(100, 100), length=200, speed=240)
        assert hold(playing, 200, move=(1, 2)).player == pytest.approx((260, 220), abs=0.03)

    def test_a_goal_just_in_reach_wins_and_one_just_beyond_does_not(self):
        for x, status in ((378, "won"), (378.01, "playing")):
            assert visit(game(rw.Goal(id="g", x=x, y=100), anchor=(100, 100), length=250), (900, 100)).status == status


class TestCutters:
    BLADE = polygon((300, 200), (320, 260), (280, 260), id="blade", cuts_rope=True)

    def test_grazing_a_corner_cuts(self):
        playing = game(self.BLADE, start=(500, 100), anchor=(100, 100))
        assert visit(playing, (500, 299.99)).status == "playing"
        assert outcome(visit(playing, (500, 300))) == ("lost", "cut", "blade")

    def test_a_fast_sweep_ends_where_the_rope_met_the_blade(self):
        state = visit(game(self.BLADE, start=(500, 100), anchor=(100, 100)), (500, 900))
        assert (state.cause, state.player) == ("cut", (500, 300))

    def test_a_cut_and_a_goal_count_in_their_order(self):
        for y, status in ((327.99, "won"), (328, "lost")):
            playing = game(self.BLADE, rw.Goal(id="g", x=500, y=y), start=(500, 100), anchor=(100, 100))
            assert visit(playing, (500, 900)).status == status

    def test_lying_along_a_face_cuts_from_the_first_tick(self):
        playing = game(rect(200, 100, 50, 50, "b", cuts_rope=True), start=(500, 100), anchor=(100, 100))
        assert outcome(visit(playing, (500, 20))) == ("lost", "cut", "b")

    def test_the_players_body_may_touch_a_cutter_but_its_centre_may_not(self):
        wall = rect(300, 0, 50, 500, cuts_rope=True)
        assert visit(game(wall, anchor=(100, 100), radius=8), (400, 100)).status == "playing"
        assert visit(game(wall, anchor=(100, 100), radius=0), (400, 100)).cause == "cut"


class TestMustTouch:
    POST = polygon((300, 200), (320, 260), (280, 260), id="post", must_touch=True)

    def test_the_goal_counts_from_the_moment_that_the_rope_grazes_the_solid(self):
        playing = game(self.POST, rw.Goal(id="g", x=500, y=290), start=(500, 100), anchor=(100, 100))
        state = visit(playing, (500, 299.99))
        assert (state.status, state.touched) == ("playing", ())
        state = visit(playing, (500, 900))
        assert (state.status, state.touched, state.player) == ("won", ("post",), (500, 300))

    def test_having_touched_is_not_enough(self):
        playing = game(self.POST, rw.Goal(id="g", x=500, y=200), start=(600, 100), anchor=(100, 100))
        assert visit(playing, (600, 900)).touched == ("post",)
        assert visit(playing, (600, 100), (500, 200)).status == "playing"

    def test_a_rope_along_a_face_touches(self):
        playing = game(rect(200, 100, 50, 50, "b", must_touch=True), start=(500, 100), anchor=(100, 100))
        assert playing.state.touched == ("b",)
