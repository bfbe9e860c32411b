"""In the window, a game keeps its files in its home, and everything reads it through one view."""

import json
import shutil
import threading

import pytest
from msgspec.structs import replace
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog, QMessageBox

import ropewright as rw
from ropewright._api.levels import fingerprint
from ropewright._api.projects import load_project
from ropewright_editor.files.naming_dialog import NamingDialog
from ropewright_editor.files.recovery import read_copy
from ropewright_editor.problems.panel import FIX, ProblemList
from ropewright_editor.project.analysis_queue import AnalysisQueue
from ropewright_editor.project.design.look_dialog import LookDialog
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
from support.pages import element, page_data, page_text
from support.prefabs import codes
from support.projects import add_wall, marks, run_line, ticked
from support.starting import open_example


@pytest.fixture
def game(tmp_path):
    return whole_game(tmp_path / "game").parent


@pytest.fixture
def designer(launch, game):
    return launch(game / "g.project.json")


@pytest.fixture
def do(dialogs):
    def do(designer, command, *answers):
        dialogs.answers = list(answers)
        designer.window.commands[command].trigger()

    return do


def visit(designer, file):
    return designer.window.files.visit(file).document


def block_the_way(designer, game):
    """Edits the prefab in its tab, so that the level's run loses. Returns to the level."""
    prefab = visit(designer, game / "prefabs/p.rope.json")
    prefab.commit("Move", [replace(prefab.thing("block"), x=-270, y=-310, deadly=True)])
    visit(designer, game / "a.rope.json")
    return prefab


def test_picked_files_are_copied_in_so_that_the_game_can_move(designer, do, game, tmp_path):
    photo(tmp_path / "other/art/red.png", "green")
    gate = typed_level(tmp_path / "other/gate.rope.json", image("art/red.png", x=0, y=0), prefab=True)
    do(designer, "image.place", photo(tmp_path / "Pictures/sky.png", "white"))
    do(designer, "prefab.add", gate)
    designer.click((500, 200))
    do(designer, "file.save")
    shown = what_it_shows(designer.document.level)
    for folder in ("other", "Pictures"):
        shutil.rmtree(tmp_path / folder)
    moved = game.rename(tmp_path / "moved") / "a.rope.json"
    assert (what_it_shows(moved), len(shown[1]), file_problems(moved)) == (shown, 4, [])


def test_a_file_picked_through_a_link_or_by_its_target_is_named_through_the_link(launch, do, game, tmp_path):
    (game / "art").rename(tmp_path / "store")
    (game / "art").symlink_to(tmp_path / "store")
    designer = launch(game / "a.rope.json")
    do(designer, "image.place", game / "art/blue.png")
    do(designer, "image.place", tmp_path / "store/hero.png")
    do(designer, "file.save")
    assert paths_in(game / "a.rope.json") == ["art/blue.png", "art/hero.png", "art/red.png", "prefabs/p.rope.json"]


def test_what_is_no_image_is_not_copied_in(designer, do, dialogs, game, tmp_path):
    (tmp_path / "diary.png").write_text("dear diary")
    before = tree(game)
    do(designer, "image.place", tmp_path / "diary.png")
    assert ("diary.png cannot be used" in dialogs.shown[0], tree(game)) == (True, before)


@pytest.mark.parametrize(("folder", "path"), [("Pictures", "sky.png"), ("new", "images/sky.png")])
def test_an_untitled_level_copies_a_picked_image_only_if_it_is_saved_elsewhere(edit, do, tmp_path, folder, path):
    designer = edit()
    do(designer, "image.place", photo(tmp_path / "Pictures/sky.png"))
    (tmp_path / folder).mkdir(exist_ok=True)
    do(designer, "file.save", tmp_path / folder / "a.rope.json")
    assert (tree(tmp_path / folder).keys(), designer.chosen.image) == ({"a.rope.json", path}, path)


def test_a_paste_into_another_game_brings_its_files_but_not_those_that_lay_outside(designer, do, qtbot, game, tmp_path):
    photo(tmp_path / "Pictures/private.png")
    photo(tmp_path / "Downloads/art/red.png", "green")
    typed_level(tmp_path / "Downloads/gate.rope.json", image("art/red.png"), prefab=True)
    theirs = instance("gate.rope.json"), image("../Pictures/private.png", opacity=0)
    visit(designer, typed_level(tmp_path / "Downloads/x.rope.json", *theirs)).select(["part", "picture"])
    do(designer, "edit.copy")
    before = tree(game).keys()
    visit(designer, game / "a.rope.json")
    do(designer, "edit.paste_in_place")
    assert tree(game).keys() - before == {"prefabs/gate.rope.json", "images/red.png"}
    assert (designer.document.assets.outside, "outside-home" in codes(designer, qtbot)) == (
        {"../Pictures/private.png"},
        True,
    )


