"""Small projects on the disk, and what the Project panel shows of them."""

import json
import warnings

from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

import ropewright as rw
from ropewright_editor.playtest.level_runs import LevelRuns
from ropewright_editor.playtest.run_line import RunLine
from ropewright_editor.solving.stored_run import StoredRun
from support.designer import LEFT, NONE
from support.levels import level

WIN = [rw.Input(ticks=30, move=(1, 0))]
PATIENCE = 60_000  # ms


def errand(name="", *objects, goal=(180, 100)):
    """Won by walking to the right."""
    return level(rw.Goal(id="goal", x=goal[0], y=goal[1]), *objects, size=(700, 600), speed=240, name=name)


def make_project(folder, names="abc", proved="", title="Knots"):
    """Of a level for each letter, a.rope.json and so on, which is named by the capital."""
    folder.mkdir(exist_ok=True)
    for name in names:
        rw.save_level(errand(name.upper()), folder / f"{name}.rope.json")
    for name in proved:
        rw.save_run(WIN, folder / f"{name}.run.json")
    write_list(path := folder / "knots.project.json", names, title)
    return path


def write_list(path, names, title="Knots"):
    levels = [f"{name}.rope.json" for name in names]
    path.write_text(json.dumps({"format": "ropewright-project", "version": 1, "title": title, "levels": levels}))


def listed(path):
    return [entry.removesuffix(".rope.json") for entry in json.loads(path.read_text())["levels"]]


def contents(folder):
    return {str(file.relative_to(folder)): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def marks(qtbot, designer):
    """Once the editor has seen the disk as it is now."""
    projects = designer.window.projects
    projects.current.look()
    projects.watch.look()
    qtbot.waitUntil(
        lambda: all(card.mark.status != "checking" for card in projects.panel.model.cards), timeout=PATIENCE
    )
    return [card.mark.status for card in projects.panel.model.cards]


def run_line(qtbot, designer):
    """The line under the canvas, once every win has been judged and written."""
    tab, keeper = designer.tab, designer.window.run_keeper
    tab.part(StoredRun).look()
    qtbot.waitUntil(lambda: keeper.look() or (keeper.is_settled and tab.part(LevelRuns).is_current), timeout=PATIENCE)
    line = tab.part(RunLine)
    assert line.isHidden() == (line.text() == "")
    return line.text()


def ticked(path, *boxes):
    """The answer to Ship or Export that types this file and ticks these boxes."""

    def fill_in(dialog):
        dialog.file.setText(str(path))
        for name in boxes:
            getattr(dialog, name).setChecked(True)

    return fill_in


def walk_to_the_goal(designer):
    designer.point_in_pane((180, 100), LEFT)
    assert designer.tick(60).status == "won"


def choose(designer, place):
    """Give the keyboard to this card."""
    panel = designer.window.projects.panel
    panel.choose(place)
    panel.list.setFocus()


def add_wall(designer, corner=(300, 300), other_corner=(360, 360)):
    designer.tab.setFocus()
    designer.keys("R")
    designer.drag(corner, other_corner)


def file_list(*paths):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path) for path in paths])
    return data


def drop(widget, data, point=(5, 5)):
    """Through the window, which picks the widget that takes it."""
    window, at = widget.window(), widget.mapTo(widget.window(), QPointF(*point))
    actions = Qt.DropAction.CopyAction | Qt.DropAction.MoveAction
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):  # older Qt takes only whole pixels
        QApplication.sendEvent(window.windowHandle(), QDragEnterEvent(at.toPoint(), actions, data, LEFT, NONE))
    QApplication.sendEvent(window.windowHandle(), event := QDropEvent(at, actions, data, LEFT, NONE))
    QApplication.processEvents()
    return event
