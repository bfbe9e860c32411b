"""The window stays out of the way: a large canvas, panels that fold, tools in groups, and short menus."""

import shutil
from pathlib import Path

import pytest
from PySide6.QtCore import QEvent, QPointF, QSettings, Qt
from PySide6.QtGui import QEnterEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDockWidget, QLabel, QMenu, QToolBar

from ropewright import Goal, Level, Wall
from ropewright_editor.bundled import bundled_folder
from ropewright_editor.document.document import Document
from ropewright_editor.inspector.record_dialog import RecordDialog
from ropewright_editor.shell.tool_bar import GroupButton
from ropewright_editor.tools.catalogue import TOOL_GROUPS, TOOLS
from support.levels import rect

GOAL = Goal(id="goal", x=600, y=100)
MOST_ENTRIES = 15


def dock(window, title):
    return window.findChild(QDockWidget, title)


def shown_docks(window):
    return {each.objectName() for each in window.findChildren(QDockWidget) if not each.isHidden()}


def on_laptop(designer, height=768):
    designer.window.resize(1366, height)
    designer.window.commands["view.reset_layout"].trigger()
    QApplication.processEvents()
    assert designer.window.size().toTuple() == (1366, height)
    return designer.window


def canvas_share(designer):
    QApplication.processEvents()
    canvas, window = designer.tab.canvas.viewport(), designer.window
    return canvas.width() * canvas.height() / (window.width() * window.height())


# A desktop's panel and the window's title bar leave about 700 px of a laptop's screen.
@pytest.mark.parametrize("height", [768, 700])
def test_the_canvas_has_three_fifths_of_a_laptops_window_with_any_tool_and_after_a_game(launch, tmp_path, height):
    shutil.copytree(bundled_folder("levels") / "clockwork", tmp_path / "game")
    designer = launch(tmp_path / "game/clockwork.project.json", tmp_path / "game/12-clockwork.rope.json")
    window = on_laptop(designer, height)
    shares = set()
    for name in TOOLS:
        window.commands[f"tool.{name}"].trigger()
        shares.add(designer.tab.canvas.viewport().size().toTuple())
        assert canvas_share(designer) >= 0.6
    assert len(shares) == 1
    designer.keys("F5")
    assert canvas_share(designer) < 0.5
    designer.keys("F8")
    QApplication.processEvents()
    assert canvas_share(designer) >= 0.6


def test_the_pane_unfolds_for_a_game_and_comes_back_as_wide_as_it_was_left(edit, qtbot):
    designer = edit(GOAL)
    window, pane = designer.window, dock(designer.window, "Play-test")
    assert shown_docks(window) == {"Inspector", "Outliner", "Library"}
    designer.keys("F5")
    assert pane.isVisible()
    window.resizeDocks([pane], [800], Qt.Orientation.Horizontal)
    QApplication.processEvents()
    designer.keys("F5")
    QApplication.processEvents()
    assert (pane.isVisible(), pane.width()) == (True, 800)
    designer.keys("F8")
    qtbot.waitUntil(pane.isHidden)
    designer.keys("F5")
    QApplication.processEvents()
    assert (pane.width(), window.play_pane.view.hasFocus()) == (800, True)


def test_the_pane_stays_to_say_why_a_level_cannot_be_played_until_it_is_stopped(edit, qtbot):
    designer = edit(GOAL, rect(50, 50, 100, 100))
    designer.keys("F5")
    qtbot.waitUntil(designer.window.commands["play.stop"].isEnabled)
    assert (designer.window.play_pane.session, designer.window.play_pane.isVisible()) == (None, True)
    designer.keys("F8")
    qtbot.waitUntil(dock(designer.window, "Play-test").isHidden)


def test_a_strip_of_tables_unfolds_with_room_for_them(edit):
    window = on_laptop(edit(GOAL))
    window.docks.reveal("Players' Attempts")
    for _ in range(2):
        QApplication.processEvents()
        assert 200 < dock(window, "Players' Attempts").height() < 250
        window.commands["view.reset_layout"].trigger()


def test_closing_the_pane_stops_the_game(edit, qtbot):
    designer = edit(GOAL)
    designer.keys("F5")
    dock(designer.window, "Play-test").close()
    qtbot.waitUntil(lambda: designer.window.play_pane.is_idle)
    assert designer.tab.canvas.hasFocus()


