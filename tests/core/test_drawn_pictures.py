"""Curves, corridors, prefabs, art and entities in SVG pictures and Godot scenes."""

import json
from base64 import b64encode
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace

import ropewright as rw
from support.drawing import STYLE, WORDS, drawn_project
from support.levels import level, path, rect
from support.programs import require_program, run_program


def picture_of(folder, scene, run=None):
    rw.export_level(scene, folder / "p.svg", run=run)
    return ElementTree.parse(folder / "p.svg").getroot()


def titles(root):
    return [title.text for title in root.iterfind("{*}g/{*}title")]


def test_a_picture_goes_from_the_floor_up_with_plain_text_and_each_image_once(tmp_path):
    root = picture_of(tmp_path, drawn_project(tmp_path))
    assert titles(root)[:7] == [
        *("image rug", "rect rock", "rect rock", "wall ring", "polygon blob", "rect gate/door", "text sign")
    ]
    assert [line.text for line in root.iterfind(".//{*}text")] == WORDS.splitlines()
    red = b64encode((tmp_path / "art/red.png").read_bytes()).decode()
    assert ((tmp_path / "p.svg").read_text().count(red), len(root.findall(".//{*}use"))) == (1, 3)
    ring = root.find("{*}g[@fill='#aa3300']/{*}path")
    assert (root.find("{*}rect").get("fill"), ring.get("d").count("Z")) == ("#f6f1e4", 2)


def test_a_marker_whose_image_is_missing_keeps_its_glyph(tmp_path):
    goal = picture_of(tmp_path, level(rw.Goal(id="g", x=9, y=9, sprite="gone.png"))).find("{*}g[@class='goal']")
    assert (goal.find("{*}use"), bool(goal.findall(".//{*}path"))) == (None, True)


def test_only_solids_of_one_look_that_stay_together_are_joined(tmp_path):
    fields = [{}, {}, {"deadly": True}, {"motion": path((0, 9))}, {"motion": path((0, -9))}]
    row = [rect(200 + 10 * n, 0, 10, 10, f"r{n}", color="#123456", **more) for n, more in enumerate(fields)]
    assert titles(picture_of(tmp_path, level(*row))) == ["rect r0", "rect r2", "rect r3", "rect r4", "start"]


def test_a_door_in_pieces_opens_as_one_and_has_one_badge(tmp_path):
    square = (300, 300), (400, 300), (400, 400), (300, 400)
    door = rw.Wall(id="door", points=square, closed=True, open_when=["not red"])
    root = picture_of(tmp_path, level(door), [rw.Input()])
    (shape,) = root.findall("{*}g[@class='polygon']/{*}path")
    assert (shape.get("stroke-dasharray"), len(root.findall("{*}g[@class='badge not']"))) == ("4 4", 1)


REPORTER = """extends SceneTree
func _init():
    var root = load("res://scenes/l.tscn").instance()
    var names = []
    for node in root.get_children():
        names.append(node.name)
    var rug = root.get_node_or_null("rug/Image")
    print("REPORT", to_json([
        names, root.get_node("sign/Text").text, root.get_node("ring_2/Shape").color.to_html(false),
        root.get_node("light").get_meta("power"), root.get_node("rug").get_meta("image"),
        [rug.texture.get_width(), rug.margin_right] if rug else null, root.has_node("exit/Shape"),
    ]))
    quit()
"""


def test_godot_loads_the_scene_before_and_after_it_has_imported_the_images(tmp_path):
    require_program("godot3-server")
    scene = drawn_project(tmp_path)
    (tmp_path / "scenes").mkdir()
    (tmp_path / "project.godot").write_text("config_version=4\n")
    (tmp_path / "report.gd").write_text(REPORTER)

    def loaded():
        notices = rw.export_level(scene, tmp_path / "scenes/l.tscn", format="godot3")
        done = run_program(tmp_path, "godot3-server", "--path", ".", "-s", "report.gd")
        return notices, *json.loads(done.stdout.partition("REPORT")[2].splitlines()[0])

    (notice,), names, *facts = loaded()
    assert notice.endswith("named only in metadata: ../art/red.png, ../art/green.png")
    assert (names[:3], names[8:10]) == (["Floor", "rug", "rock"], ["sign", "start"])
    assert facts == [WORDS, "aa3300", 40, "../art/red.png", None, True]
    for name in ("red", "green"):  # as Godot's editor leaves an image that it has imported
        (tmp_path / f"{name}.tres").write_text(
            '[gd_resource type="AtlasTexture" format=2]\n[resource]\nregion = Rect2(0, 0, 4, 2)\n'
        )
        (tmp_path / f"art/{name}.png.import").write_text(
            f'[remap]\nimporter="texture"\ntype="AtlasTexture"\npath="res://{name}.tres"\n'
        )
    notices, *_, rug, has_glyph = loaded()
    assert (notices, rug, has_glyph) == ([], [4, 40], False)


@pytest.mark.parametrize(("is_tiled", "mode"), [(True, 1), (False, 6)])
def test_the_godot_4_scene_has_godot_4s_names_for_art(tmp_path, is_tiled, mode):
    scene = drawn_project(tmp_path, replace(STYLE, background="art/red.png", tiled=is_tiled))
    for name in ("project.godot", "art/red.png.import", "art/green.png.import"):
        (tmp_path / name).touch()
    assert rw.export_level(scene, tmp_path / "l.tscn") == []
    text = (tmp_path / "l.tscn").read_text(encoding="utf-8")
    for words in (
        '[ext_resource type="Texture2D" path="res://art/red.png" id="1"]',
        f'parent="Floor"]\nexpand_mode = 1\ntexture = ExtResource("1")\nstretch_mode = {mode}\noffset_left = -400',
        "theme_override_font_sizes/font_size = 20",
        'metadata/tint = "warm"',
        'metadata/part_of = "rock"',
    ):
        assert words in text
