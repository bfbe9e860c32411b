"""Time, going back, progress, sound and attempts in the exported page, in Chromium."""

import json

import pytest

import ropewright as rw
from ropewright._formats.exports.game_file import fingerprint
from ropewright._formats.exports.level_hashes import blind_hash
from ropewright._formats.stored.attempts_file import load_attempts
from support.browser import CLOCK, GAMEPAD, PHONE, Player
from support.levels import level, rect
from support.teleporters import two_rooms

GOAL = rw.Goal(id="goal", x=300, y=100)
HALL = level(GOAL, speed=120, size=(600, 400), name="Hall")
PIT = level(
    rw.Goal(id="goal", x=500, y=300),
    rw.Checkpoint(id="flag", x=200, y=100),
    rect(300, 0, 40, 200, "saw", deadly=True, name="saw"),
    speed=120,
    size=(600, 400),
    name="Pit",
)
COUNT_NOTES = """{
  window.notes = 0;
  const { start } = OscillatorNode.prototype;
  OscillatorNode.prototype.start = function (when) { notes++; start.call(this, when); };
  const { AudioContext: Real } = window;
  window.AudioContext = class extends Real { constructor() { super(); window.audio = this; } };
}"""
HIDE = """() => {
  Object.defineProperty(document, "hidden", { value: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def cards(player):
    return player.frame.locator(".card span").all_text_contents()


def test_every_bundled_level_leads_on_to_the_ending_with_pythons_states(player_at, pack_page, pack_runs):
    player = player_at(pack_page)
    player.choose("Play")
    for index, (design, run) in enumerate(pack_runs):
        assert player.text("#level-name") == f"{index + 1}. {design.name}"
        assert player.text("#hint") == design.properties["hint"]
        game = rw.Game(design)
        for held in run:
            for _ in range(held.ticks):
                game.step(to=held.to, move=held.move)
        inputs = [{"to": held.to, "move": held.move, "ticks": held.ticks} for held in run]
        player.frame.evaluate("(inputs) => ropewright._replay(inputs)", inputs)
        player.wait(game.tick // 5 + 1, hertz=12)
        state = player.state
        assert (player.screen, state["tick"]) == ("won", game.tick)
        assert [tuple(point) for point in (state["player"], *state["rope"])] == [game.state.player, *game.state.rope]
        player.keys.press("Enter")
    assert player.screen == "ending"
    assert player.text("#ending-words").startswith("12 of 12 won")


@pytest.mark.parametrize("hertz", [24, 30, 50, 59.94, 60, 75, 90, 120, 144, 240])
def test_a_second_has_sixty_ticks_on_any_screen(play, hertz):
    player = play(level(rw.Goal(id="goal", x=900, y=900), speed=10))
    player.keys.down("d")
    player.wait(round(5 * hertz), hertz)
    assert player.state["tick"] == pytest.approx(300, abs=1)


def test_hiding_the_page_pauses_and_a_late_frame_does_not_catch_up(play):
    player = play(HALL)
    player.keys.down("d")
    player.wait(1, hertz=0.1)
    assert player.state["tick"] == 6
    player.frame.evaluate(HIDE)
    player.wait(60)
    assert (player.screen, player.state["tick"]) == ("paused", 6)
    player.choose("Resume")
    player.wait(60)
    assert (player.screen, player.state["tick"], player.text("#prompt")[:14]) == ("play", 6, "Steer to go on")


def test_retry_goes_to_the_checkpoint_and_restart_to_the_start(play):
    player = play(PIT)
    player.hold("d", 120)
    assert (player.screen, player.text("#cause")) == ("lost", "Killed by deadly saw")
    player.choose("Back to checkpoint")
    player.wait(30)
    assert (player.state["checkpoint"], player.state["player"][0]) == ("flag", pytest.approx(177, abs=2))
    player.keys.press("Shift+R")
    assert (player.state["tick"], player.state["checkpoint"]) == (0, None)


@pytest.mark.parametrize("holder", ["key", "right button", "finger"])
def test_holding_rewind_undoes_a_loss_and_goes_on_while_held(play, holder):
    player = play(PIT, **PHONE if holder == "finger" else {})
    player.hold("d", 120)
    lost_at = player.state["tick"]
    if holder == "key":
        player.hold("Backspace", 30)
    elif holder == "right button":
        player.mouse.move(600, 300)
        player.mouse.down(button="right")
        player.wait(30)
        player.mouse.up(button="right")
    else:
        player.frame.locator("#lost [data-command=rewind]").click(trial=True)  # which waits until the panel shows
        player.touch("Start", player.centre_of("#lost [data-command=rewind]"))
        player.wait(29)
        player.touch("End")
    player.wait(30)
    state = player.state
    assert (player.screen, lost_at - state["tick"]) == ("play", pytest.approx(60, abs=1))
    assert state["player"] == [100 + 2 * state["tick"], 100]


def test_the_counters_follow_the_rope_and_say_why_a_goal_is_shut(play):
    keys = [rw.Pickup(id="near", x=150, y=100), rw.Pickup(id="far", x=150, y=300)]
    player = play(level(GOAL, *keys, anchor=(50, 100), length=250, speed=120))
    assert (player.text("#pickups b"), player.text("#rope b")) == ("0/2", "Rope 200 left")
    player.hold("d", 150)
    assert (player.text("#pickups b"), player.text("#rope b")) == ("1/2", "Rope taut")
    assert player.text("#prompt") == "Not open yet: collect 1 more"


def test_best_times_outlast_the_visit_but_not_an_edit(player_at, page_of):
    player = player_at(page_of(HALL, PIT)).open(0)
    for detour, words in [(30, ""), (1, "A new best! It was 2.43 s"), (15, "Your best is 1.46 s")]:
        player.hold("a", detour)
        player.hold("d", 200)
        assert player.text("#won-best") == words
        player.keys.press("r")
    slower = level(GOAL, speed=60, name="Hall")
    for design, expected in [(HALL, "✓ Best 1.46 s"), (slower, "✓ Won, and changed since")]:
        player.page.goto(page_of(design, PIT).as_uri())
        player.choose("Levels")
        assert cards(player) == [expected, "Not won yet"]


def test_it_works_in_a_frame_that_forbids_storage(visit, page_of, tmp_path):
    frame = f'<iframe sandbox="allow-scripts" src="{page_of(HALL, PIT).name}" width="640" height="360"></iframe>'
    (host := tmp_path / "host.html").write_text(frame)
    page = visit(host, CLOCK, GAMEPAD)
    player = Player(page, page.frames[1])
    assert player.frame.evaluate("(() => { try { localStorage } catch (error) { return error.name } })()")
    player.choose("Play")
    player.hold("d", 100)
    player.choose("Levels")
    assert cards(player) == ["✓ Best 1.43 s", "Not won yet"]


@pytest.mark.parametrize("stored", ["{", "null", '"x"', "-1", "[1, null, {}]"])
def test_whatever_else_is_in_storage_is_ignored(player_at, page_of, stored):
    player = player_at(page_of(HALL), f"Storage.prototype.getItem = () => {json.dumps(stored)}")
    player.choose("Levels")
    assert cards(player) == ["Not won yet"]
    assert player.frame.is_disabled("#levels [data-command=saveAttempts]")


def test_sounds_play_until_muted_and_the_mute_is_kept(player_at, page_of):
    player = player_at(page_of(HALL), COUNT_NOTES).open(0)
    player.keys.press("Shift")
    player.frame.wait_for_function("() => audio.state === 'running'", polling=20)
    player.hold("d", 100)
    assert player.frame.evaluate("notes") >= 4
    player.keys.press("m")
    player.page.reload()
    player.open(0).hold("d", 100)
    assert (player.screen, player.frame.evaluate("notes")) == ("won", 0)


def test_a_jump_is_heard(player_at, page_of):
    player = player_at(page_of(two_rooms(speed=240)), COUNT_NOTES).open(0)
    player.keys.press("Shift")
    player.frame.wait_for_function("() => audio.state === 'running'", polling=20)
    player.hold("d", 40)
    before = player.frame.evaluate("notes")
    player.hold("d", 10)
    assert (player.state["player"][1], player.frame.evaluate("notes") - before) == (300, 1)


def test_two_tabs_of_a_game_keep_each_others_attempts(play):
    first = play(HALL)
    first.hold("d", 10)
    first.frame.evaluate("dispatchEvent(new Event('blur'))")  # which stores the attempt as far as it has got
    first.choose("Resume")
    first.hold("d", 10)
    first.frame.evaluate("dispatchEvent(new Event('blur'))")
    page = first.page.context.new_page()
    page.goto(first.page.url)
    Player(page).open(0).hold("a", 5)
    page.reload()
    first.page.reload()
    first.choose("Levels")
    assert sorted(each["ticks"] for each in first.save_attempts()[1]["attempts"]) == [5, 20]


def test_saved_attempts_replay_in_python_to_the_same_end(play, tmp_path):
    player = play(PIT)
    player.hold("d", 120)
    player.keys.press("r")
    player.hold("d s", 40)
    player.hold("z", 5)
    player.page.reload()  # which keeps the attempts so far
    player.open(0).wait(1)
    player.mouse.move(*player.place_of((200.123, 300.456)))
    player.mouse.down()
    player.wait(130)
    player.mouse.move(*player.place_of((500, 300)))
    player.wait(200)
    player.mouse.up()
    player.choose("Finish")
    name, saved = player.save_attempts()
    (file := tmp_path / name).write_text(json.dumps(saved))
    assert name == "Game.attempts.json"
    assert [(each.outcome, each.by, each.first_tick > 0) for each in load_attempts(file)] == [
        ("lost", "saw", False),
        ("quit", "", True),
        ("won", "", False),
    ]
    for attempt in load_attempts(file):
        game = rw.Game(PIT)
        for held in attempt.inputs():
            for _ in range(held.ticks):
                game.step(to=held.to, move=held.move)
        assert (game.tick, game.state.player, fingerprint(PIT)) == (attempt.ticks, attempt.end, attempt.fingerprint)
        assert attempt.blind_hash == blind_hash(PIT)


def test_a_script_opens_levels_by_their_place(player_at, page_of):
    player = player_at(page_of(HALL, PIT))
    assert player.state is None
    assert player.open(1).state["solids"].keys() == {"saw"}
    with pytest.raises(Exception, match="there is no level 2"):
        player.open(2)
    assert player.text("#level-name") == "2. Pit"
