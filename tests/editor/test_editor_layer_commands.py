"""Marking a layer as no part of the game, and what the editor then shows."""

import pytest
from PySide6.QtCore import QSize, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu

import ropewright as rw
from ropewright_editor.document.document import Document
from ropewright_editor.document.editor_layers import mark_editor_layers
from ropewright_editor.drawing.pictures import level_picture
from ropewright_editor.look.appearance import theme
from ropewright_editor.outliner.model import GAME, NAME
from ropewright_editor.outliner.panel import Outliner
from ropewright_editor.prefabs.making import plan_prefab
from ropewright_editor.scenery.picking import things_at
from ropewright_editor.tools.rock import cuts_something, rock_for
from support.designer import LEFT, NONE
from support.levels import level, rect
from support.prefabs import codes, write_prefab

IDEA, BLOCK = rect(300, 50, 100, 100, "idea", layer="Notes"), rect(300, 300, 100, 100, "block", layer="Walls")


@pytest.fixture
def designer(edit):
    return edit(IDEA, BLOCK, editor_layers=["Notes"])


def cell(designer, layer, column):
    QApplication.processEvents()
    model = designer.tab.part(Outliner).model
    return model.index(next(place for place, row in model.rows.layers.items() if row.name == layer), column)


def toggle(designer, layer):
    table, index = designer.tab.part(Outliner).table, cell(designer, layer, GAME)
    table.scrollTo(index)
    QTest.mouseClick(table.viewport(), LEFT, NONE, table.visualRect(index).center())


def rename(designer, old, new):
    return designer.tab.part(Outliner).model.setData(cell(designer, old, NAME), new)


def marks(designer):
    return designer.document.settings.editor_layers


def colour_at(designer, point):
    return designer.tab.canvas.viewport().grab().toImage().pixelColor(designer.screen_point(point).toPoint())


def test_a_click_marks_a_layer_as_an_undo_step_and_the_canvas_shows_it(edit):
    designer = edit(IDEA, BLOCK)
    solid = colour_at(designer, (353, 103))
    toggle(designer, "Notes")
    assert marks(designer) == ("Notes",)
    assert "No part of the game" in cell(designer, "Notes", GAME).data(Qt.ItemDataRole.ToolTipRole)
    assert colour_at(designer, (353, 103)) not in (solid, colour_at(designer, (553, 103)))
    designer.click((353, 103))
    assert designer.chosen == IDEA
    designer.keys("Ctrl+Z")
    assert (marks(designer), colour_at(designer, (353, 103))) == ((), solid)


def test_a_running_game_follows_the_mark(edit):
    designer = edit(IDEA)
    designer.keys("F5")
    designer.tick(2)
    solids = designer.window.play_pane.session.game.simulation.world.solids
    assert len(solids) == 1
    toggle(designer, "Notes")
    QApplication.processEvents()
    assert not solids


def test_a_thumbnail_leaves_them_out(designer):
    noted = level(IDEA, rw.Anchor(id="a", x=900, y=900, layer="Notes"), editor_layers=["Notes"])
    assert level_picture(noted, theme(), QSize(99, 99)) == level_picture(level(), theme(), QSize(99, 99))


def test_the_mark_follows_a_new_name_and_only_layers_that_are_alike_merge(designer):
    assert rename(designer, "Notes", "Ideas")
    assert (marks(designer), designer.document.thing("idea").layer) == (("Ideas",), "Ideas")
    for old, new in (("Ideas", "Walls"), ("Walls", "Ideas"), ("Ideas", "")):
        assert not rename(designer, old, new)
    mark_editor_layers(designer.document, ["Walls"])
    assert rename(designer, "Ideas", "Walls")
    assert (marks(designer), designer.document.thing("idea").layer) == (("Walls",), "Walls")
    designer.document.history.setIndex(0)
    assert marks(designer) == ("Notes",)


def test_an_emptied_layer_keeps_its_mark_until_it_is_deleted(designer):
    designer.document.commit("Delete", remove=["idea"])
    assert cell(designer, "Notes", NAME).data() == "Notes  (0)"
    designer.document.history.undo()
    outliner = designer.tab.part(Outliner)
    outliner.table.customContextMenuRequested.emit(outliner.table.visualRect(cell(designer, "Notes", NAME)).center())
    (menu := outliner.findChild(QMenu)).actions()[-1].trigger()
    menu.close()
    assert (marks(designer), "idea" in designer.document.index) == ((), False)
    designer.document.history.undo()
    assert (marks(designer), designer.document.thing("idea")) == (("Notes",), IDEA)


@pytest.mark.parametrize(("others", "name"), [((), "Notes"), ((rect(0, 0, 9, 9, layer="Notes"),), "Notes 2")])
def test_notes_that_are_pasted_into_another_level_stay_out_of_its_game(designer, others, name):
    designer.document.select(["idea", "block"])
    designer.window.commands["edit.copy"].trigger()
    designer.window.workspace.add(Document(level(*others)))
    designer.window.commands["edit.paste"].trigger()
    assert (marks(designer), [thing.layer for thing in designer.document.selected]) == ((name,), [name, "Walls"])
    designer.document.history.undo()
    assert marks(designer) == ()