def test_a_prefab_is_not_taken_for_the_copy_of_its_twin_that_is_pasted_into_it(designer, do, game, tmp_path):
    visit(designer, whole_game(tmp_path / "twin").with_name("a.rope.json")).select(["part"])
    do(designer, "edit.copy")
    visit(designer, game / "prefabs/p.rope.json")
    do(designer, "edit.paste_in_place")
    assert designer.chosen.prefab == "p-2.rope.json"


def test_a_pasted_entity_has_the_values_that_the_inspector_showed(launch, do, tmp_path):
    gold, size = {"name": "gold", "type": "number", "default": 10}, {"name": "size", "type": "number", "default": 3}
    typed_project(
        tmp_path / "a/a.project.json", kinds=[{"name": "chest", "fields": [gold | {"formerly": ["coins"]}, size]}]
    )
    typed_project(tmp_path / "b/b.project.json", kinds=[{"name": "chest", "fields": [gold, size | {"default": 1}]}])
    chest = {"id": "chest", "type": "entity", "x": 9, "y": 9, "kind": "chest", "properties": {"coins": 250}}
    designer = launch(typed_level(tmp_path / "a/one.rope.json", chest))
    designer.document.select(["chest"])
    do(designer, "edit.copy")
    do(designer, "edit.paste_in_place")
    assert designer.chosen.properties == {"gold": 250}
    visit(designer, typed_level(tmp_path / "b/two.rope.json"))
    do(designer, "edit.paste_in_place")
    assert designer.chosen.properties == {"gold": 250, "size": 3}


def test_pasted_text_that_names_no_home_copies_nothing(designer, do, game, tmp_path):
    photo(tmp_path / "Pictures/private.png")
    text = typed_level(
        tmp_path / "x.json", image("private.png"), **{"ropewright-origin": {"folder": str(tmp_path / "Pictures")}}
    )
    QGuiApplication.clipboard().setText(text.read_text())
    before = tree(game)
    do(designer, "edit.paste_in_place")
    assert (tree(game), designer.document.assets.outside) == (before, {"../Pictures/private.png"})


def test_a_look_that_is_cancelled_leaves_no_copy(designer, do, game, tmp_path, monkeypatch):
    def pick_and_cancel(dialog):
        dialog.forms["Background"].editors["background",].browser.trigger()
        seen.append((game / "images/sky.png").exists())

    monkeypatch.setattr(LookDialog, "exec", pick_and_cancel)
    before, seen = tree(game), []
    do(designer, "project.style", photo(tmp_path / "sky.png"))
    assert (seen, tree(game), (game / "images").exists()) == ([True], before, False)


@pytest.mark.parametrize("is_recovered", [False, True])
def test_work_in_a_renamed_folder_is_saved_there_with_its_paths(designer, do, game, tmp_path, is_recovered):
    add_wall(designer)
    shown, paths = what_it_shows(designer.document.level), paths_in(game / "a.rope.json")
    assert designer.window.recovery.copy_now()
    moved = game.rename(tmp_path / "game-2")
    designer.window.disk_watch.look()
    designer.window.workspace.keeper.look()
    assert list(designer.tab.notice.buttons) == ["Save As…"]
    if is_recovered:
        designer.window.workspace.add(read_copy(next((tmp_path / "recovery").rglob("*.rope.json"))))
    do(designer, "file.save_as", moved / "a.rope.json")
    assert (paths_in(moved / "a.rope.json"), what_it_shows(moved / "a.rope.json")) == (paths, shown)
    assert (what_it_shows(designer.document.level), game.exists()) == (shown, False)
    assert (designer.window.projects.current.path, designer.tab.project_bar.isHidden()) == (
        moved / "g.project.json",
        True,
    )


