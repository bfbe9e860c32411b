"""Wraps and must-avoid solids in the exported page, and their picture in both languages."""

import pytest

import ropewright as rw
from support.javascript import ENGINES
from support.levels import level, rect
from support.wraps import WAYS, machine_room, run_along
from web.test_scene import assert_alike, played


@pytest.mark.parametrize("engine", ENGINES)
def test_both_languages_draw_the_same_dials_and_signs(engine):
    assert_alike({name: played(machine_room(), run_along(way), spacing=7) for name, way in WAYS.items()}, engine)


@pytest.mark.parametrize(
    ("fields", "prompt", "entry"),
    [
        ({"must_avoid": True}, "Not open: the rope is on a no-entry pillar", "no-entry pillar"),
        (
            {"must_touch": True, "wrap": rw.Wrap(way="anticlockwise")},
            "Not open yet: wind the rope as the arrow shows",
            "winding pillar",
        ),
    ],
)
def test_the_page_says_why_the_goal_is_shut(play, fields, prompt, entry):
    things = rect(200, 140, 40, 40, **fields), rw.Goal(id="goal", x=340, y=260, radius=40)
    player = play(level(*things, anchor=(100, 100), speed=240))
    player.hold("ArrowRight", 60)
    player.hold("ArrowDown", 40)
    assert (player.state["status"], player.text("#prompt")) == ("playing", prompt)
    assert entry in player.frame.locator("body").text_content().lower()
