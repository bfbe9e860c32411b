"""A level's paths stay true wherever it, or a part of it, goes."""

import shutil

import pytest
from msgspec.structs import replace

from ropewright import Goal, Image, Instance, load_level, save_level
from ropewright._api.levels import assets_of, fingerprint
from ropewright._api.projects import Project, load_project, save_project
from ropewright._api.scene import Style
from ropewright_editor.document.change import MANY
from ropewright_editor.files.naming_dialog import NamingDialog
from ropewright_editor.problems.watch import ProblemWatch
from support.levels import level, rect
from support.pages import page_data
from support.prefabs import codes, widths, write_game, write_picture, write_prefab
from support.projects import contents

PICTURE = Image(id="p", image="a.png", x=50, y=50, width=8, height=4)


@pytest.fixture(autouse=True)
def accept_the_name(monkeypatch):
    monkeypatch.setattr(NamingDialog, "exec", lambda _: True)


@pytest.fixture
def game(tmp_path):
    folder = write_game(tmp_path / "game", PICTURE, Goal(id="goal", x=200, y=100))
    write_picture(folder / "a.png")
    return folder


@pytest.fixture
def example(game, monkeypatch):
    """The game, as if it came with the program."""
    write_picture(game / "floor.png")
    save_project(
        Project(title="G", style=Style(background="floor.png"), levels=("one.rope.json",)), game / "g.project.json"
    )
    monkeypatch.setattr("ropewright_editor.bundled.bundled_folder", lambda _: game)
    return game


@pytest.fixture
def away(tmp_path):
    (folder := tmp_path / "far/away").mkdir(parents=True)
    return folder


def save_as(designer, dialogs, path):
    dialogs.answers = [path]
    designer.keys("Ctrl+Shift+S")
    return path


def is_whole(source, width=20):
    source = getattr(source, "level", source)
    images = assets_of(source).images.values()
    return widths(source) == [width] and bool(images) and not any(isinstance(each, str) for each in images)


def make(designer, *ids):
    designer.document.select(ids)
    designer.keys("Ctrl+M")


def crash(designer, launch, dialogs):
    designer.window.recovery.copy_now()
    designer.window.recovery._lock.unlock()
    dialogs.answers = ["Recover"]
    return launch()


def widen_block(designer, game, width):
    tab = designer.tab
    prefab = designer.window.files.visit(game / "parts/block.rope.json").document
    prefab.commit("Widen", [replace(prefab.thing("a"), width=width)])
    designer.window.workspace.setCurrentWidget(tab)
    return prefab


