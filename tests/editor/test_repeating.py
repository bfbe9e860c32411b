"""Repeating round a circle and along a path, with a phase step."""

from math import dist

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog

import ropewright as rw
from ropewright._api.objects import pivot_of
from ropewright._api.resolving import resolved
from ropewright._model.motion import points_at
from ropewright_editor.inspector.record_dialog import RecordDialog
from support.designer import SHIFT
from support.levels import path, rect
from support.sketching import beside_piston, piston


@pytest.fixture
def answer(monkeypatch):
    """Fills in the next dialog. What it returns then holds the complaints."""

    def answer(accept=True, then=lambda: None, **values):
        def fill_in(dialog):
            for name, value in values.items():
                dialog.form.editors[name,].attempt(lambda value=value: value)
            complaints.extend(filter(None, (editor.complaint.text() for editor in dialog.form.editors.values())))
            then()
            return accept

        complaints = []
        monkeypatch.setattr(RecordDialog, "exec", fill_in)
        return complaints

    return answer


def test_a_ring_of_eight_orbiting_orbs_takes_four_clicks_and_keys(edit, monkeypatch):
    def press_enter(dialog):
        QTimer.singleShot(0, lambda: QTest.keyClick(dialog.focusWidget(), Qt.Key.Key_Return))
        return QDialog.exec(dialog)

    monkeypatch.setattr(RecordDialog, "exec", press_enter)
    designer = edit(speed=None)
    designer.keys("O")
    designer.click((400, 300))
    designer.keys("Ctrl+Shift+R")
    orbs = designer.document.selected
    assert ({pivot_of(orb) for orb in orbs}, len(orbs)) == ({(40_000, 36_000)}, 8)
    assert (orbs[0].id, orbs[0].x, orbs[0].y) == ("orb1", 400, 300)
    for orb, ahead in zip(orbs, orbs[1:] + orbs[:1], strict=True):
        assert dist(points_at(orb, 30)[0], points_at(ahead, 0)[0]) < 2  # an eighth of a turn later
    designer.document.history.undo()
    assert designer.document.of_type("orb") == [rw.Orb(id="orb1", x=400, y=300)]


def test_a_circle_is_previewed_turns_its_copies_and_can_be_cancelled(edit, answer):
    designer, seen = edit(rect(280, 290, 40, 20, "r")), []
    designer.document.select(["r"])
    answer(False, lambda: seen.extend(designer.document.preview.values()), count=3, arc=180, centre_x=200, centre_y=300)
    designer.keys("Ctrl+Shift+R")
    assert [(thing.x, thing.y, thing.angle) for thing in seen] == [(280, 290, 0), (180, 390, 90), (80, 290, 180)]
    assert (designer.document.preview, designer.document.history.count()) == ({}, 0)


@pytest.mark.parametrize(
    ("place", "values", "opposite"),
    [
        ((300, 300), {}, (300, 420)),
        ((300, 300), {"radius": 100}, (300, 500)),
        ((300, 300), {"centre_x": 333.33, "centre_y": 271.01}, (366.66, 242.02)),
        ((300, 300), {"centre_x": 330, "centre_y": 340, "radius": 100}, (420, 460)),
        ((300, 300), {"centre_y": 300, "radius": 10}, (300, 320)),
        ((300, 980), {}, (300, 860)),
        ((20, 300), {}, (140, 300)),
    ],
)
def test_a_circle_leaves_the_original_where_it_is(edit, answer, place, values, opposite):
    designer = edit(pillar := rw.Pillar(id="p", x=place[0], y=place[1], radius=10))
    designer.document.select(["p"])
    answer(count=2, **values)
    designer.keys("Ctrl+Shift+R")
    original, copy = designer.document.selected
    assert (original, (copy.x, copy.y)) == (pillar, opposite)


def test_the_radius_follows_the_centre(edit, answer):
    designer, radii = edit(rw.Pillar(id="p", x=300, y=300, radius=10)), []
    designer.document.select(["p"])
    answer(False, lambda: radii.append(designer.window.findChild(RecordDialog).record.radius), centre_x=380)
    designer.keys("Ctrl+Shift+R")
    assert radii == [100]


def test_an_orbit_is_filled_where_it_is(edit, answer):
    designer = edit(orb := rw.Orb(id="o", x=300, y=300, spin=rw.Spin(speed=-30, pivot=(100, 0))))
    designer.document.select(["o"])
    answer(count=2)
    designer.keys("Ctrl+Shift+R")
    assert designer.document.selected == [
        orb,
        rw.Orb(id="orb1", x=500, y=300, spin=rw.Spin(speed=-30, pivot=(-100, 0))),
    ]


def test_a_wave_of_instances_follows_a_clicked_line(launch, tmp_path, answer):
    designer = beside_piston(launch, tmp_path, piston(140, 180))
    designer.document.select(["i"])
    answer(count=4, phase_step=0.25)
    designer.keys("Ctrl+Shift+L")
    designer.double_click((500, 200))
    QApplication.processEvents()
    assert [(thing.x, thing.phase) for thing in designer.document.selected] == [
        (140, 0),
        (240, 0.25),
        (340, 0.5),
        (440, 0.75),
    ]
    heads = [thing for thing in resolved(designer.document.level).objects if thing.id.endswith("head")]
    assert ([head.motion.phase for head in heads], designer.tab.toolbox.name) == ([0, 0.25, 0.5, 0.75], "select")


def test_escape_gives_up_the_line(edit):
    designer = edit(rect(200, 200, 20, 20, "r"))
    designer.document.select(["r"])
    designer.keys("Ctrl+Shift+L")
    designer.click((400, 200))
    designer.keys("Esc")
    assert (designer.tab.toolbox.name, designer.document.selection, len(designer.document.index)) == (
        "select",
        ("r",),
        2,
    )


def test_pistons_follow_the_corridor_that_was_selected_last(edit, answer):
    corridor = rw.Corridor(id="c", points=((200, 200), (400, 200), (400, 400)))
    designer = edit(corridor, rw.Orb(id="o", x=100, y=500, motion=path((0, 20))))
    designer.click((100, 500), (250, 210), held=SHIFT)
    answer(count=4, phase_step=-0.25)
    designer.keys("Ctrl+Shift+L")
    assert [(orb.x, orb.y, orb.motion.path[0], orb.motion.phase) for orb in designer.document.selected] == [
        (200, 200, (0, 20), 0),
        (333.33, 200, (0, 20), 0.75),
        (400, 266.67, (-20, 0), 0.5),
        (400, 400, (-20, 0), 0.25),
    ]


def test_a_grid_has_a_phase_step_too(edit, answer):
    designer = edit(rect(200, 200, 20, 20, "r", motion=path((0, 50))))
    designer.document.select(["r"])
    answer(phase_step=0.6)
    designer.keys("Ctrl+Shift+D")
    assert [thing.motion.phase for thing in designer.document.selected] == [0, 0.6, 0.2]


@pytest.mark.parametrize(("values", "words"), [({"orbit": 90}, "cannot orbit"), ({"phase_step": 0.5}, "has a phase")])
def test_a_value_that_would_do_nothing_is_refused(edit, answer, values, words):
    designer = edit(rw.Socket(id="p", x=300, y=300))
    designer.document.select(["p"])
    complaints = answer(False, **values)
    designer.keys("Ctrl+Shift+R")
    assert [words in complaint for complaint in complaints] == [True]
