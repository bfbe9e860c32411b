"""Marks and thumbnails that are remembered between openings, and proving many levels in child processes."""

import os
import string
import sys

import pytest
from msgspec.structs import replace

import ropewright as rw
from ropewright._api.projects import examine_level
from ropewright_editor.cli import main
from ropewright_editor.drawing.pictures import small_picture_stack
from ropewright_editor.jobs import child, pool, proving
from ropewright_editor.project import cache, thumbnails
from ropewright_editor.project.cache import Cache
from support.levels import rect
from support.projects import PATIENCE, WIN, contents, errand, make_project, marks

BLOCK = rect(130, 0, 20, 300, "block")
MANY = string.ascii_lowercase[:24]


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "game"


@pytest.fixture
def work(monkeypatch):
    """The runs that are played and the pictures that are painted, in the editor's own process."""
    done = []
    for module, name, word in ((proving, "judge_run", "played"), (thumbnails, "level_picture", "painted")):
        plain = getattr(module, name)
        monkeypatch.setattr(module, name, lambda *given, plain=plain, word=word: done.append(word) or plain(*given))
    return done


@pytest.fixture
def reopen(launch, qtbot, work):
    """Open the project in a new window, and return its cards. They must agree with proving each level afresh."""

    def reopen(path):
        work.clear()
        designer = launch(path)
        marks(qtbot, designer)
        projects = designer.window.projects
        cards, reports = projects.panel.model.cards, map(examine_level, projects.current.levels)
        assert [card.mark[:2] for card in cards] == [(each.status, each.reason) for each in reports]
        designer.window.commands["project.close"].trigger()
        return cards

    return reopen


def different_levels(folder, names):
    path = make_project(folder, names, proved=names)
    for number, name in enumerate(names):
        things = [BLOCK] * (number % 3 == 2)
        rw.save_level(errand(name, *things, goal=(180 + number, 100)), folder / f"{name}.rope.json")
    return path


def test_a_second_opening_plays_and_paints_nothing_and_the_project_holds_no_cache(reopen, work, folder, children):
    path = different_levels(folder, "abc")
    before, first = contents(folder), reopen(path)
    assert sorted(work) == ["painted"] * 3 + ["played"] * 3
    assert [card.mark.status for card in first] == ["proved", "proved", "unproved"]
    assert (reopen(path), work, contents(folder), children) == (first, [], before, [])


def test_a_new_name_or_look_keeps_the_mark_and_not_the_picture(reopen, launch, work, folder):
    (first,) = reopen(path := make_project(folder, "a", proved="a"))
    rw.save_level(errand("Other"), folder / "a.rope.json")
    path.write_text(path.read_text().replace('"levels"', '"style": {"palette": {"floor": "#ff0000"}}, "levels"'))
    (card,) = reopen(path)
    assert (card.name, card.picture == first.picture, work) == ("Other", False, ["painted"])


@pytest.mark.parametrize("changed", ["level", "prefab", "run", "broken run", "program"])
def test_a_change_to_anything_that_decides_a_mark_has_the_run_played_again(reopen, work, folder, monkeypatch, changed):
    path, prefab = make_project(folder, "a", proved="a"), rw.Level(size=(700, 600), prefab=True)
    level = errand("A", rw.Instance(id="i", prefab="part.rope.json", x=0, y=0))
    rw.save_level(replace(prefab, objects=(replace(BLOCK, x=400),)), folder / "part.rope.json")
    rw.save_level(level, folder / "a.rope.json")
    assert reopen(path)[0].mark.status == "proved"
    {
        "level": lambda: rw.save_level(replace(level, objects=(*level.objects, BLOCK)), folder / "a.rope.json"),
        "prefab": lambda: rw.save_level(replace(prefab, objects=(BLOCK,)), folder / "part.rope.json"),
        "run": lambda: rw.save_run([replace(WIN[0], ticks=3)], folder / "a.run.json"),
        "broken run": lambda: (folder / "a.run.json").write_text("{"),
        "program": lambda: monkeypatch.setattr(cache, "program_version", lambda: b"another"),
    }[changed]()
    assert (reopen(path)[0].mark.status == "proved", "played" in work) == (changed == "program", True)


@pytest.mark.parametrize("damage", ["cut short", "swapped", "flipped", "folders"])
def test_a_damaged_cache_costs_only_time(reopen, work, folder, tmp_path, damage):
    first = reopen(path := different_levels(folder, "abc"))
    files = sorted((tmp_path / "cache").iterdir())
    held = [file.read_bytes() for file in files]
    for file, own, other in zip(files, held, held[1:] + held[:1], strict=True):
        flipped = own[:32] + bytes([own[32] ^ ord("+") ^ ord("-")]) + own[33:]
        file.unlink()
        file.mkdir() if damage == "folders" else file.write_bytes(
            {"swapped": other, "flipped": flipped}.get(damage, own[:-1])
        )
    assert (reopen(path), work.count("played")) == (first, 3)


