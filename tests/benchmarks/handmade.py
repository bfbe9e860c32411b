"""Stalls in levels as people make them: round pillars, a limited rope, pickups and movers, with every overlay on."""

import random
from math import ceil, inf, sqrt
from statistics import median

from PySide6.QtCore import QPointF, QTimer

import ropewright as rw
from benchmarks.driving import Editor, spin
from benchmarks.measuring import Row
from benchmarks.stalls import longest_stall
from ropewright_editor.exchange.import_dialog import ImportDialog

_PITCH = 120  # px between pillars
_OVERLAYS = "solve.reach view.construction view.losses overlay.pieces overlay.bends overlay.fire"
# Objects, and the sides of a pillar. With square ones the level is small enough for the out-of-reach warning.
_LEVELS = ((20, 32), (200, 8), (500, 4), (500, 32))


def handmade_level(objects, sides):
    """Seven in ten objects are pillars, and a tenth of those move. The others are pickups, with a few enemies."""
    dice, pillars = random.Random(objects), objects * 7 // 10
    across = ceil(sqrt(pillars))
    side = (across + 1) * _PITCH
    things = [
        rw.Anchor(id="anchor", x=20, y=40),
        rw.Start(id="start", x=40, y=40),
        rw.Goal(id="goal", x=side / 2, y=40),
    ]
    for number in range(pillars):
        x, y = ((1 + place) * _PITCH + dice.randint(-10, 10) for place in divmod(number, across))
        motion = rw.Motion(path=((20, 0),), speed=30) if number % 10 == 1 else None
        things.append(rw.Pillar(id=f"pillar{number}", x=x, y=y, radius=25, sides=sides, motion=motion))
    for number in range(objects - len(things)):
        x, y = ((dice.randrange(across // 2, across) + 0.5) * _PITCH for _ in "xy")
        others = (
            rw.Turret(id=f"turret{number}", x=x, y=y, range=200),
            rw.Chaser(id=f"chaser{number}", x=x, y=y, zone=100),
            rw.Orb(id=f"orb{number}", x=x, y=y, motion=rw.Motion(path=((0, 120),))),
        )
        things.append(others[number % 15] if number % 15 < 3 else rw.Pickup(id=f"pickup{number}", x=x, y=y))
    return rw.Level(size=(side, side), rope=rw.RopeSettings(length=1.1 * side), objects=tuple(things))


def _stalls(first_file, file, is_thorough):
    with Editor(first_file) as editor:
        window = editor.window

        def command(*names):
            return lambda: [(editor.command(name), spin(0.05)) for name in names]

        def drag():
            pillar = editor.document.thing("pillar0")
            at = editor.canvas.viewportTransform().map(QPointF(pillar.x - 12, pillar.y))
            editor.document.select(())
            spin(0.05)
            editor.surface.press(at)
            for step in range(1, 16):
                editor.surface.move(at + QPointF(0, step))
                spin(0.016)
            editor.surface.release(at + QPointF(0, 15))

        def play():
            command("play.start")()
            walk = [(180, 60), (180, 180), (60, 180), (60, 300), (180, 300), (180, 60)]
            window.play_pane.play_run([rw.Input(to=place, ticks=35) for place in walk])
            spin(2)

        def zoom():
            for notches in (1, 1, 1, -1, -1, -1):
                editor.surface.drawn(lambda notches=notches: editor.surface.wheel(notches))

        def live_edit():
            command("play.start")()
            window.play_pane.session.steering.is_waiting = False
            drag()

        for name in _OVERLAYS.split():
            window.commands[name].isChecked() or editor.command(name)
        actions = {
            "open": lambda: window.files.open(file),
            "drag": drag,
            "zoom": zoom,
            "play": play,
            "live edit": live_edit,
            "undo": command("play.stop", "edit.undo"),
            "flip all": command("select.all", "flip.across", "edit.undo"),
            "save": command("file.save"),
        }
        for name, action in actions.items():
            # The reach of the largest level takes long, so only one opening waits for all of it.
            yield name, longest_stall(editor, action, patience=inf if name == "open" and is_thorough else 0.5)


def _import_stall(first_file, folder, scale):
    rows = "".join(f'<use href="#dot" x="{20 * n}"/>' for n in range(100 // scale))
    grid = "".join(f'<use href="#row" y="{20 * n}"/>' for n in range(100))
    (file := folder / "copies.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" width="2000" height="2000">'
        f'<defs><circle id="dot" r="6"/><g id="row">{rows}</g></defs>{grid}</svg>'
    )
    with Editor(first_file) as editor:
        clicker = QTimer(editor.window, interval=100)
        clicker.timeout.connect(
            lambda: [each.import_button.click() for each in editor.window.findChildren(ImportDialog)]
        )
        clicker.start()
        return longest_stall(editor, lambda: editor.window.exchange.import_file(file))


def measure(folder, scale):
    rw.save_level(handmade_level(10, 6), first_file := folder / "first.rope.json")
    for objects, sides in _LEVELS[: 1 if scale > 1 else None]:
        file, runs = folder / "handmade.rope.json", []
        for _ in range(max(1, 3 // scale)):
            rw.save_level(handmade_level(objects, sides), file)
            runs.append(dict(_stalls(first_file, file, is_thorough=not runs)))
        stall, name = max((median(run[name] for run in runs), name) for name in runs[0])
        yield Row(f"Longest stall with {objects} objects, pillars of {sides} sides ({name})", stall, "ms", target=100)
    yield Row("Longest stall importing 10,000 SVG copies", _import_stall(first_file, folder, scale), "ms", target=100)
