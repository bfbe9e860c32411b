"""Instances, and the other files that a level names."""

import json

import pytest
import shapely
from msgspec.structs import replace

import ropewright as rw
from ropewright._formats.images.reading import MAX_IMAGE_BYTES
from ropewright._model.level import assets_of
from ropewright._resolve.resolution import detached, resolved
from support.drawing import png, png_header
from support.images import raw_png
from support.levels import hold, level, path, polygon, rect, spin, switch

PNG = png(1, 1)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "game/parts").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "game")
    return tmp_path / "game"


def prefab(name, *things):
    rw.save_level(rw.Level(size=(100, 100), objects=things), f"parts/{name}.rope.json")


def placed(name, x=500, y=500, id="i", within="parts/", **fields):
    return rw.Instance(id=id, prefab=f"{within}{name}.rope.json", x=x, y=y, **fields)


def opened(*things, **settings):
    rw.save_level(level(*things, **settings), "a.rope.json")
    return rw.load_level("a.rope.json")


def problems(scene):
    return [problem for problem in rw.check_level(scene) if problem.code != "no-goal"]


def test_each_instance_has_its_own_private_signals_even_when_nested():
    doors = rect(50, 0, 9, 40, "door", open_when=[".go"]), rect(70, 0, 9, 40, "shared", open_when=["alarm"])
    prefab("gate", switch(0, 0, ".go"), replace(switch(0, 0, "alarm"), id="bell"), *doors, rw.Start(id="s", x=0, y=0))
    prefab("pair", placed("gate", 0, 0, "a", ""), placed("gate", 0, 100, "b", ""))
    scene = opened(placed("pair", 300, 300, "one pair"), placed("pair", 600, 300, "two"), speed=None)
    assert problems(scene) == []
    game = rw.Game(scene)
    hold(game, 1, to=(100, 400))
    hold(game, 2, to=(300, 400))
    assert [name for name in game.state.open if name.endswith("door")] == ["one pair/b/door"]
    assert len(game.state.open) == 5


@pytest.mark.parametrize("flip", [False, True])
@pytest.mark.parametrize("angle", [0, 90, 180, 33.3, -270])
def test_an_instance_is_its_prefab_flipped_turned_and_moved_and_so_is_a_detached_one(angle, flip):
    things = (
        rect(10, 10, 40.01, 20, "r"),
        rect(-90, 10, 40, 20, "tilted", angle=20, spin=spin(50, 7, -3)),
        rw.Pillar(id="p", x=70, y=-40, radius=20, sides=5, angle=10, motion=path((30, 10))),
        polygon((0, 60), (50, 70), (10, 90), id="g", spin=spin(-70)),
        rw.Wall(id="w", points=[(-90, -90), (-30, -80), (-50, -30)], closed=True, spin=spin(30, 5, 5)),
        rw.Orb(id="o", x=100, y=100, spin=spin(90, -20, 0)),
        rw.Turret(id="t", x=0, y=-120, aim=-60, period=0.2),
    )
    prefab("mix", *things)
    scene = opened(instance := placed("mix", angle=angle, flip=flip))
    loose = replace(scene, objects=[scene.objects[0], *detached(instance, assets_of(scene))])
    alone, *games = map(rw.Game, (level(*things, start=(-300, 300), origin=(-500, -500)), scene, loose))

    def shapes(game):
        state, solids = game.state, {}
        for name, ring in state.solids.items():
            solids.setdefault(name.removeprefix("i/").partition("#")[0], []).append(shapely.Polygon(ring))
        points = {"points": [*map(shapely.Point, (*state.orbs.values(), *state.bullets))]}
        return {name: shapely.union_all(each) for name, each in (solids | points).items()}

    for _ in range(2):
        for game in games:
            assert shapes(game).keys() == shapes(alone).keys()
            for name, shape in shapes(alone).items():
                expected = shapely.affinity.scale(shape, -1 if flip else 1, 1, origin=(0, 0))
                expected = shapely.affinity.translate(shapely.affinity.rotate(expected, angle, (0, 0)), 500, 500)
                assert expected.hausdorff_distance(shapes(game)[name]) < 0.15, name
        for game in (alone, *games):
            hold(game, 40)


