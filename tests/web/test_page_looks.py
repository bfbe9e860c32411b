"""How the exported page fits and shows, in Chromium."""

import pytest

import ropewright as rw
from support.browser import DESKTOP, PHONE
from support.levels import level, rect

GOAL = rw.Goal(id="goal", x=300, y=100)
SCREENS = {
    "small phone": PHONE | {"viewport": {"width": 320, "height": 520}, "device_scale_factor": 2},
    "phone on its side": PHONE | {"viewport": {"width": 568, "height": 280}},
    "embedded": {"viewport": {"width": 400, "height": 300}, "device_scale_factor": 1.25},
    "wide": {"viewport": {"width": 2560, "height": 1080}},
}
# The visible buttons and counters that stick out at the sides.
CUT_OFF = """() => [...document.querySelectorAll("button, #counters b, h1")].filter((each) => {
  const { left, right } = each.getBoundingClientRect();
  return left < 0 || right > innerWidth + 0.5;
}).map((each) => each.outerHTML)"""
LINES = "(text) => Math.round(text.offsetHeight / parseFloat(getComputedStyle(text).lineHeight))"
DENSITY = "(canvas) => canvas.width / canvas.getBoundingClientRect().width"
# Of a canvas, without its colours: which pixels are much lighter than the floor.
LIGHT_PIXELS = """(canvas) => {
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  const lights = Array.from({ length: data.length / 4 }, (_, at) =>
    ((0.3 * data[4 * at] + 0.59 * data[4 * at + 1] + 0.11 * data[4 * at + 2]) * data[4 * at + 3]) / 255);
  const middle = Math.max(...lights) * 0.6;
  return lights.map((light) => light > middle);
}"""


@pytest.mark.parametrize("screen", SCREENS.values(), ids=SCREENS)
def test_it_fits_the_screen_at_its_density(player_at, pack_page, screen):
    player = player_at(pack_page, **screen, reduced_motion="reduce")
    for button in "How to play", "Back", "Levels", "12.", "Pause", "Resume":
        player.choose(button)
        player.wait(1)
        assert player.frame.evaluate(CUT_OFF) == []
    stage, (x, y) = player.frame.locator("#stage").bounding_box(), player.place_of()
    assert stage["height"] > screen["viewport"]["height"] / 2
    assert 0 < x - stage["x"] < stage["width"]
    assert 0 < y - stage["y"] < stage["height"]
    density = player.frame.locator("#action").evaluate(DENSITY)
    assert density == pytest.approx(screen.get("device_scale_factor", 1), rel=0.001)


@pytest.mark.parametrize(
    ("title", "most_lines"), [("Entanglement", 1), ("The Extraordinary Adventures of a String", 4)]
)
@pytest.mark.parametrize(("width", "height"), [(1280, 720), (960, 640), (780, 360)])
def test_a_long_title_is_set_smaller_and_not_broken_in_a_word(player_at, page_of, title, most_lines, width, height):
    size = {"width": width, "height": height}
    frame = player_at(page_of(level(GOAL), title=title), viewport=size, reduced_motion="reduce").frame
    assert frame.locator("#game-title").evaluate(LINES) <= most_lines
    assert frame.locator("#title").evaluate("(screen) => screen.scrollHeight") == height


@pytest.mark.parametrize(
    ("rates", "density"),
    [((60, 60), 3), ((60, 25), 8 / 9), ((60, 25, *[60] * 8), 4 / 3)],
    ids=["steady", "missing frames", "steady again"],
)
def test_only_what_moves_gets_coarser_and_only_when_frames_are_missed(play, rates, density):
    player = play(level(GOAL), **PHONE)
    player.keys.down("a")
    for hertz in rates:
        player.wait(120, hertz)
    densities = [player.frame.locator(layer).evaluate(DENSITY) for layer in ("#action", "#backdrop")]
    assert densities == pytest.approx([density, 3], rel=0.01)


def test_it_follows_a_change_of_size(play):
    player = play(level(GOAL, size=(600, 400)))
    player.page.set_viewport_size({"width": 640, "height": 400})
    player.frame.wait_for_function("() => ropewright._toScreen([600, 400])[0] < 640", polling=20)
    assert player.place_of((300, 200))[0] == pytest.approx(320, abs=1)


@pytest.mark.parametrize(("wish", "moves"), [("no-preference", True), ("reduce", False)])
def test_reduced_motion_stills_what_is_only_decoration(play, wish, moves):
    player = play(level(GOAL, rect(150, 0, 20, 300, deadly=True), speed=120), **DESKTOP, reduced_motion=wish)
    pictures = set()
    for _ in range(2):
        player.wait(10)
        pictures.add(player.frame.evaluate("document.querySelector('#action').toDataURL()"))
    player.hold("d", 30)
    animated = "[...document.querySelectorAll('*')].some((each) => getComputedStyle(each).animationName !== 'none')"
    assert (player.screen, len(pictures) > 1, player.frame.evaluate(animated)) == ("lost", moves, moves)


def test_each_thing_has_a_look_of_its_own_without_colour(player_at, pack_page):
    player = player_at(pack_page)
    player.choose("How to play")
    looks = [icon.evaluate(LIGHT_PIXELS) for icon in player.frame.locator("#legend canvas").all()]
    assert len(looks) == 10
    for place, look in enumerate(looks):
        for other in looks[:place]:
            assert sum(a != b for a, b in zip(look, other, strict=True)) > len(look) / 25


@pytest.mark.parametrize(
    "text",
    ["</script><img src=http://x.invalid/>", "<!--<script>", '$& $title "$data" {} &amp;', "</title>שלום \u2028😀"],
    ids=["tag", "comment", "marks", "scripts"],
)
def test_users_text_stays_text(player_at, page_of, text):
    saw = rect(150, 0, 20, 300, "__proto__", deadly=True, name=text)
    design = level(GOAL, saw, speed=120, name=text, properties={"hint": text})
    player = player_at(page_of(design, title=text, author=text))
    assert (player.page.title(), player.text("#game-title"), player.text("#author")) == (text, text, f"by {text}")
    player.choose("Levels")
    assert player.text(".card b") == f"1. {text}"
    player.open(0).hold("d", 30)
    assert (player.text("#hint"), player.text("#cause")) == (text, f"Killed by deadly {text}")
    assert player.frame.locator("img").count() == 0
