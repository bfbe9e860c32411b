"""What the picture of a level shows, before play and after a run."""

import pytest
import shapely

import ropewright as rw
from ropewright._drawing.look import Look
from ropewright._drawing.tags import order_glyphs
from ropewright._kinds import KINDS, glyph_of
from ropewright._model.objects import Marker
from ropewright._model.style import Style
from ropewright._scene.primitives import Bitmap, Discs, Figure, Lines, Mass, TextLine
from ropewright._scene.scene import DIM
from ropewright._sim.geometry.lattice import to_pixels, to_point
from support.drawing import WORDS, drawn_project
from support.kinds import one_of_each
from support.levels import level, path, polygon, rect
from support.mechanics import every_mechanic
from support.pictures import colours_in, pixels_of, shown

LOOK = Look(Style())
FLOOR, DANGER = LOOK.colours.floor, LOOK.colours.danger
MARKERS = [name for name, kind in KINDS.items() if issubclass(kind.record, Marker)]
ROUND_THE_POST = (600, 300), (600, 600), (300, 600)


def through(*points):
    return [rw.Input(to=point) for point in points]


def open_lines(scene, run=None):
    """Return each open line in pixels, with its paint."""
    drawn = [each for each in shown(Lines, scene, run) if not each.is_closed]
    return [([*map(to_pixels, line)], each.paint) for each in drawn for line in each.lines]


def figures_at(point, scene, run=None):
    return [figure for figure in shown(Figure, scene, run) if figure.centre == to_point(point)]


def test_it_goes_from_the_floor_up(tmp_path):
    primitives = shown(object, drawn_project(tmp_path))
    assert [type(each) for each in primitives[:7]] == [Lines, Bitmap, Mass, Mass, Lines, Lines, TextLine]
    assert [primitives[place].paint.fill for place in (0, 2, 3)] == ["#f6f1e4", "#3d4351", "#aa3300"]
    assert [each.words for each in primitives if isinstance(each, TextLine)] == WORDS.splitlines()


@pytest.mark.parametrize("run", [None, [rw.Input(ticks=2)]])
@pytest.mark.parametrize("name", MARKERS)
def test_each_kind_of_marker_is_drawn_as_its_glyph(name, run):
    marker = next(thing for thing in one_of_each().objects if thing.type == name)
    paths = [[part.path for part in figure.glyph] for figure in shown(Figure, one_of_each(), run)]
    assert [shape.path for shape in glyph_of(marker)] in paths


def test_a_marker_whose_image_is_missing_keeps_its_glyph():
    plain, dressed = (pixels_of(level(rw.Goal(id="g", x=50, y=50, sprite=name))) for name in ("", "gone.png"))
    assert (plain == dressed).all()
    assert KINDS["goal"].colour.dark in colours_in(dressed)


def test_only_solids_of_one_look_that_stay_together_are_joined():
    fields = [{}, {}, {"deadly": True}, {"motion": path((0, 9))}, {"motion": path((0, -9))}]
    row = level(*(rect(200 + 10 * n, 0, 10, 10, color="#123456", **more) for n, more in enumerate(fields)))
    assert [len(mass.boxes) for mass in shown(Mass, row)] == [2]
    assert [each.lines[0][0][0] for each in shown(Lines, row) if each.paint.fill == "#123456"] == [22000, 23000, 24000]


def test_a_door_in_pieces_opens_as_one_and_has_one_badge():
    square = (300, 300), (400, 300), (400, 400), (300, 400)
    scene = level(rw.Wall(id="door", points=square, closed=True, open_when=["not red"]))
    (door,) = (each for each in shown(Lines, scene, [rw.Input()]) if each.paint.dashes)
    badges = [figure for figure in shown(Figure, scene, [rw.Input()]) if figure.centre != to_point((100, 100))]
    assert (len(door.lines), len(badges)) == (2, 1)


def test_a_run_leaves_its_rope_and_its_trail():
    scene, run = level(rect(150, 150, 50, 50), anchor=(100, 100)), through((300, 100), (300, 400))
    lines = {paint.stroke[:7]: line for line, paint in open_lines(scene, run)}
    assert lines[LOOK.role("rope")] == [(100, 100), (200, 150), (300, 400)]
    assert lines[LOOK.role("player")] == [(100, 100), (300, 100), (300, 400)]


def test_a_run_leaves_markers_where_they_are_and_dims_what_it_collected():
    keys = rw.Pickup(id="key", x=200, y=100), rw.Pickup(id="far", x=200, y=900)
    others = rw.Turret(id="gun", x=200, y=400, range=1), rw.Orb(id="orb", x=500, y=500, motion=path((100, 0)))
    scene, run = level(*keys, *others), [rw.Input(to=(200, 100)), rw.Input(to=(200, 50), ticks=29)]
    places = (200, 100), (200, 900), (200, 400), (530, 500)
    (taken,), (left,), (gun,), (orb,) = (figures_at(place, scene, run) for place in places)
    assert [figure.opacity for figure in (taken, left, gun, orb)] == [DIM, 1, 1, 1]
    assert gun.facing[0] == 0 > gun.facing[1]


