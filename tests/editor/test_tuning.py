"""The inspector's order, its named fields, and tuning many objects at once."""

import json

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

import ropewright as rw
from ropewright._api.fields import RECORDS, Choice, Part, fields_of
from ropewright._api.resolving import resolved
from ropewright_editor.inspector.kind_menu import kinds_listed
from ropewright_editor.shell.help_dialogs import CommandPalette
from ropewright_editor.workspace.commands import KINDS_MENU
from support.levels import level, rect
from support.projects import make_project

ANCHOR = rw.Anchor(id="anchor", x=50, y=50)
PILLAR = rw.Pillar(id="pillar", x=300, y=300, radius=30, sides=5)
ORB = rw.Orb(id="orb", x=200, y=400, motion=rw.Motion(path=((60, 0),), speed=60, pause=0.5))
LIFT = rect(400, 200, 40, 40, "lift", motion=rw.Motion(path=((0, 60),), speed=100), spin=rw.Spin(speed=-30))
CHASER = rw.Chaser(id="chaser", x=600, y=500, zone=50, speed=120)
TURRET = rw.Turret(id="turret", x=600, y=100)
SWITCH = rw.Switch(id="switch", x=150, y=500, signal="red")
TIMER = rw.Switch(id="timer", x=250, y=500, signal="red", mode="hold", seconds=3)
STILL = rect(500, 300, 20, 20, "still")


def shown(designer, *ids):
    """Select these, and return the paths of the fields that are then on show."""
    designer.document.select(ids)
    return [".".join(path) for path, editor in designer.window.inspector.form.editors.items() if not editor.isHidden()]


def choose(editor, title):
    editor.menu.activated.emit(editor.menu.findText(title, Qt.MatchFlag.MatchExactly))


def titles(menu):
    return [action.text() for action in kinds_listed(menu)]


def test_each_kind_leads_with_what_matters(edit):
    designer = edit(ANCHOR, PILLAR, ORB, SWITCH, rw.Text(id="text", x=300, y=100, text="Hi"))
    first = {key: shown(designer, key)[0] for key in ("pillar", "orb", "switch", "text")}
    assert first == {"pillar": "must_touch", "orb": "motion.speed", "switch": "mode", "text": "text"}
    assert shown(designer)[:2] == ["name", "hint"]


def test_leading_fields_exist_and_every_option_has_plain_words():
    for record in RECORDS.values():
        specs = {name: spec for name, spec, _ in fields_of(record)}
        parts = {name: spec.record for name, spec in specs.items() if isinstance(spec, Part)}
        specs |= {f"{part}.{name}": spec for part, inner in parts.items() for name, spec, _ in fields_of(inner)}
        assert set(record.leading) <= specs.keys(), record
        assert all(len(spec.wordings) == len(spec.options) for spec in specs.values() if isinstance(spec, Choice))


ROPE_FIELDS = {"must_touch", "order", "signal", "cuts_rope", "rope.length", "rope.can_cross"}


@pytest.mark.parametrize(
    ("things", "settings", "count"),
    [
        ([], {}, 0),
        ([ANCHOR], {}, 6),
        ([], {"prefab": True}, 4),
        ([rw.Anchor(id="anchor", x=50, y=50, layer="notes")], {"editor_layers": ("notes",)}, 0),
    ],
)
def test_the_ropes_fields_show_only_where_there_may_be_a_rope(edit, things, settings, count):
    designer = edit(PILLAR, SWITCH, *things, **settings)
    assert len(ROPE_FIELDS & {*shown(designer, "pillar"), *shown(designer)}) == count
    assert "signal" in shown(designer, "switch")


def test_a_value_of_the_rope_shows_without_a_rope_and_its_row_outlasts_it(edit):
    designer = edit(STILL, rect(200, 200, 20, 20, "post", order=0), length=300)
    assert "rope.length" in shown(designer)
    assert ROPE_FIELDS & set(shown(designer, "still", "post")) == {"order"}
    designer.type_into("order", "any")
    assert (designer.document.thing("post").order, "order" in shown(designer, "still", "post")) == (None, True)
    assert "order" not in shown(designer, "post")


