"""Renaming a prefab or an image, and locating one that was moved, for a whole game."""

import json
import shutil

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QApplication

import ropewright as rw
from ropewright._api.projects import examine_level, load_project
from ropewright_editor.document.document import Document
from ropewright_editor.document.view_state import ViewState
from ropewright_editor.files.naming_dialog import NamingDialog
from ropewright_editor.problems.panel import FIX
from support.homes import (
    file_problems,
    instance,
    paths_in,
    photo,
    tree,
    typed_level,
    typed_project,
    what_it_shows,
    whole_game,
)
from support.prefabs import codes
from support.projects import errand, ticked

LEVELS = ("a.rope.json", "wip/b.rope.json")


@pytest.fixture
def game(tmp_path):
    """A game with an unlisted level that overrides an image, and a look and a kind that name images too."""
    folder = whole_game(tmp_path / "game").parent
    placed = instance("../prefabs/p.rope.json", overrides={"picture": {"image": "../art/red.png"}})
    typed_level(folder / "wip/b.rope.json", placed, version=3)
    look = {"style": {"sprites": {"player": "art/hero.png"}}, "kinds": [{"name": "lamp", "icon": "art/red.png"}]}
    typed_project(folder / "g.project.json", "a.rope.json", **look)
    return folder


@pytest.fixture
def designer(launch, game):
    return launch(game / "g.project.json")


@pytest.fixture
def rename(monkeypatch, dialogs):
    def rename(designer, path, stem, name=None):
        def type_in(dialog):
            dialog.file.setText(stem)
            if name:
                dialog.name.setText(name)
            dialogs.shown += filter(None, [dialog.complaint.text()])
            return not dialog.complaint.text()

        monkeypatch.setattr(NamingDialog, "exec", type_in)
        designer.window.prefabs.panel.rename_asked.emit(path)

    return rename


def shown(game):
    return [what_it_shows(game / name) for name in LEVELS]


def locate(designer, qtbot, dialogs, word, file):
    """Click the fix of the problem that has this word, and pick the file."""
    designer.window.workspace.keeper.look()
    codes(designer, qtbot)
    problems = designer.tab.panels["Problems"]
    item = problems.topLevelItem(next(place for place, each in enumerate(problems.listed) if word in each.message))
    assert item.text(FIX) == "Locate it…"
    dialogs.answers.append(file)
    problems.itemClicked.emit(item, FIX)


def test_every_level_override_and_kind_follows_a_renamed_image(designer, game, rename, dialogs):
    before, prefab = shown(game), (game / "prefabs/p.rope.json").read_bytes()
    rename(designer, "art/red.png", "rose")
    assert (dialogs.shown, shown(game), (game / "art/red.png").exists()) == ([], before, False)
    assert paths_in(game / "wip/b.rope.json") == ["../art/rose.png", "../prefabs/p.rope.json"]
    assert load_project(game / "g.project.json").kinds[0].icon == "art/rose.png"
    assert (game / "prefabs/p.rope.json").read_bytes() == prefab
    document = designer.document
    assert (document.thing("picture").image, document.is_modified, document.history.count()) == (
        "art/rose.png",
        False,
        0,
    )


def test_unsaved_edits_are_neither_saved_nor_lost_and_undo_brings_back_no_dead_path(designer, game, rename):
    document, before = designer.document, shown(game)
    document.commit("Delete", remove=["part"])
    document.commit("Move", [replace(document.thing("picture"), x=333)])
    rename(designer, "art/red.png", "rose")
    designer.window.files.visit(game / "wip/b.rope.json")
    rename(designer, "../prefabs/p.rope.json", "pillar", "Pillar")
    designer.window.disk_watch.look()
    designer.window.files.visit(game / "a.rope.json")
    assert (document.thing("picture").x, document.has_edits, designer.tab.notice.isVisible()) == (333, True, False)
    assert (shown(game), rw.load_level(game / "a.rope.json").objects[2].x) == (before, 300)
    assert rw.load_level(game / "prefabs/pillar.rope.json").name == "Pillar"
    designer.keys("Ctrl+Z", "Ctrl+Z")
    assert (what_it_shows(document.level), document.has_edits) == (before[0], False)
    designer.keys("Ctrl+Y", "Ctrl+S")  # No question comes about a file that another program changed.
    assert paths_in(game / "a.rope.json") == ["art/rose.png"]


