"""What happens within a tick depends neither on the speed nor on the order of the file."""

from itertools import permutations

import pytest

import ropewright as rw
from support.levels import game, hold, outcome, path, polygon, rect


def until_the_end(playing, ticks):
    for _ in playing.play([rw.Input(ticks=ticks)]):
        pass
    return playing.state


class TestCorners:
    @pytest.mark.parametrize("speed", range(50, 450, 10))
    def test_a_door_pinches_at_its_first_closing(self, speed):
        door = rect(180, 80, 40, 20, "door", motion=path((0, 100), speed=speed))
        state = until_the_end(game(rect(180, 200, 40, 20), door, anchor=(20, 190), start=(380, 190)), 400)
        assert (outcome(state), state.tick) == (("lost", "pinched", "door"), -(-6000 // speed))

    @pytest.mark.parametrize("speed", [130, 1200, 7000, 10_800, 100_000])
    def test_a_piston_kills_when_an_orb_of_the_same_reach_does(self, speed):
        motion = path((0, 90), speed=speed)
        by_piston = until_the_end(game(rect(180, 80, 40, 20, deadly=True, motion=motion), start=(200, 197)), 100)
        by_orb = until_the_end(game(rw.Orb(id="o", x=200, y=90, radius=10, motion=motion), start=(200, 197)), 100)
        assert (by_piston.cause, by_orb.cause, by_piston.tick) == ("wall", "orb", by_orb.tick)

    def test_a_solid_goes_round_a_corner_and_not_across_it(self):
        motion = path((200, 0), (200, 200), speed=400 * 60)
        assert hold(game(rect(90, 90, 20, 20, deadly=True, motion=motion), start=(200, 200)), 1).status == "playing"
        assert hold(game(rect(90, 90, 20, 20, deadly=True, motion=motion), start=(300, 100)), 1).cause == "wall"

    @pytest.mark.parametrize("speed", [60, 4800, 7000])
    def test_a_turn_in_the_first_tick_pushes_as_far_as_a_slow_one(self, speed):
        playing = game(rect(160, 119, 40, 1, motion=path((-80, 0), speed=speed)), start=(110, 120), radius=2)
        assert hold(playing, -(-4800 // speed)).player == (78, 120)

    def test_a_whole_lap_in_a_tick_still_pushes(self):
        state = hold(game(rect(40, 0, 50, 200, motion=path((100, 0), speed=200 * 60))), 1)
        assert (state.status, state.player) == ("playing", (198, 100))

    def test_thousands_of_laps_in_a_tick_end_at_the_right_place(self):
        state = hold(game(rect(42, 90, 50, 20, "m", motion=path((0.1, 0), speed=60 * 1000.05))), 1)
        assert (state.player, state.solids["m"][0]) == ((100.1, 100), (42.05, 90))


@pytest.mark.parametrize("depth", [0, 5])
@pytest.mark.parametrize("speed", [100, 3000])
def test_a_mover_inside_a_wall_leaves_a_player_on_the_wall_alone(depth, speed):
    door = rect(20, 200 + depth, 20, 10, motion=path((300, 0), speed=speed))
    playing = game(rect(0, 200, 400, 20), door, start=(100, 200), radius=0)
    assert {hold(playing, 1).player for _ in range(100)} == {(100, 200)}


class TestFileOrder:
    @pytest.mark.parametrize("room", [0.02, 0.5, 4])
    @pytest.mark.parametrize("speed", [250, 777, 3001])
    def test_a_lift_of_two_blocks_carries_the_player(self, room, speed):
        roof = rect(180, 60, 40, 20, motion=path((0, 300), speed=speed))
        floor = rect(180, 60, 40, 20, motion=path((0, 300), speed=speed, phase=(36 + room) / 600))
        ends = [hold(game(*pair, start=(200, 88.01)), 200 * 60 // speed) for pair in permutations((roof, floor))]
        assert [state.status for state in ends] == ["playing", "playing"]
        assert ends[0].player == ends[1].player
        assert ends[0].player[1] > 230

    @pytest.mark.parametrize("speeds", [(250, 251), (600, 610), (3000, 3001)])
    def test_a_rope_between_two_blocks_is_not_pinched_while_they_part(self, speeds):
        upper = rect(450, 459.98, 100, 40, motion=path((0, 300), speed=speeds[0]))
        lower = rect(450, 500.02, 100, 40, motion=path((0, 400), speed=speeds[1]))
        ends = [hold(game(*pair, anchor=(100, 500), start=(900, 500)), 5) for pair in permutations((upper, lower))]
        assert [state.status for state in ends] == ["playing", "playing"]
        assert ends[0].rope == ends[1].rope


@pytest.mark.parametrize("speed", [60, 300, 700, 1200, 3000, 8400, 30_000])
class TestSpeed:
    def press(self, speed, rise):
        shape = polygon(
            (100, 20), (240, 20), (240, 80 - rise), (100, 80), id="press", motion=path((0, 140), speed=speed)
        )
        return until_the_end(game(rect(0, 200, 900, 20), shape, start=(215, 192)), 140 * 60 // speed + 1)

    def test_a_flat_press_crushes(self, speed):
        assert outcome(self.press(speed, 10)) == ("lost", "crushed", "press")

    @pytest.mark.parametrize("radius", [0, 8])
    def test_a_tilted_face_lets_the_player_slide_past_a_ledge(self, speed, radius):
        press = rect(100, 160, 200, 20, angle=5, motion=path((0, 120), speed=speed))
        playing = game(rect(196 + radius / 2, 290, 60, 20), press, start=(200, 200), radius=radius)
        assert until_the_end(playing, 120 * 60 // speed + 1).status == "playing"

    def test_a_slanting_press_does_not_carry_the_player_round_a_corner(self, speed):
        press = rect(199, 254, 70, 27, motion=path((-77, -92), speed=speed))
        state = until_the_end(game(rect(196, 150, 20, 20), press, start=(200, 200)), 120 * 60 // speed + 1)
        assert (state.cause, state.player) == ("crushed", pytest.approx((200, 178), abs=0.05))

    def test_a_steep_press_squeezes_out(self, speed):
        state = self.press(speed, 50)
        assert state.status == "playing"
        assert state.player == pytest.approx(self.press(60, 50).player, abs=0.1)


@pytest.mark.parametrize("length", [None, 1000])
def test_a_comb_of_fast_movers_lays_the_rope_as_slow_ones_do(length):
    """Each tooth turns back at a moment of its own."""

    def rope(slowness):
        teeth = [
            rect(40 + 30 * n, 145 + (-1) ** n * 20, 10, 10, motion=path((0, (-1) ** n * -60), speed=speed / slowness))
            for n, speed in enumerate(range(1200, 3600, 120))
        ]
        playing = game(*teeth, anchor=(10, 150), start=(700, 150), length=length)
        return hold(playing, 3 * slowness)

    fast, slow = rope(1), rope(20)
    assert (fast.status, len(fast.rope) > 10) == ("playing", True)
    assert fast.rope[:-1] == slow.rope[:-1]
    assert fast.player == pytest.approx(slow.player, abs=4)
