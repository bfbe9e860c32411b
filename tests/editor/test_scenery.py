"""How curves, corridors, instances, art and a project's look are drawn."""

import random

import numpy as np
import pytest
from PySide6.QtCore import QBuffer, QPointF, QRectF, QSize
from PySide6.QtGui import QColor, QImage, QPainter

import ropewright as rw
from ropewright._api.levels import Assets, ImageFile, with_assets
from ropewright._api.play import EditableGame
from ropewright._api.projects import Project, save_project
from ropewright._api.scene import PRESETS, Palette, Style
from ropewright._kinds.appearance import is_dark, rim_of
from ropewright_editor.canvas.trails import Trail
from ropewright_editor.document.arranging import all_moved
from ropewright_editor.document.document import Document
from ropewright_editor.document.transforms import altered
from ropewright_editor.drawing.pictures import level_picture
from ropewright_editor.look.appearance import appearance
from ropewright_editor.look.theme import DARK
from ropewright_editor.playtest.level_runs import LevelRuns
from ropewright_editor.playtest.scene import GameScene
from ropewright_editor.scenery.scenery import Scenery, scenery_of
from support.designer import LEFT
from support.levels import level, rect
from support.looks import wall_colour

RED, GREEN, BLUE = "#cc2200", "#00aa44", "#2244ee"
ROCK = rect(200, 200, 400, 300, "rock")
CUT = rw.Corridor(id="cut", points=((150, 350), (650, 350)), width=60)
RING = rw.Wall(id="ring", points=((40, -25), (90, -25), (90, 25), (40, 25)), closed=True, open_when=(".d",))
GATE = rw.Level(size=(200, 200), prefab=True, objects=(rw.Switch(id="switch", x=0, y=0, signal=".d"), RING))


def png(*rows):
    image, buffer = QImage(len(rows[0]), len(rows), QImage.Format.Format_RGB32), QBuffer()
    for y, row in enumerate(rows):
        for x, colour in enumerate(row):
            image.setPixelColor(x, y, QColor(colour))
    image.save(buffer, "png")
    return ImageFile("image/png", bytes(buffer.data().data()), image.width(), image.height())


def made(*things, **assets):
    return with_assets(level(*things, size=(700, 600), speed=240), Assets(**assets))


def thumbnail(shown, zoom=1, ratio=1):
    return level_picture(shown, DARK, QSize(700, 600) * zoom, ratio)


def in_pane(shown, scene=None):
    image = QImage(700, 600, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        (scene or GameScene(EditableGame(shown))).paint(painter, QRectF(image.rect()))
    return image


def pixels(image):
    image = image.convertToFormat(QImage.Format.Format_RGB32)
    return np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), -1, 4)[..., :3].astype(int)


def colour_at(image, x, y):
    return image.pixelColor(x, y).name()


def grab(designer):
    return designer.tab.canvas.viewport().grab().toImage()


def on_canvas(designer, point):
    return grab(designer).pixelColor(designer.screen_point(point).toPoint()).name()


@pytest.fixture
def draw(launch, tmp_path):
    """A designer at a saved level, with no grid. `files` are its prefabs and images, by name."""

    def draw(*things, files={}, style=None):  # noqa: B006
        for name, file in files.items():
            (tmp_path / name).write_bytes(file.data) if isinstance(file, ImageFile) else rw.save_level(
                file, tmp_path / name
            )
        if style:
            save_project(Project(levels=("level.rope.json",), style=style), tmp_path / "game.project.json")
        rw.save_level(level(*things, size=(700, 600), speed=240), tmp_path / "level.rope.json")
        designer = launch(tmp_path / "level.rope.json")
        designer.tab.canvas.shows_grid = False
        designer.tab.canvas.centre_on(QPointF(350, 300), 1)
        return designer

    return draw


