"""Seeded random drawing and tuning in the window. No feature may break what another has made."""

import random

import pytest
import shapely
from msgspec.structs import replace
from PySide6.QtWidgets import QApplication

import ropewright as rw
from ropewright._api.objects import outline_of
from ropewright._api.resolving import resolved
from ropewright_editor.document.editor_layers import mark_editor_layers
from ropewright_editor.document.overrides import parts_in
from ropewright_editor.fields.editors import TextEditor
from ropewright_editor.files.naming_dialog import NamingDialog
from support.designer import CTRL, NONE
from support.homes import instance, typed_level
from support.rooms import room

STEPS = 40
TRAP = [
    {"id": "block", "type": "rect", "x": -60, "y": -40, "width": 120, "height": 80},
    {"id": "slot", "type": "corridor", "points": [[-70, 0], [70, 0]], "widths": [50, 30]},
    {"id": "nook", "type": "room", "points": [[-10, -50], [10, -50], [10, 0], [-10, 0]]},
    {"id": "orb", "type": "orb", "x": 0, "y": -90, "motion": {"path": [[0, 180]], "pause": 0.5}},
    {"id": "gun", "type": "turret", "x": 80, "y": -80, "range": 60},
]
CAVE = [
    {"id": "rock", "type": "rect", "x": 0, "y": 0, "width": 700, "height": 600},
    {"id": "porch", "type": "room", "points": [[60, 60], [220, 60], [220, 130], [60, 130]]},
]
ARRANGING = (
    *("flip.across", "flip.down", "turn.left", "edit.duplicate", "group.make", "group.break", "stack.back"),
    *("stack.front", "line.wider", "line.narrower", "line.smooth", "line.simplify", "select.kind", "solid.subtract"),
)


def is_playable(level):
    return not any(problem.severity == "error" for problem in rw.check_level(level))


