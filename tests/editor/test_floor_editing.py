"""Drawing, picking, shaping and play-testing floors."""

import pytest
from msgspec.structs import replace

import ropewright as rw
from ropewright_editor.document.arranging import flipped, quarter_turned
from ropewright_editor.document.transforms import moved, rotated, stretched
from ropewright_editor.editing.repeating import Circle, round_circle
from ropewright_editor.prefabs.stacking import Stacking
from ropewright_editor.problems.fixes import FIXES
from ropewright_editor.shell.tool_options import ToolOptions
from support.floors import floor
from support.levels import rect, switch

BELT = floor(200, 200, 400, 200, "belt", flow=(100, 33.333))
PLAIN = floor(200, 200, 400, 200)


def choose(designer, sort):
    box = designer.window.findChild(ToolOptions).sort
    assert box.isVisible()
    box.textActivated.emit(sort)


@pytest.mark.parametrize(
    ("start", "end", "flow"), [((200, 200), (600, 400), (120, 0)), ((600, 400), (200, 200), (-120, 0))]
)
def test_a_conveyor_flows_the_way_that_it_is_dragged(edit, start, end, flow):
    designer = edit()
    designer.keys("Shift+G")
    designer.drag(start, end)
    assert designer.chosen == replace(PLAIN, id="floor1", flow=flow)
    designer.click((200, 500), (260, 580), (400, 500), (200, 500))
    assert (designer.chosen.flow, len(designer.chosen.points)) == ((72, 96), 3)
    designer.keys("Ctrl+Z", "Ctrl+Z")
    assert designer.document.of_type("floor") == []


def test_each_sort_draws_what_it_says_and_a_typed_speed_is_kept_for_its_own_sort(edit):
    designer, drawn = edit(speed=240), []
    designer.keys("Shift+G")
    for place, sort in enumerate(["Slow", "Slow", "Fast", "Paint"]):
        choose(designer, sort)
        designer.drag((200 + 100 * place, 200), (260 + 100 * place, 300))
        drawn.append((designer.chosen.speed, designer.chosen.flow))
        if place == 0:
            designer.type_into("speed", "0.3")
    assert drawn == [(speed, (0, 0)) for speed in (0.5, 0.3, 2, 1)]


def test_its_handle_sets_the_flow_and_takes_it_away(edit):
    designer = edit(PLAIN)
    designer.document.select(["floor"])
    zoom = designer.tab.canvas.zoom
    designer.drag((400 + 14 / zoom, 300), (402, 300 + 64 / zoom))
    assert designer.chosen == replace(PLAIN, flow=(0, 100))
    designer.drag((400, 300 + 64 / zoom), (400, 303))
    assert designer.chosen == PLAIN


def test_the_flow_turns_and_flips_with_it_but_does_not_scale():
    assert [flipped([BELT], axis)[0].flow for axis in (0, 1)] == [(-100, 33.333), (100, -33.333)]
    assert [quarter_turned([BELT], way)[0].flow for way in (1, -1)] == [(-33.333, 100), (33.333, -100)]
    assert rotated(BELT, (0, 0), 180).flow == (-100, -33.333)
    assert stretched(BELT, (0, 0), 2, 0.5) == floor(400, 100, 800, 100, "belt", flow=BELT.flow)
    assert moved(BELT, (100, 0)) == floor(201, 200, 400, 200, "belt", flow=BELT.flow)


def test_a_typed_angle_and_copies_round_a_circle_turn_the_flow(edit):
    designer = edit(replace(BELT, flow=(100, 0)))
    designer.document.select(["belt"])
    ring = round_circle(designer.document, Circle(count=4, radius=100, centre_x=300, centre_y=300))
    assert {each.flow for each in ring} == {(100, 0), (0, 100), (-100, 0), (0, -100)}
    designer.type_into("rectangle.width", "300")
    assert designer.chosen.flow == (100, 0)
    designer.type_into("rectangle.angle", "90")
    assert designer.chosen.flow == (0, 100)


def test_what_lies_on_it_is_picked_first_and_a_drag_on_it_is_a_rubber_band(edit):
    room = rw.Room(id="room", points=floor(160, 160, 500, 300).points)
    designer = edit(room, rw.Pickup(id="coin", x=300, y=300), rect(400, 280, 40, 40, "block"), BELT)
    document = designer.document
    for point, name in ((300, 300), "coin"), ((420, 300), "block"):
        designer.click(point)
        assert document.selection == (name,)
    designer.drag((240, 240), (640, 340))
    assert set(document.selection) == {"coin", "block"}
    designer.click((520, 360))
    assert not document.selection
    designer.click((180, 300), (560, 240))
    assert document.selection == ("belt",)
    designer.drag((260, 360), (280, 360))
    assert designer.chosen == moved(BELT, (2000, 0))


def test_it_can_be_wired_and_copied(edit):
    designer = edit(BELT, switch(700, 500, "red", "lever"))
    designer.keys("E")
    designer.drag((700, 500), (250, 250))
    assert designer.document.thing("belt").when == ("red",)
    designer.keys("S")
    designer.document.select(["belt"])
    designer.keys("Ctrl+C", "Ctrl+V")
    assert (designer.chosen.id != "belt", designer.chosen.flow, designer.chosen.when) == (True, BELT.flow, ("red",))


def test_make_prefab_keeps_the_order_of_overlapping_floors_but_not_of_paint(edit):
    between = floor(300, 300, 50, 50, "mud", speed=0.5), replace(PLAIN, id="paint"), floor(0, 0, 9, 9, "far", speed=2)
    document = edit(BELT, *between, rect(0, 500, 9, 9, "top")).document
    document.select(["belt", "top"])
    assert [each.staying.id for each in Stacking(document).ties(document.selected_stack)] == ["mud"]


def test_a_twisted_one_is_mended_into_floors_like_it(edit):
    twisted = replace(BELT, points=[(200, 200), (400, 400), (400, 200), (200, 400)])
    parts = FIXES["invalid-shape"][1](edit(twisted).document, [twisted])[0]
    assert [(type(each), each.flow, len(each.points)) for each in parts] == [(rw.Floor, BELT.flow, 3)] * 2


def test_the_pane_plays_it_and_follows_edits_and_undo(edit):
    designer = edit(speed=240)
    designer.keys("F5")
    designer.document.add("Add floor", [floor(0, 0, 900, 500, flow=(60, 0))])
    designer.keys("Down")
    x, y = designer.tick(1).player
    assert designer.tick(10).player == (x + 10, y)
    designer.document.history.undo()
    designer.keys("Down")
    assert designer.tick(1).player[0] == designer.tick(10).player[0]
