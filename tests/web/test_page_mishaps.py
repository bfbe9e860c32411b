"""Slips of the hand and odd devices must not cost a player their game. In Chromium."""

import pytest

import ropewright as rw
from support.browser import PHONE, PHONE_ON_ITS_SIDE
from support.levels import level, rect

GOAL = rw.Goal(id="goal", x=300, y=100)
HALL = level(GOAL, speed=120, size=(600, 400), name="Hall")
FLAG, SAW = rw.Checkpoint(id="flag", x=200, y=100), rect(300, 0, 40, 200, deadly=True)
PIT = level(rw.Goal(id="goal", x=500, y=300), FLAG, SAW, speed=120, size=(600, 400))
# The page's animations stand at their start until the test finishes them.
FREEZE = "document.getAnimations().forEach((each) => { each.pause(); each.currentTime = 0; })"
FINISH = "document.getAnimations().forEach((each) => each.finish())"
PLUG_IN = """([axes, pressed]) => {
  const buttons = Array.from({ length: 17 }, (_, index) => ({ pressed: pressed.includes(index) }));
  window.other = { id: "other", mapping: "", axes, buttons };
  navigator.getGamepads = () => [other, pad];
}"""


@pytest.mark.parametrize("is_button_down", [False, True])
def test_a_mouse_that_leaves_the_level_but_not_the_stage_drops_the_cursor(play, is_button_down):
    player = play(level(GOAL, rect(0, 200, 40, 40, deadly=True), size=(400, 400)))
    player.mouse.move(*player.place_of())
    player.wait(6)
    if is_button_down:
        player.mouse.down()
    for point in (30, 100), (-40, 100), (-40, 220), (-40, 350), (100, 350):
        player.mouse.move(*player.place_of(point))
        player.wait(2)
    assert (player.state["status"], player.state["player"]) == ("playing", pytest.approx((30, 100), abs=1))
    assert player.text("#prompt") == "Point at the player to go on"


@pytest.mark.parametrize(("design", "screen", "button"), [(PIT, "lost", "#retry"), (HALL, "won", "#next")])
def test_a_panel_takes_no_tap_that_began_before_it_could_be_seen(play, design, screen, button):
    player = play(design, HALL, **PHONE)
    player.hold("d", 120)
    player.frame.evaluate(FREEZE)
    for is_shown_meanwhile in False, True:
        player.touch("Start", player.centre_of(button))
        if is_shown_meanwhile:
            player.frame.evaluate(FINISH)
        player.touch("End")
        assert player.screen == screen
    player.page.touchscreen.tap(*player.centre_of(button))
    assert player.screen == "play"


@pytest.mark.parametrize("ticks", [0, 1, 5])
def test_a_tap_of_rewind_after_a_retry_stops_at_the_checkpoint(play, ticks):
    player = play(PIT)
    player.hold("d", 120)
    player.keys.press("r")
    saved = player.state
    player.hold("s", ticks)
    for _ in range(5):
        player.hold("z", 8)
        player.wait(1)
    assert player.state == saved
    player.keys.press("r")
    assert (player.state, saved["checkpoint"]) == (saved, "flag")
    player.hold("z", 100)
    assert player.state["tick"] == 0


def test_the_list_of_levels_keeps_a_paused_game(play):
    player = play(PIT, HALL)
    player.hold("d", 60)
    paused = player.state
    player.keys.press("Escape")
    player.choose("Levels")
    player.keys.press("r")
    player.choose("Back")
    assert (player.screen, player.state) == ("paused", paused)
    player.choose("Levels")
    player.choose("Level 1")
    player.wait(5)
    assert (player.screen, player.state) == ("play", paused)
    player.hold("d", 5)
    assert player.state["tick"] == 65
    for label in "Pause", "Levels", "2. Hall":
        player.choose(label)
    assert (player.text("#level-name"), player.state["tick"]) == ("2. Hall", 0)


@pytest.mark.parametrize(
    ("size", "screen"),
    [(PHONE_ON_ITS_SIDE["viewport"], "paused"), ({"width": 390, "height": 724}, "play")],
    ids=["turned", "address bar"],
)
def test_turning_the_phone_pauses(play, size, screen):
    player = play(HALL, **PHONE)
    player.hold("d", 5)
    player.frame.evaluate("addEventListener('resize', () => { window.isResized = true; })")
    player.page.set_viewport_size(size)
    player.frame.wait_for_function("() => window.isResized", polling=20)
    assert player.screen == screen


def test_leaving_full_screen_pauses(play):
    player = play(HALL)
    player.frame.evaluate("changes = 0; addEventListener('fullscreenchange', () => changes++)")
    player.keys.press("f")
    player.frame.wait_for_function("() => changes === 1", polling=20)
    player.hold("d", 5)
    assert player.screen == "play"
    player.frame.evaluate("document.exitFullscreen()")
    player.frame.wait_for_function("() => changes === 2", polling=20)
    assert player.screen == "paused"


@pytest.mark.parametrize(("command", "expected"), [("pause", ("paused", True)), ("retry", ("play", False))])
def test_a_second_finger_presses_a_button_while_the_first_steers(play, command, expected):
    player = play(HALL, **PHONE)
    player.touch("Start", (100, 500))
    player.touch("Move", (100, 560))
    button = player.centre_of(f"nav [data-command={command}]")
    player.touch("Start", (100, 560), button)
    lifted = [{"id": 1, "x": button[0], "y": button[1]}]
    player.devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": lifted})
    assert (player.screen, player.state["tick"] > 0) == expected
    player.touch("End")
    assert player.screen == expected[0]