def test_the_stretch_of_rope_that_blocks_the_player_is_marked():
    def marked(*points):
        scene = level(rect(400, 400, 100, 100), anchor=(100, 400), start=(150, 300), can_cross=False)
        return [line for line, paint in open_lines(scene, through(*points)) if paint.stroke.startswith(DANGER)]

    assert (marked(*ROUND_THE_POST), marked(*ROUND_THE_POST, (300, 100))) == ([], [[(100, 400), (500, 400)]])


def test_an_anchor_that_blocks_the_player_is_ringed():
    scene = level(rect(400, 400, 100, 100), anchor=(300, 450), start=(150, 300), can_cross=False)
    rings = shown(Discs, scene, through(*ROUND_THE_POST, (100, 600), (100, 100)))
    assert [d.centre for each in rings for d in each.discs if each.paint.stroke.startswith(DANGER)] == [(30000, 45000)]


def test_an_order_shows_whether_it_waits_is_touched_or_is_wrong():
    posts = (rect(x, y, 20, 20, order=order) for x, y, order in ((300, 280, 2), (500, 300, 1), (700, 800, 3)))
    scene, run = level(*posts, anchor=(100, 100)), through((310, 400), (510, 200), (800, 500))
    numbers = {3: (710, 810), 1: (510, 310), 2: (310, 290)}
    states = [order_glyphs(LOOK, n).index(figures_at(place, scene, run)[0].glyph) for n, place in numbers.items()]
    assert states == [0, 1, 2]


def test_signals_are_shown_as_a_run_leaves_them():
    def facts(run):
        lines = shown(Lines, scene := every_mechanic(), run)
        (door,) = (each for each in lines if each.is_closed and each.lines[0][0] == to_point((420, 200)))
        badge = figures_at((430, 250), scene, run)[0].glyph[1]
        pens = [(paint.width, bool(paint.dashes)) for _, paint in open_lines(scene, run)]
        lit_wires, countdowns = pens.count((1.8, True)), pens.count((3, False))
        return bool(door.paint.dashes), bool(badge.fill), lit_wires, countdowns

    assert facts(None) == (False, False, 0, 0)
    assert facts([rw.Input(to=(360, 60), ticks=80)]) == (True, True, 6, 1)


@pytest.mark.parametrize("run", [None, [rw.Input()]])
def test_what_spins_shows_its_pivot(run):
    mill, moon = (figures_at(pivot, every_mechanic(), run)[0].glyph for pivot in ((650, 407), (600, 90)))
    assert mill == moon


def test_sight_and_lines_of_fire_end_at_solids():
    turret = rw.Turret(id="gun", x=500, y=500, range=300, aim=0, shots=2, spread=360, needs_sight=True)
    scene = level(rect(600, 450, 20, 100), rect(100, 450, 20, 100), turret)
    assert [line for line, _ in open_lines(scene)] == [[(500, 500), (600, 500)], [(500, 500), (120, 500)]]
    (view,) = (shapely.Polygon(each.lines[0]) for each in shown(Lines, scene) if len(each.paint.fill) > 7)
    points = (590, 500), (700, 500), (700, 590), (700, 610), (190, 500)
    assert [view.contains(shapely.Point(to_point(point))) for point in points] == [True, False, False, True, False]


FAULTY = {
    "crossed": lambda **more: polygon((200, 200), (300, 300), (300, 200), (200, 300), **more),
    "flat": lambda **more: polygon((200, 200), (250, 250), (300, 300), **more),
    "two points": lambda **more: polygon((200, 200), (250, 250), **more),
    "no points": polygon,
    "empty rect": lambda **more: rect(220, 220, 0, 0, **more),
    "turned line": lambda **more: rect(220, 220, 0, 50, angle=30, **more),
    "dot": lambda **more: rw.Pillar(x=220, y=220, radius=0, **more),
}
RULES = [{}, {"deadly": True}, {"cuts_rope": True}, {"must_touch": True}, {"order": 1, "signal": "red"}]
RULES += [{"open_when": ["red"]}, {"motion": path((9, 9))}, {"spin": rw.Spin(speed=9)}]


@pytest.mark.parametrize("fault", FAULTY)
def test_a_level_with_errors_and_no_start_still_has_a_picture(fault):
    faulty = [FAULTY[fault](id=f"bad{copy}{n}", **more) for copy in "ab" for n, more in enumerate(RULES)]
    others = rw.Turret(id="gun", x=150, y=210, aim=0, range=200, needs_sight=True), rw.Anchor(id="anchor", x=390, y=390)
    sound = rect(210, 240, 150, 30, color="#00ff00")
    pixels = pixels_of(rw.Level(size=(400, 400), objects=(*faulty, sound, *others)))
    assert pixels[255, 350].tolist() == [0, 255, 0]
    assert KINDS["anchor"].colour.dark in colours_in(pixels[385:, 385:])
