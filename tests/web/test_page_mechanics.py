"""What the page draws and counts in wired levels, in Chromium."""

import pytest

import ropewright as rw
from support.browser import PHONE
from support.levels import level, path, rect, spin, switch

GOAL = rw.Goal(id="goal", x=560, y=100)
# The colour and the opacity of a layer at a point of the level.
PIXEL = """([layer, point]) => {
  const canvas = document.querySelector(layer), box = canvas.getBoundingClientRect();
  const [x, y] = ropewright._toScreen(point), density = canvas.width / box.width;
  const copy = new OffscreenCanvas(1, 1).getContext("2d");
  copy.drawImage(canvas, -Math.floor((x - box.x) * density), -Math.floor((y - box.y) * density));
  return [...copy.getImageData(0, 0, 1, 1).data];
}"""
NOTES = """{
  window.notes = [];
  const set = AudioParam.prototype.setValueAtTime;
  AudioParam.prototype.setValueAtTime = function (...words) { notes.push(words[0]); return set.apply(this, words); };
  const Audio = AudioContext;
  window.AudioContext = class extends Audio { get state() { return "running"; } };
}"""


def room(*things, **settings):
    """The player walks 2 px a frame from (100, 100)."""
    return level(GOAL, *things, **{"size": (600, 300), "speed": 120} | settings)


def pixel(player, x, y, layer="#action"):
    return player.frame.evaluate(PIXEL, [layer, (x, y)])


def opacity(player, x, y):
    return pixel(player, x, y)[3]


def boldest(player, x, y):
    """The highest opacity near the point, for a thin or dashed line."""
    return max(opacity(player, x + step / 2, y + step / 2) for step in range(-5, 6))


def light(player, x, y):
    red, green, blue, alpha = pixel(player, x, y)
    return (0.3 * red + 0.59 * green + 0.11 * blue) * alpha / 255


DOOR = rect(400, 0, 40, 300, "door", open_when=["blue"])


@pytest.mark.parametrize("screen", [{}, PHONE], ids=["desktop", "phone"])
def test_a_switch_lights_its_badge_and_wire_and_opens_a_door_until_a_rewind_or_a_retry(play, screen):
    player = play(room(switch(160, 100, "blue"), DOOR), **screen)

    def look():
        wire = max(boldest(player, x, 156) for x in (281, 284, 287))
        return opacity(player, 420, 40) > 200, light(player, 420, 150) > 100, wire > 210

    player.wait(1)
    red, _, blue, _ = pixel(player, 420, 40)
    assert (look(), blue > red + 50) == ((True, False, False), True)
    assert pixel(player, 410, 40, "#backdrop") == pixel(player, 330, 40, "#backdrop")
    for key in "Backspace", "r":
        player.hold("d", 50)
        assert (player.state["open"], look()) == (["door"], (False, True, True))
        player.hold(key, 40)
        assert (player.state["open"], look()) == ([], (True, False, False))
    player.hold("d", 240)
    assert player.screen == "won"


def test_a_switch_and_a_door_are_heard(player_at, page_of):
    player = player_at(page_of(room(switch(160, 100, "blue"), DOOR)), NOTES).open(0)
    player.hold("d", 30)
    assert [hertz for hertz in player.frame.evaluate("notes") if hertz] == [587, 880, 130]


def test_a_spinner_and_a_gate_are_drawn_where_they_are(play):
    bar = rect(240, 190, 120, 20, spin=spin(90))
    gate = rect(480, 200, 40, 40, motion=path((0, 50), mode="gate", when=["not red"]))
    player = play(room(bar, gate))
    for ticks, drawn in (1, [True, False, True, False]), (59, [False, True, False, True]):
        player.hold("w", ticks)
        assert [opacity(player, *at) > 200 for at in ((350, 200), (300, 250), (484, 205), (484, 285))] == drawn
        assert light(player, 300, 200) > 200  # the pivot


