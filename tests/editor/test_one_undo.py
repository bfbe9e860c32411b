"""The one Undo and Redo, across the level that is shown and the project."""

import pytest
from PySide6.QtTest import QTest

from ropewright._api.projects import load_project
from ropewright_editor.document.transforms import altered
from ropewright_editor.files.naming_dialog import NamingDialog
from ropewright_editor.files.new_level import NewLevelDialog
from ropewright_editor.files.templates import ROPE_PUZZLE
from support.projects import add_wall, choose, listed, make_project, write_list


@pytest.fixture
def path(tmp_path):
    return make_project(tmp_path / "game")


@pytest.fixture
def add_level(monkeypatch):
    template = ROPE_PUZZLE._replace(level=altered(ROPE_PUZZLE.level, name="New"))
    monkeypatch.setattr(NewLevelDialog, "run", lambda _: (template, True))
    return lambda designer: designer.window.commands["level.new"].trigger()


def entries(designer):
    actions = (designer.window.commands[name] for name in ("edit.undo", "edit.redo"))
    return tuple(action.text().replace("&", "") if action.isEnabled() else None for action in actions)


def walls(document):
    return len(document.of_type("rect"))


@pytest.mark.parametrize("keyboard", ["canvas", "list", "title", "search"])
def test_steps_are_undone_latest_first_and_redone_in_order_wherever_the_keyboard_is(launch, path, keyboard):
    designer = launch(path)
    panel, states = designer.window.projects.panel, []

    def state():
        return "".join(listed(path)), load_project(path).title, walls(designer.document)

    def retitle():
        panel.lines["title"].setFocus()
        QTest.keyClicks(panel.lines["title"], "!\r")

    def on_card(keys):
        choose(designer, 1)
        designer.keys(keys)

    for step in (
        lambda: on_card("Ctrl+Right"),
        lambda: add_wall(designer),
        retitle,
        lambda: on_card("Del"),
        lambda: add_wall(designer, (400, 400), (460, 460)),
    ):
        states.append(state())
        step()
    states.append(state())
    assert len(set(states)) == 6
    {"canvas": designer.tab, "list": panel.list, "title": panel.lines["title"]}.get(keyboard, designer.tab).setFocus()
    if keyboard == "search":
        designer.keys("Ctrl+F")
    names = []
    for earlier in reversed(states[:-1]):
        names.append(entries(designer)[0])
        designer.keys("Ctrl+Z")
        assert state() == earlier
    assert names == ["Undo Add rect", "Undo Remove level", "Undo Change title", "Undo Add rect", "Undo Move level"]
    assert entries(designer) == (None, "Redo Move level")
    for later in states[1:]:
        designer.keys("Ctrl+Y")
        assert state() == later
    assert entries(designer) == ("Undo Add rect", None)


def test_an_edit_in_a_tab_that_is_not_shown_is_never_undone(launch, path):
    designer = launch(path)
    choose(designer, 2)
    designer.keys("Del")
    add_wall(designer)
    edited = designer.document
    designer.window.files.visit(path.with_name("b.rope.json"))
    designer.keys("Ctrl+Z")
    assert (listed(path), designer.hint) == (list("abc"), 'Undid "Remove level" in the project.')
    designer.keys("Ctrl+Z")
    assert (walls(edited), entries(designer)[0]) == (1, None)


def test_undoing_a_new_level_closes_its_tab_and_keeps_its_file(launch, add_level, path):
    designer = launch(path)
    add_level(designer)
    assert (designer.document.path.name, entries(designer)[0]) == ("new.rope.json", "Undo Add level")
    designer.keys("Ctrl+Z")
    assert (listed(path), designer.document.path.name) == (list("abc"), "a.rope.json")
    assert designer.hint.endswith("is off the list, and no file was deleted.")
    designer.keys("Ctrl+Y")
    assert (listed(path)[-1], designer.document.path.name) == ("new", "new.rope.json")


def test_a_new_level_that_was_edited_stays_open_so_that_all_can_be_redone(launch, add_level, path):
    designer = launch(path)
    add_level(designer)
    before = walls(designer.document)
    add_wall(designer)
    assert designer.window.commands["edit.undo"].autoRepeat()
    designer.keys("Ctrl+Z")
    assert not designer.window.commands["edit.undo"].autoRepeat()
    designer.keys("Ctrl+Z")
    assert (listed(path), designer.document.path.name) == (list("abc"), "new.rope.json")
    designer.keys("Ctrl+Y", "Ctrl+Y")
    assert (listed(path)[-1], walls(designer.document)) == ("new", before + 1)


def test_a_new_edit_ends_what_could_be_redone_in_the_project(launch, path):
    designer = launch(path)
    choose(designer, 2)
    designer.keys("Del", "Ctrl+Z")
    add_wall(designer)
    assert entries(designer) == ("Undo Add rect", None)


def test_undo_in_the_middle_of_a_gesture_leaves_the_project_alone(launch, path):
    designer = launch(path)
    choose(designer, 2)
    designer.keys("Del")
    designer.tab.toolbox.choose("polygon")
    designer.click((300, 300))
    designer.click((400, 300))
    designer.keys("Ctrl+Z")
    assert (listed(path), entries(designer)[0]) == (["a", "b"], "Undo")


def test_the_history_follows_a_renamed_file(launch, monkeypatch, path):
    designer = launch(path)
    choose(designer, 2)
    designer.keys("Del")
    monkeypatch.setattr(NamingDialog, "run", lambda _: ("A", path.with_name("well.rope.json")))
    choose(designer, 0)
    designer.keys("F2", "Ctrl+Z")
    assert listed(path) == ["well", "b", "c"]


def test_undo_never_takes_back_what_another_program_wrote(launch, dialogs, path):
    designer = launch(path)
    choose(designer, 0)
    designer.keys("Del")
    write_list(path, "cb")
    designer.keys("Ctrl+Z")
    assert (listed(path), "another program" in dialogs.shown[0]) == (["c", "b"], True)
    assert entries(designer) == (None, None)
