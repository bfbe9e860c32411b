"""Long work never holds up the window, shows its progress, and can be cancelled."""

import sys
import threading
import time
from functools import partial
from itertools import count

import pytest
from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QLineEdit, QPushButton

import ropewright as rw
from ropewright._model.progress import report, reported
from ropewright_editor import progress
from ropewright_editor.background import Analysis, Job
from ropewright_editor.document.arranging import all_moved
from ropewright_editor.document.change import MANY
from ropewright_editor.outliner.model import NAME, LayerRow
from ropewright_editor.outliner.panel import Outliner
from ropewright_editor.problems.fixes import apply_fix
from ropewright_editor.problems.watch import ProblemWatch
from ropewright_editor.progress import Cancelled, DeferredTimer, ProgressDialog, is_waiting, run_with_progress
from support.levels import level, rect

PATIENCE = 30  # seconds


@pytest.fixture
def at_the_dialog(qapp, monkeypatch):
    """Has a function called with each progress dialog that is showing, which it does at once."""
    monkeypatch.setattr(progress, "SHOW_AFTER", 0)
    monkeypatch.setattr(progress, "_QUICK", 0)
    timer = QTimer(interval=1)

    def watch(action):
        timer.timeout.connect(lambda: [action(dialog) for dialog in shown_dialogs()])
        timer.start()

    yield watch
    timer.stop()


def shown_dialogs():
    return [each for each in QApplication.topLevelWidgets() if isinstance(each, ProgressDialog) and each.isVisible()]


def press_cancel(dialog):
    dialog.findChild(QPushButton).click()


def press_escape(dialog):
    if dialog.isActiveWindow():  # only then do its shortcuts get the key first
        QTest.keyClick(dialog.windowHandle(), Qt.Key.Key_Escape)


def for_ever(*_, **__):
    for number in count():
        report(number % 2 / 2)
        time.sleep(0.001)  # or other work would wait its turn after each call into numpy


def test_slow_work_shows_its_title_as_text_and_its_share(at_the_dialog):
    seen, halfway_shown = [], threading.Event()

    def work():
        for number in reported(range(4)):
            assert number != 2 or halfway_shown.wait(PATIENCE)
        return threading.current_thread()

    def look(dialog):
        if dialog.bar.value() == 500:
            seen.append((dialog.findChild(QLabel).text(), dialog.findChild(QLabel).textFormat()))
            halfway_shown.set()

    at_the_dialog(look)
    assert run_with_progress("Counting <b>", work) is not threading.current_thread()
    assert (seen[0], shown_dialogs()) == (("Counting <b>…", Qt.TextFormat.PlainText), [])


@pytest.mark.parametrize("cancel", [press_cancel, press_escape])
def test_work_that_reports_nothing_can_still_be_cancelled(at_the_dialog, cancel):
    release = threading.Event()
    at_the_dialog(cancel)
    with pytest.raises(Cancelled):
        run_with_progress("Waiting", lambda: release.wait(PATIENCE))
    release.set()
    assert (is_waiting(), shown_dialogs()) == (False, [])


def test_a_write_that_was_cancelled_too_late_counts_as_made(at_the_dialog):
    pressed = threading.Semaphore(0)
    at_the_dialog(lambda dialog: (press_cancel(dialog), pressed.release()))
    assert run_with_progress("Saving", lambda: all(pressed.acquire(timeout=PATIENCE) for _ in range(3)), writes=True)


def test_work_that_fails_raises_in_the_caller(qapp):
    with pytest.raises(rw.LevelError, match="width"):
        run_with_progress("Failing", lambda: rect(0, 0, -1, 1))
    assert not is_waiting()


def test_a_cancelled_save_leaves_the_file_and_the_work(launch, dialogs, at_the_dialog, tmp_path, monkeypatch):
    rw.save_level(level(), file := tmp_path / "a.rope.json")
    designer = launch(file)
    designer.document.add("Add", [rect(1, 1, 5, 5)])
    monkeypatch.setattr("ropewright_editor.document.disk.encode_level", for_ever)
    at_the_dialog(press_cancel)
    dialogs.answers = ["Save"]
    assert not designer.window.close()
    assert (rw.load_level(file), designer.document.is_modified, len(dialogs.shown)) == (level(), True, 1)