def test_a_gate_has_the_colour_of_its_signal(play):
    player = play(room(rect(400, 200, 60, 60, motion=path((0, 50), mode="gate", when=["red"]))))
    player.wait(1)
    red, _, blue, _ = pixel(player, 406, 206)
    assert red > blue + 20


def test_a_lit_wire_is_dashed_unlike_the_rope_and_a_long_one_sags_little(play):
    player = play(room(switch(100, 100, "yellow"), rect(690, 90, 20, 20, open_when=["yellow"]), size=(800, 300)))
    player.hold("w", 30)
    drawn = {max(opacity(player, x, y) for y in range(133, 138)) > 100 for x in range(394, 406)}
    assert drawn == {True, False}


def test_a_ringed_badge_fills_as_its_senders_come_on(play):
    senders = switch(130, 100, "green"), switch(220, 100, "green")
    player = play(room(*senders, rect(400, 180, 40, 40, open_when=["all green"])))
    halves = []
    for ticks in 1, 20, 70:
        player.hold("d", ticks)
        halves.append([max(light(player, 420 + side * x / 2, 200) for x in range(16, 19)) > 150 for side in (1, -1)])
    assert halves == [[False, False], [True, False], [True, True]]


def test_the_prompt_covers_neither_the_map_nor_the_player(play):
    for screen in PHONE, {}:
        player = play(room(size=(960, 540), start=(100, 500)), **screen)
        player.wait(1)
        prompt, small_map = (player.frame.locator(name).bounding_box() for name in ("#prompt", "#minimap"))
        assert not prompt["y"] - 20 < player.place_of()[1] < prompt["y"] + prompt["height"] + 20
        assert not screen or prompt["y"] > small_map["y"] + small_map["height"]


def test_a_timed_switch_shows_its_time_running_out(play):
    player = play(room(switch(130, 100, "red", mode="hold", seconds=2)))
    arcs = []
    for ticks in 45, 50, 70:
        player.hold("d", ticks)
        arcs.append([opacity(player, x, 100) > 200 for x in (110, 150)])
    assert arcs == [[True, True], [True, False], [False, False]]


def test_optional_pickups_are_not_counted_and_ordered_solids_are(play):
    coins = rw.Pickup(id="extra", x=130, y=100, required=False), rw.Pickup(id="key", x=160, y=100, signal="red")
    posts = rect(180, 120, 30, 30, "second", order=2), rect(400, 200, 30, 30, order=0)
    player = play(room(*coins, *posts, anchor=(50, 100)))
    counts = []
    for keys, ticks in ("d", 18), ("d", 62), ("s", 40):
        player.hold(keys, ticks)
        counts.append((player.text("#pickups b"), player.text("#touched b")))
    assert counts == [("0/1", "0/2"), ("1/1", "0/2"), ("1/1", "1/2")]
    assert player.text("#prompt") == "Out of order: the rope meets 2 too soon"
    red, green, *_ = pixel(player, 190, 131)
    assert red > 2 * green


@pytest.mark.parametrize(
    ("term", "advice"), [("not red", "turn off what its struck badge shows"), ("blue", "light all its badges")]
)
def test_what_is_switched_off_is_dim_and_a_goal_says_why(play, term, advice):
    orb = rw.Orb(id="orb", x=300, y=200, when=["red"])
    player = play(room(orb, switch(130, 100, "red"), rw.Goal(id="near", x=200, y=100, when=[term])))
    player.wait(1)
    before = opacity(player, 300, 200)
    player.hold("d", 50)
    assert (before < 200, opacity(player, 300, 200)) == (True, 255)
    assert player.text("#prompt") == f"Not open yet: {advice}"


