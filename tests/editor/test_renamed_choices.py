"""Renaming the options of a choice carries the stored values along."""

import json

import pytest
from msgspec.structs import replace

import ropewright as rw
from ropewright._api.projects import load_project
from ropewright._api.resolving import resolved
from ropewright_editor.project.design.dialog import DesignDialog
from ropewright_editor.project.design.renamed_choices import renames_between
from support.homes import instance, tree, typed_level, typed_project
from support.projects import ticked

SIZE = {"name": "size", "type": "choice", "options": ["small", "big", "huge"], "default": "big"}
FIRST = ["small", "big", "big", "small", "big"]  # own, own, the default, the prefab's, and an override


def crate(name, size=None):
    return {
        "id": name,
        "type": "entity",
        "kind": "crate",
        "x": 300,
        "y": 300,
        "properties": {"size": size} if size else {},
    }


@pytest.fixture
def game(tmp_path):
    """Two levels that are alike, of which the project lists and opens only the first."""
    folder = tmp_path / "game"
    typed_level(folder / "prefabs/p.rope.json", crate("c", "small"), prefab=True)
    own = instance("prefabs/p.rope.json", "own", overrides={"c": {"properties": {"size": "big"}}})
    for name in "ab":
        things = crate("s", "small"), crate("b", "big"), crate("d"), instance("prefabs/p.rope.json"), own
        typed_level(folder / f"{name}.rope.json", *things, version=3)
    typed_project(folder / "g.project.json", "a.rope.json", kinds=[{"name": "crate", "fields": [SIZE]}])
    return folder


@pytest.fixture
def designer(launch, game):
    return launch(game / "g.project.json")


@pytest.fixture
def retype(designer, monkeypatch):
    """Types each of these lists of options in one dialog, and presses OK. Returns what the dialog said of renames."""

    def retype(*lists):
        notes = []

        def run(dialog):
            editor = dialog.field_form.editors["options",]
            for words in lists:
                editor.paragraph.setPlainText("\n".join(words.split()))
                editor.attempt(editor.typed)
            notes.append(dialog.renames_note.text())
            dialog.button_box.accepted.emit()
            return dialog.result()

        monkeypatch.setattr(DesignDialog, "exec", run)
        designer.window.commands["project.kinds"].trigger()
        return notes[0]

    return retype


def sizes(level):
    return [thing.properties["size"] for thing in resolved(level).objects if thing.type == "entity"]


def everywhere(designer, game):
    """Return the sizes that the open level and both files agree on."""
    first, *others = map(sizes, (designer.document.level, *(rw.load_level(game / f"{n}.rope.json") for n in "ab")))
    assert others == [first, first]
    return first


def spelt(small, big):
    return [{"small": small, "big": big}[word] for word in FIRST]


@pytest.mark.parametrize(
    ("new", "renames"),
    [
        ("red blue leaf", {"green": "leaf"}),
        ("a b c", {"red": "a", "blue": "b", "green": "c"}),
        ("green red blue", {}),
        ("red green", {}),
        ("blue green pink", {}),
        ("Green red blue", {"green": "Green"}),
        ("red blue leaf pink", {"green": "leaf"}),
        ("red pink bluish green", {"blue": "bluish"}),
    ],
)
def test_an_edit_of_the_list_is_read_as_renames(new, renames):
    assert renames_between(["red", "blue", "green"], new.split()) == renames


def test_a_rename_reaches_every_value_and_writes_no_level(designer, game, retype):
    before = tree(game)
    assert retype("tiny large huge") == 'In every level, "small" becomes "tiny", "big" becomes "large".'
    assert everywhere(designer, game) == spelt("tiny", "large")
    assert [name for name, data in tree(game).items() if data != before[name]] == ["g.project.json"]
    assert json.loads((game / "g.project.json").read_text())["version"] == 2
    assert not [each for each in rw.check_level(designer.document.level) if each.code == "bad-value"]
    retype("wee large huge")
    assert everywhere(designer, game) == spelt("wee", "large")


def test_undo_reaches_a_level_that_was_saved_with_the_new_word(designer, game, retype):
    retype("tiny big huge")
    typed_level(file := game / "c.rope.json", crate("c", "tiny"))
    designer.window.projects.current.undo()
    assert (everywhere(designer, game), sizes(rw.load_level(file))) == (FIRST, ["small"])