@pytest.mark.parametrize("walls", [0, MANY + 1])
def test_save_as_rewrites_the_level_and_its_undo_history(launch, dialogs, game, away, walls):
    designer = launch(game / "one.rope.json")
    document = designer.document
    document.commit("Swap", [rect(n % 90 * 10, 500 + n // 90 * 10, 5, 5) for n in range(walls)], remove=["i"])
    path = save_as(designer, dialogs, away / "b.rope.json")
    assert (document.thing("p").image, document.is_modified) == ("a.png", False)
    designer.keys("Ctrl+Z")
    assert (document.thing("i").prefab, is_whole(document)) == ("../../game/parts/pair.rope.json", True)
    designer.keys("Ctrl+S")
    shutil.rmtree(game)
    assert is_whole(load_level(path))
    designer.keys("Ctrl+Y")
    assert document.thing("p").image == "a.png"


def test_a_level_is_not_saved_over_its_own_prefab(launch, dialogs, game):
    save_as(launch(game / "one.rope.json"), dialogs, game / "parts/block.rope.json")
    assert ("is a prefab in this level" in dialogs.shown[0], is_whole(load_level(game / "one.rope.json"))) == (
        True,
        True,
    )


def test_the_first_save_takes_nested_drafts_along_with_their_tabs(edit, dialogs, tmp_path, away):
    taken = write_prefab(away / "prefabs/prefab.rope.json")
    designer = edit(rect(300, 300, 20, 20, "a"))
    tab = designer.tab
    make(designer, "a")
    designer.keys("Ctrl+Shift+M")
    prefab = designer.document
    prefab.commit("Widen", [replace(prefab.thing("a"), width=50)])
    designer.window.workspace.setCurrentWidget(tab)
    make(designer, "instance1")
    path = save_as(designer, dialogs, away / "b.rope.json")
    shutil.rmtree(tmp_path / "hidden")
    assert (prefab.path, prefab.is_modified) == (away / "prefabs/prefab-2.rope.json", True)
    assert (widths(load_level(path)), widths(tab.document), load_level(taken).objects) == ([20], [50], ())
    designer.keys("Ctrl+Z", "Ctrl+S")
    assert (designer.chosen.prefab, widths(load_level(path))) == ("prefabs/prefab-2.rope.json", [20])


def test_a_save_that_fails_leaves_no_copies(edit, dialogs, away):
    designer = edit(rect(300, 300, 20, 20, "a"))
    make(designer, "a")
    (away / "b.rope.json").mkdir()
    save_as(designer, dialogs, away / "b.rope.json")
    assert ([each.name for each in away.iterdir()], widths(designer.document)) == (["b.rope.json"], [20])


def test_drafts_outlive_a_crash_and_not_a_clean_exit(edit, launch, dialogs, tmp_path, away):
    crashed = edit(rect(300, 300, 20, 20, "a"))
    make(crashed, "a")
    path = save_as(crash(crashed, launch, dialogs), dialogs, away / "b.rope.json")
    crashed.window.files.may_close = lambda _: True
    crashed.window.close()
    assert (list(tmp_path.glob("hidden/**/*.json")), widths(load_level(path))) == ([], [20])


def test_a_recovered_level_finds_its_files(launch, dialogs, game):
    crashed = launch(game / "one.rope.json")
    crashed.document.commit("Delete", remove=["goal"])
    designer = crash(crashed, launch, dialogs)
    assert (is_whole(designer.document), designer.document.level) == (True, crashed.document.level)


def test_reloading_after_save_as_keeps_the_paths(launch, dialogs, game, away):
    designer = launch(game / "one.rope.json")
    path = save_as(designer, dialogs, away / "b.rope.json")
    path.write_text(path.read_text().replace("300", "320"))
    designer.window.disk_watch.look()
    assert (designer.document.thing("i").x, is_whole(designer.document)) == (320, True)


def test_objects_are_pasted_into_a_level_in_another_folder(launch, game, away):
    save_level(level(), away / "b.rope.json")
    designer = launch(away / "b.rope.json", game / "one.rope.json")
    designer.keys("Ctrl+A", "Ctrl+C", "Ctrl+PgUp", "Ctrl+V", "Ctrl+S")
    assert (is_whole(designer.document), is_whole(load_level(away / "b.rope.json"))) == (True, True)


def test_a_duplicate_in_another_folder_finds_the_files(launch, game, away):
    save_project(Project(levels=("../../game/one.rope.json",)), away / "g.project.json")
    launch(away / "g.project.json").window.commands["level.duplicate"].trigger()
    assert is_whole(load_level(away / "one-copy.rope.json"))


def test_a_renamed_level_keeps_its_files_and_a_prefab_in_use_its_instances(launch, dialogs, monkeypatch, game):
    save_project(Project(levels=("one.rope.json", "parts/block.rope.json")), game / "g.project.json")
    monkeypatch.setattr(NamingDialog, "run", lambda dialog: ("", dialog.path.with_name("new.rope.json")))
    designer = launch(game / "g.project.json")
    designer.window.commands["level.rename"].trigger()
    assert (designer.document.title, is_whole(designer.document)) == ("new.rope.json", True)
    designer.keys("Ctrl+W")
    designer.window.projects.panel.choose(1)
    designer.window.commands["level.rename"].trigger()
    assert ((game / "parts/new.rope.json").exists(), is_whole(load_level(game / "new.rope.json"))) == (True, True)


def test_a_saved_example_takes_its_files_along_once(launch, dialogs, example, away):
    designer = launch(example / "one.rope.json", example / "one.rope.json")
    first = save_as(designer, dialogs, away / "a.rope.json")
    designer.keys("Ctrl+PgUp")
    second = save_as(designer, dialogs, away / "b.rope.json")
    shutil.rmtree(example)
    assert (is_whole(load_level(first)), is_whole(load_level(second))) == (True, True)
    assert contents(away).keys() - {first.name, second.name} == {
        "a.png",
        "parts/block.rope.json",
        "parts/pair.rope.json",
    }


def test_an_example_that_contains_itself_is_copied_as_it_is(launch, dialogs, qtbot, example, away):
    write_prefab(example / "parts/block.rope.json", Instance(id="back", prefab="pair.rope.json", x=0, y=0))
    designer = launch(example / "one.rope.json")
    save_as(designer, dialogs, away / "a.rope.json")
    assert "bad-prefab" in codes(designer, qtbot)
    assert list(designer.document.assets.prefabs) == ["parts/pair.rope.json", "parts/block.rope.json"]


def test_a_copy_of_the_example_project_has_its_files_and_its_open_tabs(launch, monkeypatch, example, away):
    designer = launch(example / "g.project.json")
    prefab = widen_block(designer, example, 50)
    monkeypatch.setattr("PySide6.QtWidgets.QFileDialog.getExistingDirectory", lambda *_: str(away))
    designer.window.commands["project.copy"].trigger()
    assert replace(load_project(away / "g.project.json"), id="") == load_project(example / "g.project.json")
    shutil.rmtree(example)
    designer.window.workspace.keeper.look()
    assert (is_whole(load_level(away / "one.rope.json")), is_whole(designer.document, 50)) == (True, True)
    assert (designer.document.thing("i").prefab, prefab.path) == (
        "parts/pair.rope.json",
        away / "parts/block.rope.json",
    )


@pytest.mark.parametrize("fault", ["missing", "circular"])
def test_a_level_with_a_bad_prefab_opens_names_it_and_saves_whole(launch, qtbot, game, fault):
    path, block = game / "one.rope.json", game / "parts/block.rope.json"
    block.unlink()
    if fault == "circular":
        write_prefab(block, Instance(id="back", prefab="../one.rope.json", x=0, y=0))
    before, designer = path.read_bytes(), launch(path)
    assert "bad-prefab" in codes(designer, qtbot)
    assert "parts/block.rope.json" in designer.tab.part(ProblemWatch).problems[0].message
    designer.keys("Ctrl+A", "Right", "Left", "Ctrl+S")
    assert (path.read_bytes(), designer.document.is_modified) == (before, False)


def test_an_export_and_the_browser_get_an_unsaved_prefab(launch, dialogs, monkeypatch, game, away):
    designer, pages = launch(game / "one.rope.json"), []
    widen_block(designer, game, 77)
    monkeypatch.setattr(designer.window.web, "_browse", pages.append)
    designer.window.commands["play.browser"].trigger()
    (shipped,) = page_data(pages[0])["levels"]
    shutil.rmtree(pages[0].parent)
    assert (shipped["fingerprint"], widths(designer.document)) == (fingerprint(designer.document.level), [77])
    dialogs.answers = [away / "a.game.json"]
    designer.keys("Ctrl+E")
    assert "377" in (away / "a.game.json").read_text()


def test_the_solver_gets_an_unsaved_prefab_and_names_a_missing_one(launch, qtbot, game):
    designer = launch(game / "one.rope.json")
    prefab = widen_block(designer, game, 20)
    prefab.commit("Bar the way", [rect(-150, -300, 20, 1000)])
    designer.keys("Ctrl+Return")
    qtbot.waitUntil(lambda: designer.tab.solver_bar.label.text().startswith("Impossible"), timeout=60_000)
    (game / "parts/pair.rope.json").unlink()
    designer.window.workspace.keeper.look()
    designer.keys("Ctrl+Return")
    qtbot.waitUntil(lambda: "parts/pair.rope.json" in designer.tab.solver_bar.label.text(), timeout=60_000)