def test_a_prefabs_corridor_cuts_only_its_own_solids_and_the_levels_cuts_them_too():
    prefab("pass", rect(0, -100, 20, 200, "rock"), rw.Corridor(id="c", points=[(-100, 0), (100, 0)]))
    cut = rw.Corridor(id="c", points=[(400, 560), (600, 560)], width=10)
    scene = opened(rect(440, 490, 20, 20, "own"), placed("pass"), cut)
    assert sorted(shapely.Polygon(ring).area for ring in rw.Game(scene).state.solids.values()) == [400, 500, 700, 1400]


def test_the_phase_of_an_instance_shifts_its_motions():
    prefab("piston", rect(0, 0, 10, 10, "r", motion=path((100, 0), phase=0.875)))
    assert rw.Game(opened(placed("piston", phase=0.375))).state.solids["i/r"][0] == (550, 500)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("gone", "parts/gone.rope.json cannot be used: no such file"),
        ("outer", "parts/gone.rope.json cannot be used"),
        ("broken", "parts/broken.rope.json cannot be used: .*JSON"),
        ("ping", "parts/ping.rope.json contains itself: .* → parts/pong.rope.json → "),
        ("home", "contains itself"),
        ("folder", "no ordinary file"),
        ("deep40", "nested more than 32 deep"),
        ("many30", "limit of 200,000 objects"),
    ],
)
def test_a_prefab_that_cannot_be_used_is_an_error_and_the_level_still_saves_whole(folder, name, words):
    prefab("outer", placed("gone", within=""))
    prefab("ping", placed("pong", within=""))
    prefab("pong", placed("ping", within="../parts/"))
    prefab("home", placed("a", within="../"))
    (folder / "parts/broken.rope.json").write_text("{")
    (folder / "parts/folder.rope.json").mkdir()
    for stem, copies in (("deep", 1), ("many", 9)):
        prefab(f"{stem}0", rect(0, 0, 1, 1))
        for depth in range(40 if name.startswith(stem) else 0):
            prefab(f"{stem}{depth + 1}", *(placed(f"{stem}{depth}", 0, 0, str(k), "") for k in range(copies)))
    scene = opened(placed(name))
    (problem,) = problems(scene)
    assert (problem.severity, problem.objects) == ("error", ("i",))
    with pytest.raises(rw.LevelError, match=words):
        rw.Game(scene)
    rw.save_level(scene, "b.rope.json")
    assert (folder / "b.rope.json").read_bytes() == (folder / "a.rope.json").read_bytes()


def test_a_level_saved_elsewhere_names_the_same_files(folder):
    (folder / "parts/dot.png").write_bytes(PNG)
    prefab("lamp", rw.Pickup(id="p", x=0, y=0, sprite="dot.png"))
    scene = opened(placed("lamp"), rw.Image(id="m", x=9, y=9, width=5, height=5, image="parts\\dot.png"))
    rw.save_level(scene, "../moved.rope.json")
    moved = rw.load_level("../moved.rope.json")
    assert (moved.objects[1].prefab, moved.objects[2].image) == ("game/parts/lamp.rope.json", "game/parts/dot.png")
    assert resolved(moved).objects[1].sprite == "game/parts/dot.png"
    assert problems(moved) == []


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (None, "no such file"),
        (b"<svg/>", "no PNG, JPEG, GIF or WebP"),
        (PNG + bytes(MAX_IMAGE_BYTES), "limit of 4 MB"),
        (png_header(6000, 5000), "limit of 25 megapixels"),
        (png_header(900_000, 1), "900,000 × 1"),
    ],
    ids=["missing", "other", "large", "vast", "long"],
)
def test_an_image_that_cannot_be_used_is_a_warning(folder, content, words):
    if content:
        (folder / "a.png").write_bytes(content)
    (problem,) = problems(opened(rw.Pickup(id="p", x=300, y=300, sprite="a.png")))
    assert (problem.severity, problem.code, words in problem.message) == ("warning", "bad-image", True)


