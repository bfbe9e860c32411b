"""Wires and signals in a level with instances and carved solids, and in a prefab."""

import pytest
from PySide6.QtWidgets import QApplication

import ropewright as rw
from ropewright._api.geometry import to_pixels
from ropewright_editor.document import wiring
from ropewright_editor.scenery.picking import wire_at
from ropewright_editor.scenery.scenery import scenery_of
from support.levels import level, rect, switch
from support.prefabs import write_prefab

LEVER, GATE = switch(100, 300, "red", "lever"), rw.Instance(id="i", prefab="gate.rope.json", x=400, y=300)
PRIVATE_PAIR = switch(0, 100, ".go", "own"), rect(100, 80, 20, 40, "hatch", open_when=[".go"])


@pytest.fixture
def beside_gate(launch, tmp_path):
    """The prefab has a door that hears red, and a private pair."""

    def open_with(*objects):
        write_prefab(tmp_path / GATE.prefab, rect(0, -40, 20, 80, "door", open_when=["red"]), *PRIVATE_PAIR)
        rw.save_level(level(*objects, size=(700, 600), speed=240), file := tmp_path / "level.rope.json")
        return shown(launch(file))

    return open_with


def shown(designer):
    QApplication.processEvents()
    designer.tab.canvas.zoom_by(1 / designer.tab.canvas.zoom)
    designer.tab.canvas.grab()
    return designer


def drawn_wire(designer, listener):
    return next(wire for wire in scenery_of(designer.document).circuit.connections() if wire.listener.id == listener)


def remove_wire(designer, listener):
    designer.keys("E")
    designer.move(to_pixels(drawn_wire(designer, listener).curve[8]))
    designer.keys("Del")


def test_the_inspector_offers_the_shared_signals_of_instances_in_the_canvas_s_colours(beside_gate):
    designer = beside_gate(GATE, switch(100, 300, "lift", "lever"))
    designer.document.select(["lever"])
    drawn = scenery_of(designer.document).circuit.badges
    assert designer.editor("signal").context.badges == {name: drawn[name] for name in ("lift", "red")}
    assert drawn["lift"] != designer.document.circuit.badges["lift"]
    designer.document.commit("Delete", remove=["i"])
    assert list(shown(designer).editor("signal").context.badges) == ["lift"]


def test_a_new_switch_works_no_door_of_an_instance(beside_gate):
    designer = beside_gate(GATE)
    designer.keys("I")
    designer.click((200, 500))
    assert designer.chosen.signal == "blue"


def test_a_wire_is_picked_where_it_is_drawn_to_a_carved_solid_and_edits_the_whole_one(edit):
    door, cut = rect(400, 100, 40, 400, "door", signal="red"), rw.Corridor(id="c", points=((420, 280), (420, 520)))
    designer = shown(edit(door, cut, rect(100, 300, 40, 40, "hatch", open_when=["red"])))
    drawn, (uncut,) = drawn_wire(designer, "hatch"), designer.document.circuit.connections()
    assert wire_at(designer.document, drawn.curve[4], 100) == drawn._replace(sender=door)
    assert wire_at(designer.document, uncut.curve[4], 100) is None
    remove_wire(designer, "hatch")
    assert designer.document.thing("door") == rect(400, 100, 40, 400, "door")


def test_a_wire_to_an_instance_is_cut_at_the_level_s_end_and_one_inside_it_is_not_picked(beside_gate):
    designer = beside_gate(GATE, LEVER)
    assert wire_at(designer.document, drawn_wire(designer, "i/hatch").curve[8], 500) is None
    remove_wire(designer, "i/door")
    assert (designer.document.thing("lever").signal, len(designer.document.index)) == ("blue", 3)


def test_nothing_cuts_an_instance_off_unasked(beside_gate):
    designer = beside_gate(
        GATE, rw.Pickup(id="key", x=100, y=300, signal="red"), rect(300, 60, 20, 40, "d", open_when=["red"])
    )
    with pytest.raises(rw.LevelError, match="from its prefab"):
        wiring.renamed(scenery_of(designer.document).wiring, "red", "lift")
    remove_wire(designer, "i/door")
    assert ("from its prefab" in designer.hint, designer.document.history.count()) == (True, 0)
    remove_wire(designer, "d")
    assert (designer.document.thing("key").signal, designer.document.thing("d").open_when) == ("red", ())


def test_new_signals_in_a_prefab_are_private(launch, tmp_path):
    pair = switch(100, 100, ".red", "s"), rect(200, 80, 20, 40, "d", open_when=[".red"])
    designer = shown(launch(write_prefab(tmp_path / GATE.prefab, *pair)))
    designer.keys("Ctrl+A", "Ctrl+D")
    designer.window.commands["signal.separate"].trigger()
    designer.keys("I")
    designer.click((40, 40))
    assert [thing.signal for thing in designer.document.of_type("switch")] == [".red", ".blue", ".yellow"]
    assert designer.editor("signal").context.new_signal() == ".green"


def test_a_right_click_reaches_a_wire_over_a_maze_s_rock(edit):
    maze = rect(0, 0, 700, 600, "rock"), rw.Corridor(id="c", points=((100, 100), (100, 300), (400, 300)))
    designer = shown(edit(*maze, LEVER, rect(380, 260, 20, 80, "door", open_when=["red"])))
    designer.right_click(to_pixels(drawn_wire(designer, "door").curve[8]))
    assert designer.window.signals.menu.isVisible()
    designer.window.signals.menu.close()
