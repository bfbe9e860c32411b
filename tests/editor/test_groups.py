"""Grouping, entering groups, and what acts on a group as one."""

import pytest

import ropewright as rw
from ropewright._api.objects import pivot_of
from ropewright_editor.document.index import MOVES
from ropewright_editor.inspector.record_dialog import RecordDialog
from support.designer import SHIFT
from support.levels import rect

A, B, C, D = ((220 + 100 * place, 220) for place in range(4))


def blocks(*groups):
    return [rect(200 + 100 * place, 200, 40, 40, "abcd"[place], group=group) for place, group in enumerate(groups)]


def groups_in(designer):
    return [thing.group for thing in designer.document.of_type("rect")]


def selected(designer):
    return "".join(sorted(designer.document.selection))


@pytest.fixture
def nested(edit):
    return edit(*blocks("outer/inner", "outer/inner", "outer", ""))


def test_groups_nest_and_come_apart_one_level_at_a_time(edit):
    designer = edit(*blocks("", "", "", ""))
    designer.click(A, B, held=SHIFT)
    designer.keys("Ctrl+J", "Ctrl+J")
    assert designer.hint == "Select at least two objects or groups."
    designer.click(C, held=SHIFT)
    designer.keys("Ctrl+J")
    assert groups_in(designer) == ["group2/group1", "group2/group1", "group2", ""]
    designer.keys("Ctrl+Shift+J")
    assert groups_in(designer) == ["group1", "group1", "", ""]
    designer.keys("Ctrl+Shift+J")
    assert (groups_in(designer), selected(designer), designer.document.history.count()) == ([""] * 4, "abc", 4)


def test_a_click_takes_the_group_a_double_click_enters_and_escape_leaves(nested):
    for step, expected in [
        (lambda: nested.click(A), "abc"),
        (lambda: nested.double_click(A), "ab"),
        (lambda: nested.double_click(A), "a"),
        (lambda: nested.click(B), "b"),
        (lambda: nested.click(C), "c"),
        (lambda: nested.drag((180, 300), (230, 230)), "ab"),
        (lambda: nested.keys("Esc"), "abc"),
        (lambda: nested.click(D, A, held=SHIFT), "d"),
        (lambda: nested.drag((180, 300), (230, 230)), "abc"),
        (lambda: nested.keys("Esc"), ""),
    ]:
        step()
        assert selected(nested) == expected


def test_a_locked_member_does_not_keep_one_inside_its_group(edit):
    designer = edit(*blocks("g", "g"), rect(400, 200, 40, 40, "c", group="g", layer="fixed"))
    designer.document.set_view_state(locked_layers=frozenset(["fixed"]))
    designer.click(A)
    designer.keys("Esc")
    assert selected(designer) == ""


def test_ungrouping_merges_no_groups_that_share_a_name(edit):
    designer = edit(*blocks("one/arm", "one/arm", "two/arm", "two/arm"))
    designer.keys("Ctrl+A", "Ctrl+Shift+J")
    assert groups_in(designer) == ["arm", "arm", "group1", "group1"]


def test_a_group_moves_spins_and_follows_a_path_as_one(nested):
    nested.drag(A, (220, 320))
    assert [thing.y for thing in nested.document.of_type("rect")] == [300, 300, 300, 200]
    nested.keys("Ctrl+Z", "Esc", "N")
    nested.click(A)
    assert {pivot_of(thing) for thing in nested.document.selected} == {(32_000, 22_000)}
    nested.keys("Ctrl+Z", "M")
    nested.click(B, (320, 320))
    nested.keys("Return")
    assert [thing.motion for thing in nested.document.of_type("rect")] == [rw.Motion(path=((0, 100),))] * 3 + [None]


@pytest.mark.parametrize("keys", ["N", "SQ"])
def test_a_spin_says_what_it_leaves_behind(edit, keys):
    designer = edit(*blocks("g", "g"), rw.Chaser(id="p", x=300, y=300, zone=9, group="g"))
    designer.keys(keys[0])
    designer.click(A)
    designer.keys(*keys[1:])
    assert designer.hint == "Chaser p stays still: no chaser can spin."
    assert len(designer.document.having(MOVES)) == 2


def test_a_group_is_aligned_as_one(nested):
    nested.document.select("abcd")
    nested.window.commands["align.right"].trigger()
    assert [thing.x for thing in nested.document.selected] == [300, 400, 500, 500]


@pytest.mark.parametrize(
    ("ids", "keys", "made"),
    [
        ("abc", ["Ctrl+D"], ["group1/inner", "group1/inner", "group1"]),
        ("abc", ["Ctrl+C", "Ctrl+V"], ["group1/inner", "group1/inner", "group1"]),
        ("ab", ["Ctrl+D"], ["outer/group1"] * 2),
        ("ab", ["Ctrl+Shift+D"], ["outer/group1"] * 2 + ["outer/group2"] * 2),
        ("ab", ["Ctrl+C", "Ctrl+V"], ["group1"] * 2),
        ("a", ["Ctrl+D"], ["outer/inner"]),
        ("a", ["Ctrl+C", "Ctrl+V"], [""]),
    ],
)
def test_copies_get_groups_of_their_own(nested, monkeypatch, ids, keys, made):
    monkeypatch.setattr(RecordDialog, "exec", lambda _: True)
    nested.document.select(ids)
    nested.keys(*keys)
    assert groups_in(nested) == ["outer/inner", "outer/inner", "outer", "", *made]


def test_a_right_click_selects_what_a_left_one_would(nested):
    nested.right_click(A)
    nested.window.context_menu.close()
    assert selected(nested) == "abc"
    nested.document.select(["c"])
    nested.right_click(A)
    nested.window.context_menu.close()
    assert selected(nested) == "ab"