def test_the_details_are_folded_away_as_they_were_left_and_f2_reaches_the_name(edit):
    details, designer = {"name", "id", "layer", "group", "properties"}, edit(PILLAR, ORB)
    assert not details & set(shown(designer, "pillar"))
    designer.keys("F2", "B", "Return")
    assert (designer.chosen.name, "id" in shown(designer, "orb")) == ("b", False)
    designer.window.inspector.form.fold.click()
    assert details <= set(shown(designer, "pillar"))
    assert details <= set(shown(edit(PILLAR), "pillar"))


def test_no_kind_needs_more_than_a_narrow_column(edit):
    designer = edit(ANCHOR, PILLAR, ORB, LIFT, CHASER, TURRET, TIMER, rect(9, 9, 9, 9, "door", open_when=("not red",)))
    inspector = designer.window.inspector
    inspector.form.fold.click()
    for ids in ([], list(designer.document.index), *([key] for key in designer.document.index)):
        designer.document.select(ids)
        QApplication.processEvents()
        assert max(inspector.form.minimumSizeHint().width() + 14, inspector.minimumSizeHint().width()) <= 250, ids


def test_the_hint_is_a_field_that_is_stored_as_a_property(edit):
    designer = edit(properties={"music": "calm"})
    designer.type_into("hint", "12")
    assert designer.document.settings.properties == {"music": "calm", "hint": "12"}
    assert designer.editor("properties").model.rowCount() == 1
    designer.type_into("hint", " ")
    assert designer.document.settings.properties == {"music": "calm"}
    designer.keys("Ctrl+Z")
    assert designer.editor("hint").paragraph.text() == "12"


def test_a_switch_becomes_timed_in_one_step_by_its_time_or_by_its_choice(edit):
    designer = edit(SWITCH)
    designer.document.select(["switch"])

    def state():
        return designer.chosen.mode, designer.chosen.seconds, designer.editor("mode").menu.currentText()

    designer.type_into("seconds", "2,5")
    assert (state(), designer.document.history.count()) == (("hold", 2.5, "Timed"), 1)
    choose(designer.editor("mode"), "While touched")
    assert state() == ("hold", 0, "While touched")
    choose(designer.editor("mode"), "On and off")
    assert (state(), designer.editor("seconds").line.placeholderText()) == (("toggle", 0, "On and off"), "not timed")
    choose(designer.editor("mode"), "Timed")
    assert state() == ("hold", 3, "Timed")


@pytest.mark.parametrize("others", [[], ["orb"]])
def test_a_change_of_time_leaves_a_switch_that_is_not_timed(edit, others):
    designer = edit(SWITCH, TIMER, ORB)
    designer.document.select(["switch", "timer", *others])
    designer.type_into("seconds", "+1")
    assert (designer.document.thing("switch"), designer.document.thing("timer").seconds) == (SWITCH, 4)


def test_a_paths_mode_is_chosen_in_words(edit):
    designer = edit(ORB)
    designer.document.select(["orb"])
    choose(designer.editor("motion.mode"), "In a loop")
    assert designer.chosen.motion.mode == "loop"


@pytest.fixture
def mixture(edit):
    designer = edit(ORB, LIFT, CHASER, TURRET, STILL)
    designer.document.select(["orb", "lift", "chaser", "turret", "still"])
    return designer


def speeds(designer):
    thing = designer.document.thing
    return thing("orb").motion.speed, thing("lift").motion.speed, thing("chaser").speed