def test_save_as_elsewhere_leaves_a_prefabs_tab_with_its_own_game(designer, do, game, tmp_path):
    prefab = block_the_way(designer, game)
    shown, before = what_it_shows(designer.document.level), tree(game)
    (tmp_path / "new").mkdir()
    do(designer, "file.save_as", tmp_path / "new/a.rope.json")
    assert (what_it_shows(tmp_path / "new/a.rope.json"), what_it_shows(designer.document.level)) == (shown, shown)
    assert (prefab.path, prefab.has_edits, tree(game)) == (game / "prefabs/p.rope.json", True, before)


def test_problems_collects_one_file_and_the_menu_all_the_rest(launch, do, dialogs, qtbot, game, tmp_path):
    for name in ("own", "look", "inner"):
        photo(tmp_path / f"Pictures/{name}.png")
    typed_level(game / "prefabs/p.rope.json", image("../../Pictures/inner.png", x=0, y=0), prefab=True)
    typed_level(game / "a.rope.json", image("../Pictures/own.png"), instance("prefabs/p.rope.json"))
    far = typed_level(tmp_path / "other/b.rope.json")
    designer = launch(
        typed_project(
            game / "g.project.json", "a.rope.json", "../other/b.rope.json", style={"background": "../Pictures/look.png"}
        )
    )
    outer, level = visit(designer, far), visit(designer, game / "a.rope.json")
    do(designer, "file.ship", tmp_path / "g.html")
    assert ("own.png" in dialogs.shown[0], (tmp_path / "g.html").exists()) == (True, False)
    codes(designer, qtbot)
    problems = designer.tab.part(ProblemList)
    item = problems.topLevelItem([each.objects for each in problems.listed].index(("picture",)))
    assert item.text(FIX) == "Collect it"
    problems.itemClicked.emit(item, FIX)
    assert (list(tree(game / "images")), level.is_modified) == (["own.png"], False)
    assert "images/own.png" in paths_in(game / "a.rope.json")
    do(designer, "file.collect")
    designer.window.workspace.keeper.look()
    assert (codes(designer, qtbot), outer.path, file_problems(game / "b.rope.json")) == (
        set(),
        game / "b.rope.json",
        [],
    )
    do(designer, "file.ship", tmp_path / "g.html")
    assert len(page_data(tmp_path / "g.html")["levels"]) == 2


def test_a_card_follows_an_unsaved_prefab(designer, qtbot, game):
    assert marks(qtbot, designer) == ["proved"]
    prefab = block_the_way(designer, game)
    assert marks(qtbot, designer) == ["unproved"]
    prefab.commit("Move", [replace(prefab.thing("block"), x=-310)])
    assert marks(qtbot, designer) == ["broken"]
    prefab.history.setIndex(0)
    assert marks(qtbot, designer) == ["proved"]


def test_a_result_is_not_shown_if_a_file_was_edited_before_the_work_came_to_it(designer, qtbot, game):
    def work(path, view):
        has_been_edited.wait(60)
        return fingerprint(view.level(path))

    has_been_edited, found = threading.Event(), []
    queue = AnalysisQueue("Testing", work, designer.window.workspace.view, designer.window)
    queue.found.connect(lambda _, result: found.append(result))
    queue.follow([game / "a.rope.json"])
    block_the_way(designer, game)
    has_been_edited.set()
    qtbot.waitUntil(lambda: bool(found), timeout=60_000)
    assert found == [fingerprint(designer.document.level)]


@pytest.mark.parametrize("way", ["solve", "ship", "ship with the level closed"])
def test_a_run_that_needs_an_unsaved_prefab_is_written_when_that_is_saved(designer, do, qtbot, game, tmp_path, way):
    prefab, before = block_the_way(designer, game), tree(game)
    if way == "solve":
        designer.window.run_keeper.add_win(designer.document, list(rw.solve(designer.document.level).run))
    else:
        if way != "ship":
            do(designer, "file.close")
        do(designer, "file.ship", tmp_path / "g.html")
    run_line(qtbot, designer)
    assert tree(game) == before
    designer.window.files.save(prefab)
    run_line(qtbot, designer)
    assert (tree(game)["a.run.json"] != before["a.run.json"], marks(qtbot, designer)) == (True, ["proved"])