@pytest.mark.parametrize(("zoom", "ratio"), [(1, 1), (0.69, 1), (0.69, 2), (1.37, 1.5)])
@pytest.mark.parametrize("colour", ["", RED])
def test_touching_solids_and_pieces_show_no_seam(qapp, zoom, ratio, colour):
    things = [
        rect(200, 200, 100.3, 300, "left"),
        rect(20, 20, 30, 30, "between", deadly=True),
        rw.Polygon(id="a", points=((300.3, 200), (400, 200), (450, 500), (300.3, 500))),
        rw.Polygon(id="b", points=((400, 200), (600, 200), (600, 500), (450, 500))),
        rw.Pillar(id="over", x=300, y=300, radius=40, sides=7),
        rw.Corridor(id="hole", points=((520, 460),), width=30),
    ]
    image = thumbnail(made(*(altered(thing, color=colour) for thing in things)), zoom, ratio)
    left, top, right, bottom = (round(edge * zoom * ratio) for edge in (206, 206, 594, 435))
    fill = QColor(colour or wall_colour()).getRgb()[2::-1]
    assert np.abs(pixels(image)[top:bottom, left:right] - fill).max() <= 5  # of 255; an edge differs by over 60
    assert colour_at(image, round(520 * zoom * ratio), round(460 * zoom * ratio)) == DARK.floor


def test_a_mover_in_pieces_has_no_seam(qapp):
    ring = rw.Wall(id="ring", points=((200, 200), (400, 200), (400, 400), (200, 400)), thickness=40, closed=True)
    shown = made(altered(ring, motion=rw.Motion(path=())))
    for image in (thumbnail(shown), in_pane(shown)):
        band = pixels(image)
        sides = band[184:217, 200:400], band[384:417, 200:400], band[200:400, 184:217], band[200:400, 384:417]
        assert all(np.ptp(side, axis=(0, 1)).max() == 0 for side in sides)
        assert colour_at(image, 310, 310) == DARK.floor != colour_at(image, 300, 200)


@pytest.mark.parametrize("colours", [(RED, BLUE), (BLUE, RED)])
def test_solids_of_two_looks_keep_their_stacking_order(qapp, colours):
    things = [rect(200 + 50 * n, 200, 100, 100, f"r{n}", color=colours[n % 2]) for n in range(3)]
    image = thumbnail(made(*things))
    assert [colour_at(image, x, 250) for x in (225, 275, 325)] == [colours[0], colours[1], colours[0]]
    edged = thumbnail(made(*(altered(thing, y=200.5) for thing in things)))
    assert colour_at(edged, 225, 200) == rim_of(colours[0])


@pytest.mark.parametrize(("zoom", "ratio"), [(1, 1), (0.69, 1), (0.69, 2)])
def test_a_lone_solid_looks_as_it_would_if_merged(qapp, zoom, ratio):
    things = rect(200.2, 200, 99, 80, deadly=True), rw.Pillar(id="post", x=450, y=300, radius=60, sides=7)
    hidden = rect(220, 220, 20, 20, "inner", deadly=True), rect(440, 290, 20, 20, "core")
    alone, merged = (pixels(thumbnail(made(*things, *more), zoom, ratio)) for more in ((), hidden))
    assert (np.abs(alone - merged).max(axis=2) > 48).mean() < 0.0001


def test_floor_art_solids_and_front_art_are_stacked_alike_everywhere(draw):
    def art(name, x, **fields):
        return rw.Image(id=name, image=f"{name}.png", x=x, y=250, width=100, height=60, **fields)

    things = art("front", 560), ROCK, art("floor", 200, in_front=False), CUT
    files = {"front.png": png([RED, GREEN]), "floor.png": png([BLUE]), "sky.png": png(["#777700"])}
    designer = draw(*things, files=files, style=Style(palette=Palette(wall="#553311"), background="sky.png"))
    expected = {(170, 250): BLUE, (230, 250): "#553311", (555, 250): RED, (565, 250): GREEN, (400, 335): "#777700"}
    for image in (thumbnail(designer.document.level), in_pane(designer.document.level)):
        assert {point: colour_at(image, *point) for point in expected} == expected
    assert {point: on_canvas(designer, point) for point in expected} == expected