def test_one_row_edits_the_speeds_of_a_mixture_and_says_how_many(mixture):
    form = mixture.window.inspector.form
    assert mixture.editor("motion.speed").line.placeholderText() == "mixed"
    assert [form.shares[path].text() for path in (("motion", "speed"), ("spin", "speed"))] == [
        "for 3 of 5",
        "for 1 of 5",
    ]
    mixture.type_into("motion.speed", "*1.5")
    assert (speeds(mixture), mixture.document.history.count()) == ((90, 150, 180), 1)
    mixture.type_into("motion.speed", "", then="Shift+Down")
    assert speeds(mixture) == (80, 140, 170)
    mixture.type_into("motion.speed", "75")
    mixture.type_into("spin.speed", "*-2")
    mixture.type_into("motion.phase", "0.5")
    lift = mixture.document.thing("lift")
    assert (speeds(mixture), lift.spin.speed, lift.motion.phase) == ((75, 75, 75), 60, 0.5)
    assert mixture.document.things(["turret", "still"]) == [TURRET, STILL]


def test_one_result_out_of_range_changes_nothing_and_names_the_object(mixture):
    mixture.type_into("motion.speed", "-=70")
    assert (speeds(mixture), mixture.document.history.count()) == ((60, 100, 120), 0)
    assert "Not possible for orb: must be from 0" in mixture.editor("motion.speed").complaint.text()


def test_a_tapered_line_follows_the_thickness_that_is_typed_for_several(edit):
    plain = rw.Wall(id="plain", points=((200, 200), (300, 200)), thickness=10)
    designer = edit(plain, rw.Wall(id="tapered", points=((200, 300), (300, 300)), widths=(40, 20)))
    designer.document.select(["plain", "tapered"])
    designer.type_into("thickness", "*1.5")
    assert (designer.document.thing("plain").thickness, designer.document.thing("tapered").widths) == (15, (60, 30))
    designer.type_into("thickness", "8")
    assert [(wall.thickness, wall.widths) for wall in designer.document.selected] == [(8, ()), (8, ())]


def test_changes_apply_to_one_object_and_to_the_level(edit):
    designer = edit(PILLAR, TURRET)
    designer.type_into("size", "*2")
    designer.type_into("player.speed", "-=40")
    assert (designer.document.settings.size, designer.document.settings.player.speed) == ((1400, 600), 200)
    designer.document.select(["pillar"])
    designer.type_into("sides", "*1.5")
    assert designer.chosen.sides == 8
    designer.document.select(["turret"])
    designer.type_into("range", "*2")
    assert (designer.chosen, "no number" in designer.editor("range").complaint.text()) == (TURRET, True)


@pytest.fixture
def town(launch, tmp_path):
    """A level of a project, with two lamps, one of which has its kind's former name, and a shop."""
    file = make_project(tmp_path / "game", "a")
    kinds = [{"name": "lamp", "formerly": ["light"], "fields": [{"name": "watts", "type": "number", "default": 5}]}]
    file.write_text(json.dumps(json.loads(file.read_text()) | {"kinds": [*kinds, {"name": "a&b"}]}))
    things = [
        rw.Entity(id="lamp", kind="lamp", x=200, y=200, properties={"watts": 40}),
        rw.Entity(id="old", kind="light", x=240, y=200),
        rw.Entity(id="shop", kind="a&b", x=280, y=200),
        *(rw.Orb(id=f"orb{layer}", x=300, y=300, layer=layer) for layer in ("", "hidden", "locked")),
    ]
    rw.save_level(level(*things), path := tmp_path / "game/a.rope.json")
    designer = launch(file, path)
    designer.document.set_view_state(hidden_layers=frozenset(["hidden"]), locked_layers=frozenset(["locked"]))
    return designer


def test_a_change_applies_to_an_entitys_own_value_or_its_default(town):
    town.document.select(["lamp", "old"])
    town.type_into("values.watts", "*2")
    assert [thing.properties for thing in town.document.selected] == [{"watts": 80}, {"watts": 10}]


def test_all_of_a_kind_is_offered_with_nothing_selected(town):
    menu = town.window.commands.submenus[KINDS_MENU]
    town.keys("Ctrl+Shift+A")
    assert (menu.isVisible(), titles(menu)) == (True, ["Start (1)", "Orb (1)", "a&&b (1)", "lamp (2)"])
    menu.actions()[1].trigger()
    menu.close()
    assert town.document.selection == ("orb",)
    palette = CommandPalette(town.window, town.window.commands)
    palette.search.setText("select all lamp")
    palette.found[0].action.trigger()
    assert town.document.selection == ("lamp", "old")


