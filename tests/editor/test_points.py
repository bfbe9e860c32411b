"""Choosing and changing many points at once, and the handles of dense shapes."""

from itertools import pairwise
from math import dist

import pytest
import shapely

import ropewright as rw
from support.designer import SHIFT
from support.levels import path, polygon, rect

ZIGZAG = rw.Wall(id="w", points=((200, 300), (260, 200), (320, 300), (380, 200), (440, 300)))
CURVY = """<svg xmlns="http://www.w3.org/2000/svg" width="960" height="540">
<path d="M0 100 C 300 -20 200 420 480 300 S 760 60 960 380" fill="none" stroke="black" stroke-width="14"/></svg>"""


def chosen_places(designer):
    return {handle.node.place for handle in designer.tab.toolbox.tool.handles(1) if handle.is_chosen}


def nodes(designer):
    return [
        (h.at[0] / 100, h.at[1] / 100) for h in designer.tab.toolbox.tool.handles(designer.tab.canvas.zoom) if h.node
    ]


@pytest.fixture
def zigzag(edit):
    designer = edit(ZIGZAG, rect(500, 180, 40, 40, "r"))
    designer.document.select(["w"])
    return designer


@pytest.fixture
def curvy(edit, tmp_path):
    (file := tmp_path / "curvy.svg").write_text(CURVY)
    (shape,) = rw.import_level(file)[0].objects
    designer = edit(shape)
    designer.document.select([shape.id])
    return designer


def test_points_are_chosen_by_box_and_shift_click_and_move_together(zigzag):
    zigzag.drag((230, 150), (410, 230))
    zigzag.click((440, 300), (380, 200), held=SHIFT)
    assert chosen_places(zigzag) == {1, 4}
    zigzag.drag((260, 200), (260, 160))
    zigzag.keys("Right")
    assert zigzag.chosen.points == ((200, 300), (261, 160), (320, 300), (380, 200), (441, 260))
    zigzag.drag((300, 340), (340, 280), SHIFT)
    zigzag.keys("Del")
    assert (zigzag.chosen.points, zigzag.document.history.count()) == (((200, 300), (380, 200)), 3)


def test_a_box_round_the_whole_shape_and_others_selects_objects(zigzag):
    zigzag.drag((160, 150), (470, 350))
    assert len(chosen_places(zigzag)) == 5
    zigzag.keys("Del")
    assert zigzag.hint == "A wall needs two points."
    zigzag.keys("Esc")
    assert (chosen_places(zigzag), zigzag.chosen) == (set(), ZIGZAG)
    zigzag.drag((160, 150), (560, 350))
    assert zigzag.document.selection == ("w", "r")


def test_smooth_rounds_the_chosen_corners_or_curves_the_whole_line(zigzag):
    zigzag.click((260, 200))
    zigzag.keys("Shift+S")
    assert (zigzag.chosen.points[:4], chosen_places(zigzag)) == (
        ((200, 300), (245, 225), (275, 225), (320, 300)),
        {1, 2},
    )
    zigzag.keys("Ctrl+Z", "Shift+S")
    assert (zigzag.chosen.points, zigzag.chosen.smooth) == (ZIGZAG.points, True)
    zigzag.click((260, 200))
    zigzag.keys("Shift+S")
    assert zigzag.chosen.points[1] == (260, 250)


def test_a_double_click_adds_a_point_between_the_right_two_of_a_curve(edit):
    designer = edit(rw.Corridor(id="c", points=((200, 300), (300, 200), (400, 300), (500, 200)), smooth=True))
    designer.double_click((440, 270))
    assert [x // 100 for x, _ in designer.chosen.points] == [2, 3, 4, 4, 5]
    assert (chosen_places(designer), designer.chosen.points[2]) == ({3}, (400, 300))


def test_chosen_points_stay_chosen_when_a_polygon_turns_inside_out(edit):
    designer = edit(polygon((200, 200), (300, 200), (300, 300), (200, 300)))
    designer.click((250, 250))
    designer.drag((340, 160), (280, 340))
    designer.drag((300, 200), (100, 200))
    designer.keys("Left")
    assert set(designer.chosen.points) == {(200, 200), (99, 200), (99, 300), (200, 300)}


def test_the_points_of_a_path_are_chosen_and_simplified(edit):
    designer = edit(rw.Orb(id="o", x=200, y=200, motion=path((50, 0), (100, 0), (100, 50), (100, 100))))
    designer.click((200, 200))
    designer.drag((240, 160), (340, 220))
    designer.keys("Shift+F")
    assert designer.chosen.motion.path == ((100, 0), (100, 50), (100, 100))


@pytest.mark.parametrize("zoom", [0.25, 0.7, 1])
def test_a_drag_anywhere_on_a_dense_shape_moves_it(curvy, zoom):
    curvy.tab.canvas.zoom_by(zoom)
    shape, shown = curvy.chosen, nodes(curvy)
    assert min(dist(a, b) for a, b in pairwise(shown)) * zoom >= 30
    for x, y in shown[2::5]:
        curvy.drag((x, y), (x, y + 100))
        steps = {
            (round(c - a, 2), round(d - b, 2)) for (a, b), (c, d) in zip(shape.points, curvy.chosen.points, strict=True)
        }
        assert (len(steps), (0, 0) in steps) == (1, False)
        curvy.keys("Ctrl+Z")


def test_a_crowded_point_is_dragged_after_a_click_and_all_show_when_zoomed_in(curvy):
    shape, (x, y) = curvy.chosen, nodes(curvy)[9]
    curvy.click((x, y))
    curvy.drag((x, y), (x, y - 60))
    assert len(set(curvy.chosen.points) - set(shape.points)) == 1
    curvy.tab.canvas.zoom_by(16)
    assert len(nodes(curvy)) == len(shape.points)


def test_simplify_keeps_the_shape_and_spares_what_is_not_chosen(curvy):
    shape = curvy.chosen
    curvy.drag((150, 500), (600, 20))
    curvy.keys("Shift+F")
    gone = set(shape.points) - set(curvy.chosen.points)
    assert (len(gone) > 30, all(150 <= x <= 600 for x, _ in gone)) == (True, True)
    curvy.keys("Esc", "Shift+F")
    assert len(curvy.chosen.points) < len(shape.points) / 2
    assert shapely.Polygon(shape.points).hausdorff_distance(shapely.Polygon(curvy.chosen.points)) < 2


def test_a_shape_without_detail_is_not_simplified(zigzag):
    zigzag.keys("Shift+F")
    assert (zigzag.hint, zigzag.chosen) == ("No point can go without spoiling the shape.", ZIGZAG)
