"""Placing, shaping and play-testing a teleporter."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QRectF

import ropewright as rw
from ropewright._formats.stored.attempts_file import load_attempts
from ropewright_editor.canvas.heat_map import heat_layer
from ropewright_editor.document.arranging import flipped, quarter_turned
from ropewright_editor.document.index import entry_for, stack_of
from ropewright_editor.document.transforms import rotated, stretched
from ropewright_editor.editing.repeating import Circle, round_circle
from support.attempts import attempt, save_attempts
from support.designer import SHIFT
from support.levels import level, rect
from support.teleporters import teleporter

PORTAL = teleporter(200, 100, (300, 200))


def test_a_drag_places_it_with_its_exit_and_its_handles_change_it_one_undo_step_each(edit):
    designer = edit()
    designer.keys("J")
    designer.drag((200, 200), (400, 300))
    placed = designer.chosen
    assert placed == rw.Teleporter(id="teleporter1", x=200, y=200, to=(200, 100))
    designer.keys("S")
    designer.drag((400, 300), (100, 400))
    designer.drag((218, 200), (242, 200))
    assert designer.chosen == replace(placed, to=(-100, 200), radius=40)
    designer.keys("Ctrl+Z", "Ctrl+Z")
    assert designer.chosen == placed
    designer.keys("Ctrl+Z")
    assert designer.document.of_type("teleporter") == []


def test_a_click_takes_the_usual_exit_shift_keeps_to_an_axis_and_the_inspector_shows_it(edit):
    designer = edit()
    designer.keys("J")
    designer.click((200, 200))
    assert designer.chosen.to == (120, 0)
    designer.drag((200, 400), (220, 560), SHIFT)
    assert designer.chosen.to == (0, 160)
    assert designer.editor("to").isVisible()


def test_its_exit_follows_every_transform():
    assert [flipped([PORTAL], axis)[0].to for axis in (0, 1)] == [(-300, 200), (300, -200)]
    assert [quarter_turned([PORTAL], way)[0].to for way in (1, -1)] == [(-200, 300), (200, -300)]
    assert rotated(PORTAL, (0, 0), 30).to == (159.81, 323.21)
    assert stretched(PORTAL, (0, 0), 2, 0.5) == replace(PORTAL, x=400, y=50, to=(600, 100))


def test_copies_round_a_circle_turn_their_exits(edit):
    document = edit(teleporter(400, 300, (-100, 0))).document
    document.select(["portal"])
    ring = round_circle(document, Circle(count=4, radius=100, centre_x=300, centre_y=300))
    assert [(each.x + each.to[0], each.y + each.to[1]) for each in ring] == [(300, 300)] * 4


def test_its_extent_holds_its_exit_so_that_the_link_is_drawn_wherever_it_is_in_view():
    (entry,) = stack_of([PORTAL])
    assert entry == entry_for(0, PORTAL)
    assert (entry.body, entry.extent) == ((18_400, 8_400, 21_600, 11_600), (16_800, 6_800, 53_200, 33_200))


def test_the_canvas_draws_its_link_and_follows_a_move_of_the_exit(edit):
    designer = edit(PORTAL)

    def is_marked(point):
        picture = designer.tab.canvas.viewport().grab().toImage()
        return (
            len({picture.pixel(designer.screen_point((point[0] + 5, point[1] + dy)).toPoint()) for dy in (5, 45)}) > 1
        )

    assert (is_marked((500, 300)), is_marked((300, 400))) == (True, False)
    designer.document.commit("Edit", [replace(PORTAL, to=(100, 300))])
    assert (is_marked((500, 300)), is_marked((300, 400))) == (False, True)


def test_a_cursor_in_the_pane_stays_at_the_exit_and_goes_on_from_there(edit):
    designer = edit(PORTAL, speed=None, anchor=(100, 100))
    designer.keys("F5")
    designer.point_in_pane((100, 100))
    designer.tick(30)
    designer.point_in_pane((176.5, 100))
    assert designer.tick(10).player == pytest.approx((500, 300), abs=1)
    designer.point_in_pane((176.5, 140))
    assert designer.tick(10).player == pytest.approx((500, 340), abs=1)
    designer.document.commit("Edit", [replace(PORTAL, to=(0, 300)), rect(600, 0, 9, 9)])
    assert designer.tick(1).rope[0] == (500, 300)


def test_the_drawn_run_leaves_no_dot_between_the_two_ends(edit, qtbot):
    designer = edit(PORTAL, rw.Goal(id="goal", x=600, y=300))
    designer.window.play_pane.play_run([rw.Input(move=(1, 0), ticks=99)])
    assert designer.tick(99).status == "won"
    overlay = designer.tab.canvas.overlay
    qtbot.waitUntil(lambda: bool(overlay.trail and "wins" in overlay.trail.verdict))
    assert set(overlay.trail.dots(6)[1].tolist()) == {100, 300}
    assert [(line.y1(), line.y2()) for line in overlay.trail.lines] == [(100, 100), (300, 300)]


@pytest.mark.parametrize("jumps", [[], [2]])
def test_a_heat_map_is_cold_across_a_jump(tmp_path, jumps):
    entry = attempt(level(PORTAL), (100, 100)) | {"trail": [[100, 100], [170, 100], [500, 300]], "end": [550, 300]}
    save_attempts(file := tmp_path / "a.attempts.json", entry | {"jumps": jumps})
    heat = heat_layer(load_attempts(file), QRectF(0, 0, 640, 640), is_older=False).trails
    is_warm = [heat.pixelColor(x, y).alpha() > 0 for x, y in ((130, 100), (335, 200), (520, 300))]
    assert is_warm == [True, not jumps, True]


@pytest.mark.parametrize("jumps", [[0], [99], "x"])
def test_an_run_whose_jumps_do_not_fit_its_trail_is_refused(tmp_path, jumps):
    save_attempts(file := tmp_path / "a.attempts.json", attempt(level(), (100, 100)) | {"jumps": jumps})
    with pytest.raises(rw.LevelError, match="attempt 1: jumps"):
        load_attempts(file)
