"""Spin, aim and smooth paths under the tools, the handles and the commands."""

from math import dist

import pytest

import ropewright as rw
from ropewright._api.geometry import to_pixels
from ropewright._api.objects import pivot_of
from ropewright._model.motion import points_at
from ropewright._model.shapes import centre_of, stops_of
from ropewright._sim.geometry.lattice import add
from ropewright_editor.document.arranging import flipped, quarter_turned
from ropewright_editor.document.transforms import bounds_of, rotated, stretched
from support.designer import SHIFT
from support.levels import rect

OFF_CENTRE = rw.Spin(speed=90, pivot=(-60, 10))
BAR = rect(200, 290, 200, 20, "bar")
HINGED = rect(200, 290, 200, 20, "bar", spin=OFF_CENTRE)
BLADE = rw.Polygon(id="blade", points=((200, 200), (400, 220), (260, 340)), spin=OFF_CENTRE)
ORB = rw.Orb(id="orb", x=500, y=400, spin=OFF_CENTRE, motion=rw.Motion(path=((30, 50),)))
TURRET = rw.Turret(id="turret", x=300, y=300, aim=30.1, shots=3, spread=40)


def pivot(thing):
    return to_pixels(pivot_of(thing))


def grip(designer, verb):
    return next(to_pixels(handle.drawn_at(1)) for handle in designer.tab.toolbox.tool.handles(1) if handle.verb == verb)


def test_the_spin_tool_spins_about_the_centre_or_where_it_is_dragged(edit):
    designer = edit(BAR, rw.Orb(id="orb", x=500, y=100))
    designer.keys("N")
    designer.click((250, 300))
    assert designer.chosen.spin == rw.Spin(speed=90)
    designer.drag((250, 300), (201, 299))
    assert pivot(designer.chosen) == (200, 300)
    designer.click((500, 100))
    assert pivot(designer.chosen) != (500, 100)


def test_the_spin_tool_has_the_handles_of_what_it_has_spun(edit):
    designer = edit(BAR)
    designer.keys("N")
    designer.click((250, 300))
    designer.click(grip(designer, "Change spin"))
    designer.drag(grip(designer, "Change spin"), (300, 500))
    designer.drag(grip(designer, "Move pivot"), (300, 200))
    designer.drag(grip(designer, "Move pivot"), (320, 180))  # from where there is no object
    assert (designer.chosen.spin.speed, pivot(designer.chosen)) == (180, (320, 180))
    assert (designer.document.history.count(), designer.document.history.undoText()) == (4, "Move pivot")


def test_a_selection_spins_together_and_shares_its_handles(edit):
    designer = edit(*(rw.Orb(id=f"o{x}", x=x, y=y) for x, y in ((200, 300), (400, 300), (300, 200), (301, 400))))
    designer.keys("Ctrl+A", "Q")
    orbs = designer.document.of_type("orb")
    assert {pivot(orb) for orb in orbs} == {(300.25, 300)}
    designer.document.select(orb.id for orb in orbs)
    designer.drag(grip(designer, "Move pivot"), (320, 320))
    designer.drag(grip(designer, "Change spin"), (320, 500))
    assert {(pivot(orb), orb.spin.speed) for orb in designer.document.selected} == {((320, 320), 180)}


def test_the_speed_handle_goes_past_the_top_to_turn_the_other_way(edit):
    designer = edit(rect(200, 290, 200, 20, "bar", spin=rw.Spin(speed=90)))
    designer.click((250, 300))
    designer.drag(grip(designer, "Change spin"), (200, 200))
    assert designer.chosen.spin.speed == -45


def test_the_inspector_adds_and_removes_a_spin(edit):
    designer = edit(BAR)
    designer.click((250, 300))
    designer.window.inspector.form.buttons["spin",].click()
    designer.type_into("spin.speed", "-30")
    assert designer.chosen.spin == rw.Spin(speed=-30)
    designer.window.inspector.form.buttons["spin",].click()
    assert designer.chosen == BAR


def test_a_turret_has_handles_for_its_aim_and_spread(edit):
    designer = edit(TURRET)
    designer.click((300, 300))
    designer.drag(grip(designer, "Aim"), (303, 380), then_held=SHIFT)
    designer.drag(grip(designer, "Change spread"), (240, 360))
    assert (designer.chosen.aim, designer.chosen.spread) == (90, 90)


