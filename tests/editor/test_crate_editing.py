"""Placing, editing and play-testing crates."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from support.crates import corner_of, crate
from support.levels import path, rect, switch

BOX = crate(200, 80)


def test_its_tool_places_a_crate_whatever_the_last_rect_was_like(edit):
    designer = edit(wall := rect(600, 300, 40, 40, "wall"))
    designer.document.commit("Edit", [replace(wall, deadly=True)])
    designer.keys("Shift+C")
    designer.click((220, 100))
    assert designer.chosen == replace(BOX, id="crate1")
    designer.drag((300, 300), (420, 340))
    assert designer.chosen == crate(300, 300, 120, 40, "crate2")
    designer.keys("Ctrl+C", "Ctrl+V")
    assert (designer.chosen.id != "crate2", designer.chosen.pushable) == (True, True)


def test_a_rect_that_was_made_a_crate_does_not_make_the_next_one_a_crate(edit):
    designer = edit(replace(BOX, pushable=False))
    designer.document.commit("Edit", [BOX])
    designer.keys("R")
    designer.drag((300, 300), (420, 340))
    assert not designer.chosen.pushable


def test_the_inspector_offers_nothing_that_a_crate_cannot_have(edit):
    designer = edit(BOX, rect(400, 300, 40, 40, "mover", motion=path((50, 0))))
    designer.document.select(["crate"])
    assert not designer.window.inspector.form.buttons
    assert not designer.editor("open_when").isEnabled()
    assert designer.editor("pushable").isEnabled()
    designer.document.select(["mover"])
    assert not designer.editor("pushable").isEnabled()


@pytest.mark.parametrize("key", ["M", "N", "Q"])
def test_no_tool_gives_a_crate_a_path_or_a_spin(edit, key):
    designer = edit(BOX)
    designer.document.select(["crate"])
    designer.keys(key)
    if key != "Q":
        designer.click((220, 100))
    assert (designer.document.thing("crate"), "only when it is pushed" in designer.hint) == (BOX, True)


def test_a_wire_does_not_make_a_crate_a_door(edit):
    designer = edit(BOX, switch(500, 300, "red"))
    designer.keys("E")
    designer.drag((500, 300), (220, 100))
    assert designer.document.thing("crate") == BOX


def test_the_pane_leaves_a_pushed_crate_where_it_is_through_other_edits(edit):
    designer = edit(BOX, speed=240)
    designer.keys("F5")
    QTest.keyPress(designer.window.play_pane.view, Qt.Key.Key_Right)
    pushed = corner_of(designer.tick(60))
    QTest.keyRelease(designer.window.play_pane.view, Qt.Key.Key_Right)
    assert pushed == (348, 80)
    designer.document.commit("Edit", [replace(BOX, color="#ff0000", must_touch=True)])
    designer.window.play_pane.session.follow_level()
    assert corner_of(designer.tick(1)) == pushed
    designer.document.commit("Edit", [replace(BOX, y=300)])
    designer.window.play_pane.session.follow_level()
    assert corner_of(designer.tick(1)) == (200, 300)
