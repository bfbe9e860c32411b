"""Sockets, added rope and the time limit in the exported page."""

import ropewright as rw
from support.levels import level
from support.sockets import charging_tour, reel, socket

GOAL = rw.Goal(id="goal", x=900, y=100)


def test_the_gauge_follows_the_limit_and_a_retry(play):
    player = play(level(socket(200, 100, 250), reel(400, 100, 100), GOAL, anchor=(60, 100), speed=240))
    gauge = player.page.locator("#gauge")
    assert (player.text("#rope b"), gauge.is_visible()) == ("Rope 40", False)
    for limit in (250, 350):
        player.hold("ArrowRight", 40)
        player.wait(10)
        assert (player.text("#rope b"), gauge.is_visible()) == (
            f"Rope {limit - player.state['rope_length']} left",
            True,
        )
    player.keys.press("r")
    player.wait(2)
    assert (player.text("#rope b"), gauge.is_visible()) == ("Rope 40", False)


def test_how_to_play_explains_them(play):
    player = play(charging_tour()[0])
    player.keys.press("Escape")
    player.choose("How to play")
    assert all(words in player.text("body") for words in ("Plugs the rope in", "Socket in use", "Reel", "won in time"))


def test_it_counts_down_says_that_time_ran_out_and_stores_the_attempt(play):
    player = play(level(GOAL, speed=60, time_limit=6))
    clock = player.page.locator("#time")
    assert (clock.inner_text(), clock.get_attribute("class")) == ("6.0 s left", "countdown")
    player.hold("ArrowRight", 70)
    assert clock.get_attribute("class") == "countdown urgent"
    player.wait(400)
    assert (clock.inner_text(), "Out of time" in player.text("body")) == ("0.0 s left", True)
    player.page.reload()
    player.open(0).keys.press("Escape")
    (attempt,) = player.save_attempts()[1]["attempts"]
    assert (attempt["cause"], attempt["by"], attempt["ticks"]) == ("time", None, 360)