@pytest.mark.parametrize("away", ["play.full_screen", "file.start"])
def test_a_strip_that_was_closed_by_hand_stays_closed(edit, away):
    window = edit(GOAL).window
    window.docks.reveal("Review")
    dock(window, "Review").close()
    window.commands[away].trigger()
    window.start.leave() if window.start.is_shown else window.commands[away].trigger()
    assert shown_docks(window) == {"Inspector", "Outliner", "Library"}


def test_a_repeat_that_is_cancelled_leaves_the_view_as_it_was(edit, monkeypatch):
    designer = edit(rect(400, 300, 280, 280, "large"))
    designer.document.select(["large"])
    canvas, zooms = designer.tab.canvas, []
    before = designer.screen_point((0, 0)).toTuple()
    monkeypatch.setattr(RecordDialog, "exec", lambda _: zooms.append(canvas.zoom))
    designer.keys("Ctrl+Shift+D")
    assert (zooms != [1], canvas.zoom) == (True, 1)
    assert designer.screen_point((0, 0)).toTuple() == pytest.approx(before, abs=1)


def test_a_game_that_began_on_the_full_screen_has_its_pane_afterwards(edit):
    designer = edit(GOAL)
    for name in ("play.full_screen", "play.start", "play.full_screen"):
        designer.window.commands[name].trigger()
    assert shown_docks(designer.window) == {"Inspector", "Outliner", "Library", "Play-test"}


def test_the_bars_come_back_after_the_full_screen_and_the_canvas_has_the_keyboard_if_there_is_no_game(edit, qtbot):
    designer = edit(GOAL)
    for _ in range(2):
        designer.window.commands["play.full_screen"].trigger()
    assert [bar.isVisible() for bar in designer.window.findChildren(QToolBar)] == [True, True]
    assert designer.window.focusWidget() is designer.tab.canvas


@pytest.mark.parametrize(("before", "during"), [(["F5"], "play.stop"), ([], "view.problems")])
def test_a_dock_waits_for_the_end_of_a_gesture_to_fold_or_unfold(edit, qtbot, before, during):
    designer = edit(GOAL)
    designer.keys("R", *before)
    designer.press((200, 200))
    designer.move((300, 300))
    share = canvas_share(designer)
    designer.window.commands[during].trigger()
    qtbot.wait(50)
    assert (canvas_share(designer), designer.tab.toolbox.tool.is_busy) == (share, True)
    designer.release((300, 300))
    assert (len(designer.document.of_type("rect")), canvas_share(designer) != share) == (1, True)


@pytest.mark.parametrize("work", ["drag", "typing"])
def test_the_solvers_answer_does_not_interrupt_the_designer(edit, qtbot, work):
    designer = edit(GOAL)
    designer.keys("Ctrl+Return")
    if work == "drag":
        designer.press((200, 200))
        designer.move((300, 300))
    else:
        designer.editor("name").setFocus()
        QTest.keyClicks(QApplication.focusWidget(), "Cave")
    share, focused = canvas_share(designer), QApplication.focusWidget()
    qtbot.waitUntil(lambda: designer.tab.solver_bar.label.text().startswith("Solved"), timeout=60_000)
    assert (QApplication.focusWidget(), designer.window.play_pane.is_idle) == (focused, True)
    if work == "drag":
        assert (canvas_share(designer), designer.tab.toolbox.tool.is_busy) == (share, True)
        designer.release((300, 300))
    qtbot.waitUntil(designer.window.commands["play.replay"].isEnabled)
    designer.keys("F9")
    assert designer.window.play_pane.session


def test_a_panel_that_closes_gives_the_keyboard_to_the_canvas(edit):
    designer = edit(GOAL)
    designer.editor("name").setFocus()
    dock(designer.window, "Inspector").close()
    assert designer.tab.canvas.hasFocus()


def test_a_game_keeps_the_keyboard_when_its_pane_is_floated(edit, qtbot):
    designer = edit(GOAL)
    designer.keys("F5")
    dock(designer.window, "Play-test").setFloating(True)
    designer.window.activateWindow()
    qtbot.waitUntil(lambda: not designer.window.play_pane.view.hasFocus())
    qtbot.waitUntil(designer.window.play_pane.view.hasFocus)


