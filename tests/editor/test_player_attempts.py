import numpy as np
import pytest
from msgspec.structs import replace
from PySide6.QtCore import QMimeData, QPointF, QRectF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import ropewright as rw
from ropewright._formats.exports.level_hashes import blind_hash
from ropewright._formats.stored.attempts_file import load_attempts
from ropewright._formats.stored.project_file import Project, save_project
from ropewright_editor.canvas.heat_map import heat_layer
from ropewright_editor.document.document import Document
from support.attempts import attempt, save_attempts
from support.designer import LEFT, NONE
from support.levels import level, rect
from support.prefabs import write_block, write_game

GOAL = rw.Goal(id="goal", x=100, y=400)
HALL = level(GOAL, rect(300, 50, 40, 100, "saw", deadly=True), name="Hall", size=(700, 600), speed=600)
YARD = level(GOAL, name="Yard", size=(700, 600), speed=600)
DEATH, WIN, QUIT = (attempt(HALL, target) for target in ((600, 100), (100, 400), (200, 200)))


@pytest.fixture
def settle(qtbot):
    def settle(designer):
        commands = designer.window.attempts
        qtbot.waitUntil(lambda: not commands._opener.isActive() and commands.analysis.task is None)
        return commands.panel

    return settle


@pytest.fixture
def drop(settle):
    def drop(designer, *paths):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(path) for path in paths])
        designer.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, LEFT, NONE))
        QApplication.processEvents()
        return settle(designer)

    return drop


@pytest.fixture
def hall(launch, tmp_path):
    rw.save_level(HALL, tmp_path / "hall.rope.json")
    return launch(tmp_path / "hall.rope.json")


def rows(panel):
    model = panel.model
    return [tuple(model.index(row, column).data() for column in range(4)) for row in range(model.rowCount())]


def colour_at(designer, point):
    return designer.tab.canvas.viewport().grab().toImage().pixelColor(designer.screen_point(point).toPoint())


def click_row(view, row):
    QTest.mouseClick(view.viewport(), LEFT, NONE, view.visualRect(view.model().index(row, 0)).center())


def test_dropped_files_are_listed_and_a_later_file_of_one_player_repeats_nothing(hall, drop, tmp_path):
    first = save_attempts(tmp_path / "Game.attempts.json", DEATH, DEATH)
    second = save_attempts(tmp_path / "Game.attempts (1).json", DEATH, DEATH, WIN, attempt(YARD, (9, 9), file="y"))
    panel = drop(hall, first, second, save_attempts(tmp_path / "<b>Sam.json", QUIT))
    assert rows(panel) == [
        *[("Killed by deadly saw", "0.3 s", "current", "Game")] * 2,
        ("Won", "0.5 s", "current", "Game (1)"),
        ("Quit", "0.5 s", "current", "<b>Sam"),
    ]
    assert (panel.levels.topLevelItem(0).text(1), panel.isVisible()) == ("1 won, 2 lost, 1 quit", True)
    assert hall.hint == "Attempts added: 5; there already: 2."
    assert not hall.document.is_modified


def test_the_heat_lies_where_players_died_and_went_while_the_panel_is_open(hall, drop, tmp_path):
    places = {"death": (DEATH["end"][0] - 6, 112), "trail": (200, 100), "elsewhere": (500, 400)}

    def changed():
        return {name for name, place in places.items() if colour_at(hall, place) != before[name]}

    panel = drop(hall, save_attempts(tmp_path / "none.attempts.json"))
    before = {name: colour_at(hall, place) for name, place in places.items()}
    drop(hall, save_attempts(tmp_path / "a.attempts.json", DEATH))
    assert changed() == {"death", "trail"}
    for title, left in (("Deaths", {"trail"}), ("Trails", {"death"})):
        panel.switches[title].click()
        assert changed() == left
        panel.switches[title].click()
    panel.parent().close()
    assert not hall.tab.canvas.overlay.heat_map.layers
    panel.parent().show()
    assert hall.tab.canvas.overlay.heat_map.layers
    hall.window.commands["attempts.close"].trigger()
    assert (hall.tab.canvas.overlay.heat_map.layers, panel.isVisible(), rows(panel)) == ((), False, [])


def test_more_players_make_more_heat_and_one_who_lingers_does_not(tmp_path):
    walk = {"trail": [[0, 50]], "end": [640, 50]}
    pacing = {"trail": [[0, 150], [640, 150]] * 20, "end": [640, 150]}
    crowd = {"trail": [[0, 250]], "end": [640, 250]}
    lost = {"trail": [[-900_000, 5], [900_000, -5]], "end": [700, 700]}
    played = load_attempts(
        save_attempts(tmp_path / "a.json", *(DEATH | way for way in (walk, pacing, lost, *[crowd] * 5)))
    )
    layer = heat_layer(played, QRectF(0, 0, 640, 320), is_older=False)
    walked, paced, crowded, empty = (layer.trails.pixelColor(320, y).alpha() for y in (50, 150, 250, 200))
    assert empty == 0 < walked == paced < crowded
    assert list(np.sign([layer.deaths.pixelColor(639, y).alpha() for y in (50, 100, 250)])) == [1, 0, 1]


