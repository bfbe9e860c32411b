"""Layers that are no part of the game, and version 3 of the level format, which has them."""

import json
from pathlib import Path

import pytest
from msgspec.structs import replace

import ropewright as rw
from ropewright._api.files import GameView, encode_level
from ropewright._api.levels import assets_of, fingerprint, without_editor_layers
from ropewright._api.play import EditableGame
from ropewright._api.resolving import resolve_as_drawn
from ropewright._resolve import resolution
from support.drawing import png
from support.kinds import one_of_each
from support.levels import level, rect
from support.tiled import Map

SAMPLE = Path(__file__).parent / "samples" / "version-3.rope.json"
LAYER = "Secret notes"
GAME = (rw.Goal(id="goal", x=900, y=100), rect(400, 300, 200, 200, "block"))
NOTES = (
    rw.Text(id="secret1", x=300, y=50, text="secret words", layer=LAYER),
    rw.Image(id="secret2", x=50, y=50, width=9, height=9, image="secret.png", layer=LAYER),
    rect(50, 0, 100, 1000, "secret3", deadly=True, color="#123456", layer=LAYER),
    rw.Corridor(id="secret4", points=[(0, 400), (1000, 400)], layer=LAYER),
    rw.Start(id="secret5", x=500, y=900, layer=LAYER),
    rw.Instance(id="secret6", x=700, y=700, prefab="secret.rope.json", layer=LAYER),
    rect(0, 0, 0, 0, "secret7", layer=LAYER),
)


def opened(folder, made, name="a"):
    (folder / "secret.png").write_bytes(png(2, 2))
    rw.save_level(rw.Level(size=(9, 9), objects=[rect(0, 0, 9, 9, "inner")]), folder / "secret.rope.json")
    rw.save_level(made, folder / f"{name}.rope.json")
    return rw.load_level(folder / f"{name}.rope.json")


@pytest.fixture
def noted(tmp_path):
    return opened(tmp_path, level(*GAME, *NOTES, editor_layers=[LAYER]))


def test_the_version_3_sample_opens_whole_and_saves_byte_for_byte():
    loaded, notes = GameView().read(SAMPLE)
    assert (loaded.editor_layers, notes, rw.check_level(loaded)) == (("Notes",), [], [])
    assert encode_level(loaded) == SAMPLE.read_bytes()
    assert json.loads(encode_level(replace(loaded, editor_layers=())))["version"] == 2


@pytest.mark.parametrize("version", [1, 2])
def test_the_key_is_inert_in_an_older_file_until_that_becomes_version_3(tmp_path, version):
    last = rect(0, 0, 5, 5, "wall", layer="a", color="#ffffff" * (version - 1))
    content = json.loads(encode_level(level(last))) | {"editor_layers": ["a"]}
    (file := tmp_path / "a.rope.json").write_text(json.dumps(content))
    loaded = rw.load_level(file)
    assert (content["version"], loaded.editor_layers, [*rw.Game(loaded).state.solids]) == (version, (), ["wall"])
    assert any(each.message.endswith('says "version": 3') for each in rw.check_level(loaded))
    assert (rw.save_level(loaded, file), json.loads(file.read_text())) == ([], content)
    (notice,) = rw.save_level(replace(loaded, editor_layers=["b"]), file)
    assert notice.startswith('level format 3 reserves the key "editor_layers"')
    assert (rw.load_level(file).editor_layers, rw.load_level(file).properties) == (("b",), {"editor_layers": ["a"]})


def test_they_are_no_part_of_play_checks_or_the_solver(noted):
    plain = level(*GAME)
    assert fingerprint(noted) == fingerprint(plain) is not None
    assert rw.Game(noted).state == rw.Game(plain).state
    assert rw.check_level(noted) == []
    assert rw.solve(noted).run == rw.solve(plain).run


@pytest.mark.parametrize("format", ["game", "godot", "godot3", "svg"])
def test_an_export_for_players_is_that_of_the_level_without_them(tmp_path, noted, format):
    rw.export_level(noted, tmp_path / "noted", format=format)
    rw.export_level(level(*GAME), tmp_path / "plain", format=format)
    assert (tmp_path / "noted").read_bytes() == (tmp_path / "plain").read_bytes()