def test_the_player_wears_the_starts_sprite_and_a_missing_one_leaves_the_glyph(qapp):
    def seen(sprite):
        start = rw.Start(id="start", x=100, y=100, sprite=sprite)
        images = {"hero.png": png([RED]), "gone.png": "no such file"}
        return in_pane(with_assets(rw.Level(size=(700, 600), objects=(start,)), Assets(images=images)))

    assert colour_at(seen("hero.png"), 100, 100) == RED
    assert seen("gone.png") == seen("")


def test_a_turrets_sprite_turns_with_its_aim(qapp):
    turret = rw.Turret(id="gun", x=300, y=300, aim=90, sprite="gun.png")
    image = thumbnail(made(turret, images={"gun.png": png([RED, GREEN], [RED, GREEN])}))
    assert [colour_at(image, 300, y) for y in (294, 306)] == [RED, GREEN]


def test_wide_text_is_squeezed_into_its_extent(qapp):
    text = rw.Text(id="sign", text="W" * 12, x=350, y=300, size=40, color=RED)
    columns = np.flatnonzero((pixels(thumbnail(made(text))) == QColor(RED).getRgb()[2::-1]).all(axis=2).any(axis=0))
    assert np.ptp(columns) == pytest.approx(text.extent[0], abs=6)


def test_specks_and_the_smallest_markers_keep_their_own_colours(qapp):
    things = [rect(200 + 20 * n, 200, 16, 16, f"r{n}", color=(RED, BLUE)[n > 1]) for n in range(10)]
    things += [rw.Orb(id=f"o{n}", x=200 + 100 * n, y=400, radius=4, color=own) for n, own in enumerate((GREEN, BLUE))]
    image = thumbnail(made(*things), 0.25)
    assert [colour_at(image, x, 52) for x in (52, 92)] == [RED, BLUE]
    green, blue = image.pixelColor(50, 100), image.pixelColor(75, 100)
    assert (green.green() > green.blue(), blue.green() > blue.blue()) == (True, False)


def test_a_corridor_carves_while_it_is_drawn_and_while_it_or_the_rock_is_moved(draw):
    designer = draw(ROCK)
    document, places = designer.document, [(400, 335), (400, 435)]

    def floors():
        return [on_canvas(designer, place) == DARK.floor for place in places]

    assert floors() == [False, False]
    document.show_preview([CUT])
    assert floors() == [True, False]
    document.add("Add", [CUT])
    document.show_move((0, 10_000))
    assert floors() == [False, True]
    document.show_preview()
    document.select(["rock"])
    document.show_move((0, 4000))
    assert floors() == [True, False]
    assert on_canvas(designer, (400, 520)) == wall_colour()


def test_only_the_canvas_shows_a_corridors_centre_line(draw):
    designer = draw(CUT)
    y = round(designer.screen_point((0, 350)).y())
    assert np.ptp(pixels(grab(designer))[y - 1 : y + 1, 250:450]) > 40
    assert thumbnail(made(CUT)) == thumbnail(made())


