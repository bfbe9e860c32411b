"""Keys, mouse, finger and gamepad in the exported page, in Chromium."""

import math
from pathlib import Path

import pytest
from shapely import LineString

import ropewright as rw
from support.browser import DESKTOP, PHONE, PHONE_ON_ITS_SIDE
from support.levels import level, rect

LEVELS = Path(__file__).parents[2] / "levels"
GOAL = rw.Goal(id="goal", x=500, y=100)
WALK = level(GOAL, speed=120, size=(600, 400))
MAZE = level(GOAL, rect(300, 200, 40, 200, deadly=True), size=(600, 400))
A, B, X, Y, START, DOWN, RIGHT = 0, 1, 2, 3, 9, 13, 15


def walk_by_keys(player, target):
    for axis, (less, more) in enumerate((("ArrowLeft", "ArrowRight"), ("w", "s"))):
        while abs(gap := target[axis] - (state := player.state)["player"][axis]) > 5 and state["status"] == "playing":
            player.hold(more if gap > 0 else less, max(1, int(abs(gap) / 5)))
            assert player.state["player"] != state["player"]


def test_keys_win_a_bundled_rope_level(player_at, pack_page):
    player = player_at(pack_page)
    player.keys.press("Enter")
    bends = []
    for target in [(110, 120), (280, 120), (390, 440), (500, 440), (620, 110), (720, 110), (890, 300)]:
        walk_by_keys(player, target)
        bends.append(len(player.state["rope"]) - 2)
    assert (player.state["status"], player.screen, player.text("#pickups b")) == ("won", "won", "3/3")
    assert bends[0] == 0
    assert bends[-1] >= 3
    player.keys.press("Enter")
    assert player.text("#level-name") == "2. Short leash"


@pytest.mark.parametrize("device", [PHONE, PHONE_ON_ITS_SIDE], ids=["upright", "on its side"])
def test_a_finger_wins_a_bundled_cursor_maze_in_many_strokes(player_at, pack_page, device):
    player = player_at(pack_page, **device).open(6)
    [run] = LEVELS.glob("07*.run.json")
    way = LineString([player.state["player"], *(held.to for held in rw.load_run(run))]).simplify(0.2).segmentize(150)
    zoom = (player.place_of((100, 0))[0] - player.place_of((0, 0))[0]) / 100
    for target in way.coords[1:]:
        finger = (200, 200)
        step = [(end - now) * zoom for end, now in zip(target, player.state["player"], strict=True)]
        player.touch("Start", finger)
        player.touch("Move", (finger[0] + step[0], finger[1] + step[1]))
        player.touch("End")
    assert (player.state["status"], player.screen) == ("won", "won")


def test_it_plays_in_real_time(visit, page_of):
    page = visit(page_of(level(GOAL, speed=600, anchor=(50, 100))))
    page.keyboard.press("Enter")
    page.keyboard.down("ArrowRight")
    page.get_by_text("Level complete").wait_for()
    assert page.evaluate("ropewright.state.tick") == 38


def test_lifting_a_finger_and_putting_it_elsewhere_moves_no_cursor(play):
    player = play(MAZE, **PHONE)
    player.touch("Start", (200, 600))
    player.touch("Move", (230, 600))
    x, y = moved = player.state["player"]
    assert (x > 130, y) == (True, 100)
    for change, *fingers in [
        ("End",),
        ("Start", (40, 300)),
        ("Start", (40, 300), (350, 650)),
        ("Move", (40, 300), (300, 500)),
        ("Cancel",),
        ("Start", (350, 200)),
    ]:
        player.touch(change, *fingers)
        player.wait(2)
        assert player.state["player"] == moved


def test_a_finger_is_a_stick_for_a_walker(play):
    player = play(WALK, **PHONE)
    player.touch("Start", (100, 600))
    player.touch("Move", (100, 680))
    player.wait(29)
    assert player.state["player"] == [100, 160]
    player.touch("End")
    stopped = player.state["player"]
    player.wait(10)
    assert player.state["player"] == stopped


