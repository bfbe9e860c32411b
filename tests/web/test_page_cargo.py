"""Cargo in the exported page."""

import ropewright as rw
from support.cargo import piece, receiver
from support.levels import level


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
