"""Wiring by mouse, and the inspector's fields for signals and the other rules."""

import json

import pytest
from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication

import ropewright as rw
from ropewright._api.geometry import to_pixels
from ropewright._api.signals import conditions_of
from ropewright_editor.document.document import Document
from ropewright_editor.document.transforms import altered
from ropewright_editor.files.recovery import read_copy
from ropewright_editor.tools.catalogue import TOOLS
from support.designer import SHIFT, send_mouse
from support.levels import level, rect

PATH, SPIN = rw.Motion(path=((0, 100),)), rw.Spin(speed=90)
AT_SWITCH, AT_KEY, AT_DOOR = (100, 300), (100, 500), (420, 300)
KEY = rw.Pickup(id="key", x=100, y=500)


def switch(signal="red", name="switch", y=300):
    return rw.Switch(id=name, x=100, y=y, signal=signal)


def door(name="door", y=260, **fields):
    return rect(400, y, 40, 80, name, **fields)


def wired(thing):
    return {field: terms for field, terms in conditions_of(thing).items() if terms}


def middle_of_wire(designer, sender=None, listener=None):
    ends = [name for name in (sender, listener) if name]
    (wire,) = (wire for wire in designer.document.circuit.connections() if [end.id for end in wire.ends] == ends)
    return to_pixels(wire.curve[8])


def choose(menu, text):
    assert menu.isVisible()
    next(action for action in menu.actions() if action.text() == text).trigger()
    menu.close()
    menu.parentWidget().activateWindow()  # with no window manager, nothing hands the keys back
    QApplication.processEvents()


def test_every_tool_has_a_key_of_its_own():
    assert len({tool.key for tool in TOOLS.values()}) == len(TOOLS)


def test_a_drag_names_a_signal_and_makes_a_door_in_one_step_and_it_opens_in_play(edit):
    designer = edit(KEY, door(), switch())
    before = designer.document.level
    designer.keys("E")
    designer.press(AT_KEY)
    designer.move(AT_DOOR)
    assert designer.tab.toolbox.tool.sketch.note == "rect door opens when blue"
    designer.release(AT_DOOR)
    assert (designer.document.thing("key").signal, designer.chosen.open_when) == ("blue", ("blue",))
    game = rw.Game(designer.document.level)
    for _ in range(120):
        game.step(to=(100, 500))
    assert list(game.state.open) == ["door"]
    designer.keys("Ctrl+Z")
    assert designer.document.level == before


@pytest.mark.parametrize(
    ("listener", "expected"),
    [
        (door(motion=PATH), {"motion.when": ("red",)}),
        (door(spin=SPIN), {"spin.when": ("red",)}),
        (door(spin=SPIN, open_when=("blue",)), {"open_when": ("blue", "red")}),
        (rw.Orb(id="o", x=420, y=300, motion=PATH), {"when": ("red",)}),
        (rw.Goal(id="o", x=420, y=300), {"when": ("red",)}),
        (rw.Chaser(id="o", x=420, y=300, zone=50), {"when": ("red",)}),
        (rw.Turret(id="o", x=420, y=300, when=("not red",)), {"when": ("red",)}),
    ],
)
def test_the_port_of_a_selected_sender_wires_what_the_listener_does(edit, listener, expected):
    designer = edit(switch(), listener)
    designer.click(AT_SWITCH)
    (port,) = (handle for handle in designer.tab.toolbox.tool.handles(1) if handle.shape == "port")
    designer.drag(to_pixels(port.drawn_at(1)), AT_DOOR)
    assert wired(designer.chosen) == expected


def test_a_wire_that_is_cancelled_or_misses_changes_nothing(edit):
    designer = edit(KEY, door())
    designer.keys("E")
    designer.press(AT_KEY)
    designer.move(AT_DOOR)
    designer.keys("Escape")
    designer.release(AT_DOOR)
    designer.drag(AT_KEY, (300, 100))
    assert designer.document.history.count() == 0


def test_selected_senders_share_a_signal_and_the_tool_option_sets_the_need(edit):
    designer = edit(*(rw.Pillar(id=f"p{y}", x=100, y=y, radius=20) for y in (300, 400)), door(), KEY)
    designer.keys("E")
    designer.window.tool_options.need.setCurrentIndex(1)
    designer.window.tool_options.need.activated.emit(1)
    designer.click((100, 300), (100, 400), held=SHIFT)
    designer.drag((100, 300), AT_DOOR)
    designer.drag(AT_KEY, AT_DOOR, then_held=SHIFT)
    assert [thing.id for thing in designer.document.circuit.senders["red"]] == ["p300", "p400", "key"]
    assert designer.chosen.open_when == ("all red",)


