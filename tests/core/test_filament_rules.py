"""A rope that cannot cross itself, and solids that it must touch in order."""

import pytest
from msgspec.structs import replace

import ropewright as rw
from ropewright._game.editable import EditableGame
from support.levels import game, hold, level, outcome, path, rect, switch, visit

POST = rect(400, 400, 100, 100, "post")
ROUND_THE_POST = (600, 300), (600, 600), (300, 600)


def tied(*things, anchor=(100, 400), **settings):
    return game(POST, *things, anchor=anchor, start=(150, 300), can_cross=False, **settings)


class TestCrossing:
    @pytest.mark.parametrize("radius", [0, 8])
    def test_the_rope_stops_the_player_s_centre(self, radius):
        state = visit(tied(radius=radius), *ROUND_THE_POST, (300, 100))
        assert (state.status, state.player, state.blocked) == ("playing", (300, 400.01), ((100, 400), (500, 400)))

    def test_the_player_slides_along_it_and_can_leave(self):
        played = tied(speed=240)
        for point in ROUND_THE_POST:
            hold(played, 150, to=point)
        assert hold(played, 150, to=(200, 300)).player == (pytest.approx(200, abs=1), 400.01)
        assert hold(played, 1, to=(200, 600)).blocked == ()

    def test_the_last_stretch_does_not_sweep_over_the_anchor(self):
        played = tied(anchor=(300, 450))
        state = visit(played, *ROUND_THE_POST, (100, 600), (100, 100))
        assert state.blocked == ((300, 450),)
        x, y = state.player
        assert 0 < y - (450 - (300 - x) / 2) < 0.05  # on the line from the post's corner through the anchor

    def test_one_long_move_cannot_cross_and_come_out_beyond(self):
        assert visit(tied(rect(330, 200, 9, 9)), *ROUND_THE_POST, (345, 0)).player[1] == 400.01

    def test_stretches_may_share_a_face(self):
        played = tied(rect(700, 300, 20, 20), radius=0)
        state = visit(played, (600, 300), (600, 450), (800, 450), (800, 200), (650, 200), (650, 390), (510, 300))
        assert (state.player, state.blocked) == ((510, 300), ())

    def test_a_rope_that_is_tied_to_a_solid_can_be_wound_on_it(self):
        state = visit(tied(anchor=(400, 450)), *[*ROUND_THE_POST, (300, 300)] * 3)
        assert (len(state.rope), state.blocked) == (14, ())

    def test_a_point_can_walk_back_along_its_rope_and_through_the_anchor(self):
        state = visit(tied(radius=0), *ROUND_THE_POST, (500, 500), (500, 400), (50, 400))
        assert state.rope == ((100, 400), (50, 400))

    @pytest.mark.parametrize("speed", [600, 60_000])
    def test_a_mover_that_pushes_the_rope_over_the_player(self, speed):
        pusher = rect(250, 240, 20, 20, "pusher", motion=path((0, 400), speed=speed, mode="gate", when=["a"]))
        played = tied(pusher, switch(300, 450, "a"))
        visit(played, *ROUND_THE_POST, (300, 450))
        assert outcome(hold(played, 60)) == ("lost", "crossed", "pusher")

    def test_a_door_whose_opening_would_cross_the_rope(self):
        door = rect(240, 200, 20, 20, "door", open_when=["a"])
        played = tied(door, switch(250, 300, "a"))
        state = visit(played, (150, 100), (600, 100), *ROUND_THE_POST, (250, 300), (250, 300))
        assert outcome(state) == ("lost", "crossed", "door")

    def test_a_live_edit_cannot_forbid_a_crossing_that_is_there(self):
        played = EditableGame(level(POST, anchor=(100, 400), start=(150, 300)))
        visit(played, *ROUND_THE_POST, (300, 100))
        with pytest.raises(rw.LevelError, match="the rope would cross itself"):
            played.edit(replace(played.level, rope=rw.RopeSettings(can_cross=False)))


class TestOrder:
    @staticmethod
    def weave(first, second):
        posts = rect(300, 280, 20, 20, "p", order=first), rect(500, 300, 20, 20, "q", order=second)
        played = game(*posts, rw.Goal(id="g", x=800, y=500), anchor=(100, 100))
        return visit(played, (310, 400), (510, 200), (800, 500))

    @pytest.mark.parametrize("orders", [(1, 2), (0, 70), (3, 3), (None, 1)])
    def test_rising_or_equal_orders_win(self, orders):
        assert self.weave(*orders).status == "won"

    def test_falling_ones_do_not(self):
        state = self.weave(2, 1)
        assert (state.status, state.touched, state.out_of_order) == ("playing", ("p", "q"), ("p",))

    def test_an_ordered_solid_must_be_touched(self):
        played = game(rect(300, 700, 20, 20, order=0), rw.Goal(id="g", x=800, y=100), anchor=(100, 100))
        assert visit(played, (800, 100)).status == "playing"

    def test_only_the_first_meeting_counts(self):
        posts = rect(300, 300, 20, 20, "p", order=1), rect(500, 300, 20, 20, "q", order=2)
        played = game(*posts, rw.Goal(id="g", x=200, y=150), anchor=(100, 400))
        state = visit(played, (200, 200), (600, 200), (600, 500), (200, 500), (200, 250), (200, 150))
        assert (state.status, state.rope.count((300, 320)), state.out_of_order) == ("won", 1, ())
