"""Moving solids against the rope and the player."""

import math
from itertools import pairwise

import pytest

import ropewright as rw
from support.levels import game, hold, outcome, path, polygon, rect, visit

LINE = {"anchor": (100, 500), "start": (900, 500)}
SPEEDS = [60, 6000, 400 * 60]  # px/s; the last covers a path of 400 px in one tick


def run(playing, speed, distance=400):
    return hold(playing, round(distance * 60 / speed))


def diamond(x, y, **fields):
    return polygon((x, y - 20), (x + 20, y), (x, y + 20), (x - 20, y), **fields)


class TestRope:
    @pytest.mark.parametrize("depth", [0, 1, 30, 300])
    def test_a_pillar_pushed_into_a_straight_rope(self, depth):
        state = hold(game(diamond(500, 470, motion=path((0, 400))), **LINE), 10 + depth)
        assert state.rope_length == pytest.approx(2 * math.hypot(400, depth), abs=2e-6)

    @pytest.mark.parametrize("speed", SPEEDS)
    def test_a_sliver_carries_the_rope_at_any_speed_and_releases_it(self, speed):
        playing = game(rect(450, 399.99, 100, 0.01, motion=path((0, 400), speed=speed)), **LINE)
        assert run(playing, speed).rope == ((100, 500), (450, 800), (550, 800), (900, 500))
        assert run(playing, speed).rope == ((100, 500), (900, 500))

    @pytest.mark.parametrize("speed", SPEEDS)
    def test_a_mover_wraps_the_rope_on_still_solids(self, speed):
        playing = game(diamond(500, 380, motion=path((0, 400), speed=speed)), diamond(300, 560), **LINE)
        assert run(playing, speed).rope == ((100, 500), (300, 540), (320, 560), (480, 780), (500, 800), (900, 500))

    def test_two_movers_push_from_opposite_sides(self):
        down, up = diamond(300, 400, motion=path((0, 200))), diamond(700, 600, motion=path((0, -200)))
        assert hold(game(down, up, **LINE), 150).rope == ((100, 500), (300, 570), (700, 430), (900, 500))

    @pytest.mark.parametrize("speed", SPEEDS)
    def test_a_mover_passes_through_a_solid_when_the_rope_is_not_between_them(self, speed):
        above = rect(440, 420, 120, 80)
        playing = game(above, rect(450, 360, 100, 40, motion=path((0, 400), speed=speed)), **LINE)
        assert run(playing, speed).rope == ((100, 500), (450, 800), (550, 800), (900, 500))

    def test_solids_with_one_step_carry_the_rope_between_them(self):
        upper, lower = (rect(450, y, 100, 40, motion=path((0, 300), speed=600)) for y in (459, 500))
        for pair in ((upper, lower), (lower, upper)):
            assert hold(game(*pair, anchor=(100, 499.5), start=(900, 499.5)), 20).status == "playing"

    def test_a_mover_keeps_to_its_line_when_it_meets_the_player_at_the_end_of_a_step(self):
        dart = polygon((10, 20), (40, 30), (10, 50), (20, 30), motion=path((0, -10)))
        playing = game(dart, rect(10, 0, 10, 10), anchor=(20, 80), start=(20, 80), radius=0)
        visit(playing, (0, 20), (10, 10))
        assert hold(playing, 8).rope == ((20, 80), (10, 40), (10, 9.99))