def test_sharing_a_signal_never_cuts_another_wire(edit):
    designer = edit(switch(), door(open_when=("blue",)), door("other", 100, open_when=("red",)))
    said = []
    designer.tab.toolbox.said.connect(said.append)
    designer.keys("E")
    designer.drag(AT_SWITCH, AT_DOOR, then_held=SHIFT)
    assert (designer.document.history.count(), said) == (0, ['switch is wired as "red", and can send only one signal'])


def test_a_wires_menu_sets_its_need_and_effect_and_removes_it(edit):
    designer = edit(rw.Pickup(id="key", x=100, y=500, signal="red"), door(motion=PATH, open_when=("red",)))
    designer.keys("E")
    for entry, expected in [
        ("None On", {"open_when": ("not red",)}),
        ("Slides, as a Gate", {"motion.when": ("not red",)}),
        ("Remove Wire", {}),
    ]:
        designer.click(middle_of_wire(designer, "key", "door"))
        choose(designer.window.signals.menu, entry)
        assert wired(designer.document.thing("door")) == expected
    assert (designer.document.thing("door").motion.mode, designer.document.thing("key").signal) == ("gate", "")


def test_a_right_click_reaches_a_wire_while_wires_are_shown(edit):
    designer = edit(switch(), door(open_when=("red",)))
    at, right = designer.screen_point(middle_of_wire(designer, "switch", "door")), Qt.MouseButton.RightButton
    for is_shown in (True, False):
        send_mouse(designer.tab.canvas.viewport(), QEvent.Type.MouseButtonPress, at, right, right)
        assert designer.window.signals.menu.isVisible() == is_shown
        QApplication.activePopupWidget().close()
        designer.window.commands["view.wires"].trigger()


def test_many_to_many_meets_at_a_junction_and_delete_removes_one_branch(edit):
    switches = [switch(name=f"s{y}", y=y) for y in (200, 300, 400)]
    designer = edit(*switches, *(door(f"d{y}", y, open_when=("red",)) for y in (100, 260, 420)))
    assert len(list(designer.document.circuit.connections())) == 6
    designer.keys("E")
    for end in ("s200", "d420"):
        designer.move(middle_of_wire(designer, end))
        designer.keys("Del")
    circuit = designer.document.circuit
    assert [thing.id for thing in circuit.senders["red"] + circuit.listeners["red"]] == ["s300", "s400", "d100", "d260"]


def test_a_signal_is_renamed_everywhere_and_a_bad_name_is_refused(edit):
    designer = edit(switch(), switch("blue", "other", 400), door(spin=rw.Spin(speed=5, when=("blue", "all red"))))
    designer.click(AT_SWITCH)
    complaints = []

    def answer():
        dialog = QApplication.activeModalWidget()
        for name in ("two words", "blue", "", "vault"):
            dialog.new.setText(name)
            dialog.button_box.accepted.emit()
            complaints.append(dialog.complaint.text())

    QTimer.singleShot(0, answer)
    designer.window.commands["signal.rename"].trigger()
    assert all(cause in text for cause, text in zip(("no spaces", "is called", "empty"), complaints, strict=False))
    assert (designer.chosen.signal, designer.document.thing("door").spin.when) == ("vault", ("blue", "all vault"))
    assert designer.document.history.count() == 1


def test_new_objects_take_no_wire_order_or_spin_and_each_switch_has_its_own_signal(edit):
    designer = edit(door())
    designer.document.commit("Set", [door(signal="red", open_when=("blue",), order=1, spin=SPIN, deadly=True)])
    designer.keys("R")
    designer.drag((200, 200), (240, 240))
    assert designer.chosen == rect(200, 200, 40, 40, designer.chosen.id, deadly=True)
    designer.keys("I")
    designer.click(AT_SWITCH, AT_KEY)
    assert [thing.signal for thing in designer.document.of_type("switch")] == ["yellow", "green"]


def test_the_inspector_builds_a_condition_from_the_levels_signals(edit):
    designer = edit(rw.Anchor(id="anchor", x=50, y=50), switch(), switch("blue", "other", 400), door())
    designer.click(AT_DOOR)
    editor = designer.editor("open_when")
    for signal in ("red", "New Signal"):
        editor.adder.click()
        choose(editor.menu, signal)
    editor.rows[1].need.setCurrentText("not")
    editor.rows[1].signal.setCurrentText("blue")
    editor.rows[1].signal.activated.emit(0)
    assert designer.chosen.open_when == ("red", "not blue")
    editor.rows[0].remove.click()
    assert (designer.chosen.open_when, editor.rows[1].isHidden()) == (("not blue",), True)
    designer.editor("signal").open_menu()
    choose(designer.editor("signal").menu, "red")
    designer.type_into("signal", "a b")
    assert (designer.chosen.signal, "no spaces" in designer.editor("signal").complaint.text()) == ("red", True)


