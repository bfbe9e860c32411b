"""Which folder is a level's home, which paths leave it, and what saving does with them."""

import pickle
import shutil
from pathlib import Path, PurePosixPath, PureWindowsPath

import pytest
from msgspec.structs import replace

import ropewright as rw
from ropewright._api.files import GameView, file_at, path_to, portable_path
from ropewright._api.levels import assets_of
from ropewright._api.projects import load_project, with_new_id
from ropewright._formats.stored.project_file import decode_project, encode_project
from support.homes import (
    block,
    file_problems,
    image,
    instance,
    paths_in,
    photo,
    tree,
    typed_level,
    typed_project,
    what_it_shows,
    whole_game,
)


@pytest.fixture
def game(tmp_path):
    return whole_game(tmp_path / "game").parent


def home(path):
    return GameView().home_of(path).folder


def test_the_home_is_that_of_the_nearest_project_that_lists_or_places_the_level(tmp_path):
    deep = tmp_path / "game/world/cave/deep"
    listed = typed_level(deep / "listed.rope.json", instance("parts/outer.rope.json"))
    typed_level(deep / "parts/outer.rope.json", instance("inner.rope.json"), prefab=True)
    inner, unlisted = (
        typed_level(deep / "parts/inner.rope.json", prefab=True),
        typed_level(deep.with_name("old") / "unlisted.rope.json"),
    )
    typed_project(tmp_path / "game/g.project.json", "world/cave/deep/listed.rope.json")
    assert [home(each) for each in (listed, inner, unlisted)] == [tmp_path / "game", tmp_path / "game", unlisted.parent]
    assert home(deep / "new.rope.json") == tmp_path / "game"
    typed_project(deep.parent / "empty.project.json")
    assert [home(each) for each in (listed, inner, unlisted)] == [tmp_path / "game", tmp_path / "game", deep.parent]
    typed_project(deep.parent / "near.project.json", "deep/listed.rope.json")
    assert [home(each) for each in (listed, inner)] == [deep.parent, deep.parent]


def test_without_a_project_a_prefab_has_the_home_of_the_level_that_places_it(game):
    (game / "g.project.json").unlink()
    assert (home(game / "prefabs/p.rope.json"), file_problems(game / "prefabs/p.rope.json")) == (game, [])
    (game / "a.rope.json").unlink()
    assert home(game / "prefabs/p.rope.json") == game / "prefabs"


def test_a_path_that_leaves_the_home_is_shown_warned_of_and_saved_whole(game, tmp_path):
    photo(tmp_path / "Pictures/x.png", "green")
    typed_level(game / "prefabs/q.rope.json", image("../../Pictures/x.png", x=0, y=0), prefab=True)
    file = typed_level(game / "b.rope.json", instance("prefabs/q.rope.json"))
    (problem,) = rw.check_level(level := rw.load_level(file))
    assert (problem.code, problem.severity, problem.objects) == ("outside-home", "warning", ("part",))
    assert ("../Pictures/x.png" in problem.message, what_it_shows(level)[1]) == (True, [(0, 128, 0)])
    before = tree(game)
    rw.save_level(level, file)
    assert (tree(game).keys(), rw.load_level(file)) == (before.keys(), level)


@pytest.mark.parametrize("linked", ["art", "prefabs", "art prefabs", "art/red.png"])
def test_a_link_inside_the_home_counts_as_inside_and_stays_in_the_path(game, tmp_path, linked):
    shown = what_it_shows(game / "a.rope.json")
    if linked == "prefabs":  # The paths in a file start where it really is.
        typed_level(game / "prefabs/p.rope.json", block(), image("blue.png", x=0, y=50), prefab=True)
        shutil.copy(game / "art/blue.png", game / "prefabs")
    for name in linked.split():
        (tmp_path / "store" / name).parent.mkdir(parents=True, exist_ok=True)
        (game / name).rename(tmp_path / "store" / name)
        (game / name).symlink_to(tmp_path / "store" / name)
    level = rw.load_level(game / "a.rope.json")
    assert (file_problems(level), what_it_shows(level)) == ([], shown)
    (game / "sub").mkdir()
    rw.save_level(level, game / "sub/b.rope.json")
    assert paths_in(game / "sub/b.rope.json") == ["../art/red.png", "../prefabs/p.rope.json"]