@pytest.mark.parametrize("is_untitled", [False, True])
def test_an_edit_marks_the_attempts_as_older_until_it_is_undone(hall, drop, settle, tmp_path, is_untitled):
    if is_untitled:
        hall.window.workspace.add(Document(replace(HALL, name="")))
    panel = drop(hall, save_attempts(tmp_path / "a.attempts.json", DEATH, WIN))
    hall.type_into("name", "Another name")
    assert {row[2] for row in rows(settle(hall))} == {"current"}
    hall.drag((320, 100), (420, 100))
    assert {row[2] for row in rows(settle(hall))} == {"older"}
    assert panel.summary.text() == "2 attempts, all at an older version"
    assert [layer.is_older for layer in hall.tab.canvas.overlay.heat_map.layers] == [True]
    panel.switches["Older versions"].click()
    assert not hall.tab.canvas.overlay.heat_map.layers
    hall.keys("Ctrl+Z")
    assert {row[2] for row in rows(settle(hall))} == {"current"}


def test_attempts_stay_while_the_level_cannot_be_played(hall, drop, settle, tmp_path):
    drop(hall, save_attempts(tmp_path / "a.attempts.json", DEATH))
    hall.click((100, 100))
    hall.keys("Del")
    assert [row[2] for row in rows(settle(hall))] == ["older"]


def test_older_attempts_are_known_by_file_or_name_but_not_by_a_templates_name(launch, drop, tmp_path):
    (tmp_path / "one").mkdir()
    rw.save_level(replace(HALL, name="New cursor maze"), tmp_path / "one" / "a.rope.json")
    designer, old = launch(tmp_path / "one" / "a.rope.json"), DEATH | {"fingerprint": "old"}
    played = [old | {"level": "one/a.rope.json"}, old | {"level": "two/a.rope.json", "name": "New cursor maze"}]
    assert len(rows(drop(designer, save_attempts(tmp_path / "a.attempts.json", *played)))) == 1
    designer.window.workspace.add(Document(HALL))
    assert len(rows(drop(designer, save_attempts(tmp_path / "b.attempts.json", old | {"level": "b"})))) == 2


def test_an_attempt_replays_from_its_retry_to_the_same_end(hall, drop, tmp_path):
    retried = attempt(HALL, (200, 200), (600, 0), first_tick=30)
    panel = drop(hall, save_attempts(tmp_path / "a.attempts.json", WIN, retried))
    assert not hall.window.commands["attempts.replay"].isEnabled()
    click_row(panel.list, 1)
    assert hall.tab.canvas.overlay.heat_map.chosen.end == retried["end"]
    hall.window.commands["attempts.replay"].trigger()
    assert hall.tick(retried["ticks"]).tick == 30
    state = hall.tick(100)
    assert (state.status, state.tick, state.player) == ("lost", retried["ticks"], retried["end"])


def test_sorting_keeps_each_row_with_its_attempt_and_an_older_one_warns(hall, drop, tmp_path):
    panel = drop(hall, save_attempts(tmp_path / "a.attempts.json", WIN, DEATH | {"fingerprint": "old"}))
    panel.list.sortByColumn(1, Qt.SortOrder.AscendingOrder)
    click_row(panel.list, 0)
    QTest.keyClick(panel.list, Qt.Key.Key_Return)
    assert "older version" in hall.hint
    assert hall.tick(100).by == "saw"


def test_a_bad_file_is_named_and_the_others_open(hall, drop, dialogs, tmp_path):
    (tmp_path / "cut.attempts.json").write_text('{"format": "ropewright-attempts", "ver')
    odd = DEATH | {"cause": "{later}", "inputs": [{"jump": 1}]}
    panel = drop(hall, tmp_path / "cut.attempts.json", save_attempts(tmp_path / "a.attempts.json", odd))
    assert ("cut.attempts.json: line 1" in dialogs.shown[0], rows(panel)[0][0]) == (True, "Lost")
    click_row(panel.list, 0)
    hall.window.commands["attempts.replay"].trigger()
    assert 'unknown key "jump"' in dialogs.shown[1]


def test_the_played_levels_are_found_in_the_project_even_under_a_new_name(launch, settle, tmp_path):
    files = {"first": level(GOAL), "hall": HALL, "renamed": replace(YARD, name="Court")}
    for name, each in files.items():
        rw.save_level(each, tmp_path / f"{name}.rope.json")
    save_project(Project(levels=[f"{name}.rope.json" for name in files]), tmp_path / "g.project.json")
    gone = DEATH | {"level": "gone.rope.json", "name": "Gone", "fingerprint": "old"}
    played = save_attempts(tmp_path / "a.attempts.json", DEATH, attempt(YARD, (9, 9), file="yard.rope.json"), gone)
    designer = launch(played, tmp_path / "g.project.json")
    panel = settle(designer)
    assert (designer.document.title, len(rows(panel))) == ("hall.rope.json", 1)
    click_row(panel.levels, 1)
    assert (rows(settle(designer))[0][2], designer.document.title) == ("current", "renamed.rope.json")
    click_row(panel.levels, 2)
    assert (designer.hint.startswith("Open gone.rope.json"), panel.levels.currentIndex().row()) == (True, 1)
    designer.keys("Ctrl+W")
    assert rows(settle(designer))[0][0] == "Killed by deadly saw"