def test_several_objects_keep_what_was_not_edited(edit):
    first = door(open_when=("red",), spin=rw.Spin(speed=5, pivot=(1, 2)))
    designer = edit(switch("blue"), first, door("other", 100, spin=rw.Spin(speed=5, pivot=(3, 4))))
    designer.document.select(["door", "other"])
    designer.editor("open_when").adder.click()
    choose(designer.editor("open_when").menu, "blue")
    designer.type_into("spin.pivot", "9")
    kept = [(thing.open_when, thing.spin.pivot) for thing in designer.document.selected]
    assert kept == [(("red", "blue"), (9, 2)), (("blue",), (9, 4))]


def test_an_order_may_be_zero_or_empty_and_numbering_follows_the_clicks(edit):
    designer = edit(door(), door("a", 100), door("b", 420), rw.Anchor(id="anchor", x=50, y=50))
    designer.click(AT_DOOR)
    for text, order in (("0", 0), ("", None), ("4", 4)):
        designer.type_into("order", text)
        assert (designer.chosen.order, designer.editor("must_touch").isEnabled()) == (order, order is None)
    designer.click((420, 480))
    designer.click((420, 130), held=SHIFT)
    designer.keys("Shift+O")
    assert [designer.document.thing(name).order for name in "ba"] == [5, 6]


@pytest.mark.parametrize(
    ("thing", "field", "change"),
    [
        (rw.Turret(id="t", x=0, y=0), "spread", {"shots": 2}),
        (door(motion=rw.Motion(path=((0, 9),), mode="gate")), "motion.pause", {"motion": PATH}),
    ],
)
def test_a_field_is_greyed_while_it_has_no_effect(edit, thing, field, change):
    designer = edit(thing)
    designer.document.select([thing.id])
    assert not designer.editor(field).isEnabled()
    designer.document.commit("Set", [altered(thing, **change)])
    assert designer.editor(field).isEnabled()


def test_copies_stay_wired(edit):
    designer = edit(switch(), door(open_when=("all red",)))
    designer.document.select(["switch", "door"])
    designer.keys("Ctrl+D", "Ctrl+C", "Ctrl+V")
    circuit = designer.document.circuit
    assert (len(circuit.senders["red"]), len(circuit.listeners["red"]), len(circuit.badges)) == (3, 3, 1)


def test_a_paste_into_another_level_tells_of_a_shared_signal_which_can_be_separated(edit):
    designer = edit(switch(), door(open_when=("all red", "not green")))
    designer.document.select(["switch", "door"])
    designer.keys("Ctrl+C")
    theirs = switch(name="theirs"), switch("green", "alarm"), door("gate", open_when=("red",))
    designer.window.workspace.add(Document(level(*theirs)))
    designer.keys("Ctrl+V")
    assert 'share "red"' in designer.hint
    designer.window.commands["signal.separate"].trigger()
    sender, listener = designer.document.selected
    assert (sender.signal, listener.open_when) == ("blue", ("all blue", "not green"))
    assert designer.document.level.objects[1:4] == theirs
    designer.window.commands["signal.separate"].trigger()
    assert (designer.document.history.count(), "other objects use too" in designer.hint) == (2, True)


def test_inert_keys_stay_inert_through_the_clipboard_recovery_and_save_as(edit, dialogs, tmp_path):
    own = {"open_when": ["red"], "order": 3, "spin": {"speed": 9}}
    designer = edit(door(unknown=own))
    QGuiApplication.clipboard().setText(json.dumps({"type": "pillar", "x": 50, "y": 50, "radius": 9} | own))
    designer.keys("Ctrl+V")
    designer.document.select(["door"])
    designer.keys("Ctrl+C", "I")
    designer.click(AT_SWITCH)
    designer.keys("Ctrl+V", "Ctrl+A", "Ctrl+C", "Ctrl+V")
    assert designer.window.recovery.copy_now()
    (copy,) = (tmp_path / "recovery").glob("*/*.rope.json")
    levels = [designer.document.level, read_copy(copy).level]
    dialogs.answers.append(tmp_path / "new.rope.json")
    designer.keys("Ctrl+Shift+S")
    for kept in [*levels, rw.load_level(tmp_path / "new.rope.json")]:
        solids = [thing for thing in kept.objects if isinstance(thing, rw.Solid)]
        assert [(s.open_when, s.order, s.spin, s.unknown or s.properties) for s in solids] == [
            ((), None, None, own)
        ] * 6


def test_lines_of_a_file_keep_their_rules_in_a_level_that_has_such_rules(edit):
    designer = edit(switch())
    QGuiApplication.clipboard().setText('{"type": "pillar", "x": 50, "y": 50, "radius": 9, "open_when": ["red"]}')
    designer.keys("Ctrl+V")
    assert designer.chosen.open_when == ("red",)