def test_a_cache_that_cannot_be_written_costs_only_time(reopen, work, folder, tmp_path):
    (tmp_path / "cache").write_text("A file is in the way.")
    first = reopen(path := different_levels(folder, "ab"))
    assert (reopen(path), work.count("played")) == (first, 2)


def test_a_thumbnail_keeps_the_walls_and_only_the_largest_of_much_text():
    texts = [rw.Text(id=f"t{size}", x=9, y=9, text="word " * 30, size=size) for size in range(10, 60)]
    stack = small_picture_stack(errand("A", BLOCK, *texts), 224)
    assert [key for key in stack.ids if key[0] in "bt"] == ["block", "t58", "t59"]


def test_the_cache_drops_what_was_used_longest_ago(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "_MOST_BYTES", 3 * 4096)
    monkeypatch.setattr(cache, "_TRIM_EVERY", 1)
    kept = Cache(tmp_path)
    for number, key in enumerate("abcdefg"):
        kept.remember(entry := kept.entry(key), key.encode())
        os.utime(entry, (number, number))
        kept.recall(kept.entry("a"))
    assert [key for key in "abcdefg" if kept.recall(kept.entry(key))] == list("aefg")


def test_the_version_is_that_of_the_code_and_is_unknown_once_that_is_replaced(tmp_path, monkeypatch):
    assert {"simulation.py", "project_levels.py", "painter.py"} <= {file.name for file in proving._program_files()}
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "executable", str(program := tmp_path / "ropewright"))
    versions = []
    for code, started in (("one", 1e12), ("one", 1e12), ("two", 1e12), ("two", 0)):
        program.write_text(code)
        monkeypatch.setattr(proving, "_STARTED", started)
        versions.append(proving.program_version.__wrapped__())
    assert (versions[0] == versions[1] != versions[2], versions[3]) == (True, None)


@pytest.fixture
def backlog(monkeypatch):
    """Have even these quick runs count as many, on a machine of two cores."""
    for module in (pool, sys.modules["ropewright_editor.project.watch"]):
        monkeypatch.setattr(module, "FEW_LEVELS", 0)
        monkeypatch.setattr(module, "count_cores", lambda: 2)


@pytest.mark.usefixtures("backlog")
def test_many_runs_are_shared_by_two_children_which_then_end(reopen, work, folder, children):
    first = reopen(path := different_levels(folder, MANY))
    assert (work.count("played") < 3, [each.poll() is not None for each in children]) == (True, [True, True])
    assert (reopen(path), work, len(children)) == (first, [], 2)


@pytest.mark.usefixtures("backlog")
def test_the_editor_plays_the_runs_itself_if_no_child_starts(reopen, work, folder, monkeypatch):
    monkeypatch.setattr(child, "worker_command", lambda: [str(folder / "gone")])
    reopen(different_levels(folder, "abcd"))
    assert work.count("played") == 4


@pytest.mark.usefixtures("backlog")
def test_closing_the_project_ends_the_children_in_the_middle_of_their_runs(launch, qtbot, folder, children):
    path = different_levels(folder, "abcd")
    for name in "abcd":
        rw.save_run([rw.Input(ticks=10**6)], folder / f"{name}.run.json")
    designer = launch(path)
    qtbot.waitUntil(lambda: len(children) == 2, timeout=PATIENCE)
    designer.window.commands["project.close"].trigger()
    qtbot.waitUntil(lambda: all(each.returncode is not None for each in children), timeout=PATIENCE)


def test_check_and_export_give_the_same_with_children_as_without(folder, capsys, monkeypatch, children):
    path, results = different_levels(folder, "abcde"), []
    (folder / "c.rope.json").write_bytes((folder / "a.rope.json").read_bytes())
    rw.save_run([replace(WIN[0], ticks=3)], folder / "d.run.json")
    monkeypatch.setattr(pool, "count_cores", lambda: 2)
    for few in (16, 0):
        monkeypatch.setattr(pool, "FEW_LEVELS", few)
        codes = main(["check", str(path)]), main(["export", str(path), str(folder / "game.html")])
        results.append((codes, capsys.readouterr().out, (folder / "game.html").read_bytes()))
        assert bool(children) == (few == 0)
    assert (results[0] == results[1], "d.run.json now ends" in results[0][1]) == (True, True)
    assert (len(children) > 2, None in [each.poll() for each in children]) == (True, False)
