"""Exports, opened by the programs that they are for."""

import collections
import json
import runpy
import shutil
import sys
from pathlib import Path

import jsonschema
import msgspec
import pytest
import pytiled_parser
import shapely
from hypothesis import given
from hypothesis import strategies as st

import ropewright as rw
from ropewright._api.files import file_at, path_to
from ropewright._api.levels import with_files_renamed
from ropewright._drawing.floors import draw_floor
from ropewright._drawing.look import Look
from ropewright._formats.stored.schema import schemas
from ropewright._kinds import KINDS, glyph_of
from ropewright._kinds.appearance import chosen_colour, is_floor_dark
from ropewright._kinds.badges import badges_for
from ropewright._kinds.glyph import Colour, resolve_paint
from ropewright._model.level import assets_of, with_checked_objects
from ropewright._model.motion import offset_at
from ropewright._model.objects import Marker
from ropewright._model.shapes import outline_of
from ropewright._model.wiring import signals_of
from ropewright._resolve.pieces import plain_object
from ropewright._resolve.resolution import resolved
from ropewright._sim.geometry.lattice import to_pixels, to_point
from ropewright._sim.geometry.outline import Outline
from support.kinds import one_of_each
from support.levels import level, path, polygon, rect
from support.mechanics import every_mechanic
from support.programs import run_program
from support.scenes import grid_points, half_grid_points, solids

ROOT = Path(__file__).parents[2]
SAMPLE = Path(__file__).parent / "samples" / "version-1.rope.json"
DRAWN = SAMPLE.with_name("drawing") / "levels" / "one.rope.json"
ODD = "Ключ \"a\" <b> & 'c' \\n \\ \n\ttwo\r\nlines ]]> "
AWKWARD = level(
    rect(
        123456.78,
        100.01,
        40.07,
        200.03,
        ODD,
        angle=33.333333,
        name=ODD,
        layer=ODD,
        motion=path((1234.56, 0.01), phase=1 / 3),
    ),
    polygon((5000.01, 5000.02), (5100.03, 5000), (5040, 5040.07), (5000, 5100), id="a/b", name="\x01", layer="Level"),
    rw.Turret(
        id="a.b", x=900, y=9, properties={ODD: ODD, "range": 5, "n": [1, None], "big": 2**40, "f": 2.0, "": True}
    ),
    name=ODD,
    size=(200_000.5, 6000),
    origin=(-7.25, 0),
    properties={"rope_length": "mine"},
)
LEVELS = {
    file.name: rw.load_level(file) for file in (*sorted((ROOT / "levels").glob("*.rope.json")), SAMPLE, DRAWN)
} | {
    "awkward": AWKWARD,
    "every kind": one_of_each(),
    "every mechanic": every_mechanic(),
}
TRICKLE_CHARGE = {
    file.name: rw.load_level(file) for file in sorted((ROOT / "levels/trickle-charge").glob("*.rope.json"))
}
MARKERS = [name for name, kind in KINDS.items() if issubclass(kind.record, Marker)]
each_level = pytest.mark.parametrize("name", LEVELS)


def needs(program, package):
    return pytest.mark.skipif(not shutil.which(program), reason=f"needs {program}, from Debian's package {package}")


def with_copies(original, export):
    """The level with its paths leading to the copies beside this export, which are laid out as in its home."""
    if (assets := assets_of(original)).folder is None:
        return original
    return with_files_renamed(
        original, lambda path: f"{export}.files/{path_to(file_at(assets.folder, path), assets.homes[0])}"
    )


@each_level
@pytest.mark.parametrize("ending", ["tmx", "tmj"])
def test_a_tiled_export_comes_back_the_same_and_loads_in_pytiled_parser(tmp_path, name, ending):
    file = tmp_path / f"map.{ending}"
    rw.export_level(LEVELS[name], file)
    assert rw.import_level(file) == (with_copies(LEVELS[name], file.name), [])
    if name != "awkward":  # the peer reads files in the locale's encoding
        groups = pytiled_parser.parse_map(file).layers
        found = [
            thing
            for group in groups
            for layer in group.layers
            for thing in layer.tiled_objects
            if "ropewright" in thing.properties
        ]
        assert len(found) == len(LEVELS[name].objects)


@needs("tiled", "tiled")
@each_level
@pytest.mark.parametrize(("ours", "theirs"), [("tmx", "tmx"), ("tmj", "tmx"), ("tmx", "json")])
def test_a_level_passes_through_tiled_unchanged(tmp_path, name, ours, theirs):
    rw.export_level(LEVELS[name], tmp_path / f"ours.{ours}")
    run_program(tmp_path, "tiled", "--export-map", theirs, f"ours.{ours}", f"theirs.{theirs}")
    assert rw.import_level(tmp_path / f"theirs.{theirs}") == (with_copies(LEVELS[name], f"ours.{ours}"), [])


