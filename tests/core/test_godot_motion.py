"""Scenes that move by themselves, played in Godot 3 beside our own trace."""

import json
import re
from itertools import pairwise
from pathlib import Path

import pytest
import shapely

import ropewright as rw
from support.levels import level, path, polygon, rect, spin
from support.mechanics import every_mechanic
from support.programs import require_program, run_program

TICKS = 600
BEND = (130, 0), (130, 75.5), (20, 140)
MOTIONS = {
    "plain": path((100, 0)),
    "loop": path(*BEND, mode="loop", speed=171),
    "phase": path(*BEND, phase=0.7, speed=200),
    "pause": path(*BEND, pause=0.45, speed=300),
    "begins-resting": path((90, 0), pause=1, phase=0.45),
    "ease": path((400, 300), ease=True, speed=250),
    "all": path(*BEND, mode="loop", smooth=True, ease=True, pause=0.3, phase=0.35, speed=140),
    "curve": path(*BEND, smooth=True, speed=220),
    "gate": path(*BEND, mode="gate", ease=True),
    "gate-part-way": path(*BEND, mode="gate", phase=0.5),
    "gate-goes-back": path(*BEND, mode="gate", phase=0.5, ease=True, when=["red"]),
    "gate-at-its-end": path(*BEND, mode="gate", phase=1),
    "waits": path(*BEND, phase=0.2, when=["red"]),
    "until-red": path(*BEND, when=["not red"]),
    "no-speed": path((50, 0), speed=0, phase=0.25),
    "no-length": path((0, 0)),
    "frantic": path((2, 0), speed=3700),
}
SPINS = {
    "spin": {"spin": spin(100)},
    "swing": {"spin": spin(-47.5, 60, -25)},
    "spin-waits": {"spin": spin(90, 40, 0, when=["red"])},
    "no-spin": {"spin": spin(0, 40, 0)},
    "both": {"spin": spin(133, 30, 10), "motion": MOTIONS["all"]},
    "spin-alone": {"spin": spin(70, 30, 10), "motion": MOTIONS["waits"]},
}
MOVEMENTS = {name: {"motion": motion} for name, motion in MOTIONS.items()} | SPINS


def out_of_reach(*things):
    """Nothing ends the game, and no signal is sent."""
    return level(*things, start=(-2000, -2000), origin=(-2100, -2100), size=(6000, 6000))


def movers_of(scene):
    things = (thing for thing in scene.objects if getattr(thing, "motion", None) or getattr(thing, "spin", None))
    return out_of_reach(*things)


ELL = (300, 200), (380, 200), (380, 220), (320, 220), (320, 270), (300, 270)
LEVELS = {
    "solids": out_of_reach(*(polygon(*ELL, id=name, **fields) for name, fields in MOVEMENTS.items())),
    "orbs": out_of_reach(
        *(rw.Orb(id=name, x=300, y=200, **fields) for name, fields in MOVEMENTS.items()),
        rw.Orb(id="off", x=0, y=0, motion=MOTIONS["gate-part-way"], spin=spin(90, 20, 0), when=["red"]),
    ),
    "shapes": out_of_reach(
        rect(100, 100, 120, 14, "rect", angle=30, **SPINS["both"]),
        rw.Pillar(id="pillar", x=50, y=60, radius=30, sides=5, **SPINS["swing"]),
        rw.Wall(id="wall", points=((0, 0), (90, 0), (90, 70)), **SPINS["both"]),
    ),
    "mechanics": movers_of(every_mechanic()),
} | {
    name.replace("/", "-"): movers_of(rw.load_level(Path(__file__).parents[2] / "levels" / f"{name}.rope.json"))
    for name in ("12-finale", "clockwork/12-clockwork")
}

# The signal comes before any animation advances, so each frame shows what the one before has left.
WATCHER = """extends SceneTree
class Watcher extends Node:
    var frames = []
    func _ready():
        get_tree().connect("physics_frame", self, "look")
    func look():
        var frame = {}
        for scene in get_parent().get_children():
            frame[scene.name] = {}
            for node in scene.get_children():
                if node is CollisionObject2D:
                    frame[scene.name][node.get_meta("id")] = facts(node)
        frames.append(frame)
        if frames.size() > TICKS:
            var file = File.new()
            file.open("res://frames.json", File.WRITE)
            file.store_string(to_json(frames))
            file.close()
            get_tree().quit()
    func facts(node):
        var shape = node.find_node("Shape")
        if node is Area2D:
            var circle = Physics2DServer.area_get_transform(node.get_rid()) * node.get_node("Collision").position
            return {"drawn": pairs([shape.global_position]), "felt": pairs([circle]), "tilt": shape.global_rotation}
        var body = Physics2DServer.body_get_direct_state(node.get_rid())
        return {
            "drawn": pairs(shape.global_transform.xform(shape.polygon)),
            "felt": pairs(body.transform.xform(shape.polygon)),
            "place": pairs([node.position])[0],
            "velocity": pairs([body.linear_velocity])[0],
        }
    func pairs(points):
        var found = []
        for point in points:
            found.append([point.x, point.y])
        return found
func _initialize():
    root.add_child(Watcher.new())
    for name in NAMES:
        var scene = load("res://" + name + ".tscn").instance()
        scene.name = name
        root.add_child(scene)
"""