@pytest.mark.parametrize("thing", [HINGED, BLADE, ORB])
def test_a_flipped_or_turned_spinner_moves_as_the_image_of_the_original(thing):
    left, top, right, bottom = bounds_of([thing])
    x, y = (left + right) / 2, (top + bottom) / 2
    for result, image in [
        (flipped([thing], 0)[0], lambda a, b: (2 * x - a, b)),
        (flipped([thing], 1)[0], lambda a, b: (a, 2 * y - b)),
        (quarter_turned([thing], 1)[0], lambda a, b: (x - (b - y), y + (a - x))),
        (rotated(thing, (0, 0), 36.869897646), lambda a, b: (0.8 * a - 0.6 * b, 0.6 * a + 0.8 * b)),
    ]:
        for point in points_at(thing, 25):
            assert min(dist(image(*point), other) for other in points_at(result, 25)) < 4


def test_flips_and_turns_take_the_aim_along_and_can_be_taken_back_exactly():
    turned = [*flipped([TURRET], 0), *flipped([TURRET], 1), *quarter_turned([TURRET], 1), rotated(TURRET, (0, 0), 10)]
    assert [turret.aim for turret in turned] == [149.9, -30.1, 120.1, 40.1]
    things = [HINGED, BLADE, ORB, TURRET, rw.Turret(id="tracking", x=0, y=0)]
    assert flipped(flipped(things, 0), 0) == quarter_turned(quarter_turned(things, 1), -1) == things


def test_a_pivot_stays_where_it_was_put(edit):
    designer = edit(HINGED, rect(380, 200, 20, 100, "hook"))
    designer.click((330, 300))
    designer.drag((400, 310), (440, 320))
    designer.type_into("width", "300")
    assert (designer.chosen.height, pivot(designer.chosen)) == (30, (240, 310))
    designer.document.select(["bar", "hook"])
    designer.keys("Ctrl+U")
    designer.drag((380, 200), (380, 140))
    assert (380, 140) in designer.chosen.points
    assert pivot(designer.chosen) == (240, 310)
    designer.click((380, 140))
    designer.keys("Del")
    assert (designer.document.history.undoText(), pivot(designer.chosen)) == ("Remove point", (240, 310))


def test_a_centred_pivot_stays_centred_and_a_stretched_group_keeps_its_common_one(edit):
    designer = edit(rect(200, 290, 200, 20, "bar", spin=rw.Spin(speed=90)))
    designer.click((250, 300))
    designer.type_into("width", "300")
    assert designer.chosen.spin.pivot == (0, 0)
    assert pivot(stretched(HINGED, (0, 0), 2, 1)) == (480, 310)


def test_the_timeline_covers_a_turn_and_a_click_finds_the_solid_where_it_is_shown(edit):
    gate = rect(500, 100, 20, 20, "gate", motion=rw.Motion(path=((0, 100),), mode="gate", when=("red",)))
    designer = edit(rect(200, 290, 200, 20, "bar", spin=rw.Spin(speed=18)), gate)
    slider = designer.tab.timeline.slider
    assert slider.maximum() == 20 * 60
    designer.click((300, 220))
    assert designer.document.selection == ()
    slider.setValue(5 * 60)
    for point, name in (((300, 220), "bar"), ((510, 210), "gate")):
        designer.click(point)
        assert designer.chosen.id == name


def test_a_double_click_on_a_smooth_path_adds_a_point_between_its_neighbours(edit):
    path = ((100, -100), (200, 0), (300, -100))
    designer = edit(rw.Orb(id="orb", x=200, y=300, motion=rw.Motion(path=path, smooth=True)))
    designer.click((200, 300))
    route = [to_pixels(add(centre_of(designer.chosen), stop)) for stop in stops_of(designer.chosen.motion)]
    on_curve = min(route, key=lambda point: abs(point[0] - 350))
    designer.double_click((on_curve[0] + 1, on_curve[1] + 1))
    first, added, *rest = designer.chosen.motion.path
    assert ((first, *rest), 100 < added[0] < 200) == (path, True)


def test_a_gate_stays_one_when_its_path_is_drawn_again(edit):
    designer = edit(rect(200, 280, 40, 40, "gate", motion=rw.Motion(path=((0, 100),), mode="gate", when=("red",))))
    designer.keys("M")
    designer.click((220, 300), (400, 300))
    designer.keys("Return")
    assert designer.chosen.motion == rw.Motion(path=((180, 0),), mode="gate", when=("red",))