@pytest.mark.parametrize(
    "watcher",
    [
        rw.Turret(id="eye", x=300, y=200, range=250, period=99, needs_sight=True),
        rw.Chaser(id="eye", x=300, y=200, zone=250, speed=0, needs_sight=True),
    ],
    ids=["turret", "chaser"],
)
def test_a_field_of_view_has_the_shadows_of_walls_and_of_shut_doors(play, watcher):
    door = rect(380, 170, 10, 60, open_when=["red"])
    player = play(room(watcher, door, rect(220, 170, 10, 60), switch(130, 100, "red")))
    for ticks, is_open in (1, False), (45, True):
        player.hold("d", ticks)
        places = (480, 210), (480, 190), (120, 210), (300, 280), (480, 285), (580, 280)
        assert [opacity(player, *at) > 0 for at in places] == [is_open, is_open, False, True, True, False]


def test_a_fixed_turret_faces_its_way_and_its_lines_end_at_a_wall(play):
    gun = rw.Turret(id="gun", x=300, y=200, aim=0, shots=3, spread=180, period=99)
    player = play(room(gun, rect(400, 150, 10, 100)))
    player.wait(1)
    assert opacity(player, 318, 200) == 255
    lines = [any(boldest(player, x + step, 200) for step in range(8)) for x in (360, 460)]
    assert lines == [True, False]


def test_the_stretch_that_stops_the_player_lights_up(play):
    player = play(room(rect(200, 110, 40, 40), anchor=(20, 100), can_cross=False))
    for key, ticks in ("d", 85), ("s", 45), ("a", 75):
        player.hold(key, ticks)
    assert opacity(player, 60, 104) == 0
    player.hold("w", 50)
    assert player.state["blocked"] == [[20, 100], [240, 110]]
    assert opacity(player, 60, 104) > 100
    assert player.text("#prompt") == "The rope cannot cross itself"


def test_an_anchor_that_stops_the_player_is_ringed_and_named(play):
    player = play(room(rect(200, 110, 40, 40), anchor=(80, 100), can_cross=False))
    for key, ticks in ("d", 85), ("s", 45), ("a", 120):
        player.hold(key, ticks)
    assert opacity(player, 80, 83) == 0
    player.hold("w", 70)
    assert (player.state["blocked"], opacity(player, 80, 83)) == ([[80, 100]], 255)
    assert player.text("#prompt") == "The rope cannot pass over its anchor"


def test_a_forced_crossing_is_told(play):
    ram = rect(140, 40, 20, 20, name="the ram", motion=path((0, 240), mode="gate", when=["red"], speed=200))
    player = play(room(rect(200, 110, 40, 40), ram, switch(170, 190, "red"), anchor=(20, 100), can_cross=False))
    for key, ticks in ("d", 85), ("s", 35), ("a", 50), ("s", 5):
        player.hold(key, ticks)
    player.wait(90)
    assert player.text("#cause") == "Rope crossed by the ram"


def test_orbs_on_one_circle_draw_it_no_bolder_than_one_does(play):
    orbs = [
        rw.Orb(id=f"orb{x}{y}", x=300 + x, y=150 + y, spin=spin(30, -x, -y)) for x, y in ((90, 0), (0, 90), (54, 72))
    ]
    lone, ring = (play(room(*orbs[:count])) for count in (1, 3))
    arcs = [[pixel(player, 210, y, "#backdrop") for y in range(145, 155)] for player in (lone, ring)]
    assert arcs[0] == arcs[1]
    assert max(red for red, *_ in arcs[0]) > 60


def test_the_legend_and_the_thumbnail_have_what_the_levels_use(player_at, page_of):
    wired = room(switch(160, 100, "__proto__", mode="toggle"), rect(300, 0, 300, 60, open_when=["all __proto__"]))
    player = player_at(page_of(wired))
    player.choose("How to play")
    names = set(player.frame.locator("#legend b").all_text_contents())
    assert names == {"Player", "Goal", "Switch", "Toggle switch", "Door", "Badge", "Ringed badge"}
    player.choose("Back")
    player.choose("Levels")
    player.frame.wait_for_function(
        """() => {
          const canvas = document.querySelector(".card canvas");
          const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
          return data.filter((red, at) => at % 4 === 0 && red > data[at + 2] + 50).length > data.length / 4 / 20;
        }""",
        polling=20,
        timeout=20_000,
    )