class TestPinches:
    @pytest.mark.parametrize("speed", SPEEDS)
    def test_between_a_mover_and_a_still_solid(self, speed):
        press = diamond(500, 380, id="press", motion=path((0, 400), speed=speed))
        state = run(game(press, rect(480, 600, 40, 1), **LINE), speed)
        assert outcome(state) == ("lost", "pinched", "press")
        assert 599.9 < max(y for _, y in state.solids["press"]) < 600

    def test_touching_is_enough_and_a_hair_less_is_not(self):
        for reach, status in ((200, "lost"), (199.99, "playing")):
            press = diamond(500, 380, motion=path((0, reach), speed=reach * 60))
            assert hold(game(press, rect(480, 600, 40, 40), **LINE), 4).status == status

    def test_sliding_flush_over_a_rope_that_lies_on_a_wall(self):
        playing = game(rect(400, 500, 200, 50), rect(200, 450, 50, 50, "m", motion=path((400, 0))), **LINE)
        assert hold(playing, 149).status == "playing"
        assert outcome(hold(playing, 1)) == ("lost", "pinched", "m")

    @pytest.mark.parametrize("speed", SPEEDS)
    def test_covering_the_anchor(self, speed):
        playing = game(rect(50, 300, 60, 1, "lid", motion=path((0, 400), speed=speed)), **LINE)
        assert outcome(run(playing, speed)) == ("lost", "pinched", "lid")

    def test_grazing_the_anchor_only_takes_the_rope_along(self):
        playing = game(rect(100, 300, 50, 50, motion=path((0, 400))), **LINE)
        assert hold(playing, 250).rope == ((100, 500), (100, 600), (150, 600), (900, 500))

    @pytest.mark.parametrize("speed", SPEEDS)
    def test_a_moving_cutter_cuts(self, speed):
        saw = diamond(500, 380, id="saw", cuts_rope=True, motion=path((0, 400), speed=speed))
        assert outcome(run(game(saw, **LINE), speed)) == ("lost", "cut", "saw")

    @pytest.mark.parametrize("speed", SPEEDS)
    def test_a_mover_pushes_the_rope_onto_a_cutter(self, speed):
        playing = game(
            diamond(500, 380, motion=path((0, 400), speed=speed)), diamond(300, 600, id="b", cuts_rope=True), **LINE
        )
        assert outcome(run(playing, speed)) == ("lost", "cut", "b")

    def test_a_mover_can_bring_the_rope_onto_a_must_touch_solid_for_the_win(self):
        post, goal = diamond(300, 560, must_touch=True), rw.Goal(id="g", x=900, y=500)
        playing = game(diamond(500, 380, motion=path((0, 400))), post, goal, **LINE)
        assert (hold(playing, 179).status, hold(playing, 1).status) == ("playing", "won")


@pytest.mark.parametrize("radius", [0, 8])
class TestPlayer:
    @pytest.mark.parametrize("speed", SPEEDS)
    def test_is_pushed_ahead_of_a_face(self, radius, speed):
        playing = game(rect(49, 0, 1, 200, motion=path((400, 0), speed=speed)), radius=radius)
        assert run(playing, speed).player == (450 + radius, 100)

    def test_slides_along_a_face_that_comes_diagonally(self, radius):
        playing = game(rect(0, 0, 50, 400, motion=path((120, 90), speed=150)), start=(100, 200), radius=radius)
        assert hold(playing, 60).player == (170 + radius, 200)

    @pytest.mark.parametrize("speed", SPEEDS)
    def test_is_crushed_against_a_wall(self, radius, speed):
        playing = game(
            rect(0, 0, 50, 200, "ram", motion=path((400, 0), speed=speed)), rect(300, 0, 1, 200), radius=radius
        )
        state = run(playing, speed)
        assert outcome(state) == ("lost", "crushed", "ram")
        assert state.player == pytest.approx((300 - radius, 100), abs=0.011)

    def test_is_crushed_against_the_levels_edge(self, radius):
        assert hold(game(rect(150, 0, 50, 200, motion=path((-400, 0))), radius=radius), 200).cause == "crushed"

    def test_is_squeezed_out_along_a_wall_by_a_slanted_face(self, radius):
        wedge = polygon((0, 100), (200, 100), (0, 300), motion=path((0, 150)))
        state = hold(game(wedge, rect(0, 320, 900, 20), start=(50, 320 - radius), radius=radius), 150)
        assert state.status == "playing"
        assert state.player == pytest.approx((130 + radius * (1 + math.sqrt(2)), 320 - radius), abs=0.03)

    def test_is_shoved_along_the_floor_by_a_flush_mover(self, radius):
        playing = game(
            rect(0, 50 + radius, 50, 50, motion=path((200, 0))), rect(0, 100 + radius, 900, 20), radius=radius
        )
        state = hold(playing, 200)
        assert (state.status, state.player) == ("playing", pytest.approx((250 + radius, 100), abs=0.011))

    @pytest.mark.parametrize("speed", SPEEDS)
    def test_is_killed_by_a_deadly_mover(self, radius, speed):
        playing = game(rect(49, 0, 1, 200, "m", deadly=True, motion=path((400, 0), speed=speed)), radius=radius)
        assert (outcome(run(playing, speed)), playing.state.player) == (("lost", "wall", "m"), (100, 100))

    def test_meets_things_while_being_pushed(self, radius):
        ram = rect(0, 0, 50, 200, motion=path((400, 0), speed=400 * 60))
        assert hold(game(ram, rw.Orb(id="o", x=250, y=100), radius=radius), 1).cause == "orb"
        assert hold(game(ram, rect(250, 0, 5, 200, deadly=True), radius=radius), 1).cause == "wall"


