"""Placing, naming, wiring and play-testing cargo and receivers."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

import ropewright as rw
from ropewright._model.revision import LevelRevision
from ropewright_editor.playtest.captions import Scoreboard
from support.cargo import piece, receiver
from support.levels import level, rect, visit


def test_two_clicks_make_a_delivery_and_the_pickup_tool_still_makes_coins(edit):
    designer = edit()
    designer.keys("Shift+H")
    designer.click((200, 200))
    assert designer.chosen == rw.Pickup(id="pickup1", x=200, y=200, cargo="battery", required=False)
    designer.keys("Shift+K")
    designer.click((400, 200))
    assert designer.chosen == rw.Receiver(id="receiver1", x=400, y=200, wants="battery")
    designer.keys("K")
    designer.click((600, 200))
    assert designer.chosen == rw.Pickup(id="pickup2", x=600, y=200)


def test_each_tool_takes_the_newest_name_that_lacks_its_other_half(edit):
    designer = edit(piece("a", 200, cargo="fuse"), piece("b", 300, cargo="gear"), receiver("r", 400, wants="oil"))
    designer.keys("Shift+K")
    designer.click((200, 300))
    designer.click((300, 300))
    assert [each.wants for each in designer.document.of_type("receiver")] == ["oil", "gear", "fuse"]
    designer.keys("Shift+H")
    designer.click((400, 300))
    assert designer.chosen.cargo == "oil"


def test_the_inspector_offers_the_level_s_names_and_never_as_signals(edit):
    designer = edit(piece("a", 200, cargo="nuts & bolts"), receiver("r", 400), piece("coin", 300, cargo=""))
    designer.document.select(["r"])
    designer.editor("wants").open_menu()
    menu = designer.editor("wants").menu
    assert [action.text() for action in menu.actions()] == ["battery", "nuts && bolts"]
    menu.actions()[1].trigger()
    menu.close()
    assert designer.chosen.wants == "nuts & bolts"
    designer.editor("signal").open_menu()
    assert [action.text() for action in designer.editor("signal").menu.actions()] == ["", "New Signal", "None"]
    designer.editor("signal").menu.close()


def test_a_wire_runs_from_a_receiver_to_a_door(edit):
    designer = edit(piece("a", 200), receiver("r", 400), rect(600, 200, 40, 100, "door"))
    designer.keys("E")
    designer.drag((400, 100), (620, 250))
    assert (designer.document.thing("r").signal, designer.document.thing("door").open_when) == ("red", ("red",))


def test_the_scoreboard_counts_the_required_deliveries():
    made = level(
        piece("a", 200, required=False), receiver("r", 300), receiver("s", 400), receiver("t", 9, required=False)
    )
    assert Scoreboard().line(LevelRevision.of(made), visit(rw.Game(made), (500, 100))).endswith("s · Delivered 1/2")


def test_the_pane_marks_a_delivery_and_follows_the_deletion_of_what_is_carried(edit):
    designer = edit(piece("a", 160), receiver("r", 260))
    designer.keys("F5")
    pane = designer.window.play_pane
    QTest.keyPress(pane.view, Qt.Key.Key_Right)
    assert designer.tick(20).carrying == "a"
    designer.document.commit("Delete", [], remove=["a"])
    assert designer.tick(20).carrying is None
    designer.window.commands["edit.undo"].trigger()
    assert designer.tick(2).delivered == ("r",)
    QTest.keyRelease(pane.view, Qt.Key.Key_Right)
    assert {mark.kind for mark in pane.session.recording.marks} >= {"pickup", "delivery"}
