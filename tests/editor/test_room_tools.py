"""Drawing, painting, picking and reshaping rooms."""

import random

import pytest
import shapely
from PySide6.QtWidgets import QApplication

import ropewright as rw
from ropewright._api.objects import outline_of, shape_fault
from ropewright_editor.document.document import Document
from ropewright_editor.document.rooms import Stroke
from ropewright_editor.problems.fixes import apply_fix
from ropewright_editor.shell.tool_options import ToolOptions
from support.designer import CTRL, NONE, SHIFT
from support.levels import rect
from support.rooms import LEVEL_BOX, ROCK, floor_of, room

HALL = room(100, 100, 500, 400, "hall")


def rooms_in(designer):
    return designer.document.of_type("room")


def floor(designer):
    return floor_of(designer.document.level)


def shown_floor(designer):
    return floor_of(designer.document.previewed_revision.level)


def paint(designer, *points, held=NONE):
    designer.press(points[0], held)
    for point in points[1:]:
        designer.move(point, held)
    shown = shown_floor(designer)
    designer.release(points[-1], held)
    assert shown.equals(floor(designer))


@pytest.fixture
def brush(launch):
    def start(*objects):
        designer = launch(document=Document(rw.Level(size=LEVEL_BOX[2:], objects=objects)))
        designer.keys("Shift+B", "[")
        return designer

    return start