def test_a_column_that_the_pane_shares_gets_its_width_back(edit, qtbot):
    designer = edit(GOAL)
    window, inspector = designer.window, dock(designer.window, "Inspector")
    window.addDockWidget(Qt.DockWidgetArea.RightDockWidgetArea, inspector)
    window.resizeDocks([inspector], [300], Qt.Orientation.Horizontal)
    share = canvas_share(designer)
    designer.keys("F5")
    assert canvas_share(designer) < share
    designer.keys("F8")
    qtbot.waitUntil(lambda: canvas_share(designer) == share)


def test_problems_unfold_when_asked_and_fold_when_the_last_is_mended(edit, qtbot):
    designer = edit()
    window, problems = designer.window, dock(designer.window, "Problems")
    qtbot.waitUntil(lambda: window.status.problems.text() == "1 warning")
    assert problems.isHidden()
    window.status.problems.click()
    assert problems.isVisible()
    designer.keys("G")
    designer.click((600, 100))
    qtbot.waitUntil(problems.isHidden)
    designer.keys("F3")
    designer.move((300, 300))
    assert problems.isVisible()
    designer.keys("F3")
    assert problems.isHidden()


def test_the_slider_for_movers_comes_with_the_first_and_leaves_the_canvas_as_it_is(edit):
    designer = edit(GOAL)
    size = designer.tab.canvas.size()
    assert not designer.tab.timeline.slider.isVisible()
    designer.keys("O")
    designer.drag((300, 100), (300, 300))
    QApplication.processEvents()
    assert (designer.tab.timeline.slider.isVisible(), designer.tab.canvas.size()) == (True, size)


def test_panels_that_were_set_aside_come_back_with_those_that_were_wanted_meanwhile(edit):
    window = edit(GOAL).window
    dock(window, "Library").close()
    window.docks.set_aside(True)
    window.docks.reveal("Problems")
    assert (shown_docks(window), [bar for bar in window.findChildren(QToolBar) if bar.isVisible()]) == (set(), [])
    window.docks.set_aside(False)
    assert shown_docks(window) == {"Inspector", "Outliner", "Problems"}
    assert all(bar.isVisible() for bar in window.findChildren(QToolBar))


def test_a_layout_of_the_first_release_that_nobody_rearranged_gains_the_large_canvas(launch, tmp_path):
    (tmp_path / "settings/Ropewright").mkdir(parents=True)
    shutil.copy(Path(__file__).parent / "samples/settings-1.ini", tmp_path / "settings/Ropewright/Ropewright.ini")
    designer = launch()
    assert shown_docks(designer.window) == {"Inspector", "Outliner", "Library"}
    assert canvas_share(designer) >= 0.6
    bar = designer.window.menuBar().cornerWidget()
    assert (bar.isVisible(), designer.window.toolBarArea(bar)) == (True, Qt.ToolBarArea.NoToolBarArea)


@pytest.mark.parametrize("is_older", [False, True])
def test_a_layout_that_was_rearranged_is_kept(launch, is_older):
    window = launch().window
    window.addDockWidget(Qt.DockWidgetArea.RightDockWidgetArea, dock(window, "Inspector"))
    window.addDockWidget(Qt.DockWidgetArea.RightDockWidgetArea, dock(window, "History"))  # as in version 1
    window.close()
    if is_older:
        QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, *["Ropewright"] * 2).remove("window/layout")
    again = launch().window
    assert again.dockWidgetArea(dock(again, "Inspector")) == Qt.DockWidgetArea.RightDockWidgetArea
    assert (again.dockWidgetArea(dock(again, "History")) == Qt.DockWidgetArea.LeftDockWidgetArea) == is_older


def group_button(window, title):
    return next(button for button in window.findChildren(GroupButton) if button.accessibleName() == title)


