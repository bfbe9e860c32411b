"""Commands on the selection, and the wall and ruler tools."""

import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtGui import QGuiApplication

import ropewright as rw
from ropewright._model.shapes import outline_of
from ropewright._sim.geometry.lattice import box_around
from ropewright_editor.document.arranging import flipped, quarter_turned
from ropewright_editor.document.transforms import bounds_of
from ropewright_editor.inspector.record_dialog import RecordDialog
from support.designer import SHIFT
from support.levels import path, polygon, rect
from support.scenes import solids

lengths = st.integers(100, 30_000).map(lambda units: units / 100)
angles = st.sampled_from([0, 30, 45, 90]) | st.integers(0, 3599).map(lambda tenths: tenths / 10)
place = {"id": st.just("x"), "x": lengths, "y": lengths}
motions = st.none() | st.builds(path, st.tuples(lengths, lengths))


def has_an_exact_image(thing):
    """A square on its tip has corners in line with its centre, which may lie between two lattice points."""
    return not (thing.width == thing.height and thing.angle % 90 == 45 and round(thing.width * 100) % 2)


things = st.lists(
    st.builds(rw.Rect, width=lengths, height=lengths, angle=angles, motion=motions, **place).filter(has_an_exact_image)
    | st.builds(rw.Pillar, radius=lengths, sides=st.integers(3, 9), angle=angles, motion=motions, **place)
    | st.builds(rw.Chaser, zone=lengths, **place)
    | solids(motions),
    min_size=1,
    max_size=4,
)


def corners(group):
    return {corner for thing in group if isinstance(thing, rw.Solid) for corner in outline_of(thing)}


@given(things, st.sampled_from([0, 1]))
def test_a_flip_mirrors_exactly_and_two_restore(group, axis):
    box, once = bounds_of(group), flipped(group, axis)
    mirrored = {(box[0] + box[2] - x, y) if axis == 0 else (x, box[1] + box[3] - y) for x, y in corners(group)}
    assert corners(once) == mirrored
    assert flipped(once, axis) == group


@given(things, st.sampled_from([1, -1]))
def test_a_quarter_turn_turns_exactly_and_four_restore(group, way):
    def from_corner(points):
        left, top, _, _ = box_around(points or [(0, 0)])
        return {(x - left, y - top) for x, y in points}

    turned = quarter_turned(group, way)
    assert from_corner(corners(turned)) == from_corner({(-y * way, x * way) for x, y in corners(group)})
    assert quarter_turned(turned, -way) == group
    for _ in range(3):
        turned = quarter_turned(turned, way)
    assert turned == group


def test_a_square_on_its_tip_is_flipped_to_within_one_unit_and_restored_exactly():
    square = [rect(1, 1, 1.01, 1.01, angle=45)]
    assert corners(square) == {(151, 79), (222, 151), (151, 222), (79, 151)}
    assert corners(flipped(square, 0)) == corners(square)  # its true image has 150 for the first and third x
    assert flipped(flipped(square, 0), 0) == quarter_turned(quarter_turned(square, 1), -1) == square


def run(designer, *commands):
    for command in commands:
        designer.window.commands[command].trigger()


def order(designer):
    return "".join(thing.id for thing in designer.document.level.objects[1:])


def area_of(things):
    return shapely.union_all([shapely.Polygon(thing.points) for thing in things])


def test_align_and_distribute(edit):
    designer = edit(rect(200, 200, 20, 20, "a"), rect(230, 250, 40, 40, "b"), rect(400, 300, 60, 60, "c"))
    designer.document.select("abc")
    run(designer, "align.middle", "distribute.across")
    assert [(thing.x, thing.y) for thing in designer.document.selected] == [(200, 270), (290, 260), (400, 250)]
    run(designer, "align.right", "align.top")
    assert [(thing.x, thing.y) for thing in designer.document.selected] == [(440, 250), (420, 250), (400, 250)]
    designer.document.select("a")
    run(designer, "align.left")
    assert designer.hint == "Select at least two objects to align."


def test_stacking_passes_what_it_overlaps(edit):
    designer = edit(
        rect(200, 200, 50, 50, "a"), rect(500, 500, 9, 9, "x"), rect(210, 210, 50, 50, "b"), rect(220, 220, 50, 50, "c")
    )
    designer.click((205, 205))
    for key, expected in (("PgUp", "bxac"), ("Home", "bxca"), ("PgDown", "bxac"), ("Ctrl+Z", "bxca")):
        designer.keys(key)
        assert order(designer) == expected
    designer.keys("End")
    assert designer.document.level.objects[0].id == "a"