def test_a_level_in_a_linked_folder_belongs_to_the_project_that_lists_it(tmp_path):
    photo(tmp_path / "store/sign.png")
    photo(tmp_path / "private.png")
    typed_level(tmp_path / "store/a.rope.json", image("sign.png"), image("../private.png", "other"))
    typed_project(tmp_path / "game/g.project.json", "levels/a.rope.json", style={"palette": {"floor": "#123456"}})
    (tmp_path / "game/levels").symlink_to(tmp_path / "store")
    assets = assets_of(rw.load_level(tmp_path / "game/levels/a.rope.json"))
    assert (assets.style.palette.floor, assets.outside) == ("#123456", {"../private.png"})


def test_a_save_into_another_home_takes_its_files_along_and_replaces_none(game, tmp_path):
    theirs, level = photo(tmp_path / "new/art/red.png", "black").read_bytes(), rw.load_level(game / "a.rope.json")
    rw.save_level(level, tmp_path / "new/a.rope.json")
    rw.save_level(level, tmp_path / "new/b.rope.json")
    shutil.rmtree(game)
    files = tree(tmp_path / "new")
    assert files.keys() - {"a.rope.json", "b.rope.json"} == {
        "art/red.png",
        "art/red-2.png",
        "art/blue.png",
        "prefabs/p.rope.json",
    }
    assert (files["art/red.png"], what_it_shows(tmp_path / "new/b.rope.json")) == (theirs, what_it_shows(level))


def test_a_save_elsewhere_does_not_adopt_a_file_that_was_never_the_games(tmp_path):
    photo(tmp_path / "Pictures/x.png")
    typed_level(tmp_path / "Downloads/p.rope.json", image("../Pictures/x.png"), prefab=True)
    file = typed_level(tmp_path / "Downloads/a.rope.json", image("../Pictures/x.png"), instance("p.rope.json"))
    (mine := tmp_path / "games/mine").mkdir(parents=True)
    rw.save_level(rw.load_level(file), mine / "a.rope.json")
    assert tree(mine).keys() == {"a.rope.json", "p.rope.json"}
    assert assets_of(rw.load_level(mine / "a.rope.json")).outside == {"../../Pictures/x.png"}


def test_a_copy_cannot_choose_a_hidden_place_or_differ_only_in_case(tmp_path):
    (tmp_path / "old/.git/hooks").mkdir(parents=True)
    (tmp_path / "old/.git/hooks/pre-commit").write_text("echo")
    photo(tmp_path / "old/Sign.png")
    photo(tmp_path / "new/sign.png", "blue")
    file = typed_level(tmp_path / "old/a.rope.json", image(".git/hooks/pre-commit"), image("Sign.png", "other"))
    rw.save_level(rw.load_level(file), tmp_path / "new/a.rope.json")
    assert tree(tmp_path / "new").keys() == {"a.rope.json", "images/pre-commit", "sign.png", "Sign-2.png"}


def test_a_level_that_is_saved_under_its_prefabs_name_does_not_replace_the_copy(tmp_path):
    typed_level(tmp_path / "old/p.rope.json", block(), prefab=True)
    level = rw.load_level(typed_level(tmp_path / "old/a.rope.json", instance("p.rope.json")))
    (tmp_path / "new").mkdir()
    rw.save_level(level, tmp_path / "new/p.rope.json")
    assert what_it_shows(tmp_path / "new/p.rope.json") == what_it_shows(level)


def test_a_level_whose_folder_was_renamed_keeps_its_paths(game):
    level, before = rw.load_level(game / "a.rope.json"), paths_in(game / "a.rope.json")
    moved = game.rename(game.with_name("game-2"))
    rw.save_level(level, moved / "a.rope.json")
    assert (paths_in(moved / "a.rope.json"), game.exists()) == (before, False)


def test_a_failed_save_leaves_no_copy(game, tmp_path):
    (tmp_path / "new/a.rope.json").mkdir(parents=True)
    with pytest.raises(rw.LevelError, match="is a folder"):
        rw.save_level(rw.load_level(game / "a.rope.json"), tmp_path / "new/a.rope.json")
    assert [each.name for each in (tmp_path / "new").iterdir()] == ["a.rope.json"]


