"""Giving markers areas, paths and spins in the editor."""

import pytest
from msgspec.structs import replace

import ropewright as rw
from ropewright_editor.document.arranging import flipped, quarter_turned
from ropewright_editor.document.index import entry_for
from ropewright_editor.shell.tool_options import ToolOptions
from support.levels import path, rect, spin
from support.markers import U_SHAPE, box, showcase

GOAL = rw.Goal(id="g", x=400, y=300, area=box(200, 200))


def choose_shape(designer, place):
    menu = designer.window.findChild(ToolOptions).shape
    assert menu.isVisible()
    menu.activated.emit(place)


@pytest.mark.parametrize("key", "GHI")
def test_a_tool_draws_an_area_by_a_drag_or_by_clicks_until_it_is_set_back(edit, key):
    designer = edit()
    designer.keys(key)
    choose_shape(designer, 1)
    designer.drag((200, 200), (400, 260))
    assert (designer.chosen.x, designer.chosen.y, designer.chosen.area) == (300, 230, box(200, 60))
    designer.keys("S", key)
    designer.click((500, 200), (600, 200), (500, 400), (500, 200))
    assert designer.chosen.area == ((-50, -100), (50, -100), (-50, 100))
    choose_shape(designer, 0)
    designer.click((700, 500))
    assert (designer.chosen.x, designer.chosen.area) == (700, None)


def test_an_outline_that_crosses_itself_is_not_added_and_can_be_mended(edit):
    designer = edit()
    designer.keys("H")
    choose_shape(designer, 1)
    designer.click((200, 200), (400, 200), (200, 400), (400, 440))
    designer.keys("Return")
    assert (designer.document.of_type("checkpoint"), "cross itself" in designer.hint) == ([], True)
    designer.keys("Backspace", "Return")
    assert len(designer.chosen.area) == 3


def test_the_inspector_chooses_the_shape_of_one_marker_or_several(edit):
    disc = rw.Checkpoint(id="c", x=700, y=300, radius=30)
    designer = edit(GOAL, disc)
    designer.document.select(["c"])
    assert designer.editor("area").corners.isHidden()
    designer.document.select(["g", "c"])
    designer.editor("area").menu.activated.emit(1)
    assert designer.document.selected == [GOAL, replace(disc, area=box(60, 60))]
    designer.document.select(["c"])
    assert not designer.editor("radius").isEnabled()
    table = designer.editor("area").corners
    assert not table.model.setData(table.model.index(0, 0), "90")
    assert "crosses" in table.complaint.text()
    designer.editor("area").menu.activated.emit(0)
    assert designer.chosen == disc


def test_corners_are_dragged_added_and_removed_but_never_crossed(edit):
    designer = edit(GOAL)
    designer.click((340, 240))
    designer.drag((300, 200), (261, 179))
    assert designer.chosen.area[0] == (-140, -120)
    designer.double_click((500, 300))
    assert designer.chosen.area[2] == (100, 0)
    designer.keys("Delete")
    before = designer.chosen
    designer.drag((260, 180), (700, 300))
    assert designer.chosen == before
    designer.press((260, 180))
    designer.move((700, 300))
    designer.release((300, 200))
    assert designer.chosen == GOAL
    designer.keys("Delete")
    designer.click((500, 200))
    designer.keys("Delete")
    assert (len(designer.chosen.area), designer.hint) == (3, "An area needs three corners.")


def test_picking_goes_by_the_area_and_prefers_what_stands_on_it(edit):
    hollow = replace(GOAL, area=[(3 * x, 3 * y) for x, y in U_SHAPE])
    designer, picked = edit(rect(240, 380, 60, 20, "wall"), rw.Pickup(id="p", x=540, y=240), hollow), []
    for place in ((400, 300), (260, 240), (260, 390), (540, 240)):
        designer.document.select([])
        designer.click(place)
        picked.append(designer.document.selection)
    assert picked == [(), ("g",), ("wall",), ("p",)]
    designer.document.select([])
    designer.drag((360, 140), (440, 320))
    assert designer.document.selection == ()
    designer.drag((360, 140), (440, 380))
    assert designer.document.selection == ("g",)


def test_an_area_flips_turns_and_scales(edit):
    wedge = replace(GOAL, area=((0, 0), (200, 0), (0, 100)))
    designer = edit(wedge)
    designer.document.select(["g"])
    spots = [{(each.x + x, each.y + y) for x, y in each.area} for each in arranged(designer)]
    assert spots == [{(600, 300), (400, 300), (600, 400)}, {(550, 250), (550, 450), (450, 250)}]
    off = 12 / designer.tab.canvas.zoom
    designer.drag((600 + off, 400 + off), (800 + off, 500 + off))
    assert designer.chosen == replace(wedge, area=((0, 0), (400, 0), (0, 200)))


def arranged(designer):
    things, assets = designer.document.selected, designer.document.assets
    return [*flipped(things, 0, assets), *quarter_turned(things, 1, assets)]


def test_the_index_has_the_same_boxes_for_a_whole_level_as_for_one_object(edit):
    document = edit(*showcase()[0].objects[1:]).document
    for thing in document.level.objects:
        assert document.index[thing.id] == entry_for(document.index[thing.id].rank, thing)


@pytest.mark.parametrize(
    "marker",
    [
        GOAL,
        rw.Checkpoint(id="g", x=400, y=300),
        rw.Switch(id="g", x=400, y=300, signal="red"),
        rw.Pickup(id="g", x=400, y=300),
        rw.Teleporter(id="g", x=400, y=300, to=(0, 90)),
        rw.Turret(id="g", x=400, y=300),
        rw.Receiver(id="g", x=400, y=300, wants="cell"),
        rw.Entity(id="g", kind="lamp", x=400, y=300),
    ],
    ids=lambda marker: marker.type,
)
def test_the_path_and_spin_tools_set_a_marker_moving_in_a_running_game(edit, marker):
    designer = edit(marker)
    designer.keys("M")
    designer.click((400, 300), (700, 300))
    designer.keys("Return", "N")
    designer.click((400, 300))
    turn = spin(90) if marker is GOAL else spin(90, -60)
    assert designer.chosen == replace(marker, motion=path((300, 0)), spin=turn)
    designer.keys("F5")
    assert designer.tick(30).markers["g"] != (400, 300)
