"""Crates in the exported page."""

from support.crates import showroom
from support.pages import page_data


def test_the_player_pushes_a_crate_onto_a_plate_and_how_to_play_explains_it(play, page_of):
    made = showroom()[0]
    assert "crate" in [entry["name"] for entry in page_data(page_of(made))["legend"]]
    player = play(made)
    player.hold("ArrowRight", 76)
    player.wait(5)
    assert player.state["open"] == ["door"]
