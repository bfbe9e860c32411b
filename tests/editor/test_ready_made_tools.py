"""The Door, Timed Switch, Row of Patrols and Spinning Cross tools."""

import pytest

from ropewright import Anchor, Game, Goal, Pickup, Pillar, Switch, check_level
from ropewright_editor.inspector.heading import heading_of
from ropewright_editor.inspector.mixture import Mixture
from support.designer import SHIFT
from support.levels import rect

GOAL, ANCHOR = Goal(id="goal", x=600, y=100), Anchor(id="anchor", x=40, y=100)
PILLARS = [Pillar(id=f"p{x}", x=x, y=300, radius=20, sides=6) for x in (100, 200, 300)]


def draw_door(designer, x=400):
    designer.keys("Shift+D")
    designer.drag((x, 0), (x + 20, 600))
    return designer.chosen


def walk_right(level, ticks):
    game = Game(level)
    for _ in range(ticks):
        game.step(move=(1, 0))
    return game.state


@pytest.mark.parametrize(("seconds", "status"), [("", "won"), ("0.5", "playing")])
def test_a_timed_switch_and_a_door_take_two_gestures_and_the_door_shuts_in_time(edit, seconds, status):
    designer = edit(GOAL)
    designer.keys("Shift+I")
    designer.click((160, 100))
    assert (designer.chosen.mode, designer.chosen.seconds) == ("hold", 3)
    if seconds:
        designer.type_into("seconds", seconds)
        designer.tab.setFocus()
    before = designer.document.level
    draw_door(designer)
    assert check_level(designer.document.level) == []
    assert walk_right(designer.document.level, 200).status == status
    designer.keys("Ctrl+Z")
    assert designer.document.level == before


def test_a_door_waits_for_all_the_selected_pillars_in_one_undo_step(edit):
    designer = edit(GOAL, ANCHOR, *PILLARS)
    before = designer.document.level
    designer.document.select([pillar.id for pillar in PILLARS])
    door = draw_door(designer)
    assert door.open_when == ("all red",)
    assert [pillar.signal for pillar in designer.document.of_type("pillar")] == ["red"] * 3
    designer.keys("Ctrl+Z")
    assert designer.document.level == before


def test_selected_keys_keep_the_signals_that_they_have(edit):
    designer = edit(GOAL, Pickup(id="a", x=200, y=200, signal="gold"), Pickup(id="b", x=200, y=300))
    designer.document.select(["a", "b"])
    assert set(draw_door(designer).open_when) == {"gold", designer.document.of_type("pickup")[1].signal}


def test_without_a_selection_each_door_takes_a_switch_that_works_nothing_yet(edit):
    switches = [Switch(id=name, x=200, y=y, signal=name) for name, y in (("red", 200), ("blue", 300))]
    designer = edit(GOAL, ANCHOR, rect(100, 400, 40, 40, "wall"), *switches)
    designer.document.select(["wall"])
    assert [draw_door(designer, x).open_when for x in (400, 440, 480)] == [("blue",), ("red",), ("blue",)]
    assert designer.document.of_type("rect")[0].signal == ""


def test_a_door_that_nothing_could_open_is_not_drawn_and_the_status_line_says_why(edit):
    designer = edit(GOAL, *PILLARS)
    before = designer.document.level
    designer.keys("Ctrl+A", "Shift+D")
    designer.drag((400, 0), (420, 600))
    assert designer.document.level == before
    assert designer.hint.startswith("First place a switch")


def test_a_cross_is_deadly_and_spins_about_the_press(edit):
    designer = edit(GOAL)
    designer.keys("Shift+X")
    designer.drag((300, 200), (420, 200))
    cross = designer.chosen
    xs, ys = zip(*cross.points, strict=True)
    assert (min(xs), max(xs), min(ys), max(ys)) == (180, 420, 80, 320)
    assert (cross.deadly, cross.spin.speed, cross.spin.pivot) == (True, 90, (0, 0))
    assert walk_right(designer.document.level, 200).status == "lost"


@pytest.mark.parametrize(("start", "end"), [((200, 200), (440, 300)), ((440, 300), (200, 200))])
def test_a_row_of_patrols_crosses_its_box_by_turns_as_one_group_and_one_undo_step(edit, start, end):
    designer = edit(GOAL)
    before = designer.document.level
    designer.keys("Shift+P")
    designer.drag(start, end)
    orbs = designer.document.selected
    down, up = ((0, 80),), ((0, -80),)
    assert [(orb.x, orb.y, orb.motion.path) for orb in orbs] == [
        (230, 210, down),
        (290, 290, up),
        (350, 210, down),
        (410, 290, up),
    ]
    designer.drag((200, 400), (440, 520), then_held=SHIFT)
    assert [(orb.x, orb.y, orb.motion.path) for orb in designer.document.selected] == [
        (210, 430, ((220, 0),)),
        (430, 490, ((-220, 0),)),
    ]
    assert [orb.group for orb in designer.document.of_type("orb")] == ["group1"] * 4 + ["group2"] * 2
    designer.keys("Ctrl+Z", "Ctrl+Z")
    designer.click((300, 300))
    assert (designer.document.level, designer.hint) == (before, "Drag a box for the orbs to cross.")


def test_a_door_is_called_one_and_takes_no_rope_rule_from_the_last_rect(edit):
    designer = edit(GOAL, ANCHOR, Switch(id="switch", x=160, y=100, signal="red"), rect(200, 300, 40, 40, "post"))
    designer.document.commit("Set", [rect(200, 300, 40, 40, "post", must_touch=True, cuts_rope=True)])
    designer.document.set_view_state(active_layer="doors", hidden_layers=frozenset({"doors"}))
    door = draw_door(designer)
    assert (door.id, door.layer, door.must_touch, door.cuts_rope) == ("door1", "doors", False, False)
    assert heading_of(Mixture([door]), designer.document.assets).title == "Door"
