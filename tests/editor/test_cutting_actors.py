"""Making an actor cut the rope in the editor."""

import pytest

import ropewright as rw

ACTORS = [rw.Orb(id="a", x=300, y=300), rw.Chaser(id="a", x=300, y=300, zone=9), rw.Turret(id="a", x=300, y=300)]


@pytest.mark.parametrize("actor", ACTORS, ids=lambda actor: actor.type)
def test_one_click_arms_it_and_copies_keep_that(edit, actor):
    designer = edit(actor, anchor=(50, 50))
    designer.document.select(["a"])
    designer.editor("cuts_rope").box.click()
    designer.keys("Ctrl+D")
    assert [each.cuts_rope for each in designer.document.of_type(actor.type)] == [True, True]
    designer.keys("Ctrl+Z", "Ctrl+Z")
    assert designer.document.of_type(actor.type) == [actor]