def test_the_open_tab_of_a_renamed_prefab_keeps_its_edits_and_still_stands_in_for_it(designer, game, rename):
    level, prefab = designer.document, designer.window.files.visit(game / "prefabs/p.rope.json").document
    prefab.commit("Widen", [replace(prefab.thing("block"), width=77)])
    before = what_it_shows(level.level)
    designer.window.files.visit(game / "a.rope.json")
    rename(designer, "prefabs/p.rope.json", "q", "Queue")
    assert (prefab.path, prefab.settings.name, prefab.has_edits) == (game / "prefabs/q.rope.json", "Queue", True)
    assert (what_it_shows(level.level), rw.load_level(prefab.path).objects[0].width) == (before, 20)


def test_the_projects_undo_and_the_clipboard_follow(designer, game, rename):
    project = designer.window.projects.current
    designer.document.select(["picture"])
    designer.keys("Ctrl+C")
    project.edit(kinds=())
    rename(designer, "art/red.png", "rose")
    project.undo()
    designer.keys("Ctrl+V")
    assert (project.saved.kinds[0].icon, designer.chosen.image) == ("art/rose.png", "art/rose.png")


def test_a_listed_level_that_is_renamed_as_a_prefab_takes_its_entry_and_run_along(designer, game, rename):
    designer.window.files.visit(typed_level(game / "c.rope.json", instance("a.rope.json")))
    rename(designer, "a.rope.json", "first")
    assert (load_project(game / "g.project.json").levels, file_problems(game / "c.rope.json")) == (
        ("first.rope.json",),
        [],
    )
    assert examine_level(game / "first.rope.json", rw.load_level(game / "first.rope.json")).status == "proved"


@pytest.mark.parametrize("stem", ["blue", "BLUE", "a/b", ""])
def test_no_other_file_is_replaced(designer, game, rename, dialogs, stem):
    before = tree(game)
    rename(designer, "art/red.png", stem)
    assert ("Choose another name" in dialogs.shown[0], tree(game)) == (True, before)


@pytest.mark.parametrize("locked", ["wip/b.rope.json", "g.project.json"])
def test_a_failure_half_way_leaves_everything_as_it_was(designer, game, rename, dialogs, locked):
    (game / "a.rope.json").write_text("// a note\n" + (game / "a.rope.json").read_text())
    designer.window.disk_watch.look()
    (game / locked).chmod(0o444)
    before, stored = tree(game), designer.document.stored
    rename(designer, "art/red.png", "rose")
    assert ("read-only" in dialogs.shown[0], tree(game), designer.document.stored) == (True, before, stored)
    assert designer.document.thing("picture").image == "art/red.png"


def test_a_file_keeps_its_name_while_a_level_that_names_it_cannot_be_read(designer, game, rename, dialogs):
    (game / "torn.rope.json").write_text('{"objects": [{"image": "art/red.png"')
    before = tree(game)
    rename(designer, "art/red.png", "rose")
    assert ("torn.rope.json names it" in dialogs.shown[0], tree(game)) == (True, before)


def test_locating_one_image_finds_the_others_of_its_folder(designer, game, qtbot, dialogs):
    before = shown(game)
    (game / "pics").mkdir()
    (game / "art").rename(game / "pics/old")
    locate(designer, qtbot, dialogs, "red.png", game / "pics/old/red.png")
    assert (dialogs.shown, shown(game), codes(designer, qtbot) & {"bad-image"}) == ([], before, set())
    assert designer.window.projects.current.saved.style.sprites.player == "pics/old/hero.png"


@pytest.mark.parametrize("is_open", [False, True])
def test_a_prefab_that_was_moved_deeper_finds_its_own_files_again(designer, game, qtbot, dialogs, is_open):
    before, files = shown(game), designer.window.files
    prefab = is_open and files.visit(game / "prefabs/p.rope.json").document
    files.visit(game / "a.rope.json")
    (game / "parts/stone").mkdir(parents=True)
    (game / "prefabs/p.rope.json").rename(new := game / "parts/stone/pillar.rope.json")
    locate(designer, qtbot, dialogs, "p.rope.json", new)
    assert (dialogs.shown, shown(game), what_it_shows(designer.document.level)) == ([], before, before[0])
    if prefab:
        assert (prefab.path, prefab.level, prefab.stored.has_changed(prefab.wait)) == (new, rw.load_level(new), False)


def test_files_that_are_located_outside_the_game_are_copied_in(designer, game, qtbot, dialogs, tmp_path):
    before = shown(game)
    (game / "art").rename(tmp_path / "desk")
    photo(tmp_path / "desk/private.png")
    locate(designer, qtbot, dialogs, "red.png", tmp_path / "desk/red.png")
    shutil.rmtree(tmp_path / "desk")
    assert (shown(game), sorted(tree(game / "images"))) == (before, ["blue.png", "hero.png", "red.png"])