class Drawing:
    """Each method that begins with `do_` is something that a designer does."""

    def __init__(self, launch, folder, seed):
        self.random, self.folder = random.Random(seed), folder
        typed_level(folder / "trap.rope.json", *TRAP, prefab=True, version=3)
        self.designer = launch(
            typed_level(folder / "a.rope.json", *CAVE * (seed % 2), instance("trap.rope.json", "i"), version=3)
        )
        self.document, self.window = self.designer.document, self.designer.window

    def spot(self):
        return self.random.randrange(140, 600, 20), self.random.randrange(140, 500, 20)

    def tool(self, name):
        self.designer.tab.setFocus()
        self.window.commands[f"tool.{name}"].trigger()

    def select(self, *types):
        ids = [each.id for each in self.document.level.objects if each.type in types or not types]
        self.document.select(self.random.sample(ids, min(len(ids), self.random.choice([1, 1, 2, 5]))))

    def do_drag_a_tool(self):
        self.tool(self.random.choice(["room", "room", "brush", "patrols", "cross", "timed-switch", "door", "crate"]))
        self.designer.drag(self.spot(), self.spot())

    def do_erase(self):
        self.tool("brush")
        self.designer.drag(self.spot(), self.spot(), self.random.choice([CTRL, NONE]))

    def do_click_an_outline(self):
        self.tool(name := self.random.choice(["room", "wall", "corridor"]))
        x, y = self.spot()
        self.designer.click((x, y), (x + 100, y + self.random.choice([-40, 20])), (x + 60, y + 100))
        self.designer.keys("Return")
        if name != "room":
            self.designer.type_into("widths", self.random.choice(["60, 10", "20 50 30"]))

    def do_arrange(self):
        self.select()
        self.tool("select")
        self.window.commands[self.random.choice(ARRANGING)].trigger()

    def do_copy_and_paste(self):
        self.select("room", "wall", "corridor", "instance")
        self.tool("select")
        before = self.document.selected
        self.window.commands["edit.copy"].trigger()
        self.window.commands["edit.paste_in_place"].trigger()
        for field in ("points", "widths", "tempo", "overrides"):
            old, new = ([getattr(each, field, None) for each in things] for things in (before, self.document.selected))
            assert old == new

    def type_into_any(self, form):
        lines = [each for each in form.editors.values() if isinstance(each, TextEditor) and each.isVisible()]
        if lines := [each for each in lines if each.isEnabled()]:
            (line := self.random.choice(lines)).setFocus()
            self.designer.keys("Ctrl+A", *self.random.choice(["*2", "/2", "+5", "30"]), "Return")
            if line.complaint.text():
                self.designer.keys("Esc")

    def do_tune(self):
        self.select()
        QApplication.processEvents()
        self.type_into_any(self.window.inspector.form)

    def do_override(self):
        self.select("instance")
        if len(self.document.selection) == 1:
            keys = [key for key, _ in parts_in(self.designer.chosen, self.document.assets)]
            self.document.choose_part(self.random.choice(keys))
            QApplication.processEvents()
            self.type_into_any(self.window.inspector.parts.form)

    def do_change_the_tempo(self):
        self.document.select(())
        self.designer.type_into("tempo", self.random.choice(["1.5", "/2"]))

    def do_make_a_prefab_or_detach_one(self):
        command = self.random.choice(["prefab.make", "prefab.detach"])
        self.select(*["instance"] * (command == "prefab.detach"))
        before = self.picture()
        self.window.commands[command].trigger()
        assert self.picture() == before

    def do_switch_layers(self):
        mark_editor_layers(self.document, ["sketch"])
        self.document.set_view_state(active_layer=self.random.choice(["", "", "sketch"]))

    def do_undo(self):
        self.document.history.undo()

    def picture(self):
        """Return the area of the resolved level's solids, and its motions."""
        things = resolved(self.document.level).objects
        outlines = [shapely.Polygon(outline_of(each)) for each in things if isinstance(each, rw.Solid)]
        return shapely.area(outlines).sum(), sorted(
            repr(each.motion) for each in things if getattr(each, "motion", None)
        )

    def check_the_running_game(self):
        """Check that a game which has followed every edit has the solids of a new one."""
        QApplication.processEvents()
        session = self.window.play_pane.session
        if session.follow_level() and is_playable(self.document.level):
            assert session.game.state.solids == rw.Game(self.document.level).state.solids

    def check_the_files(self):
        level = self.document.level
        level = replace(level, objects=(*level.objects, room(60, 60, 220, 130, "lobby")))  # This frees the start.
        rw.save_level(level, self.folder / "copy.rope.json")
        fresh = rw.load_level(self.folder / "copy.rope.json")
        assert fresh.objects == level.objects
        assert resolved(fresh).objects == resolved(level).objects
        if is_playable(fresh):
            for ending in ("game.json", "svg", "tscn", "tmj", "tmx"):
                rw.export_level(fresh, self.folder / f"out.{ending}")
            for ending in ("tmj", "tmx"):
                assert rw.import_level(self.folder / f"out.{ending}")[0].objects == level.objects


@pytest.mark.parametrize("seed", range(2))
def test_random_drawing_can_be_saved_exported_and_undone(launch, tmp_path, monkeypatch, seed):
    monkeypatch.setattr(NamingDialog, "exec", lambda _: True)
    drawing = Drawing(launch, tmp_path / "game", seed)
    first, steps = drawing.document.level, [name for name in dir(Drawing) if name.startswith("do_")]
    drawing.designer.keys("F5")
    for count in range(1, STEPS + 1):
        getattr(drawing, drawing.random.choice(steps))()
        drawing.designer.tab.canvas.grab()
        drawing.check_the_running_game()
        if count % 10 == 0:
            drawing.check_the_files()
    history = drawing.document.history
    assert history.index() > STEPS // 4
    history.setIndex(0)
    assert drawing.document.level == first
