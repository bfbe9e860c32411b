"""Curves, corridors, prefabs, art and entities in Godot scenes."""

import json
import re

import pytest
from msgspec.structs import replace

import ropewright as rw
from support.drawing import STYLE, WORDS, drawn_project
from support.levels import level, rect
from support.programs import require_program, run_program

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


def test_a_marker_faces_its_aim_and_lies_over_the_solids(tmp_path):
    rw.export_level(level(rw.Turret(id="gun", x=50, y=50, aim=90), rect(0, 0, 9, 9, "rock")), tmp_path / "l.tscn")
    nodes = (tmp_path / "l.tscn").read_text(encoding="utf-8").split("[node ")
    assert [node.split('"')[1] for node in nodes if 'parent="."' in node] == ["rock", "start", "gun"]
    lists = re.findall(r"Array\((.*)\)", "".join(node for node in nodes if 'parent="gun' in node))
    numbers = [float(number) for each in lists for number in each.split(",")]
    assert max(numbers[1::2]) > max(numbers[::2]) + 5  # Its barrel points down.