@pytest.mark.parametrize("speed", [120, None], ids=["walker", "cursor"])
@pytest.mark.parametrize("device", ["mouse", "finger"])
def test_a_double_click_on_next_level_does_not_start_it(play, speed, device):
    # This player is so large that it lies under the button, where a mouse would pick it up.
    second = level(rw.Goal(id="goal", x=580, y=380), start=(300, 200), radius=150, speed=speed, size=(600, 400))
    player = play(HALL, second, **PHONE if device == "finger" else {})
    player.hold("d", 120)
    player.frame.evaluate(FINISH)
    x, y = player.centre_of("#next")
    # Every event seems to come at once, however slow the machine is.
    player.frame.evaluate("Object.defineProperty(Event.prototype, 'timeStamp', { get: () => window.moment ?? 0 })")
    if device == "mouse":
        player.mouse.click(x, y)
        player.mouse.down(click_count=2)
        player.mouse.move(x + 1, y)
        player.wait(5)
        player.mouse.up(click_count=2)
    else:
        player.page.touchscreen.tap(x, y)
        player.touch("Start", (x - 8, y))
        player.touch("Move", (x + 9, y))
        player.touch("End")
    assert (player.text("#level-name"), player.state["tick"]) == ("Level 2", 0)
    player.frame.evaluate("window.moment = 600")
    if device == "mouse" and speed:
        player.mouse.down()
        player.wait(5)
        assert player.state["tick"] == 5


@pytest.mark.parametrize(("drag", "frames"), [(60, 5), (0, 40)], ids=["dragged", "held still"])
def test_a_press_straight_after_a_click_steers_once_it_is_no_double_click(play, drag, frames):
    player = play(HALL, HALL)
    player.hold("d", 120)
    player.frame.evaluate(FINISH)
    x, y = player.centre_of("#next")
    player.frame.evaluate("Object.defineProperty(Event.prototype, 'timeStamp', { get: () => 0 })")
    player.mouse.click(x, y)
    player.mouse.down(click_count=2)
    player.wait(5)
    assert player.state["tick"] == 0
    player.mouse.move(x + drag, y)
    player.wait(frames)
    assert player.state["player"] != [100, 100]
    # Letting go counts even in the place of the click.
    player.mouse.move(x, y)
    player.mouse.up(click_count=2)
    place = player.state["player"]
    player.wait(5)
    assert player.state["player"] == place


def test_a_double_click_on_levels_does_not_choose_the_card_that_appears_under_it(play):
    player = play(*[HALL] * 16)
    player.hold("d", 5)
    player.keys.press("Escape")
    player.frame.evaluate(FINISH)
    player.mouse.dblclick(*player.centre_of("#paused [data-command=levels]"))
    assert (player.screen, player.state["tick"]) == ("levels", 5)


def test_pedals_neither_steer_nor_spoil_a_pad_or_the_mouse(play):
    player = play(HALL)
    player.frame.evaluate(PLUG_IN, [[-1, -1, -1], [3, 6, 13]])
    player.wait(60)
    for axes in [0, -1], [0, 0], [1, 1], [-1, -1]:
        player.frame.evaluate("(axes) => { other.axes = axes; }", axes)
        player.wait(3)
    assert player.state["tick"] == 0
    player.tilt(1, 0, 10)
    player.tilt(0, 0, 10)
    assert player.state["player"] == [120, 100]
    player.mouse.move(*player.place_of((200, 100)))
    player.mouse.down()
    player.wait(10)
    assert player.state["player"] == pytest.approx([140, 100], abs=0.5)


def move_axes(player, *steps):
    """Give the unknown device each pair of axes in turn, for its number of frames."""
    for axes, frames in steps:
        player.frame.evaluate("(axes) => { other.axes = axes; }", axes)
        player.wait(frames)


@pytest.mark.parametrize("rest", [[0, 1], [-1, 0], [1, 1], [0.004, 0.93]])
def test_pedals_that_read_zero_until_they_are_touched_do_not_steer(play, rest):
    player = play(HALL)
    player.frame.evaluate(PLUG_IN, [[0, 0], []])
    move_axes(player, ([0, 0], 60), (rest, 60), ([0, 0], 3), (rest, 60))
    assert player.state["tick"] == 0


@pytest.mark.parametrize(
    "first_moves", [[([0, 0.2], 1)], [([1, 0], 5), ([0, 0], 30)]], ids=["leaves by degrees", "has come back"]
)
def test_an_unknown_stick_that_rests_at_exactly_zero_steers(play, first_moves):
    player = play(HALL)
    player.frame.evaluate(PLUG_IN, [[0, 0], []])
    move_axes(player, ([0, 0], 1), *first_moves, ([0, 1], 10))
    assert player.state["player"] == [100, 120]


def test_an_unknown_pad_steers_until_the_player_takes_up_something_else(play):
    player = play(HALL)
    player.frame.evaluate(PLUG_IN, [[0.004, 0.004, -1], []])
    player.wait(1)
    player.frame.evaluate("other.axes = [0, 1, -1]")
    player.wait(10)
    assert player.state["player"] == [100, 120]
    player.hold("d", 10)
    player.wait(10)
    assert player.state["player"] == [120, 120]
