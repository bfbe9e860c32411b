"""The teleporter in the exported page."""

import pytest

import ropewright as rw
from support.teleporters import two_rooms


def test_keys_win_through_it_and_the_stored_attempt_says_where_it_jumped(play):
    made = two_rooms(speed=240, anchor=(100, 100), length=200)
    player, game = play(made), rw.Game(made)
    player.hold("ArrowRight", 120)
    list(game.play([rw.Input(move=(1, 0), ticks=120)]))
    assert (player.state["status"], player.state["tick"], player.state["rope"][0]) == ("won", game.tick, [700, 300])
    player.page.reload()
    player.open(0).keys.press("Escape")
    (attempt,) = player.save_attempts()[1]["attempts"]
    (jump,) = attempt["jumps"]
    assert [y for _, y in attempt["trail"]] == [100] * jump + [300] * (len(attempt["trail"]) - jump)


def test_a_cursor_does_not_rush_back_to_the_mouse(play):
    player = play(two_rooms())
    for point, frames in (((100, 100), 30), ((200, 100), 5), ((277, 100), 30)):
        player.mouse.move(*player.place_of(point))
        player.wait(frames)
    assert player.state["player"] == pytest.approx([700, 300], abs=2)
    player.mouse.move(*player.place_of((277, 150)))
    player.wait(10)
    assert player.state["player"] == pytest.approx([700, 350], abs=2)