def test_the_import_of_a_small_file_can_be_cancelled(launch, dialogs, at_the_dialog, tmp_path, monkeypatch):
    (file := tmp_path / "a.svg").write_text("<svg/>")
    window = launch().window
    monkeypatch.setattr("ropewright_editor.exchange.import_dialog.read_import", for_ever)
    at_the_dialog(press_cancel)
    window.exchange.import_file(file)
    assert (window.workspace.count(), dialogs.shown) == (1, [])


def test_a_cancelled_edit_changes_nothing(edit, at_the_dialog):
    document = edit(wall := rect(200, 200, 9, 9, "wall")).document
    at_the_dialog(press_cancel)
    with pytest.raises(Cancelled):
        document.commit("Edit", (step() for step in (lambda: rect(1, 1, 1, 1, "wall"), for_ever)))
    assert (document.thing("wall"), document.history.count()) == (wall, 0)


def test_no_event_is_handled_while_a_sweeping_edit_or_its_undo_is_applied(edit, at_the_dialog):
    document = edit(*(rect(200 + n % 50 * 8, 200 + n // 50 * 8, 4, 4, f"w{n}") for n in range(MANY + 1))).document
    document.select(document.index)
    fired, timer = [], QTimer(singleShot=True)
    timer.timeout.connect(lambda: fired.append(document.history.index()))
    document.changed.connect(timer.start)
    document.commit("Move", all_moved(document, (100, 0)))
    document.history.undo()
    document.history.redo()
    timer.stop()
    assert (fired, document.thing("w0").x) == ([], 201)


def test_a_deferred_timer_fires_only_after_a_wait(qtbot):
    fired, beats, clock = [], threading.Semaphore(0), QTimer()
    timer = DeferredTimer(clock, lambda: fired.append(is_waiting()))
    clock.timeout.connect(beats.release)
    timer.start()
    clock.start()
    assert run_with_progress("Waiting", lambda: all(beats.acquire(timeout=PATIENCE) for _ in range(3)))
    clock.stop()
    assert fired == []
    qtbot.waitUntil(lambda: fired == [False])


def test_a_layer_is_renamed_once_though_a_dialog_takes_the_focus(edit, at_the_dialog, qtbot):
    designer = edit(*(rect(200 + n % 50, 200 + n // 50, 1, 1, f"w{n}", layer="walls") for n in range(MANY + 1)))
    outliner = designer.tab.part(Outliner)
    designer.document.set_view_state(active_layer="walls")
    outliner.table.edit(outliner.model.index(2, NAME))
    line = outliner.table.findChild(QLineEdit)
    line.setText("stone")
    QTest.keyClick(line, Qt.Key.Key_Return)
    qtbot.waitUntil(lambda: LayerRow("stone", MANY + 1) in outliner.model.rows.layers.values())
    assert designer.document.history.count() == 1


def test_the_solver_s_answer_waits_for_the_end_of_a_wait(qtbot):
    owner, answers = QObject(), []
    job = Job("Solving", owner)
    job.answered.connect(lambda _: answers.append(is_waiting()))
    job.run(lambda: partial(rw.solve, level(rw.Goal(id="goal", x=200, y=100))))
    result = job.task.result
    run_with_progress("Saving", lambda: (result.result(2 * PATIENCE), threading.Event().wait(0.05)))
    qtbot.waitUntil(lambda: answers == [False])


def test_newer_work_stops_older_whose_result_is_never_seen(qtbot):
    owner, results = QObject(), []
    analysis = Analysis("Thinking", owner)
    analysis.finished.connect(results.append)
    analysis.start(lambda: "stale")
    analysis.task.result.result(PATIENCE)
    analysis.start(for_ever)
    endless = analysis.task
    analysis.start(threading.current_thread)
    qtbot.waitUntil(lambda: bool(results))
    assert isinstance(endless.result.exception(PATIENCE), Cancelled)
    assert [type(each) for each in results] == [threading.Thread]


@pytest.mark.parametrize(
    "name", ["ropewright._checks.check.reach_warnings", "ropewright_editor.solving.reach_overlay.reachable_area"]
)
def test_a_slow_analysis_leaves_the_window_working_and_can_be_cancelled(edit, qtbot, monkeypatch, name):
    designer = edit(rect(200, 200, 50, 50, "wall"), anchor=(100, 100), length=300)
    activity = designer.window.status.activity
    with monkeypatch.context() as patch:
        patch.setattr(name, for_ever)
        designer.keys("Ctrl+R")
        designer.drag((220, 220), (260, 220))
        assert designer.document.thing("wall").x == 240
        patch.setattr(progress, "SHOW_AFTER", 0)
        qtbot.waitUntil(
            lambda: activity.isVisible() and sum(bool(a.task) for a in analyses(designer)) == 1, timeout=1000 * PATIENCE
        )
        (task,) = (each.task for each in analyses(designer) if each.task)
        activity.button.click()
        assert isinstance(task.result.exception(PATIENCE), Cancelled)
    assert not activity.isVisible()
    designer.keys("Ctrl+Z")
    qtbot.waitUntil(lambda: designer.tab.part(ProblemWatch).is_current)


def analyses(designer):
    return designer.window.findChildren(Analysis)


def test_closing_a_level_stops_its_analysis(edit, qtbot, monkeypatch):
    monkeypatch.setattr("ropewright._checks.check.reach_warnings", for_ever)
    designer = edit()
    task = designer.tab.part(ProblemWatch).analysis.task
    designer.keys("Ctrl+W")
    qtbot.waitUntil(task.result.done)


def test_an_analysis_pauses_while_the_window_is_busy(qtbot, monkeypatch):
    monkeypatch.setattr("ropewright_editor.progress._LONGEST_WAIT", PATIENCE)
    monkeypatch.setattr("ropewright_editor.progress._TURN", 0)
    owner, steps = QObject(), threading.Semaphore(0)
    analysis = Analysis("Counting", owner)

    def work():
        for _ in range(4):
            steps.release()
            report()

    analysis.start(work)
    assert not steps.acquire(timeout=0.05)
    qtbot.waitUntil(lambda: steps.acquire(blocking=False))
    qtbot.waitUntil(lambda: analysis.task is None)


def test_awaited_work_pauses_while_the_window_is_busy(qapp, monkeypatch):
    monkeypatch.setattr("ropewright_editor.progress._LONGEST_WAIT", PATIENCE)
    steps, was_paused = [], []

    def work():
        while not was_paused:
            steps.append(None)
            report()

    def keep_busy():
        before = -1
        for _ in range(100):
            if before == (before := len(steps)):
                break
            time.sleep(0.05)
        was_paused.append(before == len(steps))

    QTimer.singleShot(0, keep_busy)
    run_with_progress("Counting", work)
    assert was_paused == [True]


def test_a_large_import_stays_on_the_windows_thread_and_lets_it_paint(qapp, tmp_path, monkeypatch):
    monkeypatch.setattr(progress, "_TURN", -1)
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "slow_part.py").write_text("import threading\nthread = threading.current_thread()")
    (tmp_path / "slow_whole.py").write_text(
        "from PySide6.QtCore import QTimer\nbeats = []\nQTimer.singleShot(0, lambda: beats.append(1))\n"
        "from slow_part import thread\nseen = list(beats)"
    )
    finders = list(sys.meta_path)
    progress.import_while_painting("slow_whole")
    whole = sys.modules["slow_whole"]
    assert (whole.thread, whole.seen, sys.meta_path) == (threading.main_thread(), [1], finders)


def test_a_slow_fix_can_be_cancelled(edit, at_the_dialog, monkeypatch):
    document = edit().document
    monkeypatch.setattr("ropewright_editor.problems.fixes.nearest_free_point", for_ever)
    at_the_dialog(press_cancel)
    with pytest.raises(Cancelled):
        apply_fix(document, *rw.check_level(document.level))
    assert document.history.count() == 0