def test_only_the_image_that_passes_a_level_s_budget_is_left_out(folder):
    for number, side in enumerate((4500, 4500, 4500, 4500, 10)):
        (folder / f"{number}.png").write_bytes(raw_png((side, side), 1, 0, [bytes((side + 7) // 8)] * side))
    (problem,) = problems(opened(*(rw.Pickup(id=f"p{n}", x=300 + 50 * n, y=300, sprite=f"{n}.png") for n in range(5))))
    assert (problem.objects, "limit of 64 megapixels" in problem.message) == (("p3",), True)


def test_a_file_that_is_only_a_prefab_needs_no_start_or_goal():
    assert rw.check_level(rw.Level(size=(9, 9), prefab=True, objects=[rect(-50, -50, 9, 9, open_when=["a"])])) == []


def declare(file, *fields, **more):
    kinds = [{"name": "lamp", "color": "#F80", "fields": fields, **more}]
    file.write_text(json.dumps({"format": "ropewright-project", "version": 1, "levels": [], "kinds": kinds}))


def lamp(kind="lamp", **values):
    return rw.Entity(id=f"e{len(values)}", kind=kind, x=200 + 9 * len(values), y=9, properties=values)


WATTS = {"name": "watts", "type": "number", "min": 5, "max": 100}
HUE = {"name": "hue", "type": "choice", "options": ["Warm white", "Red"], "default": "Red"}


@pytest.mark.parametrize("place", [".", ".."])
def test_an_entity_takes_defaults_and_checks_from_the_project_beside_it(folder, place):
    declare(folder / place / "g.project.json", WATTS, HUE, {"name": "lit", "type": "flag"})
    scene = opened(lamp(), lamp(watts="60", own=[1]), lamp(watts=101, hue="red", lit=1), lamp("torch", a=1))
    plain, typed, wrong, _ = resolved(scene).objects[1:]
    assert (plain.properties, plain.color) == ({"watts": 5, "hue": "Red", "lit": False}, "#ff8800")
    assert (typed.properties["watts"], typed.properties["own"], wrong.properties["watts"]) == (60, [1], 101)
    assert [problem.code for problem in problems(scene)] == ["bad-value", "bad-value", "unknown-kind"]


def test_renaming_or_removing_a_field_or_a_kind_loses_no_value(folder):
    declare(folder / "g.project.json", WATTS | {"name": "power", "formerly": ["watts"]}, formerly=["bulb"])
    scene = opened(lamp("bulb", watts=60, hue="Red"))
    assert (resolved(scene).objects[1].kind, resolved(scene).objects[1].properties) == (
        "lamp",
        {"power": 60, "hue": "Red"},
    )
    assert scene.objects[1].properties == {"watts": 60, "hue": "Red"}


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ([WATTS, WATTS], 'the field "watts" is used twice'),
        ([WATTS | {"default": 1}], "entry 1: default: must be from 5 to 100"),
        ([WATTS | {"type": "colour"}], "type: must be"),
        ([HUE | {"options": []}], "needs at least one"),
    ],
)
def test_a_broken_project_is_named_and_the_level_still_plays(folder, fields, words):
    declare(folder / "g.project.json", *fields)
    (problem,) = problems(opened())
    assert (problem.code, words in problem.message, "g.project.json" in problem.message) == ("bad-project", True, True)


@pytest.mark.parametrize("key", ["color", "group"])
def test_the_new_keys_stay_a_designers_own_in_version_1(folder, key):
    wall = {"id": "r", "type": "rect", "x": 0, "y": 0, "width": 9, "height": 9, key: "#123456"}
    raw = {"format": "ropewright-level", "version": 1, "size": [99, 99], "prefab": "mine", "objects": [wall]}
    (folder / "a.rope.json").write_text(json.dumps(raw))
    old = rw.load_level("a.rope.json")
    assert (getattr(old.objects[0], key), old.prefab, rw.save_level(old, "b.rope.json")) == ("", False, [])
    assert json.loads((folder / "b.rope.json").read_text()) == raw
    assert (
        len(rw.save_level(replace(old, objects=[*old.objects, rect(0, 0, 1, 1, **{key: "#fff"})]), "b.rope.json")) == 2
    )
    new = rw.load_level("b.rope.json")
    assert (new.objects[0].properties, new.properties) == ({key: "#123456"}, {"prefab": "mine"})
    assert getattr(new.objects[1], key).startswith("#fff")
