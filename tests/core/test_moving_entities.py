"""An entity takes a path and a spin, as the other markers do."""

import json

import pytest
from msgspec.structs import replace

import ropewright as rw
from support.javascript import with_runtime
from support.levels import game_data, hold, level, path, spin

LAMP = rw.Entity(id="lamp", kind="lamp", x=40, y=100)
MOVING = replace(LAMP, motion=path((200, 0), speed=120))


@pytest.mark.parametrize("fields", [{"motion": path((200, 0), speed=120)}, {"spin": spin(180, 60, 0)}])
def test_it_moves_as_an_orb_does_and_leaves_the_player_alone(fields):
    played = rw.Game(level(replace(LAMP, **fields), rw.Orb(id="orb", x=40, y=300, **fields), start=(100, 100)))
    for _ in range(60):
        state = hold(played, 1)
        assert state.markers["lamp"] == pytest.approx((state.orbs["orb"][0], state.orbs["orb"][1] - 200))
    assert (state.status, state.player, state.markers["lamp"]) == ("playing", (100, 100), (160, 100))


def test_only_one_that_moves_is_part_of_the_rules():
    assert game_data(level(LAMP))["compiled"] == game_data(level())["compiled"]
    assert (game_data(level(LAMP))["version"], game_data(level(MOVING))["version"]) == (2, 3)


def test_the_module_gives_its_present_place():
    script = "const game = new Game(data); for (let n = 0; n < 30; n++) game.step({}); emit(game.sprites);"
    (sprites,) = with_runtime(script, data=game_data(level(MOVING)))
    assert [(each["type"], each["centre"]) for each in sprites] == [("entity", [100, 100])]


def test_its_movement_and_its_own_value_of_the_same_name_survive_tiled(tmp_path):
    lamp = replace(MOVING, spin=spin(90, 10, 0), properties={"spin": "fast"})
    rw.export_level(level(lamp), tmp_path / "map.tmj")
    assert lamp in rw.import_level(tmp_path / "map.tmj")[0].objects


def test_an_older_file_keeps_its_own_key_of_that_name(tmp_path):
    rw.save_level(level(LAMP), file := tmp_path / "old.rope.json")
    data = json.loads(file.read_text())
    next(each for each in data["objects"] if each["id"] == "lamp")["motion"] = "wobble"
    file.write_text(json.dumps(data))
    assert hold(rw.Game(rw.load_level(file)), 1).markers == {}