def test_moves_resizes_copies_and_typed_values_made_in_tiled_are_followed(tmp_path):
    file, original = tmp_path / "map.tmj", LEVELS[SAMPLE.name]
    rw.export_level(original, file)
    tiled = json.loads(file.read_text())
    layers = [layer for group in tiled["layers"] for layer in group["layers"]]
    by_type = {thing["type"]: thing for layer in layers for thing in layer["objects"]}
    by_type["rect"] |= {"x": 300, "y": 50, "width": 100, "height": 20, "rotation": 90}
    by_type["pillar"]["x"] += 10
    by_type["goal"] |= {"width": 80, "height": 80}
    next(entry for entry in by_type["turret"]["properties"] if entry["name"] == "period")["value"] = 0.25
    layers[0]["objects"].append(by_type["pickup"] | {"id": 99, "x": 0})
    file.write_text(json.dumps(tiled))
    things = {thing.id: thing for thing in rw.import_level(file)[0].objects}
    assert outline_of(things["wall"]) == tuple(map(to_point, ((300, 50), (300, 150), (280, 150), (280, 50))))
    assert things["p1"] == msgspec.structs.replace(original.objects[4], x=410)
    assert (things["exit"].x, things["exit"].radius, things["turret"].period) == (895, 40, 0.25)
    assert sorted(thing.x for thing in things.values() if thing.type == "pickup") == [12, 700]
    assert (things["wall"].deadly, things["wall"].properties) == (True, original.objects[2].properties)


def colour_of(thing, scene):
    """A marker that sends has its signal's."""
    if chosen := chosen_colour(assets_of(scene).style, thing):
        return Colour(chosen, chosen)
    signal = isinstance(thing, Marker) and getattr(thing, "signal", "")
    return badges_for(signals_of(scene.objects))[signal].colour if signal else KINDS[thing.type].colour


def paints_of(thing, scene):
    if isinstance(thing, rw.Floor):  # It has the fill of every other picture, and its glyph is only an icon.
        return {draw_floor(thing, Look(assets_of(scene).style)).paint.fill[:7]}
    paints = (paint for shape in glyph_of(thing) for paint in (shape.fill, shape.stroke) if paint)
    is_dark = is_floor_dark(assets_of(scene).style)
    return {resolve_paint(paint, colour_of(thing, scene), is_dark=is_dark)[0] for paint in paints}


def patch_paint(thing, scene):
    return {colour_of(thing, scene).dark} if thing.type == "patch" else set()


GODOT_REPORTER = """extends SceneTree
func _init():
    var report = {}
    for file in OS.get_cmdline_args():
        if file.ends_with(".level"):
            var things = {}
            for node in load("res://" + file.replace(".level", ".tscn")).instance().get_children():
                var facts = {"class": node.get_class(), "pieces": [], "zone": null, "paints": [], "rules": {}}
                facts["has_pivot"] = node.has_node("Pivot")
                for key in ["open_when", "spin", "when"]:
                    if node.has_meta(key) and node.get_meta(key):
                        facts.rules[key] = node.get_meta(key)
                for child in node.get_children():
                    if child is CollisionPolygon2D:
                        var piece = []
                        for point in child.polygon:
                            piece.append([point.x + node.position.x, point.y + node.position.y])
                        facts.pieces.append(piece)
                    child = child.get_child(0) if child.name == "Centre" else child
                    var is_glyph = child.name == "Shape" and not node is PhysicsBody2D
                    for part in ([child] if child.polygon else []) + child.get_children() if is_glyph else []:
                        if part is Line2D and part.points.size() > 1:
                            facts.paints.append(part.default_color.to_html(false))
                        elif part is Polygon2D and Geometry.triangulate_polygon(part.polygon):
                            facts.paints.append(part.color.to_html(false))
                        else:
                            facts.paints.append("cannot be drawn")
                    if child.name == "Zone":
                        facts.zone = child.get_child(0).shape.radius
                if node is Path2D:
                    things["path of " + node.get_meta("follower")] = node.curve.get_point_count()
                elif node.has_meta("id"):
                    facts["name"] = node.get_meta("name").to_utf8().hex_encode()
                    things[node.get_meta("id").to_utf8().hex_encode()] = facts
            report[file] = things
    print("REPORT", to_json(report))
    quit()
"""


def godot_report(folder, levels):
    (folder / "project.godot").write_text("config_version=4\n")
    (folder / "report.gd").write_text(GODOT_REPORTER)
    for number, scene in enumerate(levels):
        rw.export_level(scene, folder / f"{number}.tscn", format="godot3")
    done = run_program(
        folder, "godot3-server", "--path", ".", "-s", "report.gd", *(f"{n}.level" for n in range(len(levels)))
    )
    return json.loads(done.stdout.partition("REPORT")[2].splitlines()[0])


