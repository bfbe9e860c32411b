"""How signals, spin and sight look on the canvas."""

from PySide6.QtCore import QSize

import ropewright as rw
from ropewright._api.levels import table_of
from ropewright_editor.document.index import entry_for, stack_of, traits_of
from ropewright_editor.drawing.pictures import level_picture
from ropewright_editor.look.theme import DARK
from support.levels import level, rect

SPIN = rw.Spin(speed=90, pivot=(-60, 10), when=("red",))
THINGS = [
    rect(400, 260, 40, 80, "door", open_when=("blue-door",)),
    rect(200, 100, 80, 20, "bar", spin=SPIN, motion=rw.Motion(path=((50, 50), (90, 0)), smooth=True)),
    rw.Pillar(id="first", x=200, y=400, radius=20, order=0, signal="red"),
    rw.Orb(id="orb", x=500, y=400, spin=SPIN),
    rw.Switch(id="switch", x=100, y=300, signal="blue-door"),
    rw.Turret(id="turret", x=600, y=300, aim=0, needs_sight=True),
    rw.Chaser(id="chaser", x=600, y=500, zone=80, needs_sight=True, when=("not red",)),
]


def picture(designer):
    return designer.tab.canvas.viewport().grab().toImage()


def test_the_index_is_the_same_whether_built_at_once_or_object_by_object():
    stack = stack_of(table_of(THINGS))
    assert list(stack) == [entry_for(rank, thing) for rank, thing in enumerate(THINGS)]
    assert stack.traits.tolist() == list(map(traits_of, THINGS))


def test_cached_tiles_follow_a_signal_whose_colour_an_edit_elsewhere_changes(edit):
    designer = edit(*THINGS, rect(300, 500, 40, 40, "vault", open_when=("vault",)))
    at = designer.screen_point((305, 505)).toPoint()
    before = picture(designer).pixel(at)
    designer.document.commit("Add", [rw.Switch(id="new", x=50, y=50, signal="yellow")])
    cached = picture(designer)
    designer.tab.canvas.level_item.tiles.clear()
    assert cached == picture(designer)
    assert cached.pixel(at) != before


def test_wires_can_be_hidden_but_the_wire_tool_always_shows_them(edit):
    designer = edit(*THINGS)
    designer.tab.canvas.setFocus()
    shown = picture(designer)
    designer.keys("Shift+E")
    assert picture(designer) != shown
    designer.keys("E")
    assert picture(designer) == shown


def test_a_thumbnail_shows_a_door_in_its_signals_colour(qapp):
    colour = level_picture(level(*THINGS), DARK, QSize(500, 500)).pixelColor(210, 150)
    assert colour.blue() > colour.red() + 60