@pytest.mark.parametrize(("speed", "is_deadly"), [(240, False), (None, True)])
def test_three_drags_make_a_layout_in_any_kind_of_level(launch, speed, is_deadly):
    bare = rw.Level(size=LEVEL_BOX[2:], player=rw.PlayerSettings(speed=speed), objects=(rw.Start(id="s", x=80, y=300),))
    designer = launch(document=Document(bare))
    designer.keys("F")
    for start, end in (((40, 200), (160, 400)), ((160, 240), (540, 360)), ((660, 400), (540, 200))):
        designer.drag(start, end)
    rock, _, *rooms = designer.document.level.objects
    assert rock == rect(*LEVEL_BOX, "rock1", deadly=is_deadly)
    assert rooms == [
        room(40, 200, 160, 400, "room1"),
        room(160, 240, 540, 360, "room2"),
        room(540, 200, 660, 400, "room3"),
    ]
    assert (floor(designer).geom_type, floor(designer).area) == ("Polygon", 2 * 120 * 200 + 380 * 120)
    designer.keys("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert designer.document.level == bare


@pytest.mark.parametrize(
    ("solid", "lays_rock"), [(rect(50, 50, 400, 400, "own"), False), (rect(180, 0, 20, 600, "thin"), True)]
)
def test_a_first_room_in_the_designers_own_rock_lays_none(edit, solid, lays_rock):
    designer = edit(solid)
    designer.keys("F")
    designer.drag((100, 100), (300, 300))
    assert ("rock1" in designer.document.index) == lays_rock


def test_an_outline_is_clicked_and_a_crossed_one_can_be_mended(edit):
    designer = edit(ROCK)
    designer.keys("F")
    designer.click((100, 100), (300, 100), (200, 300), (100, 100))
    assert floor(designer).equals(shapely.Polygon([(100, 100), (300, 100), (200, 300)]))
    designer.click((400, 100), (600, 300), (600, 100), (400, 300))
    designer.keys("Return")
    assert "Room2 crosses or touches itself" in designer.hint
    (problem,) = (each for each in rw.check_level(designer.document.level) if each.code == "invalid-shape")
    apply_fix(designer.document, problem)
    assert (len(rooms_in(designer)), floor(designer).area) == (3, 40_000)


def test_drawing_moving_and_resizing_carve_during_the_drag(edit):
    designer = edit(ROCK)
    designer.keys("F")
    for start, end, box in (
        ((100, 100), (300, 200), (100, 100, 300, 200)),
        ((200, 140), (240, 240), (140, 200, 340, 300)),
        ((340, 300), (400, 400), (140, 200, 400, 400)),
        ((140, 300), (60, 340), (60, 200, 400, 400)),
    ):
        designer.press(start)
        designer.move(end)
        QApplication.processEvents()
        assert designer.tab.canvas.overlay._scenery.is_live
        assert shown_floor(designer).equals(shapely.box(*box))
        designer.release(end)
        assert designer.chosen == room(*box, "room1")
        designer.keys("S")


def test_a_turned_rectangular_room_still_resizes_as_a_rectangle(edit):
    designer = edit(
        ROCK, rw.Room(id="r", points=[(x / 100, y / 100) for x, y in outline_of(rect(200, 200, 200, 100, angle=30))])
    )
    designer.document.select(["r"])
    x, y = designer.chosen.points[2]
    designer.drag((x, y), (x + 40, y + 60))
    shape = shapely.Polygon(designer.chosen.points)
    assert shape.area > 25_000
    assert shape.area == pytest.approx(shape.minimum_rotated_rectangle.area, rel=1e-3)


def test_a_rectangular_room_takes_more_corners(edit):
    designer = edit(ROCK, HALL)
    designer.document.select(["hall"])
    designer.double_click((200, 100))
    designer.drag((200, 100), (200, 40))
    assert (200, 40) in designer.chosen.points
    assert len(designer.chosen.points) == 5


def test_the_things_in_a_room_are_picked_and_boxed_as_on_bare_floor(edit):
    orbs = [rw.Orb(id=f"o{x}", x=x, y=200) for x in (140, 300)]
    designer = edit(ROCK, HALL, *orbs, rect(400, 300, 40, 40, "block"))
    for act, selection in (
        (lambda: designer.drag((110, 160), (340, 240)), ("o140", "o300")),
        (lambda: designer.click((200, 340)), ()),
        (lambda: designer.drag((200, 300), (300, 360)), ()),
        (lambda: designer.click((420, 320)), ("block",)),
        (lambda: designer.click((200, 340), (260, 360)), ("hall",)),
        (lambda: designer.drag((80, 80), (200, 240)), ("start", "o140")),
        (lambda: designer.click((200, 340), held=SHIFT), ("start", "o140", "hall")),
        (lambda: designer.click((300, 200)), ("o300",)),
        (lambda: designer.drag((80, 80), (520, 420)), ("start", "hall", "o140", "o300", "block")),
    ):
        act()
        assert designer.document.selection == selection
    assert designer.document.history.count() == 0


def test_a_room_is_subtracted_from_a_solid(edit):
    designer = edit(rect(0, 0, 300, 300, "block"), HALL)
    designer.document.select(["block", "hall"])
    designer.keys("Ctrl+Shift+U")
    assert (rooms_in(designer), shapely.Polygon(designer.chosen.points).area) == ([], 50_000)


def test_a_stroke_lays_rock_and_is_one_step(brush):
    designer = brush()
    designer.keys("]", "]")
    paint(designer, (110, 110), (310, 110))
    assert designer.document.level.objects == (rect(*LEVEL_BOX, "rock1"), room(80, 80, 340, 140, "room1"))
    assert designer.document.history.count() == 1


def test_a_quick_slanted_stroke_leaves_no_gap(brush):
    designer = brush(ROCK)
    paint(designer, (110, 110), (410, 330))
    assert (len(rooms_in(designer)), floor(designer).area) == (1, (15 + 11 + 1) * 400)


def test_painting_merges_rooms_and_spares_what_stands_in_them(brush):
    block = rect(200, 200, 40, 40, "block")
    designer = brush(ROCK, HALL, room(560, 100, 660, 200, "side"), block)
    paint(designer, (210, 210), (210, 150), (570, 150))
    assert [thing.id for thing in designer.document.level.objects] == ["rock", "hall", "block"]
    assert floor(designer).area == 400 * 300 + 100 * 100 + 60 * 20 - 40 * 40
    paint(designer, (150, 150), (190, 150))
    assert designer.document.history.count() == 1


@pytest.mark.parametrize(
    "between", [[rect(200, 200, 40, 40, "in hall"), rect(600, 160, 20, 20, "cut by side")], []], ids=["solids", "named"]
)
def test_rooms_stay_apart_if_merging_would_change_or_lose_something(brush, between):
    names = ("", "") if between else ("Hall", "Vault")
    designer = brush(
        ROCK, room(100, 100, 500, 400, "hall", name=names[0]), *between, room(560, 100, 660, 200, "side", name=names[1])
    )
    before = floor(designer)
    paint(designer, (490, 110), (570, 110))
    assert floor(designer).equals(before | shapely.box(500, 100, 560, 120))
    assert tuple(each.name for each in rooms_in(designer)) == names


def test_a_painted_ring_keeps_its_rock_until_it_is_filled(brush):
    designer = brush(ROCK)
    paint(designer, (110, 110), (150, 110), (150, 150), (110, 150), (110, 110))
    assert floor(designer).equals(shapely.box(100, 100, 160, 160) - shapely.box(120, 120, 140, 140))
    assert all(x % 20 == y % 20 == 0 for each in rooms_in(designer) for x, y in each.points)
    paint(designer, (130, 130))
    assert [each.points for each in rooms_in(designer)] == [room(100, 100, 160, 160).points]


def test_erasing_shrinks_splits_and_deletes(brush):
    designer = brush(ROCK, room(100, 100, 300, 120, "r"), rect(240, 100, 20, 20, "block"))
    paint(designer, (110, 110), held=CTRL)
    assert rooms_in(designer) == [room(120, 100, 300, 120, "r")]
    designer.window.findChild(ToolOptions).erase.click()
    paint(designer, (230, 110))
    assert (len(rooms_in(designer)), floor(designer).area) == (2, 7 * 400)
    paint(designer, (110, 110), (310, 110))
    assert (rooms_in(designer), designer.document.history.count()) == ([], 3)


def test_the_brush_leaves_locked_rooms_alone_and_esc_cancels_a_stroke(brush):
    designer = brush(ROCK, room(100, 100, 200, 200, "r", layer="done"))
    designer.document.set_view_state(locked_layers=frozenset(["done"]))
    paint(designer, (150, 150), held=CTRL)
    designer.press((310, 310))
    designer.keys("Esc")
    designer.release((310, 310))
    assert (designer.document.history.count(), designer.document.preview) == (0, {})


@pytest.mark.parametrize("seed", range(4))
def test_the_floor_is_exactly_the_cells_that_random_strokes_leave(seed):
    chance, cells = random.Random(seed), set()
    document = Document(rw.Level(size=LEVEL_BOX[2:], objects=(ROCK,)))
    for _ in range(25):
        covered = {(chance.randrange(1, 9), chance.randrange(1, 9)) for _ in range(chance.randrange(1, 20))}
        erases, each = chance.random() < 0.35, Stroke(document, 2000)
        each.cover([(2000 * x, 2000 * y, 2000 * x + 2000, 2000 * y + 2000) for x, y in covered])
        edit = each.erased() if erases else each.painted(rw.Room(id=document.id_source().new("room"), points=()))
        document.commit("Stroke", edit.put, remove=[gone.id for gone in edit.removed], ranks=edit.ranks)
        cells = cells - covered if erases else cells | covered
        wanted = shapely.union_all([shapely.box(20 * x, 20 * y, 20 * x + 20, 20 * y + 20) for x, y in cells])
        assert not any(map(shape_fault, document.of_type("room")))
        assert floor_of(document.level).symmetric_difference(wanted).area == 0


def test_a_running_game_follows_a_painted_passage(edit):
    designer = edit(ROCK, room(60, 60, 140, 140), speed=None)
    designer.keys("F5")
    designer.tab.canvas.setFocus()
    designer.keys("Shift+B")
    paint(designer, (140, 100), (300, 100))
    QApplication.processEvents()
    designer.tick(2)
    solids = designer.window.play_pane.session.game.state.solids.values()
    assert sum(shapely.Polygon(ring).area for ring in solids) == 700 * 600 - 80 * 80 - 180 * 40


def test_a_rectangular_room_has_a_place_and_a_size_in_the_inspector(edit):
    designer = edit(ROCK, HALL, room(520, 100, 600, 200, "nook"))
    designer.document.select(["hall"])
    assert [row.title for row in designer.window.inspector.form.rows][:5] == ["X", "Y", "Width", "Height", "Angle"]
    assert designer.editor("rectangle.width").line.text() == "400"
    designer.type_into("rectangle.width", "0")
    assert (designer.chosen, designer.editor("rectangle.width").complaint.text()) == (HALL, "Must be more than 0 px.")
    designer.type_into("rectangle.width", "300")
    designer.document.select(["hall", "nook"])
    designer.type_into("rectangle.y", "+20")
    assert rooms_in(designer) == [room(100, 120, 400, 420, "hall"), room(520, 120, 600, 220, "nook")]
    designer.document.add("Add", [rw.Room(id="wedge", points=((0, 0), (50, 0), (0, 50)))])
    assert designer.window.inspector.form.rows[0].title == "Points"


def test_the_rock_follows_the_size_of_the_level_in_the_same_undo_step(edit):
    others = rect(0, 0, 700, 20, "ceiling"), rect(-50, -50, 800, 700, "wider")
    designer = edit(ROCK, *others, HALL)
    before = designer.document.level
    designer.type_into("size", "1000")
    designer.type_into("origin", "-100")
    assert designer.document.of_type("rect") == [rect(-100, 0, 1000, 600, "rock"), *others]
    designer.tab.setFocus()
    designer.keys("Ctrl+Z", "Ctrl+Z")
    assert designer.document.level == before


@pytest.mark.parametrize("rock", [(), (ROCK,)], ids=["first room", "in rock"])
def test_a_room_drawn_round_solids_spares_them(edit, rock):
    wall = rect(20, 200, 100, 20, "wall")
    designer = edit(*rock, wall, rect(200, 200, 40, 40, "a"), rect(300, 200, 40, 40, "b"))
    designer.keys("F")
    designer.press((60, 60))
    designer.move((500, 400))
    shown = shown_floor(designer)
    designer.release((500, 400))
    posts = shapely.box(200, 200, 240, 240) | shapely.box(300, 200, 340, 240)
    assert floor(designer).equals(shapely.box(60, 60, 500, 400) - posts)
    assert shown.equals(floor(designer))


@pytest.mark.parametrize(("beneath", "lays_rock"), [((), True), ((rect(80, 80, 500, 400, "own"),), False)])
def test_a_room_lays_rock_if_the_earlier_ones_cut_nothing(edit, beneath, lays_rock):
    designer = edit(*beneath, HALL, rect(200, 200, 40, 40, "post"))
    designer.keys("F")
    designer.drag((600, 100), (680, 200))
    assert ("rock1" in designer.document.index) == lays_rock
