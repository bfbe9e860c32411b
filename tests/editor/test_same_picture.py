"""The canvas, the pane, the pictures and the page show a level alike, pixel by pixel."""

import io
import json
import math
import random
from pathlib import Path

import numpy as np
import pytest
from msgspec.structs import replace
from PIL import Image, ImageFilter
from PySide6.QtCore import QPointF, QRect, QRectF
from PySide6.QtGui import QImage, QPainter

import ropewright as rw
from ropewright._api.levels import NO_ASSETS
from ropewright._api.play import EditableGame
from ropewright._model.level import assets_of
from ropewright._model.shapes import body_box
from ropewright._scene.primitives import Lines, Paint
from ropewright._sim.geometry.lattice import grown_box
from ropewright._web.page_builder import PageLevel, build_page
from ropewright_editor.document.document import Document
from ropewright_editor.drawing.painter import Painter
from ropewright_editor.exchange.exporting import export
from ropewright_editor.playtest.scene import GameScene
from support.browser import CLOCK, Player
from support.crates import showroom
from support.floors import floor
from support.levels import rect
from support.markers import showcase
from support.mechanics import every_mechanic

LEVELS = Path(__file__).parents[2] / "levels"
REST = rw.Input(ticks=75)  # This is long enough for the page's sparks to fade.
WALK = [rw.Input(to=to, ticks=ticks) for to, ticks in (((360, 60), 72), ((120, 240), 76), ((190, 330), 50))] + [REST]


def mechanics():
    """Every mechanic, and walls of several looks that touch and overlap."""
    walls = [rect(480 + 40 * n, 470, 40, 30, f"row{n}") for n in range(3)]
    walls += [rect(590, 455, 60, 30, "lava", deadly=True), rect(640, 470, 50, 30, "saw", cuts_rope=True)]
    art = rw.Text(id="sign", x=250, y=140, text="Keep out"), rw.Chaser(id="guard", x=720, y=220, zone=60, guard=True)
    return replace(every_mechanic(), objects=(*every_mechanic().objects, *walls, *art))


def bundled(name, ticks):
    """Return a bundled level, and the beginning of its run."""
    run = [replace(held, ticks=1) for held in rw.load_run(LEVELS / f"{name}.run.json") for _ in range(held.ticks)]
    return rw.load_level(LEVELS / f"{name}.rope.json"), run[:ticks]


def floors():
    sorts = [{}, {"color": "#b05fd0"}, {"speed": 0.5}, {"speed": 2, "flow": (70, 40)}, {"flow": (0, -90)}]
    made = [floor(20 + 180 * n, 200, 160, 200, f"f{n}", **sort) for n, sort in enumerate(sorts)]
    return replace(mechanics(), objects=(rw.Start(id="start", x=60, y=60), *made, rect(700, 280, 200, 20)))


CASES = {
    "mechanics": lambda: (mechanics(), WALK),
    "art": lambda: bundled("pearl-diver/01-over-the-side", 60),
    "crates": showroom,
    "floors": lambda: (floors(), [rw.Input(move=(1, 0), ticks=5), REST]),
    "areas": lambda: (showcase()[0], [*showcase()[1], REST]),
}


def from_qt(image):
    image = image.convertToFormat(QImage.Format.Format_RGB32)
    return Image.frombytes("RGB", image.size().toTuple(), bytes(image.constBits()), "raw", "BGRX")