@pytest.mark.parametrize("design", [WALK, MAZE], ids=["walker", "cursor"])
def test_a_loupe_shows_the_player_that_a_finger_covers(play, design):
    player = play(design, **PHONE)
    loupe = player.frame.locator("#loupe")
    player.touch("Start", (350, 650))
    assert not loupe.is_visible()
    player.touch("End")
    player.touch("Start", finger := player.place_of())
    box = loupe.bounding_box()
    assert math.dist((box["x"] + box["width"] / 2, box["y"] + box["height"] / 2), finger) > 100
    middle = "(loupe) => [...loupe.getContext('2d').getImageData(loupe.width / 2, loupe.height / 2 + 9, 1, 1).data]"
    red, _, blue, _ = loupe.evaluate(middle)
    assert blue > red + 100


def test_the_mouse_picks_a_cursor_up_and_never_throws_it(play):
    player = play(MAZE)
    for point, expected in [((400, 300), (100, 100)), ((100, 100), (100, 100)), ((200, 150), (200, 150))]:
        player.mouse.move(*player.place_of(point))
        player.wait(6)
        assert player.state["player"] == pytest.approx(expected, abs=1)
    left_at = player.state["tick"]
    player.mouse.move(640, 5)  # off the stage
    player.mouse.move(*player.place_of((450, 300)))
    player.wait(5)
    assert (player.state["player"], player.state["tick"]) == (pytest.approx((200, 150), abs=1), left_at)
    for point in (200, 150), (200, 300), (450, 300):
        player.mouse.move(*player.place_of(point))
        player.wait(6)
    assert (player.screen, player.text("#cause")) == ("lost", "Killed by deadly wall")


def test_a_held_button_leads_a_walker(play):
    player = play(WALK)
    player.mouse.move(*player.place_of((400, 100)))
    player.wait(10)
    assert player.state["tick"] == 0
    player.mouse.down()
    player.wait(30)
    player.mouse.up()
    player.wait(30)
    assert player.state["player"] == pytest.approx((160, 100), abs=0.5)


def test_a_gamepad_alone_plays_from_the_title_to_the_ending(player_at, page_of):
    player = player_at(page_of(WALK, MAZE))
    player.press_on_pad(DOWN)
    assert player.focused in ("Levels", "How to play")
    player.press_on_pad(A)
    player.press_on_pad(B)
    player.press_on_pad(A)
    player.tilt(0.1, 0.1, 10)
    assert (player.screen, player.state["tick"]) == ("play", 0)
    player.tilt(0.575, 0, 20)
    assert player.state["player"] == [120, 100]
    player.tilt(0, 0)
    player.press_on_pad(X, 3)
    assert 0 < player.state["tick"] < 20
    player.press_on_pad(START)
    assert player.screen == "paused"
    player.press_on_pad(Y)
    assert (player.screen, player.state["tick"]) == ("play", 0)
    for _ in range(2):
        player.press_on_pad(RIGHT, 200)
        assert player.screen == "won"
        player.press_on_pad(A)
    assert (player.screen, player.text("#ending-title")) == ("ending", "You did it!")


@pytest.mark.parametrize(
    ("key", "code", "tick"),
    [("z", "KeyY", 8), ("я", "KeyZ", 8), ("z", "KeyW", 11), ("r", "KeyO", 0), ("к", "KeyR", 0)],
    ids=["German Z", "Russian Z", "French Z steers", "Dvorak R", "Russian R"],
)
def test_commands_follow_the_layout_and_steering_does_not(play, key, code, tick):
    player = play(WALK)
    player.hold("d", 10)
    for change in "keyDown", "keyUp":
        player.devtools.send("Input.dispatchKeyEvent", {"type": change, "key": key, "code": code})
    player.wait(1)
    assert player.state["tick"] == tick


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_the_view_follows_the_player_through_a_large_level(play, device):
    player = play(level(rw.Goal(id="goal", x=7900, y=100), speed=1200, size=(8000, 6000)), **device)
    for keys in "d s", "d", "w":
        player.hold(keys, 100)
        x, y = player.place_of()
        assert 0 < x < device["viewport"]["width"]
        assert 0 < y < device["viewport"]["height"]
    assert player.state["player"][0] > 3000
    assert player.frame.is_visible("#minimap")