def covers_exactly(pieces, points):
    """Say whether the pieces, which are lists of points, make up this polygon."""
    whole = shapely.Polygon(points)
    return shapely.union_all([*map(shapely.Polygon, pieces)]).symmetric_difference(whole).area < 0.01 * whole.length


@needs("godot3-server", "godot3-server")
def test_godot_loads_trickle_charge_with_its_floors_areas_and_crates(tmp_path):
    report, seen = godot_report(tmp_path, TRICKLE_CHARGE.values()), set()
    for number, source in enumerate(TRICKLE_CHARGE.values()):
        for thing in resolved(source).objects:
            facts = report[f"{number}.level"][thing.id.encode().hex()]
            assert "cannot be drawn" not in facts["paints"]
            if isinstance(thing, rw.Floor):
                assert covers_exactly(facts["pieces"], thing.points)
                seen.add("floor")
            elif getattr(thing, "area", None) and not (thing.motion or thing.spin):
                assert covers_exactly(facts["pieces"], [(thing.x + x, thing.y + y) for x, y in thing.area])
                seen.add("area")
            elif getattr(thing, "pushable", False):
                assert facts["class"] == "KinematicBody2D"
                seen.add("crate")
    assert seen == {"floor", "area", "crate"}


@pytest.mark.parametrize("name", TRICKLE_CHARGE)
def test_trickle_charge_comes_back_from_tiled_maps_and_fits_the_schema(tmp_path, name):
    original = TRICKLE_CHARGE[name]
    for file in ("map.tmx", "map.tmj"):
        rw.export_level(original, tmp_path / file)
        assert rw.import_level(tmp_path / file) == (with_copies(original, file), [])
    rw.export_level(original, tmp_path / "out.game.json")
    validator = jsonschema.Draft202012Validator(schemas()["level.schema.json"])
    for file in (ROOT / "levels/trickle-charge" / name, tmp_path / "out.game.json"):
        validator.validate(json.loads(file.read_bytes()))


@needs("godot3-server", "godot3-server")
def test_godot_loads_every_level_with_the_right_collision_points(tmp_path):
    report = godot_report(tmp_path, LEVELS.values())
    for number, source in enumerate(LEVELS.values()):
        scene = resolved(source)
        rw.export_level(source, tmp_path / "peer.game.json")
        loaded, entries = report[f"{number}.level"], json.loads((tmp_path / "peer.game.json").read_text())["objects"]
        for entry, thing in zip(entries, scene.objects, strict=True):
            facts = loaded[entry["id"].encode().hex()]
            assert (facts["name"], facts["zone"]) == (
                entry["name"].encode().hex(),
                entry.get(KINDS[entry["type"]].zone_field),
            )
            assert {f"#{paint}" for paint in facts["paints"]} == paints_of(thing, scene) | patch_paint(thing, scene)
            if isinstance(thing, rw.Solid):
                assert facts["class"] == ("KinematicBody2D" if thing.motion or thing.spin else "StaticBody2D")
            assert facts["rules"] == {key: entry[key] for key in ("open_when", "spin", "when") if entry.get(key)}
            assert facts["has_pivot"] == bool(entry.get("spin"))
            if isinstance(thing, rw.Floor):
                assert covers_exactly(facts["pieces"], thing.points)
                continue
            dx, dy = to_pixels(offset_at(thing, 0))
            flat = [[part for x, y in piece for part in (x - dx, y - dy)] for piece in facts["pieces"]]
            assert flat == [
                pytest.approx([part for point in piece for part in point], abs=0.01)
                for piece in entry.get("convex", [])
            ]
        assert sum(key.startswith("path of") for key in loaded) == sum(bool(entry.get("motion")) for entry in entries)


def test_the_godot_4_scene_uses_godot_4s_names(tmp_path):
    rw.export_level(LEVELS[SAMPLE.name], tmp_path / "l.tscn")
    text = (tmp_path / "l.tscn").read_text(encoding="utf-8")
    for words in (
        "format=3]",
        'type="AnimatableBody2D"',
        'curve = SubResource("Curve2D_',
        "point_count = 4",
        "metadata/zone = 90",
    ):
        assert words in text
    assert not any(old in text for old in ("Pool", "__meta__", "Position2D", "Kinematic"))


@pytest.mark.parametrize("name", ["game", "rope"])
def test_every_kind_comes_back_from_a_json_export(tmp_path, name):
    rw.export_level(one_of_each(), tmp_path / "out", format=name)
    scene = one_of_each() if name == "rope" else resolved(one_of_each())
    assert rw.load_level(tmp_path / "out") == with_checked_objects(scene, map(plain_object, scene.objects))
    jsonschema.validate(json.loads((tmp_path / "out").read_text()), schemas()["level.schema.json"])