def test_a_new_order_changes_no_value(designer, game, retype):
    assert (retype("big small huge"), everywhere(designer, game)) == ("", FIRST)


@pytest.mark.parametrize(
    ("dialogs_typed", "small", "big"),
    [
        ([["x big huge", "x small huge", "big small huge"]], "big", "small"),
        ([["x big huge"], ["x small huge"], ["big small huge"]], "big", "small"),
        ([["x big huge", "x small huge", "big small huge", "small big huge"]], "big", "small"),
        ([["small large huge", "big large huge"]], "big", "large"),
        ([["tiny big huge"], ["tiny big huge small"]], "tiny", "big"),
        ([["big huge", "small huge"]], "small", "small"),
    ],
    ids=["swap", "slow swap", "swap in the old order", "chain", "word used again", "merge"],
)
def test_values_stay_with_their_choice_when_a_word_passes_to_another(designer, game, retype, dialogs_typed, small, big):
    project = designer.window.projects.current
    for lists in dialogs_typed:
        retype(*lists)
    assert (everywhere(designer, game), designer.document.is_modified) == (spelt(small, big), False)
    for step, expected in (project.undo, FIRST), (project.redo, spelt(small, big)):
        for _ in dialogs_typed:
            step()
        assert everywhere(designer, game) == expected


@pytest.mark.parametrize(
    ("lists", "small", "big"),
    [(["tiny large huge"], "tiny", "large"), (["x big huge", "x small huge", "big small huge"], "big", "small")],
)
def test_unsaved_edits_the_undo_history_and_the_clipboard_follow(designer, game, retype, lists, small, big):
    document = designer.document
    document.select(["s", "d", "own"])
    designer.keys("Ctrl+C")
    document.commit("Edit", [replace(document.thing("s"), x=1)], remove=["b", "part", "own"])
    retype(*lists)
    assert (document.has_edits, sizes(rw.load_level(game / "a.rope.json"))) == (True, spelt(small, big))
    document.history.undo()
    assert everywhere(designer, game) == spelt(small, big)
    designer.window.commands["edit.paste"].trigger()
    assert (sizes(document.level)[5:], document.selected[1].properties) == ([small, big, big], {})


def test_a_swap_that_cannot_write_every_level_changes_nothing(designer, game, retype, dialogs):
    (game / "prefabs/p.rope.json").chmod(0o444)
    before = tree(game)
    retype("x big huge", "x small huge", "big small huge")
    assert ("read-only" in dialogs.shown[0], tree(game), everywhere(designer, game)) == (True, before, FIRST)


def test_another_project_gets_the_present_words(designer, game, retype, tmp_path):
    retype("tiny large huge")
    field = SIZE | {"options": ["tiny", "large"], "default": "tiny"}
    typed_project(tmp_path / "other/g.project.json", kinds=[{"name": "crate", "fields": [field]}])
    rw.save_level(rw.load_level(game / "b.rope.json"), tmp_path / "other/b.rope.json")
    assert sizes(rw.load_level(tmp_path / "other/b.rope.json")) == spelt("tiny", "large")


def test_a_projects_own_key_does_not_become_its_id_when_it_turns_version_2(designer, game, retype):
    typed_project(game / "g.project.json", "a.rope.json", kinds=[{"name": "crate", "fields": [SIZE]}], id=7)
    designer.window.projects.current.look()
    retype("tiny big huge")
    assert (load_project(game / "g.project.json").id, load_project(game / "g.project.json").unknown) == ("", {"id_": 7})


def test_a_former_word_must_lead_to_an_option(game):
    field = SIZE | {"renamed_options": {"wee": "tiny"}}
    file = typed_project(game / "g.project.json", version=2, kinds=[{"name": "crate", "fields": [field]}])
    with pytest.raises(rw.LevelError, match='renamed_options: "wee" leads to "tiny", which is not an option'):
        load_project(file)


@pytest.mark.parametrize("order", ["big small huge", "small big huge"])
def test_an_export_on_every_save_has_the_words_as_they_are_after_a_swap(designer, game, retype, dialogs, order):
    dialogs.answers = [ticked(export := game / "a.game.json", "on_save")]
    designer.keys("Ctrl+E")
    retype("x big huge", "x small huge", "big small huge", order)
    assert sizes(rw.load_level(export)) == spelt("big", "small")
    designer.window.projects.current.undo()
    assert sizes(rw.load_level(export)) == FIRST
