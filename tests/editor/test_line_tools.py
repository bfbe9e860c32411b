"""Drawing walls, corridors and text, and the gestures and commands on each new kind."""

from math import cos, sin, tau

import pytest
import shapely
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import ropewright as rw
from ropewright._api.objects import centre_line, outline_of, rings_of
from ropewright._api.resolving import resolved
from ropewright_editor.document.document import Document
from ropewright_editor.problems.fixes import apply_fix
from support.designer import ALT
from support.furnished import CURSOR_LEVEL
from support.levels import rect
from support.sketching import beside_piston, piston, stroke

ROCK = rect(0, 0, 700, 600, "rock", deadly=True)
TUNNEL = rw.Corridor(id="c", points=((100, 100), (400, 100), (400, 400)))
ROOM = rw.Wall(id="w", points=((200, 200), (400, 200), (400, 400), (200, 400)), closed=True, thickness=20)
BENDS = (200, 440), (380, 440), (460, 100), (600, 100), (780, 160)


def area_of(things):
    rings = (ring for thing in things if isinstance(thing, rw.Solid) for ring in rings_of(thing))
    return shapely.union_all([shapely.Polygon(ring) for ring in rings]).area / 100**2


def test_a_winding_corridor_takes_nine_clicks_and_keys_and_widening_it_three(launch):
    designer = launch(document=Document(CURSOR_LEVEL))
    designer.keys("D")
    designer.click((80, 100), *BENDS, (880, 440))
    designer.keys("Return")
    rock, *_, corridor = designer.document.level.objects
    assert corridor == rw.Corridor(id="corridor1", points=((80, 100), *BENDS, (880, 440)), smooth=True)
    assert rock == rect(0, 0, 960, 540, "rock1", deadly=True)
    assert (rw.check_level(designer.document.level), designer.document.history.count()) == ([], 1)
    designer.document.select(())
    designer.keys("S")
    designer.click((600, 110))
    designer.keys("]")
    assert designer.chosen.width == 80
    designer.keys("Ctrl+Z", "Ctrl+Z")
    assert designer.document.level == CURSOR_LEVEL


@pytest.mark.parametrize(
    ("objects", "speed", "is_idle"),
    [([ROCK], None, False), ([rect(380, 0, 40, 600)], None, False), ([TUNNEL], None, True), ([], 240, True)],
    ids=["rock is there", "a doorway", "a second corridor", "no maze"],
)
def test_only_a_mazes_first_corridor_lays_rock(edit, objects, speed, is_idle):
    designer = edit(*objects, speed=speed)
    designer.keys("D")
    designer.drag((300, 500), (500, 500))
    assert (len(designer.document.index), "none here" in designer.hint) == (len(objects) + 2, is_idle)


def test_the_width_and_the_curve_are_set_while_drawing_and_show_at_once(edit):
    designer = edit()
    designer.keys("W")
    designer.click((200, 200), (300, 300))
    designer.move((400, 200))
    designer.keys("]", "Shift+S")
    (shown,), options = designer.document.preview.values(), designer.window.tool_options
    assert (shown.thickness, shown.smooth, len(shown.points)) == (24, True, 3)
    assert (options.thickness.text(), options.smooth.isChecked()) == ("24", True)
    options.smooth.click()
    designer.keys("[", "[", "Return")
    assert designer.chosen == rw.Wall(id="wall1", points=((200, 200), (300, 300)), thickness=16)
    designer.keys("P", "Shift+S")
    designer.click((400, 400), (500, 400), (500, 500), (400, 400))
    assert (designer.chosen.type, designer.chosen.smooth) == ("polygon", True)


def test_a_freehand_line_follows_the_hand_with_few_points(edit):
    designer = edit(ROCK)
    hand = [(x, 300 + 80 * sin((x - 100) / 400 * tau) + x % 3 - 1) for x in range(100, 501, 2)]
    designer.keys("D")
    stroke(designer, hand)
    line = shapely.LineString([(x / 100, y / 100) for x, y in centre_line(designer.chosen)])
    assert 5 <= len(designer.chosen.points) <= 14
    assert max(line.distance(shapely.Point(point)) for point in hand) < 7
    designer.keys("W")
    stroke(designer, [(300 + 100 * cos(n * tau / 90), 300 + 100 * sin(n * tau / 90)) for n in range(90)])
    assert (designer.chosen.closed, designer.document.history.count()) == (True, 2)


def test_an_unsteady_click_adds_one_point_and_a_straight_drag_makes_one_leg(edit):
    designer = edit()
    designer.keys("W")
    designer.drag((207, 200), (216, 204))
    assert designer.tab.toolbox.tool.points == [(20_000, 20_000)]
    designer.keys("Esc")
    stroke(designer, [(x, 307) for x in range(207, 400, 4)])
    assert designer.chosen.points == ((200, 300), (400, 300))