def test_entities_keep_their_values_in_a_project_with_other_kinds(tmp_path):
    gold, size = {"name": "gold", "type": "number", "default": 10}, {"name": "size", "type": "number", "default": 3}
    old = {"name": "chest", "formerly": ["box"], "fields": [gold | {"formerly": ["coins"]}, size]}
    typed_project(tmp_path / "a/a.project.json", kinds=[old])
    typed_project(tmp_path / "b/b.project.json", kinds=[{"name": "chest", "fields": [gold, size | {"default": 1}]}])
    chest = {"id": "chest", "type": "entity", "x": 9, "y": 9, "kind": "box", "properties": {"coins": 250}}
    typed_level(tmp_path / "a/p.rope.json", chest, prefab=True)
    level = rw.load_level(typed_level(tmp_path / "a/one.rope.json", chest, instance("p.rope.json")))
    rw.save_level(level, tmp_path / "b/one.rope.json")
    for name in ("one", "p"):
        (entity,) = (each for each in rw.load_level(tmp_path / f"b/{name}.rope.json").objects if each.type == "entity")
        assert (entity.kind, entity.properties) == ("chest", {"gold": 250, "size": 3})


def test_a_view_puts_unsaved_levels_first_and_knows_when_its_result_is_stale(game):
    file, prefab = game / "a.rope.json", game / "prefabs/p.rope.json"
    (disk := GameView()).level(file)
    edited = replace(rw.load_level(prefab), objects=())
    view = GameView(unsaved={prefab: edited})
    assert what_it_shows(pickle.loads(pickle.dumps(view)).level(file))[1] == [(255, 0, 0)]
    assert (view.has_changed_since(disk.seen), GameView().has_changed_since(disk.seen)) == (True, False)
    photo(game / "art/blue.png", "white")
    assert GameView().has_changed_since(disk.seen)


@pytest.mark.parametrize(
    ("folder", "file", "path"),
    [
        (PurePosixPath("/a/b"), "/a/c/x.png", "../c/x.png"),
        (PureWindowsPath("C:/Games/cave"), "c:/games/art/x.png", "../art/x.png"),
        (PureWindowsPath("D:/Ropewright/levels"), "C:/Users/me/x.png", "../../../C:/Users/me/x.png"),
        (PureWindowsPath("//server/share/cave"), "C:/x.png", "../../C:/x.png"),
    ],
)
def test_a_path_leads_back_to_its_file_even_on_a_second_drive(folder, file, path):
    file = type(folder)(file)
    assert (path_to(file, folder), file_at(folder, path)) == (path, file)
    assert rw.Image(id="i", x=0, y=0, width=1, height=1, image=path).image == path


def test_no_path_leads_to_a_network_share():
    with pytest.raises(rw.LevelError, match="another network share"):
        path_to(PureWindowsPath("//server/share/x.png"), PureWindowsPath("C:/cave"))


def test_names_that_windows_keeps_for_devices_are_avoided_on_every_python(monkeypatch):
    monkeypatch.delattr("pathlib.PurePath.is_reserved", raising=False)  # Python 3.15 has none.
    names = ["nul", "CON.png", "aux .rope.json", "com¹", "conin$", "console.png", "com10"]
    assert [portable_path(name) != name for name in names] == [True] * 5 + [False] * 2


def test_an_id_opens_version_2_and_a_key_of_that_name_in_version_1_is_kept(tmp_path):
    old = load_project(typed_project(tmp_path / "g.project.json", id=7))
    assert (old.id, b'"version": 1' in encode_project(old)) == ("", True)
    first, second = with_new_id(old), with_new_id(old)
    assert (decode_project(encode_project(first)), first.unknown, first.id != second.id) == (first, {"id_": 7}, True)


def test_the_sample_of_project_version_2_opens_and_saves_as_it_is():
    project = load_project(sample := Path(__file__).with_name("samples") / "version-2.project.json")
    assert (project.id, encode_project(project)) == ("9f2c41d07be3a658", sample.read_bytes())


def test_a_new_project_is_found_even_if_its_folders_time_stays_the_same(tmp_path, monkeypatch):
    monkeypatch.setattr("ropewright._formats.game_files.game_view.stamp_of", lambda _: (0,))  # As on a memory stick.
    file = typed_level(tmp_path / "levels/a.rope.json")
    assert home(file) == file.parent
    typed_project(tmp_path / "g.project.json")
    assert home(file) == tmp_path
