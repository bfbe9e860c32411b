"""The editor's shortcuts for large levels, against the plain way."""

import random
from functools import reduce

import numpy as np
import pytest
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import ropewright as rw
from ropewright._api.play import EditableGame
from ropewright._drawing.markers import draw_marker
from ropewright._geometry.arrays import boxes_from
from ropewright._model.shapes import body_box, centre_of, outline_of
from ropewright._scene.primitives import Discs, Paint
from ropewright._sim.data import Disc
from ropewright._sim.geometry.lattice import box_contains, box_union, boxes_meet
from ropewright._sim.geometry.rings import corners_of
from ropewright_editor.document.arranging import all_moved
from ropewright_editor.document.change import MANY
from ropewright_editor.document.document import Document
from ropewright_editor.document.index import entry_for, stack_of, traits_of
from ropewright_editor.document.transforms import altered, bounds_of, moved
from ropewright_editor.drawing.artist import Artist
from ropewright_editor.drawing.batches import draw_specks
from ropewright_editor.drawing.strokes import rect_of
from ropewright_editor.drawing.tiles import TileCache
from ropewright_editor.look.theme import DARK
from ropewright_editor.outliner.model import NAME, LayerRow
from ropewright_editor.outliner.panel import Outliner
from ropewright_editor.playtest.scene import GameScene
from ropewright_editor.problems.watch import ProblemWatch
from ropewright_editor.scenery import picking
from ropewright_editor.tools import snapping
from ropewright_editor.tools.pointer import Pointer
from support.clutter import clutter, random_object
from support.levels import level, rect


def pixels(image):
    image = image.convertToFormat(QImage.Format.Format_RGB32)
    return np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), -1, 4)[..., :3].astype(int)