def test_a_prefab_s_own_are_left_out_of_its_instances_with_the_files_that_only_they_use(tmp_path, noted):
    outer = opened(tmp_path, level(rw.Instance(id="i", x=0, y=0, prefab="a.rope.json")), "outer")
    assert [*rw.Game(outer).state.solids] == ["i/block"]
    assert ({*assets_of(outer).images}, len(assets_of(outer).prefabs)) == ({"secret.png"}, 2)
    assets = assets_of(without_editor_layers(outer))
    assert (assets.images, assets.prefabs) == ({}, {"a.rope.json": level(*GAME)})
    assert without_editor_layers(plain := level(*GAME)) is plain


def test_a_corridor_cuts_only_the_solids_on_its_own_side(noted):
    cut = rw.Corridor(id="cut", points=[(0, 700), (200, 700)])
    outcomes = resolve_as_drawn(replace(noted, objects=(*noted.objects, cut))).outcomes
    assert (len(outcomes["secret3"].parts), "block" in outcomes) == (2, False)


@pytest.mark.parametrize("use", ["solve", "play", "fingerprint", "game.json", "svg", "tmx"])
def test_only_what_shows_or_checks_them_resolves_them(tmp_path, noted, monkeypatch, use):
    resolved_layers, work = set(), resolution._outcome
    monkeypatch.setattr(resolution, "_outcome", lambda *of: resolved_layers.add(of[0].thing.layer) or work(*of))
    uses = {"solve": rw.solve, "play": rw.Game, "fingerprint": fingerprint}
    uses.get(use, lambda level: rw.export_level(level, tmp_path / f"out.{use}"))(noted)
    assert not resolved_layers
    rw.check_level(noted)
    assert resolved_layers == {LAYER}


def test_their_faults_are_only_warnings():
    broken = rw.Instance(id="i", x=0, y=0, prefab="gone.rope.json", layer=LAYER)
    made = level(*GAME, broken, rect(0, 0, 5, 5, layer=LAYER, unknown={"widht": 1}), editor_layers=[LAYER])
    found = [(each.severity, each.code) for each in rw.check_level(made)]
    assert found == [("warning", "bad-prefab"), ("warning", "unknown-key")]
    assert fingerprint(made) == fingerprint(level(*GAME))


def test_a_running_game_follows_the_marks_but_takes_no_notice_of_a_note():
    made = level(rect(300, 0, 20, 1000, "wall", layer=LAYER), NOTES[0])
    game, marked = EditableGame(made), replace(made, editor_layers=[LAYER])
    assert game.edit(marked)
    assert not game.edit(replace(marked, objects=marked.objects[:2]))
    game.step(to=(500, 100))
    assert (game.state.player, game.edit(made)) == ((500, 100), True)
    game.step(to=(100, 100))
    assert game.state.player == (328, 100)


@pytest.mark.parametrize("ending", ["tmx", "tmj"])
@pytest.mark.parametrize("name", [LAYER, "", "odd\x01name"])
def test_every_kind_comes_back_from_tiled_on_its_editor_layer(tmp_path, ending, name):
    things = [replace(thing, layer=name) for thing in one_of_each().objects]
    made = replace(one_of_each(), objects=[*things, rect(0, 0, 5, 5, layer="Game")], editor_layers=["Empty", name])
    made = replace(made, properties={"editor_layers": 1})
    rw.export_level(made, file := tmp_path / f"map.{ending}")
    assert rw.import_level(file) == (made, [])
    assert file.read_text().count('visible="0"' if ending == "tmx" else '"visible":false') == 2


def test_the_mark_follows_a_group_that_is_renamed_or_unmarked_in_tiled(tmp_path):
    edited = Map(tmp_path, level(NOTES[0], editor_layers=[LAYER]))
    group = edited.json["layers"][1]
    group["name"] = "Ideas"
    found, _ = edited.imported()
    assert (found[None].editor_layers, found["secret1"].layer) == (("Ideas",), "Ideas")
    group["properties"] = []
    found, _ = edited.imported()
    assert (found[None].editor_layers, "secret1" in found) == ((), False)