@pytest.mark.parametrize("seed", range(3))
def test_the_canvas_matches_a_new_one_after_random_edits_and_gestures(draw, monkeypatch, seed):
    monkeypatch.setattr("ropewright_editor.scenery.scenery._MOST_PUT", (300, 2, 0)[seed])
    dice = random.Random(seed)
    gates = [rw.Instance(id=f"gate{n}", prefab="gate.rope.json", x=250 + 150 * n, y=100, layer="up") for n in range(2)]
    wall = rw.Wall(id="wall", points=((100, 300), (300, 560), (500, 300)), smooth=True, color=RED)
    designer = draw(ROCK, wall, *[CUT] * (seed != 1), *gates, files={"gate.rope.json": GATE})
    document, seen = designer.document, set()

    def shown(scenery):
        return [(entry.id, entry) for entry in scenery.standing_within((-(10**7), -(10**7), 10**7, 10**7)).things]

    edits = [
        lambda step: document.commit("Move", all_moved(document, step)),
        lambda _: document.commit("Delete", remove=set(document.selection) - {"start"}),
        document.show_move,
        lambda step: document.show_preview(all_moved(document, step)),
        lambda _: document.set_view_state(hidden_layers=document.view_state.hidden_layers ^ {"up"}),
        lambda _: document.history.undo(),
    ]
    for _ in range(16):
        document.show_preview()
        document.select(dice.sample(sorted(document.index), 1))
        dice.choice(edits)((dice.randint(-9000, 9000), dice.randint(-9000, 9000)))
        cached, fresh = pixels(grab(designer)), Scenery(document)
        fresh.catch_up()
        assert shown(scenery_of(document)) == shown(fresh)
        designer.tab.canvas.level_item.tiles.clear()
        assert (np.abs(cached - pixels(grab(designer))).max(axis=2) > 48).mean() < 0.0005
        seen.add(cached.tobytes())
    assert len(seen) > 6


def test_parts_that_are_slow_to_come_are_shown_when_they_do(draw, qtbot, monkeypatch):
    grab(designer := draw(ROCK))
    monkeypatch.setattr("ropewright_editor.scenery.scenery._PATIENCE", 0)
    designer.document.add("Add", [CUT])
    with qtbot.waitSignal(scenery_of(designer.document).repaint_needed):
        assert on_canvas(designer, (400, 335)) == wall_colour()
    assert on_canvas(designer, (400, 335)) == DARK.floor


def test_a_moved_instance_carries_its_parts(draw):
    designer = draw(rw.Instance(id="gate", prefab="gate.rope.json", x=300, y=300), files={"gate.rope.json": GATE})
    door = on_canvas(designer, (365, 275))
    designer.document.select(["gate"])
    designer.document.show_move((0, 15_000))
    assert on_canvas(designer, (365, 275)) == DARK.floor != door == on_canvas(designer, (365, 425))


def test_each_instance_has_one_wire_to_its_door_in_pieces(draw):
    gates = [rw.Instance(id=name, prefab="gate.rope.json", x=300, y=y) for name, y in (("a", 200), ("b", 400))]
    grab(designer := draw(*gates, files={"gate.rope.json": GATE}))
    wires = scenery_of(designer.document).circuit.connections()
    assert [[end.id for end in wire.ends] for wire in wires] == [["a/switch", "a/ring"], ["b/switch", "b/ring"]]


def test_a_broken_instance_is_a_placeholder_with_its_files_name(draw):
    designer = draw(broken := rw.Instance(id="gate", prefab="gone.rope.json", x=300, y=300))
    first = grab(designer)
    assert on_canvas(designer, (300, 300)) != DARK.floor
    assert colour_at(thumbnail(designer.document.level), 300, 300) != DARK.floor
    designer.document.commit("Rename", [altered(broken, prefab="lost.rope.json")])
    assert grab(designer) != first


def test_a_selected_wall_is_outlined_round_its_hole_too(draw):
    designer = draw(rw.Wall(id="w", points=((200, 200), (400, 200), (400, 400), (200, 400)), thickness=40, closed=True))
    designer.document.select(["w"])
    assert [on_canvas(designer, (260, y)) for y in (180, 220)] == [DARK.accent] * 2


