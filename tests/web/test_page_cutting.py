"""Actors that cut the rope, in the exported page."""

import ropewright as rw
from support.levels import level


def test_the_page_explains_blades_and_names_the_one_that_cut(player_at, page_of):
    saw = rw.Orb(id="saw", name="the saw", x=200, y=150, cuts_rope=True)
    gun = rw.Turret(id="gun", x=900, y=900, range=5, cuts_rope=True)
    player = player_at(page_of(level(saw, gun, anchor=(100, 100), start=(300, 100), speed=240)))
    player.choose("How to play")
    assert {"Cutting orb", "Cutting bullet"} <= set(player.frame.locator("#legend b").all_text_contents())
    player.choose("Back")
    player.open(0).hold("ArrowDown", 120)
    assert player.text("#cause") == "Rope cut by the saw"
