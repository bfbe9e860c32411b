"""Areas and moving markers in the exported page."""

import ropewright as rw
from support.levels import level, path
from support.markers import box, showcase
from support.pages import page_data


def test_keys_win_on_an_area_that_moves(play):
    made = level(rw.Goal(id="g", x=400, y=200, area=box(10, 400), motion=path((-90, 0))), speed=240, size=(960, 540))
    player, game = play(made), rw.Game(made)
    player.hold("ArrowRight", 90)
    list(game.play([rw.Input(move=(1, 0), ticks=90)]))
    assert (player.state["status"], player.state["tick"]) == ("won", game.tick)


def test_how_to_play_explains_each_kind_of_area(page_of):
    names = [entry["name"] for entry in page_data(page_of(showcase()[0]))["legend"]]
    assert sorted(name for name in names if "area" in name) == ["checkpoint area", "goal area", "switch area"]


def test_a_shut_goal_says_why_anywhere_on_its_area(play):
    things = rw.Goal(id="g", x=200, y=300, area=box(60, 500)), rw.Pickup(id="coin", x=800, y=400)
    player = play(level(*things, speed=240, size=(960, 540)))
    player.hold("ArrowRight", 25)
    assert (player.state["status"], player.text("#prompt")) == ("playing", "Not open yet: collect 1 more")
    player.hold("ArrowRight", 40)
    assert player.text("#prompt") == ""