@pytest.mark.parametrize("has_looked", [True, False])
def test_after_a_branch_switch_the_newer_file_ships(designer, do, game, tmp_path, has_looked):
    (game / "a.rope.json").unlink()
    designer.window.disk_watch.look()
    assert (designer.document.is_modified, designer.document.has_edits) == (True, False)
    newer = fingerprint(rw.load_level(typed_level(game / "a.rope.json", block(x=500))))
    if has_looked:
        designer.window.disk_watch.look()
        assert (fingerprint(designer.document.level), designer.document.is_modified) == (newer, False)
    do(designer, "file.ship", tmp_path / "g.html")
    do(designer, "file.export", tmp_path / "a.game.json")
    exported = json.loads((tmp_path / "a.game.json").read_text())["compiled"]
    assert [each["fingerprint"] for each in (page_data(tmp_path / "g.html")["levels"][0], exported)] == [newer] * 2


def test_an_unedited_level_whose_file_turns_unreadable_stays_open_and_is_not_shipped(
    designer, do, dialogs, game, tmp_path
):
    level = designer.document.level
    (game / "a.rope.json").write_text("<<<<<<< HEAD")
    designer.window.disk_watch.look()
    assert ("cannot be read" in designer.tab.notice.label.text(), designer.document.level) == (True, level)
    do(designer, "file.export", tmp_path / "a.game.json")
    assert ((tmp_path / "a.game.json").exists(), "a.rope.json" in dialogs.shown[0]) == (False, True)


@pytest.mark.parametrize("is_open", [True, False])
def test_export_on_every_save_follows_a_prefab_and_the_look(designer, do, game, tmp_path, is_open):
    target, tab = tmp_path / "a.game.json", designer.tab
    do(designer, "file.export", ticked(target, "on_save"))
    prefab = block_the_way(designer, game)
    if not is_open:
        designer.window.files.close(tab)
    assert designer.window.files.save(prefab)
    assert json.loads(target.read_text())["compiled"]["fingerprint"] == fingerprint(rw.load_level(game / "a.rope.json"))
    project = designer.window.projects.current
    project.edit(style=replace(project.saved.style, tiled=True))
    assert json.loads(target.read_text())["style"]["tiled"]


def test_a_map_of_an_untitled_level_outlives_its_drafts(edit, do, tmp_path, monkeypatch):
    monkeypatch.setattr(NamingDialog, "exec", lambda _: True)
    designer = edit(rw.Rect(id="wall", x=300, y=300, width=20, height=20))
    designer.document.select(["wall"])
    do(designer, "prefab.make")
    do(designer, "file.export", tmp_path / "a.tmx")
    shown = what_it_shows(designer.document.level)
    shutil.rmtree(tmp_path / "hidden")
    assert what_it_shows(rw.import_level(tmp_path / "a.tmx")[0]) == shown


def rename_level(designer, do, dialogs, monkeypatch, stem):
    def type_in(dialog):
        dialog.file.setText(stem)
        dialogs.shown += filter(None, [dialog.complaint.text()])
        return not dialog.complaint.text()

    monkeypatch.setattr(NamingDialog, "exec", type_in)
    do(designer, "level.rename")


@pytest.mark.parametrize("other", ["wip/deep/b.rope.json", "demo.project.json", "../all.project.json"])
def test_other_files_follow_a_renamed_level(designer, do, dialogs, game, monkeypatch, other):
    if "project" in other:
        typed_project(game / other, "game/a.rope.json" if ".." in other else "a.rope.json")
    else:
        typed_level(game / other, instance("../../a.rope.json"))
    rename_level(designer, do, dialogs, monkeypatch, "z")
    (path,) = paths_in(game / other)
    assert (dialogs.shown, ((game / other).parent / path).resolve()) == ([], game / "z.rope.json")


def test_rename_refuses_a_name_that_differs_only_in_case(designer, do, dialogs, game, monkeypatch):
    typed_level(game / "cave.rope.json")
    before = tree(game)
    rename_level(designer, do, dialogs, monkeypatch, "Cave")
    assert ("letter case" in dialogs.shown[0], tree(game)) == (True, before)


def test_save_as_refuses_a_name_that_differs_only_in_case(designer, do, dialogs, game):
    do(designer, "file.save_as", game / "A.rope.json")
    assert ("a.rope.json is in that folder" in dialogs.shown[0], (game / "A.rope.json").exists()) == (True, False)