@pytest.mark.parametrize(
    ("picked", "refusal"), [("a.rope.json", "cannot hold itself"), ("art/red.png", "cannot be used")]
)
def test_a_file_that_cannot_stand_for_the_missing_one_is_refused(designer, game, qtbot, dialogs, picked, refusal):
    (game / "prefabs/p.rope.json").unlink()
    before = tree(game)
    locate(designer, qtbot, dialogs, "p.rope.json", game / picked)
    assert (refusal in dialogs.shown[0], tree(game)) == (True, before)


def test_the_library_places_an_image_and_locates_a_missing_one(designer, game, dialogs):
    panel = designer.window.prefabs.panel
    designer.window.docks.bring_up("Library")
    QApplication.processEvents()

    def click(path):
        panel.look()
        row = [getattr(stamp, "image", "") for stamp in panel.stamps].index(path)
        panel.cards.itemClicked.emit(panel.cards.item(row))

    click("art/blue.png")
    designer.click((200, 200))
    assert (designer.chosen.image, designer.chosen.width, designer.chosen.height) == ("art/blue.png", 8, 4)
    (game / "art/blue.png").rename(game / "art/sky.png")
    dialogs.answers.append(game / "art/sky.png")
    click("art/blue.png")
    assert (designer.chosen.image, file_problems(game / "wip/b.rope.json")) == ("art/sky.png", [])


def test_a_prefab_of_an_untitled_level_is_renamed_among_the_drafts(edit, rename, monkeypatch, dialogs, tmp_path):
    monkeypatch.setattr(NamingDialog, "exec", lambda _: True)
    designer = edit(rw.Rect(id="wall", x=300, y=300, width=20, height=20))
    designer.document.select(["wall"])
    designer.window.commands["prefab.make"].trigger()
    rename(designer, designer.chosen.prefab, "post")
    dialogs.answers.append(tmp_path / "a.rope.json")
    designer.keys("Ctrl+S")
    assert json.loads((tmp_path / "a.rope.json").read_text())["objects"][-1]["prefab"] == "prefabs/post.rope.json"


def test_a_running_game_goes_on_and_the_level_stays_proved_through_a_rename(designer, game, rename):
    designer.window.commands["play.start"].trigger()
    designer.tick(5)
    rename(designer, "prefabs/p.rope.json", "q")
    QApplication.processEvents()
    assert designer.tick(5).tick == 10
    assert examine_level(game / "a.rope.json", rw.load_level(game / "a.rope.json")).status == "proved"


@pytest.mark.parametrize("path", ["art/red.png", "art/blue.png", "prefabs/p.rope.json"])
def test_the_exports_on_every_save_follow_whether_or_not_their_level_is_open(designer, game, rename, dialogs, path):
    exports = [game / "a.tmx", game / "wip/b.tmx"]
    for name, export in zip(LEVELS, exports, strict=True):
        designer.window.files.visit(game / name)
        dialogs.answers = [ticked(export, "on_save")]
        designer.keys("Ctrl+E")
    designer.keys("Ctrl+W")
    rename(designer, path, "other")
    assert [what_it_shows(rw.import_level(export)[0]) for export in exports] == shown(game)
    assert [each for export in exports for each in paths_in(export) if not (export.parent / each).exists()] == []
    assert (dialogs.shown, designer.tab.remark.isVisible()) == ([], False)


def test_an_untitled_level_finds_a_renamed_image_after_the_game_has_moved(designer, game, rename, dialogs, tmp_path):
    designer.window.workspace.add(Document(errand()))
    dialogs.answers = [game / "art/red.png", file := tmp_path / "moved/wip/n.rope.json"]
    designer.window.commands["image.place"].trigger()
    rename(designer, "art/red.png", "rose")
    game.rename(tmp_path / "moved")
    designer.keys("Ctrl+S")
    assert (paths_in(file), file_problems(file)) == (["../art/rose.png"], [])


def test_a_prefab_that_takes_the_place_of_a_missing_one_keeps_its_hidden_layers(designer, game, qtbot, dialogs):
    preferences, other = designer.window.preferences, typed_level(game / "prefabs/q.rope.json", prefab=True)
    preferences.note_view_state(other, state := ViewState(hidden_layers=frozenset({"notes"})))
    (game / "prefabs/p.rope.json").unlink()
    locate(designer, qtbot, dialogs, "p.rope.json", other)
    assert (designer.document.thing("part").prefab, preferences.view_state_of(other)) == ("prefabs/q.rope.json", state)
