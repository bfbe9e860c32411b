"""Floors in the exported page."""

import pytest

from support.floors import floor
from support.levels import level
from support.pages import page_data

FLOORS = floor(0, 0, 600, 300, flow=(120, 0)), floor(600, 0, 99, 99, "mud", speed=0.5), floor(700, 0, 9, 9, "paint")


def test_a_conveyor_waits_for_the_first_input_and_a_held_pointer_holds_the_player_under_it(play):
    player = play(level(*FLOORS, speed=240, size=(960, 540)))
    player.wait(20)
    assert player.state["player"] == [100, 100]
    player.mouse.move(*player.place_of((200, 150)))
    player.mouse.down()
    player.wait(60)
    x, y = player.state["player"]
    assert (x, y) == pytest.approx((200, 150), abs=1)
    player.mouse.up()
    player.wait(30)
    assert player.state["player"] == pytest.approx([x + 60, y], abs=4)


@pytest.mark.parametrize(("speed", "names"), [(240, ["conveyor floor", "slow floor"]), (None, [])])
def test_how_to_play_explains_the_floors_that_act(page_of, speed, names):
    legend = page_data(page_of(level(*FLOORS, speed=speed)))["legend"]
    assert [entry["name"] for entry in legend if "floor" in entry["name"]] == names