def test_a_corridor_is_picked_where_it_carves_and_its_handle_widens_it(edit):
    designer = edit(ROCK, TUNNEL, rw.Orb(id="orb", x=400, y=300))
    designer.click((200, 128))
    designer.click((200, 128), held=ALT)
    assert designer.chosen == TUNNEL
    designer.drag((370, 250), (355, 262))
    assert designer.chosen.width == 90
    designer.drag((200, 110), (220, 150))
    assert designer.chosen.points == ((120, 140), (420, 140), (420, 440))
    designer.drag((400, 300), (400, 340))
    assert (designer.chosen.id, designer.chosen.y) == ("orb", 340)


def test_rock_that_fills_the_level_stands_for_empty_space(edit):
    designer = edit(ROCK, TUNNEL, rw.Orb(id="orb", x=400, y=300))
    for step, selected in [
        (lambda: designer.drag((500, 350), (350, 250)), ("orb",)),
        (lambda: designer.click((600, 500)), ()),
        (lambda: designer.click((600, 500)), ("rock",)),
        (lambda: designer.drag((250, 200), (200, 110)), ("c",)),
    ]:
        step()
        assert designer.document.selection == selected
    for tool in "NME":
        designer.keys(tool)
        designer.drag((600, 500), (400, 300))
        designer.keys("Esc")
    assert designer.document.history.count() == 0


def test_the_floor_of_a_room_and_the_gaps_of_an_instance_are_not_picked(launch, tmp_path):
    designer = beside_piston(
        launch, tmp_path, ROOM, piston(440, 440), rw.Instance(id="lost", prefab="gone.rope.json", x=600, y=100)
    )
    for point, selected in [
        ((300, 300), ""),
        ((300, 205), "w"),
        ((510, 450), ""),
        ((550, 450), "i"),
        ((610, 90), "lost"),
    ]:
        designer.click(point)
        assert "".join(designer.document.selection) == selected
    for corners, selected in [
        (((250, 250), (350, 350)), ""),
        (((490, 420), (530, 500)), ""),
        (((510, 420), (470, 450)), "i"),
    ]:
        designer.drag(*corners)
        assert "".join(designer.document.selection) == selected
    designer.keys("Esc")
    designer.tab.timeline.slider.setValue(90)
    designer.click((550, 540))
    assert designer.chosen.id == "i"


NEW_KINDS = [
    rw.Wall(id="x", points=((200, 200), (300, 230), (330, 400)), smooth=True),
    rw.Corridor(id="x", points=((200, 200), (300, 230), (330, 400)), smooth=True),
    rw.Corridor(id="x", points=((200, 200), (300, 230), (330, 400)), smooth=True, widths=(70, 40, 56)),
    rw.Polygon(id="x", points=((200, 200), (300, 230), (230, 400)), smooth=True),
    rw.Room(id="x", points=((200, 200), (300, 230), (230, 400))),
    rw.Room(id="x", points=((200, 200), (340, 200), (340, 400), (200, 400))),
    rw.Text(id="x", x=300, y=300, text="odd", size=23.3, angle=20),
    rw.Image(id="x", x=300, y=300, image="a.png", width=80.01, height=40, angle=20),
    rw.Patch(id="x", x=300, y=300, outline=((0, 0), (2, 0), (0, 1)), width=80.01, height=40, angle=20),
    rw.Entity(id="x", x=300, y=300, kind="lamp"),
    piston(300, 300, "x", angle=90),
]


@pytest.mark.parametrize("thing", NEW_KINDS, ids=lambda thing: thing.type)
def test_every_kind_is_flipped_and_turned_exactly_and_has_working_handles(launch, tmp_path, thing):
    designer = beside_piston(launch, tmp_path, thing)
    designer.keys("Ctrl+A")
    before = designer.document.level.objects
    for keys in ("XX", "YY", "ZZZZ"):
        designer.keys(*keys)
        assert designer.document.level.objects == before
    designer.document.select(["x"])
    for handle in designer.tab.toolbox.tool.handles(1):
        x, y = (part / 100 for part in handle.drawn_at(1))
        designer.drag((x, y), (x + 43, y + 27))
        if handle.shape != "port":
            assert (designer.document.history.undoText(), designer.chosen != thing) == (handle.verb, True)
            designer.keys("Ctrl+Z")
    designer.keys("Ctrl+D")
    assert (designer.chosen.type, len(designer.document.index)) == (thing.type, 3)


