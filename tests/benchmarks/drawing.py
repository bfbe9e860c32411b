"""Stalls while a curved corridor or a much-used prefab is edited, with the game running."""

from math import sin
from statistics import median

from PySide6.QtCore import QPointF

import ropewright as rw
from benchmarks.driving import Editor, spin
from benchmarks.measuring import Row
from benchmarks.stalls import longest_stall

_POINTS, _INSTANCES = 50, 200
_PREFAB = "gate.rope.json"


def corridor_level():
    """Five wavy rows of ten points, cut out of rock that fills the level."""
    points = []
    for number in range(_POINTS):
        row, place = divmod(number, 10)
        points.append((130 + 150 * (9 - place if row % 2 else place), round(120 + 190 * row + 45 * sin(2 * number))))
    (x, y), (goal_x, goal_y) = points[0], points[-1]
    things = (
        rw.Rect(id="rock", x=0, y=0, width=1600, height=1000),
        rw.Corridor(id="corridor", points=tuple(points), width=70, smooth=True),
        rw.Anchor(id="anchor", x=x - 20, y=y),
        rw.Start(id="start", x=x, y=y),
        rw.Goal(id="goal", x=goal_x, y=goal_y),
    )
    return rw.Level(size=(1600, 1000), objects=things)


def gate_prefab():
    things = (
        rw.Switch(id="switch", x=0, y=60, signal=".gate"),
        rw.Rect(id="door", x=40, y=-10, width=50, height=20, open_when=(".gate",)),
        rw.Pillar(id="post", x=20, y=0, radius=20, sides=8),
        rw.Wall(id="fence", points=((95, 0), (110, 40), (90, 80)), smooth=True),
        rw.Orb(id="orb", x=40, y=40, radius=8, motion=rw.Motion(path=((30, 30),))),
    )
    return rw.Level(size=(240, 240), origin=(-60, -60), prefab=True, objects=things)


def prefab_level(instances):
    things = [rw.Anchor(id="anchor", x=20, y=40), rw.Start(id="start", x=40, y=40), rw.Goal(id="goal", x=3000, y=40)]
    things += [
        rw.Instance(id=f"gate{number}", prefab=_PREFAB, x=120 + 160 * (number % 20), y=140 + 160 * (number // 20))
        for number in range(instances)
    ]
    return rw.Level(size=(3400, 1800), objects=tuple(things))


def _drag(editor, start, steps):
    """Down the screen, a pixel or two in each frame."""
    at = editor.canvas.viewportTransform().map(QPointF(*start))
    editor.surface.press(at)
    for step in range(1, steps + 1):
        editor.surface.move(at + QPointF(0, 4 + step))
        spin(0.016)
    editor.surface.release(at + QPointF(0, 4 + steps))
    spin(0.1)


def _stall_in_play(editor, action, is_done):
    """`is_done` is asked about the level that the game has come to play."""
    editor.command("play.start")
    session = editor.window.play_pane.session
    session.steering.is_waiting = False
    spin(0.5)
    stall, tick = longest_stall(editor, action), session.state.tick
    spin(0.2)
    assert session is editor.window.play_pane.session
    assert session.state.tick > tick, "the game has stopped"
    assert is_done(session.revision), "the game did not follow the edit"
    return stall


def corridor_stall(folder):
    rw.save_level(level := corridor_level(), file := folder / "corridor.rope.json")
    points = level.objects[1].points

    def has_one_point_moved(revision):
        return len(set(points) - set(revision.thing("corridor").points)) == 1

    with Editor(file) as editor:
        editor.document.select(["corridor"])
        return _stall_in_play(editor, lambda: _drag(editor, points[24], 20), has_one_point_moved)


def prefab_stall(folder, instances):
    """Open it, drag a part, undo and redo that, and go back to the level."""
    rw.save_level(gate_prefab(), folder / _PREFAB)
    rw.save_level(prefab_level(instances), file := folder / "gates.rope.json")
    with Editor(file) as editor:
        level_tab = editor.tab

        def edit():
            editor.command("prefab.edit")
            editor.follow()
            spin(0.1)
            _drag(editor, (12, 0), 50)
            for name in ("edit.undo", "edit.redo"):
                editor.command(name)
                spin(0.3)
            editor.window.workspace.setCurrentWidget(level_tab)

        editor.document.select(["gate0"])
        return _stall_in_play(editor, edit, lambda revision: revision.assets.prefabs[_PREFAB].objects[2].y > 0)


def measure(folder, scale):
    instances, runs = _INSTANCES // scale, range(max(1, 3 // scale))
    stall = median(corridor_stall(folder) for _ in runs)
    yield Row(f"Longest stall dragging a point of a {_POINTS}-point smooth corridor, in play", stall, "ms", target=100)
    stall = median(prefab_stall(folder, instances) for _ in runs)
    yield Row(f"Longest stall editing a prefab with {instances} instances, in play", stall, "ms", target=100)
