"""Which version a level is written in, and what becomes of the keys that version 2 reserves."""

import json
import re
from pathlib import Path

import pytest
from msgspec.structs import replace

import ropewright as rw
from ropewright._formats.game_files.game_view import GameView
from ropewright._formats.stored.level_file import encode_level
from ropewright._formats.stored.project_file import encode_project, load_project
from ropewright._kinds import KINDS
from support.drawing import LAMP, STYLE
from support.kinds import one_of_each

SAMPLE = Path(__file__).parent / "samples" / "version-2.rope.json"
MECHANICS = SAMPLE.with_name("version-2-mechanics.rope.json")
CHECKPOINT = {"id": "c", "type": "checkpoint", "x": 5, "y": 5}
RESERVED = {
    "rect": ("signal", "open_when", "spin", "order", "Signal", "motion.when", "motion.pause", "motion.ease"),
    "orb": ("spin", "when", "motion.smooth"),
    "goal": ("when",),
    "pickup": ("signal", "required"),
    "chaser": ("when", "needs_sight", "through_walls"),
    "turret": ("when", "needs_sight", "aim", "shots", "spread"),
    "level": ("rope.can_cross",),
}
each_reserved = pytest.mark.parametrize(("owner", "key"), [(o, key) for o, keys in RESERVED.items() for key in keys])


def only(name):
    made = one_of_each()
    return replace(made, objects=tuple(thing for thing in made.objects if thing.type == name))


def typed(folder, version, owner, key, *others, **fields):
    """A level file in which the owner has this key, and a key that is not reserved."""
    file = folder / "typed.rope.json"
    rw.save_level(only(owner), file)
    content = json.loads(file.read_text()) | {"version": version}
    holder = content if owner == "level" else content["objects"][0]
    part, _, name = key.rpartition(".")
    holder |= {"mine": 1, **fields}
    (holder.setdefault(part, {"path": []} if part == "motion" else {}) if part else holder)[name] = ["red"]
    content["objects"] += others
    file.write_text(json.dumps(content))
    return file


def test_the_version_2_sample_opens_whole_and_saves_byte_for_byte(tmp_path):
    loaded = rw.load_level(SAMPLE)
    assert loaded.objects[3] == rw.Checkpoint(id="far", x=700, y=270.5, radius=24, name="Last rest")
    assert rw.save_level(loaded, tmp_path / "again") == []
    assert (tmp_path / "again").read_bytes() == SAMPLE.read_bytes()


@pytest.mark.parametrize("format", ["rope", "game", "tmx", "tmj", "godot", "godot3"])
@pytest.mark.parametrize("name", KINDS)
def test_every_export_states_the_oldest_version_that_has_its_kinds(tmp_path, name, format):
    rw.export_level(only(name), tmp_path / "out", format=format)
    stated = re.search(r"ropewright-level.*?version\D*(\d+)", (tmp_path / "out").read_text(), re.DOTALL)
    assert int(stated[1]) == KINDS[name].version


def test_a_level_that_loses_its_last_newer_kind_is_version_1_again(tmp_path):
    loaded = rw.load_level(SAMPLE)
    rw.save_level(replace(loaded, objects=loaded.objects[:2]), tmp_path / "out")
    assert json.loads((tmp_path / "out").read_text())["version"] == 1


@pytest.mark.parametrize("ending", ["rope.json", "game.json", "tmx", "tmj"])
def test_version_4_is_refused(tmp_path, ending):
    file = tmp_path / f"out.{ending}"
    rw.export_level(rw.load_level(SAMPLE), file)
    file.write_text(re.sub(r'(version(\\?"|&quot;): )2', r"\g<1>4", file.read_text()))
    with pytest.raises(rw.LevelError, match=r"version 4 is newer than this Ropewright reads \(3\); upgrade"):
        (rw.load_level if "json" in ending else rw.import_level)(file)


@each_reserved
def test_a_reserved_key_stays_where_it_is_in_version_1(tmp_path, owner, key):
    file = typed(tmp_path, 1, owner, key)
    assert rw.save_level(rw.load_level(file), tmp_path / "out") == []
    assert json.loads((tmp_path / "out").read_text()) == json.loads(file.read_text())


@pytest.mark.parametrize(("owner", "key"), [("rect", "when"), ("goal", "open_when"), ("chaser", "Spin")])
def test_a_rule_on_a_type_that_lacks_it_is_refused_in_version_2(tmp_path, owner, key):
    with pytest.raises(rw.LevelError, match=f'{owner} has "{key}", a rule that does not apply to its type'):
        rw.load_level(typed(tmp_path, 2, owner, key))


@pytest.mark.parametrize(
    ("owner", "fields"),
    [
        ("rect", {"order": 0}),
        ("rect", {"signal": "a"}),
        ("rect", {"open_when": ["a"]}),
        ("pillar", {"spin": rw.Spin(speed=0)}),
        ("polygon", {"motion": rw.Motion(path=[], mode="gate")}),
        ("orb", {"motion": rw.Motion(path=[], ease=True)}),
        ("pickup", {"required": False}),
        ("turret", {"aim": 0}),
    ],
)
def test_a_newer_field_makes_version_2_and_is_read_back(tmp_path, owner, fields):
    made = replace(only(owner), objects=[replace(only(owner).objects[0], **fields)])
    rw.save_level(made, tmp_path / "out")
    assert (json.loads((tmp_path / "out").read_text())["version"], rw.load_level(tmp_path / "out")) == (2, made)


