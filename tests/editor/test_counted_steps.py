"""Three typical games take few steps on a laptop, from the start screen to a shipped page that can be won."""

import pytest
from PySide6.QtWidgets import QApplication, QDialog

from ropewright import Game, check_level, load_level, load_run
from ropewright_editor.exchange.export_dialogs import TargetDialog
from support.counted_steps import DODGER, MAZE, PILLARS, Performer
from support.pages import page_data


@pytest.fixture
def build(launch, qtbot, monkeypatch, tmp_path):
    def build(steps, most):
        """Perform the steps, and return the saved level's objects by their type."""
        assert len(steps) <= most
        monkeypatch.setattr(TargetDialog, "exec", QDialog.exec)
        designer = launch(has_start_screen=True)
        designer.window.resize(1366, 768)
        QApplication.processEvents()
        Performer(designer).perform(steps)
        (folder,) = (tmp_path / "documents").iterdir()
        qtbot.waitUntil((folder / "level-1.run.json").exists)
        level = load_level(folder / "level-1.rope.json")
        game = Game(level)
        list(game.play(load_run(folder / "level-1.run.json")))
        assert (game.state.status, check_level(level)) == ("won", [])
        assert len(page_data(folder / f"{folder.name}.html")["levels"]) == 1
        return {thing.type: [each for each in level.objects if each.type == thing.type] for thing in level.objects}

    return build


def test_rooms_with_two_rows_of_patrols_a_spinning_cross_coins_and_a_checkpoint(build):
    things = build(DODGER, most=22)
    assert [len(things[kind]) for kind in ("room", "orb", "pickup", "checkpoint")] == [3, 16, 3, 1]
    assert len({orb.group for orb in things["orb"] if orb.motion}) == 2
    assert [(cross.deadly, cross.spin.speed) for cross in things["polygon"]] == [(True, 90)]


def test_a_grid_of_pillars_to_touch_with_a_door(build):
    things = build(PILLARS, most=15)
    pillars, (door,) = things["pillar"], things["rect"]
    assert (len(pillars), len({each.x for each in pillars}), len({each.y for each in pillars})) == (9, 3, 3)
    assert {(each.must_touch, f"all {each.signal}") for each in pillars} == {(True, *door.open_when)}


def test_a_narrowing_cursor_maze_with_a_timed_door(build):
    things = build(MAZE, most=17)
    (corridor,), (switch,), (rock, door) = things["corridor"], things["switch"], things["rect"]
    assert list(corridor.widths) == sorted(corridor.widths, reverse=True)
    assert corridor.widths[0] > 2 * corridor.widths[-1]
    assert (rock.deadly, switch.mode, switch.seconds, door.open_when) == (True, "hold", 3, (switch.signal,))