@pytest.mark.parametrize(
    "twins",
    [
        {"hall.rope.json": HALL, "yard.rope.json": replace(YARD, name="Hall")},
        {"hard/hall.rope.json": YARD, "hall.rope.json": HALL},
    ],
    ids=["name", "file"],
)
def test_levels_of_a_project_that_are_called_alike_keep_their_own_attempts(launch, settle, tmp_path, twins):
    (tmp_path / "hard").mkdir()
    for file, each in twins.items():
        rw.save_level(each, tmp_path / file)
    save_project(Project(levels=list(twins)), tmp_path / "g.project.json")
    played = [attempt(each, (600, 100), file=file) for file, each in twins.items()]
    designer = launch(tmp_path / "g.project.json", save_attempts(tmp_path / "a.attempts.json", *played))
    for place in (1, 0, 1):
        click_row(settle(designer).levels, place)
        assert [row[2] for row in rows(settle(designer))] == ["current"]
        assert designer.document.path == tmp_path / list(twins)[place]


def test_a_duplicate_that_is_edited_leaves_the_attempts_to_its_original(launch, settle, tmp_path):
    for name in ("hall", "copy"):
        rw.save_level(HALL, tmp_path / f"{name}.rope.json")
    save_project(Project(levels=["copy.rope.json", "hall.rope.json"]), tmp_path / "g.project.json")
    designer = launch(tmp_path / "g.project.json", save_attempts(tmp_path / "a.attempts.json", DEATH))
    assert (len(rows(settle(designer))), designer.document.title) == (1, "copy.rope.json")
    designer.drag((320, 100), (420, 100))
    assert rows(settle(designer)) == []
    click_row(settle(designer).levels, 0)
    assert (rows(settle(designer))[0][2], designer.document.title) == ("current", "hall.rope.json")


@pytest.mark.parametrize("is_named", [True, False])
def test_attempts_follow_their_levels_when_the_files_are_swapped(launch, settle, tmp_path, is_named):
    first, second = (each if is_named else replace(each, name="") for each in (HALL, YARD))
    rw.save_level(second, tmp_path / "1.rope.json")
    rw.save_level(first, tmp_path / "2.rope.json")
    save_project(Project(levels=["1.rope.json", "2.rope.json"]), tmp_path / "g.project.json")
    death = attempt(first, (600, 100), file="1.rope.json")
    played = death, death | {"fingerprint": "old"}, attempt(second, (100, 400), file="2.rope.json")
    designer = launch(tmp_path / "g.project.json", save_attempts(tmp_path / "a.attempts.json", *played))
    assert (rows(settle(designer)), designer.document.title) == ([("Won", "0.5 s", "current", "a")], "1.rope.json")
    click_row(settle(designer).levels, 0)
    assert ([row[2] for row in rows(settle(designer))], designer.document.title) == (
        ["current", "older"],
        "2.rope.json",
    )
    designer.drag((320, 100), (420, 100))
    assert [row[2] for row in rows(settle(designer))] == ["older", "older"]


def test_the_blind_hash_finds_a_level_whose_file_name_and_ids_are_all_new(hall, drop, tmp_path):
    before = replace(HALL, name="Before", objects=[replace(each, id=f"old-{each.id}") for each in HALL.objects])
    played = attempt(before, (600, 100), file="before.rope.json")
    panel = drop(hall, save_attempts(tmp_path / "a.attempts.json", played | {"hash": blind_hash(before)}))
    assert [row[2] for row in rows(panel)] == ["current"]


@pytest.mark.parametrize("where", ["disk", "tab"])
def test_attempts_turn_older_when_a_prefab_changes(launch, settle, qtbot, tmp_path, where):
    file, block = write_game(tmp_path, GOAL) / "one.rope.json", tmp_path / "parts/block.rope.json"
    played = save_attempts(tmp_path / "a.attempts.json", attempt(rw.load_level(file), (9, 9), file=file.name))
    designer = launch(file, played)
    panel, tab = settle(designer), designer.tab
    assert rows(panel)[0][2] == "current"
    if where == "disk":
        write_block(block, width=50)
    else:
        designer.window.files.visit(block)
        designer.drag((10, 10), (60, 60))
        designer.window.workspace.setCurrentWidget(tab)
    qtbot.waitUntil(lambda: [row[2] for row in rows(panel)] == ["older"])