def test_the_check_box_for_sources_holds_for_one_project(designer, do, game, tmp_path):
    do(designer, "file.ship", ticked(tmp_path / "g.html", "with_sources"))
    do(designer, "file.ship", "Enter")
    assert (len(element(tmp_path / "g.html", "project")) > 99, "Anyone can" in designer.tab.remark.label.text()) == (
        True,
        True,
    )
    designer.window.files.open(whole_game(tmp_path / "next"))
    do(designer, "file.ship", tmp_path / "g.html", "Replace")
    assert element(tmp_path / "g.html", "project") == "none"


def test_an_older_project_is_given_an_id_and_a_copy_of_an_example_has_its_own(
    designer, do, game, tmp_path, monkeypatch
):
    do(designer, "project.identify")
    given = load_project(game / "g.project.json").id
    assert (len(given), designer.window.commands["project.identify"].isVisible()) == (16, False)
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path))
    open_example(designer)
    do(designer, "project.copy")
    assert designer.window.projects.current.saved.id not in ("", given)


NOTE = {"id": "note", "type": "text", "x": 300, "y": 40, "text": "the-answer-is-left", "layer": "Notes"}


@pytest.mark.parametrize("holder", ["a.rope.json", "prefabs/p.rope.json"])
@pytest.mark.parametrize("name", ["g.html", "a.svg"])
def test_an_export_asks_about_a_hidden_layer_even_in_a_closed_file(launch, do, dialogs, game, tmp_path, holder, name):
    typed_level(game / holder, NOTE, prefab="prefabs" in holder)
    designer, target = launch(game / "g.project.json"), tmp_path / name
    visit(designer, game / holder).set_view_state(hidden_layers=frozenset({"Notes", "Empty"}))
    do(designer, "file.close")
    if name == "a.svg":
        visit(designer, game / "a.rope.json")
    command = "file.ship" if name == "g.html" else "file.export"
    do(designer, command, target, "Cancel")
    assert (target.exists(), "Notes, in" in dialogs.shown[0], "Empty" in dialogs.shown[0]) == (False, True, False)
    do(designer, command, target, "Include")
    text_of = page_text if name == "g.html" else lambda file: file.read_text("utf-8")
    assert NOTE["text"] in text_of(target)
    do(designer, command, target := tmp_path / f"other-{name}", "Leave Out")
    assert (NOTE["text"] in text_of(target), rw.load_level(game / holder).editor_layers) == (
        False,
        ("Notes",),
    )
    do(designer, command, target)


def test_an_export_on_every_save_asks_once(launch, do, dialogs, game, tmp_path):
    designer = launch(typed_level(game / "a.rope.json", NOTE))
    do(designer, "file.export", ticked(tmp_path / "a.svg", "on_save"))
    designer.document.set_view_state(hidden_layers=frozenset({"Notes"}))
    do(designer, "file.save", "Include")
    do(designer, "file.save")
    assert len(dialogs.shown) == 1


def test_the_question_spares_a_prefab_that_only_notes_place_and_a_layer_with_the_start(
    launch, do, dialogs, game, tmp_path
):
    typed_level(game / "prefabs/p.rope.json", NOTE, prefab=True)
    sketch = instance("prefabs/p.rope.json", layer="Ideas")
    designer = launch(typed_level(game / "a.rope.json", sketch, NOTE, version=3, editor_layers=["Ideas"]))
    visit(designer, game / "prefabs/p.rope.json").set_view_state(hidden_layers=frozenset({"Notes"}))
    visit(designer, game / "a.rope.json").set_view_state(hidden_layers=frozenset({"", "Notes"}))
    do(designer, "file.export", tmp_path / "a.svg", "Leave Out")
    assert ("p.rope.json" in dialogs.shown[0], "stays in the game" in dialogs.shown[0]) == (False, True)
    assert rw.load_level(game / "a.rope.json").editor_layers == ("Ideas", "Notes")


def test_a_draft_is_no_part_of_the_users_own_folder_above_it(edit, do, tmp_path, monkeypatch):
    monkeypatch.setattr(NamingDialog, "exec", lambda _: True)
    monkeypatch.chdir(tmp_path)
    designer = edit()
    do(designer, "image.place", picked := photo(tmp_path.with_name(f"{tmp_path.name}-stick") / "sky.png"))
    do(designer, "prefab.make")
    shown = what_it_shows(designer.document.level)
    do(designer, "file.export", tmp_path / "a.tmx")
    do(designer, "file.save", tmp_path / "a.rope.json")
    for folder in (tmp_path / "hidden", picked.parent):
        shutil.rmtree(folder)
    assert [what_it_shows(each) for each in (tmp_path / "a.rope.json", rw.import_level(tmp_path / "a.tmx")[0])] == [
        shown
    ] * 2