@pytest.mark.parametrize("mode", ["dark", "light"])
@pytest.mark.parametrize("floor", ["#000000", "#ffffff", "#808080", DARK.accent, PRESETS["Blueprint"].floor])
def test_the_grid_and_the_selection_show_on_any_floor(draw, mode, floor):
    designer = draw(ROCK, style=Style(palette=Palette(floor=floor, wall=floor)))
    appearance().choose(mode)
    bare = pixels(grab(designer))
    assert on_canvas(designer, (50, 50)) == floor
    designer.tab.canvas.shows_grid = True
    gridded = pixels(grab(designer))
    designer.document.select(["rock"])
    x, y = designer.screen_point((300, 200)).toPoint().toTuple()
    assert np.abs(gridded - bare).max() >= 12
    assert np.abs(pixels(grab(designer)) - gridded)[y - 3 : y + 3, x].max() > 90
    appearance().choose("dark")


def test_built_in_colours_suit_the_projects_floor_and_not_the_windows_theme(qapp):
    text = rw.Text(id="sign", text="I", x=350, y=300, size=200)
    inks = [
        colour_at(thumbnail(made(text, style=Style(palette=Palette(floor=f)))), 350, 300)
        for f in ("#ffffff", "#000000")
    ]
    assert list(map(is_dark, inks)) == [True, False]


@pytest.mark.parametrize(
    "moving",
    [{"spin": rw.Spin(speed=9, when=("blue",))}, {"motion": rw.Motion(path=((0, 9),), mode="gate", when=("blue",))}],
)
def test_a_solid_that_a_signal_moves_takes_its_colour(qapp, moving):
    colour = thumbnail(made(rect(200, 200, 200, 200, **moving))).pixelColor(250, 230)
    assert colour.blue() > colour.red() + 40
    assert colour.name() != thumbnail(made(rect(200, 200, 200, 200))).pixelColor(250, 230).name()


def test_the_drawn_runs_dots_are_evenly_spaced_however_fast_it_ran():
    assert Trail([[(0, 0), (0, 0), (1, 0), (10, 0), (10, 9)]], "", "goal", None).dots(6).T.tolist() == [
        [0, 0],
        [6, 0],
        [10, 2],
        [10, 8],
    ]
    assert Trail([], "", "goal", None).dots(6).size == 0


def test_the_panes_scene_follows_new_assets(qapp):
    things = (
        ROCK,
        CUT,
        rw.Instance(id="i", prefab="p", x=300, y=100),
        rw.Image(id="m", image="m", x=50, y=400, width=40, height=40),
    )
    first = made(*things, prefabs={"p": GATE}, images={"m": png([RED])})
    document = Document(first)
    scene = GameScene(game := EditableGame(document.revision))
    for assets in (
        Assets(prefabs={"p": altered(GATE, objects=(rect(0, 0, 50, 50),))}, images={"m": png([RED])}),
        Assets(prefabs={"p": GATE}, images={"m": png([BLUE])}, style=Style(palette=PRESETS["Paper"])),
    ):
        before = in_pane(document.level, scene)
        document.set_assets(assets)
        game.begin(document.revision)
        assert before != in_pane(document.level, scene)
        assert np.abs(pixels(in_pane(document.level, scene)) - pixels(in_pane(document.level))).max() < 48


def test_the_pane_counts_and_names_a_solid_in_pieces_once(draw):
    trap = altered(
        GATE, objects=(altered(RING, open_when=(), deadly=True, must_touch=True), rw.Pickup(id="key", x=0, y=90))
    )
    designer = draw(rw.Instance(id="trap", prefab="trap.rope.json", x=100, y=100), files={"trap.rope.json": trap})
    pane = designer.window.play_pane
    pane.play()
    assert "Pickups 0/1 · Touching 0/1" in pane.score.text()
    designer.point_in_pane((300, 100), LEFT)
    designer.tick(30)
    assert "wall trap/ring" in pane.banner_bar.banner.headline


