"""Groups, decorations, instances and entities in the outliner."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import ropewright as rw
from ropewright_editor.outliner.model import FOLD, NAME
from ropewright_editor.outliner.panel import Outliner
from support.designer import CTRL, LEFT, NONE
from support.levels import rect

GROUPS = {"a": "house/door", "b": "", "c": "house", "d": "tree", "e": "house/door", "f": ""}


@pytest.fixture
def designer(edit):
    return edit(*(rect(200, 200, 9, 9, key, group=group) for key, group in GROUPS.items()))


def captions(designer):
    QApplication.processEvents()
    model = designer.tab.part(Outliner).model
    return [">" * model.depth_at(row) + model.index(row, NAME).data() for row in range(1, model.rowCount())]


def index_of(designer, name, column=NAME):
    row = next(place for place, caption in enumerate(captions(designer), 1) if caption.lstrip(">").split()[0] == name)
    return designer.tab.part(Outliner).model.index(row, column)


def click(designer, name, column=NAME, held=NONE):
    table, index = designer.tab.part(Outliner).table, index_of(designer, name, column)
    table.scrollTo(index)
    QTest.mouseClick(table.viewport(), LEFT, held, table.visualRect(index).center())
    return "".join(sorted(designer.document.selection))


def test_a_groups_objects_are_listed_together_and_fold_away(designer):
    assert captions(designer) == ["f", "house  (3)", ">door  (2)", ">>e", ">>a", ">c", "tree  (1)", ">d", "b", "start"]
    click(designer, "door", FOLD)
    click(designer, "tree", FOLD)
    assert captions(designer) == ["f", "house  (3)", ">door  (2)", ">c", "tree  (1)", "b", "start"]
    click(designer, "house", FOLD)
    assert captions(designer) == ["f", "house  (3)", "tree  (1)", "b", "start"]


def test_a_click_on_a_group_selects_it_and_ctrl_adds_or_removes(designer):
    click(designer, "door", FOLD)
    assert click(designer, "house") == "ace"
    assert index_of(designer, "house").data(Qt.ItemDataRole.BackgroundRole) is not None
    assert click(designer, "b", held=CTRL) == "abce"
    assert click(designer, "tree", held=CTRL) == "abcde"
    assert click(designer, "door", held=CTRL) == "bcd"
    assert index_of(designer, "house").data(Qt.ItemDataRole.BackgroundRole) is None
    assert click(designer, "f") == "f"
    QTest.keyClick(designer.tab.part(Outliner).table, Qt.Key.Key_Down)
    QApplication.processEvents()
    assert sorted(designer.document.selection) == list("ace")


def test_a_group_is_renamed_in_one_step_and_never_merged(designer):
    model = designer.tab.part(Outliner).model
    assert [model.setData(index_of(designer, "house"), name) for name in ("tree", "a/b", " ")] == [False] * 3
    assert model.setData(index_of(designer, "house"), "barn")
    assert [designer.document.thing(key).group for key in "acd"] == ["barn/door", "barn", "tree"]
    assert "barn  (3)" in captions(designer)
    designer.document.history.undo()
    assert {key: designer.document.thing(key).group for key in GROUPS} == GROUPS


@pytest.mark.parametrize(
    ("words", "found"),
    [
        ("WELCOME home", ["“Welcome <i>home</i>”  (t)"]),
        ("moon", ["moon.png  (i)"]),
        ("prefab gate", ["gate  (p)"]),
        ("lamp", ["lamp  (e)"]),
        ("maze", ["maze  (2)", ">c", ">w"]),
    ],
)
def test_the_new_kinds_are_named_and_found_by_what_they_show(edit, words, found):
    at, points = {"x": 300, "y": 300}, ((0, 0), (90, 0))
    designer = edit(
        rw.Text(id="t", text="Welcome\n<i>home</i>", **at),
        rw.Image(id="i", image="art/moon.png", width=9, height=9, **at),
        rw.Instance(id="p", prefab="parts/gate.rope.json", **at),
        rw.Entity(id="e", kind="lamp", **at),
        rw.Wall(id="w", points=points, group="maze"),
        rw.Corridor(id="c", points=points, group="maze"),
    )
    designer.tab.part(Outliner).search.setText(words)
    assert captions(designer) == found
    model = designer.tab.part(Outliner).model
    assert not model.index(len(found), NAME).data(Qt.ItemDataRole.DecorationRole).pixmap(16).isNull()
