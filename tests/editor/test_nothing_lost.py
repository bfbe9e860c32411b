"""Crashes, other programs, interrupted gestures, keyboards and locales."""

import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from PySide6.QtCore import QEvent, QLocale, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import ropewright as rw
from ropewright_editor.files import recovery
from ropewright_editor.keys import latin_key
from ropewright_editor.outliner.panel import Outliner
from ropewright_editor.tools.placing import RectTool
from support.designer import NONE
from support.levels import level, rect

SAMPLES = Path(__file__).parent / "samples"
WALL = rect(200, 200, 100, 60, "wall")


@pytest.fixture
def file(tmp_path):
    rw.save_level(level(WALL), tmp_path / "work.rope.json")
    return tmp_path / "work.rope.json"


def add_goal(designer):
    designer.keys("G")
    designer.click((400, 400))


@pytest.mark.parametrize("moment", ["os.fsync", "pathlib.Path.replace"])
def test_a_kill_during_a_save_leaves_the_old_file_whole(file, moment):
    before = file.read_bytes()
    script = f"""import os, pathlib, sys, ropewright
{moment} = lambda *_: os.kill(os.getpid(), 9)
ropewright.save_level(ropewright.Level(size=(5, 5)), sys.argv[1])"""
    assert subprocess.run([sys.executable, "-c", script, file]).returncode == -signal.SIGKILL
    assert file.read_bytes() == before


EDITOR_WITH_UNSAVED_WORK = """
import sys
from pathlib import Path
from PySide6.QtWidgets import QApplication
import ropewright as rw
from ropewright_editor.application import open_window
from ropewright_editor.files import recovery
from ropewright_editor.document.document import Document
recovery.recovery_folder, recovery._EVERY_MS = lambda: Path(sys.argv[2]), 20
application = QApplication([])
window = open_window([Path(sys.argv[1])])
window.workspace.add(Document(rw.Level(name="Sketch", size=(50, 50))))
for tab in window.workspace.tabs:
    tab.document.add("Add", [rw.Goal(id="new", x=9, y=9)])
application.exec()
"""


def test_after_a_kill_the_next_start_offers_the_unsaved_work(launch, dialogs, file, tmp_path):
    folder = tmp_path / "recovery"
    environment = os.environ | {"XDG_CONFIG_HOME": str(tmp_path / "other settings")}
    with subprocess.Popen([sys.executable, "-c", EDITOR_WITH_UNSAVED_WORK, file, folder], env=environment) as other:
        try:
            while len(list(folder.glob("*/*.rope.json"))) < 2:
                assert other.poll() is None
                time.sleep(0.05)
            launch()
            assert dialogs.shown == []  # the work of an editor that is still running is its own
        finally:
            other.kill()
    dialogs.answers = ["Cancel", "Recover"]
    launch()
    designer = launch(file)
    documents = {tab.document.title: tab.document for tab in designer.window.workspace.tabs}
    assert (designer.window.workspace.count(), set(documents)) == (2, {"work.rope.json", "Sketch"})
    assert documents["work.rope.json"].level == level(WALL, rw.Goal(id="new", x=9, y=9))
    assert all(document.is_modified and document.of_type("goal") for document in documents.values())
    assert len(list(folder.glob("*/*.rope.json"))) == 2  # safe again at once, in the new editor's folder
    dialogs.answers = ["Discard", "Discard"]
    designer.window.close()
    assert list(folder.iterdir()) == []


def test_a_version_1_recovery_copy_opens():
    document = recovery.read_copy(SAMPLES / "recovery-1.rope.json")
    assert (document.level, document.path) == (level(WALL), Path("levels/work.rope.json"))


def test_version_1_settings_open(launch, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "settings/Ropewright").mkdir(parents=True)
    shutil.copy(SAMPLES / "settings-1.ini", tmp_path / "settings/Ropewright/Ropewright.ini")
    window = launch().window
    view_state = window.preferences.view_state_of(Path("a.rope.json"))
    assert (view_state.hidden_layers, view_state.active_layer, view_state.reference.width) == ({"art"}, "walls", 300)
    assert window.preferences.recent_files == [Path("a.rope.json")]
    assert (window.workspace.snapping.grid, window.workspace.snapping.to_objects) == (1600, False)


