"""Cargo in the exported page."""

import ropewright as rw
from support.cargo import piece, receiver
from support.levels import level
from support.pages import page_data


def test_the_counters_and_the_prompts_tell_of_deliveries(play):
    pieces = piece("a", 180, required=False), piece("b", 260, cargo="<b>fuse")
    receivers = receiver("s", 340, wants="<b>fuse"), receiver("r", 500)
    player = play(level(*pieces, *receivers, rw.Goal(id="goal", x=420, y=100), speed=240))
    prompts = []
    for frames in (40, 20, 20, 20):
        player.hold("ArrowRight", frames)
        prompts.append(player.text("#prompt"))
    assert prompts == [
        "Your hands are full",
        "It wants: <b>fuse",
        "Not open yet: collect 1 more and deliver 2 more",
        "",
    ]
    assert (player.text("#pickups b"), player.text("#deliveries b")) == ("0/1", "1/2")
    player.hold("ArrowLeft", 60)
    player.hold("ArrowRight", 60)
    assert (player.state["status"], player.state["delivered"]) == ("won", ["r", "s"])
    assert player.frame.locator("#counters .counter").count() == 2


def test_the_legend_keeps_related_things_together_and_shows_a_reel_once(page_of):
    reel = rw.Pickup(id="reel", x=300, y=300, rope=100, required=False)
    things = rw.Orb(id="orb", x=600, y=300), receiver("r", 500), reel, piece("a", 180, required=False)
    names = [entry["name"] for entry in page_data(page_of(level(*things)))["legend"]]
    assert [name for name in names if name != "anchor"] == [
        "player",
        "cargo",
        "reel",
        "receiver",
        "filled receiver",
        "orb",
    ]