def test_duplicate_and_repeat(edit, monkeypatch):
    def fill_in(dialog):
        for name, value in (("columns", 2), ("rows", 3), ("step_down", 50)):
            dialog.form.editors[name,].attempt(lambda value=value: value)
        assert len(designer.document.preview) == 5
        return True

    monkeypatch.setattr(RecordDialog, "exec", fill_in)
    designer = edit(rect(200, 200, 20, 20, "a"))
    designer.click((210, 210))
    designer.keys("Ctrl+D")
    assert designer.chosen == rect(220, 220, 20, 20, "rect1")
    designer.keys("Ctrl+Shift+D")
    assert {(t.x, t.y) for t in designer.document.selected} == {(x, y) for x in (220, 280) for y in (220, 270, 320)}
    assert designer.document.history.count() == 2


def test_cut_and_paste_between_windows(edit):
    original = polygon(
        (200, 200), (300, 200), (200, 300), id="p", name="Жук", properties={"a": [1]}, motion=path((9, 9))
    )
    first = edit(original)
    first.keys("Ctrl+A", "Ctrl+X")
    assert first.document.level.objects == ()
    second = edit()
    second.keys("Ctrl+Shift+V")
    assert second.chosen == original
    assert "left out" in second.hint
    second.click((220, 220))
    second.keys("Ctrl+C")
    second.move((451, 349))
    second.keys("Ctrl+V")
    assert (second.chosen.id, second.chosen.points[0]) == ("polygon1", (400, 300))


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        ("hello", "The clipboard holds no objects."),
        ('{"type": "goal"}', 'The clipboard cannot be pasted: object 1: "x" is missing.'),
    ],
)
def test_pasting_other_text_says_why_not(edit, text, hint):
    designer = edit()
    QGuiApplication.clipboard().setText(text)
    designer.keys("Ctrl+V")
    assert (designer.hint, designer.document.history.count()) == (hint, 0)


def test_a_line_of_a_level_file_can_be_pasted(edit):
    designer = edit()
    QGuiApplication.clipboard().setText('  {"id": "g", "type": "goal", "x": 5, "y": 6},\n')
    designer.keys("Ctrl+Shift+V")
    assert designer.chosen == rw.Goal(id="g", x=5, y=6)


@pytest.mark.parametrize(
    ("key", "area", "parts"), [("Ctrl+U", 40_000, 1), ("Ctrl+I", 3600, 1), ("Ctrl+Shift+U", 36_400, 2)]
)
def test_combining_solids_keeps_the_lowest_ones_flags(edit, key, area, parts):
    designer = edit(rect(200, 200, 200, 200, "a", deadly=True), rect(260, 260, 60, 60, "b"))
    before = designer.document.level
    designer.click((290, 290), (210, 230), held=SHIFT)
    designer.keys(key)
    results = designer.document.of_type("polygon")
    assert (area_of(results).area, len(results), all(thing.deadly for thing in results)) == (area, parts, True)
    assert [problem.code for problem in rw.check_level(designer.document.level)] == ["no-goal"]
    designer.keys("Ctrl+Z")
    assert designer.document.level == before


def test_an_empty_result_changes_nothing(edit):
    designer = edit(rect(200, 200, 20, 20), rect(300, 300, 20, 20))
    designer.keys("Ctrl+A", "Ctrl+I")
    assert (designer.hint, designer.document.history.count()) == ("Nothing would be left, so nothing was changed.", 0)


def test_the_wall_tool_draws_walls_and_rooms(edit):
    designer = edit()
    designer.keys("W")
    designer.click((200, 200), (300, 200))
    designer.double_click((300, 300))
    assert designer.chosen == rw.Wall(id="wall1", points=((200, 200), (300, 200), (300, 300)), thickness=20)
    designer.window.tool_options.thickness.setFocus()
    designer.keys("Ctrl+A", "4", "Return")
    designer.click((400, 400), (500, 400), (500, 500), (400, 500), (400, 400))
    room = rw.Wall(id="wall2", points=((400, 400), (500, 400), (500, 500), (400, 500)), thickness=4, closed=True)
    assert (designer.chosen, designer.document.history.count()) == (room, 2)


def test_the_ruler_measures_and_changes_nothing(edit):
    designer = edit()
    designer.keys("U")
    designer.drag((200, 200), (260, 280))
    assert designer.hint == "Ruler: 100 px in all. Last leg: 60 across, 80 down, at 53.1°."
    designer.click((200, 200), (300, 200), (300, 240))
    designer.keys("Return")
    assert designer.hint.startswith("Ruler: 140 px in all.")
    assert designer.document.history.count() == 0
