"""Selecting, moving, handles and snapping."""

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

import ropewright as rw
from support.designer import ALT, CTRL, NONE, SHIFT, send_mouse
from support.levels import polygon, rect

A, B = rect(200, 200, 100, 60, "a"), rect(400, 200, 60, 60, "b")
TRIANGLE = polygon((200, 400), (300, 400), (200, 500), id="t")


def box_of(thing):
    return thing.x, thing.y, thing.width, thing.height


def test_click_shift_click_and_box(edit):
    designer = edit(A, B, TRIANGLE)
    steps = [
        (lambda: designer.click((250, 230)), "a"),
        (lambda: designer.click((430, 230), held=SHIFT), "ab"),
        (lambda: designer.click((250, 230), held=SHIFT), "b"),
        (lambda: designer.click((290, 490)), ""),
        (lambda: designer.drag((350, 300), (220, 420)), "t"),
        (lambda: designer.drag((600, 150), (450, 230), SHIFT), "tb"),
        (lambda: designer.drag((340, 540), (280, 480)), ""),
        (lambda: designer.click((250, 230)) or designer.keys("Ctrl+Shift+A"), "ab"),
        (lambda: designer.keys("Esc"), ""),
    ]
    for step, selected in steps:
        step()
        assert designer.document.selection == tuple(selected)
    designer.keys("Ctrl+A")
    assert (len(designer.document.selection), designer.document.history.count()) == (4, 0)


def test_alt_click_goes_down_the_stack_and_a_drag_moves_what_it_found(edit):
    designer = edit(A, rect(220, 180, 60, 100, "over"), rw.Goal(id="g", x=250, y=230))
    for expected in ("over", "a", "g", "over", "a"):
        designer.click((250, 230), held=ALT)
        assert designer.document.selection == (expected,)
    designer.drag((226, 208), (226, 308))
    assert box_of(designer.document.thing("a")) == (200, 300, 100, 60)


@pytest.mark.parametrize(("held", "place"), [(NONE, (260, 240)), (CTRL, (263, 233)), (SHIFT, (260, 200))])
def test_a_move_is_one_step_that_snaps(edit, held, place):
    designer = edit(A)
    designer.drag((230, 220), (293, 253), then_held=held)
    assert (box_of(designer.chosen)[:2], designer.document.history.count()) == (place, 1)
    designer.keys("Ctrl+Z")
    assert designer.chosen == A
    designer.keys("Ctrl+Y")
    assert box_of(designer.chosen)[:2] == place


@pytest.mark.parametrize(
    ("start", "end", "held", "box"),
    [
        ((300, 260), (341, 319), NONE, (200, 200, 140, 120)),
        ((250, 200), (283, 161), NONE, (200, 160, 100, 100)),
        ((300, 260), (341, 279), SHIFT, (200, 200, 140, 140)),
        ((300, 260), (159, 181), NONE, (160, 180, 40, 20)),
    ],
)
def test_resizing_a_rect(edit, start, end, held, box):
    designer = edit(A)
    designer.click((250, 230))
    designer.drag(start, end, held)
    assert box_of(designer.chosen) == box


def test_turning_a_rect_about_its_centre_and_resizing_it_turned(edit):
    designer = edit(A)
    designer.click((250, 230))
    designer.drag((250, 174), (350, 237), SHIFT)
    assert (box_of(designer.chosen), designer.chosen.angle) == (box_of(A), 90)
    designer.drag((250, 280), (250, 320))
    assert set(rw.Game(designer.document.level).state.solids["a"]) == {(220, 180), (280, 180), (280, 320), (220, 320)}


def test_several_objects_turn_and_stretch_together(edit):
    designer = edit(A, B)
    designer.click((250, 230), (430, 230), held=SHIFT)
    designer.drag((330, 174), (330, 400))
    assert [(*box_of(thing), thing.angle) for thing in designer.document.selected] == [
        (360, 200, 100, 60, 180),
        (200, 200, 60, 60, 180),
    ]
    designer.keys("Ctrl+Z")
    designer.drag((472, 272), (472, 332))
    assert [box_of(thing) for thing in designer.document.selected] == [(200, 200, 100, 120), (400, 200, 60, 120)]