@pytest.mark.parametrize(("key", "axis"), [("X", 0), ("Y", 1)])
def test_a_flipped_instance_is_its_mirror_image_in_the_same_place(launch, tmp_path, key, axis):
    def corners():
        solids = (thing for thing in resolved(designer.document.level).objects if isinstance(thing, rw.Solid))
        return {corner[:: 1 - 2 * axis] for solid in solids for corner in outline_of(solid)}

    designer = beside_piston(launch, tmp_path, piston(300, 300, angle=90))
    before = corners()
    designer.document.select(["i"])
    designer.keys(key)
    twice_middle = min(before)[0] + max(before)[0]
    assert (corners(), designer.chosen.flip) == ({(twice_middle - a, b) for a, b in before}, True)


def test_an_instance_is_aligned_and_snapped_to_by_its_parts(launch, tmp_path):
    designer = beside_piston(launch, tmp_path, piston(203, 303), rect(500, 100, 40, 40, "r"))
    designer.keys("G")
    designer.move((322, 322))
    assert designer.tab.toolbox.tool.sketch.crosshair == (32_300, 32_300)
    designer.document.select(["i", "r"])
    designer.window.commands["align.right"].trigger()
    assert designer.document.thing("i").x == 420


def test_what_an_instance_cannot_do_is_explained(launch, tmp_path):
    designer = beside_piston(launch, tmp_path, piston(200, 200), rect(400, 400, 40, 40, "r"))
    for tool in "NME":
        designer.keys(tool)
        designer.drag((220, 220), (420, 420))
        assert "edit its prefab or detach it" in designer.hint
    designer.keys("Ctrl+A", "Ctrl+U")
    assert (designer.hint, designer.document.history.count()) == ("Instance i cannot be combined; detach it first.", 0)


@pytest.mark.parametrize(("key", "area"), [("Ctrl+I", 2 * 20 * 40), ("Ctrl+Shift+U", 400 * 40 - 2 * 20 * 40)])
def test_a_closed_wall_is_combined_without_its_floor(edit, key, area):
    designer = edit(rect(150, 280, 400, 40, "bar"), ROOM)
    designer.keys("Ctrl+A", key)
    assert area_of(designer.document.level.objects) == area


def test_subtracting_a_corridor_makes_its_cut_for_good(edit):
    designer = edit(ROCK, TUNNEL)
    before = area_of(resolved(designer.document.level).objects)
    designer.keys("Ctrl+A", "Ctrl+U")
    assert "only be subtracted" in designer.hint
    designer.keys("Ctrl+Shift+U")
    assert (area_of(designer.document.level.objects), designer.document.of_type("corridor")) == (
        pytest.approx(before),
        [],
    )


def problem_in(designer, code):
    return next(problem for problem in rw.check_level(designer.document.level) if problem.code == code)


def test_a_buried_goal_is_moved_into_the_corridor(edit):
    designer = edit(ROCK, TUNNEL, rw.Goal(id="g", x=500, y=300, radius=10))
    apply_fix(designer.document, problem_in(designer, "buried"))
    assert (designer.chosen.x, designer.chosen.y, rw.check_level(designer.document.level)) == (418, 300, [])


def test_a_fix_leaves_an_instance_alone_for_the_fault_of_a_part(launch, tmp_path):
    designer = beside_piston(
        launch, tmp_path, piston(200, 200), rect(200, 200, 40, 40, "twin"), rect(150, 200, 49.5, 40, "near")
    )
    with pytest.raises(rw.LevelError, match="a part of instance i"):
        apply_fix(designer.document, problem_in(designer, "duplicate"))
    designer.document.commit("Delete", remove=["twin"])
    with pytest.raises(rw.LevelError, match="instance"):
        apply_fix(designer.document, problem_in(designer, "hairline-gap"))


def test_text_is_typed_where_it_is_placed_and_changed_by_a_double_click(edit):
    designer = edit()
    designer.keys("Shift+T")
    designer.click((300, 300))
    QTest.keyClicks(QApplication.focusWidget(), "Dig")
    designer.keys("Shift+Return", "X", "Up")
    assert [thing.text for thing in designer.document.preview.values()] == ["Dig\nx"]
    designer.keys("Return")
    assert designer.chosen == rw.Text(id="text1", x=300, y=300, text="Dig\nx")
    designer.double_click((300, 300))
    QTest.keyClicks(QApplication.focusWidget(), "Go")
    designer.keys("Esc")
    assert (designer.chosen.text, designer.document.history.count()) == ("Go", 2)
    designer.keys("Return", "Backspace", "Return", "Shift+T")
    designer.click((300, 300))
    designer.keys("Esc")
    assert (designer.document.of_type("text"), designer.document.preview) == ([], {})


def test_text_that_is_being_typed_is_saved(edit, dialogs, tmp_path):
    designer = edit()
    designer.keys("Shift+T")
    designer.click((300, 300))
    dialogs.answers = [file := tmp_path / "a.rope.json"]
    designer.keys("H", "I", "Ctrl+S")
    assert rw.load_level(file).objects[-1].text == "hi"
