"""The tools that make objects, through the canvas's mouse events."""

import pytest

import ropewright as rw
from ropewright_editor.tools.toolbox import TOOLS
from support.designer import CTRL, SHIFT
from support.levels import rect

CLOCKWISE = ((200, 200), (300, 200), (260, 240), (300, 300), (200, 300))


def box_of(thing):
    return thing.x, thing.y, thing.width, thing.height


def test_a_rect_snaps_whichever_way_it_is_dragged(edit):
    designer = edit()
    designer.keys("R")
    designer.drag((403, 297), (322, 238))
    assert box_of(designer.chosen) == (320, 240, 80, 60)
    designer.drag((203, 403), (257, 431), CTRL)
    assert box_of(designer.chosen) == (203, 403, 54, 28)
    designer.drag((500, 100), (600, 140), SHIFT)
    assert box_of(designer.chosen) == (500, 100, 100, 100)
    designer.drag((400, 500), (600, 502))
    assert box_of(designer.chosen) == (400, 500, 200, 20)


def test_a_click_with_the_rect_tool_makes_nothing_and_says_why(edit):
    designer = edit()
    designer.keys("R")
    designer.click((300, 300))
    assert (designer.document.history.count(), designer.hint) == (0, "Drag to draw a rect, or press S to select.")


@pytest.mark.parametrize("points", [CLOCKWISE, CLOCKWISE[:1] + CLOCKWISE[:0:-1]], ids=["clockwise", "anticlockwise"])
@pytest.mark.parametrize("ending", ["enter", "double click", "first point"])
def test_a_polygon_is_stored_clockwise_without_repeats(edit, points, ending):
    designer = edit()
    designer.keys("P")
    designer.click(points[0], points[1], *points[1:-1])
    if ending == "double click":
        designer.double_click(points[-1])
    else:
        designer.click(points[-1])
        designer.keys("Return") if ending == "enter" else designer.click((203, 197))
    assert (designer.chosen.points, designer.document.history.count()) == (CLOCKWISE, 1)


def test_backspace_drops_a_point_and_a_flat_polygon_is_not_closed(edit):
    designer = edit()
    designer.keys("P")
    designer.click((200, 200), (300, 200), (400, 200))
    designer.keys("Return")
    assert "three corners" in designer.hint
    designer.keys("Backspace")
    designer.click((300, 300))
    designer.keys("Return")
    assert designer.chosen.points == ((200, 200), (300, 200), (300, 300))


def test_a_crossed_polygon_is_kept_and_reported(edit):
    designer = edit()
    designer.keys("P")
    designer.click((200, 200), (300, 300), (300, 200), (200, 300))
    assert designer.tab.toolbox.tool.sketch.line_is_faulty
    designer.keys("Return")
    assert "crosses or touches itself" in designer.hint
    assert len(designer.chosen.points) == 4


@pytest.mark.parametrize(
    ("key", "kind", "field"),
    [
        ("L", "pillar", "radius"),
        ("C", "chaser", "zone"),
        ("T", "turret", "range"),
        ("G", "goal", "radius"),
        ("K", "pickup", "radius"),
    ],
)
def test_a_drag_sets_the_size_and_the_next_click_takes_it(edit, key, kind, field):
    designer = edit()
    designer.keys(key)
    designer.drag((301, 299), (342, 356))
    designer.click((500, 200))
    made = designer.document.of_type(kind)
    assert [(thing.x, thing.y, getattr(thing, field)) for thing in made] == [(300, 300, 70), (500, 200, 70)]


def test_start_and_anchor_are_moved_rather_than_doubled(edit):
    designer = edit()
    for key, point in (("A", (200, 200)), ("A", (240, 200)), ("B", (300, 300))):
        designer.keys(key)
        designer.click(point)
    assert [(thing.type, thing.x) for thing in designer.document.level.objects] == [("start", 300), ("anchor", 240)]


def test_an_orb_is_dragged_to_where_it_patrols(edit):
    designer = edit()
    designer.keys("O")
    designer.drag((300, 300), (402, 339))
    assert designer.chosen == rw.Orb(id="orb1", x=300, y=300, motion=rw.Motion(path=((100, 40),)))


def test_a_path_is_drawn_for_any_solid_and_its_points_are_dragged(edit):
    designer = edit(rect(180, 180, 40, 40, "box"))
    designer.keys("M")
    designer.click((205, 195), (400, 200))
    designer.double_click((400, 300))
    assert designer.chosen.motion == rw.Motion(path=((200, 0), (200, 100)))
    designer.keys("S")
    designer.drag((400, 300), (440, 380))
    designer.double_click((300, 201))
    assert designer.chosen.motion.path == ((100, 0), (200, 0), (240, 180))
    designer.click((400, 200))
    designer.keys("Del")
    assert designer.chosen.motion.path == ((100, 0), (240, 180))
    designer.keys("M")
    designer.click((200, 200), (300, 200), (300, 300), (200, 200))
    assert designer.chosen.motion == rw.Motion(path=((100, 0), (100, 100)), mode="loop")
    assert designer.document.history.count() == 5


def test_an_object_past_the_limits_is_refused_in_words(edit):
    designer = edit()
    designer.keys("L")
    designer.click((249_990, 0))
    assert "reaches beyond ±250,000" in designer.hint
    assert (designer.document.history.count(), designer.document.preview) == (0, {})


def test_the_status_line_says_what_each_tool_expects(edit):
    designer = edit()
    for name, tool in TOOLS.items():
        designer.keys(tool.key)
        assert designer.hint.startswith(f"{tool.title}: ")
        assert designer.window.commands[f"tool.{name}"].isChecked()