def test_version_1_has_no_gate_and_warns_of_inert_keys_beside_a_newer_kind(tmp_path):
    with pytest.raises(rw.LevelError, match=r'object 1 .*: motion: mode: "gate" needs "version": 2'):
        rw.load_level(typed(tmp_path, 1, "rect", "mine", motion={"path": [], "mode": "gate"}))
    _, (note,) = GameView().read(typed(tmp_path, 1, "rect", "open_when", CHECKPOINT))
    assert note.message == '"open_when" of rect has no effect until the file says "version": 2'


def test_the_sample_project_of_drawings_opens_whole_and_saves_byte_for_byte():
    folder = SAMPLE.with_name("drawing")
    for file in (folder / "levels/one.rope.json", folder / "parts/gate.rope.json"):
        loaded, notes = GameView().read(file)
        assert (notes, rw.check_level(loaded), encode_level(loaded)) == ([], [], file.read_bytes())
    project = load_project(folder / "game.project.json")
    assert (project.style, project.kinds) == (STYLE, (LAMP,))
    assert encode_project(project) == (folder / "game.project.json").read_bytes()


def test_the_sample_of_every_mechanic_opens_whole_and_saves_byte_for_byte(tmp_path):
    loaded = rw.load_level(MECHANICS)
    assert not any(thing.unknown for thing in loaded.objects)
    rw.save_level(loaded, tmp_path / "again")
    assert (tmp_path / "again").read_bytes() == MECHANICS.read_bytes()


@pytest.mark.parametrize("ending", ["rope.json", "game.json", "tmx", "tmj"])
@each_reserved
def test_a_reserved_key_moves_into_properties_when_the_level_becomes_version_2(tmp_path, owner, key, ending):
    file = tmp_path / f"out.{ending}"
    (notice,) = rw.export_level(rw.load_level(typed(tmp_path, 1, owner, key, CHECKPOINT)), file)
    assert f'reserves the key "{key}", so it is now the property "{key}" of ' in notice
    again = rw.load_level(file) if "json" in ending else rw.import_level(file)[0]
    holder = again if owner == "level" else again.objects[0]
    assert (holder.properties, holder.unknown, again.objects[-1].type) == ({key: ["red"]}, {"mine": 1}, "checkpoint")


def test_a_moved_key_replaces_no_property_and_many_share_one_notice(tmp_path):
    others = [{"id": f"g{n}", "type": "goal", "x": 1, "y": 1, "when": n} for n in range(3)]
    file = typed(tmp_path, 1, "goal", "when", CHECKPOINT, *others, properties={"when": 1, "when_": 2})
    notices = rw.save_level(rw.load_level(file), file)
    assert rw.load_level(file).objects[0].properties == {"when": 1, "when_": 2, "when__": ["red"]}
    assert [notice.partition("property ")[2] for notice in notices] == [
        '"when__" of goal',
        '"when" of goal g0 and 2 more',
    ]


def test_a_reserved_key_is_refused_in_a_tiled_map_of_version_2(tmp_path):
    file = tmp_path / "map.tmj"
    rw.export_level(rw.load_level(typed(tmp_path, 1, "rect", "spin")), file)
    file.write_text(file.read_text().replace('version\\": 1', 'version\\": 2'))
    with pytest.raises(rw.LevelError, match='rect has "spin"'):
        rw.import_level(file)


@pytest.mark.parametrize("ending", ["rope.json", "tmx", "tmj"])
def test_a_kind_of_a_later_release_is_refused(tmp_path, ending):
    file = tmp_path / f"out.{ending}"
    rw.export_level(rw.load_level(SAMPLE), file)
    file.write_text(file.read_text().replace("checkpoint", "portal"))
    with pytest.raises(rw.LevelError, match='unknown type "portal"'):
        (rw.load_level if "json" in ending else rw.import_level)(file)


def test_a_newer_kind_s_name_is_not_captured_in_another_program_s_map(tmp_path):
    (tmp_path / "m.tmx").write_text(
        '<map orientation="orthogonal"><objectgroup><object id="1" class="checkpoint" width="8" height="9"/>'
        '<object id="2" type="Checkpoint"><point/></object></objectgroup></map>'
    )
    made, report = rw.import_level(tmp_path / "m.tmx")
    assert made.objects == (rw.Rect(id="wall1", x=0, y=0, width=8, height=9, properties={"class": "checkpoint"}),)
    assert report == ["1 × left out: a point whose type is none of ours"]


@pytest.mark.parametrize("format", ["game", "tmx", "tmj", "godot", "godot3"])
def test_an_export_names_a_rare_rule_only_where_it_is_set(tmp_path, format):
    def named(*things, **settings):
        wall = rw.Wall(id="wall", points=((0, 0), (50, 0)), widths=(4, 8))  # Its widths make the level version 3.
        objects = wall, rw.Goal(id="goal", x=5, y=5), *things
        rw.export_level(rw.Level(size=(99, 99), objects=objects, **settings), tmp_path / "out", format=format)
        return set(re.findall("time_limit|must_avoid|pushable|wrap|cargo", (tmp_path / "out").read_text()))

    assert named(rw.Pickup(id="coin", x=9, y=9)) == set()
    assert named(rw.Pickup(id="coin", x=9, y=9, cargo="a"), time_limit=5) == {"cargo", "time_limit"}