def picture(draw, zoom=1, ratio=1):
    image = QImage(300 * ratio, 300 * ratio, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(ratio)
    image.fill(QColor(DARK.floor))
    with QPainter(image) as painter:
        painter.scale(zoom, zoom)
        draw(Artist(painter, DARK, zoom))
    return pixels(image)


def unlike(first, second, by=48):
    """The share of pixels that plainly differ. Qt smooths a line a little differently where it is cut off."""
    return (np.abs(first - second).max(axis=2) > by).mean()


def random_edit(dice, document):
    some = dice.sample(sorted(document.index), dice.choice((1, 1, 3, 30)))
    document.select(some)
    step = dice.randint(-9000, 9000), dice.randint(-9000, 9000)
    dice.choice(
        [
            lambda: document.commit("Move", all_moved(document, step)),
            lambda: document.commit("Delete", remove=some),
            lambda: document.commit("Change", [random_object(dice, key) for key in some]),
            lambda: document.add("Add", [random_object(dice, document.id_source().new("rect"))]),
            lambda: document.commit("Lower", ranks={some[0]: -1 - document.change_count}),
            lambda: document.set_view_state(hidden_layers=document.view_state.hidden_layers ^ {"upper"}),
            lambda: document.show_move(step),
            document.history.undo,
            document.history.redo,
        ]
    )()


@pytest.fixture
def few_are_many(monkeypatch):
    """So that a small level takes the ways of a large one."""
    for name in ("document.change.MANY", "document.document._MOST_CHANGES"):
        monkeypatch.setattr(f"ropewright_editor.{name}", 20)


@pytest.mark.parametrize(("seed", "zoom"), [(0, 1), (1, 0.4), (2, 0.1), (3, 2.5)])
def test_the_cached_canvas_matches_an_uncached_drawing_after_random_edits(edit, few_are_many, monkeypatch, seed, zoom):
    dice = random.Random(seed)
    designer = edit(*clutter(dice, 150))
    canvas, document = designer.tab.canvas, designer.document
    canvas.centre_on(QPointF(300, 300), zoom)

    def look():
        return pixels(canvas.viewport().grab().toImage())

    def draw_directly(cache, painter, area, step=(0, 0)):
        artist, shift = Artist(painter, DARK, zoom), QPointF(*(round(part * zoom / 100) for part in step)) / zoom
        painter.translate(shift)
        cache._draw(artist, cache._within((-(10**8), -(10**8), 10**8, 10**8)))
        painter.translate(-shift)

    def draw_fresh_tiles(cache, *arguments, paint=TileCache.paint):
        paint(TileCache(cache._within, cache._draw), *arguments)

    seen = set()
    for _ in range(14):
        random_edit(dice, document)
        cached = look()
        seen.add(cached.tobytes())
        with monkeypatch.context() as patch:
            patch.setattr(TileCache, "paint", draw_fresh_tiles)
            assert (cached == look()).all()
            patch.setattr(TileCache, "paint", draw_directly)
            assert unlike(cached, look()) < 0.002
    assert len(seen) > 8


@pytest.mark.parametrize("seed", range(3))
def test_the_index_and_the_panels_match_the_level_after_random_edits(edit, few_are_many, qtbot, seed):
    dice = random.Random(seed)
    designer = edit(*clutter(dice, 120))
    document, tab = designer.document, designer.tab
    for _ in range(15):
        random_edit(dice, document)
        index, things = document.index, document.level.objects
        entries = [entry_for(index[thing.id].rank, thing) for thing in things]
        everything = index.everything()
        assert (list(everything), everything.traits.tolist()) == (entries, [traits_of(thing) for thing in things])
        box = (dice.randrange(30_000), dice.randrange(30_000), 40_000, 40_000)
        assert list(index.within(box)) == [entry for entry in entries if boxes_meet(entry.extent, box)]
        assert everything.bounds == bounds_of(things) == reduce(box_union, map(body_box, things))
        assert picking.ids_in(document, box) == [
            entry.thing.id
            for entry in entries
            if boxes_meet(entry.body, box) and (box_contains(box, entry.body) or picking._meets(entry.thing, box))
        ]
    qtbot.waitUntil(lambda: tab.part(ProblemWatch).is_current)
    assert tab.part(ProblemWatch).problems == rw.check_level(document.level)
    layers = {name: [thing.id for thing in things[::-1] if thing.layer == name] for name in ("", "upper")}
    assert list(tab.part(Outliner).model.rows) == [
        row for n, ids in layers.items() for row in (LayerRow(n, len(ids)), *ids)
    ]


def test_a_new_id_is_the_lowest_that_is_free(qapp):
    document = Document(level(*(rect(number, 0, 1, 1, id=f"rect{number}") for number in range(1, 9))))
    assert document.id_source().new("rect") == "rect9"
    document.commit("Delete", remove=["rect6", "rect3"])
    fresh = document.id_source("rect9")
    assert [fresh.new("rect") for _ in range(3)] == ["rect3", "rect6", "rect10"]
    document.history.undo()
    assert document.id_source().new("rect") == "rect9"


def test_snapping_to_the_objects_in_line_is_snapping_to_all(qapp, monkeypatch):
    dice = random.Random(5)
    document = Document(level(*clutter(dice, 60, side=150, sound=True), start=(0, 0), size=(150, 150)))
    cases = [
        (snapping.Snapping(to_grid=dice.random() < 0.5), Pointer((dice.randrange(15_000), dice.randrange(15_000)), 1))
        for _ in range(200)
    ]
    quick = [settings.snap(document, pointer) for settings, pointer in cases]
    rings = [
        outline_of(thing) if isinstance(thing, rw.Solid) else [centre_of(thing)] for thing in document.level.objects
    ]
    frame = [(0, 0), (15_000, 0), (15_000, 15_000), (0, 15_000)]
    monkeypatch.setattr(
        snapping, "_edges_near", lambda *_: [c[1:] for ring in (frame, *rings) for c in corners_of(ring)]
    )
    assert quick == [settings.snap(document, pointer) for settings, pointer in cases]
    assert sum(bool(snap.guides) for snap in quick) > 100


@pytest.mark.parametrize("ratio", [1, 2])
def test_specks_look_like_the_boxes_that_qt_would_draw(qapp, ratio):
    dice = random.Random(1)
    corners = [
        (x * 7000 + dice.randrange(999), y * 7000 + dice.randrange(999)) for x in range(-1, 44) for y in range(44)
    ]
    boxes = [(x, y, x + dice.randint(100, 4000), y + dice.randint(100, 4000)) for x, y in corners]

    def one_by_one(artist):
        for box in boxes:
            artist.painter.fillRect(rect_of(box), QColor("#ffffff"))

    quick = picture(lambda artist: draw_specks(artist.painter, boxes_from(boxes), "#ffffff"), 0.1, ratio)
    assert unlike(quick, picture(one_by_one, 0.1, ratio), by=24) < 0.002
    assert unlike(quick, picture(lambda _: None, 0.1, ratio)) > 0.05


@pytest.mark.parametrize("ratio", [1, 2])
def test_stamps_and_sprites_look_like_what_is_drawn_one_by_one(qapp, ratio):
    places = [(x, y) for x in range(20, 300, 40) for y in range(20, 300, 40)]
    bullets = [Discs([Disc("", (100 * x, 100 * y), 400) for x, y in places], Paint("#ffffff", "#ff0000"))]
    turrets = [rw.Turret(id=f"t{x},{y}", x=10 * x, y=10 * y, aim=2 * (x + y)) for x, y in places]
    resting, blank = [altered(turret, aim=None) for turret in turrets], picture(lambda _: None, 1, ratio)

    def figures(artist):
        return [draw_marker(turret, artist.look, (10 * round(turret.x), 10 * round(turret.y))) for turret in turrets]

    ways = [
        (1, lambda artist: artist.paint(bullets, uses_stamps=True), lambda artist: artist.paint(bullets)),
        (
            0.1,
            lambda artist: artist.stack(stack_of(resting)),
            lambda artist: artist.paint([draw_marker(turret, artist.look) for turret in resting]),
        ),
        (
            1,
            lambda artist: artist.paint(figures(artist), uses_stamps=True),
            lambda artist: artist.paint(figures(artist)),
        ),
    ]
    for zoom, quick, plain in ways:
        assert unlike(picture(quick, zoom, ratio), picture(plain, zoom, ratio)) < 0.001
        assert unlike(picture(quick, zoom, ratio), blank) > 0.01


def test_many_zones_on_one_spot_tint_the_floor_as_one_does(qapp):
    def tint(count):
        chasers = [rw.Chaser(id=f"c{n}", x=100 + n, y=150, zone=120) for n in range(count)]
        return picture(lambda artist: artist.stack(stack_of(chasers)))[100, 130].tolist()

    assert tint(0) != tint(1) == tint(60)


def test_the_pane_s_scene_follows_edits_to_the_picture_of_a_new_one(qapp):
    dice = random.Random(3)
    walls = [thing for thing in clutter(dice, 80, side=300, sound=True) if isinstance(thing, rw.Solid)]
    document = Document(level(*walls, start=(-90, -90)))
    scene = GameScene(game := EditableGame(document.revision))

    def look(shown):
        return picture(lambda artist: shown.paint(artist.painter, QRectF(0, 0, 300, 300)))

    for _ in range(6):
        before, (first, second) = look(scene), dice.sample(document.level.objects[1:], 2)
        document.commit("Edit", [moved(first, (3000, -3000))], remove=[second.id])
        game.begin(document.revision)
        assert (look(scene) == look(GameScene(EditableGame(document.revision)))).all()
        assert (look(scene) != before).any()


def test_a_sweeping_edit_is_one_undo_step_and_reaches_a_game_in_play(edit):
    walls = [rect(200 + n % 50 * 8, 200 + n // 50 * 8, 4, 4, id=f"w{n}") for n in range(MANY + 1)]
    designer = edit(*walls)
    document, before = designer.document, designer.document.level
    designer.keys("F5")
    document.select(wall.id for wall in walls)
    designer.drag((202, 202), (222, 242))
    assert (document.history.count(), document.thing("w0").y) == (1, 240)
    designer.window.play_pane.session.follow_level()
    assert designer.window.play_pane.session.game.level == document.level
    document.history.undo()
    assert (document.level, len(document.selection)) == (before, len(walls))


def test_an_edit_after_an_undone_sweeping_one_keeps_the_rest_of_the_history(edit, few_are_many):
    document = edit(*(rect(200 + 9 * n, 200, 4, 4, f"w{n}") for n in range(30))).document
    levels = [document.level]
    document.select(f"w{n}" for n in range(30))
    for step in ((100, 0), (0, 100), (100, 100)):
        document.commit("Move", all_moved(document, step))
        levels.append(document.level)
    document.history.setIndex(1)
    document.commit("Delete", remove=["w0"])
    levels[2:] = [document.level]
    assert document.history.count() == 2
    for index in (1, 0, 2):
        document.history.setIndex(index)
        assert document.level == levels[index]


@pytest.mark.parametrize("odd_one", [0, 1, 29])
def test_the_inspector_finds_the_one_object_that_differs_in_a_large_selection(edit, odd_one):
    walls = [rect(200 + 9 * n, 200, 4, 5, f"w{n}", properties={"a": 1, "b": 2}) for n in range(30)]
    walls[odd_one] = altered(walls[odd_one], width=6, deadly=True, properties={"a": True, "b": 2})
    designer = edit(*walls, rect(500, 500, 4, 5, "bare"))

    def properties():
        model = designer.editor("properties").model
        return [model.index(row, 1).data() for row in range(model.rowCount())]

    designer.document.select(wall.id for wall in walls)
    assert [designer.editor(name).line.text() for name in ("x", "y", "width", "height")] == ["", "200", "", "5"]
    assert designer.editor("deadly").box.checkState() == Qt.CheckState.PartiallyChecked
    assert properties() == ["mixed", "2"]
    designer.document.select([*designer.document.selection, "bare"])
    assert properties() == ["mixed", "mixed"]


def test_a_scattered_selection_shows_in_the_outliner_and_ctrl_click_adds_to_it(edit):
    designer = edit(*(rect(200 + n, 200, 1, 1, f"w{n}") for n in range(300)))
    table, model = designer.tab.part(Outliner).table, designer.tab.part(Outliner).model
    designer.document.select(f"w{n}" for n in range(1, 300, 2))

    def spot(place):
        return table.visualRect(model.index(place, NAME)).adjusted(0, 0, -3, -3).bottomRight()

    shown = table.viewport().grab().toImage()
    assert shown.pixelColor(spot(1)) == QApplication.palette().highlight().color() != shown.pixelColor(spot(2))
    QTest.mouseClick(table.viewport(), Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ControlModifier, spot(2))
    assert (len(designer.document.selection), "w298" in designer.document.selection) == (151, True)
    QTest.mouseClick(table.viewport(), Qt.MouseButton.LeftButton, pos=spot(4))
    assert (designer.document.selection, model.marked) == (("w296",), set())


def test_a_slow_paint_shows_the_old_picture_meanwhile_and_ends_in_the_new_one(edit, qtbot, monkeypatch):
    designer = edit(*(rect(x, y, 30, 30) for x in range(0, 700, 50) for y in range(150, 600, 50)))
    canvas, tiles = designer.tab.canvas, designer.tab.canvas.level_item.tiles

    def look():
        return pixels(canvas.viewport().grab().toImage())

    canvas.zoom_by(1.2)
    finished = look()
    canvas.zoom_by(1 / 1.2)
    look()
    monkeypatch.setattr("ropewright_editor.drawing.tiles._BUDGET", -1)  # one tile a paint
    canvas.zoom_by(1.2)
    assert 0 < unlike(look(), finished, by=20) < 0.1
    assert len(tiles._tiles) == 1
    qtbot.waitUntil(lambda: not tiles._outdated)
    assert unlike(look(), finished) < 0.002


@pytest.mark.parametrize("zoom", [1, 0.37])
def test_the_cached_ground_matches_a_fresh_one_after_pans_and_changes(edit, zoom):
    designer = edit()
    canvas, document = designer.tab.canvas, designer.document
    canvas.zoom_by(zoom)
    changes = [
        lambda: canvas._scroll(QPointF(37, -13)),
        lambda: canvas._scroll(QPointF(-5, 90)),
        lambda: document.commit("Resize", settings=altered(document.settings, size=(400, 300))),
        lambda: setattr(designer.window.workspace.snapping, "grid", 3300),
        lambda: setattr(canvas, "shows_grid", False),
    ]
    for change in changes:
        before = canvas.viewport().grab().toImage()
        change()
        cached = canvas.viewport().grab().toImage()
        canvas.resetCachedContent()
        fresh = canvas.viewport().grab().toImage()
        assert (pixels(cached) != pixels(fresh)).any(axis=2).sum() <= 4  # Qt may shade a line's very end otherwise
        assert before != cached
