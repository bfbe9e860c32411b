"""Seeded random edits of a wired, spinning level while it is played, and what every other feature then holds."""

import random

import pytest
import shapely
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import ropewright as rw
from ropewright._api.geometry import to_pixels
from ropewright._api.objects import centre_of, outline_of
from ropewright._api.signals import Circuit
from ropewright_editor.document.document import Document
from ropewright_editor.document.transforms import altered
from ropewright_editor.exchange.exporting import export
from ropewright_editor.files.recovery import read_copy
from ropewright_editor.playtest.level_runs import LevelRuns
from ropewright_editor.problems.watch import ProblemWatch
from support.mechanics import every_mechanic
from support.referee import assert_enters_no_solid, assert_every_bend_is_held, units

ARROWS = Qt.Key.Key_Right, Qt.Key.Key_Right, Qt.Key.Key_Down, Qt.Key.Key_Down, Qt.Key.Key_Left, Qt.Key.Key_Up
COMMANDS = [
    "edit.delete",
    "edit.duplicate",
    "edit.cut",
    "edit.paste",
    "edit.undo",
    "edit.undo",
    "edit.redo",
    "flip.across",
    "flip.down",
    "turn.right",
    "spin.together",
    "order.number",
    "signal.separate",
    "solid.union",
]


def edit_at_random(designer, chance):
    document, tools = designer.document, designer.tab.toolbox
    things = [thing for thing in document.level.objects if thing.type not in ("start", "anchor")]
    first, second = (to_pixels(centre_of(thing)) for thing in chance.sample(things, 2))
    anywhere = chance.randrange(800), chance.randrange(520)
    tools.choose("select")
    document.select(thing.id for thing in chance.sample(things, chance.choice([1, 1, 2])))
    way = chance.choice(["command", "command", "wire", "wire", "unwire", "spin", "switch", "rect", "move", "handle"])
    if way == "command":
        designer.window.commands[chance.choice(COMMANDS)].trigger()
    elif way == "handle":
        designer.drag(to_pixels(chance.choice(tools.tool.handles(1)).drawn_at(designer.tab.canvas.zoom)), anywhere)
    elif way == "unwire" and (wires := list(document.circuit.connections())):
        tools.choose("wire")
        designer.move(to_pixels(chance.choice(wires).curve[8]))
        tools.erase()
    elif way in ("switch", "rect"):
        tools.choose(way)
        designer.drag(anywhere, (anywhere[0] + 40, anywhere[1] + 20))
    else:
        tools.choose(way if way in ("wire", "spin") else "select")
        tools.context.need = chance.choice(["some", "all", "not"])
        designer.drag(first, second if way == "wire" else (first[0] + chance.randrange(-60, 60), first[1] + 20))
    QApplication.processEvents()


def assert_rope_is_sound(game):
    state = game.state
    outlines = {thing.id: outline_of(thing) for thing in game.revision.level.objects if isinstance(thing, rw.Solid)}
    outlines |= {name: list(map(units, points)) for name, points in state.solids.items()}
    shapes = {name: shapely.Polygon(points) for name, points in outlines.items() if name not in state.open}
    rope = list(map(units, state.rope))
    assert_enters_no_solid(rope, shapes)
    assert_every_bend_is_held(rope, shapes)


@pytest.mark.parametrize("seed", [0, 7])
def test_edits_in_play_agree_with_rewind_problems_recovery_files_and_undo(launch, dialogs, qtbot, tmp_path, seed):
    chance, first = random.Random(seed), altered(every_mechanic(), rope=rw.RopeSettings(can_cross=bool(seed % 2)))
    designer = launch(document=Document(first))
    document, pane = designer.document, designer.window.play_pane
    QApplication.clipboard().clear()
    designer.keys("F5", "F4")
    states = {}
    for _ in range(30):
        edit_at_random(designer, chance)
        if pane.session.conflict:
            document.history.undo()
            QApplication.processEvents()
        pane.session.resume()
        pane.view.setFocus()
        QTest.keyPress(pane.view, key := chance.choice(ARROWS))
        state = designer.tick(12)
        QTest.keyRelease(pane.view, key)
        states.setdefault(state.tick, pane.session.game.state)
        if state.status == "playing":
            assert_rope_is_sound(pane.session.game)
        designer.window.grab()
        assert set(map(repr, document.circuit.connections())) == set(
            map(repr, Circuit(document.level.objects).connections())
        )
    assert len(states) > 20
    assert document.history.count() > 10
    for tick, state in reversed(states.items()):
        pane.session.seek(tick)
        assert pane.session.game.state == state
    designer.keys("F8")
    last = document.level
    qtbot.waitUntil(
        lambda: designer.tab.part(ProblemWatch).is_current and designer.tab.part(LevelRuns).is_current, timeout=60_000
    )
    assert sorted(map(repr, designer.tab.part(ProblemWatch).problems)) == sorted(map(repr, rw.check_level(last)))
    assert designer.window.recovery.copy_now()
    (copy,) = (tmp_path / "recovery").glob("*/*.rope.json")
    assert read_copy(copy).level == last
    dialogs.answers.append(tmp_path / "new.rope.json")
    designer.window.commands["file.save_as"].trigger()
    assert rw.load_level(tmp_path / "new.rope.json") == last
    export(last, tmp_path / "a.tmx")
    assert rw.import_level(tmp_path / "a.tmx")[0].objects == last.objects
    document.history.setIndex(0)
    assert document.level == first