@pytest.mark.parametrize("name", [name for name in MARKERS if name != "entity"])
def test_a_point_given_a_kind_s_class_in_our_map_becomes_that_kind(tmp_path, name):
    file = tmp_path / "map.tmj"
    rw.export_level(rw.Level(size=(90, 90)), file)
    layer = {"type": "objectgroup", "objects": [{"id": 1, "class": name, "x": 5, "y": 6, "point": True}]}
    file.write_text(json.dumps(json.loads(file.read_text()) | {"layers": [layer]}))
    made, report = rw.import_level(file)
    assert ([(thing.type, thing.x, thing.y) for thing in made.objects], report) == ([(name, 5, 6)], [])


@given(solids(), st.lists(grid_points | half_grid_points, min_size=30, max_size=30))
def test_the_edge_test_agrees_with_the_engine_on_edges_too(tmp_path_factory, solid, probes):
    file = tmp_path_factory.getbasetemp() / "engine.game.json"
    rw.export_level(level(solid, start=(500, 500)), file)
    pieces = [
        list(zip(piece, piece[1:] + piece[:1], strict=True))
        for piece in json.loads(file.read_text())["objects"][1]["convex"]
    ]
    for x, y in probes:
        is_in = any(
            all((x - x1) * (y2 - y1) - (y - y1) * (x2 - x1) <= 0 for (x1, y1), (x2, y2) in edges) for edges in pieces
        )
        assert is_in == (Outline(outline_of(solid)).compare_distance(to_point((x, y)), 0) <= 0)


def test_the_schemas_are_current_and_tell_good_files_from_bad():
    current = schemas()
    assert {name: json.loads((ROOT / "resources" / name).read_text(encoding="utf-8")) for name in current} == current
    for name, schema in current.items():
        pattern = f"*.{name.replace('level', 'rope').replace('.schema', '')}"
        files = [*(ROOT / "levels").rglob(pattern), *SAMPLE.parent.rglob(pattern)]
        assert files
        for file in files:
            jsonschema.validate(json.loads(file.read_text(encoding="utf-8")), schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(
            json.loads(SAMPLE.read_text(encoding="utf-8").replace('"range": 250', '"range": -1')),
            current["level.schema.json"],
        )


@pytest.mark.parametrize("name", ["welcome", "09-gauntlet"])
def test_the_pygame_program_of_the_guide_plays(monkeypatch, name):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    pygame, frames = pytest.importorskip("pygame"), iter(range(20, -1, -1))
    monkeypatch.setattr(pygame.event, "get", lambda _: not next(frames))
    monkeypatch.setattr(pygame.key, "get_pressed", lambda: collections.defaultdict(int, {pygame.K_RIGHT: 1}))
    monkeypatch.setattr(pygame.mouse, "get_pos", lambda: (83, 100))
    monkeypatch.setattr(sys, "argv", ["play", str(ROOT / "levels" / f"{name}.rope.json")])
    program = runpy.run_path(str(ROOT / "docs" / "play_with_pygame.py"))
    assert program["game"].state.player == {"welcome": (200, 300), "09-gauntlet": (83, 100)}[name]
    assert program["screen"].get_at([int(part) for part in program["state"].player]) == pygame.Color("#5aa7ff")
    pygame.quit()


def test_a_map_enlarged_in_tiled_keeps_its_origin_and_a_deleted_property_goes_back_to_its_default(tmp_path):
    file = tmp_path / "map.tmj"
    rw.export_level(level(rect(0, 0, 9, 9, deadly=True), origin=(-1000, -1000), size=(2000, 2000)), file)
    file.write_text(file.read_text().replace('"width":50', '"width":55').replace('"name":"deadly"', '"name":"was"'))
    changed = rw.import_level(file)[0]
    assert (changed.origin, changed.size, changed.objects[1].deadly) == ((-1000, -1000), (2100, 2000), False)


def test_a_godot_scene_gives_spinners_a_moving_body_and_a_pivot_and_keeps_the_rules(tmp_path):
    rw.export_level(every_mechanic(), tmp_path / "l.tscn")
    text = (tmp_path / "l.tscn").read_text(encoding="utf-8")
    for words in (
        'name="door" type="StaticBody2D"',
        'name="mill" type="AnimatableBody2D" parent="."]\nposition = Vector2(650, 407)',
        'name="moon" type="Area2D" parent="."]\nposition = Vector2(600, 90)',
        'name="Centre" type="Marker2D" parent="moon"]\nposition = Vector2(40, 0)',
        'metadata/open_when = ["all red", "not blue"]',
        'metadata/spin = {"speed": -45.5, "pivot": [30, 0], "when": ["blue"]}',
        "metadata/order = 0",
    ):
        assert words in text