def test_a_game_goes_on_and_follows_while_its_prefab_is_edited(draw, tmp_path):
    designer = draw(rw.Instance(id="gate", prefab="gate.rope.json", x=300, y=300), files={"gate.rope.json": GATE})
    window, pane, level_tab = designer.window, designer.window.play_pane, designer.tab
    pane.play()
    session = pane.session
    window.files.open(tmp_path / "gate.rope.json")
    designer.document.add("Add", [rw.Pickup(id="key", x=0, y=90)])
    pane.catch_up()
    assert (pane.session, session.state.pickups) == (session, ("gate/key",))
    window.workspace.setCurrentWidget(level_tab)
    assert pane.session is session
    window.files.open(tmp_path / "gate.rope.json")
    pane.play()
    assert pane.session.state.pickups == ("gate/key",)
    window.workspace.discard(level_tab)
    assert pane.session is None


def test_the_drawn_run_runs_again_when_a_prefab_changes(draw, qtbot, tmp_path):
    things = rw.Instance(id="gate", prefab="gate.rope.json", x=200, y=300), rw.Goal(id="goal", x=300, y=100)
    designer = draw(*things, files={"gate.rope.json": GATE})
    runs, pane = designer.tab.part(LevelRuns), designer.window.play_pane
    pane.play()
    designer.point_in_pane((300, 100), LEFT)
    designer.tick(90)
    qtbot.waitUntil(lambda: bool(runs.trail and "still wins" in runs.trail.verdict))
    rw.save_level(altered(GATE, objects=(rect(0, -250, 20, 100, "saw", deadly=True),)), tmp_path / "gate.rope.json")
    designer.window.workspace.keeper.look()
    qtbot.waitUntil(lambda: "gate/saw" in runs.trail.verdict)


def test_a_projects_pictures_and_marks_follow_its_prefabs_and_its_look(launch, qtbot, tmp_path):
    rw.save_level(GATE, prefab := tmp_path / "gate.rope.json")
    rw.save_level(level(rw.Instance(id="gate", prefab=prefab.name, x=300, y=300)), file := tmp_path / "one.rope.json")
    rw.save_level(level(), tmp_path / "first.rope.json")
    save_project(Project(levels=("first.rope.json", file.name)), tmp_path / "game.project.json")
    projects = launch(tmp_path / "game.project.json").window.projects
    watch = projects.watch
    qtbot.waitUntil(lambda: watch.mark_of(file).status == "unproved")
    whole = watch.picture_of(file)
    prefab.unlink()
    watch.look()
    qtbot.waitUntil(lambda: watch.mark_of(file).status == "broken")
    assert watch.picture_of(file) not in (whole, None)
    projects.current.edit(style=Style(palette=PRESETS["Paper"]))
    qtbot.waitUntil(lambda: floor_in(watch.picture_of(file)) == PRESETS["Paper"].floor)


def floor_in(picture):
    return picture.pixelColor(picture.width() // 2, picture.height() * 7 // 8).name()


def test_a_listed_level_far_from_its_project_is_pictured_in_its_look(launch, qtbot, tmp_path):
    (file := tmp_path / "levels/deep/one.rope.json").parent.mkdir(parents=True)
    rw.save_level(level(), file)
    project = Project(levels=("levels/deep/one.rope.json",), style=Style(palette=PRESETS["Paper"]))
    save_project(project, tmp_path / "game.project.json")
    watch = launch(tmp_path / "game.project.json").window.projects.watch
    qtbot.waitUntil(lambda: watch.picture_of(file) is not None)
    assert floor_in(watch.picture_of(file)) == PRESETS["Paper"].floor


@pytest.mark.parametrize("ratio", [1, 1.25, 2])
def test_no_line_shows_where_rock_is_split_round_a_hole(ratio):
    for x in (300.25, 300.5, 300.75):
        hole = rw.Room(id="hole", points=((x, 330), (x + 100, 330), (x + 100, 400), (x, 400)))
        picture = thumbnail(made(ROCK, hole), ratio=ratio)
        assert (
            len({picture.pixel(round(column * ratio), round(260 * ratio)) for column in np.arange(250, 550, 0.5)}) == 1
        )