@pytest.mark.parametrize(
    ("thing", "field"),
    [
        (rw.Pillar(id="x", x=300, y=300, radius=60), "radius"),
        (rw.Chaser(id="x", x=300, y=300, zone=60), "zone"),
        (rw.Turret(id="x", x=300, y=300, range=60), "range"),
    ],
)
def test_length_handles(edit, thing, field):
    designer = edit(thing)
    designer.click((300, 300))
    designer.drag((360, 300), (411, 300))
    assert getattr(designer.chosen, field) == 110


def test_vertices_are_dragged_inserted_and_deleted(edit):
    designer = edit(TRIANGLE)
    designer.click((220, 420))
    designer.drag((300, 400), (341, 399))
    designer.double_click((201, 440))
    assert designer.chosen.points == ((200, 400), (340, 400), (200, 500), (200, 440))
    designer.click((200, 400))
    designer.keys("Del")
    assert designer.chosen.points == ((340, 400), (200, 500), (200, 440))
    designer.click((340, 400))
    designer.keys("Del")
    assert (len(designer.chosen.points), designer.hint) == (3, "A polygon needs three corners.")


def test_a_vertex_dragged_through_the_polygon_leaves_it_clockwise(edit):
    designer = edit(TRIANGLE)
    designer.click((220, 420))
    designer.drag((300, 400), (100, 400))
    assert designer.chosen.points == ((200, 400), (200, 500), (100, 400))


@pytest.mark.parametrize(
    ("pointer", "point"),
    [
        ((331, 334), (333, 333)),
        ((371, 369), (370, 370)),
        ((335, 441), (333, 440)),
        ((335, 519), (340, 520)),
        ((420, 281), (420, 280)),
    ],
    ids=["corner", "slanted edge", "line of an edge", "far from the edge", "grid"],
)
def test_snapping_to_other_objects_shows_guides(edit, pointer, point):
    designer = edit(polygon((333, 333), (433, 433), (333, 433)))
    designer.keys("G")
    designer.move(pointer)
    sketch = designer.tab.toolbox.tool.sketch
    assert (sketch.crosshair, bool(sketch.guides)) == ((point[0] * 100, point[1] * 100), point[0] % 20 != 0)
    designer.move(pointer, CTRL)
    assert (sketch.crosshair, sketch.guides) == ((pointer[0] * 100, pointer[1] * 100), ())


def test_arrows_nudge_and_a_held_arrow_is_one_step(edit):
    designer = edit(A)
    designer.click((250, 230))
    designer.keys("Shift+Down", "Right")
    for _ in range(4):
        QApplication.sendEvent(designer.tab.canvas, QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Right, NONE, "", True))
    assert box_of(designer.chosen)[:2] == (205, 220)
    designer.keys("Ctrl+Z")
    assert box_of(designer.chosen)[:2] == (200, 220)


@pytest.mark.parametrize("zoom", [0.25, 1, 30])
def test_handles_keep_their_size_at_any_zoom(edit, zoom):
    designer = edit(rect(200, 200, 400, 300, "a"))
    designer.document.select(["a"])
    canvas = designer.tab.canvas
    canvas.zoom_by(zoom, designer.screen_point((200, 200)))
    image, corner = canvas.viewport().grab().toImage(), designer.screen_point((200, 200)).toPoint()
    white = sum(image.pixelColor(corner.x() + dx, corner.y()) == Qt.GlobalColor.white for dx in range(-12, 13))
    assert 5 <= white <= 7


def test_arrows_nudge_a_clicked_vertex_alone(edit):
    designer = edit(TRIANGLE)
    designer.click((220, 420), (300, 400))
    designer.keys("Right", "Down")
    assert designer.chosen.points == ((200, 400), (301, 401), (200, 500))


def test_the_context_menu_reaches_a_covered_object(edit):
    designer = edit(A, rect(190, 190, 200, 200, "over"))
    right = Qt.MouseButton.RightButton
    send_mouse(
        designer.tab.canvas.viewport(), QEvent.Type.MouseButtonPress, designer.screen_point((250, 230)), right, right
    )
    menu = designer.window.context_menu
    menu.overlapping.actions()[1].trigger()
    menu.close()
    assert designer.chosen == A


def test_a_mover_is_picked_where_the_time_slider_shows_it(edit):
    designer = edit(rect(200, 200, 40, 40, "m", motion=rw.Motion(path=[(200, 0)])))
    designer.tab.timeline.slider.setValue(100)
    designer.click((330, 235))
    assert designer.chosen.id == "m"