def test_a_new_prefab_takes_no_notes_into_the_game(designer):
    designer.document.select(["idea", "block"])
    plan = plan_prefab(designer.document, 1000)
    assert ([thing.id for thing in plan.inside], plan.removed, plan.instance.layer) == (["block"], ["block"], "Walls")


@pytest.mark.parametrize("command", ["solid.union", "solid.subtract", "solid.intersect"])
@pytest.mark.parametrize("way", [1, -1])
def test_a_sketch_is_not_combined_with_a_part_of_the_game(edit, command, way):
    things = [IDEA, rect(350, 100, 100, 100, "block")][::way]
    designer = edit(*things, editor_layers=["Notes"])
    designer.document.select(["idea", "block"])
    designer.window.commands[command].trigger()
    assert 'block is part of the game, but rect idea is on the layer "Notes"' in designer.hint
    assert designer.document.selected == things
    mark_editor_layers(designer.document, [""])
    designer.window.commands[command].trigger()
    assert designer.chosen.type == "polygon"


def test_a_sketched_corridor_is_not_subtracted_from_the_game(edit):
    sketch = rw.Corridor(id="sketch", points=[(200, 350), (500, 350)], layer="Notes")
    designer = edit(BLOCK, sketch, editor_layers=["Notes"])
    designer.document.select(["block", "sketch"])
    designer.window.commands["solid.subtract"].trigger()
    assert (designer.document.selected, "part of the game" in designer.hint) == ([BLOCK, sketch], True)


@pytest.mark.parametrize(
    "sketch",
    [
        rect(0, 0, 1000, 1000, "rock", layer="Notes"),
        rw.Corridor(id="draft", points=[(0, 0), (9, 9)], layer="Notes"),
        rw.Anchor(id="anchor", x=9, y=9, layer="Notes"),
    ],
)
def test_sketches_do_not_keep_a_maze_from_its_first_rock(qapp, sketch):
    document = Document(level(sketch, speed=None, editor_layers=["Notes"]))
    corridor = rw.Corridor(id="c", points=[(500, 500), (600, 500)])
    assert not cuts_something(document, corridor)
    assert rock_for(document, corridor).layer == ""


def test_a_detached_sketch_keeps_its_look_and_cuts_no_other_sketch(launch, tmp_path):
    write_prefab(tmp_path / "p.rope.json", rect(0, 0, 50, 100), rw.Corridor(id="c", points=[(-99, 50), (200, 50)]))
    instance = rw.Instance(id="i", x=200, y=50, prefab="p.rope.json", layer="Notes")
    rw.save_level(level(IDEA, instance, editor_layers=["Notes"]), tmp_path / "a.rope.json")
    designer = launch(tmp_path / "a.rope.json")
    designer.document.select(["i"])
    designer.window.commands["prefab.detach"].trigger()
    assert [(thing.type, thing.layer) for thing in designer.document.selected] == [("polygon", "Notes")] * 2


def test_a_sketched_door_does_not_bind_the_order_of_a_new_prefab(edit):
    layers = {"low": "", "sketch": "Notes", "high": ""}
    doors = [rect(300, 300, 50, 50, key, open_when=["red"], layer=layer) for key, layer in layers.items()]
    designer = edit(*doors, editor_layers=["Notes"])
    designer.document.select(["low", "high"])
    assert plan_prefab(designer.document, 1000).removed == ["low", "high"]


def test_a_solid_under_a_corridor_of_an_editor_layer_can_be_picked(edit):
    sketch = rw.Corridor(id="sketch", points=[(200, 350), (500, 350)], layer="Notes")
    designer = edit(BLOCK, sketch, editor_layers=["Notes"])
    assert things_at(designer.document, (35_000, 35_000), 0) == [BLOCK, sketch]


@pytest.mark.parametrize("in_copies", [False, True])
def test_a_level_with_too_many_points_opens_without_outlining_them(launch, qtbot, tmp_path, monkeypatch, in_copies):
    line = [(200 * n, 3000 + 2000 * (n % 2)) for n in range(300)]
    things = [rw.Wall(id=f"w{n}", points=line, smooth=True) for n in range(100)]
    if in_copies:
        write_prefab(tmp_path / "wall.rope.json", things[0])
        things = [rw.Instance(id=f"i{n}", x=0, y=0, angle=n, prefab="wall.rope.json") for n in range(100)]
    rw.save_level(level(*things, size=(60_000, 6000)), tmp_path / "a.rope.json")
    calls, costly = [], "_resolve.resolution.turned" if in_copies else "_model.shapes.stroke_area"
    monkeypatch.setattr(f"ropewright.{costly}", lambda *arguments: calls.append(arguments))
    designer = launch(tmp_path / "a.rope.json")
    assert "too-many-objects" in codes(designer, qtbot)
    designer.tab.canvas.grab()
    assert not calls