def played(folder, levels, script):
    require_program("godot3-server")
    (folder / "project.godot").write_text("config_version=4\n")
    (folder / "play.gd").write_text(script)
    for name, scene in levels.items():
        rw.export_level(scene, folder / f"{name}.tscn", format="godot3")
    return run_program(folder, "godot3-server", "--path", ".", "--fixed-fps", "60", "-s", "play.gd")


@pytest.fixture(scope="module")
def frames(tmp_path_factory):
    folder = tmp_path_factory.mktemp("godot")
    done = played(folder, LEVELS, WATCHER.replace("TICKS", str(TICKS)).replace("NAMES", json.dumps(list(LEVELS))))
    assert not re.search("Animation|SCRIPT", done.stderr)
    return json.loads((folder / "frames.json").read_text())


def trace_of(scene):
    """At each tick, the points of each solid and orb."""
    game = rw.Game(scene)
    for _ in range(TICKS + 1):
        assert game.state.status == "playing"
        yield game.state.solids | {name: [centre] for name, centre in game.state.orbs.items()}
        game.step()


@pytest.mark.parametrize("name", LEVELS)
def test_godot_draws_and_collides_where_our_trace_has_each_mover(frames, name):
    for tick, (frame, ours) in enumerate(zip(frames, trace_of(LEVELS[name]), strict=True)):
        assert ours
        assert frame[name].keys() == ours.keys()
        for mover, facts in frame[name].items():
            for theirs in (facts["drawn"], facts["felt"]):
                gaps = [abs(complex(*a) - complex(*b)) for a, b in zip(theirs, ours[mover], strict=True)]
                assert max(gaps) < 0.1, (mover, tick)
            assert abs(facts.get("tilt", 0)) < 0.001


def test_a_body_lies_at_its_centre_or_pivot_and_on_its_path(frames, tmp_path):
    bodies = frames[0]["solids"]
    assert (bodies["plain"]["place"], bodies["swing"]["place"]) == ([340, 235], [400, 210])
    rw.export_level(LEVELS["solids"], tmp_path / "l.tscn")
    text = (tmp_path / "l.tscn").read_text()
    for name in ("phase", "both"):
        curve = re.search(rf'"{name}_path".*\ncurve = SubResource\((.*)\)', text)[1]
        numbers = json.loads("[" + re.search(rf"id={curve}\]\n.*\n.*\((.*)\)", text)[1] + "]")
        line = shapely.LineString(zip(numbers[4::6], numbers[5::6], strict=True))
        assert max(line.distance(shapely.Point(frame["solids"][name]["place"])) for frame in frames) < 0.1


def test_a_body_has_the_velocity_of_its_path_from_the_first_step(frames):
    for name in ("plain", "phase", "both"):
        bodies = [frame["solids"][name] for frame in frames[:30]]
        for before, after in pairwise(bodies):
            step = [60 * (b - a) for a, b in zip(before["place"], after["place"], strict=True)]
            assert after["velocity"] == pytest.approx(step, abs=0.1)
    assert frames[10]["solids"]["plain"]["velocity"] == pytest.approx([60, 0], abs=0.1)


def test_a_script_can_work_a_gate_as_the_guide_says(tmp_path):
    script = """extends SceneTree
func _initialize():
    root.add_child(load("res://l.tscn").instance())
    var gate = root.get_node("Level/gate")
    for method in ["play", "play_backwards"]:
        gate.get_node("Motion").call(method, "move")
        for _frame in range(130):
            yield(self, "physics_frame")
        print("AT ", gate.position.round())
    quit()
"""
    gate = rect(300, 300, 20, 100, "gate", motion=path((0, 100), mode="gate", when=["red"]))
    assert re.findall("AT (.*)", played(tmp_path, {"l": level(gate)}, script).stdout) == ["(310, 450)", "(310, 350)"]


def test_godot_4_gets_the_same_keys_under_its_own_names(tmp_path):
    texts = {}
    for format in ("godot", "godot3"):
        rw.export_level(LEVELS["solids"], tmp_path / f"{format}.tscn", format=format)
        texts[format] = (tmp_path / f"{format}.tscn").read_text()
    new, old = (re.findall(r'^(?:"times": \w+|"values":|length|autoplay)(.*)', text, re.M) for text in texts.values())
    assert new == old
    assert texts["godot"].count("loop_mode = 1") == texts["godot3"].count("loop = true") > 0
    for words in ('libraries = {"": SubResource("AnimationLibrary_', "callback_mode_process = 0", "speed_scale = "):
        assert words in texts["godot"]
    assert not any(words in texts["godot"] for words in ("Pool", "anims/", "playback_speed", "motion/"))
