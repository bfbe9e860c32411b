"""What the verbs publish, refuse, collect and keep a backup of."""

import json
import shutil
from pathlib import Path

import pytest

import ropewright as rw
from ropewright._api.projects import load_project
from ropewright._api.resolving import resolved
from ropewright_editor.cli import main
from support.homes import (
    SECRET,
    block,
    colour_of,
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
from support.pages import page_data, page_images, page_text

NAMING_FILES = ["x.game.json", "x.tmx", "x.tmj", "x.tscn", "x.rope.json"]
PROJECT, LEVEL = Path("game/g.project.json"), Path("game/a.rope.json")
RED, BLUE, YELLOW = (255, 0, 0), (0, 0, 255), (255, 255, 0)


@pytest.fixture
def command(capsys, qapp, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    whole_game(tmp_path / "game")
    Path("out").mkdir()
    return lambda *words: (main([str(word) for word in words]), *capsys.readouterr())


def reach_outside():
    """Makes the game name a file outside in each way that there is. Returns those files' names."""
    for name in ("own", "inner", "look", "icon", "far"):
        photo(Path(f"Pictures/{name}.png"), "green")
    typed_level(Path("other/gate.rope.json"), block(), image("../Pictures/far.png"), prefab=True)
    typed_level(Path("game/prefabs/p.rope.json"), image("../../Pictures/inner.png"), prefab=True)
    own = image("../Pictures/own.png", opacity=0), instance("../other/gate.rope.json", "gate")
    typed_level(LEVEL, *own, instance("prefabs/p.rope.json"))
    typed_level(Path("other/b.rope.json"), instance("gate.rope.json"))
    shutil.copy("game/a.run.json", "other/b.run.json")
    kinds, style = [{"name": "lamp", "icon": "../Pictures/icon.png"}], {"background": "../Pictures/look.png"}
    typed_project(PROJECT, "a.rope.json", "../other/b.rope.json", style=style, kinds=kinds)
    return ["own.png", "inner.png", "far.png", "gate.rope.json", "look.png", "icon.png", "b.rope.json"]


@pytest.mark.parametrize("name", [*NAMING_FILES, "x.svg", "x.png", "x.html", "x.zip"])
def test_every_export_refuses_a_file_outside_the_home_and_names_it(command, name):
    names = reach_outside()
    status, _, err = command("export", LEVEL, f"out/{name}")
    assert (status, [each for each in names[:4] if each not in err], tree(Path("out"))) == (2, [], {})
    assert "ropewright collect" in err


def test_collect_brings_everything_in_so_that_the_game_can_move(command):
    names, shown = reach_outside(), what_it_shows(LEVEL)
    status, _, err = command("export", PROJECT, "out/g.html")
    assert (status, [name for name in names if name not in err]) == (2, [])
    assert "lies outside the folder of g.project.json" in command("check", PROJECT)[1]
    others = tree(Path("other")), tree(Path("Pictures"))
    status, out, _ = command("collect", PROJECT)
    assert (status, [name for name in [*names, "b.run.json"] if name not in out]) == (0, [])
    assert (tree(Path("other")), tree(Path("Pictures"))) == others
    for folder in ("other", "Pictures"):
        shutil.rmtree(folder)
    collected = tree(moved := Path("game").rename("out/moved"))
    assert (what_it_shows(moved / "a.rope.json"), file_problems(moved / "b.rope.json")) == (shown, [])
    assert load_project(moved / PROJECT.name).levels == ("a.rope.json", "b.rope.json")
    assert command("export", moved / PROJECT.name, "g.html", "--require-win") == (0, "", "")
    assert (command("collect", moved / PROJECT.name)[:2], tree(moved)) == ((0, ""), collected)


def test_collect_of_a_level_makes_it_fit_for_export_and_keeps_its_comments(command):
    reach_outside()
    LEVEL.write_text(commented := "// mine\n" + LEVEL.read_text())
    assert [command(*words)[0] for words in (("collect", LEVEL), ("export", LEVEL, "out/a.html"))] == [0, 0]
    assert (Path(f"{LEVEL}.bak").read_text(), load_project(PROJECT).levels[1]) == (commented, "../other/b.rope.json")


def test_collect_takes_no_file_that_is_not_an_image_or_a_level(command):
    Path("id_rsa").write_text("private")
    photo(Path("fine.png"))
    typed_level(LEVEL, image("../id_rsa"), image("../gone.png", "b"), image("../fine.png", "c"), instance("../id_rsa"))
    status, _, err = command("collect", LEVEL)
    assert (status, "id_rsa was not collected" in err, "gone.png was not collected" in err) == (1, True, True)
    assert (b"private" in tree(Path("game")).values(), Path("game/images/fine.png").exists()) == (False, True)


def test_a_collect_that_cannot_rewrite_a_file_changes_nothing(command):
    reach_outside()
    PROJECT.chmod(0o444)
    before = tree(Path("game"))
    assert (command("collect", PROJECT)[0], tree(Path("game"))) == (2, before)


@pytest.mark.parametrize("name", NAMING_FILES)
def test_an_export_to_another_folder_takes_clean_copies(command, tmp_path, name):
    shown = what_it_shows(LEVEL)
    assert command("export", LEVEL, f"out/{name}")[0] == 0
    shutil.rmtree("game")
    files = tree(moved := Path("out").rename("moved"))
    assert [path for path in paths_in(moved / name) if path not in files] == []
    assert len(paths_in(moved / name)) >= 2
    assert not any(SECRET in data or tmp_path.name.encode() in data for data in files.values())
    if name.endswith(("tmx", "tmj")):
        assert (command("import", moved / name, moved / "x.rope.json")[0], len(list(moved.rglob("*.png")))) == (0, 2)
    if not name.endswith(("tscn", "game.json")):
        assert what_it_shows(moved / "x.rope.json") == shown


@pytest.mark.parametrize("name", NAMING_FILES)
def test_an_export_within_the_home_names_the_originals(command, name):
    Path("game/build").mkdir()
    command("export", LEVEL, f"game/build/{name}")
    assert ("../art/red.png" in paths_in(Path("game/build", name)), list(tree(Path("game/build")))) == (True, [name])


def test_a_map_that_comes_back_finds_the_originals_again(command):
    command("export", LEVEL, "out/a.tmx")
    before = tree(Path("game")).keys()
    command("import", "out/a.tmx", "game/back.rope.json")
    assert (paths_in(Path("game/back.rope.json")), tree(Path("game")).keys() - before) == (
        paths_in(LEVEL),
        {"back.rope.json"},
    )


def test_a_later_export_renews_its_copies_drops_old_ones_and_keeps_changed_ones(command):
    command("export", LEVEL, "out/a.game.json")
    art = Path("out/a.game.json.files/art")
    photo(Path("game/art/hero.png"), "white")
    painted = photo(art / "red.png", "black").read_bytes()
    typed_level(LEVEL, image("art/red.png"))
    assert "red.png.bak" in command("export", LEVEL, "out/a.game.json")[2]
    assert {name: colour_of(data) for name, data in tree(art).items()} == {
        "hero.png": (255, 255, 255),
        "red.png": RED,
        "red.png.bak": colour_of(painted),
    }


@pytest.mark.parametrize("name", ["x.svg", "x.png", "x.tmx", "x.tmj", "x.tscn"])
def test_only_an_untouched_export_is_replaced_without_a_backup(command, name):
    target = Path("game", name)
    command("export", LEVEL, target)
    typed_level(LEVEL, block())
    assert (command("export", LEVEL, target)[0], list(Path("game").glob("*.bak"))) == (0, [])
    target.write_bytes(theirs := (data := target.read_bytes()).replace(data[-400:], data[-400:].replace(b"0", b"1", 1)))
    assert f"{name}.bak" in command("export", LEVEL, target)[2]
    assert Path(f"{target}.bak").read_bytes() == theirs


def test_game_json_replaces_an_earlier_one_without_a_backup(command):
    command("export", LEVEL, "game/a.game.json")
    command("export", typed_level(LEVEL, block()), "game/a.game.json")
    assert ("block" in Path("game/a.game.json").read_text(), list(Path("game").glob("*.bak"))) == (True, [])


def test_the_drawing_that_a_level_was_imported_from_survives_its_picture(command):
    drawing = '<svg xmlns="http://www.w3.org/2000/svg" width="99" height="99"><rect width="9" height="9"/></svg>'
    Path("cave.svg").write_text(drawing)
    command("import", "cave.svg", "cave.rope.json")
    assert (command("export", "cave.rope.json", "cave.svg")[0], Path("cave.svg.bak").read_text()) == (0, drawing)


def test_the_solver_keeps_the_run_that_it_replaces_once(command):
    played = Path("game/a.run.json").read_bytes()
    assert [command("solve", LEVEL, "--run", "game/a.run.json")[0] for _ in range(2)] == [0, 0]
    assert [file.read_bytes() for file in Path("game").glob("*.bak")] == [played]


def test_a_page_holds_no_sources_properties_or_runs_unless_asked(command):
    private = {"properties": {"answer": "go-left-twice", "hint": "Look up"}}
    typed_level(LEVEL, block(x=500, **private), **private)
    command("export", PROJECT, "out/g.html")
    assert (
        "go-left-twice" in page_text(Path("out/g.html")),
        page_data(Path("out/g.html"))["levels"][0]["hint"],
    ) == (False, "Look up")
    status, _, err = command("import", "out/g.html", "back")
    assert (status, "without its sources" in err, Path("back").exists()) == (2, True, False)
    assert (
        command("export", PROJECT, "out/g.html", "--with-sources")[0] == command("import", "out/g.html", "back")[0] == 0
    )
    assert (rw.load_level("back/a.rope.json"), Path("back/a.run.json").exists()) == (rw.load_level(LEVEL), True)


@pytest.mark.parametrize("unseen", [{"opacity": 0}, {"width": 0}, {"x": -500}])
def test_a_page_holds_no_image_or_text_that_it_does_not_draw(command, unseen):
    photo(Path("game/art/unused.png"), "green")
    style = {"sprites": {"player": "art/hero.png", "turret": "art/unused.png"}}
    typed_project(PROJECT, "a.rope.json", style=style, kinds=[{"name": "lamp", "icon": "art/unused.png"}])
    note = {"id": "note", "type": "text", "x": -500, "y": 9, "text": "fix-this-later"}
    typed_level(LEVEL, image("art/red.png"), image("art/blue.png", "unseen", **unseen), note)
    for source in PROJECT, LEVEL:
        command("export", source, page := Path("out/g.html"))
        assert (set(map(colour_of, page_images(page))), "fix-this" in page_text(page)) == ({RED, YELLOW}, False)
    command("export", LEVEL, page, "--with-sources")
    assert set(map(colour_of, page_images(page))) == {RED, YELLOW, BLUE}
    assert not any(SECRET in data for data in page_images(page))


def test_a_page_carries_its_projects_id(command):
    PROJECT.write_text(json.dumps(json.loads(PROJECT.read_text()) | {"version": 2, "id": "abc"}))
    command("export", PROJECT, "out/g.html", "--with-sources")
    command("import", "out/g.html", "back")
    assert (page_data(Path("out/g.html"))["id"], load_project("back/g.project.json").id) == ("abc", "abc")


def test_a_sketch_on_an_editor_layer_is_neither_copied_nor_in_the_way(command, monkeypatch):
    monkeypatch.setattr("ropewright._formats.images.reading.MAX_ALL_IMAGE_PIXELS", 2 * 8 * 4)
    sketch = image(f"../{photo(Path('sketch.png'), 'green')}", "sketch", layer="Notes")
    typed_level(LEVEL, sketch, image("art/red.png"), version=3, editor_layers=["Notes"])
    assert [command("export", LEVEL, f"out/{name}")[0] for name in ("a.game.json", "a.html", "a.tmx")] == [0, 0, 2]
    copies = [file.read_bytes() for file in Path("out").rglob("*.png")]
    assert set(map(colour_of, copies)) == set(map(colour_of, page_images(Path("out/a.html")))) == {RED, YELLOW}
    assert command("export", LEVEL, "out/a.html", "--with-sources")[0] == 2


def test_collecting_for_a_prefab_that_two_games_share_serves_both(command):
    photo(Path("shared/art/x.png"))
    typed_level(Path("shared/prefabs/p.rope.json"), image("../art/x.png", x=0, y=0), prefab=True)
    levels = [typed_level(Path(name, "a.rope.json"), instance("prefabs/p.rope.json")) for name in "AB"]
    for level in levels:
        level.with_name("prefabs").symlink_to("../shared/prefabs")
        assert command("collect", level)[0] == 0
    assert ([file_problems(level) for level in levels], paths_in(Path("shared/prefabs/p.rope.json"))) == (
        [[], []],
        ["images/x.png"],
    )


def test_an_import_adopts_no_file_that_was_in_the_folder(command):
    typed_level(LEVEL, image("Pictures/private.png"))
    command("export", PROJECT, "g.html", "--with-sources")
    photo(Path("out/Pictures/private.png"))
    status, _, err = command("import", "g.html", "out")
    assert (status, "private.png" in err, list(tree(Path("out")))) == (2, True, ["Pictures/private.png"])


def test_a_level_that_is_exported_into_another_project_keeps_its_entities_values(command):
    for project, default in (PROJECT, 250), (Path("out/g.project.json"), 1):
        typed_project(
            project, kinds=[{"name": "coin", "fields": [{"name": "worth", "type": "number", "default": default}]}]
        )
    coin = {"id": "coin", "type": "entity", "x": 9, "y": 9, "kind": "coin"}
    typed_level(Path("game/prefabs/p.rope.json"), coin, prefab=True)
    command("export", typed_level(LEVEL, coin, instance("prefabs/p.rope.json")), "out/a.rope.json")
    things = resolved(rw.load_level("out/a.rope.json")).objects
    assert [thing.properties for thing in things if thing.type == "entity"] == [{"worth": 250}] * 2


def test_copies_that_an_imported_level_uses_are_not_deleted(command):
    command("export", LEVEL, "out/a.tmx")
    command("import", "out/a.tmx", "out/mine.rope.json")
    command("export", typed_level(LEVEL), "out/a.tmx")
    assert file_problems(Path("out/mine.rope.json")) == []
