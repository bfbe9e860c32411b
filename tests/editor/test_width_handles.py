"""Narrowing and widening walls and corridors, and keeping their widths in step with their points."""

from math import sin

import pytest

import ropewright as rw
from ropewright_editor.document.points import PointSet
from ropewright_editor.document.widths import distances_along
from support.designer import NONE, SHIFT
from support.rooms import ROCK
from support.sketching import stroke

POINTS = (100, 300), (200, 300), (300, 300), (500, 300)
FUNNEL = rw.Corridor(id="c", points=POINTS, widths=(100, 80, 60, 20))


@pytest.fixture
def select(edit):
    def start(line):
        designer = edit(ROCK, line)
        designer.document.select([line.id])
        return designer

    return start


def pull(designer, place, width, held=NONE):
    """Drag the width handle of a point until the line is that wide there."""
    x, y = point = designer.chosen.points[place]
    handles = designer.tab.toolbox.tool.handles(1)
    (handle,) = (each for each in handles if each.spoke == (round(100 * x), round(100 * y)))
    rim, drawn = ([part / 100 for part in spot] for spot in (handle.at, handle.drawn_at(1)))
    share = width / 2 / ((rim[0] - x) ** 2 + (rim[1] - y) ** 2) ** 0.5 - 1
    designer.drag(drawn, [drawn[axis] + share * (rim[axis] - point[axis]) for axis in (0, 1)], held)


def test_one_drag_tapers_a_freehand_corridor_and_a_second_keeps_the_taper_even(edit):
    designer = edit(ROCK)
    designer.keys("D")
    stroke(designer, [(x, 300 + 120 * sin(x / 40)) for x in range(60, 640, 6)])
    designer.keys("S")
    assert len(designer.chosen.points) > 12
    for place, width, ends in ((-1, 20, (60, 20)), (0, 100, (100, 20))):
        pull(designer, place, width)
        distances = distances_along(designer.chosen)
        even = [ends[0] + (ends[1] - ends[0]) * distance / distances[-1] for distance in distances]
        assert designer.chosen.widths == pytest.approx(even, abs=0.2)
    assert designer.document.history.count() == 3


@pytest.mark.parametrize("line", [rw.Corridor(id="c", points=POINTS), rw.Wall(id="w", points=POINTS, thickness=60)])
def test_a_middle_point_or_an_end_with_shift_changes_alone(select, line):
    designer = select(line)
    pull(designer, 2, 24)
    pull(designer, 0, 80, SHIFT)
    assert designer.chosen.widths == (80, 60, 24, 60)
    pull(designer, 2, 60)
    pull(designer, 0, 60, SHIFT)
    assert designer.chosen == line


def test_crowded_points_follow_the_handles_beside_them(select):
    designer = select(rw.Corridor(id="c", points=[(x, 300) for x in range(100, 400, 10)]))
    pull(designer, 6, 30)
    assert designer.chosen.widths[2:11] == (60, 60, 50, 40, 30, 40, 50, 60, 60)


def test_the_keys_scale_all_the_widths_or_those_of_the_chosen_points(select):
    designer = select(FUNNEL)
    designer.keys("]")
    assert designer.chosen.widths == (120, 96, 72, 24)
    designer.click(POINTS[3])
    designer.keys("[", "[")
    assert designer.chosen.widths == (120, 96, 72, 16)


def test_widths_keep_in_step_with_the_points(select):
    designer = select(FUNNEL)
    designer.double_click((400, 300))
    assert designer.chosen.widths == (100, 80, 60, 40, 20)
    designer.click(POINTS[1])
    designer.keys("Delete")
    assert designer.chosen.widths == (100, 60, 40, 20)
    designer.click(POINTS[2])
    designer.keys("Shift+S")
    assert designer.chosen.widths == (100, 70, 55, 40, 20)
    designer.keys("Esc", "X", "Shift+F")
    assert (designer.chosen.points, designer.chosen.widths) == (((500, 300), (100, 300)), (100, 20))


def test_a_simplified_closed_wall_keeps_each_corners_width():
    points = (50, 0), (100, 0), (100, 100), (0, 100), (0, 0)
    wall = rw.Wall(id="w", points=points, widths=(1, 2, 3, 4, 5), closed=True)
    simpler = PointSet.all_of(wall).simplified()
    assert dict(zip(simpler.points, simpler.widths, strict=True)) == dict(zip(points[1:], (2, 3, 4, 5), strict=True))


def test_the_inspector_spreads_scales_refuses_and_clears_widths(select):
    designer = select(plain := rw.Corridor(id="c", points=POINTS))
    designer.type_into("widths", "100, 20")
    assert (designer.chosen, designer.editor("width").isEnabled()) == (FUNNEL, False)
    designer.type_into("widths", "/2")
    assert designer.editor("widths").line.text() == "50, 40, 30, 10"
    for typed, complaint in (("1 2 3 4 5", "only 4 points"), ("10, 0", "from 0.1")):
        designer.type_into("widths", typed)
        assert complaint in designer.editor("widths").complaint.text()
    points = designer.editor("points")
    points.attempt(lambda: points.with_row_after(2))
    assert designer.chosen.widths == (50, 40, 30, 20, 10)
    assert designer.editor("widths").extremes.text() == "Between 10 and 50 px"
    points.attempt(lambda: points.without_row(3))
    designer.type_into("widths", "")
    assert designer.chosen == plain