def test_pointing_at_a_group_lists_its_tools_and_its_button_then_stands_for_the_one_chosen(edit, qtbot):
    designer = edit()
    walls = group_button(designer.window, "Walls")
    QApplication.sendEvent(walls, QEnterEvent(QPointF(), QPointF(), QPointF()))
    qtbot.waitUntil(walls.flyout.isVisible)
    assert [button.text() for button in walls.flyout.buttons] == ["Rect", "Polygon", "Pillar", "Wall", "Crate"]
    QTest.mouseClick(walls.flyout.buttons[2], Qt.MouseButton.LeftButton)
    assert (designer.tab.toolbox.name, walls.isChecked(), walls.flyout.isVisible()) == ("pillar", True, False)
    designer.keys("O")
    assert (walls.isChecked(), group_button(designer.window, "Hazards").isChecked()) == (False, True)
    for is_listed in (False, True):  # The list covers the inspector, so only a second click opens it.
        walls.click()
        assert walls.flyout.isVisible() == is_listed
        assert (designer.tab.toolbox.name, walls.isChecked(), designer.tab.canvas.hasFocus()) == ("pillar", True, True)
    QApplication.sendEvent(walls, QEvent(QEvent.Type.Leave))
    qtbot.waitUntil(walls.flyout.isHidden)
    walls.open()
    designer.keys("S")
    assert walls.flyout.isHidden()


def test_every_tool_is_in_sight_on_a_laptop_with_room_for_a_dozen_more(edit):
    window = on_laptop(edit(), 690)
    bar = window.findChild(QToolBar, "tools")
    buttons = [bar.widgetForAction(action) for action in bar.actions()]
    assert [button.isVisible() for button in buttons] == [True] * len(TOOL_GROUPS)
    step = buttons[1].y() - buttons[0].y()
    assert bar.height() - buttons[-1].geometry().bottom() >= 4 * step  # four more groups, of three tools each
    for button in window.findChildren(GroupButton):
        button.open()
        assert window.rect().contains(button.flyout.geometry())


def test_the_main_bar_gives_way_to_the_menus_in_a_narrow_window(edit):
    window = edit().window
    menus, bar = window.menuBar(), window.menuBar().cornerWidget()
    for width, has_undo in ((683, False), (1366, True)):
        window.resize(width, 700)
        QApplication.processEvents()
        assert 0 < menus.actionGeometry(menus.actions()[-1]).right() < bar.x()
        assert (window.commands["edit.undo"] in bar.actions(), bar.geometry().right() < width) == (has_undo, True)


def entries(menu):
    return [action for action in menu.actions() if not action.isSeparator()]


def test_no_menu_has_over_fifteen_entries(edit):
    designer = edit(*(rect(200, 200, 100 + size, 100, f"r{size}") for size in range(20)))
    designer.keys("Ctrl+A")
    designer.right_click((250, 250))
    menus = designer.window.findChildren(QMenu)
    assert len(entries(designer.window.context_menu)) > 8
    assert {menu.title(): len(entries(menu)) for menu in menus if len(entries(menu)) > MOST_ENTRIES} == {}
    designer.window.context_menu.close()


def test_the_context_menu_has_only_what_can_be_done(edit):
    designer = edit(GOAL)
    designer.right_click((300, 300))
    menu = designer.window.context_menu
    titles = {action.iconText() for action in entries(menu)}
    menu.close()
    assert "Play from Here" in titles
    assert not titles & {"Delete", "Cut", "Combine", "Repeat", "Flip and Turn"}


@pytest.mark.parametrize(("ids", "offered"), [(["a"], set()), (["a", "b"], {"Combine"}), (["wall"], {"Line"})])
def test_the_context_menu_offers_line_for_lines_and_combine_for_several(edit, ids, offered):
    wall = Wall(id="wall", points=((200, 250), (400, 250)))
    designer = edit(wall, rect(200, 200, 100, 100, "a"), rect(220, 220, 100, 100, "b"))
    designer.document.select(ids)
    designer.right_click((250, 250))
    titles = {action.iconText() for action in entries(designer.window.context_menu)}
    designer.window.context_menu.close()
    assert titles & {"Line", "Combine"} == offered


@pytest.mark.parametrize("title", ["Level", "Prefab"])
def test_the_inspector_says_whether_a_level_or_a_prefab_is_open(edit, title):
    window = edit().window
    window.workspace.add(Document(Level(size=(400, 300), prefab=title == "Prefab")))
    QApplication.processEvents()
    shown = {label.text() for label in window.inspector.findChildren(QLabel) if label.isVisible()}
    assert shown & {"Level", "Prefab"} == {title}