def test_a_gap_that_exactly_fits_does_not_crush():
    playing = game(rect(0, 0, 50, 200, motion=path((234, 0))), rect(300, 0, 50, 200))
    assert (hold(playing, 400).status, playing.state.player) == ("playing", (292, 100))


def test_a_snug_lift_carries_the_player():
    floor, roof = (rect(50, y, 100, 10, motion=path((0, 300), speed=1200)) for y in (108, 82))
    assert hold(game(floor, roof), 15).player == (100, 400)


@pytest.mark.parametrize("radius", [0, 8])
def test_a_pocket_carries_the_player_and_does_not_throw_it_out(radius):
    corner = polygon((0, 0), (100, 0), (100, 10), (10, 10), (10, 100), (0, 100), motion=path((600, 600), speed=120))
    playing = game(corner, start=(40, 43), radius=radius)
    places = [hold(playing, 1).player for _ in range(90)]
    assert max(math.dist(a, b) for a, b in pairwise(places)) < 2.03


@pytest.mark.parametrize(("angle", "status"), [(1, "lost"), (5, "lost"), (9, "playing")])
def test_only_a_narrow_wedge_crushes(angle, status):
    lid = rect(100, 50, 600, 20, angle=-angle, motion=path((0, 60), speed=240))
    assert hold(game(rect(0, 108, 1900, 20), lid, start=(400, 100), size=(2000, 500)), 12).status == status


@pytest.mark.parametrize("speed", [60, 240, 3000])
def test_a_pushed_player_and_its_pusher_move_together(speed):
    def ride(*things):
        pusher = rect(72, 80, 20, 40, motion=path((300, 0), speed=speed))
        return hold(game(pusher, *things, anchor=(100, 300)), 3000 // speed)

    blade = {"cuts_rope": True, "motion": path((300, 0), speed=speed)}
    assert ride(rect(80, 200, 19.5, 20, **blade), rw.Goal(id="g", x=121, y=100, radius=10)).cause == "cut"
    assert ride(rect(101, 124, 20, 3, **blade)).status == "playing"


class TestDrawingBack:
    @pytest.mark.parametrize("angle", [0, 20, 30, 45])
    @pytest.mark.parametrize("radius", [8, 20])
    def test_a_disc_rolls_round_a_turned_mover_with_the_rope_kept_taut(self, angle, radius):
        ram = rect(150, 20, 20, 20, angle=angle, motion=path((0, 400)))
        playing = game(ram, start=(200, 100), anchor=(100, 100), length=100, radius=radius)
        states = [hold(playing, 1) for _ in range(300)]
        assert states[-1].status == "playing"
        assert min(state.rope_length for state in states) > 99.7

    def test_a_game_that_ends_on_the_way_back_stops_at_the_contact(self):
        ram, goal = rect(190, 50, 20, 20, motion=path((0, 200), speed=600)), rw.Goal(id="g", x=270, y=100, radius=5)
        state = hold(game(ram, goal, start=(300, 100), anchor=(100, 100), length=200), 20)
        assert (state.status, state.rope_length <= 200) == ("won", True)
        assert math.dist(state.player, (270, 100)) == pytest.approx(13, abs=0.04)

    @pytest.mark.parametrize("speed", [60, 6000, 300 * 60])
    def test_the_player_is_drawn_along_the_rope(self, speed):
        playing = game(diamond(500, 480, motion=path((0, 300), speed=speed)), length=800, **LINE)
        for _ in range(300 * 60 // speed):
            assert 799.97 <= hold(playing, 1).rope_length <= 800
        assert math.dist(playing.state.player, (500, 800)) == pytest.approx(300, abs=0.03)

    @pytest.mark.parametrize("radius", [0, 8])
    def test_the_player_is_drawn_round_a_corner(self, radius):
        ram = diamond(300, 470, motion=path((0, 300)))
        playing = game(ram, rect(700, 500, 100, 200), length=780, radius=radius, anchor=(100, 500), start=(840, 480))
        visit(playing, (840, 560))
        state = hold(playing, 299)
        assert state.status == "playing"
        assert state.player[0] < 700

    def test_the_rope_snaps_when_the_player_cannot_follow_it_through_a_slit(self):
        slit = rect(800, 0, 20, 497), rect(800, 503, 20, 497)
        playing = game(diamond(300, 480, id="ram", motion=path((0, 400))), *slit, length=800, **LINE)
        state = hold(playing, 400)
        assert outcome(state) == ("lost", "snapped", "ram")
        assert state.rope_length <= 800
        assert state.player[0] == pytest.approx(820 + math.sqrt(8**2 - 3**2), abs=0.05)