def test_a_draft_that_is_pasted_into_another_editor_outlives_the_first(edit, do, tmp_path):
    do(first := edit(), "image.place", picked := photo(tmp_path / "Pictures/sky.png"))
    do(first, "edit.copy")
    do(second := edit(), "edit.paste_in_place")
    picked.unlink()
    shutil.rmtree(first.window.recovery.drafts)
    (tmp_path / "new").mkdir()
    do(second, "file.save", tmp_path / "new/a.rope.json")
    assert what_it_shows(tmp_path / "new/a.rope.json")[1] == [(255, 0, 0)]


def test_a_tab_that_goes_over_to_its_copy_is_the_same_as_that(launch, do, tmp_path):
    for name, default in ("c", 250), ("d", 1):
        kind = {"name": "coin", "fields": [{"name": "worth", "type": "number", "default": default}]}
        project = typed_project(tmp_path / f"{name}/g.project.json", kinds=[kind])
    coin = {"id": "coin", "type": "entity", "x": 9, "y": 9, "kind": "coin"}
    designer = launch(project, typed_level(tmp_path / "c/a.rope.json", coin))
    add_wall(designer)
    do(designer, "level.add_current")
    document = designer.document
    assert (document.path, document.thing("coin").properties) == (tmp_path / "d/a.rope.json", {"worth": 250})
    assert (document.level, document.is_modified) == (rw.load_level(document.path), False)
    do(designer, "edit.undo")  # This takes it off the list.
    do(designer, "edit.undo")
    assert document.is_modified


def test_save_as_beside_a_deep_level_forks_none_of_the_games_files(launch, do, game):
    deep = typed_level(game / "levels/caves/1.rope.json", instance("../../prefabs/p.rope.json"))
    designer = launch(typed_project(game / "g.project.json", "levels/caves/1.rope.json"))
    do(designer, "file.save_as", second := deep.with_name("2.rope.json"))
    assert tree(deep.parent).keys() == {deep.name, second.name}
    assert (paths_in(second), file_problems(second)) == (paths_in(deep), [])


def test_a_folder_that_was_moved_does_not_come_back_half_empty(designer, do, dialogs, game, tmp_path, monkeypatch):
    monkeypatch.setattr(NamingDialog, "exec", lambda _: True)
    game.rename(tmp_path / "game-2")
    do(designer, "image.place", photo(tmp_path / "sky.png"))
    add_wall(designer)
    do(designer, "prefab.make")
    do(designer, "level.duplicate")
    assert (game.exists(), len(dialogs.shown), "is gone" in designer.hint) == (False, 2, True)


def test_collect_files_names_every_file(launch, do, tmp_path, monkeypatch):
    lists = []
    monkeypatch.setattr(QMessageBox, "exec", lambda box: lists.append(box.detailedText()))
    files = [photo(tmp_path / f"Pictures/{number}.png") for number in range(30)]
    pictures = (image(f"../Pictures/{file.name}", file.stem) for file in files)
    do(launch(typed_level(tmp_path / "game/a.rope.json", *pictures)), "file.collect")
    assert [file for file in files if str(file) not in lists[0]] == []


def test_a_plain_save_leaves_former_names_alone_when_a_kind_has_an_icon(launch, do, game):
    kind = {"name": "chest", "formerly": ["box"], "icon": "art/red.png"}
    file = typed_level(game / "levels/b.rope.json", {"id": "chest", "type": "entity", "x": 9, "y": 9, "kind": "box"})
    designer = launch(typed_project(game / "g.project.json", "levels/b.rope.json", kinds=[kind]))
    do(designer, "file.save")
    assert (rw.load_level(file).objects[-1].kind, designer.document.history.count()) == ("box", 0)


def test_the_place_tool_keeps_its_prefab_through_save_as_and_brings_it_along(designer, do, game, tmp_path):
    do(designer, "prefab.add", typed_level(game / "prefabs/q.rope.json", block(), prefab=True))
    (tmp_path / "new").mkdir()
    do(designer, "file.save_as", file := tmp_path / "new/a.rope.json")
    designer.click((500, 200))
    do(designer, "file.save")
    assert ("prefabs/q.rope.json" in paths_in(file), file_problems(file)) == (True, [])
