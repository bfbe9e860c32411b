"""The page's mouse, rewind and retry, in Chromium. tests/core/test_play.py has the finer points of each."""

import json
import math
from itertools import pairwise

import pytest

import ropewright as rw
from ropewright._formats.stored.attempts_file import load_attempts
from support.browser import DESKTOP, PHONE, PHONE_ON_ITS_SIDE
from support.feel import BEHIND_WALL, HOPELESS, LARGE_MAZE, replayed, strokes_through_maze
from support.levels import level, rect

# A frame without the permission answers in this way. A real one would also write an error to the console.
REFUSE_LOCK = "Element.prototype.requestPointerLock = () => Promise.reject(new DOMException('', 'SecurityError'))"


def wait_for_lock(player, is_locked):
    player.frame.wait_for_function(f"() => !!document.pointerLockElement === {json.dumps(is_locked)}", polling=20)


@pytest.mark.parametrize("is_locked", [True, False], ids=["locked", "refused"])
def test_a_large_maze_scrolls_smoothly_and_never_drops_the_mouse(player_at, page_of, is_locked):
    player = player_at(page_of(LARGE_MAZE), *[] if is_locked else [REFUSE_LOCK]).open(0)
    assert player.text("#prompt") == "Click the player to begin"
    x, y = map(round, player.place_of())
    player.mouse.click(x, y)
    wait_for_lock(player, is_locked)
    states, corners = [player.state], []
    for across, down in strokes_through_maze(lambda: states[-1]["player"], 110 if is_locked else 20):
        x, y = x + across, y + down
        player.mouse.move(x, y)
        state, corner = player.frame.evaluate("passFrames(1, 60), [ropewright.state, ropewright._toScreen([0, 0])]")
        states.append(state)
        corners.append(corner)
        if state["status"] != "playing":
            break
    assert (state["status"], state["tick"]) == ("won", len(corners))
    assert max(math.dist(*pair) for pair in pairwise(corners)) < 160
    wait_for_lock(player, False)


def test_the_end_of_the_lock_pauses(play):
    player = play(LARGE_MAZE)
    player.mouse.click(*player.place_of())
    wait_for_lock(player, True)
    player.wait(5)
    player.frame.evaluate("document.exitPointerLock()")  # as the browser does for Esc
    player.frame.locator("#paused").wait_for()
    player.choose("Resume")
    player.wait(10)
    assert (player.state["tick"], player.text("#prompt")) == (5, "Click the player to go on")


def test_a_sweep_grabs_nothing_and_a_cursor_keeps_to_the_hands_pace(play):
    player, places = play(BEHIND_WALL), []
    for x in range(60, 150, 10):
        player.mouse.move(*player.place_of((x, 270)))
        player.wait(1)
    assert player.state["tick"] == 0
    player.mouse.click(*player.place_of())
    for point in [(x, 270) for x in range(100, 701, 50)] + [(700, y) for y in range(220, 0, -50)]:
        player.mouse.move(*player.place_of(point))
        player.wait(1)
        places.append(player.state["player"])
    assert places[-1][1] < 96
    assert max(math.dist(*pair) for pair in pairwise(places)) < 50.1
    assert not player.frame.evaluate("document.pointerLockElement")


def test_a_rewind_skips_idle_time(play):
    player = play(level(speed=60))
    player.hold("d", 100)
    player.wait(300)
    player.hold("z", 10)
    assert player.state["player"] == [188, 100]


def test_a_hopeless_checkpoint_is_no_longer_the_default_and_every_attempt_replays(play, tmp_path):
    player, offered = play(HOPELESS), []
    for label in "Back to checkpoint", "Last checkpoint", "Restart level":
        player.hold("d", 120)
        default = player.text("#retry span")
        player.choose(label)
        offered.append((default, player.state["tick"]))
    assert offered == [("Back to checkpoint", 69), ("Restart level", 69), ("Restart level", 0)]
    player.hold("s", 120)
    player.keys.press("Escape")
    (file := tmp_path / "sent.attempts.json").write_text(json.dumps(player.save_attempts()[1]))
    attempts = load_attempts(file)
    assert [each.first_tick for each in attempts] == [0, 69, 69, 0]
    for attempt in attempts:
        state = replayed(HOPELESS, attempt.inputs())
        assert (state.status, state.tick, state.player) == (attempt.outcome, attempt.ticks, attempt.end)


@pytest.mark.parametrize(
    "device", [DESKTOP, PHONE, PHONE_ON_ITS_SIDE, {"viewport": {"width": 480, "height": 300}}], ids=str
)
def test_the_panel_of_a_loss_leaves_its_place_in_sight(play, device):
    def doomed(y):
        things = rw.Checkpoint(id="flag", x=450, y=y), rect(500, 0, 20, 540, deadly=True)
        return level(*things, start=(400, y), speed=600, size=(960, 540))

    heights = 20, 200, 270, 320, 400, 520
    player = play(*map(doomed, heights), **device)
    for index in range(len(heights)):
        player.open(index).hold("d", 40)
        player.frame.evaluate("document.getAnimations().forEach((each) => each.finish())")
        (_, y), panel = player.place_of(), player.frame.locator("#lost .panel").bounding_box()
        assert not panel["y"] - 20 < y < panel["y"] + panel["height"] + 20
        assert 0 <= panel["y"] < panel["y"] + panel["height"] <= device["viewport"]["height"]
        button = player.frame.locator("#retry").bounding_box()
        assert button["y"] + button["height"] <= panel["y"] + panel["height"]