def test_the_same_kind_of_an_entity_is_its_own(town):
    town.document.select(["old"])
    town.keys("Ctrl+Shift+A")
    assert town.document.selection == ("lamp", "old")


def test_the_heading_narrows_a_mixture_to_one_kind(town):
    inspector = town.window.inspector
    town.document.select(["lamp", "shop"])
    assert inspector.kind_button.isVisible()
    inspector.kind_button.click()
    assert titles(inspector.kind_menu) == ["a&&b (1)", "lamp (1)"]
    inspector.kind_menu.actions()[1].trigger()
    inspector.kind_menu.close()
    assert (town.document.selection, inspector.kind_button.isVisible()) == (("lamp",), False)


def test_a_menu_of_many_kinds_stays_short(edit):
    designer = edit(*(rw.Entity(id=f"e{n}", kind=f"kind{n}", x=n, y=9) for n in range(30)))
    menu = designer.window.commands.submenus[KINDS_MENU]
    for _ in range(2):
        menu.aboutToShow.emit()
        assert (len(menu.actions()), len(titles(menu))) == (15, 31)


def test_the_tempo_scales_all_that_keeps_time_as_one_step_but_not_the_player(edit):
    designer = edit(ORB, LIFT, CHASER, TURRET, TIMER, STILL, rw.Chaser(id="far", x=9, y=500, zone=9, layer="locked"))
    document, before = designer.document, designer.document.level
    document.set_view_state(locked_layers=frozenset(["locked"]))
    document.select(["orb"])
    designer.window.commands["edit.tempo"].trigger()
    designer.keys("2", "Return")
    orb, lift, turret, timer, far = document.things(["orb", "lift", "turret", "timer", "far"])
    assert (speeds(designer), orb.motion.pause, lift.spin.speed, far.speed) == ((120, 200, 240), 0.25, -60, 240)
    assert (turret.period, turret.bullet_speed, timer.seconds) == (0.5, 480, 1.5)
    assert (document.settings.player, document.history.count()) == (before.player, 1)
    assert (designer.editor("tempo").line.text(), "6 objects" in designer.hint) == ("", True)
    designer.type_into("tempo", "/2")
    assert document.level == before


@pytest.mark.parametrize(
    ("things", "text", "words"),
    [
        ([ORB], "0", "Must be from 0.01 to 100"),
        ([STILL], "2", "no speed or time"),
        ([ORB, rect(9, 9, 9, 9, "mill", spin=rw.Spin(speed=200_000))], "2", "Not possible for rect mill: spin: speed"),
    ],
)
def test_a_tempo_that_cannot_be_used_changes_nothing(edit, things, text, words):
    designer = edit(*things)
    designer.type_into("tempo", text)
    assert (words in designer.editor("tempo").complaint.text(), designer.document.history.count()) == (True, 0)


def test_the_tempo_reaches_all_inside_instances_and_leaves_their_prefabs(launch, tmp_path):
    inner = rw.Instance(id="inner", x=0, y=0, prefab="gun.rope.json", tempo=2)
    rw.save_level(rw.Level(size=(9, 9), prefab=True, objects=(TURRET, ORB)), tmp_path / "gun.rope.json")
    rw.save_level(rw.Level(size=(9, 9), prefab=True, objects=(inner, TIMER)), tmp_path / "trap.rope.json")
    trap = rw.Instance(id="trap", x=0, y=0, prefab="trap.rope.json", overrides={"timer": {"seconds": 6}})
    rw.save_level(level(trap), tmp_path / "a.rope.json")
    designer = launch(tmp_path / "a.rope.json")
    designer.type_into("tempo", "1.5")
    _, turret, orb, timer = resolved(designer.document.level).objects
    assert (turret.period, turret.bullet_speed, orb.motion.speed, timer.seconds) == (0.666, 360, 180, 4)
    designer.type_into("tempo", "/1.5")
    assert designer.document.thing("trap") == trap
