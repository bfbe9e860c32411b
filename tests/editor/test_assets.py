"""Open levels follow the files that they name, and their project."""

import pytest
from msgspec.structs import replace

from ropewright import Entity, Image, save_level
from ropewright._api.fields import DeclaredKind
from ropewright._api.projects import Project, save_project
from ropewright._api.scene import Palette, Style
from ropewright._formats.images.reading import decode_image
from ropewright_editor.document.document import Document
from support.levels import level
from support.prefabs import codes, widths, write_block, write_game, write_picture

NIGHT = Style(palette=Palette(floor="#101020"))


@pytest.fixture
def game(tmp_path):
    return write_game(tmp_path / "game")


def test_an_unsaved_edit_of_a_nested_prefab_shows_at_once_until_it_is_undone_or_discarded(launch, game, dialogs):
    designer = launch(game / "one.rope.json", game / "parts/block.rope.json")
    user, prefab = (tab.document for tab in designer.window.workspace.tabs)
    prefab.commit("Widen", [replace(prefab.thing("a"), width=50)])
    assert (widths(user), user.index["i"].body[2], user.is_modified) == ([50], 35000, False)
    designer.keys("Ctrl+Z")
    assert widths(user) == [20]
    designer.keys("Ctrl+Y")
    assert widths(user) == [50]
    dialogs.answers = ["Discard"]
    designer.keys("Ctrl+W")
    assert widths(user) == [20]


def test_a_prefab_that_changes_goes_and_comes_back_on_the_disk_is_followed(launch, game, qtbot):
    designer, block = launch(game / "one.rope.json"), game / "parts/block.rope.json"
    write_block(block, 70)
    qtbot.waitUntil(lambda: widths(designer.document) == [70])
    block.unlink()
    designer.window.workspace.keeper.look()
    assert "bad-prefab" in codes(designer, qtbot)
    write_block(block, 30)
    designer.window.workspace.keeper.look()
    assert "bad-prefab" not in codes(designer, qtbot)
    assert widths(designer.document) == [30]


def test_an_image_is_read_while_it_is_named_and_again_when_it_changes(launch, game):
    designer, file = launch(game / "one.rope.json"), write_picture(game / "a.png")
    document = designer.document
    document.add("Add", [Image(id="p", image="a.png", x=0, y=0, width=8, height=4)])
    assert document.assets.images["a.png"] == decode_image(file.read_bytes())
    write_picture(file, "blue")
    designer.window.workspace.keeper.look()
    assert document.assets.images["a.png"] == decode_image(file.read_bytes())
    designer.keys("Ctrl+Z")
    assert document.assets.images == {}


def test_the_assets_stay_the_same_object_while_nothing_really_changes(launch, game):
    designer = launch(game / "parts/block.rope.json", game / "one.rope.json")
    document, prefab = designer.document, designer.window.workspace.tabs[0].document
    prefab.commit("Widen", [replace(prefab.thing("a"), width=50)])
    assets = document.assets
    document.add("Add", [replace(document.thing("i"), id="j", x=400)])
    designer.window.files.save(prefab)
    designer.keys("Ctrl+S")
    (game / "parts/pair.rope.json").touch()
    designer.window.workspace.keeper.look()
    assert document.assets is assets


def test_the_open_project_gives_its_look_and_kinds_to_its_own_and_untitled_levels(launch, game, tmp_path, qtbot):
    save_project(Project(levels=("one.rope.json",)), game / "g.project.json")
    (tmp_path / "far").mkdir()
    save_level(level(), tmp_path / "far/other.rope.json")
    untitled = Document(level(Entity(id="e", kind="lamp", x=200, y=200)))
    designer = launch(game / "g.project.json", tmp_path / "far/other.rope.json", document=untitled)
    own, stranger, _ = (tab.document for tab in designer.window.workspace.tabs)
    assert "unknown-kind" in codes(designer, qtbot)
    designer.window.projects.current.edit(style=NIGHT, kinds=(DeclaredKind(name="lamp"),))
    assert [each.assets.style for each in (own, untitled, stranger)] == [NIGHT, NIGHT, Style()]
    assert "unknown-kind" not in codes(designer, qtbot)
    designer.window.commands["project.close"].trigger()
    assert [each.assets.style for each in (own, untitled)] == [NIGHT, Style()]


def test_a_project_that_is_not_open_is_followed_on_the_disk(launch, game):
    designer = launch(game / "one.rope.json")
    for style in (NIGHT, Style(tiled=True)):
        save_project(Project(style=style), game / "g.project.json")
        designer.window.workspace.keeper.look()
        assert designer.document.assets.style == style


def test_a_running_game_follows_its_prefab(launch, game, qtbot):
    designer = launch(game / "one.rope.json")
    designer.keys("F5")
    session = designer.window.play_pane.session
    write_block(game / "parts/block.rope.json", 70)
    designer.window.workspace.keeper.look()
    qtbot.waitUntil(lambda: widths(session.game.revision) == [70])
    assert designer.window.play_pane.session is session
