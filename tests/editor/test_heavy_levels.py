"""Commands and pictures keep to the limit on resolved points, and leave heavy prefabs to other threads."""

import threading

import pytest
from PySide6.QtWidgets import QApplication

import ropewright as rw
from ropewright._api.objects import count_points
from ropewright._model import shapes
from ropewright._resolve import resolution
from ropewright_editor.drawing.pictures import small_picture_stack
from ropewright_editor.editing import repeating
from ropewright_editor.scenery.picking import ids_in, things_at
from support.levels import level, rect
from support.prefabs import codes, write_prefab

LINE = [(200 * n, 3000 + 2000 * (n % 2)) for n in range(300)]  # A hundred smooth walls like this pass the limit.
WALLS = [rw.Wall(id=f"w{n}", points=LINE, smooth=True) for n in range(100)]
COPIES = [rw.Instance(id=f"i{n}", x=0, y=0, angle=n, prefab="wall.rope.json") for n in range(100)]


@pytest.fixture
def selecting(launch, qtbot, tmp_path):
    def open_and_select(things, **settings):
        write_prefab(tmp_path / "wall.rope.json", WALLS[0])
        rw.save_level(level(*things, size=(60_000, 6000), **settings), tmp_path / "a.rope.json")
        designer = launch(tmp_path / "a.rope.json")
        codes(designer, qtbot)
        designer.document.select(thing.id for thing in things)
        return designer

    return open_and_select


@pytest.fixture
def no_costly_work(monkeypatch):
    """Fail as soon as one of the heavy walls is turned, or is outlined outside its prefab."""

    def forbid(*_):
        raise AssertionError("an object was resolved in spite of the limit")

    def forbid_for(things):
        monkeypatch.setattr(*((shapes, "_stroke_of") if things is WALLS else (resolution, "turned")), forbid)

    return forbid_for


@pytest.mark.parametrize(
    ("things", "command"),
    [
        *((COPIES, command) for command in ("prefab.make", "prefab.detach", "edit.duplicate", "repeat.circle")),
        *((WALLS, command) for command in ("prefab.make", "solid.union", "spin.together", "edit.repeat")),
    ],
)
def test_a_command_that_needs_the_outlines_refuses_past_the_limit(selecting, no_costly_work, things, command):
    no_costly_work(things)
    designer = selecting(things)
    designer.window.commands[command].trigger()
    assert "limit of 3,000,000 points" in designer.hint
    assert designer.document.selected == things


@pytest.mark.parametrize("command", ["prefab.make", "prefab.detach"])
def test_so_does_one_on_an_editor_layer(selecting, no_costly_work, command):
    no_costly_work(COPIES)
    designer = selecting(COPIES, editor_layers=[""])
    designer.window.commands[command].trigger()
    assert "limit of 3,000,000 points" in designer.hint


@pytest.mark.parametrize("things", [COPIES, WALLS])
def test_objects_past_the_limit_are_measured_roughly(selecting, no_costly_work, things):
    no_costly_work(things)
    designer = selecting(things)
    designer.window.commands["align.left"].trigger()
    assert (designer.document.selected, "limit" in designer.hint) == (things, False)


@pytest.mark.parametrize("things", [COPIES, WALLS])
def test_objects_past_the_limit_are_edited_without_being_resolved(selecting, no_costly_work, things):
    no_costly_work(things)
    designer = selecting(things)
    designer.window.commands["flip.down"].trigger()
    assert designer.document.selected != things


def test_curves_past_the_limit_are_picked_by_the_lines_that_are_shown(selecting, no_costly_work):
    no_costly_work(WALLS)
    document = selecting(WALLS).document
    assert things_at(document, (10_000, 400_000), 100) == WALLS[::-1]
    assert things_at(document, (20_000, 350_000), 100) == []
    assert len(ids_in(document, (9000, 399_000, 11_000, 401_000))) == len(WALLS)


def test_repeat_makes_copies_up_to_the_limit(selecting):
    document = selecting(COPIES[:1]).document
    assert len(repeating.in_grid(document, repeating.Repetition(columns=9, step_across=9, step_down=0))) == 8
    with pytest.raises(rw.LevelError, match="with these copies the level would pass the limit"):
        repeating.in_grid(document, repeating.Repetition(columns=100, step_across=9, step_down=0))


def test_the_library_and_the_inspector_resolve_a_prefab_on_another_thread(selecting, qtbot, monkeypatch):
    threads, work = set(), resolution._outcome
    monkeypatch.setattr(resolution, "_outcome", lambda *of: threads.add(threading.current_thread()) or work(*of))
    designer = selecting(COPIES)
    panel = designer.window.prefabs.panel
    designer.window.docks.reveal("Library")
    designer.document.select(["i0"])
    QApplication.processEvents()
    panel.look()
    qtbot.waitUntil(lambda: not panel.is_drawing, timeout=60_000)
    qtbot.waitUntil(lambda: any(designer.document.assets.memo["prefab previews"].values()), timeout=60_000)
    assert "wall.rope.json" in panel.cards.item(0).toolTip()
    assert threads
    assert threading.main_thread() not in threads


def test_a_small_picture_has_few_points_but_every_wall_and_every_speck():
    zigzag = [(40 * n, 300 * (n % 2)) for n in range(20)]
    walls = [rw.Wall(id=f"w{n}", points=zigzag, smooth=True) for n in range(30)]
    tiles = [rect(n % 100 * 10, n // 100 * 10, 10, 10, f"t{n}") for n in range(3000)]
    things = small_picture_stack(level(*walls, *tiles), 64).things
    assert {thing.id for thing in things} >= {thing.id for thing in (*walls, *tiles)}
    assert sum(map(count_points, things)) < sum(map(count_points, walls)) / 5


def test_a_small_picture_shows_a_sample_of_a_crowd():
    orbs = [rw.Orb(id=f"o{n}", x=n % 900, y=500, radius=90) for n in range(3000)]
    assert 100 < len(small_picture_stack(level(*orbs), 64)) <= 200