def test_a_copy_exists_only_while_there_is_unsaved_work(launch, file, tmp_path):
    designer = launch(file)
    keeper = designer.window.recovery
    assert keeper._timer.interval() <= 5000
    add_goal(designer)
    for keys, copies in (((), 1), (("Ctrl+Z",), 0), (("Ctrl+Y",), 1), (("Ctrl+S",), 0)):
        designer.keys(*keys)
        keeper.copy_now()
        keeper._writer.submit(int).result()
        assert len(list(tmp_path.glob("recovery/*/*.rope.json"))) == copies


def test_a_failing_recovery_copy_is_reported(edit, tmp_path):
    (tmp_path / "recovery").write_text("a file in the way")
    designer = edit()
    add_goal(designer)
    assert not designer.window.recovery.copy_now()
    assert "not protected against a crash" in designer.hint


def test_a_full_disk_leaves_the_old_file_and_the_work(launch, dialogs, file, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    designer = launch(file)
    add_goal(designer)
    monkeypatch.setattr(os, "fsync", full)
    dialogs.answers = ["Save"]
    assert not designer.window.close()
    assert "no space left" in dialogs.shown[-1]
    assert (rw.load_level(file), len(designer.document.of_type("goal"))) == (level(WALL), 1)


def test_a_file_changed_on_disk_is_not_overwritten_unasked(launch, dialogs, file):
    designer = launch(file)
    add_goal(designer)
    stamp = file.stat()
    file.write_text(file.read_text().replace("200", "201"))
    os.utime(file, ns=(stamp.st_atime_ns, stamp.st_mtime_ns))  # same size, same time
    theirs = file.read_bytes()
    dialogs.answers = ["Cancel"]
    designer.keys("Ctrl+S")
    assert (file.read_bytes(), designer.document.is_modified) == (theirs, True)
    dialogs.answers = ["Overwrite"]
    designer.keys("Ctrl+S", "Ctrl+S")
    assert rw.load_level(file) == designer.document.level


def test_a_change_on_disk_is_noticed_and_reloading_can_be_undone(launch, file):
    designer = launch(file)
    add_goal(designer)
    mine, theirs = designer.document.level, level(rect(1, 2, 3, 4, "other"), WALL, name="Theirs")
    notice = designer.tab.notice
    file.touch()
    designer.window.disk_watch.look()
    assert not notice.isVisible()
    rw.save_level(theirs, file)
    designer.window.disk_watch.look()
    notice.buttons["Reload"].click()
    assert (designer.document.level, designer.document.is_modified) == (theirs, False)
    designer.keys("Ctrl+Z")
    assert designer.document.level == mine


def test_a_deleted_file_makes_the_level_unsaved_work(launch, file):
    designer = launch(file)
    file.unlink()
    designer.window.disk_watch.look()
    assert (designer.document.is_modified, "gone" in designer.tab.notice.label.text()) == (True, True)


INTERRUPTIONS = ["Ctrl+Z", "Ctrl+Y", "Del", "Esc", "U", "Ctrl+PgUp", "Ctrl+X", "X", "F5", "focus"]


@pytest.mark.parametrize("interruption", INTERRUPTIONS)
@pytest.mark.parametrize(
    ("tool", "press"), [("S", (250, 230)), ("S", (300, 260)), ("R", (400, 300)), ("C", (400, 300))]
)
def test_an_interrupted_drag_leaves_no_trace(edit, tool, press, interruption):
    designer = edit(WALL)
    tab, document = designer.tab, designer.document
    add_goal(designer)
    designer.keys("Ctrl+Z", tool)
    document.select(["wall"])
    designer.press(press)
    designer.move((500, 500))
    assert document.preview
    designer.editor("name").setFocus() if interruption == "focus" else designer.keys(interruption)
    designer.window.workspace.setCurrentWidget(tab)
    designer.move((520, 520))
    designer.release((520, 520))
    assert (document.preview, tab.toolbox.tool.is_busy) == ({}, False)
    assert set(document.index) <= {"start", "wall", "goal1"}
    assert document.of_type("rect") in ([WALL], [])


def test_a_half_drawn_polygon_survives_undo_a_change_of_tab_and_a_loss_of_focus(edit):
    designer = edit()
    designer.keys("P")
    designer.click((200, 200), (300, 200), (500, 500))
    designer.keys("Ctrl+Z", "Ctrl+PgUp", "Ctrl+PgDown", "Left")
    designer.editor("name").setFocus()
    designer.double_click((300, 300))
    assert designer.chosen.points == ((200, 200), (300, 200), (300, 300))


@pytest.mark.parametrize("panel", ["x", "id", "deadly", "outliner"])
def test_space_drag_pans_the_first_time_after_using_a_panel(edit, panel):
    designer = edit(WALL)
    designer.click((250, 230))
    (designer.tab.part(Outliner).table if panel == "outliner" else designer.editor(panel)).setFocus()
    window, viewport = designer.window, designer.tab.canvas.viewport()
    before, start = designer.screen_point((0, 0)), viewport.mapTo(window, designer.screen_point((250, 230)).toPoint())
    end = viewport.mapTo(window, designer.screen_point((290, 230)).toPoint())
    QTest.mouseMove(window.windowHandle(), window.inspector.mapTo(window, window.inspector.rect().center()))
    QTest.mouseMove(window.windowHandle(), start)
    QTest.keyPress(window.windowHandle(), Qt.Key.Key_Space)
    QTest.mousePress(window.windowHandle(), Qt.MouseButton.LeftButton, pos=start)
    QTest.mouseMove(window.windowHandle(), end)
    QTest.mouseRelease(window.windowHandle(), Qt.MouseButton.LeftButton, pos=end)
    QTest.keyRelease(window.windowHandle(), Qt.Key.Key_Space)
    assert ((designer.screen_point((0, 0)) - before).x(), designer.chosen) == (40, WALL)
    designer.keys("F2", "A", "Space", "B", "Return")
    assert designer.chosen.name == "a b"


@pytest.mark.parametrize("locale", ["de_DE", "en_US", "ru_RU"])
def test_comma_and_point_mean_the_same_in_any_locale(edit, locale, request):
    request.addfinalizer(lambda default=QLocale(): QLocale.setDefault(default))  # noqa: B008
    QLocale.setDefault(QLocale(locale))
    designer = edit(WALL)
    designer.click((250, 230))
    designer.type_into("x", "1,5")
    designer.type_into("y", "1.5")
    assert (designer.chosen.x, designer.chosen.y) == (1.5, 1.5)


@pytest.mark.skipif(sys.platform != "linux", reason="the scan code is X11's")
def test_other_alphabets_steer_by_the_keys_place(qapp):
    assert latin_key(QKeyEvent(QEvent.Type.KeyPress, ord("Σ"), NONE, 39, 0, 0)) == Qt.Key.Key_S


def test_at_200_percent_scaling_handles_and_lines_keep_their_size(tmp_path):
    script = """
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QApplication
import ropewright as rw
from ropewright_editor.canvas.view import Canvas
from ropewright_editor.document.document import Document
from ropewright_editor.tools.snapping import Snapping
from ropewright_editor.tools.toolbox import Toolbox
application = QApplication([])
document = Document(rw.Level(size=(400, 400), objects=[rw.Rect(id="a", x=100, y=100, width=200, height=200)]))
canvas = Canvas(Toolbox(document, Snapping()))
canvas.show()
document.select("a")
image, corner = canvas.viewport().grab().toImage(), canvas.mapFromScene(QPointF(100, 100)) * 2
print(sum(image.pixelColor(corner.x() + dx, corner.y()).name() == "#ffffff" for dx in range(-30, 30)))
"""
    white = subprocess.check_output([sys.executable, "-c", script], env=os.environ | {"QT_SCALE_FACTOR": "2"})
    assert 11 <= int(white) <= 14


@pytest.mark.qt_no_exception_capture
def test_an_unexpected_exception_shows_a_message_and_keeps_the_work(edit, dialogs, monkeypatch, tmp_path):
    designer = edit()
    add_goal(designer)
    monkeypatch.setattr(sys, "excepthook", designer.window.faults.hook)
    monkeypatch.setattr(RectTool, "finish", lambda *_: 1 / 0)
    designer.keys("R")
    viewport = designer.tab.canvas.viewport()
    for _ in range(2):
        QTest.mouseClick(
            designer.window.windowHandle(),
            Qt.MouseButton.LeftButton,
            pos=viewport.mapTo(designer.window, viewport.rect().center()),
        )
        QApplication.processEvents()
    assert len(dialogs.shown) == 1
    assert "ZeroDivisionError" in dialogs.shown[0]
    (copy,) = tmp_path.glob("recovery/*/*.rope.json")
    assert recovery.read_copy(copy).level == designer.document.level
    assert designer.document.of_type("goal")