def differing(first, second, ignored=()):
    """Return which pixels plainly differ. Painters smooth an edge in their own ways, so both are blurred a little."""
    blurred = (np.asarray(each.convert("RGB").filter(ImageFilter.GaussianBlur(2)), int) for each in (first, second))
    differs = np.abs(next(blurred) - next(blurred)).max(axis=2) > 40
    for thing in ignored:
        left, top, right, bottom = (max(0, side // 100) for side in grown_box(body_box(thing), 2400))
        differs[top:bottom, left:right] = False
    return differs[4:-4, 4:-4]


def texts_of(level):
    """An SVG states each line's width, since it cannot know the viewer's font. So its text differs a little."""
    return [thing for thing in level.objects if isinstance(thing, rw.Text)]


def as_png(level, run, folder):
    export(level, folder / "level.png", run=run)
    return Image.open(folder / "level.png")


def as_svg(level, run, folder, visit):
    export(level, folder / "level.svg", run=run)
    width, height = map(round, level.size)
    return Image.open(io.BytesIO(visit(folder / "level.svg", viewport={"width": width, "height": height}).screenshot()))


def on_canvas(level, launch):
    designer = launch(document=Document(level))
    if assets_of(level).folder:
        designer.document.set_assets(assets_of(level))
    canvas = designer.tab.canvas
    canvas.shows_grid, (width, height) = False, map(round, level.size)
    canvas.setFixedSize(width + 60, height + 60)
    canvas.centre_on(QPointF(width / 2, height / 2), 1)
    corner = canvas.viewportTransform().map(QPointF()).toPoint()
    return from_qt(canvas.viewport().grab(QRect(corner.x(), corner.y(), width, height)).toImage())


def in_pane(level, run):
    game, image = EditableGame(level), QImage(*map(round, level.size), QImage.Format.Format_RGB32)
    list(game.play(run))
    with QPainter(image) as painter:
        GameScene(game).paint(painter, QRectF(image.rect()))
    return from_qt(image)


def in_page(level, run, folder, visit):
    """Return a screenshot of the stage, in a window of the size at which the page's zoom is 1."""
    (folder / "game.html").write_bytes(build_page("Game", "", [PageLevel("level.rope.json", level, True)], ""))
    rw.save_run(run, folder / "level.run.json")
    width, height = map(round, level.size)
    player = Player(visit(folder / "game.html", CLOCK, viewport={"width": width + 12, "height": height + 300})).open(0)
    player.frame.evaluate(
        "(inputs) => ropewright._replay(inputs)", json.loads((folder / "level.run.json").read_text())["inputs"]
    )
    player.wait((ticks := sum(held.ticks for held in run)) - 3)
    for _ in range(5):  # The page's clock may be a frame or two behind.
        player.wait(int(player.state["tick"] < ticks))
    (x, y), (right, _) = player.place_of([0, 0]), player.place_of([width, 0])
    assert (player.state["tick"], right - x) == (ticks, width)
    return Image.open(io.BytesIO(player.page.screenshot(clip={"x": x, "y": y, "width": width, "height": height})))


@pytest.mark.parametrize("case", CASES)
def test_the_canvas_and_both_pictures_agree(case, launch, visit, tmp_path):
    level, _ = CASES[case]()
    # The canvas also previews where a mover with a phase begins.
    things = [thing for thing in level.objects if not (getattr(thing, "motion", None) and thing.motion.phase)]
    level = replace(level, objects=tuple(things))
    canvas = on_canvas(level, launch)
    assert not differing(canvas, as_png(level, None, tmp_path)).any()
    assert not differing(canvas, as_svg(level, None, tmp_path, visit), texts_of(level)).any()


@pytest.mark.parametrize("case", CASES)
def test_the_pane_and_the_page_agree_and_a_picture_adds_only_the_way_that_was_gone(
    case, qapp, visit, tmp_path, monkeypatch
):
    level, run = CASES[case]()
    pane = in_pane(level, run)
    monkeypatch.setattr("ropewright._drawing.pictures._draw_history", lambda *_: [])
    # Painters differ on whether the parts of a faded symbol show through each other, as this one's barrel does.
    faded = [thing for thing in level.objects if thing.id == "fan"]
    assert not differing(pane, in_page(level, run, tmp_path, visit), faded).any()
    assert not differing(pane, as_svg(level, run, tmp_path, visit), faded + texts_of(level)).any()
    assert not differing(pane, as_png(level, run, tmp_path), faded).any()


def test_the_canvas_and_the_page_agree_on_all_that_play_does_not_change(launch, visit, tmp_path):
    level = mechanics()
    things = [thing for thing in level.objects if not (getattr(thing, "motion", None) or getattr(thing, "spin", None))]
    level = replace(level, objects=tuple(thing for thing in things if thing.id not in ("fan", "hound", "sentry")))
    changed = [thing for thing in level.objects if isinstance(thing, rw.Start | rw.Anchor | rw.Goal | rw.Chaser)]
    assert not differing(on_canvas(level, launch), in_page(level, [REST], tmp_path, visit), changed).any()


@pytest.mark.parametrize("missing", ["row1", "lava", "bonus", "sign", "guard", "second"])
def test_the_comparison_notices_one_object(qapp, missing):
    level = mechanics()
    without = replace(level, objects=tuple(thing for thing in level.objects if thing.id != missing))
    assert differing(in_pane(level, []), in_pane(without, [])).any()


def test_scattered_walls_take_small_masks_and_look_the_same(qapp, tmp_path, monkeypatch):
    dice, masks = random.Random(1), []
    places = [(dice.uniform(0, 1500), dice.uniform(0, 1500)) for _ in range(80)]
    walls = [
        rect(x + step, y + step, 30, 20, angle=step, deadly=x > y, color=("#336699", "#996633")[int(x) % 2])
        for x, y in places
        for step in (0, 15)
    ]
    made = rw.Level(size=(1500, 1500), objects=tuple(walls))

    class Counted(QImage):
        def fill(self, colour):
            masks.append(self.width() * self.height())
            super().fill(colour)

    monkeypatch.setattr("ropewright_editor.drawing.merging.QImage", Counted)
    in_parts = np.asarray(as_png(made, None, tmp_path), int)
    assert 0 < sum(masks) < 1500 * 1500 / 2
    monkeypatch.setattr("ropewright_editor.drawing.merging._SMALL_MASK", 10**9)
    assert np.abs(in_parts - np.asarray(as_png(made, None, tmp_path), int)).max() < 32


def test_a_wide_curve_has_no_cracks(qapp):
    image = QImage(40, 40, QImage.Format.Format_RGB32)
    image.fill(0)
    ring = [(2000 + round(800 * math.cos(step / 10)), 2000 + round(800 * math.sin(step / 10))) for step in range(65)]
    with QPainter(image) as painter:
        Painter(painter, NO_ASSETS).paint([Lines([ring], Paint("", "#ffffff", 6))])
    assert min(image.pixelColor(x, y).red() for x in range(27, 30) for y in range(17, 23)) == 255
